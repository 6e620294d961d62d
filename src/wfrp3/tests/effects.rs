use proptest::prelude::*;

use super::assert_simulation_agrees;
use crate::dice::Fair;
use crate::fight::Moment;
use crate::odds::{Budget, Depth, Dist};
use crate::testing::{assert_close, every_roll, seeded};
use crate::text::Cursor;
use crate::wfrp3::testing::{Someone, card, check, entered, sheet};
use crate::wfrp3::{Ability, Check, Colour, Effect, Order, Side};

const HERO: &str =
    "st 4 to 3 ag 3 int 3 wp 3 fel 3 threshold 12 stance r2; skills: weapon skill 1; weapons: hand weapon";
const FOE: &str = "toughness 3 soak 2 threshold 14";

fn with(base: &str, change: &str) -> Someone {
    let mut someone = Someone::character(base);
    if !change.is_empty() {
        someone.set(change);
    }
    someone
}

fn attack(actor: &Someone, target: &Someone) -> Check {
    check(Order { target: Some(target.fighter()), card: Some(&card("melee strike")), ..actor.order() })
}

#[test]
fn each_condition_changes_the_dice_that_it_should() {
    let pool = |change, skill| {
        check(Order { skill: Ability::find(skill), ..with(HERO, change).order() }).pool.to_string()
    };
    for (change, skill, wanted) in [
        ("", "weapon skill", "2b2r1y"),
        ("staggered", "athletics", "3b1r"),
        ("staggered, frightened", "athletics", "4b"),
        ("cowed", "athletics", "4b"),
        ("rattled", "athletics", "2b2r"),
        ("rattled, stance c1", "athletics", "4b"),
        ("overwhelmed", "charm", "1b2r1p"),
        ("weakened", "athletics", "2b2r2k"),
        ("weakened", "stealth", "1b2r"),
        ("blinded", "observation", "1b2r1p"),
        ("blinded", "charm", "1b2r"),
        ("demoralised, inspired", "charm", "1b2r1w1k"),
        ("intoxicated", "charm", "1b2r1w2k"),
        ("shock", "charm", "1b2r1k"),
        ("shock, exposed", "ride", "1b2r"),
        ("thunderstruck", "weapon skill", "2b2r"),
        ("thunderstruck", "athletics", "2b2r"),
    ] {
        assert_eq!(pool(change, skill), wanted, "{change}");
    }
}

#[test]
fn a_stance_that_counts_as_neutral_turns_the_card_over_and_a_die_fewer_does_not() {
    let side = |change| attack(&with(HERO, change), &with(FOE, "")).play.unwrap().side;
    assert_eq!(
        ["stance r1, staggered", "stance r1, frightened"].map(side),
        [Side::Conservative, Side::Reckless]
    );
}

#[test]
fn damage_soak_and_frailty_count_on_both_sides() {
    let hit = |own, targets| {
        let check = attack(&with(HERO, own), &with(FOE, targets));
        let faces = check.pool.colours().flat_map(|(colour, count)| {
            let face = if colour == Colour::Blue { 1 } else { colour.sides() };
            vec![face.to_string(); count as usize]
        });
        let roll = entered(&check, &faces.collect::<Vec<_>>().join(","));
        (roll.wounds.unwrap(), roll.spend.effects.inflicted.stress)
    };
    assert_eq!(hit("", ""), (4, 0));
    assert_eq!(hit("weakened", "thunderstruck"), (3, 0));
    assert_eq!(hit("+1 pierce", "+3 soak when melee, ill-fortuned"), (2, 1));
    assert_eq!(hit("+2 damage against prone", "+3 soak when ranged"), (4, 0));
    assert_eq!(hit("+2 damage against prone", "prone"), (6, 0));
    assert_eq!(hit("+3 soak", "+3 damage"), (4, 0));
}

#[test]
fn a_challenge_symbol_counts_as_if_it_were_rolled() {
    let hero = with("fel 2", "perplexed");
    let check = check(Order { skill: Ability::find("charm"), ..hero.order() });
    assert_close(check.exact(Depth::Full, &mut Budget::default()).unwrap().success, 0.25);
    assert!(!entered(&check, "1,8").spend.effects.success);
}

#[test]
fn manoeuvres_past_the_free_ones_cost_fatigue() {
    let fatigue = |change: &str| with(HERO, &format!("{change}manoeuvre, manoeuvre")).state.fatigue;
    assert_eq!(["", "sluggish, ", "energised, ", "under the weather, "].map(fatigue), [1, 2, 0, 2]);
}

#[test]
fn effects_act_as_turns_and_rallies_pass() {
    let mut hero = with(HERO, "frightened, shock, invigorated, dodge 4, parry 2");
    for moment in [Moment::TurnBegins, Moment::TurnEnds] {
        hero.pass(moment);
    }
    assert_eq!((hero.state.stress, hero.state.tokens_on("Dodge"), hero.state.tokens_on("Parry")), (1, 2, 1));
    hero.pass(Moment::Rally);
    assert_eq!(hero.state.stress, 1);

    let mut troll = Someone::creature("bog troll");
    troll.set("wounds -5, frightened");
    troll.pass(Moment::TurnBegins);
    assert_eq!((troll.state.wounds, troll.state.stress), (4, 0));
}

#[test]
fn a_hidden_target_changes_none_of_the_dice_that_are_shown() {
    let hero = Someone::character(&format!("{HERO}; effects: Grudge (+2 white against undead)"));
    let shown = |traits: &str| {
        let target = Someone::creature(&format!("{FOE}; {traits}"));
        let (target, strike) = (Some(target.fighter()), card("melee strike"));
        let check = check(Order { target, card: Some(&strike), is_opponent_hidden: true, ..hero.order() });
        let mut colours: Vec<_> = check.faces_seen(&check.roll(&mut Fair::new(Some(3)), None).unwrap());
        colours.retain(|&face| face != (Colour::Yellow, 2));
        (colours.into_iter().map(|(colour, _)| colour).collect::<Vec<_>>(), check.unsure.len())
    };
    for traits in ["traits: undead", "effects: exposed", "effects: Ward (-2 blue incoming; no red incoming)"]
    {
        assert_eq!(shown(traits), shown("traits: beast"), "{traits}");
    }
}

#[test]
fn a_sheet_names_effects_or_writes_them_out_and_two_of_a_name_count_once() {
    let typed = "st 3; talents: inspired, Quick Wits; traits: Fear 2; effects: Rune (damage +2; +1y when melee, not spell), inspired";
    let read = sheet(typed).unwrap();
    assert_eq!(
        read.to_string(),
        r#"strength 3 soak 0; effects: Rune (+2 damage; +1 yellow when melee, not spell), Inspired, Fear 2; notes: "Quick Wits""#
    );
    assert_eq!(sheet(&read.to_string()), Ok(read));
    assert_eq!(attack(&with(typed, "inspired"), &with(FOE, "")).pool.to_string(), "3b1y1w1p");
    for (typed, cause) in [
        ("exposd", "exposed"),
        ("Odd (+1 whte)", "white"),
        ("Odd (+1 white when tuesday)", "tuesday"),
        ("Odd (+1 stance)", "-10 to -1"),
        ("Odd (each turn 1 banana)", "fatigue, stress or wounds"),
        ("Odd (no blue)", "red, green"),
    ] {
        let refusal = sheet(&format!("st 3; effects: {typed}")).unwrap_err();
        assert!(refusal.message().contains(cause), "{typed}: {refusal}");
    }
}

const EFFECT: &str = "((([-+]1 (blue|white|yellow|black|purple|red)|[-+][1-3] (damage|pierce|soak)|[-+]1 defence|no red|-1 stance|-1 stance die\
    |\\+1 (challenge symbol|bane symbol|fatigue taken|stress when wounded))( incoming)?\
    ( when (not )?(melee|ranged|mental|strength|weapon skill)| against undead)?); ){1,3}(\\+1 token off)?";

fn random_attack(actor: &str, own: &str, targets: &str) -> Check {
    let actor = Someone::character(&format!("{actor}; effects: Own ({own})"));
    let target = Someone::creature(&format!("{FOE}; traits: undead; effects: Other ({targets})"));
    let card = card("1S +0; 2S +2; 1B ignore armour; 1N 1 fatigue; 2X suffer 1 wound; recharge 4");
    let order = Order { target: Some(target.fighter()), card: Some(&card), ..actor.order() };
    order.check_for_odds(&crate::wfrp3::Rules::default(), &crate::wfrp3::testing::library()).unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_effects_read_back_and_count_alike_in_odds_and_simulation(own in EFFECT, targets in EFFECT) {
        let effect = Effect::read("Own", &mut Cursor::new(&own)).unwrap();
        prop_assert_eq!(Effect::read("Own", &mut Cursor::new(&effect.to_string())).unwrap(), effect);
        assert_simulation_agrees(&random_attack(HERO, &own, &targets));
    }

    #[test]
    fn random_effects_count_alike_in_odds_and_every_live_roll(own in EFFECT, targets in EFFECT) {
        let check = random_attack("st 1 stance r1; weapons: 8/-", &own, &targets);
        if check.pool.size() > 3 || check.pool.count(Colour::Yellow) > 0 {
            return Ok(());
        }
        let (rolls, odds) = (every_roll(|dice| check.roll(dice, None)), check.exact(Depth::Full, &mut Budget::default()).unwrap());
        let wounds: Dist = rolls.iter().map(|(roll, chance)| (roll.wounds.unwrap(), *chance)).collect();
        (0..12).for_each(|least| assert_close(odds.wounds.at_least(least), wounds.at_least(least)));
        assert_close(odds.fatigue.mean(), rolls.iter().map(|(roll, chance)| f64::from(roll.suffered.fatigue) * chance).sum());
    }
}

#[test]
fn specialisations_stand_before_or_after_the_training() {
    let read = sheet("st 3; skills: charm (Haggling, gossip) 2, Weapon Skill (St) 1 (axes)").unwrap();
    assert_eq!(
        read.to_string(),
        "strength 3 soak 0; skills: weapon-skill 1 (axes), charm 2 (haggling, gossip)"
    );
    assert_eq!(sheet(&read.to_string()), Ok(read));
}
