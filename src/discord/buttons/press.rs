//! What each button under a roll does.

use std::sync::Arc;

use serenity::all::{
    CreateActionRow, CreateAttachment, CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption,
};

use crate::app::request::Secret;
use crate::app::{Call, Redo, RollResult, Rolled, Table};
use crate::dice::{Die, Fair};
use crate::discord::asker::Asker;
use crate::discord::bot::Bot;
use crate::discord::commands::odds;
use crate::discord::commands::rolls::{self, Origin, already_pressed};
use crate::discord::message::{Action, Answer, Audience, ButtonId, Form, Reply};
use crate::failure::Failure;
use crate::refusal::{Refusal, refuse};
use crate::render;
use crate::rulebook::RulesFile;
use crate::store::StoredRoll;
use crate::text::{self, Choice, capitalised, clip};
use crate::wfrp3::Colour;

const MENU_OPTIONS: usize = 25;

/// A user-installed app may send five follow-ups.
const STEP_MESSAGES: usize = 4;

/// A press on a stored roll, by someone who may press it.
pub struct Press<'a> {
    bot: &'a Bot,
    asker: &'a Asker,
    action: Action,
    roll: StoredRoll,
    /// As it is now, with no character: the stored call already has the roller's options.
    table: Table,
}

impl<'a> Press<'a> {
    pub async fn new(bot: &'a Bot, asker: &'a Asker, action: Action, id: i64) -> Result<Self, Failure> {
        let Some(roll) = bot.store.roll(asker.server, id).await? else {
            refuse!(
                "This button has expired: rolls are kept 30 days, or until their data is deleted. Roll again with the command."
            );
        };
        let table = Table { character: None, ..asker.table(bot).await? };
        let is_players_own =
            roll.is_secret && roll.record.call.get("secret").and_then(Secret::find) == Some(Secret::Me);
        if asker.user != roll.player && (is_players_own || !table.is_gm) {
            refuse!(
                "These buttons answer only to whoever rolled{}.",
                if is_players_own { "" } else { ", and to the GM" }
            );
        }
        Ok(Self { bot, asker, action, roll, table })
    }

    pub async fn answer(&self, input: Option<&str>) -> Result<Answer, Failure> {
        let (store, record) = (&self.bot.store, &self.roll.record);
        if store.was_pressed(self.roll.id, self.action.press()).await? {
            return already_pressed();
        }
        let reply = match (self.action, input) {
            (Action::View, _) => rolls::shown(&self.roll, Audience::Private),
            (Action::Steps, _) => self.steps()?,
            (Action::Reveal, _) => self.reveal().await?,
            (Action::Odds, _) => self.odds().await?,
            (Action::Again, _) => {
                let call = record.first_call.clone().without(&["dice"]);
                let rolled = Table { is_gm: true, ..self.table.clone() }.roll(
                    &call,
                    Fair::new(None),
                    Redo::default(),
                )?;
                self.post(rolled, "Rolled again".to_owned(), None).await?
            }
            (Action::Fate, _) if record.is_fated => {
                refuse!("Fate has rerolled this once, and the second result stands.")
            }
            (Action::Fate, _) => self.amend(self.call(), Redo::default(), "Fate rerolls it").await?,
            (Action::Dodge, None) => return Ok(Answer::Form(self.dodge_form())),
            (Action::Dodge, Some(value)) => {
                self.amend(
                    self.call().with("dodge", value),
                    self.same_dice(None),
                    "The target tries to Dodge",
                )
                .await?
            }
            (Action::AddDie, None) => {
                let colours = Colour::ALL.iter().map(|colour| {
                    CreateSelectMenuOption::new(capitalised(colour.name()), colour.name())
                        .description(colour.help())
                });
                self.menu("Which die is added? The others stand.", colours.collect())
            }
            (Action::AddDie, Some(colour)) => self.add_die(Colour::read(colour)?).await?,
            (Action::ChangeSpend, None) => self.spends()?,
            (Action::ChangeSpend, Some(key)) => {
                self.amend(self.call(), self.same_dice(Some(key)), "The same dice, spent another way").await?
            }
        };
        Ok(reply.into())
    }

    /// The roll's call, for an amendment: its faces now come from the record, and what is revealed stays so.
    fn call(&self) -> Call {
        self.roll.record.call.clone().without(if self.roll.is_secret {
            &["dice"]
        } else {
            &["dice", "secret"]
        })
    }

    fn same_dice(&self, spend: Option<&str>) -> Redo {
        let dice = self.roll.record.dice.iter().map(|(purpose, sides, face)| Die {
            purpose: purpose.clone(),
            sides: *sides,
            face: *face,
            fresh: false,
        });
        Redo { standing: dice.collect(), spend: spend.map(str::to_owned) }
    }

    /// Under the rules that the roll was made with, whatever the server has changed since.
    fn table_then(&self, is_gm: bool) -> Result<Table, Refusal> {
        let binder = RulesFile(self.roll.record.rules.clone()).alone()?;
        Ok(Table { is_gm, ..Table::new(Arc::new(binder), []) })
    }

    fn reread(&self, call: &Call, redo: Redo) -> Result<Rolled, Refusal> {
        self.table_then(true)?.roll(call, Fair::new(None), redo)
    }

    async fn post(&self, rolled: Rolled, change: String, spend: Option<String>) -> Result<Reply, Failure> {
        let rolled = Rolled { character: self.roll.record.character.clone(), ..rolled };
        rolls::post(
            self.bot,
            self.asker,
            &rolled,
            Some(Origin { roll: &self.roll, action: self.action, change, spend }),
        )
        .await
    }

    async fn amend(&self, call: Call, redo: Redo, change: &str) -> Result<Reply, Failure> {
        let record = &self.roll.record;
        let (spend, is_entered) = (redo.spend.clone(), record.is_entered && !redo.standing.is_empty());
        let rolled = Rolled { is_entered, ..self.reread(&call, redo)? };
        self.post(rolled, format!("{change}. Before: {}", record.verdict), spend).await
    }

    async fn add_die(&self, colour: Colour) -> Result<Reply, Failure> {
        let mut call = self.call();
        if let RollResult::Check(setup, _) = self.reread(&call, self.same_dice(None))?.result
            && let Some(action) = setup.check.action
        {
            // With a green die added to red ones, the card must not turn over.
            call = call.with("side", action.side.name());
        }
        let extra = format!("{} 1 {colour}", text::plain(call.get("extra").unwrap_or_default()));
        self.amend(call.with("extra", extra), self.same_dice(None), &format!("A {colour} die is added")).await
    }

    fn spends(&self) -> Result<Reply, Refusal> {
        let redo = self.same_dice(self.roll.record.spend.as_deref());
        let RollResult::Check(setup, roll) = self.reread(&self.call(), redo)?.result else {
            refuse!("Only a WFRP3 roll has a spend.")
        };
        let options = setup.check.other_spends(&roll, MENU_OPTIONS).into_iter().map(|(spend, lines)| {
            let (outcome, bought) = render::spend_summary(&setup.check, &spend, &lines);
            CreateSelectMenuOption::new(clip(&outcome, 100), spend.key()).description(clip(&bought, 100))
        });
        match options.collect::<Vec<_>>() {
            none if none.is_empty() => refuse!("These dice can be spent in no other way."),
            options => Ok(self.menu("The other spends of these dice, best first:", options)),
        }
    }

    fn menu(&self, prompt: &str, options: Vec<CreateSelectMenuOption>) -> Reply {
        let menu = CreateSelectMenu::new(
            ButtonId::Roll(self.action, self.roll.id).to_string(),
            CreateSelectMenuKind::String { options },
        );
        Reply { rows: vec![CreateActionRow::SelectMenu(menu)], ..Reply::new(Audience::Private, prompt) }
    }

    fn dodge_form(&self) -> Form {
        Form {
            id: ButtonId::Roll(Action::Dodge, self.roll.id),
            title: "Dodge".to_owned(),
            label: "What does the target need to Dodge?".to_owned(),
            placeholder: "40".to_owned(),
        }
    }

    fn steps(&self) -> Result<Reply, Refusal> {
        let record = &self.roll.record;
        if record.is_hidden && !self.table.is_gm {
            refuse!("The target is hidden, so only the GM can see these steps.");
        }
        let Some(steps) = &record.steps else {
            return Ok(Reply::new(Audience::Private, record.content.clone()));
        };
        Ok(match render::split_up(steps, STEP_MESSAGES) {
            Some(mut messages) => {
                Reply { more: messages.split_off(1), ..Reply::new(Audience::Private, messages.concat()) }
            }
            None => Reply {
                files: vec![CreateAttachment::bytes(steps.clone(), "steps.txt")],
                ..Reply::new(Audience::Private, render::escaped(&clip(&record.verdict, 300)))
            },
        })
    }

    async fn reveal(&self) -> Result<Reply, Failure> {
        if !self.bot.store.reveal(self.roll.id).await? {
            refuse!("That roll has been revealed already.");
        }
        let roll = StoredRoll { is_secret: false, record: self.roll.record.clone(), ..self.roll };
        Ok(rolls::signed(rolls::shown(&roll, Audience::Channel), &roll, self.asker.user))
    }

    async fn odds(&self) -> Result<Reply, Failure> {
        let table = self.table_then(self.table.is_gm)?;
        let mut reply = odds::answer(self.bot, self.asker.user, table, self.roll.record.call.odds()).await?;
        if self.roll.is_secret {
            reply.audience = Audience::Private;
        }
        // Only what the channel sees must not come twice.
        if reply.audience == Audience::Channel
            && !self.bot.store.press(self.roll.id, self.action.press()).await?
        {
            return already_pressed();
        }
        Ok(reply)
    }
}
