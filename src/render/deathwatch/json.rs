//! Deathwatch's rolls as JSON.

use serde::Serialize;

use crate::deathwatch::{
    Attack, Attempt, AttemptRoll, CastRoll, Casting, DamageType, Defender, Event, Harm, Hit, Location,
    Opposed, OpposedResult, OpposedRoll, Outcome, Test,
};
use crate::render::json::whole;
use crate::table::{DeathwatchRoll, Resolution};

pub fn roll(roll: &DeathwatchRoll, resolution: &Resolution) -> String {
    match roll {
        DeathwatchRoll::Attack(setup, outcome) => whole(resolution, attack(&setup.attack, outcome)),
        DeathwatchRoll::Test(setup, roll) => {
            let test = OneTest::new(setup.test(), *roll, None);
            let events = setup.treatment.as_ref().map(|treatment| treatment.aid.events(test.success));
            let mended = |event: &Event| {
                if let Event::Mended { critical, wounds } = event { critical + wounds } else { 0 }
            };
            let healed = events.map(|events| events.iter().map(mended).sum());
            whole(resolution, TestFor { test: Some(test), healed, shock: None })
        }
        DeathwatchRoll::Fear(setup, _, rolled) => {
            let test = rolled.roll.map(|roll| OneTest::new(setup.test(), roll, None));
            let shock = rolled.shock.map(|parts| parts.iter().sum());
            whole(resolution, TestFor { test, healed: None, shock })
        }
        DeathwatchRoll::Opposed(setup, rolls, damage) => {
            whole(resolution, opposed(setup.opposed(), rolls, damage.as_deref().map(Outcome::total)))
        }
        DeathwatchRoll::Power(setup, cast) => whole(resolution, power(&setup.casting, cast)),
        DeathwatchRoll::Ability(setup) => {
            whole(resolution, UsedAbility { ability: &setup.ability.name, cohesion: setup.cost })
        }
    }
}

#[derive(Serialize)]
struct WholeAttack {
    weapon: String,
    target: Option<String>,
    /// Of all targets together.
    wounds: Option<i32>,
    #[serde(flatten)]
    first_target: Option<Standing>,
    /// Left out when the hits had already landed.
    #[serde(flatten)]
    first_attack: Option<AttackRoll>,
    #[serde(flatten)]
    power: Option<Focused>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    attacks: Vec<AttackRoll>,
    hits: Vec<LandedHit>,
    targets: Vec<OneTarget>,
}

#[derive(Clone, Copy, Serialize)]
struct AttackRoll {
    needed: Option<i32>,
    roll: Option<i32>,
    hit: bool,
    jam: bool,
    degrees: i32,
}

#[derive(Serialize)]
struct LandedHit {
    location: Location,
    deflected: bool,
    damage: i32,
    wounds: Option<i32>,
    pen: i32,
    pierces: Option<i32>,
    critical_roll: Option<i32>,
    /// These two count from 1.
    target: usize,
    attack: usize,
}

#[derive(Serialize)]
struct OneTarget {
    wounds: i32,
    #[serde(flatten)]
    standing: Standing,
}

#[derive(Clone, Copy, Serialize)]
struct Standing {
    /// Whether its Wounds are all gone.
    down: Option<bool>,
    dead: bool,
    critical_damage: i32,
    critical_total: i32,
    critical_location: Option<Location>,
    critical_type: Option<DamageType>,
    stunned: i32,
    helpless: bool,
}

#[derive(Serialize)]
struct OneTest {
    needed: i32,
    roll: i32,
    success: bool,
    degrees: i32,
}

#[derive(Serialize)]
struct OpposedTest {
    #[serde(flatten)]
    roller: OneTest,
    against: OneTest,
    result: OpposedResult,
    /// Those of a grapple's crush.
    #[serde(skip_serializing_if = "Option::is_none")]
    wounds: Option<i32>,
}

/// A test, with what came of it.
#[derive(Serialize)]
struct TestFor {
    /// `None` for one whom Fear does not test.
    #[serde(flatten)]
    test: Option<OneTest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    healed: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shock: Option<i32>,
}

#[derive(Serialize)]
struct Focused {
    success: bool,
    psy_rating: i32,
    phenomena: Option<&'static str>,
    perils: Option<&'static str>,
}

#[derive(Serialize)]
struct UsedPower {
    needed: i32,
    roll: i32,
    degrees: i32,
    #[serde(flatten)]
    focus: Focused,
    /// For each target.
    reached: Vec<bool>,
}

#[derive(Serialize)]
struct UsedAbility<'a> {
    ability: &'a str,
    cohesion: i32,
}

impl Focused {
    fn new((Casting { focus, .. }, cast): (&Casting, &CastRoll)) -> Self {
        let [phenomena, perils] = cast.mishaps.map(|mishap| mishap.map(|mishap| &*mishap.row.name));
        Self { success: focus.passes(cast.roll), psy_rating: focus.rating, phenomena, perils }
    }
}

impl AttackRoll {
    fn new((attempt, rolled): (&Attempt, &AttemptRoll)) -> Self {
        Self {
            needed: attempt.delivery.to_hit().map(|to_hit| to_hit.test.needed()),
            roll: rolled.roll,
            hit: rolled.volley.is_some(),
            jam: rolled.jam,
            degrees: rolled.volley.map_or(0, |volley| volley.degrees),
        }
    }
}

impl LandedHit {
    fn new(hit: &Hit, attack: usize, is_known: bool) -> Self {
        Self {
            location: hit.location,
            deflected: hit.blow.deflected,
            damage: hit.blow.damage,
            wounds: is_known.then_some(hit.wounds),
            pen: hit.pen,
            pierces: hit.impact.as_ref().map(|impact| impact.total + hit.pen),
            critical_roll: hit.critical_roll,
            target: hit.defender + 1,
            attack,
        }
    }
}

impl OneTarget {
    fn new((defender, harm): (&Defender, &Harm)) -> Self {
        let standing = Standing {
            down: defender.wounds_to_down().map(|_| defender.is_emptied_by(harm)),
            dead: harm.is_killed,
            critical_damage: harm.critical_damage,
            critical_total: defender.fighter.state.critical + harm.critical_damage,
            critical_location: harm.critical.map(|critical| critical.location),
            critical_type: harm.critical.and_then(|critical| critical.damage_type),
            stunned: harm.stunned_rounds,
            helpless: harm.is_snared,
        };
        Self { wounds: harm.wounds, standing }
    }
}

impl OneTest {
    fn new(test: Test, roll: i32, degrees: Option<i32>) -> Self {
        Self {
            needed: test.needed(),
            roll,
            success: test.passes(roll),
            degrees: degrees.unwrap_or(test.degrees(roll)),
        }
    }
}

fn attack(attack: &Attack, outcome: &Outcome) -> impl Serialize {
    let (first, is_known) = (&attack.defenders[0], attack.defenders[0].is_known);
    let targets: Vec<_> =
        attack.defenders.iter().zip(&outcome.harms).filter(|_| is_known).map(OneTarget::new).collect();
    let attacks: Vec<_> = attack
        .attempts
        .iter()
        .zip(&outcome.rolls)
        .filter(|_| !attack.has_landed())
        .map(AttackRoll::new)
        .collect();
    let hits = (1..).zip(&outcome.rolls).flat_map(|(number, rolled)| {
        rolled.hits.iter().map(move |hit| LandedHit::new(hit, number, is_known))
    });
    WholeAttack {
        weapon: attack.first().weapon().to_string(),
        target: is_known.then(|| first.fighter.sheet.defences()),
        wounds: is_known.then(|| outcome.total()),
        first_target: targets.first().map(|target| target.standing),
        first_attack: attacks.first().copied(),
        power: attack.casting().zip(outcome.rolls[0].cast.as_ref()).map(Focused::new),
        attacks,
        hits: hits.collect(),
        targets,
    }
}

fn power(casting: &Casting, cast: &CastRoll) -> impl Serialize {
    let (test, focus) = (casting.focus.test(), Focused::new((casting, cast)));
    let reached = (0..casting.resisters.len())
        .map(|place| cast.targets.get(place).is_some_and(|target| target.hits > 0));
    let degrees = if focus.success { test.degrees(cast.roll) } else { 0 };
    UsedPower { needed: test.needed(), roll: cast.roll, degrees, focus, reached: reached.collect() }
}

fn opposed(opposed: Opposed, rolled: &OpposedRoll, wounds: Option<i32>) -> impl Serialize {
    let [roller, against] = [(opposed.roller, rolled.rolls[0]), (opposed.opponent, rolled.rolls[1])]
        .map(|(side, roll)| OneTest::new(side.test, roll, side.degrees(roll)));
    OpposedTest { roller, against, result: rolled.result, wounds }
}
