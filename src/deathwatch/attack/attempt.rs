//! One attack roll with one weapon, and all that is settled before any die is rolled.

use super::attacker::{FuryRight, sum};
use super::shot::{Rounds, jams_from};
use super::{Attacker, Bonuses, Defender, Manoeuvre, Range, Reason, Shot, ToHit};
use crate::deathwatch::effect::Topic;
use crate::deathwatch::hit::{Confirm, HitRolls, Payload, Protection, TargetKind};
use crate::deathwatch::{
    Ammo, Arm, Bearer, Body, Casting, Change, Characteristic, Class, Fact, Facts, Fields, FuryConfirm,
    Location, Mode, Number, Quality, Reaction, Rules, Sheet, Talent, Test, Weapon,
};
use crate::text::Choice;

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub arm: Arm,
    pub delivery: Delivery,
    pub facts: Facts,
    /// `None` if the weapon's are not counted.
    pub rounds: Option<Rounds>,
    /// A horde's melee, against which there is no Reaction.
    pub is_irresistible: bool,
    pub is_melee: bool,
    /// One for each defender at which it is aimed.
    pub matchups: Vec<Matchup>,
}

/// How the hits come about.
#[derive(Clone, Debug, PartialEq)]
pub enum Delivery {
    Shot(Shot),
    Swing(ToHit),
    Flame,
    Power(Box<Casting>),
    Landed { hits: i32, location: Option<Location> },
}

/// What one weapon meets in one defender.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    /// Its place among the attack's defenders.
    pub defender: usize,
    pub bonuses: Bonuses,
    pub payload: Payload,
    /// What its effects add to its armour, and to its TB.
    pub added: [Vec<(Reason, i32)>; 2],
    pub cover_doubled_by: Option<Reason>,
    /// By [`Location`], while the cover is whole.
    pub defences: [Protection; 6],
    pub cover: i32,
    /// The quality that doubles its armour.
    pub doubled_by: Option<Quality>,
    pub field: Option<(Fields, Test)>,
    pub confirm: Confirm,
    pub target_kind: TargetKind,
}

/// An attempt, before the attacker's effects and the defenders' numbers go into it.
pub(super) struct Plan {
    pub arm: Arm,
    pub delivery: Delivery,
    pub facts: Facts,
    /// What confirms Fury when there is no attack roll.
    pub skill: i32,
    /// A blow, rather than a shot.
    pub is_melee: bool,
    /// The melee action of which it is part, as a pistol's shot can be.
    pub manoeuvre: Option<Manoeuvre>,
    pub range: Range,
}

impl Plan {
    fn bonuses(&self, attacker: &Attacker, own: Bearer<'_>, target: Bearer<'_>) -> Bonuses {
        let (weapon, is_melee, sides) = (&self.arm.weapon, self.is_melee, [own, target.incoming()]);
        let added = |number| own.added(number).chain(sides[1].added(number));
        let [own_dice, their_dice] = sides.map(|side| {
            side.found(Topic::Dice, |change| if let Change::Dice(dice) = change { Some(dice) } else { None })
        });
        let melta = (weapon.has(Quality::Melta) && self.range.is_close())
            .then_some((Reason::Quality(Quality::Melta), 1));
        let is_storm = weapon.has(Quality::Flame) || self.facts.has(Fact::Burst);
        let doubler =
            if is_melee { Some(Talent::WhirlwindOfDeath) } else { is_storm.then_some(Talent::StormOfIron) };
        let mut damage = if is_melee { attacker.strength(weapon, own) } else { Vec::new() };
        let force = weapon.has(Quality::Force).then(|| own.psy_rating()).flatten();
        let force = force.map(|rating| (Reason::Quality(Quality::Force), rating));
        damage.extend(force.clone().into_iter().chain(added(Number::Damage)));
        let is_at_horde = target.sheet.is_horde();
        Bonuses {
            damage,
            dice: melta
                .into_iter()
                .chain(attacker.weight_of_numbers())
                .chain(own_dice)
                .chain(their_dice)
                .collect(),
            pen: force.into_iter().chain(added(Number::Pen)).collect(),
            critical: added(Number::CriticalDamage).collect(),
            magnitude: added(Number::Magnitude).collect(),
            magnitude_die: sides
                .into_iter()
                .filter(|_| is_at_horde)
                .find_map(|side| side.giving(Change::MagnitudeDie)),
            doubles_magnitude: doubler.filter(|&talent| is_at_horde && own.has(talent)),
            renders_flesh: is_melee && own.has(Talent::FleshRender),
        }
    }

    fn confirm(&self, attacker: &Attacker, sheet: &Sheet, rules: &Rules) -> Confirm {
        let weapon = &self.arm.weapon;
        let is_sure = weapon.has(Quality::Volatile)
            || (sheet.is_xenos() && attacker.fury_right() == FuryRight::Deathwatch);
        match (rules.fury_confirm, &self.delivery) {
            (FuryConfirm::Percent(percent), _) => Confirm::Roll(percent),
            _ if is_sure => Confirm::Automatic,
            (_, Delivery::Shot(shot)) => Confirm::Roll(shot.to_hit.test.needed().min(shot.jams_from - 1)),
            (_, Delivery::Swing(to_hit)) => Confirm::Roll(to_hit.test.needed()),
            (_, Delivery::Power(_)) => Confirm::Roll(self.skill),
            _ if self.is_melee => Confirm::Roll(self.skill),
            _ => Confirm::Roll(self.skill.min(jams_from(attacker, weapon, Mode::Single) - 1)),
        }
    }

    fn target_kind(&self, target: Bearer<'_>, bonuses: &Bonuses) -> TargetKind {
        let weapon = &self.arm.weapon;
        match target.sheet.body {
            Body::Creature => {
                let toughness = weapon.has(Quality::Toxic).then(|| target.test(Characteristic::T)).flatten();
                TargetKind::Flesh { resists_toxin: toughness.map(|working| working.test) }
            }
            Body::Vehicle => TargetKind::Hull,
            Body::Horde => {
                let times = if bonuses.doubles_magnitude.is_some() { 2 } else { 1 };
                let wounding = (1 + i32::from(weapon.fires(Ammo::Hellfire)) + sum(&bonuses.magnitude)).max(0);
                TargetKind::Horde {
                    wounding: times * wounding,
                    each: times * weapon.rating(Quality::Devastating),
                }
            }
        }
    }

    fn matchup(
        &self,
        attacker: &Attacker,
        defenders: &[Defender],
        defender: usize,
        rules: &Rules,
    ) -> Matchup {
        let (weapon, fighter) = (&self.arm.weapon, &defenders[defender].fighter);
        let own = attacker.fighter.effects().when(self.facts).against(fighter);
        let target = fighter.effects().when(self.facts).against(&attacker.fighter);
        let (sheet, bonuses) = (&fighter.sheet, self.bonuses(attacker, own, target));
        let doubled_by = [(Quality::Primitive, true), (Quality::Scatter, self.range.is_far())]
            .into_iter()
            .find_map(|(quality, holds)| (holds && weapon.has(quality)).then_some(quality));
        let ignores_cover = self.is_melee || self.manoeuvre.is_some() || weapon.has(Quality::Flame);
        let cover = if ignores_cover { 0 } else { fighter.state.cover };
        let cover_doubled_by = (cover > 0).then(|| target.incoming().giving(Change::DoubleCover)).flatten();
        let cover = if cover_doubled_by.is_some() { 2 * cover } else { cover };
        let (added, is_bare) = (target.added_armour(), sheet.natural_armour && weapon.fires(Ammo::Hellfire));
        let is_holy =
            weapon.has(Quality::Force) || weapon.has(Quality::Sanctified) || self.facts.has(Fact::Psychic);
        let toughness = target.toughness(weapon.rating(Quality::Felling), is_holy);
        let defence = |location: Location| {
            let worn = if is_bare { 0 } else { target.worn(location) };
            Protection {
                worn: (1 + i32::from(doubled_by.is_some())) * (worn + sum(&added)).max(0),
                cover: if location.is_behind_cover() { cover } else { 0 },
                toughness,
            }
        };
        let is_sniping = weapon.class() == Class::Basic
            && matches!(&self.delivery, Delivery::Shot(shot) if shot.aimed && shot.mode == Mode::Single);
        let has_landed = matches!(self.delivery, Delivery::Landed { .. });
        let mut matchup = Matchup {
            defender,
            payload: Payload::new(
                weapon,
                &bonuses,
                rules,
                attacker.fury_right() != FuryRight::None,
                is_sniping,
            ),
            defences: std::array::from_fn(|index| defence(Location::ALL[index])),
            added: [
                added,
                sheet
                    .bonus(Characteristic::T)
                    .map_or(Vec::new(), |_| target.bonus_changes(Characteristic::T)),
            ],
            cover,
            cover_doubled_by,
            doubled_by,
            field: sheet
                .field
                .filter(|_| !has_landed && !fighter.state.is_overloaded && !self.facts.has(Fact::Grapple))
                .map(|rating| (rules.fields, Test::unmodified(rating))),
            confirm: self.confirm(attacker, sheet, rules),
            target_kind: self.target_kind(target, &bonuses),
            bonuses,
        };
        if let Delivery::Power(casting) = &self.delivery {
            casting.adapt(&mut matchup, rules);
        }
        matchup
    }

    /// Completes it, against the defenders at `places`.
    pub fn against(
        self,
        attacker: &Attacker,
        defenders: &[Defender],
        places: std::ops::Range<usize>,
        rules: &Rules,
    ) -> Attempt {
        let shots = match &self.delivery {
            Delivery::Shot(shot) => Some(shot.rate_of_fire(&self.arm.weapon)),
            Delivery::Flame => Some(1),
            Delivery::Swing(_) | Delivery::Power(_) | Delivery::Landed { .. } => None,
        };
        Attempt {
            matchups: places.map(|place| self.matchup(attacker, defenders, place, rules)).collect(),
            rounds: shots.and_then(|shots| attacker.rounds(&self.arm, shots)),
            is_irresistible: self.is_melee && attacker.fighter.sheet.is_horde(),
            is_melee: self.is_melee,
            facts: self.facts,
            arm: self.arm,
            delivery: self.delivery,
        }
    }
}

impl Delivery {
    pub fn to_hit(&self) -> Option<&ToHit> {
        match self {
            Self::Shot(Shot { to_hit, .. }) | Self::Swing(to_hit) => Some(to_hit),
            Self::Power(casting) => Some(&casting.focus.to_hit),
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

    /// The rolls of a hit at these degrees of success.
    #[inline]
    pub fn strike(&self, degrees: i32, is_first_to_land: bool) -> HitRolls {
        self.payload.strike(degrees, is_first_to_land, self.confirm, self.target_kind)
    }

    pub fn is_horde(&self) -> bool {
        matches!(self.target_kind, TargetKind::Horde { .. })
    }
}

impl Attempt {
    pub fn weapon(&self) -> &Weapon {
        &self.arm.weapon
    }

    /// Whether a hit takes hold of its target, and does no damage.
    pub fn seizes(&self) -> bool {
        self.facts.has(Fact::Grapple)
    }

    /// Whether anyone could take `reaction` against it.
    pub fn allows(&self, reaction: Reaction) -> bool {
        match self.delivery {
            Delivery::Swing(_) => !self.is_irresistible,
            Delivery::Shot(_) | Delivery::Flame => reaction == Reaction::Dodge,
            Delivery::Power(ref casting) => reaction == Reaction::Dodge && casting.power.can_be_dodged(),
            Delivery::Landed { .. } => false,
        }
    }

    /// Whether `roll` jams the weapon, before Reliable has its say.
    pub fn jams_on(&self, roll: i32) -> bool {
        matches!(&self.delivery, Delivery::Shot(shot) if roll >= shot.jams_from)
    }

    /// Whether a quality of the weapon can change this roll, whoever the defender is.
    pub fn applies(&self, quality: Quality) -> bool {
        use Quality as Q;
        let (is_shot, is_swing) =
            (matches!(self.delivery, Delivery::Shot(_)), matches!(self.delivery, Delivery::Swing(_)));
        let is_power = matches!(self.delivery, Delivery::Power(_));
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
            Q::LivingAmmunition | Q::Overheats | Q::Unreliable => !self.is_melee && !is_power,
            Q::RazorSharp | Q::DamagePerDegree => is_shot || is_swing || is_power,
            _ => quality.has_rule(),
        }
    }
}
