//! Registering the slash commands, when those that Discord has are different.

use std::collections::BTreeSet;

use anyhow::Context;
use serde::Deserialize;
use serde_json::Value;
use serenity::all::ApplicationId;
use serenity::http::{LightMethod, Route};

use super::rest::{RequestBody, Rest};

/// What we declare of a command, an option or a choice. Discord adds fields, and leaves out empty ones.
#[derive(Deserialize, PartialEq)]
struct Declared {
    name: String,
    #[serde(rename = "type")]
    kind: Option<u8>,
    description: Option<String>,
    value: Option<Value>,
    required: Option<bool>,
    autocomplete: Option<bool>,
    min_value: Option<f64>,
    max_value: Option<f64>,
    min_length: Option<u16>,
    max_length: Option<u16>,
    default_member_permissions: Option<String>,
    nsfw: Option<bool>,
    options: Option<Vec<Declared>>,
    choices: Option<Vec<Declared>>,
    channel_types: Option<BTreeSet<u8>>,
    integration_types: Option<BTreeSet<u8>>,
    contexts: Option<BTreeSet<u8>>,
}

impl Declared {
    fn fill_in_defaults(&mut self) {
        self.kind.get_or_insert(1);
        self.description.get_or_insert_default();
        self.required.get_or_insert_default();
        self.autocomplete.get_or_insert_default();
        self.nsfw.get_or_insert_default();
        self.channel_types.get_or_insert_default();
        let inner =
            self.options.get_or_insert_default().iter_mut().chain(self.choices.get_or_insert_default());
        inner.for_each(Self::fill_in_defaults);
    }

    fn all(commands: &Value) -> Option<Vec<Self>> {
        let mut all = Vec::<Self>::deserialize(commands).ok()?;
        all.iter_mut().for_each(Self::fill_in_defaults);
        all.sort_by(|one, other| one.name.cmp(&other.name));
        Some(all)
    }
}

pub async fn register(rest: &Rest, application_id: ApplicationId, commands: &Value) -> anyhow::Result<()> {
    let route = Route::Commands { application_id };
    let listed = rest.insist(LightMethod::Get, route, RequestBody::None).await.ok();
    let registered = listed.and_then(|body| Declared::all(&serde_json::from_slice(&body).ok()?));
    if registered.is_some() && registered == Declared::all(commands) {
        return Ok(());
    }
    rest.insist(LightMethod::Put, route, RequestBody::Json(commands, &[])).await.context(
        "Discord refused the slash commands. On the application's Installation page, turn on both User Install and Guild Install, and start again",
    )?;
    tracing::info!("the slash commands are registered");
    Ok(())
}
