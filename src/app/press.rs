//! A press of a button, a choice from a menu, or a form that was filled in.

use crate::fight::Id;
use crate::table::Code;

/// Starts the value of the item that turns a menu's page.
pub const PAGE: &str = "page:";

pub struct Press {
    pub id: String,
    /// The menu's choices, or the form's fields in their order.
    pub values: Vec<String>,
    pub is_on_private_message: bool,
}

impl Press {
    /// The first of its values.
    pub fn input(&self) -> Option<&str> {
        self.values.first().map(String::as_str)
    }

    pub(super) fn code(&self) -> Option<Code> {
        self.input()?.parse().ok().map(Code)
    }

    pub(super) fn combatants(&self) -> impl Iterator<Item = Id> {
        self.values.iter().filter_map(|value| value.parse().ok()).map(Id)
    }

    /// The page that it turns its menu to.
    pub(super) fn page(&self) -> Option<usize> {
        self.values.iter().find_map(|value| value.strip_prefix(PAGE)?.parse().ok())
    }
}
