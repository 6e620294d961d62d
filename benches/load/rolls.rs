//! A stored roll against `help`, and then many at once.

use std::time::Duration;

use crate::stand_in::{GM, PLAYER, Who};
use crate::{HELP, Rig, median};

pub const SHOT: &str = "dw shoot weapon:heavy-bolter target:tyranid-warrior bs:50 mode:full";
const SERVERS: u64 = 500;
const ROUNDS: i64 = 3_000;

fn give_each_server_a_preset(rig: &Rig) {
    for server in 1..=SERVERS {
        rig.discord.arrange(
            Who { server: Some(server), ..GM },
            &["config create name:ours with:fields=per-hit", "config use name:ours"],
        );
    }
}

pub fn one_by_one(rig: &Rig) {
    give_each_server_a_preset(rig);
    for line in [SHOT, "roll expression:2d10+5"] {
        // Taken in turns, so that both meet the same noise.
        let commands = ["help", HELP, line].map(|line| rig.discord.command(line, false));
        let (mut times, before) = (<[Vec<_>; 3]>::default(), rig.stored());
        for _ in 0..ROUNDS {
            for (times, command) in times.iter_mut().zip(&commands) {
                times.push(rig.time(PLAYER, command));
            }
        }
        let [help, topic, roll] = times.map(median);
        println!(
            "`{line}`: median {roll:.2?}, {:.2} times plain help's {help:.2?}, {:.2} times a topic's {topic:.2?}; {} bytes stored",
            roll.div_duration_f64(help),
            roll.div_duration_f64(topic),
            (rig.stored() - before) / ROUNDS
        );
    }
}

pub fn in_waves(rig: &Rig) {
    give_each_server_a_preset(rig);
    println!("at rest: {}", rig.memory());
    let (discord, shot) = (&rig.discord, rig.discord.command(SHOT, false));
    let (mut slowest, mut deferred) = (Duration::ZERO, 0);
    for wave in 1..=100 {
        let sent: Vec<_> = (1..=SERVERS)
            .map(|server| {
                discord.interact(Who { server: Some(server), user: server, ..PLAYER }, 2, &shot, None)
            })
            .collect();
        for pending in sent {
            let seen = pending.answer();
            seen.says("rules: ours").omits("could not save");
            slowest = slowest.max(seen.acknowledged_in);
            deferred += u32::from(seen.was_deferred);
        }
        if [10, 100].contains(&wave) {
            println!(
                "{} rolls: slowest acknowledgement {slowest:.0?}, {deferred} deferred, {}",
                wave * SERVERS,
                rig.memory()
            );
        }
    }
    discord.ask(PLAYER, "odds matrix versus:rules=core").says("exact");
    println!("after the whole matrix and its chart: {}", rig.memory());
}
