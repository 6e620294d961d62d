//! Fights at their limits: nearly the most steps, each timed against `help`, and one player who overdoes it.

use crate::stand_in::{GM, OTHER, PLAYER, Who};
use crate::{HELP, Rig, median};

/// Each is three steps: a shot, putting back what the shot used up, and the next turn. Jams add a few.
const TURNS: usize = 1_550;
const SAMPLE: usize = 200;

pub fn of_bursts(rig: &Rig) {
    first_step_to_last(rig, "heavy bolter", "full", 60);
}

pub fn of_single_shots(rig: &Rig) {
    first_step_to_last(rig, "boltgun", "single", 28);
}

fn first_step_to_last(rig: &Rig, gun: &str, mode: &str, clip: i32) {
    let discord = &rig.discord;
    discord.arrange(GM, &["fight start", "fight add sheet:tyranid-warrior tb 18 wounds 10000 count:4"]);
    for (user, name) in (PLAYER.user..).step_by(10).zip(["Ann", "Bob", "Cy", "Di"]) {
        let save = format!("character save name:{name} sheet:space-marine bs 50; weapons: {gun}");
        discord.arrange(Who { user, ..PLAYER }, &[&save, "fight join"]);
    }
    let command = |who, line: &str| (who, discord.command(line, false));
    let turn = |foe| {
        [
            command(PLAYER, HELP),
            command(PLAYER, &format!("dw shoot target:warrior {foe} mode:{mode}")),
            command(GM, &format!("fight set who:ann change:{gun} {clip}")),
            command(GM, "fight next"),
        ]
    };
    let (turns, before) = ([1, 2, 3, 4].map(turn), rig.stored());
    let time = |turn: &[_; 4]| {
        let times = turn.each_ref().map(|(who, command)| rig.time(*who, command));
        while discord.ask(PLAYER, "fight show").content.contains("jammed") {
            discord.arrange(GM, &[&format!("fight set who:ann change:clear jam, {gun} {clip}")]);
        }
        times
    };
    let times: Vec<_> = turns.iter().cycle().take(TURNS).map(time).collect();
    for (which, sample) in [("first", &times[..SAMPLE]), ("last", &times[TURNS - SAMPLE..]), ("all", &times)]
    {
        let [help, shot, set, next] =
            [0, 1, 2, 3].map(|part| median(sample.iter().map(|turn| turn[part]).collect()));
        let [shot, set, next] =
            [shot, set, next].map(|time| format!("{time:.2?} ({:.2} times)", time.div_duration_f64(help)));
        println!("{which} {} turns: help {help:.2?}, shot {shot}, set {set}, next {next}", sample.len());
    }
    let steps = rig.database.numbers(discord, "SELECT steps FROM fights")[0];
    println!("{steps} steps, {} bytes a turn; {}", (rig.stored() - before) / TURNS as i64, rig.memory());
}

/// A gun's rounds are kept under its name, so each new name could add to what every step copies.
pub fn of_new_weapons(rig: &Rig) {
    const PARTS: usize = 4;
    const SHOTS: usize = 430;
    let discord = &rig.discord;
    discord.arrange(GM, &["fight start", "fight add sheet:tyranid-warrior tb 18 wounds 10000"]);
    discord.arrange(PLAYER, &["character save name:Ann sheet:space-marine", "fight join"]);
    let shoot = |shot: usize| {
        let name = [shot / 676, shot / 26, shot].map(|letter| char::from(b'a' + (letter % 26) as u8));
        let weapon = format!("Gun of Z{} (30m; S/-/-; 1d10 I; Pen 0; Clip 9)", String::from_iter(name));
        let seen = discord.ask(PLAYER, &format!("dw shoot target:warrior weapon:{weapon}"));
        seen.says(if seen.is_refusal() { "keeps count of" } else { "Needs" });
        (seen.acknowledged_in, seen.is_refusal())
    };
    for part in 1..=PARTS {
        let before = rig.stored();
        let shots: Vec<_> = ((part - 1) * SHOTS..part * SHOTS).map(shoot).collect();
        let refused = shots.iter().filter(|(_, is_refused)| *is_refused).count();
        let time = median(shots.into_iter().map(|(time, _)| time).collect());
        let bytes = (rig.stored() - before) / SHOTS as i64;
        println!(
            "{} shots: the last {SHOTS} took {time:.2?} and {bytes} bytes each, and {refused} were refused; {}",
            part * SHOTS,
            rig.memory()
        );
    }
}

pub fn with_one_greedy_player(rig: &Rig) {
    let discord = &rig.discord;
    discord.arrange(GM, &["fight start"]);
    let joins = |&number: &u32| {
        discord.arrange(PLAYER, &[&format!("character save name:Clone {number} sheet:space-marine")]);
        !discord.ask(PLAYER, "fight join").omits("reference `").is_refusal()
    };
    println!("one player joins with 50 characters, and gets {} seats", (1..=50).filter(joins).count());
    discord.arrange(OTHER, &["character save name:Bob sheet:space-marine"]);
    for (who, line) in [(OTHER, "fight join"), (GM, "fight add sheet:ork-boy count:20")] {
        println!(
            "then another's `{line}` is {}",
            if discord.ask(who, line).is_refusal() { "refused" } else { "done" }
        );
    }
}

/// Effects come and go and a counter moves, each time under a new name where there can be one.
pub fn step_size(rig: &Rig) {
    const PARTS: i64 = 5;
    const ROUNDS: i64 = 160;
    let discord = &rig.discord;
    discord.arrange(GM, &["fight start", "fight add sheet:tyranid-warrior tb 18 wounds 10000 initiative:1"]);
    discord.arrange(PLAYER, &["character save name:Ann sheet:space-marine", "fight join initiative:9"]);
    discord.arrange(GM, &["counter name:Tension change:0", "fight next"]);
    let number = |query: &str| rig.database.numbers(discord, query)[0];
    for part in 0..PARTS {
        let first = number("SELECT steps FROM fights") + 1;
        for round in part * ROUNDS..(part + 1) * ROUNDS {
            let effects = format!("fight set who:ann change:bs +10 2 rounds, \"note {round}\" 3 rounds");
            discord.arrange(GM, &[&effects, "counter name:Tension change:+1"]);
            discord.arrange(PLAYER, &["dw damage weapon:1d5 target:warrior", "dw test skill:agility"]);
            discord.arrange(GM, &["fight next", "fight next"]);
        }
        let last = number("SELECT steps FROM fights");
        let bytes =
            "OCTET_LENGTH(undo) + OCTET_LENGTH(rolls) + OCTET_LENGTH(summary) + OCTET_LENGTH(counters)";
        let [sum, most] = ["SUM", "MAX"].map(|of| {
            number(&format!("SELECT CAST({of}({bytes}) AS BIGINT) FROM fight_steps WHERE number >= {first}"))
        });
        let state = number("SELECT CAST(OCTET_LENGTH(state) AS BIGINT) FROM fights");
        let mean = sum / (last - first + 1);
        println!(
            "steps {first} to {last}: {mean} bytes each, and {most} at most; the fight itself is {state}"
        );
    }
}
