//! A squad or solo ability's words: `costs 2; sustained; chapter Ultramarines; +LEADER tests`.

use std::fmt;
use std::sync::Arc;

use super::Serving;
use crate::deathwatch::formula::{filled, parts};
use crate::deathwatch::{Deathwatch, Effect, Event};
use crate::effect::{Active, EffectEvent, Until};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{Cursor, stored_name};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ability {
    pub name: Arc<str>,
    /// In Cohesion.
    pub cost: i32,
    /// It is paid once until a full rest, and lasts until it is stopped.
    pub is_sustained: bool,
    /// It serves its user alone, and only in Solo Mode.
    pub is_solo: bool,
    /// Its target is [`Self::MARKED`].
    pub marks: bool,
    pub chapter: Option<String>,
    /// The parts of its effect, with the names of [`Figures`] still in them.
    parts: Vec<String>,
}

/// What an ability's effect can depend on.
#[derive(Clone, Copy)]
pub(super) struct Figures {
    /// Its user's.
    pub rank: i32,
    /// How many are in Squad Mode.
    pub members: i32,
    /// The leader's Fellowship Bonus.
    pub leader: i32,
}

/// A squad ability as it is started.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub serving: Serving,
    pub active: Active<Deathwatch>,
    pub cost: i32,
    pub(super) is_sustained: bool,
    pub(super) marks: bool,
}

impl Ability {
    pub const EXAMPLE: &str = "costs 2; sustained; +10 hit when ranged";
    pub const MARKED: &str = "Marked";

    /// `text` must already be plain.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        let mut ability = Self { name: "Ability".into(), ..Self::default() };
        for part in parts(text) {
            let mut words = Cursor::new(part);
            let flags = [
                ("sustained", &mut ability.is_sustained),
                ("solo", &mut ability.is_solo),
                ("marks", &mut ability.marks),
            ];
            if let Some(flag) = words.longest(flags) {
                *flag = true;
            } else if words.phrase("costs") {
                ability.cost = words.value("The cost", 0..=limits::COHESION_COST)?;
                words.phrase("cohesion");
            } else if words.phrase("chapter") {
                let name = stored_name(words.take(words.rest().len()));
                ability.chapter = Some(name.map_err(|_| words.refusal("chapter needs its name."))?);
            } else {
                ability.parts.push(part.to_owned());
                continue;
            }
            if !words.is_done() {
                return Err(words.refusal("Only a ; before the next part may stand here."));
            }
        }
        if ability.is_solo && (ability.cost > 0 || ability.is_sustained || ability.marks) {
            refuse!(
                "A solo ability has no cost, is not sustained and marks nobody. Leave those out, or solo."
            );
        }
        ability.active(Figures { rank: 1, members: 1, leader: 1 })?;
        Ok(ability)
    }

    #[must_use]
    pub fn called(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Those of its effect, with their numbers.
    pub(super) fn filled(&self, Figures { rank, members, leader }: Figures) -> impl Iterator<Item = String> {
        let figures = [("RANK", rank), ("MEMBERS", members), ("LEADER", leader)];
        self.parts.iter().map(move |part| {
            let figures = figures.iter().filter(|_| !part.starts_with('"'));
            figures.fold(part.clone(), |part, &(name, value)| filled(&part, name, value))
        })
    }

    /// One that is not sustained lasts a round, unless it says otherwise.
    pub(super) fn active(&self, figures: Figures) -> Result<Active<Deathwatch>, Refusal> {
        let words: String = self.filled(figures).map(|part| part + "; ").collect();
        let mut text = Cursor::new(&words);
        let effect = Effect::read(&self.name, &mut text)?;
        if !text.is_done() {
            return Err(text.refusal("This bracket was never opened."));
        }
        let is_brief = !self.is_sustained && effect.lasts == Until::FightEnds;
        Ok(Active::new(effect.into(), is_brief.then(|| Until::rounds(1))))
    }

    pub(super) fn order(&self, figures: Figures, cost: i32) -> Result<Order, Refusal> {
        let serving = Serving { name: self.name.to_string(), chapter: self.chapter.clone() };
        let Self { is_sustained, marks, .. } = *self;
        Ok(Order { serving, active: self.active(figures)?, cost, is_sustained, marks })
    }

    /// What happens to its target, if it marks one.
    pub fn mark() -> Event {
        EffectEvent::Set(Active::new(Effect::named(Self::MARKED).into(), None)).into()
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            Some(if self.is_solo { "solo".to_owned() } else { format!("costs {}", self.cost) }),
            self.is_sustained.then(|| "sustained".to_owned()),
            self.marks.then(|| "marks".to_owned()),
            self.chapter.as_ref().map(|chapter| format!("chapter {chapter}")),
        ];
        f.write_str(&crate::text::joined(parts.iter().flatten().chain(&self.parts), "; "))
    }
}
