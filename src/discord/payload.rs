//! Replies and forms as Discord takes them.

use serde_json::{Value, json};
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateButton, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, MessageFlags,
};

use crate::app::{Audience, Button, Form, Menu, Reply, Row, Style};
use crate::limits;
use crate::table::{Field, MenuItem};
use crate::text::{clip, one_line};

pub fn flags(audience: Audience) -> MessageFlags {
    if audience == Audience::Private { MessageFlags::EPHEMERAL } else { MessageFlags::empty() }
}

fn button(Button { id, label, style }: &Button) -> CreateButton {
    CreateButton::new(id.to_string()).label(fitted(label, 80)).style(match style {
        Style::Plain => ButtonStyle::Secondary,
        Style::Primary => ButtonStyle::Primary,
        Style::Best => ButtonStyle::Success,
        Style::Danger => ButtonStyle::Danger,
    })
}

fn row(row: &Row) -> CreateActionRow {
    match row {
        Row::Buttons(buttons) => CreateActionRow::Buttons(buttons.iter().map(button).collect()),
        Row::Menu(Menu { id, placeholder, items, chosen, most }) => {
            let option = |MenuItem { label, description, value }: &MenuItem| {
                let mut option = CreateSelectMenuOption::new(fitted(label, 100), value);
                if !description.is_empty() {
                    option = option.description(fitted(description, 100));
                }
                if chosen.contains(value) { option.default_selection(true) } else { option }
            };
            let options = items.iter().map(option).collect();
            let mut menu = CreateSelectMenu::new(id.to_string(), CreateSelectMenuKind::String { options });
            if !placeholder.is_empty() {
                menu = menu.placeholder(fitted(placeholder, 150));
            }
            CreateActionRow::SelectMenu(if *most > 1 {
                menu.min_values(1).max_values(*most as u8)
            } else {
                menu
            })
        }
    }
}

/// On one line, and within `most` as Discord may count them: a character outside the basic plane is two.
fn fitted(text: &str, most: usize) -> String {
    let wide = text.chars().take(most).filter(|c| c.len_utf16() > 1).count();
    clip(&one_line(text), most - wide.min(most / 2))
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
    let mut message = json!({
        "content": reply.content,
        "flags": (flags | MessageFlags::SUPPRESS_EMBEDS).bits(),
        "allowed_mentions": mentions,
        "components": reply.rows.iter().map(row).collect::<Vec<_>>(),
        "attachments": files.collect::<Value>(),
    });
    // What an update leaves out stays as it is.
    if let Some(fields) = message.as_object_mut().filter(|_| reply.content.is_empty()) {
        fields.retain(|key, _| key != "content" && key != "attachments");
    }
    message
}

/// Each field is a text input in a Label, which serenity cannot build. One in an action row is deprecated.
pub fn form(Form { id, title, fields }: &Form) -> Value {
    let field = |(place, field): (usize, &Field)| {
        let (style, most) = if field.is_long { (2, limits::SHEET_CHARS) } else { (1, 100) };
        let mut input = json!({
            "type": 4, "custom_id": place.to_string(), "style": style, "max_length": most,
            "placeholder": fitted(field.example, 100), "required": !field.is_optional,
        });
        if !field.text.is_empty() {
            input["value"] = field.text.as_str().into();
        }
        json!({ "type": 18, "label": fitted(&field.label, 45), "component": input })
    };
    let fields: Value = fields.iter().enumerate().map(field).collect();
    json!({ "custom_id": id.to_string(), "title": fitted(title, 45), "components": fields })
}
