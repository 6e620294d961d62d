//! A power that is ready to roll: checked, and with the psyker's and the targets' effects turned into numbers.

use std::sync::Arc;

use super::focus::strained;
use super::{Focus, Level, Multiplier, Power, RatedPower, Sustained};
use crate::deathwatch::{
    Bar, Bearer, Body, Change, Characteristic, Contender, Defender, Fact, Facts, Fighter, Location, Number,
    Opposed, OpposedResult, Quality, Reason, Test, ToHit, sum,
};
use crate::fight::Id;
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::text::{counted, is_same_name};

/// What a psyker declares.
#[derive(Clone, Copy, Debug)]
pub struct PowerOrder {
    pub wp: i32,
    pub psy: i32,
    pub level: Level,
    pub modifier: i32,
    /// Who the psyker is in a fight. Outside one, nothing is sustained.
    pub source: Option<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Casting {
    pub name: Arc<str>,
    pub focus: Focus,
    pub power: RatedPower,
    /// One for each target.
    pub resisters: Vec<Resister>,
    pub(super) upkeep: Option<(Id, Sustained)>,
}

/// What one target can do about it before any Reaction, and how often it is hit if it cannot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resister {
    /// `None` if the power is not opposed, or its sheet has no Willpower.
    pub will: Option<Contender>,
    pub test: Option<Test>,
    pub hits: i32,
    /// The sides of a die that adds to those hits.
    pub more_hits: Option<i32>,
}

impl Resister {
    fn new(power: &RatedPower, rating: i32, target: Bearer<'_>) -> Self {
        let (damage, each) = (power.damage.as_ref(), Characteristic::Wp);
        let will = power.is_opposed.then(|| target.test(each)).flatten().map(|working| Contender {
            test: working.test,
            bonus: target.bonus(each).unwrap_or(0),
            unnatural: target.unnatural(each),
        });
        let tested = damage.and_then(|damage| damage.test).filter(|_| target.sheet.body == Body::Creature);
        let (hits, more_hits) = match damage.filter(|_| target.sheet.is_horde() && !power.follows_blow) {
            Some(damage) => match damage.weapon.range.filter(|_| damage.weapon.has(Quality::Flame)) {
                Some(_) => (damage.weapon.flame_hits(), Some(5)),
                None => (rating, damage.is_area.then_some(10)),
            },
            None => (1, None),
        };
        Self { will, test: tested.and_then(|(each, _)| Some(target.test(each)?.test)), hits, more_hits }
    }

    pub fn most_hits(&self) -> i32 {
        self.hits + self.more_hits.unwrap_or(0)
    }
}

impl PowerOrder {
    /// The Focus Power test at one target.
    fn aimed_at(
        &self,
        power: &RatedPower,
        rating: i32,
        psyker: &Fighter,
        target: &Fighter,
        facts: Facts,
    ) -> ToHit {
        let (own, each) = (psyker.effects().when(facts).against(target), Characteristic::Wp);
        let sides = [own, target.effects().when(facts).against(psyker).incoming()];
        let sides = sides.into_iter().filter(|_| power.damage.is_some() && !power.follows_blow);
        let counts_size = power.damage.as_ref().is_some_and(|damage| damage.counts_size);
        let mut modifiers = own.modifiers(Some("Focus Power"), Some(each));
        modifiers.extend(sides.clone().flat_map(|side| side.added(Number::Hit)));
        modifiers.extend(counts_size.then(|| (Reason::Size, target.state.size_modifier(&target.sheet))));
        modifiers.push((Reason::Other, self.modifier));
        modifiers.retain(|&(_, by)| by != 0);
        let mut changes = own.changes(each, self.wp);
        changes.push((Reason::PsyRating(rating), Focus::A_RATING * rating));
        ToHit {
            test: Test { value: self.wp + sum(&changes), modifier: sum(&modifiers) },
            barred_by: { sides }.find_map(|side| side.giving(Change::No(Bar::Hits))),
            called: power.damage.as_ref().and_then(|damage| damage.location),
            changes,
            modifiers,
        }
    }
}

impl Casting {
    /// No refusal depends on what a target is.
    pub fn new(
        psyker: &Fighter,
        power: &Power,
        targets: &[Defender],
        order: &PowerOrder,
    ) -> Result<Self, Refusal> {
        let (name, is_sustained) = (power.name.clone(), power.least.is_sustained);
        let facts =
            Facts::of([Fact::Psychic]).with(Fact::Ranged, power.is_attack() && !power.least.follows_blow);
        let own = psyker.effects().when(facts);
        let is_another = |other: &&Sustained| !(is_sustained && is_same_name(&other.name, &name));
        let sustained =
            psyker.state.sustains.iter().filter(is_another).count() as i32 + i32::from(is_sustained);
        if sustained > limits::SUSTAINED {
            refuse!(
                "The limit is {} sustained powers. Stop one with fight set change:stop and its name.",
                limits::SUSTAINED
            );
        }
        let whole = order.level.rating(own.rating_from(order.psy));
        let rating = if is_sustained { strained(whole, sustained) } else { whole };
        let rated = power.at(rating).blame("power")?;
        if let Some(most) = rated.most_targets.filter(|&most| targets.len() > most as usize) {
            refuse!("target" => "At Psy Rating {rating}, {name} reaches {}. Name fewer.", counted(most, "target"));
        }
        let each =
            targets.iter().map(|target| order.aimed_at(&rated, rating, psyker, &target.fighter, facts));
        let hardest = each.min_by_key(|to_hit| (to_hit.barred_by.is_none(), to_hit.test.needed()));
        let focus = Focus {
            to_hit: hardest.expect("a power has a target"),
            level: order.level,
            rating,
            sustained,
            bonus: (order.wp + sum(&own.changes(Characteristic::Wp, order.wp))) / 10
                * own.unnatural(Characteristic::Wp),
            unnatural: own.unnatural(Characteristic::Wp),
        };
        let resister = |target: &Defender| {
            Resister::new(&rated, rating, target.fighter.effects().when(facts).against(psyker))
        };
        let upkeep = order.source.filter(|_| is_sustained).map(|source| {
            (source, Sustained { name: name.to_string(), words: rated.effect_words.clone(), rating: whole })
        });
        Ok(Self { resisters: targets.iter().map(resister).collect(), name, focus, power: rated, upkeep })
    }

    /// Whether it is to be sustained, in a fight that keeps count of that.
    pub fn is_kept(&self) -> bool {
        self.upkeep.is_some()
    }

    pub fn location(&self, roll: i32) -> Location {
        self.focus.to_hit.first_location(roll)
    }

    /// Whether a Focus Power test of `roll` can do anything to a target.
    pub fn goes_off(&self, roll: i32) -> bool {
        let is_by_degree =
            self.power.damage.as_ref().is_some_and(|damage| damage.multiplier == Some(Multiplier::Degrees));
        self.focus.passes(roll) && (!is_by_degree || self.focus.test().degrees(roll) > 0)
    }

    /// For a test that was passed with the first of `rolls`.
    pub(super) fn beats(&self, opponent: Contender, rolls: [i32; 2]) -> bool {
        Opposed { roller: self.focus.contender(), opponent }.judge(rolls).result == OpposedResult::Win
    }
}
