//! `rules` and `lookup` as JSON.

use serde::Serialize;

use super::{Keyed, Ruled, written};
use crate::deathwatch::Profiles;
use crate::rulebook::{AnyProfile, HouseRules, Kind, RuleOption, Source};
use crate::table::{self, Reference};
use crate::text::{Choice, slug};
use crate::wfrp3::Side;

#[derive(Serialize)]
struct Presets<'a> {
    rules: &'a str,
    presets: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    built_in: bool,
    options: Keyed<RuleOption, String>,
}

#[derive(Serialize)]
struct Preset {
    options: Keyed<RuleOption, String>,
    differs_from_book: Vec<RuleOption>,
}

#[derive(Serialize)]
struct Entries<'a> {
    entries: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    kind: Kind,
    homebrew: bool,
    doubt: Option<&'a str>,
    /// Left out when it is hidden.
    #[serde(flatten)]
    profile: Option<Profile>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Profile {
    Weapon { profile: String, errata: String },
    Card { profile: String, conservative: String, reckless: String },
    Other { profile: String },
}

impl<'a> From<&'a table::LookedUp> for Entry<'a> {
    fn from(table::LookedUp { entry, numbers }: &'a table::LookedUp) -> Self {
        let profile = numbers.as_ref().map(|[core, errata]| match core {
            AnyProfile::DeathwatchWeapon(_) => {
                Profile::Weapon { profile: core.to_string(), errata: errata.to_string() }
            }
            AnyProfile::Card(card) => Profile::Card {
                profile: card.to_string(),
                conservative: card.side(Side::Conservative).to_string(),
                reckless: card.side(Side::Reckless).to_string(),
            },
            _ => Profile::Other { profile: core.to_string() },
        });
        Self {
            name: &entry.name,
            kind: entry.kind,
            homebrew: entry.source == Source::Homebrew,
            doubt: entry.doubt.as_deref(),
            profile,
        }
    }
}

fn options(rules: &HouseRules) -> Keyed<RuleOption, String> {
    RuleOption::ALL.iter().map(|&option| (option, rules.get(option))).collect()
}

pub fn reference(reference: &Reference) -> String {
    match reference {
        Reference::Presets { server_rules, in_use, .. } => {
            let presets = server_rules.all_presets().map(|preset| Listed {
                name: &preset.name,
                built_in: preset.is_built_in(),
                options: options(&preset.rules),
            });
            written(&Presets { rules: in_use, presets: presets.collect() })
        }
        Reference::Preset(used) => {
            let differs_from_book = used.rules.differences(&HouseRules::default()).collect();
            written(&Ruled::new(Preset { options: options(&used.rules), differs_from_book }, used))
        }
        Reference::Catalogue(server_rules) => {
            let library = server_rules.library(Profiles::Core);
            let names = |kind| library.entries(kind).map(|entry| slug(&entry.name)).collect::<Vec<_>>();
            written(&Kind::ALL.iter().map(|&kind| (kind.plural(), names(kind))).collect::<Keyed<_, _>>())
        }
        Reference::Entries(entries, used) => {
            written(&Ruled::new(Entries { entries: entries.iter().map(Entry::from).collect() }, used))
        }
    }
}
