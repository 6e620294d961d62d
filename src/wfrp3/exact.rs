//! The exact odds of a check: every net roll in one dense array, then the best spend of each.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::dice::Net;
use super::menu::Menu;
use super::{Check, CheckOdds, Colour, Effects, Symbols, recharge};
use crate::odds::{AttacksToDown, Branches, Budget, Dist, Plays, States, TooCostly, add_scaled};

/// Righteous successes are followed this far, and one more for each yellow die: to under 1e-17.
const RIGHTEOUS_DEPTH: i32 = 23;

/// What trying one spend costs.
const SPEND_STEPS: usize = 2 * Budget::SLOW_STEP;

/// The chance of each net roll. A face adds a fixed offset to the index, so a die is a few shifted sums.
struct Grid {
    lowest: Net,
    /// The spans of successes, boons and stars. Comets vary slowest, as their dice come last.
    spans: [i32; 3],
    chances: Vec<f64>,
}

impl Grid {
    fn of(menu: &Menu<'_>, budget: &mut Budget) -> Result<Self, TooCostly> {
        let pool = menu.check.pool;
        // Purple dice go first and one by one, so that spare stars merge into banes as they come.
        let mut purple = States::certain(Net::default());
        for _ in 0..pool.count(Colour::Purple) {
            purple.roll(Colour::Purple.sides(), budget, |net, face| {
                menu.settle(net + Colour::Purple.face(face).net())
            })?;
        }

        let others = || pool.colours().filter(|&(colour, _)| colour != Colour::Purple);
        let range = |part: fn(Net) -> i32| {
            let ends = |values: &mut dyn Iterator<Item = i32>| {
                values.fold([0, 0], |[low, high], value| [low.min(value), high.max(value)])
            };
            others().fold(
                ends(&mut purple.iter().map(|(net, _)| part(net))),
                |[low, high], (colour, count)| {
                    let [least, most] = ends(&mut colour.faces().iter().map(|face| part(face.net())));
                    [low + count * least, high + count * most]
                },
            )
        };
        let ([fewest_successes, most_successes], [fewest_boons, most_boons]) =
            (range(|net| net.successes), range(|net| net.boons));
        let yellow = pool.count(Colour::Yellow);
        let righteous = if yellow > 0 { RIGHTEOUS_DEPTH + yellow } else { 0 };
        let spans = [
            most_successes + righteous - fewest_successes + 1,
            most_boons - fewest_boons + 1,
            range(|net| net.stars)[1] + 1,
        ];
        let layer = spans.iter().product::<i32>() as usize;
        budget.reserve(layer * (yellow as usize + 1))?;

        let lowest = Net { successes: fewest_successes, boons: fewest_boons, ..Net::default() };
        let mut grid = Self { lowest, spans, chances: vec![0.0; layer] };
        for (net, chance) in purple.iter() {
            let index = grid.offset(net) - grid.offset(lowest);
            grid.chances[index as usize] += chance;
        }
        let (yellows, plain): (Vec<_>, Vec<_>) = others().partition(|&(colour, _)| colour == Colour::Yellow);
        for (colour, count) in plain.into_iter().chain(yellows) {
            (0..count).try_for_each(|_| grid.roll(colour, budget))?;
        }
        Ok(grid)
    }

    fn offset(&self, net: Net) -> i32 {
        let [successes, boons, stars] = self.spans;
        net.successes + successes * (net.boons + boons * (net.stars + stars * net.comets))
    }

    fn roll(&mut self, colour: Colour, budget: &mut Budget) -> Result<(), TooCostly> {
        budget.spend(self.chances.len() * colour.faces().len())?;
        let one = 1.0 / f64::from(colour.sides());
        let (righteous, last): (Vec<&Symbols>, Vec<_>) =
            colour.faces().iter().partition(|face| face.righteous > 0);
        if !righteous.is_empty() {
            // Any run of righteous successes first, then the face that ends it.
            for row in self.chances.chunks_mut(self.spans[0] as usize) {
                for index in 1..row.len() {
                    row[index] += row[index - 1] * one;
                }
                // The row's end is left free, or one more success would spill into the next row.
                row[row.len() - 1] = 0.0;
            }
        }
        let comets = last.iter().map(|face| face.comets).max().unwrap_or(0);
        let mut next = vec![0.0; self.chances.len() + self.offset(Net { comets, ..Net::default() }) as usize];
        for alike in last.chunk_by(|a, b| a.net() == b.net()) {
            let offset = self.offset(alike[0].net());
            let (into, from) = (offset.max(0) as usize, (-offset).max(0) as usize);
            add_scaled(&mut next[into..], &self.chances[from..], alike.len() as f64 * one);
        }
        self.chances = next;
        Ok(())
    }

    fn iter(&self) -> impl Iterator<Item = (Net, f64)> {
        let [successes, boons, stars] = self.spans;
        (0..).zip(self.chances.chunks(successes as usize)).flat_map(move |(row, chances)| {
            let start = self.lowest
                + Net {
                    successes: 0,
                    boons: row % boons,
                    stars: row / boons % stars,
                    comets: row / boons / stars,
                };
            let possible = (start.successes..).zip(chances).filter(|&(_, &chance)| chance > 0.0);
            possible.map(move |(successes, &chance)| (Net { successes, ..start }, chance))
        })
    }
}

/// The effects of each roll's best spend.
fn best_spends(menu: &Menu<'_>, grid: &Grid, budget: &mut Budget) -> Result<Vec<(Effects, f64)>, TooCostly> {
    let mut merged = FxHashMap::<_, f64>::default();
    for (net, chance) in grid.iter() {
        *merged.entry(menu.merged(net)).or_default() += chance;
    }
    budget.foresee(merged.keys().map(|&net| menu.fewest_spends(net)).sum::<usize>() * SPEND_STEPS)?;
    let best = |(net, chance)| {
        let (spend, tried) = menu.best_spend(net);
        budget.spend(tried * SPEND_STEPS).map(|()| (spend.effects, chance))
    };
    merged.into_iter().map(best).collect()
}

impl Check {
    pub fn exact(&self, budget: &mut Budget) -> Result<CheckOdds, TooCostly> {
        let (odds, branches) = self.one_roll(budget)?;
        Ok(CheckOdds { attacks: self.attacks_to_down(branches, budget)?, ..odds })
    }

    /// All the odds but attacks to down, and the target's wounds parted by the tokens that the card takes.
    pub(super) fn one_roll(&self, budget: &mut Budget) -> Result<(CheckOdds, Branches<i32>), TooCostly> {
        let menu = Menu::new(self);
        let grid = Grid::of(&menu, budget)?;
        let mut odds = CheckOdds::default();
        for (net, chance) in grid.iter() {
            odds.net_successes.add(net.successes, chance);
            odds.net_boons.add(net.boons, chance);
        }
        let spends = best_spends(&menu, &grid, budget)?;
        for (effects, chance) in &spends {
            odds.count(&menu, effects, *chance);
            odds.count_strain(self, effects.suffered, *chance);
        }

        // No spend depends on delay or exertion, so they stay out of the grid. Adding exertion as if
        // independent gives the right mean fatigue, which is all that is reported.
        odds.delay = self.symbol_counts(|face| face.delays, budget)?.at_least(1);
        let exertions = self.symbol_counts(|face| face.exertions, budget)?;
        odds.exertion = exertions.at_least(1);
        let mut exerted = CheckOdds::default();
        for (count, chance) in exertions.iter() {
            exerted.count_strain(self, self.exertion(count as i32), chance);
        }
        odds.fatigue = odds.fatigue.plus(&exerted.fatigue, budget)?;
        odds.stress = odds.stress.plus(&exerted.stress, budget)?;

        let branches =
            if self.target().is_some() { self.wounds_by_tokens(&spends, budget)? } else { Vec::new() };
        for (_, wounds) in &branches {
            odds.wounds.mix(wounds, 1.0);
        }
        Ok((odds, branches))
    }

    /// The card whenever it is ready, and its stand-in otherwise.
    fn attacks_to_down(
        &self,
        card: Branches<i32>,
        budget: &mut Budget,
    ) -> Result<Option<AttacksToDown>, TooCostly> {
        let Some((tokens, needed)) = self.downing() else { return Ok(None) };
        let stand_in = match self.stand_in() {
            Some(stand_in) => vec![(0, stand_in.one_roll(budget)?.0.wounds)],
            None => vec![(0, Dist::certain(0))],
        };
        let is_open = |&tokens: &i32, attack| attack == usize::from(tokens > 0);
        let after = |&tokens: &i32, _, &gained: &i32| recharge::after_turn(tokens + gained);
        let plays = Plays::explore(&[card, stand_in], &tokens, is_open, after, budget)?;
        plays.best(needed, budget)?.attacks_to_down(budget).map(Some)
    }

    fn symbol_counts(&self, count: fn(&Symbols) -> i32, budget: &mut Budget) -> Result<Dist, TooCostly> {
        self.pool.colours().try_fold(Dist::certain(0), |total, (colour, dice)| {
            let one: Dist =
                colour.faces().iter().map(|face| (count(face), 1.0 / f64::from(colour.sides()))).collect();
            total.plus(&one.times(dice, budget)?, budget)
        })
    }

    fn wounds_by_tokens(
        &self,
        spends: &[(Effects, f64)],
        budget: &mut Budget,
    ) -> Result<Branches<i32>, TooCostly> {
        let deck = &self.rules.severities;
        let one_draw: Dist =
            (1..=deck.cards()).map(|card| (deck.of(card), 1.0 / f64::from(deck.cards()))).collect();
        let most_draws = spends.iter().map(|(effects, _)| effects.draws).max().unwrap_or(0);
        let draws =
            (0..=most_draws).map(|count| one_draw.times(count, budget)).collect::<Result<Vec<_>, _>>()?;
        let mut branches = BTreeMap::<i32, Dist>::new();
        for (effects, chance) in spends {
            let drawn = &draws[effects.draws as usize];
            branches.entry(effects.tokens).or_default().mix_shifted(
                drawn,
                effects.sure_wounds().into(),
                *chance,
            );
        }
        Ok(branches.into_iter().collect())
    }
}
