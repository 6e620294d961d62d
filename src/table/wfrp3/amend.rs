//! Add a die, Change spend, a specialisation, a creature's black die, and the defences of a character who is attacked in a fight.

use super::check::{CheckRoll, CheckSetup};
use super::spends::spend_menu;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::RuleOption;
use crate::table::question::{Amended, Amendment, Asked, Decisions, MenuItem, Question};
use crate::table::scene::GameRoll;
use crate::table::tracker::Events;
use crate::text::{self, Choice, Cursor, capitalised, joined, listed};
use crate::wfrp3::{Check, Colour, Defence, DefenceKind, Pool, Sequel};

fn button(kind: DefenceKind) -> Amendment {
    match kind {
        DefenceKind::Dodge => Amendment::Dodge,
        DefenceKind::Parry => Amendment::Parry,
        DefenceKind::Block => Amendment::Block,
    }
}

/// Each way to use two or more of the defences together.
fn combinations(open: &[(Defence, Pool)]) -> Question {
    let combination = |chosen: u8| {
        let each = (0..).zip(open).filter(move |(place, _)| chosen & 1 << place != 0).map(|(_, &each)| each);
        let dice = each.clone().fold(Pool::default(), |all, (_, dice)| all.plus(dice));
        let defences = each.map(|(defence, _)| defence);
        MenuItem::new(capitalised(&listed(defences.clone(), "and")), joined(defences, ", "))
            .described(format!("adds {}", dice.in_words()))
    };
    let several = (0..1_u8 << open.len()).filter(|chosen| chosen.count_ones() > 1);
    Question::menu("Which defences, together?", several.map(combination))
}

fn colours(check: &Check) -> Question {
    let item = |colour: &Colour| {
        let price = check.prices.iter().find(|(resource, _)| resource.die() == *colour);
        let price = price.map(|(resource, left)| format!("costs 1 {resource}, of {left} left"));
        MenuItem::new(capitalised(colour.name()), colour).described(price.as_deref().unwrap_or(colour.help()))
    };
    Question::menu("Which die is added? The others stand.", Colour::ALL.iter().map(item))
}

fn specialise(check: &Check, input: Option<&str>, decisions: Decisions) -> Result<Amended, Refusal> {
    let item = |name: &String| MenuItem::new(capitalised(name), name).described("adds 1 white");
    let name = match (&check.specialisations[..], input) {
        ([only], _) => only,
        (all @ [_, ..], None) => {
            let items = all.iter().take(limits::MENU).map(item);
            return Ok(Asked::First(Question::menu("Which specialisation applies?", items)));
        }
        (all, _) => all
            .iter()
            .find(|name| Some(name.as_str()) == input)
            .ok_or_else(|| Amendment::Specialisation.unfit())?,
    };
    let decisions = Decisions { specialisation: Some(name.clone()), spend: None, ..decisions };
    Ok(Asked::Done((decisions, format!("A white die is added for {name}"))))
}

fn hinder(setup: &CheckSetup, decisions: Decisions) -> Result<Amended, Refusal> {
    let name = setup.opponent.name.as_deref().unwrap_or("The creature");
    let (resource, left) = setup.check.hindrance.ok_or_else(|| Amendment::Hinder.unfit())?;
    if left == 0 {
        refuse!("{name} has no {resource} left. fight set puts its points right.");
    }
    let decisions =
        Decisions { hindrance: Some(decisions.hindrance.unwrap_or(0) + 1), spend: None, ..decisions };
    Ok(Asked::Done((decisions, format!("{name} spends {resource} on a black die"))))
}

impl CheckRoll {
    fn sequel(&self) -> Option<Sequel> {
        self.setup.check.play.as_ref()?.sequel
    }
}

impl GameRoll for CheckRoll {
    fn question(&self) -> Option<Question> {
        let open = &self.setup.open_defences;
        let (each, several) = (
            open.iter().map(|(defence, _)| button(defence.kind)),
            (open.len() > 1).then_some(Amendment::Several),
        );
        self.roll.is_none().then(|| Question::Defence {
            target: 0,
            choices: each.chain(several).chain([Amendment::TakeIt]).collect(),
        })
    }

    fn amendments(&self) -> Vec<Amendment> {
        let Some(roll) = &self.roll else { return Vec::new() };
        let CheckSetup { check, opponent, is_tracked, .. } = &*self.setup;
        // Whether a hidden creature has any points is among its numbers.
        let may_hinder = check.hindrance.is_some_and(|(_, left)| left > 0 || opponent.hidden);
        let offers = [
            (Amendment::AddDie, self.sequel() != Some(Sequel::Paid)),
            (Amendment::ChangeSpend, !roll.waits && !check.other_spends(roll, 1).is_empty()),
            (Amendment::Specialisation, !check.specialisations.is_empty()),
            (Amendment::Hinder, may_hinder && *is_tracked && opponent.combatant.is_some()),
        ];
        offers.into_iter().filter(|&(_, is_open)| is_open).map(|(amendment, _)| amendment).collect()
    }

    fn events(&self) -> Events {
        self.roll.as_ref().map_or(Events::None, |roll| Events::Wfrp3(self.setup.check.events(roll)))
    }

    fn passes(&self) -> Option<bool> {
        self.roll.as_ref().map(|roll| roll.spend.effects.success)
    }

    fn turns_on(&self, option: RuleOption) -> bool {
        self.roll.as_ref().is_some_and(|roll| match option {
            RuleOption::ChaosStar => roll.symbols.stars > roll.net.stars,
            RuleOption::Exertion => roll.symbols.exertions > 1,
            RuleOption::Severities => !roll.severities.is_empty(),
            _ => false,
        })
    }

    fn is_action(&self) -> bool {
        self.setup.check.play.is_some() && self.sequel() != Some(Sequel::Paid)
    }

    fn helps_targets(&self) -> bool {
        self.setup.check.play.as_ref().is_some_and(|play| play.heals() && !play.can_wound())
    }

    fn continues_action(&self) -> bool {
        self.sequel().is_some()
    }

    fn amend(
        &self,
        amendment: Amendment,
        input: Option<&str>,
        decisions: Decisions,
    ) -> Result<Amended, Refusal> {
        let Self { setup, roll } = self;
        Ok(match (amendment, roll, input) {
            _ if amendment.is_defence() => defend(setup, amendment, input, decisions)?,
            (Amendment::Specialisation, Some(_), _) => specialise(&setup.check, input, decisions)?,
            (Amendment::Hinder, Some(_), _) => hinder(setup, decisions)?,
            (Amendment::AddDie, Some(_), None) => Asked::First(colours(&setup.check)),
            (Amendment::AddDie, Some(_), Some(colour)) => {
                let (colour, mut call) = (Colour::read(colour)?, decisions.call);
                // First Aid is played as a card, but by a command that has no sides.
                if let Some(play) =
                    setup.check.play.as_ref().filter(|_| call.known_options().any(|option| option == "side"))
                {
                    // With a green die added to red ones, the card must not turn over.
                    call = call.with("side", play.side.name());
                }
                let extra = format!("{} 1 {colour}", text::plain(call.get("extra").unwrap_or_default()));
                let decisions = Decisions { call: call.with("extra", extra), spend: None, ..decisions };
                Asked::Done((decisions, format!("A {colour} die is added")))
            }
            (Amendment::ChangeSpend, Some(roll), None) => {
                let others = if setup.opponent.hidden {
                    setup.check.other_spends_blindly(roll, limits::MENU)
                } else {
                    setup.check.other_spends(roll, limits::MENU)
                };
                if others.is_empty() {
                    refuse!("These dice can be spent in no other way.");
                }
                Asked::First(spend_menu(&setup.check, &others))
            }
            (Amendment::ChangeSpend, Some(_), Some(key)) => {
                let decisions = Decisions { spend: Some(key.to_owned()), ..decisions };
                Asked::Done((decisions, "The same dice, spent another way".to_owned()))
            }
            _ => return Err(amendment.unfit()),
        })
    }
}

/// Another attack may have used a defence up while this one waited.
fn defend(
    setup: &CheckSetup,
    amendment: Amendment,
    input: Option<&str>,
    decisions: Decisions,
) -> Result<Amended, Refusal> {
    let open = || setup.open_defences.iter().map(|&(defence, _)| defence);
    let chosen = match (amendment, input) {
        (Amendment::TakeIt, _) => Some(Vec::new()),
        (Amendment::Several, None) if open().count() > 1 => {
            return Ok(Asked::First(combinations(&setup.open_defences)));
        }
        (Amendment::Several, Some(typed)) => Some(Defence::read_list(Cursor::new(typed))?)
            .filter(|chosen| chosen.iter().all(|chosen| open().any(|open| open == *chosen))),
        _ => open().find(|defence| button(defence.kind) == amendment).map(|defence| vec![defence]),
    };
    let Some(chosen) = chosen else {
        refuse!("That is no longer ready. Choose another defence, or Take it.")
    };
    let name = setup.opponent.name.as_deref().unwrap_or("The target");
    let (words, change) = if chosen.is_empty() {
        ("none".to_owned(), format!("{name} takes it"))
    } else {
        (
            joined(&chosen, ", "),
            format!("{name} tries to {}", listed(chosen.iter().map(|each| each.kind), "and")),
        )
    };
    Ok(Asked::Done((Decisions { call: decisions.call.with("defend", words), ..decisions }, change)))
}
