//! A live roll.

use super::request::{Request, Secret};
use super::setup::BASIC_CARDS;
use super::{AttackSetup, Call, CheckSetup, RulesUsed, Subject, Table};
use crate::deathwatch::{Outcome, Test};
use crate::dice::{Die, Expression, Fair, Throw, Tray};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::Binder;
use crate::wfrp3;

pub struct Rolled {
    /// With the character's options filled in.
    pub call: Call,
    pub result: RollResult,
    pub rules: RulesUsed,
    pub character: Option<String>,
    pub label: Option<String>,
    pub secret: Option<Secret>,
    /// The player entered the faces.
    pub is_entered: bool,
    /// The target's numbers are for the GM only.
    pub is_hidden: bool,
    /// The GM adjusted a hidden target, so the call itself is for the GM only.
    pub has_hidden_numbers_typed: bool,
    pub dice: Vec<Die>,
    /// The server's rules that this roll used, so that its dice can be read again under them.
    pub excerpt: Binder,
}

pub enum RollResult {
    Attack(Box<AttackSetup>, Box<Outcome>),
    Test(Test, i32),
    Check(Box<CheckSetup>, Box<wfrp3::Roll>),
    Dice(Expression, Vec<Throw>),
}

/// What an earlier roll hands on to one that amends it.
#[derive(Default)]
pub struct Redo {
    pub standing: Vec<Die>,
    /// The key of a WFRP3 spend to make in place of the best.
    pub spend: Option<String>,
}

impl Table {
    pub fn roll(&self, call: &Call, fair: Fair, redo: Redo) -> Result<Rolled, Refusal> {
        let (call, character) = self.complete(call);
        let Request::Roll(what, options) = call.request()? else { refuse!("That is not a roll.") };
        let label = options.label.as_deref().map(crate::text::checked_label).transpose()?;
        let (table, rules) = self.under(&options.rules)?;
        let subject = table.set_up(&what, &rules.rules)?;
        let is_hidden = subject.is_hidden();
        if is_hidden && !self.is_gm && options.secret == Some(Secret::Me) {
            refuse!("secret" => "The GM must be able to see rolls against a hidden target. Use secret:gm.");
        }
        let names: Vec<_> = subject
            .titles()
            .into_iter()
            .filter_map(|title| title.name.as_deref())
            .chain(BASIC_CARDS)
            .collect();
        let has_hidden_numbers_typed = subject.titles().iter().any(|title| title.hidden && title.is_adjusted);
        let excerpt = table.binder.excerpt(&rules.preset, &names);

        let mut tray = Tray::new(fair, redo.standing);
        if let Some(faces) = &options.dice {
            tray.enter(faces)?;
        }
        let result = match subject {
            Subject::Attack(setup) => {
                setup.attack.roll(&mut tray).map(|outcome| RollResult::Attack(setup, Box::new(outcome)))
            }
            Subject::Test(test) => Test::roll(&mut tray).map(|roll| RollResult::Test(test, roll)),
            Subject::Check(setup) => setup
                .check
                .roll(&mut tray, redo.spend.as_deref())
                .map(|roll| RollResult::Check(setup, Box::new(roll))),
            Subject::Dice(expression) => {
                expression.roll(&mut tray).map(|throws| RollResult::Dice(expression, throws))
            }
            Subject::Tabletop(_) => refuse!("The tabletop wargame has odds, but no roll."),
        };
        let (result, dice) = result.and_then(|result| Ok((result, tray.finish()?))).map_err(|refusal| {
            // Which die is missing would tell of the target's defence or field.
            if is_hidden && !self.is_gm && refusal.option() == Some("dice") {
                return Refusal::new("These faces do not fit this roll against a hidden target. Ask the GM, or let the bot roll.").of("dice");
            }
            refusal
        })?;
        let (secret, is_entered) = (options.secret, options.dice.is_some());
        Ok(Rolled {
            call,
            result,
            rules,
            character,
            label,
            secret,
            is_entered,
            is_hidden,
            has_hidden_numbers_typed,
            dice,
            excerpt,
        })
    }
}
