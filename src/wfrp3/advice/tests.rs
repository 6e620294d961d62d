use super::turns::Rankings;
use super::*;
use crate::dice::Fair;
use crate::fight::{Game, Moment, Who};
use crate::odds::Budget;
use crate::odds::Depth;
use crate::testing::assert_close;
use crate::wfrp3::Wfrp3;
use crate::wfrp3::testing::{Someone, card, check, library};

const SLAYER: &str = "strength 5 threshold 99 track c1..r1; skills: weapon skill 1; weapons: great weapon; cards: mighty swing, reckless cleave";

fn advice(actor: &Someone, target: &Someone, offered: &[Item<Card>]) -> Rankings {
    let order = Order { actor: Some(actor.fighter()), target: Some(target.fighter()), ..Order::default() };
    let hand = order.hand(&actor.sheet.cards, offered, None, &Rules::default(), &library()).unwrap();
    hand.advise(&mut Budget::default()).unwrap()
}

#[test]
fn with_only_the_basic_attack_advice_is_attacks_to_down() {
    let (actor, orc) =
        (Someone::character("strength 4 stance c2; weapons: hand weapon"), Someone::creature("orc"));
    let strike = card("melee strike");
    let order = Order {
        actor: Some(actor.fighter()),
        target: Some(orc.fighter()),
        card: Some(&strike),
        ..Order::default()
    };
    let attacks = check(order).exact(Depth::Full, &mut Budget::default()).unwrap().attacks.unwrap();
    assert_close(advice(&actor, &orc, &[]).choices[0].turns, attacks.mean.value);
}

#[test]
fn a_card_on_offer_is_worth_what_it_saves_once_held() {
    let orc = Someone::creature("orc threshold 25");
    let offers =
        advice(&Someone::character(SLAYER), &orc, &["sniper shot", "riposte", "troll feller"].map(card))
            .offers;
    let bought = advice(&Someone::character(&format!("{SLAYER}, troll feller")), &orc, &[]);
    assert_eq!(
        offers.iter().map(|(card, _)| card.as_str()).collect::<Vec<_>>(),
        ["Troll-Feller Strike", "Riposte"]
    );
    assert_close(offers[0].1, bought.choices[0].turns);
}

#[test]
fn one_who_holds_both_kinds_of_weapon_has_both_basic_attacks_and_buys_neither() {
    let scout = Someone::character("strength 2 agility 5; weapons: hand weapon, Longbow 5/3 ranged");
    let (orc, offered) = (Someone::creature("orc"), [card("ranged shot")]);
    let found = advice(&scout, &orc, &offered);
    assert_eq!(
        found.choices.iter().flat_map(|choice| &choice.card).collect::<Vec<_>>(),
        ["Ranged Shot", "Melee Strike"]
    );
    assert!(advice(&Someone::creature("gutter runner"), &orc, &offered).offers.is_empty());
}

/// Follows the advice, turn by turn, through the live roller and the tracker's own events.
#[test]
fn following_the_advice_takes_the_turns_that_it_says() {
    const FIGHTS: i32 = 2_000;
    let fresh = || (Someone::character(SLAYER), Someone::creature("toughness 5 soak 3 threshold 17"));
    let (mut dice, mut turns, mut known) = (Fair::new(Some(1)), 0, std::collections::HashMap::new());
    let (mut slayer, mut foe) = fresh();
    let (rested, wanted) = (slayer.state.clone(), advice(&slayer, &foe, &[]).choices[0].turns);
    for _ in 0..FIGHTS {
        (slayer.state, foe.state.wounds) = (rested.clone(), 0);
        while foe.fighter().out().is_none() {
            let state = (slayer.state.tokens.clone(), slayer.state.stance, foe.state.wounds);
            let check = known.entry(state).or_insert_with(|| {
                let best = advice(&slayer, &foe, &[]).choices.remove(0);
                let (actor, target) = (Some(slayer.fighter()), Some(foe.fighter()));
                check(Order {
                    actor,
                    target,
                    card: Some(&card(&best.card.unwrap())),
                    stance: Some(best.stance),
                    ..Order::default()
                })
            });
            dice.start_roll();
            for (who, event) in check.events(&check.roll(&mut dice, None).unwrap()) {
                if who == Who::Actor { &mut slayer } else { &mut foe }.apply(&[event]);
            }
            let ended = Wfrp3::at(Moment::TurnEnds, slayer.fighter(), &mut dice).unwrap();
            slayer.apply(&ended);
            // Advice leaves fatigue out.
            (slayer.state.fatigue, turns) = (0, turns + 1);
        }
    }
    let found = f64::from(turns) / f64::from(FIGHTS);
    assert!((found - wanted).abs() < 0.12, "{found} turns, not {wanted}");
}

#[test]
fn a_wizard_channels_when_it_must_and_a_second_shot_counts() {
    let orc = Someone::creature("orc");
    let best = |change: &str| {
        let mut wizard = Someone::character(
            "st 1 int 5 wp 3; skills: spellcraft 1; cards: Bolt (costs 5 power; base 12; 1S +0)",
        );
        wizard.set(change);
        advice(&wizard, &orc, &[]).choices.remove(0)
    };
    let (empty, full) = (best("power 0"), best("power 20"));
    assert_eq!((empty.gathers.as_deref(), empty.card.as_deref()), (Some("Channel Power"), Some("Bolt")));
    assert_eq!((full.gathers, full.card.as_deref()), (None, Some("Bolt")));
    assert!(empty.turns > full.turns + 0.5);

    let turns = |lines| {
        advice(&Someone::character(&format!("st 4; weapons: hand weapon; cards: Jab ({lines})")), &orc, &[])
            .choices[0]
            .turns
    };
    assert!(turns("1S +0, again") < 0.9 * turns("1S +0"));
}
