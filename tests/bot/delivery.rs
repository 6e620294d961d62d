//! Getting an answer through, once, when Discord's API is slow or refuses.

mod once;

use std::time::Duration;

use crate::stand_in::Mishap::{Landed, Lost, Refused};
use crate::stand_in::{GM, PLAYER, Pending, Way, wait_until};
use crate::{EXAMPLE, Session};

/// Its notice to the channel is a follow-up.
const FOR_THE_GM: &str = "roll expression:1d6 secret:gm";

/// Deferred in private, which is its audience too, so its answer is an edit.
const FOR_ME: &str = "roll expression:2+2 secret:me";

/// Sends `line`, and lets it finish only once it has been deferred.
fn slowly<'a>(session: &'a Session, line: &str) -> Pending<'a> {
    let unlock = session.lock_database();
    let pending = session.send(GM, line);
    wait_until("it is deferred", || pending.is_acknowledged());
    unlock();
    pending
}

#[test]
fn a_429_or_a_5xx_is_tried_again_but_not_for_ever() {
    let session = Session::start();
    session.expect_mishaps(Way::Callback, [429, 502, 500].map(Refused));
    session.ask(PLAYER, EXAMPLE).says("11 Wounds");
    assert_eq!(session.count("rolls"), 1);

    session.expect_mishaps(Way::Callback, [Refused(429); 100]);
    let _lost = session.send(PLAYER, EXAMPLE);
    session.bot.wait_for_log("not delivered");
    assert!(std::mem::take(&mut session.state().mishaps).len() >= 95);
    session.ask(PLAYER, "odds test value:40").says("40.0%");
}

#[test]
fn an_acknowledgement_that_hangs_is_sent_again_and_shown_once() {
    let session = Session::start();
    session.expect_mishaps(Way::Callback, [Lost]);
    session.ask(PLAYER, EXAMPLE).says("11 Wounds");

    session.expect_mishaps(Way::Callback, [Landed(None), Refused(500)]);
    let roll = session.send(PLAYER, EXAMPLE);
    roll.answer().says("11 Wounds");
    wait_until("it is sent again", || session.state().mishaps.is_empty());
    assert!(roll.within(Duration::ZERO).is_none());
}

#[test]
fn a_chart_whose_upload_hangs_comes_after_a_deferral() {
    let session = Session::start();
    session.expect_mishaps(Way::Callback, [Lost]);
    let odds = session.ask(PLAYER, "odds test value:40");
    assert!(odds.publicly().says("40.0%").was_deferred && odds.files.len() == 1);
}

#[test]
fn a_follow_up_that_may_have_landed_is_not_sent_again() {
    for status in [None, Some(504)] {
        let session = Session::start();
        session.expect_mishaps(Way::FollowUp, [Landed(status)]);
        let roll = session.send(PLAYER, FOR_THE_GM);
        roll.answer().publicly().says("rolled in secret");
        roll.answer().privately().says("may not have reached the channel");
        session.bot.wait_for_log("not delivered");
        assert!(roll.within(Duration::ZERO).is_none() && !roll.is_placeholder_deleted());
    }
}

#[test]
fn a_follow_up_that_was_turned_away_is_sent_again() {
    let session = Session::start();
    session.expect_mishaps(Way::FollowUp, [429, 503].map(Refused));
    session.ask(PLAYER, FOR_THE_GM).publicly().says("rolled in secret");
}

#[test]
fn a_refused_edit_never_leaves_the_bot_thinking() {
    let session = Session::start();
    session.expect_mishaps(Way::Edit, [Refused(400)]);
    let plainer = slowly(&session, FOR_ME).answer();
    assert!(plainer.says(": 4").says("refused this reply's files and buttons").buttons().is_empty());

    session.expect_mishaps(Way::Edit, [Refused(403); 2]);
    slowly(&session, FOR_ME).answer().says(": 4");

    session.expect_mishaps(Way::Edit, [Refused(400); 2]);
    session.expect_mishaps(Way::FollowUp, [Refused(400)]);
    slowly(&session, FOR_ME).answer().says("Discord did not take the answer");
}

#[test]
fn a_refused_reply_is_sent_again_without_its_chart() {
    let session = Session::start();
    session.state().rejects_files = true;
    assert!(session.ask(PLAYER, "odds test value:40").says("40.0%").files.is_empty());
}

#[test]
fn a_private_answer_stays_private_when_edits_are_refused() {
    let session = Session::with(&[("GENERICUS_ODDS_SECONDS", "2")]);
    session.expect_mishaps(Way::Edit, [Refused(400); 2]);
    let odds = session.send(PLAYER, "odds roll expression:1000d6 trials:10000000");
    odds.answer().refuses("limit of 2 seconds");
    assert!(odds.is_deferred_in_public());
}

#[test]
fn a_placeholder_is_deleted_once_the_channel_has_the_answer() {
    let session = Session::start();
    let roll = session.send(PLAYER, FOR_THE_GM);
    assert!(roll.answer().publicly().is_follow_up);
    wait_until("the placeholder is deleted", || roll.is_placeholder_deleted());
}

#[test]
fn a_slow_command_that_adjusts_a_hidden_target_is_not_deferred_in_public() {
    let session = Session::with(&[("GENERICUS_ODDS_SECONDS", "2")]);
    session.arrange(GM, &["homebrew add kind:target name:Boss profile:armour 7 tb 3 wounds 61 hidden:true"]);
    let roll = slowly(&session, "dw damage weapon:boltgun target:boss wounds 9");
    assert!(!roll.is_deferred_in_public() && roll.answer().publicly().is_follow_up);

    for options in ["target:boss wounds 9", "target:ork versus:target=boss wounds 9"] {
        let odds =
            session.send(GM, &format!("odds damage weapon:boltgun hits:100 trials:10000000 {options}"));
        odds.answer().privately();
        assert!(!odds.is_deferred_in_public(), "{options}");
    }
    // SQLite's lock holds up the claim, before the options are looked at.
    assert_eq!(slowly(&session, EXAMPLE).is_deferred_in_public(), !session.database.is_sqlite());
}
