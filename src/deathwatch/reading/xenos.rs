//! Whether a sheet is of an alien. No book says so, and Righteous Fury depends on it.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Reader;
use super::draft::SheetDraft;
use super::token::{Gap, Token, TokenKind};
use super::word::{SheetWord, SmallWord, Word};
use crate::deathwatch::{Arm, Quality, Sheet};
use crate::text::{self, Cursor};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Signs {
    traits: Vec<String>,
    weapons: Vec<String>,
    aliens: Vec<String>,
    others: Vec<String>,
    enemies: Vec<String>,
    attitudes: Vec<String>,
    labels: Vec<String>,
}

static SIGNS: LazyLock<Signs> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../config/deathwatch/xenos.toml")).expect("a test reads the signs")
});

fn mentions(words: &str, signs: &[String]) -> bool {
    let starts = words.match_indices([' ', '-', '(', '"']).map(|(at, _)| at + 1).chain([0]);
    starts.map(|at| Cursor::new(&words[at..])).any(|rest| {
        signs.iter().any(|sign| rest.clone().phrase(sign) || rest.clone().phrase(&format!("{sign}s")))
    })
}

/// Whether a name is an alien's, if it tells.
fn by_name(name: &str) -> Option<bool> {
    let (is_alien, is_other) = (mentions(name, &SIGNS.aliens), mentions(name, &SIGNS.others));
    (is_alien != is_other && !(is_alien && mentions(name, &SIGNS.enemies))).then_some(is_alien)
}

fn by_note(note: &str) -> Option<bool> {
    let (name, rest) = note.split_once([':', '(']).unwrap_or((note, ""));
    let key = text::key(name);
    let is_among = |signs: &[String]| signs.iter().any(|sign| text::has_key(sign, &key));
    if is_among(&SIGNS.labels) { by_name(rest) } else { is_among(&SIGNS.traits).then_some(true) }
}

/// Whether a note is only a sign of what the creature is, and so has been applied.
pub(super) fn is_sign(note: &str) -> bool {
    note.split(' ').count() <= 3 && by_note(note).is_some()
}

/// Whether a note is no more than the name of a kind of creature.
pub(in crate::deathwatch) fn is_species(note: &str) -> bool {
    SIGNS.aliens.iter().chain(&SIGNS.others).any(|name| text::is_same_name(name, note))
}

/// Takes a `xenos` or `not xenos` that was added to the end of a text, whatever that ends in.
pub(super) fn last_word(input: &mut &[Token]) -> Option<bool> {
    let [.., before, last] = **input else { return None };
    let is_xenos = match last.word()? {
        Word::Sheet(SheetWord::Xenos) => true,
        Word::Sheet(SheetWord::NotXenos) => false,
        _ => return None,
    };
    let ends_part = before.depth > 0
        || before.is_small(SmallWord::None)
        || matches!(before.kind, TokenKind::Number(_) | TokenKind::Known(Word::Talent | Word::Trait));
    let stands_apart = last.gap == Gap::Stop || (last.depth == 0 && (ends_part || !is_xenos));
    stands_apart.then(|| *input = &input[..input.len() - 1]).map(|()| is_xenos)
}

impl Reader<'_> {
    /// Whether `token` is a trait that only aliens have, and no part of `Hatred Tyranid` or `Tyranid Hunter`.
    pub(super) fn is_alien_trait(&self, token: Token) -> bool {
        let before =
            self.text[..token.start].trim_end_matches([' ', '-']).rsplit(' ').next().unwrap_or_default();
        let after = self.text[token.end..].trim_start().split(' ').next().unwrap_or_default();
        token.is(Word::Trait)
            && is_sign(&self.text[token.start..token.end])
            && !mentions(before, &SIGNS.attitudes)
            && !mentions(after, &SIGNS.enemies)
    }
}

impl Sheet {
    /// The text of a sheet, with the word that settles it.
    pub fn as_xenos(text: &str) -> String {
        format!("{text}; xenos")
    }

    /// Goes by the name over it, if nothing in it has told what it is.
    pub fn infer_xenos_from(&mut self, name: &str) {
        if self.may_be_xenos() {
            self.xenos = by_name(name);
        }
    }
}

impl SheetDraft {
    pub(super) fn infer_xenos(&mut self, whole: &[Token]) {
        let (is_block, sheet) = (self.is_block(), &mut self.sheet);
        if !sheet.may_be_xenos() {
            return;
        }
        let is_alien =
            |arm: &Arm| arm.weapon.has(Quality::LivingAmmunition) || mentions(&arm.name, &SIGNS.weapons);
        let is_imperial = |token: &Token| {
            token.is_small(SmallWord::Astartes) || token.is(Word::Sheet(SheetWord::PowerArmour))
        };
        let by_gear = || {
            let gear = (sheet.weapons.iter().any(is_alien), whole.iter().any(is_imperial));
            (is_block && gear.0 != gear.1).then_some(gear.0)
        };
        let traits = sheet.talents.iter().map(|effect| &*effect.name);
        let by_notes = sheet.notes.iter().map(String::as_str).chain(traits).find_map(by_note);
        sheet.xenos = by_notes.or_else(|| by_name(&self.identity)).or_else(by_gear);
    }
}
