use super::{Opponent, Order};
use crate::fight::Who;
use crate::text::Cursor;
use crate::wfrp3::testing::{Someone, card, check, entered, library};
use crate::wfrp3::{Ability, Defence, Event, Finder, Harm, Note, Pool, Resource, Rules, Stance};

const SLAYER: &str = "strength 5w toughness 4 agility 3 intelligence 2 fellowship 2 threshold 14 fortune 1 stance r1; \
    skills: weapon skill 1, charm 2; weapons: great weapon, pistol; cards: assess the situation, troll-feller strike";

#[expect(clippy::large_types_passed_by_value, reason = "tests write it out in the call")]
fn pool(order: Order<'_>) -> String {
    check(order).pool.to_string()
}

fn defences(typed: &str) -> Vec<Defence> {
    Defence::read_list(Cursor::new(typed)).unwrap()
}

#[test]
fn the_pool_and_the_damage_come_from_the_sheet_and_follow_a_typed_characteristic() {
    let (slayer, orc) = (Someone::character(SLAYER), Someone::creature("orc"));
    let numbers = |name, characteristic| {
        let card = card(name);
        let check =
            check(Order { card: Some(&card), target: Some(orc.fighter()), characteristic, ..slayer.order() });
        let strike = check.strike().unwrap();
        (check.pool.to_string(), strike.damage, strike.critical_rating, strike.pierce)
    };
    assert_eq!(numbers("troll feller", None), ("4b1r1y1w1p2k".into(), 12, Some(2), 0));
    assert_eq!(numbers("troll feller", Some(6)), ("5b1r1y1w1p2k".into(), 13, Some(2), 0));
    assert_eq!(numbers("ranged shot", None), ("2b1r1p1k".into(), 9, Some(2), 1));
    assert_eq!(numbers("magic dart", None), ("1b1r1p1k".into(), 5, None, 0));
    assert_eq!(
        numbers("check: stealth against observation; 1S +1", Some(4)),
        ("3b1r1p".into(), 12, Some(2), 0)
    );
}

#[test]
fn an_attack_with_no_card_takes_the_first_that_is_ready_and_suits_the_weapon() {
    let mut slayer = Someone::character(SLAYER);
    let pistol = library().weapon("pistol").unwrap();
    let usual = |order: Order<'_>| order.usual_card(&library()).unwrap().title().to_owned();
    assert_eq!(usual(slayer.order()), "Troll-Feller Strike");
    assert_eq!(usual(Order { weapon: Some(&pistol), ..slayer.order() }), "Ranged Shot");
    slayer.set("troll feller 1");
    assert_eq!(usual(slayer.order()), "Melee Strike");
}

#[test]
fn an_opposed_check_takes_its_dice_from_the_opponents_sheet() {
    let (slayer, kind) = (Someone::character(SLAYER), Someone::creature("willpower 4; skills: discipline 2"));
    let against = |skill| {
        let against = Some(Opponent::Sheet(kind.fighter(), Ability::read(skill).unwrap()));
        check(Order { skill: Ability::find("charm"), against, ..slayer.order() })
    };
    assert_eq!(
        (against("discipline").pool.to_string(), against("discipline").mental),
        ("1b1r2y4p2k".into(), true)
    );
    assert!(matches!(against("intuition").notes[..], [Note::Assumed(_)]));
}

#[test]
fn strain_and_henchmen_change_the_pool() {
    let (mut slayer, mut mob) =
        (Someone::character(SLAYER), Someone::creature("strength 3 toughness 3 damage 4 henchmen 4"));
    slayer.set("fatigue 5, stress 3");
    mob.set("wounds -4");
    let skill = |name| pool(Order { skill: Ability::find(name), ..slayer.order() });
    assert_eq!([skill("athletics"), skill("ride"), skill("charm")], ["4b1r1w", "2b1r2k", "1b1r2y1k"]);
    assert_eq!(pool(Order { card: Some(&card("melee strike")), ..mob.order() }), "3b2w1p");
}

#[test]
fn defences_add_dice_and_take_tokens_whatever_the_result() {
    let orc = Someone::creature("orc");
    let mut hero = Someone::character(
        "toughness 4; skills: weapon skill 1; weapons: pistol; defend: parry, improved block",
    );
    let attack = |hero: &Someone, name| {
        check(Order { card: Some(&card(name)), target: Some(hero.fighter()), ..orc.order() })
    };
    assert_eq!(attack(&hero, "ranged shot").pool.to_string(), "1b2r2p");
    let melee = attack(&hero, "melee strike");
    assert_eq!(melee.pool.to_string(), "3b2r1w2p2k");
    let events = melee.events(&entered(&melee, "8,8,8, 9,9, 6, 8,8, 6,6"));
    hero.undergo(events);
    assert_eq!((hero.state.tokens_on("Parry"), hero.state.tokens_on("Block")), (2, 2));
    assert_eq!(attack(&hero, "melee strike").pool.to_string(), "3b2r1w1p");
}

#[test]
fn nothing_on_a_hidden_sheet_causes_a_refusal() {
    let (strike, dodge) = (card("melee strike"), defences("dodge"));
    let mut tired = Someone::creature("toughness 3");
    tired.set("dodge 2");
    for target in [Someone::creature("toughness 3 defence 60"), Someone::creature("strength 3"), tired] {
        let target = Some(target.fighter());
        let order = Order {
            characteristic: Some(9),
            damage: Some(9),
            card: Some(&strike),
            target,
            defend: Some(&dodge),
            ..Order::default()
        };
        assert!(order.check(&Rules::default()).is_err());
        assert!(Order { is_opponent_hidden: true, ..order }.check(&Rules::default()).is_ok());
    }
}

#[test]
fn a_roll_yields_all_that_it_does() {
    let (slayer, orc) = (Someone::character(SLAYER), Someone::creature("orc"));
    let card = card("1S +1; 1B target 1 stress, +1 critical; 1N 1 fatigue; recharge 3");
    let order = Order {
        card: Some(&card),
        target: Some(orc.fighter()),
        stance: Stance::read("c1").ok(),
        extra: Pool::read("1w").unwrap(),
        pays_for_extra: true,
        ..slayer.order()
    };
    let check = check(order);
    let events = check.events(&entered(&check, "5,7,7,7, 8, 6, 6,6, 8, 6, 8"));
    let (actor, target) = (Who::Actor, Who::Target(0));
    let wanted = [
        (actor, Event::StanceMoved(order.stance.unwrap())),
        (actor, Event::Harmed(Harm::Stress, 1)),
        (actor, Event::Points(Resource::Fortune, -1)),
        (target, Event::Harmed(Harm::Wound, 7)),
        (target, Event::Critical(crate::wfrp3::DrawnCritical { severity: 4, effect: None })),
        (actor, Event::Tokens("The card".to_owned(), 3)),
        (actor, Event::Delayed),
    ];
    assert_eq!(events, wanted);
}

#[test]
fn a_creature_takes_its_own_fatigue_as_wounds() {
    let orc = Someone::creature("orc");
    let check = check(Order { pool: Pool::read("1r").ok(), ..orc.order() });
    assert_eq!(check.events(&entered(&check, "5")), [(Who::Actor, Event::Harmed(Harm::Wound, 1))]);
}

#[test]
fn fast_and_slow_weapons_change_the_tokens() {
    let card = card("1S +0; recharge 3");
    let tokens = |weapon, faces| {
        let weapon = library().weapon(weapon).unwrap();
        let check = check(Order {
            pool: Pool::read("2b").ok(),
            card: Some(&card),
            weapon: Some(&weapon),
            ..Order::default()
        });
        entered(&check, faces).spend.effects.tokens
    };
    assert_eq!(
        [
            tokens("5/3", "1,5"),
            tokens("5/3 fast", "1,5"),
            tokens("5/3 slow", "1,5"),
            tokens("5/3 slow", "7,5")
        ],
        [3, 2, 4, 0]
    );
}

#[test]
fn what_cannot_be_done_is_refused_with_the_way_round() {
    let slayer = Someone::character(SLAYER);
    let (feller, pistol) = (card("troll feller"), library().weapon("pistol").unwrap());
    let refusal = |order: Order<'_>| order.check(&Rules::default()).unwrap_err().to_string();
    let strike = Order { card: Some(&feller), ..slayer.order() };
    assert!(refusal(Order { weapon: Some(&pistol), ..strike }).contains("a ranged weapon"));
    assert!(
        refusal(Order { extra: Pool::read("2w").unwrap(), pays_for_extra: true, ..strike })
            .contains("1 before this roll")
    );
    assert!(refusal(Order { skill: Ability::find("piety"), ..slayer.order() }).contains("no willpower"));
}

#[test]
fn in_neutral_a_card_shows_the_side_of_the_longer_half_of_the_track() {
    let side = |sheet: &str| {
        let hero = Someone::character(&format!("strength 4 {sheet}"));
        check(Order { card: Some(&card("troll feller")), ..hero.order() }).play.unwrap().side.to_string()
    };
    assert_eq!(["track c1..r3", "track n..r1"].map(side), ["reckless"; 2]);
    assert_eq!(["track c2..r2", "track c3..r1", "", "track c1..r3 stance c1"].map(side), ["conservative"; 4]);
}

#[test]
fn a_character_who_knocks_itself_out_in_a_fight_takes_a_critical() {
    let mut hero = Someone::character("strength 3 toughness 1 threshold 5");
    hero.set("wounds 0, critical 1");
    let card = card("1S +0; 1N suffer 1 wound");
    let order = Order { pool: Pool::read("1p").ok(), card: Some(&card), damage: Some(9), ..hero.order() };
    assert_eq!(entered(&check(order), "5").knockouts, []);
    let check = crate::wfrp3::Check { knockouts: order.knockouts(), ..check(order) };
    hero.undergo(check.events(&entered(&check, "5, 8")));
    assert_eq!(
        (hero.state.criticals.iter().map(|each| each.severity).collect(), hero.fighter().out()),
        (vec![1, 4], Some(crate::wfrp3::Out::Dead))
    );
}
