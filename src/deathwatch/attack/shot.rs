//! Shooting: the number needed, jams, rounds of ammunition, and how many hits a roll scores.

use super::attacker::sum;
use super::attempt::Plan;
use super::to_hit::Aiming;
use super::{Aim, Attack, Attacker, Defender, Delivery, Reason, ToHit, aimed_at};
use crate::deathwatch::fighter::horde_shots;
use crate::deathwatch::{
    Ammo, Arm, Change, Fact, FireModes, Location, Mode, Number, Quality, Rules, Talent, Weapon,
};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{choice, counted, listed};

/// The skill that confirms Fury when no attack roll needs the real one.
pub const USUAL_BS: i32 = 50;

choice! {
    pub enum Range {
        /// +30
        PointBlank = "point-blank",
        /// +10
        Short = "short",
        /// +0
        Normal = "normal",
        /// -10
        Long = "long",
        /// -30
        Extreme = "extreme",
    }
}

impl Range {
    fn modifier(self) -> i32 {
        match self {
            Self::PointBlank => 30,
            Self::Short => 10,
            Self::Normal => 0,
            Self::Long => -10,
            Self::Extreme => -30,
        }
    }

    pub(super) fn is_close(self) -> bool {
        matches!(self, Self::PointBlank | Self::Short)
    }

    pub(super) fn is_far(self) -> bool {
        matches!(self, Self::Long | Self::Extreme)
    }
}

/// What a shooter declares.
#[derive(Clone, Copy, Debug, Default)]
pub struct FireOrder {
    pub bs: i32,
    pub mode: Option<Mode>,
    pub modifier: i32,
    pub range: Option<Range>,
    pub aim: Option<Aim>,
    pub called: Option<Location>,
    /// With full auto.
    pub is_suppressing: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "independent options")]
pub struct Shot {
    pub to_hit: ToHit,
    pub mode: Mode,
    pub aimed: bool,
    pub is_suppressing: bool,
    /// The lowest roll that jams; above 100 for a weapon that never does.
    pub jams_from: i32,
    /// What effects add to the rate of fire.
    pub quickened: Vec<(Reason, i32)>,
    /// Under `fire-modes=spread`, several targets take one hit each at most.
    pub is_spread_thin: bool,
    /// At point-blank range.
    pub scatters: bool,
}

/// The ammunition that an attempt spends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rounds {
    pub fired: i32,
    /// After it.
    pub left: i32,
    /// The most hits, when too few rounds are left for the whole rate of fire.
    pub most_hits: Option<i32>,
}

/// The lowest roll that jams.
pub(super) fn jams_from(attacker: &Attacker, weapon: &Weapon, mode: Mode) -> i32 {
    if attacker.fighter.sheet.is_horde() || weapon.has(Quality::LivingAmmunition) {
        101
    } else if weapon.has(Quality::Unreliable)
        || weapon.has(Quality::Overheats)
        || weapon.fires(Ammo::Vengeance)
    {
        91
    } else if mode == Mode::Single {
        96
    } else {
        94
    }
}

/// Whether the further d10 jams a Reliable weapon after all.
pub fn reliable_jams(d10: i32) -> bool {
    d10 == 10
}

fn mode_modifier(rule: FireModes, mode: Mode, is_spread: bool) -> i32 {
    let (single, semi, full) = match rule {
        FireModes::OnlyWar => (10, 0, -10),
        FireModes::Spread if !is_spread => (0, -10, -20),
        FireModes::Deathwatch | FireModes::Spread => (0, 10, 20),
    };
    match mode {
        Mode::Single => single,
        Mode::Semi => semi,
        Mode::Full => full,
    }
}

/// The range's modifier, and what takes back some of its penalty.
fn range_modifiers(attacker: &Attacker, weapon: &Weapon, range: Range) -> [(Reason, i32); 2] {
    let (reason, farthest) = match attacker.fighter.effects().giving(Change::Rule(Talent::Marksman)) {
        Some(marksman) => (marksman, Range::Normal),
        None if weapon.has(Quality::GyroStabilised) => {
            (Reason::Quality(Quality::GyroStabilised), Range::Long)
        }
        None => (Reason::Other, range),
    };
    [(Reason::Range(range), range.modifier()), (reason, (farthest.modifier() - range.modifier()).max(0))]
}

impl Shot {
    /// The hits at these degrees of success, before the rounds left or a horde change them.
    pub fn hits(&self, weapon: &Weapon, degrees: i32) -> i32 {
        let hits = (1 + self.extra_hits(degrees)).min(self.rate_of_fire(weapon));
        let hits = if weapon.has(Quality::Storm) { 2 * hits } else { hits };
        hits + Self::twinned(weapon, degrees) + self.scattered(degrees)
    }

    /// What the fire mode would give, at any rate of fire.
    pub fn extra_hits(&self, degrees: i32) -> i32 {
        match self.mode {
            Mode::Single => 0,
            Mode::Full if !self.is_suppressing => degrees,
            Mode::Semi | Mode::Full => degrees / 2,
        }
    }

    pub fn twinned(weapon: &Weapon, degrees: i32) -> i32 {
        (weapon.has(Quality::TwinLinked) && degrees >= 2).into()
    }

    pub fn scattered(&self, degrees: i32) -> i32 {
        if self.scatters { degrees / 2 } else { 0 }
    }

    pub fn rate_of_fire(&self, weapon: &Weapon) -> i32 {
        (weapon.rate_of_fire(self.mode) + sum(&self.quickened)).max(1)
    }
}

impl Attacker {
    /// What firing `shots` from `arm` spends; `None` if its rounds are not counted.
    pub(super) fn rounds(&self, arm: &Arm, shots: i32) -> Option<Rounds> {
        let (left, wanted) = (self.fighter.rounds_left(arm)?, shots * arm.weapon.rounds_a_shot());
        let a_hit = if arm.weapon.fires(Ammo::Maximal) { 3 } else { 1 };
        let fired = wanted.min(left);
        Some(Rounds { fired, left: left - fired, most_hits: (fired < wanted).then_some(fired / a_hit) })
    }

    /// Refuses a weapon that cannot fire as things stand.
    pub fn can_fire(&self, arm: &Arm) -> Result<(), Refusal> {
        let (gun, name) = (self.fighter.state.guns.get(&arm.name), &arm.name);
        let is_maximal = arm.weapon.fires(Ammo::Maximal);
        match self.fighter.rounds_left(arm) {
            _ if self.fighter.state.grenades_left(&self.fighter.sheet, name) == Some(0) => {
                refuse!("weapon" => "No {name} is left. If that is wrong, use fight set with change:{} 1.", name.to_lowercase())
            }
            _ if gun.jammed => {
                refuse!("weapon" => "{name} is jammed. Clear it with fight reload, or use another weapon.")
            }
            Some(0) => refuse!("weapon" => "{name} is empty. Use fight reload, or another weapon."),
            Some(left @ ..3) if is_maximal => {
                refuse!("ammo" => "Maximal takes 3 rounds, and {name} has {}. Leave ammo out, or use fight reload.", counted(left, "round"))
            }
            _ if is_maximal && gun.cooling > 0 => {
                refuse!("ammo" => "{name} cannot fire on maximal two turns running. Leave ammo out.")
            }
            _ => Ok(()),
        }
    }
}

impl FireOrder {
    pub fn at(bs: i32) -> Self {
        Self { bs, ..Self::default() }
    }

    /// The mode asked for, or the weapon's first.
    fn mode_of(&self, weapon: &Weapon) -> Result<Mode, Refusal> {
        let Some(mode) = weapon.modes().find(|&mode| self.mode.is_none_or(|wanted| wanted == mode)) else {
            let (rates, modes) = (weapon.rates(), listed(weapon.modes(), "or"));
            let loaded = weapon.ammo.map(|ammo| format!(" with {ammo} rounds")).unwrap_or_default();
            refuse!("mode" => "This weapon lacks that mode: its rate of fire{loaded} is {rates}. Use {modes}.");
        };
        Ok(mode)
    }

    /// Refuses choices that contradict each other.
    fn check(&self, attacker: &Attacker, weapon: &Weapon, mode: Mode) -> Result<(), Refusal> {
        let aids = [
            ("aim", self.aim.is_some()),
            ("called", self.called.is_some()),
            ("modifier", self.modifier != 0),
            ("range", self.range.is_some() && !weapon.has(Quality::Melta)),
        ];
        if let Some((option, _)) = aids.into_iter().find(|&(_, given)| given && weapon.has(Quality::Flame)) {
            refuse!(option => "A flame weapon makes no attack roll. Leave {option} out.");
        }
        if self.is_suppressing && weapon.has(Quality::Flame) {
            refuse!("mode" => "A flame weapon cannot suppress. Leave mode out.");
        }
        if self.called.is_some() && mode != Mode::Single {
            refuse!("called" => "A called shot must be a single shot, and this one is {mode} auto. Change the mode, or leave called out.");
        }
        if self.aim.is_some() && attacker.fighter.sheet.is_horde() {
            refuse!("aim" => "A horde cannot aim. Leave aim out.");
        }
        Ok(())
    }

    /// One pull of the trigger at `defenders`, perhaps as one of two weapons.
    pub(super) fn plan(
        &self,
        attacker: &Attacker,
        arm: Arm,
        defenders: &[Defender],
        rules: &Rules,
        is_paired: bool,
    ) -> Result<Plan, Refusal> {
        let (rule, range, mode) =
            (rules.fire_modes, self.range.unwrap_or(Range::Normal), self.mode_of(&arm.weapon)?);
        let facts = (attacker.facts(&arm.weapon, false, rules))
            .with(Fact::Called, self.called.is_some())
            .with(Fact::Aimed, self.aim.is_some())
            .with(Fact::Suppress, self.is_suppressing)
            .with(Fact::Burst, mode != Mode::Single)
            .with(Fact::TwoWeapons, is_paired);
        let arm = attacker.wielding(arm, facts);
        let weapon = &arm.weapon;
        self.check(attacker, weapon, mode)?;
        attacker.can_fire(&arm)?;
        let delivery = if weapon.has(Quality::Flame) {
            Delivery::Flame
        } else {
            let Self { bs: skill, called, modifier, aim, .. } = *self;
            let aiming = Aiming { attacker, facts, skill, called, modifier };
            let is_spread = defenders.len() > 1 || defenders[0].fighter.sheet.is_horde();
            let quality = |quality, bonus| weapon.has(quality).then_some((Reason::Quality(quality), bonus));
            let aids = [
                aim.map(Aim::modifier),
                aim.and(quality(Quality::Accurate, 10)),
                quality(Quality::TwinLinked, 20),
            ];
            let manner = if self.is_suppressing {
                (Reason::Suppressing, -20)
            } else {
                (Reason::Mode(mode), mode_modifier(rule, mode, is_spread))
            };
            let modifiers = [manner]
                .into_iter()
                .chain(range_modifiers(attacker, weapon, range))
                .chain(aids.into_iter().flatten());
            Delivery::Shot(Shot {
                to_hit: aiming.at(defenders, &modifiers),
                mode,
                aimed: aim.is_some(),
                is_suppressing: self.is_suppressing,
                jams_from: jams_from(attacker, weapon, mode),
                quickened: attacker
                    .fighter
                    .effects()
                    .when(facts)
                    .added(Number::RateOfFire)
                    .filter(|_| mode != Mode::Single)
                    .collect(),
                is_spread_thin: rule == FireModes::Spread && defenders.len() > 1,
                scatters: weapon.has(Quality::Scatter) && range == Range::PointBlank,
            })
        };
        Ok(Plan { arm, delivery, facts, skill: self.bs, is_melee: false, manoeuvre: None, range })
    }
}

impl Attack {
    /// The whole attack, from the trigger on. A horde shoots once for each 10 Magnitude.
    pub fn fired(
        attacker: &Attacker,
        arm: &Arm,
        defenders: Vec<Defender>,
        rules: Rules,
        order: &FireOrder,
    ) -> Result<Self, Refusal> {
        arm.check_shoots()?;
        let shots = attacker.fighter.magnitude().map_or(1, horde_shots);
        if shots > limits::HITS {
            refuse!("as" => "This horde would shoot more often than the limit of {} times. Split it up.", limits::HITS);
        }
        let attempt = |index| {
            let places = aimed_at(index, shots as usize, &defenders);
            let plan = order.plan(attacker, arm.clone(), &defenders[places.clone()], &rules, false)?;
            Ok(plan.against(attacker, &defenders, places, &rules))
        };
        let attempts = (0..shots as usize).map(attempt).collect::<Result<_, Refusal>>()?;
        let repeated_by = Vec::from_iter((shots > 1).then_some(Reason::Magnitude));
        Ok(Self { repeated_by, ..Self::new(attacker, attempts, defenders, rules)? })
    }
}
