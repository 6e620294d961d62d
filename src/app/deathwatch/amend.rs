//! Fate, Dodge and Parry.

use super::{AttackSetup, TestSetup};
use crate::app::amend::{Amended, Amendment, Draft, Prompt};
use crate::deathwatch::{Fighter, Guard, Outcome, Reaction, Taken, Test};
use crate::dice::Purpose;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::Title;

/// A player's character, someone with no sheet, or a creature whose sheet gives it Fate.
fn knows_fate(is_hero: bool, fighter: &Fighter) -> bool {
    is_hero || fighter.sheet.fate > 0
}

impl Amendment {
    fn of_reaction(reaction: Reaction) -> Self {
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
            let (defender, Title { hidden, .. }) = (&self.attack.defenders[place], self.title_of(place));
            let is_able =
                if *hidden { attempt.allows(reaction) } else { defender.is_able(reaction, attempt) };
            is_able && (defender.guard == Guard::Open || *hidden && defender.fighter.defend().is_some())
        })
    }

    pub(in crate::app) fn amendments(&self, outcome: &Outcome, draft: &Draft) -> Vec<Amendment> {
        let attacker = &self.attack.attacker;
        let has_fate = knows_fate(attacker.is_hero, &attacker.fighter);
        let fate = has_fate && outcome.failed().is_some() && !draft.is_fated;
        let reactions = Reaction::ALL.into_iter().filter(|&reaction| self.is_open_to(reaction, outcome));
        fate.then_some(Amendment::Fate).into_iter().chain(reactions.map(Amendment::of_reaction)).collect()
    }

    pub(in crate::app) fn amend(
        &self,
        outcome: &Outcome,
        amendment: Amendment,
        input: Option<&str>,
        draft: Draft,
    ) -> Result<Amended, Refusal> {
        match Reaction::ALL.into_iter().find(|&reaction| Amendment::of_reaction(reaction) == amendment) {
            Some(reaction) => Ok(self.react(reaction, outcome, input, draft)),
            None if amendment == Amendment::Fate => reroll(outcome.failed(), draft),
            None => Err(amendment.unfit()),
        }
    }

    /// With the number on the target's sheet, or else with one that is asked for.
    fn react(&self, reaction: Reaction, outcome: &Outcome, input: Option<&str>, draft: Draft) -> Amended {
        let is_on_sheet = self.attack.struck(outcome).any(|(attempt, place)| {
            let is_veiled = self.is_veiled && self.title_of(place).hidden;
            !is_veiled
                && self.attack.defenders[place].response_by(reaction, attempt, Taken::default()).is_some()
        });
        let call = match input {
            Some(needed) => draft.call.with(reaction.option(), needed),
            None if is_on_sheet => draft.call.with("defend", reaction.option()),
            None => return Amended::Ask(Prompt::Needed(reaction)),
        };
        Amended::Redo(Draft { call, ..draft }, format!("The target tries to {}", reaction.name()))
    }
}

impl TestSetup {
    fn failed(&self, roll: i32) -> Option<Purpose> {
        (!self.test().passes(roll)).then_some(Test::PURPOSE)
    }

    pub(in crate::app) fn amendments(&self, roll: i32, draft: &Draft) -> Vec<Amendment> {
        let has_fate =
            self.fighter.as_ref().is_none_or(|fighter| knows_fate(self.who.player.is_some(), fighter));
        Vec::from_iter(
            (has_fate && self.failed(roll).is_some() && !draft.is_fated).then_some(Amendment::Fate),
        )
    }

    pub(in crate::app) fn amend(
        &self,
        roll: i32,
        amendment: Amendment,
        draft: Draft,
    ) -> Result<Amended, Refusal> {
        if amendment == Amendment::Fate { reroll(self.failed(roll), draft) } else { Err(amendment.unfit()) }
    }
}

/// Rolls again the dice that were rolled for `failed`. The others stand.
fn reroll(failed: Option<Purpose>, mut draft: Draft) -> Result<Amended, Refusal> {
    if draft.is_fated {
        refuse!("Fate has rerolled this once, and the second result stands.");
    }
    let Some(failed) = failed.map(|purpose| purpose.to_string()) else {
        refuse!("Fate rerolls only a test that failed.")
    };
    draft.dice.retain(|(purpose, ..)| *purpose != failed);
    let is_entered = draft.is_entered && !draft.dice.is_empty();
    Ok(Amended::Redo(Draft { is_entered, is_fated: true, ..draft }, "Fate rerolls it".to_owned()))
}
