//! Each kind of Deathwatch roll, before and after its dice.

use super::attack::AttackSetup;
use super::fate::Fate;
use super::power::PowerSetup;
use super::squad::AbilitySetup;
use super::test::{OpposedSetup, TestSetup};
use crate::deathwatch::{
    CastRoll, Deathwatch, Fear, FearRoll, Fighter, Focus, Hold, OpposedResult, OpposedRoll, Outcome,
    Tabletop, Test,
};
use crate::dice::{Purpose, Tray};
use crate::fight::Who;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::RuleOption;
use crate::table::call::Call;
use crate::table::question::{Amended, Amendment, Decisions, Question};
use crate::table::scene::{GameRoll, Party};
use crate::table::tracker::Events;

#[derive(Clone)]
pub enum DeathwatchSetup {
    Attack(Box<AttackSetup>),
    Test(Box<TestSetup>),
    Opposed(Box<OpposedSetup>),
    Power(Box<PowerSetup>),
    Ability(Box<AbilitySetup>),
    Tabletop(Tabletop),
}

pub enum DeathwatchRoll {
    Attack(Box<AttackSetup>, Box<Outcome>),
    Test(Box<TestSetup>, i32),
    Fear(Box<TestSetup>, Fear, FearRoll),
    /// With the damage of a crush that was won.
    Opposed(Box<OpposedSetup>, OpposedRoll, Option<Box<Outcome>>),
    Power(Box<PowerSetup>, CastRoll),
    Ability(Box<AbilitySetup>),
}

impl From<Party<Deathwatch>> for Fighter {
    fn from(Party { sheet, state, .. }: Party<Deathwatch>) -> Self {
        Self { sheet, state }
    }
}

impl DeathwatchSetup {
    pub fn roll(self, tray: &mut Tray) -> Result<DeathwatchRoll, Refusal> {
        Ok(match self {
            Self::Attack(setup) => {
                let outcome = setup.attack.roll(tray)?;
                DeathwatchRoll::Attack(setup, Box::new(outcome))
            }
            Self::Test(setup) if let Some(fear) = setup.fear => {
                let rolled = fear.roll(setup.test(), tray)?;
                DeathwatchRoll::Fear(setup, fear, rolled)
            }
            Self::Test(setup) => DeathwatchRoll::Test(setup, Test::roll(tray)?),
            Self::Opposed(setup) => {
                let rolled = setup.opposed().roll(tray)?;
                let crush = setup
                    .struggle
                    .as_ref()
                    .filter(|struggle| struggle.hold == Hold::Crush && rolled.result == OpposedResult::Win);
                let damage = crush.map(|struggle| struggle.hit.attack.roll(tray)).transpose()?;
                DeathwatchRoll::Opposed(setup, rolled, damage.map(Box::new))
            }
            Self::Power(setup) => {
                let cast = setup.roll(tray)?;
                DeathwatchRoll::Power(setup, cast)
            }
            Self::Ability(setup) => DeathwatchRoll::Ability(setup),
            Self::Tabletop(_) => refuse!("The tabletop wargame has odds, but no roll."),
        })
    }
}

impl DeathwatchRoll {
    /// The Fate of whoever made a test in it, and that test's dice if it failed.
    fn tested(&self) -> Option<(Fate, Option<Purpose>)> {
        let test = |side: &TestSetup, roll| (side.fate, (!side.test().passes(roll)).then_some(Test::PURPOSE));
        Some(match self {
            Self::Attack(setup, outcome) => (setup.fate, outcome.failed()),
            Self::Test(setup, roll) => test(setup, *roll),
            Self::Fear(setup, _, rolled) => test(setup, rolled.roll?),
            Self::Opposed(setup, rolled, _) => test(&setup.roller, rolled.rolls[0]),
            Self::Power(setup, cast) => {
                (setup.fate, (!setup.casting.focus.passes(cast.roll)).then_some(Focus::PURPOSE))
            }
            Self::Ability(_) => return None,
        })
    }
}

impl GameRoll for DeathwatchRoll {
    fn question(&self) -> Option<Question> {
        let Self::Attack(_, outcome) = self else { return None };
        let waiting = outcome.waiting.as_ref()?;
        let choices = waiting.reactions.iter().map(|&reaction| reaction.into()).chain([Amendment::TakeIt]);
        Some(Question::Defence { target: waiting.defender, choices: choices.collect() })
    }

    fn amendments(&self) -> Vec<Amendment> {
        let can_reroll = self.tested().is_some_and(|(fate, failed)| fate.offers_reroll() && failed.is_some());
        let mut amendments = Vec::from_iter(can_reroll.then_some(Amendment::Fate));
        if let Self::Attack(setup, outcome) = self {
            amendments.extend(setup.defences(outcome));
        }
        amendments
    }

    fn amend(
        &self,
        amendment: Amendment,
        input: Option<&str>,
        decisions: Decisions,
    ) -> Result<Amended, Refusal> {
        match (self, self.tested()) {
            (_, Some((fate, failed))) if amendment == Amendment::Fate => fate.reroll(failed, decisions),
            (Self::Attack(setup, outcome), _) => setup.defend(outcome, amendment, input, decisions),
            _ => Err(amendment.unfit()),
        }
    }

    fn events(&self) -> Events {
        Events::Deathwatch(match self {
            Self::Attack(setup, outcome) => setup.events(outcome),
            Self::Test(setup, roll) => {
                let aid =
                    setup.treatment.iter().flat_map(|treatment| treatment.events(setup.test().passes(*roll)));
                setup.fate.payment().chain(aid).collect()
            }
            Self::Fear(setup, fear, rolled) => {
                let faced = setup.fighter.as_ref().map_or(0, |fighter| fighter.state.fear_faced);
                let own = fear.events(*rolled, faced).into_iter().map(|event| (Who::Actor, event));
                setup.fate.payment().chain(own).collect()
            }
            Self::Opposed(setup, rolled, damage) => {
                let won = setup.struggle.iter().filter(|_| rolled.result == OpposedResult::Win);
                let won = won.flat_map(|struggle| struggle.events(damage.as_deref()));
                setup.roller.fate.payment().chain(won).collect()
            }
            Self::Power(setup, cast) => setup.events(cast),
            Self::Ability(setup) => setup.events(),
        })
    }

    fn passes(&self) -> Option<bool> {
        match self {
            Self::Test(setup, roll) => Some(setup.test().passes(*roll)),
            Self::Opposed(_, rolled, _) => Some(rolled.result == OpposedResult::Win),
            Self::Fear(.., rolled) => Some(!rolled.has_failed),
            _ => None,
        }
    }

    fn follow_up(&self, call: &Call) -> Option<Call> {
        let Self::Attack(setup, outcome) = self else { return None };
        setup.force_strike(outcome, call)
    }

    fn helps_targets(&self) -> bool {
        matches!(self, Self::Power(setup, _) if !setup.is_hostile)
            || matches!(self, Self::Test(setup, _) if setup.treatment.is_some())
    }

    fn is_action(&self) -> bool {
        match self {
            Self::Attack(..) | Self::Power(..) => true,
            Self::Test(setup, _) => setup.treatment.is_some(),
            Self::Opposed(setup, ..) => setup.struggle.is_some(),
            Self::Fear(..) | Self::Ability(_) => false,
        }
    }

    fn continues_action(&self) -> bool {
        matches!(self, Self::Attack(setup, _) if setup.attack.casting().is_some_and(|casting| casting.power.follows_blow))
    }

    fn turns_on(&self, option: RuleOption) -> bool {
        matches!(self, Self::Attack(setup, outcome) if setup.turns_on(outcome, option))
    }

    fn has_odds(&self) -> bool {
        match self {
            Self::Attack(setup, _) => setup.attack.defenders[0].is_known,
            Self::Ability(_) => false,
            Self::Fear(_, fear, _) => fear.is_tested(),
            Self::Test(setup, _) => setup.treatment.is_none(),
            Self::Opposed(..) | Self::Power(..) => true,
        }
    }
}
