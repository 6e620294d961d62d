//! WFRP3 cards and sheets, as people paste them.

use crate::{json, text};

const TARGET: &str = "--target 'toughness 3 soak 1 threshold 14'";

#[test]
fn whole_damage_takes_the_place_of_the_weapons() {
    let damage = |options: &str, card: &str, dice: &str| {
        json(&format!("wfrp roll --pool 3b {options} --card '{card}' {TARGET} --dice {dice}"))["damage"]
            .clone()
    };
    let (armed, card) =
        ("--as 'st 4 ag 5; weapons: hand weapon'", "1S The attack hits for Strength + 2 damage");
    assert_eq!(damage(armed, card, "1,7,7"), 6);
    assert_eq!(damage("", card, "1,7,7"), 5);
    assert_eq!(damage(armed, "1S You hit for Agility + 2 damage; 1B +1", "1,5,7"), 8);
    let mixed = format!("{card}; 2S You hit for +1 damage");
    assert_eq!([damage(armed, &mixed, "1,7,7"), damage(armed, &mixed, "1,1,7")], [6, 10]);
    let odds = json(&format!("odds wfrp --pool 1b {armed} --card '{card}'"));
    assert_eq!(odds["mean_damage"], 3.0);
}

#[test]
fn every_reply_gives_in_full_the_text_that_could_have_changed_it() {
    let on_card = "If the target is Exposed or has not yet acted in this encounter, you hit for +2 damage and +1 critical";
    let (own, theirs) = ("+1 damage when charging", "soak 4 against fire");
    let options = format!(
        "--as 'st 4 ({own}); talents: Keen Eyes' --target 'Marsh Brute To 5 (2) Wounds 14 ({theirs})'"
    );
    let card = format!("1S +0; 5B {on_card}");
    for command in ["wfrp roll --card", "odds wfrp --card", "odds stances --card", "advise wfrp --cards"] {
        let reply = text(&format!("{command} '{card}' {options}"));
        let reply = reply.split_whitespace().collect::<Vec<_>>().join(" ");
        for left_out in [on_card, own, theirs] {
            assert!(reply.contains(&format!("“{left_out}”")), "{command}: {reply}");
        }
        assert!(!reply.contains("Keen Eyes"), "{reply}");
    }
}

#[test]
fn the_stances_weighed_are_those_of_the_track() {
    let stances = |sheet: &str| {
        let odds = json(&format!("odds stances --as '{sheet}' --card troll-feller-strike"));
        let row = odds["difficulties"][0]["stances"].as_array().unwrap().iter();
        row.map(|odds| odds["stance"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(stances("st 5 track c1..r4"), "c1 r0 r1 r2 r3 r4");
    assert_eq!(stances("st 2 track c3..r1"), "c2 c1 c0 r1");
    assert_eq!(stances("st 2"), "c2 c1 c0 r0 r1 r2");
}
