//! The form or menu with which a button asks what it needs to know.

use serenity::all::{CreateActionRow, CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption};

use super::{Answer, Audience, ButtonId, Form, Reply};
use crate::render::{self, Enquiry, MenuItem};
use crate::table::Prompt;
use crate::text::clip;

impl Answer {
    /// What is chosen or filled in comes back as a press of `id`.
    pub fn asking(id: ButtonId, prompt: &Prompt) -> Self {
        match render::prompt(prompt) {
            Enquiry::Number { title, question, example } => Self::Form(Form {
                id,
                title: title.into(),
                label: question.into(),
                placeholder: example.into(),
            }),
            Enquiry::Menu { question, items } => {
                let option = |MenuItem { label, description, value }| {
                    CreateSelectMenuOption::new(clip(&label, 100), value).description(clip(&description, 100))
                };
                let options = items.into_iter().map(option).collect();
                let menu = CreateSelectMenu::new(id.to_string(), CreateSelectMenuKind::String { options });
                Reply {
                    rows: vec![CreateActionRow::SelectMenu(menu)],
                    ..Reply::new(Audience::Private, question)
                }
                .into()
            }
        }
    }
}
