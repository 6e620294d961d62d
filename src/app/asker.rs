//! Who gave a command or pressed a button, and where.

use std::sync::{Arc, Mutex, PoisonError};

use super::context::App;
use super::reply::Audience;
use crate::failure::Failure;
use crate::refusal::{Refusal, refuse};
use crate::store::{Channel, Loaded, NO_SERVER, Revisions};
use crate::table::{Table, Viewer};

pub struct Asker {
    pub user: u64,
    /// [`NO_SERVER`] in a DM.
    pub server: u64,
    pub channel: u64,
    /// A thread's channel.
    pub parent: Option<u64>,
    pub roles: Vec<u64>,
    pub manages_server: bool,
    /// The server makes every reply to this user private, whatever we ask for.
    pub is_kept_private: bool,
    /// A use case that knows the command's options to be no secret sets this before any slow work.
    pub deferral: Deferral,
}

/// Who is told that a slow answer is coming. Whoever is told can read the command's options, so it is
/// only the asker until the use case says otherwise. The answer itself goes to its own audience either way.
#[derive(Clone, Default)]
pub struct Deferral(Arc<Mutex<Option<Audience>>>);

impl Deferral {
    pub fn set(&self, audience: Audience) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(audience);
    }

    pub fn audience(&self) -> Audience {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).unwrap_or(Audience::Private)
    }
}

impl Asker {
    pub fn place(&self) -> Channel {
        Channel { server: self.server, channel: self.channel }
    }

    /// The channel, then its parent if it is a thread.
    pub fn channels(&self) -> impl Iterator<Item = u64> + use<> {
        [self.channel].into_iter().chain(self.parent)
    }

    pub async fn table(&self, app: &App) -> Result<Table, Failure> {
        self.table_at(app, self.place()).await
    }

    pub async fn table_at(&self, app: &App, place: Channel) -> Result<Table, Failure> {
        Ok(self.table_of(app.store.table(place, self.user).await?))
    }

    /// As it is cached, with the revisions by which to check that it still stands.
    pub fn cached_table(&self, app: &App) -> Option<(Revisions, Table)> {
        app.store.last_seen(self.place(), self.user).map(|(seen, loaded)| (seen, self.table_of(loaded)))
    }

    /// As this process last saw it, which may be out of date.
    pub fn table_last_seen(&self, app: &App) -> Option<Table> {
        app.store.table_last_seen(self.place(), self.user).map(|loaded| self.table_of(loaded))
    }

    fn table_of(&self, Loaded { server_rules, roster, fight, counters }: Loaded) -> Table {
        let viewer = Viewer::member(self.user, &self.roles, self.manages_server, &server_rules);
        let character = roster.played_by(self.user).cloned();
        Table {
            character,
            characters: roster.sheets.clone(),
            roster: roster.characters.clone(),
            counters,
            fight,
            is_kept_private: self.is_kept_private,
            ..Table::new(viewer, server_rules, self.channels())
        }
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
