//! The app on a scratch database, with Discord's own payloads going in and out, and no connection.

use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use serde_json::{Value, json};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tokio::runtime::Runtime;

use super::client::{self, Who};
use super::limits;
use super::seen::Seen;
use crate::app::{App, Asker, Audience, Gesture, Queue, Reply, Response};
use crate::discord::completion::Completion;
use crate::discord::connection::{GatewayEvent, Heard, Input};
use crate::discord::{payload, slash};
use crate::failure::Failure;
use crate::store::Store;
use crate::table::Call;

pub static COMMANDS: LazyLock<Value> = LazyLock::new(slash::declarations);

pub struct Session {
    pub app: App,
    pub runtime: Runtime,
    url: String,
    _folder: tempfile::TempDir,
}

fn open(runtime: &Runtime, url: &str, seed: u64) -> App {
    let store = runtime.block_on(Store::open(url, 100)).unwrap();
    App::new(store, Queue::new(1, Duration::from_mins(5)), Some(seed))
}

fn connect(runtime: &Runtime, url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    runtime.block_on(AnyConnection::connect(url)).unwrap()
}

fn execute(runtime: &Runtime, url: &str, sql: &str) {
    runtime.block_on(connect(runtime, url).execute(AssertSqlSafe(sql))).unwrap();
}

fn read(event: &Value) -> (Asker, Input) {
    let event = json!({ "op": 0, "t": "INTERACTION_CREATE", "d": event }).to_string();
    let Ok(Heard::Event(GatewayEvent::Interaction(sent))) = Heard::read(&event, None) else {
        panic!("this is no interaction: {event}")
    };
    sent.content.unwrap()
}

pub fn asker(who: Who) -> Asker {
    read(&client::event(1, who, 2, &json!({}), None)).0
}

fn checked(callback: u8, data: Value, files: Vec<(String, Vec<u8>)>) -> Seen {
    let faults = match callback {
        8 => limits::of_choices(&data),
        9 => limits::of_form(&data),
        _ => limits::of_message(&data, &files),
    };
    assert!(faults.is_empty(), "Discord would have refused: {faults:#?}");
    limits::record("create_interaction_response", &json!({ "type": callback, "data": data }));
    Seen {
        content: data["content"].as_str().unwrap_or_default().to_owned(),
        is_private: callback > 7,
        replaces: callback == 7,
        is_follow_up: false,
        was_deferred: false,
        acknowledged_in: Duration::ZERO,
        data,
        files,
    }
}

fn message(reply: &Reply, on: Option<&Seen>) -> Seen {
    let replaces = reply.audience == Audience::Replace;
    let files = reply.files.iter().map(|file| (file.name.to_string(), file.bytes.clone())).collect();
    let mut data = payload::message(reply, payload::flags(reply.audience));
    if let Some(on) = on.filter(|_| data["content"].is_null()) {
        assert!(replaces, "only an update can leave its text out");
        data["content"] = on.content.clone().into();
    }
    Seen {
        is_private: reply.audience == Audience::Private || replaces && on.is_some_and(|on| on.is_private),
        is_follow_up: reply.hides_options,
        ..checked(if replaces { 7 } else { 4 }, data, files)
    }
}

impl Session {
    pub fn start() -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let url = env::var("TEST_POSTGRES_URL").map_or_else(
            |_| format!("sqlite:{}/test.db", folder.path().display()),
            |server| {
                let name = format!("test_{}", rand::random::<u64>());
                execute(&runtime, &format!("{server}/postgres"), &format!("CREATE DATABASE {name}"));
                format!("{server}/{name}")
            },
        );
        Self { app: open(&runtime, &url, 1), runtime, url, _folder: folder }
    }

    /// Only the database remains.
    pub fn restart(&mut self, seed: u64) {
        self.runtime.block_on(self.app.store.close());
        self.app = open(&self.runtime, &self.url, seed);
    }

    /// Starts again on a database of `tests/fixtures`. Returns the messages that it had posted, by name.
    pub fn restart_on(&mut self, fixture: &str) -> Vec<(String, Seen)> {
        self.runtime.block_on(self.app.store.close());
        let fixture = format!("tests/fixtures/{fixture}");
        let kind = if let Some(path) = self.url.strip_prefix("sqlite:") {
            let copy = format!("{path}.old");
            fs::copy(format!("{fixture}.sqlite"), &copy).unwrap();
            self.url = format!("sqlite:{copy}");
            "sqlite"
        } else {
            self.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
            self.sql(&fs::read_to_string(format!("{fixture}.postgres.sql")).unwrap());
            "postgres"
        };
        self.restart(1);
        let messages: Value =
            serde_json::from_slice(&fs::read(format!("{fixture}.messages.json")).unwrap()).unwrap();
        let seen = |(name, data): (&String, &Value)| (name.clone(), checked(4, data.clone(), Vec::new()));
        messages[kind].as_object().unwrap().iter().map(seen).collect()
    }

    /// The messages, the form or the suggestions that answer an interaction. A fault of the bot's fails the test.
    pub fn interact(
        &self,
        who: Who,
        kind: u8,
        data: &Value,
        on: Option<&Seen>,
        file: Option<Vec<u8>>,
    ) -> Vec<Seen> {
        let (asker, input) = read(&client::event(1, who, kind, data, on));
        let gesture = match input {
            Input::Typing(command) => {
                return vec![self.suggest(&asker, &slash::call(&command), &command.focused.unwrap())];
            }
            Input::Command(command) => Gesture::Command(slash::call(&command), file),
            Input::Press(press) => Gesture::Press(press),
            Input::Message(command, text) => Gesture::Message(command, text),
        };
        let answer = self.answer(&asker, &gesture, on);
        assert!(kind != 5 || answer[0].data["title"].is_null(), "a form cannot follow a form");
        answer
    }

    pub fn suggest(&self, asker: &Asker, call: &Call, option: &str) -> Seen {
        let found = self.runtime.block_on(self.app.suggest(asker, call, option));
        let found = found.unwrap_or_else(|_| panic!("suggesting failed"));
        let found: Vec<_> = found.into_iter().map(Completion).collect();
        checked(8, Completion::payload(&found), Vec::new())
    }

    pub fn answer(&self, asker: &Asker, gesture: &Gesture, on: Option<&Seen>) -> Vec<Seen> {
        let reply = match self.runtime.block_on(self.app.answer(asker, gesture)) {
            Ok(Response::Form(form)) => return vec![checked(9, payload::form(&form), Vec::new())],
            Ok(Response::Reply(reply)) => reply,
            Err(Failure::Fault(fault)) => panic!("the bot failed: {fault:#}"),
            Err(refusal) => self.app.explained("", refusal),
        };
        assert!(
            !reply.hides_options || asker.deferral.audience() != Audience::Channel,
            "a slow answer would have shown the options that this one hides"
        );
        self.runtime.block_on(self.app.stars.settle());
        let later = reply.more.iter().map(|later| Seen { is_follow_up: true, ..message(later, None) });
        [message(&reply, on)].into_iter().chain(later).collect()
    }

    pub fn sql(&self, sql: &str) {
        execute(&self.runtime, &self.url, sql);
    }

    pub fn number(&self, sql: &str) -> i64 {
        let query = sqlx::query_scalar(AssertSqlSafe(sql));
        self.runtime.block_on(query.fetch_one(&mut connect(&self.runtime, &self.url))).unwrap()
    }
}
