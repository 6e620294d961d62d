use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::odds::{RULES, SKILLS, TARGET, assert_all_agree, guards};
use super::*;
use crate::odds::Dist;
use crate::rulebook::{Catalogue, Kind};
use crate::testing::{assert_close, every_roll, seeded, simulate};
use crate::text::Choice;

fn power(typed: &str) -> Result<Arc<Power>, Refusal> {
    profile(typed)
}

fn order(psy: i32, level: Level) -> PowerOrder {
    PowerOrder { wp: 50, psy, level, modifier: 0, source: None }
}

impl Bout<'_> {
    /// With a power in place of the weapon.
    fn cast(self, order: &PowerOrder) -> Result<Attack, Refusal> {
        let (attacker, _, defenders, rules) = Self { weapon: "knife", ..self }.parts()?;
        Attack::cast(&attacker, &*power(self.weapon)?, defenders, rules, order)
    }
}

fn casting(name: &str, psyker: &str, target: &str, order: &PowerOrder) -> Casting {
    Casting::new(&fighter(psyker), &power(name).unwrap(), &[fighter(target).into()], order).unwrap()
}

#[test]
fn every_built_in_power_reads_at_every_rating() {
    for entry in Catalogue::current().entries(Kind::Power) {
        let power = power(&entry.name).unwrap();
        for rating in 1..=crate::limits::RATING_USED {
            power.at(rating).unwrap_or_else(|refusal| panic!("{} at {rating}: {refusal}", entry.name));
        }
    }
}

#[test]
fn a_power_that_makes_no_sense_is_refused_with_the_cause() {
    for (typed, cause) in [
        ("opposed; sustained", "needs damage"),
        ("+2 armour; past armour", "about damage"),
        ("1d10xPR a degree", "Keep one"),
        ("sustained; +1 armour; lasts 2 rounds", "until its psyker stops it"),
        ("1d10; 1d10xPR fatigue", "multiplies only"),
        ("smite pen 9", "takes no changes"),
        ("smit", "Did you mean smite"),
    ] {
        let refusal = power(typed).expect_err(typed);
        assert!(refusal.message().contains(cause), "{typed}: {refusal}");
    }
}

#[test]
fn the_rating_follows_the_level_and_unnatural_willpower() {
    let rating = |psyker, level| casting("smite", psyker, BARE, &order(3, level)).focus.rating;
    assert_eq!([Level::Fettered, Level::Unfettered, Level::Push].map(|level| rating(BARE, level)), [2, 3, 6]);
    assert_eq!(rating("wp 50 unnatural-willpower 2", Level::Unfettered), 5);
}

#[test]
fn only_modifiers_are_held_to_60_and_91_always_fails() {
    let order = PowerOrder { modifier: -80, ..order(10, Level::Unfettered) };
    assert_eq!(casting("smite", "wp 50; gear: psychic hood", BARE, &order).focus.highest(), 50 + 50 - 60);
    let hooded = casting("smite", "wp 50; gear: psychic hood", BARE, &self::order(3, Level::Unfettered));
    assert_eq!(hooded.focus.highest(), 70);
    assert_eq!(casting("smite", BARE, BARE, &self::order(10, Level::Push)).focus.highest(), 90);
}

#[test]
fn size_modifies_smite_alone() {
    let needed =
        |name| casting(name, BARE, "armour 0 size +20", &order(3, Level::Unfettered)).focus.highest();
    assert_eq!(["smite", "hellfire"].map(needed), [85, 65]);
}

#[test]
fn each_power_wounds_as_its_words_say() {
    let (target, order) = ("armour 6 head 2 tb 4 wounds 99 ag 40 wp 30", order(3, Level::Unfettered));
    for (name, target, with, faces, wounds) in [
        ("smite", target, "", "34,6", 18 - 3 - 4),
        ("smite", target, "psy-damage=dice", "34,6,1,2", 9 - 3 - 4),
        ("smite", target, "fury=extra-roll", "34,10,65,4", 34 - 3 - 4),
        ("smite", target, "fury=extra-roll", "34,10,67", 30 - 3 - 4),
        ("smite", target, "", "2,1", 0),
        ("smite", "armour 0 tb 4 daemonic 2 wounds 99", "", "34,6", 18 - 4),
        ("smite", "armour 0 tb 0 horde 30", "", "34,2,1,1,1,1,1", 5),
        ("blood lance", target, "", "34,6", 18 - 6),
        ("blood boil", target, "", "34,90,6", 12),
        ("blood boil", target, "", "64,2", 0),
        ("vortex of doom", target, "", "34,40", 0),
        ("living lightning", target, "", "34,40,9", 14 - 6 - 4),
        ("thunderclap", target, "", "34,8", 12 - 2 - 4),
        ("force strike", target, "", "34,90,1,2,3", 6),
    ] {
        assert_eq!(
            rolled(&bout(name, target, with).cast(&order).unwrap(), faces).total(),
            wounds,
            "{name} {faces}"
        );
    }
}

#[test]
fn what_helps_a_shot_does_not_help_a_power_but_what_stops_one_does() {
    let target = "armour 6 tb 4 wounds 99; effects: Dome (+4 armour incoming when ranged)";
    let attack =
        Bout { actor: "talents: mighty shot", ..bout("smite", target, "") }.cast(&order(3, Level::Fettered));
    assert_eq!(rolled(&attack.unwrap(), "34,9").total(), 18 - 8 - 4);
}

#[test]
fn exact_odds_of_powers_match_every_roll_of_the_live_roller() {
    let (target, dodge) =
        ("armour 3 body 6 tb 2 wounds 9 ag 35 wp 40", ReactionPlan::Typed(Reaction::Dodge, 30));
    for bout in [
        Bout { plan: dodge, ..bout("smite", target, "fury=off") },
        bout("1d5xPR energy; agility halves", target, "fury=off"),
        bout("opposed; 1d10+PR past armour", target, "fury=critical"),
        Bout { targets: 2, ..bout("1d5xPR", "armour 2 tb 1 wounds 9", "fury=off") },
    ] {
        let (attack, mut outcome) = (bout.cast(&order(3, Level::Fettered)).unwrap(), Outcome::default());
        let rolls = every_roll(|dice| attack.trial(dice, &mut outcome).map(|()| outcome.total()));
        let (total, odds) = (rolls.into_iter().collect::<Dist>(), exact(&attack));
        (0..=total.max())
            .for_each(|wounds| assert_close(odds.total.at_least(wounds), total.at_least(wounds)));
    }
}

#[test]
fn exact_odds_of_a_power_with_no_damage_agree_with_simulation() {
    let casting = casting("weaken resolve", BARE, "wp 45", &order(3, Level::Unfettered));
    let (exact, simulated) = (casting.exact(), simulate(40_000, |trials| casting.simulate(trials)).unwrap());
    let figures = |odds: &CastOdds| {
        [odds.reaches, odds.degrees.at_least(0), odds.mishaps.phenomena, odds.mishaps.perils]
    };
    for (exact, simulated) in figures(&exact).into_iter().zip(figures(&simulated)) {
        assert!((exact - simulated).abs() < 0.01, "{exact} against {simulated}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn exact_odds_of_powers_agree_with_simulation(
        name in select(Catalogue::current().entries(Kind::Power).map(|entry| entry.name.clone()).collect::<Vec<_>>()),
        target in TARGET, skills in SKILLS, rules in RULES, dice in "( psy-damage=dice)?", plan in guards(),
        (psy, level) in (1..6, select(Level::ALL)), (targets, cover) in (select(&[1, 1, 2][..]), select(&[0, 0, 3][..])),
    ) {
        prop_assume!(power(&name).unwrap().is_attack());
        let (target, rules) = (target + " wp 40" + &skills, rules + &dice);
        assert_all_agree(Bout { targets, plan, cover, ..bout(&name, &target, &rules) }.cast(&order(psy, level)))?;
    }
}
