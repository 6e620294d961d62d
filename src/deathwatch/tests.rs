use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::dice::{Fair, Tray};
use crate::odds::{Basis, Budget, Dist};
use crate::rulebook::{Binder, HouseRules};
use crate::testing::{assert_agrees, assert_close, every_roll, seeded, simulate};
use crate::text::Choice;

fn attack(weapon: &str, target: &str, with: &str, order: &Order) -> Attack {
    let rules = HouseRules::default().with(with).unwrap().deathwatch;
    let (weapon, target) =
        (Binder::default().find(weapon, rules.profiles), Binder::default().find(target, rules.profiles));
    Attack::fired(weapon.unwrap().profile, Some(target.unwrap().profile), rules, order).unwrap()
}

fn exact(attack: &Attack) -> AttackOdds {
    attack.exact(attack.target.as_ref().unwrap(), Depth::Full, &mut Budget::default()).unwrap()
}

#[track_caller]
fn rolled(attack: &Attack, faces: &str) -> Outcome {
    let mut tray = Tray::new(Fair::new(None), Vec::new());
    tray.enter(faces).unwrap();
    let outcome = attack.roll(&mut tray).unwrap();
    tray.finish().unwrap();
    outcome
}

#[test]
fn each_quality_and_round_does_what_the_rules_say() {
    let (plain, bare) = (Order::at(50), "armour 0 tb 0 wounds 99");
    let aimed = Order { aim: Some(Aim::Half), ..plain };
    let close = Order { range: Some(Range::Short), ..plain };
    for (weapon, target, with, order, faces, wounds) in [
        ("1d10 accurate", bare, "dos-floor=off", &aimed, "30,1,10,10", 21),
        ("1d10 accurate", bare, "", &aimed, "50,9,1", 11),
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
            rolled(&attack(weapon, target, with, order), faces).total(),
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
        assert_eq!(attack(weapon, bare, "", &plain).weapon.loaded(Some(ammo)).unwrap().to_string(), loaded);
    }
}

#[test]
fn cover_shields_body_and_legs_and_wears_down() {
    let order = Order { mode: Some(Mode::Full), cover: 5, ..Order::at(70) };
    let outcome = rolled(
        &attack("1d10 pen 1 rof -/-/6", "armour 1 wounds 99", "dos-floor=off", &order),
        "4,4,6,6,6,6,6",
    );
    let hits: Vec<_> = outcome.hits.iter().map(|hit| (hit.defence.unwrap().cover, hit.harm.wounds)).collect();
    assert_eq!(hits, [(5, 0), (5, 1), (0, 6), (0, 6), (0, 6), (4, 2)]);
}

#[test]
fn spread_fire_earns_its_bonus_by_hitting_each_target_once() {
    let order = Order { mode: Some(Mode::Full), targets: 3, ..Order::at(50) };
    let hits = |with| exact(&attack("heavy-bolter", "ork", with, &order)).hits;
    assert_eq!((hits("fire-modes=spread").max(), hits("").max()), (3, 7));
    assert_close(hits("fire-modes=spread").at_least(1), 0.7);
}

#[test]
fn a_wound_is_never_reported_impossible_for_being_unlikely() {
    let odds = exact(&attack("1d10", "armour 200 xenos", "fury=extra-die", &Order::at(50)));
    assert_close(odds.total.at_least(1) * 2e20, 1.0);
}

#[test]
fn exact_odds_match_every_roll_of_the_live_roller() {
    let (single, wounds) = (Order::at(45), "armour 3 body 6 tb 2 wounds 9");
    let burst = Order { mode: Some(Mode::Semi), cover: 4, ..Order::at(15) };
    for (weapon, target, with, order) in [
        ("2d10+1 pen 1 bolt tearing proven 2", wounds, "mass-reactive=armour fury=critical", &single),
        ("2d10+3 bolt reliable", wounds, "mass-reactive=halved fury=off", &single),
        ("1d10 pen 2", "armour 8 tb 4 xenos", "fury=extra-roll", &single),
        ("1d10 rof S/2/-", wounds, "fury=off", &Order { dodge: Some(30), ..burst }),
        (
            "1d10 rof S/2/-",
            "armour 1 field 40",
            "fury=off fields=per-hit",
            &Order { targets: 2, bs: 11, ..burst },
        ),
    ] {
        let attack = attack(weapon, target, with, order);
        let rolls = every_roll(|dice| {
            attack.trial(dice).map(|outcome| (outcome.total(), outcome.wounds[0], outcome.jam))
        });
        let total: Dist = rolls.iter().map(|&((total, ..), chance)| (total, chance)).collect();
        let first: Dist = rolls.iter().map(|&((_, first, _), chance)| (first, chance)).collect();
        let odds = exact(&attack);
        assert_close(odds.jam, rolls.iter().filter(|((.., jam), _)| *jam).map(|(_, chance)| chance).sum());
        for wounds in 0..=total.max() {
            assert_close(odds.total.at_least(wounds), total.at_least(wounds));
            assert_close(odds.each[0].at_least(wounds), first.at_least(wounds));
        }
    }
}

const WEAPON: &str = "[1-3]d10\\+[0-9] pen [0-6] rof S/3/5 range 12 bolt( heavy)?( explosive)?( tearing)?( proven [2-5])?( accurate| melta| razor-sharp)?\
    ( storm| twin-linked| felling 1| blast 2| devastating 1| flame)?( reliable| overheats| volatile)?";
const TARGET: &str = "armour (1?[0-9]) (body [0-9] tb [2-8]( unnatural 2)? wounds [1-3]5|tb 4 natural wounds 20|tb 3 horde [1-4]0|vehicle wounds 20)( xenos)?( field 40)?";
const RULES: &str = "mass-reactive=(off|armour|halved) fury=(extra-roll|extra-die|critical|off) fury-confirm=(attack|60%) fury-count=(once|per-die) \
    tearing=(on|off) dos-floor=(per-attack|per-hit|off) fire-modes=(deathwatch|only-war|spread) fields=(per-attack|per-hit)";

prop_compose! {
    fn orders()(
        bs in 20..90, mode in select(Mode::ALL), range in select(Range::ALL), aim in prop::option::of(select(Aim::ALL)),
        targets in select(&[1, 1, 2, 3][..]), dodge in prop::option::weighted(0.3, 10..70), cover in select(&[0, 0, 3, 12][..]),
    ) -> Order {
        Order { mode: Some(mode), range: Some(range), aim, targets, dodge, cover, ..Order::at(bs) }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn exact_odds_agree_with_simulation(weapon in WEAPON, target in TARGET, rules in RULES, ammo in select(&Ammo::ALL[..Ammo::Maximal as usize]), order in orders()) {
        let (weapon, target) = (Binder::default().find::<Weapon>(&weapon, Profiles::Core).unwrap().profile, Binder::default().find::<Target>(&target, Profiles::Core).unwrap().profile);
        let rules = HouseRules::default().with(&rules).unwrap().deathwatch;
        let attack = Attack::fired(weapon.loaded(Some(ammo)).unwrap(), Some(target.clone()), rules, &order);
        prop_assume!(attack.is_ok());
        let attack = attack.unwrap();
        let (exact, simulated) = (exact(&attack), simulate(4_000, |trials| attack.simulate(&target, trials)).unwrap());

        let (sure, sampled) = (Basis::Exact, Basis::Trials(4_000));
        assert_close(exact.total.mass(), 1.0);
        assert_agrees("jam", sure.chance(exact.jam), sampled.chance(simulated.jam), 0.0);
        let pairs = [(&exact.hits, &simulated.hits), (&exact.total, &simulated.total)];
        for (exact, simulated) in pairs.into_iter().chain(exact.each.iter().zip(&simulated.each)) {
            assert_agrees("mean", sure.mean(exact), sampled.mean(simulated), 0.05);
            for least in [1, 3, 10, 25] {
                assert_agrees("curve", sure.chance(exact.at_least(least)), sampled.chance(simulated.at_least(least)), 0.0);
            }
        }
        if let Some((exact, simulated)) = exact.attacks.zip(simulated.attacks) {
            assert_agrees("attacks", exact.mean, simulated.mean, 0.01);
        }
    }
}
