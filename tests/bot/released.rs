//! What users stored with earlier releases. The fixtures are never made again: a new format adds its own.

use std::fs;

use crate::stand_in::{Discord, GM, OTHER, PLAYER, Who};
use crate::{Database, Session};

fn holds_the_fixtures_rules(session: &Session) {
    session
        .ask(PLAYER, "rules show")
        .says("our-table makes 4 changes")
        .says("fury-confirm=50%")
        .says("severities=1,2,5");
    session.ask(PLAYER, "lookup name:old faithful").says("2d10+5 pen 9");
    session.ask(PLAYER, "lookup name:jab").says("1 boon: a shove");
    session.ask(PLAYER, "lookup name:goblin").says("henchmen 4");
    session.ask(PLAYER, "lookup name:warboss").omits("armour");
    session.ask(GM, "lookup name:warboss").says("armour 6 tb 12 wounds 60 xenos");
}

/// A version's two fixtures were made by the same commands.
pub fn fixture(discord: &Discord, version: u8) -> Database {
    let (database, name) = (Database::new(discord), format!("tests/fixtures/database-{version}"));
    if let Some(path) = database.url.strip_prefix("sqlite:") {
        fs::copy(format!("{name}.sqlite"), path).unwrap();
    } else {
        database.sql(discord, &fs::read_to_string(format!("{name}.postgres.sql")).unwrap());
    }
    // The rolls would be purged for their age.
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    database.sql(discord, &format!("UPDATE rolls SET rolled_at = {now}"));
    database
}

#[test]
fn a_version_1_database_opens_whole_and_its_buttons_work() {
    let discord = Discord::start();
    let database = fixture(&discord, 1);
    let session = Session::on(database, discord, &[]);
    let rolls = session.database.numbers(&session, "SELECT id FROM rolls ORDER BY id");

    holds_the_fixtures_rules(&session);
    session
        .ask(Who { channel: 410, ..PLAYER }, "dw shoot")
        .says("rules: errata")
        .says("character: Genericus")
        .says("Old Faithful");
    let message = session.ask(PLAYER, "history");
    message.says("Old Faithful hits Ork Boy");
    let press = |who, id: &str| session.press_id(who, &message, id).answer();
    session
        .fill(GM, &press(GM, &format!("1:dodge:{}", rolls[0])), "0")
        .says("Damage 6 (impact) + 4 (detonation) + 5 = 15");
    session
        .choose(PLAYER, &press(PLAYER, &format!("1:spend:{}", rolls[1])), "13 damage")
        .says("Jab hits: 13 damage");
    press(GM, &format!("1:view:{}", rolls[2])).says("1d100: 42");
    press(PLAYER, "1:page:homebrew:1").says("Goblin");
    session.ask(Who { role: Some(77), ..PLAYER }, "config undo").says("no GM role");
    undo_every_change_of_rules(&session);
}

fn undo_every_change_of_rules(session: &Session) {
    while !session.ask(GM, "config undo").omits("reference `").is_refusal() {}
    assert_eq!(session.count("entries"), 0);
    session.ask(PLAYER, "roll expression:1d6").says("rules: mass-reactive");
}

/// Database 2 has no rules of its own. Its release stored them as the first did, so it is given the first's.
#[test]
fn the_rules_in_a_version_2_database_open_whole_and_are_undone() {
    let discord = Discord::start();
    let database = fixture(&discord, 2);
    let rows = include_str!("../fixtures/database-1.postgres.sql").lines();
    let rows = rows.filter_map(|line| line.strip_prefix("INSERT INTO public."));
    for row in rows.filter(|row| row.starts_with("entries") || row.starts_with("changes")) {
        database.sql(&discord, &format!("INSERT INTO {row}"));
    }
    let session = Session::on(database, discord, &[]);
    holds_the_fixtures_rules(&session);
    undo_every_change_of_rules(&session);
}

const WFRP_CHANNEL: u64 = 420;

#[test]
fn a_version_2_database_opens_whole_with_its_fights_and_their_buttons() {
    let discord = Discord::start();
    let database = fixture(&discord, 2);
    database.sql(&discord, "UPDATE fights SET touched_at = (SELECT MAX(rolled_at) FROM rolls)");
    let session = Session::on(database, discord, &[]);
    let rolls = session.database.numbers(&session, "SELECT id FROM rolls ORDER BY id");
    let fights = session.database.numbers(&session, "SELECT id FROM fights ORDER BY channel");

    session.ask(OTHER, "character show").says("Nikolai").says("13/20");
    let board = session.ask(PLAYER, "fight show");
    board
        .says("Round 1 · Genericus to act")
        .says("Genericus 22/22 · Fate 3 · cover 4 · boltgun 27")
        .says("Tyranid Warrior 2 37/48 · stunned 2")
        .says("Hormagaunts Magnitude 40/40")
        .says("Boss, hurt")
        .says("An attack waits for Genericus");
    session.ask(GM, "fight show who:boss").says("70/87");
    let press = |who, id: String| session.press_id(who, &board, &id).answer();
    press(PLAYER, format!("1:fate:{}", rolls[0])).says("Fate 2");
    press(PLAYER, format!("1:dodge:{}", rolls[1])).says("Needs 115").says("Reaction spent");
    press(PLAYER, format!("1:next:{}:1", fights[0])).says("Tyranid Warrior 1 to act");
    while !session.ask(GM, "fight undo").is_refusal() {}
    press(PLAYER, format!("1:join:{}", fights[0])).says("Genericus 22/22").omits("Tyranid");

    let gm = Who { channel: WFRP_CHANNEL, ..GM };
    session.ask(gm, "fight show").says("Gotri 11/14 · r1").says("Troll-Feller Strike ◷2").says("Orc 14/14");
    session.ask(gm, "wfrp roll as:gotri target:orc card:troll-feller-strike").refuses("recharg");
    let menu = press(gm, format!("1:delay:{}:1", fights[1]));
    session.choose(gm, &menu, "The slot").says("drops by one");
}
