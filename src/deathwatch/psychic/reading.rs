//! A power's words: `1d10xPR energy pen PR area; agility or on fire`, `sustained; +3xPR armour`.
//!
//! Semicolons part them. A part is the power's own words, its damage, what befalls a target, or else a part of its effect.

use std::fmt::Write as _;
use std::sync::Arc;

use super::{Multiplier, Power, PowerDamage, RatedPower, Resistance};
use crate::deathwatch::formula::{filled, parts, without_multiplier};
use crate::deathwatch::{Armoury, Characteristic, Consequences, Effect, Location, Quality, Weapon};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{Cursor, Reading, choice};

const RATING: &str = "PR";

choice! {
    enum Word {
        Opposed = "opposed",
        Sustained = "sustained",
        AfterBlow = "after-a-blow",
        Area = "area",
        Size = "size-counts",
        ADegree = "a-degree" | "a-dos" | "per-dos" | "per-degree",
        PastArmour = "past-armour" | "past-armor",
        PastToughness = "past-toughness",
        PastBoth = "past-armour-and-toughness" | "past-armor-and-toughness",
    }
}

/// The power's own words, which may stand alone or among those of its damage.
#[derive(Clone, Default)]
struct Marks {
    words: Vec<Word>,
    location: Option<Location>,
    test: Option<(Characteristic, Resistance)>,
    most_targets: Option<i32>,
}

impl Marks {
    /// Takes one, if it stands next.
    fn take(&mut self, text: &mut Cursor<'_>) -> bool {
        let (mut on, mut tested, mut counted) = (text.clone(), text.clone(), text.clone());
        let resistances = [("avoids", Resistance::Avoids), ("halves", Resistance::Halves)];
        if let Some(word) = text.keyword() {
            self.words.push(word);
        } else if let Some(location) = on.phrase("on the").then(|| on.keyword()).flatten() {
            (self.location, *text) = (Some(location), on);
        } else if let Some(test) =
            tested.keyword().and_then(|each| Some((each, tested.longest(resistances)?)))
        {
            (self.test, *text) = (Some(test), tested);
        } else if let Some(most) = counted
            .digits()
            .filter(|_| counted.longest(["targets", "target", "foes"].map(|word| (word, ()))).is_some())
        {
            (self.most_targets, *text) = (Some(most.max(1)), counted);
        } else {
            return false;
        }
        true
    }

    /// Takes all that are in `part`, and returns its other words.
    fn sift(&mut self, part: &str) -> String {
        let (mut text, mut others) = (Cursor::new(part), String::new());
        while !text.is_done() {
            let before = text.untrimmed();
            if !self.take(&mut text) {
                text.take_while(|c| c != ' ' && c != ',');
                others += &before[..before.len() - text.untrimmed().len()];
            }
        }
        others
    }

    fn has(&self, word: Word) -> bool {
        self.words.contains(&word)
    }

    fn damage(&self, weapon: Weapon, is_times_rating: bool) -> Result<PowerDamage, Refusal> {
        let is_flame = weapon.has(Quality::Flame);
        let multiplier = match (is_times_rating, self.has(Word::ADegree)) {
            (true, true) => refuse!("Dice are multiplied by PR or rolled for each degree. Keep one."),
            (true, false) => Some(Multiplier::Rating),
            (false, is_a_degree) => is_a_degree.then_some(Multiplier::Degrees),
        };
        Ok(PowerDamage {
            weapon,
            multiplier,
            is_area: self.has(Word::Area),
            counts_size: self.has(Word::Size),
            past_armour: self.has(Word::PastArmour) || self.has(Word::PastBoth),
            past_toughness: self.has(Word::PastToughness) || self.has(Word::PastBoth),
            location: self.location.or(is_flame.then_some(Location::Body)),
            test: self.test.or(is_flame.then_some((Characteristic::Ag, Resistance::Avoids))),
        })
    }

    fn are_of_damage(&self) -> bool {
        let is_of_any = |word: &Word| matches!(word, Word::Opposed | Word::Sustained);
        self.location.is_some() || self.test.is_some() || !self.words.iter().all(is_of_any)
    }
}

fn starts_with_dice(part: &str) -> bool {
    let sides = part.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['d', 'D']);
    sides.is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit()))
}

fn consequences(text: &mut Cursor<'_>) -> Result<Consequences, Refusal> {
    let all = Consequences::read(text)?;
    if text.is_done() { Ok(all) } else { Err(text.refusal("Only a comma or a ; may stand here.")) }
}

/// Of two readings that failed, the one that got further.
fn further(one: Refusal, other: Refusal) -> Refusal {
    let unread = |refusal: &Refusal| refusal.place().map_or(0, |place| place.after.len());
    if unread(&other) < unread(&one) { other } else { one }
}

/// `words` at this rating.
pub(super) fn effect(name: &str, words: &str, rating: i32) -> Result<Arc<Effect>, Refusal> {
    let words = filled(words, RATING, rating);
    let mut text = Cursor::new(&words);
    let effect = Effect::read(name, &mut text)?;
    if text.is_done() { Ok(effect.into()) } else { Err(text.refusal("This bracket was never opened.")) }
}

impl Power {
    pub const EXAMPLE: &str = "1d10xPR energy pen PR area";

    /// Its first part may start with the name of a weapon in `armoury`. `text` must already be plain.
    pub fn read(text: &str, armoury: &dyn Armoury) -> Result<Self, Refusal> {
        let first = parts(text).next().unwrap_or_default();
        let base = armoury.named(first).map(|(_, weapon, rest)| (weapon, first.len() - rest.len()));
        let power = Self { name: "Power".into(), text: text.to_owned(), base, least: RatedPower::default() };
        let least = power.at(1)?;
        power.at(limits::PSY_RATING)?;
        Ok(Self { least, ..power })
    }

    pub fn at(&self, rating: i32) -> Result<RatedPower, Refusal> {
        let (mut rated, mut marks, mut weapon) = (RatedPower::default(), Marks::default(), None);
        for (place, written) in parts(&self.text).enumerate() {
            let base = self.base.as_ref().filter(|_| place == 0);
            let written = &written[base.map_or(0, |&(_, name)| name)..];
            let unmultiplied = without_multiplier(written, RATING);
            let part = filled(unmultiplied.as_deref().unwrap_or(written), RATING, rating);
            let (mut text, mut with_own) = (Cursor::new(&part), marks.clone());
            let others = with_own.sift(&part);
            if weapon.is_none() && (base.is_some() || starts_with_dice(others.trim_start())) {
                let read = match base {
                    Some((base, _)) => base.clone().changed(&others),
                    None => Weapon::read(&others, &(), Reading::Typed).map(|(weapon, _)| weapon),
                };
                match (read, consequences(&mut text)) {
                    (Ok(read), _) => (weapon, marks) = (Some((read, unmultiplied.is_some())), with_own),
                    (Err(_), Ok(befalls)) if unmultiplied.is_none() => rated.befalls.extend(befalls),
                    (Err(refusal), _) => return Err(refusal),
                }
            } else if unmultiplied.is_some() && !part.starts_with('"') {
                return Err(text.refusal("PR multiplies only the dice that a power's damage starts with."));
            } else if others.is_empty() {
                marks = with_own;
            } else if text.phrase("costs") {
                rated.costs.extend(consequences(&mut text)?);
            } else {
                match (effect(&self.name, written, rating), consequences(&mut text)) {
                    (_, Ok(befalls)) => rated.befalls.extend(befalls),
                    (Ok(_), _) => _ = write!(rated.effect_words, "{written}; "),
                    (Err(one), Err(other)) => return Err(further(one, other)),
                }
            }
        }
        self.settle(rated, &marks, weapon, rating)
    }

    fn settle(
        &self,
        mut rated: RatedPower,
        marks: &Marks,
        weapon: Option<(Weapon, bool)>,
        rating: i32,
    ) -> Result<RatedPower, Refusal> {
        rated.damage =
            weapon.map(|(weapon, is_times_rating)| marks.damage(weapon, is_times_rating)).transpose()?;
        (rated.is_opposed, rated.is_sustained) = (marks.has(Word::Opposed), marks.has(Word::Sustained));
        rated.follows_blow = marks.has(Word::AfterBlow);
        rated.most_targets = marks.most_targets.or(rated.follows_blow.then_some(1));
        if rated.is_sustained || !rated.effect_words.is_empty() {
            rated.effect = Some(effect(&self.name, &rated.effect_words, rating)?);
        }
        if rated.damage.is_none() && marks.are_of_damage() {
            refuse!(
                "Some of those words are about damage, and this power has none. Add it, as in: {}",
                Self::EXAMPLE
            );
        }
        if rated.damage.is_none() && rated.effect_words.is_empty() && rated.befalls.is_empty() {
            refuse!(
                "A power needs damage, as in {}, or an effect, as in: sustained; +3xPR armour",
                Self::EXAMPLE
            );
        }
        if rated.is_sustained
            && rated.effect.iter().any(|effect| effect.lasts != crate::effect::Until::default())
        {
            refuse!("A sustained power lasts until its psyker stops it. Leave its rounds out, or sustained.");
        }
        Ok(rated)
    }
}
