//! Odds, worked out and drawn in the queue for costly questions.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serenity::all::CreateAttachment;

use crate::app::{Call, Lab, Table};
use crate::dice::Fair;
use crate::discord::bot::Bot;
use crate::discord::message::{Audience, Reply};
use crate::failure::Failure;
use crate::odds::Budget;
use crate::refusal::refuse;
use crate::render::{self, Detail};
use crate::text::clip;

pub async fn answer(bot: &Bot, user: u64, table: Table, call: Call) -> Result<Reply, Failure> {
    let work = move |halt: Arc<AtomicBool>| {
        let budget = Budget::halted_by(Arc::clone(&halt));
        let mut watch = |_, _| {
            if halt.load(Ordering::Relaxed) {
                refuse!("That was stopped for taking too long.");
            }
            Ok(())
        };
        let answer = table.odds(&call, &mut Lab::new(Fair::new(None), budget, &mut watch))?;
        let page = render::odds(&answer, Detail::Brief);
        let chart = CreateAttachment::bytes(render::chart::png(&answer)?, "odds.png")
            .description(format!("A chart. {}", clip(&page.verdict, 300)));
        let mut reply = Reply::of(Audience::private_if(answer.is_hidden()), &page);
        reply.files.insert(0, chart);
        Ok(reply)
    };
    bot.odds.run(user, work).await
}
