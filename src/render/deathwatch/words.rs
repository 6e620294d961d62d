//! The table's words for modifiers, places and losses.

use crate::deathwatch::{Body, Location, Manoeuvre, Mode, Quality, Reason, Test, sum};
use crate::render::effect::in_a_line;
use crate::render::number::added;
use crate::text::{Choice, capitalised, counted, joined};

/// What harm takes away.
pub fn life(body: Body) -> &'static str {
    match body {
        Body::Horde => "Magnitude",
        Body::Vehicle => "Structural Integrity",
        Body::Creature => "Wounds",
    }
}

/// `2 Wounds`, or what a horde or a vehicle loses in their place.
pub fn loss(body: Body, amount: i32) -> String {
    if body == Body::Creature { counted(amount, "Wound") } else { format!("{amount} {}", life(body)) }
}

pub fn place(location: Location) -> String {
    location.name().replace('-', " ")
}

pub fn degrees(count: i32, of: &str) -> String {
    format!("{} of {of}", counted(count, "degree"))
}

pub fn held(test: Test) -> String {
    let held = test.held_modifier();
    if held == test.modifier { String::new() } else { format!(" (modifiers held to {held:+})") }
}

pub fn quality_name(quality: Quality) -> String {
    match quality {
        Quality::DamagePerDegree => "+1 damage a degree".to_owned(),
        Quality::TwinLinked | Quality::GyroStabilised => capitalised(&quality.to_string()),
        _ => joined(quality.to_string().split('-').map(capitalised), " "),
    }
}

pub fn reason(reason: &Reason) -> String {
    match *reason {
        Reason::Mode(Mode::Single) => "single shot".to_owned(),
        Reason::Mode(Mode::Semi) => "semi-auto".to_owned(),
        Reason::Mode(Mode::Full) => "full auto".to_owned(),
        Reason::Suppressing => "suppressing".to_owned(),
        Reason::Manoeuvre(manoeuvre @ (Manoeuvre::Charge | Manoeuvre::Grapple)) => manoeuvre.to_string(),
        Reason::Manoeuvre(manoeuvre) => format!("{manoeuvre} attack"),
        Reason::Range(range) => format!("{range} range"),
        Reason::Aim(aim) => format!("{aim} aim"),
        Reason::Quality(quality) => quality_name(quality),
        // One that was given as a clause has its number for a name.
        Reason::Effect(ref name) if name.starts_with(['+', '-']) => "effect".to_owned(),
        Reason::Effect(ref name) | Reason::EffectAgainst(ref name) => in_a_line(name),
        Reason::TargetEffect(ref name) if in_a_line(name) == **name => format!("target's {name}"),
        Reason::TargetEffect(ref name) => format!("{} target", in_a_line(name)),
        Reason::TwoWeapons => "two weapons".to_owned(),
        Reason::Called => "called shot".to_owned(),
        Reason::Fate => "Fate".to_owned(),
        Reason::Size => "size".to_owned(),
        Reason::Strength => "SB".to_owned(),
        Reason::MarinesFist => quality_name(Quality::PowerFist),
        Reason::Magnitude => "Magnitude".to_owned(),
        Reason::PsyRating(rating) => format!("for Psy Rating {rating}"),
        Reason::Other => "modifier".to_owned(),
    }
}

/// ` + 20 full auto − 10 long range`.
pub fn terms(terms: &[(Reason, i32)]) -> String {
    let terms = terms.iter().filter(|(_, amount)| *amount != 0);
    joined(terms.map(|(why, amount)| format!("{} {}", added(*amount), reason(why))), "")
}

/// A value that effects have changed: `25 (45 − 20 Slow)`.
pub fn changed(value: i32, changes: &[(Reason, i32)]) -> String {
    let told = terms(changes);
    if told.is_empty() { value.to_string() } else { format!("{value} ({}{told})", value - sum(changes)) }
}

/// Those of `all` that give nothing of a hidden target away.
pub fn own_terms(all: &[(Reason, i32)]) -> Vec<(Reason, i32)> {
    all.iter().filter(|(why, _)| !why.tells_of_target()).cloned().collect()
}

/// An effect's bare name, whoever has it.
pub fn effect_name(why: &Reason) -> String {
    if let Reason::TargetEffect(name) = why { reason(&Reason::Effect(name.clone())) } else { reason(why) }
}
