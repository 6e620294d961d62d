//! Plays with the bot as if in Discord, through the tests' stand-in:
//!
//! ```text
//! cargo build && cargo run --example playground -- target/debug/genericus
//! ```

#[path = "../tests/stand_in/mod.rs"]
mod stand_in;

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;
use stand_in::{Database, Discord, GM, PLAYER, Pending, Seen, Who, items};

const USAGE: &str = "\
Start a line with who acts: gm, who manages the server, or any other name, a player.
  ann /roll expression:2d6     a slash command, with options as name:value
  ann ?dw shoot weapon:bol     the suggestions for the last option
  ann press Again              a button, on the newest reply that has it; or: ann press #3 Again
  ann choose Blue              an option of the newest menu
  ann fill 40                  the newest form
  gm import FILE               config import
  ann go thread                move to the channel, a thread or a dm
  commands dw shoot            what Discord's command picker shows; with no words, every command";

/// How long after a reply another may follow it.
const FOLLOW_UPS: Duration = Duration::from_millis(200);

struct Reply {
    seen: Seen,
    to: Who,
}

struct Room {
    /// Where files that the bot sends are put.
    folder: PathBuf,
    people: Vec<(String, Who)>,
    replies: Vec<Reply>,
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list_commands(commands: &[Value], path: &str, wanted: &str) {
    for command in commands {
        let (path, options) = (format!("{path}{}", text(&command["name"])), items(&command["options"]));
        if options.first().is_some_and(|option| option["type"] == 1) {
            list_commands(options, &format!("{path} "), wanted);
        } else if path.starts_with(wanted) {
            println!("/{path}: {}", text(&command["description"]));
            for option in options.iter().filter(|_| path == wanted) {
                let choices: Vec<_> =
                    items(&option["choices"]).iter().map(|choice| text(&choice["name"])).collect();
                let kind = match (&choices[..], option["type"].as_u64()) {
                    ([_, ..], _) => format!(" [{}]", choices.join(", ")),
                    (_, Some(5)) => " [true, false]".to_owned(),
                    _ => String::new(),
                };
                let needed = if option["required"] == true { " (needed)" } else { "" };
                println!("  {}{needed}: {}{kind}", text(&option["name"]), text(&option["description"]));
            }
        }
    }
}

impl Room {
    fn person(&mut self, name: &str) -> &mut Who {
        let index = self.people.iter().position(|(other, _)| other == name).unwrap_or_else(|| {
            self.people.push((name.to_owned(), Who { user: 1000 + self.people.len() as u64, ..PLAYER }));
            self.people.len() - 1
        });
        &mut self.people[index].1
    }

    fn named(&self, content: &str) -> String {
        let name = |text: String, (name, who): &(String, Who)| {
            text.replace(&format!("<@{}>", who.user), &format!("@{name}"))
        };
        self.people.iter().fold(content.to_owned(), name)
    }

    /// The reply that `words` number, or else the newest in `who`'s sight that `fits` them.
    fn find<'w>(&self, who: Who, words: &'w str, fits: impl Fn(&Seen, &str) -> bool) -> (usize, &'w str) {
        let numbered = words.strip_prefix('#').and_then(|words| words.split_once(' '));
        let (number, words) = numbered.map_or((None, words), |(number, words)| (Some(number), words));
        let found = self.replies.iter().enumerate().rposition(|(index, Reply { seen, to })| {
            let is_in_sight = to.channel == who.channel && (!seen.is_private || to.user == who.user);
            is_in_sight && number.is_none_or(|number| number == (index + 1).to_string()) && fits(seen, words)
        });
        (found.expect("no reply that this person can see has that"), words)
    }

    fn show(&mut self, seen: Seen, to: Who) {
        let number = self.replies.len() + 1;
        let notes = [
            seen.is_private.then(|| format!(", only <@{}> sees it", to.user)),
            seen.replaces.then(|| ", in place of the one pressed".to_owned()),
            seen.pinged().map(|user| format!(", pings <@{user}>")),
        ];
        let notes: String = notes.into_iter().flatten().collect();
        println!("{}", self.named(&format!("--- #{number}{notes}\n{}", seen.content)));
        if seen.data["title"].is_string() {
            println!("A form. {}: {}", text(&seen.data["title"]), text(&seen.data["components"][0]["label"]));
        }
        if !seen.buttons().is_empty() {
            println!("[{}]", seen.buttons().join("] ["));
        }
        for option in seen.menu() {
            println!("( ) {} — {}", text(&option["label"]), text(&option["description"]));
        }
        for (name, bytes) in &seen.files {
            let path = self.folder.join(format!("{number}-{name}"));
            std::fs::write(&path, bytes).unwrap();
            println!("Attached: {}", path.display());
        }
        self.replies.push(Reply { seen, to });
    }

    fn await_replies(&mut self, who: Who, pending: &Pending<'_>, on: Option<usize>) {
        let first = pending.answer();
        if let Some(on) = on.filter(|_| first.replaces) {
            self.replies[on].seen.data = Value::Null;
        }
        self.show(first, who);
        while let Some(more) = pending.within(FOLLOW_UPS) {
            self.show(more, who);
        }
    }

    fn act(&mut self, discord: &Discord, line: &str) {
        let (name, deed) = line.split_once(' ').unwrap_or((line, ""));
        if name == "commands" {
            let commands = discord.state().commands.clone().unwrap_or_default();
            return list_commands(items(&commands), "", deed.trim_start_matches('/'));
        }
        let who = *self.person(name);
        let (pending, on) = match deed.split_once(' ').unwrap_or((deed, "")) {
            _ if deed.starts_with('/') => (discord.send(who, deed), None),
            _ if deed.starts_with('?') => {
                return discord
                    .suggestions(who, &deed[1..])
                    .iter()
                    .for_each(|(shown, _)| println!("{shown}"));
            }
            ("press", words) => {
                let (on, label) = self.find(who, words, |seen, label| seen.buttons().contains(&label));
                let seen = &self.replies[on].seen;
                (discord.press_id(who, seen, seen.button_id(label)), Some(on))
            }
            ("choose", words) => {
                let (on, label) = self.find(who, words, |seen, _| !seen.menu().is_empty());
                (discord.send_choice(who, &self.replies[on].seen, label), Some(on))
            }
            ("fill", words) => {
                let (on, typed) = self.find(who, words, |seen, _| seen.data["title"].is_string());
                (discord.send_form(who, &self.replies[on].seen, typed), None)
            }
            ("import", path) => (discord.send_import(who, std::fs::read(path).unwrap()), None),
            ("go", place @ ("channel" | "thread" | "dm")) => {
                let (server, channel, parent) = match place {
                    "thread" => (PLAYER.server, 401, Some(PLAYER.channel)),
                    "dm" => (None, 5000 + who.user, None),
                    _ => (PLAYER.server, PLAYER.channel, None),
                };
                return *self.person(name) = Who { server, channel, parent, ..who };
            }
            _ => return println!("{USAGE}"),
        };
        self.await_replies(who, &pending, on);
    }
}

fn main() {
    let program = std::env::args().nth(1).expect("give the path of the genericus program");
    let discord = Discord::start();
    let Database { url, folder } = Database::new(&discord);
    let folder = folder.keep();
    let bot = discord.spawn(program, &[("DATABASE_URL", &url)]).ready();
    // The stand-in panics at what Discord would not let anyone send.
    std::panic::set_hook(Box::new(|panic| {
        println!("Discord: {}", panic.payload_as_str().unwrap_or_default());
    }));
    let mut room = Room { folder, people: vec![("gm".to_owned(), GM)], replies: Vec::new() };
    let (mut lines, mut logged) = (std::io::stdin().lines(), bot.log().len());
    println!("{USAGE}");
    loop {
        print!(">>> ");
        std::io::stdout().flush().unwrap();
        let Some(Ok(line)) = lines.next() else { break };
        catch_unwind(AssertUnwindSafe(|| room.act(&discord, line.trim()))).ok();
        let log = bot.log();
        log[logged..].lines().for_each(|line| println!("The bot's log: {line}"));
        logged = log.len();
    }
}
