//! A player does the same in two servers, with the same dice, and compares what comes back.

use std::fmt::Write;

use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::server::Server;
use crate::discord::transcripts::checks::described;
use crate::discord::transcripts::client::{self, PLAYER};
use crate::discord::transcripts::limits::items;
use crate::discord::transcripts::seen::Seen;
use crate::discord::transcripts::session::Session;
use crate::table::Call;

/// How many controls are used after one command.
const MOST_TAPS: usize = 4;

#[derive(Debug, Default)]
pub struct Tally {
    pub refused: u32,
    pub answered: u32,
    pub pressed: u32,
}

pub struct Twins<'s> {
    session: &'s Session,
    servers: [Server<'s>; 2],
    /// What to say if they are told apart.
    story: String,
    /// A roll has done more to one target than to the other, as it may.
    pub have_parted: bool,
}

/// Each thing that can be done with a reply: what to call it, the kind of interaction, and its data.
pub fn controls(seen: &Seen) -> Vec<(String, u8, Value)> {
    if seen.data["title"].is_string() {
        let example = seen.data["components"][0]["component"]["placeholder"].as_str();
        let entries = Vec::from_iter(example.map(|example| ("", example)));
        return vec![("its form".to_owned(), 5, client::filled(seen, &entries))];
    }
    let mut controls = Vec::new();
    for component in seen.components() {
        let id = component["custom_id"].as_str().unwrap();
        controls.extend(component["label"].as_str().map(|label| (label.to_owned(), 3, client::press(id))));
        for option in items(&component["options"]) {
            let choice = json!({ "component_type": 3, "custom_id": id, "values": [option["value"]] });
            controls.push((option["label"].to_string(), 3, choice));
        }
    }
    controls
}

fn is_roll(seen: &Seen) -> bool {
    seen.buttons().iter().any(|&label| label == "Again" || label == "Take it")
}

impl<'s> Twins<'s> {
    pub fn new(session: &'s Session, servers: [Server<'s>; 2], story: String) -> Self {
        Self { session, servers, story, have_parted: false }
    }

    fn both(&self, seed: u64, act: impl Fn(usize, &Server<'_>) -> Vec<Seen>) -> [Vec<Seen>; 2] {
        [0, 1].map(|side| {
            self.session.app.reseed(seed);
            act(side, &self.servers[side])
        })
    }

    /// Gives the command, and then uses controls of the replies at random, for as long as they read the same.
    pub fn give(&mut self, call: &Call, random: &mut StdRng, tally: &mut Tally) {
        write!(self.story, "\n{call:?}").unwrap();
        let mut answers = self.both(random.random(), |_, server| server.give(PLAYER, call));
        // A secret roll's notice is the same whatever it did.
        self.have_parted |= call.has("secret");
        let mut open = Vec::new();
        for taps_left in (0..=MOST_TAPS).rev() {
            *(if answers[0][0].is_refusal() { &mut tally.refused } else { &mut tally.answered }) += 1;
            if !self.read_the_same(&answers) {
                self.have_parted = true;
                return;
            }
            for (one, other) in answers[0].iter().zip(&answers[1]) {
                let pairs = controls(one).into_iter().zip(controls(other));
                open.extend(pairs.map(|(first, second)| [(one.clone(), first), (other.clone(), second)]));
            }
            if open.is_empty() || taps_left == 0 {
                return;
            }
            let tap = open.swap_remove(random.random_range(0..open.len()));
            write!(self.story, ", then {}", tap[0].1.0).unwrap();
            tally.pressed += 1;
            answers = self.both(random.random(), |side, server| {
                let (on, (_, kind, data)) = &tap[side];
                server.interact(PLAYER, *kind, data, on)
            });
        }
    }

    /// Only rolls may differ. A hit has other buttons than a miss, but no button may say more than the text does.
    fn read_the_same(&self, [one, other]: &[Vec<Seen>; 2]) -> bool {
        if is_roll(&one[0]) && is_roll(&other[0]) && one[0].content != other[0].content {
            return false;
        }
        let [one, other] =
            [one, other].map(|answer| answer.iter().map(described).collect::<Vec<_>>().join("\n"));
        assert!(one == other, "{}\n\ngave\n{one}\n\nand\n{other}", self.story);
        true
    }

    pub fn suggest(&self, call: &Call, option: &str) {
        let typing = call.clone().with(option, "");
        let [one, other] = self.servers.each_ref().map(|server| server.suggest(PLAYER, &typing, option).data);
        assert_eq!(one, other, "the suggestions for {option} in {call:?}, {}", self.story);
    }
}
