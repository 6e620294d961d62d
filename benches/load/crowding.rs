//! What one user's worst does to another server's commands.

use std::fmt::Write;
use std::time::{Duration, Instant};

use crate::Rig;
use crate::rolls::SHOT;
use crate::stand_in::{GM, PLAYER, Pending, Who, wait_until};

const ELSEWHERE: Who = Who { server: Some(301), user: 210, ..PLAYER };

/// Asks `line` in another server 50 times, and prints the longest wait for an answer.
fn meanwhile(rig: &Rig, line: &str) {
    let wait = |_| {
        let start = Instant::now();
        rig.discord.arrange(ELSEWHERE, &[line]);
        start.elapsed()
    };
    println!("meanwhile, the slowest of 50 of `{line}` took {:.1?}", (0..50).map(wait).max().unwrap());
}

fn from_many<'a>(rig: &'a Rig, users: u64, line: &str) -> Vec<Pending<'a>> {
    (1..=users).map(|user| rig.discord.send(Who { user, ..GM }, line)).collect()
}

pub fn long_history(rig: &Rig) {
    for round in 0..468 {
        let mut file = "version = 1\n[cards]\n".to_owned();
        for card in 0..500 {
            let lines = (1..=4).map(|cost| format!("{cost}B \"{round} {}\"", "word ".repeat(20)));
            writeln!(file, "c{card} = '1S hit; {}'", lines.collect::<Vec<_>>().join("; ")).unwrap();
        }
        rig.discord.import(GM, file).says("Imported");
    }
    println!("after 468 imports of 230 KB, six users ask for `config history`");
    let asked = from_many(rig, 6, "config history");
    meanwhile(rig, SHOT);
    for page in asked {
        page.answer().says("page 1");
    }
    println!("{}", rig.memory());
}

pub fn wide_odds(rig: &Rig) {
    let choices: Vec<_> = (1..=4).map(|less| format!("1d2*{}", 2_000_000 - less)).collect();
    println!("ten users ask for `odds roll 1d2*2000000` with four like choices");
    let asked = from_many(rig, 10, &format!("odds roll expression:1d2*2000000 versus:{}", choices.join("|")));
    meanwhile(rig, SHOT);
    for odds in asked {
        odds.answer().says("exact");
    }
    println!("{}", rig.memory());
}

pub fn slow_odds(rig: &Rig) {
    println!("two users ask for ten million trials of 1000d6");
    let asked = from_many(rig, 2, "odds roll expression:1000d6 trials:10000000");
    meanwhile(rig, "odds test value:40");
    assert!(asked.iter().all(|slow| slow.within(Duration::ZERO).is_none()));
}

pub fn forgetting(rig: &Rig) {
    rig.discord.arrange(PLAYER, &[SHOT]);
    let copy = "WITH RECURSIVE copies (copy) AS (SELECT 1 UNION ALL SELECT copy + 1 FROM copies WHERE copy < 200000)
                INSERT INTO rolls SELECT copy, server, channel, 1 + copy % 100 / 50 * (copy % 1000 + 1000), rolled_at, secret, summary, faces, record
                FROM rolls, copies";
    rig.database.sql(&rig.discord, copy);
    println!("among 200,000 rolls, six users ask for `forget-me`, and one of them has half the rolls");
    let asked = from_many(rig, 6, "forget-me");
    meanwhile(rig, SHOT);
    for done in asked {
        done.answer().says("deleted");
    }
}

pub fn many_characters(rig: &Rig) {
    let sheet = format!("space-marine; weapons: {}", ["boltgun"; 20].join(", "));
    for (user, name) in (1..=20).flat_map(|user| (1..=50).map(move |name| (user, name))) {
        let save = format!("character save name:C{user}x{name} sheet:{sheet}");
        rig.discord.arrange(Who { user, ..PLAYER }, &[&save]);
    }
    println!("in a server with 1,000 characters, 200 users shoot at once");
    let asked = from_many(rig, 200, SHOT);
    meanwhile(rig, SHOT);
    for shot in asked {
        shot.answer().says("Heavy Bolter");
    }
    println!("{}", rig.memory());
}

pub fn locked_database(rig: &Rig) {
    println!("twelve writes wait on a lock");
    let _unlock = rig.database.lock(&rig.discord);
    let write = |server| rig.discord.send(Who { server: Some(server), ..GM }, "config use name:core");
    let writes: Vec<_> = (1..=12).map(write).collect();
    wait_until("all are deferred", || writes.iter().all(Pending::is_acknowledged));
    meanwhile(rig, "lookup name:boltgun");
}
