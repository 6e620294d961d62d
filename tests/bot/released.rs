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

#[test]
fn a_version_1_database_opens_whole_and_its_buttons_work() {
    let database = Database::sqlite();
    std::fs::copy("tests/fixtures/database-1.sqlite", database.url.trim_start_matches("sqlite:")).unwrap();
    let discord = Discord::start();
    // The rolls would be purged for their age.
    crate::run(
        &discord,
        &mut crate::connect(&discord, &database.url),
        "UPDATE rolls SET rolled_at = unixepoch()",
    );
    let session = Session::on(database, discord, &[]);

    holds_the_fixtures_rules(&session);
    session
        .ask(Who { channel: 410, ..PLAYER }, "dw shoot")
        .says("rules: errata")
        .says("character: Genericus")
        .says("Old Faithful");
    let message = session.ask(PLAYER, "history");
    message.says("Old Faithful hits Ork Boy");
    let press = |who, id: &str| session.press_id(who, &message, id).answer();
    session.fill(GM, &press(GM, "1:dodge:1841389894349343363"), "0").says("Damage 6 + 4 + 5 = 15");
    session
        .choose(PLAYER, &press(PLAYER, "1:spend:1841389894358762284"), "13 damage")
        .says("Jab hits: 13 damage");
    press(GM, "1:view:1841389894364728863").says("1d100: 42");
    press(PLAYER, "1:page:homebrew:1").says("Goblin");
    session.ask(Who { role: Some(77), ..PLAYER }, "config undo").says("no GM role");
}
