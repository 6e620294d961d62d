//! A weapon's profile: `2d10+5 pen 5 rof S/2/4 tearing`, or a table's `100m S/2/4 2d10+5 X 5 28 Full Tearing`.

use std::collections::BTreeMap;

use super::token::{Gap, Kind, Token, blank, next, signed, skip, times};
use super::word::{SheetWord, SmallWord, WeaponWord, Word, weapon_words};
use super::{Reader, Whole};
use crate::deathwatch::{Class, DamageDie, Quality, Reload, Weapon};
use crate::limits;
use crate::text::Choice;

pub const WEAPON: Whole =
    Whole { name: "a weapon", example: "2d10+5 pen 5 rof S/2/4 bolt tearing", words: weapon_words };

const DAMAGE: &str = "damage";
const CLASS: &str = "a class";
const STRENGTH: &str = "total or +SB";
const ONE_SHOT: [i32; 3] = [1, 0, 0];

/// What a profile is read as, where it does not say.
#[derive(Clone, Copy, Default)]
pub struct Assumed {
    /// With no range or rate of fire it is a melee weapon, as in a creature's entry.
    pub is_melee: bool,
    /// Damage that it writes out already has the Strength Bonus in it.
    pub is_total: bool,
    pub is_bolt: bool,
}

/// A table's columns that hold a bare value, known by what came before.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Range,
    Type,
    Pen,
    Clip,
    Reload,
}

struct Draft {
    weapon: Weapon,
    given: Vec<&'static str>,
    due: Option<Column>,
    /// It has a table's marks, so weight, cost and renown may end it.
    is_row: bool,
}

fn bare() -> Weapon {
    Weapon {
        class: None,
        dice: 0,
        die: DamageDie::D10,
        bonus: 0,
        is_total: false,
        pen: 0,
        rate_of_fire: ONE_SHOT,
        range: None,
        damage_type: None,
        clip: None,
        reload: None,
        qualities: BTreeMap::new(),
        ammo: None,
    }
}

fn small(input: &mut &[Token], word: SmallWord) -> bool {
    skip(input, Kind::Known(Word::Small(word)))
}

fn is_last_columns(input: &[Token]) -> bool {
    let is_cell = |token: &Token| {
        matches!(
            token.kind,
            Kind::Number(_)
                | Kind::Decimal
                | Kind::Dash
                | Kind::Known(Word::Rarity | Word::Size(0) | Word::Small(SmallWord::Kilograms))
        )
    };
    input.len() <= 6 && input.iter().all(is_cell)
}

impl Reader<'_> {
    /// Reads a whole profile, or with a `base`, changes to it.
    pub(super) fn profile(&mut self, base: Option<Weapon>, whole: &[Token], assumed: Assumed) -> Weapon {
        let mut input = whole;
        let is_new = base.is_none();
        let mut draft =
            Draft { weapon: base.unwrap_or_else(bare), given: Vec::new(), due: None, is_row: false };
        draft.weapon.qualities.extend(assumed.is_bolt.then_some((Quality::Bolt, None)));
        if !is_new {
            self.bonus(&mut draft, &mut input);
        }
        while !input.is_empty() {
            let (at, due) = (input, draft.due.take());
            if let Some(part) = self.weapon_part(&mut draft, &mut input, due) {
                self.once(&mut draft.given, part, at);
            }
        }
        self.settle(draft, whole, assumed)
    }

    /// Fills in what the profile left unsaid, and checks it as a whole.
    fn settle(&mut self, draft: Draft, whole: &[Token], assumed: Assumed) -> Weapon {
        let Draft { mut weapon, given, .. } = draft;
        if weapon.dice == 0 && self.is_sound() {
            self.wrong(whole, format!("A weapon needs its damage dice. An example: {}", WEAPON.example));
        }
        if weapon.has(Quality::Reliable) && weapon.has(Quality::Unreliable) {
            self.wrong(whole, "A weapon cannot be both reliable and unreliable. Keep one.");
        }
        if weapon.class.is_none() {
            let is_gun =
                given.contains(&"rof") || weapon.range.or(weapon.clip).is_some() || weapon.reload.is_some();
            if is_gun || weapon.qualities().any(Quality::is_for_guns) {
                weapon.class = Some(Class::Basic);
            } else if weapon.qualities().any(Quality::is_for_melee)
                || (assumed.is_melee && !given.contains(&CLASS))
            {
                weapon.class = Some(Class::Melee);
            }
        }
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
        weapon.is_total &= weapon.strikes();
        weapon
    }

    /// Returns the name of the part that it read, if that may be given only once.
    fn weapon_part(
        &mut self,
        draft: &mut Draft,
        input: &mut &[Token],
        due: Option<Column>,
    ) -> Option<&'static str> {
        let at = *input;
        let after = at.get(1).map(|token| token.kind);
        let is_distance =
            matches!(after, Some(Kind::Known(Word::Small(SmallWord::Metres | SmallWord::Kilometres))));
        match (at[0].kind, due) {
            (Kind::Dice { .. }, _) => Some(self.damage(draft, input)),
            (Kind::Number(_), _) if matches!(after, Some(Kind::Dice { count: None, .. })) => {
                Some(self.damage(draft, input))
            }
            (Kind::Slashed, _) => Some(self.column(draft, input, WeaponWord::Rof)),
            (Kind::Number(_), _) if is_distance => Some(self.column(draft, input, WeaponWord::Range)),
            (Kind::Number(_), Some(Column::Range)) if after == Some(Kind::Slashed) => {
                Some(self.column(draft, input, WeaponWord::Range))
            }
            (Kind::Known(Word::Small(SmallWord::SbTimes)), _)
            | (Kind::Known(Word::Sheet(SheetWord::Sb)), Some(Column::Range)) => {
                Some(self.column(draft, input, WeaponWord::Range))
            }
            (Kind::Number(_), Some(Column::Pen)) => {
                draft.is_row = true;
                Some(self.column(draft, input, WeaponWord::Pen))
            }
            (Kind::Number(_), Some(Column::Clip)) if draft.is_row => {
                Some(self.column(draft, input, WeaponWord::Clip))
            }
            (Kind::Known(Word::Small(SmallWord::Full | SmallWord::Half)), Some(Column::Reload)) => {
                Some(self.column(draft, input, WeaponWord::Reload))
            }
            (Kind::Number(_), Some(Column::Reload))
                if after == Some(Kind::Known(Word::Small(SmallWord::Full))) =>
            {
                Some(self.column(draft, input, WeaponWord::Reload))
            }
            _ if draft.is_row && draft.given.contains(&"pen") && is_last_columns(at) => {
                *input = &[];
                None
            }
            (Kind::Plus, _) if after == Some(Kind::Known(Word::Sheet(SheetWord::Sb))) => {
                self.bonus(draft, input);
                None
            }
            _ if blank(input) => {
                // An empty cell of a table.
                draft.is_row |= due == Some(Column::Pen);
                draft.due = match due {
                    Some(Column::Pen) => Some(Column::Clip),
                    Some(Column::Clip) => Some(Column::Reload),
                    _ => None,
                };
                (due == Some(Column::Pen)).then_some("pen")
            }
            _ => self.weapon_word(draft, input, due),
        }
    }

    fn weapon_word(
        &mut self,
        draft: &mut Draft,
        input: &mut &[Token],
        due: Option<Column>,
    ) -> Option<&'static str> {
        let at = *input;
        *input = &at[1..];
        match at[0].word() {
            Some(Word::Weapon(word)) => return Some(self.column(draft, input, word)),
            Some(Word::Quality(Quality::Special)) if at[0].has_colon => {}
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
                let _ = class == Class::Melee && skip(input, Kind::Known(Word::Class(Class::Thrown)));
                draft.weapon.class = Some(class);
                draft.is_row |= draft.given.is_empty() && draft.weapon.dice == 0;
                draft.due = Some(Column::Range);
                return Some(CLASS);
            }
            Some(Word::Small(SmallWord::No)) => return self.removal(draft, input),
            Some(Word::Small(SmallWord::Column | SmallWord::And)) => {}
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

    /// The value of `word`, whether that was written before it or not.
    fn column(&mut self, draft: &mut Draft, input: &mut &[Token], word: WeaponWord) -> &'static str {
        let weapon = &mut draft.weapon;
        match word {
            WeaponWord::Pen => {
                weapon.pen =
                    if blank(input) { 0 } else { self.value(input, "pen", 0..=100).unwrap_or(weapon.pen) };
                draft.due = Some(Column::Clip);
            }
            WeaponWord::Rof if blank(input) => return "an empty rof",
            WeaponWord::Rof => weapon.rate_of_fire = self.rate_of_fire(input).unwrap_or(ONE_SHOT),
            WeaponWord::Range => self.range(weapon, input),
            WeaponWord::Clip => {
                weapon.clip = (!blank(input))
                    .then(|| self.value(input, "clip", 0..=10_000))
                    .flatten()
                    .filter(|&rounds| rounds > 0);
                draft.due = Some(Column::Reload);
            }
            WeaponWord::Bonus => {
                let (at, bonus) = (*input, self.value(input, "bonus", -5..=500));
                weapon.bonus = bonus.and_then(|bonus| self.checked_bonus(at, weapon.die, bonus)).unwrap_or(0);
            }
            WeaponWord::Reload => weapon.reload = self.reload(input),
            WeaponWord::Total => {
                weapon.is_total = true;
                return STRENGTH;
            }
            WeaponWord::AnyClass => return CLASS,
        }
        word.name()
    }

    fn damage(&mut self, draft: &mut Draft, input: &mut &[Token]) -> &'static str {
        let at = *input;
        let apart = next(input, Token::number);
        let Some(Kind::Dice { count, sides }) = input.split_off_first().map(|token| token.kind) else {
            return DAMAGE;
        };
        if sides != 10 && sides != 5 {
            self.wrong(at, "Damage is rolled on d10s or d5s, as in 2d10+5. Use roll for other dice.");
        }
        let count = self.bounded(
            at,
            "The count of damage dice",
            count.or(apart).or(Some(1)),
            1..=limits::DAMAGE_DICE,
        );
        let weapon = &mut draft.weapon;
        (weapon.dice, weapon.bonus) = (count.unwrap_or(1), 0);
        weapon.die = if sides == 5 { DamageDie::D5 } else { DamageDie::D10 };
        self.bonus(draft, input);
        draft.due = Some(Column::Type);
        DAMAGE
    }

    /// Any run of `+3`, `-1` and `+SB`.
    fn bonus(&mut self, draft: &mut Draft, input: &mut &[Token]) {
        let (at, mut bonus) = (*input, draft.weapon.bonus);
        loop {
            if let Some(more) = signed(input) {
                bonus = bonus.saturating_add(more);
            } else if let [plus, sb, rest @ ..] = *input
                && plus.kind == Kind::Plus
                && sb.is(Word::Sheet(SheetWord::Sb))
            {
                self.once(&mut draft.given, STRENGTH, input);
                (draft.weapon.is_total, *input) = (false, rest);
            } else {
                break;
            }
        }
        draft.weapon.bonus = self.checked_bonus(at, draft.weapon.die, bonus).unwrap_or(0);
    }

    /// The least is such that a roll which causes Fury always adds something.
    fn checked_bonus(&mut self, at: &[Token], die: DamageDie, bonus: i32) -> Option<i32> {
        let least = if die == DamageDie::D5 { -2 } else { -5 };
        self.bounded(at, "The damage bonus", Some(bonus), least..=500)
    }

    fn rate_of_fire(&mut self, input: &mut &[Token]) -> Option<[i32; 3]> {
        let at = *input;
        let text = self.text;
        let printed =
            next(input, |token| (token.kind == Kind::Slashed).then(|| &text[token.start..token.end]));
        let rates = printed.unwrap_or_default().split('/').map(|rate| match rate.trim() {
            "s" | "S" => Some(1),
            dash if dash.starts_with('-') => Some(0),
            hits => hits.parse().ok(),
        });
        if let Some(&[single @ ..=1, semi @ ..=limits::HITS, full @ ..=limits::HITS]) =
            rates.collect::<Option<Vec<i32>>>().as_deref()
            && single + semi + full > 0
        {
            return Some([single, semi, full]);
        }
        let most = limits::HITS;
        self.wrong(at, format!("A rate of fire is single/semi/full, as in S/2/4 or -/-/10, with one mode or more and {most} hits at most."));
        None
    }

    fn range(&mut self, weapon: &mut Weapon, input: &mut &[Token]) {
        let at = *input;
        if small(input, SmallWord::SbTimes)
            || (skip(input, Kind::Known(Word::Sheet(SheetWord::Sb))) && times(input))
        {
            // How far a throw goes depends on the thrower, and no roll needs it.
            self.value(input, "A throw's range in SB", 1..=20);
            small(input, SmallWord::Metres);
            weapon.class.get_or_insert(Class::Thrown);
            weapon.range = None;
        } else if blank(input) {
            weapon.range = None;
        } else if let Some(distance) = self.value(input, "range", 1..=10_000) {
            let metres = if small(input, SmallWord::Kilometres) { distance * 1000 } else { distance };
            small(input, SmallWord::Metres);
            weapon.range = self.bounded(at, "range", Some(metres), 1..=10_000);
        }
    }

    fn reload(&mut self, input: &mut &[Token]) -> Option<Reload> {
        if blank(input) {
            None
        } else if small(input, SmallWord::Half) {
            Some(Reload::Half)
        } else if small(input, SmallWord::Full) {
            Some(Reload::Full(1))
        } else {
            let actions = self.value(input, "reload, unless it is half or full,", 1..=100);
            small(input, SmallWord::Full);
            actions.map(Reload::Full)
        }
    }

    fn quality(&mut self, draft: &mut Draft, input: &mut &[Token], quality: Quality) -> &'static str {
        let qualities = &mut draft.weapon.qualities;
        // In a row, a bare number after the last quality is the weapon's weight.
        let is_rated = input.first().is_some_and(|token| {
            token.gap == Gap::Space
                && (token.number().is_some() || (token.is_dice() && token.opens() && draft.weapon.dice > 0))
                && (token.opens() || !draft.is_row)
        });
        if let Some(top) = quality.top_rating() {
            times(input);
            match self.value(input, quality.name(), 0..=top) {
                Some(0) => drop(qualities.remove(&quality)),
                Some(rating) => drop(qualities.insert(quality, Some(rating))),
                None => {}
            }
        } else if is_rated && quality.may_be_rated() && input[0].number().is_some() {
            qualities.insert(quality, self.value(input, quality.name(), 0..=100));
        } else {
            if is_rated && input[0].opens() {
                let at = *input;
                let rating = self.text_of(super::token::bracket(input).unwrap_or_default());
                self.wrong(at, format!("The bot has no rule for {quality} ({rating}). Remove the bracket to use plain {quality}."));
            }
            qualities.insert(quality, None);
        }
        quality.name()
    }

    /// What follows `no`.
    fn removal(&mut self, draft: &mut Draft, input: &mut &[Token]) -> Option<&'static str> {
        let (at, weapon) = (*input, &mut draft.weapon);
        let quality = match next(input, Token::word) {
            Some(Word::Quality(quality)) => quality,
            Some(Word::Sheet(SheetWord::Natural)) => Quality::Natural,
            Some(Word::Class(Class::Heavy)) => {
                weapon.class =
                    weapon.class.map(|class| if class == Class::Heavy { Class::Basic } else { class });
                return Some("heavy");
            }
            Some(Word::Weapon(WeaponWord::Clip)) => {
                weapon.clip = None;
                return Some("clip");
            }
            _ => {
                self.wrong(at, "Name the quality to remove, as in: no tearing");
                return None;
            }
        };
        weapon.qualities.remove(&quality);
        Some(quality.name())
    }
}
