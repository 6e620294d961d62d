//! The one table of words, for weapons and sheets alike.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::deathwatch::talent::TWO_WEAPON_WIELDER;
use crate::deathwatch::{Ammo, Characteristic, Class, DamageType, Defend, Location, Quality};
use crate::text::{self, Choice, choice};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    Weapon(WeaponWord),
    Quality(Quality),
    Class(Class),
    Type(DamageType),
    Ammo(Ammo),
    /// A renown or an availability, which a table prints after a weapon's qualities.
    Rarity,
    Sheet(SheetWord),
    Characteristic(Characteristic),
    Unnatural(Characteristic),
    Location(Location),
    Size(i32),
    Defend(Defend),
    /// The name of one of the table's effects, which the lexer is given.
    Talent,
    /// A trait of the core book's. It is kept as a note, unless the table has an effect of its name.
    Trait,
    Heading(Heading),
    Small(SmallWord),
}

choice! {
    pub enum WeaponWord {
        Pen = "pen" | "penetration",
        Rof = "rof" | "rate-of-fire",
        Range = "range" | "rng",
        Bonus = "bonus",
        Clip = "clip" | "shots",
        Reload = "reload" | "rld",
        Total = "total",
        AnyClass = "any-class",
        BeforeTalents = "before-talents",
    }
}

choice! {
    pub enum SheetWord {
        Armour = "armour" | "armor" | "ap" | "armour-points",
        All = "all" | "all-others" | "all-other" | "all-locations" | "all-other-locations" | "others" | "other",
        Arms = "arms",
        Legs = "legs",
        Limbs = "limbs",
        HordeArmour = "horde-armour",
        Natural = "natural",
        NaturalWeapons = "natural-weapons" | "natural-weapon" | "improved-natural-weapons" | "improved-natural-weapon",
        Tb = "tb" | "toughness-bonus",
        TotalTb = "total-tb",
        Sb = "sb" | "strength-bonus",
        PowerArmour = "power-armour" | "power-armor",
        Daemonic = "daemonic",
        Machine = "machine",
        Wounds = "wounds" | "structural-integrity",
        Critical = "critical" | "critical-damage",
        Fate = "fate" | "fate-points" | "fp",
        Horde = "horde" | "magnitude",
        Vehicle = "vehicle",
        Xenos = "xenos",
        NotXenos = "not-xenos" | "no-xenos" | "non-xenos",
        Field = "field" | "force-field" | "refractor-field" | "conversion-field" | "displacer-field",
        Size = "size",
        NoDodge = "no-dodge" | "cannot-dodge",
        Defend = "defend",
    }
}

choice! {
    pub enum Heading {
        Skills = "skills" | "skill",
        Weapons = "weapons" | "weapon",
        Talents = "talents" | "talent" | "traits" | "trait" | "talents-and-traits",
        Movement = "movement" | "move" | "speed",
        Effects = "effects" | "effect",
        Gear = "gear" | "equipment" | "wargear" | "cybernetics" | "implants",
        Powers = "powers" | "psychic-powers" | "psy-powers",
        Notes = "notes",
        SpecialRules = "special-rules" | "special-abilities",
    }
}

choice! {
    /// Words that mean something only beside another.
    pub enum SmallWord {
        No = "no",
        None = "none" | "unlimited",
        And = "and" | "or",
        Metres = "m" | "metres" | "meters",
        Kilometres = "km",
        Kilograms = "kg",
        SbTimes = "sbx",
        Full = "full" | "full-action" | "full-actions",
        Half = "half" | "half-action",
        Hours = "hours" | "hour",
        Column = "damage" | "dam" | "dmg" | "class" | "qualities",
        Astartes = "astartes",
        Profile = "profile",
        Infamy = "inf",
        Facing = "facing",
        Side = "front" | "side" | "sides" | "rear" | "left" | "right",
        Cost = "req" | "requisition" | "cost" | "wt" | "weight" | "renown" | "availability",
        Rating = "pr" | "protection-rating",
    }
}

const SIZES: [(&str, i32); 8] = [
    ("minuscule", -30),
    ("miniscule", -30),
    ("puny", -20),
    ("scrawny", -10),
    ("average", 0),
    ("hulking", 10),
    ("enormous", 20),
    ("massive", 30),
];

const RARITIES: &str = "initiated respected distinguished famed hero ubiquitous abundant plentiful common scarce rare \
    very-rare extremely-rare near-unique unique";

const TRAITS: &str = "amorphous amphibious armour-plating auto-stabilised bestial blind burrower crawler daemonic-presence \
    dark-sight fear flier flyer from-beyond hatred hoverer incorporeal instinctive-behaviour mob-rule phase possession psyker \
    quadruped regeneration resistance shadow-in-the-warp sonar-sense soul-bound strange-physiology sturdy stuff-of-nightmares \
    the-stuff-of-nightmares synapse synapse-creature tyranid undying unnatural-senses unnatural-speed warp-instability";

/// The most words in a phrase. A PDF may have broken one of them in two.
pub const LONGEST_PHRASE: usize = 5;

fn spellings<T: Choice>(word: fn(T) -> Word) -> impl Iterator<Item = (String, Word)> {
    T::ALL
        .iter()
        .flat_map(move |&value| value.spellings().iter().map(move |name| (text::key(name), word(value))))
}

/// By [`text::key`]. Where two share a spelling, the later one has it.
static WORDS: LazyLock<FxHashMap<String, Word>> = LazyLock::new(|| {
    let plain = |names: &'static str, word| names.split_whitespace().map(move |name| (text::key(name), word));
    let mut words = FxHashMap::default();
    words.extend(spellings(Word::Ammo).chain(spellings(Word::Defend)));
    words.extend(spellings(Word::Weapon).chain(spellings(Word::Quality)));
    words.extend(spellings(Word::Class).chain(spellings(Word::Type)));
    words.extend(spellings(Word::Characteristic).chain(spellings(Word::Location)));
    words.extend(spellings(Word::Unnatural).map(|(name, word)| (format!("unnatural{name}"), word)));
    words.insert("chest".to_owned(), Word::Location(Location::Body));
    words.insert("unnatural".to_owned(), Word::Unnatural(Characteristic::T));
    words.extend(SIZES.map(|(name, modifier)| (name.to_owned(), Word::Size(modifier))));
    words.insert(text::key(TWO_WEAPON_WIELDER), Word::Talent);
    words.extend(plain(RARITIES, Word::Rarity).chain(plain(TRAITS, Word::Trait)));
    words.extend(spellings(Word::Sheet).chain(spellings(Word::Heading)).chain(spellings(Word::Small)));
    words
});

impl Word {
    pub fn find(key: &str) -> Option<Self> {
        WORDS.get(key).copied()
    }

    /// Whether it can stand in a weapon's profile.
    pub fn is_of_weapons(self) -> bool {
        use SmallWord::{Column, Cost, Facing, Full, Half, Kilograms, Kilometres, Metres, No};
        matches!(
            self,
            Self::Weapon(_)
                | Self::Quality(_)
                | Self::Class(_)
                | Self::Type(_)
                | Self::Sheet(SheetWord::Natural | SheetWord::Sb)
                | Self::Small(Column | Cost | Facing | Full | Half | Kilograms | Kilometres | Metres | No)
        )
    }
}

/// What a misspelt word in a weapon may have been meant for.
pub fn weapon_words() -> Vec<&'static str> {
    WeaponWord::names().chain(Quality::names()).chain(DamageType::names()).chain(Class::names()).collect()
}

/// What a misspelt word in a sheet may have been meant for.
pub fn sheet_words() -> Vec<&'static str> {
    let unnatural = ["unnatural", "unnatural-strength", "unnatural-agility"];
    SheetWord::names().chain(Location::names()).chain(Heading::names()).chain(unnatural).collect()
}

pub fn size_names() -> impl Iterator<Item = &'static str> {
    SIZES.iter().map(|&(name, _)| name).filter(|&name| name != "miniscule")
}
