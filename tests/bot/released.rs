//! What users stored with earlier releases. The fixtures are never made again: a new format adds its own.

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

#[test]
fn a_version_1_export_imports_whole() {
    let session = Session::start();
    session.import(GM, include_str!("../fixtures/rules-1.toml")).says("6 changes");
    holds_the_fixtures_rules(&session);
}

/// A version's two fixtures were made by the same commands.
fn fixture(discord: &Discord, sqlite: &str, postgres: &str) -> Database {
    let database = Database::new(discord);
    if let Some(path) = database.url.strip_prefix("sqlite:") {
        std::fs::copy(format!("tests/fixtures/{sqlite}"), path).unwrap();
    } else {
        database.sql(discord, postgres);
    }
    // The rolls would be purged for their age.
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    database.sql(discord, &format!("UPDATE rolls SET rolled_at = {now}"));
    database
}

#[test]
fn a_version_1_database_opens_whole_and_its_buttons_work() {
    let discord = Discord::start();
    let database =
        fixture(&discord, "database-1.sqlite", include_str!("../fixtures/database-1.postgres.sql"));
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
    session.fill(GM, &press(GM, &format!("1:dodge:{}", rolls[0])), "0").says("Damage 6 + 4 + 5 = 15");
    session
        .choose(PLAYER, &press(PLAYER, &format!("1:spend:{}", rolls[1])), "13 damage")
        .says("Jab hits: 13 damage");
    press(GM, &format!("1:view:{}", rolls[2])).says("1d100: 42");
    press(PLAYER, "1:page:homebrew:1").says("Goblin");
    session.ask(Who { role: Some(77), ..PLAYER }, "config undo").says("no GM role");
}

const WFRP_CHANNEL: u64 = 420;

#[test]
fn a_version_2_database_opens_whole_with_its_fights_and_their_buttons() {
    let discord = Discord::start();
    let database =
        fixture(&discord, "database-2.sqlite", include_str!("../fixtures/database-2.postgres.sql"));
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
