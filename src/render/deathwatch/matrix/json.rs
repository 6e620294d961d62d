//! The matrix as JSON. A grid is by target, then by weapon.

use serde::Serialize;

use crate::render::json::odds::Method;
use crate::table::{self, Cell, Measure};

#[derive(Serialize)]
pub struct Matrix<'a> {
    metric: Measure,
    weapons: &'a [String],
    targets: &'a [String],
    cells: Vec<Vec<Option<f64>>>,
    /// By the metric.
    best: Vec<Option<&'a str>>,
    /// By attacks to down.
    quickest: Vec<Option<&'a str>>,
    deflected: Vec<Vec<Option<f64>>>,
    #[serde(flatten)]
    method: Method,
    #[serde(skip_serializing_if = "Option::is_none")]
    intervals: Option<Vec<Vec<Option<[f64; 2]>>>>,
}

#[derive(Serialize)]
pub struct MatrixShifts<'a> {
    shifts: Vec<Shift<'a>>,
    crossings: Vec<Shift<'a>>,
    best_changes: Vec<&'a str>,
    quickest_changes: Vec<&'a str>,
}

#[derive(Serialize)]
struct Shift<'a> {
    weapon: &'a str,
    target: &'a str,
    before: Option<f64>,
    after: Option<f64>,
}

fn grid<T>(matrix: &table::Matrix, part: impl Fn(&Cell) -> T) -> Vec<Vec<T>> {
    matrix.cells.iter().map(|row| row.iter().map(&part).collect()).collect()
}

impl<'a> Matrix<'a> {
    pub fn new(matrix: &'a table::Matrix) -> Self {
        let method = Method::new(matrix.basis, matrix.fell_back);
        let name = |weapon: Option<usize>| weapon.map(|weapon| matrix.weapons[weapon].as_str());
        Self {
            metric: matrix.measure,
            weapons: &matrix.weapons,
            targets: &matrix.targets,
            cells: grid(matrix, |cell| cell.value()),
            best: (0..matrix.targets.len()).map(|target| name(matrix.best_weapon(target))).collect(),
            quickest: (0..matrix.targets.len()).map(|target| name(matrix.quickest(target))).collect(),
            deflected: grid(matrix, |cell| cell.deflected),
            intervals: matches!(method, Method::Simulate { .. })
                .then(|| grid(matrix, |cell| cell.estimate?.interval)),
            method,
        }
    }
}

impl<'a> MatrixShifts<'a> {
    pub fn new(base: &'a table::Matrix, other: &'a table::Matrix) -> Self {
        let shift = |shift: &table::Shift| Shift {
            weapon: &base.weapons[shift.weapon],
            target: &base.targets[shift.target],
            before: shift.before.value(),
            after: shift.after.value(),
        };
        let name = |target: usize| base.targets[target].as_str();
        Self {
            shifts: base.largest_shifts(other).iter().map(shift).collect(),
            crossings: base.crossings(other).iter().map(shift).collect(),
            quickest_changes: base.quickest_changes(other).into_iter().map(name).collect(),
            best_changes: base.upsets(other).into_iter().map(name).collect(),
        }
    }
}
