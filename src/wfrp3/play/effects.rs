//! A number for what the effects in play do to one sheet's cards against another.

use rustc_hash::FxHashMap;

use crate::effect::EffectBits;
use crate::wfrp3::sums::Sums;
use crate::wfrp3::{Card, Fighter, Item, Order, Wfrp3};

/// Criticals make thousands of mixes, and most come to the same: a blow to the head changes no axe.
#[derive(Default)]
pub(super) struct EffectKeys {
    bits: EffectBits<Wfrp3>,
    mixes: FxHashMap<(u32, [u128; 2]), u32>,
    keys: FxHashMap<Vec<[Sums; 2]>, u32>,
}

impl EffectKeys {
    const MOST_MIXES: usize = 1 << 17;

    /// Its owner must then start afresh.
    pub fn is_full(&self) -> bool {
        self.bits.is_full() || self.mixes.len() >= Self::MOST_MIXES
    }

    /// The same for one `ranking` whenever effects do the same to each of its `cards`.
    pub fn of<'c>(
        &mut self,
        ranking: u32,
        pair: [Fighter<'_>; 2],
        cards: impl Iterator<Item = &'c Item<Card>>,
    ) -> u32 {
        let Self { bits, mixes, keys } = self;
        *mixes.entry((ranking, pair.map(|each| bits.of(&each.state.effects)))).or_insert_with(|| {
            let order = Order { actor: Some(pair[0]), target: Some(pair[1]), ..Order::default() };
            let sums = cards.map(|card| Order { card: Some(card), ..order }.effects());
            let next = keys.len() as u32;
            *keys.entry(sums.map(|each| [each.own, each.opponents]).collect()).or_insert(next)
        })
    }
}
