//! The bot's settings: built-in defaults, then a file, then the environment.

use std::net::SocketAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use config::{Config, Environment, File, FileFormat};
use reqwest::Url;
use serde::Deserialize;

/// Not `Debug`: it holds the token, and perhaps a password.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    discord_token: Option<String>,
    database_url: Option<String>,
    discord_api_url: Option<String>,
    discord_gateway_url: Option<String>,
    pub log: String,
    pub odds_at_once: NonZeroUsize,
    pub odds_seconds: u64,
    pub cached_servers: usize,
    pub health_address: Option<SocketAddr>,
    shards: Option<String>,
    shard_count: Option<NonZeroU32>,
    /// Lets the tests make a command or a button panic. Release builds do not have it.
    #[cfg(debug_assertions)]
    pub panic_on: Option<String>,
    /// Lets the tests have the same dice at every run. Release builds do not have it.
    #[cfg(debug_assertions)]
    pub seed: Option<u64>,
    /// Only worth a warning: Kubernetes, for one, sets `GENERICUS_PORT` for a service of that name.
    #[serde(skip)]
    pub unknown_variables: Vec<String>,
}

/// The settings that a `GENERICUS_` variable can give.
const NAMES: &[&str] = &[
    "discord_token",
    "database_url",
    "discord_api_url",
    "discord_gateway_url",
    "log",
    "odds_at_once",
    "odds_seconds",
    "cached_servers",
    "health_address",
    "shards",
    "shard_count",
    #[cfg(debug_assertions)]
    "panic_on",
    #[cfg(debug_assertions)]
    "seed",
];

pub struct Shards {
    /// The ones that this process runs.
    pub range: RangeInclusive<u32>,
    pub count: u32,
}

impl Settings {
    pub fn load(file: Option<&Path>) -> anyhow::Result<Self> {
        let variables = std::env::vars_os().filter_map(|(name, value)| {
            let name = name.into_string().ok().filter(|name| name.starts_with("GENERICUS_"))?;
            Some((name, value.to_string_lossy().into_owned()))
        });
        let (known, unknown): (config::Map<_, _>, _) =
            variables.partition(|(name, _)| NAMES.contains(&&*name["GENERICUS_".len()..].to_lowercase()));
        let mut config = Config::builder()
            .add_source(File::from_str(include_str!("../../config/settings.toml"), FileFormat::Toml))
            .add_source(Vec::from_iter(file.map(|path| File::from(path).format(FileFormat::Toml))))
            .add_source(Environment::with_prefix("GENERICUS").ignore_empty(true).source(Some(known)));
        for name in ["DISCORD_TOKEN", "DATABASE_URL", "DISCORD_API_URL", "DISCORD_GATEWAY_URL"] {
            config = config.set_override_option(
                name.to_lowercase(),
                std::env::var(name).ok().filter(|value| !value.is_empty()),
            )?;
        }
        let settings = config.build().and_then(Config::try_deserialize).map_err(|error| match error {
            // The parser's message quotes the line, which may hold the token.
            config::ConfigError::FileParse { cause, .. } => {
                anyhow::anyhow!("{}", cause.to_string().lines().next().unwrap_or_default())
            }
            other => other.into(),
        });
        let settings: Self =
            settings.context("A setting is wrong. Check the settings file and the GENERICUS_ variables")?;
        ensure!(
            settings.discord_api_url.is_some() == settings.discord_gateway_url.is_some(),
            "Set both DISCORD_API_URL and DISCORD_GATEWAY_URL, or neither."
        );
        settings.shards(1)?;
        settings.gateway_url()?;
        Ok(Self { unknown_variables: unknown.into_keys().collect(), ..settings })
    }

    pub fn token(&self) -> anyhow::Result<&str> {
        let advice = "Set DISCORD_TOKEN to the token from your application's Bot page at https://discord.com/developers/applications";
        let token =
            self.discord_token.as_deref().with_context(|| format!("There is no token. {advice}"))?.trim();
        ensure!(
            token.chars().all(|c| c.is_ascii_graphic() || c == ' '),
            "The token has characters that no token has. {advice}"
        );
        Ok(token.trim_start_matches("Bot "))
    }

    /// Where REST requests go in place of Discord, without the API's version.
    pub fn api_url(&self) -> anyhow::Result<Option<Url>> {
        let parse = |url: &str| Url::parse(url.trim_end_matches('/').trim_end_matches("/api/v10"));
        self.discord_api_url
            .as_deref()
            .map(parse)
            .transpose()
            .context("DISCORD_API_URL should look like http://127.0.0.1:8080")
    }

    /// Where the gateway is in place of Discord's.
    pub fn gateway_url(&self) -> anyhow::Result<Option<Url>> {
        let parse = |url: &str| {
            let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "ws" | "wss"));
            url.context("DISCORD_GATEWAY_URL should look like ws://127.0.0.1:8080")
        };
        self.discord_gateway_url.as_deref().map(parse).transpose()
    }

    pub fn database_url(&self) -> anyhow::Result<String> {
        if let Some(url) = &self.database_url {
            return Ok(url.clone());
        }
        let advice = "Set DATABASE_URL, as in sqlite:/path/to/genericus.db";
        let folder = dirs::data_dir()
            .with_context(|| format!("This user has no data folder. {advice}"))?
            .join("genericus");
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("Cannot make {}. {advice}", folder.display()))?;
        let path = folder.join("genericus.db").display().to_string();
        tracing::info!("the database is {path}");
        Ok(format!("sqlite:{}", path.replace('%', "%25").replace('?', "%3F").replace('#', "%23")))
    }

    /// With no settings, this process runs all the shards that Discord recommends.
    pub fn shards(&self, recommended: u32) -> anyhow::Result<Shards> {
        let count = self.shard_count.map_or(recommended.max(1), NonZeroU32::get);
        let Some(typed) = &self.shards else { return Ok(Shards { range: 0..=count - 1, count }) };
        let (first, last) = typed.split_once('-').unwrap_or((typed, typed));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if self.shard_count.is_some() && first <= last && last < count => {
                Ok(Shards { range: first..=last, count })
            }
            _ => bail!(
                "Set GENERICUS_SHARDS to a range such as 0-3, and GENERICUS_SHARD_COUNT to the total over all processes, which is above the range."
            ),
        }
    }
}
