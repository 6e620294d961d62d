//! From the options of `wfrp check` to a check: a skill, Fear, or First Aid.

use super::check::CheckSetup;
use super::options::SkillCheck;
use super::performer::{Performer, Rival, Someone};
use crate::fight::Who;
use crate::refusal::{Blame, Refusal, refuse};
use crate::table::scene::{Mode, Parties, Rollable, Scene};
use crate::text;
use crate::wfrp3::{Ability, Fear, Order, Skill, treated};

/// What `skill` names.
#[derive(Clone, Copy, Default)]
struct Tested<'a> {
    ability: Option<Ability>,
    specialisation: Option<&'a str>,
    fear: Option<Fear>,
}

impl<'a> Tested<'a> {
    fn skill(skill: Skill) -> Self {
        Self { ability: Some(Ability::Skill(skill)), ..Self::default() }
    }

    /// The specialisation that `typed` could be a slip for.
    fn meant(typed: &str, actor: &'a Performer) -> Option<&'a str> {
        let own = actor.fighter().filter(|_| Ability::find(typed).is_none())?.sheet.specialisations.iter();
        text::nearest(typed, own.map(|(_, name)| name.as_str()))
    }

    fn read(typed: &str, actor: &'a Performer) -> Result<Self, Refusal> {
        let typed = text::plain(typed);
        let own = actor.fighter().and_then(|actor| actor.sheet.specialisation(&typed));
        Ok(match (own.filter(|_| Ability::find(&typed).is_none()), Fear::read(&typed)) {
            (Some((skill, name)), _) => Self { specialisation: Some(name), ..Self::skill(skill) },
            (None, Some(fear)) => Self { fear: Some(fear?), ..Self::skill(Skill::Discipline) },
            (None, None) if let Some(meant) = Self::meant(&typed, actor) => {
                refuse!("{} is no skill or specialisation. Did you mean {meant}?", text::quoted(&typed))
            }
            (None, None) => Self { ability: Some(Ability::read(&typed)?), ..Self::default() },
        })
    }
}

impl SkillCheck {
    fn tested<'a>(&self, actor: &'a Performer) -> Result<Tested<'a>, Refusal> {
        match &self.skill {
            Some(typed) => Tested::read(typed, actor).blame("skill"),
            None if self.patient.is_some() => Ok(Tested::skill(Skill::FirstAid)),
            None if self.dice.own.characteristic.is_some() => Ok(Tested::default()),
            None => {
                refuse!("skill" => "Name what is tested, as in skill:charm, or give its number, as in characteristic:3.")
            }
        }
    }

    fn patient(&self, scene: &Scene, tested: Tested<'_>) -> Result<Option<Someone>, Refusal> {
        let Some(typed) = &self.patient else { return Ok(None) };
        if !matches!(tested.ability, Some(Ability::Skill(Skill::FirstAid | Skill::Medicine)))
            || self.against.is_some()
        {
            refuse!("patient" => "A patient is healed by First Aid or Medicine, and nobody opposes it. Use skill:first aid.");
        }
        let patient = Someone::target(scene, "patient", typed)?;
        let name = patient.identity.name.as_deref().unwrap_or("The patient");
        if patient.identity.hidden {
            refuse!("patient" => "{name} is hidden, and healing would tell its numbers. The GM can use fight set.");
        }
        patient.check_can_be_helped("patient")?;
        if scene.mode == Mode::Roll && patient.fighter().is_treated() {
            refuse!("patient" => "{name} has been treated in this fight or scene. For a new scene, set the change: no treated");
        }
        let is_known = patient.identity.combatant.is_some() || patient.state.wounds > 0;
        if is_known && patient.state.ordinary_wounds() == 0 {
            refuse!("patient" => "{name} has no ordinary wounds to heal. A critical needs a night's rest.");
        }
        Ok(Some(patient))
    }
}

impl Rollable for SkillCheck {
    type Setup = CheckSetup;

    fn set_up(&self, scene: &Scene) -> Result<(CheckSetup, Parties), Refusal> {
        let (actor, mut defaults) = Performer::new(scene, self.acting_as.as_deref())?;
        let tested = self.tested(&actor)?;
        let patient = self.patient(scene, tested)?;
        let rival =
            self.against.as_deref().map(|typed| Rival::read(scene, typed, tested.ability)).transpose()?;
        let parties = Parties {
            actor: actor.identity(),
            targets: patient.iter().map(|patient| patient.identity.clone()).collect(),
            opponent: rival.as_ref().and_then(Rival::identity),
            ..Parties::default()
        };
        let aid = patient
            .as_ref()
            .zip(tested.ability)
            .map(|(patient, ability)| patient.fighter().first_aid(ability));
        let difficulty = patient.as_ref().map(|patient| {
            let (own, other) = (&parties.actor, &patient.identity);
            patient.fighter().healing_difficulty(
                own.name.is_some() && (&own.name, own.player) == (&other.name, other.player),
            )
        });
        // What a character has saved is its usual attack, of which only the stance belongs here.
        let order = Order {
            actor: actor.fighter(),
            target: patient.as_ref().map(Someone::fighter),
            card: aid.as_ref(),
            difficulty: self.dice.difficulty.or(difficulty),
            against: rival.as_ref().map(Rival::opponent),
            is_opponent_hidden: parties.opposition().any(|who| who.hidden),
            skill: tested.ability,
            specialisation: tested.specialisation.or(scene.decisions.specialisation.as_deref()),
            fear: tested.fear,
            hindrance: scene.decisions.hindrance.unwrap_or(0),
            stance: actor.stance(&mut defaults, self.stance),
            pays_for_extra: scene.actor_pays(&parties),
            is_between_fights: !actor.is_combatant(),
            against_training: self.against_training,
            mental: self.mental,
            ..self.dice.order()?
        };
        let mut check = order.check(&scene.rules().wfrp3)?;
        check.strains = order.strains();
        check.upfront.extend(
            patient.as_ref().map(|patient| (Who::Target(0), treated(patient.identity.combatant.is_some()))),
        );
        let setup = CheckSetup { is_card_listed: aid.is_some(), ..CheckSetup::new(check, scene, &parties) };
        Ok((setup, Parties { saved: defaults.taken, ..parties }))
    }
}
