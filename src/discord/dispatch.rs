//! Sends each interaction to its handler, and turns whatever comes of that into an answer.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::asker::Asker;
use super::bot::Bot;
use super::connection::{Admission, Claim, Deferral, Exchange, Gesture, Interaction, PATIENCE, Sender};
use super::message::{Answer, Audience, Completion, Reply};
use super::{autocomplete, buttons, commands, slash};
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::render;
use crate::store::Overtaken;
use crate::table::Call;

/// How often a step of a fight is tried when another process keeps storing one first.
const MOST_RETRIES: usize = 200;

/// Commands that only read. They need no claim, so they are answered while writes wait.
const READING: [&str; 6] = ["help", "lookup", "rules", "odds", "advise", "history"];

/// The handler runs on `workers`, so that nothing it does can hold up the gateway or an acknowledgement.
pub async fn on_interaction(bot: Arc<Bot>, workers: Handle, interaction: Box<Interaction>) {
    let Interaction { ticket, is_kept_private, content } = *interaction;
    let exchange = Exchange { rest: &bot.rest, metrics: &bot.metrics, ticket, is_kept_private };
    if exchange.ticket.is_typing() {
        if bot.rest.standing.ban().is_some() {
            return;
        }
        // Suggestions cannot be deferred, so a slow or broken database means none.
        let mut work = workers.spawn(suggest(Arc::clone(&bot), content));
        let found = timeout(PATIENCE, &mut work).await.ok().and_then(|done| done.ok()?.ok());
        work.abort();
        return exchange.suggest(&found.unwrap_or_default()).await;
    }
    let name = match &content {
        Ok((_, Gesture::Command(command) | Gesture::Typing(command))) => command.name.clone(),
        Ok((_, Gesture::Press(press))) => buttons::name(press).to_owned(),
        Err(_) => "an interaction".to_owned(),
    };
    let Some(admission) = admit(&bot, &exchange, &name).await else { return };
    let deferral = Deferral::default();
    let work = workers.spawn({
        let (bot, deferral) = (Arc::clone(&bot), deferral.clone());
        #[cfg(debug_assertions)]
        let panics = bot.settings.panic_on.as_ref() == Some(&name);
        async move {
            #[cfg(debug_assertions)]
            assert!(!panics, "panic_on is set");
            let (sender, gesture) = content?;
            let asker = Asker::new(sender, deferral);
            for _ in 0..MOST_RETRIES {
                match handle(&bot, &asker, &gesture).await {
                    // Nothing was stored and nobody saw the dice, so it starts again from how things now stand.
                    Err(Failure::Fault(fault)) if fault.is::<Overtaken>() => {}
                    done => return done,
                }
            }
            refuse!("The fight kept changing meanwhile, so nothing was done. Try again.")
        }
    });
    let work = AbortOnDropHandle::new(work);
    let answer = async {
        let done = work.await.unwrap_or_else(|panic| Err(Failure::Fault(panic.into())));
        done.unwrap_or_else(|failure| explained(&bot, &name, failure).into())
    };
    exchange.answer(&name, admission, &deferral, answer).await;
}

async fn admit(bot: &Bot, exchange: &Exchange<'_>, name: &str) -> Option<Admission> {
    bot.metrics.interactions.count();
    if exchange.is_banned(name) {
        return None;
    }
    if !exchange.ticket.is_button() && name.split(' ').next().is_some_and(|first| READING.contains(&first)) {
        return Some(Admission::default());
    }
    let claim = async {
        match bot.store.claim(exchange.ticket.id()).await {
            Ok(true) => Claim::Won,
            Ok(false) => Claim::Lost,
            Err(error) => {
                tracing::warn!("{name} could not be claimed: {error}");
                Claim::Unrecorded
            }
        }
    };
    Box::pin(exchange.admit(name, claim)).await
}

async fn handle(bot: &Bot, asker: &Asker, gesture: &Gesture) -> Result<Answer, Failure> {
    match gesture {
        Gesture::Press(press) => Box::pin(buttons::answer(bot, asker, press)).await,
        Gesture::Command(command) | Gesture::Typing(command) => {
            let call = Box::pin(without_labels(bot, asker, slash::call(command))).await?;
            Box::pin(commands::answer(bot, asker, &call, command.attachment.as_ref())).await.map(Answer::from)
        }
    }
}

async fn suggest(
    bot: Arc<Bot>,
    content: anyhow::Result<(Sender, Gesture)>,
) -> Result<Vec<Completion>, Failure> {
    let (sender, Gesture::Typing(command)) = content? else { return Ok(Vec::new()) };
    let asker = Asker::new(sender, Deferral::default());
    let call = without_labels(&bot, &asker, slash::call(&command)).await?;
    autocomplete::suggest(&bot, &asker, &call, &command.focused.unwrap_or_default()).await
}

/// Some clients send a suggestion's label in place of its value. Only a label that we would have
/// offered is read back, so nothing that the user typed is ever dropped.
async fn without_labels(bot: &Bot, asker: &Asker, mut call: Call) -> Result<Call, Failure> {
    for (option, typed) in call.options.clone() {
        let Some(value) = Completion::value_within(&typed) else { continue };
        let offered = autocomplete::suggest(bot, asker, &call.clone().with(&option, value), &option).await?;
        if let Some(restored) = offered.iter().find_map(|suggestion| suggestion.restore(&typed)) {
            call = call.with(&option, restored);
        }
    }
    Ok(call)
}

/// A refusal says what to change. A fault is logged, and the user is given only a reference to it.
fn explained(bot: &Bot, name: &str, failure: Failure) -> Reply {
    let fault = match failure {
        Failure::Refused(refusal) => {
            bot.metrics.refused.count();
            return Reply::of(Audience::Private, &render::refusal(&refusal));
        }
        Failure::Fault(fault) => fault,
    };
    bot.metrics.faults.count();
    let reference = format!("{:08x}", rand::random::<u32>());
    tracing::error!("{name} failed, reference {reference}: {fault:#}");
    let cause = if fault.is::<sqlx::Error>() {
        "The bot cannot use its database just now, so it does not know this server's rules and cannot confirm a change."
    } else {
        "The bot failed, and the fault is not yours."
    };
    let advice = format!("Try again; if it goes on, give whoever hosts it the reference `{reference}`.");
    Reply::new(Audience::Private, format!("{cause} {advice}"))
}
