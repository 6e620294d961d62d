use crate::fight::{Game, Moment, Who};
use crate::refusal::Refusal;
use crate::testing::with_faces;
use crate::wfrp3::testing::{Someone, card, check, entered, library};
use crate::wfrp3::{Ability, Check, CriticalDeck, Event, Fear, Order, Pool, Rules, Wfrp3};

const WIZARD: &str = "st 2 to 3 int 3 wp 3 threshold 10 power 1; cards: magic dart";
const PRIEST: &str = "to 3 wp 2 fel 2 threshold 10";
const MEND: &str = "costs 4 favour; 1S target recovers 2 wounds; 1B target inspired; recharge 3";

fn in_a_fight(actor: &Someone, played: &str, target: Option<&Someone>) -> Result<Check, Refusal> {
    let (target, card) = (target.map(Someone::fighter), card(played));
    Order { target, card: Some(&card), is_in_fight: true, ..actor.order() }.check(&Rules::default())
}

fn play(actor: &mut Someone, played: &str, mut target: Option<&mut Someone>, faces: &str) {
    let check = in_a_fight(actor, played, target.as_deref()).unwrap();
    for (who, event) in check.events(&entered(&check, faces)) {
        if who == Who::Actor { &mut *actor } else { target.as_deref_mut().unwrap() }.apply(&[event]);
    }
}

#[test]
fn a_spell_needs_its_power_and_is_harder_in_the_turn_that_it_was_channelled() {
    let (mut wizard, mut orc) = (Someone::character(WIZARD), Someone::creature("to 3 threshold 20"));
    assert!(in_a_fight(&wizard, "magic dart", Some(&orc)).unwrap_err().message().contains("channel-power"));
    play(&mut wizard, "channel power", None, "1,1,1,8");
    assert_eq!(wizard.state.power, Some(5));
    play(&mut wizard, "magic dart", Some(&mut orc), "7,7,7,8,8");
    assert_eq!((wizard.state.power, orc.state.wounds), (Some(2), 0));
    wizard.pass(Moment::TurnEnds);
    assert_eq!(in_a_fight(&wizard, "magic dart", Some(&orc)).unwrap().pool.to_string(), "3b1p");
}

#[test]
fn holding_power_stops_its_drift_at_a_price() {
    let held = |change: &str| {
        let mut wizard = Someone::character(WIZARD);
        wizard.set(change);
        wizard.pass(Moment::TurnEnds);
        (wizard.state.power.unwrap(), wizard.state.fatigue, wizard.state.stress)
    };
    assert_eq!(["power 6", "power 6, hold power"].map(held), [(5, 0, 0), (6, 0, 0)]);
    assert_eq!(held("power 7, manoeuvre, hold power"), (7, 1, 1));
    assert!(Someone::character(WIZARD).changed_by("hold power").is_err());
}

#[test]
fn a_blessing_waits_for_favour_and_then_does_what_its_dice_bought() {
    let (mut priest, mut hurt) = (Someone::character(PRIEST), Someone::character(PRIEST));
    hurt.set("wounds -5");
    play(&mut priest, MEND, Some(&mut hurt), "1,5");
    assert_eq!((hurt.state.wounds, priest.state.tokens.len(), priest.state.favour), (5, 0, None));
    assert!(in_a_fight(&priest, MEND, Some(&hurt)).unwrap_err().message().contains("2 more favour"));
    play(&mut priest, "curry favour", None, "1,1,8");
    play(&mut priest, MEND, Some(&mut hurt), "");
    assert_eq!((hurt.state.wounds, priest.state.favour, priest.state.tokens.len()), (3, Some(1), 1));
    assert!(hurt.state.effects.get("inspired").is_some() && priest.state.blessing.is_none());
}

#[test]
fn a_card_is_played_again_only_once_and_recharges_once() {
    let (mut scout, mut orc) =
        (Someone::character("ag 2; weapons: longbow"), Someone::creature("to 3 threshold 20"));
    let twice = "ranged; 1S +0, again; recharge 3";
    play(&mut scout, twice, Some(&mut orc), "1,1,8");
    play(&mut scout, twice, Some(&mut orc), "1,1,8,8");
    assert_eq!((orc.state.wounds, scout.state.tokens_on("The card"), &scout.state.turn.again), (8, 3, &None));
}

#[test]
fn the_best_spend_takes_power_then_healing_then_effects() {
    let bought = |lines: &str| {
        let lines = card(&format!("1S a nod; {lines}"));
        let check = check(Order { pool: Pool::read("2b").ok(), card: Some(&lines), ..Order::default() });
        check.bought(&entered(&check, "1,5").spend)[1].1.to_string()
    };
    assert_eq!(bought("1B you inspired; 1B target recovers 3 wounds; 1B gain 1 power"), "1B gain 1 power");
    assert_eq!(bought("1B you inspired; 1B target recovers 3 wounds"), "1B target recovers 3 wounds");
    assert_eq!(bought("1B a wink; 1B you inspired"), "1B you inspired");
}

#[test]
fn one_star_is_a_bane_where_a_line_costs_two() {
    let lines = card("1S +0; 2X suffer 1 wound");
    let check = check(Order {
        pool: Pool::read("1b2p").ok(),
        card: Some(&lines),
        damage: Some(5),
        ..Order::default()
    });
    let roll = entered(&check, "1,7,8");
    assert_eq!((roll.suffered.wounds, roll.net.boons), (0, -1));
}

#[test]
fn a_critical_is_named_and_its_effect_heals_with_it() {
    let (orc, mut hero) =
        (Someone::creature("st 1 damage 9"), Someone::character("st 3 to 3 ag 3 threshold 20"));
    let check = Check {
        deck: CriticalDeck::of(&library()),
        ..in_a_fight(&orc, "1S +1 critical", Some(&hero)).unwrap()
    };
    // The deck's third card has severity 2, and the third of that severity is Pulled Muscle.
    hero.undergo(check.events(&entered(&check, "1,8,3,3")));
    assert_eq!(hero.state.criticals[0].name.as_deref(), Some("Pulled Muscle"));
    assert!(Wfrp3::returning(&hero.sheet, &hero.state).effects.get("pulled muscle").is_some());
    hero.set("critical 3, horrible gash, no critical, no critical");
    assert!(hero.state.effects.is_empty());
    hero.set("critical 4");
    assert_eq!(hero.state.criticals[0].name.as_deref(), Some("Grievous Injury"));
}

#[test]
fn a_night_heals_toughness_and_a_resilience_check_clears_a_critical() {
    let slept = |faces| {
        let mut hero = Someone::character("to 3 wp 3 threshold 12");
        hero.set("wounds -9, critical 2, pulled muscle, critical 3, horrible gash, fatigue 4, stress 2");
        hero.apply(&with_faces(faces, |tray| hero.fighter().night(&Rules::default(), tray)));
        let severities: Vec<_> = hero.state.criticals.iter().map(|each| each.severity).collect();
        (hero.state.wounds, severities, hero.state.fatigue + hero.state.stress)
    };
    assert_eq!(slept("1,1,5,8,8"), (5, vec![3], 0));
    assert_eq!(slept("1,1,1,8,8"), (6, vec![2], 0));
    assert_eq!(slept("1,7,7,8,8"), (6, vec![2, 3], 0));
}

#[test]
fn terror_costs_stress_and_fatigue_and_strain_draws_insanities() {
    let mut hero = Someone::character("to 4 wp 2");
    let fear = Fear::read("terror 3").map(Result::unwrap);
    let order = Order { skill: Ability::find("discipline"), fear, ..hero.order() };
    let check = Check { strains: order.strains(), ..check(order) };
    let (passed, failed) = (entered(&check, "1,1,8,8,8"), entered(&check, "7,7,8,8,8"));
    assert_eq!((passed.suffered.strain(), failed.suffered.stress, failed.suffered.fatigue), (0, 3, 3));
    assert_eq!((check.insanities(&passed), check.insanities(&failed)), (vec![], vec![Who::Actor]));
    hero.set("stress 3, fatigue 4");
    let draws = |hero: &Someone| hero.changed_by("fatigue +1").unwrap().contains(&Event::Insanity);
    assert!(!draws(&hero));
    hero.set("fatigue 5");
    assert!(draws(&hero) && hero.fighter().strain().unwrap().word() == Some("strained"));
}
