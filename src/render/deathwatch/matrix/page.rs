//! The words that go with a matrix's heat map. Whatever its squares show, they rank by attacks to down.

use std::cmp::Reverse;

use crate::deathwatch::{DosFloor, Fury, Tearing};
use crate::render::number::{amount, figure, percent};
use crate::render::odds::versus::legend;
use crate::render::odds::words::{
    NAME_ROOM, column_head, folded, letter, phrase, variant_column, variant_name, with_variant,
};
use crate::render::page::{Page, row_of};
use crate::rulebook::RuleOption;
use crate::table::{Cell, Comparison, Matrix, Measure, Shift, Wounding};
use crate::text::{capitalised, clip, counted, listed};

/// How many findings of each kind are named. The JSON has them all.
const NAMED: usize = 12;
/// The findings of each kind, and the weapons, that a brief page has room for.
const FEW: usize = 4;
const PLACED: usize = 6;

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
fn best_overall(matrix: &Matrix) -> String {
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
    let mut page = Page::new(best_overall(matrix));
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

/// The places of the variants that each change runs from and to. A rule is always turned on.
pub fn directions(comparison: &Comparison<Matrix>) -> Vec<[usize; 2]> {
    match comparison.rule_switch() {
        Some(switch) => vec![[switch.without, switch.with]],
        None => (1..comparison.variants.len()).map(|other| [0, other]).collect(),
    }
}

/// `Heavy Bolter does 38% less damage`, of the weapon that gains or loses most.
fn largest_change(before: &Matrix, after: &Matrix) -> String {
    let change = |weapon| after.damage(weapon) - before.damage(weapon);
    let changed = (0..before.weapons.len()).filter(|&weapon| before.changes(after, weapon));
    let weapon = changed.rev().max_by(|&a, &b| change(a).abs().total_cmp(&change(b).abs()));
    let Some(weapon) = weapon.filter(|&weapon| change(weapon).abs() > 1e-9) else {
        return "no weapon's damage changes".to_owned();
    };
    let (name, way) = (clip(&before.weapons[weapon], 24), if change(weapon) < 0.0 { "less" } else { "more" });
    match 100.0 * change(weapon).abs() / before.damage(weapon) {
        ..0.5 => format!("{name} does a little {way} damage"),
        share @ ..1000.0 => format!("{name} does {share:.0}% {way} damage"),
        _ => format!("{name} does far more damage"),
    }
}

fn verdict(comparison: &Comparison<Matrix>) -> String {
    let leaders = |matrix: &Matrix| matrix.champions().0;
    let is_same = comparison.answers().all(|other| leaders(other) == leaders(comparison.first()));
    let [[from, to]] = directions(comparison)[..] else {
        return match &leaders(comparison.first())[..] {
            &[only] if is_same => {
                format!("{} is best whichever you choose", clip(&comparison.first().weapons[only], 40))
            }
            _ => "No one weapon is best under all of these choices".to_owned(),
        };
    };
    let [before, after] = [from, to].map(|side| &comparison.variants[side].answer);
    let leader = match leaders(after)[..] {
        [only] => {
            format!("{} {} best", clip(&after.weapons[only], 24), if is_same { "stays" } else { "becomes" })
        }
        _ => "no one weapon is best".to_owned(),
    };
    format!("{}, {}; {leader}", capitalised(&with_variant(comparison, to)), largest_change(before, after))
}

/// The `most` weapons that are best placed before the change.
fn standings(page: &mut Page, comparison: &Comparison<Matrix>, most: usize) {
    let (order, names) = if let Some(switch) = comparison.rule_switch() {
        (vec![switch.without, switch.with], vec!["without".to_owned(), "with".to_owned()])
    } else {
        let (head, names) = variant_column(comparison);
        let mut names: Vec<_> =
            names.iter().map(|name| format!("{head} {name}").trim_start().to_owned()).collect();
        if names.len() > 2 || names.iter().any(|name| name.chars().count() > 9) {
            legend(page, comparison);
            names = (0..names.len()).map(|index| letter(index).to_string()).collect();
        }
        ((0..names.len()).collect(), names)
    };
    let columns: Vec<_> = order.into_iter().map(|side| &comparison.variants[side].answer).collect();
    let base = columns[0];
    let mut weapons: Vec<_> = (0..base.weapons.len()).collect();
    weapons.sort_by(|&a, &b| base.place(a).total_cmp(&base.place(b)));
    page.line(format!(
        "Average place against {}, where 1 is best at everything",
        counted(base.targets.len() as i64, "target")
    ));
    let row = |&weapon: &usize| {
        let places = columns.iter().map(|matrix| format!("{:.1}", matrix.place(weapon)));
        row_of(folded(&base.weapons[weapon], NAME_ROOM), places)
    };
    page.table_under(row_of("", names), weapons.iter().take(most).map(row));
}

fn changes_shells(comparison: &Comparison<Matrix>) -> bool {
    comparison.differing_rules().iter().any(|&(rule, _)| rule == RuleOption::MassReactive)
}

fn findings(page: &mut Page, heading: &str, lines: impl Iterator<Item = String>, room: usize) {
    let lines: Vec<_> = lines.collect();
    if !lines.is_empty() {
        page.heading(heading);
    }
    page.steps(lines.iter().take(room));
    if lines.len() > room {
        page.step(format!("and {} more", lines.len() - room));
    }
}

fn pairing(matrix: &Matrix, shift: &Shift) -> String {
    format!("{} on {}", clip(&matrix.weapons[shift.weapon], 20), clip(&matrix.targets[shift.target], 20))
}

/// The targets whose best weapon changes, and the weapons that gain or lose the means to wound one.
fn changes_of_best(page: &mut Page, before: &Matrix, after: &Matrix, room: usize) {
    let upsets = before.quickest_changes(after);
    if upsets.is_empty() {
        page.line("No target's best weapon changes.");
    }
    let upset = |target: usize| {
        format!("{}: {} → {}", before.targets[target], best_name(before, target), best_name(after, target))
    };
    findings(page, "The best weapon changes hands", upsets.into_iter().map(upset), room);
    for (heading, now) in [("Can no longer wound", Wounding::Cannot), ("Can now wound", Wounding::Can)] {
        let crossings = before.crossings(after).into_iter().filter(|shift| shift.after.wounding == now);
        findings(page, heading, crossings.map(|shift| pairing(before, &shift)), room);
    }
}

fn causes(page: &mut Page, before: &Matrix, after: &Matrix) {
    let shown = |cell: Cell| cell.value().map_or("-".to_owned(), |value| figure(before.measure, value));
    let shift = |shift: Shift| {
        format!("{}: {} → {}", pairing(before, &shift), shown(shift.before), shown(shift.after))
    };
    let heading = format!("Largest shifts in {}", phrase(before.measure));
    findings(page, &heading, before.largest_shifts(after).into_iter().map(shift), FEW);
    let deflected = (0..after.weapons.len()).filter_map(|weapon| {
        let share = after.deflected(weapon).filter(|_| before.deflected(weapon).is_none())?;
        Some(format!("{}: {}", after.weapons[weapon], percent(share)))
    });
    findings(page, "Shells deflected, of those that land", deflected, NAMED);
}

fn compared(comparison: &Comparison<Matrix>, is_full: bool) -> Page {
    let mut page = Page::new(verdict(comparison));
    let sides = |direction: [usize; 2]| direction.map(|side| &comparison.variants[side].answer);
    let directions = directions(comparison);
    if let [only] = directions[..] {
        let [before, after] = sides(only);
        if (0..before.weapons.len()).all(|weapon| !before.changes(after, weapon))
            && before.quickest_changes(after).is_empty()
        {
            let weapons = counted(before.weapons.len() as i64, "weapon");
            let targets = counted(before.targets.len() as i64, "target");
            let lead = capitalised(&with_variant(comparison, only[1]));
            return Page::new(format!("{lead}, no change shows for {weapons} against {targets}"));
        }
        changes_of_best(&mut page, before, after, if is_full { NAMED } else { FEW });
    }
    standings(&mut page, comparison, if is_full { usize::MAX } else { PLACED });
    for &direction in directions.iter().filter(|_| is_full) {
        let [before, after] = sides(direction);
        if directions.len() > 1 {
            let [from, to] = direction.map(|side| variant_name(comparison, side));
            page.gap();
            page.line(format!("From {from} to {to}"));
            changes_of_best(&mut page, before, after, NAMED);
        }
        causes(&mut page, before, after);
    }
    page
}

pub fn page(comparison: &Comparison<Matrix>, is_full: bool) -> Page {
    let base = comparison.first();
    let mut page = if comparison.variants.len() == 1 { alone(base) } else { compared(comparison, is_full) };
    let unfelled = (0..base.targets.len()).filter(|&target| !base.can_fall(target));
    let unfelled = listed(unfelled.map(|target| clip(&base.targets[target], 20)), "and");
    page.footer.push(if unfelled.is_empty() {
        "Best: the fewest attacks to down".to_owned()
    } else {
        let why = if base.basis == crate::odds::Basis::Exact { "" } else { ", or too few fell" };
        format!("Best: the fewest attacks to down; the most damage for {unfelled} (no Wounds or Structural Integrity given{why})")
    });
    let rules = comparison.variants[0].rules.rules.deathwatch;
    if is_full
        && changes_shells(comparison)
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
