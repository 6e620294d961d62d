//! Effects: named things that change a roll, such as talents, conditions and sustained powers.
//!
//! The grammar and the durations are the same in both games. Each game brings its own [`Terms`], and sums
//! the changes that apply into plain numbers before any die falls.

mod active;
mod bits;
#[cfg(test)]
mod tests;
mod text;

use std::fmt::{Debug, Display};
use std::sync::Arc;

pub use active::{Active, EffectEvent, InPlay, Until};
pub use bits::EffectBits;

use crate::refusal::Refusal;
use crate::text::Cursor;

/// What one game's effects can say. Each prints as text that reads back as itself.
pub trait Terms: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// What a clause does, with its amount: `+10 hit`, `no reactions`.
    type Change: Clone + Debug + PartialEq + Display + Send + Sync;
    /// Something that is true of a roll or not: `melee`.
    type Fact: Copy + Debug + PartialEq + Display + Send + Sync;
    /// What happens by itself at some moment: `each turn 1 stress`.
    type Trigger: Clone + Debug + PartialEq + Display + Send + Sync;

    /// A refusal points at the word, and lists what may stand there.
    fn read_change(text: &mut Cursor<'_>) -> Result<Self::Change, Refusal>;

    /// Every fact, by each of its spellings.
    fn fact_names() -> impl Iterator<Item = (&'static str, Self::Fact)>;

    /// `None` if `text` does not start as one.
    fn trigger(text: &mut Cursor<'_>) -> Result<Option<Self::Trigger>, Refusal>;

    /// Whether it is for attacks on the bearer even without `incoming`, as armour is.
    fn protects(change: &Self::Change) -> bool;

    /// Why no roll could ever apply a clause whose words are all sound.
    fn objection(_: &Clause<Self>) -> Option<&'static str> {
        None
    }

    /// What `lookup` says in place of a change that only names a rule.
    fn explained(_: &Self::Change) -> Option<&'static str> {
        None
    }
}

/// Where a game's rules find effects by name: the built-in ones, under a server's own.
pub trait Effects<G: Terms> {
    /// Takes the longest name that stands next.
    fn effect(&self, text: &mut Cursor<'_>) -> Result<Option<Arc<Effect<G>>>, Refusal>;

    /// What follows the longest name that `text` starts with. The effect is not read.
    fn after_name<'t>(&self, text: &'t str) -> Option<&'t str>;

    fn effect_names(&self) -> Vec<&str>;

    /// Those that are not hidden, and have a part that starts with `word`.
    fn starting_with(&self, word: &str) -> Vec<Arc<Effect<G>>>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect<G: Terms> {
    pub name: Arc<str>,
    pub clauses: Vec<Clause<G>>,
    pub triggers: Vec<G::Trigger>,
    /// For the table to apply, shown at the bearer's turn.
    pub reminders: Vec<String>,
    /// How long it lasts when that is not said.
    pub lasts: Until,
    /// A weaker effect that does not add up with this one.
    pub replaces: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clause<G: Terms> {
    pub change: G::Change,
    /// It was written as being for attacks on the bearer.
    pub is_incoming: bool,
    /// All must come out as given.
    pub when: Vec<(Requirement<G::Fact>, bool)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Requirement<F> {
    Fact(F),
    /// The other side has a trait, talent or effect of this name.
    Against(String),
}

/// A roll, as the clauses of one who is in it see it.
pub trait Situation<G: Terms> {
    /// Whether the bearer is its target.
    fn is_incoming(&self) -> bool;

    fn holds(&self, fact: G::Fact) -> bool;

    fn other_side_has(&self, name: &str) -> bool;
}

impl<G: Terms> Clause<G> {
    pub fn applies(&self, situation: &impl Situation<G>) -> bool {
        let holds = |requirement: &Requirement<G::Fact>| match requirement {
            Requirement::Fact(fact) => situation.holds(*fact),
            Requirement::Against(name) => situation.other_side_has(name),
        };
        situation.is_incoming() == (self.is_incoming || G::protects(&self.change))
            && self.when.iter().all(|(requirement, wanted)| holds(requirement) == *wanted)
    }
}

impl<G: Terms> Effect<G> {
    pub fn is_called(&self, name: &str) -> bool {
        crate::text::is_same_name(&self.name, name)
    }
}

/// Those of `held` that count: the first of each name, and none that another replaces.
pub fn counted<'a, G: Terms>(held: impl IntoIterator<Item = &'a Arc<Effect<G>>>) -> Vec<&'a Arc<Effect<G>>> {
    let mut counted = Vec::<&Arc<Effect<G>>>::new();
    for effect in held {
        if counted.iter().all(|other| !other.is_called(&effect.name)) {
            counted.push(effect);
        }
    }
    let replaced: Vec<_> = counted.iter().filter_map(|&effect| effect.replaces.as_deref()).collect();
    counted.retain(|effect| !replaced.iter().any(|name| effect.is_called(name)));
    counted
}
