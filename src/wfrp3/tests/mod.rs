mod effects;
mod magic;

use std::cmp::Reverse;

use proptest::prelude::*;

use super::dice::Net;
use super::menu::Menu;
use super::search::Spender;
use super::testing::{Someone, card, entered, library};
use super::*;
use crate::odds::{Basis, Budget, Depth, Dist};
use crate::rulebook::HouseRules;
use crate::testing::{assert_agrees, assert_close, every_roll, seeded, simulate};
use crate::text::Cursor;

fn check(pool: &str, lines: &str, target: Option<&str>, rules: &str) -> Check {
    let (card, target) = (card(lines), target.map(Someone::creature));
    let order = Order {
        pool: Some(Pool::read(pool).unwrap()),
        card: Some(&card),
        side: Some(Side::Reckless),
        damage: Some(8),
        critical_rating: Some(2),
        pierce: Some(1),
        target: target.as_ref().map(Someone::fighter),
        ..Order::default()
    };
    order.check_for_odds(&HouseRules::default().with(rules).unwrap().wfrp3, &library()).unwrap()
}

#[test]
fn banes_buy_the_most_banes_then_the_fewest_lines_then_the_first() {
    let check = check("1b", "1N one; 1N two; 2N three; 3N four", None, "");
    let menu = Menu::new(&check);
    let bought = |banes| {
        menu.bought(menu.bought_by_banes(banes).lines)
            .map(|(_, line)| line.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!([1, 2, 4].map(bought), ["1N \"one\"", "2N \"three\"", "1N \"one\" 3N \"four\""]);
}

#[test]
fn an_ambiguous_pool_is_refused() {
    for (typed, fix) in
        [("3x blue", "3 blue"), ("1exp", "y for"), ("2gr", "g for"), ("3b 1bk", "k for"), ("1bl", "b for")]
    {
        assert!(Pool::read(typed).unwrap_err().message().contains(fix), "{typed}");
    }
    assert_eq!(Pool::read("3b2ryp"), Pool::read("3 blue, 2 red, yellow and purple"));
}

#[test]
fn of_success_lines_that_are_only_text_the_dearest_is_taken() {
    let check = check("4b", "1S a nod; 2S a smile; 3S a bow", None, "");
    assert_eq!(check.bought(&entered(&check, "1,1,1,1").spend)[0].1.to_string(), "3S \"a bow\"");
}

#[test]
fn a_mental_check_changes_only_the_costs_that_every_check_has() {
    let check = Check { mental: true, ..check("1r2p", "1S +0; 1N 1 fatigue", None, "") };
    let suffered = entered(&check, "5,5,6").suffered;
    assert_eq!((suffered.fatigue, suffered.stress, check.reported_fatigue(suffered)), (1, 2, 3));
}

#[test]
fn on_henchmen_a_critical_is_worth_its_severity() {
    let wounds = |target| {
        let check = check("3b", "1S +0; 2B +2", Some(target), "severities=3");
        entered(&check, "1,5,5").wounds
    };
    assert_eq!([wounds("toughness 3 henchmen 4"), wounds("toughness 3 threshold 12")], [Some(8), Some(7)]);
}

#[test]
fn a_stored_spend_names_the_lines_that_it_always_did() {
    let check = check("3b", "1S +0; 2B a shove", None, "");
    let key = |spend: Spend| spend.key();
    let roll = entered(&check, "1,5,5");
    let others: Vec<_> = check.other_spends(&roll, 9).into_iter().map(key).collect();
    assert_eq!(
        (key(roll.spend), others),
        ("5.0.0".into(), ["3.0.0", "9.0.0", "1.0.0"].map(String::from).to_vec())
    );
}

#[test]
fn on_a_miss_a_comet_need_not_be_a_boon() {
    let check = check("1b", "1S +0; 1N suffer 1 wound; 2N off balance", None, "");
    let best = Spender::new(Menu::new(&check)).best(Net { successes: -2, boons: -2, comets: 1, stars: 0 });
    assert_eq!(best.effects.suffered.wounds, 0);
}

#[test]
fn a_spare_star_can_also_be_a_challenge() {
    let success = |rules| {
        check("1b1p", "1S +0", None, rules).exact(Depth::Full, &mut Budget::default()).unwrap().success
    };
    assert_close(success(""), 0.5 * 4.0 / 8.0);
    assert_close(success("chaos-star=challenge-and-bane"), 0.5 * 3.0 / 8.0);
}

#[test]
fn exact_odds_match_every_roll_of_the_live_roller() {
    let card = "1S +0; 2S +2; 1B ignore armour; C +1 critical, severity; 1N -1; X suffer 1 wound";
    for (pool, rules) in
        [("1r1y1p", ""), ("1g2p", "chaos-star=challenge-and-bane"), ("2r1k", "exertion=each"), ("4r", "")]
    {
        let check = check(pool, card, Some("toughness 5 soak 3 threshold 9"), rules);
        let rolls = every_roll(|dice| check.roll(dice, None));
        let dist = |part: fn(&Roll) -> i32| {
            rolls.iter().map(|(roll, chance)| (part(roll), *chance)).collect::<Dist>()
        };
        let odds = check.exact(Depth::Full, &mut Budget::default()).unwrap();
        assert_close(odds.fatigue.mean(), dist(|roll| roll.suffered.fatigue).mean());
        assert_close(odds.delay, dist(|roll| roll.symbols.delays).at_least(1));
        for least in -3..12 {
            assert_close(odds.wounds.at_least(least), dist(|roll| roll.wounds.unwrap()).at_least(least));
            assert_close(odds.net_successes.at_least(least), dist(|roll| roll.net.successes).at_least(least));
            assert_close(odds.net_boons.at_least(least), dist(|roll| roll.net.boons).at_least(least));
        }
    }
}

/// Passing, expected wounds in eighths, criticals, the attacker's wounds, fatigue and tokens, damage.
type Preference = (bool, i32, i32, Reverse<i32>, Reverse<i32>, Reverse<i32>, i32);

/// The rules as written, for the default severity deck, with none of the search's short cuts.
fn preference(check: &Check, passes: bool, lines: &[&Line], comet_criticals: i32) -> Preference {
    let (mut wounds, mut fatigue, mut added, mut bonus) = (0, 0, 0, 0);
    let (mut criticals, mut inflicted, mut severities, mut ignores) = (comet_criticals, 0, 0, false);
    for effect in lines.iter().flat_map(|line| &line.effects) {
        match *effect {
            LineEffect::Suffer(Harm::Wound, count) => wounds += count,
            LineEffect::Suffer(Harm::Fatigue, count) => fatigue += count,
            LineEffect::Tokens(count) => added += count,
            LineEffect::Damage(more) => bonus += more,
            LineEffect::Criticals(count) => criticals += count,
            LineEffect::Inflict(_, count) => inflicted += count,
            LineEffect::Severity => severities += 1,
            LineEffect::IgnoreArmour => ignores = true,
            _ => {}
        }
    }
    let recharge = if passes { check.play.as_ref().unwrap().card.recharge.unwrap() } else { 0 };
    let [suffered, fatigue, tokens] = [wounds, fatigue, (recharge + added).max(0)].map(Reverse);
    if !passes {
        return (false, 0, 0, suffered, fatigue, tokens, 0);
    }
    let damage = (8 + bonus).max(0);
    let through =
        |target: Target| damage - target.toughness - if ignores { 0 } else { (target.soak - 1).max(0) };
    let eighths = match check.target().map(|target| (through(target), target.is_henchmen())) {
        None => 8 * (damage + if ignores { 2 } else { 0 }),
        Some((..=0, _)) => 8 * (criticals.max(1) + inflicted),
        Some((wounds, is_henchmen)) => {
            8 * (wounds + inflicted) + if is_henchmen { 18 * criticals.min(wounds) } else { 0 }
        }
    };
    (true, eighths + 18 * severities, criticals, suffered, fatigue, tokens, damage)
}

/// Tries every subset of the lines, with every use of the comets.
fn best_by_brute_force(check: &Check, net: Net) -> Preference {
    let menu = Menu::new(check);
    let mut best = None;
    for mask in 0..1_u16 << menu.lines.len() {
        let lines: Vec<_> = menu.bought(mask).map(|(_, line)| line).collect();
        let of = |currency| lines.iter().filter(move |line| line.currency == currency).map(|line| line.cost);
        let kind = |currency| {
            (0..)
                .zip(&menu.lines)
                .filter(|(_, (_, line))| line.currency == currency)
                .map(|(index, _)| 1 << index)
                .collect::<Vec<u16>>()
        };
        let (stars, banes) = (kind(Currency::Star), kind(Currency::Bane).iter().sum::<u16>());
        let spare = net.comets - of(Currency::Comet).sum::<i32>();
        if mask & stars.iter().sum::<u16>() != stars.iter().take(net.stars as usize).sum::<u16>() {
            continue;
        }
        for (to_successes, to_boons) in
            (0..=spare).flat_map(|first| (0..=spare - first).map(move |second| (first, second)))
        {
            let (successes, boons) = (net.successes + to_successes, net.boons + to_boons);
            let has_line = menu.success_lines.iter().any(|line| line.cost <= successes);
            let is_legal = of(Currency::Success).count() == usize::from(has_line)
                && of(Currency::Success).all(|cost| cost <= successes)
                && of(Currency::Boon).sum::<i32>() <= boons.max(0)
                && mask & banes == menu.bought_by_banes(-boons).lines
                && (successes >= 1 || to_successes + to_boons == spare);
            if is_legal {
                best = best.max(Some(preference(
                    check,
                    successes >= 1,
                    &lines,
                    spare - to_successes - to_boons,
                )));
            }
        }
    }
    best.unwrap()
}

const CARD: &str = "(([1-3][SSBBN]|C|X) ([-+][0-4]|\\+1 critical|ignore armour|severity|1 fatigue|suffer 1 wound|\\+2, 1 fatigue|a note|target 1 stress|\\+2 tokens|\\+3, \\+1 token|-1 token); ){2,6}recharge [0-3]";
const TARGET: &str = "toughness [2-8] soak [0-5] (threshold 1?[0-9]|henchmen 3)";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_chosen_spend_is_the_best_of_all(
        card in CARD, target in prop::option::of(TARGET), successes in -3..6, boons in -6..8, comets in 0..4, stars in 0..3,
    ) {
        let check = check("1b", &card, target.as_deref(), "");
        let mut spender = Spender::new(Menu::new(&check));
        let net = spender.menu.settle(Net { successes, boons, comets, stars });
        let spend = spender.best(net);
        let mut listed = Vec::new();
        spender.menu.each_spend(net, |merit, spend| listed.push((merit, spend)));
        prop_assert_eq!(spend, listed.into_iter().max_by_key(|&(merit, _)| merit).unwrap().1);
        let lines: Vec<_> = spender.menu.bought(spend.lines).map(|(_, line)| line).collect();
        prop_assert_eq!(preference(&check, spend.effects.success, &lines, spend.comets_to_criticals), best_by_brute_force(&check, net));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn exact_odds_agree_with_simulation(
        pool in "[1-3]b[0-2]g[0-3]r[0-3]y[0-1]w[0-3]p[0-2]k", card in CARD, target in prop::option::weighted(0.7, TARGET),
        rules in "chaos-star=(bane|challenge-and-bane) exertion=(once|each) assumed-soak=[0-4] severities=[1-5],[1-5]",
    ) {
        let parsed = Card::read(Cursor::new(&card), &library()).unwrap();
        prop_assert_eq!(Card::read(Cursor::new(&parsed.to_string()), &library()).unwrap(), parsed);
        let check = check(&pool, &card, target.as_deref(), &rules);
        assert_simulation_agrees(&check);
    }
}

fn assert_simulation_agrees(check: &Check) {
    let (exact, simulated) = (
        check.exact(Depth::Full, &mut Budget::default()).unwrap(),
        simulate(4_000, |trials| check.simulate(trials)).unwrap(),
    );

    let (sure, sampled) = (Basis::Exact, Basis::Trials(4_000));
    let chances = |odds: &CheckOdds| {
        [
            odds.success,
            odds.delay,
            odds.exertion,
            odds.attacker_wound,
            odds.ignore_armour,
            odds.comet_line,
            odds.wounds.at_least(5),
        ]
    };
    for (exact, simulated) in chances(&exact).into_iter().zip(chances(&simulated)) {
        assert_agrees("chance", sure.chance(exact), sampled.chance(simulated), 0.0);
    }
    let means = |odds: &CheckOdds, basis: Basis| {
        [
            &odds.net_successes,
            &odds.net_boons,
            &odds.damage,
            &odds.adjusted,
            &odds.criticals,
            &odds.fatigue,
            &odds.stress,
            &odds.wounds,
        ]
        .map(|dist| basis.mean(dist))
    };
    for (exact, simulated) in means(&exact, sure).into_iter().zip(means(&simulated, sampled)) {
        assert_agrees("mean", exact, simulated, 0.01);
    }
    if let Some((exact, simulated)) = exact.attacks.zip(simulated.attacks) {
        assert_agrees("attacks", exact.mean, simulated.mean, 0.01);
    }
}
