//! What an effect does by itself as time passes: `each turn 1d10 energy past armour, 1 fatigue`.

use std::fmt;

use super::{Cause, Consequences, Facts};
use crate::deathwatch::{Deathwatch, Event, Tracked};
use crate::dice::{Dice, Purpose};
use crate::fight::Game;
use crate::refusal::Refusal;
use crate::text::{Cursor, choice};

choice! {
    pub enum Time {
        TurnBegins = "each turn",
        TurnEnds = "after each turn",
        /// Of a round in which the bearer has had its turn.
        RoundEnds = "after each round",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub time: Time,
    consequences: Consequences,
}

impl Trigger {
    pub(super) fn read(text: &mut Cursor<'_>) -> Result<Option<Self>, Refusal> {
        let Some(time) = text.keyword() else { return Ok(None) };
        Ok(Some(Self { time, consequences: Consequences::read(text)? }))
    }
}

impl Tracked<'_> {
    /// What its effects do to it at `time`, each finding it as those before have left it.
    pub(in crate::deathwatch) fn triggered(
        self,
        time: Time,
        dice: &mut impl Dice,
    ) -> Result<Vec<Event>, Refusal> {
        let (mut events, mut state) = (Vec::new(), None);
        for (effect, trigger) in self.effects().triggers(time) {
            let state = state.get_or_insert_with(|| self.state.clone());
            let cause = Cause {
                name: &effect.name,
                facts: Facts::default(),
                purpose: Purpose::optional("an effect"),
            };
            let more = trigger.consequences.roll(Tracked { state, ..self }, cause, dice)?;
            Deathwatch::apply_all(self.sheet, state, &more);
            events.extend(more);
        }
        Ok(events)
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.time, self.consequences)
    }
}
