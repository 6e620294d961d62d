//! Rolls, odds and help, as a table uses them.

use crate::stand_in::{GM, PLAYER, Who};
use crate::{EXAMPLE, Session};

#[test]
fn the_articles_example_reads_step_by_step() {
    insta::assert_snapshot!(Session::start().ask(PLAYER, EXAMPLE).publicly().content);
}

#[test]
fn a_pool_shows_its_faces_what_cancels_and_what_was_bought() {
    let line = "wfrp roll pool:1b2r2y1w1p1k card:troll-feller-strike damage:10 target:toughness 4 soak 2 threshold 14 dice:1,5,4,2,3,5,3,7,1,8,1";
    insta::assert_snapshot!(Session::start().ask(PLAYER, line).publicly().content);
}

#[test]
fn every_odds_command_answers_and_compares_with_a_chart() {
    let session = Session::start();
    for (line, versus, answer) in [
        ("shoot weapon:heavy-bolter target:space-marine bs:50", "rules=core", "33.40"),
        ("damage weapon:boltgun target:space-marine", "weapon=lascannon | fury=off", "6.00"),
        ("test value:45", "modifier=20", "45.0%"),
        ("wfrp pool:3b2g1y1p card:troll-feller-strike damage:10", "pool=3b2r1y1p", "13.55"),
        ("roll expression:4d6dl1", "3d6", "12.24"),
        ("tabletop hits:2 wound:3 save:3", "save=2", "39.5%"),
        ("matrix weapons:boltgun, heavy-bolter targets:space-marine", "rules=core", "Heavy Bolter is best"),
        (
            "stances card:troll-feller-strike characteristic:5 training:1 damage:10 card-dice:false",
            "damage=12",
            "c3",
        ),
    ] {
        for line in [format!("odds {line}"), format!("odds {line} versus:{versus}")] {
            let seen = session.ask(PLAYER, &line);
            seen.publicly().says(answer).says("rules").says("exact");
            assert!(seen.files.len() == 1 && seen.files[0].1.starts_with(b"\x89PNG"), "{line}");
        }
        session
            .ask(PLAYER, &format!("odds {line} method:simulate trials:200"))
            .says("95%")
            .says("200 trials");
    }
}

#[test]
fn every_example_in_help_works() {
    let session = Session::start();
    let commands = session.state().commands.clone().unwrap();
    let help = commands.as_array().unwrap().iter().find(|command| command["name"] == "help").unwrap();
    for (user, topic) in (1..).zip(help["options"][0]["choices"].as_array().unwrap()) {
        let who = Who { user, channel: 500 + user, ..GM };
        let page = session.ask(who, &format!("help topic:{}", topic["name"].as_str().unwrap()));
        let examples: Vec<_> =
            page.content.lines().filter_map(|line| line.strip_prefix("`/")?.strip_suffix('`')).collect();
        assert!(examples.len() >= 5 && page.files.is_empty(), "{}", page.content);
        session.arrange(who, &examples);
    }
}

#[test]
fn wrong_input_is_refused_privately_with_the_option_the_cause_and_the_fix() {
    let session = Session::start();
    for (line, option, fix) in [
        ("dw damage weapon:boltgnu", "weapon", "Did you mean boltgun?"),
        ("dw shoot weapon:heavy-bolter bs:50 mode:semi", "mode", "Use full"),
        ("dw shoot weapon:boltgun", "bs", "as in bs:45"),
        ("dw damage weapon:boltgun hits:101", "hits", "1 to 100"),
        ("dw damage weapon:boltgun with:fury=maybe", "with", "extra-roll, extra-die, critical or off"),
        ("dw damage weapon:boltgun rules:Cargo.toml", "rules", "No preset"),
        ("wfrp roll pool:3b2c", "pool", "Write b, g or p"),
        ("roll expression:1d10 1d5", "expression", "1d10 1d5\n     ^"),
        ("roll expression:9000000d1000", "expression", "1,000 dice"),
        ("odds roll expression:1d6 versus:colour=red", "versus", "neither an option"),
    ] {
        session.ask(PLAYER, line).refuses(fix).says(&format!("Check {option}"));
    }
}

#[test]
fn labels_and_expressions_stay_text() {
    let session = Session::start();
    let seen = session.ask(PLAYER, r"roll expression:2*3*1d4 dice:4 label:@everyone <@1> `+100 \");
    seen.says("> @\u{200b}everyone \\<@\u{200b}1> \\`+100 \\\\\n").says(r"2 \* 3 \* 1d4: 24**");
    session.ask(PLAYER, "history").omits("@everyone").says(": 24");
    session.ask(PLAYER, "roll expression:1d6 ```@here").refuses("ˋˋˋ");
}

#[test]
fn a_long_result_loses_detail_and_keeps_its_totals() {
    let session = Session::start();
    let faces = vec!["6"; 1000].join(",");
    let seen =
        session.ask(PLAYER, &format!("roll expression:20#50d6 dice:{faces} label:{}", "*".repeat(500)));
    assert_eq!(seen.says("6000 in all").content.matches("300").count(), 20);

    let seen = session.ask(PLAYER, &format!("roll expression:1000#1d6*1000 dice:{faces}"));
    assert_eq!(
        String::from_utf8_lossy(&seen.says("6000000 in all").files[0].1).matches("= 6000").count(),
        1000
    );

    // Each length of label near the edge of what fits.
    for length in (380..=500).step_by(8) {
        let line = format!("roll expression:20#20d6 dice:{} label:{}", &faces[..799], "_".repeat(length));
        assert_eq!(session.ask(PLAYER, &line).content.matches("120").count(), 20);
    }
}

#[test]
fn a_ten_hit_burst_is_one_short_message_with_its_steps_on_a_button() {
    let session = Session::start();
    let dice = format!("1,{}", ["9,3,4"; 10].join(","));
    let seen =
        session.ask(PLAYER, &format!("dw shoot weapon:heavy-bolter target:hive-tyrant bs:50 dice:{dice}"));
    insta::assert_snapshot!(seen.content);
    let steps = session.press_id(PLAYER, &seen, seen.button_id("Steps"));
    let text = steps.answer().privately().content.clone() + &steps.answer().privately().content;
    assert_eq!(text.matches("Tearing rolls 3 and 4").count(), 10);
}

#[test]
fn rolls_and_odds_work_in_a_dm_and_as_a_user_installed_app() {
    let session = Session::start();
    session.arrange(GM, &["config use name:core"]);
    let alone = Who { server: None, channel: 450, ..PLAYER };
    let seen = session.ask(alone, EXAMPLE);
    session.press(alone, seen.says("rules: mass-reactive"), "Odds").says("averages");
    session.ask(alone, "config use name:core").refuses("belongs to a server");

    for command in session.state().commands.as_ref().unwrap().as_array().unwrap() {
        let is_for_servers = command["name"] == "config" || command["name"] == "homebrew";
        let wanted = if is_for_servers {
            serde_json::json!([[0], [0]])
        } else {
            serde_json::json!([[0, 1], [0, 1, 2]])
        };
        assert_eq!(serde_json::json!([command["integration_types"], command["contexts"]]), wanted);
    }
}

#[test]
fn names_and_rule_changes_autocomplete() {
    let session = Session::start();
    assert_eq!(session.suggest(PLAYER, "dw shoot weapon:Bolt P"), ["bolt-pistol"]);
    assert_eq!(session.suggest(PLAYER, "odds matrix targets:tank,tyranid"), ["tank,tyranid-warrior"]);
    assert_eq!(session.suggest(PLAYER, "wfrp roll card:troll"), ["troll-feller-strike"]);
    assert_eq!(session.suggest(PLAYER, "lookup name:").len(), 25);
    assert_eq!(session.suggest(PLAYER, "odds shoot versus:rules=c"), ["rules=core"]);
    let (shown, sent) = session.suggestions(GM, "config set with:tearing=off fury=c").remove(0);
    assert_eq!(sent, "tearing=off fury=critical");
    assert!(shown.contains("1d5"), "{shown}");
    session.ask(PLAYER, "lookup name:bolter").says("1d10+9 pen 4").says("† The errata Pen is uncertain");
    session
        .ask(PLAYER, "lookup name:thunderous blow")
        .says("Conservative")
        .says("Reckless")
        .says("rests on one source");
}

#[test]
fn history_lists_the_channel_and_weighs_only_dice_that_the_bot_rolled() {
    let session = Session::start();
    session.arrange(
        PLAYER,
        &["roll expression:40d10 label:first", "roll expression:1d6 dice:6", "wfrp roll pool:5b"],
    );
    session.arrange(Who { channel: 410, ..PLAYER }, &["roll expression:1d12 label:elsewhere"]);
    let seen = session.ask(GM, "history player:200");
    seen.says("<@200> first: 40d10")
        .says("1d6: 6 (entered)")
        .omits("elsewhere")
        .says("5.50")
        .says("0.50")
        .omits("3.50");
    session.ask(GM, "history player:201").says("No open rolls");
}
