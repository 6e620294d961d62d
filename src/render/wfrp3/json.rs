//! WFRP3's rolls as JSON.

use serde::Serialize;

use crate::wfrp3::{Check, Counter, Roll, Side};

#[derive(Serialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a public key")]
struct CheckResult<'a> {
    pool: String,
    card: Option<&'a str>,
    side: Option<Side>,
    success: bool,
    successes: i32,
    boons: i32,
    comets: i32,
    chaos_stars: i32,
    bought: Vec<String>,
    damage: i32,
    criticals: i32,
    severities: &'a [i32],
    ignore_armour: bool,
    wounds: Option<i32>,
    down: Option<bool>,
    henchmen_felled: Option<i32>,
    target_fatigue: i32,
    target_stress: i32,
    fatigue: i32,
    stress: i32,
    attacker_wounds: i32,
    tokens: i32,
    delay: bool,
    mental: bool,
    power: i32,
    favour: i32,
    miscast: i32,
    healed: i32,
}

pub fn check<'a>(check: &'a Check, roll: &'a Roll) -> impl Serialize + 'a {
    let (effects, play) = (roll.spend.effects, check.play.as_ref());
    let hit = check.target().zip(roll.wounds);
    CheckResult {
        pool: check.pool.to_string(),
        card: play.map(|play| play.title.as_str()),
        side: play.map(|play| play.side),
        success: effects.success,
        successes: roll.net.successes,
        boons: roll.net.boons,
        comets: roll.net.comets,
        chaos_stars: roll.symbols.stars,
        bought: check.bought(&roll.spend).iter().map(|(_, line)| line.to_string()).collect(),
        damage: effects.damage,
        criticals: effects.criticals,
        severities: &roll.severities,
        ignore_armour: effects.ignores_armour,
        wounds: roll.wounds,
        down: hit.and_then(|(target, wounds)| target.is_downed_by(wounds)),
        henchmen_felled: hit.and_then(|(target, wounds)| target.henchmen_felled(wounds)),
        target_fatigue: effects.inflicted.fatigue,
        target_stress: effects.inflicted.stress,
        fatigue: check.reported_fatigue(roll.suffered),
        stress: roll.suffered.stress,
        attacker_wounds: roll.suffered.wounds,
        tokens: effects.tokens,
        delay: roll.symbols.delays > 0,
        mental: check.mental,
        power: roll.gained(Counter::Power),
        favour: roll.gained(Counter::Favour),
        miscast: check.miscast(roll),
        healed: check.healed(roll),
    }
}
