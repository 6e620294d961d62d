//! Which house rules had a say in an attack.

use super::attack::AttackSetup;
use crate::deathwatch::{DamageRoll, Delivery, Fury, Multiplier, Outcome, Quality, SaveKind};
use crate::rulebook::RuleOption;

impl AttackSetup {
    pub fn turns_on(&self, outcome: &Outcome, option: RuleOption) -> bool {
        let first = self.attack.first();
        let mut damage = outcome.hits().flat_map(|hit| hit.impact.iter().chain(&hit.main));
        let tens = |roll: &DamageRoll| {
            roll.handful.faces.iter().filter(|face| face.natural == 10 && !face.dropped).count()
        };
        match option {
            RuleOption::DosFloor | RuleOption::Profiles if self.attack.casting().is_some() => false,
            RuleOption::Profiles => self.weapon.name.is_some() && damage.next().is_some(),
            RuleOption::MassReactive => outcome.hits().any(|hit| hit.impact.is_some()),
            RuleOption::Fury if self.attack.rules.fury == Fury::Off => {
                self.attack.attacker.is_hero && damage.any(|roll| tens(roll) > 0)
            }
            RuleOption::Fury => {
                damage.any(|roll| roll.total > roll.handful.total)
                    || outcome.hits().any(|hit| hit.critical_roll.is_some())
            }
            RuleOption::FuryConfirm => damage.any(|roll| !roll.furies.is_empty()),
            RuleOption::FuryCount => damage.any(|roll| roll.furies.len() > 1),
            RuleOption::Tearing => first.weapon().has(Quality::Tearing) && damage.next().is_some(),
            RuleOption::DosFloor => outcome.hits().any(|hit| {
                hit.main.iter().flat_map(|roll| &roll.handful.faces).any(|face| face.natural < hit.degrees)
            }),
            RuleOption::FireModes => matches!(first.delivery, Delivery::Shot(_)),
            RuleOption::Fields => outcome
                .rolls
                .iter()
                .flat_map(|roll| &roll.saves)
                .any(|save| matches!(save.kind, SaveKind::FieldAgainst(1..))),
            RuleOption::PsyDamage => {
                let power = self.attack.casting().and_then(|casting| casting.power.damage.as_ref());
                power.is_some_and(|power| power.multiplier == Some(Multiplier::Rating))
                    && damage.next().is_some()
            }
            _ => false,
        }
    }
}
