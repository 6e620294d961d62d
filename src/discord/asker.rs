//! Who gave a command or pressed a button, and where.

use super::bot::Bot;
use super::connection::{Deferral, Sender};
use crate::app::Table;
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
        let is_gm = self.manages_server || binder.gm_role.is_some_and(|role| self.roles.contains(&role));
        Ok(Table { character, is_gm, ..Table::new(binder, self.channels()) })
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

pub fn check_gm(table: &Table) -> Result<(), Refusal> {
    if !table.is_gm {
        refuse!("That needs the Manage Server permission, or the role set with config gm. Ask your GM.");
    }
    Ok(())
}
