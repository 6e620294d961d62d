//! Weapons against targets, and what a change does to them.

use std::sync::Arc;

use super::options::{self, Metric, OddsOptions};
use super::{Lab, Measure, best_of};
use crate::app::deathwatch::USUAL_BS;
use crate::app::{AttackSetup, Scene, Subject};
use crate::deathwatch::{
    Arm, Attack, Attacker, Fighter, FireOrder, Landed, MassReactive, Quality, Range, Sheet, Weapon,
};
use crate::limits;
use crate::odds::{Basis, Depth, Estimate};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Catalogue, Listing, Named, Profile, Source};
use crate::text;

pub struct Matrix {
    pub weapons: Vec<String>,
    pub targets: Vec<String>,
    pub bs: i32,
    pub range: Option<Range>,
    /// How many of the server's own weapons and targets there was no room for.
    pub left_out: usize,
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
        let ends =
            |cell: Cell| cell.estimate.map(|estimate| estimate.interval.unwrap_or([estimate.value; 2]));
        let (Some(before), Some(after)) = (ends(self.before), ends(self.after)) else { return false };
        self.change().is_some() && (before[0] > after[1] + 1e-9 || after[0] > before[1] + 1e-9)
    }

    /// Between "cannot wound" and "can".
    pub fn crosses(&self) -> bool {
        let both = [self.before.wounding, self.after.wounding];
        both.contains(&Wounding::Can) && both.contains(&Wounding::Cannot)
    }
}

impl Matrix {
    pub(super) fn lines_up_with(&self, other: &Self) -> bool {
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

    /// Against how many targets the weapon is the quickest.
    pub fn wins(&self, weapon: usize) -> usize {
        (0..self.targets.len()).filter(|&target| self.quickest(target) == Some(weapon)).count()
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

    /// The targets whose best weapon changes.
    pub fn upsets(&self, other: &Self) -> Vec<usize> {
        (0..self.targets.len())
            .filter(|&target| self.best_weapon(target) != other.best_weapon(target))
            .collect()
    }
}

/// One side of the matrix.
struct Side<T> {
    names: Vec<String>,
    profiles: Vec<Named<T>>,
    left_out: usize,
}

impl<T: Profile> Side<T> {
    /// With nothing typed, the main catalogue and then the server's own that `fit`.
    fn new(
        scene: &Scene,
        option: &str,
        typed: Option<&str>,
        find: fn(&Scene, &str, &str) -> Result<Named<T>, Refusal>,
        fits: fn(&T) -> bool,
    ) -> Result<Self, Refusal> {
        let (typed, shelf) = (typed.map(text::plain), scene.shelf());
        let mut items = typed.as_deref().map(text::list).unwrap_or_default();
        let mut left_out = 0;
        if typed.is_none() {
            let usual = |name: &str| {
                Catalogue::current()
                    .listings(T::KIND)
                    .position(|other| text::key(other.name) == text::key(name))
            };
            let is_usable = |listing: &Listing<'_>| match listing.source {
                Source::BuiltIn => !listing.is_minor && shelf.system(*listing) == T::SYSTEM,
                Source::Homebrew => {
                    !listing.hidden && shelf.read::<T>(*listing).is_ok_and(|profile| fits(&profile))
                }
                Source::Character(_) => false,
            };
            items = shelf.listings(T::KIND).filter(is_usable).map(|listing| listing.name).collect();
            items.sort_by_cached_key(|name| usual(name).unwrap_or(usize::MAX));
            left_out = items.len().saturating_sub(limits::MATRIX_SIDE);
            items.truncate(limits::MATRIX_SIDE);
        }
        if !(1..=limits::MATRIX_SIDE).contains(&items.len()) {
            refuse!(option => "List 1 to {} {option}, parted by commas.", limits::MATRIX_SIDE);
        }
        let find = |item: &str| {
            let named = find(scene, option, item)?;
            let name = named.title.name.clone().filter(|_| !named.title.is_adjusted);
            Ok((name.unwrap_or_else(|| item.to_owned()), named))
        };
        let (names, profiles) = items.into_iter().map(find).collect::<Result<_, Refusal>>()?;
        Ok(Self { names, profiles, left_out })
    }
}

impl options::Matrix {
    pub(super) fn answer(
        &self,
        scene: &Scene,
        options: &OddsOptions,
        lab: &mut Lab<'_>,
    ) -> Result<Matrix, Refusal> {
        let weapons =
            Side::new(scene, "weapons", self.weapons.as_deref(), Scene::find::<Weapon>, Weapon::shoots)?;
        let targets =
            Side::new(scene, "targets", self.targets.as_deref(), Scene::target::<Arc<Sheet>>, |_| true)?;
        let mut matrix = Matrix {
            weapons: weapons.names,
            targets: targets.names,
            bs: self.bs.unwrap_or(USUAL_BS),
            range: self.range,
            left_out: weapons.left_out + targets.left_out,
            measure: match self.metric.unwrap_or(Metric::MeanWounds) {
                Metric::MeanWounds => Measure::MeanWounds,
                Metric::Wound => Measure::Wound,
                Metric::Down => Measure::Down,
                Metric::AttacksToDown => Measure::AttacksToDown,
            },
            basis: Basis::Exact,
            fell_back: false,
            cells: Vec::new(),
        };
        lab.in_parts(matrix.weapons.len() * matrix.targets.len(), |lab| {
            for target in &targets.profiles {
                let row =
                    weapons.profiles.iter().map(|weapon| matrix.cell(weapon, target, scene, options, lab));
                let row = row.collect::<Result<_, _>>()?;
                matrix.cells.push(row);
            }
            Ok(matrix)
        })
    }
}

impl Matrix {
    fn cell(
        &mut self,
        weapon: &Named<Weapon>,
        target: &Named<Arc<Sheet>>,
        scene: &Scene,
        options: &OddsOptions,
        lab: &mut Lab<'_>,
    ) -> Result<Cell, Refusal> {
        let (gun, rules) = (scene.tuning.weapon(weapon.profile.clone()), scene.rules().deathwatch);
        let mut odds_of = |attack: Attack| {
            attack.objection(None)?;
            let setup = AttackSetup::plain(attack, weapon.title.clone(), target.title.clone());
            lab.odds(&Subject::Attack(Box::new(setup)), options, Depth::Headlines)
        };
        let range = self.range.filter(|_| !gun.has(Quality::Flame) || gun.has(Quality::Melta));
        let order = FireOrder { mode: gun.modes().last(), range, ..FireOrder::at(self.bs) };
        let can_deflect = gun.has(Quality::Bolt) && rules.mass_reactive != MassReactive::Off;
        let arm = Arm::new(weapon.title.name.clone().unwrap_or_else(|| gun.damage()), gun);
        let (attacker, defenders) =
            (Attacker::default(), vec![Fighter::from(Sheet::clone(&target.profile)).into()]);
        let odds = odds_of(Attack::fired(&attacker, &arm, defenders.clone(), rules, &order)?)?;
        if odds.basis != Basis::Exact {
            (self.basis, self.fell_back) = (odds.basis, odds.fell_back);
        }
        let landed = Landed { hits: 1, location: None, skill: self.bs };
        let one_hit = can_deflect.then(|| odds_of(Attack::landed(&attacker, arm, defenders, rules, landed)?));
        Ok(Cell {
            estimate: odds.figures.estimate(self.measure),
            wounding: match odds.basis {
                _ if odds.figures.get(Measure::Wound) > Some(0.0) => Wounding::Can,
                Basis::Exact => Wounding::Cannot,
                Basis::Trials(_) => Wounding::NeverSeen,
            },
            mean_wounds: odds.figures.get(Measure::MeanWounds).unwrap_or(0.0),
            attacks: odds.figures.get(Measure::AttacksToDown),
            deflected: one_hit.transpose()?.and_then(|odds| odds.figures.get(Measure::Deflected)),
        })
    }
}
