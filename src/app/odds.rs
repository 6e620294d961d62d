//! Odds, worked out and drawn in the queue for costly questions, and the button that shows the rest of them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::reply::{Audience, Button, File, Reply};
use crate::dice::Fair;
use crate::failure::Failure;
use crate::odds::{Budget, Halt};
use crate::refusal::refuse;
use crate::render::{self, Detail, Page};
use crate::store::{NewRoll, RollRow, StoredRoll};
use crate::table::{Calculator, Call, Table};
use crate::text::clip;

/// What a kept page is marked with: for anyone who can see its button, or for the asker alone.
const OPEN: &str = "details";
const PRIVATE: &str = "own-details";

pub async fn answer(app: &App, asker: &Asker, table: Table, call: Call) -> Result<Reply, Failure> {
    let (reply, full) = app.odds.run(asker.user, move |halt| worked_out(&table, &call, halt)).await?;
    let Some(full) = full else { return Ok(reply) };
    Ok(match keep(app, asker, &full, reply.audience).await {
        Ok(id) => reply.with_buttons(vec![Button::new(ButtonId::Details(id), "Details")]),
        // The answer itself needs no database.
        Err(_) => with_file(reply, full.plain()),
    })
}

/// For the Odds of a turn, which would otherwise push its controls up the channel.
pub async fn in_private(app: &App, asker: &Asker, table: Table, call: Call) -> Result<Reply, Failure> {
    Ok(Reply { audience: Audience::Private, ..answer(app, asker, table, call).await? })
}

/// The reply, and the full page if that has more.
fn worked_out(table: &Table, call: &Call, halt: Arc<AtomicBool>) -> Result<(Reply, Option<Page>), Failure> {
    let halt = Halt::from(halt);
    let mut watch = |_, _| halt.check();
    let answer = table
        .odds(call, &mut Calculator::new(Fair::new(None), Budget::halted_by(halt.clone()), &mut watch))?;
    let [page, full] = [Detail::Brief, Detail::Full].map(|detail| render::odds(&answer, detail));
    let description = Some(format!("A chart. {}", clip(&page.verdict, 300)));
    let chart = File { description, ..File::new(render::chart::png(&answer)?, "odds.png") };
    let mut reply = Reply::of(Audience::private_if(answer.is_hidden()), &page);
    reply.files.insert(0, chart);
    Ok((reply, (full != page).then_some(full)))
}

fn with_file(mut reply: Reply, text: String) -> Reply {
    reply.files.push(File::new(text, "details.txt"));
    reply
}

/// Keeps it as a secret roll with no dice: `history` passes over it, and it is deleted as rolls are.
async fn keep(app: &App, asker: &Asker, page: &Page, audience: Audience) -> Result<i64, Failure> {
    let (message, id) = (page.message(), RollRow::new_id());
    let record = StoredRoll {
        steps: message.is_cut.then(|| page.plain()),
        content: message.content,
        buttons: vec![if audience == Audience::Channel { OPEN } else { PRIVATE }.to_owned()],
        ..StoredRoll::default()
    };
    let Asker { server, channel, user: player, .. } = *asker;
    let roll = RollRow { id, server, channel, player, is_secret: true, record };
    app.store.add_roll(&NewRoll { roll, summary: String::new(), faces: Vec::new(), pressed: None }).await?;
    Ok(id)
}

/// A press of Details.
pub async fn details(app: &App, asker: &Asker, id: i64) -> Result<Reply, Failure> {
    let may_see = |kept: &RollRow| {
        kept.record.buttons.iter().any(|mark| mark == OPEN || mark == PRIVATE && kept.player == asker.user)
    };
    let Some(RollRow { record, .. }) = app.store.roll(asker.server, id).await?.filter(may_see) else {
        refuse!(
            "This button has expired: details are kept 30 days, or until their data is deleted. Ask again with the command."
        );
    };
    Ok(record.steps.into_iter().fold(Reply::new(Audience::Private, record.content), with_file))
}
