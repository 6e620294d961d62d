//! How Deathwatch's rolls start from a fight, and what they do to it.

use std::sync::Arc;

use super::{AttackSetup, TestSetup};
use crate::app::Scene;
use crate::deathwatch::{Deathwatch, Event, Fighter, Outcome, Sheet, Stock};
use crate::fight::Who;
use crate::rulebook::Named;

impl Scene {
    /// A sheet as it stands in the fight, or else rested.
    pub(in crate::app) fn standing(
        &self,
        Named { profile: sheet, title }: Named<Arc<Sheet>>,
    ) -> Named<Fighter> {
        Named { profile: Fighter { condition: self.condition::<Deathwatch>(&title, &sheet), sheet }, title }
    }
}

impl AttackSetup {
    /// Cover that was typed stays with its targets, so that it can wear down from one shot to the next.
    pub(in crate::app) fn events(&self, outcome: &Outcome) -> Vec<(Who, Event)> {
        let cover = self.typed_cover.filter(|&cover| cover > 0).map(|cover| Event::Set(Stock::Cover, cover));
        let covers = (0..self.targets.len()).filter_map(|place| Some((Who::Target(place), cover.clone()?)));
        covers.chain(self.fate.payment()).chain(self.attack.events(outcome)).collect()
    }
}

impl TestSetup {
    pub(in crate::app) fn events(&self) -> Vec<(Who, Event)> {
        self.fate.payment().collect()
    }
}
