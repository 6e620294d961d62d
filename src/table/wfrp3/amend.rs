//! Add a die, Change spend, and the defences of a character who is attacked in a fight.

use super::CheckSetup;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::table::amend::{Amended, Amendment, Decisions, Prompt};
use crate::text::{self, Choice, Cursor, joined, listed};
use crate::wfrp3::{Colour, Defence, DefenceKind, Pool, Roll, Spend};

/// The other spends of the same dice, best first.
pub struct Spends {
    pub setup: Box<CheckSetup>,
    pub others: Vec<Spend>,
}

/// Two or more defences used together, with the dice that they add.
pub struct Combination {
    pub defences: Vec<Defence>,
    pub dice: Pool,
}

fn button(kind: DefenceKind) -> Amendment {
    match kind {
        DefenceKind::Dodge => Amendment::Dodge,
        DefenceKind::Parry => Amendment::Parry,
        DefenceKind::Block => Amendment::Block,
    }
}

fn combinations(open: &[(Defence, Pool)]) -> Vec<Combination> {
    let combination = |chosen: u8| {
        let each = (0..).zip(open).filter(move |(place, _)| chosen & 1 << place != 0).map(|(_, &each)| each);
        let dice = each.clone().fold(Pool::default(), |all, (_, dice)| all.plus(dice));
        Combination { defences: each.map(|(defence, _)| defence).collect(), dice }
    };
    (0..1_u8 << open.len()).filter(|chosen| chosen.count_ones() > 1).map(combination).collect()
}

/// `roll` is `None` while the check waits for its defender.
pub fn of_check(setup: &CheckSetup, roll: Option<&Roll>) -> Vec<Amendment> {
    let Some(roll) = roll else {
        let each = setup.open_defences.iter().map(|(defence, _)| button(defence.kind));
        let several = (setup.open_defences.len() > 1).then_some(Amendment::Several);
        return each.chain(several).chain([Amendment::TakeIt]).collect();
    };
    let has_other_spends = !setup.check.other_spends(roll, 1).is_empty();
    [Amendment::AddDie].into_iter().chain(has_other_spends.then_some(Amendment::ChangeSpend)).collect()
}

pub fn amend(
    setup: Box<CheckSetup>,
    roll: Option<&Roll>,
    amendment: Amendment,
    input: Option<&str>,
    decisions: Decisions,
) -> Result<Amended, Refusal> {
    Ok(match (amendment, roll, input) {
        _ if amendment.is_defence() => defend(&setup, amendment, input, decisions)?,
        (Amendment::AddDie, Some(_), None) => Amended::Ask(Prompt::Colour(setup.check.prices)),
        (Amendment::AddDie, Some(_), Some(colour)) => {
            let (colour, mut call) = (Colour::read(colour)?, decisions.call);
            if let Some(play) = setup.check.play {
                // With a green die added to red ones, the card must not turn over.
                call = call.with("side", play.side.name());
            }
            let extra = format!("{} 1 {colour}", text::plain(call.get("extra").unwrap_or_default()));
            let decisions = Decisions { call: call.with("extra", extra), spend: None, ..decisions };
            Amended::Redo(decisions, format!("A {colour} die is added"))
        }
        (Amendment::ChangeSpend, Some(roll), None) => {
            let others = if setup.opponent.hidden {
                setup.check.other_spends_blindly(roll, limits::MENU)
            } else {
                setup.check.other_spends(roll, limits::MENU)
            };
            if others.is_empty() {
                refuse!("These dice can be spent in no other way.");
            }
            Amended::Ask(Prompt::Spends(Spends { setup, others }))
        }
        (Amendment::ChangeSpend, Some(_), Some(key)) => {
            let decisions = Decisions { spend: Some(key.to_owned()), ..decisions };
            Amended::Redo(decisions, "The same dice, spent another way".to_owned())
        }
        _ => return Err(amendment.unfit()),
    })
}

/// Another attack may have used a defence up while this one waited.
fn defend(
    setup: &CheckSetup,
    amendment: Amendment,
    input: Option<&str>,
    decisions: Decisions,
) -> Result<Amended, Refusal> {
    let open = || setup.open_defences.iter().map(|&(defence, _)| defence);
    let chosen = match (amendment, input) {
        (Amendment::TakeIt, _) => Some(Vec::new()),
        (Amendment::Several, None) if open().count() > 1 => {
            return Ok(Amended::Ask(Prompt::Defences(combinations(&setup.open_defences))));
        }
        (Amendment::Several, Some(typed)) => Some(Defence::read_list(Cursor::new(typed))?)
            .filter(|chosen| chosen.iter().all(|chosen| open().any(|open| open == *chosen))),
        _ => open().find(|defence| button(defence.kind) == amendment).map(|defence| vec![defence]),
    };
    let Some(chosen) = chosen else {
        refuse!("That is no longer ready. Choose another defence, or Take it.")
    };
    let name = setup.opponent.name.as_deref().unwrap_or("The target");
    let (words, change) = if chosen.is_empty() {
        ("none".to_owned(), format!("{name} takes it"))
    } else {
        (
            joined(&chosen, ", "),
            format!("{name} tries to {}", listed(chosen.iter().map(|each| each.kind), "and")),
        )
    };
    Ok(Amended::Redo(Decisions { call: decisions.call.with("defend", words), ..decisions }, change))
}
