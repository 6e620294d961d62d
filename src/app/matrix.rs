//! Weapons against targets, and what a change does to them.

use super::measure::best_of;
use super::request::{self, Metric, OddsOptions};
use super::setup::USUAL_BS;
use super::{AttackSetup, Lab, Measure, Subject, Table};
use crate::deathwatch::{Attack, Depth, Order, Target, Weapon};
use crate::limits;
use crate::odds::{Basis, Estimate};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{HouseRules, Listing, Named, Profile};
use crate::text;

pub struct Matrix {
    pub weapons: Vec<String>,
    pub targets: Vec<String>,
    pub bs: i32,
    pub measure: Measure,
    pub basis: Basis,
    pub fell_back: bool,
    /// By target, then by weapon.
    pub cells: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy)]
pub struct Cell {
    /// `None` when the measure needs Wounds that the target lacks.
    pub estimate: Option<Estimate>,
    pub can_wound: bool,
}

/// One pairing, in two matrices.
pub struct Shift {
    pub weapon: usize,
    pub target: usize,
    pub before: Cell,
    pub after: Cell,
}

impl Cell {
    pub fn value(self) -> Option<f64> {
        self.estimate.map(|estimate| estimate.value)
    }
}

impl Shift {
    /// `None` unless both values are finite.
    pub fn change(&self) -> Option<f64> {
        Some(self.after.value()? - self.before.value()?).filter(|change| change.is_finite())
    }
}

impl Matrix {
    pub(super) fn lines_up_with(&self, other: &Self) -> bool {
        (&self.weapons, &self.targets, self.measure) == (&other.weapons, &other.targets, other.measure)
    }

    /// `None` if no weapon can do anything to the target.
    pub fn best_weapon(&self, target: usize) -> Option<usize> {
        let cells = &self.cells[target];
        let best = best_of(
            cells
                .iter()
                .map(|cell| cell.value().map_or(f64::NEG_INFINITY, |value| self.measure.merit(value))),
        );
        cells[best].value().filter(|value| value.is_finite() && *value > 0.0).map(|_| best)
    }

    pub fn shift(&self, other: &Self, target: usize, weapon: usize) -> Shift {
        Shift { weapon, target, before: self.cells[target][weapon], after: other.cells[target][weapon] }
    }

    fn shifts(&self, other: &Self) -> impl Iterator<Item = Shift> {
        (0..self.targets.len()).flat_map(move |target| {
            (0..self.weapons.len()).map(move |weapon| self.shift(other, target, weapon))
        })
    }

    /// The pairings that change, the largest change first.
    pub fn largest_shifts(&self, other: &Self) -> Vec<Shift> {
        let size = |shift: &Shift| shift.change().map_or(0.0, f64::abs);
        let mut shifts: Vec<_> = self.shifts(other).filter(|shift| size(shift) > 1e-9).collect();
        shifts.sort_by(|a, b| size(b).total_cmp(&size(a)));
        shifts
    }

    /// The pairings that cross between "cannot wound" and "can".
    pub fn crossings(&self, other: &Self) -> Vec<Shift> {
        self.shifts(other).filter(|shift| shift.before.can_wound != shift.after.can_wound).collect()
    }

    /// The targets whose best weapon changes.
    pub fn upsets(&self, other: &Self) -> Vec<usize> {
        (0..self.targets.len())
            .filter(|&target| self.best_weapon(target) != other.best_weapon(target))
            .collect()
    }
}

impl Table {
    /// Semicolons part the list if there are any, since a typed profile may hold commas.
    fn find_all<T: Profile>(
        &self,
        option: &str,
        typed: Option<&str>,
        rules: &HouseRules,
    ) -> Result<Vec<(String, Named<T>)>, Refusal> {
        let typed = typed.map(text::plain);
        let items: Vec<_> = if let Some(list) = &typed {
            list.split(if list.contains(';') { ';' } else { ',' })
                .map(str::trim)
                .filter(|item| !item.is_empty())
                .collect()
        } else {
            let is_usable = |name: &&str| {
                self.binder.listings(T::KIND).all(|own| {
                    text::key(own.name) != text::key(name) || !(own.hidden || own.is_wfrp3_target())
                })
            };
            Listing::built_in(T::KIND).map(|listing| listing.name).filter(is_usable).collect()
        };
        if !(1..=limits::MATRIX_SIDE).contains(&items.len()) {
            refuse!(option => "List 1 to {} {option}, parted by commas.", limits::MATRIX_SIDE);
        }
        let find = |item: &str| {
            let named = self.find::<T>(option, item, rules)?;
            Ok((
                named
                    .title
                    .name
                    .clone()
                    .filter(|_| !named.title.is_adjusted)
                    .unwrap_or_else(|| item.to_owned()),
                named,
            ))
        };
        items.into_iter().map(find).collect()
    }

    pub(super) fn matrix(
        &self,
        request: &request::Matrix,
        options: &OddsOptions,
        rules: &HouseRules,
        lab: &mut Lab<'_>,
    ) -> Result<(Matrix, bool), Refusal> {
        let (weapon_names, weapons): (_, Vec<Named<Weapon>>) =
            self.find_all("weapons", request.weapons.as_deref(), rules)?.into_iter().unzip();
        let (target_names, targets): (_, Vec<Named<Target>>) =
            self.find_all("targets", request.targets.as_deref(), rules)?.into_iter().unzip();
        let is_hidden = self.may_see(targets.iter().any(|target| target.title.hidden))?;
        let measure = match request.metric.unwrap_or(Metric::MeanWounds) {
            Metric::MeanWounds => Measure::MeanWounds,
            Metric::Wound => Measure::Wound,
            Metric::Down => Measure::Down,
            Metric::AttacksToDown => Measure::AttacksToDown,
        };
        let bs = request.bs.unwrap_or(USUAL_BS);
        let mut matrix = Matrix {
            weapons: weapon_names,
            targets: target_names,
            bs,
            measure,
            basis: Basis::Exact,
            fell_back: false,
            cells: Vec::new(),
        };
        for target in &targets {
            let mut row = Vec::new();
            for weapon in &weapons {
                let order = Order { mode: weapon.profile.modes().last(), ..Order::at(bs) };
                let attack = Attack::fired(
                    weapon.profile.clone(),
                    Some(target.profile.clone()),
                    rules.deathwatch,
                    &order,
                )?;
                let setup = AttackSetup {
                    attack,
                    weapon: weapon.title.clone(),
                    target: target.title.clone(),
                    ignores_cover: false,
                };
                let odds = lab.odds(&Subject::Attack(Box::new(setup)), options, Depth::Headlines)?;
                if odds.basis != Basis::Exact {
                    (matrix.basis, matrix.fell_back) = (odds.basis, odds.fell_back);
                }
                row.push(Cell {
                    estimate: odds.figures.estimate(measure),
                    can_wound: odds.figures.get(Measure::Wound) > Some(0.0),
                });
            }
            matrix.cells.push(row);
        }
        Ok((matrix, is_hidden))
    }
}
