//! The words that go with a matrix's heat map. Whatever its squares show, they rank by attacks to down.

use std::cmp::Reverse;

use crate::deathwatch::{DosFloor, Fury, Tearing};
use crate::render::number::{amount, figure, percent};
use crate::render::odds::words::{
    NAME_ROOM, column_head, folded, letter, phrase, variant_column, variant_name, with_variant,
};
use crate::render::page::Page;
use crate::rulebook::RuleOption;
use crate::table::{Comparison, Matrix, Measure, Shift, Wounding};
use crate::text::{capitalised, clip, counted, joined, listed};

/// How many findings of each kind are named. The JSON has them all.
const NAMED: usize = 12;

pub fn title(matrix: &Matrix) -> String {
    let range = matrix.range.map(|range| format!(" and {range} range")).unwrap_or_default();
    format!(
        "{} at BS {}{range}, in each weapon's fastest mode",
        capitalised(phrase(matrix.measure)),
        matrix.bs
    )
}

fn best_name(matrix: &Matrix, target: usize) -> &str {
    let is_unseen = matrix.cells[target].iter().any(|cell| cell.wounding == Wounding::NeverSeen);
    let none = if is_unseen { "no wound seen" } else { "none can wound" };
    matrix.quickest(target).map_or(none, |weapon| &matrix.weapons[weapon])
}

/// `Lascannon is best against 3 of 14 targets`.
fn champion(matrix: &Matrix) -> String {
    let ((best, wins), targets) = (matrix.champions(), counted(matrix.targets.len() as i64, "target"));
    let names = listed(best.iter().map(|&weapon| clip(&matrix.weapons[weapon], 40)), "and");
    match best.len() {
        0 => format!("No weapon is best here: {}", best_name(matrix, 0)),
        1 => format!("{names} is best against {wins} of {targets}"),
        2 | 3 => format!("{names} are each best against {wins} of {targets}"),
        many => format!("{many} weapons are each best against {wins} of {targets}"),
    }
}

/// Each target under its best weapon.
fn alone(matrix: &Matrix) -> Page {
    let mut page = Page::new(champion(matrix));
    let mut targets: Vec<_> = (0..matrix.targets.len()).collect();
    targets.sort_by_key(|&target| {
        let best = matrix.quickest(target);
        (Reverse(best.map(|weapon| matrix.wins(weapon))), best)
    });
    let mut rows = vec![vec!["Best weapon".to_owned(), column_head(Measure::AttacksToDown)]];
    for run in targets.chunk_by(|&a, &b| matrix.quickest(a) == matrix.quickest(b)) {
        rows.push(vec![folded(best_name(matrix, run[0]), 24)]);
        rows.extend(run.iter().map(|&target| {
            let attacks = matrix.quickest(target).and_then(|weapon| matrix.cells[target][weapon].attacks);
            let name = folded(&matrix.targets[target], 22).replace('\n', "\n  ");
            vec![format!("· {name}"), attacks.map_or("-".to_owned(), amount)]
        }));
    }
    page.table(rows);
    page
}

/// The best weapon, and what becomes of the one whose place changes most.
fn verdict(comparison: &Comparison<Matrix>) -> String {
    let (base, each) = (comparison.first(), || comparison.answers().enumerate());
    let leader = if comparison.answers().all(|other| other.champions() == base.champions()) {
        format!("{} either way", champion(base))
    } else {
        joined(
            each().map(|(index, matrix)| format!("{} {}", champion(matrix), with_variant(comparison, index))),
            "; ",
        )
    };
    let moves = |weapon| {
        comparison.answers().map(|other| (other.place(weapon) - base.place(weapon)).abs()).fold(0.0, f64::max)
    };
    let changed = (0..base.weapons.len())
        .filter(|&weapon| comparison.answers().any(|other| base.changes(other, weapon)));
    let Some(mover) =
        changed.rev().max_by(|&a, &b| moves(a).total_cmp(&moves(b))).filter(|&mover| moves(mover) > 0.0)
    else {
        return leader;
    };
    let places = each()
        .map(|(index, matrix)| format!("{:.1} {}", matrix.place(mover), with_variant(comparison, index)));
    format!(
        "{leader}; {} moves most, with an average place of {}",
        base.weapons[mover],
        listed(places, "and")
    )
}

fn standings(page: &mut Page, comparison: &Comparison<Matrix>) {
    let base = comparison.first();
    let deflected =
        |weapon| comparison.answers().filter_map(|matrix| matrix.deflected(weapon)).reduce(f64::max);
    let mut weapons: Vec<_> = (0..base.weapons.len()).collect();
    let shows_deflection = comparison.variants.len() == 2
        && changes_shells(comparison)
        && weapons.iter().any(|&weapon| deflected(weapon).is_some());
    weapons.sort_by(|&a, &b| base.place(a).total_cmp(&base.place(b)));

    let (head, mut names) = variant_column(comparison);
    if names.len() > 2 || names.iter().any(|name| name.chars().count() > 9) {
        crate::render::odds::versus::legend(page, comparison);
        names = (0..names.len()).map(|index| letter(index).to_string()).collect();
    }
    page.line(format!(
        "Average place, where 1 is best against all{}{head}",
        if head.is_empty() { "" } else { ", by " }
    ));
    let heads = [String::new()].into_iter().chain(names).chain(shows_deflection.then(|| "Defl.".to_owned()));
    let row = |&weapon: &usize| {
        let places = comparison.answers().map(|matrix| format!("{:.1}", matrix.place(weapon)));
        let deflected = shows_deflection.then(|| deflected(weapon).map(percent).unwrap_or_default());
        [folded(&base.weapons[weapon], NAME_ROOM)].into_iter().chain(places).chain(deflected).collect()
    };
    page.table([heads.collect()].into_iter().chain(weapons.iter().map(row)));
    page.footer.extend(
        shows_deflection.then(|| "Defl.: shells deflected, of those that land on these targets".to_owned()),
    );
}

fn changes_shells(comparison: &Comparison<Matrix>) -> bool {
    comparison.differing_rules().iter().any(|&(rule, _)| rule == RuleOption::MassReactive)
}

fn findings(page: &mut Page, heading: &str, lines: &[String], room: usize) {
    page.heading(if lines.is_empty() { format!("{heading}: none") } else { heading.to_owned() });
    lines.iter().take(room).for_each(|line| page.step(line));
    if lines.len() > room {
        page.step(format!("and {} more", lines.len() - room));
    }
}

fn changes(page: &mut Page, comparison: &Comparison<Matrix>, index: usize) {
    let (base, other) = (comparison.first(), &comparison.variants[index].answer);
    let pairing = |shift: &Shift| {
        format!("{} on {}", clip(&base.weapons[shift.weapon], 20), clip(&base.targets[shift.target], 20))
    };
    let shown = |value: Option<f64>| value.map_or("-".to_owned(), |value| figure(base.measure, value));
    let shift = |shift: &Shift| {
        format!("{}: {} → {}", pairing(shift), shown(shift.before.value()), shown(shift.after.value()))
    };
    let crossing = |shift: &Shift| {
        let only = if shift.after.wounding == Wounding::Can { index } else { 0 };
        format!("{}: {}", pairing(shift), with_variant(comparison, only))
    };
    let upsets = base.quickest_changes(other).into_iter().map(|target| {
        format!("{}: {} → {}", base.targets[target], best_name(base, target), best_name(other, target))
    });
    page.gap();
    page.line(format!("From {} to {}", variant_name(comparison, 0), variant_name(comparison, index)));
    findings(page, "Best weapon changes", &upsets.collect::<Vec<_>>(), NAMED);
    let shifts: Vec<_> = base.largest_shifts(other).iter().map(shift).collect();
    findings(page, &format!("Largest shifts in {}", phrase(base.measure)), &shifts, NAMED / 3);
    findings(
        page,
        "Can wound under only one",
        &base.crossings(other).iter().map(crossing).collect::<Vec<_>>(),
        NAMED,
    );
}

pub fn page(comparison: &Comparison<Matrix>, is_full: bool) -> Page {
    let base = comparison.first();
    let mut page = if comparison.variants.len() == 1 { alone(base) } else { Page::new(verdict(comparison)) };
    if comparison.variants.len() > 1 {
        standings(&mut page, comparison);
    }
    (1..comparison.variants.len())
        .filter(|_| is_full)
        .for_each(|index| changes(&mut page, comparison, index));

    let unfelled = (0..base.targets.len()).filter(|&target| !base.can_fall(target));
    let unfelled = listed(unfelled.map(|target| clip(&base.targets[target], 20)), "and");
    page.footer.push(if unfelled.is_empty() {
        "Best: the fewest attacks to down".to_owned()
    } else {
        let why = if base.basis == crate::odds::Basis::Exact { "" } else { ", or too few fell" };
        format!("Best: the fewest attacks to down; the most damage for {unfelled} (no Wounds or Structural Integrity given{why})")
    });
    let rules = comparison.variants[0].rules.rules.deathwatch;
    if changes_shells(comparison)
        && (rules.fury, rules.tearing, rules.dos_floor) != (Fury::Off, Tearing::Off, DosFloor::Off)
    {
        let alone = "To see deflection alone, add with:fury=off tearing=off dos-floor=off";
        page.footer.push(format!("Two damage rolls also change Fury, Tearing and the DoS floor. {alone}"));
    }
    page.footer.extend((base.left_out > 0).then(|| {
        format!("{} of the server's own had no room. Name them in weapons or targets", base.left_out)
    }));
    page.footer.extend(base.ignores_range.then(|| {
        "Flame makes no attack roll, so range does not hinder it here. It may not reach that far".to_owned()
    }));
    page.footer.push(format!("Squares: {}", title(base)));
    page
}
