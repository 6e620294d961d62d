//! Whether an interaction may be acted on: by one process, once, and only if it can still be answered.

use std::pin::pin;

use serde::Deserialize;
use serenity::all::MessageFlags;
use serenity::http::{LightMethod, Route};
use tokio::time::timeout_at;

use super::exchange::Exchange;
use super::rest::{RequestBody, RestError, Retry};
use crate::app::Audience;

/// What came of asking the database for the right to act.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    Won,
    Lost,
    /// The database takes no writes, so it will take no change either.
    Unrecorded,
}

/// Leave to run the handler.
#[derive(Default)]
pub struct Admission {
    /// Who has been told already that an answer is coming.
    pub(super) promised: Option<Audience>,
    pub(super) holds_claim: bool,
}

impl Exchange<'_> {
    /// For what may change something. If there is any doubt that Discord will take the answer, it is
    /// acknowledged first. That is in private, since nobody has yet looked at whether its options are secret.
    pub async fn admit(&self, name: &str, claim: impl Future<Output = Claim>) -> Option<Admission> {
        let mut claim = pin!(claim);
        let (claim, deferred) = match timeout_at(self.reply_to.patience(), &mut claim).await {
            Ok(Claim::Lost) => (Claim::Lost, None),
            Ok(claim) if self.reply_to.is_fresh() && !self.rest.availability.is_failing() => (claim, None),
            Ok(claim) => {
                // A button can be acknowledged without showing anything.
                let audience = if self.reply_to.is_button() { Audience::Replace } else { Audience::Private };
                (claim, Some(self.promise(audience).await))
            }
            Err(_) => tokio::join!(claim, async { Some(self.promise(Audience::Private).await) }),
        };
        if claim == Claim::Lost {
            self.metrics.repeated.count();
            tracing::warn!("{name} was delivered twice, as {}, and is not done again", self.reply_to.id);
            return None;
        }
        let holds_claim = claim == Claim::Won;
        let promised = match deferred {
            Some(Err(error)) if holds_claim => self.take_over(error).await.map(Some),
            other => other.transpose(),
        };
        match promised {
            Ok(promised) if !self.is_banned(name) => Some(Admission { promised, holds_claim }),
            Ok(_) => None,
            Err(error) => {
                self.metrics.dropped.count();
                let error = anyhow::Error::from(error);
                tracing::warn!("{name} cannot be answered, so it is not done: {error:#}");
                None
            }
        }
    }

    /// If so, the interaction is dropped.
    pub fn is_banned(&self, name: &str) -> bool {
        let is_banned = self.rest.availability.ban().is_some();
        if is_banned {
            self.metrics.dropped.count();
            tracing::debug!("{name} is not done, as Discord has banned the bot's requests");
        }
        is_banned
    }

    /// A process that waits long for the database defers before it learns that the claim is ours.
    /// If that is why our acknowledgement was refused, its "thinking…" is ours to fill in.
    pub(super) async fn take_over(&self, refusal: RestError) -> Result<Audience, RestError> {
        #[derive(Deserialize)]
        struct Message {
            flags: MessageFlags,
        }
        if !refusal.is_already_acknowledged() {
            return Err(refusal);
        }
        let (application_id, token) = (self.reply_to.application_id, &*self.reply_to.token);
        let route = Route::WebhookOriginalInteractionResponse { application_id, token };
        let body = self.rest.send(LightMethod::Get, route, RequestBody::None, Retry::Freely).await;
        match body.ok().and_then(|body| serde_json::from_slice(&body).ok()) {
            Some(Message { flags }) if flags.contains(MessageFlags::LOADING | MessageFlags::EPHEMERAL) => {
                Ok(Audience::Private)
            }
            _ => Err(refusal),
        }
    }
}
