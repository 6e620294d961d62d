//! One creature, pasted in many layouts. All that it has is read, and what cannot be read is reported whole.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::tests::assert_reads_back;
use crate::deathwatch::{Characteristic, Location, Sheet};
use crate::testing::{profile, seeded};
use crate::text::{Choice, joined};

const TALENTS: [&str; 6] =
    ["Crushing Blow", "Fearless", "Step Aside", "Swift Attack", "True Grit", "Two-Weapon Wielder (Melee)"];
const IDLE: [&str; 5] = ["Quick Draw", "Hatred (Kroot)", "Bulging Biceps", "Dark Sight", "Flyer 2 (Gliding)"];
const SKILLS: [(&str, i32); 4] = [("Awareness", 0), ("Dodge", 10), ("Medicae", 20), ("Silent Move", 0)];
const ARMOURS: [&str; 6] = [
    "Armour: Scale Coat (All #)",
    "Armour Scale Coat (All #)",
    "Armour Chitin #",
    "Armour Thick Hide (#)",
    "Armor: #",
    "Armour (All #)",
];
/// Each would change a roll, and has no rule in the bot.
const ASIDES: [&str; 4] = [
    "while it stands in the shadow of its master and can hear him it gains Lightning Attack",
    "the scales on its back are so much thicker than the rest that they count as armour 12",
    "whenever it has fed on the flesh of a fallen foe in this round it deals another 1d10",
    "those who meet its gaze across an open field under a clear sky suffer -20 to hit it",
];

#[derive(Clone, Debug)]
struct Creature {
    values: [i32; 9],
    wounds: i32,
    armour: i32,
    talents: Vec<&'static str>,
    is_unnatural: bool,
    is_tyranid: bool,
    skills: Vec<(&'static str, i32)>,
    remark: &'static str,
}

#[derive(Clone, Debug)]
struct Layout {
    name: &'static str,
    /// What parts a characteristic from its value; `None` for a table.
    label: Option<&'static str>,
    comma: &'static str,
    stop: &'static str,
    armour: &'static str,
    /// The line whose end the aside follows.
    remark: usize,
    order: Vec<usize>,
}

prop_compose! {
    fn creatures()(
        values in prop::array::uniform9(21..80), wounds in 5..60, armour in 1..12,
        talents in (subsequence(&TALENTS[..], 0..5), subsequence(&IDLE[..], 1..4))
            .prop_map(|(applied, idle)| [applied, idle].concat())
            .prop_shuffle(),
        [is_unnatural, is_tyranid] in any::<[bool; 2]>(),
        skills in subsequence(&SKILLS[..], 1..4),
        remark in select(&ASIDES[..]),
    ) -> Creature {
        Creature { values, wounds, armour, talents, is_unnatural, is_tyranid, skills, remark }
    }
}

prop_compose! {
    fn layouts()(
        name in select(&["", "Mire Runt ", "Pit Lord (Elite)\n"][..]),
        label in prop::option::of(select(&[" ", ": ", " – "][..])),
        comma in select(&[", ", "\n", " • ", "\n- "][..]),
        stop in select(&[". ", "\n", ".\n", "; "][..]),
        armour in select(&ARMOURS[..]),
        remark in 0..6_usize,
        order in Just(vec![0, 1, 2, 3, 4, 5]).prop_shuffle(),
    ) -> Layout {
        Layout { name, label, comma, stop, armour, remark, order }
    }
}

fn pasted(creature: &Creature, layout: &Layout) -> String {
    let head = match layout.label {
        None => format!("{}\n{}", joined(Characteristic::names(), " "), joined(creature.values, " ")),
        Some(gap) => joined(
            Characteristic::names().zip(creature.values).map(|(name, value)| format!("{name}{gap}{value}")),
            ", ",
        ),
    };
    let traits = [(creature.is_tyranid, "Tyranid"), (creature.is_unnatural, "Unnatural Toughness (×2)")];
    let traits = traits.into_iter().filter_map(|(has, name)| has.then_some(name));
    let skills = creature
        .skills
        .iter()
        .map(|&(name, bonus)| if bonus > 0 { format!("{name} +{bonus}") } else { name.to_owned() });
    let mut lines = [
        format!("Wounds: {}", creature.wounds),
        format!("Skills: {}", joined(skills, layout.comma)),
        format!("Talents: {}", joined(creature.talents.iter().copied().chain(traits), layout.comma)),
        layout.armour.replace('#', &creature.armour.to_string()),
        "Weapons: Pit Maul (2d10+8 I; Pen 1)".to_owned(),
        "Gear: Rope".to_owned(),
    ];
    lines[layout.remark].extend([" (", creature.remark, ")"]);
    let lines = joined(layout.order.iter().map(|&line| &lines[line]), layout.stop);
    format!("{}{head}\n{lines}", layout.name)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_creature_reads_the_same_in_any_layout(creature in creatures(), layout in layouts()) {
        let text = pasted(&creature, &layout);
        let found = profile::<Sheet>(&text);
        let sheet = found.map_err(|refusal| TestCaseError::fail(format!("{text}: {refusal}")))?;
        let mut talents: Vec<_> = creature.talents.iter().copied().filter(|name| TALENTS.contains(name)).collect();
        talents.sort_unstable();
        let said = joined(sheet.left_out().cloned().chain(sheet.weapons.iter().flat_map(|arm| arm.weapon.never_applied())), "; ");
        let skills = sheet.skills.iter().map(|skill| (skill.name.as_str(), skill.bonus));
        prop_assert_eq!(
            (sheet.characteristics, sheet.wounds, sheet.armour(Location::Head), sheet.unnatural(Characteristic::T), sheet.is_xenos()),
            (creature.values.map(Some), Some(creature.wounds), creature.armour, 1 + i32::from(creature.is_unnatural), creature.is_tyranid),
            "{}\n{}", text, sheet
        );
        prop_assert_eq!(sheet.talents.iter().map(|effect| &*effect.name).filter(|&name| name != "Tyranid").collect::<Vec<_>>(), talents, "{}\n{}", text, sheet);
        prop_assert_eq!(skills.collect::<Vec<_>>(), creature.skills, "{}\n{}", text, sheet);
        prop_assert_eq!(joined(sheet.weapons.iter().map(|arm| arm.weapon.damage()), " "), "2d10+8", "{}\n{}", text, sheet);
        prop_assert!(said.contains(creature.remark), "{text}\n{sheet}");
        assert_reads_back(&sheet);
    }
}
