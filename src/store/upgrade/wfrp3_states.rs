//! In database 2, a WFRP3 combatant has marks that change no roll, and a critical is only its severity.

use serde_json::{Value, json};
use sqlx::AnyConnection;

use super::json::{FIGHT_SHEETS, FIGHT_STEPS, FIGHTS, ROLLS, rewrite};
use crate::deathwatch::Profiles;
use crate::effect::Effects;
use crate::rulebook::ServerRules;
use crate::text::Cursor;
use crate::wfrp3::Wfrp3;

pub async fn turn_marks_into_effects(connection: &mut AnyConnection) -> anyhow::Result<()> {
    for column in [FIGHTS, FIGHT_STEPS, FIGHT_SHEETS, ROLLS] {
        let upgrade = |value: &mut Value| {
            each_state(value);
            Some(())
        };
        rewrite(connection, column, upgrade).await?;
    }
    let rows = sqlx::query_as("SELECT player, server, name_key, carried FROM characters WHERE carried <> ''");
    let rows: Vec<(i64, i64, String, String)> = rows.fetch_all(&mut *connection).await?;
    for (player, server, name, carried) in rows {
        let Ok(mut carried) = serde_json::from_str::<Value>(&carried) else { continue };
        each_state(&mut carried);
        let update = sqlx::query(
            "UPDATE characters SET carried = $4 WHERE player = $1 AND server = $2 AND name_key = $3",
        );
        update
            .bind(player)
            .bind(server)
            .bind(name)
            .bind(carried.to_string())
            .execute(&mut *connection)
            .await?;
    }
    Ok(())
}

/// Wherever one stands: in a position, an undo, what a character brought, or a roll's before and after.
fn each_state(value: &mut Value) {
    match value {
        Value::Object(state)
            if state.get("marks").is_some_and(Value::is_object) && state.contains_key("stance") =>
        {
            let marks = state.remove("marks").unwrap_or_default();
            let effects: Vec<_> =
                marks.as_object().into_iter().flatten().map(|(mark, turns)| effect(mark, turns)).collect();
            state.extend((!effects.is_empty()).then(|| ("effects".to_owned(), effects.into())));
            for critical in state.get_mut("criticals").and_then(Value::as_array_mut).into_iter().flatten() {
                *critical = json!({ "severity": critical });
            }
        }
        Value::Object(all) => all.values_mut().for_each(each_state),
        Value::Array(all) => all.iter_mut().for_each(each_state),
        _ => {}
    }
}

/// The built-in effect of that name, or else a note.
fn effect(mark: &str, turns: &Value) -> Value {
    let (rules, mut text) = (ServerRules::default(), Cursor::new(mark));
    let found = Effects::<Wfrp3>::effect(&rules.library(Profiles::Core), &mut text).ok().flatten();
    let (name, text) = match found.filter(|_| text.is_done()) {
        Some(effect) => (effect.name.to_string(), effect.to_string()),
        None => (mark.to_owned(), String::new()),
    };
    // A mark ran down at the end of every turn, the one under way included.
    let until = match turns.as_i64() {
        Some(left) => json!({ "rounds": { "left": left, "is_counting": true } }),
        None => json!("fight-ends"),
    };
    json!({ "name": name, "text": text, "until": until })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wfrp3::CombatState;

    #[test]
    fn marks_become_effects_with_their_rounds_and_criticals_keep_their_severities() {
        let state = json!({ "wounds": 5, "criticals": [2, 3], "stance": 1, "marks": { "exposed": 2, "on fire": null } });
        let mut undo = json!({ "combatants": [[1, { "condition": state }]] });
        each_state(&mut undo);
        let state: CombatState =
            serde_json::from_value(undo["combatants"][0][1]["condition"].take()).unwrap();
        let effects = state
            .effects
            .iter()
            .map(|on| (&*on.effect.name, on.effect.clauses.len(), on.until.rounds_left()));
        assert_eq!(effects.collect::<Vec<_>>(), [("Exposed", 1, Some(2)), ("on fire", 0, None)]);
        assert_eq!(state.criticals.iter().map(|each| each.severity).collect::<Vec<_>>(), [2, 3]);
    }
}
