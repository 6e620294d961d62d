//! One sheet's cards against another in each of its stances, for a fight that plays itself.

use crate::limits;
use crate::odds::Budget;
use crate::refusal::Refusal;
use crate::wfrp3::{Card, Characteristic, Check, Fighter, Item, Order, Play, Rules, Stance, Track};

/// The wounds that a point of fatigue or stress is worth avoiding: with room for it, and when it would add black dice.
const STRAIN_PRICES: [f64; 2] = [0.5, 3.0];

pub struct Ranking {
    /// No other that the same tactics have ranked has it.
    pub(super) number: u32,
    pub(super) cards: Vec<Item<Card>>,
    /// Never empty.
    stances: Vec<InStance>,
    /// The best stance at each of [`STRAIN_PRICES`]. `None` for one that keeps its own.
    goals: Option<[Stance; 2]>,
}

struct InStance {
    stance: Stance,
    /// From the most mean wounds down.
    plays: Vec<RankedCard>,
}

struct RankedCard {
    /// Its place among the cards.
    card: usize,
    wounds: f64,
    strain: f64,
}

impl InStance {
    fn worth(&self, strain_price: f64) -> f64 {
        self.plays.iter().map(|play| play.wounds - strain_price * play.strain).fold(f64::MIN, f64::max)
    }
}

/// One that is too costly to weigh is played last.
fn weighed(card: usize, check: &Check, budget: &mut Budget) -> Result<RankedCard, Refusal> {
    let odds = budget.allot(false, |budget| check.one_roll(budget)).map(|(odds, _)| odds).unwrap_or_default();
    budget.halt.check()?;
    Ok(RankedCard { card, wounds: odds.wounds.mean(), strain: check.mean_strain(&odds) })
}

impl Ranking {
    /// `basic` is the basic attacks, in melee and at range.
    pub(super) fn new(
        number: u32,
        [actor, target]: [Fighter<'_>; 2],
        basic: &[Item<Card>; 2],
        rules: &Rules,
        budget: &mut Budget,
    ) -> Result<Self, Refusal> {
        let order = Order { actor: Some(actor), target: Some(target), ..Order::default() };
        let usable = basic.iter().filter(|card| order.has_basic_attack(card.profile.ranged));
        let cards: Vec<_> = actor.sheet.cards.iter().chain(usable).cloned().collect();
        // A creature's stance is fixed.
        let (own, track) = (actor.state.stance, actor.sheet.track.filter(|_| actor.is_character));
        let mut in_reach: Vec<_> = track.unwrap_or(Track::between(own, own)).stances().collect();
        in_reach.sort_by_key(|stance| stance.steps_to(own));
        let mut stances = Vec::new();
        for stance in in_reach.into_iter().take(limits::TRACK) {
            let checks = cards
                .iter()
                .map(|card| Order { card: Some(card), stance: Some(stance), ..order }.check(rules));
            let attacks = checks.enumerate().filter_map(|(card, check)| {
                Some((card, check.ok().filter(|check| check.play.as_ref().is_some_and(Play::can_wound))?))
            });
            let mut plays =
                attacks.map(|(card, check)| weighed(card, &check, budget)).collect::<Result<Vec<_>, _>>()?;
            plays.sort_by(|one, other| other.wounds.total_cmp(&one.wounds));
            stances.push(InStance { stance, plays });
        }
        if stances[0].plays.is_empty() {
            Order { card: Some(&basic[0]), ..order }.check(rules)?;
        }
        // Of those that tie, the nearest.
        let best = |price| {
            stances
                .iter()
                .rev()
                .max_by(|a, b| a.worth(price).total_cmp(&b.worth(price)))
                .map_or(own, |best| best.stance)
        };
        let goals = track.map(|_| STRAIN_PRICES.map(best));
        Ok(Self { number, cards, stances, goals })
    }

    pub(super) fn most_wounds(&self) -> f64 {
        self.stances.iter().map(|each| each.worth(0.0)).fold(0.0, f64::max)
    }

    /// The stance of `actor` after its free step.
    pub(super) fn next_stance(&self, Fighter { sheet, state, .. }: Fighter<'_>) -> Stance {
        let Some(goals) = self.goals.filter(|_| state.steps == 0) else { return state.stance };
        let is_weary = state.fatigue >= sheet.or_average(Characteristic::Toughness)
            || state.stress >= sheet.or_average(Characteristic::Willpower);
        state.stance.toward(goals[usize::from(is_weary)])
    }

    /// The places of the cards that can wound, best first.
    pub(super) fn attacks_in(&self, stance: Stance) -> impl Iterator<Item = usize> {
        let nearest = self.stances.iter().min_by_key(|each| each.stance.steps_to(stance));
        nearest.into_iter().flat_map(|each| &each.plays).map(|play| play.card)
    }
}
