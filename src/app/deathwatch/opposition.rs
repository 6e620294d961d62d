//! Who is attacked, from behind what, and how they answer a hit.

use std::sync::Arc;

use crate::app::Scene;
use crate::app::fight::Defending;
use crate::deathwatch::{Defend, Defender, Guard, Reaction, Sheet};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Named, Title};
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
fn usual_guard(scene: &Scene, place: usize, title: &Title, habit: Option<Defend>) -> Guard {
    let draft = scene.draft();
    let answer =
        draft.answers.iter().find(|(asked, _)| *asked == place).and_then(|(_, answer)| Defend::find(answer));
    match (answer.or(habit.filter(|_| !draft.is_entered)), scene.defending(title)) {
        (Some(defend), _) => Guard::Sheet(defend),
        // In a fight, nobody reacts after seeing the damage.
        (None, Defending::Undefended) if title.combatant.is_some() => Guard::Sheet(Defend::None),
        (None, Defending::Undefended) => Guard::Open,
        (None, Defending::Unasked) => Guard::Sheet(Defend::Best),
        (None, Defending::Ask) => Guard::Ask,
    }
}

impl Opposition<'_> {
    /// `None` if the options leave it open.
    fn guard(&self) -> Result<Option<Guard>, Refusal> {
        Ok(match (self.dodge, self.parry, self.defend) {
            (Some(_), Some(_), _) => {
                refuse!("parry" => "A target takes one Reaction. Give dodge or parry, not both.")
            }
            (None, None, None) => None,
            (Some(needed), None, None | Some(Defend::Dodge)) => Some(Guard::Typed(Reaction::Dodge, needed)),
            (None, Some(needed), None | Some(Defend::Parry)) => Some(Guard::Typed(Reaction::Parry, needed)),
            (None, None, Some(defend)) if self.target.is_some() || defend == Defend::None => {
                Some(Guard::Sheet(defend))
            }
            (None, None, Some(_)) => {
                refuse!("defend" => "This takes its number from the target's sheet. Name the target, or give the number, as in dodge:40.")
            }
            _ => refuse!("defend" => "The Reaction is already given as a number. Leave defend out."),
        })
    }

    fn named(&self, scene: &Scene) -> Result<Vec<(Defender, Title)>, Refusal> {
        let Some(typed) = self.target else {
            if self.cover > Some(0) {
                refuse!("cover" => "Cover adds to a target's armour. Name the target, or leave cover for the GM to apply.");
            }
            return Ok(vec![(Defender::unknown(), Title::default())]);
        };
        let defender = |sheet| {
            let Named { profile, title } = scene.standing(sheet);
            (Defender { is_character: title.player.is_some(), ..profile.into() }, title)
        };
        Ok(scene.target_list::<Arc<Sheet>>("target", typed)?.into_iter().map(defender).collect())
    }

    /// The defenders, and a title for each that was named.
    pub fn find(&self, scene: &Scene) -> Result<(Vec<Defender>, Vec<Title>), Refusal> {
        let (mut defenders, titles): (Vec<_>, Vec<_>) = self.named(scene)?.into_iter().unzip();
        let guard = self.guard()?;
        for (place, (Defender { fighter, guard: own, .. }, title)) in
            defenders.iter_mut().zip(&titles).enumerate()
        {
            fighter.condition.cover = self.cover.unwrap_or(fighter.condition.cover);
            *own = guard.unwrap_or_else(|| usual_guard(scene, place, title, fighter.defend()));
        }
        if let Some(count @ 2..) = self.count {
            if titles.len() > 1 {
                refuse!("targets" => "The targets are already listed in target. Leave targets out.");
            }
            if titles[0].combatant.is_some() && scene.is_tracked() {
                refuse!("targets" => "In a fight, name each one in target, parted by commas, and leave targets out.");
            }
            if defenders[0].fighter.sheet.is_horde() && !scene.is_veiled() {
                refuse!("targets" => "A horde is one target. Leave targets out.");
            }
            defenders.resize(count as usize, defenders[0].clone());
        }
        Ok((defenders, titles))
    }
}
