//! What a gesture is answered with.

use std::collections::HashSet;

use super::button_id::{ButtonId, List};
use super::fight_id::FightButton;
use super::press::{PAGE, Press};
use crate::limits;
use crate::render::{Page, Paging};
use crate::table::{Field, MenuItem, Question, Tracker};

/// Discord's limit, which it counts in UTF-16.
const CONTENT_UNITS: usize = 2_000;
pub const BUTTONS_A_ROW: usize = 5;
pub const ROWS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    Channel,
    /// Only the asker.
    Private,
    /// In place of the message whose button was pressed.
    Replace,
}

pub enum Response {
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
    pub files: Vec<File>,
    pub rows: Vec<Row>,
}

pub struct File {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// For those who cannot see a picture.
    pub description: Option<String>,
}

pub enum Row {
    Buttons(Vec<Button>),
    Menu(Menu),
}

pub struct Menu {
    pub id: ButtonId,
    /// Shown while nothing is chosen.
    pub placeholder: String,
    pub items: Vec<MenuItem>,
    /// The values that are shown as chosen.
    pub chosen: Vec<String>,
    /// How many can be chosen at once.
    pub most: usize,
}

#[derive(Clone)]
pub struct Button {
    pub id: ButtonId,
    pub label: String,
    pub style: Style,
}

#[derive(Clone, Copy)]
pub enum Style {
    Plain,
    Primary,
    Best,
    Danger,
}

pub struct Form {
    pub id: ButtonId,
    pub title: String,
    pub fields: Vec<Field>,
}

impl File {
    pub fn new(bytes: impl Into<Vec<u8>>, name: &'static str) -> Self {
        Self { name, bytes: bytes.into(), description: None }
    }
}

impl Button {
    pub fn new(id: ButtonId, label: &str) -> Self {
        Self { id, label: label.to_owned(), style: Style::Plain }
    }

    pub fn of_fight(tracker: &Tracker, button: FightButton, label: &str) -> Self {
        Self::new(ButtonId::Fight(tracker.header.id, button), label)
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

impl Menu {
    pub fn new(id: ButtonId, placeholder: impl Into<String>, items: Vec<MenuItem>) -> Self {
        Self { id, placeholder: placeholder.into(), items, chosen: Vec::new(), most: 1 }
    }

    /// As a row, unless it is empty. One that is too long shows `page`, and what is chosen on every page.
    pub fn row(mut self, page: usize) -> Option<Row> {
        // Discord refuses a whole message over two items with one value.
        let mut seen = HashSet::new();
        self.items.retain(|item| seen.insert(item.value.clone()));
        if self.items.len() > limits::MENU {
            let (mut shown, rest): (Vec<_>, Vec<_>) =
                self.items.into_iter().partition(|item| self.chosen.contains(&item.value));
            let room = limits::MENU - 1 - shown.len();
            let pages = rest.len().div_ceil(room);
            let (page, next) = (page % pages, (page % pages + 1) % pages);
            shown.extend(rest.into_iter().skip(page * room).take(room));
            shown.push(MenuItem::new(format!("Page {} of {pages}…", next + 1), format!("{PAGE}{next}")));
            self.items = shown;
        }
        self.most = self.most.min(self.items.len());
        (!self.items.is_empty()).then_some(Row::Menu(self))
    }
}

impl Response {
    /// What is chosen or filled in comes back as a press of `id`.
    pub fn asking(id: ButtonId, question: Question, page: Option<usize>) -> Self {
        match question {
            Question::Form { title, fields } => Self::Form(Form { id, title, fields }),
            Question::Menu { text, placeholder, items } => {
                Reply::new(Audience::Private, text).with_menu(Menu::new(id, placeholder, items), page).into()
            }
            Question::Defence { .. } => {
                Reply::new(Audience::Private, "That attack still waits for its defender.").into()
            }
        }
    }
}

impl From<Reply> for Response {
    fn from(reply: Reply) -> Self {
        Self::Reply(reply)
    }
}

impl Audience {
    pub fn private_if(is_private: bool) -> Self {
        if is_private { Self::Private } else { Self::Channel }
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
            files: Vec::from_iter(message.is_cut.then(|| File::new(page.plain(), "reply.txt"))),
            ..Self::new(audience, message.content)
        }
    }

    /// New controls on the message that was pressed, whose text stays.
    pub fn redrawn(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::new(Audience::Replace, "") }
    }

    /// A private reply takes the place of the private message that was pressed, but never of a public one.
    pub fn in_place_of(self, press: &Press) -> Self {
        Self {
            audience: if press.is_on_private_message { Audience::Replace } else { Audience::Private },
            ..self
        }
    }

    pub fn paged(audience: Audience, page: &Page, list: List) -> Self {
        let turns = page.paging.into_iter().flat_map(|Paging { page, pages }| {
            [("Previous", page - 1), ("Next", page + 1)]
                .into_iter()
                .filter(move |(_, page)| (1..=pages).contains(page))
        });
        Self::of(audience, page)
            .with_buttons(turns.map(|(label, page)| Button::new(ButtonId::Page(list, page), label)).collect())
    }

    pub fn with_buttons(mut self, buttons: Vec<Button>) -> Self {
        let mut buttons = buttons.into_iter().peekable();
        while buttons.peek().is_some() {
            self.rows.push(Row::Buttons(buttons.by_ref().take(BUTTONS_A_ROW).collect()));
        }
        self
    }

    pub fn with_menu(mut self, menu: Menu, page: Option<usize>) -> Self {
        self.rows.extend(menu.row(page.unwrap_or(0)));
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

    /// Discord names whoever gave a command, but not whoever pressed a button.
    pub fn pressed_by(mut self, user: u64) -> Self {
        self.content = format!("-# Pressed by <@{user}>\n{}", self.content);
        self
    }

    /// Adds `words`, which are escaped, to its last line of small print, or after it if there is no room.
    pub fn add_to_small_print(&mut self, words: &str) {
        let longer = format!("{} · {words}", self.content);
        if longer.encode_utf16().count() <= CONTENT_UNITS {
            self.content = longer;
        } else {
            self.more.push(Self::new(self.audience, words));
        }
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
}
