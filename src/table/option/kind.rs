//! What an option's value is. The grammar declares it as the value's name, which `--help` shows.

use crate::rulebook::System;
use crate::text::{Choice, choice};

choice! {
    pub enum OptionKind {
        Weapon = "WEAPON",
        Gun = "GUN",
        MeleeWeapon = "MELEE-WEAPON",
        Weapons = "WEAPONS",
        Ammo = "AMMO",
        Sheet = "SHEET",
        Actor = "ACTOR",
        Sheets = "SHEETS",
        Skill = "SKILL",
        Talents = "TALENTS",
        Power = "POWER",
        Ability = "ABILITY",
        Wfrp3Weapon = "WFRP3-WEAPON",
        Wfrp3Sheet = "WFRP3-SHEET",
        Wfrp3Actor = "WFRP3-ACTOR",
        Wfrp3Skill = "WFRP3-SKILL",
        Wfrp3Defences = "WFRP3-DEFENCES",
        Card = "CARD",
        Cards = "CARDS",
        Pool = "POOL",
        Stance = "STANCE",
        AnySheet = "ANY-SHEET",
        AnySheets = "ANY-SHEETS",
        Expression = "EXPRESSION",
        Entry = "ENTRY",
        Homebrew = "HOMEBREW",
        Preset = "PRESET",
        PresetOrDefault = "PRESET-OR-DEFAULT",
        OwnPreset = "OWN-PRESET",
        Changes = "CHANGES",
        Rule = "RULE",
        Versus = "CHOICES",
        Goal = "FIGURE=VALUE",
        Combatant = "COMBATANT",
        Taker = "TAKER",
        Change = "CHANGE",
        Character = "CHARACTER",
        CharacterOrNone = "CHARACTER-OR-NONE",
        Characters = "CHARACTERS",
        CharacterChange = "CHARACTER-CHANGE",
        Counter = "COUNTER",
        CounterChange = "COUNTER-CHANGE",
        User = "USER",
        Channel = "CHANNEL",
        Role = "ROLE",
        File = "FILE",
    }
}

impl From<OptionKind> for clap::builder::Str {
    fn from(option_kind: OptionKind) -> Self {
        option_kind.name().into()
    }
}

impl OptionKind {
    pub fn of(option: &clap::Arg) -> Option<Self> {
        let declared = option.get_value_names()?.first()?;
        Self::ALL.iter().copied().find(|option_kind| declared == option_kind.name())
    }

    pub fn system(self) -> Option<System> {
        match self {
            Self::Weapon
            | Self::Weapons
            | Self::Gun
            | Self::MeleeWeapon
            | Self::Actor
            | Self::Ammo
            | Self::Sheet
            | Self::Sheets
            | Self::Skill
            | Self::Power
            | Self::Ability
            | Self::Talents => Some(System::Deathwatch),
            Self::Wfrp3Weapon
            | Self::Wfrp3Sheet
            | Self::Wfrp3Actor
            | Self::Wfrp3Skill
            | Self::Wfrp3Defences
            | Self::Card
            | Self::Cards
            | Self::Pool
            | Self::Stance => Some(System::Wfrp3),
            _ => None,
        }
    }

    /// Those that say who rolls.
    pub const ROLLERS: [Self; 2] = [Self::Actor, Self::Wfrp3Actor];
    /// Those that say who acts.
    pub const ACTORS: [Self; 3] = [Self::Actor, Self::Wfrp3Actor, Self::Combatant];

    pub fn names_weapons(self) -> bool {
        matches!(self, Self::Weapon | Self::Gun | Self::MeleeWeapon | Self::Weapons)
    }

    pub fn names_sheets(self) -> bool {
        matches!(
            self,
            Self::Sheet
                | Self::Actor
                | Self::Wfrp3Actor
                | Self::Sheets
                | Self::Wfrp3Sheet
                | Self::AnySheet
                | Self::AnySheets
                | Self::Entry
        )
    }

    /// `lascannon` says what it is, and `45` does not.
    pub fn speaks_for_itself(self) -> bool {
        matches!(self, Self::Expression | Self::Preset | Self::Changes)
            || self.system().is_some() && !matches!(self, Self::Stance | Self::Weapons | Self::Sheets)
    }
}
