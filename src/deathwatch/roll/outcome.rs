//! What a roll records: its steps for the reply, and the events that follow from them.

use super::Aftermath;
use crate::deathwatch::attack::{Response, Taken, Volley};
use crate::deathwatch::hit::{Blow, Critical, Face, Injury, Protection, SideEffect};
use crate::deathwatch::{
    Ammo, Attack, Attempt, CastRoll, Class, CombatState, Defender, Event, Fighter, Focus, Location,
    Manoeuvre, Out, Reaction, SquadEvent, Status, Test,
};
use crate::dice::Purpose;
use crate::fight::Who;

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// One for each attempt, up to any that waits.
    pub rolls: Vec<AttemptRoll>,
    /// One for each defender.
    pub harms: Vec<Harm>,
    /// The defender for whose choice the roll has stopped.
    pub waiting: Option<Waiting>,
    pub deflections: i32,
    /// The leader's d100 against a loss of Cohesion, after the place of the first defender that was rattled.
    pub leadership: Option<(usize, i32)>,
    pub aftermath: Vec<Aftermath>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Waiting {
    pub defender: usize,
    pub reactions: Vec<Reaction>,
}

/// All that one defender suffered and spent.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "any of them can come with any other")]
pub struct Harm {
    pub wounds: i32,
    pub critical_damage: i32,
    /// The newest, on whose table the total is read.
    pub critical: Option<Critical>,
    pub is_killed: bool,
    pub cover_worn: i32,
    pub taken: Taken,
    pub stunned_rounds: i32,
    pub is_snared: bool,
    /// A hit got past its Reactions and field.
    pub is_hit: bool,
    /// A hit threatened its kill-team's Cohesion.
    pub is_rattled: bool,
    pub is_seized: bool,
    pub meets_flame: bool,
    /// Its field does.
    pub overloads: bool,
    pub spends_fate: bool,
}

#[derive(Clone, Debug, Default)]
pub struct AttemptRoll {
    /// The d100, or a flame weapon's d5 against a horde.
    pub roll: Option<i32>,
    /// For a power, whose Focus Power test is `roll`.
    pub cast: Option<CastRoll>,
    pub reliable_roll: Option<i32>,
    pub jam: bool,
    /// Where a thrown weapon lands when it misses: metres away, and the direction's d10.
    pub stray: Option<[i32; 2]>,
    /// `None` for a miss.
    pub volley: Option<Volley>,
    /// Recorded only in a live roll, as `hits` is.
    pub saves: Vec<SaveRoll>,
    pub hits: Vec<Hit>,
    /// Each d5 of more Magnitude, after the place of its matchup.
    pub magnitude_dice: Vec<(usize, i32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct SaveRoll {
    pub kind: SaveKind,
    pub defender: usize,
    pub roll: i32,
    pub needed: i32,
    pub cancelled: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveKind {
    Response(Response),
    Field,
    /// A field's roll against the hit with this index.
    FieldAgainst(i32),
}

/// A hit that landed.
#[derive(Clone, Debug)]
pub struct Hit {
    /// Within its attempt.
    pub index: i32,
    /// Its matchup's place in the attempt.
    pub place: usize,
    pub defender: usize,
    pub location: Location,
    pub location_roll: Option<i32>,
    pub degrees: i32,
    pub pen: i32,
    pub defence: Protection,
    pub impact: Option<DamageRoll>,
    /// `None` when the shell was deflected.
    pub main: Option<DamageRoll>,
    pub blow: Blow,
    pub harm: Injury,
    /// The 1d5 of `fury=critical`.
    pub critical_roll: Option<i32>,
    pub side_effects: Vec<SideEffectRoll>,
    /// The harm's, and any that a toxin added.
    pub wounds: i32,
    pub critical: Option<Critical>,
}

/// A damage roll, with its Righteous Fury.
#[derive(Clone, Debug)]
pub struct DamageRoll {
    pub handful: Handful,
    pub furies: Vec<FuryRoll>,
    pub total: i32,
}

/// Damage dice that were rolled together.
#[derive(Clone, Debug)]
pub struct Handful {
    pub faces: Vec<Face>,
    pub bonus: i32,
    pub total: i32,
    pub furies: i32,
}

#[derive(Clone, Debug)]
pub struct FuryRoll {
    pub confirmation: Option<i32>,
    /// Empty if the Fury was not confirmed.
    pub handfuls: Vec<Handful>,
}

#[derive(Clone, Copy, Debug)]
pub struct SideEffectRoll {
    pub side_effect: SideEffect,
    /// `None` if the defender's sheet lacks the characteristic, and the table must roll it.
    pub rolled: Option<(Test, i32)>,
    /// The Wounds that a toxin added.
    pub poison: i32,
}

/// What the die that decides attempt `index` is rolled for.
pub(super) fn attack_purpose(index: usize) -> Purpose {
    if index == 0 { Purpose::new("the attack") } else { Purpose::nth("attack", index as i32) }
}

impl AttemptRoll {
    /// For the next trial, which always sets the roll and the volley, and records no steps.
    pub(super) fn reset(&mut self) {
        let Self {
            cast,
            reliable_roll,
            jam,
            stray,
            roll: _,
            volley: _,
            saves: _,
            hits: _,
            magnitude_dice: _,
        } = self;
        (*cast, *reliable_roll, *jam, *stray) = (None, None, false, None);
    }
}

impl Outcome {
    pub fn total(&self) -> i32 {
        self.harms.iter().map(|harm| harm.wounds).sum()
    }

    /// The hits that landed. Only a live roll records them.
    pub fn hits(&self) -> impl Iterator<Item = &Hit> + Clone {
        self.rolls.iter().flat_map(|roll| &roll.hits)
    }

    /// Whether any attack roll hit, before Reactions and fields.
    pub fn is_on_target(&self) -> bool {
        self.rolls.iter().any(|roll| roll.volley.is_some())
    }

    /// The defenders whose Dodge or Parry failed. Only a live roll records them.
    pub fn failed_reactions(&self) -> impl Iterator<Item = usize> {
        let is_reaction = |kind| matches!(kind, SaveKind::Response(Response { reaction: Some(_), .. }));
        let saves = self.rolls.iter().flat_map(|roll| &roll.saves);
        saves.filter(move |save| save.cancelled == 0 && is_reaction(save.kind)).map(|save| save.defender)
    }

    /// The first attack roll that failed, which is what Fate can reroll.
    pub fn failed(&self) -> Option<Purpose> {
        let failed = self.rolls.iter().position(|roll| roll.volley.is_none())?;
        Some(if self.rolls[failed].cast.is_some() { Focus::PURPOSE } else { attack_purpose(failed) })
    }
}

impl Harm {
    /// Calls `tell` with each of its events in turn.
    #[inline]
    pub(super) fn events(&self, mut tell: impl FnMut(Event)) {
        for (reaction, count) in Reaction::ALL.into_iter().zip(self.taken) {
            (0..count).for_each(|_| tell(Event::Reacted(reaction)));
        }
        if self.spends_fate {
            tell(Event::FateSpent);
        }
        if self.overloads {
            tell(Event::Overloaded(true));
        }
        if self.is_seized {
            tell(Event::Becomes { status: Status::Grappled, rounds: None });
        }
        if self.cover_worn > 0 {
            tell(Event::CoverWorn(self.cover_worn));
        }
        if self.wounds > 0 {
            tell(Event::Harmed { wounds: self.wounds, critical: self.critical_damage });
        }
        if self.stunned_rounds > 0 {
            tell(Event::Becomes { status: Status::Stunned, rounds: Some(self.stunned_rounds) });
        }
        if self.is_snared {
            tell(Event::Becomes { status: Status::Helpless, rounds: None });
        }
        if self.is_killed {
            tell(Event::Falls(Out::Dead));
        }
    }
}

impl Defender {
    /// Whether `harm` takes the last of its Wounds, or hurts it when it has none.
    pub fn is_emptied_by(&self, harm: &Harm) -> bool {
        self.wounds_to_down().is_some_and(|needed| harm.wounds >= needed)
    }

    pub fn is_downed_by(&self, harm: &Harm) -> bool {
        harm.is_killed || (self.is_emptied_by(harm) && !self.fights_on())
    }
}

impl Attack {
    /// Each attempt that hit, with the place of each defender that it hit, before Reactions and fields.
    pub fn struck<'a>(&'a self, outcome: &'a Outcome) -> impl Iterator<Item = (&'a Attempt, usize)> {
        self.attempts.iter().zip(&outcome.rolls).flat_map(|(attempt, roll)| {
            let shares =
                attempt.matchups.iter().zip(roll.volley.into_iter().flat_map(|volley| volley.shares));
            shares.filter(|&(_, hits)| hits > 0).map(move |(matchup, _)| (attempt, matchup.defender))
        })
    }

    pub fn defenders_down(&self, outcome: &Outcome) -> usize {
        self.defenders
            .iter()
            .zip(&outcome.harms)
            .filter(|(defender, harm)| defender.is_downed_by(harm))
            .count()
    }

    /// What `outcome` does to the attacker and the defenders. Nothing happens while it waits.
    pub fn events(&self, outcome: &Outcome) -> Vec<(Who, Event)> {
        let mut events = Vec::new();
        if outcome.waiting.is_none() {
            self.add_events(outcome, &mut events);
        }
        events
    }

    pub(in crate::deathwatch) fn add_events(&self, outcome: &Outcome, events: &mut Vec<(Who, Event)>) {
        for (attempt, roll) in self.attempts.iter().zip(&outcome.rolls) {
            let (name, weapon) = (&attempt.arm.name, attempt.weapon());
            let (rounds, maximal) =
                (attempt.rounds.map_or(0, |rounds| rounds.fired), weapon.fires(Ammo::Maximal));
            if rounds > 0 || maximal {
                events.push((Who::Actor, Event::Fired { weapon: name.clone(), rounds, maximal }));
            }
            let Fighter { sheet, state } = &self.attacker.fighter;
            if let Some(left) = attempt.arm.count.and_then(|_| state.grenades_left(sheet, name)) {
                events.push((Who::Actor, CombatState::stocked(&attempt.arm, (left - 1).max(0))));
            }
            if roll.jam && weapon.class() != Class::Thrown {
                events.push((Who::Actor, Event::Jammed { weapon: name.clone() }));
            }
        }
        let status = self.manoeuvre.and_then(Manoeuvre::leaves);
        let status = status.or(outcome.harms.iter().any(|harm| harm.is_seized).then_some(Status::Grappled));
        if let Some(status) = status {
            events.push((Who::Actor, Event::Becomes { status, rounds: None }));
        }
        for (place, harm) in outcome.harms.iter().enumerate() {
            harm.events(|event| events.push((Who::Target(place), event)));
        }
        for Aftermath { defender, events: more, .. } in &outcome.aftermath {
            events.extend(more.iter().map(|event| (Who::Target(*defender), event.clone())));
        }
        if let Some((place, roll)) = outcome.leadership {
            events.push((Who::Target(place), SquadEvent::Rattled(roll).into()));
        }
        if let Some(cast) = &outcome.rolls[0].cast {
            events.extend_from_slice(&cast.events);
        }
    }
}
