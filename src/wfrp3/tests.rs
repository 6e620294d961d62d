use std::cmp::Reverse;

use proptest::prelude::*;

use super::card::Effect;
use super::dice::Net;
use super::*;
use crate::odds::{Basis, Budget, Dist};
use crate::rulebook::HouseRules;
use crate::testing::{assert_agrees, assert_close, every_roll, seeded, simulate};
use crate::text::Cursor;

fn check(pool: &str, card: &str, target: Option<&str>, rules: &str) -> Check {
    let side = |text| Card::read(Cursor::new(text)).unwrap().side(Side::Reckless).clone();
    let action = Action {
        side: Side::Reckless,
        card: side(card),
        fallback: side("1S +0; 3S +2"),
        weapon: Some(Weapon { damage: 8, critical_rating: Some(2), pierce: 1 }),
        target: target.map(|target| Target::read(None, Cursor::new(target)).unwrap()),
    };
    Check {
        pool: Pool::read(pool).unwrap(),
        rules: HouseRules::default().with(rules).unwrap().wfrp3,
        mental: false,
        action: Some(action),
    }
}

#[test]
fn a_card_carries_all_that_the_format_must() {
    let typed = "ranged 1s +0 1s -2 ignore armor 2 boons: \"stunned; prone\" X drops it conservative: 1 black recharge 3 reckless 2 purple recharge 1 C +Strength";
    let card = Card::read(Cursor::new(typed)).unwrap();
    let shared = "1S +0 damage; 1S -2 damage, ignore armour; 2B \"stunned; prone\"; 1X \"drops it\"";
    assert_eq!(
        card.to_string(),
        format!(
            "ranged; conservative: {shared}; 1 black; recharge 3; reckless: {shared}; 1C +Strength; 2 purple; recharge 1"
        )
    );
    assert!(Card::read(Cursor::new(&"1B +1; ".repeat(13))).unwrap_err().message().contains("12 lines"));
}

#[test]
fn banes_buy_the_most_banes_then_the_fewest_lines_then_the_first() {
    let check = check("1b", "1N one; 1N two; 2N three; 3N four", None, "");
    let menu = check.menu();
    let bought = |banes| {
        menu.bought(menu.bought_by_banes(banes).lines)
            .map(|(_, line)| line.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!([1, 2, 4].map(bought), ["1N \"one\"", "2N \"three\"", "1N \"one\" 3N \"four\""]);
}

#[test]
fn text_that_could_be_dice_or_a_line_is_refused() {
    for typed in ["1S +0; 2N target gains 2 white dice", "1S +0; 2N target loses 1 boon, +1"] {
        assert!(Card::read(Cursor::new(typed)).unwrap_err().message().contains("in quotes"), "{typed}");
    }
    assert!(Pool::read("3x blue, 2x red").unwrap_err().message().contains("3 blue"));
}

#[test]
fn on_a_miss_a_comet_need_not_be_a_boon() {
    let check = check("1b", "1S +0; 1N suffer 1 wound; 2N off balance", None, "");
    assert_eq!(
        check
            .menu()
            .best_spend(Net { successes: -2, boons: -2, comets: 1, stars: 0 })
            .0
            .effects
            .attacker_wounds,
        0
    );
}

#[test]
fn a_spare_star_can_also_be_a_challenge() {
    let success = |rules| check("1b1p", "1S +0", None, rules).exact(&mut Budget::default()).unwrap().success;
    assert_close(success(""), 0.5 * 4.0 / 8.0);
    assert_close(success("chaos-star=challenge-and-bane"), 0.5 * 3.0 / 8.0);
}

#[test]
fn exact_odds_match_every_roll_of_the_live_roller() {
    let card = "1S +0; 2S +2; 1B ignore armour; C +1 critical, severity; 1N -1; X suffer 1 wound";
    for (pool, rules) in
        [("1r1y1p", ""), ("1g2p", "chaos-star=challenge-and-bane"), ("2r1k", "exertion=each")]
    {
        let check = check(pool, card, Some("toughness 5 soak 3 threshold 9"), rules);
        let rolls = every_roll(|dice| check.roll(dice, None));
        let dist = |part: fn(&Roll) -> i32| {
            rolls.iter().map(|(roll, chance)| (part(roll), *chance)).collect::<Dist>()
        };
        let odds = check.exact(&mut Budget::default()).unwrap();
        assert_close(odds.fatigue.mean(), dist(|roll| roll.fatigue).mean());
        assert_close(odds.delay, dist(|roll| roll.symbols.delays).at_least(1));
        for least in -3..12 {
            assert_close(odds.wounds.at_least(least), dist(|roll| roll.wounds.unwrap()).at_least(least));
            assert_close(odds.net_successes.at_least(least), dist(|roll| roll.net.successes).at_least(least));
            assert_close(odds.net_boons.at_least(least), dist(|roll| roll.net.boons).at_least(least));
        }
    }
}

/// Passing, expected wounds in eighths, criticals, the attacker's wounds and fatigue, damage.
type Preference = (bool, i32, i32, Reverse<i32>, Reverse<i32>, i32);

/// The rules as written, for the default severity deck, with none of the search's short cuts.
fn preference(check: &Check, passes: bool, lines: &[&Line], comet_criticals: i32) -> Preference {
    let sum = |part: fn(&Effect) -> Option<i32>| {
        lines.iter().flat_map(|line| &line.effects).filter_map(part).sum::<i32>()
    };
    let suffered =
        Reverse(sum(|effect| if let Effect::SufferWounds(count) = effect { Some(*count) } else { None }));
    let fatigue =
        Reverse(sum(|effect| if let Effect::Fatigue(count) = effect { Some(*count) } else { None }));
    if !passes {
        return (false, 0, 0, suffered, fatigue, 0);
    }
    let damage =
        (8 + sum(|effect| if let Effect::Damage(bonus) = effect { Some(*bonus) } else { None })).max(0);
    let criticals = comet_criticals
        + sum(|effect| if let Effect::Criticals(count) = effect { Some(*count) } else { None });
    let ignores = sum(|effect| Some((*effect == Effect::IgnoreArmour).into())) > 0;
    let dealt = match check
        .target()
        .map(|target| damage - target.toughness - if ignores { 0 } else { (target.soak - 1).max(0) })
    {
        None => damage + if ignores { 2 } else { 0 },
        Some(..=0) => criticals.max(1),
        Some(wounds) => wounds,
    };
    (
        true,
        8 * dealt + 18 * sum(|effect| Some((*effect == Effect::Severity).into())),
        criticals,
        suffered,
        fatigue,
        damage,
    )
}

/// Tries every subset of the lines, with every use of the comets.
fn best_by_brute_force(check: &Check, net: Net) -> Preference {
    let menu = check.menu();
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

const CARD: &str = "(([1-3][SSBBN]|C|X) ([-+][0-4]|\\+1 critical|ignore armour|severity|1 fatigue|suffer 1 wound|\\+2, 1 fatigue|a note); ){2,6}recharge [0-3]";
const TARGET: &str = "toughness [2-8] soak [0-5] (threshold 1?[0-9]|henchmen 3)";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_chosen_spend_is_the_best_of_all(
        card in CARD, target in prop::option::of(TARGET), successes in -3..6, boons in -6..8, comets in 0..4, stars in 0..3,
    ) {
        let check = check("1b", &card, target.as_deref(), "");
        let mut spender = super::spend::Spender::new(check.menu());
        let net = spender.menu.settle(Net { successes, boons, comets, stars });
        let spend = *spender.best(net);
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
        let parsed = Card::read(Cursor::new(&card)).unwrap();
        prop_assert_eq!(Card::read(Cursor::new(&parsed.to_string())).unwrap(), parsed);
        let check = check(&pool, &card, target.as_deref(), &rules);
        let (exact, simulated) = (check.exact(&mut Budget::default()).unwrap(), simulate(4_000, |trials| check.simulate(trials)).unwrap());

        let (sure, sampled) = (Basis::Exact, Basis::Trials(4_000));
        let chances = |odds: &CheckOdds| [odds.success, odds.delay, odds.exertion, odds.attacker_wound, odds.ignore_armour, odds.comet_line, odds.wounds.at_least(5)];
        for (exact, simulated) in chances(&exact).into_iter().zip(chances(&simulated)) {
            assert_agrees("chance", sure.chance(exact), sampled.chance(simulated), 0.0);
        }
        let means = |odds: &CheckOdds, basis: Basis| {
            [&odds.net_successes, &odds.net_boons, &odds.damage, &odds.adjusted, &odds.criticals, &odds.fatigue, &odds.wounds].map(|dist| basis.mean(dist))
        };
        for (exact, simulated) in means(&exact, sure).into_iter().zip(means(&simulated, sampled)) {
            assert_agrees("mean", exact, simulated, 0.01);
        }
        if let Some((exact, simulated)) = exact.attacks.zip(simulated.attacks) {
            assert_agrees("attacks", exact.mean, simulated.mean, 0.01);
        }
    }
}
