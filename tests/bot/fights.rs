//! The `fight` commands: the board, whose turn it is, who may do what, and undo.

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER, Seen, Who};

/// Starts fights, and does not manage the server.
pub const HOST: Who = Who { user: 203, ..PLAYER };

/// Before round 1: Genericus at 13, two Warriors at 11, Nikolai at 9 and a horde at 7.
pub fn ambush() -> Session {
    let session = Session::start();
    session.arrange(HOST, &["fight start name:Ambush"]);
    session.arrange(
        PLAYER,
        &["character save name:Genericus sheet:space-marine bs 52 wounds 22", "fight join initiative:13"],
    );
    session.arrange(OTHER, &["character save name:Nikolai sheet:space-marine", "fight join initiative:9"]);
    session.arrange(
        HOST,
        &[
            "fight add sheet:tyranid-warrior count:2 initiative:11",
            "fight add sheet:hormagaunt horde 40 name:Hormagaunts initiative:7",
        ],
    );
    session
}

pub fn board(session: &Session) -> Seen {
    session.ask(PLAYER, "fight show")
}

#[test]
fn the_board_shows_how_everyone_stands() {
    let session = ambush();
    session.arrange(
        HOST,
        &[
            "fight add sheet:hive-tyrant name:The Pale King hidden:true initiative:4",
            "fight next",
            "fight set who:w1 change:wounds -11",
            "fight set who:warrior 2 change:wounds 0",
            "fight set who:nikolai change:wounds 15, stunned 2 rounds, cover 4",
            "fight set who:horm change:magnitude 27",
            "fight set who:king change:wounds 20",
        ],
    );
    insta::assert_snapshot!(board(&session).publicly().content);
    insta::assert_snapshot!("combatant", session.ask(OTHER, "fight show who:me").privately().content);
}

#[test]
fn next_goes_down_the_order_and_pings_only_the_player_whose_turn_begins() {
    let session = ambush();
    let mut last = board(&session);
    session.press(PLAYER, &last, "Next").refuses("The GM begins");
    for (presser, turn, pinged) in [
        (HOST, "Round 1 · Genericus to act", Some(PLAYER.user)),
        (PLAYER, "Round 1 · Tyranid Warrior 1 to act", None),
        (GM, "Round 1 · Tyranid Warrior 2 to act", None),
        (HOST, "Round 1 · Nikolai to act", Some(OTHER.user)),
        (HOST, "Round 1 · Hormagaunts to act", None),
        (HOST, "Round 2 · Genericus to act", Some(PLAYER.user)),
    ] {
        let next = session.press(presser, &last, "Next");
        assert_eq!(next.publicly().says(turn).pinged(), pinged, "{turn}");
        session.press(HOST, &last, "Next").refuses("That turn is over");
        last = next;
    }
    session.press(OTHER, &last, "Next").refuses("the turn of Genericus");
    assert_eq!(board(&session).pinged(), None);
    session.arrange(HOST, &["fight set who:w1, w2 change:wounds 0"]);
    session.press(PLAYER, &last, "Next").says("Nikolai to act");
}

#[test]
fn a_player_changes_only_their_own_and_the_gm_anyone() {
    let session = ambush();
    session.ask(PLAYER, "fight set who:me change:fate -1").says("Fate 2");
    for line in ["fight set who:nikolai change:wounds 1", "fight remove who:w1", "fight reload who:nikolai"] {
        session.ask(PLAYER, line).refuses("not your character");
    }
    for line in ["fight add sheet:genestealer", "fight undo", "fight end", "fight rally"] {
        session.ask(PLAYER, line).refuses("for the GM");
    }
    session.ask(GM, "fight set who:nikolai change:initiative +5").says("14 Nikolai");
    session.ask(OTHER, "fight remove who:me").says("Leaving: Nikolai");
}

#[test]
fn wrong_input_names_its_cause_and_changes_nothing() {
    let session = ambush();
    let before = board(&session).content;
    for (who, line, cause) in [
        (HOST, "fight start", "A fight is on"),
        (HOST, "fight add sheet:orc", "This is a Deathwatch fight"),
        (HOST, "fight add sheet:strength 4 wuonds 9", "Deathwatch sheet"),
        (HOST, "fight add sheet:genestealer count:46", "50"),
        (HOST, "fight rally", "Only a WFRP3 fight"),
        (HOST, "fight set who:warrior change:wounds 3", "Tyranid Warrior 2"),
        (HOST, "fight set who:nikolia change:wounds 3", "nikolai?"),
        (HOST, "fight set who:w1 change:wounds 3, wuonds 4", "wuonds"),
        (HOST, "fight set who:genericus change:hidden", "never a player's character"),
        (HOST, "fight join", "character save"),
        (PLAYER, "fight join", "in the fight already"),
        (PLAYER, "character rest", "fight"),
        (Who { channel: 401, ..HOST }, "fight next", "fight start"),
    ] {
        session.ask(who, line).refuses(cause);
    }
    assert_eq!(board(&session).content, before);
}

#[test]
fn undo_goes_back_step_by_step_to_the_start_across_a_restart() {
    let mut session = Session::start();
    session.arrange(HOST, &["character save name:Ann sheet:space-marine", "fight start"]);
    let mut boards = Vec::new();
    for line in [
        "fight add sheet:genestealer count:3",
        "fight join",
        "fight next",
        "fight set who:g2 change:wounds -4, stunned 1 round, initiative 30",
        "fight remove who:g1, ann",
        "fight next",
        "fight next",
        "fight end",
    ] {
        boards.push(board(&session).content);
        session.arrange(HOST, &[line]);
    }
    session.ask(HOST, "fight next").refuses("fight undo");
    session.restart();
    while let Some(earlier) = boards.pop() {
        session.ask(HOST, "fight undo").publicly().says("Undone: ");
        assert_eq!(board(&session).content, earlier);
    }
    session.ask(HOST, "fight undo").refuses("no earlier step");
    session.ask(HOST, "fight add sheet:orc").says("Orc");
}

#[test]
fn a_hidden_combatant_shows_only_how_hurt_it_is() {
    let session = ambush();
    let added =
        session.ask(HOST, "fight add sheet:armour 6 tb 9 wounds 87 name:Boss hidden:true initiative:2");
    assert!(added.says("Boss, unhurt").omits("87").is_follow_up, "the command's options would show");
    for (left, word) in [(77, "Boss, hurt"), (31, "Boss, badly hurt"), (0, "Boss, down")] {
        let set = session.ask(HOST, &format!("fight set who:boss change:wounds {left}"));
        assert!(set.says(word).omits("87").omits("77").omits("31").is_follow_up);
    }
    session.ask(HOST, "fight undo").says("Boss, badly hurt").omits("31").omits(" 0 ");
    session.ask(PLAYER, "fight show who:boss").says("Only the GM").omits("31");
    session.ask(HOST, "fight show who:boss").privately().says("31/87");
    session.ask(HOST, "fight set who:boss change:not hidden").says("Boss 31/87");
}

#[test]
fn starting_a_fight_gives_no_sight_of_the_servers_hidden_homebrew() {
    let session = ambush();
    session
        .arrange(GM, &["homebrew add kind:target name:Warboss profile:armour 6 tb 9 wounds 87 hidden:true"]);
    session.ask(HOST, "fight add sheet:warboss").refuses("only the server's GMs");
    session.ask(GM, "fight add sheet:warboss").says("Warboss, unhurt");
    session.ask(HOST, "fight show who:warboss").omits("87");
    session.ask(HOST, "fight set who:warboss change:not hidden").refuses("only the server's GMs");
}

#[test]
fn a_fight_needs_no_server() {
    let (session, alone) = (Session::start(), Who { server: None, channel: 999, ..PLAYER });
    session.arrange(alone, &["fight start", "fight add sheet:genestealer"]);
    session.ask(alone, "fight next").says("Genestealer to act");
    session.ask(Who { user: OTHER.user, ..alone }, "fight end").refuses("for the GM");
}

#[test]
fn a_board_of_fifty_long_names_fits_one_message() {
    for (sheet, change) in [("hive-tyrant", "wounds -3, stunned 9 rounds, cover 12"), ("orc", "wounds -3")] {
        let (session, name) = (Session::start(), "Wyrm of the Deep ".repeat(3)[..46].to_owned());
        session.arrange(HOST, &["fight start", &format!("fight add sheet:{sheet} count:50 name:{name}")]);
        let everyone: Vec<_> = (1..=50).map(|number| format!("w{number}")).collect();
        session.arrange(HOST, &[&format!("fight set who:{} change:{change}", everyone.join(","))]);
        // The stand-in refuses any message that is past Discord's limits.
        let board = session.ask(HOST, "fight next");
        assert_eq!(board.content.lines().filter(|line| line.contains("… ")).count(), 50, "{}", board.content);
    }
}

#[test]
fn autocomplete_offers_combatants_and_changes() {
    let session = ambush();
    assert_eq!(session.suggest(PLAYER, "fight set who:")[0], "Genericus");
    assert_eq!(session.suggest(HOST, "fight remove who:warr"), ["Tyranid Warrior 1", "Tyranid Warrior 2"]);
    assert!(session.suggest(HOST, "fight set who:w1 change:stun")[0].starts_with("stunned"));
    session.arrange(HOST, &["fight set who:w1 change:wounds 0"]);
    assert_eq!(session.suggest(PLAYER, "dw shoot target:")[..2], ["Tyranid Warrior 2", "Hormagaunts"]);
}

#[test]
fn a_second_action_is_mentioned_and_the_down_cannot_act() {
    let session = ambush();
    session.arrange(HOST, &["fight next"]);
    session.ask(PLAYER, "dw shoot target:w1").omits("acts");
    session.ask(PLAYER, "dw shoot target:w2").says("Genericus acts again this turn");
    session.ask(OTHER, "dw shoot target:horm").says("Nikolai acts out of turn");
    session.arrange(OTHER, &["fight set who:me change:down"]);
    session.ask(OTHER, "dw shoot target:horm").refuses("Nikolai is down");
}

#[test]
fn the_name_of_one_that_has_fallen_passes_to_its_last_namesake() {
    let session = ambush();
    session.arrange(
        HOST,
        &["fight add sheet:ork-boy", "fight add sheet:ork-boy", "fight set who:ork boy change:down"],
    );
    session.ask(PLAYER, "dw shoot target:ork boy").says("Ork Boy 2").omits("down already");
    session
        .ask(PLAYER, "dw shoot target:ork boy 1")
        .refuses("Ork Boy is down already. Try Tyranid Warrior 1");
    assert!(!session.suggest(HOST, "fight add sheet:or").contains(&"orc".to_owned()));
}

#[test]
fn join_is_a_button_and_a_change_to_ones_own_is_one_option() {
    let session = Session::start();
    session.arrange(PLAYER, &["character save name:Genericus sheet:space-marine"]);
    let first = session.ask(HOST, "fight start");
    session.press(OTHER, &first, "Join").refuses("character save");
    session.press(PLAYER, &first, "Join").publicly().says("Joining: Genericus");
    session.ask(PLAYER, "fight set change:cover 4").says("Genericus has cover 4");
    session.ask(HOST, "fight set change:cover 4").refuses("Name a combatant");
    session.arrange(HOST, &["fight end", "fight start"]);
    session.press(PLAYER, &first, "Join").refuses("That fight is over");
}

#[test]
fn a_change_to_a_hidden_combatant_is_confirmed_in_private() {
    let session = ambush();
    session.arrange(HOST, &["fight add sheet:tb 9 wounds 87 name:Boss hidden:true"]);
    let pending = session.send(HOST, "fight set who:boss change:wounds -30, prone");
    pending.answer().publicly().says("A change to Boss").omits("57");
    pending.answer().privately().says("Boss 57/87 · prone");
}

#[test]
fn the_buttons_of_an_undone_roll_never_find_a_later_arrival() {
    let session = ambush();
    session.arrange(HOST, &["fight add sheet:ork-boy"]);
    let shot = session.ask(PLAYER, "dw shoot target:ork");
    session.arrange(HOST, &["fight undo", "fight undo", "fight add sheet:genestealer"]);
    session.press(PLAYER, &shot, "Again").refuses("has left the fight");
}

#[test]
fn a_player_amends_a_roll_only_until_the_next_turn_is_over() {
    let session = ambush();
    session.arrange(HOST, &["fight next"]);
    let miss = session.ask(PLAYER, "dw shoot target:w1 dice:90");
    session.arrange(HOST, &["fight next", "fight next"]);
    session.press(PLAYER, &miss, "Fate").refuses("only the GM");
    session.press(HOST, &miss, "Fate").says("Fate 2");
    session.ask(HOST, "fight undo").says("Undone: Fate rerolls it").says("Fate 3");
}

/// It needs 115.
const SURE_HIT: &str = "dw melee as:w1 target:genericus modifier:60";

#[test]
fn undoing_next_names_the_attack_that_it_finished_and_asks_again() {
    let session = ambush();
    session.arrange(HOST, &["fight next", SURE_HIT]);
    session.ask(HOST, SURE_HIT).refuses("still waits");
    session.arrange(HOST, &["fight next"]);
    let pending = session.send(HOST, "fight undo");
    let asked = pending.answer();
    pending.answer().says("the attack that it finished").says("An attack waits for Genericus").says("22/22");
    session.press(PLAYER, &asked, "Dodge").says("Reaction spent");
}

#[test]
fn an_attack_that_waits_keeps_the_hits_that_it_showed() {
    let session = ambush();
    let asked = session.ask(HOST, SURE_HIT);
    let needs = asked.content.lines().find(|line| line.starts_with("Needs")).unwrap();
    session.arrange(HOST, &["fight set who:w1, genericus change:prone"]);
    session.press(PLAYER, &asked, "Take it").says(&format!("{needs}\n")).says("prone");
}

#[test]
fn a_fights_gm_cannot_open_the_menus_of_hidden_homebrew() {
    let session = Session::start();
    session.arrange(HOST, &["fight start", "fight add sheet:orc"]);
    session.arrange(
        GM,
        &["homebrew add kind:sheet name:Warboss profile:orc hidden:true", "fight add sheet:warboss"],
    );
    let attack = session.ask(GM, "wfrp roll as:warboss target:orc");
    session.press(HOST, &attack, "Add a die").refuses("hidden homebrew");
}

#[test]
fn removing_one_that_has_acted_costs_its_side_no_turn() {
    let session = Session::start();
    session.arrange(
        HOST,
        &[
            "fight start",
            "fight add sheet:orc name:First initiative:5",
            "fight add sheet:orc name:Hero side:heroes initiative:3",
            "fight add sheet:orc name:Last initiative:1",
            "fight next",
            "fight next",
            "fight remove who:first",
        ],
    );
    session.ask(HOST, "fight next").says("Round 1 · Last to act");
}
