//! A contest of Strength in melee as a page.

use super::verdict::{hidden_standing, standing};
use super::{attack, test};
use crate::deathwatch::{Hold, OpposedResult, OpposedRoll, Outcome};
use crate::render::names::named;
use crate::render::page::{Detail, Page};
use crate::table::{OpposedSetup, Struggle};

pub fn struggle(
    setup: &OpposedSetup,
    Struggle { hold, hit }: &Struggle,
    (rolled, damage): (&OpposedRoll, Option<&Outcome>),
    detail: Detail,
    hides_numbers: bool,
) -> Page {
    let mut page = test::opposed(setup, rolled, hides_numbers);
    let (own, other) = (named(&setup.roller.who, "The attacker"), named(&setup.opponent.who, "the target"));
    page.verdict = match (hold, rolled.result == OpposedResult::Win) {
        (Hold::KnockDown, true) => format!("{own} knocks {other} down"),
        (Hold::KnockDown, false) => format!("{own} fails to knock {other} down"),
        (Hold::Crush, true) => format!("{own} crushes {other}"),
        (Hold::Crush, false) => format!("{own} struggles with {other}, to no effect"),
        (Hold::Escape, true) => format!("{own} breaks free of {other}"),
        (Hold::Escape, false) => format!("{own} cannot break free of {other}"),
    };
    if let Some(outcome) = damage {
        let (defender, harm) = (&hit.attack.defenders[0], &outcome.harms[0]);
        let is_hidden = hides_numbers && setup.opponent.who.hidden;
        let result = if is_hidden {
            hidden_standing(defender, harm).to_owned()
        } else {
            format!("1 Fatigue and {}", standing(defender, harm))
        };
        page.verdict = format!("{}: {result}", page.verdict);
        page.body.extend(attack::attack(hit, outcome, detail, hides_numbers).body);
    }
    page
}
