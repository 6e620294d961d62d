//! Reads a sheet, as people type it and as the books print it.

use std::ops::RangeInclusive;

use super::lists::{self, List};
use super::part::{Detail, Part, Word, header, take_words};
use super::{Finder, Rating, Sheet};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, listed, quoted};
use crate::wfrp3::{Characteristic, Resource, Stance, Track, figure};

const EXAMPLE: &str = "toughness 4 soak 2 threshold 12";

/// What stands for a fortune die after a characteristic.
const FORTUNE_MARKS: &str = "wW□■▫◻⬜";

/// A sheet as far as it has been read.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    sheet: Sheet,
    pub given: Vec<Part>,
    /// A name that was given inside the text.
    pub name: Option<&'a str>,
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

/// What the brackets that open next hold, and the text after them.
fn bracketed<'a>(text: &Cursor<'a>) -> Option<(&'a str, Cursor<'a>)> {
    let gap = &text.untrimmed()[..text.untrimmed().len() - text.rest().len()];
    let is_open = gap.trim_end().ends_with('(');
    let mut after = text.clone();
    let inside = after.take(text.rest().find(')').filter(|_| is_open)?);
    Some((inside.trim(), after))
}

impl Sheet {
    /// Reads a whole sheet, or with a `base`, changes to it.
    pub fn read(base: Option<Self>, text: Cursor<'_>, library: &impl Finder) -> Result<Self, Refusal> {
        let start = text.clone();
        Draft::read(base, text, library)?.finish(&start)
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
}

impl<'a> Draft<'a> {
    pub fn read(base: Option<Sheet>, mut text: Cursor<'a>, library: &impl Finder) -> Result<Self, Refusal> {
        let mut draft = Self { sheet: base.unwrap_or_default(), given: Vec::new(), name: None };
        while !text.is_done() {
            let at = text.clone();
            if let Some((inside, after)) = bracketed(&text) {
                draft.read_brackets(inside, library);
                text = after;
            } else {
                draft.read_next(&mut text, library)?;
            }
            if draft.sheet.notes.len() > limits::SHEET_LIST {
                return Err(
                    at.refusal(format!("The limit is {} notes a sheet. Remove some.", limits::SHEET_LIST))
                );
            }
            if bracketed(&text).is_none() && text.rest().starts_with(['.', '|']) {
                text.take_while(|c| ".|".contains(c));
            }
        }
        Ok(draft)
    }

    pub fn finish(self, start: &Cursor<'_>) -> Result<Sheet, Refusal> {
        let mut sheet = self.sheet;
        sheet.drop_what_was_replaced(&self.given);
        let toughness = sheet.characteristic(Characteristic::Toughness).unwrap_or(0);
        if sheet.characteristics.is_empty() || (sheet.henchmen.is_some() && toughness == 0) {
            let needs = "A target needs its toughness, and henchmen 1 or more";
            return Err(start.refusal(format!("{needs}. An example: {EXAMPLE}")));
        }
        if let Some(track) = sheet.track.filter(|track| !track.contains(sheet.stance)) {
            let stance = sheet.stance;
            return Err(
                start.refusal(format!("The stance {stance} is off the track {track}. Change one of them."))
            );
        }
        Ok(sheet)
    }

    /// Brackets hold parts of the sheet, or else a remark.
    pub fn read_brackets(&mut self, inside: &'a str, library: &impl Finder) {
        let (mut tried, mut text) = (self.clone(), Cursor::new(inside));
        while !text.is_done() {
            if tried.read_next(&mut text, library).is_err() {
                return self.sheet.add_note(inside);
            }
        }
        *self = tried;
    }

    fn read_next(&mut self, text: &mut Cursor<'a>, library: &impl Finder) -> Result<(), Refusal> {
        let at = text.clone();
        if let Some(parts) = header(text) {
            let name = text.take_while(|c| !c.is_ascii_digit()).trim();
            self.name = self.name.or(Some(name).filter(|name| !name.is_empty()));
            return parts.into_iter().try_for_each(|part| self.read_part(part, &at, text, library));
        }
        if let Some(part) = Part::take(text) {
            return self.read_part(part, &at, text, library);
        }
        if text.phrase("name") && text.untrimmed().starts_with(':') {
            self.name = Some(take_words(text)).filter(|name| !name.is_empty());
            return Ok(());
        }
        *text = at.clone();
        let detail = text.keyword::<Detail>().ok_or_else(|| unknown(&at))?;
        let value = match text.rest().starts_with(|c: char| c.is_ascii_digit()) {
            true => text.take_while(|c| c.is_ascii_digit() || c == '/'),
            false if text.untrimmed().starts_with(':') => take_words(text),
            false => return Err(unknown(&at)),
        };
        if !["", "0"].contains(&value) {
            self.sheet.add_note(&format!("{detail} {value}"));
        }
        Ok(())
    }

    fn give(&mut self, part: Part, at: &Cursor<'_>) -> Result<(), Refusal> {
        if self.given.contains(&part)
            && !matches!(part, Part::List(List::Notes | List::Skills | List::Talents | List::Effects))
        {
            return Err(at.refusal(format!("The sheet gives {} twice. Keep one.", part.name())));
        }
        self.given.push(part);
        Ok(())
    }

    fn read_part(
        &mut self,
        part: Part,
        at: &Cursor<'_>,
        text: &mut Cursor<'_>,
        library: &impl Finder,
    ) -> Result<(), Refusal> {
        self.give(part, at)?;
        figure::skip_dash(text);
        if text.clone().signed().is_some() && self.lacks(part) && !library.is_stored() {
            let name = part.name();
            return Err(at.refusal(format!(
                "A sign makes a change, and the sheet has no {name} to change. Leave the sign out."
            )));
        }
        match part {
            Part::Characteristic(which) => self.read_rating(which, text),
            Part::Word(word) => self.read_word(word, text),
            Part::List(list) => {
                lists::read(&mut self.sheet, list, text, library)?;
                if list == List::Armour {
                    self.sheet.drop_what_was_replaced(&self.given);
                }
                Ok(())
            }
        }
    }

    /// Whether it has no number for a sign to change. Damage is printed with one.
    fn lacks(&self, part: Part) -> bool {
        let sheet = &self.sheet;
        match part {
            Part::Characteristic(which) => sheet.characteristic(which),
            Part::Word(Word::Threshold) => sheet.threshold,
            Part::Word(Word::Henchmen) => sheet.henchmen,
            Part::Word(Word::Critical) => sheet.critical_rating,
            Part::Word(_) | Part::List(_) => return false,
        }
        .is_none()
    }

    /// `5`, `5w` with a fortune die, or `5 (4)` as a creature's line prints it.
    fn read_rating(&mut self, which: Characteristic, text: &mut Cursor<'_>) -> Result<(), Refusal> {
        let most = if which == Characteristic::Toughness { 100 } else { limits::POOL_DICE };
        let before =
            self.sheet.characteristics.get(&which).copied().filter(|_| text.clone().signed().is_some());
        let value = figure::read(text, which.name(), before.map(|rating| rating.value), 0..=most)?;
        let marks = text
            .untrimmed()
            .split(|c: char| !c.is_alphabetic() && !FORTUNE_MARKS.contains(c))
            .next()
            .unwrap_or_default();
        let mut fortune_dice = before.map_or(0, |rating| rating.fortune_dice);
        if (1..=5 - fortune_dice as usize).contains(&marks.chars().count())
            && marks.chars().all(|c| FORTUNE_MARKS.contains(c))
        {
            fortune_dice += text.take(marks.len()).chars().count() as i32;
        }
        self.sheet.characteristics.insert(which, Rating { value, fortune_dice });

        let word = match which {
            Characteristic::Strength => Word::Damage,
            Characteristic::Toughness => Word::Soak,
            Characteristic::Agility => Word::Defence,
            _ => return Ok(()),
        };
        if bracketed(text)
            .is_some_and(|(inside, _)| inside.bytes().all(|byte| byte.is_ascii_digit()) && !inside.is_empty())
        {
            self.give(Part::Word(word), text)?;
            self.read_word(word, text)?;
        }
        Ok(())
    }

    /// A number, or `9/13`: so much left of the second.
    fn read_left_of(
        &mut self,
        word: Word,
        before: Option<i32>,
        range: RangeInclusive<i32>,
        text: &mut Cursor<'_>,
    ) -> Result<i32, Refusal> {
        let first = figure::read(text, word.name(), before, range.clone())?;
        if !text.symbol('/') {
            return Ok(first);
        }
        let second = text.value(word.name(), range)?;
        if first != second {
            let name = if word == Word::Threshold { "wounds" } else { word.name() };
            self.sheet.add_note(&format!("the {} in {name} {first}/{second}", first.min(second)));
        }
        Ok(first.max(second))
    }

    fn read_word(&mut self, word: Word, text: &mut Cursor<'_>) -> Result<(), Refusal> {
        let sheet = &mut self.sheet;
        let mut value = |before, range| figure::read(text, word.name(), before, range);
        match word {
            Word::Soak => sheet.soak = Some(value(Some(sheet.soak()), 0..=100)?),
            Word::Defence => sheet.defence = Some(value(Some(sheet.defence()), 0..=limits::POOL_DICE)?),
            Word::Henchmen => sheet.henchmen = Some(value(sheet.henchmen, 1..=100)?),
            Word::Damage => sheet.damage = Some(value(sheet.damage, 0..=100)?),
            Word::Critical => sheet.critical_rating = Some(value(sheet.critical_rating, 1..=20)?),
            Word::Power => sheet.power = Some(value(sheet.power, 0..=100)?),
            Word::Favour => sheet.favour = Some(value(sheet.favour, 0..=100)?),
            Word::Threshold => {
                self.sheet.threshold =
                    Some(self.read_left_of(word, self.sheet.threshold, 0..=limits::WOUNDS, text)?);
            }
            Word::Fortune => {
                let before = Some(sheet.points[Resource::Fortune]);
                self.sheet.points[Resource::Fortune] = self.read_left_of(word, before, 0..=100, text)?;
            }
            Word::Aggression | Word::Cunning | Word::Expertise => {
                let points = &mut sheet.points[Resource::ACE[word as usize - Word::Aggression as usize]];
                *points = value(Some(*points), 0..=100)?;
            }
            Word::Ace => {
                for resource in Resource::ACE {
                    text.symbol('/');
                    text.phrase(&resource.name()[..1]);
                    let points = &mut sheet.points[resource];
                    *points = figure::read(text, "each part of ace, as in 6/1/2,", Some(*points), 0..=100)?;
                }
            }
            Word::Stance => {
                let stance = Stance::take(text);
                sheet.stance =
                    stance.ok_or_else(|| text.refusal("A stance is neutral, c2, r1 or the like."))?;
            }
            Word::Track => sheet.track = Some(Track::take(text)?),
            Word::Nemesis => sheet.is_nemesis = true,
        }
        Ok(())
    }
}
