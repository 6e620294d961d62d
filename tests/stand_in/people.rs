//! What people do in Discord: type commands, press buttons, pick from menus and fill in forms.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use super::limits::items;
use super::rest::Open;
use super::{Discord, Seen};

#[derive(Clone, Copy)]
pub struct Who {
    pub user: u64,
    /// `None` in a DM.
    pub server: Option<u64>,
    pub channel: u64,
    /// Makes `channel` a thread of this one.
    pub parent: Option<u64>,
    pub role: Option<u64>,
    pub manages: bool,
    pub shard: u64,
}

/// After this the bot may give up on what cannot be deferred: suggestions, and opening a form.
const PATIENCE: Duration = Duration::from_secs(1);

/// Tries again, as a person would, while a busy machine makes the bot give up.
fn in_time(attempt: impl Fn() -> Seen, gave_up: impl Fn(&Seen) -> bool) -> Seen {
    let mut attempts = std::iter::repeat_with(&attempt).take(10);
    attempts.find(|seen| seen.acknowledged_in < PATIENCE || !gave_up(seen)).unwrap_or_else(&attempt)
}

pub struct Pending<'a> {
    discord: &'a Discord,
    id: u64,
    event: Value,
    answers: Receiver<Seen>,
}

impl Pending<'_> {
    /// The next message, past one that only says where the answer is.
    #[track_caller]
    pub fn answer(&self) -> Seen {
        let seen = self.within(Duration::from_mins(1));
        self.discord.check();
        let seen = seen.expect("the interaction went unanswered");
        if seen.was_deferred && seen.content.starts_with("Answered ") { self.answer() } else { seen }
    }

    pub fn within(&self, time: Duration) -> Option<Seen> {
        self.answers.recv_timeout(time).ok()
    }

    /// Whether everyone was shown that an answer is coming, and with it the command's options.
    pub fn is_deferred_in_public(&self) -> bool {
        matches!(self.discord.state().interactions[&self.id].acknowledged, Some((5, false, _)))
    }

    fn open<T>(&self, look: impl FnOnce(&mut Open) -> T) -> T {
        look(self.discord.state().interactions.get_mut(&self.id).unwrap())
    }

    /// As when three seconds have passed.
    pub fn expire(&self) {
        self.open(|open| open.is_expired = true);
    }

    pub fn deliver_again(&self, shard: u64) {
        self.open(|open| open.is_contested = true);
        self.discord.deliver(shard, self.event.clone());
    }

    /// As by a program that shares no database with the bot.
    pub fn answer_elsewhere(&self) {
        self.open(|open| {
            (open.acknowledged, open.is_contested) = (Some((4, false, Duration::ZERO)), true);
        });
    }

    pub fn acknowledgements_tried(&self) -> usize {
        self.open(|open| open.callbacks)
    }

    pub fn is_placeholder_deleted(&self) -> bool {
        self.open(|open| open.is_deleted)
    }

    pub fn is_acknowledged(&self) -> bool {
        self.discord.state().interactions[&self.id].acknowledged.is_some()
    }
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        self.discord.state().interactions.remove(&self.id);
    }
}

fn message(who: Who, seen: &Seen) -> Value {
    json!({
        "id": "900", "channel_id": who.channel.to_string(), "author": { "id": "100", "username": "bot" }, "content": seen.content,
        "type": 0, "timestamp": "2026-01-01T00:00:00Z", "tts": false, "mention_everyone": false, "pinned": false, "mentions": [],
        "mention_roles": [], "attachments": [], "embeds": [], "flags": if seen.is_private { 64 } else { 0 },
    })
}

/// An option's value as Discord's client sends it.
fn option(declared: &Value, typed: &str) -> Value {
    let value = match declared["type"].as_u64().unwrap() {
        3 | 4 if let [_, ..] = items(&declared["choices"]) => {
            let choice = items(&declared["choices"]).iter().find(|choice| choice["name"] == typed);
            choice.unwrap_or_else(|| panic!("{typed} is no choice of {}", declared["name"]))["value"].clone()
        }
        4 | 5 => serde_json::from_str(typed)
            .unwrap_or_else(|_| panic!("Discord would not send {typed} for {}", declared["name"])),
        _ => typed.into(),
    };
    json!({ "name": declared["name"], "type": declared["type"], "value": value })
}

impl Discord {
    /// Sends an interaction with any `data`, as an outdated client might.
    pub fn interact(&self, who: Who, kind: u8, data: &Value, on: Option<&Seen>) -> Pending<'_> {
        self.interact_oddly(who, kind, data, on, |_| {})
    }

    /// The same, once `change` has been made to the whole event.
    pub fn interact_oddly(
        &self,
        who: Who,
        kind: u8,
        data: &Value,
        on: Option<&Seen>,
        change: impl FnOnce(&mut Value),
    ) -> Pending<'_> {
        let (sender, answers) = mpsc::channel();
        let id = {
            let mut state = self.state();
            state.next_id += 1;
            let id = state.next_id;
            state.interactions.insert(id, Open::new(sender));
            id
        };
        let user = json!({ "id": who.user.to_string(), "username": "someone" });
        // An ordinary channel has a parent too: its category.
        let channel = json!({ "id": who.channel.to_string(), "type": who.parent.map_or(0, |_| 11), "parent_id": who.parent.unwrap_or(499).to_string() });
        let mut event = json!({
            "id": id.to_string(), "application_id": "100", "type": kind, "token": format!("interaction-token-{id}"), "version": 1,
            "channel_id": who.channel.to_string(), "channel": channel, "locale": "en-GB", "entitlements": [],
            "attachment_size_limit": 10 << 20, "app_permissions": "0", "data": data, "message": on.map(|seen| message(who, seen)),
        });
        if let Some(server) = who.server {
            let roles: Value = who.role.iter().map(u64::to_string).collect();
            event["guild_id"] = server.to_string().into();
            event["member"] = json!({ "user": user, "roles": roles, "deaf": false, "mute": false, "flags": 0, "permissions": if who.manages { "32" } else { "0" } });
        } else {
            event["user"] = user;
        }
        change(&mut event);
        self.deliver(who.shard, event.clone());
        Pending { discord: self, id, event, answers }
    }

    /// Reads `dw shoot weapon:boltgun pen 6 bs:45` against the registered commands, as Discord's client does.
    pub fn command(&self, line: &str, is_typing: bool) -> Value {
        let state = self.state();
        let mut words = line.trim_start_matches('/').split(' ').peekable();
        let mut declared = items(state.commands.as_ref().expect("no commands are registered"));
        let mut path = Vec::new();
        while let Some(command) =
            declared.iter().find(|command| words.peek().is_some_and(|word| command["name"] == *word))
        {
            path.push(words.next().unwrap());
            declared = items(&command["options"]);
        }
        let mut typed = Vec::<(&Value, String)>::new();
        for word in words {
            let starts = word.split_once(':').and_then(|(name, value)| {
                Some((declared.iter().find(|option| option["name"] == name)?, value.to_owned()))
            });
            match (starts, typed.last_mut()) {
                (Some(option), _) => typed.push(option),
                (None, Some((_, value))) => value.extend([" ", word]),
                (None, None) => panic!("{word} is neither a command nor an option in: {line}"),
            }
        }
        for needed in declared.iter().filter(|option| option["required"] == true && !is_typing) {
            assert!(
                typed.iter().any(|(option, _)| *option == needed),
                "Discord would ask for {} in: {line}",
                needed["name"]
            );
        }
        let mut options: Vec<_> = typed.iter().map(|(declared, value)| option(declared, value)).collect();
        if is_typing {
            assert_eq!(typed.last().unwrap().0["autocomplete"], true, "{line}");
            options.last_mut().unwrap()["focused"] = true.into();
        }
        let options = path[1..]
            .iter()
            .fold(json!(options), |options, name| json!([{ "name": name, "type": 1, "options": options }]));
        json!({ "id": "500", "name": path[0], "type": 1, "options": options })
    }

    pub fn send(&self, who: Who, line: &str) -> Pending<'_> {
        self.interact(who, 2, &self.command(line, false), None)
    }

    #[track_caller]
    pub fn ask(&self, who: Who, line: &str) -> Seen {
        self.send(who, line).answer()
    }

    /// For commands that only set the scene.
    #[track_caller]
    pub fn arrange(&self, who: Who, lines: &[&str]) {
        for line in lines {
            let seen = self.ask(who, line);
            assert!(!seen.omits("reference `").is_refusal(), "{line}\n{}", seen.content);
        }
    }

    /// The suggestions for the last option of `line`, each as it is shown and as it is sent.
    pub fn suggestions(&self, who: Who, line: &str) -> Vec<(String, String)> {
        let typing = || self.interact(who, 4, &self.command(line, true), None).answer();
        let seen = in_time(typing, |seen| items(&seen.data["choices"]).is_empty());
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        items(&seen.data["choices"])
            .iter()
            .map(|choice| (text(&choice["name"]), text(&choice["value"])))
            .collect()
    }

    pub fn suggest(&self, who: Who, line: &str) -> Vec<String> {
        self.suggestions(who, line).into_iter().map(|(_, value)| value).collect()
    }

    pub fn send_import(&self, who: Who, file: impl Into<Vec<u8>>) -> Pending<'_> {
        let (file, mut data) = (file.into(), self.command("config import file:700", false));
        let url = format!("http://{}/uploads/{}", self.shared.address, self.state().uploads.len());
        data["resolved"] = json!({ "attachments": { "700": { "id": "700", "filename": "rules.toml", "size": file.len(), "url": url, "proxy_url": url } } });
        self.state().uploads.push(file);
        self.interact(who, 2, &data, None)
    }

    pub fn import(&self, who: Who, file: impl Into<Vec<u8>>) -> Seen {
        self.send_import(who, file).answer()
    }

    pub fn press_id(&self, who: Who, on: &Seen, id: &str) -> Pending<'_> {
        self.interact(who, 3, &json!({ "component_type": 2, "custom_id": id }), Some(on))
    }

    #[track_caller]
    pub fn press(&self, who: Who, on: &Seen, label: &str) -> Seen {
        let id = on.button_id(label);
        in_time(|| self.press_id(who, on, id).answer(), |seen| seen.content.contains("too slow to open"))
    }

    /// Picks the menu's first option whose label starts with `label`.
    #[track_caller]
    pub fn send_choice(&self, who: Who, menu: &Seen, label: &str) -> Pending<'_> {
        let option = menu.menu().iter().find(|option| option["label"].as_str().unwrap().starts_with(label));
        let option =
            option.unwrap_or_else(|| panic!("no {label} in {:#?} under {}", menu.menu(), menu.content));
        let data = json!({ "component_type": 3, "custom_id": menu.components().next().unwrap()["custom_id"], "values": [option["value"]] });
        self.interact(who, 3, &data, Some(menu))
    }

    #[track_caller]
    pub fn choose(&self, who: Who, menu: &Seen, label: &str) -> Seen {
        self.send_choice(who, menu, label).answer()
    }

    #[track_caller]
    pub fn send_form(&self, who: Who, form: &Seen, text: &str) -> Pending<'_> {
        let label = &form.data["components"][0];
        assert_eq!(label["type"], 18, "this is no form: {}", form.content);
        let input =
            json!({ "type": 4, "id": 2, "custom_id": label["component"]["custom_id"], "value": text });
        let components = json!([{ "type": 18, "id": 1, "component": input }]);
        self.interact(who, 5, &json!({ "custom_id": form.data["custom_id"], "components": components }), None)
    }

    #[track_caller]
    pub fn fill(&self, who: Who, form: &Seen, text: &str) -> Seen {
        self.send_form(who, form, text).answer()
    }
}
