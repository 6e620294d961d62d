//! What users stored with earlier releases. The fixtures are never made again: a new format adds its own.

use crate::stand_in::{Discord, GM, PLAYER, Who};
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

#[test]
fn a_version_1_export_imports_whole() {
    let session = Session::start();
    session.import(GM, include_str!("../fixtures/rules-1.toml")).says("6 changes");
    holds_the_fixtures_rules(&session);
}

/// Version 1 made each fixture from the same commands.
fn version_1_database(discord: &Discord) -> Database {
    let database = Database::new(discord);
    if let Some(path) = database.url.strip_prefix("sqlite:") {
        std::fs::copy("tests/fixtures/database-1.sqlite", path).unwrap();
    } else {
        database.sql(discord, include_str!("../fixtures/database-1.postgres.sql"));
    }
    // The rolls would be purged for their age.
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    database.sql(discord, &format!("UPDATE rolls SET rolled_at = {now}"));
    database
}

#[test]
fn a_version_1_database_opens_whole_and_its_buttons_work() {
    let discord = Discord::start();
    let session = Session::on(version_1_database(&discord), discord, &[]);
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
    session.fill(GM, &press(GM, &format!("1:dodge:{}", rolls[0])), "0").says("Damage 6 + 4 + 5 = 15");
    session
        .choose(PLAYER, &press(PLAYER, &format!("1:spend:{}", rolls[1])), "13 damage")
        .says("Jab hits: 13 damage");
    press(GM, &format!("1:view:{}", rolls[2])).says("1d100: 42");
    press(PLAYER, "1:page:homebrew:1").says("Goblin");
    session.ask(Who { role: Some(77), ..PLAYER }, "config undo").says("no GM role");
}
