//! What people do in Discord: type commands, press buttons, pick from menus and fill in forms.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use super::client::{self, Who};
use super::limits::items;
use super::rest::Open;
use super::{Discord, Seen};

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
            state.next_id
        };
        let mut event = client::event(id, who, kind, data, on);
        change(&mut event);
        let sent = event.clone();
        self.state().interactions.insert(id, Open::new(sender, on.is_some_and(|seen| seen.is_private)));
        self.deliver(who.shard, sent);
        Pending { discord: self, id, event, answers }
    }

    pub fn command(&self, line: &str, is_typing: bool) -> Value {
        client::command(self.state().commands.as_ref().expect("no commands are registered"), line, is_typing)
    }

    pub fn on_message(&self, command: &str, text: &str) -> Value {
        client::on_message(self.state().commands.as_ref().expect("no commands are registered"), command, text)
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
        self.interact(who, 3, &client::press(id), Some(on))
    }

    #[track_caller]
    pub fn press(&self, who: Who, on: &Seen, label: &str) -> Seen {
        let id = on.button_id(label);
        in_time(|| self.press_id(who, on, id).answer(), |seen| seen.content.contains("too slow to open"))
    }

    /// Picks the menu's first option whose label starts with `label`.
    #[track_caller]
    pub fn send_choice(&self, who: Who, menu: &Seen, label: &str) -> Pending<'_> {
        self.interact(who, 3, &client::choice(menu, &[label]), Some(menu))
    }

    #[track_caller]
    pub fn choose(&self, who: Who, menu: &Seen, label: &str) -> Seen {
        self.send_choice(who, menu, label).answer()
    }

    #[track_caller]
    pub fn send_form(&self, who: Who, form: &Seen, text: &str) -> Pending<'_> {
        self.interact(who, 5, &client::filled(form, &[("", text)]), None)
    }

    #[track_caller]
    pub fn fill(&self, who: Who, form: &Seen, text: &str) -> Seen {
        self.send_form(who, form, text).answer()
    }
}
