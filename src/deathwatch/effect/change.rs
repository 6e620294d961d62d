//! What a clause does: `+10 hit`, `bs -20`, `+1d10 damage`, `proven 3`, `no reactions`.

use std::fmt;

use super::Amount;
use crate::deathwatch::sheet::KnownSkill;
use crate::deathwatch::{Characteristic, Quality, Talent};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, choice, did_you_mean, joined, listed, quoted};

/// What is tested like a skill, and is on no sheet's list.
const LIKE_SKILLS: [(&str, &str); 3] =
    [("parry", "Parry"), ("focus power", "Focus Power"), ("focus", "Focus Power")];
const BONUSES: [(&str, Characteristic); 6] = [
    ("sb", Characteristic::S),
    ("tb", Characteristic::T),
    ("ab", Characteristic::Ag),
    ("ib", Characteristic::Int),
    ("wpb", Characteristic::Wp),
    ("fb", Characteristic::Fel),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Add(Number, i32),
    /// More d10s of damage.
    Dice(i32),
    /// 1d5 more Magnitude, once in an attack that takes any.
    MagnitudeDie,
    /// The value itself, and so its bonus. It raises none past `most`.
    Characteristic {
        each: Characteristic,
        by: i32,
        most: Option<i32>,
    },
    Bonus(Characteristic, i32),
    /// To the multiplier.
    Unnatural(Characteristic, i32),
    /// A modifier to every test, or to those of one characteristic.
    Tests(Option<Characteristic>, i32),
    Skill(&'static str, i32),
    /// The weapon in hand has it, with this rating.
    Quality(Quality, Option<i32>),
    No(Bar),
    DoubleCover,
    /// A rule with logic of its own holds for the bearer.
    Rule(Talent),
}

choice! {
    /// A number that effects simply add to.
    pub enum Number {
        Hit = "hit" | "to-hit",
        Damage = "damage",
        Pen = "pen" | "penetration",
        Armour = "armour" | "armor",
        /// When a hit causes any.
        CriticalDamage = "critical-damage",
        /// For each hit that wounds a horde.
        Magnitude = "magnitude",
        /// Of semi-auto and full auto.
        RateOfFire = "rate-of-fire" | "rof",
        /// In a multiple attack.
        Attacks = "attacks" | "attack",
        Dodges = "dodges",
        Parries = "parries",
        Initiative = "initiative",
        /// The Fear that the bearer causes.
        Fear = "fear",
    }
}

choice! {
    /// What can follow `no`.
    pub enum Bar {
        Actions = "actions",
        Reactions = "reactions",
        Dodges = "dodges",
        Parries = "parries",
        /// Every attack roll fails.
        Hits = "hits",
        BodyArmour = "body-armour" | "body-armor",
    }
}

impl Number {
    /// Whether it belongs to a hit, so that the target's effects can change it too.
    pub(super) fn is_of_hits(self) -> bool {
        matches!(self, Self::Hit | Self::Damage | Self::Pen | Self::CriticalDamage | Self::Magnitude)
    }
}

/// Each change that takes an amount, by each of its spellings, with 0 for the amount.
fn subjects() -> impl Iterator<Item = (&'static str, Change)> {
    let numbers = Number::ALL
        .iter()
        .flat_map(|&number| number.spellings().iter().map(move |&name| (name, Change::Add(number, 0))));
    let skills = KnownSkill::names().map(|name| (name, name)).chain(LIKE_SKILLS);
    numbers
        .chain(BONUSES.map(|(name, each)| (name, Change::Bonus(each, 0))))
        .chain(["tests", "all tests"].map(|name| (name, Change::Tests(None, 0))))
        .chain(skills.map(|(typed, name)| (typed, Change::Skill(name, 0))))
}

fn subject(text: &mut Cursor<'_>) -> Option<Change> {
    let mut ahead = text.clone();
    let is_unnatural = ahead.phrase("unnatural");
    let Some(each) = ahead.keyword() else { return text.longest(subjects()) };
    *text = ahead;
    let mut goes_on = |word| !text.at_break() && text.phrase(word);
    Some(match () {
        () if is_unnatural => Change::Unnatural(each, 0),
        () if goes_on("tests") => Change::Tests(Some(each), 0),
        () if goes_on("bonus") => Change::Bonus(each, 0),
        () => Change::Characteristic { each, by: 0, most: None },
    })
}

/// With the sign that stood before it.
fn amount(text: &mut Cursor<'_>) -> Option<(i32, Amount)> {
    let mut ahead = text.clone();
    let sign = [('+', 1), ('-', -1)].into_iter().find(|&(symbol, _)| ahead.symbol(symbol));
    let amount = Amount::read(&mut ahead)?;
    *text = ahead;
    Some((sign.map_or(1, |(_, sign)| sign), amount))
}

fn no_subject(text: &Cursor<'_>) -> Refusal {
    let word = text.clone().take_while(|c| !" ,;)".contains(c));
    let all = subjects().map(|(name, _)| name).chain(Quality::names());
    let hint = did_you_mean(word, all.chain(Characteristic::ALL.iter().map(|each| each.help())));
    let wrong = match word {
        "" => "Say what it changes.".to_owned(),
        word => format!("{} is nothing that an effect changes.{hint}", quoted(word)),
    };
    text.refusal(format!(
        "{wrong} Use {}, tests, sb, tb, a characteristic, a skill or a weapon quality, as in: +10 hit when charge",
        joined(Number::names(), ", ")
    ))
}

fn quality(text: &mut Cursor<'_>, quality: Quality, at: &Cursor<'_>) -> Result<Change, Refusal> {
    use Quality::{Bolt, Defensive, Flame, LivingAmmunition, Maximal, Natural};
    let is_its_make = matches!(quality, Bolt | Defensive | Flame | LivingAmmunition | Maximal | Natural);
    if is_its_make || quality.is_for_parry() || !quality.has_rule() {
        return Err(at.refusal(format!(
            "An effect cannot give {quality}. Put it on the weapon, or in quotes as a reminder."
        )));
    }
    let is_bracketed = quality.top_rating().is_some() && text.opens_bracket();
    let rating = quality.top_rating().map(|most| text.value(quality.name(), 1..=most)).transpose()?;
    if is_bracketed {
        text.close_bracket();
    }
    Ok(Change::Quality(quality, rating))
}

impl Change {
    pub(super) fn read(text: &mut Cursor<'_>) -> Result<Self, Refusal> {
        let start = text.clone();
        if text.phrase("no") {
            let bars = || format!("no is followed by {}.", listed(Bar::names(), "or"));
            return text.keyword().map(Self::No).ok_or_else(|| text.refusal(bars()));
        }
        if text.phrase("counts as") {
            let rules = || format!("counts as is followed by {}.", listed(Talent::names(), "or"));
            return text.keyword().map(Self::Rule).ok_or_else(|| text.refusal(rules()));
        }
        if text.phrase("double cover") {
            return Ok(Self::DoubleCover);
        }
        let before = amount(text);
        let Some(subject) = subject(text) else {
            // A number alone is what is wrong, and not the end of the text.
            let at = if text.at_break() { start } else { text.clone() };
            return match text.keyword().filter(|_| before.is_none()) {
                Some(found) => quality(text, found, &at),
                None => Err(no_subject(&at)),
            };
        };
        let at = if before.is_some() { start } else { text.clone() };
        let Some((sign, amount)) = before.or_else(|| (!text.at_break()).then(|| amount(text)).flatten())
        else {
            return Err(at.refusal("This needs an amount, as in: +10 hit"));
        };
        let mut change = subject.by(sign, amount, &at)?;
        if let Self::Characteristic { most, .. } = &mut change
            && text.longest([("up to", ()), ("to", ())]).is_some()
        {
            *most = Some(text.value("The most that it is raised to", 1..=200)?);
        }
        Ok(change)
    }

    /// This change, by the amount that was read `at`.
    fn by(mut self, sign: i32, amount: Amount, at: &Cursor<'_>) -> Result<Self, Refusal> {
        let most = match self {
            Self::Add(Number::Damage, _) if (sign, amount.sides, amount.bonus) == (1, 10, 0) => {
                return at
                    .bounded("The count of dice", Some(amount.dice), 1..=limits::DAMAGE_DICE)
                    .map(Self::Dice);
            }
            Self::Add(Number::Magnitude, _) if (sign, amount) == (1, Amount::D5) => {
                return Ok(Self::MagnitudeDie);
            }
            _ if amount.sides > 0 => {
                return Err(at.refusal("Only +1d10 damage, or more d10s, and +1d5 magnitude are dice. Give a number its own clause."));
            }
            Self::Add(Number::Attacks | Number::Dodges | Number::Parries | Number::Fear, _)
            | Self::Unnatural(..) => 10,
            _ => 200,
        };
        if let Self::Add(_, by)
        | Self::Characteristic { by, .. }
        | Self::Bonus(_, by)
        | Self::Unnatural(_, by)
        | Self::Tests(_, by)
        | Self::Skill(_, by) = &mut self
        {
            *by = at.bounded("The amount", Some(sign * amount.bonus), -most..=most)?;
        }
        Ok(self)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |each: Characteristic| match each {
            Characteristic::Ws | Characteristic::Bs => each.name(),
            _ => each.help(),
        };
        match *self {
            Self::Add(number, by) => write!(f, "{by:+} {}", number.name().replace('-', " ")),
            Self::Dice(dice) => write!(f, "+{dice}d10 damage"),
            Self::MagnitudeDie => f.write_str("+1d5 magnitude"),
            Self::Characteristic { each, by, most: None } => write!(f, "{by:+} {}", name(each)),
            Self::Characteristic { each, by, most: Some(most) } => {
                write!(f, "{by:+} {} up to {most}", name(each))
            }
            Self::Bonus(each, by) => write!(f, "{by:+} {} Bonus", name(each)),
            Self::Unnatural(each, by) => write!(f, "{by:+} Unnatural {}", name(each)),
            Self::Tests(None, by) => write!(f, "{by:+} tests"),
            Self::Tests(Some(each), by) => write!(f, "{by:+} {} tests", name(each)),
            Self::Skill(skill, by) => write!(f, "{by:+} {skill}"),
            Self::Quality(quality, None) => write!(f, "{quality}"),
            Self::Quality(quality, Some(rating)) => write!(f, "{quality} {rating}"),
            Self::No(bar) => write!(f, "no {}", bar.name().replace('-', " ")),
            Self::DoubleCover => f.write_str("double cover"),
            Self::Rule(talent) => write!(f, "counts as {talent}"),
        }
    }
}
