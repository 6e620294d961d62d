//! A sheet's numbers and traits, in any order: `ws 45 t 41 unnatural 2 armour 8 body 10 wounds 22`.

use super::amounts::is_change;
use super::armour::{MOST_ARMOUR, is_armour_line, is_garb, is_place, locations};
use super::block::{Bracketed, MOST_CHARACTERISTIC, is_header, lone_number};
use super::draft::SheetDraft;
use super::prose::starts_rule;
use super::token::{
    Gap, Token, TokenKind, blank, bracket, next, separator, signed, skip, tokens, tokens_among,
};
use super::word::{SheetWord, SmallWord, Word, sheet_words};
use super::{Armoury, Reader, Reading, Whole, checked, xenos};
use crate::deathwatch::{Body, Characteristic, Defend, Sheet};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{Choice, listed};

pub const SHEET: Whole = Whole {
    name: "a Deathwatch sheet",
    example: "armour 8 body 10 tb 8 wounds 20 xenos",
    words: sheet_words,
};

pub const MOST_FATE: i32 = 20;

/// Whether the tokens start with a part of a sheet, and not with prose that shares its first word.
pub fn starts_part(input: &[Token]) -> bool {
    use SheetWord::{
        Daemonic, Defend, Machine, Natural, NaturalWeapons, NoDodge, NotXenos, PowerArmour, Size, Vehicle,
        Xenos,
    };
    let Some(word) = input.first().and_then(|token| token.word()) else { return false };
    let after = input.get(1).filter(|after| after.gap == Gap::Space);
    let is_valued = after.is_some_and(|after| {
        matches!(after.kind, TokenKind::Number(_) | TokenKind::Plus | TokenKind::Dash | TokenKind::Times)
            || (after.kind == TokenKind::Slashed
                && matches!(word, Word::Sheet(SheetWord::Wounds | SheetWord::Fate)))
    });
    let stands_alone = after.is_none_or(|after| after.opens() || after.kind != TokenKind::Unknown);
    match word {
        Word::Sheet(SheetWord::Armour) => {
            is_valued
                || after
                    .is_some_and(|after| after.opens() || is_place(*after) || after.is_small(SmallWord::None))
                || is_armour_line(input)
        }
        Word::Size(_) => after.is_none(),
        Word::Sheet(
            Daemonic | Defend | Machine | Natural | NaturalWeapons | NoDodge | NotXenos | PowerArmour | Size
            | Vehicle | Xenos,
        )
        | Word::Unnatural(_)
        | Word::Talent => stands_alone,
        Word::Sheet(_) | Word::Characteristic(_) | Word::Location(_) => is_valued,
        _ => false,
    }
}

impl Sheet {
    pub fn is_stat_block(text: &str) -> bool {
        tokens(text).windows(Characteristic::ALL.len()).any(is_header)
    }

    /// Whether `text` is no stat block, and starts with a word that could be a name, even Psyker or Marksman.
    pub fn may_be_name_with_changes(text: &str) -> bool {
        use SheetWord::{Daemonic, Machine};
        let all = tokens(text);
        !all.windows(Characteristic::ALL.len()).any(is_header)
            && all.first().is_some_and(|first| {
                matches!(
                    first.word(),
                    None | Some(Word::Talent | Word::Trait | Word::Size(_) | Word::Sheet(Daemonic | Machine))
                )
            })
    }

    /// Reads a whole sheet, or with a `base`, changes to it. Returns the name over a stat block too.
    pub fn read(
        base: Option<&Self>,
        typed: &str,
        armoury: &dyn Armoury,
        reading: Reading,
    ) -> Result<(Self, Option<String>), Refusal> {
        let text = checked(typed, reading)?;
        let mut reader = Reader { armoury, ..Reader::new(&text, reading) };
        let all = tokens_among(&text, armoury);
        let mut input = all.as_slice();
        let mut draft = SheetDraft {
            sheet: base.cloned().unwrap_or_default(),
            is_new: base.is_none(),
            ..SheetDraft::default()
        };
        let is_xenos = xenos::last_word(&mut input);
        let label = reader.title(&mut draft, &mut input);
        while let Some(first) = input.first() {
            match first.word() {
                Some(Word::Heading(heading)) => reader.list(&mut draft, &mut input, heading),
                _ if draft.is_block() && starts_rule(input) => reader.special_rules(&mut draft, &mut input),
                _ if let Some(line) = reader.other_line(&mut input) => draft.note(reader.words_of(line)),
                _ => reader.sheet_part(&mut draft, &mut input),
            }
        }
        draft.sheet.xenos = is_xenos.or(draft.sheet.xenos);
        let mut sheet = reader.settle_sheet(draft, &all, base);
        let names_one =
            |note: &&String| tokens_among(note, armoury).iter().any(|token| token.is(Word::Talent));
        sheet.notes_of_effects = sheet.notes.iter().filter(names_one).cloned().collect();
        reader.finish(&SHEET).map(|()| (sheet, label))
    }
}

impl Reader<'_> {
    pub(super) fn sheet_part(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) {
        let at = *input;
        if is_header(at) {
            return self.table(draft, input);
        }
        if self.loose_armour(draft, input) || (is_garb(at) && self.armour_line(draft, input)) {
            return;
        }
        if let Some(remark) = self.remark(input, sheet_words) {
            return draft.note(self.words_of(remark));
        }
        let is_plus = |token: &Token| token.kind == TokenKind::Plus;
        if at.iter().any(is_plus)
            && let Some(length) = self.skill_length(at).filter(|&length| at.get(length).is_some_and(is_plus))
        {
            let mut skill;
            (skill, *input) = at.split_at(at.len().min(length + 2));
            return self.skill(draft, &mut skill);
        }
        *input = &at[1..];
        let part = match at[0].word() {
            Some(word) if let Some(locations) = locations(word) => {
                let (armour, value) = if is_change(input) {
                    (&mut draft.armour_change, signed(input))
                } else {
                    (&mut draft.armour, self.amount(input, "A location's armour", None, 0..=MOST_ARMOUR))
                };
                armour.set(locations, value);
                Some(if let Word::Sheet(word) = word { word.name() } else { locations[0].name() })
            }
            Some(Word::Sheet(word)) => self.sheet_word(draft, input, word),
            Some(Word::Characteristic(each)) => Some(self.characteristic(draft, at, input, each)),
            Some(Word::Unnatural(each)) => self.unnatural(draft, at, input, each),
            Some(Word::Talent | Word::Trait) => {
                *input = at;
                self.talent(draft, input);
                None
            }
            Some(Word::Size(modifier)) => {
                draft.sheet.size = modifier;
                Some(SheetWord::Size.name())
            }
            Some(Word::Small(SmallWord::No)) => self.taken_away(draft, input),
            Some(Word::Small(SmallWord::And)) => None,
            None if let Some(bonus) =
                lone_number(at).filter(|_| (0..at.len().min(9)).any(|later| is_header(&at[later..]))) =>
            {
                draft.bracketed.push(Bracketed { bonus, after: 0 });
                None
            }
            _ => {
                *input = at;
                self.skip_unknown(input);
                None
            }
        };
        if let Some(part) = part {
            self.once(&mut draft.given, part, at);
        }
    }

    /// Returns the name of the part that it read, if that may be given only once.
    fn sheet_word(
        &mut self,
        draft: &mut SheetDraft,
        input: &mut &[Token],
        word: SheetWord,
    ) -> Option<&'static str> {
        let sheet = &mut draft.sheet;
        match word {
            SheetWord::Armour | SheetWord::All => {
                self.armour(draft, input);
                return None;
            }
            SheetWord::Natural => {
                self.natural(draft, input);
                return None;
            }
            SheetWord::NaturalWeapons => {
                let named = self.text_of(bracket(input).unwrap_or_default()).to_lowercase();
                draft.natural_weapons.get_or_insert_default().push_str(&named);
                return None;
            }
            SheetWord::Arms | SheetWord::Legs | SheetWord::Limbs => {
                unreachable!("they are read as locations")
            }
            SheetWord::HordeArmour => {
                let now = sheet.armour.as_horde.unwrap_or(sheet.armour.all);
                draft.armour.as_horde = self.amount(input, "horde-armour", Some(now), 0..=MOST_ARMOUR);
            }
            SheetWord::Tb => draft.sheet.tb = self.final_bonus(draft, input, "tb", Characteristic::T),
            SheetWord::TotalTb => draft.printed_tb = self.final_bonus(draft, input, "tb", Characteristic::T),
            SheetWord::Sb => draft.sheet.sb = self.final_bonus(draft, input, "sb", Characteristic::S),
            SheetWord::PowerArmour => {
                let at = *input;
                sheet.power_armour = self.bounded(at, "power-armour", signed(input).or(Some(20)), 0..=60);
                let _ = at.first().is_some_and(|token| token.opens()) && self.armour_line(draft, input);
            }
            SheetWord::Daemonic => self.daemonic(draft, input),
            SheetWord::Machine
                if input.first().is_none_or(|token| token.number().is_none()) && !is_change(input) =>
            {
                draft.note("Machine".to_owned());
            }
            SheetWord::Machine => {
                sheet.machine =
                    self.amount(input, "machine", Some(sheet.machine), 0..=MOST_ARMOUR).unwrap_or(0);
            }
            SheetWord::Wounds => {
                let now = sheet.wounds;
                draft.sheet.wounds = self.stat(draft, input, "wounds", now, 0..=limits::WOUNDS);
            }
            SheetWord::Critical => {
                sheet.critical =
                    self.amount(input, "critical", Some(sheet.critical), 0..=limits::WOUNDS).unwrap_or(0);
            }
            SheetWord::Fate => {
                let now = Some(sheet.fate);
                draft.sheet.fate = self.stat(draft, input, "fate", now, 0..=MOST_FATE).unwrap_or(0);
            }
            SheetWord::Horde => {
                let now = sheet.wounds.filter(|_| sheet.is_horde());
                (sheet.body, draft.magnitude) =
                    (Body::Horde, self.amount(input, "horde", now, 1..=limits::WOUNDS));
            }
            SheetWord::Vehicle => sheet.body = Body::Vehicle,
            SheetWord::Xenos | SheetWord::NotXenos => sheet.xenos = Some(word == SheetWord::Xenos),
            SheetWord::Field => {
                skip(input, TokenKind::Known(Word::Small(SmallWord::Rating)));
                sheet.field = self
                    .amount(input, "field", sheet.field.or(Some(0)), 0..=100)
                    .filter(|&rating| rating > 0);
            }
            SheetWord::Size => self.size(draft, input),
            SheetWord::NoDodge => sheet.never_dodges = true,
            SheetWord::Defend => {
                let at = *input;
                match next(input, Token::word) {
                    Some(Word::Defend(defend)) => sheet.defend = Some(defend),
                    Some(Word::Small(SmallWord::None)) => sheet.defend = Some(Defend::None),
                    _ => self.wrong(at, format!("defend needs {}.", listed(Defend::names(), "or"))),
                }
            }
        }
        Some(word.name())
    }

    /// `s 60`, `S 60 (12)`, `S (12) 60` or `Fel -`.
    fn characteristic(
        &mut self,
        draft: &mut SheetDraft,
        at: &[Token],
        input: &mut &[Token],
        each: Characteristic,
    ) -> &'static str {
        let take_bonus = |input: &mut &[Token]| lone_number(input).inspect(|_| *input = &input[1..]);
        let leads = input.get(1).is_some_and(|value| value.number().is_some() && !value.opens());
        let before = leads.then(|| take_bonus(input)).flatten();
        let (now, is_change) = (draft.sheet.characteristic(each), is_change(input));
        let is_blank = !separator(&mut { *input }) && blank(input);
        let value =
            (!is_blank).then(|| self.amount(input, each.name(), now, 0..=MOST_CHARACTERISTIC)).flatten();
        if let Some((value, now)) = value.zip(now).filter(|_| is_change) {
            draft.sheet.characteristics[each as usize] = Some(value);
            draft.sheet.move_bonus(each, (value / 10 - now / 10) * draft.sheet.unnatural(each));
        } else {
            draft.set(each, value);
        }
        draft.printed_bonuses.extend(before.or_else(|| take_bonus(input)).map(|bonus| (each, bonus)));

        // WFRP3 spells these out, and its values are a tenth of ours.
        let is_spelt_out = at[0].end - at[0].start > 3;
        if is_spelt_out
            && !is_change
            && value.is_some_and(|value| value <= 10)
            && matches!(each, Characteristic::S | Characteristic::T)
        {
            let (long, short) = (each.help(), if each == Characteristic::S { "sb" } else { "tb" });
            self.wrong(at, format!("A Deathwatch sheet takes {long} out of 100, or its {long} Bonus as {short}. This may be a WFRP3 sheet."));
        }
        each.name()
    }

    /// What follows `no`.
    fn taken_away(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) -> Option<&'static str> {
        let (at, sheet) = (*input, &mut draft.sheet);
        if let Some(found) = self.named_effects(input) {
            found.effects.iter().for_each(|effect| sheet.talents.remove(&effect.name));
            return None;
        }
        match next(input, Token::word) {
            Some(Word::Sheet(SheetWord::Natural)) => sheet.natural_armour = false,
            Some(Word::Sheet(SheetWord::PowerArmour)) => sheet.power_armour = None,
            Some(Word::Sheet(SheetWord::Defend)) => sheet.defend = None,
            _ => self.wrong(at, "no takes away a talent, xenos, natural, power-armour or defend. For a weapon or a skill, put it in its list: weapons: no boltgun"),
        }
        None
    }
}
