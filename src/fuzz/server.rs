//! One server of a session's `app`. A new one starts from nothing, which is cheaper than a new database.

use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::Value;

use crate::app::{Asker, Gesture};
use crate::discord::transcripts::client::Who;
use crate::discord::transcripts::seen::Seen;
use crate::discord::transcripts::session::{self, Session};
use crate::table::{Call, Table};
use crate::testing::call;

pub struct Server<'s> {
    session: &'s Session,
    id: u64,
    /// Added to each user's id, since a user may have only so many characters over all servers.
    people: u64,
}

impl<'s> Server<'s> {
    pub fn new(session: &'s Session) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let id = NEXT.fetch_add(1, Ordering::Relaxed) * 1_000;
        Self { session, id, people: id }
    }

    /// Two with the same people.
    pub fn pair(session: &'s Session) -> [Self; 2] {
        let first = Self::new(session);
        [Self { id: first.id + 1, ..first }, first]
    }

    fn here(&self, who: Who) -> Who {
        Who { server: Some(self.id), user: who.user + self.people, ..who }
    }

    fn asker(&self, who: Who) -> Asker {
        session::asker(self.here(who))
    }

    #[track_caller]
    pub fn after(self, who: Who, line: &str) -> Self {
        let answer = self.give(who, &call(line));
        assert!(!answer[0].is_refusal(), "{line}: {}", answer[0].content);
        self
    }

    pub fn give(&self, who: Who, call: &Call) -> Vec<Seen> {
        self.session.answer(&self.asker(who), &Gesture::Command(call.clone(), None), None)
    }

    /// A press, a choice or a form, as Discord's client sends it.
    pub fn interact(&self, who: Who, kind: u8, data: &Value, on: &Seen) -> Vec<Seen> {
        self.session.interact(self.here(who), kind, data, Some(on), None)
    }

    pub fn suggest(&self, who: Who, call: &Call, option: &str) -> Seen {
        self.session.suggest(&self.asker(who), call, option)
    }

    pub fn table(&self, who: Who) -> Table {
        let loaded = self.session.runtime.block_on(self.asker(who).table(&self.session.app));
        loaded.unwrap_or_else(|_| panic!("what was stored does not open"))
    }
}
