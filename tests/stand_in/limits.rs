//! Discord's limits, among them those that its published schema leaves out.

use std::collections::HashSet;
use std::io::Write;
use std::ops::RangeInclusive;

use serde_json::{Value, json};

#[derive(Default)]
struct Faults(Vec<String>);

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn length(text: &Value) -> usize {
    text.as_str().map_or(0, |text| text.encode_utf16().count())
}

impl Faults {
    fn require(&mut self, holds: bool, what: &str, of: &Value) {
        self.0.extend((!holds).then(|| format!("{what}: {of}")));
    }

    fn text(&mut self, of: &Value, key: &str, allowed: RangeInclusive<usize>) {
        self.require(
            allowed.contains(&length(&of[key])),
            &format!("the length of {key} is outside {allowed:?}"),
            of,
        );
    }

    fn distinct<'a>(&mut self, list: impl IntoIterator<Item = &'a Value>, key: &str) {
        let mut seen = HashSet::new();
        for item in list {
            self.require(seen.insert(item[key].to_string()), &format!("{key} is not unique"), item);
        }
    }

    fn components(&mut self, data: &Value) {
        let rows = items(&data["components"]);
        self.require(rows.len() <= 5, "over 5 rows", data);
        self.distinct(rows.iter().flat_map(|row| items(&row["components"])), "custom_id");
        for row in rows.iter().map(|row| items(&row["components"])) {
            for component in row {
                self.require(
                    row.len() <= if component["type"] == 2 { 5 } else { 1 },
                    "the row is too full",
                    component,
                );
                self.text(component, "custom_id", 1..=100);
                match component["type"].as_u64() {
                    Some(2) => self.button(component),
                    Some(3) => self.menu(component),
                    _ => self.require(false, "a component whose limits are not checked here", component),
                }
            }
            self.require(!row.is_empty(), "an empty row", data);
        }
    }

    fn button(&mut self, button: &Value) {
        self.text(button, "label", 1..=80);
        self.require(matches!(button["style"].as_u64(), Some(1..=4)), "a style that sends no press", button);
    }

    fn menu(&mut self, menu: &Value) {
        let options = items(&menu["options"]);
        let [least, most] = ["min_values", "max_values"].map(|key| menu[key].as_u64().unwrap_or(1) as usize);
        let chosen = options.iter().filter(|option| option["default"] == true).count();
        self.require((1..=25).contains(&options.len()), "a menu has 1 to 25 options", menu);
        self.require((least.max(1)..=options.len()).contains(&most), "max_values is out of range", menu);
        self.require(chosen <= most, "more are chosen than can be", menu);
        self.text(menu, "placeholder", 0..=150);
        self.distinct(options, "value");
        for option in options {
            self.text(option, "label", 1..=100);
            self.text(option, "value", 1..=100);
            self.text(option, "description", 0..=100);
        }
    }

    /// Returns the characters that count towards a top-level command's 8,000.
    fn choices(&mut self, of: &Value) -> usize {
        let choices = items(&of["choices"]);
        self.require(choices.len() <= 25, "over 25 choices", of);
        for choice in choices {
            self.text(choice, "name", 1..=100);
            self.require(choice["value"].is_string(), "a choice that is not sent as text", choice);
            self.text(choice, "value", 0..=100);
        }
        choices.iter().map(|choice| length(&choice["name"]) + length(&choice["value"])).sum()
    }

    fn command(&mut self, command: &Value) -> usize {
        let (name, options) = (&command["name"], items(&command["options"]));
        self.text(command, "name", 1..=32);
        self.text(command, "description", 1..=100);
        self.require(
            name.as_str().unwrap().chars().all(|c| c.is_ascii_lowercase() || c == '-'),
            "not a lower-case name",
            name,
        );
        self.require(
            !command["description"].as_str().unwrap().starts_with("A slash command"),
            "poise's stand-in description",
            name,
        );
        self.require(options.len() <= 25, "over 25 options", name);
        self.require(
            options.is_sorted_by_key(|option| option["required"] != true),
            "a required option after an optional one",
            name,
        );
        self.require(
            command["autocomplete"] != true || items(&command["choices"]).is_empty(),
            "both choices and autocomplete",
            name,
        );
        self.distinct(options, "name");
        length(name)
            + length(&command["description"])
            + self.choices(command)
            + options.iter().map(|option| self.command(option)).sum::<usize>()
    }
}

/// What counts towards a top-level command's 8,000.
pub fn characters(command: &Value) -> usize {
    Faults::default().command(command)
}

pub fn of_commands(commands: &Value) -> Vec<String> {
    let mut faults = Faults::default();
    faults.distinct(items(commands), "name");
    let (on_messages, slashed): (Vec<_>, Vec<_>) =
        items(commands).iter().partition(|command| command["type"] == 3);
    faults.require(on_messages.len() <= 5, "over 5 message commands", commands);
    for command in on_messages {
        faults.text(command, "name", 1..=32);
        faults.text(command, "description", 0..=0);
        faults.require(command["options"].is_null(), "a message command with options", command);
    }
    for command in slashed {
        let characters = faults.command(command);
        faults.require(characters <= 8000, &format!("{characters} characters"), &command["name"]);
    }
    faults.0
}

pub fn of_message(data: &Value, files: &[(String, Vec<u8>)]) -> Vec<String> {
    let mut faults = Faults::default();
    // An update may leave the text as it is.
    if !data["content"].is_null() || items(&data["components"]).is_empty() {
        faults.text(data, "content", 1..=2000);
    }
    let mentions = &data["allowed_mentions"];
    let is_narrow =
        mentions["parse"] == json!([]) && mentions["roles"].is_null() && items(&mentions["users"]).len() <= 1;
    faults.require(is_narrow, "it could ping more than one named user", data);
    faults.require(data["embeds"].is_null(), "embeds, whose limits are not checked here", data);
    let declared = items(&data["attachments"])
        .iter()
        .map(|attachment| attachment["filename"].as_str().unwrap_or_default());
    faults.require(declared.eq(files.iter().map(|(name, _)| name)), "attachments and files differ", data);
    faults.require(
        files.iter().all(|(_, bytes)| (1..=10 << 20).contains(&bytes.len())),
        "a file is empty or too large",
        data,
    );
    faults.components(data);
    faults.0
}

pub fn of_form(data: &Value) -> Vec<String> {
    let mut faults = Faults::default();
    faults.text(data, "title", 1..=45);
    faults.text(data, "custom_id", 1..=100);
    let labels = items(&data["components"]);
    faults.require((1..=5).contains(&labels.len()), "a form has 1 to 5 fields", data);
    faults.distinct(labels.iter().map(|label| &label["component"]), "custom_id");
    for label in labels {
        let input = &label["component"];
        let most = input["max_length"].as_u64().unwrap_or(4000) as usize;
        faults.require(label["type"] == 18, "a form's input outside a Label", label);
        faults.require(input["type"] == 4, "an input whose limits are not checked here", input);
        faults.require((1..=4000).contains(&most), "max_length is out of range", input);
        faults.text(label, "label", 1..=45);
        faults.text(input, "custom_id", 1..=100);
        faults.text(input, "placeholder", 0..=100);
        faults.text(input, "value", 0..=most);
    }
    faults.0
}

pub fn of_choices(data: &Value) -> Vec<String> {
    let mut faults = Faults::default();
    faults.choices(data);
    faults.0
}

/// For `.ci/check_payloads.py`, which holds the payloads against Discord's own schema.
pub fn record(operation: &str, payload: &Value) {
    if let Some(path) = std::env::var_os("RECORD_PAYLOADS") {
        let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
        file.write_all(format!("{}\n", json!({ "operation": operation, "payload": payload })).as_bytes())
            .unwrap();
    }
}
