//! All that an attacker can do, turn after turn: the states that it can reach, and the plays open in each.

use std::hash::Hash;

use rustc_hash::FxHashMap;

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
    pub next: Vec<usize>,
}

/// Numbers things in the order in which they are first met.
struct Register<T> {
    places: FxHashMap<T, usize>,
    items: Vec<T>,
}

impl<T: Clone + Eq + Hash> Register<T> {
    fn new() -> Self {
        Self { places: FxHashMap::default(), items: Vec::new() }
    }

    fn place_of(&mut self, item: &T) -> usize {
        self.places.get(item).copied().unwrap_or_else(|| {
            self.places.insert(item.clone(), self.items.len());
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

impl Plays {
    /// The cells of an array that take as much memory as a play.
    const PLAY_CELLS: usize = 8;

    /// Follows every state that `start` can lead to. Attacks are named by their place in `attacks`.
    ///
    /// Some attack must be open in each state. With just one in each, the best play is that fixed policy.
    pub fn explore<State: Clone + Eq + Hash, Outcome>(
        attacks: &[Branches<Outcome>],
        start: &State,
        is_open: impl Fn(&State, usize) -> bool,
        after: impl Fn(&State, usize, &Outcome) -> State,
        budget: &mut Budget,
    ) -> Result<Self, TooCostly> {
        let possible = |attack: usize| attacks[attack].iter().filter(|(_, wounds)| wounds.mass() > 0.0);
        let outcomes: Vec<Vec<_>> =
            (0..attacks.len()).map(|attack| possible(attack).map(|(outcome, _)| outcome).collect()).collect();
        let (mut states, mut plays, mut open) = (Register::new(), Register::new(), Vec::new());
        let mut play = Transition { attack: 0, next: Vec::new() };
        states.place_of(start);
        while let Some(state) = states.items.get(open.len()).cloned() {
            let mut here = Vec::new();
            for attack in (0..attacks.len()).filter(|&attack| is_open(&state, attack)) {
                budget.spend((outcomes[attack].len() + 1) * 2 * Budget::SLOW_STEP)?;
                play.attack = attack;
                play.next.clear();
                let next = outcomes[attack].iter().map(|outcome| after(&state, attack, outcome));
                play.next.extend(next.map(|next| states.place_of(&next)));
                here.push(plays.place_of(&play));
            }
            Budget::hold((plays.items.len() + states.items.len()) * Self::PLAY_CELLS)?;
            open.push(here);
        }
        let wounds = |attack| possible(attack).map(|(_, wounds)| wounds.clone()).collect();
        Ok(Self { wounds: (0..attacks.len()).map(wounds).collect(), all: plays.items, open })
    }

    /// An attacker who is the same on every turn, and picks one of `attacks`.
    pub fn among(attacks: impl IntoIterator<Item = Dist>) -> Self {
        let wounds: Vec<_> = attacks.into_iter().map(|wounds| vec![wounds]).collect();
        let plays = (0..wounds.len()).map(|attack| Transition { attack, next: vec![0] }).collect();
        Self { open: vec![(0..wounds.len()).collect()], all: plays, wounds }
    }

    /// Each branch of a play: its wounds, and the state after it.
    pub(super) fn branches(&self, play: usize) -> impl Iterator<Item = (&Dist, usize)> {
        let Transition { attack, next } = &self.all[play];
        self.wounds[*attack].iter().zip(next.iter().copied())
    }
}
