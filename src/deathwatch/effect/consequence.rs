//! What befalls someone, by a trigger or a table's row: `1d5 fatigue, stunned 1, agility or on fire`.

use std::fmt;

use super::Status;
use crate::deathwatch::{Characteristic, DamageType};
use crate::dice::{Dice, Purpose};
use crate::effect::Until;
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, joined};

const EXAMPLES: &str = "1d10 energy past armour, 1d5 wounds, 1 fatigue, heal 1, stunned 1d5, prone, death or ends. \
    A test or a chance may stand first: agility or on fire, willpower -10 to end, 10% death";

/// `3`, `1d5` or `2d10+4`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub dice: i32,
    /// 0 for a plain number.
    pub sides: i32,
    pub bonus: i32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Consequences(pub(super) Vec<Consequence>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Consequence {
    pub(super) gate: Gate,
    pub(super) what: What,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gate {
    Always,
    Percent(i32),
    /// It follows a pass, as in `toughness to heal 1`, or else a failure, as in `agility or on fire`.
    Test {
        each: Characteristic,
        modifier: i32,
        on_pass: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum What {
    /// To the body.
    Damage {
        amount: Amount,
        damage_type: Option<DamageType>,
        past_armour: bool,
        past_toughness: bool,
    },
    Heal(Amount),
    Fatigue(Amount),
    /// For this many rounds.
    Becomes(Status, Option<Amount>),
    Death,
    /// The effect that causes it ends.
    Ends,
}

impl Amount {
    pub const D5: Self = Self { dice: 1, sides: 5, bonus: 0 };

    pub(super) fn read(text: &mut Cursor<'_>) -> Option<Self> {
        let mut ahead = text.clone();
        let count = ahead.digits();
        let dice = if count.is_some() { ahead.untrimmed() } else { ahead.rest() };
        if !dice.strip_prefix(['d', 'D']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            *text = ahead;
            return count.map(|bonus| Self { dice: 0, sides: 0, bonus });
        }
        ahead.symbol('d');
        let sides = ahead.digits()?.max(1);
        let bonus = ahead.untrimmed().starts_with(['+', '-']).then(|| ahead.signed()).flatten();
        *text = ahead;
        Some(Self { dice: count.unwrap_or(1), sides, bonus: bonus.unwrap_or(0) })
    }

    fn checked(text: &mut Cursor<'_>) -> Result<Option<Self>, Refusal> {
        let at = text.clone();
        let Some(amount) = Self::read(text) else { return Ok(None) };
        if amount.sides > 0 {
            if ![5, 10].contains(&amount.sides) {
                return Err(at.refusal("The dice here are d10s or d5s."));
            }
            at.bounded("The count of dice", Some(amount.dice), 1..=limits::DAMAGE_DICE)?;
        }
        at.bounded("The amount", Some(amount.bonus), if amount.sides > 0 { -100 } else { 1 }..=100)?;
        Ok(Some(amount))
    }

    pub(super) fn roll(self, purpose: Purpose, dice: &mut impl Dice) -> Result<i32, Refusal> {
        let faces: Result<i32, _> = (0..self.dice).map(|_| dice.roll(self.sides, purpose)).sum();
        Ok((faces? + self.bonus).max(0))
    }
}

impl Gate {
    fn read(text: &mut Cursor<'_>) -> Result<Self, Refusal> {
        let mut ahead = text.clone();
        if let Some(percent) = ahead.digits().filter(|_| ahead.symbol('%')) {
            let percent = text.bounded("The chance", Some(percent), 1..=100)?;
            *text = ahead;
            return Ok(Self::Percent(percent));
        }
        let Some(each) = text.keyword() else { return Ok(Self::Always) };
        let modifier = text.clone().bounded("The modifier", text.signed().or(Some(0)), -200..=200)?;
        match text.longest([("or", false), ("to", true)]) {
            Some(on_pass) => Ok(Self::Test { each, modifier, on_pass }),
            None => Err(text.refusal("After a test comes or, for what a failure brings, or to, for a pass.")),
        }
    }
}

impl What {
    fn read(text: &mut Cursor<'_>) -> Result<Self, Refusal> {
        let wrong = text.refusal(format!("Say what happens: {EXAMPLES}."));
        let words =
            [("death", Self::Death), ("dead", Self::Death), ("ends", Self::Ends), ("end", Self::Ends)];
        if let Some(what) = text.longest(words) {
            return Ok(what);
        }
        if let Some(status) = text.keyword() {
            let rounds = if text.at_break() { None } else { Amount::checked(text)? };
            text.longest(Until::UNITS.map(|unit| (unit, ())));
            return Ok(Self::Becomes(status, rounds));
        }
        let is_healing = text.phrase("heal");
        let Some(amount) = Amount::checked(text)? else { return Err(wrong) };
        let is_wounds = !text.at_break() && text.longest([("wounds", ()), ("wound", ())]).is_some();
        if is_healing {
            return Ok(Self::Heal(amount));
        }
        if is_wounds {
            return Ok(Self::Damage { amount, damage_type: None, past_armour: true, past_toughness: true });
        }
        if text.phrase("fatigue") {
            return Ok(Self::Fatigue(amount));
        }
        let (damage_type, is_named) = (text.keyword(), text.phrase("damage"));
        let past = text.longest([
            ("past armour", (true, false)),
            ("past armor", (true, false)),
            ("past toughness", (false, true)),
            ("past armour and toughness", (true, true)),
            ("past armor and toughness", (true, true)),
        ]);
        if damage_type.is_none() && past.is_none() && !is_named {
            return Err(wrong);
        }
        let (past_armour, past_toughness) = past.unwrap_or_default();
        Ok(Self::Damage { amount, damage_type, past_armour, past_toughness })
    }
}

impl Consequences {
    /// Reads as far as they are parted by commas.
    pub fn read(text: &mut Cursor<'_>) -> Result<Self, Refusal> {
        let mut all = Vec::new();
        loop {
            all.push(Consequence { gate: Gate::read(text)?, what: What::read(text)? });
            if !text.untrimmed().trim_start().starts_with(',') || text.is_done() {
                return Ok(Self(all));
            }
            if all.len() >= limits::CLAUSES {
                return Err(text.refusal(format!("The limit is {} things at once.", limits::CLAUSES)));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    /// A test, on failing which one is `status`.
    pub fn unless(each: Characteristic, modifier: i32, status: Status) -> Self {
        let gate = Gate::Test { each, modifier, on_pass: false };
        Self(vec![Consequence { gate, what: What::Becomes(status, None) }])
    }

    /// A test, on passing which their cause ends.
    pub fn ended_by(each: Characteristic, modifier: i32) -> Self {
        Self(vec![Consequence { gate: Gate::Test { each, modifier, on_pass: true }, what: What::Ends }])
    }

    pub fn is_certain_death(&self) -> bool {
        self.0.contains(&Consequence { gate: Gate::Always, what: What::Death })
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { sides: 0, bonus, .. } => write!(f, "{bonus}"),
            Self { dice, sides, bonus: 0 } => write!(f, "{dice}d{sides}"),
            Self { dice, sides, bonus } => write!(f, "{dice}d{sides}{bonus:+}"),
        }
    }
}

impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.gate {
            Gate::Always => {}
            Gate::Percent(percent) => write!(f, "{percent}% ")?,
            Gate::Test { each, modifier, on_pass } => {
                let modifier = if modifier == 0 { String::new() } else { format!(" {modifier:+}") };
                write!(f, "{}{modifier} {} ", each.help(), if on_pass { "to" } else { "or" })?;
            }
        }
        match self.what {
            What::Damage { amount, damage_type, past_armour, past_toughness } => {
                let past = match (past_armour, past_toughness) {
                    (false, false) => "",
                    (true, false) => " past armour",
                    (false, true) => " past Toughness",
                    (true, true) => " past armour and Toughness",
                };
                write!(f, "{amount} {}{past}", damage_type.map_or("damage", DamageType::name))
            }
            What::Heal(amount) => write!(f, "heal {amount}"),
            What::Fatigue(amount) => write!(f, "{amount} Fatigue"),
            What::Becomes(status, None) => write!(f, "{status}"),
            What::Becomes(status, Some(rounds)) => write!(f, "{status} {rounds}"),
            What::Death => f.write_str("death"),
            What::Ends if matches!(self.gate, Gate::Test { on_pass: true, .. }) => f.write_str("end"),
            What::Ends => f.write_str("ends"),
        }
    }
}

impl fmt::Display for Consequences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.0, ", "))
    }
}
