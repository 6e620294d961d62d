//! What Discord's client sends when someone types a command, presses a button, picks from a menu or fills in a form.

use serde_json::{Value, json};

use super::limits::items;
use super::seen::Seen;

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

pub const PLAYER: Who =
    Who { user: 200, server: Some(300), channel: 400, parent: None, role: None, manages: false, shard: 0 };
pub const OTHER: Who = Who { user: 201, ..PLAYER };
pub const GM: Who = Who { user: 202, manages: true, ..PLAYER };
/// Starts fights, and does not manage the server.
pub const HOST: Who = Who { user: 203, ..PLAYER };

fn message(who: Who, seen: &Seen) -> Value {
    json!({
        "id": "900", "channel_id": who.channel.to_string(), "author": { "id": "100", "username": "bot" }, "content": seen.content,
        "type": 0, "timestamp": "2026-01-01T00:00:00Z", "tts": false, "mention_everyone": false, "pinned": false, "mentions": [],
        "mention_roles": [], "attachments": [], "embeds": [], "components": seen.data["components"],
        "flags": if seen.is_private { 64 } else { 0 },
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

/// An interaction, as the gateway delivers it.
pub fn event(id: u64, who: Who, kind: u8, data: &Value, on: Option<&Seen>) -> Value {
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
    event
}

/// Reads `dw shoot weapon:boltgun pen 6 bs:45` against the registered `commands`.
pub fn command(commands: &Value, line: &str, is_typing: bool) -> Value {
    let mut words = line.trim_start_matches('/').split(' ').peekable();
    let mut declared = items(commands);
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

/// The message command called `name`, given on a message that says `text`.
pub fn on_message(commands: &Value, name: &str, text: &str) -> Value {
    assert!(
        items(commands).iter().any(|command| command["type"] == 3 && command["name"] == name),
        "no {name}"
    );
    let message = json!({ "id": "901", "content": text, "embeds": [] });
    json!({ "id": "501", "name": name, "type": 3, "target_id": "901", "resolved": { "messages": { "901": message } } })
}

pub fn press(id: &str) -> Value {
    json!({ "component_type": 2, "custom_id": id })
}

/// The values of the options that `labels` name, if `menu` has them all. A label's start is enough.
pub fn picked(menu: &Value, labels: &[&str]) -> Option<Vec<Value>> {
    let options = items(&menu["options"]);
    let pick = |label: &&str| {
        let starts = |option: &&Value| {
            option["label"].as_str().is_some_and(|whole| whole.trim_start_matches("★ ").starts_with(label))
        };
        let option = options.iter().find(|option| option["label"] == *label).or(options.iter().find(starts));
        Some(option?["value"].clone())
    };
    labels.iter().map(pick).collect()
}

/// A choice from the first of the message's menus that has all of `labels`.
#[track_caller]
pub fn choice(on: &Seen, labels: &[&str]) -> Value {
    let Some((menu, values)) = on.components().find_map(|menu| Some((menu, picked(menu, labels)?))) else {
        panic!("no menu has {labels:?} in {:#} under {}", on.data["components"], on.content)
    };
    let allowed = menu["min_values"].as_u64().unwrap_or(1)..=menu["max_values"].as_u64().unwrap_or(1);
    assert!(allowed.contains(&(values.len() as u64)), "the menu takes {allowed:?} values");
    json!({ "component_type": 3, "custom_id": menu["custom_id"], "values": values })
}

/// Each of `entries` is the start of a field's label, and a text or the label of an option. Other fields stay as they are.
#[track_caller]
pub fn filled(form: &Seen, entries: &[(&str, &str)]) -> Value {
    let fields = items(&form.data["components"]);
    assert!(fields.first().is_some_and(|field| field["type"] == 18), "this is no form: {}", form.content);
    let place = |label: &str| {
        let place = fields.iter().position(|field| field["label"].as_str().unwrap().starts_with(label));
        place.unwrap_or_else(|| panic!("no field is called {label} in {:#}", form.data))
    };
    let answer = |(index, field): (usize, &Value)| {
        let input = &field["component"];
        let given: Vec<_> =
            entries.iter().filter(|(label, _)| place(label) == index).map(|&(_, text)| text).collect();
        let mut answer =
            json!({ "type": input["type"], "id": 2 * index + 2, "custom_id": input["custom_id"] });
        if input["options"].is_null() {
            answer["value"] = given.first().copied().or(input["value"].as_str()).unwrap_or_default().into();
        } else if given.is_empty() {
            let chosen = items(&input["options"]).iter().filter(|option| option["default"] == true);
            answer["values"] = chosen.map(|option| option["value"].clone()).collect();
        } else {
            answer["values"] =
                picked(input, &given).unwrap_or_else(|| panic!("no {given:?} in {input:#}")).into();
        }
        json!({ "type": 18, "id": 2 * index + 1, "component": answer })
    };
    let components: Value = fields.iter().enumerate().map(answer).collect();
    json!({ "custom_id": form.data["custom_id"], "components": components })
}
