//! The words that go with a matrix's heat map.

use super::{legend, letter, phrase};
use crate::app::{Comparison, Matrix};
use crate::render::number::{figure, margin};
use crate::render::page::Page;
use crate::text::{capitalised, clip, counted};

/// How many findings of each kind a message has room for. The JSON has them all.
const NAMED: usize = 4;

pub fn title(matrix: &Matrix) -> String {
    format!("{} at BS {}, in each weapon's fastest mode", capitalised(phrase(matrix.measure)), matrix.bs)
}

fn best_name(matrix: &Matrix, target: usize) -> &str {
    matrix.best_weapon(target).map_or("none", |weapon| &matrix.weapons[weapon])
}

fn alone(matrix: &Matrix) -> Page {
    let targets = 0..matrix.targets.len();
    let wins = |weapon| targets.clone().filter(|&target| matrix.best_weapon(target) == Some(weapon)).count();
    let champion = (0..matrix.weapons.len()).rev().max_by_key(|&weapon| wins(weapon)).unwrap_or(0);
    let mut page = Page::new(match wins(champion) {
        0 => format!("No weapon here has a {} to show", phrase(matrix.measure)),
        count => format!(
            "{} is best on {} against {count} of {}",
            matrix.weapons[champion],
            phrase(matrix.measure),
            counted(targets.len() as i64, "target")
        ),
    });
    let row = |target: usize| {
        let estimate = matrix.best_weapon(target).and_then(|weapon| matrix.cells[target][weapon].estimate);
        let value = estimate.map(|estimate| {
            figure(matrix.measure, estimate.value) + &margin(matrix.measure, estimate).unwrap_or_default()
        });
        vec![
            clip(&matrix.targets[target], 13),
            clip(best_name(matrix, target), 14),
            value.unwrap_or_default(),
        ]
    };
    page.table(
        [vec!["Target".to_owned(), "Best weapon".to_owned(), String::new()]]
            .into_iter()
            .chain(targets.map(row)),
    );
    page
}

fn findings(page: &mut Page, heading: &str, lines: Vec<String>, room: usize) {
    let count = lines.len();
    page.heading(if count == 0 { format!("{heading}: none") } else { heading.to_owned() });
    lines.into_iter().take(room).for_each(|line| page.step(line));
    if count > room {
        page.step(format!("and {} more", count - room));
    }
}

fn compared(comparison: &Comparison<Matrix>) -> Page {
    let base = comparison.first();
    let pairing = |weapon: usize, target: usize| {
        format!("{} on {}", clip(&base.weapons[weapon], 20), clip(&base.targets[target], 20))
    };
    let shown = |value: Option<f64>| value.map_or("-".to_owned(), |value| figure(base.measure, value));
    let others = comparison.variants.len() - 1;
    let mut page = Page::default();
    legend(&mut page, comparison);
    for (index, variant) in comparison.variants.iter().enumerate().skip(1) {
        let (other, name) = (&variant.answer, letter(index));
        let (shifts, crossings, upsets) =
            (base.largest_shifts(other), base.crossings(other), base.upsets(other));
        if index == 1 {
            page.verdict = format!(
                "From {} to {}, {} changes in {} of {}, and the best weapon for {}",
                comparison.variants[0].label,
                variant.label,
                phrase(base.measure),
                shifts.len(),
                counted((base.weapons.len() * base.targets.len()) as i64, "pairing"),
                counted(upsets.len() as i64, "target"),
            );
        }
        let shifts = shifts.iter().take(NAMED / others);
        let shifts = shifts.map(|shift| {
            format!(
                "{}: {} → {}",
                pairing(shift.weapon, shift.target),
                shown(shift.before.value()),
                shown(shift.after.value())
            )
        });
        let crossings = crossings.iter().map(|shift| {
            format!(
                "{}: only {}",
                pairing(shift.weapon, shift.target),
                if shift.after.can_wound { name } else { 'A' }
            )
        });
        let upsets = upsets.iter().map(|&target| {
            format!("{}: {} → {}", base.targets[target], best_name(base, target), best_name(other, target))
        });
        page.gap();
        findings(&mut page, &format!("Largest shifts, A → {name}"), shifts.collect(), NAMED);
        findings(&mut page, "Can wound under only one", crossings.collect(), 3 * NAMED / others);
        findings(&mut page, "Best weapon changes", upsets.collect(), (3 * NAMED + 2) / others);
    }
    page
}

pub fn page(comparison: &Comparison<Matrix>) -> Page {
    let mut page =
        if comparison.variants.len() == 1 { alone(comparison.first()) } else { compared(comparison) };
    page.footer.push(title(comparison.first()));
    page
}
