//! How everyone fights when a whole fight is played out unattended.
//!
//! Each steps toward its best stance, and plays its ready card with the most mean wounds. A character meets an
//! attack with its best ready defence, unless its sheet settles that. A creature buys dice from its first attack
//! on, and a character once it is wounded. One who cannot pay for that card gathers power or favour, and casts in the
//! same turn if it then can.

mod effects;
mod ranking;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use effects::EffectKeys;
use ranking::Ranking;
use rustc_hash::FxHashMap;

use super::menu::Menu;
use super::roll::Roller;
use super::{
    BASIC_CARDS, Card, Check, Colour, Counter, CriticalDeck, DefenceKind, Event, Fighter, Finder, Item,
    Order, Pool, Price, Resource, Rules, Stance, ThisTurn, Wfrp3,
};
use crate::dice::Dice;
use crate::fight::{Exchange, Player, Who};
use crate::odds::{Budget, Halt};
use crate::refusal::Refusal;
use crate::text::Choice;

/// The baskets that the kept attacks may hold, about 64 MB, before they are all forgotten.
const MOST_BASKETS: usize = 1 << 20;
/// The memory of a check itself, in baskets.
const CHECK_BASKETS: usize = 64;

pub struct Tactics {
    rules: Rules,
    basic: [Item<Card>; 2],
    /// For each [`Counter`], where a sheet has no card of its own.
    gatherers: [Item<Card>; 2],
    deck: CriticalDeck,
    /// For all the ranking.
    budget: Budget,
    /// How many rankings have been made.
    numbers: u32,
    kept: Cache,
}

#[derive(Default)]
struct Cache {
    /// `None` for a card that cannot be played so.
    rollers: FxHashMap<(Situation, usize, Step), Option<Roller<'static>>>,
    baskets: usize,
    effects: EffectKeys,
}

/// Which of a turn's rolls it is, for one card.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Plain,
    /// For what the card costs.
    Gather,
    Channelled,
    Repeat,
}

/// All that can change a card's dice, or its best spend, in the course of a fight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    ranking: u32,
    /// Before its step, and after.
    stances: [Stance; 2],
    /// Fatigue and stress, where they could be above a characteristic.
    strain: [i32; 2],
    henchmen: Option<i32>,
    ready_guards: [bool; 3],
    /// Whether it would spend each kind of point.
    spends: [bool; 4],
    effects: u32,
}

impl Situation {
    fn of(ranking: &Ranking, exchange: &Exchange<'_, Wfrp3>, effects: u32) -> Self {
        let &Exchange { actor, target, may_spend, .. } = exchange;
        let Fighter { sheet, state, is_character } = actor;
        let weakest = sheet.characteristics.values().map(|rating| rating.value).min().unwrap_or(0);
        let is_spending = may_spend && (!is_character || state.wounds > 0);
        Self {
            ranking: ranking.number,
            stances: [state.stance, ranking.next_stance(actor)],
            strain: [state.fatigue, state.stress].map(|strain| strain.max(weakest)),
            henchmen: sheet.henchmen.and_then(|_| actor.target().henchmen_after(0)),
            ready_guards: std::array::from_fn(|kind| {
                target.state.tokens_on(DefenceKind::ALL[kind].card()) == 0
            }),
            spends: std::array::from_fn(|kind| is_spending && state.points[Resource::ALL[kind]] > 0),
            effects,
        }
    }

    /// With a die of each colour that its points can buy for this card.
    fn check(
        &self,
        (card, step): (&Item<Card>, Step),
        &Exchange { actor, target, .. }: &Exchange<'_, Wfrp3>,
        rules: &Rules,
    ) -> Option<Check> {
        let [from, to] = self.stances;
        let stance = Some(to).filter(|&to| to != from);
        let turn = match step {
            Step::Plain | Step::Gather => ThisTurn::default(),
            Step::Channelled => ThisTurn::after_channelling(),
            Step::Repeat => ThisTurn::after_a_hit_with(card.title()),
        };
        let order = Order {
            actor: Some(actor),
            target: Some(target),
            turn: Some(&turn),
            card: Some(card),
            stance,
            pays_for_extra: true,
            ..Order::default()
        };
        // Points and defences go on the turn's first attack.
        if matches!(step, Step::Gather | Step::Repeat) {
            return Order { defend: (step == Step::Repeat).then_some(&[][..]), ..order }.check(rules).ok();
        }
        let bought = order.funds().filter(|&(resource, _)| self.spends[resource as usize]);
        let extra = bought.fold(Pool::default(), |extra, (resource, _)| extra.with(resource.die(), 1));
        let strength = |dice: Pool| (dice.count(Colour::Purple), dice.size());
        let open = order.open_defences().into_iter().filter(|_| target.is_character);
        let best = open.rev().max_by_key(|&defence| strength(target.dice_for(defence))).map(|best| [best]);
        Order { defend: best.as_ref().map(|best| &best[..]), extra, ..order }.check(rules).ok()
    }
}

impl Tactics {
    pub fn new(rules: &Rules, library: &impl Finder, halt: Halt) -> Result<Self, Refusal> {
        let basic = [library.card(BASIC_CARDS[0])?, library.card(BASIC_CARDS[1])?];
        Ok(Self {
            rules: rules.clone(),
            basic,
            gatherers: [
                library.card(Counter::Power.basic_card())?,
                library.card(Counter::Favour.basic_card())?,
            ],
            deck: CriticalDeck::of(library),
            budget: Budget::halted_by(halt),
            numbers: 0,
            kept: Cache::default(),
        })
    }

    /// `None` if `card` cannot be played so.
    fn roll(
        &mut self,
        key @ (situation, _, step): (Situation, usize, Step),
        card: &Item<Card>,
        exchange: &Exchange<'_, Wfrp3>,
        dice: &mut impl Dice,
    ) -> Result<Option<Vec<(Who, Event)>>, Refusal> {
        let Self { kept, rules, gatherers, deck, .. } = self;
        let roller = match kept.rollers.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let gathered = card.profile.price.filter(|_| step == Step::Gather).map(|price| price.counter);
                let card = gathered.map_or(card, |counter| {
                    exchange.actor.sheet.card_to_gather(counter).unwrap_or(&gatherers[counter as usize])
                });
                let check = situation.check((card, step), exchange, rules);
                let roller = check
                    .map(|check| Roller::of(Menu::of(Cow::Owned(Check { deck: deck.clone(), ..check }))));
                kept.baskets += CHECK_BASKETS + roller.as_ref().map_or(0, Roller::size);
                new.insert(roller)
            }
        };
        roller.as_mut().map(|roller| roller.act(dice)).transpose()
    }
}

impl Player<Wfrp3> for Tactics {
    type Ranking = Ranking;

    fn rank(&mut self, actor: Fighter<'_>, target: Fighter<'_>) -> Result<(Ranking, f64), Refusal> {
        self.numbers += 1;
        let ranking =
            Ranking::new(self.numbers, [actor, target], &self.basic, &self.rules, &mut self.budget)?;
        let harm = ranking.most_wounds();
        Ok((ranking, harm))
    }

    fn play(
        &mut self,
        ranking: &Ranking,
        exchange: &Exchange<'_, Wfrp3>,
        dice: &mut impl Dice,
        events: &mut Vec<(Who, Event)>,
    ) -> Result<(), Refusal> {
        if self.kept.baskets > MOST_BASKETS || self.kept.effects.is_full() {
            self.kept = Cache::default();
        }
        let (actor, cards) = (exchange.actor, ranking.cards.iter());
        let gatherers =
            self.gatherers.iter().filter(|_| ranking.cards.iter().any(|card| card.profile.price.is_some()));
        let effects = self.kept.effects.of(ranking.number, [actor, exchange.target], cards.chain(gatherers));
        let situation = Situation::of(ranking, exchange, effects);
        for place in ranking.attacks_in(situation.stances[1]) {
            let card = &ranking.cards[place];
            if actor.state.tokens_on(card.title()) > 0 {
                continue;
            }
            let mut roll = |step| self.roll((situation, place, step), card, exchange, dice);
            let lacking = card.profile.price.filter(|price| actor.held(price.counter) < price.amount);
            let Some(first) = roll(if lacking.is_some() { Step::Gather } else { Step::Plain })? else {
                continue;
            };
            *events = first;
            let power = |(_, event): &(Who, Event)| {
                if let Event::Gained(Counter::Power, count) = *event { count } else { 0 }
            };
            let can_pay = |price: Price| {
                price.counter == Counter::Power
                    && actor.held(Counter::Power) + events.iter().map(power).sum::<i32>() >= price.amount
            };
            let second = match lacking {
                Some(price) => can_pay(price).then_some(Step::Channelled),
                None if events.iter().any(|(_, event)| matches!(event, Event::MayRepeat(_))) => {
                    card.profile.price.is_none_or(can_pay).then_some(Step::Repeat)
                }
                None => None,
            };
            if let Some(step) = second {
                events.extend(roll(step)?.into_iter().flatten());
            }
            // The GM puts a delay on the card, but leaves everyone a basic attack.
            if events.contains(&(Who::Actor, Event::Delayed)) {
                let is_basic = self.basic.iter().any(|basic| basic.name == card.name);
                events.push((Who::Actor, Event::DelayPlaced((!is_basic).then(|| card.title().to_owned()))));
            }
            break;
        }
        Ok(())
    }

    fn wounds_left(fighter: Fighter<'_>) -> i32 {
        fighter.target().wounds_to_down().unwrap_or(0)
    }

    fn points(fighter: Fighter<'_>) -> i32 {
        fighter.state.points[Resource::Fortune]
    }
}
