//! What the controls of a fight carry in their ids.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::fight::Id;
use crate::rulebook::Kind;
use crate::table::{Code, DrawnAt, Picks};

/// One of a turn's controls, with all that is chosen in the others.
#[derive(Clone, Debug, PartialEq)]
pub struct TurnId {
    pub drawn: DrawnAt,
    pub picks: Picks,
    pub control: Control,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Target,
    Targets,
    Settings,
    More,
    Odds,
    /// Draws a hidden creature's controls, in private.
    Open,
    TakeSlot,
    Action(Code),
}

/// Any other control of one fight. Its id ends in this as JSON, so no name here may change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FightButton {
    /// Each with the count of steps that it was drawn at, so that it acts once.
    Undo(i32),
    Rally(i32),
    End,
    Board,
    /// Opens the menu of combatants.
    Panel,
    Combatants,
    Change(Id, ChangeMenu),
    Remove(Id),
    Foes(Batch, FoesControl),
    /// For the creatures that have the sheet of this number.
    Xenos(i32),
    /// Tests all who have yet to face this one's Fear.
    Fear(Id),
    BurnFate(Id),
}

/// How the next foes come in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch(pub Numbers, pub Concealment);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Numbers {
    Copies(i32),
    Horde(i32),
    Henchmen(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concealment {
    /// Hidden homebrew stays hidden.
    Usual,
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FoesControl {
    Open,
    Numbers,
    Hide,
    Sheet,
}

/// What a form's name and text are for. Its id ends in this as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FormUse {
    Character,
    /// A character, who then joins this fight.
    Join(i64),
    /// With the `hidden` option.
    Homebrew(Kind, Option<bool>),
    Foes(i64, Batch),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeMenu {
    Wounds,
    Healing,
    Conditions,
    Others,
}

/// In decimal, a `DrawnAt` and its picks would not fit an id.
const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";
const FIGHT_DIGITS: usize = 11;
const COUNT_DIGITS: usize = 3;
const CODE_DIGITS: usize = Code::BITS as usize / 6;

const NAMED: [(Control, &str); 7] = [
    (Control::Target, "t"),
    (Control::Targets, "ts"),
    (Control::Settings, "s"),
    (Control::More, "m"),
    (Control::Odds, "o"),
    (Control::Open, "c"),
    (Control::TakeSlot, "my"),
];

fn write(f: &mut fmt::Formatter<'_>, number: u64, digits: usize) -> fmt::Result {
    let digit = |place: usize| char::from(DIGITS[(number >> (6 * place)) as usize % 64]);
    (0..digits).rev().try_for_each(|place| fmt::Write::write_char(f, digit(place)))
}

/// The numbers of so many digits each that `text` is made of.
fn read(text: &str, digits: usize) -> Option<Vec<u64>> {
    let add =
        |number: u64, digit: &u8| Some(number << 6 | DIGITS.iter().position(|each| each == digit)? as u64);
    let whole = |number: &[u8]| number.iter().try_fold(0, add).filter(|_| number.len() == digits);
    text.as_bytes().chunks(digits).map(whole).collect()
}

impl TurnId {
    #[cfg(test)]
    pub fn is_action(&self) -> bool {
        matches!(self.control, Control::Action(_) | Control::More)
    }

    pub fn parse(drawn: &str, targets: &str, settings: &str, control: &str) -> Option<Self> {
        let (fight, counts) = drawn.split_at_checked(FIGHT_DIGITS)?;
        let [turn, who, actions] = read(counts, COUNT_DIGITS)?[..] else { return None };
        let fight = read(fight, FIGHT_DIGITS)?[0] as i64;
        let drawn = DrawnAt { fight, turn: turn as i32, who: Id(who as u32), actions: actions as i32 };
        let picks = Picks {
            targets: read(targets, COUNT_DIGITS)?.into_iter().map(|id| Id(id as u32)).collect(),
            settings: read(settings, CODE_DIGITS)?.into_iter().map(|code| Code(code as u32)).collect(),
        };
        let control = match NAMED.iter().find(|(_, name)| *name == control) {
            Some(&(control, _)) => control,
            None => Control::Action(Code(*read(control, CODE_DIGITS)?.first()? as u32)),
        };
        Some(Self { drawn, picks, control })
    }
}

impl fmt::Display for TurnId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let DrawnAt { fight, turn, who, actions } = self.drawn;
        write(f, fight as u64, FIGHT_DIGITS)?;
        [turn as u64, who.0.into(), actions as u64]
            .into_iter()
            .try_for_each(|count| write(f, count, COUNT_DIGITS))?;
        f.write_str(":")?;
        self.picks.targets.iter().try_for_each(|id| write(f, id.0.into(), COUNT_DIGITS))?;
        f.write_str(":")?;
        self.picks.settings.iter().try_for_each(|code| write(f, code.0.into(), CODE_DIGITS))?;
        f.write_str(":")?;
        match self.control {
            Control::Action(code) => write(f, code.0.into(), CODE_DIGITS),
            named => {
                NAMED.iter().filter(|(each, _)| *each == named).try_for_each(|(_, name)| f.write_str(name))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::button_id::ButtonId;
    use crate::limits;

    #[test]
    fn the_longest_id_fits_and_reads_back() {
        let most_joined = Id(limits::FIGHT_STEPS as u32 * limits::COMBATANTS as u32);
        let (steps, code) = (limits::FIGHT_STEPS, Code((1 << Code::BITS) - 1));
        let drawn = DrawnAt { fight: i64::MAX, turn: steps * 50, who: most_joined, actions: steps };
        let picks = Picks {
            targets: vec![most_joined; limits::TAPPED_TARGETS],
            settings: vec![code; limits::TAPPED_SETTINGS],
        };
        for control in NAMED.map(|(control, _)| control).into_iter().chain([Control::Action(code)]) {
            let id = ButtonId::Turn(TurnId { drawn, picks: picks.clone(), control });
            assert!(id.to_string().len() <= 100, "{id}");
            assert_eq!(ButtonId::parse(&id.to_string()), Some(id));
        }
    }
}
