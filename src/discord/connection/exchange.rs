//! One interaction from start to end: acknowledged once and in time, and answered whatever goes wrong.

use std::pin::pin;
use std::time::Duration;

use serde_json::{Value, json};
use serenity::all::MessageFlags;
use serenity::http::{LightMethod, Route};
use tokio::time::timeout_at;

use super::admission::Admission;
use super::interaction::ReplyTo;
use super::rest::{RequestBody, Rest, RestError, Retry};
use crate::app::{Audience, Deferral, File, Reply, Response};
use crate::discord::completion::Completion;
use crate::discord::metrics::Metrics;
use crate::discord::payload;

/// Discord forgets an interaction that is not acknowledged within this time.
const DEADLINE: Duration = Duration::from_secs(3);

const KEPT_PRIVATE: &str = "Only you see this: the server must add the bot, or allow you Use External Apps";
const LEFT_OUT: &str = "Discord refused this reply's files and buttons";
const UNSURE: &str = "This may not have reached the channel";
const LOST: &str =
    "Discord did not take the answer. What you asked for may have been done, so look before you try again.";

/// Discord's interaction callback types.
#[derive(Clone, Copy)]
enum Callback {
    Message = 4,
    DeferMessage = 5,
    DeferUpdate = 6,
    Update = 7,
    Choices = 8,
    Form = 9,
}

pub struct Exchange<'a> {
    pub rest: &'a Rest,
    pub metrics: &'a Metrics,
    pub reply_to: ReplyTo,
    /// The server makes every reply to this user private.
    pub is_kept_private: bool,
}

impl Exchange<'_> {
    /// Answers with what `work` comes to. If that is slow, first says that an answer is coming, and
    /// drops the work if Discord will not hear of it.
    pub async fn answer(
        &self,
        name: &str,
        admission: Admission,
        deferral: &Deferral,
        work: impl Future<Output = Response>,
    ) {
        let mut work = pin!(async {
            match work.await {
                Response::Reply(reply) if self.is_kept_private && reply.audience == Audience::Channel => {
                    reply.with_note(KEPT_PRIVATE).into()
                }
                answer => answer,
            }
        });
        let sent = async {
            let promised = if let Some(promised) = admission.promised {
                promised
            } else if let Ok(answer) = timeout_at(self.reply_to.patience(), &mut work).await {
                return self.send_at_once(answer, admission.holds_claim).await;
            } else {
                match self.promise(deferral.audience()).await {
                    Err(error) if admission.holds_claim => Box::pin(self.take_over(error)).await?,
                    promised => promised?,
                }
            };
            Box::pin(self.send_late(promised, work.await)).await
        };
        if let Err(error) = sent.await {
            self.metrics.undelivered.count();
            tracing::error!("the reply to {name} was not delivered: {:#}", anyhow::Error::from(error));
        }
    }

    pub async fn suggest(&self, suggestions: &[Completion]) {
        if let Err(error) = self.acknowledge(Callback::Choices, Completion::payload(suggestions), &[]).await {
            tracing::warn!("suggestions were not delivered: {error}");
        }
    }

    async fn acknowledge(&self, callback: Callback, data: Value, files: &[File]) -> Result<(), RestError> {
        let route =
            Route::InteractionResponse { interaction_id: self.reply_to.id, token: &self.reply_to.token };
        let mut payload = json!({ "type": callback as u8 });
        if !data.is_null() {
            payload["data"] = data;
        }
        let retry = Retry::Before(self.reply_to.received + DEADLINE);
        self.rest.send(LightMethod::Post, route, RequestBody::Json(&payload, files), retry).await.map(drop)
    }

    /// Says that an answer which is not ready yet is coming.
    pub(super) async fn promise(&self, audience: Audience) -> Result<Audience, RestError> {
        self.metrics.deferred.count();
        self.defer(audience).await.map(|()| audience)
    }

    async fn defer(&self, promised: Audience) -> Result<(), RestError> {
        match promised {
            Audience::Replace => self.acknowledge(Callback::DeferUpdate, Value::Null, &[]).await,
            _ => {
                self.acknowledge(
                    Callback::DeferMessage,
                    json!({ "flags": payload::flags(promised).bits() }),
                    &[],
                )
                .await
            }
        }
    }

    async fn send_at_once(&self, answer: Response, holds_claim: bool) -> Result<(), RestError> {
        let promised = match self.open_with(&answer).await {
            Err(error) if holds_claim => Some(Box::pin(self.take_over(error)).await?),
            opened => opened?,
        };
        match (promised, answer) {
            (Some(promised), answer) => Box::pin(self.send_late(promised, answer)).await,
            (None, Response::Reply(reply)) => Box::pin(self.send_more(reply)).await,
            (None, Response::Form(_)) => Ok(()),
        }
    }

    /// Acknowledges with the answer itself, or else with a deferral, whose audience it returns.
    async fn open_with(&self, answer: &Response) -> Result<Option<Audience>, RestError> {
        let reply = match answer {
            Response::Form(form) => {
                return self.acknowledge(Callback::Form, payload::form(form), &[]).await.map(|()| None);
            }
            Response::Reply(reply) => reply,
        };
        if !reply.hides_options {
            let callback =
                if reply.audience == Audience::Replace { Callback::Update } else { Callback::Message };
            match self
                .acknowledge(callback, payload::message(reply, payload::flags(reply.audience)), &reply.files)
                .await
            {
                // A deferral is small, and buys the time for a slow upload or a plainer reply.
                Err(error) if error.may_be_the_payloads() => {
                    tracing::warn!("a reply is deferred: {error}");
                    return match self.defer(reply.audience).await {
                        // The upload got through after all.
                        Err(second) if second.is_already_acknowledged() && error.is_timeout() => Ok(None),
                        deferred => deferred.map(|()| Some(reply.audience)),
                    };
                }
                sent => return sent.map(|()| None),
            }
        }
        self.defer(Audience::Private).await.map(|()| Some(Audience::Private))
    }

    async fn send_late(&self, promised: Audience, answer: Response) -> Result<(), RestError> {
        let reply = match answer {
            Response::Form(_) => Reply::new(
                Audience::Private,
                "The bot was too slow to open the form. Press the button again.",
            ),
            Response::Reply(reply) => reply,
        };
        if reply.hides_options && promised == Audience::Channel {
            tracing::error!("a command was deferred in public, though its options were to be hidden");
        }
        // An edit pings nobody.
        let fits = match (promised, reply.audience) {
            (Audience::Channel, audience) => audience == promised && reply.pings.is_none(),
            (Audience::Private, audience) => audience != Audience::Channel,
            (Audience::Replace, audience) => audience == promised,
        };
        if fits {
            self.fill_in(&reply).await?;
        } else {
            self.send_apart(promised, &reply).await?;
        }
        self.send_more(reply).await
    }

    /// The deferral fixed who sees the first message, and until that is filled in, a follow-up would
    /// take its place. So a private answer never goes into a public one.
    async fn send_apart(&self, promised: Audience, reply: &Reply) -> Result<(), RestError> {
        if promised == Audience::Replace {
            return self.follow_up(reply).await;
        }
        let is_public = reply.audience == Audience::Channel;
        let pointer = if is_public { "Answered below." } else { "Answered privately." };
        self.fill_in(&Reply::new(promised, pointer)).await?;
        let sent = self.follow_up(reply).await;
        if sent.is_err() {
            let stand_by = match promised {
                Audience::Private => reply.bare().with_note(UNSURE),
                _ => Reply::new(promised, LOST),
            };
            self.edit(&stand_by).await?;
        } else if is_public && let Err(error) = self.delete().await {
            tracing::warn!("a placeholder was not deleted: {error}");
        }
        sent
    }

    /// Puts something in the place of "thinking…": the reply if Discord takes it, or else less and less.
    async fn fill_in(&self, reply: &Reply) -> Result<(), RestError> {
        let refusal = match self.edit(reply).await {
            Err(error) if !error.is_expired() => error,
            done => return done,
        };
        tracing::warn!("an edit failed, so a plainer reply is tried: {refusal}");
        let is_whole = reply.files.is_empty() && reply.rows.is_empty();
        let bare = if is_whole { reply.bare() } else { reply.bare().with_note(LEFT_OUT) };
        if self.edit(&bare).await.is_err() && self.follow_up(&bare).await.is_err() {
            self.follow_up(&Reply::new(Audience::Private, LOST)).await?;
        }
        Ok(())
    }

    async fn send_more(&self, reply: Reply) -> Result<(), RestError> {
        for later in &reply.more {
            self.follow_up(later).await?;
        }
        Ok(())
    }

    async fn edit(&self, reply: &Reply) -> Result<(), RestError> {
        let ReplyTo { application_id, ref token, .. } = self.reply_to;
        let route = Route::WebhookOriginalInteractionResponse { application_id, token };
        let body = RequestBody::Json(&payload::message(reply, MessageFlags::empty()), &reply.files);
        self.rest.send(LightMethod::Patch, route, body, Retry::Freely).await.map(drop)
    }

    async fn delete(&self) -> Result<(), RestError> {
        let ReplyTo { application_id, ref token, .. } = self.reply_to;
        let route = Route::WebhookOriginalInteractionResponse { application_id, token };
        self.rest.send(LightMethod::Delete, route, RequestBody::None, Retry::Freely).await.map(drop)
    }

    async fn follow_up(&self, reply: &Reply) -> Result<(), RestError> {
        let ReplyTo { application_id, ref token, .. } = self.reply_to;
        let route = Route::WebhookFollowupMessages { application_id, token };
        let flags = payload::flags(Audience::private_if(reply.audience != Audience::Channel));
        let body = RequestBody::Json(&payload::message(reply, flags), &reply.files);
        self.rest.send(LightMethod::Post, route, body, Retry::IfTurnedAway).await.map(drop)
    }
}
