//! A roll is amended with the dice and the numbers that it had, whatever has changed since.

use serde_json::Value;

use crate::stand_in::{GM, PLAYER, Seen, items};
use crate::{Session, connect};

const SHOT: &str = "dw shoot weapon:lascannon bs:50 dice:12,1,1,1,1,1,1";

/// A Dodge at 0 must fail, so the attack is made again just as it was.
fn fail_to_dodge(session: &Session, roll: &Seen) -> Seen {
    session.fill(GM, &session.press(GM, roll, "Dodge"), "0")
}

fn newest_record(session: &Session) -> Value {
    let query = sqlx::query_scalar::<_, String>("SELECT record FROM rolls ORDER BY id DESC LIMIT 1");
    let record = session.runtime.block_on(query.fetch_one(&mut connect(session, &session.database.url)));
    serde_json::from_str(&record.unwrap()).unwrap()
}

fn numbers(text: &Value) -> Vec<i32> {
    let text = text.as_str().unwrap().replace("twice", "2 times");
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// The fixture has attacks with each of the first release's weapons, cards and targets that can Dodge.
#[test]
fn rolls_of_the_first_release_amend_to_the_same_dice_and_result() {
    let session = Session::start();
    let message = session.ask(PLAYER, "help");
    let mut faults = Vec::new();
    for (id, record) in (1..).zip(include_str!("../fixtures/rolls-1.jsonl").lines()) {
        let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
        let quoted = record.replace('\'', "''");
        session
            .sql(&format!("INSERT INTO rolls VALUES ({id}, 300, 400, 200, {now}, 0, '', '[]', '{quoted}')"));
        let old: Value = serde_json::from_str(record).unwrap();
        let press = |button| session.press_id(GM, &message, &format!("1:{button}:{id}")).answer();
        let amended = if old["call"]["command"] == "wfrp roll" {
            session.choose(GM, &press("add"), "White")
        } else {
            session.fill(GM, &press("dodge"), "0")
        };
        let new = newest_record(&session);
        let mut unmatched = items(&new["dice"]).to_vec();
        let dice_stand = items(&old["dice"]).iter().all(|die| {
            unmatched.iter().position(|other| other == die).map(|index| unmatched.remove(index)).is_some()
        });
        let adds_a_symbol = unmatched.iter().any(|die| die[0] == "a white die" && die[2].as_i64() < Some(4));
        let result_stands = adds_a_symbol || numbers(&old["verdict"]) == numbers(&new["verdict"]);
        if amended.is_refusal() || !dice_stand || !result_stands {
            faults.push(format!(
                "line {id} was:\n{}\nand is:\n{}",
                old["content"].as_str().unwrap(),
                amended.content
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_roll_keeps_the_numbers_of_what_is_built_in() {
    let session = Session::start();
    let roll = session.ask(PLAYER, &format!("{SHOT} target:ork-boy"));
    // As if the release that stored it had had a tougher Ork.
    session.sql("UPDATE rolls SET record = REPLACE(record, 'wounds 15', 'wounds 77')");
    session.press(GM, roll.omits("of 77 left"), "Dodge").says("fails").says("of 77 left");
}

#[test]
fn a_roll_keeps_its_homebrew_and_its_character() {
    let session = Session::start();
    let add = |kind, name, profile| {
        session.arrange(GM, &[&format!("homebrew add kind:{kind} name:{name} profile:{profile}")]);
    };
    add("weapon", "Zap", "1d10+20 rof S/-/-");
    add("target", "Imp", "armour 0 tb 0 wounds 50");
    session.arrange(PLAYER, &["character save name:Ann weapon:zap bs:60"]);
    let roll = session.ask(PLAYER, "dw shoot target:imp dice:55,3");
    add("target", "Imp", "armour 9 tb 9 wounds 9");
    add("weapon", "Zap", "1d10 rof S/-/-");
    session.arrange(PLAYER, &["character save name:Ann weapon:lascannon bs:10"]);

    let amended = fail_to_dodge(&session, roll.says("23 Wounds (27 of 50 left)"));
    amended.says("Needs 60").says("Ann");
    assert_eq!(amended.content.matches("23 Wounds (27 of 50 left)").count(), 2, "{}", amended.content);
    // A new roll has today's.
    session.press(PLAYER, &amended, "Again").says("Needs 60").omits("1d10+20");
}

#[test]
fn history_shows_the_result_that_stands() {
    let session = Session::start();
    let history = || session.ask(PLAYER, "history").content;
    let miss = session.ask(PLAYER, "dw test value:1 dice:99 label:leap");
    assert!(history().contains("99 against 1"));
    session.press(PLAYER, &miss, "Fate");
    assert!(history().matches("leap").count() == 1 && !history().contains("(entered)"), "{}", history());

    let shot = session.ask(PLAYER, &format!("{SHOT} target:armour 0 tb 0 wounds 50 label:zap"));
    let dodged = session.fill(GM, &session.press(GM, &shot, "Dodge"), "200");
    assert!(history().matches("zap").count() == 1 && !history().contains("Wounds"), "{}", history());
    // Again replaces nothing.
    session.press(PLAYER, &dodged, "Again");
    assert_eq!(history().matches("zap").count(), 2);

    let check = session.ask(PLAYER, "wfrp roll pool:2r card:troll-feller-strike damage:10 dice:1,4");
    assert!(history().contains("14 damage"));
    session.choose(PLAYER, &session.press(PLAYER, &check, "Change spend"), "12 damage");
    assert!(history().contains("12 damage") && !history().contains("14 damage"), "{}", history());
}
