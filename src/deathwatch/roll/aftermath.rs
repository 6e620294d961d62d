//! What follows an attack's hits in a fight: a critical's row, catching fire, and Pinning.

use super::Outcome;
use crate::deathwatch::{
    Attack, Cause, Characteristic, Consequences, Deathwatch, Event, Fact, Facts, Out, Status, Tracked,
};
use crate::dice::{Dice, Purpose};
use crate::fight::Game;
use crate::refusal::Refusal;

#[derive(Clone, Debug)]
pub struct Aftermath {
    pub defender: usize,
    pub kind: AftermathKind,
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AftermathKind {
    Critical,
    Flame,
    Pinning,
}

impl AftermathKind {
    fn purpose(self, defender: usize) -> Purpose {
        let name = match self {
            Self::Critical => "the critical effect on target",
            Self::Flame => "the fire on target",
            Self::Pinning => "the Pinning of target",
        };
        Purpose::nth(name, defender as i32).or_rolled()
    }
}

impl Attack {
    /// Whether its targets must test against Pinning, hit or not.
    pub fn pins(&self, outcome: &Outcome) -> bool {
        self.first().facts.has(Fact::Suppress) && outcome.rolls.iter().any(|roll| !roll.jam)
    }

    pub(super) fn roll_aftermath(&self, dice: &mut impl Dice, outcome: &mut Outcome) -> Result<(), Refusal> {
        let pins = self.pins(outcome);
        for (place, defender) in
            self.defenders.iter().enumerate().filter(|(_, defender)| defender.is_in_fight)
        {
            let harm = &outcome.harms[place];
            if !(pins || harm.meets_flame || harm.critical.is_some()) || defender.is_downed_by(harm) {
                continue;
            }
            let before = defender.fighter.tracked(defender.is_character);
            let mut state = before.state.clone();
            harm.events(|event| state.apply(before.sheet, &event));
            for kind in [AftermathKind::Critical, AftermathKind::Flame, AftermathKind::Pinning] {
                let (who, purpose) = (Tracked { state: &state, ..before }, kind.purpose(place));
                let mut test = |each, modifier, status: Status, fact| {
                    let cause = Cause { name: &status.effect().name, facts: Facts::of([fact]), purpose };
                    Consequences::unless(each, modifier, status).roll(who, cause, dice)
                };
                let events = match (kind, harm.critical) {
                    _ if state.out == Some(Out::Dead) => break,
                    (AftermathKind::Flame, _) if harm.meets_flame && !state.is(Status::OnFire) => {
                        test(Characteristic::Ag, 0, Status::OnFire, Fact::Flame)?
                    }
                    (AftermathKind::Pinning, _) if pins && !state.is(Status::Pinned) => {
                        test(Characteristic::Wp, -20, Status::Pinned, Fact::Pinning)?
                    }
                    (AftermathKind::Critical, Some(critical)) => critical.roll_row(who, purpose, dice)?,
                    _ => continue,
                };
                Deathwatch::apply_all(before.sheet, &mut state, &events);
                outcome.aftermath.push(Aftermath { defender: place, kind, events });
            }
            outcome.harms[place].is_killed = state.out == Some(Out::Dead) && before.state.out != state.out;
        }
        Ok(())
    }
}
