//! What an option's value is. The grammar declares it as the value's name, which `--help` shows.

use crate::rulebook::System;
use crate::text::{Choice, choice};

choice! {
    pub enum OptionKind {
        Weapon = "WEAPON",
        Weapons = "WEAPONS",
        Ammo = "AMMO",
        Sheet = "SHEET",
        Sheets = "SHEETS",
        Skill = "SKILL",
        Talents = "TALENTS",
        Wfrp3Weapon = "WFRP3-WEAPON",
        Wfrp3Sheet = "WFRP3-SHEET",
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
        Versus = "CHOICES",
        Goal = "FIGURE=VALUE",
        Combatant = "COMBATANT",
        Change = "CHANGE",
        Character = "CHARACTER",
        CharacterOrNone = "CHARACTER-OR-NONE",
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
            | Self::Ammo
            | Self::Sheet
            | Self::Sheets
            | Self::Skill
            | Self::Talents => Some(System::Deathwatch),
            Self::Wfrp3Weapon
            | Self::Wfrp3Sheet
            | Self::Wfrp3Skill
            | Self::Wfrp3Defences
            | Self::Card
            | Self::Cards
            | Self::Pool
            | Self::Stance => Some(System::Wfrp3),
            _ => None,
        }
    }

    pub fn names_sheets(self) -> bool {
        matches!(
            self,
            Self::Sheet | Self::Sheets | Self::Wfrp3Sheet | Self::AnySheet | Self::AnySheets | Self::Entry
        )
    }

    /// `lascannon` says what it is, and `45` does not.
    pub fn speaks_for_itself(self) -> bool {
        matches!(self, Self::Expression | Self::Preset | Self::Changes)
            || self.system().is_some() && !matches!(self, Self::Stance | Self::Weapons | Self::Sheets)
    }
}
