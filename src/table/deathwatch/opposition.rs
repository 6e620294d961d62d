//! Who is attacked, from behind what, and how they answer a hit.

use crate::deathwatch::{Deathwatch, Defend, Defender, Fighter, Reaction, ReactionPlan};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::Identity;
use crate::table::scene::{Mode, Parties, Scene, WhoDecides};
use crate::text::Choice;

/// What the options say of the other side.
#[derive(Default)]
pub struct Opposition<'a> {
    pub target: Option<&'a str>,
    /// How many like it.
    pub count: Option<i32>,
    pub cover: Option<i32>,
    pub dodge: Option<i32>,
    pub parry: Option<i32>,
    pub defend: Option<Defend>,
}

/// How the target at `place` meets a hit when the roll's options leave that open.
fn usual_plan(scene: &Scene, place: usize, identity: &Identity, habit: Option<Defend>) -> ReactionPlan {
    let decisions = &scene.decisions;
    let answer = decisions
        .answers
        .iter()
        .find(|(asked, _)| *asked == place)
        .and_then(|(_, answer)| Defend::find(answer));
    match (answer.or(habit.filter(|_| !decisions.is_entered)), scene.who_decides(identity)) {
        (Some(defend), _) => ReactionPlan::Sheet(defend),
        // In a fight, nobody reacts after seeing the damage.
        (None, WhoDecides::Undefended) if identity.combatant.is_some() => ReactionPlan::Sheet(Defend::None),
        (None, WhoDecides::Undefended) => ReactionPlan::Open,
        (None, WhoDecides::Unasked) => ReactionPlan::Sheet(Defend::Best),
        (None, WhoDecides::Ask) => ReactionPlan::Ask,
    }
}

impl Opposition<'_> {
    /// `None` if the options leave it open.
    fn plan(&self) -> Result<Option<ReactionPlan>, Refusal> {
        Ok(match (self.dodge, self.parry, self.defend) {
            (Some(_), Some(_), _) => {
                refuse!("parry" => "A target takes one Reaction. Give dodge or parry, not both.")
            }
            (None, None, None) => None,
            (Some(needed), None, None | Some(Defend::Dodge)) => {
                Some(ReactionPlan::Typed(Reaction::Dodge, needed))
            }
            (None, Some(needed), None | Some(Defend::Parry)) => {
                Some(ReactionPlan::Typed(Reaction::Parry, needed))
            }
            (None, None, Some(defend)) if self.target.is_some() || defend == Defend::None => {
                Some(ReactionPlan::Sheet(defend))
            }
            (None, None, Some(_)) => {
                refuse!("defend" => "This takes its number from the target's sheet. Name the target, or give the number, as in dodge:40.")
            }
            _ => refuse!("defend" => "The Reaction is already given as a number. Leave defend out."),
        })
    }

    /// The defenders, and `parties` with those that were named.
    pub fn find(&self, scene: &Scene, mut parties: Parties) -> Result<(Vec<Defender>, Parties), Refusal> {
        let mut defenders = Vec::new();
        for target in self
            .target
            .map(|typed| scene.targets::<Deathwatch>("target", typed))
            .transpose()?
            .into_iter()
            .flatten()
        {
            let typed = [
                ("dodge", self.dodge.is_some()),
                ("parry", self.parry.is_some()),
                ("defend", self.defend.is_some()),
                ("cover", self.cover.is_some()),
            ];
            for (option, _) in typed.into_iter().filter(|&(_, is_typed)| is_typed) {
                scene.check_may_defend(option, &target.identity)?;
            }
            parties.targets.push(target.identity.clone());
            defenders.push(Defender {
                is_character: target.identity.player.is_some(),
                is_in_fight: target.identity.combatant.is_some() && scene.mode != Mode::Odds,
                is_fated: scene.decisions.fated_targets.contains(&defenders.len()),
                ..Fighter::from(target).into()
            });
        }
        if defenders.is_empty() {
            if self.cover > Some(0) {
                refuse!("cover" => "Cover adds to a target's armour. Name the target, or leave cover for the GM to apply.");
            }
            defenders.push(Defender::unknown());
        }
        let nobody = [Identity::default()];
        let identities = if parties.targets.is_empty() { &nobody[..] } else { &parties.targets };
        let plan = self.plan()?;
        for (place, (Defender { fighter, plan: own, .. }, identity)) in
            defenders.iter_mut().zip(identities).enumerate()
        {
            fighter.state.cover = self.cover.unwrap_or(fighter.state.cover);
            *own = plan.unwrap_or_else(|| usual_plan(scene, place, identity, fighter.defend()));
        }
        if let Some(count @ 2..) = self.count {
            if identities.len() > 1 {
                refuse!("targets" => "The targets are already listed in target. Leave targets out.");
            }
            if identities[0].combatant.is_some() && scene.is_tracked(&parties) {
                refuse!("targets" => "In a fight, name each one in target, parted by commas, and leave targets out.");
            }
            if defenders[0].fighter.sheet.is_horde() && !scene.hides_numbers(&parties) {
                refuse!("targets" => "A horde is one target. Leave targets out.");
            }
            defenders.resize(count as usize, defenders[0].clone());
        }
        Ok((defenders, parties))
    }
}
