//! The best play of a hand of cards and a stance track, with recharge.

use super::{BASIC_CARDS, Card, Check, Finder, Item, Note, Order, Rules, Stance, Track, recharge};
use crate::limits;
use crate::odds::{Branches, Budget, Plays, TooCostly};
use crate::refusal::{Blame, Refusal, refuse};
use crate::text::{clip, key};

/// Those held, both basic attacks, and one on offer.
const MOST_CARDS: usize = limits::HAND + 3;

/// Every card of a hand in every stance, ready to roll.
pub struct Hand {
    /// A basic attack comes first, and is always ready.
    cards: Vec<HeldCard>,
    stances: Vec<Stance>,
    stance: Stance,
    needed: i32,
}

struct HeldCard {
    title: String,
    tokens: i32,
    /// It is weighed, but not owned.
    is_on_offer: bool,
    /// By stance.
    checks: Vec<Check>,
}

/// One card in one stance, played now.
pub struct Move {
    pub card: String,
    pub stance: Stance,
    /// The mean turns to down, with the best play afterwards.
    pub turns: f64,
    /// The chance that it downs the target now.
    pub finishes: f64,
    pub success: f64,
    pub mean_wounds: f64,
    /// The mean fatigue and stress together.
    pub strain: f64,
    pub delay: f64,
}

pub struct Rankings {
    /// Best first.
    pub choices: Vec<Move>,
    /// Each card on offer with the mean turns once it is in the hand, best first.
    pub offers: Vec<(String, f64)>,
}

/// The tokens on each card, and the stance. Small and `Copy`, as the solver meets thousands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    tokens: [u8; MOST_CARDS],
    stance: Stance,
}

struct Outlook {
    branches: Branches<i32>,
    success: f64,
    mean_wounds: f64,
    strain: f64,
    delay: f64,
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
        let hold = |card: &Item<Card>, is_on_offer| {
            // A card that has no use for the weapon leaves it to the others.
            let weapon = self.weapon.filter(|weapon| card.profile.uses(&weapon.profile));
            let check = |&stance: &Stance| {
                let order = Order { card: Some(card), stance: Some(stance), weapon, ..*self };
                Order { side: self.side.or(order.stance_side()).or(Some(track.neutral_side())), ..order }
                    .check(rules)
            };
            let tokens = self.actor.map_or(0, |actor| actor.state.tokens_on(card.title()));
            let mut checks: Vec<_> = stances.iter().map(check).collect::<Result<_, _>>()?;
            checks[0].notes.extend(trackless.clone());
            Ok(HeldCard { title: card.title().to_owned(), tokens, is_on_offer, checks })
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
        Ok(Hand { cards, stances, stance, needed })
    }
}

impl Hand {
    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.cards.iter().filter(|card| !card.is_on_offer).flat_map(|card| &card.checks)
    }

    pub fn has_several_stances(&self) -> bool {
        self.stances.len() > 1
    }

    pub fn advise(&self, budget: &mut Budget) -> Result<Rankings, TooCostly> {
        let mut outlooks = Vec::new();
        for card in &self.cards {
            outlooks
                .push(card.checks.iter().map(|check| outlook(check, budget)).collect::<Result<Vec<_>, _>>()?);
        }
        let (offered, held): (Vec<_>, Vec<_>) =
            (0..self.cards.len()).partition(|&card| self.cards[card].is_on_offer);
        let choices = self.choices(&held, &outlooks, budget)?;
        let mut offers = Vec::new();
        for card in offered {
            let with_it = self.choices(&[&held[..], &[card]].concat(), &outlooks, budget)?;
            offers.push((self.cards[card].title.clone(), with_it[0].turns));
        }
        offers.sort_by(|one, other| one.1.total_cmp(&other.1));
        Ok(Rankings { choices, offers })
    }

    /// With only these of the cards.
    fn choices(
        &self,
        cards: &[usize],
        outlooks: &[Vec<Outlook>],
        budget: &mut Budget,
    ) -> Result<Vec<Move>, TooCostly> {
        let attacks: Vec<_> = cards.iter().flat_map(|&card| &outlooks[card]).collect();
        let meaning =
            |attack: usize| (attack / self.stances.len(), self.stances[attack % self.stances.len()]);
        let mut start = State { tokens: [0; MOST_CARDS], stance: self.stance };
        for (tokens, &card) in start.tokens.iter_mut().zip(cards) {
            *tokens = self.cards[card].tokens.min(u8::MAX.into()) as u8;
        }
        let is_open = |state: &State, attack| {
            let (card, stance) = meaning(attack);
            state.tokens[card] == 0 && state.stance.steps_to(stance) <= 1
        };
        let after = |state: &State, attack, &gained: &i32| {
            let ((card, stance), mut tokens) = (meaning(attack), state.tokens);
            tokens[card] = if card == 0 { 0 } else { gained.min(u8::MAX.into()) as u8 };
            State { tokens: tokens.map(|tokens| recharge::after_turn(tokens.into()) as u8), stance }
        };
        let branches: Vec<_> = attacks.iter().map(|outlook| outlook.branches.clone()).collect();
        let plays = Plays::explore(&branches, &start, is_open, after, budget)?;
        let choices = plays.best(self.needed, budget)?.openings().into_iter().map(|opening| {
            let ((card, stance), outlook) = (meaning(opening.attack), attacks[opening.attack]);
            let (card, &Outlook { success, mean_wounds, strain, delay, .. }) =
                (self.cards[cards[card]].title.clone(), outlook);
            Move {
                card,
                stance,
                turns: opening.turns,
                finishes: opening.finishes,
                success,
                mean_wounds,
                strain,
                delay,
            }
        });
        Ok(choices.collect())
    }
}

fn outlook(check: &Check, budget: &mut Budget) -> Result<Outlook, TooCostly> {
    let (odds, branches) = check.one_roll(budget)?;
    let strain = check.mean_strain(&odds);
    Ok(Outlook {
        branches,
        success: odds.success,
        mean_wounds: odds.wounds.mean(),
        strain,
        delay: odds.delay,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Fair;
    use crate::fight::{Game, Moment, Who};
    use crate::odds::Depth;
    use crate::testing::assert_close;
    use crate::wfrp3::Wfrp3;
    use crate::wfrp3::testing::{Someone, card, check, library};

    const SLAYER: &str = "strength 5 threshold 99 track c1..r1; skills: weapon skill 1; weapons: great weapon; cards: mighty swing, reckless cleave";

    fn advice(actor: &Someone, target: &Someone, offered: &[Item<Card>]) -> Rankings {
        let order =
            Order { actor: Some(actor.fighter()), target: Some(target.fighter()), ..Order::default() };
        let hand = order.hand(&actor.sheet.cards, offered, None, &Rules::default(), &library()).unwrap();
        hand.advise(&mut Budget::default()).unwrap()
    }

    #[test]
    fn with_only_the_basic_attack_advice_is_attacks_to_down() {
        let (actor, orc) =
            (Someone::character("strength 4 stance c2; weapons: hand weapon"), Someone::creature("orc"));
        let strike = card("melee strike");
        let order = Order {
            actor: Some(actor.fighter()),
            target: Some(orc.fighter()),
            card: Some(&strike),
            ..Order::default()
        };
        let attacks = check(order).exact(Depth::Full, &mut Budget::default()).unwrap().attacks.unwrap();
        assert_close(advice(&actor, &orc, &[]).choices[0].turns, attacks.mean.value);
    }

    #[test]
    fn a_card_on_offer_is_worth_what_it_saves_once_held() {
        let orc = Someone::creature("orc threshold 25");
        let offers =
            advice(&Someone::character(SLAYER), &orc, &["sniper shot", "riposte", "troll feller"].map(card))
                .offers;
        let bought = advice(&Someone::character(&format!("{SLAYER}, troll feller")), &orc, &[]);
        assert_eq!(
            offers.iter().map(|(card, _)| card.as_str()).collect::<Vec<_>>(),
            ["Troll-Feller Strike", "Riposte"]
        );
        assert_close(offers[0].1, bought.choices[0].turns);
    }

    #[test]
    fn one_who_holds_both_kinds_of_weapon_has_both_basic_attacks_and_buys_neither() {
        let scout = Someone::character("strength 2 agility 5; weapons: hand weapon, Longbow 5/3 ranged");
        let (orc, offered) = (Someone::creature("orc"), [card("ranged shot")]);
        let found = advice(&scout, &orc, &offered);
        assert_eq!(
            found.choices.iter().map(|choice| &choice.card).collect::<Vec<_>>(),
            ["Ranged Shot", "Melee Strike"]
        );
        assert!(advice(&Someone::creature("gutter runner"), &orc, &offered).offers.is_empty());
    }

    /// Follows the advice, turn by turn, through the live roller and the tracker's own events.
    #[test]
    fn following_the_advice_takes_the_turns_that_it_says() {
        const FIGHTS: i32 = 2_000;
        let fresh = || (Someone::character(SLAYER), Someone::creature("toughness 5 soak 3 threshold 17"));
        let (mut dice, mut turns, mut known) = (Fair::new(Some(1)), 0, std::collections::HashMap::new());
        let (mut slayer, mut foe) = fresh();
        let (rested, wanted) = (slayer.state.clone(), advice(&slayer, &foe, &[]).choices[0].turns);
        for _ in 0..FIGHTS {
            (slayer.state, foe.state.wounds) = (rested.clone(), 0);
            while foe.fighter().out().is_none() {
                let state = (slayer.state.tokens.clone(), slayer.state.stance, foe.state.wounds);
                let check = known.entry(state).or_insert_with(|| {
                    let best = advice(&slayer, &foe, &[]).choices.remove(0);
                    let (actor, target) = (Some(slayer.fighter()), Some(foe.fighter()));
                    check(Order {
                        actor,
                        target,
                        card: Some(&card(&best.card)),
                        stance: Some(best.stance),
                        ..Order::default()
                    })
                });
                dice.start_roll();
                for (who, event) in check.events(&check.roll(&mut dice, None).unwrap()) {
                    if who == Who::Actor { &mut slayer } else { &mut foe }.apply(&[event]);
                }
                let ended = Wfrp3::at(Moment::TurnEnds, slayer.fighter(), &mut dice).unwrap();
                slayer.apply(&ended);
                // Advice leaves fatigue out.
                (slayer.state.fatigue, turns) = (0, turns + 1);
            }
        }
        let found = f64::from(turns) / f64::from(FIGHTS);
        assert!((found - wanted).abs() < 0.12, "{found} turns, not {wanted}");
    }
}
