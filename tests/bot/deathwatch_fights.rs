//! Deathwatch's rolls in a fight: what they start from, what they change, and when they wait.

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER, Seen};

/// It cannot miss, and a hit that lands deals a Marine 4 to 8 Wounds.
const SURE_BLOW: &str = "dw melee as:w1 ws:200 weapon:1d5+11 pen 10 total with:dos-floor=off";

/// Two Marines, two Warriors and a horde, with Genericus to act.
fn skirmish() -> Session {
    let session = Session::start();
    session.arrange(GM, &["fight start", "fight add sheet:tyranid-warrior count:2 initiative:8"]);
    session.arrange(GM, &["fight add sheet:hormagaunt horde 40 name:Swarm initiative:5"]);
    let genericus = "character save name:Genericus sheet:space-marine bs 52 wounds 22 fate 1";
    session.arrange(PLAYER, &[genericus, "fight join initiative:13"]);
    session.arrange(OTHER, &["character save name:Nikolai sheet:space-marine", "fight join initiative:9"]);
    session.arrange(GM, &["fight next"]);
    session
}

fn board(session: &Session) -> Seen {
    session.ask(GM, "fight show")
}

#[test]
fn a_shot_spends_rounds_and_wears_down_wounds_cover_and_magnitude() {
    let session = skirmish();
    session.ask(PLAYER, "dw shoot target:w1 cover:2 dice:66,9,9,1").says("8 Wounds (40 of 48 left)");
    session.ask(PLAYER, "dw shoot target:w1 dice:66,9,9,1").says("cover 1").says("9 Wounds (31 of 48 left)");
    session.ask(PLAYER, "dw shoot target:swarm dice:80,5,5,5,5,5,5").says("2 Magnitude (38 of 40 left)");
    session.ask(PLAYER, "dw shoot target:swarm mode:full dice:97").says("jams");
    board(&session).says("31/48").says("38/40").says("boltgun jammed");
    session.ask(PLAYER, "dw shoot target:w1").refuses("Boltgun is jammed");
    session.ask(PLAYER, "dw shoot target:w1 weapon:frag dice:98").says("throws a dud").omits("jam");
    session.ask(PLAYER, "dw shoot target:w1, w2 weapon:pistol").refuses("**Check target**");
    session.ask(PLAYER, "odds shoot target:w1").says("Needs 72");
    session.ask(PLAYER, "dw shoot target:ork-boy dice:90").says("nothing was applied");
}

#[test]
fn the_last_rounds_cap_a_burst_and_an_empty_clip_is_refused() {
    let session = skirmish();
    session.arrange(PLAYER, &["fight set who:genericus change:boltgun 2"]);
    session.ask(PLAYER, "odds shoot target:w1 mode:full").says("only 2 rounds an attack");
    session
        .ask(PLAYER, "dw shoot target:w1 mode:full dice:50,1,1 with:dos-floor=off")
        .says("2 hits (its last rounds)");
    session.ask(PLAYER, "dw damage target:w1 hits:4").says("hits Tyranid Warrior 1 four times");
    session.ask(PLAYER, "dw shoot target:w1").refuses("Boltgun is empty");
    session.arrange(PLAYER, &["fight reload", "dw shoot target:w1"]);
}

#[test]
fn a_creature_reacts_unasked_once_a_round_unless_the_dice_are_entered() {
    let session = skirmish();
    let entered = session.ask(PLAYER, "dw melee target:w1 dice:50,1");
    assert!(!entered.omits("Dodge").buttons().contains(&"Dodge"));
    session.ask(PLAYER, "dw melee target:w1 ws:200").says("against 22");
    session.ask(PLAYER, "dw melee target:w1 ws:200").omits("Dodge");
    session.ask(PLAYER, "dw melee target:w1 defend:dodge").refuses("no Reaction");
}

#[test]
fn an_attack_on_a_character_stops_at_the_hits_until_its_player_answers() {
    let mut session = skirmish();
    let blow = session.ask(GM, &format!("{SURE_BLOW} target:genericus"));
    blow.says("Tyranid Warrior 1 hits Genericus: Dodge, Parry or take it?").omits("Damage");
    blow.says("Dodge needs 41, Parry needs 41");
    assert_eq!(blow.buttons(), ["Dodge", "Parry", "Take it"]);
    board(&session).says("22/22");
    session.restart();
    session.press(OTHER, &blow, "Take it").refuses("who is attacked");
    let taken = session.press(PLAYER, &blow, "Take it");
    assert_eq!(taken.says("Genericus takes it").says("of 22 left").buttons(), ["Again", "Odds"]);
    session.press(PLAYER, &blow, "Dodge").refuses("done already");
    board(&session).omits("22/22");

    let shot = session.ask(GM, "dw shoot as:w1 bs:200 target:genericus weapon:1d5 living ammunition");
    assert_eq!(shot.buttons(), ["Dodge", "Take it"]);
    session.press(PLAYER, &shot, "Dodge").says("against 41");
    session.ask(GM, &format!("{SURE_BLOW} target:genericus")).says("of 22 left").omits("Dodge");
}

#[test]
fn next_finishes_an_attack_that_waits_and_a_habit_settles_it_beforehand() {
    let session = skirmish();
    session.ask(GM, &format!("{SURE_BLOW} target:nikolai")).says("take it?");
    session.arrange(GM, &["fight next"]);
    board(&session).omits("20/20").omits("Reaction spent");
    session.arrange(PLAYER, &["fight set who:genericus change:defend parry"]);
    session.ask(GM, &format!("{SURE_BLOW} target:genericus")).says("Parry, ").omits("take it?");
    session.ask(GM, "dw melee as:swarm ws:200 target:nikolai").omits("take it?").says("Magnitude adds 2d10");
}

#[test]
fn a_blast_asks_each_character_in_turn_and_applies_to_all_at_once() {
    let session = skirmish();
    let spore = "dw shoot as:w1 bs:200 weapon:1d5+11 pen 10 blast 3 living ammunition target:genericus, w2, nikolai defend:none";
    let blast = session.ask(GM, spore.trim_end_matches(" defend:none"));
    blast.says("hits Genericus: Dodge or take it?");
    session.press(OTHER, &blast, "Dodge").refuses("who is attacked");
    let second = session.press(PLAYER, &blast, "Take it");
    second.says("hits Nikolai: Dodge or take it?");
    board(&session).says("22/22");
    session
        .press(OTHER, &second, "Take it")
        .says("Dodge of Tyranid Warrior 2")
        .says("of 22 left")
        .says("of 20 left");
    board(&session).omits("22/22").omits("20/20");
    session.ask(GM, spore).omits("take it?");
    session.ask(PLAYER, "dw shoot target:w1 mode:full targets:2").refuses("parted by commas");
}

#[test]
fn fate_is_paid_once_and_replaces_what_its_roll_did() {
    let session = skirmish();
    let jam = session.ask(PLAYER, "dw shoot target:w1 weapon:bolt pistol bs:0 dice:99");
    board(&session).says("Fate 1").says("jammed");
    let fated = session.press(PLAYER, &jam, "Fate");
    board(&session).omits("Fate 1").says(if fated.content.contains("or more jams") {
        "jammed"
    } else {
        "13"
    });
    let test = session.ask(PLAYER, "dw test skill:awareness dice:99");
    session.press(PLAYER, &test, "Fate").refuses("No Fate point is left");
    session.press(OTHER, &session.ask(OTHER, "dw test value:1 dice:99"), "Fate").says("Fate 2");
}

#[test]
fn fate_beforehand_helps_one_attack_and_is_paid_beside_a_reroll() {
    let session = skirmish();
    let blows =
        session.ask(OTHER, "dw melee target:w1 action:multiple talents:swift attack fate:true dice:99,99");
    blows.says("Needs 71: WS 41 + 20 size + 10 Fate").says("Needs 61").says("Fate 2");
    session.press(OTHER, &blows, "Fate").says("Fate 1");
    let test = session.ask(PLAYER, "dw test skill:dodge fate:true dice:99");
    test.says("Needs 51: Dodge 41 + 10 Fate").says("Fate 0");
    session.press(PLAYER, &test, "Fate").refuses("No Fate point is left");
    session.ask(PLAYER, "dw shoot target:w1 fate:true").refuses("No Fate point is left");
    session.ask(GM, "dw melee as:w1 fate:true").refuses("no Fate");
}

#[test]
fn a_shot_that_waits_lands_though_its_gun_has_run_dry_since() {
    let session = skirmish();
    session.arrange(GM, &["fight add sheet:fire-warrior name:Scout initiative:1"]);
    // Its roll may jam, and then nothing waits.
    let shoot = |_| {
        session.ask(GM, "fight reload who:scout");
        session.ask(GM, "dw shoot as:scout bs:200 target:genericus")
    };
    let shot = (0..20).map(shoot).find(|shot| shot.buttons().contains(&"Take it")).unwrap();
    session.arrange(GM, &["fight set who:scout change:pulse rifle 0"]);
    session.press(PLAYER, &shot, "Take it").says("of 22 left").says("pulse rifle empty");
}

#[test]
fn conditions_modify_rolls_and_criticals_add_up_until_they_kill() {
    let session = skirmish();
    session
        .ask(PLAYER, "dw melee weapon:thunder-hammer action:all-out target:w1 dice:70,1,1,99")
        .says("stunned");
    session.ask(OTHER, "dw melee target:w1 dice:99").says("+ 20 stunned target");
    session
        .ask(GM, "dw melee as:w1 target:nikolai dice:99")
        .says("is stunned, and by the book cannot attack");
    session.ask(GM, &format!("{SURE_BLOW} target:genericus")).omits("take it?");

    session.arrange(GM, &["fight set who:nikolai change:wounds 0"]);
    let claw = "dw damage as:w2 weapon:1d10+8 pen 10 rending target:nikolai location:body dice:9";
    session.ask(GM, claw).says("5 critical damage on the Rending body table").omits("down");
    session.ask(GM, claw).says("dead, with 10 critical damage");
    board(&session).says("dead");
}

#[test]
fn a_reply_says_why_nobody_was_asked_and_what_is_left_to_the_table() {
    let session = skirmish();
    session.arrange(
        GM,
        &[
            "fight add sheet:hive-tyrant name:Pale King hidden:true",
            "fight set who:nikolai change:wounds 0, reaction spent",
        ],
    );
    session
        .ask(GM, "dw melee as:swarm ws:200 target:genericus weapon:1d5")
        .says("A horde's melee cannot be dodged");
    let blow = session.ask(GM, &format!("{SURE_BLOW} target:nikolai"));
    blow.says("Nikolai has no Reaction to take").says("Read Nikolai's critical effect in the book");
    session.arrange(GM, &["fight set who:genericus change:wounds 22, cover 7"]);
    let burst =
        "dw shoot as:w1 bs:200 target:genericus weapon:1d5+8 rof -/-/20 storm living ammunition defend:none";
    session.ask(GM, burst).says("Genericus's cover wears down from 7 to 0");
    session
        .ask(GM, "dw melee as:pale king ws:200 action:multiple target:genericus")
        .says("More attacks follow");

    let frag = session
        .ask(PLAYER, "dw shoot weapon:frag target:swarm, pale king dice:50,1,1,1,1,1,1,1,1,1,1,1,1,9,9");
    frag.says("Genericus hits Swarm (1 Magnitude) and Pale King (unharmed)");
    session.ask(GM, "dw shoot as:swarm target:nikolai").refuses("For Scything Talons, use dw melee");
    session.ask(GM, "dw shoot target:nikolai").refuses("Name the attacker, as in as:w1");
}

#[test]
fn advice_starts_from_the_wounds_and_rounds_that_stand() {
    let session = skirmish();
    let advice = || session.ask(PLAYER, "advise dw target:w1");
    advice().says("Best now: Boltgun full auto").says("4 ammo");
    session
        .arrange(GM, &["fight set who:w1 change:wounds 1", "fight set who:genericus change:boltgun jammed"]);
    advice().says("Tyranid Warrior 1 in 1.").omits("Boltgun");
    session.arrange(GM, &["fight set who:w1 change:wounds 0"]);
    advice().refuses("down already");
}

#[test]
fn the_actors_own_weapons_and_skills_are_offered_first() {
    let session = skirmish();
    assert_eq!(session.suggest(PLAYER, "dw shoot weapon:")[..3], ["boltgun", "bolt-pistol", "frag-grenade"]);
    assert_eq!(session.suggest(PLAYER, "dw melee weapon:")[0], "combat-knife");
    assert_eq!(session.suggest(GM, "dw shoot as:w1 weapon:")[0], "devourer");
    assert_eq!(session.suggest(PLAYER, "dw test skill:")[0], "Dodge");
    assert_eq!(session.suggest(PLAYER, "dw melee talents:true grit, swi"), ["true grit,Swift Attack"]);
}
