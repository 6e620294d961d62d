//! All that a hand can do with a turn, and the best of it.

use std::collections::BTreeMap;

use super::{Hand, HeldCard};
use crate::limits;
use crate::odds::{Branches, Budget, Dist, Plays, TooCostly};
use crate::wfrp3::exact::Left;
use crate::wfrp3::{Check, Counter, Stance, recharge};

/// Those held, both basic attacks, and one on offer; and as many more as fill a register.
const MOST_CARDS: usize = (limits::HAND + 3).next_power_of_two();

/// What is done with this turn.
pub struct Move {
    /// The card that gathers power or favour first, if any does.
    pub gathers: Option<String>,
    pub card: Option<String>,
    pub stance: Stance,
    /// The mean turns to down, with the best play afterwards.
    pub turns: f64,
    /// The chance that it downs the target now.
    pub finishes: f64,
    pub success: f64,
    pub mean_wounds: f64,
    /// The mean fatigue and stress together.
    pub strain: f64,
    pub delay: f64,
}

pub struct Rankings {
    /// Best first.
    pub choices: Vec<Move>,
    /// Each card on offer with the mean turns once it is in the hand, best first.
    pub offers: Vec<(String, f64)>,
}

/// Small and `Copy`, as the solver meets thousands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    tokens: [u8; MOST_CARDS],
    stance: Stance,
    /// Of each counter; 0 if no card costs it.
    held: [u8; 2],
    /// Only a spell can follow, which happens only in the present turn.
    has_channelled: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Plain,
    /// No card is played but the one that gathers.
    Gather(Counter),
    /// Channels, and casts if that makes up this shortfall.
    ChannelAndCast(i32),
    /// Casts, having channelled already.
    Cast,
}

struct Turn {
    /// Its place in the hand.
    card: Option<usize>,
    stance: Stance,
    way: Way,
    outlook: Outlook,
}

#[derive(Clone)]
struct Outlook {
    branches: Branches<Left>,
    success: f64,
    strain: f64,
    delay: f64,
}

impl Outlook {
    fn of(check: &Check, budget: &mut Budget) -> Result<Self, TooCostly> {
        let (odds, branches) = check.one_roll(budget)?;
        Ok(Self { branches, success: odds.success, strain: check.mean_strain(&odds), delay: odds.delay })
    }

    /// With a second roll in the same turn, wherever what the first has left `allows` it.
    fn then(
        &self,
        second: &Self,
        allows: impl Fn(&Left) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, TooCostly> {
        let (mut branches, mut chance) = (BTreeMap::<Left, Dist>::new(), 0.0);
        for (first, wounds) in &self.branches {
            if !allows(first) {
                branches.entry(*first).or_default().mix(wounds, 1.0);
                continue;
            }
            chance += wounds.mass();
            for (next, more) in &second.branches {
                let gained = [0, 1].map(|counter| first.gained[counter] + next.gained[counter]);
                let left = Left { tokens: first.tokens + next.tokens, gained, again: false };
                branches.entry(left).or_default().mix(&wounds.plus(more, budget)?, 1.0);
            }
        }
        let is_harmless = self.mean_wounds() == 0.0;
        Ok(Self {
            branches: branches.into_iter().collect(),
            success: if is_harmless { chance * second.success } else { self.success },
            strain: self.strain + chance * second.strain,
            delay: self.delay + (1.0 - self.delay) * chance * second.delay,
        })
    }

    fn mean_wounds(&self) -> f64 {
        let each = self.branches.iter().flat_map(|(_, wounds)| wounds.iter());
        each.map(|(wounds, chance)| wounds as f64 * chance).sum()
    }
}

impl Hand {
    pub fn advise(&self, budget: &mut Budget) -> Result<Rankings, TooCostly> {
        let mut turns = Vec::new();
        for place in 0..self.stances.len() {
            self.add_turns(place, &mut turns, budget)?;
        }
        turns.sort_by_key(|turn| turn.card.unwrap_or(usize::MAX));
        let (offered, held): (Vec<_>, Vec<_>) =
            (0..self.cards.len()).partition(|&card| self.cards[card].is_on_offer);
        let choices = self.choices(&held, &turns, budget)?;
        let mut offers = Vec::new();
        for card in offered {
            let with_it = self.choices(&[&held[..], &[card]].concat(), &turns, budget)?;
            offers.push((self.cards[card].title.clone(), with_it[0].turns));
        }
        offers.sort_by(|one, other| one.1.total_cmp(&other.1));
        Ok(Rankings { choices, offers })
    }

    /// Those of the stance at this `place`.
    fn add_turns(&self, place: usize, turns: &mut Vec<Turn>, budget: &mut Budget) -> Result<(), TooCostly> {
        let mut add =
            |card, way, outlook| turns.push(Turn { card, stance: self.stances[place], way, outlook });
        let mut channel = None;
        for (counter, source) in [Counter::Power, Counter::Favour].into_iter().zip(&self.sources) {
            if let Some(check) = source.as_ref().and_then(|source| source.checks.get(place)) {
                let mut outlook = Outlook::of(check, budget)?;
                outlook.branches.iter_mut().for_each(|(left, _)| left.tokens = 0);
                channel = channel.or_else(|| (counter == Counter::Power).then(|| outlook.clone()));
                add(None, Way::Gather(counter), outlook);
            }
        }
        for (card, HeldCard { price, checks, sequels, .. }) in self.cards.iter().enumerate() {
            let plain = Outlook::of(&checks[place], budget)?;
            match (sequels.get(place).map(|check| Outlook::of(check, budget)).transpose()?, price) {
                (None, _) => add(Some(card), Way::Plain, plain),
                (Some(repeat), None) => {
                    add(Some(card), Way::Plain, plain.then(&repeat, |left| left.again, budget)?);
                }
                (Some(cast), Some(price)) => {
                    add(Some(card), Way::Plain, plain);
                    for (channel, short) in channel
                        .iter()
                        .flat_map(|channel| (0..=price.amount).map(move |short| (channel, short)))
                    {
                        let is_enough = |left: &Left| left.gained[Counter::Power as usize] >= short;
                        add(Some(card), Way::ChannelAndCast(short), channel.then(&cast, is_enough, budget)?);
                    }
                    add(Some(card), Way::Cast, cast);
                }
            }
        }
        Ok(())
    }

    /// Whether `turn` can be paid for, and follows from what has been done.
    fn allows(&self, state: &State, turn: &Turn) -> bool {
        let price = turn.card.and_then(|card| self.cards[card].price);
        let short =
            price.map_or(0, |price| (price.amount - i32::from(state.held[price.counter as usize])).max(0));
        state.has_channelled == (turn.way == Way::Cast)
            && short == if let Way::ChannelAndCast(wanted) = turn.way { wanted } else { 0 }
            && state.stance.steps_to(turn.stance) <= i32::from(!state.has_channelled)
    }

    /// With only these of the cards.
    fn choices(&self, cards: &[usize], turns: &[Turn], budget: &mut Budget) -> Result<Vec<Move>, TooCostly> {
        let dearest = |counter| {
            let prices = cards.iter().filter_map(|&card| self.cards[card].price);
            prices.filter(|price| price.counter == counter).map(|price| price.amount).max()
        };
        let dearest = [Counter::Power, Counter::Favour].map(dearest);
        let sources =
            [0, 1].map(|counter| self.sources[counter].as_ref().filter(|_| dearest[counter].is_some()));
        // Each with the place of its card's tokens.
        let turns: Vec<_> = (turns.iter())
            .filter_map(|turn| match (turn.way, turn.card) {
                (Way::Gather(counter), _) => sources[counter as usize].map(|_| (turn, 0)),
                (_, card) => Some((turn, cards.iter().position(|&other| Some(other) == card)?)),
            })
            .collect();
        let is_open = |state: &State, attack: usize| {
            let (turn, slot) = turns[attack];
            state.tokens[slot] == 0 && self.allows(state, turn)
        };
        let held = sources.map(|source| source.map_or(0, |source| source.held as u8));
        let mut start =
            State { tokens: [0; MOST_CARDS], stance: self.stance, held, has_channelled: self.has_channelled };
        for (tokens, &card) in start.tokens.iter_mut().zip(cards) {
            *tokens = self.cards[card].tokens.min(u8::MAX.into()) as u8;
        }
        // One who channelled too little is advised on the next turn.
        start.has_channelled &= (0..turns.len()).any(|attack| is_open(&start, attack));
        let begin = |state: &State, attack: usize| {
            // A card that will be ready after this turn might as well be ready now.
            let kept = |tokens: u8| if recharge::after_turn(tokens.into()) > 0 { tokens } else { 0 };
            let stance = turns[attack].0.stance;
            is_open(state, attack).then(|| State { tokens: state.tokens.map(kept), stance, ..*state })
        };
        let tokens_off = self.cards[0].checks[0].tokens_off;
        let after = |state: &State, attack: usize, left: &Left| {
            let ((turn, slot), mut tokens) = (turns[attack], state.tokens);
            tokens[slot] = if slot == 0 { 0 } else { left.tokens.min(u8::MAX.into()) as u8 };
            if let Some(fullest) = tokens.iter_mut().filter(|_| tokens_off > 0).max() {
                *fullest = (i32::from(*fullest) - tokens_off).max(0) as u8;
            }
            let held = [0, 1].map(|counter| {
                sources[counter].zip(dearest[counter]).map_or(0, |(source, dearest)| {
                    // More than this is never needed before it can be gathered again.
                    let most = source.held.max(source.willpower).max(2 * dearest);
                    let now = (i32::from(state.held[counter]) + left.gained[counter]).max(0);
                    Counter::drifted(now, source.willpower).min(most) as u8
                })
            });
            let tokens = tokens.map(|tokens| recharge::after_turn(tokens.into()) as u8);
            State { tokens, stance: turn.stance, held, has_channelled: false }
        };
        let branches: Vec<_> = turns.iter().map(|(turn, _)| turn.outlook.branches.clone()).collect();
        let plays = Plays::explore(&branches, &start, begin, after, budget)?;
        let choices = plays.best(self.needed, budget)?.openings().into_iter().map(|opening| {
            let Turn { card, stance, way, outlook } = turns[opening.attack].0;
            let gathered = match *way {
                Way::Gather(counter) => Some(counter),
                Way::ChannelAndCast(_) => Some(Counter::Power),
                Way::Plain | Way::Cast => None,
            };
            Move {
                gathers: gathered.and_then(|counter| Some(sources[counter as usize]?.title.clone())),
                card: card.map(|card| self.cards[card].title.clone()),
                stance: *stance,
                turns: opening.turns,
                finishes: opening.finishes,
                success: if card.is_some() { outlook.success } else { 0.0 },
                mean_wounds: outlook.mean_wounds(),
                strain: outlook.strain,
                delay: outlook.delay,
            }
        });
        Ok(choices.collect())
    }
}
