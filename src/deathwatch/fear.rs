//! Fear: who causes it, who must test against it, and what a failure brings.

use super::{
    Bearer, Change, Characteristic, Deathwatch, Effect, Event, Number, Reason, SquadEvent, Talent, Test,
};
use crate::dice::{Dice, Purpose};
use crate::effect::{Active, Clause, EffectEvent};
use crate::fight::{self, Fight, Id, Seat};
use crate::refusal::Refusal;

/// That of a horde of the most terrifying creatures.
pub const MOST_FEAR: i32 = 5;

/// One who meets a Fear of this rating.
#[derive(Clone, Copy, Debug)]
pub struct Fear {
    pub rating: i32,
    pub facing: Facing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    Fearless,
    /// A Marine is not tested, and his Willpower tests suffer.
    Solo,
    Tests,
    /// He tests for those in Squad Mode, and a failure costs Cohesion.
    Leads,
    /// He is in Squad Mode, for which another tests.
    Led,
}

#[derive(Clone, Copy, Debug)]
pub struct FearRoll {
    /// `None` for one who is not tested.
    pub roll: Option<i32>,
    pub has_failed: bool,
    /// After a failure: the d100 for the Shock table, and what the degrees add to it.
    pub shock: Option<[i32; 2]>,
}

impl Bearer<'_> {
    /// The Fear that it causes; 0 for none. A horde counts one higher.
    pub fn fear(self) -> i32 {
        let own = self.added(Number::Fear).map(|(_, rating)| rating).max().filter(|&rating| rating > 0);
        own.map_or(0, |rating| (rating + i32::from(self.sheet.is_horde())).min(MOST_FEAR))
    }

    pub fn facing(self) -> Facing {
        match () {
            () if self.is_fearless() => Facing::Fearless,
            () if self.has(Talent::DeathwatchTraining) => Facing::Solo,
            () => Facing::Tests,
        }
    }

    /// Whether a Fear of `rating` is new to it in this fight, and can do anything to it.
    pub fn has_to_face(self, rating: i32) -> bool {
        self.state.fear_faced < rating
            && match self.facing() {
                Facing::Fearless => false,
                Facing::Solo | Facing::Leads | Facing::Led => true,
                Facing::Tests => self.sheet.characteristic(Characteristic::Wp).is_some(),
            }
    }
}

impl Fear {
    pub(super) const EFFECT: &str = "Facing Fear";

    pub fn is_tested(self) -> bool {
        matches!(self.facing, Facing::Tests | Facing::Leads)
    }

    pub fn modifier(self) -> (Reason, i32) {
        (Reason::Effect(format!("Fear {}", self.rating).into()), -10 * (self.rating - 1))
    }

    /// What a solo Marine's Willpower tests take.
    pub fn penalty(self) -> i32 {
        -10 * self.rating
    }

    pub fn roll(self, test: Test, dice: &mut impl Dice) -> Result<FearRoll, Refusal> {
        let roll = self.is_tested().then(|| Test::roll(dice)).transpose()?;
        let failed = roll.filter(|&roll| !test.passes(roll));
        let shock = match failed.filter(|_| self.facing == Facing::Tests) {
            Some(roll) => {
                Some([dice.roll(100, Purpose::optional("the Shock table"))?, 10 * test.degrees(roll)])
            }
            None => None,
        };
        Ok(FearRoll { roll, has_failed: failed.is_some(), shock })
    }

    /// What a Marine bears for as long as he is in Solo Mode.
    pub(super) fn effect_when_solo(self) -> EffectEvent<Deathwatch> {
        let change = Change::Tests(Some(Characteristic::Wp), self.penalty());
        let clause = Clause { change, is_incoming: false, when: Vec::new() };
        let effect = Effect { clauses: vec![clause], ..Effect::named(Self::EFFECT) };
        EffectEvent::Set(Active::new(effect.into(), None))
    }

    /// What facing it does to one who has faced no greater than `faced` before.
    pub fn events(self, rolled: FearRoll, faced: i32) -> Vec<Event> {
        let mut events = vec![Event::FacedFear(self.rating)];
        events.extend(
            (self.facing == Facing::Solo && self.rating >= faced).then(|| self.effect_when_solo().into()),
        );
        let lost = if rolled.has_failed { self.rating } else { 0 };
        events.extend((self.facing == Facing::Leads).then(|| SquadEvent::FacesFear { lost }.into()));
        events
    }
}

/// A Marine is himself again once no foe that causes Fear is left.
pub(super) fn follows(
    fight: &Fight<Deathwatch>,
    event: &fight::Event<Deathwatch>,
) -> Vec<fight::Event<Deathwatch>> {
    let afraid = || fight.position().seats_where(|state| state.fear_faced > 0);
    if afraid().next().is_none() {
        return Vec::new();
    }
    // Any hidden one counts, so as to tell nothing of its sheet.
    let may_cause = |id: Id| fight.seat(id).is_hidden() || fight.fighter(id).effects().fear() > 0;
    let gone = match event {
        fight::Event::Befell(id, _) if !fight.is_standing(*id) && may_cause(*id) => fight.seat(*id).team,
        fight::Event::Left(seat) => seat.team,
        _ => return Vec::new(),
    };
    if fight.standing(gone).any(may_cause) {
        return Vec::new();
    }
    let mut events = Vec::new();
    for &Seat { id, .. } in afraid().filter(|seat| seat.team != gone) {
        if fight.fighter(id).state.effects.get(Fear::EFFECT).is_some() {
            events.push(fight::Event::Befell(id, EffectEvent::Ended(Fear::EFFECT.into()).into()));
        }
        events.push(fight::Event::Befell(id, Event::FearPassed));
    }
    events
}
