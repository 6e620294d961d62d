//! The contests of Strength in melee: knocking down, and what follows a grapple.

use super::{
    Aptitude, Arm, Attack, Body, Characteristic, Deathwatch, Event, Fighter, Outcome, Sheet, Status, Taken,
    Talent, Test, Weapon,
};
use crate::dice::Trials;
use crate::effect::EffectEvent;
use crate::fight::{self, Fight, Id, Seat, Who};
use crate::odds::Dist;
use crate::refusal::{Refusal, refuse};
use crate::text::Reading;

/// What the winner of an opposed Strength test does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    KnockDown,
    /// Unarmed damage, and a level of Fatigue.
    Crush,
    Escape,
}

pub fn check_can_be_held(target: &Fighter) -> Result<(), Refusal> {
    if target.sheet.body != Body::Creature {
        refuse!("action" => "A horde or a vehicle cannot be grappled or knocked down. Choose another action.");
    }
    Ok(())
}

/// The standing foes of `id` who are in a grapple.
pub fn grapplers(fight: &Fight<Deathwatch>, id: Id) -> impl Iterator<Item = &Seat> {
    let team = fight.seat(id).team;
    let held = fight.position().seats_where(|state| state.is(Status::Grappled));
    held.filter(move |seat| seat.team != team && fight.is_standing(seat.id))
}

/// A grapple ends for one whose foe falls, leaves or lets go. Each who is freed frees the next.
pub(super) fn follows(
    fight: &Fight<Deathwatch>,
    event: &fight::Event<Deathwatch>,
) -> Option<fight::Event<Deathwatch>> {
    let unheld = || {
        let held = fight.position().seats_where(|state| state.is(Status::Grappled));
        held.map(|seat| seat.id).find(|&id| grapplers(fight, id).next().is_none())
    };
    let id = match event {
        fight::Event::Befell(id, _)
            if fight.fighter(*id).state.is(Status::Grappled) && !fight.is_standing(*id) =>
        {
            *id
        }
        fight::Event::Befell(_, Event::Effect(EffectEvent::Ended(name)))
            if Status::Grappled.effect().is_called(name) =>
        {
            unheld()?
        }
        fight::Event::Left(_) => unheld()?,
        _ => return None,
    };
    Some(fight::Event::Befell(id, Status::Grappled.ended()))
}

impl Hold {
    /// For a win against `target`. A crush's damage is an attack of its own.
    pub fn events(self, target: &Fighter) -> Vec<(Who, Event)> {
        match self {
            Self::Escape => {
                vec![(Who::Actor, Status::Grappled.ended()), (Who::Target(0), Status::Grappled.ended())]
            }
            _ if check_can_be_held(target).is_err() => Vec::new(),
            Self::KnockDown => vec![(Who::Target(0), Event::Becomes { status: Status::Prone, rounds: None })],
            Self::Crush => vec![(Who::Target(0), Event::Tired(1))],
        }
    }
}

impl Sheet {
    /// A Strength test. A sheet that gives only the bonus has the Strength that would make it.
    pub fn strength(&self) -> Option<Aptitude> {
        let each = Characteristic::S;
        self.aptitude(each)
            .or_else(|| Some(Aptitude::bare(each, 10 * self.bonus(each)? / self.unnatural(each))))
    }

    /// Its bare hands. A Marine's are trained to kill.
    pub fn unarmed(&self) -> Arm {
        let (profile, bonus) = if self.talents.has(Talent::DeathwatchTraining) {
            ("1d10 impact melee", 0)
        } else {
            ("1d5 impact melee primitive", -3)
        };
        let (weapon, _) = Weapon::read(profile, &(), Reading::Typed).expect("a test grapples");
        Arm::new("Unarmed", Weapon { bonus, ..weapon })
    }
}

impl Attack {
    /// The chance of each count of degrees of success with which its first attack roll takes hold, or -1 if it does not.
    pub fn exact_seizures(&self) -> Dist {
        let response = self.defenders[0].response(self.first(), Taken::default());
        let unanswered = 1.0 - response.map_or(0.0, |response| Test::unmodified(response.needed).chance());
        let (volleys, each) = (self.first().volleys(), unanswered / f64::from(self.first().attack_die()));
        let mut holds: Dist =
            volleys.iter().map(|(volley, faces)| (volley.degrees, f64::from(*faces) * each)).collect();
        holds.add(-1, 1.0 - holds.mass());
        holds
    }

    pub fn simulate_seizures(&self, trials: &mut Trials<'_>) -> Result<Dist, Refusal> {
        let (mut holds, mut outcome) = (Dist::default(), Outcome::default());
        trials.run(|dice| {
            self.trial(dice, &mut outcome)?;
            let volley = outcome.rolls[0].volley.filter(|_| outcome.harms[0].is_seized);
            holds.add(volley.map_or(-1, |volley| volley.degrees), 1.0);
            Ok(())
        })?;
        Ok(holds.scaled(trials.share()))
    }
}
