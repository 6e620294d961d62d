//! What a WFRP3 effect can say.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Ability, Characteristic, Colour, Harm, Skill, Wfrp3};
use crate::effect::{Clause, Terms};
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, choice, did_you_mean, joined, quoted};

pub type Effect = crate::effect::Effect<Wfrp3>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Dice(Colour, i32),
    Number(Stat, i32),
    No(Ban),
}

choice! {
    /// Of the spellings of something that is counted, the second is its singular.
    pub enum Stat {
        Damage = "damage",
        Pierce = "pierce",
        Soak = "soak",
        Defence = "defence" | "defense",
        Tokens = "defence tokens" | "defence token" | "tokens" | "token",
        Stance = "stance",
        StanceDice = "stance dice" | "stance die",
        Challenges = "challenge symbols" | "challenge symbol",
        Banes = "bane symbols" | "bane symbol" | "banes" | "bane",
        Manoeuvres = "free manoeuvres" | "free manoeuvre",
        TokensOff = "tokens off" | "token off",
        FatigueTaken = "fatigue taken",
        StressTaken = "stress taken",
        FatigueWhenWounded = "fatigue when wounded",
        StressWhenWounded = "stress when wounded",
    }
}

choice! {
    pub enum Ban {
        Red = "red" | "red dice" | "reckless dice",
        Green = "green" | "green dice" | "conservative dice",
        StressRecovery = "stress recovery",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Kind(CheckKind),
    /// A skill, or any check that rests on a characteristic.
    Tests(Ability),
}

choice! {
    pub enum CheckKind {
        Melee = "melee",
        Ranged = "ranged",
        Attack = "attack" | "attacking",
        Physical = "physical",
        Mental = "mental",
        Spell = "spell",
        Blessing = "blessing",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    /// As the bearer's turn begins. Less than 0 is recovery.
    EachTurn(Vec<(Harm, i32)>),
    /// It is one of the results of a critical of this severity.
    Critical(i32),
}

const WHAT: &str = "a die's colour, damage, pierce, soak, defence, tokens, stance, stance dice, challenge symbols, \
    bane symbols, free manoeuvres, tokens off, fatigue or stress taken, or fatigue or stress when wounded";

impl Stat {
    fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Damage | Self::Pierce | Self::Soak => -100..=100,
            Self::Defence | Self::Tokens | Self::Manoeuvres => -10..=10,
            Self::Stance | Self::StanceDice => -10..=-1,
            _ => 1..=10,
        }
    }

    fn noun(self, amount: i32) -> &'static str {
        let is_singular = amount.abs() == 1 && self != Self::Defence;
        self.spellings().get(usize::from(is_singular)).copied().unwrap_or(self.name())
    }
}

impl Change {
    /// Whether it is about how the bearer fares, and no part of a roll's dice or damage.
    pub fn is_of_bearer(self) -> bool {
        matches!(self, Self::No(Ban::StressRecovery))
            || matches!(
                self,
                Self::Number(
                    Stat::Manoeuvres
                        | Stat::TokensOff
                        | Stat::FatigueTaken
                        | Stat::StressTaken
                        | Stat::FatigueWhenWounded
                        | Stat::StressWhenWounded,
                    _
                )
            )
    }

    pub fn is_of_dice(self) -> bool {
        matches!(
            self,
            Self::Dice(..)
                | Self::No(Ban::Red | Ban::Green)
                | Self::Number(Stat::Stance | Stat::StanceDice | Stat::Defence, _)
        )
    }

    /// Takes what an amount counts, as a change of 0.
    fn take_subject(text: &mut Cursor<'_>) -> Option<Self> {
        let stats = Stat::ALL
            .iter()
            .flat_map(|&stat| stat.spellings().iter().map(move |&name| (name, Self::Number(stat, 0))));
        let dice = Colour::ALL.iter().flat_map(|&colour| {
            let names = colour.spellings().iter().copied().chain([&colour.letters()[..1]]);
            names.map(move |name| (name, Self::Dice(colour, 0)))
        });
        let subject = text.longest(stats.chain(dice))?;
        if matches!(subject, Self::Dice(..)) && !text.at_break() {
            text.longest([("dice", ()), ("die", ())]);
        }
        Some(subject)
    }

    fn unknown(at: &Cursor<'_>) -> Refusal {
        let word = at.clone().take_while(|c| !" ,;)".contains(c));
        let hint = did_you_mean(word, Stat::names().chain(Colour::names()));
        at.refusal(format!(
            "{} is nothing that an effect changes.{hint} Give an amount and {WHAT}; or put a reminder in quotes.",
            quoted(word)
        ))
    }
}

impl Terms for Wfrp3 {
    type Change = Change;
    type Fact = Fact;
    type Trigger = Trigger;

    fn read_change(text: &mut Cursor<'_>) -> Result<Change, Refusal> {
        if text.phrase("no") {
            let refusal = "Only red, green or stress recovery may follow no.";
            return text.keyword().map(Change::No).ok_or_else(|| text.refusal(refusal));
        }
        let mut at = text.clone();
        let mut amount = text.signed().or_else(|| text.digits());
        let subject = Change::take_subject(text).ok_or_else(|| Change::unknown(text))?;
        if amount.is_none() && !text.at_break() {
            at = text.clone();
            amount = text.signed();
        }
        Ok(match subject {
            Change::Dice(colour, _) => Change::Dice(colour, at.bounded(colour.name(), amount, -10..=10)?),
            Change::Number(stat, _) => Change::Number(stat, at.bounded(stat.name(), amount, stat.range())?),
            Change::No(_) => subject,
        })
    }

    fn fact_names() -> impl Iterator<Item = (&'static str, Fact)> {
        fn each<C: Choice>(fact: fn(C) -> Fact) -> impl Iterator<Item = (&'static str, Fact)> {
            C::ALL.iter().flat_map(move |&one| one.spellings().iter().map(move |&name| (name, fact(one))))
        }
        each(Fact::Kind)
            .chain(each(|which: Characteristic| Fact::Tests(Ability::Bare(which))))
            .chain(each(|skill: Skill| Fact::Tests(Ability::Skill(skill))))
    }

    fn trigger(text: &mut Cursor<'_>) -> Result<Option<Trigger>, Refusal> {
        if text.phrase("critical") {
            return Ok(Some(Trigger::Critical(text.value("A critical's severity", 0..=20)?)));
        }
        if !text.phrase("each turn") {
            return Ok(None);
        }
        let mut harms = vec![each_turn(text)?];
        while harms.len() < Harm::ALL.len() && take_link(text) {
            harms.push(each_turn(text)?);
        }
        Ok(Some(Trigger::EachTurn(harms)))
    }

    fn objection(clause: &Clause<Self>) -> Option<&'static str> {
        let is_of_turn = matches!(clause.change, Change::Number(Stat::Manoeuvres | Stat::TokensOff, _));
        (is_of_turn && (clause.is_incoming || !clause.when.is_empty()))
            .then_some("This is about a whole turn, and no roll. Leave out when, against and incoming.")
    }

    fn protects(change: &Change) -> bool {
        matches!(change, Change::Number(Stat::Soak | Stat::Defence | Stat::Tokens, _))
    }
}

/// Whether a comma or `and` carries a list on.
fn take_link(text: &mut Cursor<'_>) -> bool {
    let gap = &text.untrimmed()[..text.untrimmed().len() - text.rest().len()];
    !text.is_done() && !gap.contains([';', ')']) && (text.phrase("and") || gap.contains(','))
}

/// Takes `1 stress` or `recover 1 wound`.
fn each_turn(text: &mut Cursor<'_>) -> Result<(Harm, i32), Refusal> {
    let sign = text.longest([("recover", -1), ("suffer", 1)]).unwrap_or(1);
    let count = text.value("What happens each turn", 1..=20)?;
    let refusal = "Each turn can bring fatigue, stress or wounds, as in each turn 1 stress, recover 1 wound.";
    Ok((text.keyword().ok_or_else(|| text.refusal(refusal))?, sign * count))
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dice(colour, count) => write!(f, "{count:+} {colour}"),
            Self::Number(stat, amount) => write!(f, "{amount:+} {}", stat.noun(amount)),
            Self::No(ban) => write!(f, "no {ban}"),
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(kind) => kind.fmt(f),
            Self::Tests(ability) => ability.title().fmt(f),
        }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Critical(severity) => write!(f, "critical {severity}"),
            Self::EachTurn(harms) => {
                let each = |&(harm, count): &(Harm, i32)| {
                    format!("{}{}", if count < 0 { "recover " } else { "" }, harm.counted(count.abs()))
                };
                write!(f, "each turn {}", joined(harms.iter().map(each), ", "))
            }
        }
    }
}
