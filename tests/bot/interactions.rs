//! The commands as they are declared, and the odd things that Discord and its clients send.

use serde_json::{Value, json};

use crate::stand_in::{GM, PLAYER, Seen, Who, characters, items};
use crate::{EXAMPLE, Session};

fn ask_oddly(session: &Session, who: Who, line: &str, change: impl FnOnce(&mut Value)) -> Seen {
    session.interact_oddly(who, 2, &session.command(line, false), None, change).answer()
}

/// The stand-in holds every command to Discord's own limits, such as 25 options, as it is registered.
#[test]
fn every_command_has_room_to_grow_within_discords_8000_characters() {
    let session = Session::start();
    let commands = session.state().commands.clone().unwrap();
    assert!(items(&commands).iter().any(|command| command["name"] == "odds"));
    for command in items(&commands).iter().filter(|command| command["type"] != 3) {
        let characters = characters(command);
        assert!(characters <= 7_500, "{} has {characters} characters", command["name"]);
    }
}

#[test]
fn a_choice_travels_as_its_name() {
    let session = Session::start();
    let line = "wfrp roll characteristic:3 difficulty:hard";
    let difficulty = "/options/0/options/1";
    let sent = session.command(line, false);
    assert_eq!(sent.pointer(difficulty), Some(&json!({ "name": "difficulty", "type": 3, "value": "hard" })));
    session.ask(PLAYER, line).says("3b3p");
}

#[test]
fn every_integer_option_declares_its_range() {
    fn integers(options: &Value) -> Vec<&Value> {
        let within = |option| integers(Value::get(option, "options").unwrap_or(&Value::Null));
        items(options)
            .iter()
            .flat_map(|option| if option["type"] == 4 { vec![option] } else { within(option) })
            .collect()
    }
    let session = Session::start();
    let commands = session.state().commands.clone().unwrap();
    let range = |option: &Value| option["min_value"].as_i64().zip(option["max_value"].as_i64());
    let integers = integers(&commands);
    for option in &integers {
        assert!(range(option).is_some_and(|(least, most)| least < most), "{option}");
    }
    let named = |name| range(integers.iter().find(|option| option["name"] == name).unwrap());
    assert_eq!([named("modifier"), named("bs")], [Some((-200, 200)), Some((0, 200))]);
}

#[test]
fn a_stale_or_unknown_command_is_answered() {
    let session = Session::start();
    let stale = |kind, name, options| {
        let data = json!({ "id": "500", "name": name, "type": 1, "options": options });
        session.interact(PLAYER, kind, &data, None).answer()
    };
    let dice = json!({ "name": "expression", "type": 3, "value": "1d6" });
    stale(2, "gone", json!([])).refuses("out of date");
    stale(2, "dw", json!([{ "name": "gone", "type": 1, "options": [] }])).refuses("out of date");
    stale(2, "dw", json!([])).refuses("out of date");
    stale(2, "roll", json!([dice, { "name": "old", "type": 3, "value": "x" }])).refuses("out of date");
    stale(2, "roll", json!([dice, { "name": "secret", "type": 3, "value": "gone" }])).refuses("me or gm");
    stale(2, "roll", json!([])).refuses("needs it");
    for name in ["gone", "roll"] {
        let typing = json!([{ "name": "weapon", "type": 3, "value": "b", "focused": true }]);
        assert_eq!(stale(4, name, typing).data["choices"], json!([]));
    }
}

#[test]
fn no_field_that_we_do_not_use_can_cost_a_player_the_bot() {
    let session = Session::start();
    let odd = |event: &mut Value| {
        event["member"]["avatar"] = "not a hash".into();
        event["member"]["joined_at"] = "yesterday".into();
        event["member"]["roles"] = Value::Null;
        event["member"]["permissions"] = ((1u128 << 70) + 32).to_string().into();
        event["member"]["user"]["avatar"] = "".into();
        event["member"]["user"]["avatar_decoration_data"] = json!({ "asset": "x", "sku_id": null });
        event["entitlements"] = json!([{ "sku_id": null }]);
        event["channel"]["type"] = 200.into();
        event["message"] = json!({ "components": [{ "type": 99 }] });
        event.as_object_mut().unwrap().retain(|key, _| !["locale", "channel_id"].contains(&key.as_str()));
    };
    let roll = ask_oddly(&session, PLAYER, EXAMPLE, odd);
    let again = json!({ "component_type": 2, "custom_id": roll.says("11 Wounds").button_id("Again") });
    session.interact_oddly(PLAYER, 3, &again, Some(&roll), odd).answer().says("Rolled again");
    ask_oddly(&session, PLAYER, "config use name:core", odd).says("Saved");
}

#[test]
fn an_interaction_that_cannot_be_read_is_still_answered_and_logged() {
    let session = Session::start();
    for (field, value) in [("data", json!(7)), ("member", json!({})), ("type", json!(42))] {
        let seen = ask_oddly(&session, PLAYER, EXAMPLE, |event| event[field] = value);
        session.bot.wait_for_log(seen.privately().says("not yours").content.split('`').nth(1).unwrap());
    }
    let typing = session.interact(PLAYER, 4, &json!(7), None).answer();
    assert_eq!(typing.data["choices"], json!([]));
}

#[test]
fn a_suggestions_label_is_read_as_its_value() {
    let session = Session::start();
    let label = |line: &str| {
        let (label, value) = session.suggestions(GM, line).remove(0);
        assert_ne!(label, value);
        label
    };
    let (errata, fury) = (label("config use name:erra"), label("roll with:tearing=off fury=of"));
    session.ask(GM, &format!("config use name:{errata}")).says("now plays by errata");
    let core = label("odds damage versus:rules=cor");
    session.ask(GM, &format!("odds damage weapon:boltgun target:ork versus:{core}")).publicly().says("core");

    let rules = |with: &str| session.ask(GM, &format!("rules show with:{with}"));
    assert_eq!(rules(&fury).content, rules("tearing=off fury=off").content);
    // What is typed after a label counts too.
    assert_eq!(
        rules(&format!("{fury} fields=per-hit")).content,
        rules("tearing=off fury=off fields=per-hit").content
    );
    assert_eq!(
        session.suggest(GM, &format!("roll with:{fury} fields=per-h")),
        ["tearing=off fury=off fields=per-hit"]
    );

    // Only our own labels are read back.
    assert!(rules("fury=off · tearing=of").is_refusal());
    session.ask(GM, "roll expression:1d6 label:errata · again").says("errata · again");
}

#[test]
fn a_reply_that_the_server_keeps_private_says_so() {
    const USE_EXTERNAL_APPS: u64 = 1 << 50;
    let session = Session::start();
    let is_noted = |who, line, owners: Value, permissions: u64| {
        let seen = ask_oddly(&session, who, line, |event| {
            event["authorizing_integration_owners"] = owners;
            event["member"]["permissions"] = permissions.to_string().into();
        });
        seen.content.contains("Use External Apps")
    };
    let own = || json!({ "1": "200" });
    assert!(is_noted(PLAYER, EXAMPLE, own(), 0));
    assert!(is_noted(PLAYER, "roll expression:1d6 secret:gm", own(), 0));
    assert!(!is_noted(PLAYER, "help", own(), 0));
    assert!(!is_noted(PLAYER, EXAMPLE, own(), USE_EXTERNAL_APPS));
    assert!(!is_noted(PLAYER, EXAMPLE, json!({ "0": "300", "1": "200" }), 0));
    assert!(!is_noted(Who { server: None, ..PLAYER }, EXAMPLE, own(), 0));
}

#[test]
fn a_form_is_read_from_a_label_or_from_an_older_action_row() {
    let session = Session::start();
    let shoot = || {
        session.ask(GM, "dw shoot weapon:lascannon target:armour 0 tb 0 wounds 50 bs:50 dice:12,1,1,1,1,1,1")
    };
    session.fill(GM, &session.press(GM, &shoot(), "Dodge"), "0").says("tries to Dodge");

    let form = session.press(GM, &shoot(), "Dodge");
    let row = json!({ "type": 1, "components": [{ "type": 4, "custom_id": "dodge", "value": "0" }] });
    let data = json!({ "custom_id": form.data["custom_id"], "components": [row] });
    session.interact(GM, 5, &data, None).answer().says("tries to Dodge");
}

#[test]
fn only_a_servers_own_commands_need_the_bot_to_be_in_it() {
    for command in items(Session::start().state().commands.as_ref().unwrap()) {
        let is_for_servers = command["name"] == "config" || command["name"] == "homebrew";
        let wanted = if is_for_servers { json!([[0], [0]]) } else { json!([[0, 1], [0, 1, 2]]) };
        assert_eq!(json!([command["integration_types"], command["contexts"]]), wanted, "{}", command["name"]);
    }
}
