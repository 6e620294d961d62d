//! A server with no Discord and no database, at which commands are given and answered as text.

use std::sync::Arc;

use crate::dice::Fair;
use crate::odds::Budget;
use crate::refusal::{Refusal, refuse};
use crate::render::{self, Detail, Message, Page};
use crate::rulebook::{RulesFile, ServerRules};
use crate::table::{Calculator, Call, Character, FightChange, Resolution, Sight, Table, Viewer};
use crate::table::{CharacterCommand, FightCommand, HomebrewCommand, Request, ServerCommand};

pub const GM: u64 = 1;
pub const PLAYER: u64 = 2;

#[derive(Clone)]
pub struct Sitting {
    table: Table,
    characters: Vec<Character>,
    pub seed: u64,
}

/// What whoever gave a command is shown.
pub struct Shown {
    pub text: String,
    pub roll: Option<Resolution>,
}

/// `line` is a command and its options, parted by ` --`: `dw shoot --target ork`.
pub fn call(line: &str) -> Call {
    let mut parts = line.split(" --");
    let command = Call::new(parts.next().unwrap());
    parts
        .map(|part| part.split_once(' ').unwrap())
        .fold(command, |call, (name, value)| call.with(name, value))
}

impl Shown {
    fn of(page: impl Fn(Detail) -> Page) -> Self {
        let full = page(Detail::Full);
        assert!(Message::fitted(&full, page).content.chars().count() <= 2000);
        Self { text: full.plain(), roll: None }
    }

    pub fn roll(roll: Resolution) -> Self {
        let shown = Self::of(|detail| render::roll(&roll, detail, false));
        Self { roll: Some(roll), ..shown }
    }
}

impl Sitting {
    pub fn new() -> Self {
        Self { table: Table::new(Viewer::at_terminal(), Arc::default(), []), characters: Vec::new(), seed: 1 }
    }

    #[track_caller]
    pub fn after(mut self, user: u64, line: &str) -> Self {
        if let Err(refusal) = self.give(user, &call(line)) {
            panic!("{line}: {refusal}");
        }
        self
    }

    pub fn dice(&self) -> Fair {
        Fair::new(Some(self.seed))
    }

    pub fn table(&self, user: u64) -> Table {
        let mut table = Table {
            viewer: Viewer::member(user, &[], user == GM, &self.table.server_rules),
            character: self.characters.iter().rfind(|character| character.player == user).cloned(),
            ..self.table.clone()
        };
        table.characters = Arc::new(self.characters.iter().filter_map(Character::entry).collect());
        table
    }

    /// With what `roll` did to the fight.
    pub fn table_after(&self, user: u64, roll: &Resolution) -> Table {
        let mut table = self.table(user);
        if let FightChange::Applied(applied) = &roll.fight {
            table.fight = Some(Arc::new(applied.recorded_as(1, None)));
        }
        table
    }

    pub fn give(&mut self, user: u64, call: &Call) -> Result<Shown, Refusal> {
        let table = self.table(user);
        let page = match call.request()? {
            Request::Roll(request) => return table.roll(call, &request, self.dice()).map(Shown::roll),
            Request::Reference(lookup, rules) => render::reference(&table.reference(lookup, rules)?),
            Request::Server(ServerCommand::Fight(command)) => return self.fight(&table, &command),
            Request::Server(command) => self.keep(&table, command, call)?,
            Request::Odds(..) => return self.odds(&table, call),
        };
        Ok(Shown::of(|_| page.clone()))
    }

    pub fn odds(&self, table: &Table, call: &Call) -> Result<Shown, Refusal> {
        // Simulation is cut short, as a deadline would.
        let mut watch = |done, _| if done > 0 { Err(Refusal::new("enough")) } else { Ok(()) };
        let answer = table.odds(call, &mut Calculator::new(self.dice(), Budget::default(), &mut watch))?;
        let shown = Shown::of(|detail| render::odds(&answer, detail));
        assert!(!shown.text.contains("NaN") && render::json::odds(&answer).starts_with('{'));
        Ok(shown)
    }

    /// Whatever is saved must open again.
    fn keep(&mut self, table: &Table, command: ServerCommand, call: &Call) -> Result<Page, Refusal> {
        match command {
            ServerCommand::Homebrew(HomebrewCommand::Add { kind, name, profile, hidden }) => {
                table.viewer.check_gm()?;
                let (mut server_rules, mut page) = (ServerRules::clone(&table.server_rules), Page::default());
                render::profile(&mut page, &server_rules.add_homebrew(kind, &name, &profile, hidden)?);
                let exported = RulesFile::of(&server_rules).alone().map(|server_rules| server_rules.homebrew);
                assert_eq!(exported.as_ref(), Ok(&server_rules.homebrew));
                self.table.server_rules = Arc::new(server_rules);
                Ok(page)
            }
            ServerCommand::Character(CharacterCommand::Save(save)) => {
                let (character, remarks) = table.save(table.character.as_ref(), &save, call)?;
                let sheet = table.sheet_of(&character).expect("it has just been saved");
                let page = render::character("", &character, &Ok(sheet), &remarks);
                self.characters.retain(|other| other.player != character.player);
                self.characters.push(character);
                Ok(page)
            }
            _ => refuse!("That needs a database."),
        }
    }

    fn fight(&mut self, table: &Table, command: &FightCommand) -> Result<Shown, Refusal> {
        let tracker = match command {
            FightCommand::Start { name } => table.start_fight(name.as_deref(), 1)?,
            FightCommand::Show { who } => {
                let (tracker, sight) = table.look_at_fight(who.as_deref())?;
                return Ok(Shown::of(|detail| match sight {
                    Sight::Board => render::fight::board(tracker, &[], detail),
                    Sight::Combatant { id, hides_numbers } => {
                        render::fight::combatant(tracker, id, hides_numbers)
                    }
                }));
            }
            _ => {
                let mut tracker = table.fight_step(command, &self.characters, &mut self.dice())?;
                tracker.header.steps += 1;
                tracker
            }
        };
        let news = render::fight::news(&tracker, true);
        let shown = Shown::of(|detail| render::fight::board(&tracker, &news, detail));
        self.table.fight = Some(Arc::new(tracker.fork()));
        Ok(shown)
    }
}
