use super::Card;
use crate::text::Cursor;

fn read(typed: &str) -> Result<String, String> {
    let card = Card::read(Cursor::new(typed)).map_err(|refusal| refusal.message().to_owned())?;
    assert_eq!(Card::read(Cursor::new(&card.to_string())).as_ref(), Ok(&card), "{typed}");
    Ok(card.to_string())
}

#[track_caller]
fn assert_lines(lines: &[(&str, &str)]) {
    let misread = lines.iter().filter_map(|(typed, meant)| {
        let found = read(&format!("2B {typed}; 1S +0"));
        (found != Ok(format!("2B {meant}; 1S +0 damage"))).then(|| format!("{typed}: {found:?}"))
    });
    assert_eq!(misread.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_card_carries_all_that_the_format_must() {
    let typed = "ranged 1s +0 1s -2 ignore armor 2 boons: \"stunned; prone\" X drops it conservative: 1 black recharge 3 reckless 2 purple recharge 1 C +Strength";
    let shared = "1S +0 damage; 1S -2 damage, ignore armour; 2B \"stunned; prone\"; 1X \"drops it\"";
    assert_eq!(
        read(typed).unwrap(),
        format!(
            "ranged; conservative: {shared}; 1 black; recharge 3; reckless: {shared}; 1C +Strength; 2 purple; recharge 1"
        )
    );
    assert!(read(&"1B +1; ".repeat(13)).unwrap_err().contains("12 lines"));
}

#[test]
fn a_card_names_its_check_and_its_own_damage() {
    assert_eq!(
        read("1S normal damage; Check: Stealth vs. Observation; base 3 + Int").unwrap(),
        "check: stealth against observation; base 3 + intelligence; 1S +0 damage"
    );
    assert!(read("check: stelth; 1S +0").unwrap_err().contains("stealth"));
    assert!(read("1S +0; check: stelth").unwrap_err().contains("stealth"));
}

#[test]
fn lines_are_read_as_cards_print_them() {
    assert_lines(&[
        ("You hit for normal damage.", "+0 damage"),
        ("You hit for +2 damage, +1 critical", "+2 damage, +1 critical"),
        ("You hit the target for critical damage", "+1 critical"),
        ("The attack inflicts +1 critical and gains Pierce 2", "+1 critical, pierce 2"),
        (
            "You hit for +1 damage and the target is knocked prone",
            "+1 damage, \"the target is knocked prone\"",
        ),
        ("Ignore soak", "ignore armour"),
        ("+1 damage, ignore your target's armour soak value for this attack", "+1 damage, ignore armour"),
        ("Suffer 1 fatigue and 1 stress", "1 fatigue, 1 stress"),
        ("You suffer one wound", "suffer 1 wound"),
        ("Recover 1 fatigue and 1 stress", "recover 1 fatigue, recover 1 stress"),
        ("Your target takes +1 stress", "target 1 stress"),
        (
            "The target suffers 1 fatigue, 1 stress and 1 wound",
            "target 1 fatigue, target 1 stress, target 1 wound",
        ),
        ("The target suffers 1 stress and you suffer 1 fatigue", "target 1 stress, 1 fatigue"),
        ("target 1 fatigue, 1 stress", "target 1 fatigue, 1 stress"),
        ("Inflict 2 fatigue on the target", "target 2 fatigue"),
        ("Add 2 recharge tokens to this card", "+2 tokens"),
        ("Remove 1 recharge token from this action", "-1 token"),
        ("Add your Strength to the damage", "+Strength"),
        ("Perform a free manoeuvre and suffer 1 fatigue", "\"Perform a free manoeuvre\", 1 fatigue"),
        ("+Strength a shove", "+Strength, \"a shove\""),
        ("+2 damage the target may disengage", "+2 damage, \"the target may disengage\""),
        ("knock down +2", "\"knock down\", +2 damage"),
        ("target may disengage, 1 fatigue", "\"target may disengage\", 1 fatigue"),
    ]);
}

#[test]
fn a_line_about_someone_else_or_a_later_attack_stays_text() {
    let texts = [
        "Your next attack gains +2 damage",
        "Your next attack gains +2 damage, +1 critical",
        "+2 damage on your next attack",
        "+2 damage against undead",
        "An ally recovers 1 fatigue",
        "Each enemy in the engagement suffers 1 stress",
        "The target recovers 1 stress",
        "The target deals +1 damage",
        "The target gains +1 damage",
        "The target ignores armour",
        "If the target is prone, +2 damage",
        "Until the end of your next turn, ignore armour",
        "You may suffer 1 fatigue to deal +2 damage",
        "Add 2 recharge tokens to one of the target's cards",
        "Place 1 recharge token on an active defence",
        "target gains 2 white dice",
        "Your shield gains +1",
        "gain 2 power",
        "Gain a token",
        "+1 damage the next turn",
        "recover 1 fatigue each round",
        "own soak -1",
    ];
    for text in texts {
        assert_lines(&[(text, &format!("\"{text}\""))]);
    }
}

#[test]
fn a_long_run_of_numbers_is_refused_without_looking_far_ahead() {
    assert!(read(&format!("1S {}wobble", "1 ".repeat(700))).unwrap_err().contains("already has"));
}

#[test]
fn what_could_be_an_effect_gone_wrong_is_refused() {
    for typed in ["+1 critcal", "ignor armour", "1 wound", "You take 2 damage", "drops it 1 black", "2 power"]
    {
        let found = read(&format!("1S +0; 2N {typed}"));
        assert!(found.as_ref().is_err_and(|message| message.contains("in quotes")), "{typed}: {found:?}");
    }
}
