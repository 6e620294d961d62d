//! The value in each of a weapon's columns: its damage, rate of fire, range, reload and qualities.

use super::amounts::is_change;
use super::token::{Gap, Token, TokenKind, blank, bracket, next, signed, skip, times};
use super::weapon::{BEFORE_TALENTS, CLASS, Column, DAMAGE, ONE_SHOT, STRENGTH, WeaponDraft, small};
use super::word::{SheetWord, SmallWord, WeaponWord, Word, weapon_words};
use super::{Reader, Reading};
use crate::deathwatch::{Class, DamageDie, Quality, Reload, Weapon};
use crate::limits;
use crate::text::Choice;

/// Takes a reload that is no number of actions: `Special`, `1d5 hours`.
fn is_out_of_combat(input: &mut &[Token]) -> bool {
    let is_hours = input.get(1).is_some_and(|unit| unit.is_small(SmallWord::Hours));
    is_hours && input.split_off(..2).is_some()
        || skip(input, TokenKind::Known(Word::Quality(Quality::Special)))
}

impl Reader<'_> {
    /// The value of `word`, whether that was written before it or not.
    pub(super) fn column(
        &mut self,
        draft: &mut WeaponDraft,
        input: &mut &[Token],
        word: WeaponWord,
    ) -> &'static str {
        let weapon = &mut draft.weapon;
        match word {
            WeaponWord::Pen => {
                weapon.pen = if blank(input) {
                    0
                } else {
                    self.amount(input, "pen", Some(weapon.pen), 0..=100).unwrap_or(weapon.pen)
                };
                draft.due = Some(Column::Clip);
            }
            WeaponWord::Rof if blank(input) => return "an empty rof",
            WeaponWord::Rof => weapon.rate_of_fire = self.rate_of_fire(input).unwrap_or(ONE_SHOT),
            WeaponWord::Range => self.range(weapon, input),
            WeaponWord::Clip => {
                weapon.clip = (!blank(input))
                    .then(|| self.amount(input, "clip", weapon.clip, 0..=10_000))
                    .flatten()
                    .filter(|&rounds| rounds > 0);
                draft.due = Some(Column::Reload);
            }
            WeaponWord::Bonus => {
                let (at, bonus) = (*input, self.value(input, "bonus", -5..=500));
                weapon.bonus = bonus.and_then(|bonus| self.checked_bonus(at, weapon.die, bonus)).unwrap_or(0);
            }
            WeaponWord::Reload if is_out_of_combat(input) => {
                weapon.reload = None;
                weapon.qualities.insert(Quality::Special, None);
            }
            WeaponWord::Reload => weapon.reload = self.reload(input),
            WeaponWord::Total => {
                weapon.is_total = true;
                return STRENGTH;
            }
            WeaponWord::AnyClass => return CLASS,
            WeaponWord::BeforeTalents => {
                weapon.holds_talents = false;
                return BEFORE_TALENTS;
            }
        }
        word.name()
    }

    pub(super) fn damage(&mut self, draft: &mut WeaponDraft, input: &mut &[Token]) -> &'static str {
        let at = *input;
        let apart = next(input, Token::number);
        let Some(TokenKind::Dice { count, sides }) = input.split_off_first().map(|token| token.kind) else {
            return DAMAGE;
        };
        if sides != 10 && sides != 5 {
            self.wrong(at, "Damage is rolled on d10s or d5s, as in 2d10+5. Use roll for other dice.");
        }
        let count = count.or(apart).or(Some(1));
        let count = self.bounded(at, "The count of damage dice", count, 1..=limits::DAMAGE_DICE);
        let weapon = &mut draft.weapon;
        (weapon.dice, weapon.bonus) = (count.unwrap_or(1), 0);
        weapon.die = if sides == 5 { DamageDie::D5 } else { DamageDie::D10 };
        self.bonus(draft, input);
        draft.due = Some(Column::Type);
        DAMAGE
    }

    /// Any run of `+3`, `-1` and `+SB`.
    pub(super) fn bonus(&mut self, draft: &mut WeaponDraft, input: &mut &[Token]) {
        let (at, mut bonus) = (*input, draft.weapon.bonus);
        while self.remark(&mut { *input }, weapon_words).is_none() {
            if let Some(more) = signed(input) {
                bonus = bonus.saturating_add(more);
            } else if let [plus, sb, rest @ ..] = *input
                && plus.kind == TokenKind::Plus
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

    fn checked_bonus(&mut self, at: &[Token], die: DamageDie, bonus: i32) -> Option<i32> {
        self.bounded(at, "The damage bonus", Some(bonus), die.least_bonus()..=Weapon::MOST_BONUS)
    }

    fn rate_of_fire(&mut self, input: &mut &[Token]) -> Option<[i32; 3]> {
        let at = *input;
        let text = self.text;
        let printed =
            next(input, |token| (token.kind == TokenKind::Slashed).then(|| &text[token.start..token.end]));
        let rates = printed.unwrap_or_default().split('/').map(|rate| match rate.trim() {
            "s" | "S" => Some(1),
            dash if dash.is_empty() || dash.starts_with('-') => Some(0),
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
            || (skip(input, TokenKind::Known(Word::Sheet(SheetWord::Sb))) && times(input))
        {
            // How far a throw goes depends on the thrower, and no roll needs it.
            self.value(input, "A throw's range in SB", 1..=20);
            small(input, SmallWord::Metres);
            weapon.class.get_or_insert(Class::Thrown);
            weapon.range = None;
        } else if blank(input) {
            weapon.range = None;
        } else if let Some(distance) = self.amount(input, "range", weapon.range, 1..=10_000) {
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

    pub(super) fn quality(
        &mut self,
        draft: &mut WeaponDraft,
        input: &mut &[Token],
        quality: Quality,
    ) -> &'static str {
        // Release 0.1 took dice in a bracket for a change to the damage.
        let has_damage =
            draft.given.contains(&DAMAGE) || (draft.weapon.dice > 0 && self.reading == Reading::Typed);
        // In a row, a bare number after the last quality is the weapon's weight.
        let value = input.first().filter(|token| token.gap == Gap::Space);
        let is_rated = value.is_some_and(|token| {
            (token.number().is_some() || (token.is_dice() && token.opens() && has_damage))
                && (token.opens() || !draft.is_row)
        });
        let qualities = &mut draft.weapon.qualities;
        if let Some(top) = quality.top_rating() {
            let is_multiplier = times(input);
            let has_number = value.is_some_and(|token| {
                token.is_dice()
                    || token.number().is_some_and(|number| number <= top || token.opens() || !draft.is_row)
            });
            let now = qualities.rating(quality).unwrap_or(0);
            let is_bare = quality == Quality::Felling && !is_multiplier && !has_number && !is_change(input);
            match if is_bare { Some(1) } else { self.amount(input, quality.name(), Some(now), 0..=top) } {
                Some(0) => qualities.remove(quality),
                Some(rating) => qualities.insert(quality, Some(rating)),
                None => {}
            }
        } else if is_rated && quality.may_be_rated() && input[0].number().is_some() {
            qualities.insert(quality, self.value(input, quality.name(), 0..=100));
        } else {
            if is_rated && input[0].opens() {
                let at = *input;
                let rating = self.text_of(bracket(input).unwrap_or_default());
                // Some books spell out the damage that Toxic always does.
                if quality != Quality::Toxic || !rating.eq_ignore_ascii_case("1d10") {
                    self.wrong(at, format!("The bot has no rule for {quality} ({rating}). Remove the bracket to use plain {quality}."));
                }
            }
            qualities.insert(quality, None);
        }
        quality.name()
    }

    /// What follows `no`.
    pub(super) fn removal(&mut self, draft: &mut WeaponDraft, input: &mut &[Token]) -> Option<&'static str> {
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
        weapon.qualities.remove(quality);
        Some(quality.name())
    }
}
