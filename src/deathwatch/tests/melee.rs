use super::*;
use crate::fight::Who;

fn doing(manoeuvre: Manoeuvre) -> MeleeOrder {
    MeleeOrder { manoeuvre: Some(manoeuvre), ..MeleeOrder::at(50) }
}

fn needed(attack: &Attack) -> Vec<i32> {
    attack.attempts.iter().map(|attempt| attempt.delivery.to_hit().unwrap().test.needed()).collect()
}

#[test]
fn each_action_makes_its_attacks_at_its_modifier() {
    let two = |weapon, bs| MeleeOrder { off_hand: Some(arm(weapon)), bs, ..MeleeOrder::at(50) };
    let careful =
        MeleeOrder { aim: Some(Aim::Full), called: Some(Location::Head), modifier: 5, ..MeleeOrder::at(50) };
    for (actor, order, wanted) in [
        ("", careful, &[55][..]),
        ("", doing(Manoeuvre::Charge), &[60]),
        ("talents: berserk charge", doing(Manoeuvre::Charge), &[70]),
        ("", doing(Manoeuvre::AllOut), &[70]),
        ("", doing(Manoeuvre::Guarded), &[40]),
        ("talents: swift attack", MeleeOrder::at(50), &[50]),
        ("talents: swift attack, lightning attack, multiple arms", doing(Manoeuvre::Multiple), &[50; 4]),
        ("talents: two-weapon wielder", two("combat-knife", None), &[30, 30]),
        (
            "talents: two-weapon wielder, ambidextrous, swift attack",
            two("bolt-pistol", Some(45)),
            &[40, 40, 35],
        ),
    ] {
        let attack = Bout { actor, ..bout("chainsword", BARE, "") }.fought(&order).unwrap();
        assert_eq!(needed(&attack), wanted, "{actor}: {order:?}");
    }
}

#[test]
fn each_quality_and_talent_does_what_the_rules_say() {
    let (plain, charge, horde) = (MeleeOrder::at(50), doing(Manoeuvre::Charge), "armour 0 tb 0 horde 20");
    for (actor, weapon, target, order, faces, wounds) in [
        ("s 42", "1d10", BARE, &plain, "50,3", 7),
        ("s 42", "1d10+5 total", BARE, &plain, "50,3", 8),
        ("sb 10", "power-fist", BARE, &plain, "50,3,4", 21),
        ("", "lightning-claw", BARE, &plain, "20,5,4", 14),
        ("", "1d10 pen 1 primitive", "armour 3", &plain, "50,9", 4),
        ("", "1d10 toxic", "t 40", &plain, "50,6,31,7", 9),
        ("", "1d10 toxic", "t 40", &plain, "50,6,30", 2),
        ("", "1d10 toxic", "tb 4", &plain, "50,6", 2),
        ("", "1d10", "tb 3 daemonic 2 machine 1", &plain, "50,9", 2),
        ("", "1d10 sanctified", "tb 3 daemonic 2", &plain, "50,9", 6),
        ("talents: flesh render", "1d10 tearing", BARE, &plain, "50,2,8,5", 8),
        ("talents: brutal charge", "1d10", BARE, &charge, "55,2", 5),
        ("talents: brutal charge", "1d10", BARE, &plain, "50,2", 2),
        ("horde 9; talents: brutal charge", "1d10", BARE, &charge, "55,2,4", 6),
        ("horde 19; talents: overwhelming", "1d10", BARE, &plain, "50,1,2", 3),
        ("horde 50; talents: overwhelming", "1d10", BARE, &plain, "50,1,2,3,4", 10),
        ("", "1d10 power field", horde, &plain, "10,5,5,5", 3),
        ("talents: whirlwind of death", "1d10", horde, &plain, "50,5", 2),
    ] {
        let attack = Bout { actor, ..bout(weapon, target, "") }.fought(order).unwrap();
        assert_eq!(rolled(&attack, faces).total(), wounds, "{actor} with {weapon} on {target}");
    }
}

#[test]
fn a_defender_reacts_for_as_long_as_it_has_reactions() {
    for (talents, defend, faces, taken) in [
        ("", Defend::Best, "50,1,50,1,50,1", [0, 1]),
        ("; talents: wall of steel", Defend::Best, "50,1,50,1,50,1", [0, 2]),
        ("; talents: step aside", Defend::Best, "50,1,50,1,50,1", [1, 1]),
        ("; talents: step aside", Defend::Parry, "50,1,50,1,50,1", [0, 1]),
        ("; talents: step aside", Defend::Dodge, "51,51,50,1", [1, 0]),
    ] {
        let target = format!("ws 50 ag 40 wounds 9; skills: dodge; weapons: chainsword{talents}");
        let bout = Bout {
            actor: "talents: lightning attack",
            plan: ReactionPlan::Sheet(defend),
            ..bout("1d10", &target, "")
        };
        let outcome = rolled(&bout.fought(&doing(Manoeuvre::Multiple)).unwrap(), faces);
        assert_eq!(outcome.harms[0].taken, taken, "{defend} {talents}");
    }
}

#[test]
fn critical_damage_runs_on_and_kills_by_its_table() {
    for (actor, weapon, target, faces, critical, kills) in [
        ("", "1d10 energy", "armour 0 wounds 1", "10,9", 8, true),
        ("", "1d10 energy", "armour 0 wounds 1", "44,9", 8, false),
        ("", "1d10 rending", "armour 0 wounds 0 critical 4", "44,5", 5, true),
        ("", "1d10 explosive", "armour 0 wounds 0", "10,6", 6, true),
        (
            "talents: crippling strike",
            "1d10 impact",
            "armour 0 wounds 2; talents: true grit",
            "44,5",
            4,
            false,
        ),
        ("talents: crippling strike", "1d10 impact", "armour 0 wounds 5", "44,5", 0, false),
        ("", "1d10+9 impact", "armour 0 vehicle wounds 1", "44,5", 13, false),
    ] {
        let attack = Bout { actor, ..bout(weapon, target, "") }.fought(&MeleeOrder::at(45)).unwrap();
        let harm = rolled(&attack, faces).harms[0];
        assert_eq!((harm.critical_damage, harm.is_killed), (critical, kills), "{weapon} on {target}");
    }
}

#[test]
fn failed_tests_and_the_action_itself_become_events() {
    let attack = bout("1d10 shocking concussive snare", "armour 1 t 20 ag 30 wounds 9", "");
    let attack = attack.fought(&doing(Manoeuvre::AllOut)).unwrap();
    let becomes = |status, rounds| Event::Becomes { status, rounds };
    let harmed = (Who::Target(0), Event::Harmed { wounds: 5, critical: 0 });
    let all_out = (Who::Actor, becomes(Status::AllOut, None));
    assert_eq!(attack.events(&rolled(&attack, "60,8,30,10,30")), [all_out.clone(), harmed.clone()]);
    assert_eq!(
        attack.events(&rolled(&attack, "60,8,31,11,31")),
        [
            all_out,
            harmed,
            (Who::Target(0), becomes(Status::Stunned, Some(3))),
            (Who::Target(0), becomes(Status::Helpless, None))
        ]
    );
}
