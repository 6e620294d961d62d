use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::dice::Fair;
use crate::odds::{Basis, Depth, Dist};
use crate::testing::{assert_agrees, assert_close, every_roll, seeded, simulate};
use crate::text::Choice;

#[test]
fn a_wound_is_never_reported_impossible_for_being_unlikely() {
    let attack = bout("1d10", "armour 200 xenos", "fury=extra-die").fired(&FireOrder::at(50)).unwrap();
    assert_close(exact(&attack).total.at_least(1) * 2e20, 1.0);
}

#[test]
fn exact_odds_match_every_roll_of_the_live_roller() {
    let (single, wounds) = (FireOrder::at(45), "armour 3 body 6 tb 2 wounds 9");
    let burst = FireOrder { mode: Some(Mode::Semi), ..FireOrder::at(15) };
    let multiple = MeleeOrder { manoeuvre: Some(Manoeuvre::Multiple), ..MeleeOrder::at(3) };
    let (dodge, parry) = (ReactionPlan::Typed(Reaction::Dodge, 30), ReactionPlan::Typed(Reaction::Parry, 40));
    let shielded = bout("1d10 rof S/2/-", "armour 1 field 40", "fury=off fields=per-hit");
    for attack in [
        bout("2d10+1 pen 1 bolt tearing proven 2", wounds, "mass-reactive=armour fury=critical")
            .fired(&single),
        bout("2d10+3 bolt reliable", wounds, "mass-reactive=halved fury=off").fired(&single),
        bout("1d10 pen 2", "armour 8 tb 4 xenos", "fury=extra-roll").fired(&single),
        Bout { plan: dodge, cover: 4, ..bout("1d10 rof S/2/-", wounds, "fury=off") }.fired(&burst),
        Bout { targets: 2, cover: 4, ..shielded }.fired(&FireOrder { bs: 11, ..burst }),
        Bout { actor: "talents: swift attack", plan: parry, ..bout("1d10", wounds, "fury=off") }
            .fought(&multiple),
        Bout { actor: "talents: flesh render", ..bout("1d5+2 tearing", wounds, "fury=critical") }
            .fought(&MeleeOrder::at(45)),
        bout("1d10 toxic", "armour 3 t 35 wounds 9", "fury=off").fought(&MeleeOrder::at(25)),
        bout("1d10 power field", "armour 3 tb 1 horde 9", "fury=off").fought(&MeleeOrder::at(45)),
    ] {
        let (attack, mut outcome) = (attack.unwrap(), Outcome::default());
        let rolls = every_roll(|dice| {
            attack.trial(dice, &mut outcome)?;
            Ok((outcome.total(), outcome.harms[0].wounds, outcome.rolls[0].jam))
        });
        let total: Dist = rolls.iter().map(|&((total, ..), chance)| (total, chance)).collect();
        let first: Dist = rolls.iter().map(|&((_, first, _), chance)| (first, chance)).collect();
        let odds = exact(&attack);
        assert_close(odds.jam, rolls.iter().filter(|((.., jam), _)| *jam).map(|(_, chance)| chance).sum());
        for wounds in 0..=total.max() {
            assert_close(odds.total.at_least(wounds), total.at_least(wounds));
            assert_close(odds.each[0].at_least(wounds), first.at_least(wounds));
        }
    }
}

const GUN: &str = "[1-3]d10\\+[0-9] pen [0-6] rof S/3/5 range 12 bolt( heavy)?( explosive)?( tearing)?( proven [2-5])?( accurate| melta| razor-sharp)?\
    ( scatter| toxic)?( storm| twin-linked| felling 1| blast 2| devastating 1| flame)?( reliable| overheats| volatile)?";
pub(super) const TARGET: &str = "armour (1?[0-9]) (body [0-9] tb [2-8]( unnatural 2)? wounds [1-3]5|tb 4 natural wounds 20|tb 3 horde [1-4]0|vehicle wounds 20)( xenos)?( field 40)?";
pub(super) const RULES: &str = "mass-reactive=(off|armour|halved) fury=(extra-roll|extra-die|critical|off) fury-confirm=(attack|60%) fury-count=(once|per-die) \
    tearing=(on|off) dos-floor=(per-attack|per-hit|off) fire-modes=(deathwatch|only-war|spread) fields=(per-attack|per-hit)";

const BLADE: &str = "[12]d(10|5)\\+[0-9] pen [0-6] melee( tearing)?( proven [2-4])?( razor-sharp| primitive| damage-per-dos)?( toxic| power-field)?";
const ACTOR: &str = "s 42 bs 40(||| horde 15| horde 25); talents: two-weapon wielder(, swift attack|, lightning attack)?(, flesh render)?\
    (, mighty shot, crushing blow)?(, bolter drill)?(, brutal charge)?(, whirlwind of death, storm of iron)?";
pub(super) const SKILLS: &str =
    " ws 45 t 40 ag 50; weapons: chainsword(; talents: step aside|; talents: wall of steel)?";

/// Clauses that either side of an attack may have, and those that are only the bearer's own.
const OF_HITS: &str = "([+-][12]0 hit|[+-][1-9] damage|-20 damage|\\+1d10 damage|[+-][1-4] pen|\\+2 magnitude|\\+1d5 magnitude|\
    [+-][1-6] (armour|tb)|double cover|no body armour)( incoming)?( when (not )?(melee|ranged|bolt|burst|charge|horde)| against (xenos|horde|mark))?";
const OWN: &str = "([+-][123]5 (ws|bs|s|t|ag|tests|dodge|parry|toughness tests)|\\+1 (sb|unnatural t|dodges|parries|rate of fire)|\
    tearing|proven 4|toxic|razor-sharp|felling 1|no reactions|no parries)( when (not )?(melee|ranged|extra))?";

fn effects() -> impl Strategy<Value = String> {
    prop::collection::vec(prop_oneof![OF_HITS, OF_HITS, OWN], 1..6)
        .prop_map(|clauses| format!("; effects: Mark ({})", clauses.join("; ")))
}

pub(super) fn guards() -> impl Strategy<Value = ReactionPlan> {
    let typed = (select(&Reaction::ALL[..]), 10..70)
        .prop_map(|(reaction, needed)| ReactionPlan::Typed(reaction, needed));
    prop_oneof![Just(ReactionPlan::Open), typed, select(Defend::ALL).prop_map(ReactionPlan::Sheet)]
}

prop_compose! {
    fn fire_orders()(
        bs in 20..90, mode in select(Mode::ALL), range in select(Range::ALL), aim in prop::option::of(select(Aim::ALL)),
    ) -> FireOrder {
        FireOrder { mode: Some(mode), range: Some(range), aim, ..FireOrder::at(bs) }
    }
}

prop_compose! {
    fn melee_orders()(
        ws in 20..90, manoeuvre in select(Manoeuvre::ALL), off_hand in prop::option::of(select(&["bolt-pistol", "power-axe"][..])),
    ) -> MeleeOrder {
        let (manoeuvre, bs) = (off_hand.is_none().then_some(manoeuvre), (off_hand == Some("bolt-pistol")).then_some(60));
        MeleeOrder { manoeuvre, off_hand: off_hand.map(arm), bs, ..MeleeOrder::at(ws) }
    }
}

/// Exact odds against simulation, and simulation against the live roll.
pub(super) fn assert_all_agree(attack: Result<Attack, Refusal>) -> Result<(), TestCaseError> {
    let attack = &attack
        .ok()
        .filter(|attack| attack.objection(None).is_ok())
        .ok_or(TestCaseError::reject("refused"))?;
    let exact =
        attack.exact(Depth::Full, &mut Budget::default()).map_err(|_| TestCaseError::reject("too costly"))?;
    let simulated = simulate(2_000, |trials| attack.simulate(trials)).unwrap();
    let (sure, sampled) = (Basis::Exact, Basis::Trials(2_000));
    assert_close(exact.total.mass(), 1.0);
    assert_agrees("hit", sure.chance(exact.hit), sampled.chance(simulated.hit), 0.0);
    assert_agrees("jam", sure.chance(exact.jam), sampled.chance(simulated.jam), 0.0);
    let pairs = [(&exact.hits, &simulated.hits), (&exact.total, &simulated.total)];
    for (exact, simulated) in pairs.into_iter().chain(exact.each.iter().zip(&simulated.each)) {
        assert_agrees("mean", sure.mean(exact), sampled.mean(simulated), 0.05);
        for least in [1, 3, 10, 25] {
            assert_agrees(
                "curve",
                sure.chance(exact.at_least(least)),
                sampled.chance(simulated.at_least(least)),
                0.0,
            );
        }
    }
    if let Some((exact, simulated)) = exact.attacks.zip(simulated.attacks) {
        assert_agrees("attacks", exact.mean, simulated.mean, 0.01);
    }
    for seed in 0..20 {
        let (live, mut trial) = (attack.roll(&mut Fair::new(Some(seed))).unwrap(), Outcome::default());
        attack.trial(&mut Fair::new(Some(seed)), &mut trial).unwrap();
        assert_eq!(attack.events(&live), attack.events(&trial));
        let added = live.rolls.iter().flat_map(|roll| &roll.magnitude_dice).map(|(_, d5)| *d5);
        assert_eq!(live.hits().map(|hit| hit.wounds).chain(added).sum::<i32>(), trial.total());
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn exact_odds_of_shots_agree_with_simulation(
        actor in ACTOR, gun in GUN, ammo in select(Ammo::ALL), target in TARGET, skills in SKILLS, rules in RULES,
        order in fire_orders(), plan in guards(), targets in select(&[1, 1, 2, 3][..]), cover in select(&[0, 0, 3, 12][..]),
    ) {
        let target = target + &skills;
        let attack = Bout { actor: &actor, ammo: Some(ammo), targets, plan, cover, ..bout(&gun, &target, &rules) }.fired(&order);
        assert_all_agree(attack)?;
    }

    #[test]
    fn random_effects_count_alike_in_rolls_exact_odds_and_simulation(
        actor in ACTOR, gun in GUN, blade in BLADE, target in TARGET, skills in SKILLS, rules in RULES, plan in guards(),
        (own, theirs) in (effects(), effects()), order in (fire_orders(), melee_orders(), any::<bool>()),
        (targets, cover) in (select(&[1, 1, 2][..]), select(&[0, 0, 3][..])),
    ) {
        let (actor, target, (shot, blow, is_melee)) = (actor + &own, target + &skills + &theirs, order);
        let bout = |weapon| Bout { actor: &actor, targets, plan, cover, ..bout(weapon, &target, &rules) };
        assert_all_agree(if is_melee { bout(&blade).fought(&blow) } else { bout(&gun).fired(&shot) })?;
    }

    #[test]
    fn exact_odds_of_melee_agree_with_simulation(
        actor in ACTOR, blade in BLADE, target in TARGET, skills in SKILLS, rules in RULES,
        order in melee_orders(), plan in guards(), targets in select(&[1, 1, 2][..]),
    ) {
        let target = target + &skills;
        let attack = Bout { actor: &actor, targets, plan, ..bout(&blade, &target, &rules) }.fought(&order);
        assert_all_agree(attack)?;
    }
}
