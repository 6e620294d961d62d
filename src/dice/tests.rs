use proptest::prelude::*;

use super::*;
use crate::odds::{Budget, Dist};
use crate::testing::{assert_agrees, assert_close, every_roll, seeded, simulate};

fn total(expression: &str, faces: &str) -> i64 {
    let mut tray = Tray::new(Fair::new(Some(0)), Vec::new());
    tray.enter(faces).unwrap();
    let throws = Expression::parse(expression).unwrap().roll(&mut tray).unwrap();
    tray.finish().unwrap();
    throws[0].total
}

#[test]
fn notation_means_what_the_reference_says() {
    for (expression, faces, wanted) in [
        ("2+3*1d4", "4", 14),
        ("10-2-1d4", "3", 5),
        ("-1d6/2", "3", -2),
        ("1d6/-2", "3", -2),
        ("4d6K3", "1,6,2,5", 13),
        ("4d6dh1", "1,6,2,5", 8),
        ("2d6!", "6,6,1,2", 15),
        ("2d6!kh2", "6,1,2", 8),
        ("2d6k1!", "6,6,6,2", 14),
        ("3d6dl1!>=5", "5,1,6,2,3", 16),
        ("4d6 k3", "1,2,3,4", 9),
        ("2d6 ro1 ! min2", "1,1,6,3", 11),
        ("2d6ro1", "1,1,4", 5),
        ("1d6rr<=2", "1,2,1,5", 5),
        ("3d10min3", "1,2,9", 15),
        ("2d10!cs>=7", "10,7,2", 2),
        ("d%", "00", 100),
    ] {
        assert_eq!(total(expression, faces), wanted, "{expression}");
    }
}

#[test]
fn a_refusal_points_at_the_place_and_names_the_fix() {
    for (typed, after, fix) in [
        ("1d10 1d5", "1d5", "+ - * or /"),
        ("1d20 damage", "damage", "A note goes in label"),
        ("1d6 !=3", "!=3", "+ - * or /"),
        ("4d6 r2", "r2", "ro to reroll once"),
        ("1d0", "0", "1 to 10,000 sides"),
        ("9000000d1000", "9000000d1000", "1,000 dice"),
        ("2+1d1!", "1d1!", "never stop"),
        ("1d6rr<=5!", "1d6rr<=5!", "never stop"),
        ("4d6r2", "r2", "ro to reroll once"),
        ("4d6e6", "e6", "! to explode"),
        ("6d10>7", ">7", "cs>=8"),
        ("2d6!>=8", ">=8", "bracket the roll"),
        ("1d6/(1d2-1)", "(1d2-1)", "can be 0"),
        ("4d6kh3kl1", "kl1", "already have"),
        ("(1d6", "", "close the bracket"),
        ("1d6>=3+1", "+1", "one number"),
        ("999999999*999999999", "999999999", "limit"),
    ] {
        let refusal = Expression::parse(typed).unwrap_err();
        assert_eq!(refusal.place().unwrap().after, after, "{typed}");
        assert!(refusal.message().contains(fix), "{typed}: {refusal}");
    }
}

#[test]
fn limits_are_checked_before_any_die_is_rolled() {
    let deep = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    for typed in ["1000d6", "10#100d6", "1d10000", &deep(32), &"1+".repeat(250)[..499]] {
        assert!(Expression::parse(typed).is_ok(), "{typed}");
    }
    for typed in [
        "1000d6+1d6",
        "11#100d6",
        "900d6!",
        "1d10000rr<=9999",
        "1d10001",
        &deep(33),
        &"1+".repeat(251)[..501],
    ] {
        assert!(Expression::parse(typed).is_err(), "{typed}");
    }
}

#[test]
fn exact_odds_match_every_roll_of_the_live_roller() {
    for typed in [
        "3d4-1d6",
        "4d4kh2",
        "4d4dh1",
        "3d4kl2min2",
        "3d4kh5",
        "2d4dl3",
        "1d6*1d4/1d3",
        "-2d4/3",
        "2d3!",
        "2d3!kh2",
        "2d3k1!",
        "3d3kl2!1min2",
        "2d3dl1!cs>=2",
        "2d3*10-1d2*4",
        "(1d3-2)*6*1d2+1",
        "2d3!dl1",
        "2d3!1kl1",
        "1d3!1cs>=3",
        "2d4ro<=2",
        "1d4ro2rr1",
        "4d4kh3cs>=3",
        "0d6kh1+1d2",
    ] {
        let expression = Expression::parse(typed).unwrap();
        let rolled: Dist = every_roll(|dice| Ok(expression.roll(dice)?[0].total)).into_iter().collect();
        let exact = expression.exact(&mut Budget::default()).unwrap();
        assert_close(exact.mean.value, rolled.mean());
        for total in exact.curve.min..=rolled.max() {
            assert_close(exact.curve.at(total), rolled.at_least(total));
        }
    }
}

#[test]
fn a_simulated_curve_is_as_fine_as_the_totals_that_were_seen_allow() {
    let curve = |typed| simulate(2_000, |trials| Expression::parse(typed)?.simulate(trials)).unwrap().curve;
    assert_eq!((curve("1d6!*1d6!").step, curve("1d6!*1d6!").min), (1, 1));
    let wide = curve("1d10*1000000-5000000");
    assert!(wide.step > 1 && (wide.at(500_000) - 0.5).abs() < 0.05);
}

#[test]
fn totals_that_are_far_apart_take_no_room_between_them() {
    let odds = Expression::parse("1d2*2000000+7").unwrap().exact(&mut Budget::default()).unwrap();
    assert_eq!(odds.curve.at_least, [1.0, 0.5, 0.0]);
    assert_eq!(
        [2_000_007, 2_000_008, 4_000_007, 4_000_008].map(|total| odds.curve.at(total)).to_vec(),
        [1.0, 0.5, 0.5, 0.0]
    );
}

#[test]
fn the_curves_of_one_request_share_its_memory() {
    let (wide, budget) = (Expression::parse("1d2*400000+1d2").unwrap(), &mut Budget::default());
    assert_eq!([(); 3].map(|()| wide.exact(budget).is_ok()), [true, true, false]);
}

#[test]
fn a_late_explosion_is_written_where_it_was_typed() {
    for typed in ["2d6min2kh1!cs>=3", "2d6!min2kh1"] {
        assert_eq!(Expression::parse(typed).unwrap().to_string(), typed);
    }
}

#[test]
fn only_a_test_that_looks_like_a_count_is_offered_one() {
    let counts = ["6d10>=8", "2d6>=8", "1d20>=8", "6d10+1>=8", "6d10cs>=8>=2"]
        .map(|typed| Expression::parse(typed).unwrap().as_count());
    assert_eq!(counts, [Some("6d10cs>=8".to_owned()), None, None, None, None]);
}

#[test]
fn a_large_mean_keeps_its_last_digits() {
    for (typed, mean) in [("1000d20", 10_500.0), ("1d6+1000000000", 1_000_000_003.5)] {
        let found = Expression::parse(typed).unwrap().exact(&mut Budget::default()).unwrap().mean.value;
        assert!((found - mean).abs() < 1e-10, "{typed}: {found}");
    }
}

#[test]
fn standing_dice_are_used_again_for_their_own_purpose() {
    let standing = vec![Die { purpose: "hit 2".into(), sides: 10_000, face: 77, fresh: true }];
    let mut tray = Tray::new(Fair::new(Some(1)), standing);
    assert_ne!(tray.roll(10_000, Purpose::nth("hit", 0)).unwrap(), 77);
    assert_eq!(tray.roll(10_000, Purpose::nth("hit", 1)).unwrap(), 77);
    assert_eq!(tray.finish().unwrap().iter().map(|die| die.fresh).collect::<Vec<_>>(), [true, false]);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn exact_odds_agree_with_simulation(
        typed in "[1-6]d(4|6|10)(ro1|rr<=2)?!?(min2)?(k[hl][1-3]|d[hl]1)?(cs>=3)?([-+*/][12]d3)? >=[1-9]",
    ) {
        let expression = Expression::parse(&typed).unwrap();
        prop_assert_eq!(&Expression::parse(&expression.to_string()).unwrap(), &expression);
        let exact = expression.exact(&mut Budget::default()).unwrap();
        let simulated = simulate(4_000, |trials| expression.simulate(trials)).unwrap();
        assert_agrees("mean", exact.mean, simulated.mean, 0.01);
        assert_agrees("success", exact.success.unwrap(), simulated.success.unwrap(), 0.0);
    }
}
