//! An odds command: its question, and the same question again for each part of `versus`.

use super::options::OddsOptions;
use super::versus::{Changes, label};
use super::{Lab, Matrix, Odds, best_of};
use crate::app::request::{Question, Request};
use crate::app::scene::Errand;
use crate::app::{Call, RulesUsed, Scene, Stances, Table};
use crate::deathwatch::Depth;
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

/// A roll's call asks for the odds of that roll.
fn question(call: &Call) -> Result<(Question, OddsOptions), Refusal> {
    match call.request()? {
        Request::Odds(question, options) => Ok((question, options)),
        Request::Roll(what, roll) => {
            Ok((Question::Roll(what), OddsOptions { rules: roll.rules, ..OddsOptions::default() }))
        }
        _ => Err(unfit()),
    }
}

fn unfit() -> Refusal {
    Refusal::new("That is not a question about odds.")
}

impl Table {
    pub fn odds(&self, call: &Call, lab: &mut Lab<'_>) -> Result<OddsAnswer, Refusal> {
        let asked = question(call)?;
        match asked.0 {
            Question::Matrix(_) => self
                .compare(call, asked, Matrix::lines_up_with, |scene, question, options| {
                    let Question::Matrix(matrix) = question else { return Err(unfit()) };
                    matrix.answer(scene, options, lab)
                })
                .map(OddsAnswer::Matrix),
            Question::Stances(_) => self
                .compare(
                    call,
                    asked,
                    |a: &Stances, b| a.measure == b.measure,
                    |scene, question, options| {
                        let Question::Stances(stances) = question else { return Err(unfit()) };
                        stances.answer(scene, options, lab)
                    },
                )
                .map(OddsAnswer::Stances),
            Question::Roll(_) => self
                .compare(call, asked, Odds::lines_up_with, |scene, question, options| {
                    let Question::Roll(what) = question else { return Err(unfit()) };
                    lab.odds(&what.set_up(scene)?, options, Depth::Full)
                })
                .map(OddsAnswer::Roll),
        }
    }

    fn compare<T>(
        &self,
        call: &Call,
        (asked, options): (Question, OddsOptions),
        lines_up: fn(&T, &T) -> bool,
        mut answer: impl FnMut(&Scene, &Question, &OddsOptions) -> Result<T, Refusal>,
    ) -> Result<Comparison<T>, Refusal> {
        let parts = options.versus.as_deref().map(text::plain);
        let all = parts.iter().flat_map(|parts| parts.split('|')).map(|part| Changes::read(part, call));
        let all = all.collect::<Result<Vec<_>, _>>().blame("versus")?;
        if all.len() > limits::VERSUS {
            refuse!("versus" => "The limit is {} choices to compare with. Remove some.", limits::VERSUS);
        }

        let mut comparison = Comparison { variants: Vec::new(), character: None, is_hidden: false };
        let first = Scene::new(self, call, &options.rules, Errand::Odds)?;
        let first_answer = answer(&first, &asked, &options)?;
        comparison.add(label(call, &first, &all, "as asked"), &first, first_answer);
        // A rules file's homebrew stays at hand for `versus rules=core`.
        let base = Self { binder: first.table.binder, ..self.clone() };
        for changes in &all {
            let call = changes.applied_to(call.clone());
            let mut ask = || {
                let (asked, options) = question(&call)?;
                let scene =
                    Scene::new(&base, &call, &options.rules, Errand::Odds)?.varying(changes.options());
                Ok((answer(&scene, &asked, &options)?, scene))
            };
            let (answer, scene) = ask().map_err(|refusal: Refusal| refusal.within("versus"))?;
            if !lines_up(comparison.first(), &answer) {
                refuse!("versus" => "Those choices measure different things, so they cannot stand side by side. Ask for each by itself.");
            }
            comparison.add(label(&call, &scene, std::slice::from_ref(changes), "left out"), &scene, answer);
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
    fn add(&mut self, label: String, scene: &Scene, answer: T) {
        self.character = self.character.take().or(scene.character_used().map(|own| own.name.clone()));
        self.is_hidden |= scene.drawn.secrecy.get().is_hidden();
        self.variants.push(Variant { label, rules: scene.used_rules.clone(), answer });
    }

    pub fn first(&self) -> &T {
        &self.variants[0].answer
    }

    pub fn answers(&self) -> impl Iterator<Item = &T> + Clone {
        self.variants.iter().map(|variant| &variant.answer)
    }

    /// Every house rule of this game that is not the same throughout, with each variant's value.
    pub fn differing_rules(&self) -> Vec<(RuleOption, Vec<String>)> {
        let values = |&option| {
            (option, self.variants.iter().map(|variant| variant.rules.rules.get(option)).collect::<Vec<_>>())
        };
        RuleOption::ALL
            .iter()
            .filter(|option| Some(option.system()) == self.variants[0].rules.system)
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
