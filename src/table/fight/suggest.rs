//! What a fight offers while an option is typed.

use crate::fight::{Seat, Team};
use crate::table::call::Call;
use crate::table::option::OptionKind;
use crate::table::state::Table;
use crate::table::tracker::{Played, Tracker, each_game};

impl Table {
    /// These come before anything in the library.
    pub fn fight_words(&self, call: &Call, option_kind: OptionKind) -> Vec<String> {
        let Some(tracker) = self.running_fight() else { return Vec::new() };
        let actor = || tracker.find(call.value_of(&OptionKind::ACTORS)?.split(',').next()?).ok()?;
        let is_played = |seat: &Seat| tracker.is_played_by(seat, self.viewer);
        let mut seats = tracker.seats();
        match option_kind {
            OptionKind::Change => {
                let who = actor().or_else(|| self.usual_actor(tracker));
                return self.changes_for(tracker, who);
            }
            OptionKind::Taker => {
                seats.retain(|seat| tracker.is_standing(seat.id));
                let is_next = |seat: &Seat| !tracker.clock().has_acted(seat.id);
                seats.sort_by_key(|seat| (!is_next(seat), !is_played(seat)));
            }
            OptionKind::Combatant => {
                seats.sort_by_key(|seat| (Some(*seat) != self.usual_actor(tracker), !is_played(seat)));
            }
            _ if option_kind.system().is_some_and(|system| Some(system) != tracker.fight.system()) => {
                seats.clear();
            }
            OptionKind::Actor | OptionKind::Wfrp3Actor => {
                seats.retain(|seat| is_played(seat));
                seats.sort_by_key(|seat| (!tracker.is_standing(seat.id), seat.player.is_some()));
            }
            OptionKind::Sheet | OptionKind::Wfrp3Sheet => {
                let own = actor().or_else(|| self.usual_actor(tracker)).map_or(Team::Heroes, |own| own.team);
                seats.sort_by_key(|seat| (!tracker.is_standing(seat.id), seat.team == own));
            }
            _ => seats.clear(),
        }
        seats.into_iter().map(|seat| seat.name.clone()).collect()
    }

    fn changes_for(&self, tracker: &Tracker, who: Option<&Seat>) -> Vec<String> {
        let Some(who) = who.filter(|who| self.viewer.sees(tracker.hiding(who))) else { return Vec::new() };
        let mut changes = each_game!(&tracker.fight, fight => Played::usual_changes(fight.fighter(who.id)));
        if let Some(game) = tracker.fight.system() {
            changes.extend(self.library(self.profiles()).conditions(game).map(str::to_lowercase));
        }
        changes.push("initiative 9".to_owned());
        changes.extend(who.is_hidden().then(|| "not hidden".to_owned()));
        changes
    }

    /// Whether all that `typed` lists, parted by commas, are in the fight.
    pub fn lists_combatants(&self, typed: &str) -> bool {
        let is_in =
            |tracker: &Tracker| typed.split(',').all(|name| matches!(tracker.find(name), Ok(Some(_))));
        self.running_fight().is_some_and(is_in)
    }
}
