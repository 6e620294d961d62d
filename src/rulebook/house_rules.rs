//! The options of both games, by the names that users type and servers store.

use std::borrow::Cow;

use super::System;
use crate::deathwatch::{
    self, DosFloor, Fields, FireModes, Fury, FuryConfirm, FuryCount, MassReactive, Profiles, PsyDamage,
    Tearing,
};
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice, choice, joined, quoted};
use crate::wfrp3::{self, ChaosStar, Exertion, Severities};

/// The default is the books' rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HouseRules {
    pub deathwatch: deathwatch::Rules,
    pub wfrp3: wfrp3::Rules,
    pub hidden_dice: HiddenDice,
    pub star: Star,
}

choice! {
    pub enum Star {
        /// A turn's controls mark the best play with a star
        On = "on",
        /// No play is marked
        Off = "off",
    }
}

#[expect(clippy::derivable_impls, reason = "a choice takes no attribute on its values")]
impl Default for Star {
    fn default() -> Self {
        Self::On
    }
}

choice! {
    pub enum HiddenDice {
        /// Only the GM may enter dice at a hidden target
        Gm = "gm",
        /// Players may enter dice at a hidden target, and so could find its numbers
        Anyone = "anyone",
    }
}

#[expect(clippy::derivable_impls, reason = "a choice takes no attribute on its values")]
impl Default for HiddenDice {
    fn default() -> Self {
        Self::Gm
    }
}

choice! {
    pub enum RuleOption {
        /// Which numbers the built-in weapons have
        Profiles = "profiles",
        /// Whether bolt shells must pierce before they detonate
        MassReactive = "mass-reactive",
        /// What Righteous Fury does
        Fury = "fury",
        /// How Righteous Fury is confirmed
        FuryConfirm = "fury-confirm",
        /// How often one damage roll can cause Fury
        FuryCount = "fury-count",
        /// Whether Tearing applies
        Tearing = "tearing",
        /// Whether degrees of success raise a damage die
        DosFloor = "dos-floor",
        /// The modifiers for single, semi and full auto
        FireModes = "fire-modes",
        /// How often a force field is rolled
        Fields = "fields",
        /// How a psychic power's damage grows with Psy Rating
        PsyDamage = "psy-damage",
        /// WFRP3: what a chaos star with no line becomes
        ChaosStar = "chaos-star",
        /// WFRP3: what exertion costs
        Exertion = "exertion",
        /// WFRP3: what ignoring armour is worth with no target named
        AssumedSoak = "assumed-soak",
        /// WFRP3: the severities in your critical wound deck
        Severities = "severities",
        /// Who may enter dice at a hidden target
        HiddenDice = "hidden-dice",
        /// Whether a turn's controls mark the best play
        Star = "star",
    }
}

impl RuleOption {
    /// `None` for one that is the same in both games.
    pub fn system(self) -> Option<System> {
        match self {
            Self::Profiles
            | Self::MassReactive
            | Self::Fury
            | Self::FuryConfirm
            | Self::FuryCount
            | Self::Tearing
            | Self::DosFloor
            | Self::FireModes
            | Self::Fields
            | Self::PsyDamage => Some(System::Deathwatch),
            Self::ChaosStar | Self::Exertion | Self::AssumedSoak | Self::Severities => Some(System::Wfrp3),
            Self::HiddenDice | Self::Star => None,
        }
    }

    /// Whether it takes values that have no name.
    pub fn is_open_ended(self) -> bool {
        matches!(self, Self::FuryConfirm | Self::AssumedSoak | Self::Severities)
    }

    /// Every value with its line of help; for an open-ended option, an example.
    pub fn values(self) -> Vec<(&'static str, &'static str)> {
        fn all<T: Choice>() -> Vec<(&'static str, &'static str)> {
            T::ALL.iter().map(|value| (value.name(), value.help())).collect()
        }
        match self {
            Self::Profiles => all::<Profiles>(),
            Self::MassReactive => all::<MassReactive>(),
            Self::Fury => all::<Fury>(),
            Self::FuryConfirm => vec![
                ("attack", "Fury needs a roll that would hit, except against xenos or with Volatile"),
                ("50%", "Fury is confirmed with this fixed chance, against any target"),
            ],
            Self::FuryCount => all::<FuryCount>(),
            Self::Tearing => all::<Tearing>(),
            Self::DosFloor => all::<DosFloor>(),
            Self::FireModes => all::<FireModes>(),
            Self::Fields => all::<Fields>(),
            Self::PsyDamage => all::<PsyDamage>(),
            Self::ChaosStar => all::<ChaosStar>(),
            Self::Exertion => all::<Exertion>(),
            Self::HiddenDice => all::<HiddenDice>(),
            Self::Star => all::<Star>(),
            Self::AssumedSoak => {
                vec![("2", "With no target named, ignoring armour is worth this much damage")]
            }
            Self::Severities => {
                vec![("1,1,2,2,2,3,3,4", "A severity line draws from a deck with these severities")]
            }
        }
    }

    /// Those of its [`values`](Self::values) that are not the book's.
    pub fn house_values(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let book = HouseRules::default().get(self);
        self.values().into_iter().filter(move |(value, _)| *value != book)
    }

    /// `fury=off`, or the name alone for the usual form of a rule that the book lacks.
    pub fn name_when(self, value: &str) -> String {
        let is_usual = self.house_values().next().is_some_and(|(usual, _)| usual == value);
        if is_usual && HouseRules::default().get(self) == "off" {
            self.to_string()
        } else {
            format!("{self}={value}")
        }
    }

    /// What `value` does, in plain words. An open-ended option's example explains all its values.
    pub fn explain(self, value: &str) -> &'static str {
        let values = self.values();
        values.iter().find(|(name, _)| *name == value).unwrap_or(&values[values.len() - 1]).1
    }
}

/// Splits `a=1 b=two words` at each word that `is_key` accepts and that an `=` follows.
/// Returns the text before the first key too.
pub fn assignments(text: &str, is_key: impl Fn(&str) -> bool) -> (&str, Vec<(&str, &str)>) {
    let is_gap = |c| matches!(c, ' ' | ',' | ';');
    let mut keys = Vec::new();
    for (equals, _) in text.match_indices('=') {
        let before = text[..equals].trim_end();
        let start = before.rfind(is_gap).map_or(0, |gap| gap + 1);
        if is_key(&before[start..]) && keys.last().is_none_or(|&(_, _, value)| start >= value) {
            keys.push((start, &before[start..], equals + 1));
        }
    }
    let ends = keys.iter().skip(1).map(|&(start, ..)| start).chain([text.len()]);
    let pairs =
        keys.iter().zip(ends).map(|(&(_, key, value), end)| (key, text[value..end].trim_matches(is_gap)));
    (text[..keys.first().map_or(text.len(), |&(start, ..)| start)].trim_matches(is_gap), pairs.collect())
}

impl HouseRules {
    pub fn get(&self, option: RuleOption) -> String {
        self.value(option).into_owned()
    }

    fn value(&self, option: RuleOption) -> Cow<'static, str> {
        let Self { deathwatch, wfrp3, hidden_dice, star } = self;
        match option {
            RuleOption::Profiles => deathwatch.profiles.name().into(),
            RuleOption::MassReactive => deathwatch.mass_reactive.name().into(),
            RuleOption::Fury => deathwatch.fury.name().into(),
            RuleOption::FuryConfirm => deathwatch.fury_confirm.to_string().into(),
            RuleOption::FuryCount => deathwatch.fury_count.name().into(),
            RuleOption::Tearing => deathwatch.tearing.name().into(),
            RuleOption::DosFloor => deathwatch.dos_floor.name().into(),
            RuleOption::FireModes => deathwatch.fire_modes.name().into(),
            RuleOption::Fields => deathwatch.fields.name().into(),
            RuleOption::PsyDamage => deathwatch.psy_damage.name().into(),
            RuleOption::ChaosStar => wfrp3.chaos_star.name().into(),
            RuleOption::Exertion => wfrp3.exertion.name().into(),
            RuleOption::AssumedSoak => wfrp3.assumed_soak.to_string().into(),
            RuleOption::Severities => wfrp3.severities.to_string().into(),
            RuleOption::HiddenDice => hidden_dice.name().into(),
            RuleOption::Star => star.name().into(),
        }
    }

    /// What `option` does here.
    pub fn in_words(&self, option: RuleOption) -> String {
        let value = self.get(option);
        let words = option.explain(&value);
        if option.is_open_ended() { format!("{words}: {value}") } else { words.to_owned() }
    }

    pub fn set(&mut self, option: RuleOption, typed: &str) -> Result<(), Refusal> {
        let (Self { deathwatch, wfrp3, hidden_dice, star }, typed) = (self, &text::plain(typed));
        match option {
            RuleOption::Profiles => deathwatch.profiles = Choice::read(typed)?,
            RuleOption::MassReactive => deathwatch.mass_reactive = Choice::read(typed)?,
            RuleOption::Fury => deathwatch.fury = Choice::read(typed)?,
            RuleOption::FuryConfirm => deathwatch.fury_confirm = FuryConfirm::read(typed)?,
            RuleOption::FuryCount => deathwatch.fury_count = Choice::read(typed)?,
            RuleOption::Tearing => deathwatch.tearing = Choice::read(typed)?,
            RuleOption::DosFloor => deathwatch.dos_floor = Choice::read(typed)?,
            RuleOption::FireModes => deathwatch.fire_modes = Choice::read(typed)?,
            RuleOption::Fields => deathwatch.fields = Choice::read(typed)?,
            RuleOption::PsyDamage => deathwatch.psy_damage = Choice::read(typed)?,
            RuleOption::ChaosStar => wfrp3.chaos_star = Choice::read(typed)?,
            RuleOption::Exertion => wfrp3.exertion = Choice::read(typed)?,
            RuleOption::AssumedSoak => wfrp3.assumed_soak = text::number(typed, &(0..=100))?,
            RuleOption::Severities => wfrp3.severities = Severities::read(typed)?,
            RuleOption::HiddenDice => *hidden_dice = Choice::read(typed)?,
            RuleOption::Star => *star = Choice::read(typed)?,
        }
        Ok(())
    }

    /// These rules with changes such as `fury=off tearing=off`.
    pub fn with(mut self, typed: &str) -> Result<Self, Refusal> {
        let typed = text::plain(typed).replace(':', "=");
        let (stray, changes) = assignments(&typed, |_| true);
        if !stray.is_empty() {
            refuse!("{} needs an =. Write option=value, as in fury=off tearing=off.", quoted(stray));
        }
        let mut changed = Vec::new();
        for (option, value) in changes {
            let option = RuleOption::read(option)?;
            if changed.contains(&option) {
                refuse!("{option} is changed twice. Keep one.");
            }
            changed.push(option);
            self.set(option, value)
                .map_err(|refusal| Refusal::new(format!("{option}: {}", refusal.message())))?;
        }
        Ok(self)
    }

    pub fn agrees_on(&self, option: RuleOption, other: &Self) -> bool {
        self.value(option) == other.value(option)
    }

    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = RuleOption> + 'a {
        let may_differ = move |game| match game {
            System::Deathwatch => self.deathwatch != other.deathwatch,
            System::Wfrp3 => self.wfrp3 != other.wfrp3,
        };
        RuleOption::ALL
            .iter()
            .copied()
            .filter(move |&option| option.system().is_none_or(may_differ) && !self.agrees_on(option, other))
    }

    /// The text that [`with`](Self::with) turns `base` into these rules by.
    pub fn changes_from(&self, base: &Self) -> String {
        joined(self.differences(base).map(|option| format!("{option}={}", self.get(option))), " ")
    }
}
