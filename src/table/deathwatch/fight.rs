//! How Deathwatch's rolls start from a fight, and what they do to it.

use std::sync::Arc;

use super::{AttackSetup, TestSetup};
use crate::deathwatch::{Deathwatch, Event, Fighter, Outcome, Sheet, Stat};
use crate::fight::Who;
use crate::rulebook::Named;
use crate::table::Scene;

impl Scene {
    /// A sheet as it stands in the fight, or else rested.
    pub(in crate::table) fn standing(
        &self,
        Named { profile: sheet, identity }: Named<Arc<Sheet>>,
    ) -> Named<Fighter> {
        Named { profile: Fighter { state: self.state::<Deathwatch>(&identity, &sheet), sheet }, identity }
    }
}

impl AttackSetup {
    /// Cover that was typed stays with its targets, so that it can wear down from one shot to the next.
    pub(in crate::table) fn events(&self, outcome: &Outcome) -> Vec<(Who, Event)> {
        let cover = self.typed_cover.filter(|&cover| cover > 0).map(|cover| Event::Set(Stat::Cover, cover));
        let covers = (0..self.targets.len()).filter_map(|place| Some((Who::Target(place), cover.clone()?)));
        covers.chain(self.fate.payment()).chain(self.attack.events(outcome)).collect()
    }
}

impl TestSetup {
    pub(in crate::table) fn events(&self) -> Vec<(Who, Event)> {
        self.fate.payment().collect()
    }
}
