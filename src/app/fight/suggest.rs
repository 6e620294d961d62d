//! What a fight offers while an option is typed.

use super::{Played, Tracker, each_game};
use crate::app::request::Holds;
use crate::app::suggest::Suggestion;
use crate::app::{Call, Table};
use crate::fight::{Entry, Fight, Id, Team};

impl Table {
    /// These come before anything on the shelf.
    pub(in crate::app) fn fight_words(&self, call: &Call, option: &str, holds: Holds) -> Vec<Suggestion> {
        let Some(tracker) = self.running_fight() else { return Vec::new() };
        let named = |option| tracker.find(call.get(option)?.split(',').next()?).ok()?;
        let is_played = |entry: &Entry| tracker.is_played_by(entry, self.viewer);
        let mut entries = tracker.entries();
        match holds {
            Holds::Change => {
                let who = named("who").or_else(|| self.usual_actor(tracker));
                return self.changes_for(tracker, who).into_iter().map(Suggestion::bare).collect();
            }
            Holds::Combatant if call.command == "fight next" => {
                entries.retain(|entry| tracker.is_standing(entry.id));
                let is_next = |entry: &Entry| !tracker.clock().has_acted(entry.id);
                entries.sort_by_key(|entry| (!is_next(entry), !is_played(entry)));
            }
            Holds::Combatant => {
                entries.sort_by_key(|entry| (Some(*entry) != self.usual_actor(tracker), !is_played(entry)));
            }
            Holds::Sheet | Holds::Wfrp3Sheet if holds.system() != tracker.fight.system() => entries.clear(),
            Holds::Sheet | Holds::Wfrp3Sheet if option == "as" => {
                entries.retain(|entry| is_played(entry));
                entries.sort_by_key(|entry| (!tracker.is_standing(entry.id), entry.player.is_some()));
            }
            Holds::Sheet | Holds::Wfrp3Sheet => {
                let own =
                    named("as").or_else(|| self.usual_actor(tracker)).map_or(Team::Heroes, |own| own.team);
                entries.sort_by_key(|entry| (!tracker.is_standing(entry.id), entry.team == own));
            }
            _ => entries.clear(),
        }
        entries.into_iter().map(|entry| Suggestion::bare(&entry.name)).collect()
    }

    fn changes_for(&self, tracker: &Tracker, who: Option<&Entry>) -> Vec<String> {
        fn usual<G: Played>(fight: &Fight<G>, id: Id) -> Vec<String> {
            G::usual_changes(fight.fighter(id))
        }
        let Some(who) = who.filter(|who| self.viewer.sees(tracker.secrecy(who))) else { return Vec::new() };
        let mut changes = each_game!(&tracker.fight, fight => usual(fight, who.id));
        changes.push("initiative 9".to_owned());
        changes.extend(who.is_hidden().then(|| "not hidden".to_owned()));
        changes
    }

    /// Whether all that `typed` lists, parted by commas, are in the fight.
    pub(in crate::app) fn lists_combatants(&self, typed: &str) -> bool {
        let is_in =
            |tracker: &Tracker| typed.split(',').all(|name| matches!(tracker.find(name), Ok(Some(_))));
        self.running_fight().is_some_and(is_in)
    }
}
