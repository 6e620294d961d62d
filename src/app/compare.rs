//! An odds command: its question, and the same question again for each part of `versus`.

use super::measure::best_of;
use super::request::{OddsOptions, Question, Request};
use super::{Call, Lab, Matrix, Odds, RulesUsed, Stances, Subject, Table};
use crate::deathwatch::{Depth, Tabletop};
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{RuleOption, assignments};
use crate::text::{self, Choice, did_you_mean, joined, quoted};

const BUILT_POOL: [&str; 6] = ["characteristic", "stance", "training", "fortune", "difficulty", "misfortune"];

pub enum OddsAnswer {
    Roll(Comparison<Odds>),
    Matrix(Comparison<Matrix>),
    Stances(Comparison<Stances>),
}

pub struct Comparison<T> {
    /// The question as asked comes first.
    pub variants: Vec<Variant<T>>,
    pub character: Option<String>,
    /// A target is hidden, so this answer is for the GM alone.
    pub is_hidden: bool,
}

pub struct Variant<T> {
    /// What sets it apart from the others.
    pub label: String,
    pub rules: RulesUsed,
    pub answer: T,
}

/// The results from `from` to `to`, or more, that one variant is the likeliest to reach.
pub struct Lead {
    pub variant: usize,
    pub from: i64,
    pub to: i64,
}

/// One part of `versus`: options and house rules, with their new values.
#[derive(Default)]
struct Changes {
    options: Vec<(String, String)>,
    rules: Vec<(RuleOption, String)>,
}

impl Changes {
    fn read(typed: &str, call: &Call) -> Result<Self, Refusal> {
        let known: Vec<_> = call.known_options().into_iter().filter(|option| option != "versus").collect();
        let typed = text::plain(typed);
        let is_word =
            |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
        let (stray, pairs) = assignments(&typed, is_word);
        let mut changes = Self::default();
        if !stray.is_empty() && call.has("expression") {
            changes.options.push(("expression".to_owned(), stray.to_owned()));
        } else if !stray.is_empty() || pairs.is_empty() {
            refuse!(
                "{} needs an option. Write option=value, as in rules=core, and part choices with |.",
                quoted(&typed)
            );
        }
        for (key, value) in pairs {
            // In `with=fury=off`, the value is itself a change.
            if let Some((rule, value)) = value.split_once('=').filter(|_| text::key(key) == "with") {
                changes.options.push(("with".to_owned(), String::new()));
                changes.rules.push((RuleOption::read(rule)?, value.to_owned()));
            } else if let Some(option) = known.iter().find(|option| text::key(option) == text::key(key)) {
                if changes.options.iter().any(|(other, _)| other == option) {
                    refuse!("{option} is changed twice. Part choices with |.");
                }
                changes.options.push((option.clone(), value.to_owned()));
            } else if let Some(rule) = RuleOption::find(key) {
                changes.rules.push((rule, value.to_owned()));
            } else {
                let hint = did_you_mean(
                    key,
                    known.iter().map(String::as_str).chain(RuleOption::ALL.iter().map(|rule| rule.name())),
                );
                refuse!("{} is neither an option of this command nor a house rule.{hint}", quoted(key));
            }
        }
        Ok(changes)
    }

    /// An empty value takes the option away.
    fn applied_to(&self, mut call: Call) -> Call {
        // A pool is typed or built, never both.
        for (option, _) in &self.options {
            call = match option.as_str() {
                "pool" => call.without(&BUILT_POOL),
                "characteristic" => call.without(&["pool"]),
                _ => call,
            };
        }
        for (option, value) in &self.options {
            call = if value.is_empty() { call.without(&[option]) } else { call.with(option, value) };
        }
        if self.rules.is_empty() {
            return call;
        }
        let with = text::plain(call.get("with").unwrap_or_default());
        let is_kept =
            |(key, _): &(&str, &str)| self.rules.iter().all(|(rule, _)| Some(*rule) != RuleOption::find(key));
        let kept = assignments(&with, |_| true).1.into_iter().filter(is_kept);
        let all = kept.chain(self.rules.iter().map(|(rule, value)| (rule.name(), value.as_str())));
        call.with("with", joined(all.map(|(key, value)| format!("{key}={value}")), " "))
    }
}

/// The values that `call` has for whatever `all` change, or `unchanged` if it has none.
fn label(call: &Call, rules: &RulesUsed, all: &[Changes], unchanged: &str) -> String {
    let mut parts = Vec::new();
    for changes in all {
        let options = changes.options.iter().map(|(option, _)| {
            match (option.as_str(), call.get(option).map(text::plain)) {
                ("rules", _) => rules.preset.clone(),
                ("with", _) if changes.rules.is_empty() => rules.changes.clone(),

                ("with", _) | (_, None) => String::new(),
                ("expression" | "weapon" | "target" | "pool" | "card" | "ammo", Some(value)) => value,
                (_, Some(value)) => format!("{option} {value}"),
            }
        });
        for part in
            options.chain(changes.rules.iter().map(|&(rule, _)| format!("{rule}={}", rules.rules.get(rule))))
        {
            if !part.is_empty() && !parts.contains(&part) {
                parts.push(part);
            }
        }
    }
    if parts.is_empty() { unchanged.to_owned() } else { text::clip(&parts.join(", "), 80) }
}

impl Table {
    pub fn odds(&self, call: &Call, lab: &mut Lab<'_>) -> Result<OddsAnswer, Refusal> {
        let unfit = || Refusal::new("That is not a question about odds.");
        let Request::Odds(question, _) = call.request()? else { return Err(unfit()) };
        match question {
            Question::Matrix(_) => self
                .compare(call, Matrix::lines_up_with, |table, question, options, rules| {
                    let Question::Matrix(matrix) = question else { return Err(unfit()) };
                    table.matrix(matrix, options, &rules.rules, lab)
                })
                .map(OddsAnswer::Matrix),
            Question::Stances(_) => self
                .compare(
                    call,
                    |a: &Stances, b| a.measure == b.measure,
                    |table, question, options, rules| {
                        let Question::Stances(stances) = question else { return Err(unfit()) };
                        table.stances(stances, options, &rules.rules, lab)
                    },
                )
                .map(OddsAnswer::Stances),
            Question::Roll(_) | Question::Tabletop(_) => self
                .compare(call, Odds::lines_up_with, |table, question, options, rules| {
                    let subject = match question {
                        Question::Roll(what) => table.set_up(what, &rules.rules)?,
                        Question::Tabletop(ask) => {
                            Subject::Tabletop(Tabletop { hits: ask.hits, wound: ask.wound, save: ask.save })
                        }
                        Question::Matrix(_) | Question::Stances(_) => return Err(unfit()),
                    };
                    let is_hidden = table.may_see(subject.is_hidden())?;
                    Ok((lab.odds(&subject, options, Depth::Full)?, is_hidden))
                })
                .map(OddsAnswer::Roll),
        }
    }

    /// Passes `is_hidden` on, unless it is true and a player asks.
    pub(super) fn may_see(&self, is_hidden: bool) -> Result<bool, Refusal> {
        if is_hidden && !self.is_gm {
            refuse!("target" => "That target is hidden, and its odds would give its numbers away. Ask the GM.");
        }
        Ok(is_hidden)
    }

    /// `answer` also says whether its target is hidden.
    fn compare<T>(
        &self,
        call: &Call,
        lines_up: fn(&T, &T) -> bool,
        mut answer: impl FnMut(&Self, &Question, &OddsOptions, &RulesUsed) -> Result<(T, bool), Refusal>,
    ) -> Result<Comparison<T>, Refusal> {
        let parts = call.get("versus").map(text::plain);
        let all = parts.iter().flat_map(|parts| parts.split('|')).map(|part| Changes::read(part, call));
        let all = all.collect::<Result<Vec<_>, _>>().blame("versus")?;
        if all.len() > limits::VERSUS {
            refuse!("versus" => "The limit is {} choices to compare with. Remove some.", limits::VERSUS);
        }

        let mut comparison =
            Comparison { variants: Vec::<Variant<T>>::new(), character: None, is_hidden: false };
        // A rules file's homebrew stays at hand for `versus rules=core`.
        let mut base = self.clone();
        for changes in [&Changes::default()].into_iter().chain(&all) {
            let is_first = comparison.variants.is_empty();
            let (call, character) = self.complete(&changes.applied_to(call.clone()));
            let mut ask = || {
                let Request::Odds(question, options) = call.request()? else {
                    refuse!("That is not a question about odds.")
                };
                let (table, rules) = base.under(&options.rules)?;
                let answered = answer(&table, &question, &options, &rules)?;
                Ok((table, rules, answered))
            };
            let (table, rules, (answer, is_hidden)) = ask()
                .map_err(|refusal: Refusal| if is_first { refusal } else { refusal.within("versus") })?;
            if is_first {
                base.binder = table.binder;
            } else if !lines_up(&comparison.variants[0].answer, &answer) {
                refuse!("versus" => "Those choices measure different things, so they cannot stand side by side. Ask for each by itself.");
            }
            comparison.character = comparison.character.or(character);
            comparison.is_hidden |= is_hidden;
            let label = if is_first {
                label(&call, &rules, &all, "as asked")
            } else {
                label(&call, &rules, std::slice::from_ref(changes), "left out")
            };
            comparison.variants.push(Variant { label, rules, answer });
        }
        Ok(comparison)
    }
}

impl OddsAnswer {
    pub fn is_hidden(&self) -> bool {
        match self {
            Self::Roll(comparison) => comparison.is_hidden,
            Self::Matrix(comparison) => comparison.is_hidden,
            Self::Stances(comparison) => comparison.is_hidden,
        }
    }
}

impl<T> Comparison<T> {
    pub fn first(&self) -> &T {
        &self.variants[0].answer
    }

    pub fn answers(&self) -> impl Iterator<Item = &T> + Clone {
        self.variants.iter().map(|variant| &variant.answer)
    }

    /// Every house rule that is not the same throughout, with each variant's value.
    pub fn differing_rules(&self) -> Vec<(RuleOption, Vec<String>)> {
        let values = |&option| {
            (option, self.variants.iter().map(|variant| variant.rules.rules.get(option)).collect::<Vec<_>>())
        };
        RuleOption::ALL
            .iter()
            .map(values)
            .filter(|(_, values)| values.iter().any(|value| *value != values[0]))
            .collect()
    }
}

impl Odds {
    fn lines_up_with(&self, other: &Self) -> bool {
        use super::Scale::{Magnitude, Wounds};
        let are_losses = [self, other].iter().all(|odds| matches!(odds.scale, Wounds | Magnitude));
        (self.scale == other.scale || are_losses) && self.headline() == other.headline()
    }
}

impl Comparison<Odds> {
    /// Where each choice is the better one, leaving out ties and results that hardly ever happen.
    pub fn leads(&self) -> Vec<Lead> {
        let low = self.answers().map(|odds| odds.curve.min).min().unwrap_or(0);
        let high = self.answers().map(|odds| odds.curve.reached_with(0.001)).max().unwrap_or(0);
        let step = (high - low) / 2_000 + 1;
        let mut leads = Vec::<Lead>::new();
        for result in (low..=high).step_by(step as usize) {
            let chances: Vec<_> = self.answers().map(|odds| odds.curve.at(result)).collect();
            let variant = best_of(chances.iter().copied());
            if chances.iter().filter(|&&chance| chance > chances[variant] - 1e-9).count() > 1 {
                continue;
            }
            match leads.last_mut() {
                Some(lead) if lead.variant == variant && lead.to + step == result => lead.to = result,
                _ => leads.push(Lead { variant, from: result, to: result }),
            }
        }
        leads
    }
}
