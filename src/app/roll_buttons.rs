//! The buttons under a roll: who may press them, and how each is answered.

use super::asker::Asker;
use super::button_id::{ButtonId, RollButton};
use super::context::App;
use super::edits::{self, already_pressed};
use super::odds;
use super::reply::{Audience, File, Reply, Response};
use super::rolls::{self, Posting, Pressed};
use crate::failure::Failure;
use crate::refusal::{Refusal, refuse};
use crate::render;
use crate::store::{AMENDED, RollRow};
use crate::table::{Amendment, Asked, Claim, Resolution, StoredInputs, Table};
use crate::text::clip;

/// A user-installed app may send five follow-ups.
const STEP_MESSAGES: usize = 4;

/// A press on a stored roll, by someone who may press it.
pub struct RollPress<'a> {
    app: &'a App,
    asker: &'a Asker,
    button: RollButton,
    roll: RollRow,
    table: Table,
}

impl<'a> RollPress<'a> {
    pub async fn new(app: &'a App, asker: &'a Asker, button: RollButton, id: i64) -> Result<Self, Failure> {
        let Some(roll) = app.store.roll(asker.server, id).await? else {
            refuse!(
                "This button has expired: rolls are kept 30 days, or until their data is deleted. Roll again with the command."
            );
        };
        let inputs = &roll.record.inputs;
        let table = asker.table(app).await?;
        let claim = match button {
            RollButton::Amend(amendment) if amendment.is_defence() => Claim::Defence,
            RollButton::Amend(Amendment::Hinder) => Claim::Gm,
            RollButton::Steps => Claim::Steps,
            _ => Claim::Roller,
        };
        let past = roll.record.way_back.as_ref().filter(|_| button == RollButton::Undo);
        let is_for_anyone =
            button == RollButton::MeToo && roll.record.buttons.iter().any(|name| name == button.name());
        if !is_for_anyone && !past.is_some_and(|past| table.may_undo(&past.edits)) {
            if past.is_some() && roll.record.verdict.is_empty() && !table.viewer.acts_for(roll.player) {
                refuse!("That is for whoever made the change, or the GM.");
            }
            table.check_claim(claim, inputs, roll.player, roll.is_secret)?;
        }
        Ok(Self { app, asker, button, roll, table })
    }

    pub async fn answer(&self, input: Option<&str>) -> Result<Response, Failure> {
        if self.app.store.was_pressed(self.roll.id, &self.button.press(self.asker.user)).await? {
            return already_pressed();
        }
        let reply = match self.button {
            RollButton::View if self.is_withdrawn().await? => rolls::shown(&self.roll, Audience::Private)
                .with_note("This roll was undone or changed, and no longer stands"),
            RollButton::View => rolls::shown(&self.roll, Audience::Private),
            RollButton::Steps => self.steps()?,
            RollButton::Reveal => self.reveal().await?,
            RollButton::MeToo => {
                return self.answered(self.table.me_too(self.inputs(), input, self.app.dice())?).await;
            }
            RollButton::Undo => edits::undo(self.app, self.asker, &self.table, &self.roll).await?,
            RollButton::Odds => self.odds().await?,
            RollButton::Again => self.post(self.table.again(self.inputs(), self.app.dice())?).await?,
            RollButton::Amend(amendment) => return self.amend(amendment, input).await,
            RollButton::FollowUp => return self.follow_up(input).await,
        };
        Ok(reply.into())
    }

    fn inputs(&self) -> &StoredInputs {
        &self.roll.record.inputs
    }

    async fn post(&self, resolution: Resolution) -> Result<Reply, Failure> {
        self.asker.deferral.set(Audience::private_if(resolution.secret.is_some()));
        let origin = Pressed { roll: &self.roll, button: self.button };
        let posting = Posting::new(self.asker, &resolution, Some(origin));
        rolls::post(self.app, self.asker, posting, self.table.fight.as_deref()).await
    }

    async fn amend(&self, amendment: Amendment, input: Option<&str>) -> Result<Response, Failure> {
        let past = if self.roll.is_secret { self.inputs().clone() } else { self.inputs().clone().revealed() };
        self.answered(self.table.amend(&past, amendment, input, || self.app.dice())?).await
    }

    async fn answered(&self, asked: Asked<Resolution>) -> Result<Response, Failure> {
        Ok(match asked {
            Asked::Done(resolution) => self.post(resolution).await?.into(),
            Asked::First(question) => Response::asking(ButtonId::Roll(self.button, self.roll.id), question),
        })
    }

    async fn follow_up(&self, input: Option<&str>) -> Result<Response, Failure> {
        if self.is_withdrawn().await? {
            refuse!("That roll was undone or changed, and no longer stands. Use the newest result.");
        }
        Ok(match self.table.follow_up(self.inputs(), input, self.app.dice())? {
            Asked::Done(resolution) => self.post(resolution).await?.into(),
            Asked::First(question) => Response::asking(ButtonId::Roll(self.button, self.roll.id), question),
        })
    }

    fn steps(&self) -> Result<Reply, Refusal> {
        let record = &self.roll.record;
        if !self.table.viewer.sees(record.inputs.hiding()) {
            refuse!("A hidden sheet is in this roll, so only the GM can see its steps.");
        }
        let Some(steps) = &record.steps else {
            refuse!("This roll's message has all its steps.");
        };
        Ok(match render::split_up(steps, STEP_MESSAGES) {
            Some(messages) => {
                let each = messages.into_iter().map(|message| Reply::new(Audience::Private, message));
                each.reduce(Reply::followed_by).expect("there is a first message")
            }
            None => Reply {
                files: vec![File::new(steps.clone(), "steps.txt")],
                ..Reply::new(Audience::Private, render::escaped(&clip(&record.verdict, 300)))
            },
        })
    }

    async fn is_withdrawn(&self) -> Result<bool, Failure> {
        Ok(self.app.store.was_pressed(self.roll.id, AMENDED).await?)
    }

    async fn reveal(&self) -> Result<Reply, Failure> {
        if self.is_withdrawn().await? {
            refuse!("That roll was undone or changed, and no longer stands. Reveal the newest result.");
        }
        if !self.app.store.reveal(self.roll.id).await? {
            refuse!("That roll has been revealed already.");
        }
        let roll = RollRow { is_secret: false, record: self.roll.record.clone(), ..self.roll };
        Ok(rolls::signed(rolls::shown(&roll, Audience::Channel), &roll, self.asker.user))
    }

    async fn odds(&self) -> Result<Reply, Failure> {
        let is_private = self.roll.is_secret || self.inputs().hiding().is_hidden();
        self.asker.deferral.set(Audience::private_if(is_private));
        let table = self.table.as_it_was(self.inputs())?;
        let mut reply =
            odds::answer(self.app, self.asker, table, self.inputs().decisions.call.clone()).await?;
        if self.roll.is_secret {
            reply.audience = Audience::Private;
        }
        // Only what the channel sees must not come twice.
        if reply.audience == Audience::Channel
            && !self.app.store.press(self.roll.id, &self.button.press(self.asker.user)).await?
        {
            return already_pressed();
        }
        Ok(reply)
    }
}
