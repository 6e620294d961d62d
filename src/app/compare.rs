//! An odds command: its question, and the same question again for each part of `versus`.

use super::measure::best_of;
use super::request::{OddsOptions, Question, Request};
use super::versus::{Changes, label};
use super::{Call, Lab, Matrix, Odds, RulesUsed, Stances, Subject, Table};
use crate::deathwatch::{Depth, Tabletop};
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::RuleOption;
use crate::text::{self, Choice};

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
