//! `dw aid`: from its options to a Medicae test with a patient.

use super::fate::Fate;
use super::options::AidOptions;
use super::roll::DeathwatchSetup;
use super::test::TestSetup;
use crate::deathwatch::{Aid, Deathwatch, Event, Fighter};
use crate::fight::Who;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::Identity;
use crate::table::scene::{Parties, Rollable, Scene};

#[derive(Clone)]
pub struct Treatment {
    pub aid: Aid,
    /// `None` for the medic.
    pub patient: Option<Identity>,
}

impl Treatment {
    pub fn events(&self, passes: bool) -> impl Iterator<Item = (Who, Event)> {
        let who = if self.patient.is_some() { Who::Target(0) } else { Who::Actor };
        self.aid.events(passes).into_iter().map(move |event| (who, event))
    }
}

impl Rollable for AidOptions {
    type Setup = DeathwatchSetup;

    fn set_up(&self, scene: &Scene) -> Result<(DeathwatchSetup, Parties), Refusal> {
        let (Some(medic), defaults) = scene.actor::<Deathwatch>(self.sheet.as_deref())? else {
            refuse!("as" => "First Aid needs the medic's sheet. Name one, as in as:apothecary.");
        };
        let target =
            self.target.as_deref().map(|typed| scene.target::<Deathwatch>("target", typed)).transpose()?;
        let patient = target.as_ref().map(|target| target.identity.clone());
        let parties = Parties {
            actor: medic.identity.clone(),
            targets: Vec::from_iter(patient.clone()),
            saved: defaults.taken,
            ..Parties::default()
        };
        let own = Fighter { sheet: medic.sheet.clone(), state: medic.state.clone() };
        let mut test = TestSetup::by(medic).testing("Medicae").blame("as")?;
        let aid = Aid::new(own.effects(), target.map_or_else(|| own.clone(), Fighter::from));
        if !scene.hides_numbers(&parties) {
            let name = patient.as_ref().unwrap_or(&parties.actor).name.as_deref();
            aid.objection(name.unwrap_or("The patient")).blame("target")?;
        }
        test.fate = Fate::of(scene, &parties, Some(&own), &self.boost)?;
        (test.modifier, test.added) = (self.modifier.unwrap_or(0), aid.modifiers());
        test.treatment = Some(Treatment { aid, patient });
        Ok((DeathwatchSetup::Test(test.into()), parties))
    }
}
