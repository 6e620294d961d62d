//! A stand-in Discord on loopback, REST and gateway, for the real `genericus serve` to talk to.
//!
//! It fails the test on a payload over Discord's limits, one that could ping, a second
//! acknowledgement, and a resume at the wrong address. How long an answer takes is left to the load benchmark.

#![allow(
    dead_code,
    unused_imports,
    reason = "the tests, the load benchmark and the playground each use a part"
)]

pub mod client;
mod database;
mod gateway;
mod limits;
mod people;
mod process;
mod rest;
mod seen;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

pub use client::{GM, HOST, OTHER, PLAYER, Who};
pub use database::{Database, connect};
pub use gateway::Signal;
pub use limits::{characters, items};
pub use people::Pending;
pub use process::Bot;
pub use rest::{Mishap, Way};
pub use seen::Seen;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

pub const TOKEN: &str = "stand-in.bot-token.never-logged";

#[derive(Default)]
pub struct State {
    pub commands: Option<Value>,
    pub registrations: usize,
    /// The servers that READY lists.
    pub servers: Vec<u64>,
    pub identifies: Vec<(Instant, Value)>,
    /// Of the day's 1,000.
    pub logins_used: u64,
    pub is_gateway_down: bool,
    pub connections: usize,
    pub resumes: usize,
    /// What happens to the next requests of each way, in order.
    pub mishaps: Vec<(Way, Mishap)>,
    pub rejects_commands: bool,
    pub rejects_files: bool,
    /// Until then Cloudflare answers every request with 429.
    pub banned_until: Option<Instant>,
    pub requests_in_ban: usize,
    /// The interactions that came while no socket was open, with their shards. A resume replays them.
    missed: Vec<(u64, Value)>,
    uploads: Vec<Vec<u8>>,
    shards: HashMap<u64, tokio::sync::mpsc::UnboundedSender<Signal>>,
    interactions: HashMap<u64, rest::Open>,
    next_id: u64,
    violations: Vec<String>,
}

impl State {
    fn next_mishap(&mut self, way: Way) -> Option<Mishap> {
        let index = self.mishaps.iter().position(|&(other, _)| other == way)?;
        Some(self.mishaps.remove(index).1)
    }
}

#[derive(Clone)]
struct Shared {
    address: String,
    state: Arc<Mutex<State>>,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

pub struct Discord {
    shared: Shared,
    pub runtime: Runtime,
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_mins(1), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Discord {
    pub fn start() -> Self {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let socket = runtime.block_on(async {
            let socket = tokio::net::TcpSocket::new_v4()?;
            socket.set_nodelay(true)?;
            socket.bind(([127, 0, 0, 1], 0).into())?;
            socket.listen(2048)
        });
        let listener = socket.unwrap();
        // Ids never come twice, even to a database that outlives this Discord, and they tell nothing of the time.
        let state =
            State { servers: vec![300], next_id: rand::random_range(1 << 60..1 << 61), ..State::default() };
        let shared = Shared {
            address: listener.local_addr().unwrap().to_string(),
            state: Arc::new(Mutex::new(state)),
        };
        let gateway = axum::routing::get(gateway::connect);
        let routes = rest::routes(&shared)
            .route("/", gateway.clone())
            .route("/resume/", gateway)
            .with_state(shared.clone());
        runtime.spawn(axum::serve(listener, routes).into_future());
        Self { shared, runtime }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.shared.state()
    }

    pub fn address(&self) -> &str {
        &self.shared.address
    }

    pub fn expect_mishaps(&self, way: Way, mishaps: impl IntoIterator<Item = Mishap>) {
        self.state().mishaps.extend(mishaps.into_iter().map(|mishap| (way, mishap)));
    }

    pub fn signal(&self, shard: u64, signal: Signal) {
        assert!(self.state().shards[&shard].send(signal).is_ok(), "shard {shard} is not connected");
    }

    fn deliver(&self, shard: u64, interaction: Value) {
        let mut state = self.state();
        if state.shards[&shard].send(Signal::Event("INTERACTION_CREATE", interaction.clone())).is_err() {
            state.missed.push((shard, interaction));
        }
    }

    /// Nothing passes through the shard's socket until what this returns is dropped.
    pub fn stall(&self, shard: u64) -> impl Sized + use<> {
        let (stall, end) = tokio::sync::oneshot::channel();
        self.signal(shard, Signal::Stall(end));
        stall
    }

    pub fn event(&self, name: &'static str, data: Value) {
        self.signal(0, Signal::Event(name, data));
    }

    pub fn remove_bot(&self, server: u64) {
        self.state().servers.retain(|&other| other != server);
        self.event("GUILD_DELETE", json!({ "id": server.to_string() }));
    }

    #[track_caller]
    fn check(&self) {
        let violations = std::mem::take(&mut self.state().violations);
        assert!(violations.is_empty(), "Discord would have refused: {violations:#?}");
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.check();
        }
    }
}
