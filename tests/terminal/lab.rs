//! Comparisons, the matrix and the stances, by their JSON.

use serde_json::{Value, json};

use crate::{json, refusal, text};

#[track_caller]
fn assert_near(found: &Value, wanted: f64, within: f64) {
    assert!((found.as_f64().unwrap() - wanted).abs() <= within, "{found} is not {wanted}");
}

#[test]
fn versus_gives_the_differences_the_rules_that_differ_and_where_each_leads() {
    let odds =
        json("odds wfrp --pool 3b2g1y1p --card troll-feller-strike --damage 10 --versus pool=3b2r1y1p");
    assert_near(
        &odds["versus"][0]["difference"]["mean_adjusted"],
        13.358_866_908_195 - 13.547_756_584_764,
        1e-10,
    );
    assert_eq!(
        odds["leads"],
        json!([{ "label": "3b2g1y1p", "from": 1, "to": 12 }, { "label": "3b2r1y1p", "from": 13, "to": 17 }])
    );

    let odds = json(
        "odds damage --weapon boltgun --target marine --with tearing=off --versus 'fury=off | rules=core with=fury=off | weapon=boltgun pen 8 hits=2'",
    );
    assert_near(&odds["versus"][0]["mean_wounds"], 4.12, 1e-10);
    assert_eq!(odds["rules_differ"]["tearing"], json!(["off", "off", "on", "off"]));
    assert_eq!(odds["versus"][2]["with"], "tearing=off");
    assert!(refusal("odds roll 1d6 --versus '1|2|3|4|5'").contains("limit is 4"));
    assert!(refusal("odds roll 1d6 --versus '1d6>=3'").contains("different things"));
}

#[test]
fn a_matrix_cell_is_that_weapons_odds_in_its_fastest_mode() {
    for (metric, key) in [
        ("mean-wounds", "mean_wounds"),
        ("wound", "wound"),
        ("down", "down"),
        ("attacks-to-down", "attacks_to_down"),
    ] {
        let matrix = json(&format!(
            "odds matrix --weapons lascannon,boltgun --targets ork,terminator --metric {metric} --rules core"
        ));
        let alone = json("odds shoot --weapon boltgun --target terminator --bs 50 --mode full --rules core");
        assert_near(&matrix["cells"][1][1], alone[key].as_f64().unwrap(), 1e-10);
    }
}

#[test]
fn a_matrix_names_who_can_no_longer_wound_and_whose_best_weapon_changes() {
    let line = "odds matrix --weapons heavy-bolter,plasma-gun --targets space-marine,light-vehicle --with fury=off --versus mass-reactive=off";
    let changes = &json(line)["versus"][0];
    assert_eq!(
        (&changes["crossings"][0]["weapon"], &changes["crossings"][0]["before"]),
        (&json!("Heavy Bolter"), &json!(0.0))
    );
    assert_eq!(changes["best_changes"], json!(["Light Vehicle"]));
    insta::assert_snapshot!(text(line));
}

#[test]
fn harder_checks_favour_red_dice() {
    let odds = json(
        "odds stances --card troll-feller-strike --characteristic 5 --training 1 --damage 10 --card-dice false",
    );
    let [hard, daunting] = [3, 4].map(|purple| &odds["difficulties"][purple]);
    assert_eq!((&hard["best"], &daunting["best"]), (&json!("c3"), &json!("r3")));
    assert_near(&hard["stances"][7]["mean_adjusted"], 9.00, 0.005);
    assert_near(&daunting["stances"][0]["mean_adjusted"], 6.913_696_533_575, 1e-10);
}

#[test]
fn the_curve_and_the_fight_agree_with_each_other() {
    let odds = json(
        "odds wfrp --pool 3b2r1y1p --card troll-feller-strike --damage 10 --target 'toughness 4 soak 2 threshold 9'",
    );
    assert_near(&odds["down_by"][1], odds["curve"][10].as_f64().unwrap(), 1e-12);
    let still_standing: f64 =
        odds["down_by"].as_array().unwrap().iter().map(|down| 1.0 - down.as_f64().unwrap()).sum();
    assert_near(&odds["attacks_to_down"], still_standing, 1e-9);
    assert!(odds["curve"].as_array().unwrap().last().unwrap().as_f64().unwrap() < 1e-12);
}

#[test]
fn an_answer_too_costly_to_be_exact_is_simulated_and_says_so() {
    let line = "odds roll 1d10000*1d10000 --seed 1";
    assert!(text(line).contains("too costly to work out exactly"));
    assert_near(&json(line)["mean"], 5000.5 * 5000.5, 3e5);
}

#[test]
fn a_range_stands_for_each_of_its_values() {
    let shot = "odds shoot --weapon heavy-bolter --target chaos-marine";
    let sweep = json(&format!("{shot} --versus 'armour=4..12/8 bs=50..30/20 fury=off'"));
    assert_eq!(sweep["sweep"][2]["label"], "armour 12, bs 30, fury=off");
    let alone =
        json("odds shoot --weapon heavy-bolter --target 'chaos-marine armour 12' --bs 30 --with fury=off");
    for figure in ["mean_wounds", "down", "attacks_to_down"] {
        assert_near(&sweep["sweep"][2][figure], alone[figure].as_f64().unwrap(), 1e-10);
    }
    assert_eq!(json(&format!("{shot} --bs 40 --versus mode=*"))["sweep"].as_array().unwrap().len(), 1);
    assert_eq!(json("odds roll 1d6 --versus 1..4d6 --goal mean=10")["closest"], 2);

    let orc = "odds wfrp --card melee-strike --characteristic 4 --damage 9 --target";
    let defended = json(&format!("{orc} orc --versus 'defence=0..3 stance=c1..r1'"));
    assert_eq!(
        defended["sweep"][11]["success"],
        json(&format!("{orc} 'orc defence 3' --stance r1"))["success"]
    );
}

#[test]
fn a_range_or_a_goal_that_cannot_be_met_says_why() {
    for (options, cause) in [
        ("--versus 'bs=30..70 | fury=off'", "beside other choices"),
        ("--versus 'bs=30..31 pen=1..2 fury=*'", "two ranges"),
        ("--versus bs=-2000000000..2000000000", "limit is 200"),
        ("--versus bs=30..70/0", "step"),
        ("--versus 'bs=190..210 mode=*'", "0 to 200"),
        ("--versus bs=*", "whole numbers"),
        ("--versus mode=single..sideways", "between two of"),
        ("--versus soak=1..3", "WFRP3 target"),
        ("--goal down=40%", "along a range"),
        ("--versus pen=1..2 --goal down=40", "is a chance"),
        ("--versus pen=1..2 --goal boons=40%", "not a figure"),
    ] {
        let refusal = refusal(&format!("odds shoot --weapon boltgun --target marine --bs 40 {options}"));
        assert!(refusal.contains(cause), "{options}: {refusal}");
    }
    assert!(!refusal("odds wfrp --pool 3b --versus furry=off").contains("fury"));
}

/// A block of text straight after a command is how its answer starts.
#[test]
fn the_manuals_answers_are_real() {
    let page = std::fs::read_to_string("docs/odds.md").unwrap();
    let pieces: Vec<_> = page.split("\n```\n\n```text\n").collect();
    for pair in pieces.windows(2) {
        let line = pair[0].lines().last().and_then(|line| line.strip_prefix("genericus ")).unwrap();
        let (shown, answer) = (pair[1].split("```").next().unwrap(), text(line));
        assert!(answer.starts_with(shown), "{line}\n{answer}");
    }
    assert!(pieces.len() > 4);
}

#[test]
fn no_chance_in_json_is_above_one() {
    fn chances(value: &Value) -> Vec<f64> {
        match value {
            Value::Object(members) => {
                let is_chance = |key: &str| {
                    !["mean", "attacks", "min", "step"].iter().any(|start| key.starts_with(start))
                };
                members
                    .iter()
                    .filter(|(key, _)| is_chance(key))
                    .flat_map(|(_, value)| chances(value))
                    .collect()
            }
            Value::Array(items) => items.iter().flat_map(chances).collect(),
            other => other.as_f64().into_iter().collect(),
        }
    }
    for line in [
        "odds damage --weapon lascannon --target hormagaunt --hits 7",
        "odds shoot --weapon heavy-flamer --target ork-boy",
        "odds wfrp --pool 9b9g9y --card mighty-swing --damage 30 --target 'toughness 1 threshold 1'",
        "odds roll 7d7>=1",
    ] {
        let all = chances(&json(line));
        assert!(all.len() > 20 && all.iter().all(|chance| (0.0..=1.0).contains(chance)), "{line}");
    }
}

#[test]
fn a_stand_in_for_an_exact_answer_is_not_held_to_a_rolls_dice() {
    let odds = json("odds damage --weapon 20d10 --target 'armour 0 tb 0' --hits 100 --rules core --seed 1");
    assert!(
        odds["too_costly"] == true && odds["mean_wounds"].as_f64().unwrap() > 11_000.0,
        "{}",
        odds["mean_wounds"]
    );
}

#[test]
fn a_range_keeps_its_signs_and_the_end_that_it_starts_from() {
    let labels = |choice: &str| {
        let odds = json(&format!("odds shoot --weapon 1d10 --target ork-boy --bs 40 --versus '{choice}'"));
        let points = odds["sweep"].as_array().unwrap().iter();
        points.map(|point| point["label"].as_str().unwrap()).collect::<Vec<_>>().join(" / ")
    };
    assert_eq!(labels("target=ork-boy size +10..-10/20"), "ork-boy size -10 / ork-boy size +10");
    assert_eq!(labels("weapon=1d10-1..1"), "1d10-1 / 1d10+0 / 1d10+1");
    assert_eq!(labels("bs=70..30/15"), "bs 40 / bs 55 / bs 70");
    assert_eq!(labels("modifier=-10..0/10"), "modifier -10 / modifier 0");
    let tracked = json("odds wfrp --as orc --target orc --versus 'target=orc track c1..r2 soak 1..3'");
    assert_eq!(tracked["sweep"].as_array().unwrap().len(), 3);
}

#[test]
fn a_comma_before_a_name_parts_a_list_of_profiles() {
    let advice =
        text("advise dw --ws 50 --sb 8 --target ork-boy --weapons 'chainsword pen 5, toxic, power fist'");
    assert!(advice.contains("\nPower Fist\n") && advice.contains("Toxic"), "{advice}");
}

#[test]
fn a_matrix_names_a_tie_and_what_range_does_not_hinder() {
    let tie = text("odds matrix --weapons lascannon,heavy-flamer --targets hormagaunt,tank --range extreme");
    assert!(
        tie.starts_with("Lascannon and Heavy Flamer are each best") && tie.contains("may not reach"),
        "{tie}"
    );
    assert!(refusal("odds matrix --weapons chainsword").contains("Check weapons"));
}

#[test]
fn two_far_apart_totals_are_exact_and_small() {
    let odds = json("odds roll 1d2*2000000 --versus '1d2*2000001 | 1d2*2000002 | 1d2*2000003 | 1d2*2000004'");
    assert_eq!(
        (&odds["versus"][3]["method"], &odds["versus"][3]["curve"]),
        (&json!("exact"), &json!([1.0, 0.5, 0.0]))
    );
}

#[test]
fn a_matrix_ranks_by_attacks_to_down_and_does_not_take_unseen_for_impossible() {
    let matrix = json("odds matrix --targets 'armour 3 tb 3 wounds 9' --weapons storm-bolter,heavy-flamer");
    assert_eq!(
        (&matrix["best"][0], &matrix["quickest"][0]),
        (&json!("Storm Bolter"), &json!("Heavy Flamer"))
    );
    let rare =
        "odds matrix --weapons bolt-pistol --targets 'armour 120 vehicle' --rules core --trials 20 --seed 1";
    assert!(text(rare).contains("no wound seen"));
    assert_eq!(json(&format!("{rare} --versus method=exact\\ trials="))["versus"][0]["crossings"], json!([]));
}

#[test]
fn each_advised_roll_has_the_odds_that_advice_gave_for_it() {
    for line in [
        "advise dw --as marine --weapons 'boltgun pen 7 | chainsword | bolt pistol | heavy flamer' --talents 'two-weapon wielder' --range long --modifier 10 --with fury=off",
        "advise wfrp --characteristic 4 --damage 11 --track c1..r2 --cards 'mighty swing, troll-feller-strike'",
    ] {
        let advice =
            json(&format!("{line} --target {}", if line.contains(" dw ") { "ork-boy" } else { "orc" }));
        for choice in advice["choices"].as_array().unwrap() {
            let command = choice["roll"]["command"].as_str().unwrap().replace("dw ", "").replace(" roll", "");
            let options = choice["roll"]["options"].as_object().unwrap().iter();
            let options: Vec<_> =
                options.map(|(option, value)| format!("--{option} '{}'", value.as_str().unwrap())).collect();
            let odds = json(&format!("odds {command} {}", options.join(" ")));
            assert_near(&choice["mean_wounds"], odds["mean_wounds"].as_f64().unwrap(), 1e-9);
            let is_near = choice["turns"].as_f64().unwrap() <= 1.02 * advice["turns"].as_f64().unwrap();
            assert_eq!(choice["about_best"], is_near);
        }
    }
}

#[test]
fn a_rules_effect_is_the_matrix_without_it_and_with_it() {
    let effect = json("rules effect mass-reactive --weapons heavy-bolter");
    let alone = |rule| json(&format!("odds matrix --weapons heavy-bolter --with mass-reactive={rule}"));
    assert_eq!(
        [&effect["cells"], &effect["versus"][0]["cells"]],
        [&alone("off")["cells"], &alone("armour")["cells"]]
    );
    assert!(effect["targets"].to_string().contains("horde"));
}

#[test]
fn versus_sets_a_number_of_the_acting_sheet() {
    let turns = |strength, more| {
        json(&format!("advise wfrp --as 'st {strength}; weapons: hand weapon' --target orc {more}"))
    };
    assert_eq!(turns(4, "--versus strength=6")["versus"][0]["turns"], turns(6, "")["turns"]);
}
