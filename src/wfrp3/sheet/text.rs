//! A sheet as one line: `strength 5w toughness 4 threshold 14 stance r1; weapons: great weapon`.

use std::fmt;

use super::lists::{self, List};
use super::{Item, Library, Rating, Sheet};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, choice, joined, listed, quoted};
use crate::wfrp3::{Characteristic, Resource, Stance, Track};

const EXAMPLE: &str = "toughness 4 soak 2 threshold 12";

/// A Deathwatch characteristic is a percentage, and always more than this.
const HIGHEST_USUAL: i32 = 12;

choice! {
    pub(super) enum Word {
        Soak = "soak",
        Threshold = "threshold" | "wound-threshold" | "wounds",
        Defence = "defence" | "defense",
        Henchmen = "henchmen",
        Damage = "damage",
        Critical = "cr",
        Fortune = "fortune",
        Ace = "ace" | "a/c/e",
        Power = "power",
        Favour = "favour" | "favor",
        Stance = "stance",
        Track = "track",
        Nemesis = "nemesis",
    }
}

/// What starts a part of a sheet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Characteristic(Characteristic),
    Word(Word),
    List(List),
}

impl Part {
    pub(super) fn take(text: &mut Cursor<'_>) -> Option<Self> {
        let word = text.keyword().map(Self::Word);
        word.or_else(|| text.keyword().map(Self::List)).or_else(|| text.keyword().map(Self::Characteristic))
    }

    fn names() -> impl Iterator<Item = &'static str> {
        Characteristic::names().chain(Word::names()).chain(List::names())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Characteristic(characteristic) => characteristic.name(),
            Self::Word(word) => word.name(),
            Self::List(list) => list.name(),
        }
    }
}

/// `5`, or `5w` with a fortune die.
fn rating(text: &mut Cursor<'_>, characteristic: Characteristic) -> Result<Rating, Refusal> {
    let most = if characteristic == Characteristic::Toughness { 100 } else { limits::POOL_DICE };
    let letters = text.rest().trim_start_matches(|c: char| c.is_ascii_digit());
    let letters = letters.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let value = text.value(characteristic.name(), 0..=most)?;
    let is_fortune = letters.len() <= 5 && letters.chars().all(|c| c.eq_ignore_ascii_case(&'w'));
    let fortune_dice = if is_fortune && !letters.is_empty() { text.take(letters.len()).len() } else { 0 };
    Ok(Rating { value, fortune_dice: fortune_dice as i32 })
}

/// Refuses the next word and every later one that is no part of a sheet.
fn unknown(at: &Cursor<'_>) -> Refusal {
    let (mut text, mut words) = (at.clone(), Vec::new());
    while !text.is_done() && words.len() < 10 {
        match Part::take(&mut text) {
            Some(Part::List(_)) => break,
            Some(Part::Word(Word::Stance | Word::Track)) => drop(text.take_while(|c| c != ' ')),
            Some(_) => {}
            None => {
                let word = text.take_while(|c| !" ,:;".contains(c));
                words.extend(word.starts_with(char::is_alphabetic).then(|| quoted(word)));
            }
        }
    }
    if words.len() < 2 {
        return at.unknown("a WFRP3 sheet", Part::names(), EXAMPLE);
    }
    at.refusal(format!("{} are not part of a WFRP3 sheet. An example: {EXAMPLE}", listed(words, "and")))
}

impl Sheet {
    /// Whether `text` starts as this game's sheets do.
    pub fn starts(mut text: Cursor<'_>) -> bool {
        if text.phrase("wounds") {
            return false;
        }
        let is_shared = text.clone().phrase("toughness");
        match Part::take(&mut text) {
            Some(Part::Word(Word::Power | Word::Damage) | Part::List(_)) | None => false,
            Some(Part::Word(_)) => true,
            Some(Part::Characteristic(_)) if is_shared => !text.phrase("bonus"),
            Some(Part::Characteristic(_)) => text.digits().is_some_and(|value| value <= HIGHEST_USUAL),
        }
    }

    /// Reads a whole sheet, or with a `base`, changes to it.
    pub fn read(base: Option<Self>, mut text: Cursor<'_>, library: &impl Library) -> Result<Self, Refusal> {
        let start = text.clone();
        let mut sheet = base.unwrap_or_default();
        let mut given = Vec::new();
        while !text.is_done() {
            let at = text.clone();
            let part = Part::take(&mut text).ok_or_else(|| unknown(&at))?;
            if given.contains(&part) && !matches!(part, Part::List(List::Notes | List::Skills)) {
                return Err(at.refusal(format!("The sheet gives {} twice. Keep one.", part.name())));
            }
            given.push(part);
            match part {
                Part::Characteristic(which) => {
                    sheet.characteristics.insert(which, rating(&mut text, which)?);
                }
                Part::Word(word) => sheet.read_word(word, &mut text)?,
                Part::List(list) => lists::read(&mut sheet, list, &mut text, library)?,
            }
            text.take_while(|c| c == '.');
        }
        sheet.drop_what_was_replaced(&given);
        sheet.checked().map_err(|problem| start.refusal(problem))
    }

    fn read_word(&mut self, word: Word, text: &mut Cursor<'_>) -> Result<(), Refusal> {
        let mut value = |range| text.value(word.name(), range).map(Some);
        match word {
            Word::Soak => self.soak = value(0..=100)?,
            Word::Threshold => self.threshold = value(0..=limits::WOUNDS)?,
            Word::Defence => self.defence = value(0..=limits::POOL_DICE)?,
            Word::Henchmen => self.henchmen = value(1..=100)?,
            Word::Damage => self.damage = value(0..=100)?,
            Word::Critical => self.critical_rating = value(1..=20)?,
            Word::Power => self.power = value(0..=100)?,
            Word::Favour => self.favour = value(0..=100)?,
            Word::Fortune => self.points[Resource::Fortune] = text.value("fortune", 0..=100)?,
            Word::Ace => {
                for resource in Resource::ACE {
                    text.symbol('/');
                    self.points[resource] = text.value("Each part of ace, as in 6/1/2,", 0..=100)?;
                }
            }
            Word::Stance => {
                let stance = Stance::take(text);
                self.stance =
                    stance.ok_or_else(|| text.refusal("A stance is neutral, c2, r1 or the like."))?;
            }
            Word::Track => self.track = Some(Track::take(text)?),
            Word::Nemesis => self.is_nemesis = true,
        }
        Ok(())
    }

    /// A change wins over what the base said another way.
    fn drop_what_was_replaced(&mut self, given: &[Part]) {
        let gives = |word| given.contains(&Part::Word(word));
        if given.contains(&Part::List(List::Armour)) {
            self.soak = self.soak.filter(|_| gives(Word::Soak));
            self.defence = self.defence.filter(|_| gives(Word::Defence));
        }
        if gives(Word::Henchmen) && !gives(Word::Threshold) {
            self.threshold = None;
        }
        if self.armour.is_empty() {
            (self.soak, self.defence) = (Some(self.soak()), self.defence.filter(|&defence| defence > 0));
        }
    }

    fn checked(self) -> Result<Self, String> {
        let toughness = self.characteristic(Characteristic::Toughness);
        if self.characteristics.is_empty() || (self.henchmen.is_some() && toughness.unwrap_or(0) == 0) {
            return Err(format!(
                "A target needs its toughness, and henchmen 1 or more. An example: {EXAMPLE}"
            ));
        }
        match self.track {
            Some(track) if !track.contains(self.stance) => {
                Err(format!("The stance {} is off the track {track}. Change one of them.", self.stance))
            }
            _ => Ok(self),
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.value, "w".repeat(self.fortune_dice as usize))
    }
}

impl<T: fmt::Display> fmt::Display for Item<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) if self.is_listed => f.write_str(name),
            Some(name) => write!(f, "{name} ({})", self.profile),
            None => self.profile.fmt(f),
        }
    }
}

/// Text that reads back as the same sheet, given the same library.
impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn each<T: ToString>(items: &[T]) -> Vec<String> {
            items.iter().map(T::to_string).collect()
        }
        let number = |number: Option<i32>| number.map(|number| number.to_string());
        let ace = Resource::ACE.map(|resource| self.points[resource]);
        let words = [
            (Word::Soak, number(self.soak)),
            (Word::Threshold, number(self.threshold)),
            (Word::Defence, number(self.defence)),
            (Word::Henchmen, number(self.henchmen)),
            (Word::Damage, number(self.damage)),
            (Word::Critical, number(self.critical_rating)),
            (Word::Fortune, number(Some(self.points[Resource::Fortune]).filter(|&points| points > 0))),
            (Word::Ace, (ace != [0; 3]).then(|| joined(ace, "/"))),
            (Word::Power, number(self.power)),
            (Word::Favour, number(self.favour)),
            (Word::Stance, self.stance.side().map(|_| self.stance.to_string())),
            (Word::Track, self.track.map(|track| track.to_string())),
        ];
        let ratings = self.characteristics.iter().map(|(which, rating)| format!("{which} {rating}"));
        let words = words.into_iter().filter_map(|(word, value)| Some(format!("{word} {}", value?)));
        let nemesis = self.is_nemesis.then(|| Word::Nemesis.to_string());
        f.write_str(&joined(ratings.chain(words).chain(nemesis), " "))?;

        let defend = match self.defend.as_deref() {
            Some([]) => vec!["none".to_owned()],
            defend => each(defend.unwrap_or_default()),
        };
        let lists = [
            (List::Skills, self.skills.iter().map(|(skill, level)| format!("{skill} {level}")).collect()),
            (List::Weapons, each(&self.weapons)),
            (List::Armour, each(&self.armour)),
            (List::Cards, [each(&self.cards), each(&self.defences)].concat()),
            (List::Defend, defend),
            (List::Notes, self.notes.iter().map(|note| format!("\"{note}\"")).collect()),
        ];
        let mut lists = lists.into_iter().filter(|(_, entries)| !entries.is_empty());
        lists.try_for_each(|(list, entries)| write!(f, "; {list}: {}", entries.join(", ")))
    }
}
