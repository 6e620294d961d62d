//! How a text shows itself to be a WFRP3 sheet, and the name that may come before its values.

use super::part::{Part, Word, header, take_words};
use super::reading::Draft;
use super::{Finder, Sheet};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{self, Choice, Cursor};
use crate::wfrp3::{Characteristic, figure};

/// A Deathwatch characteristic is a percentage, and always more than this.
const HIGHEST_USUAL: i32 = 12;

/// How some words stand to the names of the sheets that there are.
#[derive(PartialEq, PartialOrd)]
pub enum Likeness {
    None,
    /// They start with one: `Orc Warboss`, or `orc` and a misspelt word.
    Longer,
    /// They could be this one misspelt.
    Close(String),
    /// They name one, so what follows is changes to it.
    Same,
}

impl Sheet {
    /// Whether `text` is written as this game's sheets are.
    pub fn starts(text: Cursor<'_>) -> bool {
        starts_with_part(text.clone()) || has_own_values(text)
    }

    /// Reads a whole sheet, with the name that it gives itself.
    pub fn read_labelled(
        text: &Cursor<'_>,
        library: &impl Finder,
        likeness: impl Fn(&str) -> Likeness,
    ) -> Result<(Self, Option<String>), Refusal> {
        let named = |draft: Draft<'_>, label: Option<&str>| {
            let name = draft.name.or(label).map(|name| text::clip(name, limits::NAME_CHARS));
            Ok((draft.finish(text)?, name))
        };
        let refusal = match Draft::read(None, text.clone(), library) {
            Ok(draft) => return named(draft, None),
            Err(refusal) => refusal,
        };
        let mut values = text.clone();
        let label = take_words(&mut values);
        let (name, remark) =
            label.split_once('(').map_or((label, None), |(name, remark)| (name.trim(), Some(remark)));
        let likeness = likeness(name);
        if !is_name(name) || likeness == Likeness::Same || values.is_done() {
            return Err(refusal);
        }
        let refusal = match &likeness {
            Likeness::Close(meant) => {
                let hint = text::did_you_mean(name, [meant.as_str()]);
                Refusal::new(format!("No creature is called {}.{hint}", text::quoted(name)))
            }
            _ => refusal,
        };
        let mut draft = match Draft::read(None, values, library) {
            Ok(draft) => draft,
            Err(later) => return Err(if likeness == Likeness::None { later } else { refusal }),
        };
        // A few values are more likely changes to a sheet that was meant to be found.
        let characteristics =
            draft.given.iter().filter(|part| matches!(part, Part::Characteristic(_))).count();
        let can_fall =
            [Word::Threshold, Word::Henchmen].iter().any(|&word| draft.given.contains(&Part::Word(word)));
        let is_whole = match likeness {
            Likeness::None => characteristics >= 3 || characteristics > 0 && can_fall,
            Likeness::Longer => characteristics >= 3 && can_fall,
            Likeness::Same | Likeness::Close(_) => characteristics == Characteristic::ALL.len(),
        };
        if !is_whole {
            return Err(refusal);
        }
        if let Some(remark) = remark {
            draft.read_brackets(remark.trim_end_matches(')'), library);
        }
        named(draft, Some(name))
    }
}

/// Not `strenght 5`, `nemsis` or `weapons grate axe`.
fn is_name(words: &str) -> bool {
    let is_slip = |word: &str| {
        Part::names().any(|name| name.len() > 5 && strsim::damerau_levenshtein(&text::key(word), name) == 1)
    };
    let starts_part = |word: &str| {
        matches!(
            Part::take(&mut Cursor::new(word)),
            Some(Part::List(_) | Part::Word(Word::Stance | Word::Track | Word::Henchmen))
        )
    };
    words.starts_with(char::is_alphabetic)
        && !words.contains(|c: char| c.is_ascii_digit() || "+:;".contains(c))
        && !words.split(' ').any(|word| is_slip(word) || starts_part(word))
}

fn starts_with_part(mut text: Cursor<'_>) -> bool {
    // Deathwatch has these too.
    if text.phrase("wounds") || text.phrase("fp") {
        return false;
    }
    let is_shared = text.clone().phrase("toughness");
    match Part::take(&mut text) {
        Some(Part::Word(Word::Power | Word::Damage) | Part::List(_)) | None => false,
        Some(Part::Word(_)) => true,
        Some(Part::Characteristic(_)) if is_shared => !text.phrase("bonus"),
        Some(Part::Characteristic(_)) => {
            figure::skip_dash(&mut text);
            text.digits().is_some_and(|value| value <= HIGHEST_USUAL)
        }
    }
}

/// Whether, whatever comes first, its characteristics are small and it has more that only this game has.
fn has_own_values(mut text: Cursor<'_>) -> bool {
    use Characteristic::{Strength, Toughness};
    let (mut small, mut has_own_word) = (Vec::new(), false);
    while !text.is_done() {
        if header(&mut text.clone()).is_some_and(|parts| parts.contains(&Part::Word(Word::Ace))) {
            return true;
        }
        let mut ahead = text.clone();
        let part = Part::take(&mut ahead);
        figure::skip_dash(&mut ahead);
        match (part, ahead.clone().digits()) {
            (Some(Part::List(_)), _) if ahead.untrimmed().starts_with(':') => break,
            (Some(Part::Characteristic(_)), Some(value)) if value > HIGHEST_USUAL => return false,
            (Some(Part::Characteristic(which)), Some(..10)) => small.push(which),
            (Some(Part::Word(Word::Soak | Word::Henchmen | Word::Ace | Word::Defence)), Some(_)) => {
                has_own_word = true;
            }
            (Some(Part::Word(Word::Threshold)), Some(_)) => has_own_word |= !text.clone().phrase("wounds"),
            _ => {}
        }
        text.take_while(|c| !" ,;".contains(c));
    }
    has_own_word && !small.is_empty() || small.contains(&Strength) && small.contains(&Toughness)
}
