//! Beginning a turn with its controls, and a tap on them, each timed against `help`.

use std::thread::sleep;
use std::time::Duration;

use crate::stand_in::{GM, PLAYER, Seen, Who, client};
use crate::{HELP, Rig, median};

const TURNS: usize = 400;
/// Far less than anyone takes to read a roll, and time enough to find the next turn's star.
const PAUSE: Duration = Duration::from_millis(40);

pub fn of_deathwatch(rig: &Rig) {
    let heroes = ["tactical-marine", "assault-marine", "devastator", "techmarine"];
    by_taps(rig, heroes, "tyranid-warrior", "wounds 48, critical 0");
}

pub fn of_wfrp3(rig: &Rig) {
    by_taps(rig, ["soldier", "slayer", "scout", "soldier"], "orc", "wounds 14, fatigue 0");
}

/// Eight combatants. The GM makes every tap, and after each attack heals those who attack or are attacked.
fn by_taps(rig: &Rig, heroes: [&str; 4], foe: &str, healing: &str) {
    let discord = &rig.discord;
    discord.arrange(GM, &["fight start", &format!("fight add sheet:{foe} count:4 name:Foe")]);
    for ((user, name), sheet) in (PLAYER.user..).step_by(10).zip(["Ann", "Bob", "Cy", "Di"]).zip(heroes) {
        let save = format!("character save name:{name} sheet:{sheet}");
        discord.arrange(Who { user, ..PLAYER }, &[&save, "fight join", "fight set change:defend none"]);
    }
    let (help, mut turn) = (discord.command(HELP, false), discord.ask(GM, "fight next"));
    let (plain, mut plains) = (discord.command("help", false), Vec::new());
    let (mut helps, mut nexts, mut attacks, mut stars) = (Vec::new(), Vec::new(), Vec::new(), 0);
    // Each timed gesture follows a `help`, so that none meets a machine that has just been idle.
    let mut tap = |on: &Seen, label: &str| {
        rig.time(GM, &help);
        helps.push(rig.time(GM, &help));
        plains.push(rig.time(GM, &plain));
        discord.interact(GM, 3, &client::press(on.button_id(label)), Some(on)).answer()
    };
    for _ in 0..TURNS {
        let target = turn.menu()[0]["label"].as_str().unwrap().to_owned();
        let chosen = discord.choose(GM, &turn, &target);
        let attack = tap(&chosen, chosen.buttons()[0]);
        assert!(!attack.is_refusal(), "{}", attack.content);
        attacks.extend(attack.buttons().contains(&"Again").then_some(attack.acknowledged_in));
        discord.arrange(GM, &[&format!("fight set who:Ann, Bob, Cy, Di, Foe 1 change:{healing}")]);
        sleep(PAUSE);
        turn = tap(&turn, "Next");
        assert!(!turn.is_refusal(), "{}", turn.content);
        nexts.push(turn.acknowledged_in);
        stars += usize::from(turn.data["components"].to_string().contains('★'));
    }
    let [help, plain] = [helps, plains].map(median);
    let [next, attack] = [nexts, attacks].map(median).map(|time| {
        let [of_topic, of_plain] = [help, plain].map(|help| time.div_duration_f64(help));
        format!("{time:.2?} ({of_plain:.2} times plain help, {of_topic:.2} times a topic)")
    });
    println!("{TURNS} turns: plain help {plain:.2?}, a topic {help:.2?}; {stars} began with a star");
    println!("beginning a turn {next}\nan attack {attack}");
}
