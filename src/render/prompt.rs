//! The question that an amendment asks before it can be made.

use super::wfrp3::spend_menu;
use crate::deathwatch::Reaction;
use crate::limits;
use crate::table::Prompt;
use crate::text::{Choice, capitalised, counted, joined, listed};
use crate::wfrp3::{Colour, DELAY_TOKENS};

pub enum Enquiry {
    Menu { question: &'static str, items: Vec<MenuItem> },
    Number { title: &'static str, question: &'static str, example: &'static str },
}

pub struct MenuItem {
    pub label: String,
    pub description: String,
    /// What comes back if it is chosen.
    pub value: String,
}

pub fn prompt(prompt: &Prompt) -> Enquiry {
    match prompt {
        Prompt::Needed(Reaction::Parry) => {
            Enquiry::Number { title: "Parry", question: "What does the target need to Parry?", example: "50" }
        }
        Prompt::Needed(Reaction::Dodge) => {
            Enquiry::Number { title: "Dodge", question: "What does the target need to Dodge?", example: "40" }
        }
        Prompt::Colour(prices) => {
            let item = |colour: &Colour| MenuItem {
                label: capitalised(colour.name()),
                description: match prices.iter().find(|(resource, _)| resource.die() == *colour) {
                    Some((resource, left)) => format!("costs 1 {resource}, of {left} left"),
                    None => colour.help().to_owned(),
                },
                value: colour.name().to_owned(),
            };
            let items = Colour::ALL.iter().map(item).collect();
            Enquiry::Menu { question: "Which die is added? The others stand.", items }
        }
        Prompt::Defences(combinations) => {
            let items = combinations.iter().map(|both| MenuItem {
                label: capitalised(&listed(&both.defences, "and")),
                description: format!("adds {}", both.dice.in_words()),
                value: joined(&both.defences, ", "),
            });
            Enquiry::Menu { question: "Which defences, together?", items: items.collect() }
        }
        Prompt::Delay(cards) => {
            let slot = MenuItem {
                label: "The slot".to_owned(),
                description: "It drops by one in the order".to_owned(),
                value: "slot".to_owned(),
            };
            let cards = cards.iter().map(|card| MenuItem {
                label: card.clone(),
                description: format!("It takes {}", counted(DELAY_TOKENS, "recharge token")),
                value: card.clone(),
            });
            let items = [slot].into_iter().chain(cards).take(limits::MENU).collect();
            Enquiry::Menu { question: "Where does the delay go?", items }
        }
        Prompt::Spends(spends) => {
            let items = spend_menu(&spends.setup.check, &spends.others).into_iter().zip(&spends.others);
            let items = items.map(|((label, description), spend)| MenuItem {
                label,
                description,
                value: spend.key(),
            });
            Enquiry::Menu { question: "The other spends of these dice, best first:", items: items.collect() }
        }
    }
}
