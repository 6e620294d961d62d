//! The words that start the parts of a sheet.

use super::lists::List;
use crate::text::{Choice, Cursor, choice};
use crate::wfrp3::gear::starts_pair;
use crate::wfrp3::{Characteristic, Stance, figure};

choice! {
    pub(super) enum Word {
        Soak = "soak" | "soak-value",
        Threshold = "threshold" | "wound-threshold" | "wounds" | "wounds-threshold" | "wt",
        Defence = "defence" | "defense" | "def",
        Henchmen = "henchmen",
        Damage = "damage" | "dmg" | "damage-rating",
        Critical = "cr" | "critical-rating",
        Fortune = "fortune" | "fortune-points" | "fp",
        Ace = "ace" | "a/c/e",
        Aggression = "aggression",
        Cunning = "cunning",
        Expertise = "expertise",
        Power = "power",
        Favour = "favour" | "favor",
        Stance = "stance",
        Track = "track",
        Nemesis = "nemesis",
    }
}

choice! {
    /// What a printed sheet labels, and no roll uses. It is kept as a note.
    pub(super) enum Detail {
        Career = "career",
        Race = "race",
        Rank = "rank",
        Threat = "threat" | "threat-level",
        Experience = "experience" | "xp",
        Corruption = "corruption",
        Encumbrance = "encumbrance",
        Fatigue = "fatigue",
        Stress = "stress",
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
        // Only `A 6 C 1 E 2` as a whole: alone, `C 1` could be a stance.
        if starts_ace_letters(text.clone()) && text.phrase("a") {
            return Some(Self::Word(Word::Ace));
        }
        let word = text.keyword().map(Self::Word);
        word.or_else(|| text.keyword().map(Self::List)).or_else(|| text.keyword().map(Self::Characteristic))
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        Characteristic::names().chain(Word::names()).chain(List::names())
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Characteristic(characteristic) => characteristic.name(),
            Self::Word(word) => word.name(),
            Self::List(list) => list.name(),
        }
    }
}

fn starts_ace_letters(mut text: Cursor<'_>) -> bool {
    ["a", "c", "e"].into_iter().all(|letter| {
        let is_next = text.phrase(letter) && {
            figure::skip_dash(&mut text);
            text.digits().is_some()
        };
        text.symbol('/');
        is_next
    })
}

/// Whether a part that is no list stands next, with its value.
pub(super) fn starts_value(mut text: Cursor<'_>) -> bool {
    let Some(part) = Part::take(&mut text) else { return false };
    figure::skip_dash(&mut text);
    match part {
        Part::List(_) => false,
        Part::Word(Word::Nemesis) => text.at_break() || Part::take(&mut text).is_some(),
        Part::Word(Word::Stance | Word::Track) => Stance::take(&mut text).is_some(),
        Part::Word(Word::Ace | Word::Threshold | Word::Fortune) => text.digits().is_some(),
        Part::Word(_) | Part::Characteristic(_) => !starts_pair(text.clone()) && text.digits().is_some(),
    }
}

/// Whether `strength +1` stands next, and no words that qualify it.
pub(super) fn starts_change(mut text: Cursor<'_>) -> bool {
    matches!(Part::take(&mut text), Some(Part::Word(_) | Part::Characteristic(_)))
        && text.signed().is_some()
        && (text.at_break() || Part::take(&mut text).is_some())
}

/// Takes the words up to the next part or semicolon.
pub(super) fn take_words<'a>(text: &mut Cursor<'a>) -> &'a str {
    let start = text.rest();
    let starts_part = |text: &Cursor<'_>| {
        let mut ahead = text.clone();
        let mut detail = text.clone();
        let is_detail = detail.keyword::<Detail>().is_some() && detail.digits().is_some();
        let is_labelled =
            (Part::take(&mut ahead).is_some() || ahead.keyword::<Detail>().is_some() || ahead.phrase("name"))
                && ahead.untrimmed().starts_with(':');
        is_labelled
            || starts_value(text.clone())
            || starts_change(text.clone())
            || is_detail
            || header(&mut text.clone()).is_some()
    };
    while !text.is_done() && !starts_part(text) {
        text.take_while(|c| !" ;".contains(c));
        if text.untrimmed().starts_with(';') {
            break;
        }
    }
    start[..start.len() - text.untrimmed().len().min(start.len())]
        .trim_matches([' ', ',', ':', '-', '.', '|'])
}

/// Takes a table's row of headings, `St To Ag Int WP Fel`, whose values follow in the same order.
pub(super) fn header(text: &mut Cursor<'_>) -> Option<Vec<Part>> {
    const FEWEST: usize = 3;
    let (mut ahead, mut parts) = (text.clone(), Vec::new());
    loop {
        let mut next = ahead.clone();
        match Part::take(&mut next) {
            Some(Part::List(_) | Part::Word(Word::Nemesis)) | None => break,
            Some(part) if parts.contains(&part) => break,
            Some(part) => parts.push(part),
        }
        ahead = next;
    }
    (parts.len() >= FEWEST).then(|| {
        *text = ahead;
        parts
    })
}
