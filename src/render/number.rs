//! Numbers as players read them. Rounding never turns "could happen" into "cannot".

use crate::odds::Estimate;
use crate::table::Measure;
use crate::text::grouped;

pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        ..=0.0 => "0%".to_owned(),
        ..0.005 => "<0.01%".to_owned(),
        small @ ..0.995 => format!("{small:.2}%"),
        // The nudge makes an exact tie, such as 31.25%, round the same way however it was summed.
        usual @ ..99.95 => format!("{:.1}%", usual + 1e-9),
        ..99.999_999_999 => ">99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}

/// In whole percents.
pub fn rough(chance: f64) -> String {
    match chance * 100.0 {
        ..=0.0 => "0%".to_owned(),
        ..0.6 => "<1%".to_owned(),
        usual @ ..99.5 => format!("{usual:.0}%"),
        ..99.999_999_999 => ">99%".to_owned(),
        _ => "100%".to_owned(),
    }
}

pub fn amount(value: f64) -> String {
    match value.abs() {
        f64::INFINITY => "never".to_owned(),
        ..1e-12 => "0".to_owned(),
        ..0.005 if value > 0.0 => "<0.01".to_owned(),
        ..100.0 => format!("{:.2}", value + 1e-11),
        ..10_000.0 => format!("{value:.1}"),
        ..1e9 => grouped(value.round() as i64),
        _ => format!("{value:.2e}"),
    }
}

pub fn figure(measure: Measure, value: f64) -> String {
    if measure.is_chance() { percent(value) } else { amount(value) }
}

/// `±0.31`, in percentage points for a chance.
pub fn margin(measure: Measure, estimate: Estimate) -> Option<String> {
    let [low, high] = estimate.interval?;
    let margin =
        (high - estimate.value).max(estimate.value - low) * if measure.is_chance() { 100.0 } else { 1.0 };
    // What was never or always seen can be wrong in one direction only.
    let sign = if low >= estimate.value {
        '+'
    } else if high <= estimate.value {
        '−'
    } else {
        '±'
    };
    Some(format!("{sign}{}", amount(if margin > 0.0 { margin.max(0.01) } else { 0.0 })))
}

/// `+1.25`, in percentage points for a chance.
pub fn difference(measure: Measure, change: f64) -> String {
    let (change, decimals) = if measure.is_chance() { (change * 100.0, 1) } else { (change, 2) };
    match change.abs() {
        ..1e-9 => "0".to_owned(),
        ..100.0 => format!("{change:+.decimals$}"),
        ..1e6 => format!("{change:+.0}"),
        ..f64::INFINITY => format!("{change:+.0e}"),
        _ => "-".to_owned(),
    }
}

/// ` + 5`, ` − 2`, or nothing for 0.
pub fn added(number: i32) -> String {
    match number {
        0 => String::new(),
        1.. => format!(" + {number}"),
        _ => format!(" − {}", -number),
    }
}
