//! Who is attacked, from behind what, and how they answer a hit.

use crate::app::Scene;
use crate::deathwatch::{Defend, Defender, Fighter, Guard, Reaction};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Named, Title};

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

    /// The defenders, and a title for each that was named.
    pub fn find(&self, scene: &Scene) -> Result<(Vec<Defender>, Vec<Title>), Refusal> {
        let (mut defender, title) = match self.target {
            Some(typed) => {
                let Named { profile, title } = scene.target::<Fighter>("target", typed)?;
                (Defender { is_character: title.player.is_some(), ..profile.into() }, title)
            }
            None if self.cover > Some(0) => {
                refuse!("cover" => "Cover adds to a target's armour. Name the target, or leave cover for the GM to apply.")
            }
            None => (Defender::unknown(), Title::default()),
        };
        let count = self.count.unwrap_or(1) as usize;
        if count > 1 && defender.fighter.sheet.is_horde() && !scene.is_veiled() {
            refuse!("targets" => "A horde is one target. Leave targets out.");
        }
        let condition = &mut defender.fighter.condition;
        condition.cover = self.cover.unwrap_or(condition.cover);
        let habit = defender.fighter.defend();
        defender.guard = self.guard()?.or(habit.map(Guard::Sheet)).unwrap_or(Guard::Open);
        Ok((vec![defender; count], vec![title]))
    }
}
