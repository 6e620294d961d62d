//! Fate points: +10 beforehand, or a reroll.

use super::options::FateOption;
use crate::deathwatch::{Event, Fighter};
use crate::dice::Purpose;
use crate::fight::Who;
use crate::refusal::{Refusal, refuse};
use crate::table::question::{Amended, Asked, Decisions};
use crate::table::scene::{Parties, Scene};

const WAY_ROUND: &str = "If that is wrong, use fight set with change:fate +1.";

/// What Fate has done for one roll, and what more it can do.
#[derive(Clone, Copy, Default)]
pub struct Fate {
    points: FatePoints,
    pub is_boosted: bool,
    is_rerolled: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum FatePoints {
    /// A creature with no Fate on its sheet.
    Never,
    /// Outside a fight, where no roll is refused for want of a point.
    #[default]
    Uncounted,
    /// Before the roll.
    Left(i32),
}

impl Fate {
    pub fn of(
        scene: &Scene,
        parties: &Parties,
        fighter: Option<&Fighter>,
        boost: &FateOption,
    ) -> Result<Self, Refusal> {
        let actor = &parties.actor;
        let points = match fighter {
            Some(Fighter { sheet, state }) if actor.player.is_none() && sheet.fate.max(state.fate) == 0 => {
                FatePoints::Never
            }
            Some(fighter) if actor.combatant.is_some() && scene.is_tracked(parties) => {
                FatePoints::Left(fighter.state.fate)
            }
            _ => FatePoints::Uncounted,
        };
        let is_boosted = boost.fate == Some(true);
        match points {
            FatePoints::Never if is_boosted => {
                refuse!("fate" => "This sheet has no Fate. Leave fate out, or add some to it: fate 2")
            }
            FatePoints::Left(0) if is_boosted => refuse!("fate" => "No Fate point is left. {WAY_ROUND}"),
            _ => Ok(Self { points, is_boosted, is_rerolled: scene.decisions.is_fated }),
        }
    }

    pub fn offers_reroll(self) -> bool {
        self.points != FatePoints::Never && !self.is_rerolled
    }

    /// Rolls again the dice that were rolled for `failed`. The others stand.
    pub fn reroll(self, failed: Option<Purpose>, mut decisions: Decisions) -> Result<Amended, Refusal> {
        match self.points {
            _ if self.is_rerolled => refuse!("Fate has rerolled this once, and the second result stands."),
            FatePoints::Uncounted => {}
            FatePoints::Left(left) if left > self.is_boosted.into() => {}
            _ => refuse!("No Fate point is left, so the roll stands. {WAY_ROUND}"),
        }
        let Some(failed) = failed.map(|purpose| purpose.to_string()) else {
            refuse!("Fate rerolls only a test that failed.")
        };
        decisions.dice.retain(|(purpose, ..)| *purpose != failed);
        let is_entered = decisions.is_entered && !decisions.dice.is_empty();
        Ok(Asked::Done((Decisions { is_entered, is_fated: true, ..decisions }, "Fate rerolls it".to_owned())))
    }

    pub fn payment(self) -> impl Iterator<Item = (Who, Event)> {
        std::iter::repeat_n(
            (Who::Actor, Event::FateSpent),
            usize::from(self.is_boosted) + usize::from(self.is_rerolled),
        )
    }
}
