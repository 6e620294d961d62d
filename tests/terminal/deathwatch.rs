//! Deathwatch's steps and odds, from the options to the reply.

use crate::{json, refusal, text};

/// Each line is more options, and after `=>` what the steps must say. The last line, which lists the qualities, does not count.
#[track_caller]
fn assert_named(command: &str, table: &str) {
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (options, wanted) = line.split_once(" => ").unwrap();
        let reply = text(&format!("{command} {options} --rules core"));
        let steps = &reply[..reply.rfind(" Pen ").unwrap()];
        assert!(steps.contains(wanted), "{line}\n{reply}");
    }
}

#[test]
fn what_changes_a_shot_is_named_in_its_steps() {
    assert_named(
        "dw shoot --bs 50",
        "--weapon '1d10 storm' --dice 50,1,1 => 2 hits (doubled by Storm)
        --weapon '1d10 twin-linked' --dice 50,3,3 => 2 hits (1 for Twin-linked)
        --weapon '1d10 scatter' --range point-blank --dice 60,3,3 => 2 hits (1 for Scatter)
        --weapon '1d10 scatter' --range long --target ork-boy --dice 40,3 => Scatter doubles the Armour
        --weapon '1d10 blast 2 explosive' --target 'armour 9 horde 9' --dice 50,1,1,1 => 3 on a horde (× 2 for Blast, + 1 for explosive)
        --weapon '1d10 gyro-stabilised' --range extreme --dice 90 => + 20 Gyro-stabilised
        --weapon 1d10 --talents marksman --range extreme --dice 90 => + 30 Marksman
        --weapon 1d10 --talents 'deadeye shot' --called head --dice 90 => + 10 Deadeye Shot
        --weapon 1d10 --talents sharpshooter --called head --dice 90 => + 20 Sharpshooter
        --weapon '1d10 bolt' --talents 'bolter mastery' --dice 60,1 => + 2 Bolter Mastery
        --weapon '1d10 bolt rof -/-/1' --talents 'bolter drill' --dice 60,1,1 => + 1 Bolter Drill
        --weapon '1d10 heavy' --talents 'unrelenting devastation' --target 'armour 0 horde 9' --dice 50,1 => + 1 Unrelenting Devastation
        --weapon '1d10 rof -/2/-' --talents 'storm of iron' --target 'armour 0 horde 9' --dice 60,1 => doubled by Storm of Iron
        --weapon 1d10 --talents 'crack shot' --target 'armour 0 wounds 1' --dice 50,2 => + 2 Crack Shot
        --weapon 1d10 --target 'armour 0 tb 2 daemonic 2 wounds 9' --dice 50,2 => Daemonic multiplies
        --weapon 1d10 --target 'armour 0 machine 3 wounds 9' --dice 50,2 => Machine adds 3 Armour
        --weapon '1d10 snare' --target ork-boy --dice 50,2,99 => Snare: Agility 30 rolls 99: helpless
        --weapon 1d10 --target genestealer --defend dodge --dice 50,1 => (Step Aside)",
    );
}

#[test]
fn what_changes_a_blow_is_named_in_its_steps() {
    assert_named(
        "dw melee --ws 50 --sb 4",
        "--weapon '1d10 defensive' --dice 90 => − 10 Defensive
        --weapon chainsword --talents 'flesh render' --dice 50,1,2,3 => Tearing with Flesh Render
        --weapon 1d10 --action charge --talents 'berserk charge' --dice 90 => + 10 Berserk Charge
        --weapon 1d10 --action charge --talents 'brutal charge' --dice 60,1 => + 3 Brutal Charge
        --weapon 1d10 --talents 'crippling strike' --target 'armour 0 wounds 1' --dice 50,2 => + 4 Crippling Strike
        --weapon lightning-claw --dice 30,5,5 => + 2 for degrees
        --weapon rending-claws --dice 30,5 => Razor Sharp doubles Pen to 10
        --weapon '1d10 shocking' --target 'armour 1 t 10 wounds 20' --dice 50,2,99 => Shocking: Toughness 10 + 10 rolls 99: stunned for 2 rounds
        --weapon 1d10 --target chaos-marine --defend parry --dice 50,1 => against 60 (+10 Balanced)
        --weapon 1d10 --target 'ws 40 wounds 9; weapons: power axe; talents: wall of steel' --defend parry --dice 50,1 => (-10 Unbalanced, Wall of Steel): turns it aside, and its Power Field destroys",
    );
}

#[test]
fn tearing_is_called_idle_on_a_bolt_of_one_die() {
    let line = "dw damage --weapon boltgun --with profiles=errata --seed 1";
    assert!(text(line).contains("Tearing (idle"));
    assert!(!text(&format!("{line} --rules core")).contains("idle"));
}

#[test]
fn melee_odds_are_simulated_compared_and_drawn() {
    let turn = "odds melee --as hive-tyrant --target space-marine --action multiple --defend best";
    let (exact, simulated) = (json(turn), json(&format!("{turn} --trials 20000 --seed 1")));
    for (key, within) in [("hit", 0.01), ("down", 0.015), ("mean_wounds", 0.5)] {
        let gap = exact[key].as_f64().unwrap() - simulated[key].as_f64().unwrap();
        assert!(gap.abs() < within && gap != 0.0, "{key} differs by {gap}");
    }
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("melee.png");
    assert!(text(&format!("{turn} --versus action=charge --chart '{}'", chart.display())).contains("charge"));
    assert!(std::fs::read(chart).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn advice_weighs_each_way_to_attack_with_each_weapon() {
    let names = |line: &str| {
        let advice = json(&format!("advise dw --target tyranid-warrior {line}"));
        let mut names: Vec<_> = advice["choices"]
            .as_array()
            .unwrap()
            .iter()
            .map(|choice| choice["name"].as_str().unwrap().to_owned())
            .collect();
        names.sort();
        names.join(", ")
    };
    assert_eq!(
        names(
            "--as space-marine --weapons 'chainsword, pistol, heavy flamer, krak' --talents 'two-weapon wielder, swift attack'"
        ),
        "Bolt Pistol aimed shot, Bolt Pistol semi-auto, Chainsword aimed attack, Chainsword all-out, Chainsword and Bolt Pistol, \
         Chainsword multiple attack, Heavy Flamer, Krak Grenade aimed throw"
    );
    assert_eq!(names("--as 'termagant horde 30' --weapons fleshborer"), "Fleshborer shot");
    let alone = json("odds shoot --weapon lascannon --bs 40 --aim half --range long --target carnifex");
    let advised = json("advise dw --weapons lascannon --bs 40 --range long --target carnifex");
    assert!((advised["turns"].as_f64().unwrap() - alone["attacks_to_down"].as_f64().unwrap()).abs() < 1e-9);

    assert!(refusal("advise dw --target ork-boy --weapons 'boltgun, chainsword' --bs 40").contains("ws:45"));
    assert!(refusal("advise dw --target ork-boy").contains("weapons to choose among"));
    assert!(refusal("advise dw --target tank --as space-marine").contains("Give it Wounds"));
}

#[test]
fn advice_and_whole_fights_refuse_what_a_shot_would() {
    for (line, cause) in [
        ("advise dw --weapons heavy-flamer --range extreme --target ork-boy", "no attack roll"),
        (
            "advise dw --weapons 'boltgun | boltgun pen 9' --bs 45 --target ork-boy",
            "Two of those are called Boltgun",
        ),
        (
            "fight odds --party 'bs 40 wounds 20; weapons: 1d10+9 flame' --foes 'ork-boy horde 30'",
            "depend on its range",
        ),
    ] {
        assert!(refusal(line).contains(cause), "{line}");
    }
}
