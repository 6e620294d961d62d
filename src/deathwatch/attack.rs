//! An attack that is ready to roll: checked, and with its options turned into numbers.

use super::shot::jams_from;
use super::{
    Aim, Fields, FireModes, FuryConfirm, Location, Mode, Quality, Range, Rules, Shot, Target, Test, Trigger,
    Weapon,
};
use crate::limits;
use crate::refusal::{Refusal, refuse};

/// What the player declares.
#[derive(Clone, Debug)]
pub struct Order {
    pub bs: i32,
    pub mode: Option<Mode>,
    pub modifier: i32,
    pub range: Option<Range>,
    pub aim: Option<Aim>,
    pub called: Option<Location>,
    pub targets: i32,
    pub dodge: Option<i32>,
    pub cover: i32,
}

#[derive(Clone, Debug)]
pub struct Attack {
    pub weapon: Weapon,
    pub target: Option<Target>,
    pub rules: Rules,
    pub delivery: Delivery,
    pub confirm: Confirm,
    pub targets: i32,
    pub dodge: Option<Test>,
    pub cover: i32,
    pub(super) short_range: bool,
}

/// How the hits come about.
#[derive(Clone, Debug)]
pub enum Delivery {
    Shot(Shot),
    Flame,
    /// The hits have already landed.
    Landed(Volley),
}

/// How Righteous Fury is confirmed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Confirm {
    Automatic,
    /// By a d100 at or under this.
    Roll(i32),
}

/// The hits of one attack, before Dodge and fields.
#[derive(Clone, Copy, Debug)]
pub struct Volley {
    pub hits: i32,
    pub degrees: i32,
    pattern: Pattern,
}

#[derive(Clone, Copy, Debug)]
enum Pattern {
    WalkingFrom(Location),
    AllOn(Location),
    Random,
}

impl Volley {
    /// `None` if hit `index` rolls for its location.
    pub fn location(self, index: i32) -> Option<Location> {
        match self.pattern {
            Pattern::WalkingFrom(first) => Some(first.followed(index)),
            Pattern::AllOn(location) => Some(location),
            Pattern::Random => None,
        }
    }
}

impl Confirm {
    pub fn by(self, roll: i32) -> bool {
        match self {
            Self::Automatic => true,
            Self::Roll(needed) => roll <= needed,
        }
    }
}

impl Order {
    pub fn at(bs: i32) -> Self {
        Self {
            bs,
            mode: None,
            modifier: 0,
            range: None,
            aim: None,
            called: None,
            targets: 1,
            dodge: None,
            cover: 0,
        }
    }
}

impl Attack {
    fn new(weapon: Weapon, target: Option<Target>, rules: Rules, delivery: Delivery, bs: i32) -> Self {
        let confirm = match (rules.fury_confirm, &delivery) {
            (FuryConfirm::Percent(percent), _) => Confirm::Roll(percent),
            _ if weapon.has(Quality::Volatile) || target.as_ref().is_some_and(|target| target.xenos) => {
                Confirm::Automatic
            }
            (_, Delivery::Shot(shot)) => Confirm::Roll(shot.test.needed().min(shot.jams_from - 1)),
            _ => Confirm::Roll(bs.min(jams_from(&weapon, Mode::Single) - 1)),
        };
        Self {
            weapon,
            target,
            rules,
            delivery,
            confirm,
            targets: 1,
            dodge: None,
            cover: 0,
            short_range: false,
        }
    }

    /// Hits that have landed: no attack roll, Dodge, field or degrees of success.
    pub fn landed(
        weapon: Weapon,
        target: Option<Target>,
        rules: Rules,
        hits: i32,
        location: Option<Location>,
        bs: i32,
    ) -> Self {
        let location = location.or(weapon.has(Quality::Flame).then_some(Location::Body));
        let volley = Volley { hits, degrees: 0, pattern: location.map_or(Pattern::Random, Pattern::AllOn) };
        Self::new(weapon, target, rules, Delivery::Landed(volley), bs)
    }

    /// The whole attack, from the trigger on. Refuses options that contradict each other.
    pub fn fired(
        weapon: Weapon,
        target: Option<Target>,
        rules: Rules,
        order: &Order,
    ) -> Result<Self, Refusal> {
        let is_flame = weapon.has(Quality::Flame);
        let delivery = if is_flame {
            order.mode_of(&weapon)?;
            let aids = [
                ("aim", order.aim.is_some()),
                ("called", order.called.is_some()),
                ("modifier", order.modifier != 0),
                ("range", order.range.is_some() && !weapon.has(Quality::Melta)),
            ];
            if let Some((option, _)) = aids.into_iter().find(|&(_, given)| given) {
                refuse!(option => "A flame weapon makes no attack roll. Leave {option} out.");
            }
            Delivery::Flame
        } else {
            Delivery::Shot(Shot::new(&weapon, target.as_ref(), rules.fire_modes, order)?)
        };
        let attack = Self {
            targets: order.targets,
            dodge: order.dodge.map(Test::unmodified),
            cover: if is_flame { 0 } else { order.cover },
            short_range: order.range.is_some_and(|range| range <= Range::Short),
            ..Self::new(weapon, target, rules, delivery, order.bs)
        };

        if attack.dodge.is_some() && !attack.can_be_dodged() {
            refuse!("dodge" => "This target cannot Dodge. Leave dodge out.");
        }
        if attack.targets > 1 && attack.is_against_horde() {
            refuse!("targets" => "A horde is one target. Leave targets out.");
        }
        if is_flame && attack.is_against_horde() && attack.weapon.range.is_none() {
            refuse!("weapon" => "A flame weapon's hits on a horde depend on its range. Add it, as in: range 30");
        }
        if let Delivery::Shot(shot) = &attack.delivery
            && attack.targets > 1
            && shot.hits(&attack.weapon, limits::HITS) == 1
        {
            refuse!("targets" => "One shot can hit only one target. Use mode semi or full, or leave targets out.");
        }
        let most = attack.volleys().map(|(volley, _)| volley.hits).max().unwrap_or(0);
        if most > limits::HITS {
            refuse!("weapon" => "This could score {most} hits, and the limit is {}. Lower its Blast, range or rate of fire.", limits::HITS);
        }
        Ok(attack)
    }

    pub fn is_against_horde(&self) -> bool {
        self.target.as_ref().is_some_and(|target| target.is_horde())
    }

    /// Against a flame weapon the Dodge is an Agility test, which all but a horde may take.
    pub fn can_be_dodged(&self) -> bool {
        match self.delivery {
            Delivery::Shot(_) => self.target.as_ref().is_none_or(|target| target.can_dodge()),
            Delivery::Flame => !self.is_against_horde(),
            Delivery::Landed(_) => false,
        }
    }

    /// The target's field, if the rules roll it in this way.
    pub(super) fn field(&self, rolled: Fields) -> Option<Test> {
        let applies = self.rules.fields == rolled && !matches!(self.delivery, Delivery::Landed(_));
        self.target.as_ref()?.field.filter(|_| applies).map(Test::unmodified)
    }

    /// The sides of the die that decides the hits; 1 if none is rolled.
    pub(super) fn attack_die(&self) -> i32 {
        match self.delivery {
            Delivery::Shot(_) => 100,
            Delivery::Flame if self.is_against_horde() => 5,
            Delivery::Flame | Delivery::Landed(_) => 1,
        }
    }

    /// The hits that a roll of the attack die scores.
    pub(super) fn volley(&self, roll: i32) -> Option<Volley> {
        match &self.delivery {
            Delivery::Landed(volley) => Some(*volley),
            Delivery::Flame => {
                let on_horde = (self.weapon.range.unwrap_or(0) + 3) / 4 + roll;
                let hits = if self.is_against_horde() { on_horde } else { self.targets };
                Some(Volley { hits, degrees: 0, pattern: Pattern::AllOn(Location::Body) })
            }
            Delivery::Shot(shot) => {
                let Trigger::Hit { degrees } = shot.trigger(roll) else { return None };
                let mut hits = shot.hits(&self.weapon, degrees);
                if self.is_against_horde() {
                    hits = hits * self.weapon.rating(Quality::Blast).max(1)
                        + i32::from(self.weapon.is_explosive());
                } else if self.rules.fire_modes == FireModes::Spread && self.targets > 1 {
                    hits = hits.min(self.targets);
                }
                Some(Volley { hits, degrees, pattern: Pattern::WalkingFrom(shot.first_location(roll)) })
            }
        }
    }

    /// The volley of each roll that hits, with that roll's chance.
    pub(super) fn volleys(&self) -> impl Iterator<Item = (Volley, f64)> {
        let sides = self.attack_die();
        (1..=sides).filter_map(move |roll| Some((self.volley(roll)?, 1.0 / f64::from(sides))))
    }

    /// Which of a volley's hits are dealt to `target`. Both count from 0.
    pub(super) fn hits_on(&self, target: i32, hits: i32) -> impl Iterator<Item = i32> + use<> {
        (target..hits).step_by(self.targets as usize)
    }
}

/// How many of a target's `hits` are left after its Dodge roll.
pub(super) fn undodged(dodge: Test, roll: i32, hits: i32) -> i32 {
    if dodge.passes(roll) { (hits - 1 - dodge.degrees(roll)).max(0) } else { hits }
}
