//! `fight odds`. The acceptance cases hold a Deathwatch duel to its exact odds.

use crate::{json, refusal, text};

const SURE_SHOT: &str = "bs 200 ag 90 wounds 5; weapons: 1d10+50 pen 0 rof S/-/- range 100 living ammunition";
const SWORDSMAN: &str = "ws 200 ag 1 sb 50 wounds 5; weapons: chainsword";

fn figure(line: &str, key: &str) -> f64 {
    json(&format!("fight odds {line} --seed 1"))[key].as_f64().unwrap()
}

#[test]
fn nobody_fights_in_melee_before_contact() {
    let duel = format!(
        "--party '{SWORDSMAN}' --foes 'ws 0 ag 1 wounds 5 no-dodge; weapons: 1d5 melee primitive' --trials 200"
    );
    let [at_once, later] =
        [0, 3].map(|contact| figure(&format!("{duel} --contact {contact}"), "mean_rounds"));
    assert!(at_once < 1.2 && (4.0..4.2).contains(&later), "{at_once} and {later}");
}

#[test]
fn foes_pick_a_hero_at_random() {
    // The sniper acts first and drops one hero; the other then drops it.
    let sides =
        format!("--party '{SURE_SHOT} | {SURE_SHOT}' --foes '{SURE_SHOT}'").replacen("ag 90", "ag 1", 2);
    let odds =
        json(&format!("fight odds {} --trials 1000 --seed 1", sides.replace("ag 90", "ag 190 no-dodge")));
    for hero in odds["party"].as_array().unwrap() {
        assert!((hero["down"].as_f64().unwrap() - 0.5).abs() < 0.08, "{hero}");
    }
    assert_eq!([&odds["party"][0]["name"], &odds["party"][1]["name"]], ["Hero", "Hero 2"]);
}

#[test]
fn a_death_as_a_round_ends_adds_no_round() {
    let doomed = "chaos-marine wounds 900; effects: Doom (after each round 100% death)";
    let odds = json(&format!("fight odds --party 'space-marine wounds 900' --foes '{doomed}' --trials 20"));
    assert_eq!([&odds["party_wins"], &odds["mean_rounds"]], [1.0, 1.0]);
}

#[test]
fn a_fight_that_nobody_can_win_is_a_draw_after_100_rounds() {
    let wall = "ws 40 armour 90 tb 20 wounds 5; weapons: chainsword";
    let odds = json(&format!("fight odds --party '{wall}' --foes '{wall}' --with fury=off --trials 5"));
    assert_eq!([&odds["draw"], &odds["party_wins"], &odds["mean_rounds"]], [1.0, 0.0, 100.0]);
}

/// Against a foe that cannot hurt it, a hero's rounds are its attacks to down, which are known exactly.
#[test]
fn a_wfrp3_fight_takes_the_rounds_that_the_exact_odds_give() {
    let (hero, foe) = (
        "strength 4 toughness 3 soak 40 threshold 999; weapons: hand weapon",
        "strength 1 toughness 3 threshold 14",
    );
    let exact = json(&format!("odds wfrp --as '{hero}' --card melee-strike --target '{foe}'"));
    let odds = json(&format!(
        "fight odds --party '{hero}' --foes '{foe}; weapons: hand weapon' --trials 2000 --seed 1"
    ));
    let [low, high] = [0, 1].map(|end| odds["intervals"]["mean_rounds"][end].as_f64().unwrap());
    assert!((low..high).contains(&exact["attacks_to_down"].as_f64().unwrap()), "{odds}\n{exact}");
}

#[test]
fn a_range_of_foes_finds_the_fair_fight() {
    let line = "fight odds --party 'orc x3' --foes orc --versus 'foes=orc x1..5' --goal party_wins=50% --trials 200 --seed 1";
    let odds = json(line);
    let wins = [0, 1, 2, 3, 4].map(|point| odds["sweep"][point]["party_wins"].as_f64().unwrap());
    assert!(wins.is_sorted_by(|fewer, more| fewer >= more) && wins[0] > 0.95 && wins[4] < 0.3, "{wins:?}");
    assert_eq!(odds, json(&line.replace("--foes orc --versus 'foes=", "--foes '")));
    assert!(text(line).contains("rules: core"));
}

#[test]
fn a_fight_that_cannot_be_played_says_why() {
    for (options, cause) in [
        ("--party marine", "both sides"),
        ("--party marine --foes orc", "WFRP3 target"),
        ("--party marine --foes 'marine, genestaeler'", "Did you mean genestealer"),
        ("--party 'marine x30' --foes 'marine x30'", "limit is 50"),
        ("--party marine --foes 'armour 8 tb 4'", "no wounds"),
        ("--party marine --foes 'armour 8 tb 4 wounds 900'", "Foe: The sheet has no attack"),
        ("--party orc --foes orc --contact 1", "Leave contact out"),
    ] {
        let refusal = refusal(&format!("fight odds {options} --trials 5"));
        assert!(refusal.contains(cause), "{options}: {refusal}");
    }
}

#[test]
fn the_order_of_a_list_changes_nothing() {
    let slayer = "Gotri: st 5 to 4 threshold 14 track c1..r2; weapons: great weapon";
    for (party, foes) in [
        (["space-marine x2", "terminator"], ["tyranid-warrior x3", "hormagaunt horde 40"]),
        ([slayer, "gutter-runner"], ["orc", "orc threshold 5 x2"]),
    ] {
        let [one, other] = [[0, 1], [1, 0]].map(|[first, second]| {
            let [party, foes] = [party, foes].map(|side| format!("{} | {}", side[first], side[second]));
            json(&format!("fight odds --party '{party}' --foes '{foes}' --trials 200 --seed 1"))
        });
        for figure in ["party_wins", "anyone_down", "mean_rounds", "mean_wounds_lost", "mean_points_spent"] {
            assert_eq!(one[figure], other[figure], "{figure}");
        }
        assert_eq!(one["party"][0]["down"], other["party"][1]["down"]);
        assert!(one["anyone_down"].as_f64() > Some(0.0), "{one}");
    }
}

#[test]
fn heroes_take_first_the_foe_that_does_the_most_harm_for_the_effort() {
    // The hero acts first, and downs one a turn. Only the sniper can hurt it.
    let foes = format!(
        "ws 0 ag 1 wounds 1 no-dodge; weapons: 1d5 melee primitive x3 | {}",
        SURE_SHOT.replace("ag 90", "ag 1 no-dodge")
    );
    let odds = json(&format!(
        "fight odds --party '{}' --foes '{foes}' --trials 1000 --seed 1",
        SURE_SHOT.replace("ag 90", "ag 190 tb 20 no-dodge")
    ));
    let [sensible, careless] =
        [&odds["party_wins"], &odds["wins_if"]["careless_party"]].map(|wins| wins.as_f64().unwrap());
    assert!(sensible > 0.95 && (careless - 0.25).abs() < 0.15, "{odds}");
    assert_eq!((&odds["spread"][0], &odds["danger"]), (&careless.into(), &"easy".into()));
}

#[test]
fn a_track_and_points_to_spend_help_the_party() {
    let wins = |hero: &str, foe: &str| {
        figure(&format!("--party '{hero}' --foes '{foe}' --trials 900"), "party_wins")
    };
    let hero = |more: &str| format!("st 4 to 4 soak 2 threshold 15 {more}; weapons: great weapon");
    let plain = wins(&hero(""), "orc ace 0/0/0");
    for help in ["track c3..r3", "fortune 9"] {
        assert!(wins(&hero(help), "orc ace 0/0/0") > plain + 0.05, "{help}");
    }
    assert!(wins("marine fate 5", "genestealer") > wins("marine fate 0", "genestealer") + 0.03);
}

#[test]
fn criticals_effects_powers_and_channelling_count() {
    let rounds = |party: &str, foes: &str| {
        figure(&format!("--party '{party}' --foes '{foes}' --trials 60"), "mean_rounds")
    };
    // Damage of no stated type applies no row, so only its total can fell a character.
    let victim = "ws 0 t 10 wounds 1 no-dodge; weapons: 1d5 melee primitive";
    let beater = |kind: &str| {
        format!("bs 200 ag 90 armour 50 wounds 9; weapons: 1d5-2 {kind} range 100 living ammunition")
    };
    assert!(rounds(victim, &beater("I")) + 2.0 < rounds(victim, &beater("")));

    let post = "ws 0 tb 0 wounds 60 no-dodge; weapons: 1d5 melee primitive";
    let hero = "ws 20 wp 70 psy 4 armour 50 wounds 20; weapons: 1d10 melee";
    for more in ["effects: Keen (+60 hit)", "powers: smite"] {
        assert!(2.0 * rounds(&format!("{hero}; {more}"), post) < rounds(hero, post), "{more}");
    }

    // It starts with too little power for its spell, and its blows do next to nothing.
    let wizard = "st 1 int 5 wp 2 to 3 soak 40 threshold 99 power 0; skills: channelling 2, spellcraft 1";
    let post = "st 1 to 3 threshold 20";
    assert!(
        2.0 * rounds(&format!("{wizard}; cards: magic dart, channel power"), post) < rounds(wizard, post)
    );
}
