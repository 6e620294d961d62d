//! Everything that symbols can buy on one check, priced once so that the search for a spend is quick.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Add;

use super::card::{Line, LineEffect};
use super::dice::Net;
use super::{Check, Currency, Harm, Harms, Target};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Provider {
    Card,
    CriticalRating,
    Fast,
    EveryCheck,
}

/// Some lines bought together, and their effects added up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Basket {
    /// One bit for each of the menu's lines.
    pub lines: u16,
    pub cost: i32,
    pub damage: i32,
    pub criticals: i32,
    pub ignore_armour: i32,
    pub pierce: i32,
    pub severities: i32,
    pub suffered: Harms,
    pub recovered: Harms,
    pub inflicted: Harms,
    pub tokens: i32,
    /// Of each [`Counter`](super::Counter).
    pub gained: [i32; 2],
    /// What the lines that the player chose heal, and the effects that they give: on a failure, and on a success.
    pub healing: [i16; 2],
    pub gifts: [i16; 2],
    pub again: bool,
    pub is_eventful: bool,
    /// Lines that are only text or recovery.
    pub harmless: i32,
}

pub struct Menu<'a> {
    pub check: Cow<'a, Check>,
    pub target: Option<Target>,
    /// The card's, the critical rating, those of every check, then Fast. Stored spends count on this order.
    pub lines: Vec<(Provider, Line)>,
    pub success_lines: Vec<Basket>,
    /// What 0, 1, 2… chaos stars buy.
    pub star_baskets: Vec<Basket>,
    /// Every choice of lines, cheapest first.
    pub boon_baskets: Vec<Basket>,
    pub comet_baskets: Vec<Basket>,
    /// Every choice of lines, in the order in which banes prefer them.
    bane_baskets: Vec<Basket>,
}

impl Add for Basket {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            lines: self.lines | other.lines,
            cost: self.cost + other.cost,
            damage: self.damage + other.damage,
            criticals: self.criticals + other.criticals,
            ignore_armour: self.ignore_armour + other.ignore_armour,
            pierce: self.pierce + other.pierce,
            severities: self.severities + other.severities,
            suffered: self.suffered + other.suffered,
            recovered: self.recovered + other.recovered,
            inflicted: self.inflicted + other.inflicted,
            tokens: self.tokens + other.tokens,
            gained: [0, 1].map(|place| self.gained[place] + other.gained[place]),
            healing: [0, 1].map(|place| self.healing[place] + other.healing[place]),
            gifts: [0, 1].map(|place| self.gifts[place] + other.gifts[place]),
            again: self.again | other.again,
            is_eventful: self.is_eventful | other.is_eventful,
            harmless: self.harmless + other.harmless,
        }
    }
}

impl Basket {
    fn of(line: &Line, index: usize, check: &Check) -> Self {
        let harmless = line.effects.iter().all(|effect| {
            matches!(effect, LineEffect::Text(_) | LineEffect::Recover(..) | LineEffect::FreeManoeuvre)
        });
        let mut basket =
            Self { lines: 1 << index, cost: line.cost, harmless: harmless.into(), ..Self::default() };
        let strike = check.strike();
        let (values, rating) = strike.map_or(([0; 6], 0), |strike| (strike.characteristics, strike.rating));
        for effect in &line.effects {
            match *effect {
                LineEffect::Damage(bonus) => basket.damage += bonus,
                LineEffect::Whole(whole) => {
                    basket.damage += strike.map_or(0, |strike| strike.total(whole) - strike.damage);
                }
                LineEffect::Characteristic(which) => basket.damage += values[which as usize],
                LineEffect::WeaponRating => basket.damage += rating,
                LineEffect::Criticals(count) => basket.criticals += count,
                LineEffect::IgnoreArmour => basket.ignore_armour += 1,
                LineEffect::Pierce(pierce) => basket.pierce += pierce,
                LineEffect::Severity => basket.severities += 1,
                LineEffect::Suffer(harm, count) => basket.suffered = basket.suffered + Harms::of(harm, count),
                LineEffect::Inflict(harm, count) => {
                    basket.inflicted = basket.inflicted + Harms::of(harm, count);
                }
                LineEffect::Tokens(count) => basket.tokens += count,
                LineEffect::Recover(harm, count) => {
                    basket.recovered = basket.recovered + Harms::of(harm, count);
                }
                LineEffect::Again => (basket.again, basket.is_eventful) = (true, true),
                LineEffect::Gain(counter, count) => basket.gained[counter as usize] += count,
                LineEffect::Give(_)
                | LineEffect::Heal(..)
                | LineEffect::OwnCriticals(_)
                | LineEffect::FreeManoeuvre => basket.is_eventful = true,
                LineEffect::Text(_) => {}
            }
        }
        for success in [false, true].into_iter().filter(|_| line.currency.is_good()) {
            for effect in line.effects_on(success) {
                match *effect {
                    LineEffect::Heal(_, count) | LineEffect::Recover(Harm::Wound, count) => {
                        basket.healing[usize::from(success)] += count as i16;
                    }
                    LineEffect::Give(_) | LineEffect::Again => basket.gifts[usize::from(success)] += 1,
                    _ => {}
                }
            }
        }
        basket
    }
}

fn every_choice(lines: Vec<Basket>) -> Vec<Basket> {
    let mut choices = Vec::with_capacity(1 << lines.len());
    choices.push(Basket::default());
    for line in lines {
        let without = choices.len();
        choices.extend_from_within(..);
        choices[without..].iter_mut().for_each(|choice| *choice = *choice + line);
    }
    choices.sort_by_cached_key(|basket| basket.cost);
    choices
}

impl Check {
    /// All that symbols can buy.
    pub(super) fn lines(&self) -> Vec<(Provider, Line)> {
        let line = |source, cost, currency, effect| (source, Line { cost, currency, effects: vec![effect] });
        let card =
            self.play.iter().flat_map(|play| &play.card.lines).map(|line| (Provider::Card, line.clone()));
        let critical = self.strike().and_then(|strike| strike.critical_rating);
        let fast = self.strike().filter(|strike| strike.is_fast);
        let others = [
            critical
                .map(|cost| line(Provider::CriticalRating, cost, Currency::Boon, LineEffect::Criticals(1))),
            Some(line(Provider::EveryCheck, 2, Currency::Boon, LineEffect::Recover(self.strain(), 1))),
            Some(line(Provider::EveryCheck, 2, Currency::Bane, LineEffect::Suffer(self.strain(), 1))),
            fast.map(|_| line(Provider::Fast, 1, Currency::Boon, LineEffect::Tokens(-1))),
        ];
        card.chain(others.into_iter().flatten()).collect()
    }
}

impl<'a> Menu<'a> {
    pub fn new(check: &'a Check) -> Self {
        Self::of(Cow::Borrowed(check))
    }

    pub fn of(check: Cow<'a, Check>) -> Self {
        let lines = check.lines();
        let priced = |currency| -> Vec<_> {
            let wanted = lines.iter().enumerate().filter(|(_, (_, line))| line.currency == currency);
            wanted.map(|(index, (_, line))| Basket::of(line, index, &check)).collect()
        };
        let star_lines = priced(Currency::Star);
        // In card order, each line that the stars left can pay for.
        let bought_by = |stars| {
            let buy =
                |all: Basket, &line: &Basket| if all.cost + line.cost <= stars { all + line } else { all };
            star_lines.iter().fold(Basket::default(), buy)
        };
        let star_baskets =
            (0..=star_lines.iter().map(|line| line.cost).sum::<i32>()).map(bought_by).collect();
        let mut bane_baskets = every_choice(priced(Currency::Bane));
        // Most banes, then fewest lines, then card order: the earliest line is the highest reversed bit.
        bane_baskets.sort_by_cached_key(|basket| {
            (Reverse(basket.cost), basket.lines.count_ones(), Reverse(basket.lines.reverse_bits()))
        });
        Self {
            target: check.target(),
            success_lines: priced(Currency::Success),
            star_baskets,
            boon_baskets: every_choice(priced(Currency::Boon)),
            comet_baskets: every_choice(priced(Currency::Comet)),
            bane_baskets,
            lines,
            check,
        }
    }

    /// How many choices of lines it has priced, which is most of its cost in time and memory.
    pub fn baskets(&self) -> usize {
        self.boon_baskets.len() + self.comet_baskets.len() + self.bane_baskets.len()
    }

    /// Settles only the stars that no further die could find a line for.
    pub fn settle_so_far(&self, net: Net) -> Net {
        net.settled(self.star_baskets.len() as i32 - 1, self.check.rules.chaos_star)
    }

    pub fn settle(&self, net: Net) -> Net {
        let bought = &self.star_baskets[(net.stars as usize).min(self.star_baskets.len() - 1)];
        net.settled(bought.cost, self.check.rules.chaos_star)
    }

    pub fn bought_by_banes(&self, banes: i32) -> Basket {
        self.bane_baskets[self.bane_baskets.partition_point(|basket| basket.cost > banes.max(0))]
    }

    /// How many of the boon baskets so many boons can pay for.
    pub fn affordable(&self, boons: i32) -> usize {
        self.boon_baskets.partition_point(|basket| basket.cost <= boons.max(0))
    }

    pub fn most_banes(&self) -> i32 {
        self.bane_baskets[0].cost
    }

    pub fn most_boons(&self) -> i32 {
        self.boon_baskets[self.boon_baskets.len() - 1].cost
    }

    /// The most successes that buy anything.
    pub fn useful_successes(&self) -> i32 {
        self.success_lines.iter().map(|line| line.cost).max().unwrap_or(1)
    }

    /// One settled roll that stands for all those that this menu cannot tell from `net`.
    #[inline]
    pub fn merged(&self, net: Net) -> Net {
        Net {
            successes: net.successes.clamp(-net.comets, self.useful_successes()),
            boons: net.boons.clamp(-self.most_banes() - net.comets, self.most_boons()),
            ..net
        }
    }

    pub fn bought(&self, lines: u16) -> impl Iterator<Item = &(Provider, Line)> {
        self.lines
            .iter()
            .enumerate()
            .filter(move |(index, _)| lines & (1 << index) != 0)
            .map(|(_, line)| line)
    }
}
