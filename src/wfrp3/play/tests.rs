use super::*;
use crate::dice::Purpose;
use crate::wfrp3::CombatState;
use crate::wfrp3::testing::{Someone, library};

/// Every good die shows a success, and every bad one is blank.
struct LuckyDice;

impl Dice for LuckyDice {
    fn roll(&mut self, sides: i32, purpose: Purpose) -> Result<i32, Refusal> {
        let colour = Colour::from_purpose(&purpose.to_string());
        Ok(if matches!(colour, Some(Colour::Purple | Colour::Black)) { sides } else { 1 })
    }
}

fn turn(actor: &Someone, target: &Someone, halt: Halt) -> Result<Vec<(Who, Event)>, Refusal> {
    let mut tactics = Tactics::new(&Rules::default(), &library(), halt)?;
    let (actor, target) = (actor.fighter(), target.fighter());
    let rested = [actor, target].map(|each| CombatState::rested(each.sheet));
    let (ranking, _) =
        tactics.rank(Fighter { state: &rested[0], ..actor }, Fighter { state: &rested[1], ..target })?;
    let (exchange, mut events) =
        (Exchange { actor, target, is_in_contact: true, may_spend: true }, Vec::new());
    tactics.play(&ranking, &exchange, &mut LuckyDice, &mut events).map(|()| events)
}

/// The cards that take tokens in each of so many attacks, with no turn's end between them.
fn cards_used(actor: &mut Someone, target: &mut Someone, attacks: usize) -> Vec<String> {
    let attack = |_| {
        let mut cards = Vec::new();
        for (who, event) in turn(actor, target, Halt::default()).unwrap() {
            cards.extend(if let Event::Tokens(card, _) = &event { Some(card.clone()) } else { None });
            if who == Who::Actor { &mut *actor } else { &mut *target }.apply(&[event]);
        }
        cards.join(", ")
    };
    (0..attacks).map(attack).collect()
}

#[test]
fn the_ready_card_with_the_most_mean_wounds_is_played_and_a_creature_does_not_defend() {
    let mut hero = Someone::character(
        "strength 4; weapons: hand weapon; cards: Tap (1S -3; recharge 2), Jab (1S +3; recharge 2), Smash (1S +9; recharge 2)",
    );
    let mut foe = Someone::creature("toughness 3 threshold 99");
    assert_eq!(cards_used(&mut hero, &mut foe, 3), ["Smash", "Jab", ""]);
    assert_eq!(foe.state.wounds, 15 + 9 + 8);
}

#[test]
fn a_character_uses_one_ready_defence_at_a_time_the_best_first() {
    let mut hero = Someone::character(
        "toughness 3 threshold 99; skills: weapon skill 1; weapons: hand weapon; armour: buckler",
    );
    assert_eq!(cards_used(&mut Someone::creature("orc"), &mut hero, 4), ["Parry", "Dodge", "Block", ""]);
    let mut stoic = Someone::character("toughness 3 threshold 99; defend: none");
    assert_eq!(cards_used(&mut Someone::creature("orc"), &mut stoic, 1), [""]);
}

#[test]
fn a_defence_needs_its_characteristic_and_its_gear_unless_the_sheet_lists_it() {
    let used = |typed: &str| {
        let mut hero = Someone::character(&format!("threshold 99 {typed}"));
        cards_used(&mut Someone::creature("orc"), &mut hero, 3).join(" ").trim().to_owned()
    };
    assert_eq!(used("st 3 to 3 ag 3"), "Dodge");
    assert_eq!(used("st 3 to 3 ag 2; weapons: pistol, unarmed; armour: leather"), "");
    assert_eq!(used("st 3 to 3 ag 2; weapons: hand weapon; armour: Kite Shield 1/1"), "Parry Block");
    assert_eq!(used("st 2 to 2 ag 2; weapons: hand weapon; armour: buckler"), "");
    assert_eq!(used("st 2 to 2 ag 2; cards: block"), "Block");
    assert_eq!(used("st 2 to 2 ag 2; defend: parry"), "Parry");
}

#[test]
fn weighing_attacks_stops_at_a_halt() {
    let (orc, halt) =
        (Someone::creature("orc"), std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true)));
    let refusal = turn(&orc, &orc, halt.into()).unwrap_err();
    assert!(refusal.message().contains("stopped"), "{refusal}");
}

#[test]
fn a_sheet_that_cannot_attack_is_refused() {
    let (dummy, orc) = (Someone::creature("toughness 3 threshold 9"), Someone::creature("orc"));
    let refusal = turn(&dummy, &orc, Halt::default()).unwrap_err();
    assert!(refusal.message().contains("no strength"), "{refusal}");
}

#[test]
fn a_character_steps_toward_its_best_stance_and_eases_off_when_it_is_weary() {
    let orc = Someone::creature("orc");
    let step = |sheet: &str, change: &str| {
        let mut hero = Someone::character(&format!(
            "st 5 to 3 threshold 12 {sheet}; weapons: hand weapon; cards: reckless cleave"
        ));
        hero.set(change);
        hero.undergo(turn(&hero, &orc, Halt::default()).unwrap());
        hero.state.stance.to_string()
    };
    assert_eq!(step("track c3..neutral", "stance c1"), "c2");
    assert_eq!(step("track neutral..r3", "stance r1"), "r2");
    assert_eq!(step("track c3..r3", "stance r1, fatigue 3"), "neutral");
    assert_eq!(step("", "stance r1"), "r1");
}

#[test]
fn a_creature_buys_dice_at_once_and_a_character_when_it_is_wounded() {
    let spent = |actor: &Someone| {
        let events = turn(actor, &Someone::creature("orc"), Halt::default()).unwrap();
        let points = events.into_iter().filter_map(|(_, event)| {
            if let Event::Points(resource, -1) = event { Some(resource) } else { None }
        });
        points.collect::<Vec<_>>()
    };
    assert_eq!(spent(&Someone::creature("orc")), [Resource::Aggression, Resource::Expertise]);
    let mut hero = Someone::character("st 4 to 3 threshold 12 fortune 3; weapons: hand weapon");
    assert_eq!(spent(&hero), []);
    hero.set("wounds -1");
    assert_eq!(spent(&hero), [Resource::Fortune]);
}

#[test]
fn a_wizard_channels_before_a_spell_that_it_cannot_pay_for_and_a_hit_is_repeated() {
    let turn_of = |sheet: &str| {
        let (mut hero, mut foe) = (Someone::character(sheet), Someone::creature("toughness 3 threshold 99"));
        cards_used(&mut hero, &mut foe, 1);
        (hero.state.power, foe.state.wounds)
    };
    let wizard = |power, cost| {
        format!("st 1 int 4 wp 3 power {power}; cards: Bolt (costs {cost} power; base 9; 1S +0)")
    };
    assert_eq!(turn_of(&wizard(3, 3)), (Some(0), 6));
    assert_eq!(turn_of(&wizard(0, 3)), (Some(1), 6));
    assert_eq!(turn_of(&wizard(0, 5)), (Some(4), 0));
    assert_eq!(turn_of("st 4; weapons: hand weapon; cards: Jab (1S +3, again)"), (None, 18));
}
