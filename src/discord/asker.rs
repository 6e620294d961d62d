//! Who gave a command or pressed a button, and where.

use super::bot::Bot;
use super::connection::{Deferral, Sender};
use crate::failure::Failure;
use crate::refusal::{Refusal, refuse};
use crate::store::{Channel, Loaded, NO_SERVER};
use crate::table::{Character, Table, Viewer};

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

    pub fn place(&self) -> Channel {
        Channel { server: self.server, channel: self.channel }
    }

    /// The channel, then its parent if it is a thread.
    pub fn channels(&self) -> impl Iterator<Item = u64> + use<> {
        [self.channel].into_iter().chain(self.parent)
    }

    pub async fn table(&self, bot: &Bot) -> Result<Table, Failure> {
        Ok(self.table_of(bot.store.table(self.place(), self.user).await?))
    }

    /// Quicker than doing `work` once the table is known. It may be done twice, so it must change nothing.
    pub async fn at_table<T>(
        &self,
        bot: &Bot,
        work: impl Fn(Table) -> Result<T, Refusal>,
    ) -> Result<T, Failure> {
        Ok(bot.store.at_table(self.place(), self.user, |loaded| work(self.table_of(loaded))).await??)
    }

    fn table_of(&self, Loaded { server_rules, roster, fight }: Loaded) -> Table {
        let viewer = Viewer::member(self.user, &self.roles, self.manages_server, &server_rules);
        let character = roster.played_by(self.user).cloned();
        Table::new(viewer, server_rules, self.channels()).with(character, roster.sheets.clone(), fight)
    }

    /// The server's, or outside one, the asker's own.
    pub async fn characters_in_reach(&self, bot: &Bot) -> Result<Vec<Character>, Failure> {
        Ok(bot.store.table(self.place(), self.user).await?.roster.characters().cloned().collect())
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
