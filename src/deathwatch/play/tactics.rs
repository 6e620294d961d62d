//! How everyone fights when a whole fight is played out unattended.
//!
//! Each takes its gambit with the most mean Wounds, but never all-out or a grenade, and meets a hit with
//! its best Reaction. Setting an attack up costs far more than rolling it, so each is kept for the next trial.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{AttackOrder, Footing, Gambit};
use crate::deathwatch::fighter::{LARGE_HORDE, horde_dice, horde_shots};
use crate::deathwatch::{
    Arm, Attack, Attacker, Class, Defend, Defender, Event, Fighter, Guard, Outcome, Reload, Rules, Sheet,
    Status, Taken, Tracked, change,
};
use crate::dice::Dice;
use crate::fight::Who;
use crate::odds::{Budget, Depth};
use crate::refusal::{Refusal, refuse};

/// Past this many attempts kept, they are all forgotten. Each takes under 1 KB.
const MOST_KEPT: usize = 8_000;

pub struct Tactics {
    rules: Rules,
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
    gambit: Gambit,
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
    fn of(Tracked { sheet, condition, is_character }: Tracked<'_>) -> Self {
        let statuses = condition.statuses.keys().map(|&status| 1 << status as u32).sum();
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

fn defender(target: Tracked<'_>, guard: Guard) -> Defender {
    Defender { is_character: target.is_character, guard, ..Fighter::from(target).into() }
}

impl Tactics {
    pub fn new(rules: Rules) -> Self {
        Self { rules, known: FxHashMap::default(), kept: 0, outcome: Outcome::default() }
    }

    /// Whether it takes no further part. Here a character too stops when its Wounds are gone.
    pub fn has_dropped(fighter: Tracked<'_>) -> bool {
        fighter.condition.wounds == Some(0) || fighter.out().is_some()
    }

    /// What `actor` does with its turn. Once `is_in_contact`, it fights in melee if it can.
    pub fn turn(
        &mut self,
        actor: Tracked<'_>,
        target: Tracked<'_>,
        is_in_contact: bool,
        dice: &mut impl Dice,
    ) -> Result<Vec<(Who, Event)>, Refusal> {
        let (own, theirs) = (actor.condition, target.condition);
        if own.hindrance().is_some() {
            return Ok(Vec::new());
        }
        if self.kept > MOST_KEPT {
            *self = Self::new(self.rules);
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
            Entry::Vacant(new) => new.insert(ploys(actor, target, is_in_contact, self.rules)?),
        };
        let is_stopped =
            |gun: &&Arm| own.gun(&gun.name).jammed || own.rounds_left(actor.sheet, gun) == Some(0);
        // Nobody stops in melee to see to a pistol.
        let is_open = |Ploy { gambit, .. }: &&mut Ploy| {
            matches!(gambit.order, AttackOrder::Fire(_)) || !gambit.gun().iter().any(is_stopped)
        };
        let Some(Ploy { gambit, rounds, attacks }) = ploys.iter_mut().find(is_open) else {
            return Ok(Vec::new());
        };
        if let Some(gun) = gambit.gun().filter(is_stopped) {
            return Ok(see_to(actor, gun, dice)?.into_iter().map(|event| (Who::Actor, event)).collect());
        }

        let rounds =
            gambit.gun().and_then(|gun| own.rounds_left(actor.sheet, gun)).map(|left| left.min(*rounds));
        let attack = match attacks.entry(Instant { shots, rounds, reactions: theirs.reactions_taken() }) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let attack = gambit.against(
                    &attacker(actor),
                    defender(target, Guard::Sheet(Defend::Best)),
                    self.rules,
                )?;
                self.kept += attack.attempts.len();
                new.insert(attack)
            }
        };
        let standing = &mut attack.defenders[0].fighter.condition;
        (standing.wounds, standing.critical) = (theirs.wounds, theirs.critical);
        attack.trial(dice, &mut self.outcome)?;
        let mut events = attack.events(&self.outcome);
        let (defender, toll) = (&attack.defenders[0], &self.outcome.tolls[0]);
        if defender.is_emptied_by(toll) && !defender.is_downed_by(toll) {
            events.push((Who::Target(0), Event::Becomes { status: Status::Down, rounds: None }));
        }
        Ok(events)
    }
}

/// A turn spent on a gun that is jammed or empty.
fn see_to(actor: Tracked<'_>, gun: &Arm, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
    let (state, weapon) = (actor.condition.gun(&gun.name), gun.name.clone());
    Ok(match gun.weapon.reload {
        _ if state.jammed => change::clear_jam(&actor.into(), weapon, dice)?,
        Some(Reload::Full(turns)) if state.loading + 1 < turns => vec![Event::Reloading { weapon }],
        _ => vec![Event::Reloaded { weapon }],
    })
}

/// Refuses a sheet that could make no attack at all.
fn ploys(
    actor: Tracked<'_>,
    target: Tracked<'_>,
    is_in_contact: bool,
    rules: Rules,
) -> Result<Vec<Ploy>, Refusal> {
    let mut attacker = attacker(actor).reloaded();
    // A larger horde only shoots more often, whichever its weapon.
    let condition = &mut attacker.fighter.condition;
    condition.wounds =
        condition.magnitude(actor.sheet).map(|magnitude| magnitude.min(LARGE_HORDE)).or(condition.wounds);

    let mut gambits = Footing::of(&attacker).gambits(&attacker, &actor.sheet.weapons);
    gambits.retain(|gambit| !gambit.is_all_out() && gambit.arm.weapon.class() != Class::Thrown);
    if gambits.is_empty() {
        refuse!(
            "The sheet has no attack to make. Give it a weapon and the skill for it, as in: ws 40; weapons: chainsword"
        );
    }
    let is_melee = |gambit: &Gambit| matches!(gambit.order, AttackOrder::Melee(_));
    let fights_in_melee = is_in_contact && gambits.iter().any(is_melee);
    gambits.retain(|gambit| is_melee(gambit) == fights_in_melee);

    // The mean is the same whatever the Wounds left, and is soonest found with one.
    let is_choice = gambits.len() > 1;
    let weigh = |gambit: Gambit| {
        let mut attack = gambit.against(&attacker, defender(target, Guard::Open), rules)?;
        attack.objection(None)?;
        attack.defenders[0].fighter.condition.wounds = Some(1);
        let odds = is_choice.then(|| attack.exact_wounds(Depth::Headlines, &mut Budget::default()).ok());
        let ploy = Ploy { gambit, rounds: attack.rounds_fired(), attacks: FxHashMap::default() };
        // One that is too costly to weigh comes last.
        Ok((odds.flatten().map_or(0.0, |odds| odds.total.mean()), ploy))
    };
    let mut ranked = gambits.into_iter().map(weigh).collect::<Result<Vec<_>, Refusal>>()?;
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    Ok(ranked.into_iter().map(|(_, ploy)| ploy).collect())
}
