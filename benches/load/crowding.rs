//! What one user's worst does to another server's commands.

use std::fmt::Write;
use std::time::{Duration, Instant};

use crate::Rig;
use crate::rolls::SHOT;
use crate::stand_in::{GM, PLAYER, Pending, Seen, Who, wait_until};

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

/// A sheet whose weapons are all `profile`, each with its own bonus for the `#`.
fn armed(profile: &str, count: usize) -> String {
    let weapons: Vec<_> = (1..=count).map(|bonus| profile.replace('#', &bonus.to_string())).collect();
    format!("ws 50 bs 50 wounds 20; talents: two-weapon wielder; weapons: {}", weapons.join(", "))
}

const HEAVY_GUN: &str = "Gun (99m; S/99/100; 20d10+# I; Tearing)";

pub fn heavy_fight_odds(rig: &Rig) {
    println!("two users ask for `fight odds trials:1`, with a party that has 40 heavy guns");
    let start = Instant::now();
    let asked =
        from_many(rig, 2, &format!("fight odds trials:1 foes:space-marine party:{}", armed(HEAVY_GUN, 40)));
    meanwhile(rig, "odds test value:40");
    for odds in asked {
        let seen = odds.answer();
        let (end, words) =
            if seen.is_refusal() { ("stopped", "longer than") } else { ("answered", "the party") };
        seen.says(words);
        println!("{end} after {:.1?}", start.elapsed());
    }
}

/// Each question is costly in its own way. None is waited for, so the later ones find the longer lanes full.
pub fn worst_odds(rig: &Rig) {
    let (gun, giant) = ("20d10+3 rof S/99/100 tearing toxic", "armour 9 t 90 wounds 10000");
    let matrix = ["boltgun", "ork-boy"].map(|name| [name; 20].join(","));
    let questions = [
        ("one wide sum", "odds roll expression:100d10000 method:exact".to_owned()),
        ("a wide product", "odds roll expression:1d10000*1d10000/1d10000 method:exact".to_owned()),
        (
            "twenty targets",
            format!(
                "odds shoot bs:200 mode:full targets:20 cover:9 method:exact weapon:{gun} target:{giant}"
            ),
        ),
        (
            "advice",
            format!("advise dw target:{giant} as:{}", armed("Gun # (99m; S/99/100; 20d10 I; Tearing)", 12)),
        ),
        ("paired blades", format!("fight odds contact:0 foes:ork-boy party:{}", armed("Axe (9d10+# R)", 60))),
        (
            "a range of fights",
            "fight odds party:space-marine x25 foes:ork-boy x25 versus:wounds=1..200".to_owned(),
        ),
        (
            "the largest chart",
            format!("odds matrix weapons:{} targets:{} versus:bs=1|bs=2|bs=3|bs=4", matrix[0], matrix[1]),
        ),
        (
            "a WFRP3 pool",
            "odds wfrp pool:10b10g10r10y10p10k side:reckless card:troll-feller-strike damage:10 method:exact"
                .to_owned(),
        ),
    ];
    let mut asked = Vec::new();
    for (users, (name, question)) in (0..).step_by(2).zip(questions) {
        println!("two users ask about {name}");
        asked.extend([1, 2].map(|user| rig.discord.send(Who { user: users + user, ..GM }, &question)));
        meanwhile(rig, "odds test value:40");
    }
    // The peak of memory may come with the last of them.
    for seen in asked.iter().map(Pending::answer).filter(Seen::is_refusal) {
        assert!(
            ["too costly", "longer than"].iter().any(|why| seen.content.contains(why)),
            "{}",
            seen.content
        );
    }
    println!("{}", rig.memory());
}

pub fn luck(rig: &Rig) {
    // The bot works out the luck of each kind of die, so each roll has forty new kinds.
    for roll in 0..500 {
        let groups: Vec<_> =
            (0..40).map(|group| format!("25d{}", 10_000 - (roll * 40 + group) % 9_000)).collect();
        rig.discord.arrange(PLAYER, &[&format!("roll expression:{}", groups.join("+"))]);
    }
    let alone = rig.time(PLAYER, &rig.discord.command("history", false));
    println!(
        "after 500 rolls of 1,000 large dice, `history` takes {alone:.1?}, and is asked thirty times at once"
    );
    let asked: Vec<_> = (0..30).map(|_| rig.discord.send(PLAYER, "history")).collect();
    meanwhile(rig, SHOT);
    for page in asked {
        page.answer().says("The dice of");
    }
    println!("{}", rig.memory());
}

pub fn forgetting(rig: &Rig) {
    rig.discord.arrange(PLAYER, &[SHOT]);
    let copy = "WITH RECURSIVE copies (copy) AS (SELECT 1 UNION ALL SELECT copy + 1 FROM copies WHERE copy < 200000)
                INSERT INTO rolls SELECT copy, server, channel, 1 + copy % 100 / 50 * (copy % 1000 + 1000), rolled_at, secret, summary, faces, record
                FROM rolls, copies";
    rig.database.sql(&rig.discord, copy);
    // Or the bot's next write is timed while it cuts back the log of that one huge insert.
    rig.database.sql(&rig.discord, "PRAGMA wal_checkpoint(TRUNCATE)");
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
