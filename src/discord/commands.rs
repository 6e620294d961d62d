//! The slash commands, built from the grammar in `app::request`, and their options read back as a call.

use std::any::TypeId;
use std::sync::{Arc, LazyLock};

use clap::CommandFactory;
use poise::{CommandParameter, CommandParameterChoice};
use serenity::all::{
    ChannelType, CommandData, CommandDataOptionValue, CommandOptionType, CreateCommandOption,
    InstallationContext, InteractionContext,
};

use super::{Bot, autocomplete, dispatch};
use crate::app::Call;
use crate::app::request::Commands;

type Command = poise::Command<Arc<Bot>, anyhow::Error>;

static GRAMMAR: LazyLock<clap::Command> = LazyLock::new(Commands::command);

pub fn all() -> Vec<Command> {
    let top_level = |grammar: &clap::Command| {
        let (installs, places) = if ["config", "homebrew"].contains(&grammar.get_name()) {
            (vec![InstallationContext::Guild], vec![InteractionContext::Guild])
        } else {
            (
                vec![InstallationContext::Guild, InstallationContext::User],
                vec![
                    InteractionContext::Guild,
                    InteractionContext::BotDm,
                    InteractionContext::PrivateChannel,
                ],
            )
        };
        Command {
            install_context: Some(installs),
            interaction_context: Some(places),
            ..command(grammar.get_name(), grammar)
        }
    };
    GRAMMAR.get_subcommands().map(top_level).collect()
}

fn command(path: &str, grammar: &clap::Command) -> Command {
    let mut parameters: Vec<_> = grammar.get_arguments().map(|arg| parameter(path, arg)).collect();
    parameters.sort_by_key(|parameter| !parameter.required);
    Command {
        name: grammar.get_name().to_owned().into(),
        description: grammar.get_about().map(|about| about.to_string().into()),
        subcommands: grammar
            .get_subcommands()
            .map(|inner| command(&format!("{path} {}", inner.get_name()), inner))
            .collect(),
        parameters,
        slash_action: Some(|context| {
            Box::pin(async move {
                dispatch::on_command(context.framework.user_data, context.interaction).await;
                Ok(())
            })
        }),
        ..Command::default()
    }
}

/// poise sends a choice as its place in this list.
fn choices(arg: &clap::Arg) -> Vec<String> {
    arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect()
}

fn parameter(path: &str, arg: &clap::Arg) -> CommandParameter<Arc<Bot>, anyhow::Error> {
    let (name, choices, value) = (Call::option_name(arg), choices(arg), arg.get_value_parser().type_id());
    let type_setter: fn(CreateCommandOption) -> CreateCommandOption = match name {
        "channel" => |option| {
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
        "role" => |option| option.kind(CommandOptionType::Role),
        "player" => |option| option.kind(CommandOptionType::User),
        "file" => |option| option.kind(CommandOptionType::Attachment),
        _ if value == TypeId::of::<bool>() => |option| option.kind(CommandOptionType::Boolean),
        _ if value == TypeId::of::<i32>() || !choices.is_empty() => {
            |option| option.kind(CommandOptionType::Integer)
        }
        _ => |option| option.kind(CommandOptionType::String),
    };
    let choice = |name: String| CommandParameterChoice {
        name: name.into(),
        localizations: Vec::new().into(),
        __non_exhaustive: (),
    };
    CommandParameter {
        name: name.to_owned().into(),
        description: arg.get_help().map(|help| help.to_string().into()),
        required: arg.is_required_set(),
        choices: choices.into_iter().map(choice).collect(),
        type_setter: Some(type_setter),
        autocomplete_callback: autocomplete::Source::of(path, name).and(Some(|context, _| {
            Box::pin(autocomplete::answer(context.framework.user_data, context.interaction))
        })),
        channel_types: None,
        name_localizations: Vec::new().into(),
        description_localizations: Vec::new().into(),
        __non_exhaustive: (),
    }
}

pub fn call(data: &CommandData) -> Call {
    use CommandDataOptionValue as Value;
    let mut call = Call { command: data.name.clone(), ..Call::default() };
    let mut grammar = GRAMMAR.find_subcommand(&data.name);
    let mut options = &data.options;
    while let [only] = &options[..]
        && let Value::SubCommand(inner) | Value::SubCommandGroup(inner) = &only.value
    {
        call.command = format!("{} {}", call.command, only.name);
        grammar = grammar.and_then(|parent| parent.find_subcommand(&only.name));
        options = inner;
    }
    for option in options {
        let arg = grammar
            .and_then(|grammar| grammar.get_arguments().find(|arg| Call::option_name(arg) == option.name));
        let value = match &option.value {
            Value::String(text) | Value::Autocomplete { value: text, .. } => text.clone(),
            Value::Integer(number) => arg
                .and_then(|arg| choices(arg).into_iter().nth(usize::try_from(*number).ok()?))
                .unwrap_or_else(|| number.to_string()),
            Value::Number(number) => number.to_string(),
            Value::Boolean(truth) => truth.to_string(),
            Value::Attachment(id) => id.to_string(),
            Value::Channel(id) => id.to_string(),
            Value::Role(id) => id.to_string(),
            Value::User(id) => id.to_string(),
            // No option of ours is of another type, and the grammar refuses this value.
            _ => "?".to_owned(),
        };
        call = call.with(&option.name, value);
    }
    call
}
