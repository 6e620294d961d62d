//! How everyone fights when a whole fight is played out unattended.
//!
//! Each takes its gambit with the most mean Wounds, but never all-out or a grenade, and meets a hit with
//! its best Reaction. Setting an attack up costs far more than rolling it, so each is kept for the next trial.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{AttackChoice, Circumstances};
use crate::deathwatch::fighter::{LARGE_HORDE, horde_dice, horde_shots};
use crate::deathwatch::{
    Arm, Attack, Attacker, Class, Defend, Defender, Event, Fighter, Outcome, ReactionPlan, Reload, Rules,
    Sheet, Status, Taken, Tracked, change,
};
use crate::dice::{Dice, Fair, Trials};
use crate::fight::Who;
use crate::odds::{Budget, Depth, Halt};
use crate::refusal::{Refusal, refuse};

/// Past this many attempts kept, they are all forgotten. Each takes under 1 KB.
const MOST_KEPT: usize = 8_000;

/// The trials that weigh a gambit whose exact odds cost too much.
const WEIGHING_TRIALS: i32 = 500;

pub struct Tactics {
    rules: Rules,
    /// For all the weighing, in every trial.
    budget: Budget,
    /// From the most mean Wounds down.
    known: FxHashMap<Situation, Vec<Ploy>>,
    kept: usize,
    outcome: Outcome,
}

/// All that can change which gambit is best.
#[derive(PartialEq, Eq, Hash)]
struct Situation {
    sides: [Likeness; 2],
    is_in_contact: bool,
    /// The dice that an attacking horde's numbers add.
    numbers: i32,
    size: i32,
    cover: i32,
}

struct Likeness {
    sheet: Arc<Sheet>,
    is_character: bool,
    /// A bit for each.
    statuses: u32,
}

struct Ploy {
    choice: AttackChoice,
    /// What it fires from a full clip.
    rounds: i32,
    attacks: FxHashMap<Instant, Attack>,
}

/// All else that changes an attack's dice.
#[derive(PartialEq, Eq, Hash)]
struct Instant {
    shots: i32,
    rounds: Option<i32>,
    reactions: Taken,
}

impl Likeness {
    fn of(Tracked { sheet, state, is_character }: Tracked<'_>) -> Self {
        let statuses = state.statuses.keys().map(|&status| 1 << status as u32).sum();
        Self { sheet: Arc::clone(sheet), is_character, statuses }
    }

    /// Copies of a creature share one sheet, so its address tells it from all others.
    fn key(&self) -> (*const Sheet, bool, u32) {
        (Arc::as_ptr(&self.sheet), self.is_character, self.statuses)
    }
}

impl PartialEq for Likeness {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Likeness {}

impl Hash for Likeness {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

fn attacker(actor: Tracked<'_>) -> Attacker {
    Attacker::new(actor.into(), actor.is_character)
}

fn defender(target: Tracked<'_>, plan: ReactionPlan) -> Defender {
    Defender { is_character: target.is_character, plan, ..Fighter::from(target).into() }
}

impl Tactics {
    pub fn new(rules: Rules, halt: Halt) -> Self {
        Self {
            rules,
            budget: Budget::halted_by(halt),
            known: FxHashMap::default(),
            kept: 0,
            outcome: Outcome::default(),
        }
    }

    /// Whether it takes no further part. Here a character too stops when its Wounds are gone.
    pub fn has_dropped(fighter: Tracked<'_>) -> bool {
        fighter.state.wounds == Some(0) || fighter.out().is_some()
    }

    /// What `actor` does with its turn. Once `is_in_contact`, it fights in melee if it can.
    pub fn turn(
        &mut self,
        actor: Tracked<'_>,
        target: Tracked<'_>,
        is_in_contact: bool,
        dice: &mut impl Dice,
    ) -> Result<Vec<(Who, Event)>, Refusal> {
        let (own, theirs) = (actor.state, target.state);
        if own.hindrance().is_some() {
            return Ok(Vec::new());
        }
        if self.kept > MOST_KEPT {
            self.known.clear();
            self.kept = 0;
        }
        let magnitude = own.magnitude(actor.sheet).unwrap_or(0);
        let shots = horde_shots(magnitude);
        let situation = Situation {
            sides: [actor, target].map(Likeness::of),
            is_in_contact,
            numbers: horde_dice(magnitude),
            size: theirs.size_modifier(target.sheet),
            cover: theirs.cover,
        };
        let ploys = match self.known.entry(situation) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let ploys = ploys(actor, target, is_in_contact, self.rules, &mut self.budget)?;
                self.kept += ploys.len();
                new.insert(ploys)
            }
        };
        let is_stopped =
            |gun: &&Arm| own.gun(&gun.name).jammed || own.rounds_left(actor.sheet, gun) == Some(0);
        let is_open = |ploy: &&mut Ploy| !ploy.choice.pistol().iter().any(is_stopped);
        let Some(Ploy { choice, rounds, attacks }) = ploys.iter_mut().find(is_open) else {
            return Ok(Vec::new());
        };
        if let Some(gun) = choice.gun().filter(is_stopped) {
            return Ok(see_to(actor, gun, dice)?.into_iter().map(|event| (Who::Actor, event)).collect());
        }

        let rounds =
            choice.gun().and_then(|gun| own.rounds_left(actor.sheet, gun)).map(|left| left.min(*rounds));
        let attack = match attacks.entry(Instant { shots, rounds, reactions: theirs.reactions_taken() }) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let attack = choice.against(
                    &attacker(actor),
                    defender(target, ReactionPlan::Sheet(Defend::Best)),
                    self.rules,
                )?;
                self.kept += attack.attempts.len();
                new.insert(attack)
            }
        };
        let standing = &mut attack.defenders[0].fighter.state;
        (standing.wounds, standing.critical) = (theirs.wounds, theirs.critical);
        attack.trial(dice, &mut self.outcome)?;
        let mut events = attack.events(&self.outcome);
        let (defender, harm) = (&attack.defenders[0], &self.outcome.harms[0]);
        if defender.is_emptied_by(harm) && !defender.is_downed_by(harm) {
            events.push((Who::Target(0), Event::Becomes { status: Status::Down, rounds: None }));
        }
        Ok(events)
    }
}

/// A turn spent on a gun that is jammed or empty.
fn see_to(actor: Tracked<'_>, gun: &Arm, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
    let (state, weapon) = (actor.state.gun(&gun.name), gun.name.clone());
    Ok(match gun.weapon.reload {
        _ if state.jammed => change::clear_jam(&actor.into(), weapon, dice)?,
        Some(Reload::Full(turns)) if state.loading + 1 < turns => vec![Event::Reloading { weapon }],
        _ => vec![Event::Reloaded { weapon }],
    })
}

pub(super) fn mean_wounds(attack: &Attack, budget: &mut Budget) -> Result<f64, Refusal> {
    if let Ok(odds) = budget.allot(false, |budget| attack.exact_wounds(Depth::Headlines, budget)) {
        return Ok(odds.total.mean());
    }
    // The same dice for every gambit, so that like ones tie and the choice is the same in every run.
    let (mut dice, mut watch) = (Fair::new(Some(0)), |_, _| budget.halt.check());
    let mut trials = Trials::new(WEIGHING_TRIALS, &mut dice, &mut watch).of_any_length();
    Ok(attack.simulate(&mut trials)?.total.mean())
}

/// The best gambit that needs no pistol, and the best with each. Refuses a sheet that could make no attack at all.
fn ploys(
    actor: Tracked<'_>,
    target: Tracked<'_>,
    is_in_contact: bool,
    rules: Rules,
    budget: &mut Budget,
) -> Result<Vec<Ploy>, Refusal> {
    let mut attacker = attacker(actor).reloaded();
    // A larger horde only shoots more often, whichever its weapon.
    let state = &mut attacker.fighter.state;
    state.wounds = state.magnitude(actor.sheet).map(|magnitude| magnitude.min(LARGE_HORDE)).or(state.wounds);

    let halt = budget.halt.clone();
    let choices_of_attack = || {
        let all = Circumstances::of(&attacker).choices_of_attack(&attacker, &actor.sheet.weapons);
        all.take_while(|_| !halt.is_set())
            .filter(|choice| !choice.is_all_out() && choice.arm.weapon.class() != Class::Thrown)
    };
    if choices_of_attack().next().is_none() {
        halt.check()?;
        refuse!(
            "The sheet has no attack to make. Give it a weapon and the skill for it, as in: ws 40; weapons: chainsword"
        );
    }
    let fights_in_melee = is_in_contact && choices_of_attack().any(|choice| choice.is_melee());
    let mut open = choices_of_attack().filter(|choice| choice.is_melee() == fights_in_melee).peekable();

    let mut best = Vec::<(f64, Ploy)>::new();
    while let Some(choice) = open.next() {
        let mut attack = choice.against(&attacker, defender(target, ReactionPlan::Open), rules)?;
        attack.objection(None)?;
        // The mean is the same whatever the Wounds left, and is soonest found with one.
        attack.defenders[0].fighter.state.wounds = Some(1);
        let is_choice = !best.is_empty() || open.peek().is_some();
        let mean = if is_choice { mean_wounds(&attack, budget)? } else { 0.0 };
        let is_rival = |ploy: &Ploy| ploy.choice.pistol() == choice.pistol();
        if !best.iter().any(|(other, ploy)| is_rival(ploy) && *other >= mean) {
            best.retain(|(_, ploy)| !is_rival(ploy));
            best.push((mean, Ploy { choice, rounds: attack.rounds_fired(), attacks: FxHashMap::default() }));
        }
    }
    halt.check()?;
    best.sort_by(|one, other| other.0.total_cmp(&one.0));
    Ok(best.into_iter().map(|(_, ploy)| ploy).collect())
}
