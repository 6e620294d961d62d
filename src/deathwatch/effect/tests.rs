//! The words of effects, and what they come to.

use super::*;
use crate::deathwatch::{Fighter, Listed, Reaction, Sheet, Talent};
use crate::testing::{library, profile};

fn read(text: &str) -> Result<Effect, Refusal> {
    Effect::read("Test", &mut Cursor::new(text))
}

fn fighter(text: &str) -> Fighter {
    profile::<Sheet>(text).unwrap().into()
}

#[test]
fn each_kind_of_clause_prints_as_text_that_reads_back() {
    for (typed, printed) in [
        ("hit +10; 2 damage; d10 damage; +1d5 magnitude", "+10 hit; +2 damage; +1d10 damage; +1d5 magnitude"),
        (
            "bs -20; +15 s to 95; +2 ab; tb +4 when psychic",
            "-20 BS; +15 Strength up to 95; +2 Agility Bonus; +4 Toughness Bonus when psychic",
        ),
        (
            "+1 unnatural strength; -10 wp tests; +4 tests",
            "+1 Unnatural Strength; -10 Willpower tests; +4 tests",
        ),
        (
            "+10 dodge; +9 parry when extra; +5 focus; +10 tech use",
            "+10 Dodge; +9 Parry when extra; +5 Focus Power; +10 Tech-Use",
        ),
        (
            "tearing; proven (3) when melee; double cover; no actions",
            "tearing; proven 3 when melee; double cover; no actions",
        ),
        (
            "counts as true grit; +1 rof; +2 critical damage",
            "counts as True Grit; +1 rate of fire; +2 critical damage",
        ),
        (
            "each turn 1d10 e past armour, 1 fatigue, 10% death",
            "each turn 1d10 energy past armour, 1 Fatigue, 10% death",
        ),
        (
            "after each turn wp -10 to end, ag or stunned 1d5 rounds",
            "after each turn Willpower -10 to end, Agility or stunned 1d5",
        ),
        ("each turn heal 1d5+1, 2 wounds", "each turn heal 1d5+1, 2 damage past armour and Toughness"),
    ] {
        let effect = read(typed).unwrap();
        assert_eq!((effect.to_string().as_str(), read(printed).as_ref()), (printed, Ok(&effect)));
    }
}

#[test]
fn a_clause_that_no_roll_could_apply_is_refused_at_its_word() {
    for (text, word, cause) in [
        ("+10 hitt", "hitt", "Did you mean hit"),
        ("+10 wobble", "wobble", "a characteristic, a skill"),
        ("damage", "", "needs an amount"),
        ("+1d6 damage", "+1d6 damage", "are dice"),
        ("+999 hit", "+999 hit", "-200 to 200"),
        ("no sleep", "sleep", "actions, reactions"),
        ("flame", "flame", "Put it on the weapon"),
        ("+10 bs incoming", "+10 bs incoming", "cannot be incoming"),
        ("+2 initiative when melee", "+2 initiative when melee", "before any roll"),
        ("tearing against xenos", "tearing against xenos", "Leave against out"),
        ("each turn 1d10", "1d10", "Say what happens"),
        ("each turn agility prone", "prone", "After a test"),
    ] {
        let refusal = read(text).unwrap_err();
        assert!(
            refusal.message().contains(cause) && refusal.place().unwrap().after == word,
            "{text}: {refusal:?}"
        );
    }
}

#[test]
fn every_status_has_its_entry() {
    for status in Status::ALL {
        assert!(status.effect().is_called(status.name()));
    }
}

#[test]
fn a_characteristic_moves_its_bonus_and_its_tests() {
    let marine =
        fighter("space-marine; effects: Might (+25 s to 60; +1 unnatural t), Slow (-50 ag; -10 tests)");
    let effects = marine.effects();
    assert_eq!([Characteristic::S, Characteristic::T].map(|each| effects.bonus(each)), [Some(14), Some(12)]);
    assert_eq!(effects.test(Characteristic::S).unwrap().test.needed(), 70);
    assert_eq!(effects.characteristic(Characteristic::Ag), Some(0));
    let untrained = fighter("ag 41 tb 3; effects: Quick (+10 ag; +5 dodge)");
    assert_eq!(untrained.reflexes().needs(Reaction::Dodge), Some(30));
}

#[test]
fn only_an_added_reaction_is_extra() {
    let reflexes =
        fighter("ws 40; weapons: knife; effects: Arm (+1 parries; +9 parry when extra)").reflexes();
    assert_eq!([0, 1, 2].map(|taken| reflexes.open(Reaction::Parry, [0, taken])), [Some(49), Some(40), None]);
}

#[test]
fn against_reads_effects_notes_and_what_the_target_is() {
    let hater = fighter("ws 40; talents: Hatred (Orks, Tau and Kroot), slayer of daemons");
    let bonus =
        |target| hater.effects().when(Facts::of([Fact::Melee])).against(&fighter(target)).total(Number::Hit);
    let targets = ["ork-boy", "fire-warrior", "t 40 daemonic 2", "space-marine", "t 40; notes: Ork Hunter"];
    assert_eq!(targets.map(bonus), [10, 10, 10, 0, 0]);
    assert_eq!(hater.sheet.notes, ["Hatred (Kroot)"]);
}

#[test]
fn a_list_of_effects_adds_takes_away_and_refuses_what_it_does_not_know() {
    let with = |typed| profile::<Sheet>("space-marine").unwrap().with_effects(typed, &library());
    let changed =
        with("no true grit, Deadeye Shot and bolter-mastery; Two-Weapon Wielder (Melee), Keen (+5 hit)")
            .unwrap();
    assert!(changed.talents.has(Talent::TwoWeaponMelee) && !changed.talents.has(Talent::TrueGrit));
    assert!(changed.talents.has_named("bolter mastery") && changed.talents.has_named("deadeye shot"));
    assert_eq!(changed.talents.written(&[Listed::WrittenOut]), "Keen (+5 hit)");
    let refusal = with("swfit attack, true grit, dark sight").unwrap_err().to_string();
    assert!(
        ["“swfit attack”", "swift-attack", "“dark sight”"].iter().all(|word| refusal.contains(word)),
        "{refusal}"
    );
}

#[test]
fn a_condition_among_other_words_is_a_note() {
    let sheet = profile::<Sheet>("t 40; traits: Ignores Blood Loss, Regeneration (5)").unwrap();
    assert_eq!((sheet.talents.iter().count(), sheet.notes.len()), (0, 2));
}
