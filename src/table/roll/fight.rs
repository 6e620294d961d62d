//! What a roll does to the fight, and taking that back for an amendment.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::dice::Fair;
use crate::fight::{CounterChange, CounterEdit, Event, Fight, Id, Pending, Seat, Who};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::table::controls::remember;
use crate::table::question::Amendment;
use crate::table::scene::{GameRoll, Mode, Parties, Scene};
use crate::table::state::Table;
use crate::table::tracker::{Participants, Played, Tracker, each_game, stored};
use crate::text::listed;

/// A roll's part in a fight. Stored as JSON, within its replay.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct InFight {
    pub fight: i64,
    #[serde(rename = "cast")]
    pub participants: Participants,
    pub is_waiting: bool,
    /// How many turns had begun.
    turns: i32,
    /// Its actor and those whom it changed.
    marks: Vec<StateChange>,
    /// The targets that were standing.
    standing: Vec<Id>,
    /// How far it moved each counter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    counted: Vec<(String, i32)>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StateChange {
    id: Id,
    before: Value,
    /// `None` if it is the same.
    after: Option<Value>,
}

pub enum FightChange {
    /// There is no fight, or the roll has nothing to do with it.
    None,
    /// Its target is not in the fight.
    NotApplied,
    Applied(Box<Applied>),
}

pub struct Applied {
    /// The fight after the roll.
    pub tracker: Tracker,
    pub actor: Option<Id>,
    pub changed: Vec<Id>,
    /// The defender that it waits for. Until then, it changes nobody.
    pub waits_for: Option<Id>,
    pub remarks: Vec<Remark>,
    /// It is what its actor did with the turn in progress.
    pub is_the_turn: bool,
}

/// The bot keeps the books and the table keeps the rules, so these are applied, and mentioned.
pub enum Remark {
    OutOfTurn(Id),
    ActsAgain(Id),
    WasDown(Id),
}

impl InFight {
    /// One Next is often pressed a moment too soon.
    pub(super) fn is_recent(&self, now: &Tracker) -> bool {
        now.clock().turns <= self.turns + 1
    }
}

impl Scene {
    /// `waits_for` is the place of the target that `roll` has stopped for.
    pub fn fight_change(
        &self,
        roll: &dyn GameRoll,
        parties: &Parties,
        waits_for: Option<usize>,
    ) -> Result<(FightChange, Option<InFight>), Refusal> {
        let Some(tracker) = self.tracker() else { return Ok((FightChange::None, None)) };
        let participants = parties.participants();
        let mut part = InFight {
            fight: tracker.header.id,
            participants,
            turns: tracker.clock().turns,
            ..InFight::default()
        };
        if !self.is_tracked(parties) {
            let effect =
                if parties.has_outside_target() { FightChange::NotApplied } else { FightChange::None };
            return Ok((effect, parties.has_combatants().then_some(part)));
        }
        let targets: Vec<_> = parties.opposition().map(|who| who.combatant).collect();
        let waits_for = waits_for.and_then(|place| *targets.get(place)?);
        let is_new = self.mode != Mode::Amend;
        if is_new && waits_for.is_some() && tracker.clock().waiting.len() >= limits::WAITING {
            refuse!(
                "The limit is {} attacks that wait for their defenders. Answer those first, or settle this one with defend.",
                limits::WAITING
            );
        }
        part.is_waiting = waits_for.is_some();
        part.participants.found = match &self.table.participants {
            Some(past) if !is_new && !past.found.is_empty() => past.found.clone(),
            _ if part.is_waiting => {
                let ids = part.participants.actor.into_iter().chain(targets.iter().flatten().copied());
                each_game!(&tracker.fight, fight => ids.map(|id| (id, stored(fight.fighter(id).state))).collect())
            }
            _ => Vec::new(),
        };
        let mut after = tracker.step()?;
        let acts = part.participants.actor.filter(|_| roll.is_action());
        // An amendment belongs to the turn of the roll that it amends.
        let mut remarks = if is_new {
            let harmed = if roll.helps_targets() { &[][..] } else { &targets };
            each_game!(&mut after.fight, fight => act(fight, acts, harmed)?)
        } else {
            Vec::new()
        };
        remarks.retain(|remark| !(roll.continues_action() && matches!(remark, Remark::ActsAgain(_))));
        let is_the_turn = acts.is_some() && acts == after.acting().map(|acting| acting.id);
        if is_new && (is_the_turn || self.table.is_tapped) {
            each_game!(&mut after.fight, fight => fight.happen(Event::Acted));
        }
        // The next controls are public, and would show what a secret roll was.
        if let Some(actor) = acts.filter(|_| is_new && !self.is_secret) {
            each_game!(&mut after.fight, fight => remember(fight, actor, &targets, &self.decisions.call));
        }
        if !part.is_waiting {
            let counters = after.counters().clone();
            each_game!(&mut after.fight, fight => apply(fight, roll, &targets, &mut part)?);
            let moved = |CounterEdit { before, after }| {
                before.zip(after).map(|(before, after)| (after.name, after.value - before.value))
            };
            part.counted = after.counters().edits_since(&counters).into_iter().filter_map(moved).collect();
        }
        let changed = part.marks.iter().filter(|mark| mark.after.is_some()).map(|mark| mark.id).collect();
        // The controls that were tapped are now out of date, so Next must be at hand.
        let is_the_turn =
            is_the_turn || self.table.is_tapped && after.clock().turn().is_some_and(|turn| turn.is_spent);
        let applied = Applied {
            tracker: after,
            actor: part.participants.actor,
            changed,
            waits_for,
            remarks,
            is_the_turn,
        };
        Ok((FightChange::Applied(Box::new(applied)), Some(part)))
    }
}

/// Lets whoever `acts` take an open slot. Returns what is worth a mention.
fn act<G: Played>(
    fight: &mut Fight<G>,
    acts: Option<Id>,
    targets: &[Option<Id>],
) -> Result<Vec<Remark>, Refusal> {
    let fallen = targets.iter().flatten().copied().filter(|&id| !fight.is_standing(id));
    let mut remarks: Vec<_> = fallen.map(Remark::WasDown).collect();
    let Some(id) = acts else { return Ok(remarks) };
    if !fight.is_standing(id) {
        refuse!(
            "{} is down, and cannot act. If that is wrong, put it right with fight set.",
            fight.seat(id).name
        );
    }
    // A fallen character can still be hurt, and its criticals counted.
    let is_gone = |&id: &Id| !fight.is_standing(id) && fight.seat(id).player.is_none();
    if let Some(&first) = targets.iter().flatten().next().filter(|_| targets.iter().flatten().all(is_gone)) {
        let Seat { name, team, .. } = fight.seat(first);
        let others = listed(fight.standing(*team).take(6).map(|other| &fight.seat(other).name), "or");
        let fix = if others.is_empty() {
            "Nobody on that side is standing".to_owned()
        } else {
            format!("Try {others}")
        };
        refuse!("target" => "{name} is down already. {fix}.");
    }
    // Its rounds and points are not paid yet, so another could spend them twice.
    if fight.position().clock().waiting.iter().any(|attack| attack.attacker == Some(id)) {
        let name = &fight.seat(id).name;
        refuse!("The last attack of {name} still waits for its defender. They or the GM answer it first.");
    }
    // What its turn brings is no part of the roll, whose dice may have been entered.
    fight.take_slot(id, &mut Fair::new(None))?;
    match fight.turn() {
        Some(turn) if turn.who != id => remarks.push(Remark::OutOfTurn(id)),
        Some(turn) if turn.is_spent => remarks.push(Remark::ActsAgain(id)),
        Some(_) => fight.happen(Event::TurnSpent),
        None => {}
    }
    Ok(remarks)
}

fn apply<G: Played>(
    fight: &mut Fight<G>,
    roll: &dyn GameRoll,
    targets: &[Option<Id>],
    part: &mut InFight,
) -> Result<(), Refusal> {
    let actor = part.participants.actor;
    let mut ids: Vec<_> = targets.iter().flatten().copied().filter(|&id| Some(id) != actor).collect();
    part.standing = ids.iter().copied().filter(|&id| fight.is_standing(id)).collect();
    ids.extend(actor);
    // What befalls one can reach others.
    let others: Vec<_> =
        fight.position().seats().map(|seat| seat.id).filter(|id| !ids.contains(id)).collect();
    ids.extend(others);
    let before: Vec<_> = ids.iter().map(|&id| fight.fighter(id).state.clone()).collect();
    for (who, event) in G::events_in(roll.events()) {
        let id = match who {
            Who::Actor => actor,
            Who::Target(place) => targets.get(place).copied().flatten(),
        };
        if let Some(id) = id {
            G::check_room(fight.fighter(id), &event)?;
            fight.happen(Event::Befell(id, event));
        }
    }
    for (id, before) in ids.into_iter().zip(before) {
        let after = Some(fight.fighter(id).state).filter(|&after| *after != before).map(stored);
        if after.is_some() || Some(id) == actor {
            part.marks.push(StateChange { id, before: stored(&before), after });
        }
    }
    Ok(())
}

impl Table {
    /// The fight that `past` was in, unless it is over.
    pub(super) fn fight_of(&self, past: &InFight) -> Option<&Tracker> {
        self.running_fight().filter(|tracker| tracker.header.id == past.fight)
    }

    /// The fight of `past`, with those that the roll changed put back as they were before it.
    pub fn fight_before(&self, past: &InFight) -> Result<Tracker, Refusal> {
        fn restore<G: Played>(fight: &mut Fight<G>, past: &InFight) {
            for mark in &past.marks {
                let before = G::State::deserialize(&mark.before).ok();
                if let Some(before) = before.filter(|_| fight.position().get(mark.id).is_some()) {
                    fight.happen(Event::Restored(mark.id, before.into()));
                }
            }
        }
        let Some(tracker) = self.fight_of(past) else {
            refuse!("The fight that this roll was in is over. Nothing has changed.");
        };
        let mut tracker = tracker.fork();
        each_game!(&mut tracker.fight, fight => restore(fight, past));
        for (name, by) in &past.counted {
            tracker.change_counter(CounterChange::Move { name: name.clone(), by: -by });
        }
        Ok(tracker)
    }

    /// An amendment can take a roll's place only while nothing else has built on that roll.
    pub fn check_can_replace(&self, past: &InFight, amendment: Amendment) -> Result<(), Refusal> {
        fn changed_since<G: Played>(fight: &Fight<G>, past: &InFight) -> Option<String> {
            let is_as_left = |mark: &&StateChange| {
                let left = G::State::deserialize(mark.after.as_ref().unwrap_or(&mark.before)).ok();
                fight.position().get(mark.id).is_none_or(|now| Some(&now.state) == left.as_ref())
            };
            let has_fallen = |&&id: &&Id| {
                past.marks.iter().all(|mark| mark.id != id)
                    && fight.position().get(id).is_some()
                    && !fight.is_standing(id)
            };
            let changed = past.marks.iter().find(|mark| !is_as_left(mark)).map(|mark| mark.id);
            changed.or(past.standing.iter().find(has_fallen).copied()).map(|id| fight.seat(id).name.clone())
        }
        let Some(tracker) = self.fight_of(past) else { return Ok(()) };
        let actor = past.participants.actor.and_then(|id| tracker.seat(id));
        if !amendment.is_defence() && actor.is_some_and(|actor| !self.viewer.sees(tracker.hiding(actor))) {
            refuse!("Only the server's GMs can change a roll of hidden homebrew.");
        }
        if past.is_waiting {
            return Ok(());
        }
        if !past.is_recent(tracker) && !tracker.is_run_by(self.viewer) {
            refuse!("The fight has moved on since that roll, so only the GM can change it now.");
        }
        if let Some(name) = each_game!(&tracker.fight, fight => changed_since(fight, past)) {
            refuse!(
                "More has happened to {name} since that roll, so it can no longer be changed, and nothing is spent. The GM can go back to it with fight undo, or use fight set."
            );
        }
        Ok(())
    }
}

impl Applied {
    /// The fight once the roll is known as `roll`, and has taken the place of `replaced`.
    pub fn recorded_as(&self, roll: i64, replaced: Option<i64>) -> Tracker {
        let mut tracker = self.tracker.fork();
        if let Some(replaced) = replaced {
            tracker.stop_waiting_for(replaced);
        }
        if let Some(defender) = self.waits_for {
            let attack = Pending { roll, attacker: self.actor, defender };
            each_game!(&mut tracker.fight, fight => fight.happen(Event::Awaited(attack)));
        }
        tracker
    }
}
