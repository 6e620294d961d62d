//! Deathwatch text as people paste it, and what the rolls then do.

use crate::{json, refusal, text};

const BRUTE: &str = "WS 44 BS 40 S 47 T 40 Wounds: 18 Talents: Crushing Blow, Mighty Shot, Brutal Charge. \
    Weapons: Pit Maul (1d10+8 I), Pike (1d10+1+SB R), Spitter (30m; S/-/-; 1d10+6 I), boltgun 1d10+7";

#[test]
fn a_creatures_printed_damage_holds_only_the_talents_that_always_apply() {
    let damage = |roll: &str| json(&format!("dw {roll} --dice 11,5"))["hits"][0]["damage"].clone();
    for (roll, expected) in [
        (format!("melee --as '{BRUTE}'"), 13),
        (format!("melee --as '{BRUTE}' --action charge"), 16),
        (format!("melee --as '{BRUTE}' --weapon pike"), 12),
        (format!("melee --as '{BRUTE}' --weapon combat-knife"), 13),
        (format!("melee --as '{BRUTE}' --sb 6"), 15),
        (format!("shoot --as '{BRUTE}'"), 11),
        ("melee --as 'ws 40 s 40; weapons: Claws (1d10+4 R)' --talents 'crushing blow'".to_owned(), 11),
        ("melee --as 'genestealer crushing blow'".to_owned(), 19),
        ("melee --as 'genestealer sb +2'".to_owned(), 19),
    ] {
        assert_eq!(damage(&roll), expected, "{roll}");
    }
}

#[test]
fn a_gun_with_a_blade_needs_both_halves_of_two_weapon_wielder() {
    let blow = |kinds: &str, off_hand: &str| {
        format!(
            "dw melee --as 'ws 50 bs 50 s 40; talents: Two-Weapon Wielder {kinds}; weapons: chainsword' --off-hand {off_hand} --dice 80,80"
        )
    };
    for (kinds, off_hand) in
        [("(Melee)", "combat-knife"), ("", "bolt-pistol"), ("(Ballistic, Melee)", "bolt-pistol")]
    {
        assert_eq!(json(&blow(kinds, off_hand))["attacks"].as_array().map(Vec::len), Some(2), "{kinds}");
    }
    assert!(refusal(&blow("(Ballistic)", "combat-knife")).contains("Two-Weapon Wielder (Melee)"));
    assert!(refusal(&blow("(Ballistic)", "bolt-pistol")).contains("Two-Weapon Wielder (Melee)"));
    assert!(refusal(&blow("(Melee)", "bolt-pistol")).contains("Two-Weapon Wielder (Ballistic)"));
}

#[test]
fn a_core_skill_tests_its_own_characteristic() {
    let sheet = "ag 31 int 42 wp 53 per 64; skills: Medicae +10, Security, Interrogation +20, Psyniscience, Pilot (Flyers)";
    for (skill, needed) in [
        ("medicae", 52),
        ("security", 31),
        ("interrogation", 73),
        ("psyniscience", 64),
        ("pilot", 31),
        ("gamble", 21),
    ] {
        assert_eq!(
            json(&format!("dw test --as '{sheet}' --skill {skill} --dice 50"))["needed"],
            needed,
            "{skill}"
        );
    }
}

#[test]
fn what_might_change_a_roll_and_was_left_out_is_told_in_full() {
    let aside = "when it has fed on the flesh of a fallen foe in this round or the last it has Swift Attack";
    let sheet = format!("ws 40 t 40 ({aside}); weapons: Claws (1d10+4 R); gear: rope");
    for roll in [
        "dw test --skill ws --as",
        "dw melee --as",
        "dw damage --weapon 1d10 --target",
        "odds damage --weapon 1d10 --target",
    ] {
        let reply = text(&format!("{roll} '{sheet}'"));
        assert!(reply.contains(&format!("Not applied: {aside}")) && !reply.contains("rope"), "{reply}");
    }
}
