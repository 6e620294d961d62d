use proptest::prelude::*;
use proptest::sample::select;

use super::Sheet;
use crate::testing::seeded;
use crate::text::Cursor;
use crate::wfrp3::testing::{library, sheet};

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
    let changed = |change| Sheet::read(sheet(SLAYER).ok(), Cursor::new(change), &library()).unwrap();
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
    let typed = "toughness 3 threshold 9 henchmen 4; skills: juggling 1; talents: Quick Wits; weapons: Flail 7/3 vicious";
    let unapplied = ["juggling 1", "Quick Wits", "vicious (Flail)", "threshold (henchmen have none)"];
    assert_eq!(sheet(&spelled(typed)).unwrap().unapplied(), unapplied);
    assert_eq!(sheet("orc henchmen 3").unwrap().unapplied(), [""; 0]);
}

#[test]
fn a_refusal_names_its_cause() {
    let cases = [
        ("toughness 4 wobbly 2 soak 1 tering", "“wobbly” and “tering”"),
        ("toughness 4 treshold 9", "threshold"),
        ("toughness 4 wobbly A 6 C 1 E 2", "“wobbly”"),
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

const BRUTE: &str = "strength 5 toughness 5 agility 3 intelligence 2 willpower 3 fellowship 1 soak 2 threshold 14 defence 1 damage 4 ace 5/1/1 stance r2";

#[test]
fn a_creature_is_read_as_the_books_print_it() {
    let line = "St 5 (4) To 5 (2) Ag 3 (1) Int 2 WP 3 Fel 1 A/C/E 5/1/1 Wounds 14 Stance R2";
    let table = "St To Ag Int WP Fel A/C/E Wounds Stance";
    let row = "5 (4) 5 (2) 3 (1) 2 3 1 5/1/1 14 R2";
    for (typed, name) in [
        (line.to_owned(), None),
        (format!("Marsh Brute {line}"), Some("Marsh Brute")),
        (format!("Orc Warboss: {line}"), Some("Orc Warboss")),
        (format!("Lord of Power – {line}"), Some("Lord of Power")),
        (format!("Name: Old Tom\n{line}"), Some("Old Tom")),
        (format!("Marsh Brute\n{table}\n{row}"), Some("Marsh Brute")),
        (format!("{table}\nMarsh Brute {row}"), Some("Marsh Brute")),
        (
            "Brute STR 5 TOU 5 AGIL 3 INT 2 WP 3 FEL 1 DMG 4 Soak 2 Def 1 Wounds 14/14 A 5 C 1 E 1 Stance R2"
                .to_owned(),
            Some("Brute"),
        ),
    ] {
        assert!(Sheet::starts(Cursor::new(&crate::text::plain(&typed))), "{typed}");
        let found = library().find::<Sheet>(&typed).unwrap_or_else(|refusal| panic!("{typed}: {refusal}"));
        assert_eq!(
            (found.profile.to_string().as_str(), found.identity.name.as_deref()),
            (BRUTE, name),
            "{typed}"
        );
    }
}

#[test]
fn a_remark_is_kept_and_brackets_that_hold_parts_are_read() {
    for (typed, meant) in [
        ("to 4 soak 2 (thick hide) wounds 12", r#"toughness 4 soak 2 threshold 12; notes: "thick hide""#),
        ("to 4 (soak 2) (to 6 at night)", r#"toughness 4 soak 2; notes: "to 6 at night""#),
        (
            "Tom (a ferryman) to 4 wounds 9/12",
            r#"toughness 4 soak 0 threshold 12; notes: "the 9 in wounds 9/12", "a ferryman""#,
        ),
        ("Tom (nemesis) to 4 wounds 12", "toughness 4 soak 0 threshold 12 nemesis"),
        (
            "Career: Rat Catcher Rank 1 St 3■ Fatigue 0",
            r#"strength 3w soak 0; notes: "career Rat Catcher", "rank 1""#,
        ),
        (
            "st 3; weapons: pistol (stolen); skills: Athletics (St) 2",
            r#"strength 3 soak 0; skills: athletics 2; weapons: Pistol; notes: "pistol: stolen""#,
        ),
    ] {
        assert_eq!(spelled(typed), meant);
    }
}

#[test]
fn a_misspelt_name_is_no_label() {
    for (typed, hint) in [
        ("orcc threshold 20", "orc?"),
        ("Orcc toughness 5 soak 2 threshold 12", "orc?"),
        ("gutter runer st 4 to 4 ag 5", "gutter-runner?"),
        ("orc nemsis toughness 6", "nemesis?"),
        ("strenght 5 toughness 4 threshold 9", "strength?"),
        ("ogre toughness 4", "ogre"),
        ("Marsh Brute to 4 treshold 9", "threshold?"),
        ("st 3; weapons: pistol (fsat)", "fast?"),
    ] {
        let refusal = sheet(typed).map(|sheet| sheet.to_string()).unwrap_err();
        assert!(refusal.message().contains(hint), "{typed}: {refusal}");
    }
    for name in ["orc", "orcs", "runner"] {
        assert!(sheet(&format!("{name} st 1 to 1 ag 1 threshold 9")).unwrap().damage.is_some(), "{name}");
    }
}

#[test]
fn a_sign_is_a_change_and_a_dash_with_a_space_is_none() {
    for (signed, plain) in [
        ("orc threshold +1", "orc threshold 15"),
        ("orc st +1 to -2 soak +1 defence -1 damage +2", "orc st 6w to 3w soak 3 defence 0 damage 7"),
        ("orc ace +1/+0/-1 fortune +2", "orc ace 7/1/1 fortune 2"),
        ("orc Strength – 4, threshold - 9", "orc st 4 threshold 9"),
        ("orc skills: charm +2; st +1", "orc st 6w; skills: charm 2"),
        (
            "orc weapons: pistol pierce +1 damage +1 threshold -1",
            "orc threshold 13; weapons: pistol pierce 2 dr 7",
        ),
        ("orc armour: full plate; soak +1", "orc soak 6; armour: full plate"),
        ("orc talents: frenzy, st +1", r#"orc notes: frenzy, "st +1""#),
        ("to 4 damage +5", "to 4 damage 5"),
    ] {
        assert_eq!(spelled(signed), spelled(plain), "{signed}");
    }
    assert!(sheet("orc willpower +1").unwrap_err().message().contains("no willpower to change"));
    assert!(sheet("orc agility -4").unwrap_err().message().contains("change to its 3"));
    let stored = library().reading(crate::text::Reading::Stored);
    assert!(stored.find::<Sheet>("orc willpower +1").is_ok());
}

const WORDS: &str = "strength 4w( ?[;,.]? ?(to [1-9]|ag 3ww|soak [0-3]|defence [0-2]|henchmen 2|threshold 9|nemesis|ace 1/2/0|A 1 C 2 E 0|to [+]1|wounds 9/12|rank 2|name:|stance c1|track c2..r1|power 2|\
    skills:|charm|ride 2|juggling|weapons:|pistol|Axe 5/3|[(]4/-[)]|slow|armour:|robes|Hide 0/1|cards:|riposte|dodge|Jab [(]1S [+]1; 1N trip[)]|defend:|none|improved block|\
    notes:|no|\"a, b\"|[+()\"])){0,8}";

/// The ways to label each of the brute's values.
const VALUES: [(&[&str], &[&str]); 12] = [
    (&["St", "STR", "Strength"], &["5"]),
    (&["To", "TOU", "Toughness"], &["5"]),
    (&["Ag", "AGIL", "Agility"], &["3"]),
    (&["Int", "Intelligence"], &["2"]),
    (&["WP", "Will Power"], &["3"]),
    (&["Fel", "Fellowship"], &["1"]),
    (&["Soak"], &["2"]),
    (&["Wounds", "Wound Threshold"], &["14", "14/14"]),
    (&["Def", "Defense"], &["1"]),
    (&["DMG", "Damage"], &["4"]),
    (&["A/C/E"], &["5/1/1"]),
    (&["Stance"], &["R2", "Reckless 2"]),
];

const REMARKS: [&str; 5] = [
    "soak 4 against fire",
    "+1 damage when charging",
    "two black dice in daylight",
    "St 7 while enraged",
    "ignores armour",
];

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn in_any_layout_each_value_is_read_and_a_remark_about_rules_is_owned_up_to_whole(
        order in Just((0..VALUES.len()).collect::<Vec<_>>()).prop_shuffle(),
        spellings in prop::array::uniform12(0..6_usize),
        name in select(&["", "Marsh Brute ", "Marsh Brute\n", "Name: Brute; "][..]),
        (tie, gap) in (select(&[" ", ": ", " – ", " = "][..]), select(&[" ", ", ", "\n", "; ", " | "][..])),
        (remark, place) in (select(&REMARKS[..]), 0..=VALUES.len()),
    ) {
        let part = |(index, &which): (usize, &usize)| {
            let [label, value] = [VALUES[which].0, VALUES[which].1].map(|ways| ways[spellings[which] % ways.len()]);
            let remark = if index == place { format!(" ({remark})") } else { String::new() };
            format!("{label}{tie}{value}{remark}")
        };
        let parts: Vec<_> = order.iter().enumerate().map(part).collect();
        let talent = if place == VALUES.len() { format!("; talents: \"{remark}\"") } else { String::new() };
        let typed = format!("{name}{}{talent}", parts.join(gap));
        let found = sheet(&typed).map_err(|refusal| TestCaseError::fail(format!("{typed}: {refusal}")))?;
        prop_assert!(Sheet::starts(Cursor::new(&crate::text::plain(&typed))), "{}", typed);
        prop_assert_eq!(found.to_string(), format!("{BRUTE}; notes: \"{remark}\""), "{}", typed);
        prop_assert_eq!(found.rules_in_notes(), [remark]);
    }

    #[test]
    fn whatever_is_accepted_prints_as_text_that_reads_the_same(typed in WORDS) {
        if let Ok(read) = sheet(&typed) {
            prop_assert_eq!(sheet(&read.to_string()), Ok(read));
        }
    }
}
