//! Any live roll as a page, and the rolls that need little drawing: tests and plain dice.

use super::page::{Detail, Page};
use super::parts::after;
use super::{deathwatch, fight, wfrp3};
use crate::dice::{Expression, RolledDie, Throw, Treatment};
use crate::rulebook::{HouseRules, RuleOption, System};
use crate::table::{CheckRoll, DiceRoll, Resolution, Rolled, RulesUsed};
use crate::text::{clip, counted, joined};

/// `hidden_numbers` shows a hidden target's numbers, for the GM.
pub fn roll(resolution: &Resolution, detail: Detail, hidden_numbers: bool) -> Page {
    let hides_numbers = resolution.is_hidden() && !hidden_numbers;
    let mut page = match &resolution.rolled {
        Rolled::Deathwatch(roll) => deathwatch::roll(roll, detail, hides_numbers),
        Rolled::Wfrp3(CheckRoll { setup, roll }) => {
            wfrp3::check(setup, roll.as_deref(), detail, hides_numbers)
        }
        Rolled::Dice(DiceRoll { expression, throws }) => dice(expression, throws, detail),
    };
    page.shorten_headline();
    page.preface.extend(resolution.label.clone().filter(|label| !label.trim().is_empty()));
    fight::after_roll(&mut page, &resolution.fight);
    fight::add_changes(&mut page, &resolution.changes);
    page.credits.push(rules_credit(&resolution.rules));
    page.credits.extend(resolution.inputs.character.iter().map(|name| format!("character: {name}")));
    if resolution.inputs.decisions.is_entered {
        let drew = resolution.dice.iter().any(|die| die.fresh);
        let added = if drew { ", but for those the bot added" } else { "" };
        page.credits.push(format!("dice entered by the player{added}"));
    }
    page
}

pub fn rules_credit(rules: &RulesUsed) -> String {
    format!("rules: {}", rules_name(rules))
}

/// Only the rules of the game being played.
pub fn rules_name(used: &RulesUsed) -> String {
    let applies = |option: &RuleOption| used.system.is_none_or(|system| option.system() == Some(system));
    let is_of_wfrp3 = |option: RuleOption| option.system() == Some(System::Wfrp3);
    let is_by_the_book = !used.base.differences(&HouseRules::default()).any(is_of_wfrp3);
    // The built-in presets change Deathwatch alone.
    let preset = if used.played == Some(System::Wfrp3) && is_by_the_book { "core" } else { &used.preset };
    let (changes, idle): (Vec<_>, Vec<_>) =
        used.rules.differences(&used.base).partition(|option| applies(option) || option.system().is_none());
    let list = |lead: &str, options: Vec<RuleOption>, tail: &str| {
        let each = options.iter().map(|&option| format!("{option}={}", used.rules.get(option)));
        if options.is_empty() { String::new() } else { format!("{lead}{}{tail}", joined(each, " ")) }
    };
    format!("{preset}{}{}", list(" with ", changes, ""), list(" (", idle, ": not of this game)"))
}

fn faces(dice: &[RolledDie]) -> String {
    let face = |die: &RolledDie| {
        let is_raised = die.value > die.face && die.treatment != Treatment::Rerolled;
        let raised = after("→", is_raised.then_some(die.value));
        let treatment = match die.treatment {
            Treatment::Kept => "",
            Treatment::Counted => "✓",
            Treatment::Dropped => " dropped",
            Treatment::Rerolled => " rerolled",
        };
        format!("{}{}{raised}{treatment}", die.face, if die.exploded { "!" } else { "" })
    };
    format!("[{}]", joined(dice.iter().map(face), ", "))
}

fn dice(expression: &Expression, throws: &[Throw], detail: Detail) -> Page {
    let outcome = |throw: &Throw| match expression.passes(throw.total) {
        None => throw.total.to_string(),
        Some(passes) => format!("{} ({})", throw.total, if passes { "success" } else { "failure" }),
    };
    let working = |throw: &Throw| expression.working(throw, faces);
    let written = expression.to_string();
    let name = clip(&written, 60);
    let mut page = Page::default();
    if let [throw] = throws {
        page.verdict = format!("{name}: {}", outcome(throw));
        if detail == Detail::Full {
            page.line(format!("{} = {}", working(throw), throw.total));
        }
    } else {
        let passes = throws.iter().filter(|throw| expression.passes(throw.total) == Some(true)).count();
        page.verdict = if expression.is_test() {
            format!("{name}: {} of {}", counted(passes as i64, "success"), throws.len())
        } else {
            format!("{name}: {} in all", throws.iter().map(|throw| throw.total).sum::<i64>())
        };
        match detail {
            Detail::Full => {
                page.lines(throws.iter().map(|throw| format!("{} = {}", working(throw), outcome(throw))));
            }
            Detail::Brief => page.line(joined(throws.iter().map(outcome), ", ")),
            Detail::Totals => page.line(joined(throws.iter().map(|throw| throw.total), " ")),
        }
    }
    page.footer.extend((name != written).then_some(written));
    page.footer.extend(count_hint(expression));
    page
}

pub fn count_hint(expression: &Expression) -> Option<String> {
    expression
        .as_count()
        .map(|count| format!("This tests the total. To count the dice that pass, write {count}"))
}
