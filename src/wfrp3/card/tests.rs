use proptest::prelude::*;
use proptest::sample::select;

use super::{Card, LineEffect, Side};
use crate::testing::seeded;
use crate::text::Cursor;
use crate::wfrp3::testing::library;

fn read(typed: &str) -> Result<String, String> {
    let card = Card::read(Cursor::new(typed), &library()).map_err(|refusal| refusal.message().to_owned())?;
    assert_eq!(Card::read(Cursor::new(&card.to_string()), &library()).as_ref(), Ok(&card), "{typed}");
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
        ("Perform a free manoeuvre and suffer 1 fatigue", "free manoeuvre, 1 fatigue"),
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
        "An ally recovers 1 stress",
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
        "gain 2 corruption",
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

/// Each row is a card, and its standard form.
#[track_caller]
fn assert_cards(rows: &str) {
    let misread = rows.lines().filter_map(|row| {
        let (typed, meant) = row.trim().split_once(" => ")?;
        let found = read(typed);
        (found.as_deref() != Ok(meant)).then(|| format!("{typed} => {found:?}\n"))
    });
    let misread: String = misread.collect();
    assert!(misread.is_empty(), "{misread}");
}

#[test]
fn as_above_stands_for_the_last_line_of_its_kind() {
    assert_cards(
        r#"1S You hit for +3 damage; 3S As above, +1 critical => 1S +3 damage; 3S +3 damage, +1 critical
        1S +1; 1B 1 stress; 3S As above and the target is Staggered => 1S +1 damage; 1B 1 stress; 3S +1 damage, target staggered
        1S -1; 2S As above, but +2 damage instead => 1S -1 damage; 2S +2 damage
        1S -1, pierce 1; 2S As above, but with +2 damage => 1S -1 damage, pierce 1; 2S pierce 1, +2 damage
        1S +1; 2S As above, with +2 damage => 1S +1 damage; 2S +3 damage
        1S +1; 2S As above, but you hit for +3 damage => 1S +1 damage; 2S +3 damage
        1S +1; 2S As above. You hit for +3 damage. => 1S +1 damage; 2S +3 damage
        1S +1; 2S As above, except the attack deals +3 damage => 1S +1 damage; 2S +3 damage
        1S +1; 2S Same as above, plus an additional +2 damage => 1S +1 damage; 2S +3 damage
        1S +1; 2S As above, but also +2 damage => 1S +1 damage; 2S +3 damage
        1S +1; 2S As above, but suffer 1 fatigue and deal +2 extra damage => 1S +1 damage; 2S +3 damage, 1 fatigue
        1S +1; 2S as above +1 critical; 4S as above, +1 critical => 1S +1 damage; 2S +1 damage, +1 critical; 4S +1 damage, +2 criticals
        1S +1; 2S "As above", +1 critical => 1S +1 damage; 2S +1 damage, +1 critical
        1S +1; 2S As above, plus ignore armour => 1S +1 damage; 2S +1 damage, ignore armour
        1S +1; 2S As above, but the target suffers 2 stress => 1S +1 damage; 2S +1 damage, target 2 stress
        conservative: 1S +1; reckless: 1S +2; 3S As above => conservative: 1S +1 damage; reckless: 1S +2 damage; 3S +2 damage
        1S As above => 1S "As above""#,
    );
}

#[test]
fn a_bonus_is_read_after_other_words() {
    assert_cards(
        r#"1S The target is struck for +2 damage => 1S +2 damage
        1S The target is hit for normal damage. => 1S +0 damage
        1S Your attack strikes the target for -1 damage => 1S -1 damage
        1S You smash your foe for +2 damage and +1 critical => 1S "You smash your foe", +2 damage, +1 critical
        1S The beast bites for normal damage => 1S "The beast bites", +0 damage
        1S Your blade bites deep, dealing +3 damage => 1S "Your blade bites deep", +3 damage
        1S You hit, inflicting +1 damage => 1S +1 damage
        1S You hit and deal +1 damage => 1S +1 damage
        1S The attack hits and inflicts +1 damage => 1S +1 damage
        1S You hit with +1 damage => 1S +1 damage
        1S The target is struck for +1 damage and suffers 1 stress => 1S +1 damage, target 1 stress
        1S The target is slowed for 2 rounds => 1S "The target is slowed for 2 rounds"
        1B +2 damage for 2 rounds => 1B "+2 damage for 2 rounds"
        1B +2 damage but only against undead => 1B "+2 damage but only against undead"
        1B The target hits back, inflicting +1 damage => 1B "The target hits back, inflicting +1 damage"
        1B Make a second attack. It deals -2 damage => 1B "Make a second attack", "It deals -2 damage"
        1S You hit for +1 damage, ignoring 2 points of soak => 1S +1 damage, pierce 2
        1B own soak +1 => 1B "own soak +1"
        1S Hit for normal damage +2 => 1S +2 damage
        1S You hit for normal damage plus your Agility => 1S +0 damage, +Agility
        1S You hit for +1 damage with Pierce 2 => 1S +1 damage, pierce 2
        1S You hit for 1 less damage => 1S -1 damage
        1S +1; 3S Instead, you hit for +3 damage => 1S +1 damage; 3S +3 damage
        1S +1; 3S You instead deal +3 damage => 1S +1 damage; 3S +3 damage
        1S +1; 3S The attack deals +3 damage instead of +1 => 1S +1 damage; 3S +3 damage
        1S +0; 2B +2 damage instead => 1S +0 damage; 2B +2 damage
        1B +1; 2B +3 damage instead => 1B +1 damage; 2B "+3 damage instead"
        1B You also inflict an additional critical wound => 1B +1 critical
        1B Deal 2 extra damage => 1B +2 damage
        1B Inflict extra damage equal to your Fellowship => 1B +Fellowship
        1N The attacker suffers 1 wound => 1N suffer 1 wound
        1N Attacker takes 2 fatigue and 1 stress => 1N 2 fatigue, 1 stress
        1N You overreach and suffer 1 fatigue => 1N "You overreach", 1 fatigue
        1N The attacker stumbles and suffers 1 wound => 1N "The attacker stumbles", suffer 1 wound
        1B The defender suffers 1 point of fatigue => 1B target 1 fatigue
        1B The target is knocked prone and suffers 1 fatigue => 1B "The target is knocked prone", target 1 fatigue
        1B The target reels, suffering 2 stress => 1B "The target reels", target 2 stress
        1N The target slips away and you suffer 1 stress => 1N "The target slips away", 1 stress"#,
    );
}

#[test]
fn damage_that_is_given_whole_is_no_bonus() {
    assert_cards(
        r#"1S The attack hits for Strength + 2 damage => 1S hits for Strength + 2 damage
        1S You hit for 3 + Int damage, +1 critical => 1S hits for Intelligence + 3 damage, +1 critical
        1S The target is struck for Agility -1 damage => 1S hits for Agility - 1 damage
        1S The target suffers damage equal to your Willpower plus 4 => 1S hits for Willpower + 4 damage
        1S Inflicts damage equal to your Strength => 1S hits for Strength + 0 damage
        1S You hit for 6 damage => 1S hits for 6 damage
        1S You hit for Strength + weapon damage => 1S +0 damage
        1S hits for St+2 damage; 3S As above, +1 damage => 1S hits for Strength + 2 damage; 3S hits for Strength + 2 damage, +1 damage
        1S hits for St+2 damage; 3S As above, but for St+4 damage => 1S hits for Strength + 2 damage; 3S hits for Strength + 4 damage
        1S +Strength, +2 => 1S +Strength, +2 damage
        2B A kick hits for Strength + 2 damage => 2B "A kick hits for Strength + 2 damage""#,
    );
}

#[test]
fn magic_is_read_in_short_and_as_cards_print_it() {
    assert_cards(
        r#"3 Power; 1S +0 => costs 3 power; 1S +0 damage
        Cost: 4 favor; 1S You gain 2 favour => costs 4 favour; 1S gain 2 favour
        Costs 5 power. Spellcraft (Int) vs. Target Defence; 1S +0 => costs 5 power; check: spellcraft; 1S +0 damage
        Charm (Fel) vs. Target Discipline (WP); 1S a nod => check: charm against discipline; 1S "a nod"
        Ballistic Skill (Ag) vs. Target Defence; 1S +0 => ranged; check: ballistic-skill; 1S +0 damage
        1S +2 power; 1N Lose 1 power and suffer 1 stress => 1S gain 2 power; 1N lose 1 power, 1 stress
        1S The target gains the Exposed condition for 2 rounds. => 1S target exposed 2 rounds
        1S The target suffers 1 stress and is Staggered => 1S target 1 stress, target staggered
        1S target exposed, 1 fatigue, you inspired => 1S target exposed, 1 fatigue, you inspired
        1S you (+1 black incoming) 1 round; 1 black => 1S you (+1 black incoming) 1 round; 1 black
        1S target (+1 fatigue taken) => 1S target (+1 fatigue taken)
        1S Your target recovers 2 wounds and 1 stress => 1S target recovers 2 wounds, target recovers 1 stress
        1S +0; 2X You suffer 1 critical wound => 1S +0 damage; 2X suffer 1 critical
        1S +0; 3S +2; again => 1S +0 damage, again; 3S +2 damage, again
        1S +0; 3S +2, again => 1S +0 damage; 3S +2 damage, again
        1S The target is exposed if it is prone => 1S "The target is exposed if it is prone"
        1S An ally gains 2 favour => 1S "An ally gains 2 favour""#,
    );
}

/// Text that a careless reader would take a side, a cost or an effect out of.
const TEXTS: [&str; 23] = [
    "Shift one space toward Reckless",
    "Move your stance 1 step towards conservative",
    "Your stance becomes Reckless",
    "The blow causes Fear X, where X is your rank",
    "You cause Terror X",
    "Each foe nearby suffers X stress",
    "Ranged attacks against you gain 1 black die",
    "Recharge one of your other cards",
    "+2 damage, if the target is prone",
    "The target strikes you for +1 damage",
    "You are hit for normal damage",
    "An ally is hit for normal damage",
    "A nearby ally is shaken, and suffers 1 stress",
    "An ally recovers 1 fatigue, 1 stress",
    "The target must pass a Resilience check or fall and suffers 1 wound",
    "The target is Dazed for 2 rounds",
    "You may hit a second foe for -2 damage",
    "You hit for +1 damage for each token on this card",
    "If the target is Exposed, you hit for +2 damage and +1 critical",
    "The target's armour soak is 1 lower",
    "Your damage is doubled",
    "The target adds 2 black dice to its next check",
    "Until the end of your next turn your defence is 1 higher, and every foe who misses you in that time while engaged with you or with one of your allies must add 2 misfortune dice to the next check that it makes",
];

/// Wordings, each with its standard form.
const EFFECTS: [(&str, &str); 10] = [
    ("You hit for +2 damage", "+2 damage"),
    ("The target is struck for -1 damage", "-1 damage"),
    ("The attack deals normal damage", "+0 damage"),
    ("Inflict an additional critical", "+1 critical"),
    ("The attacker suffers 1 wound", "suffer 1 wound"),
    ("You also suffer two fatigue", "2 fatigue"),
    ("Your foe takes 1 stress", "target 1 stress"),
    ("Ignore your opponent's armour", "ignore armour"),
    ("Add 2 recharge tokens to this action", "+2 tokens"),
    ("The attack gains Pierce 2", "pierce 2"),
];

const SOUP: &str = "1S( (As above|You hit for|The target|the attacker|is struck for|suffers|deals|[+-]?[1-3]|damage|critical|fatigue|wound|\
    Strength|[+]|instead|but|and|if|with|Reckless|Fear|X|2B|1N|recharge|black|prone)[,;.]?){1,10}";

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn in_any_layout_an_effect_is_read_and_text_about_rules_is_owned_up_to_whole(
        lines in prop::collection::vec(
            (select(&["1S", "3S", "2B", "1N", "1C", "1X"][..]), prop::option::of(select(&EFFECTS[..])), select(&TEXTS[..]), 0..3),
            1..5,
        ),
        (colon, stop, gap) in (select(&[" ", ": "][..]), select(&["", "."][..]), select(&["; ", "\n", " · "][..])),
    ) {
        let (mut typed, mut meant, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        for (cost, effect, text, order) in lines {
            let (words, standard) = match (effect, order) {
                (None, _) => (text.to_owned(), format!("\"{text}\"")),
                (Some((words, standard)), 0) => (words.to_owned(), standard.to_owned()),
                (Some((words, standard)), 1) => (format!("{words}. {text}"), format!("{standard}, \"{text}\"")),
                (Some((words, standard)), _) => (format!("{text}. {words}"), format!("\"{text}\", {standard}")),
            };
            texts.extend(words.contains(text).then_some(text));
            typed.push(format!("{cost}{colon}{words}{stop}"));
            meant.push(format!("{cost} {standard}"));
        }
        let typed = crate::text::plain(&typed.join(gap));
        prop_assert_eq!(read(&typed), Ok(meant.join("; ")), "{}", typed);
        let card = Card::read(Cursor::new(&typed), &library()).unwrap();
        prop_assert!(texts.iter().all(|text| card.rules_in_text().contains(text)), "{}", typed);
    }

    #[test]
    fn whatever_is_accepted_reads_back_the_same_and_hides_no_number(typed in SOUP) {
        if read(&typed).is_ok() {
            let card = Card::read(Cursor::new(&typed), &library()).unwrap();
            for effect in card.side(Side::Reckless).effects() {
                if let LineEffect::Text(text) = effect && (text.contains(['1', '2', '3']) || text.contains("damage")) {
                    prop_assert!(card.rules_in_text().contains(&text.as_str()) && typed.contains(text));
                }
            }
        }
    }
}
