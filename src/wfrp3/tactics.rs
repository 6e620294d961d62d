//! How everyone fights when a whole fight is played out unattended.
//!
//! Each plays its ready card with the most mean wounds, in the stance that it has. A character meets
//! an attack with its best ready defence, unless its sheet settles that. No points are spent.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::menu::Menu;
use super::roll::Roller;
use super::{
    BASIC_CARDS, Card, Check, Colour, CombatState, DefenceKind, Event, Fighter, Finder, Item, Order, Rules,
    Stance,
};
use crate::dice::Dice;
use crate::fight::Who;
use crate::odds::{Budget, Halt};
use crate::refusal::Refusal;
use crate::text::Choice;

/// The baskets that the known attacks may hold, about 64 MB, before they are forgotten and weighed afresh.
const MOST_BASKETS: usize = 1 << 20;

pub struct Tactics {
    rules: Rules,
    basic: [Item<Card>; 2],
    /// The actor's attacks, from the most mean wounds down.
    known: FxHashMap<Situation, Vec<Roller<'static>>>,
    baskets: usize,
    /// Weighing a turn's attacks can be slow.
    halt: Halt,
}

/// All that can change an attack's dice, or its best spend, in the course of a fight.
#[derive(PartialEq, Eq, Hash)]
struct Situation {
    pair: [usize; 2],
    are_characters: [bool; 2],
    stance: Stance,
    /// Fatigue and stress, where they could be above a characteristic.
    strain: [i32; 2],
    henchmen: Option<i32>,
    ready_guards: [bool; 3],
}

impl Situation {
    fn of(pair: [usize; 2], actor: Fighter<'_>, target: Fighter<'_>) -> Self {
        let Fighter { sheet, state, .. } = actor;
        let weakest = sheet.characteristics.values().map(|rating| rating.value).min().unwrap_or(0);
        Self {
            pair,
            are_characters: [actor.is_character, target.is_character],
            stance: state.stance,
            strain: [state.fatigue, state.stress].map(|strain| strain.max(weakest)),
            henchmen: actor.target().henchmen_after(0),
            ready_guards: std::array::from_fn(|kind| {
                target.state.tokens_on(DefenceKind::ALL[kind].card()) == 0
            }),
        }
    }
}

impl Tactics {
    pub fn new(rules: &Rules, library: &impl Finder, halt: Halt) -> Result<Self, Refusal> {
        let basic = [library.card(BASIC_CARDS[0])?, library.card(BASIC_CARDS[1])?];
        Ok(Self { rules: rules.clone(), basic, known: FxHashMap::default(), baskets: 0, halt })
    }

    /// One turn's attack. `pair` tells the actor and the target from all others whom these tactics serve.
    pub fn attack(
        &mut self,
        pair: [usize; 2],
        actor: Fighter<'_>,
        target: Fighter<'_>,
        dice: &mut impl Dice,
    ) -> Result<Vec<(Who, Event)>, Refusal> {
        if self.baskets > MOST_BASKETS {
            (self.known, self.baskets) = (FxHashMap::default(), 0);
        }
        let attacks = match self.known.entry(Situation::of(pair, actor, target)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let attacks = attacks(&self.basic, &self.rules, actor, target, &self.halt)?;
                self.baskets += attacks.iter().map(Roller::size).sum::<usize>();
                new.insert(attacks)
            }
        };
        let is_ready = |roller: &&mut Roller<'_>| {
            roller.check().play.iter().all(|play| actor.state.tokens_on(&play.title) == 0)
        };
        attacks.iter_mut().find(is_ready).map_or(Ok(Vec::new()), |roller| roller.act(dice))
    }
}

/// Refuses a sheet that could make no attack at all.
fn attacks(
    [melee, ranged]: &[Item<Card>; 2],
    rules: &Rules,
    actor: Fighter<'_>,
    target: Fighter<'_>,
    halt: &Halt,
) -> Result<Vec<Roller<'static>>, Refusal> {
    let all_ready = CombatState { tokens: [].into(), ..actor.state.clone() };
    let attacker = Some(Fighter { state: &all_ready, ..actor });
    let check = |card| {
        let order = Order { actor: attacker, target: Some(target), card: Some(card), ..Order::default() };
        let strength = |dice: super::Pool| (dice.count(Colour::Purple), dice.size());
        let open = order.open_defences().into_iter().filter(|_| target.is_character);
        let best = open.rev().max_by_key(|&defence| strength(target.dice_for(defence))).map(|best| [best]);
        Order { defend: best.as_ref().map(|best| &best[..]), ..order }.check(rules)
    };
    let order = Order { actor: attacker, ..Order::default() };
    let basic = [melee, ranged].into_iter().filter(|card| order.has_basic_attack(card.profile.ranged));
    let cards = actor.sheet.cards.iter().chain(basic);
    let can_wound = |check: &Check| check.play.as_ref().is_some_and(super::Play::can_wound);
    let checks = cards.filter_map(|card| check(card).ok()).filter(can_wound);
    let mut ranked = Vec::new();
    for check in checks {
        // One that is too costly to weigh is played last.
        let mean =
            check.one_roll(&mut Budget::halted_by(halt.clone())).map_or(0.0, |(odds, _)| odds.wounds.mean());
        halt.check()?;
        ranked.push((mean, check));
    }
    if ranked.is_empty() {
        check(melee)?;
    }
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    Ok(ranked.into_iter().map(|(_, check)| Roller::of(Menu::of(Cow::Owned(check)))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Purpose;
    use crate::wfrp3::testing::{Someone, library};

    /// Every good die shows a success, and every bad one is blank.
    struct LuckyDice;

    impl Dice for LuckyDice {
        fn roll(&mut self, sides: i32, purpose: Purpose) -> Result<i32, Refusal> {
            let colour = Colour::from_purpose(&purpose.to_string());
            Ok(if matches!(colour, Some(Colour::Purple | Colour::Black)) { sides } else { 1 })
        }
    }

    /// The cards that take tokens in each of so many attacks, with no turn's end between them.
    fn cards_used(actor: &mut Someone, target: &mut Someone, attacks: usize) -> Vec<String> {
        let mut tactics = Tactics::new(&Rules::default(), &library(), Halt::default()).unwrap();
        let attack = |_| {
            let mut cards = Vec::new();
            for (who, event) in
                tactics.attack([0, 1], actor.fighter(), target.fighter(), &mut LuckyDice).unwrap()
            {
                cards.extend(if let Event::Tokens(card, _) = &event { Some(card.clone()) } else { None });
                if who == Who::Actor { &mut *actor } else { &mut *target }.apply(&[event]);
            }
            cards.join(", ")
        };
        (0..attacks).map(attack).collect()
    }

    #[test]
    fn the_ready_card_with_the_most_mean_wounds_is_played_and_a_creature_does_not_defend() {
        let mut hero = Someone::character(
            "strength 4; weapons: hand weapon; cards: Tap (1S -3; recharge 2), Jab (1S +3; recharge 2), Smash (1S +9; recharge 2)",
        );
        let mut foe = Someone::creature("toughness 3 threshold 99");
        assert_eq!(cards_used(&mut hero, &mut foe, 3), ["Smash", "Jab", ""]);
        assert_eq!(foe.state.wounds, 15 + 9 + 8);
    }

    #[test]
    fn a_character_uses_one_ready_defence_at_a_time_the_best_first() {
        let mut hero = Someone::character(
            "toughness 3 threshold 99; skills: weapon skill 1; weapons: hand weapon; armour: buckler",
        );
        assert_eq!(cards_used(&mut Someone::creature("orc"), &mut hero, 4), ["Parry", "Dodge", "Block", ""]);
        let mut stoic = Someone::character("toughness 3 threshold 99; defend: none");
        assert_eq!(cards_used(&mut Someone::creature("orc"), &mut stoic, 1), [""]);
    }

    #[test]
    fn a_defence_needs_its_characteristic_and_its_gear_unless_the_sheet_lists_it() {
        let used = |typed: &str| {
            let mut hero = Someone::character(&format!("threshold 99 {typed}"));
            cards_used(&mut Someone::creature("orc"), &mut hero, 3).join(" ").trim().to_owned()
        };
        assert_eq!(used("st 3 to 3 ag 3"), "Dodge");
        assert_eq!(used("st 3 to 3 ag 2; weapons: pistol, unarmed; armour: leather"), "");
        assert_eq!(used("st 3 to 3 ag 2; weapons: hand weapon; armour: Kite Shield 1/1"), "Parry Block");
        assert_eq!(used("st 2 to 2 ag 2; weapons: hand weapon; armour: buckler"), "");
        assert_eq!(used("st 2 to 2 ag 2; cards: block"), "Block");
        assert_eq!(used("st 2 to 2 ag 2; defend: parry"), "Parry");
    }

    #[test]
    fn weighing_attacks_stops_at_a_halt() {
        let (orc, halt) =
            (Someone::creature("orc"), std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true)));
        let mut tactics = Tactics::new(&Rules::default(), &library(), halt.into()).unwrap();
        let refusal = tactics.attack([0, 1], orc.fighter(), orc.fighter(), &mut LuckyDice).unwrap_err();
        assert!(refusal.message().contains("stopped"), "{refusal}");
    }

    #[test]
    fn a_sheet_that_cannot_attack_is_refused() {
        let (dummy, orc) = (Someone::creature("toughness 3 threshold 9"), Someone::creature("orc"));
        let mut tactics = Tactics::new(&Rules::default(), &library(), Halt::default()).unwrap();
        let refusal = tactics.attack([0, 1], dummy.fighter(), orc.fighter(), &mut LuckyDice).unwrap_err();
        assert!(refusal.message().contains("no strength"), "{refusal}");
    }
}
