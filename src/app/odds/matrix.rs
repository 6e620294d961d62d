//! Weapons against targets, and what a change does to them.

use super::options::{self, Metric, OddsOptions};
use super::{Lab, Measure, best_of};
use crate::app::deathwatch::USUAL_BS;
use crate::app::{AttackSetup, Scene, Subject};
use crate::deathwatch::{Arm, Attack, Attacker, Depth, Fighter, FireOrder, Weapon};
use crate::limits;
use crate::odds::{Basis, Estimate};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Catalogue, Listing, Named, Profile};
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

/// Semicolons part the list if there are any, since a typed profile may hold commas.
fn find_all<T: Profile>(
    scene: &Scene,
    option: &str,
    typed: Option<&str>,
    find: fn(&Scene, &str, &str) -> Result<Named<T>, Refusal>,
) -> Result<(Vec<String>, Vec<Named<T>>), Refusal> {
    let (typed, shelf) = (typed.map(text::plain), scene.shelf());
    let items: Vec<_> = if let Some(list) = &typed {
        let gap = if list.contains(';') { ';' } else { ',' };
        list.split(gap).map(str::trim).filter(|item| !item.is_empty()).collect()
    } else {
        // Homebrew may have taken a built-in name.
        let is_usable = |built_in: &Listing<'_>| {
            let mut namesakes =
                shelf.listings(T::KIND).filter(|own| text::key(own.name) == text::key(built_in.name));
            namesakes.next().is_some_and(|own| !own.hidden && shelf.system(own) == T::SYSTEM)
        };
        Catalogue::current()
            .listings(T::KIND)
            .filter(|listing| !listing.is_minor)
            .filter(is_usable)
            .map(|listing| listing.name)
            .collect()
    };
    if !(1..=limits::MATRIX_SIDE).contains(&items.len()) {
        refuse!(option => "List 1 to {} {option}, parted by commas.", limits::MATRIX_SIDE);
    }
    let find = |item: &str| {
        let named = find(scene, option, item)?;
        let name = named.title.name.clone().filter(|_| !named.title.is_adjusted);
        Ok((name.unwrap_or_else(|| item.to_owned()), named))
    };
    items.into_iter().map(find).collect()
}

impl options::Matrix {
    pub(super) fn answer(
        &self,
        scene: &Scene,
        options: &OddsOptions,
        lab: &mut Lab<'_>,
    ) -> Result<Matrix, Refusal> {
        let (weapon_names, weapons) =
            find_all(scene, "weapons", self.weapons.as_deref(), Scene::find::<Weapon>)?;
        let (target_names, targets) =
            find_all(scene, "targets", self.targets.as_deref(), Scene::target::<Fighter>)?;
        let measure = match self.metric.unwrap_or(Metric::MeanWounds) {
            Metric::MeanWounds => Measure::MeanWounds,
            Metric::Wound => Measure::Wound,
            Metric::Down => Measure::Down,
            Metric::AttacksToDown => Measure::AttacksToDown,
        };
        let bs = self.bs.unwrap_or(USUAL_BS);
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
                let order = FireOrder { mode: weapon.profile.modes().last(), ..FireOrder::at(bs) };
                let arm = Arm::new(
                    weapon.title.name.clone().unwrap_or_else(|| weapon.profile.damage()),
                    weapon.profile.clone(),
                );
                let defenders = vec![target.profile.clone().into()];
                let attack =
                    Attack::fired(&Attacker::default(), &arm, defenders, scene.rules().deathwatch, &order)?;
                attack.objection(None)?;
                let setup = AttackSetup::plain(attack, weapon.title.clone(), target.title.clone());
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
        Ok(matrix)
    }
}
