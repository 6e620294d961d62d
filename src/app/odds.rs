//! Odds, worked out and drawn in the queue for costly questions, and the button that shows the rest of them.

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::kept::keep;
use super::queue::odds_until;
use super::reply::{Audience, Button, File, Reply, Style};
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::render::{self, Detail, Page};
use crate::store::{RollRow, StoredRoll};
use crate::table::{Call, OddsAnswer, StoredInputs, Table};
use crate::text::clip;

/// What a kept page is marked with: for anyone who can see its button, or for the asker alone.
const OPEN: &str = "details";
const PRIVATE: &str = "own-details";

/// An answer, and what its buttons need.
struct Worked {
    reply: Reply,
    /// If it has more than the reply.
    full: Option<Page>,
    best_play: Option<Call>,
}

pub async fn answer(app: &App, asker: &Asker, table: Table, call: Call) -> Result<Reply, Failure> {
    let fight = table.running_fight().map_or(0, |tracker| tracker.header.id);
    let seed = app.odds_seed;
    let Worked { reply, full, best_play } =
        app.odds.run(asker.user, move |halt| drawn(&odds_until(&halt, &table, &call, seed)?, &call)).await?;
    if full.is_none() && best_play.is_none() {
        return Ok(reply);
    }
    let Ok(id) = keep(app, asker, record(full.as_ref(), best_play.clone(), reply.audience)).await else {
        // The answer itself needs no database.
        return Ok(full.iter().map(Page::plain).fold(reply, with_file));
    };
    let play =
        best_play.map(|_| Button::new(ButtonId::DoIt { advice: id, fight }, "Do it").styled(Style::Best));
    let details = full.map(|_| Button::new(ButtonId::Details(id), "Details"));
    Ok(reply.with_buttons(play.into_iter().chain(details).collect()))
}

fn drawn(answer: &OddsAnswer, call: &Call) -> Result<Worked, Failure> {
    let [page, full] = [Detail::Brief, Detail::Full].map(|detail| render::odds(answer, detail));
    let description = Some(format!("A chart. {}", clip(&page.verdict, 300)));
    let chart = File { description, ..File::new(render::chart::png(answer)?, "odds.png") };
    let mut reply = Reply::of(Audience::private_if(answer.is_hidden()), &page);
    reply.files.insert(0, chart);
    let under_its_rules =
        |play: Call| play.with_any("rules", call.get("rules")).with_any("with", call.get("with"));
    let best_play = answer.best_play().map(under_its_rules);
    Ok(Worked { reply, full: (full != page).then_some(full), best_play })
}

fn with_file(mut reply: Reply, text: String) -> Reply {
    reply.files.push(File::new(text, "details.txt"));
    reply
}

fn record(full: Option<&Page>, best_play: Option<Call>, audience: Audience) -> StoredRoll {
    let message = full.map(Page::message);
    StoredRoll {
        inputs: StoredInputs { first_call: best_play.unwrap_or_default(), ..StoredInputs::default() },
        steps: full.filter(|_| message.as_ref().is_some_and(|message| message.is_cut)).map(Page::plain),
        content: message.map(|message| message.content).unwrap_or_default(),
        buttons: vec![if audience == Audience::Channel { OPEN } else { PRIVATE }.to_owned()],
        ..StoredRoll::default()
    }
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
