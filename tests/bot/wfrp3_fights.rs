//! WFRP3's rolls in a fight: they start from how things stand, and apply what happens.

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER, Seen};
use crate::wfrp3::SLAYER;

/// Gotri's usual attack on the orc: two successes and nothing else, for 13 damage and 6 wounds.
const HIT: &str = "wfrp roll target:orc dice:1,1,7,7,9,6,6,8,6,6";

/// Round 1, with Gotri to act, then an orc, then four henchmen.
fn skirmish() -> Session {
    skirmish_with(SLAYER)
}

fn skirmish_with(gotri: &str) -> Session {
    let session = Session::with(&[("GENERICUS_SEED", "1")]);
    session.arrange(PLAYER, &[&format!("character save name:Gotri sheet:{gotri}")]);
    session.arrange(
        GM,
        &[
            "fight start",
            "fight add sheet:orc initiative:2",
            "fight add sheet:strength 3 toughness 3 damage 4 henchmen 4 name:Goblins initiative:1",
        ],
    );
    session.arrange(PLAYER, &["fight join initiative:3"]);
    session.arrange(GM, &["fight next"]);
    session
}

fn board(session: &Session) -> Seen {
    session.ask(GM, "fight show")
}

#[test]
fn a_hit_wounds_its_target_and_its_card_recharges() {
    let session = skirmish();
    let hit = session.ask(PLAYER, HIT);
    insta::assert_snapshot!(hit.content);
    board(&session).says("Orc 8/14").says("Troll-Feller Strike ◷2");
    session.ask(PLAYER, "wfrp roll target:orc card:troll").refuses("fortune -2, Troll-Feller Strike 0");
    session.ask(PLAYER, "odds wfrp target:orc").says("Headbutt");
    session.ask(PLAYER, "advise wfrp target:orc").says("Melee Strike").omits("\nTroll-Feller");
    session.ask(PLAYER, "wfrp roll target:toughness 3 card:troll").says("nothing was applied");

    session.arrange(PLAYER, &["fight set who:gotri change:fortune -2, Troll-Feller Strike 0"]);
    session.ask(PLAYER, HIT).says("Orc 2/14").says("fortune 1");
}

#[test]
fn a_stance_stays_where_it_was_moved_and_each_further_step_is_stress() {
    let session = skirmish();
    let moved = session.ask(PLAYER, "wfrp roll target:orc stance:r3 dice:7,7,9,9,9,6,6,8,6,6");
    moved.says("Gotri moves to r3").says("Gotri suffers 1 stress");
    session.ask(PLAYER, "odds check skill:athletics").says("Pool 2b3r1w");
    session.ask(GM, "fight rally").says("Gotri moves to r2; recovers 1 stress");
}

#[test]
fn fatigue_above_a_characteristic_adds_black_dice() {
    let session = skirmish();
    session.arrange(PLAYER, &["fight set who:gotri change:fatigue 5"]);
    session.ask(PLAYER, "wfrp check skill:stealth").says("Pool 2b1r2k");
    session.ask(PLAYER, "wfrp check skill:charm").says("Pool 1b1r,");
}

#[test]
fn an_added_die_pays_its_point_and_replaces_what_the_roll_did() {
    let session = skirmish();
    let add = |roll: &Seen, colour| session.choose(PLAYER, &session.press(PLAYER, roll, "Add a die"), colour);
    let mut roll = session.ask(PLAYER, HIT);
    for left in [2, 1, 0] {
        roll = add(&roll, "White");
        roll.says(&format!("fortune {left}")).says("Troll-Feller Strike ◷2");
    }
    add(&roll, "White").refuses("costs 1 fortune");
    session.arrange(GM, &["fight undo", "fight undo", "fight undo"]);
    board(&session).says("Orc 8/14").says("fortune 3");
}

#[test]
fn a_creature_buys_dice_with_aggression_cunning_and_expertise() {
    let session = skirmish();
    session.ask(GM, "wfrp roll as:orc target:gotri defend:none extra:2w1y").says("A/C/E 4/1/1");
    session.ask(GM, "wfrp check as:orc skill:athletics extra:2y").refuses("one expertise die");
    session.ask(GM, "wfrp check as:orc characteristic:2 mental:true extra:1w").says("A/C/E 4/0/1");
}

#[test]
fn an_attack_on_a_character_waits_for_its_player_to_defend() {
    let session = skirmish_with(&SLAYER.replace("leather", "leather, Shield 0/0"));
    session.arrange(GM, &["fight next"]);
    let aimed = session.ask(GM, "wfrp roll target:gotri");
    insta::assert_snapshot!(aimed.content);
    assert_eq!(aimed.buttons()[..5], ["Dodge", "Parry", "Block", "Several", "Take it"]);
    board(&session).says("Gotri 14/14").omits("Parry");
    session.press(OTHER, &aimed, "Parry").refuses("attacked");

    let parried = session.press(PLAYER, &aimed, "Parry");
    parried.says("Gotri tries to parry").says("black (parry)").says("Parry ◷2");
    session.press(PLAYER, &aimed, "Dodge").refuses("already");

    let again = session.press(GM, &parried, "Again");
    assert_eq!(again.buttons()[..4], ["Dodge", "Block", "Several", "Take it"]);
    let both = session.choose(PLAYER, &session.press(PLAYER, &again, "Several"), "Dodge and block");
    both.says("1 for dodge, 2 for block");
}

#[test]
fn a_defence_that_another_attack_used_up_is_refused_and_the_hit_can_still_be_taken() {
    let session = skirmish();
    session.arrange(PLAYER, &["fight set who:gotri change:dodge 2, block 2"]);
    let [first, second] =
        ["orc", "goblins"].map(|foe| session.ask(GM, &format!("wfrp roll as:{foe} target:gotri")));
    session.press(PLAYER, &first, "Parry").says("Parry ◷2");
    session.press(PLAYER, &second, "Parry").refuses("no longer ready");
    session.press(PLAYER, &second, "Take it").says("Gotri takes it").says("white (the other henchmen)");
}

#[test]
fn next_finishes_a_waiting_attack_undefended() {
    let session = skirmish();
    let aimed = session.ask(GM, "wfrp roll as:orc target:gotri");
    session.arrange(GM, &["fight next"]);
    session.ask(GM, "history").says("Orc's Melee Strike").omits("is aimed");
    session.press(PLAYER, &aimed, "Dodge").refuses("already");
    board(&session).omits("Dodge");
}

#[test]
fn a_settled_defence_needs_no_press_and_entered_dice_meet_none() {
    let session = skirmish();
    session.arrange(PLAYER, &["fight set who:gotri change:defend dodge"]);
    session.ask(GM, "wfrp roll as:orc target:gotri dice:1,7,7,9,9,6,8").says("Gotri 10/14").omits("Dodge");
    session.ask(GM, "wfrp roll as:orc target:gotri").says("Gotri puts 2 tokens on Dodge");
}

#[test]
fn henchmen_fall_and_those_left_bring_fewer_dice() {
    let session = skirmish();
    session.ask(GM, "odds wfrp as:goblins target:gotri").says("Pool 3b3w1p");
    session
        .ask(PLAYER, "wfrp roll target:goblins card:melee-strike dice:1,7,7,7,9,6,6,8")
        .says("3 henchmen fall");
    session.ask(GM, "odds wfrp as:goblins target:gotri").says("Pool 3b1p");
    session.ask(PLAYER, "wfrp roll target:orc, goblins").refuses("one target");
}

#[test]
fn a_delay_waits_on_the_board_until_it_is_placed_once() {
    let session = skirmish();
    session.arrange(PLAYER, &["fight set who:gotri change:stance c1"]);
    let delayed = session.ask(PLAYER, "wfrp check skill:charm dice:7,8");
    delayed.says("Gotri suffers a delay").says("1 delay to place");
    session.press(OTHER, &delayed, "Place Gotri's delay").refuses("The GM places");
    let menu = session.press(GM, &session.ask(GM, "fight next"), "Place Gotri's delay");
    session.choose(GM, &menu, "Parry").publicly().says("Parry ◷2").omits("to place");
    session.choose(GM, &menu, "The slot").refuses("placed already");

    session.arrange(GM, &["fight undo"]);
    session.choose(GM, &menu, "The slot").says("heroes at 2").omits("Parry");
}

#[test]
fn another_spend_takes_the_place_of_the_first_criticals_and_all() {
    let session = skirmish();
    let hit = session.ask(PLAYER, "wfrp roll target:orc dice:1,1,5,5,9,6,6,8,6,6");
    hit.says("Orc 5/14 · 1 critical");
    let menu = session.press(PLAYER, &hit, "Change spend");
    let plain = session.choose(PLAYER, &menu, "14 damage");
    plain.says("Orc 5/14 · A/C/E").says("Troll-Feller Strike ◷2");

    session.arrange(GM, &["fight set who:orc change:wounds -1"]);
    session.press(PLAYER, &plain, "Change spend").refuses("More has happened to Orc");
}

#[test]
fn a_hidden_attacker_keeps_its_numbers_from_the_player_who_defends() {
    let session = skirmish();
    session.arrange(
        GM,
        &["fight add sheet:strength 7 toughness 6 damage 9 threshold 23 name:Troll hidden:true"],
    );
    let aimed = session.ask(GM, "wfrp roll as:troll target:gotri");
    aimed.says("Troll's attack is aimed at Gotri").omits("Strength").omits("Pool");
    session.press(PLAYER, &aimed, "Dodge").says("Dodge ◷2").omits("Strength").omits("Pool");
    session.ask(PLAYER, "wfrp roll target:troll").omits("Toughness").omits("23");
}

#[test]
fn a_character_tracks_the_strain_that_a_creature_takes_as_wounds() {
    let session = skirmish();
    let card = "card:1S target 2 stress; 1B 1 fatigue";
    session
        .ask(GM, &format!("wfrp roll as:orc target:gotri pool:1b dice:1 {card}"))
        .says("Gotri 14/14 · r1 · stress 2");
    session.ask(PLAYER, &format!("wfrp roll target:orc pool:1b dice:1 {card}")).says("Orc 12/14");
    session.ask(GM, "wfrp roll as:orc pool:1r dice:5").says("Orc 11/14");
}

#[test]
fn what_the_fight_leaves_to_the_table_is_said() {
    let session = skirmish();
    let free = session.ask(PLAYER, "wfrp check skill:charm fortune:1");
    free.says("To spend fortune on one, use extra:1w");
    board(&session).says("fortune 3");
    session
        .ask(PLAYER, "wfrp roll card:guarded dice:1,7,9")
        .says("(the table applies the text)")
        .says("misfortune");
    session.ask(PLAYER, "wfrp check skill:channelling").says("change:power -2");
    session.arrange(PLAYER, &["fight set who:gotri change:power 6"]);
    session.ask(GM, "fight next").says("drifts toward Willpower, to 5 power");
}

#[test]
fn one_with_no_wounds_left_is_still_up_and_one_below_is_down() {
    let session = skirmish();
    session.arrange(GM, &["fight set who:orc change:wounds 6, critical 2"]);
    session.ask(PLAYER, HIT).says("0 of 14 left but still up").says("Orc 0/14 (still up)");
    session.ask(GM, "fight set who:orc change:wounds -3").says("Orc down");
    session.ask(GM, "fight show who:orc").says("Wounds: -3/14, down");
    session.ask(GM, "fight set who:orc change:wounds 14").says("loses a critical");
}

#[test]
fn a_character_who_is_knocked_out_takes_a_critical_before_death_is_checked() {
    let session = skirmish();
    let hit = "wfrp roll as:orc target:gotri dice:1,7,7,9,9,6,8";
    session.arrange(GM, &["fight set who:gotri change:wounds 1, critical 1, critical 1, critical 1"]);
    session.ask(GM, hit).says("Gotri is knocked out, so one more wound turns critical").says("Gotri down");
    session.ask(GM, hit).omits("knocked out");
    session.arrange(GM, &["fight undo", "fight undo", "fight set who:gotri change:critical 1"]);
    session.ask(GM, hit).says("Gotri dead");
    session.arrange(GM, &["fight undo"]);
    session.ask(GM, "fight set who:gotri change:wounds -2").says("has a critical").says("dead");
    session.ask(GM, "fight set who:orc change:down").omits("critical");
}

#[test]
fn a_fight_keeps_tokens_for_only_so_many_cards() {
    let session = skirmish();
    let play = |number: u8| {
        let name = format!("Trick {}", char::from(b'a' + number));
        session.arrange(GM, &[&format!("homebrew add kind:card name:{name} profile:1S a trick; recharge 9")]);
        session.ask(PLAYER, &format!("wfrp roll card:{name} pool:1b dice:1"))
    };
    for number in 0..20 {
        play(number).says("9 recharge tokens");
    }
    play(20).refuses("20 cards recharging");
}

#[test]
fn the_copies_of_a_creature_share_one_budget() {
    let session = skirmish();
    let budgets = |budget: &str| board(&session).content.matches(&format!("A/C/E {budget}")).count();
    session.arrange(GM, &["fight add sheet:orc count:2", "fight add sheet:gutter-runner"]);
    let roll = session.ask(GM, "wfrp check as:orc 2 skill:athletics extra:2w1y");
    assert_eq!((budgets("4/1/1"), budgets("2/4/2")), (3, 1));
    session.choose(GM, &session.press(GM, &roll, "Add a die"), "White");
    session.arrange(GM, &["fight add sheet:orc"]);
    assert_eq!(budgets("3/1/1"), 4);
    session.ask(GM, "wfrp check as:orc 3 skill:athletics extra:4w").refuses("3 before this roll");

    let aimed = session.ask(GM, "wfrp roll as:orc 2 target:gotri extra:3w");
    session.arrange(GM, &["fight set who:orc 3 change:aggression -2"]);
    assert_eq!(budgets("1/1/1"), 4);
    session.press(PLAYER, &aimed, "Take it").says("Gotri takes it");
    assert_eq!(budgets("0/1/1"), 4);
    session.arrange(GM, &["fight undo"]);
    assert_eq!(budgets("1/1/1"), 4);
}
