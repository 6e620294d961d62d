//! The best play now: what each game's `advise` gives.

use super::ChosenTarget;
use crate::odds::{Budget, TooCostly};
use crate::refusal::Refusal;
use crate::rulebook::{Identity, Kind};
use crate::table::call::Call;
use crate::table::scene::{Parties, Scene};
use crate::text;

/// Choices whose turns are within this share of the best's are about equal to it.
const ABOUT_EQUAL: f64 = 0.02;

/// The options of one game's `advise`.
pub trait Advisable: Send {
    type Setup;

    fn advise(&self, scene: &Scene, budget: &mut Budget)
    -> Result<(AdviceOf<Self::Setup>, Parties), Refusal>;
}

pub struct AdviceOf<P> {
    pub target: Identity,
    /// `None` if the target was named.
    pub chosen: Option<ChosenTarget>,
    /// Best first, and never empty.
    pub plays: Vec<Candidate>,
    /// The cards that could be bought, best first; `None` if that was not asked.
    pub offers: Option<Vec<Offer>>,
    /// The question as it was understood: a roll with each weapon or card.
    pub setups: Vec<P>,
}

pub struct Candidate {
    /// The weapon or the card.
    pub means: String,
    /// How it is used, as `full auto` or `in reckless 1`, if there is any choice.
    pub way: Option<String>,
    /// What JSON has in place of `way`, as `in r1`, if that differs.
    pub short_way: Option<String>,
    /// The mean turns to down, with the best play afterwards.
    pub turns: f64,
    /// The chance that it downs the target now.
    pub finishes: f64,
    /// The chance that it hits now, with any of its attacks.
    pub hit: f64,
    /// The mean that it deals now.
    pub wounds: f64,
    pub cost: Cost,
    /// The roll that plays it. `None` for a card that has no name to call it by.
    pub call: Option<Call>,
}

impl<P> AdviceOf<P> {
    pub fn is_about_best(&self, play: &Candidate) -> bool {
        play.turns.is_finite() && play.turns <= self.plays[0].turns * (1.0 + ABOUT_EQUAL)
    }
}

impl Candidate {
    pub fn name(&self) -> String {
        text::joined([&self.means].into_iter().chain(&self.way), " ")
    }

    pub fn short_name(&self) -> String {
        self.short_way.as_ref().map_or_else(|| self.name(), |way| format!("{} {way}", self.means))
    }
}

#[derive(Clone, Copy)]
pub enum Cost {
    Nothing,
    /// Of ammunition.
    Rounds(i32),
    /// The attacker's own, until their next turn.
    Reaction,
    /// The chance of the Perils of the Warp.
    Perils(f64),
    /// The mean fatigue and stress, and the chance of delay.
    Strain {
        fatigue: f64,
        delay: f64,
    },
}

pub struct Offer {
    pub card: String,
    /// With it in the hand.
    pub turns: f64,
}

/// The `as` of an advised roll. A combatant is named, since the turn may have moved on when it is made.
pub fn acting_words<'a>(actor: &'a Identity, typed: Option<&'a str>) -> Option<&'a str> {
    typed.or(actor.combatant.and(actor.name.as_deref()))
}

/// Advice is exact or nothing: a simulation could not find the best play.
pub fn too_costly(option: &'static str) -> impl Fn(TooCostly) -> Refusal {
    move |_| {
        let advice = format!("Name fewer {option}, or a target with fewer wounds.");
        Refusal::new(format!("The best play is too costly to work out exactly. {advice}")).of(option)
    }
}

/// A comma parts the list before a name of this `kind`, and wherever the words around it are not one profile.
pub fn names_or_profiles(
    scene: &Scene,
    kind: Kind,
    typed: &str,
    is_one: impl Fn(&str) -> bool,
) -> Vec<String> {
    let typed = text::plain(typed);
    let items = text::parted(&typed, |_, piece| scene.library().starts_with_name(kind, piece));
    let apart = |item: String| {
        let is_whole = typed.contains('|') || item.contains(char::is_numeric) && is_one(&item);
        text::parted(&item, |_, _| !is_whole)
    };
    items.into_iter().flat_map(apart).collect()
}
