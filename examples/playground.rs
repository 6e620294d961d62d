//! Plays with the bot as if in Discord, through the tests' stand-in:
//!
//! ```text
//! cargo build && cargo run --example playground -- target/debug/genericus
//! ```

#[path = "../tests/stand_in/mod.rs"]
mod stand_in;

use std::panic::{AssertUnwindSafe, catch_unwind};

use stand_in::{Discord, GM, OTHER, PLAYER, Seen, Who};

const USAGE: &str = "\
/help                  a slash command, with options as name:value
?dw shoot weapon:bol   the suggestions for the last option
press 3 Again          a button of reply 3
choose 4 Blue          an option of the menu in reply 4
fill 5 40              the form in reply 5
import FILE            config import
as gm                  become gm, player, other, thread or dm";

fn show(number: usize, seen: &Seen, folder: &std::path::Path) {
    println!("--- reply {number}{}\n{}", if seen.is_private { " (private)" } else { "" }, seen.content);
    for component in seen.components() {
        component["label"].as_str().inspect(|label| print!("[{label}] "));
    }
    for option in seen.menu() {
        println!("  {}: {}", option["label"], option["description"]);
    }
    for (name, bytes) in &seen.files {
        let path = folder.join(format!("{number}-{name}"));
        std::fs::write(&path, bytes).unwrap();
        print!("<{}> ", path.display());
    }
    println!();
}

fn main() {
    let program = std::env::args().nth(1).expect("give the path of the genericus program");
    let folder = tempfile::tempdir().unwrap().keep();
    let discord = Discord::start();
    let _bot =
        discord.spawn(program, &[("DATABASE_URL", &format!("sqlite:{}/play.db", folder.display()))]).ready();
    println!("{USAGE}");
    let (mut who, mut replies) = (PLAYER, Vec::<Seen>::new());
    for line in std::io::stdin().lines().map_while(Result::ok) {
        println!("\n>>> {line}");
        // The stand-in panics at what Discord's client would not let anyone send.
        let step = AssertUnwindSafe(|| {
            let on = |number: &str| &replies[number.parse::<usize>().unwrap() - 1];
            match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
                _ if line.starts_with('/') => return Some(discord.ask(who, &line)),
                _ if line.starts_with('?') => println!("{:#?}", discord.suggestions(who, &line[1..])),
                ["press", number, label] => return Some(discord.press(who, on(number), label)),
                ["choose", number, label] => return Some(discord.choose(who, on(number), label)),
                ["fill", number, text] => return Some(discord.fill(who, on(number), text)),
                ["import", path] => return Some(discord.import(who, std::fs::read(path).unwrap())),
                ["as", "gm"] => who = GM,
                ["as", "player"] => who = PLAYER,
                ["as", "other"] => who = OTHER,
                ["as", "thread"] => who = Who { channel: 401, parent: Some(400), ..who },
                ["as", "dm"] => who = Who { server: None, channel: 450, ..PLAYER },
                _ => println!("{USAGE}"),
            }
            None
        });
        if let Ok(Some(seen)) = catch_unwind(step) {
            show(replies.len() + 1, &seen, &folder);
            replies.push(seen);
        }
    }
}
