//! A command as its words: the one form that Discord, the terminal, `versus` and stored rolls share.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches};
use serde::{Deserialize, Serialize};

use super::request::{Commands, Request};
use crate::refusal::Refusal;

/// Stored as it is: command and option names are public interface, so they never change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Such as `dw shoot`.
    pub command: String,
    pub options: BTreeMap<String, String>,
}

thread_local! {
    /// Building the grammar takes far longer than a roll does.
    static GRAMMAR: RefCell<clap::Command> = RefCell::new(Commands::command().no_binary_name(true));
}

impl Call {
    pub fn get(&self, option: &str) -> Option<&str> {
        self.options.get(option).map(String::as_str)
    }

    pub fn has(&self, option: &str) -> bool {
        self.options.contains_key(option)
    }

    pub fn with(mut self, option: &str, value: impl Into<String>) -> Self {
        self.options.insert(option.to_owned(), value.into());
        self
    }

    pub fn without(mut self, options: &[&str]) -> Self {
        self.options.retain(|option, _| !options.contains(&option.as_str()));
        self
    }

    /// The options that the command takes.
    pub fn known_options(&self) -> Vec<String> {
        GRAMMAR.with_borrow(|grammar| {
            let command =
                self.command.split(' ').try_fold(grammar, |parent, word| parent.find_subcommand(word));
            let options = command.into_iter().flat_map(clap::Command::get_arguments).map(Self::option_name);
            options.filter(|&name| name != "help").map(str::to_owned).collect()
        })
    }

    pub fn option_name(arg: &clap::Arg) -> &str {
        arg.get_long().unwrap_or(arg.get_id().as_str())
    }

    pub fn request(&self) -> Result<Request, Refusal> {
        let named = self.options.iter().filter(|(option, _)| *option != "expression");
        let positional = self.get("expression").into_iter().flat_map(|expression| ["--", expression]);
        let words = (self.command.split(' ').map(str::to_owned))
            .chain(named.map(|(option, value)| format!("--{option}={value}")))
            .chain(positional.map(str::to_owned));
        let matches = GRAMMAR.with_borrow_mut(|grammar| grammar.try_get_matches_from_mut(words));
        let commands = matches.and_then(|mut matches| Commands::from_arg_matches_mut(&mut matches));
        commands.map(Request::from).map_err(|error| refusal(&error))
    }

    /// The call that asks for the odds of this roll.
    pub fn odds(&self) -> Self {
        let subject = self.command.strip_prefix("dw ").or(self.command.split(' ').next()).unwrap_or_default();
        Self { command: format!("odds {subject}"), ..self.clone() }.without(&["dice", "label", "secret"])
    }
}

fn refusal(error: &clap::Error) -> Refusal {
    // clap shows an option as `--bs <BS>`, `--mental [<MENTAL>]` or `<EXPRESSION>`.
    let shown = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let option =
        shown.split(' ').next().unwrap_or_default().trim_matches(['-', '<', '>', ',']).to_lowercase();
    match error.source().and_then(|source| source.downcast_ref::<Refusal>()) {
        Some(refusal) => refusal.clone().of(&option),
        None if error.kind() == ErrorKind::MissingRequiredArgument => {
            Refusal::new("This command needs it. Add it.").of(&option)
        }
        None => Refusal::new("That command or option is out of date. Reload Discord and type it again."),
    }
}
