//! Hands each interaction to `app` as a gesture, and sees that it is answered.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::bot::Bot;
use super::completion::Completion;
use super::connection::{Admission, Claim, Exchange, Input, Interaction, PATIENCE};
use super::slash;
use crate::app::{Asker, Gesture};
use crate::failure::Failure;
use crate::limits;
use crate::table::Call;

/// Commands that only read. They need no claim, so they are answered while writes wait.
const READING: [&str; 6] = ["help", "lookup", "rules", "odds", "advise", "history"];

/// The handler runs on `workers`, so that nothing it does can hold up the gateway or an acknowledgement.
pub async fn on_interaction(bot: Arc<Bot>, workers: Handle, interaction: Box<Interaction>) {
    let Interaction { reply_to, is_kept_private, content } = *interaction;
    let exchange = Exchange { rest: &bot.rest, metrics: &bot.metrics, reply_to, is_kept_private };
    if exchange.reply_to.is_typing() {
        if bot.rest.availability.ban().is_some() {
            return;
        }
        // Suggestions cannot be deferred, so a slow or broken database means none.
        let mut work = workers.spawn(suggest(Arc::clone(&bot), content));
        let found = timeout(PATIENCE, &mut work).await.ok().and_then(|done| done.ok()?.ok());
        work.abort();
        return exchange.suggest(&found.unwrap_or_default()).await;
    }
    let name = match &content {
        Ok((_, Input::Command(command) | Input::Typing(command))) => command.name.clone(),
        Ok((_, Input::Press(press))) => press.name().to_owned(),
        Ok((_, Input::Message(command, _))) => command.to_string(),
        Err(_) => "an interaction".to_owned(),
    };
    let Some(admission) = admit(&bot, &exchange, &name).await else { return };
    let deferral = content.as_ref().map(|(asker, _)| asker.deferral.clone()).unwrap_or_default();
    let work = workers.spawn({
        let bot = Arc::clone(&bot);
        #[cfg(debug_assertions)]
        let panics = bot.settings.panic_on.as_ref() == Some(&name);
        async move {
            #[cfg(debug_assertions)]
            assert!(!panics, "panic_on is set");
            let (asker, input) = content?;
            let gesture = Box::pin(gesture(&bot, &asker, input)).await?;
            bot.app.answer(&asker, &gesture).await
        }
    });
    let work = AbortOnDropHandle::new(work);
    let answer = async {
        let done = work.await.unwrap_or_else(|panic| Err(Failure::Fault(panic.into())));
        done.unwrap_or_else(|failure| bot.app.explained(&name, failure).into())
    };
    exchange.answer(&name, admission, &deferral, answer).await;
}

async fn admit(bot: &Bot, exchange: &Exchange<'_>, name: &str) -> Option<Admission> {
    bot.metrics.interactions.count();
    if exchange.is_banned(name) {
        return None;
    }
    if !exchange.reply_to.is_button() && name.split(' ').next().is_some_and(|first| READING.contains(&first))
    {
        return Some(Admission::default());
    }
    let claim = async {
        match bot.app.store.claim(exchange.reply_to.id()).await {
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

async fn gesture(bot: &Bot, asker: &Asker, input: Input) -> Result<Gesture, Failure> {
    Ok(match input {
        Input::Press(press) => Gesture::Press(press),
        Input::Message(command, text) => Gesture::Message(command, text),
        Input::Command(command) | Input::Typing(command) => {
            let file = match &command.attachment {
                Some(attachment) => Some(bot.rest.download(&attachment.url, limits::IMPORT_BYTES).await?),
                None => None,
            };
            Gesture::Command(without_labels(bot, asker, slash::call(&command)).await?, file)
        }
    })
}

async fn suggest(bot: Arc<Bot>, content: anyhow::Result<(Asker, Input)>) -> Result<Vec<Completion>, Failure> {
    let (asker, Input::Typing(command)) = content? else { return Ok(Vec::new()) };
    let call = without_labels(&bot, &asker, slash::call(&command)).await?;
    let found = bot.app.suggest(&asker, &call, &command.focused.unwrap_or_default()).await?;
    Ok(found.into_iter().map(Completion).collect())
}

/// Some clients send a suggestion's label in place of its value. Only a label that we would have
/// offered is read back, so nothing that the user typed is ever dropped.
async fn without_labels(bot: &Bot, asker: &Asker, mut call: Call) -> Result<Call, Failure> {
    for (option, typed) in call.options.clone() {
        let Some(value) = Completion::value_within(&typed) else { continue };
        let offered = bot.app.suggest(asker, &call.clone().with(&option, value), &option).await?;
        if let Some(restored) =
            offered.into_iter().find_map(|suggestion| Completion(suggestion).restore(&typed))
        {
            call = call.with(&option, restored);
        }
    }
    Ok(call)
}
