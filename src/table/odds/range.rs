//! Ranges in `versus`: `bs=30..70/5`, `difficulty=easy..hard`, `fury=*`, `foes=ork-boy x2..6`.

use std::sync::Arc;

use super::versus::{Changes, Variable};
use crate::deathwatch::Power;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Catalogue, Kind};
use crate::table::call::Call;
use crate::table::deathwatch::NOT_COMPARED;
use crate::table::option::{OptionKind, Parameter};
use crate::table::state::Table;
use crate::text::{self, grouped, key, listed, quoted, slug};

const STANCES: [&str; 7] = ["c3", "c2", "c1", "neutral", "r1", "r2", "r3"];

pub struct Axis {
    pub variable: Variable,
    pub stops: Vec<Stop>,
    /// It asks for every value, some of which may not fit the question.
    pub is_every: bool,
}

pub struct Stop {
    /// What the option is set to.
    pub value: String,
    pub number: Option<i32>,
}

impl Stop {
    /// The part that changes along the axis.
    pub fn name(&self) -> String {
        self.number.map_or_else(|| self.value.clone(), |number| number.to_string())
    }
}

/// What stands before a range's dots, and after them. A sheet's stance track is no range.
fn around_dots(value: &str) -> Option<(String, String)> {
    // A phone makes an ellipsis of dots.
    let value = value.replace('…', "..").replace("...", "..");
    let is_track = |before: &str| {
        before.split_whitespace().nth_back(1).is_some_and(|word| key(word.trim_end_matches(':')) == "track")
    };
    let (dots, _) = value.match_indices("..").find(|&(dots, _)| !is_track(&value[..dots]))?;
    Some((value[..dots].trim_end().to_owned(), value[dots + 2..].trim_start().to_owned()))
}

fn is_range(value: &str) -> bool {
    value == "*" || around_dots(value).is_some()
}

/// A side of a fight may hold a range itself, as `foes:ork-boy x2..8` does. It counts as one in `versus`.
pub fn add_ranges_in_sides(call: &Call, choices: &mut Vec<Changes>) {
    let sides = call.parameters().filter(|option| option.kind == Some(OptionKind::AnySheets));
    for option in sides.map(|side| side.name) {
        let Some(range) = call.get(option).map(text::plain).filter(|side| is_range(side)) else { continue };
        if choices.is_empty() {
            choices.push(Changes::default());
        }
        if choices[0].variables().all(|other| other != Variable::Option(option)) {
            choices[0].0.insert(0, (Variable::Option(option), range));
        }
    }
}

fn too_many(points: i64) -> Refusal {
    let (points, limit) = (grouped(points), limits::SWEEP_POINTS);
    Refusal::new(format!(
        "That makes {points} points, and the limit is {limit}. Shorten a range, or give it a step, as in bs=30..70/5."
    ))
}

/// The number that `text` starts with, and what follows it.
fn leading_number(text: &str) -> Option<(i32, &str)> {
    let sign = usize::from(text.starts_with(['-', '+']));
    let end = text[sign..].find(|c: char| !c.is_ascii_digit()).map_or(text.len(), |end| end + sign);
    Some((text[..end].parse().ok()?, &text[end..]))
}

/// A range may stand inside a longer value, as in `boltgun pen 0..8`. `None` if its ends are not numbers.
fn numbers(before: &str, after: &str) -> Option<Result<Vec<Stop>, Refusal>> {
    let head = before.trim_end_matches(|c: char| c.is_ascii_digit());
    // After a letter, a hyphen only joins words. Elsewhere it is the number's sign, as in `size -20` and `1d10-2`.
    let unsigned = head
        .strip_suffix(['+', '-'])
        .filter(|rest| head.ends_with('+') || !rest.ends_with(char::is_alphabetic));
    let (head, shows_sign) = unsigned.map_or((head, false), |head| (head, !head.is_empty()));
    let from: i32 = before[head.len()..].parse().ok()?;
    let (to, tail) = leading_number(after)?;
    let (step, tail) = tail.strip_prefix('/').and_then(leading_number).unwrap_or((1, tail));
    let (low, high) = (from.min(to), from.max(to));
    let stop = |number: i32| {
        let sign = if shows_sign && number >= 0 { "+" } else { "" };
        Stop { value: format!("{head}{sign}{number}{tail}"), number: Some(number) }
    };
    Some(match (i64::from(high) - i64::from(low)) / i64::from(step.max(1)) + 1 {
        _ if step < 1 => Err(Refusal::new("A range's step is 1 or more, as in bs=30..70/5.")),
        _ if is_range(tail) => {
            Err(Refusal::new("A value takes one range. Give the other its own option, as in pen=0..8."))
        }
        points if points > limits::SWEEP_POINTS as i64 => Err(too_many(points)),
        _ => {
            // The steps count from the end that was typed first.
            let lowest = low + (from.abs_diff(low) % step as u32) as i32;
            Ok((lowest..=high).step_by(step as usize).map(stop).collect())
        }
    })
}

impl Table {
    /// Every value that `variable` has a name for.
    fn named_values(&self, variable: Variable, call: &Call) -> Vec<String> {
        let main = |kind| {
            let entries = Catalogue::current().entries(kind);
            let own = entries.filter(|&entry| Some(entry.system()) == call.system());
            own.map(|entry| slug(&entry.name)).collect()
        };
        match (variable, call.option_kind(variable.name())) {
            (Variable::Rule(rule), _) if !rule.is_open_ended() => {
                rule.values().into_iter().map(|(value, _)| value.to_owned()).collect()
            }
            (Variable::Rule(_) | Variable::Number(_), _) => Vec::new(),
            (_, Some(OptionKind::Stance)) => STANCES.map(str::to_owned).into(),
            (_, Some(OptionKind::Preset)) => {
                self.server_rules.all_presets().map(|preset| preset.name.clone()).collect()
            }
            (
                _,
                Some(
                    OptionKind::Weapon | OptionKind::Gun | OptionKind::MeleeWeapon | OptionKind::Wfrp3Weapon,
                ),
            ) => main(Kind::Weapon),
            (
                _,
                Some(OptionKind::Sheet | OptionKind::Actor | OptionKind::Wfrp3Sheet | OptionKind::Wfrp3Actor),
            ) => main(Kind::Sheet),
            (_, Some(OptionKind::Card)) => main(Kind::Card),
            (_, Some(OptionKind::Power)) => {
                let library = self.library(self.profiles());
                let all =
                    library.entries(Kind::Power).filter_map(|entry| library.read::<Arc<Power>>(entry).ok());
                all.filter(|power| power.is_attack() && !power.least.follows_blow)
                    .map(|power| slug(&power.name))
                    .collect()
            }
            (Variable::Option(option), _) => {
                let varied = call.parameters().filter(|each| each.name == option);
                varied
                    .flat_map(Parameter::choices)
                    .filter(|name| !NOT_COMPARED.contains(&name.as_str()))
                    .collect()
            }
        }
    }

    fn axis(&self, variable: Variable, typed: &str, call: &Call) -> Result<Axis, Refusal> {
        let ends = around_dots(typed);
        let ends = ends.as_ref().map(|(from, to)| (from.as_str(), to.as_str()));
        if let Some(stops) = ends.and_then(|(from, to)| numbers(from, to)) {
            return Ok(Axis { variable, stops: stops?, is_every: false });
        }
        let (name, mut values) = (variable.name(), self.named_values(variable, call));
        if values.is_empty() {
            refuse!("{} is not a range of {name}. Give whole numbers, as in {name}=1..5.", quoted(typed));
        }
        if let Some(ends) = ends {
            let places =
                <[_; 2]>::from(ends).map(|end| values.iter().position(|value| key(value) == key(end)));
            let [Some(from), Some(to)] = places else {
                refuse!("A range of {name} runs between two of {}.", listed(&values, "and"));
            };
            values = values[from.min(to)..=from.max(to)].to_vec();
        }
        let stops = values.into_iter().map(|value| Stop { value, number: None }).collect();
        Ok(Axis { variable, stops, is_every: ends.is_none() })
    }

    /// The ranges among `choices`, which then must be just one.
    pub fn axes(&self, choices: &[Changes], call: &Call) -> Result<Vec<Axis>, Refusal> {
        let ranges = choices.iter().flat_map(|changes| &changes.0).filter(|(_, value)| is_range(value));
        let axes = ranges
            .map(|(variable, value)| self.axis(*variable, value, call))
            .collect::<Result<Vec<_>, _>>()?;
        if !axes.is_empty() && choices.len() > 1 {
            refuse!(
                "A range cannot stand beside other choices. Part two ranges with a space, as in bs=30..70 mode=*."
            );
        }
        if axes.len() > 2 {
            refuse!("The limit is two ranges. Give the third one value.");
        }
        match axes.iter().map(|axis| axis.stops.len()).product() {
            ..=limits::SWEEP_POINTS => Ok(axes),
            points => Err(too_many(points as i64)),
        }
    }
}
