//! What the grammar says of a call, and reading it as a request.

use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use clap::{Arg, CommandFactory, Subcommand};
use rustc_hash::FxHashMap;

use super::{Commands, Request, ServerCommand, TableCommand, read};
use crate::refusal::Refusal;
use crate::rulebook::System;
use crate::table::call::Call;
use crate::table::option::{OptionKind, range_of};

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

/// One option of one command.
pub struct Parameter {
    pub name: &'static str,
    pub kind: Option<OptionKind>,
    pub arg: &'static Arg,
    range: OnceLock<Option<RangeInclusive<i32>>>,
}

impl Parameter {
    pub fn of(arg: &'static Arg) -> Self {
        let name = arg.get_long().unwrap_or(arg.get_id().as_str());
        Self { name, kind: OptionKind::of(arg), arg, range: OnceLock::new() }
    }

    /// `None` if it is no number.
    pub fn range(&self) -> Option<&RangeInclusive<i32>> {
        self.range.get_or_init(|| range_of(self.arg)).as_ref()
    }

    pub fn choices(&self) -> Vec<String> {
        self.arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect()
    }
}

/// `None` if there is no such command.
pub(super) fn parameters(command: &str) -> Option<&'static [Parameter]> {
    PARAMETERS.get(command).map(Vec::as_slice)
}

impl Call {
    /// Every command, with no options.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        let commands: std::collections::BTreeSet<_> = PARAMETERS.keys().collect();
        commands.into_iter().map(|command| Self::new(command)).collect()
    }

    /// The options that the command takes.
    pub fn parameters(&self) -> std::slice::Iter<'static, Parameter> {
        parameters(&self.command).unwrap_or_default().iter()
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

    /// Whether it asks for dice, and for no more than one roller's.
    pub fn is_one_roll(&self) -> bool {
        self.known_options().any(|option| option == "dice") && !self.may_be_for_several()
    }

    pub fn request(&self) -> Result<Request, Refusal> {
        if self.command.split(' ').next().is_some_and(TableCommand::has_subcommand) {
            read::<TableCommand>(&self.command, &self.options).map(Request::from)
        } else {
            read::<ServerCommand>(&self.command, &self.options).map(Request::from)
        }
    }
}
