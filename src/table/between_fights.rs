//! `character set` and `character rest`: whom they name, and what they do.

use crate::dice::Fair;
use crate::effect::EffectEvent;
use crate::fight::Rest;
use crate::refusal::{Blame, Refusal, refuse};
use crate::table::character::Character;
use crate::table::edits::Changes;
use crate::table::request::FightCommand;
use crate::table::state::Table;
use crate::table::tracker::{Changed, Played, in_game};
use crate::text::{self, joined, listed, quoted};

impl Table {
    /// Those that `who` names, or else the one that the viewer plays. The viewer must have a say over them all.
    pub fn characters_named(&self, who: Option<&str>) -> Result<Vec<&Character>, Refusal> {
        let mut all = Vec::<&Character>::new();
        for typed in who.unwrap_or("me").split(',') {
            let named = match text::key(typed).as_str() {
                "party" => self.party().blame("who")?,
                "me" => vec![self.character.as_ref().ok_or_else(|| {
                    Refusal::new(
                        "You play no character here. Choose one with character use, or name one with who.",
                    )
                })?],
                _ => vec![self.character_named(typed).blame("who")?],
            };
            for character in named {
                if !self.may_change(character) {
                    refuse!("who" => "{} is not your character. Ask the GM.", character.name);
                }
                all.extend((!all.contains(&character)).then_some(character));
            }
        }
        Ok(all)
    }

    /// By its whole name, or whole words of it. Of namesakes, the viewer's own, and then the party's.
    fn character_named(&self, typed: &str) -> Result<&Character, Refusal> {
        let key = text::key(typed);
        let mut fits: Vec<_> = self.roster.iter().filter(|each| text::has_key(&each.name, &key)).collect();
        if fits.is_empty() {
            let has_words =
                |each: &&Character| text::runs_of_words(&each.name).any(|run| text::has_key(run, &key));
            fits = self.roster.iter().filter(has_words).collect();
        } else if let Some(own) = fits.iter().find(|each| each.player == self.viewer.user()) {
            return Ok(own);
        }
        let party = self.party().unwrap_or_default();
        if fits.iter().any(|each| party.contains(each)) {
            fits.retain(|each| party.contains(each));
        }
        match fits[..] {
            [only] => Ok(only),
            [] => {
                let hint = text::did_you_mean(typed, self.roster.iter().map(|each| each.name.as_str()));
                refuse!("No character here is called {}.{hint}", quoted(typed.trim()))
            }
            _ => {
                let names = listed(fits.iter().take(6).map(|each| &each.name), "and");
                refuse!(
                    "{} fits {names}. Give more of the name, or have its player do it.",
                    quoted(typed.trim())
                )
            }
        }
    }

    /// What `character set` means, if `characters` are in the fight here.
    pub fn set_in_fight(
        &self,
        characters: &[&Character],
        change: &str,
    ) -> Result<Option<FightCommand>, Refusal> {
        let seats = characters.iter().map(|each| each.seat_in(self.running_fight()?));
        let names: Vec<_> = seats.flatten().map(|seat| &seat.name).collect();
        if !names.is_empty() && names.len() < characters.len() {
            refuse!("who" => "Only {} of these is in the fight. Change the others apart.", listed(names, "and"));
        }
        Ok((!names.is_empty())
            .then(|| FightCommand::Set { who: Some(joined(names, ",")), change: change.to_owned() }))
    }

    pub fn set(&self, characters: &[&Character], change: &str, dice: &mut Fair) -> Result<Changes, Refusal> {
        let mut changes = Changes::default();
        for character in characters {
            if character.fight.is_some() {
                refuse!(
                    "{} is in a fight in another channel. Change it there, or if that channel is gone, use character rest.",
                    character.name
                );
            }
            let system = character.game.ok_or_else(|| character.has_no_sheet())?;
            in_game!(system, G => changes.record(character, self.set_one::<G>(character, change, dice)?));
        }
        Ok(changes)
    }

    fn set_one<G: Played>(&self, who: &Character, to: &str, dice: &mut Fair) -> Result<Changed<G>, Refusal> {
        let (mut after, rules) = (self.unchanged::<G>(who)?, self.rules_in_use());
        let library = self.library(rules.deathwatch.profiles);
        let events = after.fighter().changed_by(to, &library, G::rules(&rules), dice).blame("change")?;
        events.iter().try_for_each(|event| G::check_among(None, event)).blame("change")?;
        after.befall(events);
        if G::between_fights(&after.sheet, &after.state, G::in_play(&after.state).clone()) != after.state {
            refuse!("change" => "Some of that is kept only in a fight. Between fights a character keeps its harm, its points up to what its sheet allows, and effects.");
        }
        Ok(after)
    }

    /// It also frees them from a fight in another channel, which may be gone.
    pub fn rest(&self, characters: &[&Character], kind: Rest, dice: &mut Fair) -> Result<Changes, Refusal> {
        let mut changes = Changes::default();
        for character in characters {
            let name = &character.name;
            if self.running_fight().is_some_and(|tracker| character.seat_in(tracker).is_some()) {
                refuse!("{name} is in the fight here. Rest when it has ended, or use fight set.");
            }
            if character.fight.is_some() {
                if kind != Rest::Full {
                    refuse!(
                        "{name} is in a fight in another channel. End that first, or if its channel is gone, take a full rest."
                    );
                }
                changes
                    .notes
                    .push(format!("{name} was in a fight in another channel, which no longer changes it."));
            }
            // A full rest is the way out of any trouble, even with a sheet that can no longer be read.
            let is_lost = kind == Rest::Full && self.sheet_of(character).is_err();
            let is_kept = character.carried.is_some() || character.fight.is_some();
            match character.game.filter(|_| is_kept && !is_lost) {
                Some(game) => {
                    in_game!(game, G => changes.record(character, self.rested::<G>(character, kind, dice)?));
                }
                None => changes.leave(character, None),
            }
        }
        Ok(changes)
    }

    fn rested<G: Played>(&self, who: &Character, kind: Rest, dice: &mut Fair) -> Result<Changed<G>, Refusal> {
        let mut after = self.unchanged::<G>(who)?;
        let mut events = G::rest(kind, after.fighter(), G::rules(&self.rules_in_use()), dice)?;
        // Between fights no turn counts them down.
        let timed = G::in_play(&after.state)
            .iter()
            .filter(|active| kind == Rest::Night && active.until.rounds_left().is_some());
        events.extend(timed.map(|active| EffectEvent::Ended(active.effect.name.clone()).into()));
        after.befall(events);
        if kind == Rest::Full {
            after.state = G::fully_rested(&after.sheet, &after.state);
        }
        Ok(after)
    }

    /// What autocomplete offers for `who`.
    pub fn character_words(&self) -> Vec<String> {
        let party = self.party().unwrap_or_default();
        let whole =
            (!party.is_empty() && party.iter().all(|each| self.may_change(each))).then(|| "party".to_owned());
        let each = party.into_iter().chain(self.roster.iter()).filter(|each| self.may_change(each));
        whole.into_iter().chain(each.map(|each| each.name.clone())).collect()
    }

    /// What it offers for `change`: of a fight's changes, those that are taken here.
    pub fn character_changes(&self, who: Option<&str>) -> Vec<String> {
        fn usual<G: Played>(table: &Table, character: &Character) -> Option<Vec<String>> {
            let seated = table
                .running_fight()
                .and_then(|tracker| G::fight_in(&tracker.fight).zip(character.seat_in(tracker)));
            if let Some((fight, seat)) = seated {
                return Some(G::usual_changes(fight.fighter(seat.id)));
            }
            let mut usual = G::usual_changes(table.unchanged(character).ok()?.fighter());
            usual.retain(|change| table.set(&[character], change, &mut Fair::new(Some(0))).is_ok());
            Some(usual)
        }
        let first = self.characters_named(who).ok().and_then(|named| named.first().copied());
        first
            .and_then(|character| in_game!(character.game?, G => usual::<G>(self, character)))
            .unwrap_or_default()
    }
}
