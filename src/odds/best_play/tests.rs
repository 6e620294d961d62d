use proptest::prelude::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::odds::{AttacksToDown, Branches, Budget, Depth, Dist, DownTally, Plays};
use crate::testing::{assert_agrees, assert_close, seeded};

/// An attacker who is the same on every turn, and picks one of `attacks`.
fn among(attacks: impl IntoIterator<Item = Dist>) -> Plays {
    let attacks: Vec<_> = attacks.into_iter().map(|wounds| vec![((), wounds)]).collect();
    Plays::explore(&attacks, &(), |(), _| Some(()), |(), _, ()| (), &mut Budget::default()).unwrap()
}

fn turns(attacks: &[Dist], needed: i32) -> f64 {
    among(attacks.to_vec()).best(needed, &mut Budget::default()).unwrap().turns()
}

/// The stance article's example: the attack with the better mean is not always the better attack.
#[test]
fn the_better_attack_changes_with_the_target() {
    for (soak, needed, by_steady, by_swingy) in [(2, 12, 1.0, 1.8), (3, 14, 2.0, 1.8), (5, 18, 2.0, 2.64)] {
        let steady = Dist::certain(14 - soak);
        let swingy: Dist = [(12 - soak, 0.8), (17 - soak, 0.2)].into_iter().collect();
        assert_close(turns(std::slice::from_ref(&steady), needed), by_steady);
        assert_close(turns(std::slice::from_ref(&swingy), needed), by_swingy);
        assert_close(turns(&[steady, swingy], needed), f64::min(by_steady, by_swingy));
    }
}

#[test]
fn an_attack_that_cannot_wound_never_downs_and_costs_a_turn_beside_one_that_can() {
    let plays = among([Dist::certain(0)]);
    let best = plays.best(10, &mut Budget::default()).unwrap();
    assert!(best.turns().is_infinite() && best.openings()[0].turns.is_infinite());
    assert!(best.attacks_to_down(&mut Budget::default()).unwrap().down_by.iter().all(|&down| down == 0.0));

    let plays = among([Dist::certain(0), Dist::certain(5)]);
    let openings = plays.best(10, &mut Budget::default()).unwrap().openings();
    assert_eq!(openings.iter().map(|it| (it.attack, it.turns)).collect::<Vec<_>>(), [(1, 2.0), (0, 3.0)]);
}

#[test]
fn a_rare_wound_keeps_its_digits() {
    assert_close(turns(&[[(0, 1.0 - 1e-13), (1, 1e-13)].into_iter().collect()], 3), 3e13);
}

/// The first card is always ready. Each branch names the turns that its card then rests.
type Hand = Vec<Branches<u8>>;
type Rests = [u8; 3];

#[expect(clippy::trivially_copy_pass_by_ref, reason = "the solver lends its states")]
fn if_ready(rests: &Rests, card: usize) -> Option<Rests> {
    (rests[card] == 0).then_some(*rests)
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "the solver lends its states")]
fn after(rests: &Rests, card: usize, rest: &u8) -> Rests {
    let mut rests = rests.map(|rest| rest.saturating_sub(1));
    rests[card] = if card == 0 { 0 } else { *rest };
    rests
}

#[test]
fn a_fixed_policy_puts_the_fallback_between_attacks() {
    let hand: Hand = vec![vec![(0, Dist::certain(1))], vec![(2, Dist::certain(5))]];
    let budget = &mut Budget::default();
    let begin = |rests: &Rests, card| (card == usize::from(rests[1] == 0)).then_some(*rests);
    let plays = Plays::explore(&hand, &[0; 3], begin, after, budget).unwrap();
    let attacks = plays.best(12, budget).unwrap().attacks_to_down(budget).unwrap();
    assert_close(attacks.mean.value, 4.0);
    assert_eq!(attacks.down_by[3..5], [0.0, 1.0]);
}

fn results(card: &Branches<u8>) -> impl Iterator<Item = (u8, i64, f64)> {
    card.iter().flat_map(|(rest, wounds)| wounds.iter().map(|(wounds, chance)| (*rest, wounds, chance)))
}

/// Tries every card on each of many turns, and returns the turns after each first card.
fn brute_force(hand: &Hand, needed: i64) -> impl Fn(Rests, i64, usize) -> f64 {
    let place = |rests: Rests, left: i64| (left.max(0) * 9) as usize + usize::from(rests[1] * 3 + rests[2]);
    let worth = move |turns: &[f64], rests, left, card: usize| -> f64 {
        let later = |(rest, wounds, chance)| chance * turns[place(after(&rests, card, &rest), left - wounds)];
        1.0 + results(&hand[card]).map(later).sum::<f64>()
    };
    let mut turns = vec![0.0; place([0; 3], needed + 1)];
    for _ in 0..150 {
        let before = turns.clone();
        for (left, rests) in (1..=needed).flat_map(|left| (0..9).map(move |n| (left, [0, n / 3, n % 3]))) {
            let ready = (0..3).filter(|&card| if_ready(&rests, card).is_some());
            turns[place(rests, left)] =
                ready.map(|card| worth(&before, rests, left, card)).fold(f64::INFINITY, f64::min);
        }
    }
    move |rests, left, card| worth(&turns, rests, left, card)
}

/// Each card misses in two ways, which may rest it, and wounds in three.
fn hands() -> impl Strategy<Value = Hand> {
    let card = (any::<[u8; 5]>(), [1..6_i64, 1..6, 1..9]).prop_map(|(rests, [a, b, c])| {
        let results = [(0, 0.25), (0, 0.15), (a, 0.3), (b, 0.2), (c, 0.1)];
        rests
            .into_iter()
            .zip(results)
            .map(|(rest, result)| (rest % 3, [result].into_iter().collect()))
            .collect()
    });
    proptest::collection::vec(card, 3)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_best_play_matches_brute_force(hand in hands(), needed in 1..12, rest in 0..3_u8) {
        let (start, budget) = ([0, rest, 0], &mut Budget::default());
        let plays = Plays::explore(&hand, &start, if_ready, after, budget).unwrap();
        let best = plays.best(needed, budget).unwrap();
        let wanted = brute_force(&hand, needed.into());
        let openings = best.openings();
        prop_assert_eq!(openings.len(), if rest == 0 { 3 } else { 2 });
        prop_assert!(openings.is_sorted_by(|a, b| a.turns <= b.turns + 1e-9));
        assert_close(best.turns(), openings[0].turns);
        for opening in openings {
            assert_close(opening.turns, wanted(start, needed.into(), opening.attack));
        }
        let down_by = best.attacks_to_down(budget).unwrap().down_by;
        assert_close(down_by.iter().map(|down| 1.0 - down).sum(), best.turns());
    }

    #[test]
    fn one_attack_repeated_is_the_best_play_that_has_no_other(
        results in proptest::collection::vec(0..20_i64, 1..6),
        needed in 1..60,
    ) {
        let never = [0].as_slice();
        for results in [&results, never] {
            let wounds: Dist = results.iter().map(|&wounds| (wounds, 1.0 / results.len() as f64)).collect();
            let budget = &mut Budget::default();
            let found = AttacksToDown::repeating(&wounds, needed, Depth::Full, budget).unwrap();
            let wanted = among([wounds]).best(needed, budget).unwrap().attacks_to_down(budget).unwrap();
            assert_close(1.0 / found.mean.value, 1.0 / wanted.mean.value);
            prop_assert_eq!(found.down_by.len(), wanted.down_by.len());
            found.down_by.into_iter().zip(wanted.down_by).for_each(|(found, wanted)| assert_close(found, wanted));
        }
    }

    #[test]
    fn following_the_advice_takes_the_turns_that_it_promises(hand in hands(), needed in 6..12) {
        let mut advice = std::collections::BTreeMap::new();
        let mut advise = |rests: Rests, left: i32| {
            *advice.entry((rests, left)).or_insert_with(|| {
                let plays = Plays::explore(&hand, &rests, if_ready, after, &mut Budget::default()).unwrap();
                plays.best(left, &mut Budget::default()).unwrap().openings()[0]
            })
        };
        let (mut generator, mut tally) = (StdRng::seed_from_u64(1), DownTally::new(needed));
        let (mut rests, mut left) = ([0; 3], needed);
        for _ in 0..20_000 {
            let (card, mut roll) = (advise(rests, left).attack, generator.random::<f64>());
            let (rest, wounds, _) = results(&hand[card]).find(|result| { roll -= result.2; roll < 1e-12 }).unwrap();
            (rests, left) = (after(&rests, card, &rest), left - wounds as i32);
            if tally.attack(wounds as i32) {
                (rests, left) = ([0; 3], needed);
            }
        }
        let promised = crate::odds::Estimate::exact(advise([0; 3], needed).turns);
        assert_agrees("turns", promised, tally.attacks_to_down().unwrap().mean, 0.0);
    }
}
