//! One test for several, a line each.

use super::page::{Block, Detail, Page};
use super::{fight, roll};
use crate::table::{Group, Resolution};
use crate::text::{capitalised, clip, possessive};

pub fn group(Group { rolls, left_out, .. }: &Group, detail: Detail) -> Page {
    let (first, call) = (&rolls[0], &rolls[0].inputs.first_call);
    let passes = rolls.iter().filter(|each| each.rolled.game().passes() == Some(true)).count();
    let skill = call.get("skill").map_or("A test".to_owned(), |skill| capitalised(&clip(skill.trim(), 40)));
    let tested = call.get("fear").map_or(skill, |rating| format!("Fear {rating}"));
    let verb = if passes == 1 { "passes" } else { "pass" };
    let mut page = Page::new(format!("{tested}: {passes} of {} {verb}", rolls.len()));
    page.preface.extend(first.label.clone().filter(|label| !label.trim().is_empty()));
    for each in rolls {
        page.line(clip(&line(each), if detail == Detail::Totals { 70 } else { usize::MAX }));
        if detail == Detail::Full {
            fight::after_roll(&mut page, &each.fight);
            fight::add_changes(&mut page, &each.changes);
        }
    }
    page.body.retain(|block| *block != Block::Gap);
    for (name, refusal) in left_out {
        let cause = refusal.message().split_inclusive(". ").next();
        let why = cause.filter(|_| detail == Detail::Full).unwrap_or_default();
        page.line(format!("{name} does not roll. {why}").trim_end());
    }
    page.credits.push(roll::rules_credit(&first.rules));
    page.credits.extend(first.inputs.decisions.is_entered.then(|| "dice entered by the player".to_owned()));
    page
}

/// Its verdict, less the skill's name, which heads the page.
fn line(each: &Resolution) -> String {
    let verdict = roll::roll(each, Detail::Totals, false).verdict;
    let mark = if each.rolled.game().passes() == Some(true) { "✓" } else { "✗" };
    let name = each.actor.name.as_deref().unwrap_or("Someone");
    let after_name =
        [possessive(name), format!("{name}'s")].iter().find_map(|lead| verdict.strip_prefix(lead));
    match after_name.and_then(|rest| Some(&rest[rest.find([',', ':'])?..])) {
        Some(result) => format!("{mark} {name}{result}"),
        None if verdict.starts_with(name) => format!("{mark} {verdict}"),
        None => format!("{mark} {name}: {verdict}"),
    }
}
