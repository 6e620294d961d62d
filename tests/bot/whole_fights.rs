//! One fight of each game from start to end, through the connection and across a kill.

use crate::Session;
use crate::stand_in::{GM, PLAYER, Seen};

/// Plays turns until one of the two is down, and returns the last board. The hero always takes `defence`.
fn fight_out(session: &mut Session, foe: &str, attack: &str, defence: &str) -> Seen {
    let start = session.ask(GM, "fight start");
    session.press(PLAYER, &start, "Join").publicly().says("Joining: Hero");
    session.arrange(GM, &[&format!("fight add name:Foe sheet:{foe}")]);
    let (mut board, mut defended) = (session.ask(GM, "fight next"), 0);
    for turn in 0..100 {
        if turn == 2 {
            session.restart();
        }
        let is_heros = board.content.contains("Hero to act");
        assert_eq!(board.publicly().pinged(), is_heros.then_some(PLAYER.user), "{}", board.content);
        let (who, target) = if is_heros { (PLAYER, "foe") } else { (GM, "hero") };
        let roll = session.ask(who, &format!("{attack} target:{target}"));
        if roll.publicly().buttons().contains(&"Take it") {
            let answer = if roll.buttons().contains(&defence) { defence } else { "Take it" };
            session.press(PLAYER, &roll, answer).publicly().says("Hero");
            defended += u32::from(answer == defence);
        }
        let standing = session.ask(PLAYER, "fight show");
        if standing.content.contains(" down") || standing.content.contains(" dead") {
            assert!(turn > 2 && defended > 0, "this was too short to be a fight:\n{}", standing.content);
            return standing;
        }
        board = session.press(who, &board, "Next");
    }
    panic!("nobody fell:\n{}", board.content);
}

/// The end is a step like any other, and so is all before it.
fn end_and_undo(session: &Session, last: &Seen) {
    session.ask(GM, "fight end").publicly().says("The fight is over");
    session.arrange(GM, &["fight undo"]);
    assert_eq!(session.ask(PLAYER, "fight show").content, last.content);
    while !session.ask(GM, "fight undo").omits("reference `").is_refusal() {}
    session.ask(PLAYER, "fight show").says("A fight begins").omits("Foe");
}

#[test]
fn a_deathwatch_fight() {
    let mut session = Session::start();
    session.arrange(
        PLAYER,
        &["character save name:Hero sheet:space-marine ws 60 wounds 30; weapons: chainsword"],
    );
    let last = fight_out(&mut session, "ork-boy ws 90 wounds 60", "dw melee", "Parry");
    end_and_undo(&session, &last);
}

#[test]
fn a_wfrp3_fight() {
    let mut session = Session::start();
    let sheet = "strength 5 toughness 4 agility 3 willpower 3 threshold 30; weapons: great weapon; cards: mighty swing";
    session.arrange(PLAYER, &[&format!("character save name:Hero sheet:{sheet}")]);
    let last = fight_out(&mut session, "orc threshold 30", "wfrp roll", "Parry");
    end_and_undo(&session, &last);
}
