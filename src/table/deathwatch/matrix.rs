//! Weapons against targets, and what a change does to them.

use crate::deathwatch::Range;
use crate::odds::{Basis, Estimate};
use crate::table::figures::{Measure, best_of};

pub struct Matrix {
    pub weapons: Vec<String>,
    pub targets: Vec<String>,
    pub bs: i32,
    pub range: Option<Range>,
    /// How many of the server's own weapons and targets there was no room for.
    pub left_out: usize,
    /// Some weapon makes no attack roll, so the range that was asked for does not hinder it.
    pub ignores_range: bool,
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
    pub wounding: Wounding,
    pub mean_wounds: f64,
    /// `None` if the target has no Wounds, or too few simulated ones fell.
    pub attacks: Option<f64>,
    /// Of the hits that land, if Mass Reactive applies to the weapon.
    pub deflected: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wounding {
    Can,
    Cannot,
    /// No trial wounded, which does not show that none could.
    NeverSeen,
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

    /// More than rounding, and more than the luck of a simulation.
    pub fn is_real(&self) -> bool {
        let both = self.before.estimate.zip(self.after.estimate);
        self.change().is_some() && both.is_some_and(|(before, after)| before.is_apart_from(after))
    }

    /// Between "cannot wound" and "can".
    pub fn crosses(&self) -> bool {
        let both = [self.before.wounding, self.after.wounding];
        both.contains(&Wounding::Can) && both.contains(&Wounding::Cannot)
    }
}

impl Matrix {
    pub fn lines_up_with(&self, other: &Self) -> bool {
        (&self.weapons, &self.targets, self.measure) == (&other.weapons, &other.targets, other.measure)
    }

    /// Whether the target has Wounds to count attacks against.
    pub fn can_fall(&self, target: usize) -> bool {
        self.cells[target].iter().any(|cell| cell.attacks.is_some())
    }

    /// Each weapon's score: fewer attacks to down is better, or if the target cannot fall, more damage.
    fn merits(&self, target: usize) -> impl Iterator<Item = f64> + Clone {
        let can_fall = self.can_fall(target);
        self.cells[target]
            .iter()
            .map(move |cell| if can_fall { -cell.attacks.unwrap_or(f64::MAX) } else { cell.mean_wounds })
    }

    /// `None` if no weapon wounds the target.
    pub fn quickest(&self, target: usize) -> Option<usize> {
        Some(best_of(self.merits(target))).filter(|&best| self.cells[target][best].wounding == Wounding::Can)
    }

    /// The weapon's mean rank over the targets, from 1.
    pub fn place(&self, weapon: usize) -> f64 {
        let ahead = |target| {
            let own = self.merits(target).nth(weapon).unwrap_or_default();
            self.merits(target).filter(|&other| other > own + 1e-9).count()
        };
        1.0 + (0..self.targets.len()).map(ahead).sum::<usize>() as f64 / self.targets.len() as f64
    }

    /// Against how many targets the weapon is the quickest, alone or with others.
    pub fn wins(&self, weapon: usize) -> usize {
        let is_level = |&target: &usize| {
            let merit = |weapon| self.merits(target).nth(weapon).unwrap_or_default();
            self.quickest(target).is_some_and(|best| merit(weapon) >= merit(best) - 1e-9)
        };
        (0..self.targets.len()).filter(is_level).count()
    }

    /// The weapons that are quickest against the most targets, and how many targets that is.
    pub fn champions(&self) -> (Vec<usize>, usize) {
        let most = (0..self.weapons.len()).map(|weapon| self.wins(weapon)).max().unwrap_or(0);
        ((0..self.weapons.len()).filter(|&weapon| most > 0 && self.wins(weapon) == most).collect(), most)
    }

    /// The weapon's mean Wounds, summed over the targets.
    pub fn damage(&self, weapon: usize) -> f64 {
        self.cells.iter().map(|row| row[weapon].mean_wounds).sum()
    }

    /// The targets whose quickest weapon changes.
    pub fn quickest_changes(&self, other: &Self) -> Vec<usize> {
        (0..self.targets.len()).filter(|&target| self.quickest(target) != other.quickest(target)).collect()
    }

    /// The share of the weapon's hits that are deflected, over all targets.
    pub fn deflected(&self, weapon: usize) -> Option<f64> {
        let each: Option<f64> = self.cells.iter().map(|row| row[weapon].deflected).sum();
        Some(each? / self.targets.len() as f64)
    }

    /// Whether any of the weapon's squares differs in `other`.
    pub fn changes(&self, other: &Self, weapon: usize) -> bool {
        (0..self.targets.len())
            .map(|target| self.shift(other, target, weapon))
            .any(|shift| shift.is_real() || shift.crosses())
    }

    /// The weapon with the best square. `None` if no weapon can do anything to the target.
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
        let mut shifts: Vec<_> = self.shifts(other).filter(Shift::is_real).collect();
        shifts.sort_by(|a, b| size(b).total_cmp(&size(a)));
        shifts
    }

    /// The pairings that cross between "cannot wound" and "can".
    pub fn crossings(&self, other: &Self) -> Vec<Shift> {
        self.shifts(other).filter(Shift::crosses).collect()
    }

    /// The targets whose best square moves to another weapon.
    pub fn upsets(&self, other: &Self) -> Vec<usize> {
        (0..self.targets.len())
            .filter(|&target| self.best_weapon(target) != other.best_weapon(target))
            .collect()
    }
}
