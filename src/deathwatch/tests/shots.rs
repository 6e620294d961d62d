use super::*;
use crate::testing::assert_close;

#[test]
fn each_quality_and_round_does_what_the_rules_say() {
    let (plain, bare) = (FireOrder::at(50), BARE);
    let aimed = FireOrder { aim: Some(Aim::Half), ..plain };
    let close = FireOrder { range: Some(Range::Short), ..plain };
    for (weapon, target, with, order, faces, wounds) in [
        ("1d10 accurate", bare, "dos-floor=off", &aimed, "30,1,10,10", 21),
        ("1d10 accurate", bare, "", &aimed, "50,9,1", 11),
        ("1d10 accurate pistol", bare, "dos-floor=off", &aimed, "30,1", 1),
        ("1d10 accurate heavy", bare, "dos-floor=off", &aimed, "30,1", 1),
        ("1d5+1", bare, "fury=extra-die", &plain, "50,10,50,7", 13),
        (
            "1d10 scatter",
            bare,
            "dos-floor=off",
            &FireOrder { range: Some(Range::PointBlank), ..plain },
            "40,1,2,3",
            6,
        ),
        ("1d10 pen 1 scatter", "armour 3", "", &FireOrder { range: Some(Range::Long), ..plain }, "40,9", 4),
        ("1d10 living ammunition", bare, "", &FireOrder::at(100), "99,9", 9),
        ("1d10 accurate", bare, "", &plain, "10,9", 9),
        ("1d10+9 felling 1", "armour 0 tb 15 unnatural 3", "", &plain, "50,5", 4),
        ("1d10+9 felling 5", "armour 0 tb 8 unnatural 2", "", &plain, "50,5", 10),
        ("1d10 pen 3 razor sharp", "armour 6", "", &plain, "30,5", 5),
        ("1d10 pen 3 razor sharp", "armour 6", "", &plain, "31,5", 2),
        ("1d10+3+10", "space-marine armour 2", "", &plain, "44,5", 8),
        ("1d10+13", "space-marine head 2", "", &plain, "44,7", 2),
        ("1d10 melta", bare, "", &close, "60,5,6", 11),
        ("1d10 twin-linked", bare, "", &plain, "50,5,6", 11),
        ("1d10 proven 4 tearing", bare, "fury=extra-die", &plain, "50,1,10,50,2", 14),
        ("1d10 volatile", bare, "", &plain, "50,10,3", 13),
        ("2d10", bare, "fury=extra-die fury-count=per-die", &plain, "50,10,10,51,50,3", 23),
        ("1d10", "armour 0 xenos", "fury-confirm=20%", &plain, "50,10,21", 10),
        ("1d10", "armour 30 vehicle", "fury=critical", &plain, "50,10", 0),
        ("1d10 flame range 4", "armour 5 tb 0 horde 20", "", &plain, "2,6,5,6", 2),
        ("1d10 explosive blast 2 devastating 1", "armour 5 horde 20", "", &plain, "50,6,5,6", 5),
    ] {
        assert_eq!(
            rolled(&bout(weapon, target, with).fired(order).unwrap(), faces).total(),
            wounds,
            "{weapon} on {target}"
        );
    }
    for (weapon, ammo, loaded) in [
        (
            "boltgun",
            Ammo::Kraken,
            "2d10+5 pen 8 rof S/2/4 range 150 explosive bolt tearing clip 28 reload full",
        ),
        (
            "boltgun",
            Ammo::MetalStorm,
            "2d10+3 pen 3 rof S/2/4 range 100 explosive bolt tearing blast 2 clip 28 reload full",
        ),
        (
            "boltgun",
            Ammo::Vengeance,
            "2d10+5 pen 9 rof S/2/4 range 100 explosive bolt tearing felling 1 clip 28 reload full",
        ),
        (
            "heavy-bolter",
            Ammo::Hellfire,
            "2d10+10 pen 6 rof S/-/- range 150 explosive heavy bolt tearing blast 3 clip 60 reload full",
        ),
    ] {
        assert_eq!(arm(weapon).weapon.loaded(Some(ammo)).unwrap().to_string(), loaded);
    }
}

#[test]
fn talents_change_the_number_needed() {
    let (plain, called) = (FireOrder::at(50), Some(Location::Head));
    let extreme = FireOrder { range: Some(Range::Extreme), ..plain };
    for (actor, weapon, order, needed) in [
        ("talents: deadeye shot", "boltgun", FireOrder { called, ..plain }, 40),
        ("talents: deadeye shot, sharpshooter", "boltgun", FireOrder { called, ..plain }, 50),
        ("talents: marksman", "boltgun", extreme, 50),
        ("talents: marksman", "boltgun", FireOrder { range: Some(Range::Short), ..plain }, 60),
        ("talents: bolter mastery", "boltgun", plain, 60),
        ("talents: bolter mastery", "lascannon", plain, 50),
        ("", "1d10 gyro-stabilised", extreme, 40),
    ] {
        let attack = Bout { actor, ..bout(weapon, BARE, "") }.fired(&order).unwrap();
        assert_eq!(attack.first().delivery.to_hit().unwrap().test.needed(), needed, "{actor} with {weapon}");
    }
}

#[test]
fn talents_add_to_the_magnitude_that_a_horde_loses() {
    for (actor, weapon, mode, lost) in [
        ("talents: unrelenting devastation", "1d10 heavy", Mode::Single, 2),
        ("talents: unrelenting devastation", "1d10 basic", Mode::Single, 1),
        ("talents: storm of iron", "1d10 rof S/2/-", Mode::Single, 1),
        ("talents: storm of iron, unrelenting devastation", "1d10 rof S/2/- heavy", Mode::Semi, 4),
    ] {
        let order = FireOrder { mode: Some(mode), ..FireOrder::at(50) };
        let attack = Bout { actor, ..bout(weapon, "armour 0 tb 0 horde 20", "") }.fired(&order).unwrap();
        assert_eq!(rolled(&attack, "50,5").total(), lost, "{actor} with {weapon}");
    }
}

#[test]
fn a_horde_shoots_once_for_each_ten_magnitude_and_never_jams() {
    let attack = Bout { actor: "horde 35", ..bout("1d10", BARE, "") }.fired(&FireOrder::at(50)).unwrap();
    let outcome = rolled(&attack, "99,50,1,2,3,51");
    assert_eq!((outcome.total(), outcome.rolls.len(), outcome.rolls[0].jam), (6, 3, false));
}

#[test]
fn one_shot_with_blast_hits_each_of_a_group() {
    let attack = Bout { targets: 3, ..bout("1d10 blast 3", BARE, "") }.fired(&FireOrder::at(50)).unwrap();
    let wounds: Vec<_> = rolled(&attack, "50,2,3,4").harms.iter().map(|harm| harm.wounds).collect();
    assert_eq!(wounds, [2, 3, 4]);
    assert!(Bout { targets: 3, ..bout("1d10", BARE, "") }.fired(&FireOrder::at(50)).is_err());
}

#[test]
fn cover_shields_body_and_legs_and_wears_down() {
    let order = FireOrder { mode: Some(Mode::Full), ..FireOrder::at(70) };
    let bout = Bout { cover: 5, ..bout("1d10 pen 1 rof -/-/6", "armour 1 wounds 99", "dos-floor=off") };
    let outcome = rolled(&bout.fired(&order).unwrap(), "4,4,6,6,6,6,6");
    let hits: Vec<_> = outcome.hits().map(|hit| (hit.defence.cover, hit.harm.wounds)).collect();
    assert_eq!(hits, [(5, 0), (5, 1), (0, 6), (0, 6), (0, 6), (4, 2)]);
}

#[test]
fn spread_fire_earns_its_bonus_by_hitting_each_target_once() {
    let order = FireOrder { mode: Some(Mode::Full), ..FireOrder::at(50) };
    let hits =
        |with| exact(&Bout { targets: 3, ..bout("heavy-bolter", "ork", with) }.fired(&order).unwrap()).hits;
    assert_eq!((hits("fire-modes=spread").max(), hits("").max()), (3, 7));
    assert_close(hits("fire-modes=spread").at_least(1), 0.7);
}
