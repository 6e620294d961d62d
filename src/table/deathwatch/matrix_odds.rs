//! `odds matrix`: from its options to the two sides, and the odds of each square.

use std::sync::Arc;

use super::attack::AttackSetup;
use super::matrix::{Cell, Matrix, Wounding};
use super::options::{MatrixOptions, Metric};
use super::roll::DeathwatchSetup;
use super::wielder::tuned;
use crate::deathwatch::{
    Arm, Attack, Attacker, Deathwatch, Fighter, FireOrder, Landed, MassReactive, Quality, Sheet, USUAL_BS,
    Weapon,
};
use crate::limits;
use crate::odds::{Basis, Depth};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Catalogue, Entry, Named, Profile, Source};
use crate::table::figures::{Calculator, Measure, OddsOptions};
use crate::table::scene::{Parties, Scene};
use crate::text;

/// Among the usual targets, since hordes have rules of their own.
const HORDE: &str = "Hormagaunt horde 30";

/// One side of the matrix.
struct Axis<T> {
    names: Vec<String>,
    profiles: Vec<Named<T>>,
    left_out: usize,
}

impl<T: Profile> Axis<T> {
    /// With nothing typed, the main catalogue and then the server's own that `fit`.
    fn new(
        scene: &Scene,
        option: &str,
        typed: Option<&str>,
        find: fn(&Scene, &str, &str) -> Result<Named<T>, Refusal>,
        fits: fn(&T) -> bool,
    ) -> Result<Self, Refusal> {
        let (typed, library) = (typed.map(text::plain), scene.library());
        let mut items = typed.as_deref().map(text::list).unwrap_or_default();
        let mut left_out = 0;
        if typed.is_none() {
            let usual = |name: &str| {
                Catalogue::current()
                    .entries(T::KIND)
                    .position(|other| text::key(&other.name) == text::key(name))
            };
            let is_usable = |entry: &&Entry| match entry.source {
                _ if scene.halt.is_set() => false,
                Source::BuiltIn => !entry.is_minor && entry.is_of(T::SYSTEM),
                Source::Homebrew => {
                    !entry.hidden && library.read::<T>(entry).is_ok_and(|profile| fits(&profile))
                }
                Source::Character(_) => false,
            };
            items = library.entries(T::KIND).filter(is_usable).map(|entry| entry.name.as_str()).collect();
            items.sort_by_cached_key(|name| usual(name).unwrap_or(usize::MAX));
            left_out = items.len().saturating_sub(limits::MATRIX_SIDE);
            items.truncate(limits::MATRIX_SIDE);
        }
        if !(1..=limits::MATRIX_SIDE).contains(&items.len()) {
            refuse!(option => "List 1 to {} {option}, parted by commas.", limits::MATRIX_SIDE);
        }
        let find = |item: &str| {
            let named = find(scene, option, item)?;
            let name = named.identity.name.clone().filter(|_| !named.identity.is_adjusted);
            Ok((name.unwrap_or_else(|| item.to_owned()), named))
        };
        let (names, profiles) = items.into_iter().map(find).collect::<Result<_, Refusal>>()?;
        Ok(Self { names, profiles, left_out })
    }
}

impl Axis<Arc<Sheet>> {
    /// There is none if the server has put something hidden, or of another game, under that name.
    fn add_horde(&mut self, scene: &Scene) {
        let horde = scene.listed_target::<Deathwatch>("targets", HORDE).ok();
        if let Some(horde) = horde.filter(|horde| !horde.identity.hidden) {
            self.names.push(HORDE.to_owned());
            self.profiles.push(Named { profile: horde.sheet, identity: horde.identity });
        }
    }
}

impl MatrixOptions {
    pub fn answer(
        &self,
        scene: &Scene,
        options: &OddsOptions,
        calculator: &mut Calculator<'_>,
    ) -> Result<(Matrix, Parties), Refusal> {
        let weapons =
            Axis::new(scene, "weapons", self.weapons.as_deref(), Scene::find::<Weapon>, Weapon::shoots)?;
        let mut targets = Axis::new(
            scene,
            "targets",
            self.targets.as_deref(),
            |scene, option, typed| {
                scene
                    .kind_of_target::<Deathwatch>(option, typed)
                    .map(|party| Named { profile: party.sheet, identity: party.identity })
            },
            |_| true,
        )?;
        if self.targets.is_none() {
            targets.add_horde(scene);
        }
        if let Some((name, _)) =
            weapons.names.iter().zip(&weapons.profiles).find(|(_, weapon)| !weapon.profile.shoots())
        {
            refuse!("weapons" => "{name} is a melee weapon, and the matrix only shoots. Leave it out, or use odds melee.");
        }
        let mut matrix = Matrix {
            weapons: weapons.names,
            targets: targets.names,
            bs: self.bs.unwrap_or(USUAL_BS),
            range: self.range,
            ignores_range: false,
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
        calculator.in_parts(matrix.weapons.len() * matrix.targets.len(), |calculator| {
            for target in &targets.profiles {
                let row = weapons
                    .profiles
                    .iter()
                    .map(|weapon| matrix.cell(weapon, target, scene, options, calculator));
                let row = row.collect::<Result<_, _>>()?;
                matrix.cells.push(row);
            }
            let targets = targets.profiles.into_iter().map(|target| target.identity).collect();
            Ok((matrix, Parties { targets, ..Parties::default() }))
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
        calculator: &mut Calculator<'_>,
    ) -> Result<Cell, Refusal> {
        let (gun, rules) = (tuned(scene, weapon.profile.clone()), scene.rules().deathwatch);
        let mut odds_of = |attack: Attack| {
            attack.objection(None)?;
            let setup = AttackSetup::plain(attack, weapon.identity.clone(), target.identity.clone());
            DeathwatchSetup::Attack(setup.into()).odds(calculator, options, Depth::Headlines)
        };
        let range = self.range.filter(|_| !gun.has(Quality::Flame) || gun.has(Quality::Melta));
        self.ignores_range |= self.range.is_some() && gun.has(Quality::Flame);
        let order = FireOrder { mode: gun.modes().last(), range, ..FireOrder::at(self.bs) };
        let can_deflect = gun.has(Quality::Bolt) && rules.mass_reactive != MassReactive::Off;
        let arm = Arm::new(weapon.identity.name.clone().unwrap_or_else(|| gun.damage()), gun);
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
