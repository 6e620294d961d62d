//! Reads one part of `versus`, and makes its changes to a call.

use std::collections::BTreeSet;
use std::fmt;

use crate::refusal::{Refusal, refuse};
use crate::rulebook::{RuleOption, System, assignments};
use crate::table::call::Call;
use crate::table::option::OptionKind;
use crate::table::scene::{Parties, ProfileNumber, Scene};
use crate::text::{self, Choice, did_you_mean, joined, quoted};

/// Something that `versus` can change.
#[derive(Clone, Copy, PartialEq)]
pub enum Variable {
    Option(&'static str),
    Rule(RuleOption),
    Number(ProfileNumber),
}

/// One part of `versus`. An empty value takes an option away.
#[derive(Clone, Default)]
pub struct Changes(pub Vec<(Variable, String)>);

/// What sets one variant apart from the others.
pub struct Label {
    pub settings: Vec<Setting>,
    /// It is the question before any change.
    pub is_as_asked: bool,
}

pub struct Setting {
    pub variable: Variable,
    pub value: Option<String>,
    /// The value says what it is, as `lascannon` does and `45` does not.
    pub speaks_for_itself: bool,
}

impl Variable {
    pub fn name(self) -> &'static str {
        match self {
            Self::Option(option) => option,
            Self::Rule(rule) => rule.name(),
            Self::Number(number) => number.name(),
        }
    }

    /// Those of the game that `call` belongs to.
    fn all(call: &Call) -> impl Iterator<Item = Self> {
        let options = call.known_options().filter(|&option| {
            !matches!(call.option_kind(option), Some(OptionKind::Versus | OptionKind::Goal))
        });
        let fits = |system| call.system().map_or(call.names_either_game(), |own| own == system);
        let rules = RuleOption::ALL.iter().copied().filter(move |rule| rule.system().is_some_and(fits));
        let numbers = ProfileNumber::ALL
            .iter()
            .copied()
            .filter(move |number| System::ALL.iter().any(|&system| fits(system) && number.is_of(system)));
        options.map(Self::Option).chain(rules.map(Self::Rule)).chain(numbers.map(Self::Number))
    }

    fn read(typed: &str, call: &Call) -> Result<Self, Refusal> {
        let alias = RuleOption::find(typed).map(Self::Rule).or(ProfileNumber::find(typed).map(Self::Number));
        let Some(variable) =
            Self::all(call).find(|variable| text::key(variable.name()) == text::key(typed)).or(alias)
        else {
            let hint = did_you_mean(typed, Self::all(call).map(Self::name));
            refuse!(
                "{} is neither an option of this command, a house rule nor a profile's number.{hint}",
                quoted(typed)
            );
        };
        Ok(variable)
    }
}

impl Changes {
    pub fn read(typed: &str, call: &Call) -> Result<Self, Refusal> {
        let typed = text::plain(typed);
        let is_word =
            |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
        let (stray, pairs) = assignments(&typed, is_word);
        let mut changes = Self::default();
        if let Some(bare) = call.bare_option().filter(|_| !stray.is_empty()) {
            changes.add(Variable::Option(bare), stray)?;
        } else if !stray.is_empty() || pairs.is_empty() {
            refuse!(
                "{} needs an option. Write option=value, as in rules=core, and part choices with |.",
                quoted(&typed)
            );
        }
        for (key, value) in pairs {
            // In `with=fury=off`, the value is itself a change.
            if let Some((rule, value)) = value.split_once('=').filter(|_| text::key(key) == "with") {
                changes.add(Variable::Option("with"), "")?;
                changes.add(Variable::Rule(RuleOption::read(rule)?), value)?;
            } else {
                changes.add(Variable::read(key, call)?, value)?;
            }
        }
        Ok(changes)
    }

    fn add(&mut self, variable: Variable, value: &str) -> Result<(), Refusal> {
        if self.variables().any(|other| other == variable) {
            refuse!("{} is changed twice. Part choices with |.", variable.name());
        }
        self.0.push((variable, value.to_owned()));
        Ok(())
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.0.iter().map(|&(variable, _)| variable)
    }

    pub fn options(&self) -> BTreeSet<String> {
        self.variables()
            .filter(|variable| matches!(variable, Variable::Option(_)))
            .map(|variable| variable.name().to_owned())
            .collect()
    }

    pub fn numbers(&self) -> Result<Vec<(ProfileNumber, i32)>, Refusal> {
        let numbers = self.0.iter().filter_map(|(variable, value)| match variable {
            Variable::Number(number) => Some(number.read_value(value).map(|value| (*number, value))),
            _ => None,
        });
        numbers.collect()
    }

    pub fn applied_to(&self, mut call: Call) -> Call {
        let mut rules = Vec::new();
        for (variable, value) in &self.0 {
            match *variable {
                Variable::Option(option) if value.is_empty() => call = call.without(&[option]),
                Variable::Option(option) => call = call.with(option, value),
                Variable::Rule(rule) => rules.push((rule.name(), value.as_str())),
                Variable::Number(_) => {}
            }
        }
        if rules.is_empty() {
            return call;
        }
        let with = text::plain(call.get("with").unwrap_or_default()).replace(':', "=");
        let is_kept = |(key, _): &(&str, &str)| {
            self.variables().all(|variable| Some(variable) != RuleOption::find(key).map(Variable::Rule))
        };
        let all = assignments(&with, |_| true).1.into_iter().filter(is_kept).chain(rules);
        call.with("with", joined(all.map(|(key, value)| format!("{key}={value}")), " "))
    }
}

impl Label {
    /// The values that `call` has for whatever `all` change.
    pub fn new(call: &Call, scene: &Scene, parties: &Parties, all: &[Changes], is_as_asked: bool) -> Self {
        let (used, mut settings) = (&scene.used_rules, Vec::<Setting>::new());
        for changes in all {
            let changes_rules = changes.variables().any(|variable| matches!(variable, Variable::Rule(_)));
            for variable in changes.variables() {
                let option_kind = call.option_kind(variable.name());
                let value = match (variable, option_kind) {
                    (Variable::Rule(rule), _) => Some(used.rules.get(rule)),
                    (Variable::Number(number), _) => {
                        scene.tuning.value(number).map(|value| value.to_string())
                    }
                    (_, Some(OptionKind::Preset)) => Some(used.preset.clone()),
                    (_, Some(OptionKind::Changes)) if changes_rules => continue,
                    (_, Some(OptionKind::Changes)) => {
                        Some(used.changes()).filter(|changes| !changes.is_empty())
                    }
                    (Variable::Option(option), _) => {
                        let saved = scene.character_used(parties).filter(|_| parties.saved.contains(option));
                        call.get(option)
                            .or_else(|| Some(saved?.defaults.get(option)?.as_str()))
                            .map(text::plain)
                    }
                };
                if settings.iter().all(|setting| setting.variable != variable) {
                    let speaks_for_itself = option_kind.is_some_and(OptionKind::speaks_for_itself);
                    settings.push(Setting { variable, value, speaks_for_itself });
                }
            }
        }
        Self { settings, is_as_asked }
    }
}

/// As JSON has it.
impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |setting: &Setting| {
            let value = setting.value.as_ref()?;
            Some(match setting.variable {
                Variable::Rule(rule) => format!("{rule}={value}"),
                _ if setting.speaks_for_itself => value.clone(),
                variable => format!("{} {value}", variable.name()),
            })
        };
        match joined(self.settings.iter().filter_map(part), ", ") {
            none if none.is_empty() => f.write_str(if self.is_as_asked { "as asked" } else { "left out" }),
            parts => f.write_str(&text::clip(&parts, 80)),
        }
    }
}
