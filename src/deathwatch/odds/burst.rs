//! The usual volley, in which no hit changes what the next one meets.
//!
//! Volleys of different lengths share their later hits, so those form a tree, and Horner's rule adds each
//! of its branches once: `first₁ + second × (first₂ + third × (…))`. A burst of n hits takes n sums, not n²/2.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::attempt::{Share, Solver};
use super::hit::HitOdds;
use crate::deathwatch::Fields;
use crate::deathwatch::attack::Matchup;
use crate::deathwatch::hit::{HitRolls, Protection};
use crate::odds::{Dist, TooCostly};

#[derive(Default)]
pub struct Burst {
    /// The Wounds when no more than one hit lands.
    root: Dist,
    /// Each after the one that it follows.
    later: Vec<Later>,
    places: FxHashMap<(Option<usize>, HitRolls, Option<Protection>), usize>,
}

/// A hit after the first.
struct Later {
    /// `None` for the second.
    follows: Option<usize>,
    hit: Rc<HitOdds>,
    /// The first hit's Wounds, in the volleys that end with this one.
    firsts: Dist,
}

impl Burst {
    pub fn fits(matchup: &Matchup) -> bool {
        matchup.cover == 0 && matchup.field(Fields::PerHit).is_none()
    }

    fn firsts(&mut self, place: Option<usize>) -> &mut Dist {
        place.map_or(&mut self.root, |place| &mut self.later[place].firsts)
    }

    /// Adds a volley that comes with this `chance`.
    pub fn add(&mut self, share: &Share<'_>, chance: f64, solver: &mut Solver<'_>) -> Result<(), TooCostly> {
        let (left, [first, later]) = (share.left_after_saves(), share.strikes);
        self.root.add(0, chance * left[0]);
        let Some(&(_, defence)) = share.hits.first() else { return Ok(()) };
        let first = solver.hits.odds(first, share.matchup, defence, 0, solver.budget)?;
        self.root.mix(&first.wounds[0], chance * left[1]);
        let mut follows = None;
        for (&(_, defence), &is_last) in share.hits[1..].iter().zip(&left[2..]) {
            follows = Some(match self.places.entry((follows, later, defence)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let hit = solver.hits.odds(later, share.matchup, defence, 0, solver.budget)?;
                    self.later.push(Later { follows, hit, firsts: Dist::default() });
                    *new.insert(self.later.len() - 1)
                }
            });
            self.firsts(follows).mix(&first.wounds[0], chance * is_last);
        }
        Ok(())
    }

    pub fn wounds(mut self, solver: &mut Solver<'_>) -> Result<Dist, TooCostly> {
        while let Some(Later { follows, hit, firsts }) = self.later.pop() {
            let sum = firsts.plus_trimmed(&hit.wounds[0], 1, solver.budget)?.capped(solver.cap);
            self.firsts(follows).mix(&sum, 1.0);
        }
        Ok(self.root)
    }
}
