//! `dw test`, and the tabletop wargame's yardstick.

use super::options;
use crate::app::odds::options::Tabletop;
use crate::app::{Rollable, Scene, Subject};
use crate::deathwatch::{self, Test};
use crate::refusal::Refusal;

impl Rollable for options::Test {
    fn set_up(&self, _: &Scene) -> Result<Subject, Refusal> {
        Ok(Subject::Test(Test { value: self.value, modifier: self.modifier.unwrap_or(0) }))
    }
}

impl Rollable for Tabletop {
    fn set_up(&self, _: &Scene) -> Result<Subject, Refusal> {
        Ok(Subject::Tabletop(deathwatch::Tabletop { hits: self.hits, wound: self.wound, save: self.save }))
    }
}
