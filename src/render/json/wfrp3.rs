//! WFRP3's rolls as JSON.

use serde_json::{Value, json};

use crate::wfrp3::{Check, Roll};

pub fn check(check: &Check, roll: &Roll) -> Value {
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
