//! A reply, as the people in the channel see it.

use std::time::Duration;

use serde_json::Value;

use super::limits::items;

#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts about one message")]
pub struct Seen {
    pub content: String,
    pub is_private: bool,
    /// It took the place of the message whose button was pressed.
    pub replaces: bool,
    /// It is not linked to the command, so it does not show what was typed.
    pub is_follow_up: bool,
    pub was_deferred: bool,
    pub acknowledged_in: Duration,
    pub data: Value,
    pub files: Vec<(String, Vec<u8>)>,
}

/// A label without its star and its cost.
pub fn name_in(label: &str) -> &str {
    label.trim_start_matches("★ ").split(" · ").next().unwrap()
}

impl Seen {
    pub fn components(&self) -> impl Iterator<Item = &Value> {
        items(&self.data["components"]).iter().flat_map(|row| items(&row["components"]))
    }

    pub fn buttons(&self) -> Vec<&str> {
        self.components()
            .filter(|component| component["type"] == 2)
            .filter_map(|button| button["label"].as_str().map(name_in))
            .collect()
    }

    #[track_caller]
    pub fn button_id(&self, label: &str) -> &str {
        let button = self.components().find(|button| button["label"].as_str().map(name_in) == Some(label));
        button.unwrap_or_else(|| panic!("no {label} among {:?} under {}", self.buttons(), self.content))["custom_id"].as_str().unwrap()
    }

    /// The user whom this message notifies.
    pub fn pinged(&self) -> Option<u64> {
        let user = self.data["allowed_mentions"]["users"][0].as_str()?;
        user.parse().ok().filter(|_| self.content.contains(&format!("<@{user}>")))
    }

    pub fn menu(&self) -> &[Value] {
        self.components().next().map_or(&[], |menu| items(&menu["options"]))
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.content.contains(text), "{text:?} is not in:\n{}", self.content);
        self
    }

    #[track_caller]
    pub fn omits(&self, text: &str) -> &Self {
        assert!(!self.content.contains(text), "{text:?} is in:\n{}", self.content);
        self
    }

    #[track_caller]
    pub fn publicly(&self) -> &Self {
        assert!(!self.is_private, "this is private:\n{}", self.content);
        self
    }

    #[track_caller]
    pub fn privately(&self) -> &Self {
        assert!(self.is_private, "this is public:\n{}", self.content);
        self
    }

    pub fn is_refusal(&self) -> bool {
        self.content.starts_with("**Check ") || self.content.starts_with("**That did not work")
    }

    #[track_caller]
    pub fn refuses(&self, text: &str) -> &Self {
        assert!(self.is_refusal(), "this is no refusal:\n{}", self.content);
        self.privately().says(text)
    }
}
