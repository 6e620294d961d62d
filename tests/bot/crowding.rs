//! One user must not be able to hurt the rest. These tests are of order and size, never of speed.

use std::fmt::Write;
use std::time::Duration;

use crate::stand_in::{Discord, GM, OTHER, PLAYER, Pending, Who, wait_until};
use crate::{Database, EXAMPLE, Session};

const HEAVY: &str = "odds roll expression:1000d6 trials:10000000";
const ELSEWHERE: Who = Who { server: Some(301), user: 210, ..GM };

fn is_unanswered(pending: &Pending<'_>) -> bool {
    pending.within(Duration::ZERO).is_none()
}

#[test]
fn a_quick_question_and_a_roll_pass_slow_questions() {
    let session = Session::with(&[("GENERICUS_ODDS_SECONDS", "600"), ("GENERICUS_ODDS_AT_ONCE", "1")]);
    let heavy = [PLAYER, OTHER].map(|who| session.send(who, HEAVY));
    wait_until("both are deferred", || heavy.iter().all(Pending::is_acknowledged));
    session.ask(PLAYER, HEAVY).refuses("Wait for its answer");
    session.ask(PLAYER, EXAMPLE).says("11 Wounds");
    session.ask(ELSEWHERE, "odds test value:40").says("40.0%");
    session.ask(ELSEWHERE, "odds roll expression:1d6 trials:1000").says("1,000");
    assert!(heavy.iter().all(is_unanswered));
}

#[test]
fn a_question_past_the_limit_is_stopped_and_frees_its_asker() {
    let session = Session::with(&[("GENERICUS_ODDS_SECONDS", "1")]);
    session.ask(PLAYER, HEAVY).refuses("limit of 1 second");
    session.ask(PLAYER, "odds test value:40").says("40.0%");
}

#[test]
fn reads_pass_writes_that_wait_on_a_lock() {
    let session = Session::start();
    let unlock = session.lock_database();
    let write = |server| {
        let who = Who { server: Some(server), user: server, ..GM };
        [session.send(who, "config use name:core"), session.send(who, "roll expression:1d6")]
    };
    let writes: Vec<_> = (1..=12).flat_map(write).collect();
    wait_until("all are deferred", || writes.iter().all(Pending::is_acknowledged));
    session.ask(ELSEWHERE, "lookup name:boltgun").says("Boltgun");
    assert!(session.suggest(ELSEWHERE, "dw shoot weapon:boltg").contains(&"boltgun".to_owned()));
    assert!(writes.iter().all(is_unanswered));
    unlock();
    for write in writes {
        write.answer().omits("could not save").omits("reference `");
    }
}

#[test]
fn one_servers_flood_of_changes_takes_one_place_in_line() {
    let session = Session::on(Database::sqlite(), Discord::start(), &[]);
    let unlock = session.lock_database();
    let add = |index| session.send(GM, &format!("homebrew add kind:weapon name:w{index} profile:1d10"));
    let flood: Vec<_> = (0..30).map(add).collect();
    let other = session.send(ELSEWHERE, "homebrew add kind:weapon name:last profile:1d10");
    wait_until("it is deferred", || other.is_acknowledged());
    unlock();
    other.answer().says("Saved");
    let before_it = session.count("changes WHERE rowid < (SELECT rowid FROM changes WHERE server = 301)");
    // Each is claimed and read before it stands in line, so a few of the flood may get there first.
    assert!(before_it < 10, "the other server waited for {before_it} changes");
    for change in flood {
        change.answer().says("Saved");
    }
}

#[test]
fn the_history_reads_only_the_page_that_it_shows() {
    let session = Session::start();
    for preset in ["core", "errata"].iter().cycle().take(7) {
        session.arrange(GM, &[&format!("config use name:{preset}")]);
    }
    session.sql("UPDATE changes SET patch = 'unreadable' WHERE number = 1");
    session.ask(PLAYER, "config history").says("page 1 of 2").says("now plays by core");
    session.ask(PLAYER, "config history page:99").says("reference `");
}

#[test]
fn the_history_is_bounded_in_number_and_in_size() {
    let session = Session::start();
    let add_changes = |numbers: std::ops::Range<i32>, padding: usize| {
        let patch = format!(r#"{{"removed":[],"added":[]{}}}"#, " ".repeat(padding));
        let mut insert = "INSERT INTO changes VALUES ".to_owned();
        for number in numbers {
            write!(insert, "(300, {number}, 202, 0, 'made', '{patch}'),").unwrap();
        }
        session.sql(insert.trim_end_matches(','));
    };
    add_changes(1..501, 0);
    session.arrange(GM, &["config use name:core"]);
    assert_eq!((session.count("changes"), session.count("changes WHERE number = 1")), (500, 0));

    add_changes(502..522, 1 << 20);
    session.arrange(GM, &["config use name:errata"]);
    assert_eq!((session.count("changes"), session.count("changes WHERE number > 506")), (16, 16));
    session.ask(GM, "config undo").says("now plays by core");
}

#[test]
fn sqlites_log_stays_small() {
    let session = Session::on(Database::sqlite(), Discord::start(), &[]);
    let (log, roll) = (session.database.folder.path().join("test.db-wal"), session.command(EXAMPLE, false));
    for _ in 0..400 {
        session.interact(PLAYER, 2, &roll, None).answer().omits("could not save");
        let size = log.metadata().unwrap().len();
        assert!(size < 5 << 20, "the log has {size} bytes");
    }
}

#[test]
fn a_servers_characters_are_read_once_for_each_change() {
    let session = Session::start();
    let roll = "dw damage weapon:boltgun target:ann";
    session.arrange(PLAYER, &["character save name:Ann sheet:armour 0 wounds 31"]);
    session.ask(OTHER, roll).says("of 31 left");
    session.sql("UPDATE characters SET defaults = REPLACE(defaults, '31', '32')");
    session.ask(OTHER, roll).says("of 31 left");
    session.arrange(OTHER, &["character save name:Bob bs:40"]);
    session.ask(OTHER, roll).says("of 32 left");
}

#[test]
fn more_rolls_than_are_deleted_at_a_time_are_all_forgotten() {
    let session = Session::start();
    session.sql(
        "WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 2000)
         INSERT INTO rolls SELECT id, 300 + id / 2 % 2, 400, 200 + id % 2, 9999999999, 0, '', '[]', '{}' FROM ids",
    );
    session.arrange(PLAYER, &["forget-me"]);
    assert_eq!((session.count("rolls"), session.count("rolls WHERE player = 201")), (1_000, 1_000));
    session.press(GM, &session.ask(GM, "config forget"), "Delete everything").says("is deleted");
    assert_eq!((session.count("rolls"), session.count("rolls WHERE server = 301")), (500, 500));
}

#[test]
fn weighing_a_fights_choices_is_stopped_at_the_limit_and_lets_a_quick_question_pass() {
    let guns: Vec<_> =
        (1..=40).map(|bonus| format!("Gun (99m; S/99/100; 20d10+{bonus} I; Tearing)")).collect();
    let party = format!("bs 50 wounds 20; weapons: {}", guns.join(", "));
    let heavy = format!("fight odds foes:space-marine trials:10000000 party:{party}");
    Session::with(&[("GENERICUS_ODDS_SECONDS", "1")]).ask(PLAYER, &heavy).refuses("limit of 1 second");

    let session = Session::with(&[("GENERICUS_ODDS_SECONDS", "600"), ("GENERICUS_ODDS_AT_ONCE", "1")]);
    let heavy = [PLAYER, OTHER].map(|who| session.send(who, &heavy));
    session.ask(ELSEWHERE, "odds test value:40").says("40.0%");
    assert!(heavy.iter().all(is_unanswered));
}

#[test]
fn luck_reads_only_the_newest_dice() {
    let session = Session::start();
    session.arrange(PLAYER, &["roll expression:1d6"]);
    session.sql("UPDATE rolls SET faces = 'unreadable'");
    session.ask(PLAYER, "history").says("reference `");
    session.arrange(PLAYER, &["roll expression:1000d10000"; 7]);
    session.ask(PLAYER, "history").says("d10000").says("6000").says("5000.50");
}
