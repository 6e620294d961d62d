//! A weapon's profile: `2d10+5 pen 5 rof S/2/4 tearing`, or a table's `100m S/2/4 2d10+5 X 5 28 Full Tearing`.

use super::token::{Gap, Token, TokenKind, blank, next, separator, skip};
use super::word::{SheetWord, SmallWord, WeaponWord, Word, weapon_words};
use super::{Reader, Whole};
use crate::deathwatch::{Class, Quality, Weapon};

pub const WEAPON: Whole =
    Whole { name: "a weapon", example: "2d10+5 pen 5 rof S/2/4 bolt tearing", words: weapon_words };

pub const DAMAGE: &str = "damage";
pub const CLASS: &str = "a class";
pub const STRENGTH: &str = "total or +SB";
pub const BEFORE_TALENTS: &str = "before-talents";
pub const ONE_SHOT: [i32; 3] = [1, 0, 0];

/// What a profile is read as, where it does not say.
#[derive(Clone, Copy, Default)]
pub struct Assumed {
    /// Its class, if it has no range or rate of fire. In a creature's entry, that means melee.
    pub class: Option<Class>,
    /// Damage that it writes out already has the Strength Bonus in it.
    pub is_total: bool,
    pub is_bolt: bool,
}

/// A table's columns that hold a bare value, known by what came before.
#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Range,
    Type,
    Pen,
    Clip,
    Reload,
}

pub struct WeaponDraft {
    pub weapon: Weapon,
    pub given: Vec<&'static str>,
    pub due: Option<Column>,
    /// It has a table's marks, so weight, cost and renown may end it.
    pub is_row: bool,
}

pub fn small(input: &mut &[Token], word: SmallWord) -> bool {
    skip(input, TokenKind::Known(Word::Small(word)))
}

fn is_last_columns(input: &[Token]) -> bool {
    let is_cell = |token: &Token| {
        use SmallWord::{Cost, Kilograms};
        matches!(token.kind, TokenKind::Number(_) | TokenKind::Decimal | TokenKind::Dash)
            || matches!(token.word(), Some(Word::Rarity | Word::Size(0) | Word::Small(Kilograms | Cost)))
    };
    input.len() <= 6 && input.iter().all(is_cell)
}

/// Whether a dash after `word` comes before its value, as in `Pen - 4`, and is not the value, as in `Clip - 2 Full`.
fn is_parted(word: WeaponWord, input: &[Token]) -> bool {
    use SmallWord::{Full, Kilograms, Metres};
    let unit = |unit| input.get(2).is_some_and(|token| token.is_small(unit));
    match (word, input.get(1).map(|value| value.kind)) {
        (WeaponWord::Rof, Some(TokenKind::Slashed)) | (WeaponWord::Range, Some(TokenKind::Number(_))) => true,
        (WeaponWord::Pen | WeaponWord::Clip | WeaponWord::Reload, Some(TokenKind::Number(_))) => {
            !unit(Kilograms) && !unit(Metres) && unit(Full) == (word == WeaponWord::Reload)
        }
        _ => false,
    }
}

/// Takes the value of a weight, a cost or a renown, which no roll uses.
fn skip_cost(input: &mut &[Token]) {
    let is_value = |token: Token| is_last_columns(&[token]) && token.gap == Gap::Space;
    separator(input);
    next(input, |token| (is_value(token) || token.is_small(SmallWord::None)).then_some(()));
    small(input, SmallWord::Kilograms);
}

/// The class of a weapon whose profile gives none.
fn likely_class(weapon: &Weapon, given: &[&str], assumed: Assumed) -> Option<Class> {
    /// A whip or a thrown knife has a range too.
    const REACH: i32 = 5;
    let usual = assumed.class.filter(|_| !given.contains(&CLASS));
    let is_loaded =
        weapon.clip.is_some() || weapon.reload.is_some() || weapon.qualities().any(Quality::is_for_guns);
    let reaches_far = weapon.range.is_some_and(|metres| metres > REACH || usual.is_none());
    if usual == Some(Class::Thrown) && !is_loaded {
        Some(Class::Thrown)
    } else if is_loaded || reaches_far || given.contains(&"rof") {
        Some(Class::Basic)
    } else if weapon.qualities().any(Quality::is_for_melee) {
        Some(Class::Melee)
    } else {
        let is_grenade = usual == Some(Class::Melee) && weapon.has(Quality::Blast);
        if is_grenade { Some(Class::Thrown) } else { usual }
    }
}

impl Reader<'_> {
    /// Reads a whole profile, or with a `base`, changes to it.
    pub(super) fn profile(&mut self, base: Option<Weapon>, whole: &[Token], assumed: Assumed) -> Weapon {
        let mut input = whole;
        let is_new = base.is_none();
        let weapon = base.unwrap_or_else(|| Weapon { rate_of_fire: ONE_SHOT, ..Weapon::default() });
        let mut draft = WeaponDraft { weapon, given: Vec::new(), due: None, is_row: false };
        if assumed.is_bolt {
            draft.weapon.qualities.insert(Quality::Bolt, None);
        }
        if !is_new {
            self.bonus(&mut draft, &mut input);
        }
        while !input.is_empty() {
            if draft.weapon.dice > 0
                && let Some(remark) = self.remark(&mut input, weapon_words)
            {
                draft.weapon.remarks.push(self.words_of(remark));
                continue;
            }
            let (at, due) = (input, draft.due.take());
            if let Some(part) = self.weapon_part(&mut draft, &mut input, due) {
                self.once(&mut draft.given, part, at);
            }
        }
        self.settle(draft, whole, assumed)
    }

    /// Fills in what the profile left unsaid, and checks it as a whole.
    fn settle(&mut self, draft: WeaponDraft, whole: &[Token], assumed: Assumed) -> Weapon {
        let WeaponDraft { mut weapon, given, .. } = draft;
        if weapon.dice == 0 && self.is_sound() {
            self.wrong(whole, format!("A weapon needs its damage dice. An example: {}", WEAPON.example));
        }
        if weapon.has(Quality::Reliable) && weapon.has(Quality::Unreliable) {
            self.wrong(whole, "A weapon cannot be both reliable and unreliable. Keep one.");
        }
        weapon.class = weapon.class.or_else(|| likely_class(&weapon, &given, assumed));
        if weapon.class == Some(Class::Melee) {
            if given.contains(&"rof") && weapon.rate_of_fire != ONE_SHOT {
                self.wrong(whole, "A melee weapon has no rate of fire. Remove one or the other.");
            }
            weapon.rate_of_fire = ONE_SHOT;
        }
        if matches!(weapon.class, Some(Class::Melee | Class::Thrown)) {
            (weapon.clip, weapon.reload) = (None, None);
        }
        if !given.contains(&STRENGTH) {
            weapon.is_total |= assumed.is_total && given.contains(&DAMAGE);
        } else if !weapon.strikes() && !weapon.is_total {
            self.wrong(whole, "Only a melee weapon adds SB. Add the number to its damage instead.");
        }
        if assumed.is_total && given.contains(&DAMAGE) {
            weapon.holds_talents = (weapon.is_total || !weapon.strikes()) && !given.contains(&BEFORE_TALENTS);
        }
        weapon.is_total &= weapon.strikes();
        weapon
    }

    /// Returns the name of the part that it read, if that may be given only once.
    fn weapon_part(
        &mut self,
        draft: &mut WeaponDraft,
        input: &mut &[Token],
        due: Option<Column>,
    ) -> Option<&'static str> {
        let at = *input;
        let after = at.get(1).map(|token| token.kind);
        let unit = |unit| at.get(1).is_some_and(|token| token.is_small(unit));
        let column = match (at[0].kind, due) {
            (TokenKind::Dice { .. }, _) => return Some(self.damage(draft, input)),
            (TokenKind::Number(_), _) if matches!(after, Some(TokenKind::Dice { count: None, .. })) => {
                return Some(self.damage(draft, input));
            }
            (TokenKind::Slashed, _) => WeaponWord::Rof,
            (TokenKind::Number(_) | TokenKind::Decimal, _) if unit(SmallWord::Kilograms) => {
                *input = &at[2..];
                return None;
            }
            (TokenKind::Number(_), _) if unit(SmallWord::Metres) || unit(SmallWord::Kilometres) => {
                WeaponWord::Range
            }
            (TokenKind::Number(_), Some(Column::Range)) if after == Some(TokenKind::Slashed) => {
                WeaponWord::Range
            }
            (TokenKind::Known(Word::Small(SmallWord::SbTimes)), _)
            | (TokenKind::Known(Word::Sheet(SheetWord::Sb)), Some(Column::Range)) => WeaponWord::Range,
            (TokenKind::Number(_), Some(Column::Pen)) => {
                draft.is_row = true;
                WeaponWord::Pen
            }
            (TokenKind::Number(_), Some(Column::Clip)) if draft.is_row => WeaponWord::Clip,
            (TokenKind::Known(Word::Small(SmallWord::Full | SmallWord::Half)), Some(Column::Reload)) => {
                WeaponWord::Reload
            }
            (TokenKind::Number(_), Some(Column::Reload)) if unit(SmallWord::Full) => WeaponWord::Reload,
            _ if draft.is_row && draft.given.contains(&"pen") && is_last_columns(at) => {
                *input = &[];
                return None;
            }
            (TokenKind::Plus, _) if after == Some(TokenKind::Known(Word::Sheet(SheetWord::Sb))) => {
                self.bonus(draft, input);
                return None;
            }
            _ if blank(input) => {
                // An empty cell of a table.
                draft.is_row |= due == Some(Column::Pen);
                draft.due = match due {
                    Some(Column::Pen) => Some(Column::Clip),
                    Some(Column::Clip) => Some(Column::Reload),
                    _ => None,
                };
                return (due == Some(Column::Pen)).then_some("pen");
            }
            _ => return self.weapon_word(draft, input, due),
        };
        Some(self.column(draft, input, column))
    }

    fn weapon_word(
        &mut self,
        draft: &mut WeaponDraft,
        input: &mut &[Token],
        due: Option<Column>,
    ) -> Option<&'static str> {
        let at = *input;
        *input = &at[1..];
        match at[0].word() {
            Some(Word::Small(SmallWord::Cost)) => skip_cost(input),
            Some(Word::Small(SmallWord::Column)) => drop(separator(input)),
            Some(Word::Weapon(word)) => {
                if is_parted(word, input) {
                    separator(input);
                }
                return Some(self.column(draft, input, word));
            }
            Some(Word::Quality(Quality::Special)) if at[0].has_colon => {}
            Some(Word::Quality(Quality::Special))
                if due == Some(Column::Range)
                    && input.first().is_some_and(|rate| rate.kind == TokenKind::Slashed) => {}
            Some(Word::Quality(quality)) => return Some(self.quality(draft, input, quality)),
            Some(Word::Sheet(SheetWord::Natural | SheetWord::NaturalWeapons)) => {
                return Some(self.quality(draft, input, Quality::Natural));
            }
            Some(Word::Type(damage_type)) => {
                draft.weapon.damage_type = Some(damage_type);
                draft.due = (due == Some(Column::Type)).then_some(Column::Pen);
                return Some("a damage type");
            }
            Some(Word::Class(class)) => {
                // A knife is printed as "Melee, Thrown".
                if class == Class::Melee {
                    small(input, SmallWord::And);
                    skip(input, TokenKind::Known(Word::Class(Class::Thrown)));
                }
                draft.weapon.class = Some(class);
                draft.is_row |= draft.given.is_empty() && draft.weapon.dice == 0;
                draft.due = Some(Column::Range);
                return Some(CLASS);
            }
            // Which way a vehicle's weapon points is for the table.
            Some(Word::Small(SmallWord::Facing)) => {
                while small(input, SmallWord::Side)
                    || skip(input, TokenKind::Known(Word::Sheet(SheetWord::All)))
                {}
            }
            Some(Word::Small(SmallWord::Side)) if small(input, SmallWord::Facing) => {}
            Some(Word::Small(SmallWord::No)) => return self.removal(draft, input),
            Some(Word::Small(SmallWord::And)) => {}
            Some(Word::Ammo(ammo)) => {
                self.wrong(at, format!("Rounds have their own option. Move this to ammo:{ammo}."));
            }
            _ => {
                *input = at;
                self.skip_unknown(input);
            }
        }
        None
    }
}
