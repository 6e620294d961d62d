//! Numbered steps that bring stored JSON up to today's shape, so that live code knows no other.
//!
//! A step that has been released is never changed. Each is one transaction that begins by writing its number:
//! a second process waits there and then passes over it, and one that is killed leaves nothing half done.

mod deathwatch_effects;
mod first_release;
mod games;
mod json;
mod seats;
mod wfrp3_states;

use anyhow::Context;
use sqlx::{AnyConnection, Connection};

const LAST: i64 = 5;

pub(super) async fn run(connection: &mut AnyConnection) -> anyhow::Result<()> {
    // A database that is up to date is only read, so it opens though it takes no writes.
    let taken: i64 = sqlx::query_scalar("SELECT COUNT(*) FROM upgrades").fetch_one(&mut *connection).await?;
    for number in taken + 1..=LAST {
        let mut transaction = connection.begin().await?;
        let claim =
            sqlx::query("INSERT INTO upgrades (number) VALUES ($1) ON CONFLICT DO NOTHING").bind(number);
        if claim.execute(&mut *transaction).await?.rows_affected() == 1 {
            take(number, &mut transaction).await.with_context(|| format!("upgrade {number} failed"))?;
        }
        transaction.commit().await?;
    }
    Ok(())
}

async fn take(number: i64, connection: &mut AnyConnection) -> anyhow::Result<()> {
    match number {
        1 => first_release::give_rolls_snapshots(connection).await,
        2 => games::store_each_entrys_game(connection).await,
        3 => seats::note_each_characters_fight(connection).await,
        4 => deathwatch_effects::make_talents_and_statuses_effects(connection).await,
        5 => wfrp3_states::turn_marks_into_effects(connection).await,
        _ => unreachable!("every number up to the last has a step"),
    }
}
