//! The search for the best spend. Thousands of rolls come down to a few hundred purses, each searched once.

use rustc_hash::FxHashMap;

use super::dice::Net;
use super::menu::Menu;
use super::spend::{Merit, Purchase, Purse, SuccessLine};
use super::{Outcome, Spend};
use crate::odds::{Budget, TooCostly};

/// What weighing one purchase costs, and looking up one opening of a roll.
const PURCHASE_STEPS: usize = 2 * Budget::SLOW_STEP;
const OPENING_STEPS: usize = Budget::SLOW_STEP;

pub struct Spender<'a> {
    pub menu: Menu<'a>,
    found: Found,
    known: FxHashMap<Net, Spend>,
}

struct Found {
    /// Past these, more boons or banes buy nothing.
    most_boons: i32,
    most_banes: i32,
    /// The ways in which a purse can open, and the numbers of stars that it can have.
    openings: usize,
    stars: usize,
    /// Each is the best of some purse.
    purchases: Vec<Purchase>,
    /// By a purse's comets, and then by the rest of it.
    purses: Vec<Vec<Searched>>,
}

/// The places of a purse's best purchases, once they are known.
#[derive(Clone, Copy, Default)]
struct Searched {
    as_it_is: Option<u32>,
    /// When any of its comets may be boons instead.
    at_best: Option<u32>,
}

impl<'a> Spender<'a> {
    pub fn new(menu: Menu<'a>) -> Self {
        let found = Found {
            most_boons: menu.most_boons(),
            most_banes: menu.most_banes(),
            openings: menu.success_lines.len() + 2,
            stars: menu.star_baskets.len(),
            purchases: Vec::new(),
            purses: Vec::new(),
        };
        Self { menu, found, known: FxHashMap::default() }
    }

    #[inline]
    pub fn best(&mut self, settled: Net) -> Spend {
        let net = self.menu.merged(settled);
        if let Some(&spend) = self.known.get(&net) { spend } else { self.learn(net) }
    }

    #[cold]
    fn learn(&mut self, net: Net) -> Spend {
        let (opening, best) = self.search(net);
        *self.known.entry(net).or_insert(self.menu.spend(net, opening, &self.found.purchases[best as usize]))
    }

    /// What the best spends of all these settled rolls come to, each with its chance.
    pub fn best_of_each(
        &mut self,
        rolls: &[(Net, f64)],
        budget: &mut Budget,
    ) -> Result<Vec<(Outcome, f64)>, TooCostly> {
        budget.spend(self.steps(rolls))?;
        let mut chances = Vec::new();
        for &(net, chance) in rolls {
            budget.go_on()?;
            let (_, best) = self.search(net);
            chances.resize(self.found.purchases.len(), 0.0);
            chances[best as usize] += chance;
        }
        let effects = self.found.purchases.iter().map(|purchase| purchase.effects);
        Ok(effects.zip(chances).filter(|&(_, chance)| chance > 0.0).collect())
    }

    /// The most that [`Self::best_of_each`] can cost.
    fn steps(&self, rolls: &[(Net, f64)]) -> usize {
        let menu = &self.menu;
        let most = |part: fn(&Net) -> i32| rolls.iter().map(|(net, _)| part(net)).max().unwrap_or(0);
        let openings = menu.success_lines.len() + 1;
        let comet_baskets = |comets| menu.comet_baskets.partition_point(|basket| basket.cost <= comets);
        let purchases = openings
            * (most(|net| net.stars) as usize + 1)
            * (0..=most(|net| net.comets)).map(comet_baskets).sum::<usize>()
            * (menu.affordable(most(|net| net.boons + net.comets)) + menu.most_banes() as usize);
        purchases * PURCHASE_STEPS + rolls.len() * openings * OPENING_STEPS
    }

    fn search(&mut self, net: Net) -> (SuccessLine, u32) {
        let Self { menu, found, .. } = self;
        found.allow(net.comets);
        // Nothing is preferred to passing.
        let passes = net.successes + net.comets >= 1;
        let mut best = None;
        menu.openings(net).filter(|opening| opening.success == passes).for_each(|opening| {
            let place = found.at_best(menu, Purse::after(opening, net));
            if best.is_none_or(|(_, best)| found.merit(place) > found.merit(best)) {
                best = Some((opening, place));
            }
        });
        best.expect("every roll passes or fails")
    }
}

impl Found {
    fn merit(&self, place: u32) -> &Merit {
        &self.purchases[place as usize].merit
    }

    fn width(&self, comets: usize) -> usize {
        (self.most_banes + self.most_boons) as usize + comets + 1
    }

    /// Makes room for the purses of a roll with so many comets.
    fn allow(&mut self, comets: i32) {
        for comets in self.purses.len()..=comets as usize {
            self.purses.push(vec![Searched::default(); self.openings * self.stars * self.width(comets)]);
        }
    }

    #[inline]
    fn searched(&mut self, purse: Purse) -> &mut Searched {
        let (comets, width) = (purse.comets as usize, self.width(purse.comets as usize));
        let row = purse.opening.place * self.stars + purse.stars as usize;
        let column = (self.most_boons - purse.boons).max(0) as usize;
        &mut self.purses[comets][row * width + column.min(width - 1)]
    }

    /// It keeps all its comets, or one at least is a boon.
    fn at_best(&mut self, menu: &Menu<'_>, purse: Purse) -> u32 {
        if let Some(best) = self.searched(purse).at_best {
            return best;
        }
        let mut best = self.as_it_is(menu, purse);
        if purse.comets > 0 {
            let other =
                self.at_best(menu, Purse { comets: purse.comets - 1, boons: purse.boons + 1, ..purse });
            best = if self.merit(other) > self.merit(best) { other } else { best };
        }
        *self.searched(purse).at_best.insert(best)
    }

    /// More boons buy all that fewer do, and a few baskets more.
    fn as_it_is(&mut self, menu: &Menu<'_>, purse: Purse) -> u32 {
        let boons = purse.boons.clamp(-self.most_banes, self.most_boons);
        let purse = Purse { boons, ..purse };
        if let Some(best) = self.searched(purse).as_it_is {
            return best;
        }
        let mut best = (boons > 0).then(|| self.as_it_is(menu, Purse { boons: boons - 1, ..purse }));
        let tried = best.map_or(0, |_| menu.affordable(boons - 1));
        let own = self.purchases.len();
        menu.each_purchase(purse, tried..menu.affordable(boons), |purchase| {
            if best.is_none_or(|best| purchase.merit > *self.merit(best)) {
                self.purchases.truncate(own);
                self.purchases.push(purchase);
                best = Some(own as u32);
            }
        });
        *self.searched(purse).as_it_is.insert(best.expect("buying nothing is always legal"))
    }
}
