//! Rolls a power up to its hits, and then what it leaves behind.

use super::{Casting, Focus, Mishap, Resistance};
use crate::deathwatch::{Cause, Event, Fact, Facts, Tracked};
use crate::dice::{Dice, Purpose};
use crate::effect::{Active, EffectEvent, Until};
use crate::fight::Who;
use crate::refusal::Refusal;

#[derive(Clone, Debug)]
pub struct CastRoll {
    pub roll: i32,
    /// The Phenomena, and the Perils.
    pub mishaps: [Option<Mishap>; 2],
    /// One for each target, if the power went off.
    pub targets: Vec<TargetRoll>,
    /// All that it does but its damage.
    pub events: Vec<(Who, Event)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TargetRoll {
    pub more_hits: Option<i32>,
    pub will: Option<i32>,
    pub is_beaten: bool,
    pub test: Option<i32>,
    /// 0 if it resisted or avoided the power.
    pub hits: i32,
    pub is_halved: bool,
}

impl Casting {
    /// The Focus Power test, Phenomena, Perils, each horde's die, and then each target's tests.
    pub fn roll(&self, dice: &mut impl Dice) -> Result<CastRoll, Refusal> {
        let roll = dice.roll(100, Focus::PURPOSE)?;
        let mishaps = self.focus.mishaps(roll, dice)?;
        let mut targets = Vec::new();
        for (place, resister) in (0..).zip(&self.resisters).filter(|_| self.goes_off(roll)) {
            let more_hits =
                resister.more_hits.map(|sides| dice.roll(sides, Purpose::nth("the hits on target", place)));
            targets.push(TargetRoll { more_hits: more_hits.transpose()?, ..TargetRoll::default() });
        }
        for ((place, resister), target) in (0..).zip(&self.resisters).zip(&mut targets) {
            target.will = resister
                .will
                .map(|_| dice.roll(100, Purpose::nth("the Willpower of target", place)))
                .transpose()?;
            target.is_beaten =
                resister.will.zip(target.will).is_none_or(|(will, theirs)| self.beats(will, [roll, theirs]));
            if target.is_beaten {
                target.test = resister
                    .test
                    .map(|_| dice.roll(100, Purpose::nth("the test of target", place)))
                    .transpose()?;
                let passes = resister.test.zip(target.test).is_some_and(|(test, theirs)| test.passes(theirs));
                (target.hits, target.is_halved) =
                    self.leaves(resister.hits + target.more_hits.unwrap_or(0), passes);
            }
        }
        Ok(CastRoll { roll, mishaps, targets, events: Vec::new() })
    }

    /// The hits that a target's own test leaves, and whether their damage is halved.
    pub(super) fn leaves(&self, hits: i32, passes: bool) -> (i32, bool) {
        match self.power.damage.as_ref().and_then(|damage| damage.test).filter(|_| passes) {
            Some((_, Resistance::Avoids)) => (0, false),
            Some((_, Resistance::Halves)) => (hits, true),
            None => (hits, false),
        }
    }

    /// Fills in the events of `cast`, for those that it `reached` and then for the psyker. Their dice come last,
    /// so that a table which enters its own can leave them to the bot.
    pub fn finish<'a>(
        &self,
        cast: &mut CastRoll,
        psyker: Tracked<'_>,
        reached: impl IntoIterator<Item = (Who, Tracked<'a>)>,
        dice: &mut impl Dice,
    ) -> Result<(), Refusal> {
        let (facts, mut is_borne) = (Facts::of([Fact::Psychic]), false);
        let cause = |name, facts, purpose| Cause { name, facts, purpose: Purpose::optional(purpose) };
        // Outside a fight, nobody keeps count of what is sustained.
        let effect = self.power.effect.as_ref().filter(|_| !self.power.is_sustained || self.upkeep.is_some());
        for (who, target) in reached {
            let befalls = self.power.befalls.roll(target, cause(&self.name, facts, "the power"), dice)?;
            let until = self.upkeep.as_ref().map(|&(source, _)| Until::Sustained(source));
            let gained = effect.map(|effect| EffectEvent::Gained(Active::new(effect.clone(), until)).into());
            cast.events.extend(befalls.into_iter().chain(gained).map(|event| (who, event)));
            is_borne = true;
        }
        let mut own = Vec::from_iter(self.focus.tires(cast.roll).then_some(Event::Tired(1)));
        own.extend(
            self.upkeep
                .as_ref()
                .filter(|_| is_borne)
                .map(|(_, sustained)| Event::Sustains(sustained.clone())),
        );
        if self.focus.passes(cast.roll) {
            own.extend(self.power.costs.roll(
                psyker,
                cause(&self.name, Facts::default(), "the power's cost"),
                dice,
            )?);
        }
        for Mishap { row, .. } in cast.mishaps.into_iter().flatten() {
            own.extend(row.befalls.roll(psyker, cause(&row.name, Facts::default(), "the warp"), dice)?);
        }
        cast.events.extend(own.into_iter().map(|event| (Who::Actor, event)));
        Ok(())
    }
}
