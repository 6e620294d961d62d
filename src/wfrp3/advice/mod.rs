//! The best play of a hand of cards and a stance track, with recharge, power and favour.

#[cfg(test)]
mod tests;
mod turns;

pub use turns::Move;

use super::{
    BASIC_CARDS, Card, Characteristic, Check, Counter, Finder, Item, Note, Order, Play, Price, Rules, Stance,
    ThisTurn, Track,
};
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::text::{clip, key};

/// Every card of a hand in every stance, ready to roll.
pub struct Hand {
    /// A basic attack comes first, and is always ready.
    cards: Vec<HeldCard>,
    stances: Vec<Stance>,
    stance: Stance,
    needed: i32,
    /// For each [`Counter`] that a card costs.
    sources: [Option<Source>; 2],
    has_channelled: bool,
}

/// How the actor comes by power, or by favour.
struct Source {
    title: String,
    /// By stance.
    checks: Vec<Check>,
    held: i32,
    willpower: i32,
}

struct HeldCard {
    title: String,
    tokens: i32,
    /// It is weighed, but not owned.
    is_on_offer: bool,
    /// With no sheet, a card is free.
    price: Option<Price>,
    /// By stance.
    checks: Vec<Check>,
    /// The same, for a spell just after channelling, or a card that is played once more. Else empty.
    sequels: Vec<Check>,
}

impl Order<'_> {
    /// `offered` cards are each weighed as one more in the hand; those that the actor cannot play are passed over.
    pub fn hand(
        &self,
        held: &[Item<Card>],
        offered: &[Item<Card>],
        track: Option<Track>,
        rules: &Rules,
        library: &impl Finder,
    ) -> Result<Hand, Refusal> {
        let needed = match self.target.map(|target| target.target().wounds_to_down()) {
            Some(Some(0)) => refuse!("target" => "That target is down already. Name another."),
            Some(Some(needed)) => needed,
            _ => refuse!("target" => "Advice needs a target with a threshold or henchmen, as in target:orc."),
        };
        if held.len() > limits::HAND {
            refuse!("cards" => "The limit is {} cards in a hand. Name fewer with cards.", limits::HAND);
        }
        let stance = self.stance();
        let track = track.or(self.track());
        let trackless = track.is_none().then_some(Note::NoTrack(stance));
        let track = track.unwrap_or(Track::between(stance, stance));
        let stances: Vec<_> = track.stances().collect();
        if !track.contains(stance) || stances.len() > limits::TRACK {
            refuse!("track" => "A track holds the present stance, {stance}, and {} stances at most. Change it, or stance.", limits::TRACK);
        }
        let fresh = ThisTurn::default();
        let hold = |card: &Item<Card>, is_on_offer| {
            // A card that has no use for the weapon leaves it to the others.
            let weapon = self.weapon.filter(|weapon| card.profile.uses(&weapon.profile));
            let order = Order { card: Some(card), weapon, turn: Some(&fresh), ..*self };
            let mut checks = order.in_each_stance(track, rules)?;
            checks[0].notes.extend(trackless.clone());
            let price = card.profile.price.filter(|_| self.actor.is_some());
            let may_repeat = checks.iter().flat_map(|check| &check.play).any(Play::may_repeat);
            let before = match price {
                Some(price) => (price.counter == Counter::Power).then(ThisTurn::after_channelling),
                None => may_repeat.then(|| ThisTurn::after_a_hit_with(card.title())),
            };
            let sequels = before
                .map(|turn| Order { turn: Some(&turn), ..order }.in_each_stance(track, rules))
                .transpose()?;
            let (title, tokens) =
                (card.title().to_owned(), self.actor.map_or(0, |actor| actor.state.tokens_on(card.title())));
            Ok(HeldCard { title, tokens, is_on_offer, price, checks, sequels: sequels.unwrap_or_default() })
        };
        let basic =
            |is_ranged: bool| hold(&library.card(BASIC_CARDS[usize::from(is_ranged)]).blame("cards")?, false);
        let is_ranged = if held.is_empty() || self.weapon.is_some() {
            self.holds_ranged_weapon()
        } else {
            held.iter().all(|card| card.profile.ranged)
        };
        // A caster may have no ranged weapon.
        let mut cards = vec![basic(is_ranged).or_else(|refusal: Refusal| basic(false).or(Err(refusal)))?];
        cards[0].tokens = 0;
        // Typed numbers are those of one weapon.
        let has_other = self.damage.is_none() && self.has_basic_attack(!is_ranged);
        let other = has_other.then(|| basic(!is_ranged).ok()).flatten();
        cards.extend(other.filter(|other| other.title != cards[0].title));
        let is_basic = |card: &Item<Card>| BASIC_CARDS.iter().any(|basic| key(basic) == key(card.title()));
        let offered = offered.iter().filter(|card| !is_basic(card)).map(|card| (card, true));
        for (number, (card, is_on_offer)) in (1..).zip(held.iter().map(|card| (card, false)).chain(offered)) {
            let is_new = card.name.is_none() || cards.iter().all(|other| other.title != card.title());
            match is_new.then(|| hold(card, is_on_offer)) {
                Some(Ok(held)) if card.name.is_none() => {
                    let title = format!("Card {number} ({})", clip(&card.profile.to_string(), 14));
                    cards.push(HeldCard { title, ..held });
                }
                Some(Ok(held)) => cards.push(held),
                Some(Err(refusal)) if !is_on_offer => return Err(refusal),
                _ => {}
            }
        }
        let sources = [Counter::Power, Counter::Favour].map(|counter| {
            let is_needed = cards.iter().any(|card| card.price.is_some_and(|price| price.counter == counter));
            is_needed.then(|| self.source(counter, track, rules, library))?
        });
        let has_channelled = self.actor.is_some_and(|actor| actor.state.turn.has_channelled);
        Ok(Hand { cards, stances, stance, needed, sources, has_channelled })
    }

    fn in_each_stance(&self, track: Track, rules: &Rules) -> Result<Vec<Check>, Refusal> {
        let check = |stance| {
            let order = Order { stance: Some(stance), ..*self };
            Order { side: self.side.or(order.stance_side()).or(Some(track.neutral_side())), ..order }
                .check(rules)
        };
        track.stances().map(check).collect()
    }

    fn source(&self, counter: Counter, track: Track, rules: &Rules, library: &impl Finder) -> Option<Source> {
        let actor = self.actor?;
        let own = actor.sheet.card_to_gather(counter).cloned();
        let card = own.or_else(|| library.card(counter.basic_card()).ok())?;
        let order = Order {
            actor: self.actor,
            target: self.target,
            card: Some(&card),
            side: self.side,
            ..Order::default()
        };
        Some(Source {
            title: card.title().to_owned(),
            checks: order.in_each_stance(track, rules).unwrap_or_default(),
            held: actor.held(counter),
            willpower: actor.sheet.or_average(Characteristic::Willpower),
        })
    }
}

impl Hand {
    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.cards.iter().filter(|card| !card.is_on_offer).flat_map(|card| &card.checks)
    }

    pub fn has_several_stances(&self) -> bool {
        self.stances.len() > 1
    }
}
