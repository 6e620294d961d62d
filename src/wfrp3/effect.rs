//! What a WFRP3 effect can say.

use std::convert::Infallible;
use std::fmt;

use super::Wfrp3;
use crate::effect::Terms;
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, choice};

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Damage(i32),
}

choice! {
    pub enum Fact {
        Melee = "melee",
        Ranged = "ranged",
    }
}

impl Terms for Wfrp3 {
    type Change = Change;
    type Fact = Fact;
    type Trigger = Infallible;

    fn read_change(text: &mut Cursor<'_>) -> Result<Change, Refusal> {
        let start = text.clone();
        let amount = text.signed().filter(|_| text.phrase("damage"));
        amount.map(Change::Damage).ok_or_else(|| start.unknown("an effect", ["damage"], "+1 damage"))
    }

    fn fact_names() -> impl Iterator<Item = (&'static str, Fact)> {
        Fact::ALL.iter().flat_map(|&fact| fact.spellings().iter().map(move |&name| (name, fact)))
    }

    fn trigger(_: &mut Cursor<'_>) -> Result<Option<Infallible>, Refusal> {
        Ok(None)
    }

    fn protects(_: &Change) -> bool {
        false
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Damage(amount) = self;
        write!(f, "{amount:+} damage")
    }
}
