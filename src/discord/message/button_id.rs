//! What a button, menu or form carries. Old messages hold these ids, so version 1 must always be read.

use std::fmt;

use crate::app::Call;
use crate::rulebook::Kind;
use crate::text::{Choice, choice};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ButtonId {
    /// `1:again:ROLL`.
    Roll(Action, i64),
    /// `1:page:LIST:PAGE`.
    Page(List, i32),
    /// `1:forget:TICKET:UNTIL`.
    Forget { ticket: i64, until: i64 },
}

choice! {
    /// The doc comments are the buttons' labels.
    pub enum Action {
        /// Again
        Again = "again",
        /// Fate
        Fate = "fate",
        /// Dodge
        Dodge = "dodge",
        /// Add a die
        AddDie = "add",
        /// Change spend
        ChangeSpend = "spend",
        /// Odds
        Odds = "odds",
        /// Steps
        Steps = "steps",
        /// View
        View = "view",
        /// Reveal
        Reveal = "reveal",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Presets,
    Changes,
    Characters,
    Homebrew(Option<Kind>),
}

const LISTS: [(&str, List); 7] = [
    ("presets", List::Presets),
    ("changes", List::Changes),
    ("characters", List::Characters),
    ("homebrew", List::Homebrew(None)),
    ("weapons", List::Homebrew(Some(Kind::Weapon))),
    ("targets", List::Homebrew(Some(Kind::Target))),
    ("cards", List::Homebrew(Some(Kind::Card))),
];

impl List {
    /// The command that shows this page.
    pub fn call(self, page: i32) -> Call {
        let (command, kind) = match self {
            Self::Presets => ("rules list", None),
            Self::Changes => ("config history", None),
            Self::Characters => ("character list", None),
            Self::Homebrew(kind) => ("homebrew list", kind),
        };
        let call = Call { command: command.to_owned(), ..Call::default() }.with("page", page.to_string());
        kind.into_iter().fold(call, |call, kind| call.with("kind", kind.name()))
    }
}

impl ButtonId {
    pub fn parse(id: &str) -> Option<Self> {
        match id.split(':').collect::<Vec<_>>()[..] {
            ["1", "page", list, page] => {
                Some(Self::Page(LISTS.iter().find(|(name, _)| *name == list)?.1, page.parse().ok()?))
            }
            ["1", "forget", ticket, until] => {
                Some(Self::Forget { ticket: ticket.parse().ok()?, until: until.parse().ok()? })
            }
            ["1", action, roll] => Some(Self::Roll(Action::find(action)?, roll.parse().ok()?)),
            _ => None,
        }
    }
}

impl fmt::Display for ButtonId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll(action, roll) => write!(f, "1:{action}:{roll}"),
            Self::Page(list, page) => write!(
                f,
                "1:page:{}:{page}",
                LISTS.iter().find(|(_, other)| other == list).ok_or(fmt::Error)?.0
            ),
            Self::Forget { ticket, until } => write!(f, "1:forget:{ticket}:{until}"),
        }
    }
}
