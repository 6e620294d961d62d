//! A weapon as text: `2d10+5 pen 5 rof S/2/4 range 100 bolt explosive tearing proven 3`.

use std::fmt;

use super::{Ammo, DamageType, Quality, Weapon};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, choice};

const EXAMPLE: &str = "2d10+5 pen 5 rof S/2/4 bolt tearing";

choice! {
    enum Word {
        Pen = "pen" | "penetration",
        Rof = "rof" | "rate-of-fire",
        Range = "range",
        No = "no",
    }
}

impl Weapon {
    /// Reads a whole profile, or with a `base`, changes to it.
    pub fn read(base: Option<Self>, mut text: Cursor<'_>) -> Result<Self, Refusal> {
        let mut weapon = base.unwrap_or(Self { rate_of_fire: [1, 0, 0], ..Self::default() });
        let start = text.clone();
        let mut given = Vec::new();
        while !text.is_done() {
            let at = text.clone();
            let part = weapon.read_part(&mut text)?;
            if given.contains(&part) {
                return Err(at.refusal(format!("The profile gives {part} twice. Keep one.")));
            }
            given.push(part);
        }
        if weapon.dice == 0 {
            return Err(start.refusal(format!("A weapon needs its damage dice. An example: {EXAMPLE}")));
        }
        if weapon.has(Quality::Reliable) && weapon.has(Quality::Unreliable) {
            return Err(start.refusal("A weapon cannot be both reliable and unreliable. Keep one."));
        }
        Ok(weapon)
    }

    /// Returns the name of the part that it read.
    fn read_part(&mut self, text: &mut Cursor<'_>) -> Result<&'static str, Refusal> {
        if let Some(word) = text.keyword::<Word>() {
            match word {
                Word::Pen => self.pen = text.value("pen", 0..=100)?,
                Word::Rof => self.rate_of_fire = rate_of_fire(text)?,
                Word::Range => {
                    self.range = Some(text.value("range", 1..=10_000)?);
                    text.phrase("m");
                }
                Word::No => {
                    let quality = text.keyword::<Quality>();
                    let quality = quality
                        .ok_or_else(|| text.refusal("Name the quality to remove, as in: no tearing"))?;
                    self.qualities[quality as usize] = 0;
                    return Ok(quality.name());
                }
            }
            Ok(word.name())
        } else if let Some(quality) = text.keyword::<Quality>() {
            let rating = quality.top_rating().map(|top| text.value(quality.name(), 0..=top)).transpose()?;
            self.qualities[quality as usize] = rating.unwrap_or(1);
            Ok(quality.name())
        } else if let Some(damage_type) = text.keyword() {
            self.damage_type = Some(damage_type);
            Ok("a damage type")
        } else if let Some(ammo) = text.clone().keyword::<Ammo>() {
            Err(text.refusal(format!("Rounds have their own option. Move this to ammo:{ammo}.")))
        } else if text.clone().take_while(|c| c.is_ascii_alphanumeric() || "/-".contains(c)).contains('/') {
            self.rate_of_fire = rate_of_fire(text)?;
            Ok(Word::Rof.name())
        } else {
            self.read_damage(text)?;
            Ok("damage")
        }
    }

    fn read_damage(&mut self, text: &mut Cursor<'_>) -> Result<(), Refusal> {
        let start = text.clone();
        let dice = text.digits().unwrap_or(1);
        let Some(sides) = text.symbol('d').then(|| text.digits()).flatten() else {
            return Err(start.unknown(
                "a weapon",
                Word::names().chain(Quality::names()).chain(DamageType::names()),
                EXAMPLE,
            ));
        };
        if sides != 10 {
            return Err(start.refusal("Damage is rolled on d10s, as in 2d10+5. Use roll for other dice."));
        }
        self.dice = start.bounded("The count of damage dice", Some(dice), 1..=limits::DAMAGE_DICE)?;
        // Several bonuses add up, as in melee. From -5, so that a roll which causes Fury always adds something.
        let at_bonus = text.clone();
        let bonus = std::iter::from_fn(|| text.signed()).fold(0, i32::saturating_add);
        self.bonus = at_bonus.bounded("The damage bonus", Some(bonus), -5..=500)?;
        Ok(())
    }

    /// `2d10+5`.
    pub fn damage(&self) -> String {
        match self.bonus {
            0 => format!("{}d10", self.dice),
            bonus => format!("{}d10{bonus:+}", self.dice),
        }
    }

    /// `S/2/4`.
    pub fn rates(&self) -> String {
        let [single, semi, full] = self.rate_of_fire;
        let rate = |hits: i32| if hits == 0 { "-".to_owned() } else { hits.to_string() };
        format!("{}/{}/{}", if single == 0 { "-" } else { "S" }, rate(semi), rate(full))
    }

    /// `tearing`, `proven 3`.
    pub fn rated(&self, quality: Quality) -> String {
        match quality.top_rating() {
            Some(_) => format!("{quality} {}", self.rating(quality)),
            None => quality.to_string(),
        }
    }
}

fn rate_of_fire(text: &mut Cursor<'_>) -> Result<[i32; 3], Refusal> {
    let start = text.clone();
    let single = if text.symbol('s') || text.symbol('1') { Some(1) } else { text.symbol('-').then_some(0) };
    let mut burst =
        || text.symbol('/').then(|| text.digits().or_else(|| text.symbol('-').then_some(0))).flatten();
    match (single, burst(), burst()) {
        (Some(single), Some(semi @ ..=limits::HITS), Some(full @ ..=limits::HITS)) if single + semi + full > 0 => {
            Ok([single, semi, full])
        }
        _ => Err(start.refusal(format!(
            "A rate of fire is single/semi/full, as in S/2/4 or -/-/10, with one mode or more and {} hits at most.",
            limits::HITS
        ))),
    }
}

impl fmt::Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} pen {} rof {}", self.damage(), self.pen, self.rates())?;
        let range = self.range.map(|metres| format!("range {metres}"));
        let damage_type = self.damage_type.map(|damage_type| damage_type.to_string());
        let qualities = self.qualities().map(|quality| self.rated(quality));
        range.into_iter().chain(damage_type).chain(qualities).try_for_each(|part| write!(f, " {part}"))
    }
}
