//! What the grammar says of a call, and reading it as a request.

use std::cell::RefCell;
use std::error::Error;
use std::sync::LazyLock;

use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches};

use super::{Commands, Request};
use crate::refusal::Refusal;
use crate::rulebook::System;
use crate::table::call::Call;
use crate::table::option::OptionKind;

/// Building the grammar takes far longer than a roll does.
pub static GRAMMAR: LazyLock<clap::Command> = LazyLock::new(|| Commands::command().no_binary_name(true));

thread_local! {
    /// clap parses with a grammar that it may change.
    static PARSER: RefCell<clap::Command> = RefCell::new(GRAMMAR.clone());
}

impl Call {
    /// The options that the command takes.
    pub fn grammar(&self) -> impl Iterator<Item = &'static Arg> + use<> {
        let command =
            self.command.split(' ').try_fold(&*GRAMMAR, |parent, word| parent.find_subcommand(word));
        command.into_iter().flat_map(clap::Command::get_arguments)
    }

    pub fn option_name(arg: &Arg) -> &str {
        arg.get_long().unwrap_or(arg.get_id().as_str())
    }

    pub fn known_options(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.grammar().map(Self::option_name)
    }

    /// The option that needs no name in the terminal.
    pub fn bare_option(&self) -> Option<&'static str> {
        self.grammar().find(|arg| arg.is_positional()).map(Self::option_name)
    }

    pub fn option_kind(&self, option: &str) -> Option<OptionKind> {
        self.grammar().find(|arg| Self::option_name(arg) == option).and_then(OptionKind::of)
    }

    /// The value of its first option that is of one of `kinds`.
    pub fn value_of(&self, kinds: &[OptionKind]) -> Option<&str> {
        let fitting =
            self.grammar().filter(|arg| OptionKind::of(arg).is_some_and(|kind| kinds.contains(&kind)));
        fitting.map(Self::option_name).find_map(|option| self.get(option))
    }

    /// The game that the command's options belong to.
    pub fn system(&self) -> Option<System> {
        let mut systems = self.grammar().filter_map(|arg| OptionKind::of(arg)?.system());
        systems.next().filter(|&first| systems.all(|other| other == first))
    }

    pub fn names_either_game(&self) -> bool {
        self.grammar().any(|arg| OptionKind::of(arg) == Some(OptionKind::AnySheets))
    }

    pub fn request(&self) -> Result<Request, Refusal> {
        let commands = self
            .parse(self.options.iter())
            .and_then(|mut matches| Commands::from_arg_matches_mut(&mut matches));
        commands.map(Request::from).map_err(|_| self.refusal())
    }

    fn parse<'a>(
        &self,
        options: impl Iterator<Item = (&'a String, &'a String)>,
    ) -> Result<ArgMatches, clap::Error> {
        let bare = self.bare_option();
        let (bare, named): (Vec<_>, Vec<_>) = options.partition(|(option, _)| Some(option.as_str()) == bare);
        let words = (self.command.split(' ').map(str::to_owned))
            .chain(named.into_iter().map(|(option, value)| format!("--{option}={value}")))
            .chain(bare.into_iter().flat_map(|(_, value)| ["--".to_owned(), value.clone()]));
        PARSER.with_borrow_mut(|parser| parser.try_get_matches_from_mut(words))
    }

    /// Why the call does not parse. clap names an option only in its own prose, so each is tried alone.
    fn refusal(&self) -> Refusal {
        let wrong = self.options.iter().find_map(|option| {
            let error = self.parse([option].into_iter()).err()?;
            Some(error.source()?.downcast_ref::<Refusal>()?.clone().of(option.0))
        });
        let needed = self.grammar().filter(|arg| arg.is_required_set()).map(Self::option_name);
        let missing = needed.filter(|option| !self.has(option));
        wrong
            .or(missing.map(|option| Refusal::new("This command needs it. Add it.").of(option)).next())
            .unwrap_or_else(|| {
                Refusal::new("That command or option is out of date. Reload Discord and type it again.")
            })
    }
}
