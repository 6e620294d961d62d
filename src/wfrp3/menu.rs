//! Everything that symbols can buy on one check, priced once so that the search for a spend is quick.

use std::cmp::Reverse;
use std::ops::Add;

use super::card::{Effect, Line};
use super::dice::Net;
use super::{Check, Currency};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Card,
    Weapon,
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
    pub fatigue: i32,
    pub stress: i32,
    pub recovered: i32,
    pub attacker_wounds: i32,
    /// Lines that are only text or recovery.
    pub harmless: i32,
}

pub struct Menu<'a> {
    pub check: &'a Check,
    /// The card's, the weapon's, then those of every check.
    pub lines: Vec<(Source, Line)>,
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
            fatigue: self.fatigue + other.fatigue,
            stress: self.stress + other.stress,
            recovered: self.recovered + other.recovered,
            attacker_wounds: self.attacker_wounds + other.attacker_wounds,
            harmless: self.harmless + other.harmless,
        }
    }
}

impl Basket {
    fn of(line: &Line, index: usize, check: &Check) -> Self {
        let harmless =
            line.effects.iter().all(|effect| matches!(effect, Effect::Text(_) | Effect::Recover(_)));
        let mut basket =
            Self { lines: 1 << index, cost: line.cost, harmless: harmless.into(), ..Self::default() };
        let strength = check.pool.strength();
        for effect in &line.effects {
            match *effect {
                Effect::Damage(bonus) => basket.damage += bonus,
                Effect::Strength => basket.damage += strength,
                Effect::WeaponRating => {
                    basket.damage += check.weapon().map_or(0, |weapon| (weapon.damage - strength).max(0));
                }
                Effect::Criticals(count) => basket.criticals += count,
                Effect::IgnoreArmour => basket.ignore_armour += 1,
                Effect::Pierce(pierce) => basket.pierce += pierce,
                Effect::Severity => basket.severities += 1,
                Effect::Fatigue(count) => basket.fatigue += count,
                Effect::Stress(count) if check.mental => basket.fatigue += count,
                Effect::Stress(count) => basket.stress += count,
                Effect::Recover(count) => basket.recovered += count,
                Effect::SufferWounds(count) => basket.attacker_wounds += count,
                Effect::Text(_) => {}
            }
        }
        basket
    }
}

fn every_choice(lines: Vec<Basket>) -> Vec<Basket> {
    let mut choices = vec![Basket::default()];
    for line in lines {
        choices.extend(choices.iter().map(|&without| without + line).collect::<Vec<_>>());
    }
    choices.sort_by_key(|basket| basket.cost);
    choices
}

impl<'a> Menu<'a> {
    pub fn new(check: &'a Check, card: &[Line]) -> Self {
        let line = |cost, currency, effect| Line { cost, currency, effects: vec![effect] };
        let critical_rating = check.weapon().and_then(|weapon| weapon.critical_rating);
        let mut lines: Vec<_> = card.iter().map(|line| (Source::Card, line.clone())).collect();
        lines.extend(
            critical_rating
                .map(|rating| (Source::Weapon, line(rating, Currency::Boon, Effect::Criticals(1)))),
        );
        lines.push((Source::EveryCheck, line(2, Currency::Boon, Effect::Recover(1))));
        lines.push((Source::EveryCheck, line(2, Currency::Bane, Effect::Fatigue(1))));

        let priced = |currency| -> Vec<_> {
            let wanted = lines.iter().enumerate().filter(|(_, (_, line))| line.currency == currency);
            wanted.map(|(index, (_, line))| Basket::of(line, index, check)).collect()
        };
        let mut star_baskets = vec![Basket::default()];
        for line in priced(Currency::Star) {
            star_baskets.push(star_baskets[star_baskets.len() - 1] + line);
        }
        let mut bane_baskets = every_choice(priced(Currency::Bane));
        // Most banes, then fewest lines, then card order: the earliest line is the highest reversed bit.
        bane_baskets.sort_by_key(|basket| {
            (Reverse(basket.cost), basket.lines.count_ones(), Reverse(basket.lines.reverse_bits()))
        });
        Self {
            check,
            success_lines: priced(Currency::Success),
            star_baskets,
            boon_baskets: every_choice(priced(Currency::Boon)),
            comet_baskets: every_choice(priced(Currency::Comet)),
            bane_baskets,
            lines,
        }
    }

    pub fn star_lines(&self) -> i32 {
        self.star_baskets.len() as i32 - 1
    }

    pub fn settle(&self, net: Net) -> Net {
        net.settled(self.star_lines(), self.check.rules.chaos_star)
    }

    pub fn bought_by_banes(&self, banes: i32) -> Basket {
        self.bane_baskets[self.bane_baskets.partition_point(|basket| basket.cost > banes.max(0))]
    }

    /// The most successes that buy anything.
    pub fn useful_successes(&self) -> i32 {
        self.success_lines.iter().map(|line| line.cost).max().unwrap_or(1)
    }

    /// One settled roll that stands for all those that this menu cannot tell from `net`.
    pub fn merged(&self, net: Net) -> Net {
        let (most_banes, most_boons) =
            (self.bane_baskets[0].cost, self.boon_baskets[self.boon_baskets.len() - 1].cost);
        Net {
            successes: net.successes.clamp(-net.comets, self.useful_successes()),
            boons: net.boons.clamp(-most_banes - net.comets, most_boons),
            ..net
        }
    }

    pub fn bought(&self, lines: u16) -> impl Iterator<Item = &(Source, Line)> {
        self.lines
            .iter()
            .enumerate()
            .filter(move |(index, _)| lines & (1 << index) != 0)
            .map(|(_, line)| line)
    }
}
