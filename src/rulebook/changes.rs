//! What differs between two states of a server's rules: for confirmations, imports and the history.

use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, HouseRules, Kind, Preset, ServerRules};

/// One item before and after. `None` means that it was not there.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "they are few, and soon dropped")]
pub enum Change {
    Preset { name: String, before: Option<HouseRules>, after: Option<HouseRules> },
    Homebrew { kind: Kind, before: Option<Entry>, after: Option<Entry> },
    InUse { channel: Option<u64>, after: Option<String> },
    GmRole { after: Option<u64> },
}

fn differing<'a, K: Ord, V: PartialEq + Clone>(
    before: &'a BTreeMap<K, V>,
    after: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (&'a K, Option<V>, Option<V>)> {
    let keys: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let keys = keys.into_iter().filter(|key| before.get(key) != after.get(key));
    keys.map(|key| (key, before.get(key).cloned(), after.get(key).cloned()))
}

impl ServerRules {
    pub fn changes_to(&self, after: &Self) -> Vec<Change> {
        let rules = |preset: Option<Preset>| preset.map(|preset| preset.rules);
        let presets = differing(&self.presets, &after.presets).filter_map(|(_, before, after)| {
            let name = after.as_ref().or(before.as_ref())?.name.clone();
            Some(Change::Preset { name, before: rules(before), after: rules(after) })
        });
        let homebrew = differing(&self.homebrew, &after.homebrew)
            .map(|(&(kind, _), before, after)| Change::Homebrew { kind, before, after });
        let in_use = differing(&self.in_use, &after.in_use)
            .map(|(&channel, _, after)| Change::InUse { channel, after });
        let gm_role = (self.gm_role != after.gm_role).then_some(Change::GmRole { after: after.gm_role });
        presets.chain(homebrew).chain(in_use).chain(gm_role).collect()
    }
}
