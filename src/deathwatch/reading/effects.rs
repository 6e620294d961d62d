//! The effects on a sheet: by name, with kinds as in `Hatred (Orks, Tau)`, or written out.

use std::sync::Arc;

use super::block::lone_number;
use super::draft::SheetDraft;
use super::lists::{bare, is_nothing, taken_away};
use super::sheet::{MOST_FATE, SHEET};
use super::token::{Gap, Token, TokenKind, bracket, items, next, skip, tokens_among};
use super::word::{SmallWord, Word};
use super::{Armoury, MOST_FAULTS, Reader, Reading, checked};
use crate::deathwatch::talent::{BOTH_HANDS, TWO_WEAPON_WIELDER};
use crate::deathwatch::{Change, Deathwatch, Effect, Listed, Sheet, Talent};
use crate::effect::Effects;
use crate::refusal::Refusal;
use crate::text::{Cursor, did_you_mean, is_same_name, quoted, stored_name};

/// What a name, and the kinds after it, stand for.
pub(super) struct Found {
    pub effects: Vec<Arc<Effect>>,
    /// The kinds that the table lacks, as notes.
    missing: Vec<String>,
}

/// A table with none.
impl Effects<Deathwatch> for () {
    fn effect(&self, _: &mut Cursor<'_>) -> Result<Option<Arc<Effect>>, Refusal> {
        Ok(None)
    }

    fn after_name<'t>(&self, _: &'t str) -> Option<&'t str> {
        None
    }

    fn effect_names(&self) -> Vec<&str> {
        Vec::new()
    }

    fn starting_with(&self, _: &str) -> Vec<Arc<Effect>> {
        Vec::new()
    }
}

impl Sheet {
    /// With the effects that `typed` names, takes away or writes out, as under `effects`.
    pub fn with_effects(&self, typed: &str, armoury: &dyn Armoury) -> Result<Self, Refusal> {
        let text = checked(typed, Reading::Typed)?;
        let mut reader = Reader { armoury, ..Reader::new(&text, Reading::Typed) };
        let mut draft = SheetDraft { sheet: self.clone(), ..SheetDraft::default() };
        let all = tokens_among(&text, armoury);
        items(&all).filter(|item| !is_nothing(item)).for_each(|item| reader.effect(&mut draft, bare(item)));
        draft.sheet.update_totals(self);
        reader.finish(&SHEET).map(|()| draft.sheet)
    }
}

impl Reader<'_> {
    /// The effect whose whole name is `name`.
    fn exactly(&self, name: &str) -> Option<Arc<Effect>> {
        let mut name = Cursor::new(name);
        self.armoury.effect(&mut name).ok().flatten().filter(|_| name.is_done())
    }

    fn kind(&self, name: &str, kind: &[Token]) -> Option<Arc<Effect>> {
        let kind = &self.text[kind.first()?.start..kind.last()?.end];
        self.exactly(&format!("{name} ({kind})")).or_else(|| self.exactly(&format!("{name} {kind}")))
    }

    /// Takes the kinds that follow `name`: in brackets, or as bare words.
    fn kinds(&self, name: &str, input: &mut &[Token]) -> Found {
        let (mut found, mut ahead) = (Found { effects: Vec::new(), missing: Vec::new() }, *input);
        skip(&mut ahead, TokenKind::Dash);
        while ahead.first().is_some_and(|first| first.gap == Gap::Space) {
            let before = found.effects.len();
            let mut missing = Vec::new();
            if let Some(inside) = bracket(&mut ahead) {
                let kinds = inside.chunk_by(|_, after| after.gap == Gap::Space);
                for kind in kinds.flat_map(|kind| kind.split(|token| token.is_small(SmallWord::And))) {
                    match self.kind(name, kind) {
                        Some(effect) => found.effects.push(effect),
                        None if kind.is_empty() => {}
                        None => missing.push(format!("{name} ({})", self.words_of(kind))),
                    }
                }
            } else {
                next(&mut ahead, |token| token.is_small(SmallWord::And).then_some(()));
                // `Melee Weapon Training` is another talent.
                let is_alone = ahead
                    .get(1)
                    .is_none_or(|after| !matches!(after.word(), Some(Word::Heading(_))) || after.has_colon);
                found
                    .effects
                    .extend(ahead.split_off(..1).filter(|_| is_alone).and_then(|kind| self.kind(name, kind)));
            }
            if found.effects.len() == before {
                break;
            }
            found.missing.append(&mut missing);
            *input = ahead;
        }
        found
    }

    /// Takes a talent or trait that the table has, with its kinds.
    pub(super) fn named_effects(&self, input: &mut &[Token]) -> Option<Found> {
        let (first, mut rest) =
            input.split_first().filter(|(first, _)| first.is(Word::Talent) || first.is(Word::Trait))?;
        let name = &self.text[first.start..first.end];
        let mut found = self.kinds(name, &mut rest);
        // A trait with a rating that the table lacks, as in `Regeneration (5)`, is not the plain one.
        let is_rated = first.is(Word::Trait)
            && rest.first().is_some_and(|after| after.gap == Gap::Space && after.number().is_some());
        if found.effects.is_empty() && !is_rated {
            let names: &[&str] = if is_same_name(name, TWO_WEAPON_WIELDER) { &BOTH_HANDS } else { &[name] };
            found.effects.extend(names.iter().filter_map(|name| self.exactly(name)));
        }
        (!found.effects.is_empty()).then(|| {
            *input = rest;
            found
        })
    }

    /// A talent or trait, which is kept as a note if the table lacks it.
    pub(super) fn talent(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) {
        let at = *input;
        let Some(Found { effects, missing }) = self.named_effects(input) else {
            *input = &at[1..];
            next(input, |token| token.number().filter(|_| token.gap == Gap::Space && !token.opens()));
            bracket(input);
            return draft.note(self.words_of(&at[..at.len() - input.len()]));
        };
        let (last, at) = (&effects[effects.len() - 1], *input);
        let is_fated =
            last.clauses.iter().any(|clause| clause.change == Change::Rule(Talent::TouchedByTheFates));
        if let Some(fate) = lone_number(at).filter(|_| is_fated) {
            draft.sheet.fate = self.bounded(at, "fate", Some(fate), 0..=MOST_FATE).unwrap_or(0);
            bracket(input);
        } else if let Some(remark) = bracket(input) {
            // Fear 2 (Frightening) says one thing twice.
            let (remark, stem) = (self.words_of(remark), last.name.split(" (").next().unwrap_or_default());
            if self.exactly(&format!("{stem} ({remark})")).is_none_or(|same| same.name != last.name) {
                draft.note(format!("the ({remark}) of {}", last.name));
            }
        }
        for note in missing {
            draft.note(note);
        }
        for effect in effects {
            draft.sheet.talents.add(effect, Listed::Talent);
        }
    }

    /// Reads `item` if all of it is an effect's name, or `no` and one, whatever other meaning its words have.
    pub(super) fn whole_item(&self, draft: &mut SheetDraft, item: &[Token], listed: Listed) -> bool {
        let named = |name: &[Token]| self.exactly(&self.text_of(name));
        let plain = || item.split_first().filter(|(first, _)| first.is_small(SmallWord::Astartes));
        if let Some(effect) = named(item).or_else(|| named(plain()?.1)) {
            draft.sheet.talents.add(effect, listed);
        } else if let Some(effect) = taken_away(item).and_then(named) {
            draft.sheet.talents.remove(&effect.name);
        } else {
            return false;
        }
        true
    }

    /// One item under `effects`, where nothing is kept as a note.
    pub(super) fn effect(&mut self, draft: &mut SheetDraft, mut item: &[Token]) {
        // Finding the nearest name is slow, and later faults would not be shown.
        while !item.is_empty()
            && self.faults.len() < MOST_FAULTS
            && !self.whole_item(draft, item, Listed::Effect)
        {
            let (removed, mut rest) = (taken_away(item), taken_away(item).unwrap_or(item));
            let is_fated = |rest: &[Token]| lone_number(rest).is_some();
            let found = self.named_effects(&mut rest).filter(|found| found.missing.is_empty());
            match (
                found.filter(|_| is_fated(rest) || rest.first().is_none_or(|after| !after.opens())),
                removed,
            ) {
                (Some(found), Some(_)) => {
                    found.effects.iter().for_each(|effect| draft.sheet.talents.remove(&effect.name));
                    item = rest;
                }
                (Some(_), None) => self.talent(draft, &mut item),
                (None, Some(name)) if draft.sheet.talents.has_named(&self.text_of(name)) => {
                    return draft.sheet.talents.remove(&self.text_of(name));
                }
                (None, _) => return self.written_out(draft, item),
            }
            item = bare(item);
        }
    }

    fn written_out(&mut self, draft: &mut SheetDraft, item: &[Token]) {
        let (name, mut rest) =
            item.split_at(item.iter().position(|token| token.opens()).unwrap_or(item.len()));
        let (name, inside) = (stored_name(&self.text_of(name)), bracket(&mut rest));
        let (Ok(name), Some(inside), []) = (name, inside, rest) else {
            // A stored sheet may name homebrew that is gone.
            if self.reading == Reading::Stored {
                return draft.note(self.words_of(item));
            }
            let typed = self.text_of(item);
            let hint = did_you_mean(&typed, self.armoury.effect_names());
            let way = "See lookup for the names, or write one out: Keen (+10 hit when ranged)";
            return self
                .wrong(item, format!("No talent or effect is called {}.{hint} {way}", quoted(&typed)));
        };
        let end = inside[inside.len() - 1].end;
        let mut text = Cursor::new(&self.text[inside[0].start..end]);
        match Effect::read(&name, &mut text) {
            Ok(effect) if text.is_done() => draft.sheet.talents.add(effect.into(), Listed::WrittenOut),
            Ok(_) => {
                self.faults
                    .push((end - text.rest().len(), "An effect has no brackets inside it.".to_owned()));
            }
            Err(refusal) => {
                let at = refusal.place().map_or(inside[0].start, |place| end - place.after.len());
                self.faults.push((at, refusal.message().to_owned()));
            }
        }
    }
}
