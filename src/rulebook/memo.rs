//! Built-in profiles as they were first read. Reading a sheet costs about as much as its exact odds.

use std::any::{Any, TypeId};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::{Catalogue, Profile};
use crate::deathwatch::Profiles;
use crate::refusal::Refusal;

pub struct Memo<T> {
    pub profile: T,
    /// The entries that it names, such as a sheet's weapons.
    pub parts: Catalogue,
}

type Key = (TypeId, usize, String);

/// It holds no more than the catalogue does.
static MEMOS: LazyLock<RwLock<FxHashMap<Key, Arc<dyn Any + Send + Sync>>>> = LazyLock::new(RwLock::default);

impl<T: Profile> Memo<T> {
    pub fn of(
        name: &str,
        profiles: Profiles,
        read: impl FnOnce() -> Result<Self, Refusal>,
    ) -> Result<Arc<Self>, Refusal> {
        let key = (TypeId::of::<T>(), profiles as usize, name.to_owned());
        let kept = MEMOS.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        if let Some(memo) = kept {
            return Ok(memo.downcast().expect("its type is in its key"));
        }
        // No lock is held here, as a sheet reads its weapons.
        let memo = Arc::new(read()?);
        MEMOS.write().unwrap_or_else(PoisonError::into_inner).insert(key, memo.clone());
        Ok(memo)
    }
}
