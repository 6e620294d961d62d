//! Replies and forms as Discord takes them.

use serde_json::{Value, json};
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateButton, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, MessageFlags,
};

use crate::app::{Audience, Button, Form, Reply, Row, Style};
use crate::table::MenuItem;
use crate::text::clip;

pub fn flags(audience: Audience) -> MessageFlags {
    if audience == Audience::Private { MessageFlags::EPHEMERAL } else { MessageFlags::empty() }
}

fn button(Button { id, label, style }: &Button) -> CreateButton {
    CreateButton::new(id.to_string()).label(label).style(match style {
        Style::Plain => ButtonStyle::Secondary,
        Style::Primary => ButtonStyle::Primary,
        Style::Danger => ButtonStyle::Danger,
    })
}

fn row(row: &Row) -> CreateActionRow {
    match row {
        Row::Buttons(buttons) => CreateActionRow::Buttons(buttons.iter().map(button).collect()),
        Row::Menu { id, items } => {
            let option = |MenuItem { label, description, value }: &MenuItem| {
                CreateSelectMenuOption::new(clip(label, 100), value).description(clip(description, 100))
            };
            let options = items.iter().map(option).collect();
            CreateActionRow::SelectMenu(CreateSelectMenu::new(
                id.to_string(),
                CreateSelectMenuKind::String { options },
            ))
        }
    }
}

/// Other mentions are off in every payload, since an edit does not inherit that.
pub fn message(reply: &Reply, flags: MessageFlags) -> Value {
    let files = reply.files.iter().enumerate();
    let files = files.map(
        |(id, file)| json!({ "id": id.to_string(), "filename": file.name, "description": file.description }),
    );
    let mut mentions = json!({ "parse": [] });
    if let Some(user) = reply.pings {
        mentions["users"] = json!([user.to_string()]);
    }
    json!({
        "content": reply.content,
        "flags": (flags | MessageFlags::SUPPRESS_EMBEDS).bits(),
        "allowed_mentions": mentions,
        "components": reply.rows.iter().map(row).collect::<Vec<_>>(),
        "attachments": files.collect::<Value>(),
    })
}

/// A text input in a Label, which serenity cannot build. One in an action row is deprecated.
pub fn form(Form { id, title, label, example }: &Form) -> Value {
    let input =
        json!({ "type": 4, "custom_id": "text", "style": 1, "placeholder": example, "max_length": 100 });
    json!({
        "custom_id": id.to_string(),
        "title": title,
        "components": [{ "type": 18, "label": label, "component": input }],
    })
}
