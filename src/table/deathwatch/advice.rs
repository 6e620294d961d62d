//! `advise dw`: from its options to someone's gambits, and from the best of them to advice.

use std::collections::BTreeSet;

use clap::Args;
use serde::Deserialize;

use super::attack::AttackSetup;
use super::opposition::Opposition;
use super::options::Acting;
use super::roll::DeathwatchSetup;
use super::wielder::Wielder;
use crate::deathwatch::{
    Arm, AttackChoice, AttackOrder, Choices, Circumstances, Class, Deathwatch, Defend, Level, Manoeuvre,
    Mode, Quality, Range, Ranked,
};
use crate::limits;
use crate::odds::Budget;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Identity, Kind, Named};
use crate::table::call::Call;
use crate::table::figures::{
    AdviceOf, Advisable, Candidate, Cost, acting_words, names_or_profiles, too_costly,
};
use crate::table::option::{OptionKind, number, one_of};
use crate::table::scene::{Parties, Scene};
use crate::text::Choice;

#[derive(Args, Deserialize)]
pub struct WeaponsOptions {
    /// A name, or: armour 8 tb 8 wounds 20. In a fight, leave it out to have one chosen
    #[arg(long, value_name = OptionKind::Sheet)]
    target: Option<String>,
    /// Names parted by commas, or else the sheet's
    #[arg(long, value_name = OptionKind::Weapons)]
    weapons: Option<String>,
    /// Your Ballistic Skill
    #[arg(long, value_parser = number(0..=200))]
    bs: Option<i32>,
    /// Your Weapon Skill
    #[arg(long, value_parser = number(0..=200))]
    ws: Option<i32>,
    /// Your Strength Bonus
    #[arg(long, value_parser = number(0..=100))]
    sb: Option<i32>,
    /// How far the target is, for shots
    #[arg(long, value_parser = one_of::<Range>())]
    range: Option<Range>,
    /// Weigh a psyker's powers only at this level
    #[arg(long, value_parser = one_of::<Level>())]
    level: Option<Level>,
    /// Any other bonus or penalty
    #[arg(long, allow_negative_numbers = true, value_parser = number(-200..=200))]
    modifier: Option<i32>,
    #[command(flatten)]
    acting: Acting,
}

fn way(AttackChoice { arm, order }: &AttackChoice) -> Option<String> {
    let aimed = |is_aimed| if is_aimed { "aimed " } else { "" };
    Some(match order {
        AttackOrder::Fire(_) if arm.weapon.has(Quality::Flame) => return None,
        AttackOrder::Fire(order) => match order.mode {
            Some(Mode::Semi) => "semi-auto".to_owned(),
            Some(Mode::Full) => "full auto".to_owned(),
            _ if arm.weapon.class() == Class::Thrown => format!("{}throw", aimed(order.aim.is_some())),
            _ => format!("{}shot", aimed(order.aim.is_some())),
        },
        AttackOrder::Melee(order) => match (&order.off_hand, order.manoeuvre) {
            (Some(other), _) => format!("and {}", other.name),
            (_, Some(Manoeuvre::AllOut)) => "all-out".to_owned(),
            (_, Some(Manoeuvre::Multiple)) => "multiple attack".to_owned(),
            _ => format!("{}attack", aimed(order.aim.is_some())),
        },
        AttackOrder::Power(_, order) if order.level == Level::Push => "pushed".to_owned(),
        AttackOrder::Power(_, order) => order.level.to_string(),
    })
}

fn play(ranked: &Ranked<'_>, call: Call) -> Candidate {
    let &Ranked { choice, attack, turns, finishes, hit, mean_wounds: wounds } = ranked;
    let cost = match attack.rounds_fired() {
        _ if choice.is_all_out() => Cost::Reaction,
        _ if let Some(casting) = attack.casting() => Cost::Perils(casting.focus.mishap_odds().perils),
        0 => Cost::Nothing,
        rounds => Cost::Rounds(rounds),
    };
    Candidate {
        means: choice.arm.name.to_string(),
        way: way(choice),
        short_way: None,
        turns,
        finishes,
        hit,
        wounds,
        cost,
        call: Some(call),
    }
}

impl WeaponsOptions {
    /// The roll that plays `choice`. `typed` gives the words that find a weapon again.
    fn call(&self, choice: &AttackChoice, typed: impl Fn(&Arm) -> String) -> Call {
        let call = match &choice.order {
            AttackOrder::Fire(order) => Call::new("dw shoot")
                .with_any("bs", self.bs)
                .with_any("mode", order.mode)
                .with_any("aim", order.aim)
                .with_any("range", order.range)
                .with_any("modifier", Some(order.modifier).filter(|&by| by != 0)),
            AttackOrder::Melee(order) => Call::new("dw melee")
                .with_any("ws", self.ws)
                .with_any("sb", self.sb)
                .with_any("action", order.manoeuvre)
                .with_any("aim", order.aim)
                .with_any("off-hand", order.off_hand.as_ref().map(&typed))
                .with_any("bs", order.bs)
                .with_any("modifier", self.modifier),
            AttackOrder::Power(_, order) => {
                Call::new("dw power").with("level", order.level.name()).with_any("modifier", self.modifier)
            }
        };
        let means = if let AttackOrder::Power(..) = choice.order { "power" } else { "weapon" };
        call.with(means, typed(&choice.arm)).with_any("talents", self.acting.talents.as_ref())
    }

    /// None if weapons were named.
    fn powers(&self, wielder: &Wielder<'_>, circumstances: Circumstances) -> Vec<AttackChoice> {
        let levels = self.level.as_ref().map_or(Level::ALL, std::slice::from_ref);
        circumstances.powers(&wielder.attacker, if self.weapons.is_some() { &[] } else { levels })
    }

    /// Each with the words that it was named by.
    fn arms(&self, scene: &Scene, wielder: &mut Wielder<'_>) -> Result<Vec<(Named<Arm>, String)>, Refusal> {
        let arms: Vec<(Named<Arm>, String)> = match &self.weapons {
            Some(typed) => {
                let names = names_or_profiles(scene, Kind::Weapon, typed, |whole| {
                    wielder.arm("weapons", whole).is_ok()
                });
                names
                    .into_iter()
                    .take(limits::ARSENAL + 1)
                    .map(|name| Ok((wielder.arm("weapons", &name)?, name)))
                    .collect::<Result<_, Refusal>>()?
            }
            None => wielder.own_arms()?,
        };
        let has_powers = !self.powers(wielder, Circumstances::default()).is_empty();
        if !(usize::from(!has_powers)..=limits::ARSENAL).contains(&arms.len()) {
            refuse!("weapons" => "Name 1 to {} weapons to choose among, as in weapons:boltgun, chainsword. Or use a sheet that has them.", limits::ARSENAL);
        }
        let mut seen = BTreeSet::new();
        if let Some(twin) = arms.iter().map(|(arm, _)| &arm.profile.name).find(|&name| !seen.insert(name)) {
            refuse!("weapons" => "Two of those are called {twin}. Leave one out, or save it as homebrew under another name.");
        }
        arms.into_iter().map(|(arm, typed)| Ok((wielder.loaded(arm, None)?, typed))).collect()
    }
}

impl Advisable for WeaponsOptions {
    type Setup = DeathwatchSetup;

    fn advise(
        &self,
        scene: &Scene,
        budget: &mut Budget,
    ) -> Result<(AdviceOf<DeathwatchSetup>, Parties), Refusal> {
        let mut wielder = Wielder::new(scene, &self.acting)?;
        wielder.attacker.sb = self.sb;
        let (arms, (identities, words)): (Vec<Arm>, (Vec<Identity>, Vec<String>)) = self
            .arms(scene, &mut wielder)?
            .into_iter()
            .map(|(Named { profile, identity }, typed)| (profile, (identity, typed)))
            .unzip();
        let aim = scene.advice_target::<Deathwatch>(self.target.as_deref(), &wielder.identity)?;
        let opposition =
            Opposition { target: Some(&aim.words), defend: Some(Defend::None), ..Opposition::default() };
        let (defenders, parties) = opposition.find(scene, wielder.parties())?;
        let ([defender], [target]) = (&defenders[..], &parties.targets[..]) else {
            refuse!("target" => "Advice is about one target. Name one.");
        };

        let (bs, ws, modifier) = (wielder.bs(self.bs), wielder.ws(self.ws), self.modifier.unwrap_or(0));
        let circumstances = Circumstances { bs: bs.value, ws: ws.value, range: self.range, modifier };
        let powers = self.powers(&wielder, circumstances);
        let has_powers = !powers.is_empty();
        let choices_of_attack: Vec<_> =
            circumstances.choices_of_attack(&wielder.attacker, &arms).chain(powers).collect();
        // A sheet may carry what it has no skill for, but a weapon that was named is never passed over.
        let unused = arms.iter().find(|&arm| choices_of_attack.iter().all(|choice| choice.arm != *arm));
        if let Some(arm) = unused.filter(|_| self.weapons.is_some() || choices_of_attack.is_empty()) {
            if arm.weapon.shoots() { bs } else { ws }.needed("45")?;
        }
        if !has_powers
            && arms.iter().all(|arm| arm.weapon.has(Quality::Flame))
            && (self.range.is_some() || modifier != 0)
        {
            refuse!("A flame weapon makes no attack roll. Leave range and modifier out.");
        }
        let choices = Choices::new(choices_of_attack, &wielder.attacker, defender, scene.rules().deathwatch)?;
        let ranked = choices.ranked(budget).map_err(too_costly("weapons"))?;

        let setup = |(arm, identity): (&Arm, Identity)| {
            let is_alone = |choice: &&Ranked<'_>| {
                choice.attack.attempts.iter().all(|attempt| attempt.arm.name == arm.name)
            };
            let attack = ranked.iter().find(is_alone)?.attack.clone();
            Some(DeathwatchSetup::Attack(AttackSetup::plain(attack, identity, target.clone()).into()))
        };
        let setups = arms.iter().zip(identities).filter_map(setup).collect();
        let typed = |arm: &Arm| {
            let named = arms.iter().zip(&words).find(|(other, _)| other.name == arm.name);
            named.map_or(&*arm.name, |(_, words)| words).to_owned()
        };
        let actor = acting_words(&wielder.identity, self.acting.sheet.as_deref());
        let call = |choice| self.call(choice, typed).with("target", &aim.words).with_any("as", actor);
        let advice = AdviceOf {
            plays: ranked.iter().map(|ranked| play(ranked, call(ranked.choice))).collect(),
            offers: None,
            chosen: aim.chosen,
            setups,
            target: target.clone(),
        };
        Ok((advice, Parties { saved: wielder.parties().saved, others: aim.weighed, ..parties }))
    }
}
