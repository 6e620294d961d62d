//! The exact odds of a check: the chance of every net roll, then the best spend of each.

use std::collections::BTreeMap;

use super::menu::Menu;
use super::search::Spender;
use super::{Check, CheckOdds, Colour, Outcome, Symbols, grid, recharge};
use crate::odds::{AttacksToDown, Branches, Budget, Depth, Dist, Plays, TooCostly};

/// What a roll leaves to whoever made it, that bears on what they can play next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Left {
    pub tokens: i32,
    pub gained: [i32; 2],
    pub again: bool,
}

impl Check {
    pub fn exact(&self, depth: Depth, budget: &mut Budget) -> Result<CheckOdds, TooCostly> {
        let (odds, branches) = self.one_roll(budget)?;
        Ok(CheckOdds { attacks: self.attacks_to_down(branches, depth, budget)?, ..odds })
    }

    /// All the odds but attacks to down, and the target's wounds parted by what else the roll leaves.
    pub(super) fn one_roll(&self, budget: &mut Budget) -> Result<(CheckOdds, Branches<Left>), TooCostly> {
        let mut spender = Spender::new(Menu::new(self));
        budget.spend(spender.menu.baskets() * Budget::SLOW_STEP)?;
        let purple = grid::purple_dice(&spender.menu, budget)?;
        let rolls = grid::rolls(&spender.menu, &purple, budget)?;
        let spends = spender.best_of_each(&rolls, budget)?;

        let mut odds = CheckOdds::default();
        for (effects, chance) in &spends {
            odds.count(&spender.menu, effects, *chance);
            odds.count_strain(self, effects.suffered, *chance);
        }
        let successes = purple.iter().map(|(net, chance)| (net.successes, chance)).collect();
        odds.net_successes = self.add_up(successes, |face| face.net().successes, budget)?;
        let boons = purple.iter().map(|(net, chance)| (net.boons, chance)).collect();
        odds.net_boons = self.add_up(boons, |face| face.net().boons, budget)?;

        let starless = Colour::Purple.faces().iter().filter(|face| face.stars == 0).count() as f64;
        odds.star =
            1.0 - (starless / f64::from(Colour::Purple.sides())).powi(self.pool.count(Colour::Purple));

        // No spend depends on delay or exertion, so they stay out of the grid. Adding exertion as if
        // independent gives the right mean fatigue, which is all that is reported.
        odds.delay = self.add_up(Dist::certain(0), |face| face.delays, budget)?.at_least(1);
        let exertions = self.add_up(Dist::certain(0), |face| face.exertions, budget)?;
        odds.exertion = exertions.at_least(1);
        let mut exerted = CheckOdds::default();
        for (count, chance) in exertions.iter() {
            exerted.count_strain(self, self.exertion(count as i32), chance);
        }
        odds.fatigue = odds.fatigue.plus(&exerted.fatigue, budget)?;
        odds.stress = odds.stress.plus(&exerted.stress, budget)?;

        let branches = if self.target().is_some() { self.branches(&spends, budget)? } else { Vec::new() };
        for (_, wounds) in &branches {
            odds.wounds.mix(wounds, 1.0);
        }
        Ok((odds, branches))
    }

    /// The card whenever it is ready, and its stand-in otherwise.
    fn attacks_to_down(
        &self,
        card: Branches<Left>,
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Option<AttacksToDown>, TooCostly> {
        let Some((tokens, needed)) = self.downing() else { return Ok(None) };
        let stand_in = match self.stand_in() {
            Some(stand_in) => vec![(Left::default(), stand_in.one_roll(budget)?.0.wounds)],
            None => vec![(Left::default(), Dist::certain(0))],
        };
        let begin = |&tokens: &i32, attack| (attack == usize::from(tokens > 0)).then_some(tokens);
        let after = |&tokens: &i32, _, left: &Left| {
            recharge::fullest_after_turn(tokens + left.tokens, self.tokens_off)
        };
        let plays = Plays::explore(&[card, stand_in], &tokens, begin, after, budget)?;
        plays.best(needed, budget)?.attacks(depth, budget).map(Some)
    }

    /// One kind of symbol over the whole pool, given what the `purple` dice show of it.
    fn add_up(
        &self,
        purple: Dist,
        count: fn(&Symbols) -> i32,
        budget: &mut Budget,
    ) -> Result<Dist, TooCostly> {
        let shows =
            |colour: Colour| colour != Colour::Purple && colour.faces().iter().any(|face| count(face) != 0);
        self.pool.colours().filter(|&(colour, _)| shows(colour)).try_fold(purple, |total, (colour, dice)| {
            let [stop, again] = [false, true].map(|is_righteous| {
                let faces = colour.faces().iter().filter(|face| (face.righteous > 0) == is_righteous);
                faces.map(|face| (count(face), 1.0 / f64::from(colour.sides()))).collect()
            });
            total.plus(&Dist::chain(&stop, &again, 0, budget)?.times(dice, budget)?, budget)
        })
    }

    fn branches(&self, spends: &[(Outcome, f64)], budget: &mut Budget) -> Result<Branches<Left>, TooCostly> {
        let deck = &self.rules.severities;
        let one_draw: Dist =
            (1..=deck.cards()).map(|card| (deck.of(card), 1.0 / f64::from(deck.cards()))).collect();
        let most_draws = spends.iter().map(|(effects, _)| effects.draws).max().unwrap_or(0);
        let draws =
            (0..=most_draws).map(|count| one_draw.times(count, budget)).collect::<Result<Vec<_>, _>>()?;
        let mut branches = BTreeMap::<Left, Dist>::new();
        for (effects, chance) in spends {
            let drawn = &draws[effects.draws as usize];
            branches
                .entry(Left { tokens: effects.tokens, gained: effects.gained, again: effects.again })
                .or_default()
                .mix_shifted(drawn, effects.sure_wounds().into(), *chance);
        }
        Ok(branches.into_iter().collect())
    }
}
