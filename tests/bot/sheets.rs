//! Sheets of both games: a player's character, the GM's creatures, and text pasted from a book.

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER, Who};

const MARINE: &str = "character save name:Genericus sheet:space-marine bs 52 wounds 22";
const SLAYER: &str = "character save name:Gotri sheet:strength 5w toughness 4 agility 3 threshold 14 stance r1; \
    skills: weapon skill 1; weapons: great weapon; armour: leather; cards: troll-feller strike";

/// As Discord delivers a paste, with spaces for its line breaks.
const BRUTE: &str = "Void Brute (Elite) Profile WS BS S T Ag Int Per WP Fel (10) (8) 48 22 51 46 33 15 30 35 — \
    Movement: 4/8/12/24 Wounds: 31 Skills: Awareness (Per), Climb (S) +10. Talents: Fearless, Swift Attack. \
    Traits: Fear 2 (Frightening), Size (Hulking), Unnatural Strength (×2), Unnatural Toughness (×2). \
    Armour: Bony Plates (All 7). Weapons: Claws (1d10+12 R; Pen 2), \
    Spine Rifle (60m; S/3/—; 1d10+14 R; Pen 2; Clip —; Reload —; Living Ammunition). Gear: None.";

fn add(name: &str, profile: &str) -> String {
    format!("homebrew add kind:sheet name:{name} profile:{profile}")
}

#[test]
fn a_saved_marine_and_a_pasted_creature_attack_each_other_by_name() {
    let mut session = Session::start();
    session.ask(PLAYER, MARINE).privately().says("You now play Genericus").says("Wounds 22");
    let pasted = session.ask(GM, &add("Void Brute", BRUTE));
    pasted.says("Wounds 31 · SB 10 · TB 8").says("Not applied: Movement 4/8/12/24; Fear 2 (Frightening)");
    // Its Living Ammunition shows it.
    pasted.says("size +10, xenos");
    session.restart();

    let shot = session.ask(PLAYER, "dw shoot target:brute");
    shot.publicly().says("Void Brute").says("Boltgun").says("Needs 62: BS 52");
    session.ask(PLAYER, "dw melee target:brute").says("Combat Knife").says("Needs 51: WS 41");
    let blow = session.ask(GM, "dw melee as:brute target:genericus");
    blow.publicly().says("Genericus").says("Claws").says("Needs 48");
    session.ask(GM, "dw shoot as:brute target:genericus").says("Spine Rifle").says("Needs 22");

    // A 10 on the claws' die is no Fury: 22 less armour 10, Pen 2 and TB 8.
    let hit = session.ask(GM, "dw melee as:brute target:genericus dice:45,10");
    hit.says("6 Wounds (16 of 22 left)").omits("Fury");
    session
        .ask(PLAYER, "dw damage target:brute location:body with:mass-reactive=off dice:10,1,1,2")
        .says("Fury");
}

#[test]
fn only_characters_and_those_trained_for_it_have_fury() {
    let session = Session::start();
    session.arrange(PLAYER, &["character save name:Scout sheet:bs 40 armour 5 tb 4 wounds 12"]);
    let has_fury = |actor: &str| {
        let line = format!("odds damage weapon:1d10 target:armour 0 tb 10 wounds 9 as:{actor}");
        let odds = |with: &str| {
            session.ask(OTHER, &format!("{line}{with}")).content.lines().next().map(str::to_owned)
        };
        odds("") != odds(" with:fury=off")
    };
    for actor in ["scout", "space-marine", "terminator", "ork touched by the fates"] {
        assert!(has_fury(actor), "{actor}");
    }
    for actor in ["chaos-marine", "tyranid-warrior", "fire-warrior", "ork", "bs 40 armour 5"] {
        assert!(!has_fury(actor), "{actor}");
    }
}

#[test]
fn a_deathwatch_sheet_is_saved_changed_shown_and_deleted() {
    let session = Session::start();
    session.arrange(PLAYER, &[MARINE]);
    session.ask(PLAYER, "character save name:Genericus sheet:bs 57 t 52; weapons: heavy bolter, no boltgun");
    session
        .ask(PLAYER, "character save name:Genericus sheet:wobbly 3 bs 9 tering")
        .refuses("“wobbly” and “tering”");
    let shown = session.ask(PLAYER, "character show");
    shown.privately().says("Wounds 22 · Fate 3 · SB 10 · TB 10").says("Heavy Bolter").omits("Boltgun");
    session.ask(PLAYER, "dw shoot target:ork").says("Heavy Bolter").says("BS 57");
    session.ask(PLAYER, "dw shoot target:ork bs:30 weapon:pistol").says("Bolt Pistol").says("Needs 30");
    session.ask(OTHER, "lookup name:genericus").says("A player's").says("TB 10");
    session
        .ask(Who { server: Some(301), ..OTHER }, "dw damage weapon:boltgun target:genericus")
        .refuses("No creature");

    let deleted = session.ask(PLAYER, "character delete name:genericus");
    session.ask(GM, "dw melee as:ork target:genericus").refuses("No creature");
    session.ask(PLAYER, "dw shoot target:ork").refuses("weapon");
    let typed = deleted.content.split('`').nth(1).expect("it shows the way back");
    assert_eq!(session.ask(PLAYER, typed).content.replace("now ", ""), shown.content);
}

#[test]
fn a_wfrp3_sheet_is_saved_changed_shown_and_deleted() {
    let session = Session::start();
    session.ask(PLAYER, SLAYER).says("You now play Gotri").says("Great Weapon");
    session.ask(PLAYER, "wfrp roll target:orc").says("Orc").says("Troll-Feller Strike").says("damage 12");
    session.ask(GM, "wfrp roll as:orc target:gotri").says("Gotri").says("damage 10");
    session
        .ask(PLAYER, "character save name:Gotri sheet:strength 6; skills: charm")
        .says("Charm 1")
        .says("Weapon Skill 1");
    session.ask(PLAYER, "character save name:Gotri stance:r2").says("tance r2");
    session.ask(PLAYER, "character save name:Gotri damage:3").refuses("The sheet gives this");
    session.ask(PLAYER, "wfrp roll target:orc").says("damage 13");
    session.ask(GM, "dw melee as:ork target:gotri").refuses("WFRP3");
    let shown = session.ask(PLAYER, "character show");

    let deleted = session.ask(PLAYER, "character delete name:gotri");
    session.ask(GM, "wfrp roll as:orc target:gotri").refuses("No creature");
    let typed = deleted.content.split('`').nth(1).expect("it shows the way back");
    assert_eq!(session.ask(PLAYER, typed).content.replace("now ", ""), shown.content);
}

#[test]
fn a_sheet_takes_over_the_saved_options_that_it_covers() {
    let session = Session::start();
    session.arrange(PLAYER, &["character save name:Genericus weapon:lascannon bs:45 ammo:kraken"]);
    session.ask(PLAYER, MARINE).says("takes over from bs:45 and weapon:lascannon").says("Ammo: kraken");
    session.ask(PLAYER, "dw shoot target:ork").says("Needs 52").says("kraken");
    session.ask(PLAYER, "character save name:Genericus bs:60").omits("BS: 60");
    session.ask(OTHER, "dw shoot as:genericus target:ork").says("Needs 60").omits("kraken");
    session
        .ask(PLAYER, &format!("character save name:Genericus sheet:{BRUTE}"))
        .says("Claws")
        .omits("**Boltgun");
    session.ask(PLAYER, "character save name:Genericus sheet:orc").says("Threshold 14").omits("Boltgun");
    session.ask(PLAYER, "character save name:Genericus clear:sheet").omits("Threshold").says("Ammo: kraken");
}

#[test]
fn a_change_never_costs_a_character_its_sheet() {
    let session = Session::start();
    session.arrange(PLAYER, &[MARINE]);
    session.arrange(
        GM,
        &[&add("Weapon Servitor", "armour 5 tb 4"), &format!("{} hidden:true", add("Fate Weaver", "tb 9"))],
    );
    // Each could also be read as a WFRP3 sheet, or as part of a name.
    for change in ["fel 5", "toughness 45", "fate 2", "weapons: meltagun", "bs 57; weapons: no krak grenade"]
    {
        let saved = session.ask(PLAYER, &format!("character save name:Genericus sheet:{change}"));
        saved.says("Wounds 22").says("Boltgun").omits("It replaces");
    }
    let replaced = session.ask(PLAYER, "character save name:Genericus sheet:servitor");
    let old = replaced.says("TB 4").content.split('`').nth(1).expect("it shows the way back");
    let restored = session.ask(PLAYER, &format!("character save name:Genericus clear:sheet {old}"));
    restored.says("Wounds 22 · Fate 2").says("Meltagun").omits("Krak");
}

#[test]
fn a_name_that_rolls_would_not_find_is_pointed_out_on_saving() {
    let session = Session::start();
    session.ask(PLAYER, MARINE).omits("another name");
    session.ask(OTHER, MARINE).says("Another player").says("another name");
    session.ask(GM, "dw melee as:ork target:genericus").refuses("Two players");
    session.ask(OTHER, "dw shoot target:ork").says("Needs 52");
    session.ask(OTHER, "character save name:Terminator sheet:marine").says("another name");
}

#[test]
fn a_hidden_sheets_weapons_are_hidden_with_it() {
    let session = Session::start();
    session.arrange(PLAYER, &[MARINE]);
    session.arrange(GM, &[&format!("{} hidden:true", add("Lurker", BRUTE))]);
    let views = [
        session
            .ask(GM, "dw shoot as:lurker target:genericus dice:12,5")
            .publicly()
            .says("Lurker hits")
            .clone(),
        session.ask(PLAYER, "lookup name:lurker").says("Only the GM").clone(),
        session.ask(PLAYER, "lookup name:spine rifle").refuses("Nothing is called").clone(),
        session.ask(PLAYER, "dw shoot as:lurker").refuses("Only the GM").clone(),
        session.ask(PLAYER, "character save name:Copy sheet:lurker").refuses("hidden").clone(),
        session.ask(GM, "character save name:Copy sheet:lurker bs 50").refuses("hidden").clone(),
        session.ask(PLAYER, "homebrew list").says("Lurker").clone(),
        session.ask(PLAYER, "history").says("Lurker").clone(),
    ];
    for view in views {
        view.omits("Spine").omits("Claws").omits("1d10+14");
    }
    assert_eq!(session.suggest(PLAYER, "dw shoot as:lurker weapon:spine"), [""; 0]);
    assert!(!String::from_utf8_lossy(&session.ask(PLAYER, "config export").files[0].1).contains("Spine"));
    session.ask(GM, "lookup name:lurker").privately().says("Spine Rifle");
}

#[test]
fn a_rules_file_carries_sheets_of_both_games_to_another_server() {
    let session = Session::start();
    session.import(GM, include_str!("../fixtures/sheets-1.toml")).says("10 changes");
    let elsewhere = Who { server: Some(301), ..GM };
    session.import(elsewhere, session.ask(GM, "config export").files[0].1.clone()).says("10 changes");
    session.ask(elsewhere, "dw shoot as:abel target:brute").says("Old Faithful").says("Needs 62");
    session.ask(elsewhere, "wfrp roll as:gotri target:orc").says("Jab").says("damage 12");
    session.ask(Who { server: Some(301), ..PLAYER }, "lookup name:king").says("Only the GM");
    session.ask(elsewhere, "homebrew remove name:old faithful").refuses("Brother Abel");
}

#[test]
fn the_limit_on_a_sheets_length_is_for_typing_and_not_for_keeping() {
    let session = Session::start();
    let notes = |word: &str| (0..300).map(|each| format!("{word} {each}")).collect::<Vec<_>>().join(", ");
    let (first, more) = (format!("marine; gear: {}", notes("relic")), format!("gear: {}", notes("trophy")));
    session.ask(GM, &add("Hoarder", &format!("{first}; {more}"))).refuses("4,000");
    session.ask(PLAYER, &format!("character save name:Keeper sheet:{first}; {more}")).refuses("4,000");

    session.arrange(GM, &[&add("Hoarder", &first), &add("Hoarder", &format!("hoarder; {more}"))]);
    for sheet in [first, more, "bs 57".to_owned()] {
        session.ask(PLAYER, &format!("character save name:Keeper sheet:{sheet}")).says("Boltgun");
    }
    let export = session.ask(GM, "config export").files[0].1.clone();
    assert!(export.len() > 7_000);
    session.import(Who { server: Some(301), ..GM }, export).says("Hoarder");
    session.ask(PLAYER, "dw shoot target:hoarder").says("Needs 57");
    session.arrange(GM, &["fight start", "fight add sheet:hoarder", "fight add sheet:keeper"]);
    session.ask(GM, "dw shoot as:hoarder target:keeper defend:none").says("Needs 41");
}

#[test]
fn a_character_outlives_the_homebrew_that_it_names() {
    let session = Session::start();
    session.import(GM, include_str!("../fixtures/sheets-1.toml"));
    session.arrange(PLAYER, &["character save name:Genericus sheet:abel"]);
    session.arrange(OTHER, &["character save name:Snorri sheet:gotri"]);
    for name in ["brother abel", "old faithful", "gotri", "furs"] {
        session.arrange(GM, &[&format!("homebrew remove name:{name}")]);
    }
    session.ask(PLAYER, "character show").says("Not applied: Old Faithful");
    session.ask(PLAYER, "dw shoot target:ork").says("Boltgun");
    // Going on with less soak, and no word of it, would be worse.
    session.ask(OTHER, "wfrp roll target:orc").refuses("must be saved again").says("Furs");
    session.ask(OTHER, "character show").says("No armour is called").says("strength 5w");
}
