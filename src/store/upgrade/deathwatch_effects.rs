//! In databases 1 and 2, Deathwatch's talents are the program's own, and a combatant has `statuses` beside its effects.

use serde_json::{Map, Value, json};
use sqlx::AnyConnection;

use super::json::{FIGHT_SHEETS, FIGHT_STEPS, FIGHTS, ROLLS, rewrite};
use crate::text;

/// What each did in those releases.
const TALENTS: [(&str, &str); 29] = [
    ("Ambidextrous", "+10 hit when two-weapons"),
    ("Berserk Charge", "+10 hit when charge"),
    ("Bolter Drill", "+1 rate of fire when ranged, bolt"),
    ("Bolter Mastery", "+10 hit when ranged, bolt; +2 damage when ranged, bolt"),
    ("Brutal Charge", "+3 damage when charge, alone; +1d10 damage when charge, horde"),
    ("Crack Shot", "+2 critical damage when ranged"),
    ("Crippling Strike", "+4 critical damage when melee"),
    ("Crushing Blow", "+2 damage when melee, not in-total"),
    ("Deadeye Shot", "+10 hit when ranged, called"),
    ("Deathwatch Training", "counts as deathwatch training; replaces Blood Loss"),
    ("Fearless", "counts as fearless"),
    ("Flesh Render", "counts as flesh render"),
    ("Lightning Attack", "+2 attacks; replaces Swift Attack"),
    ("Lightning Reflexes", "counts as lightning reflexes"),
    ("Marksman", "counts as marksman"),
    ("Mighty Shot", "+2 damage when ranged, not in-total"),
    ("Multiple Arms", "+1 attacks"),
    ("Overwhelming", "+1d10 damage when melee, large-horde"),
    ("Sharpshooter", "+20 hit when ranged, called; replaces Deadeye Shot"),
    ("Step Aside", "+1 dodges"),
    ("Storm of Iron", "counts as storm of iron"),
    ("Swift Attack", "+1 attacks"),
    ("Touched by the Fates", "counts as touched by the fates"),
    ("True Grit", "counts as true grit"),
    ("Two-Weapon Wielder (Ballistic)", "counts as two-weapon ballistic"),
    ("Two-Weapon Wielder (Melee)", "counts as two-weapon melee"),
    ("Unrelenting Devastation", "+1 magnitude when ranged, heavy"),
    ("Wall of Steel", "+1 parries"),
    ("Whirlwind of Death", "counts as whirlwind of death"),
];

const STATUSES: [(&str, &str); 8] = [
    ("Stunned", "no actions; no reactions; +20 hit incoming"),
    ("Helpless", "no actions; no reactions"),
    ("Surprised", "no actions; no reactions; +30 hit incoming; after each round ends"),
    ("Prone", "-10 hit when melee; -20 dodge; +10 hit incoming when melee; -10 hit incoming when ranged"),
    ("Pinned", "-20 hit when ranged"),
    ("Fatigued", "-10 tests"),
    ("All-out", "no reactions; each turn ends"),
    ("Guarded", "+10 dodge; +10 parry; each turn ends"),
];

pub async fn make_talents_and_statuses_effects(connection: &mut AnyConnection) -> anyhow::Result<()> {
    rewrite(connection, FIGHTS, states).await?;
    rewrite(connection, FIGHT_STEPS, states).await?;
    rewrite(connection, FIGHT_SHEETS, |sheet| {
        states(&mut sheet["character"])?;
        let words = sheet.to_string();
        if sheet["system"] == "Deathwatch" { add_talents(&mut sheet["entries"], &words) } else { Some(()) }
    })
    .await?;
    rewrite(connection, ROLLS, roll).await?;
    let rows = sqlx::query_as("SELECT DISTINCT carried FROM characters WHERE carried LIKE '%\"statuses\"%'");
    let rows: Vec<(String,)> = rows.fetch_all(&mut *connection).await?;
    for (before,) in rows {
        let Ok(mut carried) = serde_json::from_str(&before) else { continue };
        states(&mut carried);
        let update = sqlx::query("UPDATE characters SET carried = $1 WHERE carried = $2");
        update.bind(carried.to_string()).bind(before).execute(&mut *connection).await?;
    }
    Ok(())
}

fn roll(roll: &mut Value) -> Option<()> {
    roll.get_mut("in_fight").and_then(states);
    let is_deathwatch = roll["call"]["command"].as_str().is_some_and(|command| command.starts_with("dw "));
    if !is_deathwatch || !roll["snapshot"].is_object() {
        return Some(());
    }
    let words = json!([roll["call"], roll["snapshot"]]).to_string();
    add_talents(&mut roll["snapshot"]["entries"], &words)
}

/// Adds those that `words` mention.
fn add_talents(entries: &mut Value, words: &str) -> Option<()> {
    let words = words.replace("\\n", " ").replace('ﬁ', "fi").replace('ﬂ', "fl").replace('ﬀ', "ff");
    let (entries, words) = (entries.as_array_mut()?, text::key(&words));
    for (name, profile) in TALENTS {
        let is_kept = entries.iter().any(|entry| entry["name"] == name && entry["kind"] == "effect");
        if !is_kept && words.contains(&text::key(name.split('(').next()?)) {
            let aliases =
                Vec::from_iter(name.ends_with("(Ballistic)").then_some("Two-Weapon Wielder (Ranged)"));
            entries.push(json!({ "kind": "effect", "game": "Deathwatch", "name": name, "aliases": aliases, "profile": profile }));
        }
    }
    Some(())
}

/// Converts each Deathwatch state in `value`, however deep it lies. No other object has both of these keys.
fn states(value: &mut Value) -> Option<()> {
    match value {
        Value::Object(state) if state.contains_key("statuses") && state.contains_key("is_shaken") => {
            convert(state)
        }
        Value::Object(fields) => fields.values_mut().try_for_each(states),
        Value::Array(items) => items.iter_mut().try_for_each(states),
        _ => Some(()),
    }
}

fn convert(state: &mut Map<String, Value>) -> Option<()> {
    let statuses = state.remove("statuses")?;
    if let Some(out) = ["dead", "down", "broken"].into_iter().find(|&out| statuses.get(out).is_some()) {
        state.insert("out".to_owned(), out.into());
    }
    for (name, text) in STATUSES {
        let Some(rounds) = statuses.get(name.to_lowercase()).map(Value::as_i64) else { continue };
        let until = match rounds {
            Some(left @ ..=1) if name == "Surprised" => {
                state.insert("has_had_turn".to_owned(), (left == 0).into());
                json!("fight-ends")
            }
            // A turn that was under way used to count.
            Some(left) => json!({ "rounds": { "left": left, "is_counting": true } }),
            None => json!("fight-ends"),
        };
        let effects = state.entry("effects").or_insert(json!([])).as_array_mut()?;
        effects.push(json!({ "name": name, "text": text, "until": until }));
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deathwatch::{CombatState, Effect, Out, Status};
    use crate::text::Cursor;

    #[test]
    fn every_old_talent_and_status_reads_as_an_effect() {
        for (name, text) in TALENTS.into_iter().chain(STATUSES) {
            Effect::read(name, &mut Cursor::new(text)).unwrap();
        }
    }

    #[test]
    fn a_state_keeps_its_statuses_and_their_rounds() {
        let mut undo = json!({ "combatants": [[1, { "condition": {
            "is_shaken": false, "statuses": { "stunned": 2, "surprised": 0, "all-out": null, "down": null, "dead": null }
        } }]] });
        states(&mut undo).unwrap();
        let state: CombatState =
            serde_json::from_value(undo["combatants"][0][1]["condition"].take()).unwrap();
        assert_eq!(state.effects.get("stunned").unwrap().until.rounds_left(), Some(2));
        assert!(state.is(Status::AllOut) && state.is(Status::Surprised) && state.has_had_turn);
        assert_eq!(state.out, Some(Out::Dead));
    }

    #[test]
    fn a_roll_keeps_the_talents_that_it_names_and_no_others() {
        let mut stored = json!({
            "call": { "command": "dw shoot", "options": { "talents": "mighty-shot" } },
            "snapshot": { "entries": [{ "name": "Ork", "profile": "tb 4; talents: true\ngrit" }] },
        });
        roll(&mut stored).unwrap();
        let names: Vec<_> =
            stored["snapshot"]["entries"].as_array().unwrap().iter().map(|entry| &entry["name"]).collect();
        assert_eq!(names, ["Ork", "Mighty Shot", "True Grit"]);
    }
}
