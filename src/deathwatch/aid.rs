//! First Aid.

use super::{Bearer, Body, Change, Characteristic, Event, Fighter, Out, Reason, Status, Talent};
use crate::refusal::{Refusal, refuse};

/// One Medicae test on one patient.
#[derive(Clone, Debug)]
pub struct Aid {
    patient: Fighter,
    /// The medic's, if the patient is a Marine.
    pub narthecium: Option<Reason>,
    /// The Wounds that the patient has lost, and its critical damage.
    pub damage: i32,
    /// The most damage that is light.
    pub light: i32,
    pub intelligence_bonus: i32,
}

impl Aid {
    pub fn new(medic: Bearer<'_>, patient: Fighter) -> Self {
        let (theirs, Fighter { sheet, state }) = (patient.effects(), &patient);
        let narthecium =
            medic.giving(Change::Rule(Talent::Narthecium)).filter(|_| theirs.has(Talent::DeathwatchTraining));
        Self {
            damage: state.wounds_lost(sheet) + state.critical,
            light: theirs.bonus(Characteristic::T).unwrap_or(0) * if narthecium.is_some() { 3 } else { 2 },
            intelligence_bonus: medic.bonus(Characteristic::Int).unwrap_or(0),
            narthecium,
            patient,
        }
    }

    /// Blood Loss is seen to first, and that heals nothing.
    pub fn is_staunching(&self) -> bool {
        self.patient.state.is(Status::BloodLoss)
    }

    /// Why it can do nothing for the patient, who is called `name`.
    pub fn objection(&self, name: &str) -> Result<(), Refusal> {
        let Fighter { sheet, state } = &self.patient;
        match () {
            () if sheet.body != Body::Creature => {
                refuse!("First Aid is for one living creature, and not a horde or a vehicle.")
            }
            () if state.out == Some(Out::Dead) => {
                refuse!("{name} is dead. A character can still burn Fate, with the change burn fate.")
            }
            () if self.is_staunching() => Ok(()),
            () if self.damage == 0 => refuse!("{name} is not hurt. Name the patient in target."),
            () if state.is_treated => {
                refuse!("{name} has had First Aid, and cannot again until wounded anew.")
            }
            () => Ok(()),
        }
    }

    pub fn modifiers(&self) -> Vec<(Reason, i32)> {
        let bleeding = self
            .is_staunching()
            .then(|| (Reason::TargetEffect(Status::BloodLoss.effect().name.clone()), -10));
        self.narthecium.clone().map(|reason| (reason, 20)).into_iter().chain(bleeding).collect()
    }

    pub fn is_light(&self) -> bool {
        self.damage <= self.light
    }

    /// What the test does to the patient.
    pub fn events(&self, passes: bool) -> Vec<Event> {
        if self.objection("").is_err() {
            return Vec::new();
        }
        if self.is_staunching() {
            return Vec::from_iter(passes.then(|| Status::BloodLoss.ended()));
        }
        let most = if self.is_light() { self.intelligence_bonus } else { 1 }
            * if self.narthecium.is_some() { 2 } else { 1 };
        let mended = passes.then(|| self.patient.state.mended_by(&self.patient.sheet, most));
        // One who burnt Fate to live is on their feet again once they have Wounds.
        let rises = matches!(mended, Some(Event::Mended { wounds: 1.., .. }))
            && self.patient.state.out == Some(Out::Down);
        mended.into_iter().chain(rises.then_some(Event::Rises(Out::Down))).chain([Event::Treated]).collect()
    }
}
