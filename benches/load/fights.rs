//! A fight of nearly the most steps, each timed against `help`.

use crate::stand_in::{GM, PLAYER, Who};
use crate::{Rig, median};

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
            command(PLAYER, "help"),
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
