//! What each sheet in a fight can do to each other, and so whom to attack first.

use super::Player;
use crate::fight::{Fight, Fighter, Game, Id};
use crate::odds::Halt;
use crate::refusal::Refusal;

/// Stands in for no harm at all, so that those who do or take none can still be told apart.
const LEAST_HARM: f64 = 1e-3;
/// The part of a turn that the last blow wastes, on average.
const OVERKILL: f64 = 0.5;

/// Each is worked out when it is first needed.
pub struct Pairings<'a, G: Game, P: Player<G>> {
    /// With everyone in it. Those that are played out from it have the same ids.
    pub(super) fight: &'a Fight<G>,
    /// The first use of a pairing ranks its attacks, which can be slow.
    pub(super) halt: &'a Halt,
    player: P,
    /// One combatant of each kind: copies share a kind.
    models: Vec<Id>,
    /// By id.
    kinds: Vec<usize>,
    /// By the attacker's kind, and then the target's.
    ranked: Vec<Option<Ranked<P::Ranking>>>,
    /// By kind, its mean wounds a turn on the other side.
    threats: Vec<Option<f64>>,
}

type Ranked<R> = Result<(R, f64), Refusal>;

impl<'a, G: Game, P: Player<G>> Pairings<'a, G, P> {
    pub fn new(fight: &'a Fight<G>, player: P, halt: &'a Halt) -> Self {
        let (mut models, mut kinds) = (Vec::<Id>::new(), Vec::new());
        for seat in fight.position.seats() {
            let kind = models.iter().position(|&model| fight.seat(model).sheet == seat.sheet);
            // Ids only grow, so those of combatants who have left are given this kind too, and never asked for.
            kinds.resize(seat.id.0 as usize + 1, kind.unwrap_or(models.len()));
            models.extend(kind.is_none().then_some(seat.id));
        }
        let ranked = std::iter::repeat_with(|| None).take(models.len().pow(2)).collect();
        Self { fight, halt, player, threats: vec![None; models.len()], models, kinds, ranked }
    }

    /// The player, with its ranking of `actor`'s attacks on `target`.
    #[inline]
    pub(super) fn ranked(&mut self, actor: Id, target: Id) -> (&mut P, &Ranked<P::Ranking>) {
        let place = self.kinds[actor.0 as usize] * self.models.len() + self.kinds[target.0 as usize];
        let Self { fight, player, ranked, .. } = self;
        let ranked = ranked[place].get_or_insert_with(|| Self::rank(fight, player, [actor, target]));
        (player, ranked)
    }

    #[cold]
    fn rank(fight: &Fight<G>, player: &mut P, both: [Id; 2]) -> Ranked<P::Ranking> {
        let [actor, target] = both.map(|id| fight.fighter(id));
        let rested = [actor, target].map(|each| G::rested(each.sheet));
        player.rank(Fighter { state: &rested[0], ..actor }, Fighter { state: &rested[1], ..target })
    }

    #[inline]
    fn harm(&mut self, actor: Id, target: Id) -> f64 {
        self.ranked(actor, target).1.as_ref().map_or(0.0, |&(_, harm)| harm).max(LEAST_HARM)
    }

    fn threat(&mut self, id: Id) -> f64 {
        let (fight, kind) = (self.fight, self.kinds[id.0 as usize]);
        self.threats[kind].unwrap_or_else(|| {
            let others = || fight.standing(fight.seat(id).team.other());
            let all: f64 = others().map(|other| self.harm(id, other)).sum();
            *self.threats[kind].insert(all / others().count().max(1) as f64)
        })
    }

    /// Of those who stand against `actor` in `now`, the one that does the most harm for the effort of downing it.
    pub fn first_target(&mut self, now: &Fight<G>, actor: Id) -> Result<Option<Id>, Refusal> {
        let mut standing = now.standing(now.seat(actor).team.other()).peekable();
        let mut best = None;
        while let Some(target) = standing.next() {
            if best.is_none() && standing.peek().is_none() {
                return Ok(Some(target));
            }
            let fighter = now.fighter(target);
            let turns = f64::from(P::wounds_left(fighter)) / self.harm(actor, target) + OVERKILL;
            let worth = self.threat(target) * P::strength(fighter) / turns;
            best = best.filter(|&(_, most)| most >= worth).or(Some((target, worth)));
        }
        // A ranking that was halted has counted as no harm.
        self.halt.check().map(|()| best.map(|(target, _)| target))
    }
}
