//! What to offer while an option is typed.

use crate::deathwatch::{Deathwatch, Profiles};
use crate::rulebook::{Entry, Kind, Profile, RuleOption, Source, System};
use crate::table::call::Call;
use crate::table::character::Character;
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
    pub fn bare(value: impl Into<String>) -> Self {
        Self { value: value.into(), help: None }
    }

    fn explained(value: impl Into<String>, help: impl Into<String>) -> Self {
        Self { value: value.into(), help: Some(help.into()) }
    }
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
    /// For `option` of `call`, best first. `own` is the viewer's characters.
    pub fn suggestions(&self, call: &Call, option: &str, own: &[Character]) -> Vec<Suggestion> {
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
        let mut found =
            self.fight_words(call, option_kind).into_iter().map(Suggestion::bare).collect::<Vec<_>>();
        let in_fight = found.len();
        found.extend(self.candidates(call, option_kind, own));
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
    fn candidates(&self, call: &Call, option_kind: OptionKind, own: &[Character]) -> Vec<Suggestion> {
        let library = self.library(Profiles::Core);
        let name = |entry: &Entry| Suggestion::bare(slug(&entry.name));
        let played = self.running_fight().filter(|_| call.command.starts_with("fight "));
        let system = option_kind.system().or_else(|| played?.fight.system());
        let names = |kind| {
            let is_fit = |&entry: &&Entry| system.is_none_or(|system| entry.is_of(system));
            let mut entries: Vec<_> = library.entries(kind).filter(is_fit).collect();
            entries.sort_by_key(|entry| !matches!(entry.source, Source::Character(_)));
            entries.into_iter().map(name)
        };
        let presets = self.server_rules.all_presets();
        let characters = own.iter().map(|character| Suggestion::bare(&character.name));
        let deathwatch = || {
            deathwatch_words(&self.likely_actor::<Deathwatch>(call).unwrap_or_default(), option_kind)
                .into_iter()
                .map(Suggestion::bare)
        };
        let wfrp3 = || {
            wfrp3_words(&self.likely_actor::<Wfrp3>(call).unwrap_or_default(), option_kind)
                .into_iter()
                .map(Suggestion::bare)
        };
        match option_kind {
            _ if option_kind.names_weapons() => deathwatch().chain(names(Kind::Weapon)).collect(),
            OptionKind::Sheet
            | OptionKind::Actor
            | OptionKind::Sheets
            | OptionKind::AnySheet
            | OptionKind::AnySheets => names(Kind::Sheet).collect(),
            OptionKind::Wfrp3Sheet | OptionKind::Wfrp3Actor => {
                names(Kind::Sheet).chain([Suggestion::bare(wfrp3::Sheet::EXAMPLE)]).collect()
            }
            OptionKind::Skill => deathwatch().collect(),
            OptionKind::Power => deathwatch().chain(names(Kind::Power)).collect(),
            OptionKind::Ability => names(Kind::Ability).collect(),
            OptionKind::Talents => {
                let own = library.entries(Kind::Effect).filter(|entry| entry.is_of(System::Deathwatch));
                own.map(|entry| Suggestion::bare(&entry.name)).collect()
            }
            OptionKind::Wfrp3Weapon => wfrp3().chain(names(Kind::Weapon)).collect(),
            OptionKind::Card => wfrp3().chain(names(Kind::Card)).collect(),
            OptionKind::Wfrp3Skill | OptionKind::Wfrp3Defences => wfrp3().collect(),
            OptionKind::Cards => [Suggestion::explained("all", "Which card to buy next")]
                .into_iter()
                .chain(names(Kind::Card))
                .collect(),
            OptionKind::Goal if call.names_either_game() => {
                ["party_wins=75%", "anyone_down=50%", "mean_rounds=4"].map(Suggestion::bare).into()
            }
            OptionKind::Goal => {
                let goals =
                    ["down=40%", "mean_wounds=5", "attacks_to_down=3", "success=50%", "hit=75%", "mean=10"];
                goals.map(Suggestion::bare).into()
            }
            OptionKind::Entry => {
                let own = self.written_on_own_sheet();
                own.iter().map(|item| &item.entry).chain(library.all_entries()).map(name).collect()
            }
            OptionKind::Homebrew if self.viewer.check_gm().is_ok() => {
                library.all_entries().filter(|entry| entry.source == Source::Homebrew).map(name).collect()
            }
            OptionKind::Stance => {
                ["c3", "c2", "c1", "neutral", "r1", "r2", "r3"].map(Suggestion::bare).into()
            }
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
            OptionKind::Characters => self.character_words().into_iter().map(Suggestion::bare).collect(),
            OptionKind::CharacterChange => {
                self.character_changes(call.get("who")).into_iter().map(Suggestion::bare).collect()
            }
            OptionKind::Counter => {
                self.counters_seen().map(|counter| Suggestion::bare(&counter.name)).collect()
            }
            OptionKind::CounterChange => {
                ["+1", "-1", "+2", "0", "0/10", "remove"].map(Suggestion::bare).into()
            }
            OptionKind::Character => characters.collect(),
            OptionKind::CharacterOrNone => characters.chain([Suggestion::bare("none")]).collect(),
            _ => Vec::new(),
        }
    }

    /// The other presets and the rules that bear on the call's game.
    fn rules_to_compare(&self, call: &Call) -> Vec<Suggestion> {
        let (library, presets) = (self.library(Profiles::Core), self.server_rules.all_presets());
        let in_fight = self.running_fight().and_then(|tracker| tracker.fight.system());
        let listed = || Some(library.system_of(Kind::Sheet, call.get("party").or(call.get("foes"))?));
        let system = call.system().or_else(listed).or(in_fight.filter(|_| call.names_either_game()));
        let matters = |other: &&crate::rulebook::Preset| {
            let here =
                self.server_rules.preset(&self.preset).map(|here| here.rules.clone()).unwrap_or_default();
            other.rules.differences(&here).any(|option| system.is_some() && option.system() == system)
        };
        let presets = presets.filter(matters).map(preset);
        let presets = presets.map(|preset| Suggestion { value: format!("rules={}", preset.value), ..preset });
        presets.chain(system.into_iter().flat_map(|system| rule_changes(Some(system)))).collect()
    }
}

fn preset(preset: &crate::rulebook::Preset) -> Suggestion {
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
