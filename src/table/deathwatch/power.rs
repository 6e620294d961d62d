//! `dw power`: from its options to an attack or to a power with no damage, and its place among a turn's controls.

use std::sync::Arc;

use clap::Args;
use serde::Deserialize;

use super::attack::{self, AttackSetup};
use super::fate::Fate;
use super::opposition::Opposition;
use super::options::{Acting, FateOption};
use super::roll::DeathwatchSetup;
use super::wielder::Wielder;
use crate::deathwatch::{
    Attack, Attacker, CastRoll, Casting, Characteristic, Deathwatch, Defend, Defender, Event, Level, Outcome,
    Power, PowerOrder, Quality,
};
use crate::dice::Tray;
use crate::fight::Who;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Identity, Named};
use crate::table::call::Call;
use crate::table::controls::{Action, Setting, Turn};
use crate::table::option::{OptionKind, number, one_of};
use crate::table::scene::{Parties, Rollable, Scene};
use crate::text::{Choice, capitalised, joined, slug};

#[derive(Args, Deserialize)]
pub struct PowerOptions {
    /// A name, or: 1d10xPR energy
    #[arg(long, value_name = OptionKind::Power)]
    power: String,
    /// Whom it is used on
    #[arg(long, value_name = OptionKind::Sheet)]
    target: Option<String>,
    /// How hard (unfettered)
    #[arg(long, value_parser = one_of::<Level>())]
    level: Option<Level>,
    /// Your Willpower
    #[arg(long, value_parser = number(0..=200))]
    wp: Option<i32>,
    /// Your Psy Rating
    #[arg(long, value_parser = number(1..=limits::PSY_RATING))]
    psy: Option<i32>,
    /// A bonus or penalty
    #[arg(long, allow_negative_numbers = true, value_parser = number(-200..=200))]
    modifier: Option<i32>,
    /// What the target needs to Dodge
    #[arg(long, value_parser = number(0..=200))]
    dodge: Option<i32>,
    /// The target's Reaction
    #[arg(long, value_parser = one_of::<Defend>())]
    defend: Option<Defend>,
    #[command(flatten)]
    acting: Acting,
    #[command(flatten)]
    boost: FateOption,
}

/// A power that is no attack.
#[derive(Clone)]
pub struct PowerSetup {
    pub casting: Casting,
    pub psyker: Attacker,
    pub actor: Identity,
    /// Empty if it is used on the psyker alone.
    pub targets: Vec<(Identity, Defender)>,
    pub is_hostile: bool,
    pub fate: Fate,
}

impl PowerSetup {
    pub fn roll(&self, tray: &mut Tray) -> Result<CastRoll, Refusal> {
        let (mut cast, psyker) = (self.casting.roll(tray)?, self.psyker.tracked());
        let reached = cast.targets.iter().enumerate().filter(|(_, target)| target.hits > 0);
        let reached = reached.map(|(place, _)| {
            self.targets
                .get(place)
                .map_or((Who::Actor, psyker), |(_, target)| (Who::Target(place), target.tracked()))
        });
        let reached: Vec<_> = reached.collect();
        self.casting.finish(&mut cast, psyker, reached, tray)?;
        Ok(cast)
    }

    pub fn events(&self, cast: &CastRoll) -> Vec<(Who, Event)> {
        self.fate.payment().chain(cast.events.iter().cloned()).collect()
    }
}

impl PowerOptions {
    /// With no `source` yet.
    fn order(&self, wielder: &Wielder<'_>) -> Result<PowerOrder, Refusal> {
        let sheet = &wielder.attacker.fighter.sheet;
        let Some(psy) = self.psy.or(sheet.psy) else {
            refuse!("psy" => "A power needs a Psy Rating. Give it, as in psy:3, or add it to the sheet: psy 3");
        };
        let Some(wp) = self.wp.or(sheet.characteristic(Characteristic::Wp)) else {
            refuse!("wp" => "A power needs Willpower. Give it, as in wp:50, or add it to the sheet: wp 50");
        };
        let level = self.level.unwrap_or(Level::Unfettered);
        Ok(PowerOrder { wp, psy, level, modifier: self.modifier.unwrap_or(0), source: None })
    }

    fn without_damage(
        &self,
        scene: &Scene,
        wielder: Wielder<'_>,
        power: &Power,
        order: PowerOrder,
    ) -> Result<(DeathwatchSetup, Parties), Refusal> {
        let (name, is_hostile) = (&power.name, power.is_hostile());
        if let Some(option) = self.dodge.map(|_| "dodge").or(self.defend.map(|_| "defend")) {
            refuse!(option => "{name} is no attack, so nobody dodges it. Leave {option} out.");
        }
        let (defenders, parties) = match self.target.as_deref() {
            None if is_hostile => refuse!("target" => "{name} is used on foes. Name them, parted by commas."),
            None => (vec![wielder.attacker.fighter.clone().into()], wielder.parties()),
            target => Opposition { target, ..Opposition::default() }.find(scene, wielder.parties())?,
        };
        let order =
            PowerOrder { source: parties.actor.combatant.filter(|_| scene.is_tracked(&parties)), ..order };
        let mut casting = Casting::new(&wielder.attacker.fighter, power, &defenders, &order)?;
        let fate =
            Fate::of(scene, &parties, wielder.has_sheet.then_some(&wielder.attacker.fighter), &self.boost)?;
        if fate.is_boosted {
            casting.focus.to_hit.boost_with_fate();
        }
        let targets = parties.targets.iter().cloned().zip(defenders).collect();
        let setup = PowerSetup {
            casting,
            psyker: wielder.attacker,
            actor: wielder.identity,
            targets,
            is_hostile,
            fate,
        };
        Ok((DeathwatchSetup::Power(setup.into()), parties))
    }
}

impl Rollable for PowerOptions {
    type Setup = DeathwatchSetup;

    fn set_up(&self, scene: &Scene) -> Result<(DeathwatchSetup, Parties), Refusal> {
        let wielder = Wielder::new(scene, &self.acting)?;
        let Named { profile: power, identity } = match wielder.own_power(&self.power) {
            Some(own) => own,
            None => scene.find::<Arc<Power>>("power", &self.power)?,
        };
        let order = self.order(&wielder)?;
        let Some(arm) = power.arm() else { return self.without_damage(scene, wielder, &power, order) };
        let order = PowerOrder { source: wielder.identity.combatant, ..order };
        let opposition = Opposition {
            target: self.target.as_deref(),
            dodge: self.dodge,
            defend: self.defend,
            ..Opposition::default()
        };
        let cast = |attacker: &Attacker, _: &_, defenders, rules| {
            Attack::cast(attacker, &power, defenders, rules, &order)
        };
        attack::set_up(
            scene,
            wielder,
            (Named { profile: arm, identity }, None),
            &opposition,
            &self.boost,
            cast,
        )
    }
}

impl Wielder<'_> {
    /// As its sheet had it when it joined the fight, whatever the library has now.
    fn own_power(&self, typed: &str) -> Option<Named<Arc<Power>>> {
        let profile = self.attacker.fighter.sheet.power(typed)?.clone();
        Some(Named {
            identity: Identity { name: Some(profile.name.to_string()), ..Identity::default() },
            profile,
        })
    }
}

impl AttackSetup {
    /// What a psyker may do to the first target that its force weapon has wounded and left standing.
    pub fn force_strike(&self, outcome: &Outcome, blow: &Call) -> Option<Call> {
        let (attack, sheet) = (&self.attack, &self.attack.attacker.fighter.sheet);
        let is_psyker = sheet.psy.is_some() && sheet.characteristic(Characteristic::Wp).is_some();
        let forceful = attack.attempts.iter().zip(&outcome.rolls).filter(|(attempt, _)| {
            is_psyker
                && !self.actor.hidden
                && outcome.waiting.is_none()
                && attempt.weapon().has(Quality::Force)
        });
        let wounded = forceful
            .flat_map(|(_, rolled)| &rolled.hits)
            .filter(|hit| hit.wounds > 0)
            .map(|hit| hit.defender);
        let stands = |&place: &usize| !attack.defenders[place].is_downed_by(&outcome.harms[place]);
        let target = self.identity_of({ wounded }.find(stands)?);
        let seated = |who: &Identity| who.combatant.and(who.name.clone());
        let target = seated(target)
            .or_else(|| blow.get("target").filter(|_| attack.defenders.len() == 1).map(str::to_owned))?;
        let kept = ["as", "talents", "rules", "with", "secret"].into_iter();
        let call = kept.fold(Call::new("dw power"), |call, option| call.with_any(option, blow.get(option)));
        Some(
            call.with_any("as", seated(&self.actor))
                .with("power", slug(Power::FORCE_STRIKE))
                .with("target", target),
        )
    }
}

/// The powers that the actor can use; none if it is no psyker.
fn usable<'a>(turn: &Turn<'a, Deathwatch>) -> impl Iterator<Item = &'a Arc<Power>> + use<'a> {
    let sheet = turn.fighter.sheet;
    let is_psyker = sheet.psy.is_some() && sheet.characteristic(Characteristic::Wp).is_some();
    sheet.powers.iter().filter(move |power| is_psyker && !power.least.follows_blow)
}

pub(super) fn settings(turn: &Turn<'_, Deathwatch>) -> Vec<Setting> {
    let own = usable(turn).next().and(turn.fighter.effects().psy_rating());
    let setting = |own: i32, level: Level| {
        let label = format!("{}: Psy Rating {}", capitalised(level.name()), level.rating(own));
        Setting::new("level", level.name(), label).help(level.help()).usual_if(level == Level::Unfettered)
    };
    own.into_iter().flat_map(|own| Level::ALL.iter().map(move |&level| setting(own, level))).collect()
}

/// The first attack power is on a button.
pub(super) fn actions(turn: &Turn<'_, Deathwatch>) -> Vec<Action> {
    let team = turn.allies().filter(|seat| turn.is_standing(seat)).take(limits::TARGETS as usize);
    let team: Vec<_> = team.map(|seat| &seat.name).collect();
    let first = usable(turn).find(|power| power.is_attack());
    let mut all = Vec::new();
    for power in usable(turn) {
        let call = turn.with_chosen(turn.roll("dw power").with("power", &*power.name), &["level", "fate"]);
        let action = Action::new(&*power.name, call.clone()).help(power.to_string());
        if power.is_hostile() {
            all.push(if Some(power) == first { action.on_button() } else { action }.at_targets());
            continue;
        }
        all.push(action);
        if team.len() > 1 && power.least.most_targets.is_none() {
            let call = call.with("target", joined(&team, ", "));
            all.push(Action::new(format!("{} for all", power.name), call).help("On everyone on your side"));
        }
    }
    all
}
