//! From the options of `dw shoot`, `dw melee` and `dw damage` to an attack.

use super::fate::Fate;
use super::manner::{Firing, MeleeAction};
use super::opposition::Opposition;
use super::options::{Damage, FateOption, Melee, Shoot};
use super::roll::DeathwatchSetup;
use super::wielder::{Wielder, carried, tuned};
use crate::deathwatch::{
    Arm, Attack, Attacker, Class, Defender, Event, FireOrder, Landed, Manoeuvre, MeleeOrder, Outcome,
    Quality, Rules, Stat, USUAL_BS, Weapon,
};
use crate::fight::Who;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Identity, Named};
use crate::table::scene::{Parties, Rollable, Scene};

/// An attack, with what its people and its weapon are called.
#[derive(Clone)]
pub struct AttackSetup {
    pub attack: Attack,
    pub actor: Identity,
    pub weapon: Identity,
    /// One for each defender, or one for all when they are alike.
    pub targets: Vec<Identity>,
    /// Whoever asked for it may not see a hidden sheet in it.
    pub hides_numbers: bool,
    pub fate: Fate,
    pub typed_cover: Option<i32>,
    /// The places of the targets whose points are not the viewer's to spend.
    pub anothers: Vec<usize>,
}

impl AttackSetup {
    /// By someone with no name, on one target that may be shown.
    pub fn plain(attack: Attack, weapon: Identity, target: Identity) -> Self {
        let (actor, hides_numbers, fate, typed_cover, anothers) = Default::default();
        Self { attack, actor, weapon, targets: vec![target], hides_numbers, fate, typed_cover, anothers }
    }

    /// Cover that was typed stays with its targets, so that it can wear down from one shot to the next.
    pub fn events(&self, outcome: &Outcome) -> Vec<(Who, Event)> {
        let cover = self.typed_cover.filter(|&cover| cover > 0).map(|cover| Event::Set(Stat::Cover, cover));
        let covers = (0..self.targets.len()).filter_map(|place| Some((Who::Target(place), cover.clone()?)));
        covers.chain(self.fate.payment()).chain(self.attack.events(outcome)).collect()
    }

    /// Of the defender at `place`.
    pub fn identity_of(&self, place: usize) -> &Identity {
        self.targets.get(place).unwrap_or(&self.targets[0])
    }
}

/// Finds the `opposition`, and has `make` put the two sides together.
pub(super) fn set_up(
    scene: &Scene,
    mut wielder: Wielder<'_>,
    (arm, off_hand): (Named<Arm>, Option<&Arm>),
    opposition: &Opposition<'_>,
    boost: &FateOption,
    make: impl FnOnce(&Attacker, &Arm, Vec<Defender>, Rules) -> Result<Attack, Refusal>,
) -> Result<(DeathwatchSetup, Parties), Refusal> {
    let (defenders, parties) = opposition.find(scene, wielder.parties())?;
    wielder.ready(&parties, &[&arm.profile].into_iter().chain(off_hand).collect::<Vec<_>>());
    let mut attack = make(&wielder.attacker, &arm.profile, defenders, scene.rules().deathwatch)
        .blame(if opposition.count.is_some() { "targets" } else { "target" })?;
    let fate = Fate::of(scene, &parties, wielder.has_sheet.then_some(&wielder.attacker.fighter), boost)?;
    if fate.is_boosted {
        attack.boost_with_fate()?;
    }
    let hides_numbers = scene.hides_numbers(&parties);
    if !hides_numbers {
        attack.objection(opposition.defend)?;
    }
    let (actor, weapon, typed_cover) = (wielder.identity, arm.identity, opposition.cover);
    let targets =
        if parties.targets.is_empty() { vec![Identity::default()] } else { parties.targets.clone() };
    let anothers = (0..targets.len()).filter(|&place| scene.is_anothers(&targets[place])).collect();
    let setup = AttackSetup { attack, actor, weapon, targets, hides_numbers, fate, typed_cover, anothers };
    Ok((DeathwatchSetup::Attack(setup.into()), parties))
}

impl Rollable for Shoot {
    type Setup = DeathwatchSetup;

    fn set_up(&self, scene: &Scene) -> Result<(DeathwatchSetup, Parties), Refusal> {
        let Self { mode, range, aim, called, dodge, cover, defend, targets: count, .. } = *self;
        let mut wielder = Wielder::new(scene, &self.acting)?;
        let arm = wielder.main_arm(self.weapon.as_deref(), Weapon::shoots, "boltgun")?;
        let arm = wielder.loaded(arm, self.ammo)?;
        arm.profile.check_shoots()?;
        let (bs, is_flame) = (wielder.bs(self.bs), arm.profile.weapon.has(Quality::Flame));
        let opposition =
            Opposition { target: self.target.as_deref(), count, cover, dodge, parry: None, defend };
        set_up(scene, wielder, (arm, None), &opposition, &self.boost, |attacker, arm, defenders, rules| {
            let bs = if is_flame { bs.value.unwrap_or(USUAL_BS) } else { bs.needed("45")? };
            let order = FireOrder {
                bs,
                mode: mode.map(Firing::mode),
                modifier: self.modifier.unwrap_or(0),
                range,
                aim,
                called,
                is_suppressing: mode == Some(Firing::Suppress),
            };
            Attack::fired(attacker, arm, defenders, rules, &order)
        })
    }
}

impl Rollable for Melee {
    type Setup = DeathwatchSetup;

    fn set_up(&self, scene: &Scene) -> Result<(DeathwatchSetup, Parties), Refusal> {
        let Self { action, aim, called, dodge, parry, defend, .. } = *self;
        let mut wielder = Wielder::new(scene, &self.acting)?;
        if let Some(hold) = self.hold(&wielder.attacker.fighter) {
            return self.struggle(hold, scene, &wielder);
        }
        wielder.attacker.sb = self.sb;
        let manoeuvre =
            if let Some(MeleeAction::Attack(manoeuvre)) = action { Some(manoeuvre) } else { None };
        let mut arm = match (manoeuvre, &self.weapon) {
            (Some(Manoeuvre::Grapple), Some(_)) => {
                refuse!("weapon" => "A grapple is made with bare hands. Leave weapon out.")
            }
            (Some(Manoeuvre::Grapple), None) => carried(&wielder.attacker.fighter.sheet.unarmed()),
            _ => wielder.main_arm(self.weapon.as_deref(), Weapon::strikes, "chainsword")?,
        };
        arm.profile.weapon = tuned(scene, arm.profile.weapon);
        arm.profile.check_strikes()?;
        let off_hand = self.off_hand.as_deref().map(|typed| wielder.arm("off-hand", typed)).transpose()?;
        let off_hand = off_hand.map(|arm| arm.profile);
        let bs =
            off_hand.as_ref().filter(|arm| !arm.weapon.strikes()).and_then(|_| wielder.bs(self.bs).value);
        let (ws, modifier) = (wielder.ws(self.ws).needed("45")?, self.modifier.unwrap_or(0));
        let order = MeleeOrder { ws, manoeuvre, modifier, aim, called, off_hand, bs: bs.or(self.bs) };
        let opposition =
            Opposition { target: self.target.as_deref(), dodge, parry, defend, ..Opposition::default() };
        set_up(
            scene,
            wielder,
            (arm, order.off_hand.as_ref()),
            &opposition,
            &self.boost,
            |attacker, arm, defenders, rules| Attack::fought(attacker, arm, defenders, rules, &order),
        )
    }
}

impl Rollable for Damage {
    type Setup = DeathwatchSetup;

    fn set_up(&self, scene: &Scene) -> Result<(DeathwatchSetup, Parties), Refusal> {
        let mut wielder = Wielder::new(scene, &self.acting)?;
        let arm = wielder.main_arm(self.weapon.as_deref(), |_| true, "boltgun")?;
        let arm = wielder.loaded(arm, self.ammo)?;
        let skill = if arm.profile.weapon.class() == Class::Melee {
            wielder.ws(self.bs)
        } else {
            wielder.bs(self.bs)
        };
        let skill = skill.value.unwrap_or(USUAL_BS);
        let landed = Landed { hits: self.hits.unwrap_or(1), location: self.location, skill };
        let opposition = Opposition { target: self.target.as_deref(), ..Opposition::default() };
        set_up(
            scene,
            wielder,
            (arm, None),
            &opposition,
            &FateOption::default(),
            |attacker, arm, defenders, rules| Attack::landed(attacker, arm.clone(), defenders, rules, landed),
        )
    }
}
