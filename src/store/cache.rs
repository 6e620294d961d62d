//! What has been read and parsed, kept for as long as its revision stands.

use std::hash::Hash;
use std::sync::Arc;

use dashmap::DashMap;

pub(super) struct Cache<K, V> {
    kept: DashMap<K, (i64, Arc<V>)>,
    most: usize,
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub fn new(most: usize) -> Self {
        Self { kept: DashMap::new(), most }
    }

    pub fn get(&self, key: &K, revision: i64) -> Option<Arc<V>> {
        self.kept.get(key).filter(|kept| kept.0 == revision).map(|kept| Arc::clone(&kept.1))
    }

    /// With its revision, which may be out of date.
    pub fn last_seen(&self, key: &K) -> Option<(i64, Arc<V>)> {
        self.kept.get(key).map(|kept| kept.clone())
    }

    /// A value newer than `revision` does no harm: the next command sees a new revision, and reads again.
    pub fn keep(&self, key: K, revision: i64, value: V) -> Arc<V> {
        let has_room = || self.kept.len() < self.most || self.kept.contains_key(&key);
        if !has_room() {
            self.kept.retain(|_, _| rand::random_bool(0.5));
        }
        let value = Arc::new(value);
        if has_room() {
            self.kept.insert(key, (revision, Arc::clone(&value)));
        }
        value
    }

    pub fn remove(&self, key: &K) {
        self.kept.remove(key);
    }

    pub fn remove_where(&self, goes: impl Fn(&K, &V) -> bool) {
        self.kept.retain(|key, (_, value)| !goes(key, value));
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }
}
