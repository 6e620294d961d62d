//! Suggestions while an option is typed.

use serde_json::json;
use serenity::all::{AutocompleteChoice, CommandInteraction, CreateAutocompleteResponse};

use super::asker::Asker;
use super::exchange::{Callback, Exchange, PATIENCE};
use super::{Bot, commands};
use crate::app::{Call, Table};
use crate::failure::Failure;
use crate::rulebook::{Kind, Listing, RuleOption};
use crate::text::{self, Choice, clip, slug};

const MOST_CHOICES: usize = 25;
const CHOICE_CHARS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Weapons,
    DeathwatchTargets,
    Wfrp3Targets,
    Cards,
    Everything,
    Homebrew,
    Presets,
    OwnPresets,
    Changes,
    Characters,
    Stances,
}

/// The text that a choice puts in the option, and what the list shows beside it.
type Suggestion = (String, Option<String>);

impl Source {
    pub fn of(command: &str, option: &str) -> Option<Self> {
        Some(match (command, option) {
            (_, "weapon") | ("odds matrix", "weapons") => Self::Weapons,
            ("wfrp roll" | "odds wfrp" | "odds stances", "target") => Self::Wfrp3Targets,
            (_, "target") | ("odds matrix", "targets") => Self::DeathwatchTargets,
            (_, "card") => Self::Cards,
            (_, "stance") => Self::Stances,
            (_, "with" | "versus") => Self::Changes,
            (_, "rules" | "from") | ("rules show" | "config use", "name") => Self::Presets,
            ("config set" | "config delete", "name") => Self::OwnPresets,
            ("homebrew remove", "name") => Self::Homebrew,
            ("lookup", "name") => Self::Everything,
            ("character save" | "character use" | "character show" | "character delete", "name") => {
                Self::Characters
            }
            _ => return None,
        })
    }

    /// Names alone, so that editing a chosen one still gives a name, and no hidden number shows.
    async fn suggestions(
        self,
        bot: &Bot,
        asker: &Asker,
        table: &Table,
        call: &Call,
    ) -> Result<Vec<Suggestion>, Failure> {
        let binder = &table.binder;
        let names = |wanted: &dyn Fn(&Listing<'_>) -> bool| {
            binder.all_listings().filter(wanted).map(|listing| (slug(listing.name), None)).collect()
        };
        let plain = |names: &[&str]| names.iter().map(|&name| (name.to_owned(), None)).collect::<Vec<_>>();
        Ok(match self {
            Self::Weapons => names(&|listing| listing.kind == Kind::Weapon),
            Self::DeathwatchTargets => {
                names(&|listing| listing.kind == Kind::Target && !listing.is_wfrp3_target())
            }
            Self::Wfrp3Targets => {
                [names(&|listing| listing.is_wfrp3_target()), plain(&["toughness 4 soak 2 threshold 12"])]
                    .concat()
            }
            Self::Cards => names(&|listing| listing.kind == Kind::Card),
            Self::Everything => names(&|_| true),
            Self::Homebrew => names(&|listing| listing.is_homebrew),
            Self::Stances => plain(&["c3", "c2", "c1", "neutral", "r1", "r2", "r3"]),
            Self::Presets | Self::OwnPresets => {
                let presets =
                    binder.all_presets().filter(|preset| self == Self::Presets || !preset.is_built_in());
                let default = (call.command == "config use")
                    .then(|| ("default".to_owned(), Some("Drop the choice made here".to_owned())));
                presets.map(|preset| (preset.name.clone(), preset.about.clone())).chain(default).collect()
            }
            Self::Changes => {
                let values = |&option: &RuleOption| {
                    option
                        .values()
                        .into_iter()
                        .map(move |(value, help)| (format!("{option}={value}"), Some(help.to_owned())))
                };
                let presets = binder
                    .all_presets()
                    .filter(|_| call.has("versus"))
                    .map(|preset| (format!("rules={}", preset.name), preset.about.clone()));
                presets.chain(RuleOption::ALL.iter().flat_map(values)).collect()
            }
            Self::Characters => {
                let own = bot
                    .store
                    .characters(asker.server, asker.user)
                    .await?
                    .into_iter()
                    .map(|character| (character.name, None));
                own.chain((call.command == "character use").then(|| ("none".to_owned(), None))).collect()
            }
        })
    }
}

async fn choices(bot: &Bot, typing: &CommandInteraction) -> Result<Vec<AutocompleteChoice>, Failure> {
    let (call, asker) = (commands::call(&typing.data), Asker::from(typing));
    let Some((focused, source)) = typing
        .data
        .autocomplete()
        .and_then(|focused| Source::of(&call.command, focused.name).map(|source| (focused, source)))
    else {
        return Ok(Vec::new());
    };
    let table = asker.table(bot).await?;
    if !table.is_gm && (call.command.starts_with("config ") || source == Source::Homebrew) {
        return Ok(Vec::new());
    }

    // In a list, only the last item is being typed.
    let gaps: &[char] = match focused.name {
        "with" | "versus" => &[' ', '|'],
        "weapons" | "targets" => &[','],
        _ => &[],
    };
    let (done, partial) = focused.value.split_at(focused.value.rfind(gaps).map_or(0, |gap| gap + 1));
    let partial = text::key(partial);
    let call = if focused.name == "versus" { call } else { call.without(&["versus"]) };
    let mut found = source.suggestions(bot, &asker, &table, &call).await?;
    found.retain(|(value, _)| text::key(value).contains(&partial));
    found.sort_by_key(|(value, _)| !text::key(value).starts_with(&partial));
    let whole = found
        .into_iter()
        .map(|(value, help)| (format!("{done}{value}"), help))
        .filter(|(value, _)| value.chars().count() <= CHOICE_CHARS);
    let choice = |(value, help): Suggestion| {
        AutocompleteChoice::new(
            clip(&help.map_or(value.clone(), |help| format!("{value} · {help}")), CHOICE_CHARS),
            value,
        )
    };
    Ok(whole.take(MOST_CHOICES).map(choice).collect())
}

/// Suggestions cannot be deferred, so a slow or broken database means none.
pub async fn answer(bot: &Bot, typing: &CommandInteraction) -> CreateAutocompleteResponse {
    let choices = tokio::time::timeout(PATIENCE, choices(bot, typing)).await;
    CreateAutocompleteResponse::new().set_choices(choices.ok().and_then(Result::ok).unwrap_or_default())
}

/// poise says nothing to an option that this release does not complete.
pub async fn answer_if_stale(bot: &Bot, typing: &CommandInteraction) {
    let call = commands::call(&typing.data);
    let is_completed = |name: &str| {
        Source::of(&call.command, name).is_some() && call.known_options().iter().any(|known| known == name)
    };
    if !typing.data.autocomplete().is_some_and(|focused| is_completed(focused.name)) {
        let exchange =
            Exchange { bot, id: typing.id, application_id: typing.application_id, token: &typing.token };
        if let Err(error) = exchange.acknowledge(Callback::Choices, json!({ "choices": [] }), &[]).await {
            tracing::warn!("suggestions were not delivered: {error}");
        }
    }
}
