//! What the words before a weapon's profile are: the name of one to start from, or only a label.

use std::sync::Arc;

use super::token::{Token, TokenKind, bracket, signed, tokens};
use super::weapon::{Assumed, WEAPON};
use super::word::{SmallWord, WeaponWord, Word};
use super::{Reader, Reading, checked};
use crate::deathwatch::{Class, Deathwatch, Power, Quality, Weapon};
use crate::effect::Effects;
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{clip, did_you_mean, quoted};

/// The weapons, powers and effects that can be named.
pub trait Armoury: Effects<Deathwatch> {
    /// The weapon with the longest name that `text` starts with: its name, itself, and the rest of `text`.
    fn named<'t>(&self, text: &'t str) -> Option<(String, Weapon, &'t str)>;

    fn names(&self) -> Vec<&str>;

    /// The power whose whole name is `name`.
    fn power(&self, _name: &str) -> Option<Arc<Power>> {
        None
    }

    fn power_names(&self) -> Vec<&str> {
        Vec::new()
    }
}

/// An empty armoury.
impl Armoury for () {
    fn named<'t>(&self, _: &'t str) -> Option<(String, Weapon, &'t str)> {
        None
    }

    fn names(&self) -> Vec<&str> {
        Vec::new()
    }
}

/// What a weapon was called in the text that gave it.
#[derive(Clone, Debug, PartialEq)]
pub enum WeaponName {
    None,
    /// Words before a whole profile, which bring nothing with them but, if they say so, `bolt`.
    Label(String),
    /// One from the armoury, with the changes that followed its name.
    Listed {
        name: String,
        changes: String,
    },
}

pub(super) struct Listed {
    name: String,
    weapon: Weapon,
    /// How many tokens its name takes.
    pub length: usize,
}

/// No book prints `bolt` as a quality, so a name stands in for it.
pub(in crate::deathwatch) fn says_bolt(name: &str) -> bool {
    let is_bolt = |word: &str| {
        word == "bolt" || ["bolter", "bolters", "boltgun", "boltguns"].iter().any(|end| word.ends_with(end))
    };
    name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_bolt)
}

/// Whether a name can be printed without quotes, having no word of the grammar's in it.
pub(in crate::deathwatch) fn is_plain_name(name: &str) -> bool {
    name.chars().all(|c| c.is_alphabetic() || c == ' ')
        && tokens(name).iter().all(|token| token.kind == TokenKind::Unknown)
}

pub(super) fn has_dice(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_dice())
}

/// Whether these tokens hold no part of a profile that has a number.
fn could_be_name(head: &[Token]) -> bool {
    let takes_number = |token: Token| match token.word() {
        Some(Word::Weapon(_)) => true,
        Some(Word::Quality(quality)) => quality.top_rating().is_some(),
        _ => false,
    };
    !head.is_empty()
        && !head.iter().any(|token| token.is_dice() || token.kind == TokenKind::Slashed)
        && !head.windows(2).any(|pair| takes_number(pair[0]) && pair[1].number().is_some())
}

fn is_strange(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Unknown | TokenKind::Quoted)
        || token.word().is_some_and(|word| !word.is_of_weapons())
}

/// Whether a bracket after the name of `listed` is as the books print one, and not changes such as `(2d10+6, storm)`.
fn is_whole_profile(inside: &[Token], listed: &Weapon) -> bool {
    let has = |wanted: fn(&Token) -> bool| inside.iter().any(wanted);
    let is_lettered =
        has(|token| matches!(token.word(), Some(Word::Type(_))) && token.end - token.start == 1);
    let is_rated = listed.strikes() || has(|token| token.kind == TokenKind::Slashed);
    is_lettered || (is_rated && has(|token| token.is(Word::Weapon(WeaponWord::Pen))))
}

/// Where the profile starts in `Spine Rifle (60m; S/3/-; 1d10+4 R; Pen 2)`.
fn before_bracket(all: &[Token], listed: Option<&Listed>) -> Option<usize> {
    let inside = |at: usize| bracket(&mut &all[at..]).filter(|inside| has_dice(inside));
    let (at, mut inside) = (1..all.len()).find_map(|at| Some((at, inside(at)?)))?;
    let head = &all[..at];
    if listed.is_some_and(|listed| listed.length == at && !is_whole_profile(inside, &listed.weapon)) {
        return None;
    }
    // Dice alone are no profile: they are a rating, as in `Blast (1d10)`, or a change to a listed weapon.
    let is_dice_alone = inside.split_off_first().is_some_and(|first| first.is_dice()) && {
        while signed(&mut inside).is_some() {}
        inside.is_empty()
    };
    let is_label = !is_dice_alone || (listed.is_none() && head.last().is_some_and(is_strange));
    (could_be_name(head) && is_label).then_some(at)
}

/// Where the profile starts in `Astartes Bolter Basic 100m S/2/4 2d10+5 X 5`.
fn before_class(all: &[Token], listed: Option<&Listed>) -> Option<usize> {
    let starts_columns = |at: usize| match &all[at..] {
        [class, after, ..] if matches!(class.word(), Some(Word::Class(_))) && class.depth == 0 => {
            match after.kind {
                TokenKind::Number(_)
                | TokenKind::Dash
                | TokenKind::Known(Word::Small(SmallWord::SbTimes)) => true,
                TokenKind::Known(Word::Quality(Quality::Special)) => {
                    all.get(at + 2).is_some_and(|rate| rate.kind == TokenKind::Slashed)
                }
                TokenKind::Known(Word::Class(Class::Thrown)) => class.is(Word::Class(Class::Melee)),
                // `boltgun heavy 2d10+6` is a name with changes, from when heavy was a quality.
                _ if listed.is_some() && class.is(Word::Class(Class::Heavy)) => false,
                TokenKind::Known(word) => {
                    matches!(word, Word::Weapon(WeaponWord::Range) | Word::Sheet(super::word::SheetWord::Sb))
                }
                kind => matches!(kind, TokenKind::Dice { .. } | TokenKind::Slashed),
            }
        }
        _ => false,
    };
    let at = (listed.map_or(1, |listed| listed.length)..all.len()).find(|&at| starts_columns(at))?;
    let head = &all[..at];
    (could_be_name(head) && has_dice(all) && (listed.is_some() || head.iter().any(is_strange))).then_some(at)
}

/// Where the profile starts in a sheet's `claws 1d10+3 R`.
fn before_numbers(all: &[Token]) -> Option<usize> {
    let numbers = all.iter().position(|token| {
        matches!(token.kind, TokenKind::Dice { .. } | TokenKind::Slashed | TokenKind::Number(_))
    })?;
    all[..numbers].iter().rposition(is_strange).filter(|_| has_dice(all)).map(|last| last + 1)
}

impl Reader<'_> {
    /// The weapon in the armoury whose name these tokens start with.
    pub(super) fn listed(&self, all: &[Token]) -> Option<Listed> {
        let from = |skipped: usize| {
            let (start, end) = (all.get(skipped)?.start, all.last()?.end);
            let (name, weapon, rest) = self.armoury.named(&self.text[start..])?;
            let after = self.text.len() - rest.len();
            let length = all.iter().take_while(|token| token.start < after).count();
            // The name may end in a full stop, but not inside a token or past the last.
            let is_whole = length > 0
                && all[length - 1].end <= after
                && !self.text[end.min(after)..after].contains(char::is_alphanumeric);
            is_whole.then_some(Listed { name, weapon, length })
        };
        from(0)
            .or_else(|| all.first().filter(|token| token.is_small(SmallWord::Astartes)).and_then(|_| from(1)))
    }

    /// `None` if the tokens start with no name and no profile.
    pub(super) fn weapon(&mut self, all: &[Token], in_sheet: bool) -> Option<(Weapon, WeaponName)> {
        // Homebrew called `tearing` must not capture `tearing 2d10`.
        let captures = |listed: &Listed| {
            listed.length == 1
                && !is_strange(&all[0])
                && !self.text_of(&all[..1]).contains([' ', '-'])
                && has_dice(all)
        };
        let listed = self.listed(all).filter(|listed| !captures(listed));
        let label = before_bracket(all, listed.as_ref())
            .or_else(|| before_class(all, listed.as_ref()))
            .or_else(|| before_numbers(all).filter(|_| in_sheet && listed.is_none()));
        let assumed =
            Assumed { class: in_sheet.then_some(Class::Melee), is_total: in_sheet, ..Assumed::default() };
        if let Some(at) = label {
            let label = clip(&self.words_of(&all[..at]), limits::NAME_CHARS);
            let is_grenade = label.to_lowercase().trim_end_matches('s').ends_with("grenade");
            let class = match listed.filter(|listed| listed.length == at) {
                _ if is_grenade => Class::Thrown,
                Some(listed) if !listed.weapon.strikes() => Class::Basic,
                _ => Class::Melee,
            };
            let assumed = Assumed { class: Some(class), is_bolt: says_bolt(&label), ..assumed };
            let weapon = self.profile(None, &all[at..], assumed);
            let name = if label.is_empty() { WeaponName::None } else { WeaponName::Label(label) };
            return Some((weapon, name));
        }
        if let Some(Listed { name, weapon, length }) = listed {
            let changes = &all[length..];
            let weapon = self.profile(Some(weapon), changes, Assumed { class: None, ..assumed });
            return Some((weapon, WeaponName::Listed { name, changes: self.text_of(changes) }));
        }
        (has_dice(all) || !all.first().is_some_and(is_strange))
            .then(|| (self.profile(None, all, assumed), WeaponName::None))
    }

    /// The sentence for tokens that name no weapon.
    pub(super) fn no_such_weapon(&self, all: &[Token]) -> String {
        if all.iter().any(|token| token.kind == TokenKind::Slashed) {
            let row = quoted(&self.text_of(all));
            return format!("{row} has no damage dice. For a launcher, use its missile or grenade instead.");
        }
        let name = all.iter().take_while(|token| token.number().is_none()).count();
        let hints = [name, 1].map(|length| did_you_mean(&self.text_of(&all[..length]), self.armoury.names()));
        let hint = hints.into_iter().find(|hint| !hint.is_empty());
        let hint = hint
            .unwrap_or_else(|| format!(" See lookup for the names, or type a profile: {}", WEAPON.example));
        format!("No weapon is called {}.{hint}", quoted(&self.text_of(all)))
    }
}

impl Weapon {
    pub fn has_damage_dice(text: &str) -> bool {
        has_dice(&tokens(text))
    }

    /// Reads a name, a name with changes, or a whole profile with or without a label.
    pub fn read(typed: &str, armoury: &dyn Armoury, reading: Reading) -> Result<(Self, WeaponName), Refusal> {
        let text = checked(typed, reading)?;
        let (mut reader, all) = (Reader { armoury, ..Reader::new(&text, reading) }, tokens(&text));
        let Some(found) = reader.weapon(&all, false) else {
            return Err(Refusal::new(reader.no_such_weapon(&all)));
        };
        // No word of a weapon is an effect's name misspelt.
        Reader { armoury: &(), ..reader }.finish(&WEAPON).map(|()| found)
    }

    /// This weapon with changes such as `pen 6 no tearing`.
    pub fn changed(self, changes: &str) -> Result<Self, Refusal> {
        let text = checked(changes, Reading::Typed)?;
        let mut reader = Reader::new(&text, Reading::Typed);
        let weapon = reader.profile(Some(self), &tokens(&text), Assumed::default());
        reader.finish(&WEAPON).map(|()| weapon)
    }
}
