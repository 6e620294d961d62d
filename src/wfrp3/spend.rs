//! The search for the best spend. It knows no card: it tries every legal spend and ranks them.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::card::{Currency, Effect, Line};
use super::dice::Net;
use super::menu::{Basket, Menu};
use super::{Harms, recharge};

/// One way to spend a roll's symbols.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spend {
    /// One bit for each of the menu's lines.
    pub lines: u16,
    pub comets_to_successes: i32,
    pub comets_to_boons: i32,
    pub comets_to_criticals: i32,
    pub effects: Effects,
}

/// What a spend comes to. Exertion and drawn severities are added later, as no spend changes them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts about one result")]
pub struct Effects {
    pub success: bool,
    pub damage: i32,
    pub criticals: i32,
    pub ignores_armour: bool,
    pub pierce: i32,
    /// How many severity lines were bought.
    pub severities: i32,
    /// How many severities are drawn and added to the wounds: those, and on henchmen, each critical's.
    pub draws: i32,
    pub comet_line: bool,
    /// What the damage does to the target; 0 without one.
    pub wounds: i32,
    /// The damage did not get through, so `wounds` is the least that a hit deals.
    pub is_minimum: bool,
    /// What lines do to the target beside the damage, as the target takes it.
    pub inflicted: Harms,
    pub suffered: Harms,
    /// What the card takes.
    pub tokens: i32,
}

impl Effects {
    /// Criticals turn wounds critical, unless the hit deals only its minimum.
    pub fn critical_wounds(&self) -> i32 {
        if self.is_minimum { 0 } else { self.criticals.min(self.wounds) }
    }

    /// All the target's wounds but the drawn ones.
    pub fn sure_wounds(&self) -> i32 {
        self.wounds + self.inflicted.wounds
    }
}

/// The order of preference: compared field by field, and greater is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    passes: bool,
    expected: i32,
    criticals: i32,
    attacker_wounds: Reverse<i32>,
    strain: Reverse<i32>,
    tokens: Reverse<i32>,
    damage: i32,
    inflicted: i32,
    // The rest only tidy a tie: cancel banes, take the dearest success line as its text is likely the best,
    // let spare boons buy harmless lines, and buy nothing idle.
    banes_spent: Reverse<i32>,
    successes_spent: i32,
    harmless: i32,
    lines: Reverse<u32>,
}

impl Menu<'_> {
    /// Adjusted damage, times the cards in the severity deck so that it stays a whole number.
    pub fn adjusted_damage(&self, effects: &Effects) -> i32 {
        let ignored = i32::from(effects.ignores_armour) * self.check.rules.assumed_soak;
        self.with_draws(effects.damage + ignored, effects.severities)
    }

    fn with_draws(&self, amount: i32, draws: i32) -> i32 {
        let deck = &self.check.rules.severities;
        amount * deck.cards() + if draws > 0 { draws * deck.sum() } else { 0 }
    }

    fn effects(&self, success: bool, bought: Basket, comet_line: bool) -> Effects {
        let mut effects = Effects { success, suffered: bought.suffered, ..Effects::default() };
        let Some(play) = &self.check.play else { return effects };
        let strike = play.strike.as_ref().filter(|_| success);
        let slow = strike.is_some_and(|strike| strike.is_slow);
        effects.tokens =
            recharge::gained(play.card.recharge.unwrap_or(0), success, bought.tokens + i32::from(slow));
        if success {
            effects.inflicted = bought.inflicted.taken(self.target.is_none_or(|target| target.tracks_strain));
        }
        let Some(strike) = strike else { return effects };
        effects = Effects {
            damage: (strike.damage + bought.damage).max(0),
            criticals: bought.criticals,
            ignores_armour: bought.ignore_armour > 0,
            pierce: strike.pierce + bought.pierce,
            severities: bought.severities,
            comet_line,
            ..effects
        };
        let Some(target) = self.target else { return effects };
        let through =
            effects.damage - target.toughness - target.soak_against(effects.pierce, effects.ignores_armour);
        effects.is_minimum = through <= 0;
        effects.wounds = if effects.is_minimum { bought.criticals.max(1) } else { through };
        effects.draws = effects.severities + if target.is_henchmen() { effects.critical_wounds() } else { 0 };
        effects
    }

    fn merit(&self, effects: &Effects, banes_spent: i32, successes_spent: i32, chosen: Basket) -> Merit {
        Merit {
            passes: effects.success,
            expected: match self.target {
                Some(_) => self.with_draws(effects.sure_wounds(), effects.draws),
                None => self.adjusted_damage(effects),
            },
            criticals: effects.criticals,
            attacker_wounds: Reverse(effects.suffered.wounds),
            strain: Reverse(effects.suffered.strain()),
            tokens: Reverse(effects.tokens),
            damage: effects.damage,
            inflicted: effects.inflicted.wounds + effects.inflicted.strain(),
            banes_spent: Reverse(banes_spent),
            successes_spent,
            harmless: chosen.harmless,
            lines: Reverse(chosen.lines.count_ones()),
        }
    }

    /// Each success line that can apply (or none), with the fewest comets that reach it.
    fn openings(&self, net: Net) -> impl Iterator<Item = (i32, Basket)> {
        let to_reach = move |successes: i32| (successes - net.successes).max(0);
        let passes_bare = self.success_lines.iter().all(|line| line.cost > net.successes.max(1));
        let lines = self.success_lines.iter().map(move |&line| (to_reach(line.cost), line));
        let bare = [(net.successes < 1).then_some(0), passes_bare.then(|| to_reach(1))];
        let bare = bare.into_iter().flatten().map(|comets| (comets, Basket::default()));
        lines.chain(bare).filter(move |&(comets, _)| comets <= net.comets)
    }

    /// Offers every legal spend of a settled roll.
    fn each_spend(&self, net: Net, mut offer: impl FnMut(Merit, Spend)) {
        let stars = self.star_baskets[net.stars as usize];
        for (comets_to_successes, success_line) in self.openings(net) {
            let success = net.successes + comets_to_successes >= 1;
            let comets = net.comets - comets_to_successes;
            for &comet_lines in self.comet_baskets.iter().take_while(|basket| basket.cost <= comets) {
                let comets = comets - comet_lines.cost;
                // What is not a boon is a critical on a hit, and otherwise a success that changes nothing.
                let is_hit = success && self.check.strike().is_some();
                for spare in 0..=if success { comets } else { comets.min(-net.successes) } {
                    let (comets_to_criticals, idle) = if is_hit { (spare, 0) } else { (0, spare) };
                    let (comets_to_successes, comets_to_boons) = (comets_to_successes + idle, comets - spare);
                    let boons = net.boons + comets_to_boons;
                    let banes = self.bought_by_banes(-boons);
                    let fixed = stars
                        + banes
                        + success_line
                        + Basket { criticals: comets_to_criticals, ..Basket::default() };
                    for &boon_lines in
                        self.boon_baskets.iter().take_while(|basket| basket.cost <= boons.max(0))
                    {
                        let chosen = comet_lines + boon_lines;
                        let effects = self.effects(success, fixed + chosen, comet_lines.lines != 0);
                        let lines = fixed.lines | chosen.lines;
                        let spend = Spend {
                            lines,
                            comets_to_successes,
                            comets_to_boons,
                            comets_to_criticals,
                            effects,
                        };
                        offer(self.merit(&effects, banes.cost, success_line.cost, chosen), spend);
                    }
                }
            }
        }
    }

    /// How many spends the search tries at the least, worked out without trying them.
    pub fn fewest_spends(&self, net: Net) -> usize {
        let affordable = |boons: i32| self.boon_baskets.partition_point(|basket| basket.cost <= boons.max(0));
        let with_comets = |comets: i32| -> usize {
            let spares = if net.successes > 0 { comets } else { 0 };
            (0..=spares).map(|spare| affordable(net.boons + comets - spare)).sum()
        };
        self.openings(net).map(|(comets, _)| with_comets(net.comets - comets)).sum()
    }

    /// The best spend, and how many were tried.
    pub fn best_spend(&self, net: Net) -> (Spend, usize) {
        let (mut best, mut tried) = (None::<(Merit, Spend)>, 0);
        self.each_spend(net, |merit, spend| {
            tried += 1;
            if best.as_ref().is_none_or(|(best, _)| merit > *best) {
                best = Some((merit, spend));
            }
        });
        (best.expect("buying nothing is always legal").1, tried)
    }

    /// The best `most` of the legal spends that are `wanted`, leaving out those that buy damage on a miss.
    pub fn ranked_spends(&self, net: Net, most: usize, wanted: impl Fn(&Spend) -> bool) -> Vec<Spend> {
        let mut spends = Vec::<(Merit, Spend)>::new();
        self.each_spend(net, |merit, spend| {
            let is_idle = |(_, line): &(_, Line)| {
                let is_chosen = matches!(line.currency, Currency::Boon | Currency::Comet);
                is_chosen && !spend.effects.success && line.effects.iter().any(Effect::needs_a_hit)
            };
            let place = spends.partition_point(|(other, _)| *other >= merit);
            if place < most && !self.bought(spend.lines).any(is_idle) && wanted(&spend) {
                spends.insert(place, (merit, spend));
                spends.truncate(most);
            }
        });
        spends.into_iter().map(|(_, spend)| spend).collect()
    }
}

impl Spend {
    /// Names the spend among those of one roll. Buttons and stored rolls hold it.
    pub fn key(&self) -> String {
        format!("{}.{}.{}", self.lines, self.comets_to_successes, self.comets_to_criticals)
    }
}

/// Remembers best spends, since thousands of rolls come down to a few hundred choices.
pub struct Spender<'a> {
    pub menu: Menu<'a>,
    known: FxHashMap<Net, Spend>,
}

impl<'a> Spender<'a> {
    pub fn new(menu: Menu<'a>) -> Self {
        Self { menu, known: FxHashMap::default() }
    }

    pub fn best(&mut self, settled: Net) -> &Spend {
        let merged = self.menu.merged(settled);
        self.known.entry(merged).or_insert_with(|| self.menu.best_spend(merged).0)
    }
}
