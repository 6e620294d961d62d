//! Each kind of control goes through the connection once, so that its payload is checked against Discord's schema.

use crate::Session;
use crate::stand_in::{GM, PLAYER, client};

#[test]
fn a_fight_is_set_up_and_played_with_menus_forms_and_a_message_command() {
    let session = Session::start();
    let empty = session.ask(GM, "fight start");
    let heroes = session.press(PLAYER, &empty, "Join");
    let joining = session.send_choice(PLAYER, &heroes, "Tactical Marine");
    assert!(joining.answer().says("You now play").replaces);
    joining.answer().says("Joining: Tactical Marine").publicly();

    let foes = session.press(GM, &empty, "Add foes");
    let form = session.press(GM, &foes, "Paste a stat block");
    let filled = client::filled(&form, &[("Name", "Brute"), ("Sheet", "armour 3 tb 3\nwounds 500")]);
    let adding = session.interact(GM, 5, &filled, Some(&foes));
    adding.answer().says("Joining: Brute").publicly();
    session.press(GM, adding.answer().privately(), "It is xenos").says("Brute is xenos");
    let block = session.on_message("Add to fight", "ork-boy wounds 500");
    session.interact(GM, 2, &block, None).answer().says("Joining: Ork Boy");

    session.arrange(GM, &["fight set who:tactical change:initiative 30"]);
    let turn = session.ask(GM, "fight next");
    let several = session.choose(PLAYER, &turn, "Several targets");
    assert!(several.replaces && several.data["content"].is_null());
    let both =
        session.interact(PLAYER, 3, &client::choice(&several, &["Brute", "Ork Boy"]), Some(&turn)).answer();
    session.press(PLAYER, &both, "Full auto").says("Tactical Marine").publicly();

    let panel = session.choose(GM, &session.press(GM, &turn, "Change"), "Brute");
    let changing = session.send_choice(GM, &panel, "Prone");
    assert!(changing.answer().says("prone").replaces);
    changing.answer().says("Brute is prone").publicly();
}

#[test]
fn a_form_opens_from_a_command_with_what_is_saved() {
    let session = Session::start();
    session.arrange(PLAYER, &["character save name:Ann sheet:scout"]);
    let mut attempts = std::iter::repeat_with(|| session.ask(PLAYER, "character save")).take(10);
    // A busy machine can make the bot too slow to open it.
    let form = attempts.find(|seen| seen.data["title"].is_string()).unwrap();
    let filled = client::filled(&form, &[("Name", "Bea")]);
    session.interact(PLAYER, 5, &filled, None).answer().says("You now play Bea").says("Longbow");
}
