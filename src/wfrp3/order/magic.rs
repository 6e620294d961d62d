//! What a spell, a blessing or a second play of a card adds to a check.

use super::Order;
use crate::fight::Who;
use crate::refusal::{Refusal, refuse};
use crate::wfrp3::dice::Net;
use crate::wfrp3::{Blessing, Check, Counter, Event, LineEffect, Pool, Price, Sequel};

impl Order<'_> {
    fn card_price(&self) -> Option<Price> {
        self.card?.profile.price
    }

    /// How much more than the actor holds the card costs, where that matters.
    fn shortfall(&self) -> Option<(Counter, i32)> {
        let (actor, price) = self.actor.zip(self.card_price()).filter(|_| self.is_in_fight)?;
        Some((price.counter, price.amount - actor.held(price.counter))).filter(|&(_, short)| short > 0)
    }

    fn waiting_blessing(&self) -> Option<&Blessing> {
        let is_blessing = self.card_price().is_some_and(|price| price.counter == Counter::Favour);
        self.actor?.state.blessing.as_deref().filter(|_| is_blessing && self.is_in_fight)
    }

    pub fn sequel(&self) -> Option<Sequel> {
        let (turn, title) = (self.turn.or(self.actor.map(|actor| &actor.state.turn))?, self.card?.title());
        if self.waiting_blessing().is_some_and(|blessing| blessing.card == title) {
            return Some(Sequel::Paid);
        }
        if turn.again.as_deref() == Some(title) {
            return Some(Sequel::Repeat);
        }
        (turn.has_channelled && self.card_price()?.counter == Counter::Power).then_some(Sequel::Channelled)
    }

    pub(super) fn refuse_what_cannot_be_paid(&self) -> Result<(), Refusal> {
        let Some((actor, card)) = self.actor.zip(self.card) else { return Ok(()) };
        let title = card.title();
        match (self.shortfall(), self.waiting_blessing()) {
            (Some((Counter::Power, short)), _) => {
                let held = actor.held(Counter::Power);
                refuse!("card" => "{title} costs {} power, and only {held} is held. Channel first, with card:channel-power, and cast in the same turn for one more purple die.", held + short)
            }
            (_, Some(Blessing { card, .. })) if card != title => {
                refuse!("card" => "{card} still waits for favour. Pay for it first, or give it up with fight set change:no blessing")
            }
            (Some((_, short)), Some(_)) => {
                refuse!("card" => "{title} waits for {short} more favour. Curry it first, with card:curry-favour.")
            }
            _ => Ok(()),
        }
    }

    /// What playing the card does to the rest of the actor's turn.
    pub(super) fn turn_events(&self) -> impl Iterator<Item = Event> {
        let channels = self.card.is_some_and(|card| card.profile.gathers() == Some(Counter::Power));
        self.sequel().map(|_| Event::FollowedUp).into_iter().chain(channels.then_some(Event::Channelled))
    }

    /// `check`, as what has gone before and the favour held leave it.
    pub(super) fn paid_for(&self, mut check: Check) -> Check {
        let Some((play, card)) = check.play.as_mut().zip(self.card) else { return check };
        if let Some(blessing) = self.waiting_blessing() {
            (play.side, play.card) = (blessing.side, card.profile.side(blessing.side).clone());
            check.modifiers.retain(|modifier| !modifier.change.is_of_dice());
            return Check {
                pool: Pool::default(),
                own_pool: Pool::default(),
                shares: Vec::new(),
                symbols: blessing.net.into(),
                upfront: vec![(Who::Actor, Event::BlessingEnded)],
                specialisation: None,
                specialisations: Vec::new(),
                hindrance: None,
                ..check
            };
        }
        if play.sequel == Some(Sequel::Repeat) {
            // It recharges once, from its first play.
            (play.tokens, play.card.recharge) = (0, Some(0));
            for line in play.card.lines.iter_mut().filter(|line| line.effects.len() > 1) {
                line.effects.retain(|effect| *effect != LineEffect::Again);
            }
        }
        if let Some(price) = play.price.filter(|_| self.shortfall().is_some()) {
            let (card, side) = (play.title.clone(), play.side);
            play.waits_as =
                Some(Blessing { card, cost: price.amount, target: None, side, net: Net::default() }.into());
        }
        check
    }
}
