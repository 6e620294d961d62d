//! How Deathwatch's rolls start from a fight, and what they do to it.

use std::sync::Arc;

use super::{AttackSetup, TestSetup};
use crate::app::Scene;
use crate::deathwatch::{Deathwatch, Event, Fighter, Outcome, Sheet, Stock};
use crate::fight::Who;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Named, Title};

/// What a Fate reroll costs whoever rolls.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fate {
    /// A creature with no Fate on its sheet.
    Unknown,
    /// Outside a fight, the table keeps the count.
    #[default]
    Free,
    Payable,
    Exhausted,
    /// It has rerolled this roll.
    Spent,
}

impl Fate {
    /// Ask once the targets are known.
    pub(super) fn of(scene: &Scene, actor: &Title, fighter: Option<&Fighter>) -> Self {
        match fighter {
            _ if scene.draft().is_fated => Self::Spent,
            None => Self::Free,
            Some(fighter)
                if actor.player.is_none() && fighter.sheet.fate.max(fighter.condition.fate) == 0 =>
            {
                Self::Unknown
            }
            Some(_) if actor.combatant.is_none() || !scene.is_tracked() => Self::Free,
            Some(fighter) if fighter.condition.fate > 0 => Self::Payable,
            Some(_) => Self::Exhausted,
        }
    }

    pub(super) fn is_offered(self) -> bool {
        !matches!(self, Self::Unknown | Self::Spent)
    }

    pub(super) fn check(self) -> Result<(), Refusal> {
        match self {
            Self::Free | Self::Payable => Ok(()),
            Self::Spent => refuse!("Fate has rerolled this once, and the second result stands."),
            Self::Unknown | Self::Exhausted => {
                refuse!(
                    "No Fate point is left, so the roll stands. If that is wrong, use fight set with change:fate +1."
                )
            }
        }
    }

    fn payment(self) -> impl Iterator<Item = (Who, Event)> {
        (self == Self::Spent).then_some((Who::Actor, Event::FateSpent)).into_iter()
    }
}

impl Scene {
    /// A sheet as it stands in the fight, or else rested.
    pub(in crate::app) fn standing(
        &self,
        Named { profile: sheet, title }: Named<Arc<Sheet>>,
    ) -> Named<Fighter> {
        Named { profile: Fighter { condition: self.condition::<Deathwatch>(&title, &sheet), sheet }, title }
    }
}

impl AttackSetup {
    /// Cover that was typed stays with its targets, so that it can wear down from one shot to the next.
    pub(in crate::app) fn events(&self, outcome: &Outcome) -> Vec<(Who, Event)> {
        let cover = self.typed_cover.filter(|&cover| cover > 0).map(|cover| Event::Set(Stock::Cover, cover));
        let covers = (0..self.targets.len()).filter_map(|place| Some((Who::Target(place), cover.clone()?)));
        covers.chain(self.fate.payment()).chain(self.attack.events(outcome)).collect()
    }
}

impl TestSetup {
    pub(in crate::app) fn events(&self) -> Vec<(Who, Event)> {
        self.fate.payment().collect()
    }
}
