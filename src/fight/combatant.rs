//! One of those in a fight. All of it is stored: a new field needs a default, and none may change its meaning.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Game, Initiative, Turns};
use crate::dice::Dice;
use crate::refusal::Refusal;
use crate::text::choice;

/// No two combatants of one fight share one, even if the first has left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combatant<C> {
    #[serde(rename = "entry")]
    pub seat: Seat,
    #[serde(rename = "condition")]
    pub state: C,
}

/// Who a combatant is, in terms that both games share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub id: Id,
    pub name: String,
    /// The number of its sheet.
    pub sheet: i32,
    pub team: Team,
    /// Whose character it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<u64>,
    #[serde(rename = "veil")]
    pub hidden_by: HiddenBy,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub habit: Option<Box<Habit>>,
}

/// What a combatant last attacked, and with what. Its next turn's controls start from this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Habit {
    /// The turn in which it did.
    pub turn: i32,
    pub targets: Vec<Id>,
    pub settings: BTreeMap<String, String>,
}

choice! {
    pub enum Team {
        Heroes = "heroes" | "party" | "hero",
        Foes = "foes" | "enemies" | "foe",
    }
}

/// Who has hidden a combatant's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum HiddenBy {
    #[serde(rename = "open")]
    Nobody,
    /// Who sees them, as the server's GMs do.
    #[serde(rename = "hidden")]
    FightGm,
    /// Whose hidden homebrew it is. They alone see them.
    #[serde(rename = "server-secret")]
    ServerGms,
}

/// Those about to join, from one sheet.
pub struct Arrival<G: Game> {
    pub name: String,
    pub sheet: Arc<G::Sheet>,
    pub count: usize,
    pub team: Team,
    pub player: Option<u64>,
    pub hidden_by: HiddenBy,
    /// In place of a roll.
    pub initiative: Option<i32>,
    /// How a character stands as it comes.
    pub carried: Option<G::State>,
}

impl<G: Game> Arrival<G> {
    /// One creature, in the open.
    pub fn new(name: impl Into<String>, sheet: impl Into<Arc<G::Sheet>>, team: Team) -> Self {
        Self {
            name: name.into(),
            sheet: sheet.into(),
            count: 1,
            team,
            player: None,
            hidden_by: HiddenBy::Nobody,
            initiative: None,
            carried: None,
        }
    }
}

impl Team {
    pub fn other(self) -> Self {
        if self == Self::Heroes { Self::Foes } else { Self::Heroes }
    }
}

impl Seat {
    pub fn is_hidden(&self) -> bool {
        self.hidden_by != HiddenBy::Nobody
    }
}

impl<G: Game> Arrival<G> {
    /// Rolls one for each copy, or one that they share.
    pub(super) fn initiatives(
        &self,
        dice: &mut impl Dice,
    ) -> impl Iterator<Item = Result<Initiative, Refusal>> {
        let (is_shared, mut last) = (G::TURNS == Turns::Own && self.player.is_none(), None);
        (0..self.count).map(move |_| match last {
            Some(shared) if is_shared => Ok(shared),
            _ => G::initiative(&self.sheet, self.initiative, dice).inspect(|&rolled| last = Some(rolled)),
        })
    }
}
