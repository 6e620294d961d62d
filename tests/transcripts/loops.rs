//! Scenes that compute their input, or choose by what the dice did.

use super::limits::items;
use super::playthrough::Playthrough;
use super::session::COMMANDS;

#[test]
fn dodge_cancels_the_last_hits_and_the_other_dice_stand() {
    let (mut game, mut seen) = (Playthrough::start(), [false; 4]);
    let burst =
        "dw shoot weapon:1d10 rof S/-/4 target:armour 0 tb 0 wounds 50 bs:45 mode:full dice:32,5,6,7,8";
    for _ in 0..100 {
        let dodged = game.run(&format!("player /{burst} rules:core\ngm presses Dodge\ngm fills 100"));
        let left = dodged.content.matches("Hit ").count();
        let harm = [": dodged", ": 5 Wounds (", ": 11 Wounds (", ": 18 Wounds ("][left];
        game.run(&format!("says avoids {} hit | {harm}\nno button Dodge", 4 - left));
        seen[left] = true;
        if seen == [true; 4] {
            return;
        }
    }
    panic!("these dice do not leave every number of hits");
}

#[test]
fn every_example_in_help_works() {
    let mut game = Playthrough::start();
    let help = items(&COMMANDS).iter().find(|command| command["name"] == "help").unwrap();
    for (user, topic) in (1..).zip(items(&help["options"][0]["choices"])) {
        let (reader, topic) =
            (format!("gm user {user} channel {}", 500 + user), topic["name"].as_str().unwrap());
        let page = game.run(&format!("person reader = {reader}\nreader /help topic:{topic}\nfiles 0"));
        let examples: Vec<_> =
            page.content.lines().filter_map(|line| line.strip_prefix("`/")?.strip_suffix('`')).collect();
        assert!(!examples.is_empty(), "{}", page.content);
        for example in examples {
            game.run(&format!("reader /{example}"));
        }
    }
}

#[test]
fn labels_and_expressions_stay_text() {
    let mut game = Playthrough::start();
    game.run(r"player /roll expression:2*3*1d4 dice:4 label:@everyone <@1> `+100 \")
        .says("> @\u{200b}everyone \\<@\u{200b}1> \\`+100 \\\\\n")
        .says(r"2 \* 3 \* 1d4: 24**");
    game.run("player /history").omits("@everyone").says(": 24");
    game.run("player /roll expression:1d6 ```@here\nrefused ˋˋˋ");
}

#[test]
fn a_label_cannot_turn_the_history_round() {
    let mut game = Playthrough::start();
    for line in ["player /roll expression:1d20 label:le\u{202e}ap\u{2067}", "player /history"] {
        game.run(line).says("leap").omits("\u{202e}").omits("\u{2067}");
    }
}

#[test]
fn a_name_in_any_script_is_saved_offered_and_found() {
    let mut game = Playthrough::start();
    for (typed, name) in [("Chop!", "Chop!"), ("शस्त्र", "शस्त्र"), ("ดาบใหญ่", "ดาบใหญ่"), ("Zoe\u{308}", "Zoë")]
    {
        game.run(&format!("gm /homebrew add kind:weapon name:{typed} profile:1d10"));
        game.run(&format!("player /character save name:{typed} bs:40")).says(name);
        let offered = game.run(&format!("player types /dw damage weapon:{typed}"));
        for weapon in [typed, name, offered.data["choices"][0]["value"].as_str().unwrap()] {
            game.run(&format!("player /dw damage weapon:{weapon} pen 6 target:ork-boy"))
                .publicly()
                .says(name);
        }
    }
}

#[test]
fn a_long_result_loses_detail_and_keeps_its_totals() {
    let (mut game, faces) = (Playthrough::start(), vec!["6"; 1000].join(","));
    let label = "*".repeat(500);
    game.run(&format!(
        "player /roll expression:20#50d6 dice:{faces} label:{label}\nsays 6000 in all\ncount 20 300"
    ));

    let seen = game.run(&format!("player /roll expression:1000#1d6*1000 dice:{faces}\nsays 6000000 in all"));
    assert_eq!(String::from_utf8_lossy(&seen.files[0].1).matches("= 6000").count(), 1000);

    // Each length of label near the edge of what fits.
    for label in (380..=500).step_by(8).map(|length| "_".repeat(length)) {
        game.run(&format!(
            "player /roll expression:20#20d6 dice:{} label:{label}\ncount 20 120",
            &faces[..799]
        ));
    }
}

#[test]
fn details_shows_no_secret_roll() {
    let mut game = Playthrough::start();
    let roll = game.run("player /roll expression:1d6 secret:me\ncalled roll");
    let forged = roll.button_id("Again").replace("again", "details");
    game.run(&format!("other presses id {forged} on roll\nrefused expired"));
}

#[test]
fn the_limits_on_homebrew_and_presets_hold() {
    let presets = (0..100).map(|number| format!(r"[presets.p{number}]\n")).collect::<Vec<_>>().concat();
    let weapons = (0..500).map(|number| format!(r"w{number} = '1d10'\n")).collect::<Vec<_>>().concat();
    Playthrough::start().run(&format!(
        r"gm imports version = 1\n{presets}[weapons]\n{weapons}
            says 600 changes
            files 1
          gm /homebrew add kind:card name:more profile:1S +0
            refused 500 homebrew
          gm /config create name:more
            refused 100 presets"
    ));
}

#[test]
fn the_limit_on_a_sheets_length_is_for_typing_and_not_for_keeping() {
    let notes = |word: &str| (0..300).map(|each| format!("{word} {each}")).collect::<Vec<_>>().join(", ");
    let (first, more) = (format!("marine; gear: {}", notes("relic")), format!("gear: {}", notes("trophy")));
    let mut game = Playthrough::start();
    let export = game.run(&format!(
        "gm /homebrew add kind:sheet name:Hoarder profile:{first}; {more}
           refused 4,000
         player /character save name:Keeper sheet:{first}; {more}
           refused 4,000
         gm /homebrew add kind:sheet name:Hoarder profile:{first}
         gm /homebrew add kind:sheet name:Hoarder profile:hoarder; {more}
         for SHEET in {first} | {more} | bs 57
           player /character save name:Keeper sheet:$SHEET
             says Boltgun
         end
         gm /config export
           called export"
    ));
    assert!(export.files[0].1.len() > 7_000);
    game.run(
        "person abroad = gm server 301
         abroad imports from export
           says Hoarder
         player /dw shoot target:hoarder
           says Needs 57
         gm /fight start
         gm /fight add sheet:hoarder
         gm /fight add sheet:keeper
         gm /dw shoot as:hoarder target:keeper defend:none
           says Needs 41",
    );
}

#[test]
fn a_board_of_fifty_long_names_fits_one_message() {
    let name = &"Wyrm of the Deep ".repeat(3)[..46];
    let everyone = (1..=50).map(|number| format!("w{number}")).collect::<Vec<_>>().join(",");
    for (sheet, change) in [("hive-tyrant", "wounds -3, stunned 9 rounds, cover 12"), ("orc", "wounds -3")] {
        let board = Playthrough::start().run(&format!(
            "host /fight start
             host /fight add sheet:{sheet} count:50 name:{name}
             host /fight set who:{everyone} change:{change}
             host /fight next"
        ));
        assert_eq!(board.content.lines().filter(|line| line.contains("… ")).count(), 50, "{}", board.content);
    }
}

#[test]
fn coming_and_going_leaves_a_fight_no_larger() {
    let mut game = Playthrough::start();
    game.run("setup ambush\nhost /fight next");
    let size = |game: &Playthrough| game.session.number("SELECT CAST(LENGTH(state) AS BIGINT) FROM fights");
    let before = size(&game);
    for _ in 0..20 {
        game.run("host /fight add sheet:ork-boy initiative:99\nhost /fight remove who:ork");
    }
    assert!(size(&game) <= before + 1, "{before} became {}", size(&game));
}

#[test]
fn the_attacked_player_reacts_with_no_form_and_the_other_dice_stand() {
    let mut game = Playthrough::start();
    game.run("setup assault");
    for (button, needed) in [("Dodge", 41), ("Parry", 62)] {
        let answered = game.run(&format!(
            "gm /dw melee as:tyranid-warrior target:nikolai dice:45,10
               says 9 Wounds (13 of 22 left)
               buttons Again | Dodge | Parry | Odds
             restart
             other presses {button}
               refused the player who is attacked
             player presses Again
               refused only to whoever rolled
             player presses {button}
               public
               says against {needed} | Rolls 45
               buttons Again | Odds"
        ));
        answered.says(if answered.content.contains(": fails") {
            "Nikolai: 9 Wounds (13 of 22 left)**"
        } else {
            "attacks Nikolai: "
        });
    }
}

#[test]
fn fate_replaces_the_jam_that_its_roll_caused() {
    let mut game = Playthrough::start();
    let fated = game.run(
        "setup marines
         player /dw shoot target:w1 weapon:bolt pistol bs:0 dice:99
         gm /fight show
           says Fate 1 | jammed
         player presses Fate",
    );
    let pistol = if fated.content.contains("or more jams") { "jammed" } else { "pistol 13" };
    game.run("gm /fight show").omits("Fate 1").says(pistol);
}

#[test]
fn a_shot_that_waits_lands_though_its_gun_has_run_dry_since() {
    let mut game = Playthrough::start();
    game.run("setup marines\ngm /fight add sheet:fire-warrior name:Scout initiative:1");
    // Its roll may jam, and then nothing waits.
    let shoot =
        "gm /fight set who:scout change:pulse rifle 20\ngm /dw shoot as:scout bs:200 target:genericus";
    assert!((0..20).any(|_| game.run(shoot).buttons().contains(&"Take it")));
    game.run(
        "gm /fight set who:scout change:pulse rifle 0
         player presses Take it
           says of 22 left | pulse rifle empty",
    );
}
