//! First Aid, and a night's rest.

use std::sync::Arc;

use super::{
    Ability, Card, Characteristic, Difficulty, Effect, Event, Fighter, Harm, Item, Order, Out, Rules, Skill,
    Wfrp3,
};
use crate::dice::Dice;
use crate::effect::{Active, EffectEvent, Until};
use crate::fight::Game;
use crate::refusal::Refusal;

/// The effect that marks a patient, so that ending it starts a new scene.
const TREATED: &str = "Treated";

impl Fighter<'_> {
    /// Of a check to heal it.
    pub fn healing_difficulty(self, is_by_itself: bool) -> Difficulty {
        match (self.state.criticals.is_empty(), is_by_itself) {
            (true, false) => Difficulty::Easy,
            (true, true) | (false, false) => Difficulty::Average,
            (false, true) => Difficulty::Hard,
        }
    }

    pub fn is_treated(self) -> bool {
        self.state.effects.get(TREATED).is_some()
    }

    /// First Aid for this patient as a card, so that it is rolled, spent and reckoned as any other.
    pub fn first_aid(self, ability: Ability) -> Item<Card> {
        let toughness = self.sheet.or_average(Characteristic::Toughness);
        // A sheet that is in no fight may have any wounds.
        let most =
            if self.state.wounds > 0 { toughness.min(self.state.ordinary_wounds()) } else { toughness };
        Item { name: Some(ability.title()), profile: Card::healing(ability, most), is_listed: true }
    }

    /// Toughness in wounds heal, and fatigue and stress go. A Resilience check then clears the worst critical
    /// that its successes reach, and heals a wound a boon.
    pub(super) fn night(self, rules: &Rules, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
        if self.out() == Some(Out::Dead) {
            return Ok(Vec::new());
        }
        let (toughness, frailty) = (self.sheet.or_average(Characteristic::Toughness), self.sums().frailty());
        let recovered = [
            (Harm::Wound, toughness.min(self.state.ordinary_wounds())),
            (Harm::Fatigue, self.state.fatigue),
            (Harm::Stress, self.state.stress),
        ];
        let recovered = recovered.into_iter().filter(|&(harm, count)| count > 0 && frailty.recovers(harm));
        let mut events: Vec<_> = recovered.map(|(harm, count)| Event::Harmed(harm, -count)).collect();
        let mut state = self.state.clone();
        Wfrp3::apply_all(self.sheet, &mut state, &events);
        if state.wounds == 0 {
            return Ok(events);
        }
        let order = Order {
            actor: Some(Fighter { state: &state, ..self }),
            skill: Some(Ability::Skill(Skill::Resilience)),
            characteristic: Some(toughness),
            difficulty: Some(self.healing_difficulty(false)),
            ..Order::default()
        };
        let net = order.check(rules)?.roll(dice, None)?.net;
        let (successes, boons) = (net.successes + net.comets, net.boons);
        events.push(Event::Slept { successes, boons });
        let reached =
            state.criticals.iter().enumerate().filter(|(_, each)| each.severity.max(1) <= successes);
        let cleared = reached.max_by_key(|(_, each)| each.severity);
        events.extend(cleared.map(|(place, each)| Event::CriticalHealed(place, each.clone())));
        let healed = boons.min(state.ordinary_wounds() + i32::from(cleared.is_some()));
        events.extend((healed > 0).then_some(Event::Harmed(Harm::Wound, -healed)));
        Ok(events)
    }
}

/// What a patient is marked with, whatever the dice show. Outside a fight, only what is lasting is kept.
pub fn treated(is_in_fight: bool) -> Event {
    let until = (!is_in_fight).then_some(Until::Removed);
    EffectEvent::Gained(Active::new(Arc::new(Effect::named(TREATED)), until)).into()
}

/// Lets a patient be treated again.
pub(super) fn new_scene() -> Event {
    EffectEvent::Ended(TREATED.into()).into()
}
