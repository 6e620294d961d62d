//! Plays one scene, line by line.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::Value;

use super::checks;
use super::client::{self, GM, HOST, OTHER, PLAYER, Who};
use super::script::{self, Line, list, split, unquoted};
use super::seen::Seen;
use super::session::{COMMANDS, Session};
use crate::app::Stars;

/// A reply, and whom it answered.
struct Posted {
    seen: Seen,
    to: Who,
    /// The place of the message whose control it answers.
    on: Option<usize>,
    is_replaced: bool,
}

pub struct Playthrough {
    pub session: Session,
    people: HashMap<String, Who>,
    posted: Vec<Posted>,
    names: HashMap<String, usize>,
    /// What `take` has cut from replies.
    taken: BTreeMap<String, String>,
    /// The places in `posted` of the last answer's messages, from the one that is being checked.
    answer: VecDeque<usize>,
}

/// Says where the scene was when it failed.
struct Playing<'a>(&'a Line);

impl Drop for Playing<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("at {}: {}\n", self.0.place, self.0.text);
        }
    }
}

impl Playthrough {
    pub fn start() -> Self {
        let people = [("player", PLAYER), ("other", OTHER), ("gm", GM), ("host", HOST)];
        Self {
            session: Session::start(),
            people: people.map(|(name, who)| (name.to_owned(), who)).into(),
            posted: Vec::new(),
            names: HashMap::new(),
            taken: BTreeMap::new(),
            answer: VecDeque::new(),
        }
    }

    /// Plays lines of a transcript that a test has put together, and returns the reply that they end on.
    pub fn run(&mut self, text: &str) -> Seen {
        self.play(&script::written_out(&script::lines("a test's own line", text)));
        self.last().clone()
    }

    pub fn play(&mut self, lines: &[Line]) {
        for (index, line) in lines.iter().enumerate() {
            let _playing = Playing(line);
            let text = script::filled_in(&line.text, &self.taken);
            let (first, rest) = split(&text);
            let Some(&who) = self.people.get(first) else {
                self.direct(&text);
                continue;
            };
            self.act(who, rest);
            if env::var_os("SHOW").is_some() {
                let messages = self.messages().map(checks::described);
                eprintln!("> {text}\n{}\n", messages.collect::<Vec<_>>().join("\n"));
            }
            let expects_refusal = lines.get(index + 1).is_some_and(|next| split(&next.text).0 == "refused");
            assert!(expects_refusal || !self.last().is_refusal(), "{}", self.last().content);
        }
    }

    fn messages(&self) -> impl Iterator<Item = &Seen> {
        self.answer.iter().map(|&at| &self.posted[at].seen)
    }

    fn last(&self) -> &Seen {
        &self.posted[*self.answer.front().expect("there is no such message")].seen
    }

    fn named(&self, name: &str) -> &Seen {
        &self.posted[*self.names.get(name).unwrap_or_else(|| panic!("no reply is called {name}"))].seen
    }

    /// The reply that `text` names at its end, or else the newest that `who` sees and that `has` what comes before.
    fn reply_for<'t>(&self, who: Who, text: &'t str, has: impl Fn(&Seen, &str) -> bool) -> (usize, &'t str) {
        if let Some((what, name)) = text.rsplit_once(" on ")
            && let Some(&at) = self.names.get(name)
        {
            return (at, what);
        }
        let is_in_sight = |Posted { seen, to, is_replaced, .. }: &Posted| {
            !is_replaced && to.channel == who.channel && (!seen.is_private || to.user == who.user)
        };
        let at = self.posted.iter().rposition(|posted| is_in_sight(posted) && has(&posted.seen, text));
        (
            at.unwrap_or_else(|| {
                panic!("they see no {text}. Last came:\n{}", checks::described(self.last()))
            }),
            text,
        )
    }

    fn act(&mut self, who: Who, text: &str) {
        let command =
            |line: &str, is_typing| client::command(&COMMANDS, &line.replace("\\n", "\n"), is_typing);
        let (mut on, mut file) = (None, None);
        let (kind, data): (u8, Value) = match split(text) {
            _ if text.starts_with('/') => (2, command(text, false)),
            ("types", line) => (4, command(line, true)),
            ("holds", rest) => {
                let (text, name) =
                    rest.rsplit_once(" and picks ").expect("write: holds TEXT and picks COMMAND");
                (2, client::on_message(&COMMANDS, name, &unquoted(text)))
            }
            ("imports", source) => {
                file = Some(match split(source) {
                    ("from", name) => self.named(name).files[0].1.clone(),
                    ("fixture", name) => fs::read(format!("tests/fixtures/{name}")).unwrap(),
                    _ => unquoted(source).into_bytes(),
                });
                (2, command("config import file:700", false))
            }
            ("presses", rest) => {
                let is_id = rest.starts_with("id ");
                let (at, label) =
                    self.reply_for(who, rest, |seen, label| is_id || seen.buttons().contains(&label));
                on = Some(at);
                (3, client::press(if is_id { &label[3..] } else { self.posted[at].seen.button_id(label) }))
            }
            ("chooses", rest) => {
                let (at, labels) = self.reply_for(who, rest, |seen, labels| {
                    let labels: Vec<_> = labels.split(" | ").collect();
                    seen.components().any(|menu| client::picked(menu, &labels).is_some())
                });
                on = Some(at);
                (3, client::choice(&self.posted[at].seen, &labels.split(" | ").collect::<Vec<_>>()))
            }
            ("fills", rest) => {
                let (at, entries) = self.reply_for(who, rest, |seen, _| seen.data["title"].is_string());
                let entries = list(entries);
                let entries: Vec<_> =
                    entries.iter().map(|entry| entry.split_once(" = ").unwrap_or(("", entry))).collect();
                // A form remembers the message that it was opened from.
                on = self.posted[at].on;
                (5, client::filled(&self.posted[at].seen, &entries))
            }
            _ => panic!("a person gives a /command, or types, imports, presses, chooses or fills"),
        };
        let answer = self.session.interact(who, kind, &data, on.map(|at| &self.posted[at].seen), file);
        if let Some(at) = on {
            self.posted[at].is_replaced |= answer[0].replaces;
        }
        self.answer = (self.posted.len()..).take(answer.len()).collect();
        self.posted.extend(answer.into_iter().map(|seen| Posted { seen, to: who, on, is_replaced: false }));
    }

    /// A line in which nobody acts.
    fn direct(&mut self, text: &str) {
        match split(text) {
            ("restart", "") => self.session.restart(1),
            ("stars", "on") => self.session.app.stars = Stars::within(Duration::from_mins(5)),
            ("seed", seed) => self.session.restart(seed.parse().unwrap()),
            ("restart", on) if let ("on", fixture) = split(on) => {
                for (name, seen) in self.session.restart_on(fixture) {
                    self.names.insert(name, self.posted.len());
                    self.posted.push(Posted { seen, to: GM, on: None, is_replaced: true });
                }
            }
            ("sql", sql) => self.session.sql(sql),
            ("rows", rest) => {
                let (count, rows) = split(rest);
                assert_eq!(self.session.number(&format!("SELECT COUNT(*) FROM {rows}")).to_string(), count);
            }
            ("person", rest) => self.add_person(rest),
            ("called", name) => drop(self.names.insert(name.to_owned(), self.answer[0])),
            ("take", rest) => self.take(rest),
            ("in", rest) if let ("all", counted) = split(rest) => {
                let (count, text) = split(counted);
                let found: usize = self.messages().map(|seen| seen.content.matches(text).count()).sum();
                assert_eq!(found.to_string(), count);
            }
            ("then", "") => {
                self.answer.pop_front();
                self.last();
            }
            ("alone", "") => assert_eq!(self.answer.len(), 1, "more messages follow"),
            ("same", rest) => match rest.split_once("as ") {
                Some(("", name)) => assert_eq!(self.last().content, self.named(name).content),
                Some(("file ", name)) => assert_eq!(self.last().files[0], self.named(name).files[0]),
                _ => panic!("write: same as NAME"),
            },
            ("pings", "nobody") => assert_eq!(self.last().pinged(), None),
            ("pings", name) => assert_eq!(self.last().pinged(), Some(self.people[name].user)),
            _ => {
                let holds = checks::holds(text, self.last()).expect("this is neither a person nor a check");
                assert!(holds, "that is not so of:\n{}", checks::described(self.last()));
            }
        }
    }

    /// `NAME from START to END`.
    fn take(&mut self, text: &str) {
        let parts = text.split_once(" from ").and_then(|(name, ends)| Some((name, ends.split_once(" to ")?)));
        let (name, (start, end)) = parts.expect("write: take NAME from START to END");
        let words = checks::words(self.last());
        let (_, rest) =
            words.split_once(&unquoted(start)).unwrap_or_else(|| panic!("no {start} in:\n{words}"));
        let between = rest.split(&unquoted(end)).next().unwrap();
        assert!(!between.is_empty(), "nothing is between them in:\n{words}");
        self.taken.insert(name.to_owned(), between.to_owned());
    }

    /// `deputy = other role 77`.
    fn add_person(&mut self, definition: &str) {
        let [name, "=", like, changes @ ..] = &definition.split(' ').collect::<Vec<_>>()[..] else {
            panic!("write: person NAME = PERSON channel 401")
        };
        let mut who = self.people[*like];
        for change in changes.chunks(2) {
            match (change[0], change[1].parse().ok()) {
                ("user", Some(user)) => who.user = user,
                ("channel", Some(channel)) => who.channel = channel,
                ("server", server) => who.server = server,
                ("parent", parent) => who.parent = parent,
                ("role", role) => who.role = role,
                _ => panic!("a person has a user, channel, server, parent and role"),
            }
        }
        self.people.insert((*name).to_owned(), who);
    }
}
