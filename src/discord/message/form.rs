//! A form with one line to fill in.

use serde_json::{Value, json};

use super::button_id::ButtonId;

/// What is typed comes back as a press of `id`, with the text as its input.
pub struct Form {
    pub id: ButtonId,
    pub title: String,
    pub label: String,
    pub placeholder: String,
}

impl Form {
    /// A text input in a Label, which serenity cannot build. One in an action row is deprecated.
    pub fn payload(&self) -> Value {
        let input = json!({ "type": 4, "custom_id": "text", "style": 1, "placeholder": self.placeholder, "max_length": 100 });
        json!({
            "custom_id": self.id.to_string(),
            "title": self.title,
            "components": [{ "type": 18, "label": self.label, "component": input }],
        })
    }
}
