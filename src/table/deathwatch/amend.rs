//! A defender's Dodge, Parry or Take it, and Fate for one that failed.

use super::attack::AttackSetup;
use crate::deathwatch::{Defend, Delivery, Outcome, Reaction, ReactionPlan, Taken};
use crate::refusal::{Refusal, refuse};
use crate::table::question::{Amended, Amendment, Asked, Decisions, Question};
use crate::text::Choice;

impl From<Reaction> for Amendment {
    fn from(reaction: Reaction) -> Self {
        match reaction {
            Reaction::Dodge => Self::Dodge,
            Reaction::Parry => Self::Parry,
        }
    }
}

impl AttackSetup {
    /// Whether `reaction` could still be taken against a hit. A hidden target is offered any that the attack allows.
    fn is_open_to(&self, reaction: Reaction, outcome: &Outcome) -> bool {
        self.attack.struck(outcome).any(|(attempt, place)| {
            let (defender, is_hidden) = (&self.attack.defenders[place], self.identity_of(place).hidden);
            // Flame is met unasked by those who have Agility, and a typed number would replace theirs.
            let is_met =
                self.attack.defenders.iter().any(|each| each.response(attempt, Taken::default()).is_some());
            defender.plan == ReactionPlan::Open
                && !(attempt.delivery == Delivery::Flame && is_met)
                && if is_hidden { attempt.allows(reaction) } else { defender.is_able(reaction, attempt) }
        })
    }

    /// The places of the combatants whose failed Dodge or Parry a Fate point can reroll.
    fn can_reroll<'a>(&'a self, outcome: &'a Outcome) -> impl Iterator<Item = usize> {
        outcome.failed_reactions().filter(|&place| {
            let (defender, is_hidden) = (&self.attack.defenders[place], self.identity_of(place).hidden);
            let has_fate = defender.fighter.state.fate > 0 && !defender.is_fated;
            defender.is_in_fight && has_fate && !is_hidden && outcome.waiting.is_none()
        })
    }

    fn reroll_reaction(&self, outcome: &Outcome, mut decisions: Decisions) -> Result<Amended, Refusal> {
        let Some(place) = self.can_reroll(outcome).find(|place| !self.anothers.contains(place)) else {
            refuse!("That Fate point is for the defender's player to spend, or the GM.");
        };
        decisions.fated_targets.push(place);
        let who = self.identity_of(place).name.as_deref().unwrap_or("The target");
        Ok(Asked::Done((decisions, format!("{who} spends Fate to reroll the Reaction"))))
    }

    pub fn defences(&self, outcome: &Outcome) -> Vec<Amendment> {
        let reactions = Reaction::ALL
            .into_iter()
            .filter(|&reaction| outcome.waiting.is_none() && self.is_open_to(reaction, outcome));
        let reroll = self.can_reroll(outcome).next().map(|_| Amendment::FateReaction);
        reactions.map(Amendment::from).chain(reroll).collect()
    }

    pub fn defend(
        &self,
        outcome: &Outcome,
        amendment: Amendment,
        input: Option<&str>,
        decisions: Decisions,
    ) -> Result<Amended, Refusal> {
        let reaction = Reaction::ALL.into_iter().find(|&reaction| amendment == reaction.into());
        let is_in_fight = self.targets[0].combatant.is_some();
        match reaction {
            _ if amendment == Amendment::FateReaction => self.reroll_reaction(outcome, decisions),
            _ if is_in_fight && amendment.is_defence() => self.answer(outcome, reaction, decisions),
            Some(reaction) => Ok(self.react(reaction, outcome, input, decisions)),
            None => Err(amendment.unfit()),
        }
    }

    /// For the defender that the roll waits for, with no `reaction` if it takes the hits.
    fn answer(
        &self,
        outcome: &Outcome,
        reaction: Option<Reaction>,
        mut decisions: Decisions,
    ) -> Result<Amended, Refusal> {
        let Some(waiting) = &outcome.waiting else {
            return Ok(Asked::Done((decisions, "There is nothing left to choose".to_owned())));
        };
        let who = self.identity_of(waiting.defender).name.as_deref().unwrap_or("The target");
        let (answer, change) = match reaction {
            None => (Defend::None.name(), format!("{who} takes it")),
            Some(reaction) if waiting.reactions.contains(&reaction) => {
                (reaction.option(), format!("{who} tries to {}", reaction.name()))
            }
            Some(reaction) => refuse!("{who} can no longer {}. Press another button.", reaction.name()),
        };
        decisions.answers.push((waiting.defender, answer.to_owned()));
        Ok(Asked::Done((decisions, change)))
    }

    /// After the damage: with the number on the target's sheet, or else with one that is asked for.
    fn react(
        &self,
        reaction: Reaction,
        outcome: &Outcome,
        input: Option<&str>,
        decisions: Decisions,
    ) -> Amended {
        let is_on_sheet = self.attack.struck(outcome).any(|(attempt, place)| {
            let hides_numbers = self.hides_numbers && self.identity_of(place).hidden;
            !hides_numbers
                && self.attack.defenders[place].response_by(reaction, attempt, Taken::default()).is_some()
        });
        let call = match input {
            Some(needed) => decisions.call.with(reaction.option(), needed),
            None if is_on_sheet => decisions.call.with("defend", reaction.option()),
            None => {
                let (name, example) =
                    (reaction.name(), if reaction == Reaction::Dodge { "40" } else { "50" });
                let label = format!("What does the target need to {name}?");
                return Asked::First(Question::form(name, label, example));
            }
        };
        Asked::Done((Decisions { call, ..decisions }, format!("The target tries to {}", reaction.name())))
    }
}
