//! The legal spends of a roll, what each comes to, and their order of preference. It knows no card.

use std::cmp::Reverse;
use std::ops::Range;

use super::card::{Currency, Line, LineEffect};
use super::dice::Net;
use super::menu::{Basket, Menu};
use super::{Fear, Harms, recharge};

/// One way to spend a roll's symbols.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spend {
    /// One bit for each of the menu's lines.
    pub lines: u16,
    pub comets_to_successes: i32,
    pub comets_to_boons: i32,
    pub comets_to_criticals: i32,
    pub effects: Outcome,
}

/// What a spend comes to. Exertion and drawn severities are added later, as no spend changes them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts about one result")]
pub struct Outcome {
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
    pub recovered: Harms,
    /// What the card takes.
    pub tokens: i32,
    /// The net change to each [`Counter`](super::Counter), with the card's price paid.
    pub gained: [i32; 2],
    /// What the chosen lines heal, if there is that much to heal.
    pub healing: i16,
    /// The effects and second plays that they give.
    pub gifts: i16,
    /// The card may be played once more.
    pub again: bool,
    /// A line does something that is no sum, such as giving an effect.
    pub is_eventful: bool,
}

impl Outcome {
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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    passes: bool,
    expected: i32,
    criticals: i32,
    gained: i32,
    healing: i16,
    gifts: i16,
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
    /// No two spends of a roll tie, so the best is the same however they are searched.
    place: Reverse<[u16; 4]>,
}

/// A success line or none, and whether the check passes.
#[derive(Clone, Copy)]
pub(super) struct SuccessLine {
    /// Among the success lines. After them come failing, and passing with no line.
    pub place: usize,
    pub success: bool,
    /// The fewest that reach it.
    pub comets: i32,
}

/// Part of a spend: all is settled but which comet lines and boon lines are bought.
#[derive(Clone, Copy)]
pub(super) struct Purse {
    pub opening: SuccessLine,
    pub stars: i32,
    /// Those that go neither to the opening nor to boons. Each buys a line, or is spare.
    pub comets: i32,
    pub boons: i32,
}

impl Purse {
    /// All that is left of a settled roll, with no comet yet made a boon.
    pub fn after(opening: SuccessLine, net: Net) -> Self {
        Self { opening, stars: net.stars, comets: net.comets - opening.comets, boons: net.boons }
    }
}

/// A spend, apart from the roll that pays for it.
#[derive(Clone, Copy)]
pub(super) struct Purchase {
    pub merit: Merit,
    lines: u16,
    /// Its purse's.
    comets: i32,
    /// Those of them that buy no line: a critical on a hit, and otherwise a success that changes nothing.
    spare_comets: i32,
    pub effects: Outcome,
}

impl Menu<'_> {
    /// Adjusted damage, times the cards in the severity deck so that it stays a whole number.
    pub fn adjusted_damage(&self, effects: &Outcome) -> i32 {
        let ignored = i32::from(effects.ignores_armour) * self.check.rules.assumed_soak;
        self.with_draws(effects.damage + ignored, effects.severities)
    }

    fn with_draws(&self, amount: i32, draws: i32) -> i32 {
        let deck = &self.check.rules.severities;
        amount * deck.cards() + if draws > 0 { draws * deck.sum() } else { 0 }
    }

    fn effects(&self, success: bool, bought: Basket, comet_line: bool) -> Outcome {
        let fright = self.check.fear.filter(|_| !success).map_or(Harms::default(), Fear::on_failure);
        let mut effects = Outcome {
            success,
            suffered: self.check.frailty.suffered(bought.suffered + fright, false),
            recovered: bought.recovered,
            gained: bought.gained,
            healing: bought.healing[usize::from(success)],
            gifts: bought.gifts[usize::from(success)],
            again: success && bought.again,
            is_eventful: bought.is_eventful,
            ..Outcome::default()
        };
        let Some(play) = &self.check.play else { return effects };
        if let Some(price) = play.price {
            effects.gained[price.counter as usize] -= price.paid(success);
        }
        let strike = play.strike.as_ref().filter(|_| success);
        let slow = strike.is_some_and(|strike| strike.is_slow);
        effects.tokens =
            recharge::gained(play.card.recharge.unwrap_or(0), success, bought.tokens + i32::from(slow));
        if success {
            effects.inflicted = self.target.as_ref().map_or(bought.inflicted, |target| {
                target.frailty.suffered(bought.inflicted, strike.is_some()).taken(target.tracks_strain)
            });
        }
        let Some(strike) = strike else { return effects };
        effects = Outcome {
            damage: (strike.damage + strike.bonus + bought.damage).max(0),
            criticals: bought.criticals,
            ignores_armour: bought.ignore_armour > 0,
            pierce: strike.pierce + bought.pierce,
            severities: bought.severities,
            comet_line,
            ..effects
        };
        let Some(target) = &self.target else { return effects };
        let through = effects.damage + target.more_damage
            - target.toughness
            - target.soak_against(effects.pierce, effects.ignores_armour);
        effects.is_minimum = through <= 0;
        effects.wounds = if effects.is_minimum { bought.criticals.max(1) } else { through };
        effects.draws = effects.severities + if target.is_henchmen() { effects.critical_wounds() } else { 0 };
        effects
    }

    fn merit(
        &self,
        effects: &Outcome,
        banes_spent: i32,
        successes_spent: i32,
        chosen: Basket,
        place: [u16; 4],
    ) -> Merit {
        Merit {
            passes: effects.success,
            expected: match self.target {
                Some(_) => self.with_draws(effects.sure_wounds(), effects.draws),
                None => self.adjusted_damage(effects),
            },
            criticals: effects.criticals,
            gained: effects.gained[0] + effects.gained[1],
            healing: effects.healing,
            gifts: effects.gifts,
            attacker_wounds: Reverse(effects.suffered.wounds),
            strain: Reverse(effects.suffered.strain()),
            tokens: Reverse(effects.tokens),
            damage: effects.damage,
            inflicted: effects.inflicted.wounds + effects.inflicted.strain(),
            banes_spent: Reverse(banes_spent),
            successes_spent,
            harmless: chosen.harmless,
            lines: Reverse(chosen.lines.count_ones()),
            place: Reverse(place),
        }
    }

    /// Each success line that can apply, or none.
    pub(super) fn openings(&self, net: Net) -> impl Iterator<Item = SuccessLine> {
        let passing = move |place, successes: i32| SuccessLine {
            place,
            success: true,
            comets: (successes - net.successes).max(0),
        };
        let after = self.success_lines.len();
        let passes_bare = self.success_lines.iter().all(|line| line.cost > net.successes.max(1));
        let lines = self.success_lines.iter().enumerate().map(move |(place, line)| passing(place, line.cost));
        let failing = (net.successes < 1).then_some(SuccessLine { place: after, success: false, comets: 0 });
        let bare = passes_bare.then(|| passing(after + 1, 1));
        lines.chain(failing).chain(bare).filter(move |opening| opening.comets <= net.comets)
    }

    /// Offers all that `purse` can buy with one of these boon baskets.
    pub(super) fn each_purchase(&self, purse: Purse, baskets: Range<usize>, mut offer: impl FnMut(Purchase)) {
        let Purse { opening: SuccessLine { place, success, .. }, stars, comets, boons } = purse;
        let is_hit = success && self.check.strike().is_some();
        let success_line = self.success_lines.get(place).copied().unwrap_or_default();
        let banes = self.bought_by_banes(-boons);
        let forced = self.star_baskets[stars as usize] + banes + success_line;
        for (comet_place, &comet_lines) in (0..).zip(&self.comet_baskets) {
            let spare_comets = comets - comet_lines.cost;
            if spare_comets < 0 {
                break;
            }
            let fixed = Basket { criticals: forced.criticals + spare_comets * i32::from(is_hit), ..forced };
            for boon_place in baskets.clone() {
                let chosen = comet_lines + self.boon_baskets[boon_place];
                let effects = self.effects(success, fixed + chosen, comet_lines.lines != 0);
                let place = [place as u16, comet_place, spare_comets as u16, boon_place as u16];
                let merit = self.merit(&effects, banes.cost, success_line.cost, chosen, place);
                offer(Purchase { merit, lines: fixed.lines | chosen.lines, comets, spare_comets, effects });
            }
        }
    }

    /// `purchase`, as a roll pays for it. The comets that it does not use are boons.
    pub(super) fn spend(&self, net: Net, opening: SuccessLine, purchase: &Purchase) -> Spend {
        let Purchase { lines, comets, spare_comets, effects, .. } = *purchase;
        let criticals = if effects.success && self.check.strike().is_some() { spare_comets } else { 0 };
        Spend {
            lines,
            comets_to_successes: opening.comets + spare_comets - criticals,
            comets_to_boons: net.comets - opening.comets - comets,
            comets_to_criticals: criticals,
            effects,
        }
    }

    /// Offers every legal spend of a settled roll.
    pub(super) fn each_spend(&self, net: Net, mut offer: impl FnMut(Merit, Spend)) {
        let purses = self.openings(net).flat_map(|opening| {
            let Purse { comets: left, boons, .. } = Purse::after(opening, net);
            (0..=left).map(move |comets| Purse {
                opening,
                stars: net.stars,
                comets,
                boons: boons + left - comets,
            })
        });
        for purse in purses {
            self.each_purchase(purse, 0..self.affordable(purse.boons), |purchase| {
                let spend = self.spend(net, purse.opening, &purchase);
                if spend.effects.success || net.successes + spend.comets_to_successes < 1 {
                    offer(purchase.merit, spend);
                }
            });
        }
    }

    /// The best `most` of the legal spends that are `wanted`, leaving out those that buy damage on a miss.
    pub fn ranked_spends(&self, net: Net, most: usize, wanted: impl Fn(&Spend) -> bool) -> Vec<Spend> {
        let mut spends = Vec::<(Merit, Spend)>::new();
        self.each_spend(net, |merit, spend| {
            let is_idle = |(_, line): &(_, Line)| {
                let is_chosen = matches!(line.currency, Currency::Boon | Currency::Comet);
                is_chosen && !spend.effects.success && line.effects.iter().any(LineEffect::needs_a_success)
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
