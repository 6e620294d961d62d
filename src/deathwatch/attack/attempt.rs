//! One attack roll with one weapon, and all that is settled before any die is rolled.

use super::attacker::{FuryRight, sum};
use super::shot::{Rounds, jams_from};
use super::{Attacker, Bonuses, Defender, Manoeuvre, Range, Reason, Shot, ToHit};
use crate::deathwatch::hit::{Bite, Confirm, HitRolls, Payload, Protection};
use crate::deathwatch::{
    Ammo, Arm, Body, Boost, Characteristic, Class, Fields, FuryConfirm, Location, Mode, Quality, Reaction,
    Rules, Sheet, Talent, Test, Weapon, When,
};
use crate::text::Choice;

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub arm: Arm,
    pub delivery: Delivery,
    pub bonuses: Bonuses,
    /// `None` if the weapon's are not counted.
    pub rounds: Option<Rounds>,
    /// A horde's melee, against which there is no Reaction.
    pub is_irresistible: bool,
    pub is_melee: bool,
    pub payload: Payload,
    /// One for each defender at which it is aimed.
    pub matchups: Vec<Matchup>,
}

/// How the hits come about.
#[derive(Clone, Debug, PartialEq)]
pub enum Delivery {
    Shot(Shot),
    Swing(ToHit),
    Flame,
    Landed { hits: i32, location: Option<Location> },
}

/// What one weapon meets in one defender.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    /// Its place among the attack's defenders.
    pub defender: usize,
    /// By [`Location`], while the cover is whole.
    pub defences: [Protection; 6],
    pub cover: i32,
    /// The quality that doubles its armour.
    pub doubled_by: Option<Quality>,
    pub field: Option<(Fields, Test)>,
    pub confirm: Confirm,
    pub bite: Bite,
}

/// An attempt, before the attacker's talents and the defenders' numbers go into it.
pub(super) struct Plan {
    pub arm: Arm,
    pub delivery: Delivery,
    /// What confirms Fury when there is no attack roll.
    pub skill: i32,
    /// A blow, rather than a shot.
    pub is_melee: bool,
    /// The melee action of which it is part, as a pistol's shot can be.
    pub manoeuvre: Option<Manoeuvre>,
    pub range: Range,
}

impl Plan {
    fn bonuses(&self, attacker: &Attacker) -> Bonuses {
        let (weapon, is_melee) = (&self.arm.weapon, self.is_melee);
        let is_called = self.delivery.to_hit().is_some_and(|to_hit| to_hit.called.is_some());
        let facts = [(When::Charge, self.manoeuvre == Some(Manoeuvre::Charge)), (When::Called, is_called)];
        let facts = &attacker.facts(weapon, is_melee, &facts);
        let melta = (weapon.has(Quality::Melta) && self.range <= Range::Short)
            .then_some((Reason::Quality(Quality::Melta), 1));
        let is_storm = weapon.has(Quality::Flame)
            || matches!(&self.delivery, Delivery::Shot(shot) if shot.mode != Mode::Single);
        let doubler =
            if is_melee { Some(Talent::WhirlwindOfDeath) } else { is_storm.then_some(Talent::StormOfIron) };
        let mut damage = if is_melee { attacker.strength(weapon) } else { Vec::new() };
        damage.extend(attacker.adding(Boost::Damage, facts));
        Bonuses {
            damage,
            dice: melta
                .into_iter()
                .chain(attacker.weight_of_numbers())
                .chain(attacker.adding(Boost::DamageDice, facts))
                .collect(),
            critical: attacker.adding(Boost::CriticalDamage, facts).collect(),
            magnitude: attacker.adding(Boost::Magnitude, facts).collect(),
            doubles_magnitude: doubler.filter(|&talent| attacker.talents.has(talent)),
            renders_flesh: is_melee && attacker.talents.has(Talent::FleshRender),
        }
    }

    fn confirm(&self, attacker: &Attacker, sheet: &Sheet, rules: &Rules) -> Confirm {
        let weapon = &self.arm.weapon;
        let is_sure =
            weapon.has(Quality::Volatile) || (sheet.xenos && attacker.fury_right() == FuryRight::Deathwatch);
        match (rules.fury_confirm, &self.delivery) {
            (FuryConfirm::Percent(percent), _) => Confirm::Roll(percent),
            _ if is_sure => Confirm::Automatic,
            (_, Delivery::Shot(shot)) => Confirm::Roll(shot.to_hit.test.needed().min(shot.jams_from - 1)),
            (_, Delivery::Swing(to_hit)) => Confirm::Roll(to_hit.test.needed()),
            _ if self.is_melee => Confirm::Roll(self.skill),
            _ => Confirm::Roll(self.skill.min(jams_from(attacker, weapon, Mode::Single) - 1)),
        }
    }

    fn bite(&self, sheet: &Sheet, bonuses: &Bonuses) -> Bite {
        let weapon = &self.arm.weapon;
        match sheet.body {
            Body::Creature => Bite::Flesh {
                resists_toxin: sheet.characteristic(Characteristic::T).filter(|_| weapon.has(Quality::Toxic)),
            },
            Body::Vehicle => Bite::Hull,
            Body::Horde => {
                let times = if bonuses.doubles_magnitude.is_some() { 2 } else { 1 };
                let wounding = 1 + i32::from(weapon.fires(Ammo::Hellfire)) + sum(&bonuses.magnitude);
                Bite::Horde { wounding: times * wounding, each: times * weapon.rating(Quality::Devastating) }
            }
        }
    }

    /// Completes it, against the defenders at `places`.
    pub fn against(
        self,
        attacker: &Attacker,
        defenders: &[Defender],
        places: std::ops::Range<usize>,
        rules: &Rules,
    ) -> Attempt {
        let (weapon, bonuses) = (&self.arm.weapon, self.bonuses(attacker));
        let doubled_by = [(Quality::Primitive, true), (Quality::Scatter, self.range >= Range::Long)]
            .into_iter()
            .find_map(|(quality, holds)| (holds && weapon.has(quality)).then_some(quality));
        let ignores_cover = self.is_melee || self.manoeuvre.is_some() || weapon.has(Quality::Flame);
        let has_landed = matches!(self.delivery, Delivery::Landed { .. });
        let matchup = |defender: usize| {
            let fighter = &defenders[defender].fighter;
            let (sheet, cover) = (&fighter.sheet, if ignores_cover { 0 } else { fighter.state.cover });
            let times = if sheet.natural_armour && weapon.fires(Ammo::Hellfire) {
                0
            } else {
                1 + i32::from(doubled_by.is_some())
            };
            let toughness = sheet.toughness_against(weapon);
            let defence = |location: Location| Protection {
                worn: times * sheet.armour(location),
                cover: if location.is_behind_cover() { cover } else { 0 },
                toughness,
            };
            Matchup {
                defender,
                defences: std::array::from_fn(|index| defence(Location::ALL[index])),
                cover,
                doubled_by,
                field: sheet
                    .field
                    .filter(|_| !has_landed)
                    .map(|rating| (rules.fields, Test::unmodified(rating))),
                confirm: self.confirm(attacker, sheet, rules),
                bite: self.bite(sheet, &bonuses),
            }
        };
        let (shots, is_sniping) = match &self.delivery {
            Delivery::Shot(shot) => {
                (Some(shot.rate_of_fire(weapon)), shot.aimed && shot.mode == Mode::Single)
            }
            Delivery::Flame => (Some(1), false),
            Delivery::Swing(_) | Delivery::Landed { .. } => (None, false),
        };
        let is_sniping = is_sniping && weapon.class() == Class::Basic;
        Attempt {
            matchups: places.map(matchup).collect(),
            rounds: shots.and_then(|shots| attacker.rounds(&self.arm, shots)),
            payload: Payload::new(
                weapon,
                &bonuses,
                rules,
                attacker.fury_right() != FuryRight::None,
                is_sniping,
            ),
            is_irresistible: self.is_melee && attacker.fighter.sheet.is_horde(),
            is_melee: self.is_melee,
            bonuses,
            arm: self.arm,
            delivery: self.delivery,
        }
    }
}

impl Delivery {
    pub fn to_hit(&self) -> Option<&ToHit> {
        match self {
            Self::Shot(Shot { to_hit, .. }) | Self::Swing(to_hit) => Some(to_hit),
            Self::Flame | Self::Landed { .. } => None,
        }
    }
}

impl Matchup {
    /// What a hit on `location` meets once the cover has lost `worn` of its armour.
    pub fn defence(&self, location: Location, worn: i32) -> Protection {
        self.defences[location as usize].worn_by(worn)
    }

    /// The defender's field, if the rules roll it in this way.
    pub fn field(&self, rolled: Fields) -> Option<Test> {
        self.field.filter(|&(rule, _)| rule == rolled).map(|(_, test)| test)
    }

    pub fn is_horde(&self) -> bool {
        matches!(self.bite, Bite::Horde { .. })
    }
}

impl Attempt {
    pub fn weapon(&self) -> &Weapon {
        &self.arm.weapon
    }

    /// Whether anyone could take `reaction` against it.
    pub fn allows(&self, reaction: Reaction) -> bool {
        match self.delivery {
            Delivery::Swing(_) => !self.is_irresistible,
            Delivery::Shot(_) | Delivery::Flame => reaction == Reaction::Dodge,
            Delivery::Landed { .. } => false,
        }
    }

    /// Whether `roll` jams the weapon, before Reliable has its say.
    pub fn jams_on(&self, roll: i32) -> bool {
        matches!(&self.delivery, Delivery::Shot(shot) if roll >= shot.jams_from)
    }

    /// The rolls of a hit on `matchup`'s defender at these degrees of success.
    pub fn strike(&self, matchup: &Matchup, degrees: i32, is_first_to_land: bool) -> HitRolls {
        self.payload.strike(degrees, is_first_to_land, matchup.confirm, matchup.bite)
    }

    /// Whether a quality of the weapon can change this roll, whoever the defender is.
    pub fn applies(&self, quality: Quality) -> bool {
        use Quality as Q;
        let (is_shot, is_swing) =
            (matches!(self.delivery, Delivery::Shot(_)), matches!(self.delivery, Delivery::Swing(_)));
        match quality {
            _ if quality.is_for_parry() => false,
            Q::Defensive | Q::PowerField => is_swing,
            Q::PowerFist => self.is_melee,
            Q::Accurate
            | Q::Blast
            | Q::GyroStabilised
            | Q::Reliable
            | Q::Scatter
            | Q::Storm
            | Q::TwinLinked => is_shot,
            Q::LivingAmmunition | Q::Overheats | Q::Unreliable => !self.is_melee,
            Q::RazorSharp | Q::DamagePerDegree => is_shot || is_swing,
            _ => quality.has_rule(),
        }
    }
}
