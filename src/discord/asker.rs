//! Who gave a command or pressed a button, and where.

use super::bot::Bot;
use super::connection::{Deferral, Sender};
use crate::app::{Call, Table, Viewer};
use crate::failure::Failure;
use crate::refusal::{Refusal, refuse};
use crate::store::NO_SERVER;

pub struct Asker {
    pub user: u64,
    pub server: u64,
    pub channel: u64,
    /// A thread's channel.
    parent: Option<u64>,
    roles: Vec<u64>,
    manages_server: bool,
    /// A handler that knows the command's options to be no secret sets this before any slow work.
    pub deferral: Deferral,
}

impl Asker {
    pub fn new(sender: Sender, deferral: Deferral) -> Self {
        let Sender { user, server, channel, parent, roles, manages_server } = sender;
        Self { user, server: server.unwrap_or(NO_SERVER), channel, parent, roles, manages_server, deferral }
    }

    /// The channel, then its parent if it is a thread.
    pub fn channels(&self) -> impl Iterator<Item = u64> + use<> {
        [self.channel].into_iter().chain(self.parent)
    }

    pub async fn table(&self, bot: &Bot) -> Result<Table, Failure> {
        let (binder, character) = bot.store.table(self.server, self.user).await?;
        let viewer = Viewer::member(self.user, &self.roles, self.manages_server, &binder);
        Ok(Table { character, ..Table::new(viewer, binder, self.channels()) })
    }

    /// With the server's characters too, if `call` could name one.
    pub async fn table_for(&self, bot: &Bot, call: &Call) -> Result<Table, Failure> {
        let mut table = self.table(bot).await?;
        if call.names_sheets() {
            let player = Some(self.user).filter(|_| self.server == NO_SERVER);
            table.seat(&bot.store.characters_with_sheets(self.server, player).await?);
        }
        Ok(table)
    }

    pub fn check_in_server(&self) -> Result<(), Refusal> {
        if self.server == NO_SERVER {
            refuse!(
                "That belongs to a server. Use it in one; here, the rules and with options change the rules for a roll."
            );
        }
        Ok(())
    }
}
