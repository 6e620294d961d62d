//! The actions of `dw melee` that are opposed Strength tests: knock-down, a grapple that is under way, and escape.

use super::attack::AttackSetup;
use super::fate::Fate;
use super::manner::MeleeAction;
use super::opposition::Opposition;
use super::options::Melee;
use super::roll::DeathwatchSetup;
use super::test::{OpposedSetup, TestSetup};
use super::wielder::Wielder;
use crate::deathwatch::{
    Attack, Event, Fact, Facts, Fighter, Hold, Landed, Location, Manoeuvre, Outcome, Status, USUAL_BS,
    check_can_be_held,
};
use crate::fight::Who;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::Identity;
use crate::table::scene::{Parties, Scene};

/// What is at stake in an opposed test.
#[derive(Clone)]
pub struct Struggle {
    pub hold: Hold,
    /// The unarmed hit that follows a win, if it is a crush.
    pub hit: AttackSetup,
}

impl Struggle {
    /// For a win.
    pub fn events(&self, damage: Option<&Outcome>) -> Vec<(Who, Event)> {
        let mut events = damage.map(|outcome| self.hit.events(outcome)).unwrap_or_default();
        events.extend(self.hold.events(&self.hit.attack.defenders[0].fighter));
        events
    }
}

fn side(who: &Identity, fighter: &Fighter) -> TestSetup {
    let mut side = TestSetup::of(who.clone(), fighter.clone());
    side.facts = Facts::of([Fact::Melee, Fact::Grapple]);
    fighter.sheet.strength().into_iter().fold(side, TestSetup::with)
}

impl Melee {
    /// `None` if the action is an attack roll.
    pub(super) fn hold(&self, own: &Fighter) -> Option<Hold> {
        match self.action? {
            MeleeAction::KnockDown => Some(Hold::KnockDown),
            MeleeAction::Escape => Some(Hold::Escape),
            MeleeAction::Attack(Manoeuvre::Grapple) if own.state.is(Status::Grappled) => Some(Hold::Crush),
            MeleeAction::Attack(_) => None,
        }
    }

    pub(super) fn struggle(
        &self,
        hold: Hold,
        scene: &Scene,
        wielder: &Wielder<'_>,
    ) -> Result<(DeathwatchSetup, Parties), Refusal> {
        let unfit = [
            ("weapon", self.weapon.is_some()),
            ("off-hand", self.off_hand.is_some()),
            ("ws", self.ws.is_some()),
            ("bs", self.bs.is_some()),
            ("sb", self.sb.is_some()),
            ("aim", self.aim.is_some()),
            ("called", self.called.is_some()),
            ("dodge", self.dodge.is_some()),
            ("parry", self.parry.is_some()),
            ("defend", self.defend.is_some()),
        ];
        if let Some((option, _)) = unfit.into_iter().find(|&(_, is_given)| is_given) {
            refuse!(option => "This action is an opposed test of the two sheets' Strength. Leave {option} out.");
        }
        let opposition = Opposition { target: self.target.as_deref(), ..Opposition::default() };
        let (defenders, parties) = opposition.find(scene, wielder.parties())?;
        let [target] = &parties.targets[..] else {
            refuse!("target" => "This action is against one target. Name it.");
        };
        let (own, theirs) = (&wielder.attacker.fighter, &defenders[0].fighter);
        let (mut roller, opponent) = (side(&wielder.identity, own), side(target, theirs));
        if roller.aptitude.is_none() {
            refuse!("as" => "This action tests Strength, so it needs a sheet that has it, as in: s 40");
        }
        if hold == Hold::Escape && wielder.identity.combatant.is_some() && !own.state.is(Status::Grappled) {
            refuse!("action" => "There is no grapple to escape from. Choose another action.");
        }
        if hold != Hold::KnockDown && target.combatant.is_some() && !theirs.state.is(Status::Grappled) {
            let name = target.name.as_deref().unwrap_or("The target");
            refuse!("target" => "{name} is in no grapple. Name the one who is, or use fight set with change:grappled.");
        }
        // A hidden sheet that lacks Strength fails the test instead, since a refusal would tell.
        let hides_numbers = scene.hides_numbers(&parties);
        if !hides_numbers {
            check_can_be_held(theirs)?;
            if opponent.aptitude.is_none() {
                refuse!("target" => "This action tests Strength, and the target's sheet has none. Add it, as in: s 40");
            }
        }
        roller.modifier = self.modifier.unwrap_or(0);
        roller.fate = Fate::of(scene, &parties, Some(own), &self.boost)?;
        let landed = Landed {
            hits: 1,
            location: Some(Location::Body),
            skill: wielder.ws(None).value.unwrap_or(USUAL_BS),
        };
        let arm = own.sheet.unarmed();
        let weapon = Identity { name: Some(arm.name.to_string()), ..Identity::default() };
        let attack = Attack::landed(&wielder.attacker, arm, defenders, scene.rules().deathwatch, landed)?;
        let hit = AttackSetup {
            actor: wielder.identity.clone(),
            hides_numbers,
            ..AttackSetup::plain(attack, weapon, target.clone())
        };
        let setup =
            OpposedSetup { struggle: Some(Struggle { hold, hit }), ..OpposedSetup::new(roller, opponent) };
        Ok((DeathwatchSetup::Opposed(setup.into()), parties))
    }
}
