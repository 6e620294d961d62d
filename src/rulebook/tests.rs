use super::*;
use crate::deathwatch::{Profiles, Sheet, Weapon};
use crate::text::Choice;

fn file(text: &str) -> Result<ServerRules, crate::refusal::Refusal> {
    RulesFile(text.to_owned()).alone()
}

#[test]
fn everything_built_in_reads_under_both_sets_of_profiles() {
    let server_rules = ServerRules::default();
    for library in Profiles::ALL.iter().map(|&profiles| server_rules.library(profiles)) {
        for (entry, name) in
            library.all_entries().flat_map(|entry| entry.names().map(move |name| (entry, name)))
        {
            let (_, found) = library.find_any(entry.kind, name).unwrap();
            assert_eq!(found.map(|found| &found.name), Some(&entry.name));
        }
    }
    assert_eq!(server_rules.all_presets().count(), 5);
    assert_eq!(
        server_rules.find::<Weapon>("bolter pen 6", Profiles::Errata).unwrap().profile.to_string(),
        "1d10+9 pen 6 rof S/3/- range 100 explosive bolt tearing clip 28 reload full"
    );
}

#[test]
fn a_homebrew_name_cannot_capture_a_typed_profile() {
    let server_rules = file("version = 1\n[targets]\narmour = 'tb 99'").unwrap();
    assert_eq!(
        server_rules.find::<Sheet>("armour 8 tb 4", Profiles::Core).unwrap().profile.defences(),
        "armour 8 tb 4"
    );
}

#[test]
fn a_sheet_is_found_by_whole_words_of_its_name_or_their_plural() {
    let name = |typed| {
        ServerRules::default().find::<Sheet>(typed, Profiles::Core).map(|named| named.identity.name.unwrap())
    };
    for (typed, found) in
        [("tyrant", "Hive Tyrant"), ("Hormagaunts horde 30", "Hormagaunt"), ("fire warriors", "Fire Warrior")]
    {
        assert_eq!(name(typed).as_deref(), Ok(found));
    }
    assert!(name("warriors").unwrap_err().message().contains("fire-warrior or tyranid-warrior"));
}

#[test]
fn every_option_reads_back_every_value_that_it_offers() {
    for &option in RuleOption::ALL {
        for (value, help) in option.values() {
            assert_eq!(
                HouseRules::default().with(&format!("{option} = {value}")).unwrap().get(option),
                value
            );
            assert!(!help.is_empty());
        }
    }
    assert!(HouseRules::default().with("fury=off stray").is_err());
    assert!(HouseRules::default().with("fury=off fury=critical").is_err());
}

#[test]
fn a_file_written_by_hand_may_use_numbers_lists_and_from() {
    let server_rules =
        file("version = 1\n[presets.a]\nfrom = 'errata'\nassumed_soak = 4\nseverities = [1, 3]").unwrap();
    let rules = &server_rules.preset(server_rules.preset_in([])).unwrap().rules;
    assert_eq!(
        rules.changes_from(&HouseRules::default()),
        "profiles=errata fury=extra-die assumed-soak=4 severities=1,3"
    );
}

#[test]
fn a_faulty_file_is_refused_at_its_line() {
    for (text, line, cause) in [
        ("", 1, "version = 1"),
        ("\nversion = 2\nnew = 1", 2, "Update Genericus"),
        ("version = '1'", 1, "version = 1"),
        ("version = 1\r\n[weapons]\r\nOld Faithful = 'boltgun'\r\n", 3, "\"Old Faithful\" ="),
        ("version = 1\n[cards]\nJab = ''", 3, "Jab is empty"),
        ("version = 1\n\n[wepons]", 3, "wepons"),
        ("version = 1\nuse = 'nothing'", 2, "No preset"),
        ("version = 1\n[presets.core]", 2, "built in"),
        ("version = 1\n[presets.a]\nfury = 'maybe'", 3, "extra-roll"),
        ("version = 1\n[targets]\n'A b' = 'tb 1'\n[hidden-targets]\nab = 'tb 2'", 5, "twice"),
    ] {
        let refusal = file(text).unwrap_err();
        assert!(
            refusal.option() == Some(&format!("line {line}")) && refusal.message().contains(cause),
            "{text}: {refusal}"
        );
    }
}

#[test]
fn a_weapon_cannot_be_removed_from_under_a_sheet() {
    let text = "version = 1\n[weapons]\nFaith = 'boltgun pen 9'\n[targets]\nAbel = 'bs 40; weapons: faith'\nCain = 'bs 40; notes: faith'";
    let mut server_rules = file(text).unwrap();
    assert!(server_rules.remove_homebrew(None, "faith").unwrap_err().message().contains("sheet of Abel."));
    server_rules.remove_homebrew(None, "abel").unwrap();
    server_rules.remove_homebrew(None, "faith").unwrap();
}

#[test]
fn a_built_in_sheet_carries_the_tables_own_version_of_a_weapon() {
    let pen = |server_rules: &ServerRules, profiles| {
        let used = super::Notes::default();
        let sheet = server_rules
            .library(profiles)
            .noting_in(&used)
            .find::<crate::deathwatch::Sheet>("marine")
            .unwrap()
            .profile;
        let used = used.into_entries();
        let is_noted = |name: &str| used.entries(super::Kind::Weapon).any(|kept| kept.name == name);
        assert!(sheet.weapons.iter().all(|arm| is_noted(&arm.name)));
        sheet.weapons[0].weapon.pen
    };
    let (plain, own) =
        (ServerRules::default(), file("version = 1\n[weapons]\nBoltgun = 'boltgun pen 9'").unwrap());
    let tables = [
        (&plain, Profiles::Core),
        (&own, Profiles::Core),
        (&plain, Profiles::Errata),
        (&plain, Profiles::Core),
    ];
    assert_eq!(tables.map(|(server_rules, profiles)| pen(server_rules, profiles)), [5, 9, 4, 5]);
}

#[test]
fn a_sheets_numbers_tell_its_game() {
    use super::{Kind, System};
    let server_rules = ServerRules::default();
    let game = |text| server_rules.library(Profiles::Core).system_of(Kind::Sheet, text);
    for text in [
        "Marsh Brute St 5 (4) To 5 (2) Ag 3 (1) Int 2 WP 3 Fel 1 A/C/E 5/1/1 Wounds 14 Stance R2",
        "Ork Boss St 5 (4) To 5 (2) Ag 3 (1)",
        "STR 4 TOU 4 AGIL 3 DMG 5 Soak 2 Wounds 12 A 6 C 1 E 2",
        "wounds 12 toughness 4 wobbly",
        "toughness 40 soak 2",
        "threshold +1",
    ] {
        assert_eq!(game(text), System::Wfrp3, "{text}");
    }
    for text in [
        "Toughness – 44, Wounds 23/23",
        "Orc Chief WS 40 BS 20 S 45 T 45 Ag 30",
        "armour 3 int 10 fel 5; notes: soak 2, up to 3",
        "hormagaunt; traits: leaps up to 3 metres",
    ] {
        assert_eq!(game(text), System::Deathwatch, "{text}");
    }
}

#[test]
fn pasted_text_is_of_deathwatch_whatever_its_name() {
    use super::{Kind, System};
    let block = "WS BS S T Ag Int Per WP Fel 40 20 46 45 30 20 25 25 20 Wounds: 15";
    for (kind, text, system) in [
        (Kind::Weapon, "Great Weapon Melee - 2d10 R 2 Unwieldy 7kg 70 Scarce", System::Deathwatch),
        (Kind::Weapon, "Unarmed (1d5+2 I; Primitive)", System::Deathwatch),
        (Kind::Weapon, "great weapon pierce 1", System::Wfrp3),
        (Kind::Sheet, &format!("Orc Warlord {block}"), System::Deathwatch),
        (Kind::Sheet, &format!("Nemesis Engine {block}"), System::Deathwatch),
        (Kind::Sheet, "orc nemesis", System::Wfrp3),
    ] {
        let mut server_rules = ServerRules::default();
        server_rules.add_homebrew(kind, "Mine", text, None).unwrap();
        assert_eq!(server_rules.library(Profiles::Core).system_of(kind, "mine"), system, "{text}");
    }
}
