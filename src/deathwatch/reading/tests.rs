use proptest::prelude::*;

use super::{Reading, WeaponName};
use crate::deathwatch::{Characteristic, Fighter, Location, Sheet, Weapon};
use crate::refusal::Refusal;
use crate::testing::{library, profile, seeded};

pub(super) fn read_weapon(text: &str, reading: Reading) -> Result<(Weapon, WeaponName), Refusal> {
    Weapon::read(text, &library(), reading)
}

pub(super) fn read_sheet(text: &str, reading: Reading) -> Result<Sheet, Refusal> {
    Sheet::read(None, text, &library(), reading).map(|(sheet, _)| sheet)
}

#[track_caller]
fn sheet(text: &str) -> Sheet {
    profile(text).unwrap_or_else(|refusal| panic!("{text}: {refusal}"))
}

/// Each line of `table` that is not blank, cut at `=>`.
pub(super) fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let cut = |line| str::split_once(line, "=>").expect("a row has two sides");
    table
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(cut)
        .map(|(left, right)| (left.trim(), right.trim()))
}

/// Fails with every row that `actual` gets wrong.
#[track_caller]
fn check(table: &str, actual: impl Fn(&str) -> String, agrees: impl Fn(&str, &str) -> bool) {
    let results = rows(table).map(|(text, wanted)| (text, actual(text), wanted));
    let wrong = results.filter(|(_, found, wanted)| !agrees(found, wanted));
    let wrong: Vec<_> =
        wrong.map(|(text, found, wanted)| format!("{text}\n   is {found}\n  not {wanted}")).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn weapon_text(text: &str, reading: Reading) -> String {
    match read_weapon(text, reading) {
        Ok((weapon, WeaponName::None)) => weapon.to_string(),
        Ok((weapon, WeaponName::Label(label))) => format!("{label}: {weapon}"),
        Ok((weapon, WeaponName::Listed { name, .. })) => format!("[{name}] {weapon}"),
        Err(refusal) => format!("refused: {refusal}"),
    }
}

fn sheet_text(text: &str) -> String {
    profile::<Sheet>(text).map_or_else(|refusal| format!("refused: {refusal}"), |sheet| sheet.to_string())
}

fn refuses_with(found: &str, words: &str) -> bool {
    found.starts_with("refused") && words.split(" & ").all(|word| found.contains(word))
}

#[test]
fn weapons_read_as_the_books_print_them() {
    check(include_str!("examples/weapons.txt"), |text| weapon_text(text, Reading::Typed), str::eq);
}

#[test]
fn sheets_read_as_the_books_print_them() {
    check(include_str!("examples/sheets.txt"), sheet_text, str::eq);
}

#[test]
fn every_example_prints_as_text_that_reads_back_to_it() {
    for (text, _) in rows(include_str!("examples/sheets.txt")) {
        assert_reads_back(&sheet(text));
    }
    for (text, _) in rows(include_str!("examples/weapons.txt")) {
        let (weapon, _) = read_weapon(text, Reading::Typed).unwrap();
        assert_eq!(read_weapon(&weapon.to_string(), Reading::Typed).unwrap().0, weapon);
    }
}

#[track_caller]
pub(super) fn assert_reads_back(sheet: &Sheet) {
    assert_eq!(read_sheet(&sheet.to_string(), Reading::Typed).as_ref(), Ok(sheet), "{sheet}");
    let mut whole = sheet.clone();
    // With every weapon written out, its text names none.
    whole.weapons.iter_mut().for_each(|arm| arm.reference = None);
    assert_eq!(read_sheet(&whole.to_string(), Reading::Typed).as_ref(), Ok(&whole), "{whole}");
}

#[test]
fn a_weapon_that_could_be_misread_is_refused_with_all_its_faults() {
    let table = "
        2d10+5 pen 5 tering wobbly                => “tering” and “wobbly” & tearing
        2d10+5 wobbly 3 pen 1d10 shiny            => “wobbly” and “shiny” & pen takes a plain number
        frag-missile Blast (1d10)                 => blast & 1d10 is dice
        Spore (30m; S/-/-; 1d10 I; Blast (1d5+1)) => blast & 1d5+1 is dice
        Sting (1d10+4 R; Pen 2; Toxic (2d10))     => toxic (2d10)
        Club (1d10 I; Pen 0; Primitive (7))       => primitive (7)
        2d10+5 pen 5 7                            => “7”
        2d10+5 5                                  => “5”
        boltgun full                              => “full”
        boltgun kraken                            => ammo:kraken
        boltgun pen 6 pen 7                       => pen twice
        boltgun pen -6                            => pen is 5 & -6
        1d10 range +10                            => no range to change
        boltgun (tering)                          => “tering” & tearing
        boltgun (pen 6, wobbly)                   => “wobbly”
        2d10 S/2                                  => rate of fire
        2d10 3/2/4                                => rate of fire
        2d6                                       => d10s or d5s
        1d10 melee rof S/2/4                      => no rate of fire
        1d10+SB range 10                          => Only a melee weapon
        boltgnu pen 6                             => No weapon & boltgun
        Tube Heavy 250m S/-/- † † 8 Full † 50 10 - => no damage dice
        pen 5                                     => damage dice
    ";
    check(table, |text| weapon_text(text, Reading::Typed), refuses_with);
}

#[test]
fn a_sheet_that_could_be_misread_is_refused_with_all_its_faults() {
    let table = "
        Armour 8, TB 10, Size (6)                       => Size (6) & hulking
        armour 8; traits: Size (Immense)                => “Immense” is not a size
        armour 8 wuonds 20 spiky; weapons: 1d10 tering  => “wuonds”, “spiky” and “tering” & wounds
        t 45 Unnatural Toughness (4)                    => multiplier
        toughness 4 soak 2                              => WFRP3
        armour 3 toughness 4                            => as tb
        ws 40; weapons: boltgnu                         => No weapon & boltgun
        space-marine; weapons: no lascannon             => no weapon called “lascannon”
        armour 35 vehicle tb 4                          => Remove tb
        hormagaunt horde 30 wounds 9                    => Remove wounds
        armour 3 wounds 5 critical 2                    => no Wounds are left
        Armour: Front 38, Side 36, Rear 24              => armour 38 vehicle
        hormagant (All 5)                               => Did you mean hormagaunt
        hormagant ws 45 bs 20 s 35 t 30 ag 55 wounds 9  => No creature is called & Did you mean hormagaunt
        Tyranid Warior: WS 55, BS 30, S 60, T 50, Ag 44 => Did you mean tyranid-warrior
        chaos-marin                                     => Did you mean chaos-marine
        marine tru grit ws 50 bs 50 s 40 t 40 ag 40     => “tru”
        marine wobbly t 50 wounds 20                    => “wobbly”
        natrual armour 3 tb 4 wounds 9                  => natural
        warboss wounds 40                               => No creature is called “warboss”
        Mire Runt WS 20 BS 25 T 31 wuonds 17            => “wuonds” & wounds
        t 40 Wuonds: 17                                 => “Wuonds” & wounds
        t 40 wounds 17 (xenso)                          => “xenso” & xenos
        ws +5                                           => no WS to change
        marine ws -50                                   => WS is 41 & -50
        Marsh Brute St 5 (4) To 5 (2) Ag 3 (1) Wounds 14 => That is a WFRP3 sheet
        wounds 20                                       => needs its armour
        WS BS S T Ag Int Per WP Fel 40 40 40 Wounds: 9  => 9 values & has 3
        WS BS S T Ag Int Per WP Fel (8) 20 20 40 40 30 30 30 30 30 => not clear & (8)
    ";
    check(table, sheet_text, refuses_with);
    let long = format!("armour 8; notes: {}", "x".repeat(4_000));
    assert!(read_sheet(&long, Reading::Typed).unwrap_err().message().contains("4,000"));
    assert_eq!(read_sheet(&long, Reading::Stored).unwrap().notes[0].len(), 4_000);
}

#[test]
fn what_the_first_release_stored_still_opens() {
    let weapons = "
        (2d10, +5) (pen = 5) · rof: 1/2/4 range 100 m x => 2d10+5 pen 5 rof S/2/4 range 100 explosive
        2 d10 - 2 pen+3 razor_sharp blast 0             => 2d10-2 pen 3 razor-sharp
        bolt heavy 1d10+3+10 twinlinked                 => 1d10+13 pen 0 rof S/-/- heavy bolt twin-linked
        lascannon no heavy no clip (pen 6)              => [Lascannon] 6d10+10 pen 6 rof S/-/- range 300 energy reload 2 full
        devourer heavy 2d10                             => [Devourer] 2d10 pen 0 rof -/-/6 range 30 rending heavy tearing living-ammunition storm
        pulse rifle (3d10+1)                            => [Pulse Rifle] 3d10+1 pen 4 rof S/2/4 range 150 energy clip 36
        meltagun (3d10+1, pen 9, overheats)             => [Meltagun] 3d10+1 pen 9 rof S/-/- range 20 energy melta overheats clip 6 reload 2 full
        meltagun volatile (1d10+9)                      => [Meltagun] 1d10+9 pen 13 rof S/-/- range 20 energy melta volatile clip 6 reload 2 full
        frag-grenade Blast (1d10)                       => [Frag Grenade] 2d10 pen 0 rof S/-/- explosive thrown blast 5
        krak-grenade Pen 1d10                           => [Krak Grenade] 3d10+4 pen 6 rof S/-/- explosive thrown
    ";
    check(weapons, |text| weapon_text(text, Reading::Stored), str::eq);
    let sheets = r#"
        armour (8) body (10) tb (8) unnatural (x2)  => armour 8 body 10 tb 8 unnatural 2
        ap 3 (horde 30) natural toughness bonus 3   => armour 3 natural tb 3 horde 30
        natural armour 8 torso 9 size - 10          => armour 8 body 9 natural tb 0 size -10
        Armour 8, TB 10, Size (6)                   => armour 8 tb 10; notes: "Size (6)"
        armour 8 size (20)                          => armour 8 tb 0 size +20
        bs 40; weapons: old faithful, boltgun       => armour 0 tb 0 bs 40; weapons: Boltgun; notes: "old faithful"
    "#;
    let stored = |text: &str| {
        read_sheet(text, Reading::Stored).map_or_else(|no| no.to_string(), |sheet| sheet.to_string())
    };
    check(sheets, stored, str::eq);
}

#[test]
fn bonuses_follow_the_characteristics() {
    use Characteristic::{Ag, S, T};
    for (text, each, bonus) in [
        ("space-marine s 42", S, 10),
        ("space-marine t 52", T, 10),
        ("space-marine t 52 tb 9", T, 9),
        ("space-marine tb 9 t 52", T, 9),
        ("genestealer s 50", S, 5),
        ("genestealer", Ag, 8),
        ("hive-tyrant", S, 18),
    ] {
        assert_eq!(sheet(text).bonus(each), Some(bonus), "{text}");
    }
    let daemon = sheet("armour 2 machine 3 t 45 unnatural 2 daemonic 2");
    let fighter = Fighter::from(daemon.clone());
    let toughness = |(felling, is_holy)| fighter.effects().toughness(felling, is_holy);
    assert_eq!([(0, false), (0, true), (1, false)].map(toughness), [16, 8, 8]);
    assert_eq!(daemon.armour(Location::Head), 5);
}

#[test]
fn xenos_is_inferred_where_the_sheet_shows_it_and_a_last_word_settles_it() {
    let block = "WS BS S T Ag Int Per WP Fel 40 30 40 40 30 20 30 30 10 Wounds: 20";
    for (text, is_xenos) in [
        ("t 40; Traits: Dark Sight Tyranid Fear 2".to_owned(), Some(true)),
        ("t 40; Traits: Quick Draw, Instinctive Behaviour (Feed)".to_owned(), Some(true)),
        ("t 40, Species: Kroot".to_owned(), Some(true)),
        ("Ork Nob WS 45 BS 20 S 50 T 50 Ag 30".to_owned(), Some(true)),
        (format!("Tau Pathfinder (Troops) Profile {block}"), Some(true)),
        (format!("{block} Weapons: Spines (20m; S/-/-; 1d10 R; Living Ammunition)"), Some(true)),
        (format!("{block} Special Rules Mob Rule: It is bold among its own kind."), Some(true)),
        (format!("Imperial Guardsman {block}"), Some(false)),
        (format!("{block} Armour: Astartes Power Armour (All 8)"), Some(false)),
        (format!("{block} Traits: Daemonic (TB 8)"), Some(false)),
        ("chaos-marine; gear: Tyranid".to_owned(), Some(false)),
        (format!("Ork Hunter {block}"), None),
        (
            format!(
                "{block} Skills: Forbidden Lore (Xenos). Talents: Hatred (Tyranids), Hatred Xenos, Enemy Tyranid"
            ),
            None,
        ),
        (format!("{block} Special Rules Zeal: It hates all that is xenos"), None),
        (format!("{block} Gear: rope (frayed"), None),
        (format!("{block} Weapons: Claws (1d10+4 R)."), None),
    ] {
        let known = |text: &str| {
            Some(sheet(text)).filter(|sheet| !sheet.may_be_xenos()).map(|sheet| sheet.is_xenos())
        };
        assert_eq!(known(&text), is_xenos, "{text}");
        assert_eq!(known(&sheet(&text).to_string()), is_xenos, "{text}");
        assert_eq!(known(&format!("{text}; xenos")), Some(true), "{text}");
        assert_eq!(known(&format!("{text}; not xenos")), Some(false), "{text}");
        assert_eq!(known(&format!("{text}; xenos; not xenos")), Some(false), "{text}");
    }
}

#[test]
fn a_skill_is_trained_or_halved_or_refused() {
    let marine = sheet(
        "space-marine s 43 int 35; skills: Medicae (Int) +10, Drive (Ground Vehicle) (Ag), awareness +20",
    );
    let needed = |skill| marine.skill(skill).map(|aptitude| aptitude.value).ok();
    let skills = ["dodge", "awareness", "medicae", "drive", "logic", "strength", "climb", "tech-use"];
    assert_eq!(
        skills.map(needed),
        [Some(41), Some(61), Some(45), Some(41), Some(17), Some(63), Some(41), None]
    );
    assert_eq!(
        sheet("chaos-marine").parry().map(|(needed, arm)| (needed, arm.name.clone())),
        Some((60, "Chainsword".into()))
    );
    assert_eq!((sheet("terminator").dodge(), sheet("hormagaunt").parry()), (None, None));
}

const NUMBERS: &str = "(space-marine|ork-boy|genestealer|hormagaunt horde [1-9]0|tank|armour [0-9]( head [0-9])?( legs [0-9])?|Armour: Hide \\(All 3, Body [0-9], Horde 4\\))\
    ( ws [1-9]5)?( s [1-9]2( \\(12\\))?)?( t [1-9]1)?( sb [0-9])?( unnatural-agility [1-3])?( power-armour( \\+30)?)?( daemonic( [1-3]| \\(TB 9\\)))?\
    ( machine [0-4])?( natural)?( critical [0-3])?( fate [0-4])?( field [0-3]0)?( defend (none|best))?( Fear 2 \\(Frightening\\))?";
const LISTS: &str = "(; skills: (dodge \\+20|Climb \\(Ag\\)|Lore \\(Xenos, War\\) \\(Int\\) \\+10|tracking)(, awareness)?)?\
    (; weapons: (boltgun( \\+2| pen 6, no tearing)?|chainsword( 1d10\\+9)?|Storm \\(1d5\\+SB R\\)|Bolt Thrower \\(30m; 2d10 I; no bolt; Smoke \\(3\\)\\)|claws 1d10, pen 3|2d10 rof S/2/-)(, power fist)?)?\
    (; traits: (true grit|Mighty Shot|Natural Weapons|Dark Sight|Size \\(Puny\\))(, \"odd; one\")?)?";

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_sheet_prints_as_text_that_reads_back_to_it(numbers in NUMBERS, lists in LISTS) {
        let found = profile::<Sheet>(&format!("{numbers}{lists}"));
        prop_assume!(found.is_ok());
        assert_reads_back(&found.unwrap());
    }
}
