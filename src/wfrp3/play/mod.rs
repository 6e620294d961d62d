//! How everyone fights when a whole fight is played out unattended.
//!
//! Each steps toward its best stance, and plays its ready card with the most mean wounds. A character meets an
//! attack with its best ready defence, unless its sheet settles that. A creature buys dice from its first attack
//! on, and a character once it is wounded.

mod ranking;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use ranking::Ranking;
use rustc_hash::FxHashMap;

use super::menu::Menu;
use super::roll::Roller;
use super::{
    BASIC_CARDS, Card, Check, Colour, CriticalDeck, DefenceKind, Event, Fighter, Finder, Item, Order, Pool,
    Resource, Rules, Stance, Wfrp3,
};
use crate::dice::Dice;
use crate::effect::EffectBits;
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
    deck: CriticalDeck,
    /// For all the ranking.
    budget: Budget,
    /// How many rankings have been made.
    numbers: u32,
    kept: Kept,
}

#[derive(Default)]
struct Kept {
    /// `None` for a card that cannot be played so.
    rollers: FxHashMap<(Situation, usize), Option<Roller<'static>>>,
    baskets: usize,
    effects: EffectBits<Wfrp3>,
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
    effects: [u128; 2],
}

impl Situation {
    fn of(ranking: &Ranking, exchange: &Exchange<'_, Wfrp3>, effects: &mut EffectBits<Wfrp3>) -> Self {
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
            effects: [actor, target].map(|each| effects.of(&each.state.effects)),
        }
    }

    /// With a die of each colour that its points can buy for this card.
    fn check(
        &self,
        card: &Item<Card>,
        &Exchange { actor, target, .. }: &Exchange<'_, Wfrp3>,
        rules: &Rules,
    ) -> Option<Check> {
        let [from, to] = self.stances;
        let stance = Some(to).filter(|&to| to != from);
        let order = Order {
            actor: Some(actor),
            target: Some(target),
            card: Some(card),
            stance,
            pays_for_extra: true,
            ..Order::default()
        };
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
            deck: CriticalDeck::of(library),
            budget: Budget::halted_by(halt),
            numbers: 0,
            kept: Kept::default(),
        })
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
    ) -> Result<Vec<(Who, Event)>, Refusal> {
        let Self { kept, rules, basic, deck, .. } = self;
        if kept.baskets > MOST_BASKETS || kept.effects.is_full() {
            *kept = Kept::default();
        }
        let situation = Situation::of(ranking, exchange, &mut kept.effects);
        for place in ranking.attacks_in(situation.stances[1]) {
            let card = &ranking.cards[place];
            if exchange.actor.state.tokens_on(card.title()) > 0 {
                continue;
            }
            let roller = match kept.rollers.entry((situation, place)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let roller = situation
                        .check(card, exchange, rules)
                        .map(|check| Roller::of(Menu::of(Cow::Owned(Check { deck: deck.clone(), ..check }))));
                    kept.baskets += CHECK_BASKETS + roller.as_ref().map_or(0, Roller::size);
                    new.insert(roller)
                }
            };
            let Some(roller) = roller else { continue };
            let mut events = roller.act(dice)?;
            // The GM puts a delay on the card, but leaves everyone a basic attack.
            if events.contains(&(Who::Actor, Event::Delayed)) {
                let is_basic = basic.iter().any(|basic| basic.name == card.name);
                events.push((Who::Actor, Event::DelayPlaced((!is_basic).then(|| card.title().to_owned()))));
            }
            return Ok(events);
        }
        Ok(Vec::new())
    }

    fn wounds_left(fighter: Fighter<'_>) -> i32 {
        fighter.target().wounds_to_down().unwrap_or(0)
    }

    fn points(fighter: Fighter<'_>) -> i32 {
        fighter.state.points[Resource::Fortune]
    }
}
