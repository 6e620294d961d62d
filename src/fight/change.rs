//! What `fight set` and `character set` take: a game's own words, and effects, which are the same in both games.

use std::sync::Arc;

use super::{Fighter, Game};
use crate::dice::Dice;
use crate::effect::{Active, Effect, EffectEvent, Effects, Until};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{self, Cursor};

impl<G: Game> Fighter<'_, G> {
    pub fn changed_by(
        self,
        typed: &str,
        library: &impl Effects<G>,
        rules: &G::Rules,
        dice: &mut impl Dice,
    ) -> Result<Vec<G::Event>, Refusal> {
        // Quotes around the whole are a note's.
        let plain = text::plain(&format!("{typed};"));
        let (mut text, mut all) = (Cursor::new(&plain[..plain.len() - 1]), Vec::new());
        // Each part starts from what those before it leave.
        let mut state = self.state.clone();
        loop {
            for event in (Fighter { state: &state, ..self }).part(&mut text, library, dice)? {
                G::check_room(Fighter { state: &state, ..self }, &event)?;
                G::apply(self.sheet, &mut state, &event);
                all.push(event);
            }
            if text.is_done() {
                all.extend(G::after_change(self, &all, library, rules, dice)?);
                return Ok(all);
            }
        }
    }

    fn part(
        self,
        text: &mut Cursor<'_>,
        library: &impl Effects<G>,
        dice: &mut impl Dice,
    ) -> Result<Vec<G::Event>, Refusal> {
        if let Some(name) = self.ended(text, library)? {
            return Ok(vec![EffectEvent::Ended(name).into()]);
        }
        let (mut own, mut named) = (text.clone(), text.clone());
        if !text.opens_bracket() {
            let (events, effect) = (G::change(self, &mut own, dice).transpose(), library.effect(&mut named)?);
            // An effect's name may start with a game's word, and a card's with an effect's name.
            let is_effect = effect.is_some()
                && match &events {
                    Some(Ok(_)) => named.rest().len() < own.rest().len(),
                    Some(Err(_)) => {
                        named.at_break() || matches!(Until::read(&mut named.clone()), Ok(Some(_)))
                    }
                    None => true,
                };
            match (effect.filter(|_| is_effect), events) {
                (Some(effect), _) => {
                    *text = named;
                    return self.given(effect, text);
                }
                (None, Some(events)) => {
                    *text = own;
                    return events;
                }
                (None, None) => {}
            }
        }
        let start = text.clone();
        match Effect::read_unnamed(text) {
            // `bs 60` looks like `wounds 5`, which sets a value.
            Ok(effect)
                if effect.name.starts_with('+')
                    && start.rest().starts_with(char::is_alphabetic)
                    && start.rest().split(',').next().is_some_and(|typed| !typed.contains('+')) =>
            {
                Err(start.refusal(format!(
                    "That number is the sheet's, and is set by saving the sheet. To add to it for now, give a sign: {}",
                    effect.name
                )))
            }
            Ok(effect) => self.given(effect.into(), text),
            // A first word that is wrong need not have been meant as a clause.
            Err(refusal)
                if refusal.place().is_none_or(|place| {
                    Some(&place.before) == start.refusal("").place().map(|start| &start.before)
                }) && !start.rest().starts_with(['+', '-', '"'])
                    && !start.opens_bracket() =>
            {
                Err(Self::unknown(&start, library))
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn unknown(at: &Cursor<'_>, library: &impl Effects<G>) -> Refusal {
        let (words, example) = G::change_words();
        let mut known = library.effect_names();
        for word in words {
            known.push(word);
        }
        at.unknown("a change", known, example)
    }

    /// Takes `no` and an effect that is on it, as the board shows it or as it was given.
    fn ended(self, text: &mut Cursor<'_>, library: &impl Effects<G>) -> Result<Option<Arc<str>>, Refusal> {
        let (on, mut after_no) = (G::in_play(self.state), text.clone());
        if text.opens_bracket() || after_no.longest([("no", ()), ("not", ())]).is_none() {
            return Ok(None);
        }
        let (mut shown, mut named, mut written) = (after_no.clone(), after_no.clone(), after_no.clone());
        let listed = library.effect(&mut named)?.map(|effect| effect.name.clone());
        let readings = [
            (
                shown.longest(on.iter().map(|active| (&*active.effect.name, active.effect.name.clone()))),
                shown,
            ),
            (listed.clone(), named.clone()),
            (Effect::<G>::read_unnamed(&mut written).ok().map(|effect| effect.name), written),
        ];
        let found =
            readings.into_iter().filter_map(|(name, rest)| Some((on.get(&name?)?.effect.name.clone(), rest)));
        match (found.min_by_key(|(_, rest)| rest.rest().len()), listed) {
            (Some((name, rest)), _) => {
                *text = rest;
                Ok(Some(name))
            }
            (None, Some(name)) if named.at_break() => {
                Err(after_no.refusal(if G::own_effects(self.sheet).any(|own| own.is_called(&name)) {
                    format!("{name} is on its sheet, so it does not end. Save the sheet without it.")
                } else {
                    format!("It is not {}. fight show lists what is on it.", name.to_lowercase())
                }))
            }
            (None, _) => Ok(None),
        }
    }

    /// `effect`, for as long as `text` goes on to say.
    fn given(self, effect: Arc<Effect<G>>, text: &mut Cursor<'_>) -> Result<Vec<G::Event>, Refusal> {
        G::in_play(self.state).check_room(&effect)?;
        let event = match self.rounds(&effect.name, text)? {
            Some(Until::Rounds { left: ..=0, .. }) => EffectEvent::Ended(effect.name.clone()),
            until => EffectEvent::Set(Active::new(effect, until)),
        };
        Ok(vec![event.into()])
    }

    /// A duration, or a bare count of rounds. With a sign, that is a change to those which `name` has left.
    fn rounds(self, name: &str, text: &mut Cursor<'_>) -> Result<Option<Until>, Refusal> {
        let mut count = text.clone();
        count.phrase("for");
        if text.at_break() || !count.rest().starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) {
            return Until::read(text);
        }
        let now = G::in_play(self.state).get(name).filter(|_| count.rest().starts_with(['+', '-']));
        let from = now.and_then(|active| active.until.rounds_left()).unwrap_or(0);
        let rounds = from + count.value("The count of rounds", -limits::ROUNDS..=limits::ROUNDS)?;
        count.longest(Until::UNITS.map(|unit| (unit, ())));
        *text = count;
        Ok(Some(Until::rounds(rounds.min(limits::ROUNDS))))
    }
}
