//! The way in: what someone did, and the answer whatever comes of it.

use super::asker::Asker;
use super::button_id::ButtonId;
use super::commands;
use super::context::App;
use super::forms::{self, MessageCommand};
use super::press::Press;
use super::presses;
use super::reply::{Audience, Reply, Response};
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::store::{DatabaseError, Overtaken};
use crate::table::{Call, Suggestion};

/// How often a step of a fight is tried when another process keeps storing one first.
const MOST_RETRIES: usize = 200;

pub enum Gesture {
    /// With the file that was sent along, if there is one.
    Command(Call, Option<Vec<u8>>),
    Press(Press),
    /// With the text of the message that it was given on.
    Message(MessageCommand, String),
}

impl Press {
    /// What to call it in the log.
    pub fn name(&self) -> &str {
        ButtonId::parse(&self.id).and(self.id.split(':').nth(1)).unwrap_or("button")
    }
}

impl App {
    pub async fn answer(&self, asker: &Asker, gesture: &Gesture) -> Result<Response, Failure> {
        for _ in 0..MOST_RETRIES {
            let done = match gesture {
                Gesture::Press(press) => Box::pin(presses::answer(self, asker, press)).await,
                Gesture::Command(call, _) if forms::is_opened_by(call) => {
                    Box::pin(forms::open(self, asker, call)).await
                }
                Gesture::Command(call, file) => {
                    Box::pin(commands::answer(self, asker, call, file.as_deref())).await.map(Response::from)
                }
                Gesture::Message(command, text) => {
                    Box::pin(forms::on_message(self, asker, *command, text)).await
                }
            };
            // If it was overtaken, nothing was stored and nobody saw the dice, so it starts again from how things now stand.
            if !matches!(&done, Err(Failure::Fault(fault)) if fault.is::<Overtaken>()) {
                self.stars.look_ahead(asker.place(), || asker.table_last_seen(self));
                return done;
            }
        }
        refuse!("The fight kept changing meanwhile, so nothing was done. Try again.")
    }

    /// What could stand in `call`'s option `focused`, best first.
    pub async fn suggest(
        &self,
        asker: &Asker,
        call: &Call,
        focused: &str,
    ) -> Result<Vec<Suggestion>, Failure> {
        Ok(asker.table(self).await?.suggestions(call, focused))
    }

    /// A refusal says what to change. A fault is logged under `name`, and the user is given only a reference to it.
    pub fn explained(&self, name: &str, failure: Failure) -> Reply {
        let fault = match failure {
            Failure::Refused(refusal) => return self.refused(&refusal),
            Failure::Fault(fault) => fault,
        };
        let reference = format!("{:08x}", rand::random::<u32>());
        self.log_fault(&format!("{name} failed, reference {reference}"), &fault);
        let cause = if fault.is::<DatabaseError>() {
            "The bot cannot use its database just now, so it does not know this server's rules and cannot confirm a change."
        } else {
            "The bot failed, and the fault is not yours."
        };
        let advice = format!("Try again; if it goes on, give whoever hosts it the reference `{reference}`.");
        Reply::new(Audience::Private, format!("{cause} {advice}"))
    }
}
