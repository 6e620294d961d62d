//! Who is attacked, from behind what, and how they answer a hit.

use std::sync::Arc;

use crate::deathwatch::{Defend, Defender, Reaction, ReactionPlan, Sheet};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Identity, Named};
use crate::table::Scene;
use crate::table::fight::WhoDecides;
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
    let decisions = scene.decisions();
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

    fn named(&self, scene: &Scene) -> Result<Vec<(Defender, Identity)>, Refusal> {
        let Some(typed) = self.target else {
            if self.cover > Some(0) {
                refuse!("cover" => "Cover adds to a target's armour. Name the target, or leave cover for the GM to apply.");
            }
            return Ok(vec![(Defender::unknown(), Identity::default())]);
        };
        let defender = |sheet| {
            let Named { profile, identity } = scene.standing(sheet);
            (Defender { is_character: identity.player.is_some(), ..profile.into() }, identity)
        };
        Ok(scene.target_list::<Arc<Sheet>>("target", typed)?.into_iter().map(defender).collect())
    }

    /// The defenders, and a title for each that was named.
    pub fn find(&self, scene: &Scene) -> Result<(Vec<Defender>, Vec<Identity>), Refusal> {
        let (mut defenders, identities): (Vec<_>, Vec<_>) = self.named(scene)?.into_iter().unzip();
        let plan = self.plan()?;
        for (place, (Defender { fighter, plan: own, .. }, identity)) in
            defenders.iter_mut().zip(&identities).enumerate()
        {
            fighter.state.cover = self.cover.unwrap_or(fighter.state.cover);
            *own = plan.unwrap_or_else(|| usual_plan(scene, place, identity, fighter.defend()));
        }
        if let Some(count @ 2..) = self.count {
            if identities.len() > 1 {
                refuse!("targets" => "The targets are already listed in target. Leave targets out.");
            }
            if identities[0].combatant.is_some() && scene.is_tracked() {
                refuse!("targets" => "In a fight, name each one in target, parted by commas, and leave targets out.");
            }
            if defenders[0].fighter.sheet.is_horde() && !scene.hides_numbers() {
                refuse!("targets" => "A horde is one target. Leave targets out.");
            }
            defenders.resize(count as usize, defenders[0].clone());
        }
        Ok((defenders, identities))
    }
}
