use proptest::prelude::*;

use super::Sheet;
use crate::testing::seeded;
use crate::text::Cursor;
use crate::wfrp3::testing::sheet;

const SLAYER: &str = "strength 5w toughness 4 agility 3 intelligence 2 willpower 3 fellowship 2 threshold 14 fortune 3 stance r1 track c1..r3; \
    skills: weapon skill 1, resilience 1; weapons: great weapon; armour: leather; cards: troll-feller strike; defend: parry, dodge";

#[track_caller]
fn spelled(typed: &str) -> String {
    let read = sheet(typed).unwrap();
    assert_eq!(sheet(&read.to_string()).as_ref(), Ok(&read), "{read}");
    read.to_string()
}

#[test]
fn a_whole_sheet_is_printed_as_it_reads() {
    assert_eq!(
        spelled(SLAYER),
        "strength 5w toughness 4 agility 3 intelligence 2 willpower 3 fellowship 2 threshold 14 fortune 3 stance r1 track c1..r3; \
         skills: weapon-skill 1, resilience 1; weapons: Great Weapon; armour: Leather; cards: Troll-Feller Strike; defend: parry, dodge"
    );
    assert_eq!(
        spelled("Toughness: 4, soak 2, wounds 12, defense 1"),
        "toughness 4 soak 2 threshold 12 defence 1"
    );
}

#[test]
fn punctuation_between_parts_is_optional() {
    let bare = "St 5w To 4 Ag 3 Int 2 WP 3 Fel 2 skills weapon skill 1 resilience weapons great weapon armour leather armour \
        threshold 14 cards troll feller defend parry dodge fortune 3 stance reckless 1 track c1-r3";
    assert_eq!(sheet(bare), sheet(SLAYER));
}

#[test]
fn weapons_armour_and_cards_can_be_written_out() {
    let typed = "ag 4; weapons: Longbow 5/3 ranged pierce 1, spear (5/2), fast, 4/4 vicious, pistol pierce 2; armour: Hide 0/2, buckler; \
        cards: Jab (1S +1; 2N \"off, (balance\"; recharge 2), improved parry";
    assert_eq!(
        spelled(typed),
        "agility 4; weapons: Longbow (5/3 ranged pierce 1), Spear (5/2 fast), 4/4 vicious, Pistol (6/2 ranged pierce 2); \
         armour: Hide (0/2), Buckler; cards: Jab (1S +1 damage; 2N \"off, (balance\"; recharge 2), improved parry"
    );
}

#[test]
fn armour_adds_up_unless_its_total_is_typed() {
    let totals = |typed| sheet(typed).map(|sheet| (sheet.defence(), sheet.soak())).unwrap();
    assert_eq!(totals("toughness 4; armour: mail shirt, buckler"), (2, 2));
    assert_eq!(totals("toughness 4 soak 5; armour: mail shirt, buckler"), (2, 5));
    assert_eq!(totals("orc armour: full plate, round shield"), (2, 6));
}

#[test]
fn a_change_adds_to_a_list_but_replaces_armour() {
    let changed = |change| {
        let library = crate::wfrp3::testing::library();
        Sheet::read(sheet(SLAYER).ok(), Cursor::new(change), &library).unwrap()
    };
    for (change, result) in [
        ("cards: mighty swing, troll feller", "cards: Mighty Swing, Troll-Feller Strike;"),
        ("cards: mighty swing", "cards: Troll-Feller Strike, Mighty Swing;"),
        ("cards: no troll, No Mercy (1S +1)", "cards: No Mercy (1S +1 damage);"),
        ("weapons: pistol", "weapons: Pistol, Great Weapon;"),
        ("weapons: pistol, no great weapon", "weapons: Pistol;"),
        ("weapons: great weapon pierce 1", "weapons: Great Weapon (7/2 pierce 1);"),
        ("armour: mail shirt", "armour: Mail Shirt;"),
        ("armour: +buckler", "armour: Leather, Buckler;"),
        ("skills: no resilience", "skills: weapon-skill 1;"),
    ] {
        assert!(format!("{};", changed(change)).contains(result), "{change}: {}", changed(change));
    }
    assert_eq!(changed("weapons: none").weapons, []);
    assert_eq!(changed("skills: charm 2, resilience 0").skills.values().collect::<Vec<_>>(), [&1, &2]);
}

#[test]
fn what_the_bot_does_not_apply_is_kept_and_named() {
    let typed = "toughness 3 threshold 9 henchmen 4; skills: tradecraft 1; talents: Quick Wits; weapons: Flail 7/3 vicious";
    let unapplied = ["tradecraft 1", "Quick Wits", "vicious (Flail)", "threshold (henchmen have none)"];
    assert_eq!(sheet(&spelled(typed)).unwrap().unapplied(), unapplied);
    assert_eq!(sheet("orc henchmen 3").unwrap().unapplied(), [""; 0]);
}

#[test]
fn a_refusal_names_its_cause() {
    let cases = [
        ("toughness 4 wobbly 2 soak 1 tering", "“wobbly” and “tering”"),
        ("toughness 4 treshold 9", "threshold"),
        ("soak 2", "toughness"),
        ("strength 4 strength 5", "twice"),
        ("strength 4; skills: athletcs 1", "athletics"),
        ("strength 4; weapons: grate weapon", "great-weapon"),
        ("strength 4; weapons: boltgun", "Deathwatch"),
        ("strength 4; cards: 1S +1", "brackets"),
        ("strength 4 stance r3 track c1..r2", "off the track"),
        ("strength 4; defend: duck", "duck"),
    ];
    for (typed, cause) in cases {
        let refusal = sheet(typed).unwrap_err();
        assert!(refusal.message().contains(cause), "{typed}: {refusal}");
    }
    assert!(
        sheet(&format!("strength 4; notes: {}", "a".repeat(4_000))).unwrap_err().message().contains("4,000")
    );
}

#[test]
fn a_sheets_first_words_tell_its_game() {
    let is_wfrp3 = |typed| Sheet::starts(Cursor::new(typed));
    assert_eq!(["strength 5", "St 4w", "ag 3 to 3", "toughness 4", "soak 2"].map(is_wfrp3), [true; 5]);
    assert_eq!(
        ["strength 42", "ag 40", "toughness bonus 8", "armour 8", "wounds 9", "power armour"].map(is_wfrp3),
        [false; 6]
    );
}

const WORDS: &str = "strength 4w( ?[;,.]? ?(to [1-9]|ag 3ww|soak [0-3]|defence [0-2]|henchmen 2|threshold 9|nemesis|ace 1/2/0|stance c1|track c2..r1|power 2|\
    skills:|charm|ride 2|juggling|weapons:|pistol|Axe 5/3|[(]4/-[)]|slow|armour:|robes|Hide 0/1|cards:|riposte|dodge|Jab [(]1S [+]1; 1N trip[)]|defend:|none|improved block|\
    notes:|no|\"a, b\"|[+()\"])){0,8}";

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn whatever_is_accepted_prints_as_text_that_reads_the_same(typed in WORDS) {
        if let Ok(read) = sheet(&typed) {
            prop_assert_eq!(sheet(&read.to_string()), Ok(read));
        }
    }
}
