//! What the grammar says of a call, and reading it as a request.

use std::sync::LazyLock;

use clap::{CommandFactory, Subcommand};
use rustc_hash::FxHashMap;

use super::{Commands, Request, ServerCommand, TableCommand};
use crate::refusal::Refusal;
use crate::rulebook::System;
use crate::table::call::Call;
use crate::table::option::{OptionKind, Parameter, out_of_date, read};

/// Building the grammar takes far longer than a roll does.
pub static GRAMMAR: LazyLock<clap::Command> = LazyLock::new(Commands::command);

/// By the words of each command that can be given.
static PARAMETERS: LazyLock<FxHashMap<String, Vec<Parameter>>> = LazyLock::new(|| {
    let (mut all, mut groups) = (FxHashMap::default(), vec![(String::new(), &*GRAMMAR)]);
    while let Some((before, group)) = groups.pop() {
        for command in group.get_subcommands() {
            let words = format!("{before}{}", command.get_name());
            if command.has_subcommands() {
                groups.push((words + " ", command));
            } else {
                all.insert(words, command.get_arguments().map(Parameter::of).collect());
            }
        }
    }
    all
});

impl Call {
    /// Every command, with no options.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        let commands: std::collections::BTreeSet<_> = PARAMETERS.keys().collect();
        commands.into_iter().map(|command| Self::new(command)).collect()
    }

    /// The options that the command takes.
    pub fn parameters(&self) -> std::slice::Iter<'static, Parameter> {
        PARAMETERS.get(&self.command).map_or(&[][..], Vec::as_slice).iter()
    }

    pub fn known_options(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.parameters().map(|option| option.name)
    }

    pub fn option_kinds(&self) -> impl Iterator<Item = OptionKind> + use<> {
        self.parameters().filter_map(|option| option.kind)
    }

    /// The option that needs no name in the terminal.
    pub fn bare_option(&self) -> Option<&'static str> {
        self.parameters().find(|option| option.arg.is_positional()).map(|option| option.name)
    }

    pub fn option_kind(&self, name: &str) -> Option<OptionKind> {
        self.parameters().find(|option| option.name == name)?.kind
    }

    /// The value of its first option that is of one of `kinds`.
    pub fn value_of(&self, kinds: &[OptionKind]) -> Option<&str> {
        let mut fitting =
            self.parameters().filter(|option| option.kind.is_some_and(|kind| kinds.contains(&kind)));
        fitting.find_map(|option| self.get(option.name))
    }

    /// The game that the command's options belong to.
    pub fn system(&self) -> Option<System> {
        let mut systems = self.option_kinds().filter_map(OptionKind::system);
        systems.next().filter(|&first| systems.all(|other| other == first))
    }

    pub fn names_either_game(&self) -> bool {
        self.option_kinds().any(|kind| kind == OptionKind::AnySheets)
    }

    pub fn request(&self) -> Result<Request, Refusal> {
        let declared = PARAMETERS.get(&self.command).ok_or_else(out_of_date)?;
        if self.command.split(' ').next().is_some_and(TableCommand::has_subcommand) {
            read::<TableCommand>(&self.command, declared, &self.options).map(Request::from)
        } else {
            read::<ServerCommand>(&self.command, declared, &self.options).map(Request::from)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::any::TypeId;

    use super::*;

    fn sample(option: &Parameter) -> String {
        let other = match option.kind {
            Some(OptionKind::Stance) => "r1",
            _ if option.arg.get_value_parser().type_id() == TypeId::of::<bool>() => "yes",
            _ => "7",
        };
        let number = option.range().map(|range| range.end().to_string());
        number.or(option.choices().pop()).unwrap_or(other.to_owned())
    }

    fn blamed(call: &Call) -> Option<String> {
        call.request().err()?.option().map(str::to_owned)
    }

    #[test]
    fn every_option_that_is_declared_is_read_and_held_to_its_values() {
        for bare in Call::all() {
            let whole =
                bare.parameters().fold(bare.clone(), |call, option| call.with(option.name, sample(option)));
            assert_eq!(whole.request().err(), None, "{whole:?}");
            for option in bare.parameters() {
                let name = Some(option.name.to_owned());
                let missing = blamed(&whole.clone().without(&[option.name]));
                assert_eq!(missing, name.clone().filter(|_| option.arg.is_required_set()), "{whole:?}");

                let wrong = option.range().map_or("?".to_owned(), |range| (range.end() + 1).to_string());
                let is_text = option.arg.get_value_parser().type_id() == TypeId::of::<String>();
                assert_eq!(
                    blamed(&whole.clone().with(option.name, wrong)),
                    name.filter(|_| !is_text),
                    "{whole:?}"
                );
            }
        }
    }

    #[test]
    fn a_command_or_option_that_is_not_declared_is_out_of_date() {
        for call in [Call::new("dw"), Call::new("dw dance"), Call::new("odds matrix").with("goal", "down=1")]
        {
            assert_eq!(call.request().err(), Some(out_of_date()), "{call:?}");
        }
    }
}
