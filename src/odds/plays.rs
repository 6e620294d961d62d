//! All that an attacker can do, turn after turn: the states that it can reach, and the plays open in each.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{Budget, Dist, TooCostly};

/// One attack's wounds, parted by whatever else it leaves behind, such as the tokens on its card.
/// The chances of all its branches sum to 1.
pub type Branches<Outcome> = Vec<(Outcome, Dist)>;

/// The first state is the present one. The target's wounds are no part of a state.
pub struct Plays {
    /// By attack, then by branch.
    pub(super) wounds: Vec<Vec<Dist>>,
    pub(super) all: Vec<Transition>,
    /// By state, the places in `all` of those that are open.
    pub(super) open: Vec<Vec<usize>>,
}

/// An attack, with the state that each of its branches leads to. States share the plays that they can.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Transition {
    pub attack: usize,
    pub next: SmallVec<[usize; 4]>,
}

/// Numbers things in the order in which they are first met.
type Register<T> = IndexSet<T, FxBuildHasher>;

impl Plays {
    /// The cells of an array that take as much memory as a play.
    const PLAY_CELLS: usize = 8;

    /// Follows every state that `start` can lead to. Attacks are named by their place in `attacks`.
    ///
    /// `begin` gives `None` for an attack that is not open, and else the state that `after` will be asked about. The
    /// more that it forgets of what can no longer matter, the less there is to follow. Some attack must be open in
    /// each state. With just one in each, the best play is that fixed policy.
    pub fn explore<State: Clone + Eq + Hash, Outcome>(
        attacks: &[Branches<Outcome>],
        start: &State,
        begin: impl Fn(&State, usize) -> Option<State>,
        after: impl Fn(&State, usize, &Outcome) -> State,
        budget: &mut Budget,
    ) -> Result<Self, TooCostly> {
        let possible = |attack: usize| attacks[attack].iter().filter(|(_, wounds)| wounds.mass() > 0.0);
        let outcomes: Vec<Vec<_>> =
            (0..attacks.len()).map(|attack| possible(attack).map(|(outcome, _)| outcome).collect()).collect();
        let (mut states, mut plays) = (Register::from_iter([start.clone()]), Register::default());
        let (mut open, mut here, mut begun) = (Vec::new(), Vec::new(), FxHashMap::default());
        while let Some(state) = states.get_index(open.len()).cloned() {
            here.clear();
            for (attack, outcomes) in outcomes.iter().enumerate() {
                let Some(state) = begin(&state, attack) else { continue };
                budget.spend((outcomes.len() + 1) * 2 * Budget::SLOW_STEP)?;
                here.push(*begun.entry((state, attack)).or_insert_with_key(|(state, _)| {
                    let next = outcomes.iter().map(|outcome| after(state, attack, outcome));
                    let next = next.map(|next| states.insert_full(next).0).collect();
                    plays.insert_full(Transition { attack, next }).0
                }));
            }
            Budget::hold((plays.len() + states.len() + begun.len() / 2) * Self::PLAY_CELLS)?;
            open.push(here.clone());
        }
        let wounds = |attack| possible(attack).map(|(_, wounds)| wounds.clone()).collect();
        Ok(Self { wounds: (0..attacks.len()).map(wounds).collect(), all: plays.into_iter().collect(), open })
    }

    /// Each branch of a play: its wounds, and the state after it.
    pub(super) fn branches(&self, play: usize) -> impl Iterator<Item = (&Dist, usize)> {
        let Transition { attack, next } = &self.all[play];
        self.wounds[*attack].iter().zip(next.iter().copied())
    }
}
