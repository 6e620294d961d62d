//! What is typed is never quietly overruled by what a character has saved.

use crate::Session;
use crate::stand_in::PLAYER;

#[test]
fn an_option_that_versus_clears_is_not_filled_in_again() {
    let session = Session::start();
    let odds = |options: &str| {
        let seen = session.ask(PLAYER, &format!("odds damage target:space-marine rules:core {options}"));
        assert!(!seen.is_refusal(), "{}", seen.content);
        seen.content
    };
    let means = ["weapon:boltgun", "weapon:boltgun ammo:kraken"].map(|options| {
        odds(options).split("averages ").nth(1).unwrap().split(' ').next().unwrap().to_owned()
    });
    assert_ne!(means[0], means[1]);
    session.arrange(PLAYER, &["character save name:Genericus weapon:boltgun ammo:kraken"]);
    let both = odds("versus:ammo=");
    assert!(means.iter().all(|mean| both.contains(mean)), "{means:?} are not both in:\n{both}");
    session.ask(PLAYER, "odds damage target:space-marine versus:weapon=").refuses("weapon");
}

#[test]
fn a_typed_side_is_used_or_the_reply_says_why_not() {
    const WHY: &str = "stance dice decide";
    let session = Session::start();
    let save = "character save name:Gotri characteristic:5 card:troll-feller-strike damage:10 side:reckless";
    session.arrange(PLAYER, &[save]);
    session.ask(PLAYER, "wfrp roll side:conservative").says("conservative side").omits(WHY);
    session.arrange(PLAYER, &["character save name:Gotri stance:r2"]);
    session.ask(PLAYER, "wfrp roll side:conservative").says("reckless side").says(WHY);
    session.ask(PLAYER, "wfrp roll stance:c1").says("conservative side").omits(WHY);
}
