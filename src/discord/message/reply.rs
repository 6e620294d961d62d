//! What we send back to an interaction.

use serde_json::{Value, json};
use serenity::all::{ButtonStyle, CreateActionRow, CreateAttachment, CreateButton, MessageFlags};

use super::button_id::{ButtonId, List};
use super::form::Form;
use crate::render::{Page, Paging};

/// Discord's limit, which it counts in UTF-16.
const CONTENT_UNITS: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    Channel,
    /// Only the asker.
    Private,
    /// In place of the message whose button was pressed.
    Replace,
}

pub enum Answer {
    Reply(Reply),
    Form(Form),
}

pub struct Reply {
    pub audience: Audience,
    pub content: String,
    /// Anyone who sees a command's reply can see its options, so this one goes in a message of its own.
    pub hides_options: bool,
    /// The one user whom a mention in the content notifies.
    pub pings: Option<u64>,
    /// Further messages, each to its own audience.
    pub more: Vec<Reply>,
    pub files: Vec<CreateAttachment>,
    pub rows: Vec<CreateActionRow>,
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        Self::Reply(reply)
    }
}

impl Audience {
    pub fn private_if(is_private: bool) -> Self {
        if is_private { Self::Private } else { Self::Channel }
    }

    pub fn flags(self) -> MessageFlags {
        if self == Self::Private { MessageFlags::EPHEMERAL } else { MessageFlags::empty() }
    }
}

impl Reply {
    /// `content` must already be escaped.
    pub fn new(audience: Audience, content: impl Into<String>) -> Self {
        Self {
            audience,
            content: content.into(),
            hides_options: false,
            pings: None,
            more: Vec::new(),
            files: Vec::new(),
            rows: Vec::new(),
        }
    }

    /// A page too long for a message comes with the whole of it as a file.
    pub fn of(audience: Audience, page: &Page) -> Self {
        let message = page.message();
        Self {
            files: Vec::from_iter(message.is_cut.then(|| CreateAttachment::bytes(page.plain(), "reply.txt"))),
            ..Self::new(audience, message.content)
        }
    }

    pub fn paged(audience: Audience, page: &Page, list: List) -> Self {
        let turns = page.paging.into_iter().flat_map(|Paging { page, pages }| {
            [("Previous", page - 1), ("Next", page + 1)]
                .into_iter()
                .filter(move |(_, page)| (1..=pages).contains(page))
        });
        Self::of(audience, page)
            .with_buttons(turns.map(|(label, page)| button(&ButtonId::Page(list, page), label)).collect())
    }

    pub fn with_buttons(mut self, buttons: Vec<CreateButton>) -> Self {
        let mut buttons = buttons.into_iter().peekable();
        while buttons.peek().is_some() {
            self.rows.push(CreateActionRow::Buttons(buttons.by_ref().take(5).collect()));
        }
        self
    }

    /// Adds a line of small print, in a message of its own if there is no room.
    pub fn with_note(mut self, note: &str) -> Self {
        let noted = format!("{}\n-# {note}", self.content);
        if noted.encode_utf16().count() <= CONTENT_UNITS {
            self.content = noted;
        } else {
            self.more.push(Self::new(Audience::Private, note));
        }
        self
    }

    pub fn followed_by(mut self, mut later: Self) -> Self {
        let rest = std::mem::take(&mut later.more);
        self.more.extend([later].into_iter().chain(rest));
        self
    }

    /// The text alone.
    pub fn bare(&self) -> Self {
        Self::new(self.audience, self.content.clone())
    }

    /// Other mentions are off in every payload, since an edit does not inherit that.
    pub fn payload(&self, flags: MessageFlags) -> Value {
        let attachments = self.files.iter().enumerate().map(|(id, file)| json!({ "id": id.to_string(), "filename": file.filename, "description": file.description }));
        let mut mentions = json!({ "parse": [] });
        if let Some(user) = self.pings {
            mentions["users"] = json!([user.to_string()]);
        }
        json!({
            "content": self.content,
            "flags": (flags | MessageFlags::SUPPRESS_EMBEDS).bits(),
            "allowed_mentions": mentions,
            "components": self.rows,
            "attachments": attachments.collect::<Value>(),
        })
    }
}

pub fn button(id: &ButtonId, label: &str) -> CreateButton {
    CreateButton::new(id.to_string()).label(label).style(ButtonStyle::Secondary)
}
