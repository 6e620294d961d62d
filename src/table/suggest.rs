//! What to offer while an option is typed.

use crate::deathwatch::{Deathwatch, Profiles};
use crate::rulebook::{Entry, Kind, Preset, Profile, RuleOption, Source, System};
use crate::table::call::Call;
use crate::table::deathwatch::deathwatch_words;
use crate::table::option::{OptionKind, RulesChoice};
use crate::table::scene::{Mode, Scene};
use crate::table::state::Table;
use crate::table::tracker::Played;
use crate::table::wfrp3::wfrp3_words;
use crate::text::{self, Choice, slug};
use crate::wfrp3::{self, Wfrp3};

pub struct Suggestion {
    /// The option's whole text, if this is chosen.
    pub value: String,
    pub help: Option<String>,
}

impl Suggestion {
    fn bare(value: impl Into<String>) -> Self {
        Self { value: value.into(), help: None }
    }

    fn explained(value: impl Into<String>, help: impl Into<String>) -> Self {
        Self { value: value.into(), help: Some(help.into()) }
    }
}

fn bare(values: impl IntoIterator<Item = impl Into<String>>) -> Vec<Suggestion> {
    values.into_iter().map(Suggestion::bare).collect()
}

impl OptionKind {
    pub fn has_suggestions(self) -> bool {
        !matches!(
            self,
            Self::Ammo | Self::Pool | Self::Expression | Self::User | Self::Channel | Self::Role | Self::File
        )
    }

    /// What parts the items of a list.
    fn gaps(self) -> &'static [char] {
        match self {
            Self::Changes | Self::Versus => &[' ', '|'],
            Self::Weapons
            | Self::Sheets
            | Self::AnySheets
            | Self::Cards
            | Self::Talents
            | Self::Characters => &[',', '|'],
            _ => &[],
        }
    }
}

impl Table {
    /// For `option` of `call`, best first.
    pub fn suggestions(&self, call: &Call, option: &str) -> Vec<Suggestion> {
        let Some(option_kind) = call.option_kind(option) else { return Vec::new() };
        if call.command.starts_with("config ") && self.viewer.check_gm().is_err() {
            return Vec::new();
        }
        // In a list, only the last item is being typed.
        let typed = call.get(option).unwrap_or_default();
        let lists_combatants = || typed.rfind(',').filter(|&gap| self.lists_combatants(&typed[..gap]));
        let gap = typed.rfind(option_kind.gaps()).or_else(lists_combatants);
        let (done, partial) = typed.split_at(gap.map_or(0, |gap| gap + 1));
        let partial = text::key(partial);
        let mut found = bare(self.fight_words(call, option_kind));
        let in_fight = found.len();
        found.extend(self.candidates(call, option_kind));
        let mut found: Vec<_> = found.into_iter().enumerate().collect();
        found.retain(|(_, found)| text::key(&found.value).contains(&partial));
        found.sort_by_key(|(place, found)| {
            (*place >= in_fight, *place >= in_fight && !text::key(&found.value).starts_with(&partial))
        });
        let mut seen = std::collections::BTreeSet::new();
        found.retain(|(_, found)| seen.insert(text::key(&found.value)));
        found
            .into_iter()
            .map(|(_, found)| Suggestion { value: format!("{done}{}", found.value), ..found })
            .collect()
    }

    /// The sheet that would act in `call`, unless it is hidden from the viewer.
    fn likely_actor<G: Played>(&self, call: &Call) -> Option<G::Sheet> {
        let scene = Scene::new(self, call.system(), &RulesChoice::default(), Mode::Odds).ok()?;
        Some(scene.actor::<G>(call.value_of(&OptionKind::ACTORS)).ok()?.0?.sheet)
    }

    /// Names alone, so that editing a chosen one still gives a name, and no hidden number shows.
    fn candidates(&self, call: &Call, kind: OptionKind) -> Vec<Suggestion> {
        let library = self.library(Profiles::Core);
        let name = |entry: &Entry| slug(&entry.name);
        let played = self.running_fight().filter(|_| call.command.starts_with("fight "));
        let system = kind.system().or_else(|| played?.fight.system());
        let names = |kind| {
            let is_fit = |&entry: &&Entry| system.is_none_or(|system| entry.is_of(system));
            let mut entries: Vec<_> = library.entries(kind).filter(is_fit).collect();
            entries.sort_by_key(|entry| !matches!(entry.source, Source::Character(_)));
            entries.into_iter().map(name)
        };
        let presets = self.server_rules.all_presets();
        let characters = self.own_characters().map(|character| character.name.as_str());
        let deathwatch =
            || deathwatch_words(&self.likely_actor::<Deathwatch>(call).unwrap_or_default(), kind);
        let wfrp3 = || wfrp3_words(&self.likely_actor::<Wfrp3>(call).unwrap_or_default(), kind);
        let own_first = |own: Vec<String>, others| bare(own.into_iter().chain(names(others)));
        match kind {
            _ if kind.names_weapons() => own_first(deathwatch(), Kind::Weapon),
            OptionKind::Sheet
            | OptionKind::Actor
            | OptionKind::Sheets
            | OptionKind::AnySheet
            | OptionKind::AnySheets => bare(names(Kind::Sheet)),
            OptionKind::Wfrp3Sheet | OptionKind::Wfrp3Actor => {
                bare(names(Kind::Sheet).chain([wfrp3::Sheet::EXAMPLE.to_owned()]))
            }
            OptionKind::Skill => bare(deathwatch()),
            OptionKind::Power => own_first(deathwatch(), Kind::Power),
            OptionKind::Ability => bare(names(Kind::Ability)),
            OptionKind::Talents => {
                let own = library.entries(Kind::Effect).filter(|entry| entry.is_of(System::Deathwatch));
                bare(own.map(|entry| &entry.name))
            }
            OptionKind::Wfrp3Weapon => own_first(wfrp3(), Kind::Weapon),
            OptionKind::Card => own_first(wfrp3(), Kind::Card),
            OptionKind::Wfrp3Skill | OptionKind::Wfrp3Defences => bare(wfrp3()),
            OptionKind::Cards => {
                let all = Suggestion::explained("all", "Which card to buy next");
                [all].into_iter().chain(bare(names(Kind::Card))).collect()
            }
            OptionKind::Goal if call.names_either_game() => {
                bare(["party_wins=75%", "anyone_down=50%", "mean_rounds=4"])
            }
            OptionKind::Goal => {
                bare(["down=40%", "mean_wounds=5", "attacks_to_down=3", "success=50%", "hit=75%", "mean=10"])
            }
            OptionKind::Entry => {
                let own = self.written_on_own_sheet();
                bare(own.iter().map(|item| &item.entry).chain(library.all_entries()).map(name))
            }
            OptionKind::Homebrew if self.viewer.check_gm().is_ok() => {
                bare(library.all_entries().filter(|entry| entry.source == Source::Homebrew).map(name))
            }
            OptionKind::Stance => bare(["c3", "c2", "c1", "neutral", "r1", "r2", "r3"]),
            OptionKind::Preset => presets.map(preset).collect(),
            OptionKind::PresetOrDefault => presets
                .map(preset)
                .chain([Suggestion::explained("default", "Drop the choice made here")])
                .collect(),
            OptionKind::OwnPreset => presets.filter(|preset| !preset.is_built_in()).map(preset).collect(),
            OptionKind::Changes => rule_changes(call.system()).collect(),
            OptionKind::Rule => {
                let rules = RuleOption::ALL.iter().filter(|rule| rule.system().is_some());
                let values = rules.flat_map(|rule| {
                    rule.house_values()
                        .map(|(value, help)| Suggestion::explained(rule.name_when(value), help))
                });
                values.collect()
            }
            OptionKind::Versus => self.rules_to_compare(call),
            OptionKind::Characters => bare(self.character_words()),
            OptionKind::CharacterChange => bare(self.character_changes(call.get("who"))),
            OptionKind::Counter => bare(self.counters_seen().map(|counter| &counter.name)),
            OptionKind::CounterChange => bare(["+1", "-1", "+2", "0", "0/10", "remove"]),
            OptionKind::Character => bare(characters),
            OptionKind::CharacterOrNone => bare(characters.chain(["none"])),
            _ => Vec::new(),
        }
    }

    /// The other presets and the rules that bear on the call's game.
    fn rules_to_compare(&self, call: &Call) -> Vec<Suggestion> {
        let (library, presets) = (self.library(Profiles::Core), self.server_rules.all_presets());
        let in_fight = self.running_fight().and_then(|tracker| tracker.fight.system());
        let listed = || Some(library.system_of(Kind::Sheet, call.get("party").or(call.get("foes"))?));
        let system = call.system().or_else(listed).or(in_fight.filter(|_| call.names_either_game()));
        let here = self.rules_in_use();
        let matters = |other: &&Preset| {
            other.rules.differences(&here).any(|option| system.is_some() && option.system() == system)
        };
        let presets = presets.filter(matters).map(preset);
        let presets = presets.map(|preset| Suggestion { value: format!("rules={}", preset.value), ..preset });
        presets.chain(system.into_iter().flat_map(|system| rule_changes(Some(system)))).collect()
    }
}

fn preset(preset: &Preset) -> Suggestion {
    Suggestion { value: preset.name.clone(), help: preset.about.clone() }
}

fn rule_changes(system: Option<System>) -> impl Iterator<Item = Suggestion> {
    let options = RuleOption::ALL
        .iter()
        .filter(move |option| system.is_none_or(|system| option.system() == Some(system)));
    options.flat_map(|&option| {
        option
            .values()
            .into_iter()
            .map(move |(value, help)| Suggestion::explained(format!("{option}={value}"), help))
    })
}
