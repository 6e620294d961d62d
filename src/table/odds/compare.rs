//! An odds command: its question, and the same question again for each part of `versus`.

use super::fight::FightOdds;
use super::range::add_ranges_in_sides;
use super::sweep::Sweep;
use super::versus::{Changes, Label};
use crate::limits;
use crate::odds::{Depth, Halt};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::RuleOption;
use crate::table::call::Call;
use crate::table::deathwatch::Matrix;
use crate::table::figures::{Calculator, Measured, OddsOptions, Scale, best_of};
use crate::table::option::{OptionKind, RulesChoice};
use crate::table::prepared::{Advice, Odds};
use crate::table::request::{OddsQuestion, Request};
use crate::table::scene::{Mode, Owner, Parties, Scene, Tuning};
use crate::table::state::{RulesUsed, Table};
use crate::table::wfrp3::Stances;
use crate::text::{self, Choice};

pub enum OddsAnswer {
    Roll(Comparison<Odds>),
    RollSweep(Sweep<Odds>),
    Matrix(Comparison<Matrix>),
    Stances(Comparison<Stances>),
    Advice(Comparison<Advice>),
    Fight(Comparison<FightOdds>),
    FightSweep(Sweep<FightOdds>),
}

pub struct Comparison<T> {
    /// The question as asked comes first.
    pub variants: Vec<Variant<T>>,
}

pub struct Variant<T> {
    pub label: Label,
    pub rules: RulesUsed,
    pub answer: T,
    character: Option<String>,
    is_hidden: bool,
}

/// The results from `from` to `to`, or more, that one variant is the likeliest to reach.
pub struct Lead {
    pub variant: usize,
    pub from: i64,
    pub to: i64,
}

/// A question, and the choices of its `versus`.
pub struct Inquiry<'a> {
    call: &'a Call,
    question: OddsQuestion,
    pub options: OddsOptions,
    pub choices: Vec<Changes>,
    as_asked: Scene,
    /// With a rules file's homebrew, which stays at hand for `versus rules=core`.
    table: Table,
}

/// A roll's call asks for the odds of that roll.
fn question(request: Request) -> Result<(OddsQuestion, OddsOptions), Refusal> {
    match request {
        Request::Odds(question, options) => Ok((question, options)),
        Request::Roll(roll) => Ok((OddsQuestion::Roll(roll.what), roll.options.rules.into())),
        _ => Err(unfit()),
    }
}

fn unfit() -> Refusal {
    Refusal::new("That is not a question about odds.")
}

fn roll(
    depth: Depth,
) -> impl Fn(&Scene, &OddsQuestion, &OddsOptions, &mut Calculator<'_>) -> Result<(Odds, Parties), Refusal> {
    move |scene, question, options, calculator| {
        let OddsQuestion::Roll(what) = question else { return Err(unfit()) };
        let (prepared, parties) = what.prepare(scene)?;
        Ok((prepared.odds(calculator, options, depth)?, parties))
    }
}

fn fight(
    depth: Depth,
) -> impl Fn(&Scene, &OddsQuestion, &OddsOptions, &mut Calculator<'_>) -> Result<(FightOdds, Parties), Refusal>
{
    move |scene, question, options, calculator| {
        let OddsQuestion::Fight(sides) = question else { return Err(unfit()) };
        sides.answer(scene, options, depth, calculator)
    }
}

impl Table {
    pub fn odds(&self, call: &Call, calculator: &mut Calculator<'_>) -> Result<OddsAnswer, Refusal> {
        self.odds_as_read(call, call.request()?, calculator)
    }

    /// For whoever has already read `call` as `request`, which takes as long as a small answer.
    pub fn odds_as_read(
        &self,
        call: &Call,
        request: Request,
        calculator: &mut Calculator<'_>,
    ) -> Result<OddsAnswer, Refusal> {
        let inquiry = Inquiry::new(self, call, request, calculator.halt())?;
        let axes = inquiry.table.axes(&inquiry.choices, call).blame("versus")?;
        let answer = match (&inquiry.question, axes.is_empty()) {
            (OddsQuestion::HouseRule(rule), _) => {
                let comparison = inquiry.table.rule_comparison(rule, inquiry.as_asked.rules())?;
                // The answer is the same for everyone at the table.
                Self { character: None, fight: None, ..self.clone() }.odds(&comparison, calculator)
            }
            (_, true) if inquiry.options.goal.is_some() => {
                let example = if call.names_either_game() { "foes:ork-boy x2..8" } else { "versus:pen=0..8" };
                refuse!("goal" => "A goal is looked for along a range. Add one, as in {example}.")
            }
            (OddsQuestion::Roll(_), true) => {
                inquiry.compare(calculator, Odds::lines_up_with, roll(Depth::Full)).map(OddsAnswer::Roll)
            }
            (OddsQuestion::Roll(_), false) => {
                inquiry.sweep(axes, calculator, roll(Depth::Headlines)).map(OddsAnswer::RollSweep)
            }
            (OddsQuestion::Fight(_), true) => {
                let fights = inquiry.compare(
                    calculator,
                    |one: &FightOdds, other| one.system == other.system,
                    fight(if inquiry.choices.is_empty() { Depth::Full } else { Depth::Headlines }),
                )?;
                Ok(OddsAnswer::Fight(fights.in_its_game()))
            }
            (OddsQuestion::Fight(_), false) => {
                let sweep = inquiry.sweep(axes, calculator, fight(Depth::Headlines))?;
                Ok(OddsAnswer::FightSweep(Sweep { points: sweep.points.in_its_game(), ..sweep }))
            }
            (_, false) => {
                refuse!("versus" => "This answer is a table already, so it takes no range. List the values, parted by |.")
            }
            (OddsQuestion::Matrix(_), _) => inquiry
                .compare(calculator, Matrix::lines_up_with, |scene, question, options, calculator| {
                    let OddsQuestion::Matrix(matrix) = question else { return Err(unfit()) };
                    matrix.answer(scene, options, calculator)
                })
                .map(OddsAnswer::Matrix),
            (OddsQuestion::Stances(_), _) => inquiry
                .compare(
                    calculator,
                    |a: &Stances, b| a.measure == b.measure,
                    |scene, question, options, calculator| {
                        let OddsQuestion::Stances(stances) = question else { return Err(unfit()) };
                        stances.answer(scene, options, calculator)
                    },
                )
                .map(OddsAnswer::Stances),
            (OddsQuestion::Advice(what), _) => inquiry
                .compare(calculator, |_, _| true, |scene, _, _, calculator| what.advice(scene, calculator))
                .map(|advice| OddsAnswer::Advice(advice.played_under(&inquiry.options.rules))),
        };
        // Halted work may have been cut short, and its chart is still to be drawn.
        calculator.halt().check().and(answer)
    }
}

impl<'a> Inquiry<'a> {
    fn new(table: &Table, call: &'a Call, request: Request, halt: Halt) -> Result<Self, Refusal> {
        let (question, options) = question(request)?;
        let parts = options.versus.as_deref().map(text::plain);
        let choices = parts.iter().flat_map(|parts| parts.split('|')).map(|part| Changes::read(part, call));
        let mut choices = choices.collect::<Result<Vec<_>, _>>().blame("versus")?;
        add_ranges_in_sides(call, &mut choices);
        if choices.len() > limits::VERSUS {
            refuse!("versus" => "The limit is {} choices to compare with. Remove some.", limits::VERSUS);
        }
        let as_asked = Scene { halt, ..Scene::new(table, call.system(), &options.rules, Mode::Odds)? };
        let table = Table { server_rules: as_asked.table.server_rules.clone(), ..table.clone() };
        Ok(Self { call, question, options, choices, as_asked, table })
    }

    /// The answer with `changes` made.
    pub fn ask<T>(
        &self,
        changes: &Changes,
        calculator: &mut Calculator<'_>,
        answer: impl Fn(&Scene, &OddsQuestion, &OddsOptions, &mut Calculator<'_>) -> Result<(T, Parties), Refusal>,
    ) -> Result<Variant<T>, Refusal> {
        calculator.halt().check()?;
        let call = changes.applied_to(self.call.clone());
        let mut ask = || {
            let (question, options) = question(call.request()?)?;
            let scene = Scene {
                halt: calculator.halt(),
                varied: changes.options(),
                tuning: Tuning(changes.numbers()?),
                ..Scene::new(&self.table, call.system(), &options.rules, Mode::Odds)?
            };
            let (found, parties) = answer(&scene, &question, &options, calculator)?;
            let has_weapon = call.option_kinds().any(OptionKind::names_weapons);
            scene.tuning.check_each_has_a_place(|owner| match owner {
                Owner::Weapon => has_weapon,
                Owner::Target => parties.opposition().next().is_some(),
                Owner::Actor => call.option_kinds().any(|kind| OptionKind::ROLLERS.contains(&kind)),
            })?;
            let label = Label::new(&call, &scene, &parties, std::slice::from_ref(changes), false);
            Ok(Variant::new(label, &scene, &parties, found))
        };
        ask().map_err(|refusal: Refusal| refusal.within("versus"))
    }

    fn compare<T>(
        &self,
        calculator: &mut Calculator<'_>,
        lines_up: fn(&T, &T) -> bool,
        answer: impl Fn(&Scene, &OddsQuestion, &OddsOptions, &mut Calculator<'_>) -> Result<(T, Parties), Refusal>,
    ) -> Result<Comparison<T>, Refusal> {
        calculator.expect(1 + self.choices.len());
        let (first, parties) = answer(&self.as_asked, &self.question, &self.options, calculator)?;
        let label = Label::new(self.call, &self.as_asked, &parties, &self.choices, true);
        let mut comparison =
            Comparison { variants: vec![Variant::new(label, &self.as_asked, &parties, first)] };
        for changes in &self.choices {
            let variant = self.ask(changes, calculator, &answer)?;
            if !lines_up(comparison.first(), &variant.answer) {
                refuse!("versus" => "Those choices measure different things, so they cannot stand side by side. Ask for each by itself.");
            }
            comparison.variants.push(variant);
        }
        Ok(comparison)
    }
}

impl OddsAnswer {
    /// The roll that advice is for, unless the question was which card to buy.
    pub fn best_play(&self) -> Option<Call> {
        let Self::Advice(advice) = self else { return None };
        let best = advice.first().plays.first().filter(|best| best.turns.is_finite());
        best.filter(|_| advice.first().offers.is_none())?.call.clone()
    }

    pub fn is_hidden(&self) -> bool {
        match self {
            Self::Roll(comparison) | Self::RollSweep(Sweep { points: comparison, .. }) => {
                comparison.is_hidden()
            }
            Self::Matrix(comparison) => comparison.is_hidden(),
            Self::Stances(comparison) => comparison.is_hidden(),
            Self::Advice(comparison) => comparison.is_hidden(),
            Self::Fight(comparison) | Self::FightSweep(Sweep { points: comparison, .. }) => {
                comparison.is_hidden()
            }
        }
    }
}

impl<T> Variant<T> {
    fn new(label: Label, scene: &Scene, parties: &Parties, answer: T) -> Self {
        let (character, is_hidden) =
            (scene.character_used(parties).map(|own| own.name.clone()), scene.hiding(parties).is_hidden());
        Self { label, rules: scene.used_rules.clone(), answer, character, is_hidden }
    }
}

impl<T> Comparison<T> {
    /// The asker's, if anything was taken from it.
    pub fn character(&self) -> Option<&str> {
        self.variants.iter().find_map(|variant| variant.character.as_deref())
    }

    /// A target is hidden, so this answer is for the GM alone.
    fn is_hidden(&self) -> bool {
        self.variants.iter().any(|variant| variant.is_hidden)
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
            .filter(|option| option.system().is_some() && option.system() == self.variants[0].rules.system)
            .map(values)
            .filter(|(_, values)| values.iter().any(|value| *value != values[0]))
            .collect()
    }
}

impl Comparison<FightOdds> {
    /// Other commands say which game's rules are meant. Here only the sheets do.
    fn in_its_game(mut self) -> Self {
        self.variants.iter_mut().for_each(|variant| {
            variant.rules.system = Some(variant.answer.system);
            variant.rules.played = variant.rules.system;
        });
        self
    }
}

impl Comparison<Advice> {
    /// The rolls that it advises go by the rules that it was asked under.
    fn played_under(mut self, RulesChoice { rules, with }: &RulesChoice) -> Self {
        for play in &mut self.variants[0].answer.plays {
            play.call = play
                .call
                .take()
                .map(|call| call.with_any("rules", rules.as_ref()).with_any("with", with.as_ref()));
        }
        self
    }
}

impl Odds {
    fn lines_up_with(&self, other: &Self) -> bool {
        use Scale::{Magnitude, Wounds};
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
