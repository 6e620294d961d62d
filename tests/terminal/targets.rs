//! Deathwatch attacks on several targets, and flame.

use crate::{json, refusal, text};

const FLAMER: &str = "--weapon '1d10+12 pen 4 range 30 flame' --rules core --with fury=off";

#[track_caller]
fn assert_near(line: &str, key: &str, wanted: f64, within: f64) {
    let found = json(line).pointer(key).and_then(serde_json::Value::as_f64);
    assert!(found.is_some_and(|found| (found - wanted).abs() < within), "{line}: {key} is {found:?}");
}

#[test]
fn flame_is_always_met_with_agility_but_not_by_a_horde_or_a_vehicle() {
    let odds = |target, more| format!("odds shoot {FLAMER} --target 'armour 6 wounds 20 {target}' {more}");
    for more in ["", "--defend none", "--defend best", "--defend dodge"] {
        assert_near(&odds("tb 4 ag 55", more), "/mean_wounds", 5.175, 1e-9);
    }
    assert_near(&odds("tb 4 ag 55", "--trials 4000 --seed 1"), "/wound", 0.45, 0.03);
    assert_near(&odds("ag 55 no-dodge", ""), "/wound", 0.45, 1e-9);
    assert_near(&odds("ag 55", "--dodge 10"), "/wound", 0.9, 1e-9);
    for target in ["tb 4", "ag 55 vehicle"] {
        assert_near(&odds(target, ""), "/wound", 1.0, 1e-9);
    }
    assert_near(&format!("odds shoot {FLAMER} --target 'hormagaunt horde 30'"), "/wound", 1.0, 1e-9);

    let roll = |dice| text(&format!("dw shoot {FLAMER} --target 'ag 55 tb 4 wounds 20' --dice {dice}"));
    assert!(roll("55").contains("Agility, 55 against 55: avoids 1 hit"));
    assert!(roll("56,2").contains("10 Wounds"));
}

#[test]
fn the_matrix_and_advice_count_flames_agility_test() {
    let sides = "--rules core --with fury=off --weapons '1d10+12 flame'";
    let target = "'ag 75 tb 0 wounds 1'";
    assert_near(&format!("advise dw {sides} --target {target}"), "/turns", 4.0, 1e-9);
    let matrix = text(&format!("odds matrix {sides} --targets {target} --metric attacks-to-down"));
    assert!(matrix.contains("4.00"), "{matrix}");
    let matrix = json("odds matrix --targets hormagaunt --weapons storm-bolter,heavy-flamer");
    assert_eq!(matrix["quickest"][0], "Storm Bolter");
}

#[test]
fn a_horde_makes_all_its_melee_attacks_on_each_target() {
    let blows = |who, more| format!("dw melee --as '{who}' --target 'space-marine, chaos-marine' {more}");
    let all = text(&blows("hormagaunt horde 40", "--action multiple --dice 99,99,99,99"));
    assert!(all.contains("2 attacks on each target, for Swift Attack"), "{all}");
    assert!(text(&blows("hormagaunt horde 40", "--dice 99,99")).contains("1 attack on each target\n"));
    assert!(text(&blows("hormagaunt", "--action multiple --dice 99,99")).contains("2 attacks, for"));

    let odds =
        |targets| format!("odds melee --as 'hormagaunt horde 40' --action multiple --target {targets}");
    let alone = json(&odds("space-marine"))["mean_wounds"].as_f64().unwrap();
    assert_near(&odds("space-marine,space-marine,space-marine"), "/mean_wounds", 3.0 * alone, 1e-9);
}

#[test]
fn a_burst_needs_what_the_hardest_target_needs_in_any_order() {
    for targets in ["tb 1 size +30 | tb 1 size -20 | tb 1", "tb 1 size -20 | tb 1 | tb 1 size +30"] {
        let line = format!("--weapon boltgun --bs 50 --mode semi --rules core --target '{targets}'");
        assert_near(&format!("dw shoot {line} --dice 90"), "/needed", 40.0, 1e-9);
        assert_near(&format!("odds shoot {line}"), "/hit", 0.4, 1e-9);
    }
}

#[test]
fn a_list_of_targets_is_told_from_one_sheet() {
    let burn = |target: &str| format!("dw damage --weapon 1d10+20 --hits 3 --seed 1 --target '{target}'");
    for (target, second) in [
        ("space-marine, chaos-marine", "Chaos Marine"),
        ("ork-boy wounds 5,tyrant", "Hive Tyrant"),
        ("ork-boy, ork-boy", "Ork Boy 2"),
        ("ork-boy; talents: true grit, tyranid warrior", "Tyranid Warrior"),
        ("ork-boy | armour 3, wounds 9", "target 2"),
        ("armour 6 wounds 20 | armour 3 wounds 9", "target 2"),
    ] {
        let reply = text(&burn(target));
        assert!(reply.contains(&format!("Hit 2, {second}")), "{reply}");
    }
    for target in [
        "ork-boy, wounds 5",
        "hormagaunt, tyranid",
        "ork-boy, vehicle",
        "ork-boy; talents: true grit, tyrant",
        "WS 40 | T 40 | Wounds 20",
        "| WS | BS | S | T | Ag | Int | Per | WP | Fel | | 30 | 30 | 30 | 40 | 30 | 30 | 30 | 30 | 30 | Wounds: 20",
    ] {
        let reply = text(&burn(target));
        assert!(reply.contains("\nTarget: "), "{reply}");
    }
    assert!(refusal(&burn("space-marine, carnifx")).contains("carnifx"));
    assert!(refusal(&burn("space-marine | carnifx")).contains("Did you mean carnifex"));
    assert!(refusal(&burn(&["ork-boy"; 21].join(","))).contains("limit is 20 targets"));
    assert!(
        refusal("dw shoot --weapon boltgun --bs 40 --target ork-boy,ork-boy --targets 2")
            .contains("already listed")
    );
}
