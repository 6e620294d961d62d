//! The bot under load, against the stand-in Discord on loopback, with SQLite. See docs/performance.md.

#[path = "../tests/stand_in/mod.rs"]
mod stand_in;

use std::time::Duration;

use stand_in::{Bot, Discord, GM, PLAYER, Who};

const SHOT: &str = "dw shoot weapon:heavy-bolter target:tyranid-warrior bs:50 mode:full";
const SERVERS: u64 = 500;

/// Resident memory now and at its peak. Linux only.
fn memory(bot: &Bot) -> String {
    let status = std::fs::read_to_string(format!("/proc/{}/status", bot.process.id())).unwrap();
    let mebibytes = |key| {
        status
            .lines()
            .find_map(|line| line.strip_prefix(key)?.trim_end_matches("kB").trim().parse::<f64>().ok())
            .unwrap()
            / 1024.0
    };
    format!("{:.1} MiB now, {:.1} MiB at the peak", mebibytes("VmRSS:"), mebibytes("VmHWM:"))
}

fn main() {
    let (discord, folder) = (Discord::start(), tempfile::tempdir().unwrap());
    let database = format!("sqlite:{}/load.db", folder.path().display());
    let bot = discord.spawn(env!("CARGO_BIN_EXE_genericus"), &[("DATABASE_URL", &database)]).ready();
    for server in 1..=SERVERS {
        discord.arrange(
            Who { server: Some(server), ..GM },
            &["config create name:ours with:fields=per-hit", "config use name:ours"],
        );
    }

    // Taken in turns, so that both meet the same noise.
    let [help, shot] = ["help", SHOT].map(|line| discord.command(line, false));
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..3_000 {
        for (times, command) in times.iter_mut().zip([&help, &shot]) {
            times.push(
                discord.interact(PLAYER, 2, command, None).answer().omits("could not save").acknowledged_in,
            );
        }
    }
    let [(help_median, help_mean), (shot_median, shot_mean)] = times.map(|mut times| {
        times.sort();
        (times[times.len() / 2], times.iter().sum::<Duration>() / times.len() as u32)
    });
    println!(
        "help: median {help_median:.2?}, mean {help_mean:.2?}; a stored full-auto shot: median {shot_median:.2?}, mean {shot_mean:.2?}"
    );
    println!(
        "the shot takes {:.2} times as long by medians, {:.2} by means",
        shot_median.div_duration_f64(help_median),
        shot_mean.div_duration_f64(help_mean)
    );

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
        if [10, 50, 100].contains(&wave) {
            println!(
                "{} rolls: slowest acknowledgement {slowest:.0?}, {deferred} deferred, {}",
                wave * SERVERS,
                memory(&bot)
            );
        }
    }
    discord.ask(PLAYER, "odds matrix versus:rules=core").says("exact");
    println!("after the whole matrix and its chart: {}", memory(&bot));
}
