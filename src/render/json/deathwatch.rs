//! Deathwatch's rolls as JSON.

use serde_json::{Value, json};

use crate::deathwatch::{Attack, Delivery, Hit, Outcome, Test};

/// One object with the keys of all.
fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let members = objects
        .into_iter()
        .filter_map(|object| if let Value::Object(members) = object { Some(members) } else { None });
    Value::Object(members.flatten().collect())
}

pub fn attack(attack: &Attack, outcome: &Outcome) -> Value {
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

pub fn test(test: Test, roll: i32) -> Value {
    json!({ "needed": test.needed(), "roll": roll, "success": test.passes(roll), "degrees": test.degrees(roll) })
}
