//! Suggestions while an option is typed.

use super::asker::Asker;
use super::bot::Bot;
use super::message::Suggestion;
use crate::app::{Call, Table};
use crate::failure::Failure;
use crate::rulebook::{Kind, Listing, RuleOption};
use crate::text::{self, Choice, slug};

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
type Item = (String, Option<String>);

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
    ) -> Result<Vec<Item>, Failure> {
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

/// What could stand in `call`'s option `focused`, best first. None for an option that is not completed.
pub async fn suggest(
    bot: &Bot,
    asker: &Asker,
    call: &Call,
    focused: &str,
) -> Result<Vec<Suggestion>, Failure> {
    let is_known = call.known_options().iter().any(|known| known == focused);
    let Some(source) = Source::of(&call.command, focused).filter(|_| is_known) else { return Ok(Vec::new()) };
    let typed = call.get(focused).unwrap_or_default();
    let table = asker.table(bot).await?;
    if !table.is_gm && (call.command.starts_with("config ") || source == Source::Homebrew) {
        return Ok(Vec::new());
    }

    // In a list, only the last item is being typed.
    let gaps: &[char] = match focused {
        "with" | "versus" => &[' ', '|'],
        "weapons" | "targets" => &[','],
        _ => &[],
    };
    let (done, partial) = typed.split_at(typed.rfind(gaps).map_or(0, |gap| gap + 1));
    let partial = text::key(partial);
    let call = if focused == "versus" { call.clone() } else { call.clone().without(&["versus"]) };
    let mut found = source.suggestions(bot, asker, &table, &call).await?;
    found.retain(|(value, _)| text::key(value).contains(&partial));
    found.sort_by_key(|(value, _)| !text::key(value).starts_with(&partial));
    Ok(found.into_iter().map(|(value, help)| Suggestion { value: format!("{done}{value}"), help }).collect())
}
