//! What a fight offers while an option is typed.

use super::{Played, Tracker, each_game};
use crate::fight::{Fight, Id, Seat, Team};
use crate::table::request::OptionKind;
use crate::table::suggest::Suggestion;
use crate::table::{Call, Table};

impl Table {
    /// These come before anything on the shelf.
    pub(in crate::table) fn fight_words(
        &self,
        call: &Call,
        option: &str,
        option_kind: OptionKind,
    ) -> Vec<Suggestion> {
        let Some(tracker) = self.running_fight() else { return Vec::new() };
        let named = |option| tracker.find(call.get(option)?.split(',').next()?).ok()?;
        let is_played = |seat: &Seat| tracker.is_played_by(seat, self.viewer);
        let mut seats = tracker.seats();
        match option_kind {
            OptionKind::Change => {
                let who = named("who").or_else(|| self.usual_actor(tracker));
                return self.changes_for(tracker, who).into_iter().map(Suggestion::bare).collect();
            }
            OptionKind::Combatant if call.command == "fight next" => {
                seats.retain(|seat| tracker.is_standing(seat.id));
                let is_next = |seat: &Seat| !tracker.clock().has_acted(seat.id);
                seats.sort_by_key(|seat| (!is_next(seat), !is_played(seat)));
            }
            OptionKind::Combatant => {
                seats.sort_by_key(|seat| (Some(*seat) != self.usual_actor(tracker), !is_played(seat)));
            }
            OptionKind::Sheet | OptionKind::Wfrp3Sheet if option_kind.system() != tracker.fight.system() => {
                seats.clear()
            }
            OptionKind::Sheet | OptionKind::Wfrp3Sheet if option == "as" => {
                seats.retain(|seat| is_played(seat));
                seats.sort_by_key(|seat| (!tracker.is_standing(seat.id), seat.player.is_some()));
            }
            OptionKind::Sheet | OptionKind::Wfrp3Sheet => {
                let own =
                    named("as").or_else(|| self.usual_actor(tracker)).map_or(Team::Heroes, |own| own.team);
                seats.sort_by_key(|seat| (!tracker.is_standing(seat.id), seat.team == own));
            }
            _ => seats.clear(),
        }
        seats.into_iter().map(|seat| Suggestion::bare(&seat.name)).collect()
    }

    fn changes_for(&self, tracker: &Tracker, who: Option<&Seat>) -> Vec<String> {
        fn usual<G: Played>(fight: &Fight<G>, id: Id) -> Vec<String> {
            G::usual_changes(fight.fighter(id))
        }
        let Some(who) = who.filter(|who| self.viewer.sees(tracker.hiding(who))) else { return Vec::new() };
        let mut changes = each_game!(&tracker.fight, fight => usual(fight, who.id));
        changes.push("initiative 9".to_owned());
        changes.extend(who.is_hidden().then(|| "not hidden".to_owned()));
        changes
    }

    /// Whether all that `typed` lists, parted by commas, are in the fight.
    pub(in crate::table) fn lists_combatants(&self, typed: &str) -> bool {
        let is_in =
            |tracker: &Tracker| typed.split(',').all(|name| matches!(tracker.find(name), Ok(Some(_))));
        self.running_fight().is_some_and(is_in)
    }
}
