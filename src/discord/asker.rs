//! Who gave a command or pressed a button, and where.

use serenity::all::{ChannelId, ChannelType, GuildId, Member, PartialChannel, User};

use super::Bot;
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
}

impl Asker {
    pub fn new(
        user: &User,
        member: Option<&Member>,
        server: Option<GuildId>,
        channel: ChannelId,
        details: Option<&PartialChannel>,
    ) -> Self {
        // Any other channel's parent is its category.
        let thread = details.filter(|details| {
            matches!(
                details.kind,
                ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread
            )
        });
        // The @everyone role has the server's id, and Discord leaves it out of the list.
        let roles = member
            .into_iter()
            .flat_map(|member| &member.roles)
            .map(|role| role.get())
            .chain(server.map(GuildId::get));
        Self {
            user: user.id.get(),
            server: server.map_or(NO_SERVER, GuildId::get),
            channel: channel.get(),
            parent: thread.and_then(|thread| thread.parent_id).map(ChannelId::get),
            roles: roles.collect(),
            manages_server: member
                .and_then(|member| member.permissions)
                .is_some_and(|may| may.manage_guild() || may.administrator()),
        }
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
