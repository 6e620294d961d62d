//! The search for the best spend. Thousands of rolls come down to a few hundred purses, each searched once.

use rustc_hash::FxHashMap;

use super::dice::Net;
use super::menu::Menu;
use super::spend::{Purchase, Purse};
use super::{Effects, Spend};
use crate::odds::Budget;

/// What weighing one purchase costs, and looking one purse up.
const PURCHASE_STEPS: usize = Budget::SLOW_STEP;
const PURSE_STEPS: usize = Budget::SLOW_STEP / 2;

pub struct Spender<'a> {
    pub menu: Menu<'a>,
    /// Each is the best of some purse.
    purchases: Vec<Purchase>,
    /// The place in `purchases` of each searched purse's best.
    searched: Vec<Option<u32>>,
    known: FxHashMap<Net, Spend>,
}

impl<'a> Spender<'a> {
    pub fn new(menu: Menu<'a>) -> Self {
        Self { menu, purchases: Vec::new(), searched: Vec::new(), known: FxHashMap::default() }
    }

    pub fn best(&mut self, settled: Net) -> Spend {
        let net = self.menu.merged(settled);
        if let Some(&spend) = self.known.get(&net) {
            return spend;
        }
        let (purse, best) = self.search(net);
        *self.known.entry(net).or_insert(self.menu.spend(net, purse, &self.purchases[best]))
    }

    /// What the best spends of all these settled rolls come to, each with its chance.
    pub fn best_of_each(&mut self, rolls: &[(Net, f64)]) -> Vec<(Effects, f64)> {
        let mut chances = Vec::new();
        for &(net, chance) in rolls {
            let (_, best) = self.search(net);
            chances.resize(self.purchases.len(), 0.0);
            chances[best] += chance;
        }
        let effects = self.purchases.iter().map(|purchase| purchase.effects);
        effects.zip(chances).filter(|&(_, chance)| chance > 0.0).collect()
    }

    /// The most that [`Self::best_of_each`] can cost.
    pub fn steps(&self, rolls: &[(Net, f64)]) -> usize {
        let menu = &self.menu;
        let most = |part: fn(&Net) -> i32| rolls.iter().map(|(net, _)| part(net)).max().unwrap_or(0);
        let openings = menu.success_lines.len() + 1;
        let comet_baskets = |comets| menu.comet_baskets.partition_point(|basket| basket.cost <= comets);
        let purchases = openings
            * (most(|net| net.stars) as usize + 1)
            * (0..=most(|net| net.comets)).map(comet_baskets).sum::<usize>()
            * (menu.affordable(most(|net| net.boons + net.comets)) + menu.most_banes() as usize);
        let purses: usize = rolls.iter().map(|(net, _)| openings * (net.comets as usize + 1)).sum();
        purchases * PURCHASE_STEPS + purses * PURSE_STEPS
    }

    fn search(&mut self, net: Net) -> (Purse, usize) {
        let Self { menu, purchases, searched, .. } = self;
        searched.resize(searched.len().max((net.comets as usize + 1) * slots_a_comet(menu)), None);
        // Nothing is preferred to passing.
        let passes = net.successes + net.comets >= 1;
        let mut best = None::<(Purse, usize)>;
        menu.purses(net).filter(|purse| purse.opening.success == passes).for_each(|purse| {
            let found = best_purchase(menu, purse, purchases, searched);
            if best.is_none_or(|(_, best)| purchases[found].merit > purchases[best].merit) {
                best = Some((purse, found));
            }
        });
        best.expect("every roll passes or fails")
    }
}

fn slots_a_comet(menu: &Menu<'_>) -> usize {
    (menu.success_lines.len() + 2) * menu.star_baskets.len() * boon_span(menu)
}

fn boon_span(menu: &Menu<'_>) -> usize {
    (menu.most_banes() + menu.most_boons() + 1) as usize
}

/// The place in `purchases` of the best that `purse` buys. More boons buy all that fewer do, and a few baskets more.
fn best_purchase(
    menu: &Menu<'_>,
    purse: Purse,
    purchases: &mut Vec<Purchase>,
    searched: &mut [Option<u32>],
) -> usize {
    let boons = purse.boons.clamp(-menu.most_banes(), menu.most_boons());
    let row = purse.opening.place * menu.star_baskets.len() + purse.stars as usize;
    let slot = purse.comets as usize * slots_a_comet(menu)
        + row * boon_span(menu)
        + (boons + menu.most_banes()) as usize;
    if let Some(found) = searched[slot] {
        return found as usize;
    }
    let with_fewer =
        (boons > 0).then(|| best_purchase(menu, Purse { boons: boons - 1, ..purse }, purchases, searched));
    let tried = if boons > 0 { menu.affordable(boons - 1) } else { 0 };
    let mut best = None::<Purchase>;
    menu.each_purchase(purse, tried..menu.affordable(boons), |purchase| {
        if best.as_ref().is_none_or(|best| purchase.merit > best.merit) {
            best = Some(purchase);
        }
    });
    let better = best.filter(|best| with_fewer.is_none_or(|other| best.merit > purchases[other].merit));
    let found = with_fewer.filter(|_| better.is_none()).unwrap_or(purchases.len());
    purchases.extend(better);
    searched[slot] = Some(found as u32);
    found
}
