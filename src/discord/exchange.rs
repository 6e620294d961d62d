//! One interaction from start to end: acknowledged once and in time, and answered whatever goes wrong.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use serde_json::{Value, json};
use serenity::all::{ApplicationId, CreateAttachment, InteractionId, MessageFlags};
use serenity::http::{LightMethod, Route};

use super::Bot;
use super::reply::{Answer, Audience, Reply};
use super::rest::{Body, RestError};
use crate::failure::Failure;
use crate::render;

/// Discord allows 3 seconds, which must also cover the way there and a retry.
pub const PATIENCE: Duration = Duration::from_millis(1_500);

/// Discord's interaction callback types.
#[derive(Clone, Copy)]
pub enum Callback {
    Message = 4,
    DeferMessage = 5,
    DeferUpdate = 6,
    Update = 7,
    Choices = 8,
    Form = 9,
}

pub struct Exchange<'a> {
    pub bot: &'a Bot,
    pub id: InteractionId,
    pub application_id: ApplicationId,
    pub token: &'a str,
}

impl Exchange<'_> {
    /// Answers with what `work` comes to. If that is slow, first says that an answer for `expected` is coming.
    pub async fn answer(
        &self,
        name: &str,
        expected: Audience,
        work: impl Future<Output = Result<Answer, Failure>>,
    ) {
        let _under_way = self.bot.under_way.token();
        self.bot.metrics.interactions.count();
        let mut work = pin!(self.guarded(name, work));
        let sent = if let Ok(answer) = tokio::time::timeout(PATIENCE, &mut work).await {
            self.send_at_once(answer).await
        } else {
            self.bot.metrics.deferred.count();
            // The work goes on meanwhile: it may hold a lock that others wait for.
            match tokio::join!(self.defer(expected), work) {
                (Ok(()), answer) => self.send_late(expected, answer).await,
                (failed, _) => failed,
            }
        };
        if let Err(error) = sent {
            self.bot.metrics.undelivered.count();
            tracing::error!("the reply to {name} was not delivered: {:#}", anyhow::Error::from(error));
        }
    }

    /// Turns a refusal, a fault or a panic into a private reply.
    async fn guarded(&self, name: &str, work: impl Future<Output = Result<Answer, Failure>>) -> Answer {
        let work = async {
            #[cfg(debug_assertions)]
            assert!(self.bot.settings.panic_on.as_deref() != Some(name), "panic_on is set");
            work.await
        };
        let fault = match AssertUnwindSafe(work).catch_unwind().await {
            Ok(Ok(answer)) => return answer,
            Ok(Err(Failure::Refused(refusal))) => {
                self.bot.metrics.refused.count();
                return Reply::of(Audience::Private, &render::refusal(&refusal)).into();
            }
            Ok(Err(Failure::Fault(fault))) => fault,
            Err(_) => anyhow::anyhow!("it panicked"),
        };
        self.bot.metrics.faults.count();
        let reference = format!("{:08x}", rand::random::<u32>());
        tracing::error!("{name} failed, reference {reference}: {fault:#}");
        let cause = if fault.is::<sqlx::Error>() {
            "The bot cannot use its database just now, so it does not know this server's rules and cannot confirm a change."
        } else {
            "The bot failed, and the fault is not yours."
        };
        Reply::new(
            Audience::Private,
            format!("{cause} Try again; if it goes on, give whoever hosts it the reference `{reference}`."),
        )
        .into()
    }

    pub async fn acknowledge(
        &self,
        callback: Callback,
        data: Value,
        files: &[CreateAttachment],
    ) -> Result<(), RestError> {
        let route = Route::InteractionResponse { interaction_id: self.id, token: self.token };
        let mut payload = json!({ "type": callback as u8 });
        if !data.is_null() {
            payload["data"] = data;
        }
        match self.bot.rest.send(LightMethod::Post, route, Body::Json(&payload, files)).await {
            Err(error) if !error.is_already_acknowledged() => Err(error),
            _ => Ok(()),
        }
    }

    async fn defer(&self, expected: Audience) -> Result<(), RestError> {
        match expected {
            Audience::Replace => self.acknowledge(Callback::DeferUpdate, Value::Null, &[]).await,
            _ => {
                self.acknowledge(Callback::DeferMessage, json!({ "flags": expected.flags().bits() }), &[])
                    .await
            }
        }
    }

    async fn send_at_once(&self, answer: Answer) -> Result<(), RestError> {
        let reply = match answer {
            Answer::Form(form) => return self.acknowledge(Callback::Form, json!(form), &[]).await,
            Answer::Reply(reply) => reply,
        };
        if reply.hides_options {
            self.defer(Audience::Private).await?;
            return self.send_late(Audience::Private, reply.into()).await;
        }
        let callback = if reply.audience == Audience::Replace { Callback::Update } else { Callback::Message };
        self.acknowledge(callback, reply.payload(reply.audience.flags()), &reply.files).await?;
        self.send_more(reply).await
    }

    async fn send_late(&self, promised: Audience, answer: Answer) -> Result<(), RestError> {
        let reply = match answer {
            Answer::Form(_) => Reply::new(
                Audience::Private,
                "The bot was too slow to open the form. Press the button again.",
            ),
            Answer::Reply(reply) => reply,
        };
        if reply.audience == promised {
            self.edit(&reply).await?;
        } else {
            // The deferral fixed who sees the first message, and until that is filled in, a follow-up
            // would take its place. So a private answer never goes into a public one.
            match promised {
                Audience::Channel => self.edit(&Reply::new(promised, "Answered privately.")).await?,
                Audience::Private => self.edit(&Reply::new(promised, "Answered in the channel.")).await?,
                Audience::Replace => {}
            }
            self.follow_up(&reply).await?;
        }
        self.send_more(reply).await
    }

    async fn send_more(&self, reply: Reply) -> Result<(), RestError> {
        for content in reply.more {
            self.follow_up(&Reply::new(Audience::Private, content)).await?;
        }
        Ok(())
    }

    async fn edit(&self, reply: &Reply) -> Result<(), RestError> {
        let route = Route::WebhookOriginalInteractionResponse {
            application_id: self.application_id,
            token: self.token,
        };
        self.bot
            .rest
            .send(LightMethod::Patch, route, Body::Json(&reply.payload(MessageFlags::empty()), &reply.files))
            .await
            .map(drop)
    }

    async fn follow_up(&self, reply: &Reply) -> Result<(), RestError> {
        let route = Route::WebhookFollowupMessages { application_id: self.application_id, token: self.token };
        self.bot
            .rest
            .send(LightMethod::Post, route, Body::Json(&reply.payload(reply.audience.flags()), &reply.files))
            .await
            .map(drop)
    }
}
