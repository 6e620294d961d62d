//! A sheet's lists: skills, weapons, talents, and those that are only kept as notes.

use super::block::is_header;
use super::draft::SheetDraft;
use super::naming::has_dice;
use super::prose::starts_rule;
use super::sheet::starts_part;
use super::token::{Gap, Token, TokenKind, bracket, items};
use super::word::{Heading, SheetWord, SmallWord, Word, weapon_words};
use super::{MOST_FAULTS, Reader, Reading, WeaponName};
use crate::deathwatch::{Arm, Class, Listed};
use crate::text::{Choice, quoted};

const MOST_GRENADES: i32 = 20;

/// Whether the list under `heading` ends before these tokens.
fn ends_list(heading: Heading, rest: &[Token]) -> bool {
    use SheetWord::{Armour, Defend, Fate, Horde, Size, Tb, TotalTb, Wounds};
    let first = rest[0];
    let is_after_stop = first.gap == Gap::Stop;
    first.shared == 0
        && match first.word() {
            Some(Word::Heading(next)) => {
                let has_dash =
                    rest.get(1).is_some_and(|after| after.kind == TokenKind::Dash && after.start > first.end);
                first.has_colon || has_dash || is_after_stop || next == Heading::SpecialRules
            }
            Some(Word::Sheet(Armour | Defend | Fate | Size | Tb | TotalTb | Wounds)) if first.has_colon => {
                true
            }
            Some(Word::Sheet(Armour | Wounds)) if heading == Heading::Weapons => {
                first.depth == 0 && starts_part(rest)
            }
            _ if is_header(rest) => true,
            Some(Word::Sheet(Horde)) if first.depth == 0 && starts_part(rest) => true,
            Some(Word::Talent) => is_after_stop && matches!(heading, Heading::Skills | Heading::Weapons),
            _ => (is_after_stop || heading == Heading::Movement) && starts_part(rest),
        }
}

/// An item without the `and`, `or` or dash before it.
pub fn bare(item: &[Token]) -> &[Token] {
    match item {
        [and, rest @ ..] if and.is_small(SmallWord::And) => rest,
        [dash, rest @ ..]
            if dash.kind == TokenKind::Dash && rest.first().is_some_and(|first| first.number().is_none()) =>
        {
            rest
        }
        _ => item,
    }
}

pub fn is_nothing(item: &[Token]) -> bool {
    matches!(item, [only] if only.is_small(SmallWord::None) || only.kind == TokenKind::Dash)
}

/// What an item such as `no boltgun` takes away.
pub fn taken_away(item: &[Token]) -> Option<&[Token]> {
    item.split_first()
        .filter(|(no, rest)| no.is_small(SmallWord::No) && !rest.is_empty())
        .map(|(_, rest)| rest)
}

impl Reader<'_> {
    /// Reads a heading and the list under it.
    pub(super) fn list(&mut self, draft: &mut SheetDraft, input: &mut &[Token], heading: Heading) {
        let all = *input;
        // Someone who leaves out one heading's colon leaves out the next one's too.
        let is_terse_heading = |token: Token| {
            use Heading::{Effects, Powers, Skills, Talents, Weapons};
            let is_list =
                matches!(token.word(), Some(Word::Heading(Skills | Weapons | Talents | Effects | Powers)));
            is_list && !all[0].has_colon && self.text[..token.end].ends_with(['s', 'S'])
        };
        let ends = |rest: &[Token]| {
            // With no full stop before it, only a label of one word can be told from the list's last item.
            let may_start = match heading {
                Heading::Movement => true,
                Heading::Weapons => rest[0].gap == Gap::Stop || rest[0].has_colon,
                _ => false,
            };
            let is_other_line =
                may_start && rest.len() + 1 < all.len() && self.other_line(&mut { rest }).is_some();
            ends_list(heading, rest)
                || is_other_line
                || (rest.len() + 1 < all.len() && self.starts_detail(rest))
                || is_terse_heading(rest[0])
                || (draft.is_block() && starts_rule(rest))
        };
        let end = (1..all.len()).find(|&at| ends(&all[at..])).unwrap_or(all.len());
        let list = &all[1..end];
        *input = &all[end..];
        match heading {
            Heading::Weapons => self.weapons(draft, list),
            Heading::Skills => items(list).for_each(|item| self.skills(draft, bare(item))),
            Heading::Talents => items(list).for_each(|item| self.talent_or_trait(draft, bare(item))),
            Heading::Powers => {
                let is_printed = all[0].end - all[0].start > Heading::Powers.name().len();
                self.powers(draft, list, is_printed);
            }
            Heading::Movement => {
                draft.note(format!("Movement {}", self.words_of(list)).trim_end().to_owned());
            }
            Heading::SpecialRules => {
                *input = all;
                self.special_rules(draft, input);
            }
            Heading::Effects if is_nothing(list) => {
                draft.sheet.talents.clear(&[Listed::Effect, Listed::WrittenOut]);
            }
            Heading::Effects => items(list).for_each(|item| self.effect(draft, bare(item))),
            Heading::Notes | Heading::Gear if is_nothing(list) && !draft.is_block() => {
                draft.sheet.notes.clear();
                draft.sheet.talents.clear(if heading == Heading::Gear { &[Listed::Gear] } else { &[] });
            }
            Heading::Notes | Heading::Gear => {
                for item in items(list).filter(|item| !is_nothing(item)).map(bare) {
                    if heading == Heading::Notes || !self.whole_item(draft, item, Listed::Gear) {
                        self.gear(draft, item);
                    }
                }
            }
        }
    }

    fn talent_or_trait(&mut self, draft: &mut SheetDraft, item: &[Token]) {
        if is_nothing(item) {
            // A stat block's `Traits: None` must not undo its talents.
            if !draft.given.contains(&"talents") {
                draft.sheet.talents.clear(&[Listed::Talent]);
            }
        } else if !self.whole_item(draft, item, Listed::Talent) {
            self.traits(draft, item);
        }
        draft.given.push("talents");
    }

    /// How many tokens the first weapon of a list takes. Its own parts may have commas between them.
    fn weapon_length(&self, list: &[Token]) -> usize {
        let named = self.listed(list).map(|listed| listed.length);
        let mut end = named.unwrap_or(1);
        while let Some(token) = list.get(end) {
            let mut rest = &list[end..];
            if bracket(&mut rest).is_some_and(has_dice) && !has_dice(&list[..end]) {
                self.remark(&mut rest, weapon_words);
                rest = &rest[if self.times(rest).is_some() { 2 } else { 0 }..];
                return list.len() - rest.len();
            }
            // Names that were one to a line.
            if named == Some(end)
                && token.depth == 0
                && self
                    .listed(&list[end..])
                    .is_some_and(|next| next.length > 1 || token.kind == TokenKind::Unknown)
            {
                break;
            }
            if token.starts_item() {
                let piece = items(&list[end..]).next().unwrap_or_default();
                let is_of_weapons = |token: &Token| {
                    token.kind != TokenKind::Unknown
                        && token.kind != TokenKind::Quoted
                        && token.word().is_none_or(Word::is_of_weapons)
                };
                let goes_on = piece.iter().all(is_of_weapons)
                    && !(has_dice(piece) && (has_dice(&list[..end]) || self.listed(list).is_some()))
                    && taken_away(piece).is_none_or(|rest| self.listed(rest).is_none())
                    && self.listed(piece).is_none();
                if !goes_on {
                    break;
                }
            }
            end += 1;
        }
        end
    }

    fn weapons(&mut self, draft: &mut SheetDraft, mut list: &[Token]) {
        // Finding the nearest name is slow, and later faults would not be shown.
        while self.faults.len() < MOST_FAULTS {
            list = bare(list);
            let count = match list {
                [count, rest @ ..] if self.listed(rest).is_some() => count.number(),
                _ => None,
            };
            list = &list[usize::from(count.is_some())..];
            let Some(item) = (!list.is_empty()).then(|| list.split_off(..self.weapon_length(list))).flatten()
            else {
                return;
            };
            if is_nothing(item) {
                draft.sheet.weapons.clear();
            } else if let Some(name) = taken_away(item) {
                self.disarm(draft, name);
            } else {
                self.counted_arm(draft, item, count);
            }
        }
    }

    fn disarm(&mut self, draft: &mut SheetDraft, name: &[Token]) {
        let typed = self.text_of(name);
        let named = || self.armoury.named(&typed).filter(|(.., rest)| rest.is_empty());
        let listed = || draft.sheet.carried(&named()?.0);
        match draft.sheet.carried(&typed).or_else(listed).map(|arm| arm.name.clone()) {
            Some(name) => draft.sheet.weapons.retain(|arm| arm.name != name),
            None if self.reading == Reading::Stored => {}
            None => {
                self.wrong(name, format!("The sheet has no weapon called {} to take away.", quoted(&typed)));
            }
        }
    }

    /// The count that `tokens` start with, as in `x3`. With a space or a capital, that is a damage type and Pen.
    fn times(&self, tokens: &[Token]) -> Option<i32> {
        let [sign, count, ..] = tokens else { return None };
        let is_sign = sign.kind == TokenKind::Times || (&self.text[sign.start..count.start] == "x");
        count.number().filter(|_| is_sign && sign.depth == 0 && sign.gap == Gap::Space)
    }

    /// A `count` before its name is kept only for a thrown weapon: `2 chainswords` are one on the sheet.
    fn counted_arm(&mut self, draft: &mut SheetDraft, item: &[Token], count: Option<i32>) {
        let (named, end) = item.split_at(item.len().saturating_sub(2));
        let times = self.times(end).filter(|_| !named.is_empty());
        let before = draft.weapons.len();
        let is_thrown =
            || self.trial().weapon(named, true).is_some_and(|(weapon, _)| weapon.class() == Class::Thrown);
        let weapon = if times.is_some() && is_thrown() { named } else { item };
        self.arm(draft, weapon);
        if let Some(arm) = draft.weapons.get_mut(before).filter(|arm| arm.weapon.class() == Class::Thrown)
            && let Some(count) = times.or(count)
        {
            arm.count = match self.reading {
                Reading::Typed => {
                    self.bounded(item, "The count of a grenade", Some(count), 0..=MOST_GRENADES)
                }
                Reading::Imported | Reading::Stored => Some(count.min(MOST_GRENADES)),
            };
        }
    }

    fn arm(&mut self, draft: &mut SheetDraft, item: &[Token]) {
        // A stat block lists things that have no damage, and a stored sheet may name homebrew that is gone.
        let may_be_note = (draft.is_block() && !has_dice(item)) || self.reading == Reading::Stored;
        let mut trial = self.trial();
        match trial.weapon(item, true) {
            Some((weapon, name)) if trial.is_sound() => draft.weapons.push(match name {
                WeaponName::None => Arm::new("Weapon", weapon),
                WeaponName::Label(name) => Arm::new(name, weapon),
                WeaponName::Listed { name, changes } => {
                    let reference = Some(format!("{name} {changes}").trim_end().to_owned());
                    Arm { reference, ..Arm::new(name, weapon) }
                }
            }),
            _ if may_be_note => draft.note(self.words_of(item)),
            Some(_) => {
                self.unknown.append(&mut trial.unknown);
                self.faults.append(&mut trial.faults);
            }
            None => self.wrong(item, self.no_such_weapon(item)),
        }
    }
}
