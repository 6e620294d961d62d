use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::*;
use crate::deathwatch::{Defend, Event, Fighter, Profiles, ReactionPlan, Sheet, Status, Tracked};
use crate::dice::{Dice, Fair, Purpose};
use crate::fight::{Exchange, Player, Who};
use crate::odds::{Budget, Halt};
use crate::rulebook::ServerRules;
use crate::testing::assert_close;

fn fighter(sheet: &str) -> Fighter {
    ServerRules::default().find::<Sheet>(sheet, Profiles::Core).unwrap().profile.into()
}

fn new_tactics() -> Tactics {
    Tactics::new(Rules::default(), Halt::default())
}

fn lent(fighter: &Fighter, is_character: bool) -> Tracked<'_> {
    Tracked { sheet: &fighter.sheet, state: &fighter.state, is_character }
}

/// One turn, with its attacks ranked anew.
fn turn_of(
    tactics: &mut Tactics,
    [actor, target]: [Tracked<'_>; 2],
    is_in_contact: bool,
    dice: &mut impl Dice,
) -> Result<Vec<(Who, Event)>, Refusal> {
    let ranking = ranking_of(tactics, [actor, target])?;
    let (exchange, mut events) = (Exchange { actor, target, is_in_contact, may_spend: true }, Vec::new());
    tactics.play(&ranking, &exchange, dice, &mut events).map(|()| events)
}

fn ranking_of(tactics: &mut Tactics, pair: [Tracked<'_>; 2]) -> Result<ranking::Ranking, Refusal> {
    let rested = pair.map(|each| crate::deathwatch::CombatState::fresh(each.sheet));
    Ok(tactics.rank(Tracked { state: &rested[0], ..pair[0] }, Tracked { state: &rested[1], ..pair[1] })?.0)
}

fn apply(events: &[(Who, Event)], actor: &mut Fighter, target: &mut Fighter) {
    for (who, event) in events {
        let fighter = if *who == Who::Actor { &mut *actor } else { &mut *target };
        fighter.state.apply(&fighter.sheet, event);
    }
}

/// Every d100 shows this, and every other die 5.
struct Always(i32);

impl Dice for Always {
    fn roll(&mut self, sides: i32, _: Purpose) -> Result<i32, Refusal> {
        Ok(if sides == 100 { self.0 } else { 5 })
    }
}

/// The actor's own events in each turn, whose d100s show `rolls`.
fn turns(actor: &str, is_in_contact: bool, rolls: &[i32]) -> Vec<Vec<Event>> {
    let (mut actor, mut target) = (fighter(actor), fighter("armour 0 tb 0 wounds 9000"));
    let mut tactics = new_tactics();
    let turn = |&roll: &i32| {
        let events = turn_of(
            &mut tactics,
            [lent(&actor, true), lent(&target, false)],
            is_in_contact,
            &mut Always(roll),
        )
        .unwrap();
        apply(&events, &mut actor, &mut target);
        events.into_iter().filter(|(who, _)| *who == Who::Actor).map(|(_, event)| event).collect()
    };
    rolls.iter().map(turn).collect()
}

fn fired(weapon: &str, rounds: i32) -> Vec<Event> {
    vec![Event::Fired { weapon: weapon.into(), rounds, maximal: false }]
}

#[test]
fn the_best_burst_is_fired_to_the_last_round_and_a_reload_takes_its_turns() {
    let weapon = || "Gun".into();
    assert_eq!(
        turns(
            "bs 50 wounds 9; weapons: Gun (30m; S/2/4; 1d10+5 I; Pen 0; Clip 6; Reload 2 Full), krak grenade",
            true,
            &[30; 5]
        ),
        [
            fired("Gun", 4),
            fired("Gun", 2),
            vec![Event::Reloading { weapon: weapon() }],
            vec![Event::Reloaded { weapon: weapon() }],
            fired("Gun", 4)
        ]
    );
}

#[test]
fn a_jam_takes_a_passed_test_and_a_reload() {
    let turns = turns("bs 50 wounds 9; weapons: boltgun", false, &[99, 80, 30, 30, 30]);
    assert!(matches!(turns[1][..], [Event::Tested { .. }]));
    assert!(matches!(turns[2][..], [_, Event::Unjammed { .. }, Event::Loaded { left: 0, .. }]));
    assert!(matches!(turns[3][..], [Event::Reloaded { .. }]));
    assert_eq!(turns[4], fired("Boltgun", 4));
}

#[test]
fn melee_waits_for_contact_and_goes_on_without_a_jammed_pistol() {
    let assault = "ws 70 bs 70 sb 40 wounds 9; weapons: chainsword, bolt pistol; talents: two-weapon wielder, ambidextrous";
    assert_eq!(turns(assault, false, &[30]), [fired("Bolt Pistol", 3)]);
    let in_contact = turns(assault, true, &[30, 99, 30]);
    assert_eq!((&in_contact[0], in_contact[2].len()), (&fired("Bolt Pistol", 1), 0));

    let (gaunt, marine, mut tactics) = (fighter("hormagaunt"), fighter("space-marine"), new_tactics());
    assert_eq!(
        turn_of(&mut tactics, [lent(&gaunt, false), lent(&marine, true)], false, &mut Always(1)).unwrap(),
        []
    );
    let refusal =
        turn_of(&mut tactics, [lent(&fighter("tank"), false), lent(&marine, true)], true, &mut Always(1));
    assert!(refusal.unwrap_err().message().contains("no attack"));
}

#[test]
fn a_character_fights_on_with_no_wounds_left_and_the_stunned_do_nothing() {
    let (tyrant, mut marine) = (fighter("hive-tyrant"), fighter("space-marine"));
    marine.state.wounds = Some(0);
    let acts = |marine: &Fighter| {
        !turn_of(&mut new_tactics(), [lent(marine, true), lent(&tyrant, false)], false, &mut Always(30))
            .unwrap()
            .is_empty()
    };
    assert!(acts(&marine));
    marine.state.apply(&marine.sheet, &Event::Becomes { status: Status::Stunned, rounds: Some(1) });
    assert!(!acts(&marine));
}

#[test]
fn fate_heals_one_who_has_lost_half_their_wounds() {
    let recovers = |wounds, fate| {
        let mut marine = fighter("space-marine");
        (marine.state.wounds, marine.state.fate) = (Some(wounds), fate);
        Tactics::recover(lent(&marine, true), &mut Always(1)).unwrap()
    };
    assert_eq!(recovers(10, 1), [Event::FateSpent, Event::Healed { roll: 5, wounds: 5 }]);
    assert_eq!([recovers(11, 1), recovers(10, 0)], [[], []]);
}

#[test]
fn fate_ends_a_stun() {
    let mut marine = fighter("space-marine");
    marine.state.apply(&marine.sheet, &Event::Becomes { status: Status::Stunned, rounds: Some(3) });
    for event in Tactics::recover(lent(&marine, true), &mut Always(1)).unwrap() {
        marine.state.apply(&marine.sheet, &event);
    }
    assert_eq!((marine.state.is(Status::Stunned), marine.state.fate), (false, 2));
}

#[test]
fn a_jammed_gun_is_put_aside_for_one_nearly_as_good_and_a_pistol_serves_in_melee() {
    let marine = "ws 40 bs 50 sb 1 wounds 9; weapons: boltgun, bolt pistol, combat knife";
    assert_eq!(turns(marine, false, &[99, 30])[1], fired("Bolt Pistol", 3));
    assert_eq!(turns(marine, true, &[30]), [fired("Bolt Pistol", 3)]);
}

#[test]
fn an_attack_that_was_kept_rolls_as_a_new_one_would() {
    let sheets =
        ["space-marine", "termagant horde 45", "tyranid-warrior", "chaos-marine", "hormagaunt horde 31"];
    let (fresh, mut kept) = (sheets.map(fighter), new_tactics());
    let mut ranking = |[actor, target]: [usize; 2]| {
        ranking_of(&mut kept, [actor, target].map(|place| lent(&fresh[place], true))).unwrap()
    };
    let rankings: Vec<_> = (0..25).map(|pair| ranking([pair / 5, pair % 5])).collect();
    for seed in 0..60 {
        let (mut all, mut chooser) = (fresh.clone(), Fair::new(Some(seed)));
        all[3].state.cover = 3;
        for turn in 0..24 {
            let actor = chooser.roll(5, Purpose::new("who")).unwrap() as usize - 1;
            let target = (actor + 1 + turn % 4) % 5;
            let ranking = &rankings[5 * actor + target];
            let [actor, target] = all.get_disjoint_mut([actor, target]).unwrap();
            let exchange = Exchange {
                actor: lent(actor, true),
                target: lent(target, true),
                is_in_contact: turn > 12,
                may_spend: true,
            };
            let play = |tactics: &mut Tactics| {
                let (mut dice, mut events) = (Fair::new(Some(100 * seed + turn as u64)), Vec::new());
                tactics.play(ranking, &exchange, &mut dice, &mut events).unwrap();
                events
            };
            let events = play(&mut kept);
            assert_eq!(events, play(&mut new_tactics()));
            apply(&events, actor, target);
        }
    }
}

#[test]
fn a_halt_stops_the_weighing_of_a_turns_choices() {
    let (marine, ork) = (fighter("space-marine"), fighter("ork-boy"));
    let mut tactics = Tactics::new(Rules::default(), Arc::new(AtomicBool::new(true)).into());
    let turn = turn_of(&mut tactics, [lent(&marine, true), lent(&ork, false)], false, &mut Always(1));
    assert!(turn.unwrap_err().message().contains("stopped"));
}

#[test]
fn a_gambit_with_no_work_left_for_its_exact_odds_is_weighed_by_trials() {
    let attacker = Attacker::new(fighter("space-marine"), true);
    let choice = Circumstances::of(&attacker)
        .choices_of_attack(&attacker, &attacker.fighter.sheet.weapons)
        .next()
        .unwrap();
    let attack = choice.against(&attacker, fighter("ork-boy").into(), Rules::default()).unwrap();
    let mut budget = Budget::default();
    let exact = ranking::mean_wounds(&attack, &mut budget).unwrap();
    for steps in [1_000_000, 1_000, 1] {
        budget.allot(true, |budget| while budget.spend(steps).is_ok() {});
    }
    let tried = ranking::mean_wounds(&attack, &mut budget).unwrap();
    assert!((1e-9..exact / 5.0).contains(&(tried - exact).abs()), "{tried} against {exact}");
}

#[test]
fn a_flamer_is_passed_over_against_one_who_would_leap_clear() {
    let actor = fighter("bs 10 wounds 9; weapons: heavy flamer, bolt pistol");
    for (agility, weapon) in [(5, "Heavy Flamer"), (99, "Bolt Pistol")] {
        let target = fighter(&format!("ag {agility} armour 0 tb 0 wounds 900"));
        let events =
            turn_of(&mut new_tactics(), [lent(&actor, true), lent(&target, false)], false, &mut Always(30));
        assert!(matches!(&events.unwrap()[0].1, Event::Fired { weapon: fired, .. } if **fired == *weapon));
    }
}

/// Each choice's rounds and turns, best first.
fn advised(attacker: &Attacker) -> Result<Vec<(i32, f64)>, Refusal> {
    let choices_of_attack =
        Circumstances::of(attacker).choices_of_attack(attacker, &attacker.fighter.sheet.weapons).collect();
    let defender =
        Defender { plan: ReactionPlan::Sheet(Defend::None), ..fighter("armour 0 tb 0 wounds 1").into() };
    let choices = Choices::new(choices_of_attack, attacker, &defender, Rules::default())?;
    let ranked = choices.ranked(&mut Budget::default()).unwrap();
    Ok(ranked.iter().map(|choice| (choice.attack.rounds_fired(), choice.turns)).collect())
}

#[test]
fn advice_starts_from_the_rounds_that_are_left_and_goes_on_with_full_clips() {
    let mut attacker = Attacker::new(fighter("bs 30 wounds 9; weapons: heavy bolter, lascannon"), true);
    // Any hit downs it: a burst hits half the time, and an aimed shot four times in ten.
    let [(10, burst), (1, aimed)] = advised(&attacker).unwrap()[..] else { panic!() };
    assert_close(burst, 2.0);
    assert_close(aimed, 1.0 + 0.6 * 2.0);

    let mut befall = |event| {
        let fighter = &mut attacker.fighter;
        fighter.state.apply(&fighter.sheet, &event);
        advised(&attacker)
    };
    let weapon = || "Heavy Bolter".into();
    assert_eq!(befall(Event::Fired { weapon: weapon(), rounds: 57, maximal: false }).unwrap()[0].0, 3);
    let [(1, only)] = befall(Event::Jammed { weapon: weapon() }).unwrap()[..] else { panic!() };
    assert_close(only, aimed);
    assert!(befall(Event::Jammed { weapon: "Lascannon".into() }).unwrap_err().message().contains("jammed"));
}
