//! Results as JSON. The keys are public interface: docs/terminal.md lists them.

use serde_json::{Map, Value, json};

use super::odds::stance_name;
use crate::app::{
    Comparison, Entry, Figures, Matrix, Odds, OddsAnswer, Reference, RollResult, Rolled, RulesUsed, Sheet,
    Shift, StanceOdds, Stances,
};
use crate::deathwatch::{Attack, Delivery, Hit, Outcome};
use crate::odds::{Basis, Dist};
use crate::rulebook::{HouseRules, Kind, RuleOption};
use crate::text::{Choice, slug};
use crate::wfrp3::{Check, Difficulty, Roll, Side};

/// One object with the keys of all.
fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let members = objects
        .into_iter()
        .filter_map(|object| if let Value::Object(members) = object { Some(members) } else { None });
    Value::Object(members.flatten().collect())
}

fn options(rules: &HouseRules) -> Value {
    RuleOption::ALL.iter().map(|&option| (option.name(), rules.get(option))).collect()
}

fn rules(used: &RulesUsed) -> Value {
    json!({ "rules": used.preset, "with": used.changes })
}

pub fn roll(rolled: &Rolled) -> Value {
    let result = match &rolled.result {
        RollResult::Attack(setup, outcome) => attack(&setup.attack, outcome),
        &RollResult::Test(test, roll) => {
            json!({ "needed": test.needed(), "roll": roll, "success": test.passes(roll), "degrees": test.degrees(roll) })
        }
        RollResult::Check(setup, roll) => check(&setup.check, roll),
        RollResult::Dice(expression, throws) => json!({
            "expression": expression.to_string(),
            "total": throws.iter().map(|throw| throw.total).sum::<i64>(),
            "totals": throws.iter().map(|throw| throw.total).collect::<Value>(),
            "success": throws.iter().map(|throw| expression.passes(throw.total)).collect::<Option<Vec<_>>>().map(|passes| !passes.contains(&false)),
        }),
    };
    let dice: Value = rolled.dice.iter().map(|die| die.face).collect();
    merged([
        result,
        rules(&rolled.rules),
        json!({ "dice": dice, "entered": rolled.is_entered, "label": rolled.label }),
    ])
}

fn attack(attack: &Attack, outcome: &Outcome) -> Value {
    let target = attack.target.as_ref();
    let hit = |hit: &Hit| {
        json!({
            "location": hit.location,
            "deflected": hit.blow.deflected,
            "damage": hit.blow.damage,
            "wounds": target.map(|_| hit.harm.wounds),
            "pen": hit.pen,
            "pierces": hit.impact.as_ref().map(|impact| impact.total + hit.pen),
            "critical_roll": hit.critical_roll,
            "target": hit.target + 1,
        })
    };
    let each = |(index, lost): (i32, i32)| {
        let target = target?;
        Some(json!({
            "wounds": lost,
            "down": target.wounds.map(|_| target.is_downed_by(lost)),
            "critical_damage": target.critical_damage(lost),
            "critical_location": outcome.critical_hit(target, index).map(|hit| hit.location),
        }))
    };
    let targets: Vec<_> = (0..attack.targets).zip(outcome.wounds).filter_map(each).collect();
    let trigger = match &attack.delivery {
        Delivery::Landed(_) => Value::Null,
        delivery => json!({
            "needed": if let Delivery::Shot(shot) = delivery { Some(shot.test.needed()) } else { None },
            "roll": outcome.roll,
            "hit": outcome.volley.is_some(),
            "jam": outcome.jam,
            "degrees": outcome.volley.map_or(0, |volley| volley.degrees),
        }),
    };
    let whole = json!({
        "weapon": attack.weapon.to_string(),
        "target": target.map(ToString::to_string),
        "wounds": target.map(|_| outcome.total()),
        "hits": outcome.hits.iter().map(hit).collect::<Value>(),
        "targets": targets,
    });
    merged(targets.into_iter().take(1).chain([trigger, whole]))
}

fn check(check: &Check, roll: &Roll) -> Value {
    let effects = roll.spend.effects;
    let hit = check.target().zip(roll.wounds);
    json!({
        "pool": check.pool.to_string(),
        "side": check.action.as_ref().map(|action| action.side),
        "success": effects.success,
        "successes": roll.net.successes,
        "boons": roll.net.boons,
        "comets": roll.net.comets,
        "chaos_stars": roll.symbols.stars,
        "bought": roll.bought.iter().map(|(_, line)| line.to_string()).collect::<Value>(),
        "damage": effects.damage,
        "criticals": effects.criticals,
        "ignore_armour": effects.ignores_armour,
        "wounds": roll.wounds,
        "down": hit.and_then(|(target, wounds)| target.is_downed_by(wounds)),
        "henchmen_felled": hit.and_then(|(target, wounds)| target.henchmen_felled(wounds)),
        "fatigue": roll.fatigue,
        "attacker_wounds": effects.attacker_wounds,
        "delay": roll.symbols.delays > 0,
    })
}

/// An infinite figure is `null`.
fn figures(figures: &Figures) -> Value {
    let mut object: Map<_, _> =
        figures.0.iter().map(|(measure, estimate)| (measure.to_string(), json!(estimate.value))).collect();
    let intervals = figures
        .0
        .iter()
        .filter_map(|(measure, estimate)| Some((measure.to_string(), json!(estimate.interval?))));
    let intervals: Map<_, _> = intervals.collect();
    object.extend((!intervals.is_empty()).then(|| ("intervals".to_owned(), intervals.into())));
    object.into()
}

fn method(basis: Basis, fell_back: bool) -> Value {
    match basis {
        Basis::Exact => json!({ "method": "exact" }),
        Basis::Trials(trials) => json!({ "method": "simulate", "trials": trials, "too_costly": fell_back }),
    }
}

fn roll_odds(odds: &Odds) -> Value {
    let by_value = |dist: &Dist| -> Value {
        dist.iter()
            .filter(|&(_, chance)| chance >= 1e-15)
            .map(|(value, chance)| (value.to_string(), chance))
            .collect()
    };
    let extras = [
        odds.down_by.as_ref().map(|down_by| json!({ "down_by": down_by })),
        odds.symbols.as_ref().map(|[successes, boons]| json!({ "net_successes": by_value(successes), "net_boons": by_value(boons) })),
        (!odds.each.is_empty()).then(|| json!({ "targets": odds.each.iter().map(figures).collect::<Value>() })),
    ];
    let curve = json!({ "curve": odds.curve.at_least, "min": odds.curve.min, "step": odds.curve.step, "curve_of": odds.scale });
    merged(
        [figures(&odds.figures), method(odds.basis, odds.fell_back), curve]
            .into_iter()
            .chain(extras.into_iter().flatten()),
    )
}

fn matrix(matrix: &Matrix) -> Value {
    let grid = |part: fn(&crate::app::Cell) -> Value| -> Value {
        matrix.cells.iter().map(|row| row.iter().map(part).collect::<Value>()).collect()
    };
    let best = (0..matrix.targets.len())
        .map(|target| matrix.best_weapon(target).map(|weapon| matrix.weapons[weapon].clone()));
    let intervals = (matrix.basis != Basis::Exact).then(
        || json!({ "intervals": grid(|cell| json!(cell.estimate.and_then(|estimate| estimate.interval))) }),
    );
    let whole = json!({
        "metric": matrix.measure,
        "weapons": matrix.weapons,
        "targets": matrix.targets,
        "cells": grid(|cell| json!(cell.value())),
        "best": best.collect::<Value>(),
    });
    merged([whole, method(matrix.basis, matrix.fell_back)].into_iter().chain(intervals))
}

fn matrix_changes(base: &Matrix, other: &Matrix) -> Value {
    let shift = |shift: &Shift| json!({ "weapon": base.weapons[shift.weapon], "target": base.targets[shift.target], "before": shift.before.value(), "after": shift.after.value() });
    json!({
        "shifts": base.largest_shifts(other).iter().map(shift).collect::<Value>(),
        "crossings": base.crossings(other).iter().map(shift).collect::<Value>(),
        "best_changes": base.upsets(other).into_iter().map(|target| base.targets[target].clone()).collect::<Value>(),
    })
}

fn stances(stances: &Stances) -> Value {
    let stance = |odds: &StanceOdds| {
        merged([
            json!({ "stance": stance_name(odds), "pool": odds.pool.to_string() }),
            figures(&odds.figures),
        ])
    };
    let difficulties = Difficulty::ALL.iter().zip(&stances.rows).map(|(&difficulty, row)| {
        json!({ "difficulty": difficulty, "best": stance_name(stances.best(difficulty)), "stances": row.iter().map(stance).collect::<Value>() })
    });
    merged([
        json!({ "metric": stances.measure, "difficulties": difficulties.collect::<Value>() }),
        method(stances.basis, stances.fell_back),
    ])
}

/// The first answer's keys, and under `versus`, each other answer's with what `changes` finds.
fn compared<T>(comparison: &Comparison<T>, answer: fn(&T) -> Value, changes: fn(&T, &T) -> Value) -> Value {
    let mut variants = comparison
        .variants
        .iter()
        .map(|variant| (merged([answer(&variant.answer), rules(&variant.rules)]), variant));
    let first = variants.next().map(|(first, _)| first);
    let others = variants.map(|(other, variant)| {
        merged([other, json!({ "label": variant.label }), changes(comparison.first(), &variant.answer)])
    });
    let differing: Value =
        comparison.differing_rules().into_iter().map(|(option, values)| (option.name(), values)).collect();
    let versus = json!({ "label": comparison.variants[0].label, "versus": others.collect::<Value>(), "rules_differ": differing });
    merged(first.into_iter().chain((comparison.variants.len() > 1).then_some(versus)))
}

pub fn odds(answer: &OddsAnswer) -> Value {
    match answer {
        OddsAnswer::Roll(comparison) => {
            let differences = |base: &Odds, other: &Odds| {
                let each = base.figures.0.iter().filter_map(|&(measure, before)| {
                    Some((measure.name(), other.figures.get(measure)? - before.value))
                });
                json!({ "difference": each.collect::<Value>() })
            };
            let leads = (comparison.variants.len() > 1).then(|| {
                let leads = comparison.leads().into_iter().map(|lead| json!({ "label": comparison.variants[lead.variant].label, "from": lead.from, "to": lead.to }));
                json!({ "leads": leads.collect::<Value>() })
            });
            merged([compared(comparison, roll_odds, differences)].into_iter().chain(leads))
        }
        OddsAnswer::Matrix(comparison) => compared(comparison, matrix, matrix_changes),
        OddsAnswer::Stances(comparison) => compared(comparison, stances, |_, _| Value::Null),
    }
}

fn entry(entry: &Entry) -> Value {
    let sheet = entry.sheet.as_ref().map(|sheet| match sheet {
        Sheet::Weapon(both) => json!({ "profile": both[0].to_string(), "errata": both[1].to_string() }),
        Sheet::DeathwatchTarget(target) => json!({ "profile": target.to_string() }),
        Sheet::Wfrp3Target(target) => json!({ "profile": target.to_string() }),
        Sheet::Card(card) => merged([
            json!({ "profile": card.to_string() }),
            Side::ALL.iter().map(|&side| (side.name(), card.side(side).to_string())).collect(),
        ]),
    });
    merged([json!({ "name": entry.name, "kind": entry.kind, "homebrew": entry.is_homebrew, "doubt": entry.doubt })].into_iter().chain(sheet))
}

pub fn reference(reference: &Reference) -> Value {
    match reference {
        Reference::Presets { binder, in_use, .. } => {
            let presets = binder.all_presets().map(|preset| json!({ "name": preset.name, "built_in": preset.is_built_in(), "options": options(&preset.rules) }));
            json!({ "rules": in_use, "presets": presets.collect::<Value>() })
        }
        Reference::Preset(used) => {
            let differs: Value = used.rules.differences(&HouseRules::default()).map(Choice::name).collect();
            merged([rules(used), json!({ "options": options(&used.rules), "differs_from_book": differs })])
        }
        Reference::Catalogue(binder) => Kind::ALL
            .iter()
            .map(|&kind| {
                (
                    format!("{kind}s"),
                    binder.listings(kind).map(|listing| slug(listing.name)).collect::<Value>(),
                )
            })
            .collect(),
        Reference::Entries(entries, used) => {
            merged([rules(used), json!({ "entries": entries.iter().map(entry).collect::<Value>() })])
        }
    }
}
