//! The slash commands, built from the grammar in `table::request`, and their options read back as a call.

use std::any::TypeId;

use poise::{CommandParameter, CommandParameterChoice};
use serde_json::{Value, json};
use serenity::all::{
    ChannelType, CommandOptionType, CommandType, CreateAutocompleteResponse, CreateCommandOption,
    InstallationContext, InteractionContext,
};

use super::connection::{self, Sent};
use crate::app::MessageCommand;
use crate::table::{Call, GRAMMAR, OptionKind, Parameter};
use crate::text::Choice;

/// poise only declares the commands: `dispatch` answers them. It declares just those that have an
/// action, and completes just the options that have a callback, so it is given ones that do nothing.
type Command = poise::Command<(), ()>;

const ANY_INSTALL: [InstallationContext; 2] = [InstallationContext::Guild, InstallationContext::User];
const ANY_PLACE: [InteractionContext; 3] =
    [InteractionContext::Guild, InteractionContext::BotDm, InteractionContext::PrivateChannel];

/// Every command, as Discord's registration takes it.
pub fn declarations() -> Value {
    let top_level = |grammar: &'static clap::Command| {
        let (installs, places) = if ["config", "homebrew"].contains(&grammar.get_name()) {
            (vec![InstallationContext::Guild], vec![InteractionContext::Guild])
        } else {
            (ANY_INSTALL.into(), ANY_PLACE.into())
        };
        Command { install_context: Some(installs), interaction_context: Some(places), ..command(grammar) }
    };
    let commands: Vec<_> = GRAMMAR.get_subcommands().map(top_level).collect();
    let mut declarations = json!(poise::builtins::create_application_commands(&commands));
    complete(&mut declarations, &GRAMMAR);
    let on_message = |command: &MessageCommand| json!({ "name": command.name(), "type": CommandType::Message, "integration_types": ANY_INSTALL, "contexts": ANY_PLACE });
    declarations.as_array_mut().expect("it is a list").extend(MessageCommand::ALL.iter().map(on_message));
    declarations
}

/// Adds what poise cannot say to the subcommands or options of `grammar`.
fn complete(options: &mut Value, grammar: &'static clap::Command) {
    for option in options.as_array_mut().into_iter().flatten() {
        let name = option["name"].as_str().unwrap_or_default().to_owned();
        if let Some((inner, command)) = option.get_mut("options").zip(grammar.find_subcommand(&name)) {
            complete(inner, command);
        }
        let declared = grammar.get_arguments().map(Parameter::of).find(|option| option.name == name);
        if let Some(range) = declared.as_ref().and_then(Parameter::range) {
            option["min_value"] = json!(range.start());
            option["max_value"] = json!(range.end());
        }
        // poise makes a choice's value its place in the list, which a new choice would change under the
        // clients that still show the old list. A name keeps its meaning.
        for choice in option.get_mut("choices").and_then(Value::as_array_mut).into_iter().flatten() {
            choice["value"] = choice["name"].clone();
        }
    }
}

fn command(grammar: &'static clap::Command) -> Command {
    let mut parameters: Vec<_> = grammar.get_arguments().map(parameter).collect();
    parameters.sort_by_key(|parameter| !parameter.required);
    Command {
        name: grammar.get_name().to_owned().into(),
        description: grammar.get_about().map(|about| about.to_string().into()),
        subcommands: grammar.get_subcommands().map(command).collect(),
        parameters,
        slash_action: Some(|_| Box::pin(async { Ok(()) })),
        ..Command::default()
    }
}

fn parameter(arg: &'static clap::Arg) -> CommandParameter<(), ()> {
    let (declared, value) = (Parameter::of(arg), arg.get_value_parser().type_id());
    let type_setter: fn(CreateCommandOption) -> CreateCommandOption = match declared.kind {
        Some(OptionKind::Channel) => |option| {
            use ChannelType::{Forum, News, NewsThread, PrivateThread, PublicThread, Text, Voice};
            option.kind(CommandOptionType::Channel).channel_types(vec![
                Text,
                Voice,
                News,
                Forum,
                PublicThread,
                PrivateThread,
                NewsThread,
            ])
        },
        Some(OptionKind::Role) => |option| option.kind(CommandOptionType::Role),
        Some(OptionKind::User) => |option| option.kind(CommandOptionType::User),
        Some(OptionKind::File) => |option| option.kind(CommandOptionType::Attachment),
        _ if value == TypeId::of::<bool>() => |option| option.kind(CommandOptionType::Boolean),
        _ if value == TypeId::of::<i32>() => |option| option.kind(CommandOptionType::Integer),
        _ => |option| option.kind(CommandOptionType::String),
    };
    let choice = |name: String| CommandParameterChoice {
        name: name.into(),
        localizations: Vec::new().into(),
        __non_exhaustive: (),
    };
    CommandParameter {
        name: declared.name.into(),
        description: arg.get_help().map(|help| help.to_string().into()),
        required: arg.is_required_set(),
        choices: declared.choices().into_iter().map(choice).collect(),
        type_setter: Some(type_setter),
        autocomplete_callback: (declared.kind)
            .filter(|option_kind| option_kind.has_suggestions())
            .and(Some(|_, _| Box::pin(async { CreateAutocompleteResponse::new() }))),
        channel_types: None,
        name_localizations: Vec::new().into(),
        description_localizations: Vec::new().into(),
        __non_exhaustive: (),
    }
}

pub fn call(command: &connection::Command) -> Call {
    command.options.iter().fold(Call::new(&command.name), |call, (option, sent)| match sent {
        Sent::Text(text) => call.with(option, text),
        Sent::Truth(truth) => call.with(option, truth.to_string()),
        Sent::Number(number) => call.with(option, number.to_string()),
    })
}
