//! What a Deathwatch effect can say.

use std::convert::Infallible;
use std::fmt;

use super::Deathwatch;
use crate::effect::Terms;
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, choice};

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Hit(i32),
}

choice! {
    pub enum Fact {
        Melee = "melee",
        Ranged = "ranged",
    }
}

impl Terms for Deathwatch {
    type Change = Change;
    type Fact = Fact;
    type Trigger = Infallible;

    fn read_change(text: &mut Cursor<'_>) -> Result<Change, Refusal> {
        let start = text.clone();
        let amount = text.signed().filter(|_| text.phrase("hit"));
        amount.map(Change::Hit).ok_or_else(|| start.unknown("an effect", ["hit"], "+10 hit"))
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
        let Self::Hit(amount) = self;
        write!(f, "{amount:+} hit")
    }
}
