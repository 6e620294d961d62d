//! What a roll does to characters outside a fight, and taking that back for an amendment.

use serde::{Deserialize, Serialize};

use super::Resolution;
use crate::fight::Who;
use crate::refusal::{Refusal, refuse};
use crate::table::character::Character;
use crate::table::edits::CharacterEdit;
use crate::table::request::Secret;
use crate::table::scene::{Parties, Scene};
use crate::table::state::Table;
use crate::table::tracker::{Carried, Changed, Played, in_game};

/// A character that a roll found outside any fight. Stored as JSON, within the roll's inputs.
#[derive(Clone, Serialize, Deserialize)]
pub struct Found {
    player: u64,
    name: String,
    /// How it stood, which the dice rest on.
    carried: Option<Carried>,
    /// Whose events are its own. `None` if the roll does not reach it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    part: Option<Who>,
    /// How it stood just before the roll was applied, and after. `None` if the roll did not change it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    change: Option<(Carried, Carried)>,
}

impl Found {
    /// Enough of the character for its roll to be made again.
    pub fn character(&self) -> Character {
        Character {
            player: self.player,
            name: self.name.clone(),
            carried: self.carried.clone(),
            ..Character::default()
        }
    }
}

impl Scene {
    pub fn characters_found(&self, parties: &Parties, helps_targets: bool) -> Vec<Found> {
        let targets = parties
            .opposition()
            .enumerate()
            .map(|(place, who)| (who, helps_targets.then_some(Who::Target(place))));
        let all = [(&parties.actor, Some(Who::Actor))].into_iter().chain(targets);
        let found = all.filter_map(|(who, part)| {
            let Character { player, name, carried, .. } = self.kept_character(who)?;
            let part = part.filter(|_| !parties.has_combatants());
            Some(Found { player: *player, name: name.clone(), carried: carried.clone(), part, change: None })
        });
        found.collect()
    }
}

impl Table {
    /// `resolution` with what it does to characters as they stand now, in place of what `past` did to them.
    pub(super) fn applied_outside(
        &self,
        mut resolution: Resolution,
        past: &[Found],
    ) -> Result<Resolution, Refusal> {
        let mut found = std::mem::take(&mut resolution.inputs.found);
        for character in self.roster.iter() {
            // One who helps themselves is found twice.
            let is_it = |found: &Found| character.is(found.player, &found.name);
            let parts: Vec<_> =
                found.iter().filter(|found| is_it(found)).filter_map(|found| found.part).collect();
            let Some(system) =
                resolution.rules.system.filter(|&system| !parts.is_empty() && character.game == Some(system))
            else {
                continue;
            };
            let replaced = past.iter().filter(|found| is_it(found)).find_map(|found| found.change.as_ref());
            let change =
                in_game!(system, G => self.apply::<G>(&mut resolution, character, &parts, replaced)?);
            if let Some(first) = found.iter_mut().find(|found| is_it(found)) {
                first.change = change;
            }
        }
        resolution.inputs.found = found;
        Ok(resolution)
    }

    fn apply<G: Played>(
        &self,
        resolution: &mut Resolution,
        character: &Character,
        parts: &[Who],
        replaced: Option<&(Carried, Carried)>,
    ) -> Result<Option<(Carried, Carried)>, Refusal> {
        let (name, Some(now)) = (&character.name, &character.carried) else { return Ok(None) };
        if replaced.is_some_and(|(_, left)| left != now || character.fight.is_some()) {
            refuse!(
                "More has happened to {name} since that roll, so it can no longer be changed, and nothing is spent. Undo the later changes first, or use character set."
            );
        }
        let is_anothers = !self.may_change(character) && replaced.is_none();
        if is_anothers
            && parts.iter().any(|&part| part != Who::Actor)
            && (resolution.secret == Some(Secret::Me) || self.is_kept_private)
        {
            refuse!(
                "Only you would see this roll, and it can change {name}. Roll it in the open, or with secret:gm."
            );
        }
        let is_borrowed = is_anothers && parts.contains(&Who::Actor) && !self.is_group_test;
        let base = replaced.map_or(now, |(before, _)| before);
        let mut after = self.unchanged::<G>(character)?;
        after.state = base.state::<G>(&after.sheet);
        let (before, mut lacking) = (after.state.clone(), None);
        let events = G::events_in(resolution.rolled.game().events());
        for (_, event) in events.iter().filter(|(who, _)| parts.contains(who)) {
            lacking = lacking.or(G::lacks(after.fighter(), event));
            G::apply(&after.sheet, &mut after.state, event);
        }
        let lasting = G::in_play(&after.state).without_passing(G::in_play(&before));
        let state = G::between_fights(&after.sheet, &after.state, lasting);
        let notes = &mut resolution.changes.notes;
        notes.extend(lacking.map(|point| {
            format!("{name} has too little {point} for this. The roll stands, if the table allows it")
        }));
        if state == before && replaced.is_none() {
            return Ok(None);
        }
        if character.fight.is_some() || is_borrowed {
            let why = if is_borrowed {
                "is another player's character"
            } else {
                "is in a fight that this roll is no part of"
            };
            notes.push(format!("{name} {why}, so nothing was applied"));
            return Ok(None);
        }
        let carried = Carried::between_fights::<G>(&after.sheet, &state);
        resolution.changes.characters.push(G::wrap_changed(Changed { state, ..after }));
        // Even if it stands as it did: the roll that this replaces has lost its own Undo.
        resolution.changes.edits.characters.push(CharacterEdit::new(character, Some(carried.clone())));
        Ok(Some((base.clone(), carried)))
    }
}
