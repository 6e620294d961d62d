//! Nothing in a fight is applied twice or lost: not in a race, not between two processes, not by a kill.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER, Pending, Seen, Who, wait_until};

const WOUNDS: i64 = 9_000;
const MARINE: &str = "character save name:Ann sheet:space-marine bs 50 fate 3";

/// Those who are spread over two processes race both within one and between them.
fn spread(who: Who) -> impl Iterator<Item = Who> {
    [0, 1].into_iter().cycle().map(move |shard| Who { shard, ..who })
}

fn start_on_a_dummy(session: &Session) -> Seen {
    let add = format!("fight add sheet:armour 0 tb 0 wounds {WOUNDS} name:Dummy initiative:1");
    session.arrange(GM, &["fight start", &add]);
    session.ask(GM, "fight next")
}

fn hit(wounds: i64) -> String {
    format!("dw damage weapon:1d10 target:dummy location:body with:fury=off dice:{wounds}")
}

/// The last number that comes before `sign`.
#[track_caller]
fn number_before(seen: &Seen, sign: &str) -> i64 {
    let text = seen.content.replace(',', "");
    let (before, _) = text.split_once(sign).unwrap_or_else(|| panic!("no {sign} in:\n{text}"));
    before.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
}

#[track_caller]
fn wounds_left(session: &Session, who: Who) -> i64 {
    number_before(&session.ask(who, "fight show"), &format!("/{WOUNDS}"))
}

/// Those that were done and those that were refused. All are sent before any is waited for.
fn race<'a>(sent: impl IntoIterator<Item = Pending<'a>>) -> (Vec<Seen>, Vec<Seen>) {
    let sent = Vec::from_iter(sent);
    sent.iter().map(Pending::answer).partition(|seen| !seen.omits("reference `").is_refusal())
}

#[test]
fn presses_of_one_next_advance_once() {
    let (session, _second) = Session::with_second_process();
    let mut board = start_on_a_dummy(&session);
    for round in 2..=15 {
        let press = |who| session.press_id(who, &board, board.button_id("Next"));
        let (mut done, refused) = race(spread(GM).take(4).map(press));
        assert_eq!(done.len(), 1);
        for seen in refused {
            seen.refuses("over already");
        }
        board = done.remove(0);
        board.says(&format!("Round {round} "));
    }
    for who in spread(PLAYER).take(2) {
        session.ask(who, "fight show").says("Round 15 ");
    }
}

/// Ann's turn, with the dummy as her one target.
fn begin_anns_turn(session: &Session) -> Seen {
    let add = format!("fight add sheet:armour 0 tb 0 wounds {WOUNDS} xenos name:Dummy initiative:1");
    session.arrange(GM, &["fight start", &add]);
    session.arrange(PLAYER, &[MARINE, "fight join initiative:9"]);
    session.ask(GM, "fight next")
}

#[test]
fn taps_on_one_turns_actions_roll_once() {
    let (session, _second) = Session::with_second_process();
    let mut turn = begin_anns_turn(&session);
    for round in 1..=10 {
        let tap = |(who, label)| session.press_id(who, &turn, turn.button_id(label));
        let (done, refused) = race(spread(PLAYER).zip(["Strike", "Strike", "Charge", "Charge"]).map(tap));
        assert_eq!((done.len(), session.count("rolls")), (1, round));
        for seen in refused {
            seen.refuses("has acted");
        }
        session.arrange(GM, &["fight next"]);
        turn = session.ask(GM, "fight next");
    }
}

#[test]
fn a_tap_that_races_next_is_made_in_its_own_turn_or_not_at_all() {
    let (session, _second) = Session::with_second_process();
    let mut turn = begin_anns_turn(&session);
    for _ in 0..10 {
        let tap = |(who, label)| session.press_id(who, &turn, turn.button_id(label));
        let (done, refused) = race(spread(PLAYER).zip(["Strike", "Next"]).map(tap));
        for seen in done {
            seen.omits("out of turn");
        }
        for seen in refused {
            seen.refuses("It is the turn of Dummy");
        }
        turn = session.ask(GM, "fight next");
    }
}

#[test]
fn taps_on_one_undo_take_back_one_step() {
    let (session, _second) = Session::with_second_process();
    start_on_a_dummy(&session);
    session.arrange(GM, &["fight set who:dummy change:wounds -1"]);
    let changed = session.ask(GM, "fight set who:dummy change:wounds -2");
    let (done, _) =
        race(spread(GM).take(4).map(|who| session.press_id(who, &changed, changed.button_id("Undo"))));
    assert_eq!(done.iter().filter(|seen| !seen.is_private).count(), 1);
    assert_eq!(wounds_left(&session, GM), WOUNDS - 1);
}

#[test]
fn a_tap_that_a_kill_cuts_short_is_made_once_when_it_is_tapped_again() {
    let (mut session, mut random) = (Session::start(), StdRng::seed_from_u64(1));
    let mut turn = begin_anns_turn(&session);
    for round in 1..=4 {
        let cut_short = session.discord.press_id(PLAYER, &turn, turn.button_id("Strike"));
        std::thread::sleep(Duration::from_millis(random.random_range(0..20)));
        session.bot.kill();
        drop(cut_short);
        session.restart();
        session.press(PLAYER, &turn, "Strike");
        assert_eq!(session.count("rolls"), round);
        session.arrange(GM, &["fight next"]);
        turn = session.ask(GM, "fight next");
    }
}

#[test]
fn hits_on_one_foe_at_once_all_count_and_each_starts_from_the_last() {
    let (session, _second) = Session::with_second_process();
    start_on_a_dummy(&session);
    let damage: Vec<_> = (1..=9).cycle().take(60).collect();
    let strike = |(who, &wounds): (Who, &i64)| session.send(Who { user: wounds as u64, ..who }, &hit(wounds));
    let (done, _) = race(spread(PLAYER).zip(&damage).map(strike));
    assert_eq!((done.len(), session.count("rolls")), (60, 60));

    let left = |seen| number_before(seen, &format!(" of {WOUNDS} left"));
    let mut chain: Vec<_> = done.iter().map(left).zip(&damage).collect();
    chain.sort_by_key(|&(left, _)| -left);
    let last = chain.iter().fold(WOUNDS, |before, &(left, wounds)| {
        assert_eq!(left, before - wounds, "{chain:?}");
        left
    });
    for who in spread(PLAYER).take(2) {
        assert_eq!(wounds_left(&session, who), last);
    }
}

#[test]
fn each_undo_takes_back_one_step_whatever_it_races_with() {
    let (session, _second) = Session::with_second_process();
    start_on_a_dummy(&session);
    for _ in 0..40 {
        session.arrange(PLAYER, &[&hit(1)]);
    }
    let mixed = |who| [session.send(who, "fight undo"), session.send(who, &hit(1))];
    let (_, refused) = race(spread(GM).take(20).flat_map(mixed));
    assert!(refused.is_empty(), "{refused:#?}");
    assert_eq!(wounds_left(&session, GM), WOUNDS - 40);
    let (_, refused) = race(spread(GM).take(40).map(|who| session.send(who, "fight undo")));
    assert!(refused.is_empty(), "{refused:#?}");
    assert_eq!(wounds_left(&session, GM), WOUNDS);
    session.ask(PLAYER, "history").omits("Dummy");
}

#[test]
fn one_fight_starts_and_a_character_joins_once() {
    let (session, _second) = Session::with_second_process();
    session.arrange(PLAYER, &[MARINE]);
    for channel in 401..=405 {
        for (who, line) in [(GM, "fight start"), (PLAYER, "fight join"), (GM, "fight end")] {
            let (done, _) = race(spread(Who { channel, ..who }).take(4).map(|who| session.send(who, line)));
            assert_eq!(done.len(), 1, "{line}");
        }
    }
    assert_eq!((session.count("fights"), session.count("fight_sheets")), (5, 5));
}

#[test]
fn presses_of_one_fate_pay_one_point() {
    let (session, _second) = Session::with_second_process();
    start_on_a_dummy(&session);
    session.arrange(PLAYER, &[MARINE, "fight join"]);
    for left in [2, 1] {
        let failed = session.ask(PLAYER, "dw test skill:agility dice:99");
        let press = |who| session.press_id(who, &failed, failed.button_id("Fate"));
        assert_eq!(race(spread(PLAYER).take(4).map(press)).0.len(), 1);
        session.ask(PLAYER, "fight show").says(&format!("Fate {left}"));
    }
}

#[test]
fn an_attack_that_waits_is_finished_once_by_its_defender_or_by_next() {
    let (session, _second) = Session::with_second_process();
    start_on_a_dummy(&session);
    let target = "character save name:Ann sheet:armour 0 tb 0 wounds 500 ag 30";
    session.arrange(PLAYER, &[target, "fight join"]);
    let shot = "dw shoot as:dummy weapon:1d10+20 bs:99 modifier:60 target:ann with:fury=off";
    let mut wounds = 500;
    for shard in [0, 1, 0, 1, 0, 1] {
        let mut shots = std::iter::repeat_with(|| session.ask(GM, shot)).take(20);
        let waiting = shots.find(|seen| seen.buttons().contains(&"Take it")).unwrap();
        let take_it = |who| session.press_id(who, &waiting, waiting.button_id("Take it"));
        let next = std::iter::once_with(|| session.send(Who { shard, ..GM }, "fight next"));
        let (done, _) = race(spread(PLAYER).take(2).map(take_it).chain(next));
        let landed: Vec<_> = done.iter().filter(|seen| seen.content.contains(" of 500 left")).collect();
        assert_eq!(landed.len(), 1, "{done:#?}");
        wounds -= number_before(landed[0], " Wounds");
        assert_eq!(number_before(&session.ask(GM, "fight show"), "/500"), wounds);
    }
}

#[test]
fn neither_process_shows_a_fight_that_the_other_has_deleted() {
    let (session, _second) = Session::with_second_process();
    start_on_a_dummy(&session);
    session.arrange(PLAYER, &[MARINE, "fight join"]);
    let there = |who| Who { shard: 1, ..who };
    session.ask(there(OTHER), "fight show").says("Ann");
    session.arrange(PLAYER, &["forget-me"]);
    session.ask(there(OTHER), &hit(1)).says("left");
    session.ask(there(OTHER), "fight show").omits("Ann");
    session.arrange(GM, &["forget-me"]);
    session.ask(there(OTHER), &hit(1)).refuses("dummy");
    session.ask(there(OTHER), "fight show").refuses("no fight");
}

#[test]
fn a_kill_at_any_moment_leaves_each_step_whole_or_absent() {
    let (mut session, mut random) = (Session::start(), StdRng::seed_from_u64(16));
    let first = start_on_a_dummy(&session);
    let (mut lost, mut steps) = (0, session.count("fight_steps"));
    let steps_before = steps;
    for _ in 0..6 {
        let line = |_| if random.random_bool(0.8) { hit(1) } else { "fight next".to_owned() };
        let lines: Vec<_> = (0..40).map(line).collect();
        let sent: Vec<_> = lines.iter().map(|line| session.discord.send(GM, line)).collect();
        let mut confirmed = Vec::new();
        let mut collect = || {
            confirmed.extend(sent.iter().filter_map(|pending| pending.within(Duration::ZERO)));
            confirmed.len()
        };
        let enough = random.random_range(1..20);
        wait_until("some are answered", || collect() >= enough);
        session.bot.kill();
        collect();
        drop(sent);
        session.restart();

        let (board, rolls) = (session.ask(GM, "fight show"), session.count("rolls"));
        let rounds = number_before(&board, " · Dummy to act");
        assert_eq!(WOUNDS - wounds_left(&session, GM), rolls);
        assert_eq!(session.count("fight_steps") - steps_before, rolls + rounds - 1);
        let hits = confirmed.iter().filter(|seen| seen.content.contains(" left)")).count() as i64;
        let boards = confirmed.iter().filter(|seen| seen.content.contains("to act")).count() as i64;
        assert!(rolls >= lost + hits && session.count("fight_steps") >= steps + hits + boards);
        (lost, steps) = (rolls, session.count("fight_steps"));
    }
    for _ in steps_before..steps {
        session.arrange(GM, &["fight undo"]);
    }
    let again = session.ask(GM, "fight show");
    assert!(first.content.ends_with(&again.content), "{}\n{}", first.content, again.content);
}

#[test]
fn a_roll_that_cannot_be_stored_did_not_happen() {
    let session = Session::start();
    start_on_a_dummy(&session);
    let steps = session.count("fight_steps");
    // The roll's row is written last, so this fails a step that is half done.
    session.sql("ALTER TABLE rolls RENAME TO lost");
    session.ask(PLAYER, &hit(5)).privately().says("cannot use its database").omits("Wounds");
    session.sql("ALTER TABLE lost RENAME TO rolls");
    assert_eq!((wounds_left(&session, GM), session.count("fight_steps")), (WOUNDS, steps));
    session.arrange(PLAYER, &[&hit(3)]);
    assert_eq!(wounds_left(&session, GM), WOUNDS - 3);
}

#[test]
fn two_gms_editing_at_once_lose_nothing() {
    let session = Session::start();
    session.arrange(GM, &["config create name:ours from:core"]);
    let changes = [
        "profiles=errata",
        "fury=off",
        "tearing=off",
        "fields=per-hit",
        "exertion=each",
        "assumed-soak=5",
        "dos-floor=off",
        "fury-count=per-die",
    ];
    let sent: Vec<_> = (1..)
        .zip(changes)
        .map(|(user, change)| {
            session.send(Who { user, ..GM }, &format!("config set name:ours with:{change}"))
        })
        .collect();
    for pending in sent {
        pending.answer().says("Saved");
    }
    session.ask(GM, "rules show name:ours").says("8 changes");
}

#[test]
fn presses_of_one_again_roll_once() {
    let session = Session::start();
    let roll = session.ask(PLAYER, "roll expression:1d6");
    let (done, refused) = race([(); 2].map(|()| session.press_id(PLAYER, &roll, roll.button_id("Again"))));
    done[0].says("Rolled again");
    refused[0].refuses("done already");
}

#[test]
fn counts_and_changes_to_a_character_at_once_all_count_in_a_fight_or_not() {
    let (session, _second) = Session::with_second_process();
    session.arrange(PLAYER, &["character save name:Ann sheet:space-marine wounds 100"]);
    for (round, counted) in [(1, "Tension 20"), (2, "Tension 40")] {
        let lines = ["counter name:Tension change:+1", "character set change:wounds -1"];
        let sent = spread(PLAYER).zip(lines.into_iter().flat_map(|line| [line; 20]));
        let (done, _) = race(sent.map(|(who, line)| session.send(who, line)));
        assert_eq!(done.len(), 40);
        for who in spread(PLAYER).take(2) {
            session.ask(who, "counter").says(counted);
            session.ask(who, "character show").says(&format!("{}/100", 100 - 20 * round));
        }
        if round == 1 {
            session.arrange(PLAYER, &["fight start", "fight join"]);
        }
    }
}

#[test]
fn presses_of_one_undo_give_a_point_back_once() {
    let (session, _second) = Session::with_second_process();
    session.arrange(PLAYER, &[MARINE, "character set change:fate 2"]);
    let roll = session.ask(PLAYER, "dw test skill:agility fate:true");
    let (done, _) =
        race(spread(PLAYER).take(6).map(|who| session.press_id(who, &roll, roll.button_id("Undo"))));
    assert_eq!(done.len(), 1);
    session.ask(PLAYER, "character show").says("Fate 2");
}
