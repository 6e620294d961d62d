use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::deathwatch::Deathwatch;
use crate::dice::Fair;
use crate::effect::InPlay;
use crate::rulebook::{HasEffects, Profile};
use crate::testing::{library, profile};
use crate::wfrp3::Wfrp3;

struct Table<G: Game> {
    fight: Fight<G>,
    dice: Fair,
    sheets: i32,
}

impl<G: Game<Sheet: Profile, Rules: Default> + HasEffects> Table<G> {
    fn new() -> Self {
        Self { fight: Fight::default(), dice: Fair::new(Some(7)), sheets: 0 }
    }

    fn try_add(
        &mut self,
        name: &str,
        sheet: &str,
        team: Team,
        count: usize,
        initiative: Option<i32>,
    ) -> Result<(), Refusal> {
        let sheet = profile::<G::Sheet>(sheet).unwrap();
        let player = (team == Team::Heroes).then_some(1);
        self.sheets += 1;
        let arrival = Arrival { count, player, initiative, ..Arrival::new(name, Arc::new(sheet), team) };
        self.fight.add(&arrival, self.sheets, &mut self.dice)
    }

    fn foes(mut self, name: &str, sheet: &str, count: usize, initiative: i32) -> Self {
        self.try_add(name, sheet, Team::Foes, count, Some(initiative)).unwrap();
        self
    }

    fn hero(mut self, name: &str, sheet: &str, initiative: i32) -> Self {
        self.try_add(name, sheet, Team::Heroes, 1, Some(initiative)).unwrap();
        self
    }

    fn id(&self, name: &str) -> Id {
        self.fight.find(name).unwrap().unwrap()
    }

    fn try_set(&mut self, id: Id, change: &str) -> Result<(), Refusal> {
        let (fighter, rules) = (self.fight.fighter(id), G::Rules::default());
        let events = fighter.changed_by(change, &library(), &rules, &mut self.dice)?;
        self.fight.befall(id, events);
        Ok(())
    }

    fn set(&mut self, name: &str, change: &str) {
        self.try_set(self.id(name), change).unwrap();
    }

    fn effects(&self, name: &str) -> &InPlay<G> {
        G::in_play(self.fight.fighter(self.id(name)).state)
    }

    fn acting(&self) -> String {
        format!(
            "{} {}",
            self.fight.position().clock().round,
            self.fight.seat(self.fight.turn().unwrap().who).name
        )
    }

    /// The round and the name of each of the next turns.
    fn turns(&mut self, count: usize) -> Vec<String> {
        let turn = |_| {
            self.fight.next(None, &mut self.dice).unwrap();
            self.acting()
        };
        (0..count).map(turn).collect()
    }

    fn slots(&self) -> Vec<(Team, i32)> {
        self.fight.live_slots().map(|slot| (slot.team, slot.initiative.score)).collect()
    }
}

fn squad() -> Table<Deathwatch> {
    Table::new().foes("Tyranid Warrior", "tyranid-warrior", 2, 9).hero("Ajax", "space-marine", 12)
}

fn party() -> Table<Wfrp3> {
    let hero = "toughness 4 threshold 12";
    Table::new().foes("Orc", "orc", 2, 2).hero("Gotri", hero, 2).hero("Elsa", hero, 1)
}

#[test]
fn the_highest_initiative_acts_first_and_the_down_lose_their_turns() {
    let mut table = squad();
    assert_eq!(table.turns(4), ["1 Ajax", "1 Tyranid Warrior 1", "1 Tyranid Warrior 2", "2 Ajax"]);
    table.set("w1", "wounds 0");
    assert_eq!(table.turns(2), ["2 Tyranid Warrior 2", "3 Ajax"]);
}

#[test]
fn copies_share_one_roll_in_deathwatch() {
    let mut table = Table::<Deathwatch>::new();
    table.try_add("Ork", "ork-boy", Team::Foes, 9, None).unwrap();
    let slots = table.fight.position().slots();
    assert!(slots.iter().all(|slot| slot.initiative == slots[0].initiative));
}

#[test]
fn one_who_joins_above_the_turn_waits_for_the_next_round() {
    let mut table = squad();
    table.turns(2);
    let mut table = table.foes("Swift", "genestealer", 1, 20).foes("Slow", "carnifex", 1, 1);
    assert_eq!(table.turns(3), ["1 Tyranid Warrior 2", "1 Slow", "2 Swift"]);
}

#[test]
fn a_new_initiative_neither_gives_a_turn_nor_takes_one() {
    let mut table = squad();
    table.turns(1);
    table.fight.happen(Event::Reordered(table.id("ajax"), Initiative::default()));
    assert_eq!(table.turns(3), ["1 Tyranid Warrior 1", "1 Tyranid Warrior 2", "2 Tyranid Warrior 1"]);
}

#[test]
fn removing_whoever_is_acting_begins_the_next_turn() {
    let mut table = squad();
    table.turns(1);
    table.fight.remove(&[table.id("ajax")], &mut table.dice).unwrap();
    assert_eq!(table.acting(), "1 Tyranid Warrior 1");
}

#[test]
fn heroes_win_ties_and_any_of_a_side_may_take_its_slot_once() {
    let mut table = party();
    assert_eq!(table.turns(1), ["1 Gotri"]);
    table.fight.next(Some(table.id("elsa")), &mut table.dice).unwrap();
    assert_eq!(table.acting(), "1 Elsa");
    let refusal = table.fight.fork().next(Some(table.id("gotri")), &mut table.dice).unwrap_err();
    assert!(refusal.message().contains("belongs to the foes"));
    table.fight.next(Some(table.id("orc 2")), &mut table.dice).unwrap();
    assert_eq!(table.acting(), "1 Orc 2");
    assert_eq!(table.turns(3), ["1 Orc 1", "1 Gotri", "2 Gotri"]);
}

#[test]
fn a_side_loses_its_last_slot_when_one_drops_or_leaves() {
    for leaves in [false, true] {
        let mut table = party();
        if leaves {
            table.fight.remove(&[table.id("gotri")], &mut table.dice).unwrap();
        } else {
            table.set("gotri", "down");
        }
        assert_eq!(table.slots(), [(Team::Heroes, 2), (Team::Foes, 2), (Team::Foes, 2)]);
        assert_eq!(table.turns(4), ["1 Elsa", "1 Orc 1", "1 Orc 2", "2 Elsa"]);
    }
}

#[test]
fn a_delay_drops_the_slot_that_was_taken() {
    let mut table = party();
    table.fight.next(Some(table.id("elsa")), &mut table.dice).unwrap();
    table.set("elsa", "delay slot");
    assert_eq!(table.slots(), [(Team::Foes, 2), (Team::Foes, 2), (Team::Heroes, 1), (Team::Heroes, 1)]);
    assert_eq!(table.turns(4), ["1 Orc 1", "1 Orc 2", "1 Gotri", "2 Orc 1"]);
}

#[test]
fn a_name_can_be_cut_short_but_is_never_guessed() {
    let mut table =
        squad().foes("Tyranid Warrior", "tyranid-warrior", 1, 3).foes("The Pale King", "ork-boy", 1, 3);
    let found = |table: &Table<_>, typed| match table.fight.find(typed) {
        Ok(id) => id.map_or(String::new(), |id| table.fight.seat(id).name.clone()),
        Err(refusal) => refusal.message().to_owned(),
    };
    for typed in ["w3", "Warrior 3", "tyranid-warrior-3", "t3", "tyr 3"] {
        assert_eq!(found(&table, typed), "Tyranid Warrior 3", "{typed}");
    }
    assert_eq!(found(&table, "pale king"), "The Pale King");
    assert!(found(&table, "warrior").contains("more than one"));
    assert!(found(&table, "w4").contains("Nobody in the fight"));
    assert_eq!(found(&table, "pal"), "The Pale King");
    for typed in ["ale", "fire-warrior", "3", "armour 8 tb 8 wounds 20", ""] {
        assert_eq!(found(&table, typed), "", "{typed}");
    }
    table.set("w1", "wounds 0");
    table.set("w3", "wounds 0");
    assert_eq!(found(&table, "warrior"), "Tyranid Warrior 2");
}

#[test]
fn a_fight_holds_fifty() {
    let mut table = squad().foes("Ork", "ork-boy", 47, 1);
    assert!(
        table.try_add("Ork", "ork-boy", Team::Foes, 1, None).unwrap_err().message().contains("50 combatants")
    );
}

/// Takes each step that is not refused, and then undoes them all, checking every state on the way back.
fn play_and_undo<G: Game<Sheet: Profile, Rules: Default> + HasEffects>(
    sheets: [&str; 3],
    changes: [&str; 6],
    steps: &[(u8, usize, usize)],
) {
    let (mut table, mut past) = (Table::<G>::new(), Vec::new());
    for &(kind, who, which) in steps {
        let before = table.fight.fork();
        let ids: Vec<_> = before.position().seats().map(|seat| seat.id).collect();
        let done = match (kind, ids.get(who % ids.len().max(1)).copied()) {
            (0, _) | (_, None) => {
                let team = if who % 2 == 0 { Team::Heroes } else { Team::Foes };
                table.try_add(["A", "B 1"][who % 2], sheets[which % 3], team, 1 + which % 2, None)
            }
            (1, Some(id)) => table.fight.remove(&[id], &mut table.dice),
            (2, id) => table.fight.next(id, &mut table.dice),
            (3, _) => table.fight.rally(&mut table.dice),
            (4..7, Some(id)) => table.try_set(id, changes[which]),
            _ => table.fight.next(None, &mut table.dice),
        };
        if done.is_err() {
            table.fight = before;
            continue;
        }
        let position = table.fight.position();
        assert_eq!(position.slots().len(), position.seats().count());
        assert!(position.seats().all(|seat| table.fight.find(&seat.name) == Ok(Some(seat.id))));
        past.push((serde_json::to_string(&position.way_back(before.position())).unwrap(), before));
    }
    let mut position: Position<serde_json::Value> =
        serde_json::from_str(&serde_json::to_string(table.fight.position()).unwrap()).unwrap();
    for (undo, before) in past.into_iter().rev() {
        position.undo(serde_json::from_str(&undo).unwrap());
        let mut expected = before.position().clone();
        expected.clock.joined = table.fight.position().clock.joined;
        assert_eq!(position.converted(|state| serde_json::from_value(state.clone())).unwrap(), expected);
    }
    position.clock.joined = 0;
    assert_eq!(position, Position::default());
}

proptest! {
    #![proptest_config(crate::testing::seeded(40))]

    #[test]
    fn any_run_of_steps_undone_gives_the_first_state(steps in prop::collection::vec((0..11_u8, 0..20_usize, 0..6_usize), 1..60)) {
        let changes = ["wounds -12", "wounds 0", "stunned 2 rounds", "cover 4", "fate -1", "wounds +30"];
        play_and_undo::<Deathwatch>(["space-marine", "ork-boy horde 30", "tyranid-warrior"], changes, &steps);
        let changes = ["wounds -5", "down", "dodge 2", "delay slot", "stance r2", "fatigue +1"];
        play_and_undo::<Wfrp3>(["orc", "toughness 3 henchmen 4", "willpower 4 power 6 threshold 9"], changes, &steps);
    }
}

#[test]
fn an_effect_lasts_for_its_bearers_whole_turns_whoever_takes_the_slots() {
    let mut table = party();
    table.turns(1);
    let left = |table: &Table<Wfrp3>| {
        ["Gotri", "Elsa"].map(|name| table.effects(name).get("+1 damage")?.until.rounds_left())
    };
    for name in ["Gotri", "Elsa"] {
        table.set(name, "+1 damage 2 rounds");
    }
    let elsa = table.id("Elsa");
    table.fight.next(Some(elsa), &mut table.dice).unwrap();
    table.turns(1);
    assert_eq!(left(&table), [Some(2), Some(1)]);
    assert_eq!(table.turns(3), ["1 Orc 2", "1 Gotri", "2 Gotri"]);
    assert_eq!(left(&table), [Some(1), Some(1)]);
    table.set("Elsa", "no +1 damage");
    table.turns(1);
    assert_eq!(left(&table), [None, None]);
}

#[test]
fn a_clause_or_a_note_is_an_effect_and_a_turn_under_way_does_not_count() {
    let mut table = squad();
    table.turns(1);
    table.set(
        "Ajax",
        "+10 hit 1 round, (+5 hit when melee, not ranged) brief, \"marked, by the witch\", fate -1",
    );
    let on = |table: &Table<Deathwatch>| {
        let on = table.effects("Ajax").iter();
        on.map(|on| format!("{} {}", on.effect.name, on.until.rounds_left().unwrap_or(0))).collect::<Vec<_>>()
    };
    table.turns(3);
    assert_eq!(on(&table), ["+10 hit 1", "+5 hit when melee, not ranged 3", "marked, by the witch 0"]);
    table.turns(1);
    table.set("Ajax", "no \"marked, by the witch\"");
    assert_eq!(on(&table), ["+5 hit when melee, not ranged 2"]);
    for (typed, cause) in
        [("wonds -3", "Did you mean wounds"), ("+10 hit when tuesday", "tuesday"), ("", "example")]
    {
        assert!(table.try_set(table.id("Ajax"), typed).unwrap_err().message().contains(cause), "{typed}");
    }
}
