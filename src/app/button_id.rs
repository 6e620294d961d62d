//! What a button, menu or form carries. Old messages hold these ids, so version 1 must always be read.

use std::fmt;

use serde_json::json;

use super::fight_id::{FightButton, FormUse, TurnId};
use crate::fight::Id;
use crate::rulebook::{Kind, RuleOption, System};
use crate::store::{AMENDED, ME_TOO, me_too_by};
use crate::table::{Amendment, Call, Code};
use crate::text::Choice;

#[derive(Clone, Debug, PartialEq)]
pub enum ButtonId {
    /// `1:again:ROLL`.
    Roll(RollButton, i64),
    /// `1:page:LIST:PAGE`.
    Page(List, i32),
    /// `1:details:ANSWER`, under odds.
    Details(i64),
    /// `1:effect:RULE:VALUE`, or `1:effect:any` for the menu, under `rules show`.
    RuleEffect(Option<(RuleOption, &'static str)>),
    /// `1:forget:TICKET:UNTIL`.
    Forget { ticket: i64, until: i64 },
    /// `1:join:FIGHT`.
    Join { fight: i64 },
    /// `1:next:FIGHT:TURN`, with the turn that it ends.
    Next { fight: i64, turn: i32 },
    /// `1:delay:FIGHT:COMBATANT`.
    Delay { fight: i64, who: Id },
    /// `1:count:COUNTER:BY`.
    Count { counter: u64, by: i32 },
    /// `1:counters:`, a menu of them.
    Counters,
    /// `1:share-fortune:`.
    ShareFortune,
    /// `1:turn:DRAWN:TARGETS:SETTINGS:CONTROL`.
    Turn(TurnId),
    /// `1:fight:FIGHT:JSON`.
    Fight(i64, FightButton),
    /// `1:form:DRAFT:JSON`: a form, or the button that opens it. `draft` keeps what was refused, and is 0 at first.
    Form { draft: i64, purpose: FormUse },
    /// `1:hero:FIGHT`, the menu of characters that Join opens.
    Hero { fight: i64 },
    /// `1:try:GAME`.
    Try(System),
    /// `1:xenos:NAME`, for a homebrew sheet.
    Xenos(Code),
    /// `1:do-it:ADVICE:FIGHT`, with 0 for no fight.
    DoIt { advice: i64, fight: i64 },
}

/// A button under a roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RollButton {
    Again,
    Amend(Amendment),
    FollowUp,
    Odds,
    Steps,
    View,
    Reveal,
    /// The same test, for whoever presses it.
    MeToo,
    /// Takes back what it changed outside a fight.
    Undo,
}

impl RollButton {
    /// Its name in ids, and its label.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Again => ("again", "Again"),
            Self::Amend(amendment) => (amendment.name(), amendment.help()),
            Self::FollowUp => ("force", "Force Strike"),
            Self::Odds => ("odds", "Odds"),
            Self::Steps => ("steps", "Steps"),
            Self::View => ("view", "View"),
            Self::Reveal => ("reveal", "Reveal"),
            Self::MeToo => (ME_TOO, "Me too"),
            Self::Undo => ("take-back", "Undo"),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn label(self) -> &'static str {
        self.words().1
    }

    pub fn find(name: &str) -> Option<Self> {
        let mut plain = [
            Self::Again,
            Self::FollowUp,
            Self::Odds,
            Self::Steps,
            Self::View,
            Self::Reveal,
            Self::MeToo,
            Self::Undo,
        ]
        .into_iter();
        plain.find(|button| button.name() == name).or(Amendment::find(name).map(Self::Amend))
    }

    /// What a press by `user` is recorded as. Amendments share one, so that a roll has one latest form.
    pub fn press(self, user: u64) -> String {
        match self {
            Self::Amend(_) | Self::Undo => AMENDED.to_owned(),
            Self::MeToo => me_too_by(user),
            _ => self.name().to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Presets,
    Changes,
    Characters,
    Homebrew(Option<Kind>),
}

impl List {
    fn name(self) -> String {
        match self {
            Self::Presets => "presets".to_owned(),
            Self::Changes => "changes".to_owned(),
            Self::Characters => "characters".to_owned(),
            Self::Homebrew(kind) => kind.map_or("homebrew".to_owned(), Kind::plural),
        }
    }

    fn find(name: &str) -> Option<Self> {
        let kinds = Kind::ALL.iter().map(|&kind| Self::Homebrew(Some(kind)));
        [Self::Presets, Self::Changes, Self::Characters, Self::Homebrew(None)]
            .into_iter()
            .chain(kinds)
            .find(|list| list.name() == name)
    }

    /// The command that shows this page.
    pub fn call(self, page: i32) -> Call {
        let (command, kind) = match self {
            Self::Presets => ("rules list", None),
            Self::Changes => ("config history", None),
            Self::Characters => ("character list", None),
            Self::Homebrew(kind) => ("homebrew list", kind),
        };
        let call = Call::new(command).with("page", page.to_string());
        kind.into_iter().fold(call, |call, kind| call.with("kind", kind.name()))
    }
}

impl ButtonId {
    pub fn parse(id: &str) -> Option<Self> {
        match id.split(':').collect::<Vec<_>>()[..] {
            ["1", "turn", drawn, targets, settings, control] => {
                TurnId::parse(drawn, targets, settings, control).map(Self::Turn)
            }
            ["1", "fight", fight, ref json @ ..] => {
                Some(Self::Fight(fight.parse().ok()?, serde_json::from_str(&json.join(":")).ok()?))
            }
            ["1", "form", draft, ref json @ ..] => Some(Self::Form {
                draft: draft.parse().ok()?,
                purpose: serde_json::from_str(&json.join(":")).ok()?,
            }),
            ["1", "hero", fight] => Some(Self::Hero { fight: fight.parse().ok()? }),
            ["1", "try", game] => System::find(game).map(Self::Try),
            ["1", "xenos", name] => Some(Self::Xenos(Code(name.parse().ok()?))),
            ["1", "do-it", advice, fight] => {
                Some(Self::DoIt { advice: advice.parse().ok()?, fight: fight.parse().ok()? })
            }
            ["1", "page", list, page] => Some(Self::Page(List::find(list)?, page.parse().ok()?)),
            ["1", "forget", ticket, until] => {
                Some(Self::Forget { ticket: ticket.parse().ok()?, until: until.parse().ok()? })
            }
            ["1", "join", fight] => Some(Self::Join { fight: fight.parse().ok()? }),
            ["1", "next", fight, turn] => {
                Some(Self::Next { fight: fight.parse().ok()?, turn: turn.parse().ok()? })
            }
            ["1", "delay", fight, who] => {
                Some(Self::Delay { fight: fight.parse().ok()?, who: Id(who.parse().ok()?) })
            }
            ["1", "effect", "any"] => Some(Self::RuleEffect(None)),
            ["1", "effect", rule, value] => {
                let rule = RuleOption::find(rule)?;
                let (value, _) = rule.house_values().find(|&(known, _)| known == value)?;
                Some(Self::RuleEffect(Some((rule, value))))
            }
            ["1", "count", counter, by] => {
                Some(Self::Count { counter: counter.parse().ok()?, by: by.parse::<i8>().ok()?.into() })
            }
            ["1", "counters", ""] => Some(Self::Counters),
            ["1", "share-fortune", ""] => Some(Self::ShareFortune),
            ["1", "details", answer] => Some(Self::Details(answer.parse().ok()?)),
            ["1", button, roll] => Some(Self::Roll(RollButton::find(button)?, roll.parse().ok()?)),
            _ => None,
        }
    }
}

impl fmt::Display for ButtonId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(id) => write!(f, "1:turn:{id}"),
            Self::Fight(fight, button) => write!(f, "1:fight:{fight}:{}", json!(button)),
            Self::Form { draft, purpose } => write!(f, "1:form:{draft}:{}", json!(purpose)),
            Self::Hero { fight } => write!(f, "1:hero:{fight}"),
            Self::Try(game) => write!(f, "1:try:{game}"),
            Self::Xenos(Code(name)) => write!(f, "1:xenos:{name}"),
            Self::DoIt { advice, fight } => write!(f, "1:do-it:{advice}:{fight}"),
            Self::Page(list, page) => write!(f, "1:page:{}:{page}", list.name()),
            Self::Forget { ticket, until } => write!(f, "1:forget:{ticket}:{until}"),
            Self::Join { fight } => write!(f, "1:join:{fight}"),
            Self::Next { fight, turn } => write!(f, "1:next:{fight}:{turn}"),
            Self::Delay { fight, who: Id(who) } => write!(f, "1:delay:{fight}:{who}"),
            Self::RuleEffect(None) => f.write_str("1:effect:any"),
            Self::RuleEffect(Some((rule, value))) => write!(f, "1:effect:{rule}:{value}"),
            Self::Count { counter, by } => write!(f, "1:count:{counter}:{by}"),
            Self::Counters => f.write_str("1:counters:"),
            Self::ShareFortune => f.write_str("1:share-fortune:"),
            Self::Details(answer) => write!(f, "1:details:{answer}"),
            Self::Roll(button, roll) => write!(f, "1:{}:{roll}", button.name()),
        }
    }
}
