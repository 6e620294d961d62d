//! What one house rule does: `rules effect`, and comparisons that come down to turning a rule on.

use super::compare::Comparison;
use super::versus::{Changes, Variable};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{HouseRules, RuleOption, System};
use crate::table::call::Call;
use crate::table::request::RuleQuestion;
use crate::table::state::Table;
use crate::text::{self, Choice, joined};

const BOOK_PRESET: &str = "core";

/// The attack of the article on stances, made hard enough for chaos stars to matter.
const WFRP3_ATTACK: [(&str, &str); 6] = [
    ("card", "troll-feller-strike"),
    ("characteristic", "5"),
    ("training", "1"),
    ("damage", "10"),
    ("stance", "r2"),
    ("difficulty", "hard"),
];

/// A new Librarian's, on a Tyranid Warrior's numbers.
const PSYCHIC_ATTACK: [(&str, &str); 4] = [
    ("power", "smite"),
    ("as", "wp 50 psy 3"),
    ("level", "push"),
    ("target", "armour 8 tb 10 wounds 48 xenos"),
];

/// Two answers that differ only in house rules, which one of them plays by the book.
pub struct RuleSwitch {
    /// What is turned on.
    pub name: String,
    /// The variants' places.
    pub without: usize,
    pub with: usize,
}

impl<T> Comparison<T> {
    pub fn rule_switch(&self) -> Option<RuleSwitch> {
        let [first, second] = &self.variants[..] else { return None };
        let mut varied = second.label.settings.iter().map(|setting| setting.variable);
        let is_of_rules = |each| matches!(each, Variable::Rule(_) | Variable::Option("rules" | "with"));
        if !first.label.is_as_asked || !varied.all(is_of_rules) {
            return None;
        }
        let (differing, book) = (self.differing_rules(), HouseRules::default());
        let is_by_the_book =
            |&side: &usize| differing.iter().all(|(rule, values)| values[side] == book.get(*rule));
        let without = (0..2).find(is_by_the_book)?;
        let with = 1 - without;
        let name = match &differing[..] {
            [] => return None,
            [(rule, values)] => rule.name_when(&values[with]),
            _ if first.rules.preset != second.rules.preset => {
                format!("{} rules", self.variants[with].rules.preset)
            }
            _ => joined(differing.iter().map(|(rule, values)| rule.name_when(&values[with])), " "),
        };
        Some(RuleSwitch { name, without, with })
    }
}

/// The question on which `rule`, which is of `system`, shows.
fn question_for(rule: RuleOption, system: System) -> Call {
    let (command, options): (_, &[_]) = match system {
        System::Deathwatch if rule == RuleOption::PsyDamage => ("odds power", &PSYCHIC_ATTACK),
        System::Deathwatch => ("odds matrix", &[]),
        System::Wfrp3 => ("odds wfrp", &WFRP3_ATTACK),
    };
    options.iter().fold(Call::new(command), |call, &(option, value)| call.with(option, value))
}

/// The value that `rule` is turned on to: the one typed, or in force, or else its first that is not the book's.
fn turned_on(rule: RuleOption, typed: Option<&str>, in_force: &HouseRules) -> Result<String, Refusal> {
    let (mut rules, book) = (in_force.clone(), HouseRules::default().get(rule));
    typed.map_or(Ok(()), |value| rules.set(rule, value))?;
    match (rules.get(rule), rule.house_values().next()) {
        (value, _) if value != book => Ok(value),
        _ if typed.is_some() => {
            refuse!("{rule}={book} is the book's own rule. Give the value to try in its place.")
        }
        (_, Some((value, _))) => Ok(value.to_owned()),
        (_, None) => refuse!("Give the value to try, as {rule}=VALUE. The book's is {book}."),
    }
}

impl Table {
    /// The comparison that `asked` stands for. `in_force` is the rules that it was asked under.
    pub(super) fn rule_comparison(
        &self,
        asked: &RuleQuestion,
        in_force: &HouseRules,
    ) -> Result<Call, Refusal> {
        let typed = text::plain(&asked.rule);
        let (name, value) =
            typed.split_once(['=', ':']).map_or((&*typed, None), |(name, value)| (name, Some(value)));
        let book = HouseRules::default();
        let preset = self.server_rules.preset(&typed).ok().filter(|_| RuleOption::find(name).is_none());
        let (rule, turned) = match preset {
            Some(preset) => {
                (preset.rules.differences(&book).find(|rule| rule.system().is_some()), preset.name.as_str())
            }
            None => RuleOption::read(name).map(|rule| (Some(rule), rule.name())).blame("rule")?,
        };
        let Some((rule, system)) = rule.and_then(|rule| Some((rule, rule.system()?))) else {
            refuse!("rule" => "{turned} changes no roll, so it has no odds to compare. Name another, as in mass-reactive.");
        };
        let mut call = question_for(rule, system);
        let RuleQuestion { weapons, targets, rules: choice, .. } = asked;
        for (option, value) in
            [("weapons", weapons), ("targets", targets), ("rules", &choice.rules), ("with", &choice.with)]
        {
            if value.is_some() && call.known_options().all(|known| known != option) {
                refuse!(option => "{turned} is not shown on weapons and targets. Leave {option} out.");
            }
            call = call.with_any(option, value.as_ref());
        }
        if let Some(preset) = preset {
            return Ok(call.with("rules", BOOK_PRESET).with("versus", format!("rules={}", preset.name)));
        }
        let on = turned_on(rule, value, in_force).blame("rule")?;
        let off = Changes(vec![(Variable::Rule(rule), book.get(rule))]);
        Ok(off.applied_to(call).with("versus", format!("{rule}={on}")))
    }
}
