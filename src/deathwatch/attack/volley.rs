//! The hits that an attack roll scores, and on whom they fall.

use super::{Attempt, Delivery, Matchup, Shot};
use crate::deathwatch::{Location, Mode, Quality, Weapon};
use crate::limits;

/// The hits of one attempt, before Reactions and fields.
#[derive(Clone, Copy, Debug)]
pub struct Volley {
    pub hits: i32,
    /// What the rules gave, which on a horde can pass the limit on hits.
    pub earned: i32,
    pub degrees: i32,
    /// The hits on each of the attempt's matchups.
    pub shares: [u8; limits::TARGETS as usize],
    /// A bit for each of them, if its own test has halved the damage.
    halved: u32,
    pattern: Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pattern {
    WalkingFrom(Location),
    AllOn(Location),
    Random,
}

impl Volley {
    fn empty(degrees: i32, pattern: Pattern) -> Self {
        Self { hits: 0, earned: 0, degrees, shares: Default::default(), halved: 0, pattern }
    }

    fn deal(&mut self, place: usize, earned: i32) {
        let hits = earned.min(limits::HITS - self.hits);
        self.shares[place] = hits as u8;
        self.hits += hits;
        self.earned += earned;
    }

    /// From each matchup's hits, and whether their damage is halved.
    pub(super) fn all_on(location: Location, degrees: i32, each: impl Iterator<Item = (i32, bool)>) -> Self {
        let mut volley = Self::empty(degrees, Pattern::AllOn(location));
        for (place, (hits, is_halved)) in each.enumerate() {
            volley.deal(place, hits);
            volley.halved |= u32::from(is_halved) << place;
        }
        volley
    }

    pub fn is_halved(&self, place: usize) -> bool {
        self.halved & 1 << place != 0
    }

    /// `None` if hit `index` rolls for its location.
    pub fn location(&self, index: i32) -> Option<Location> {
        match self.pattern {
            Pattern::WalkingFrom(first) => Some(first.followed(index)),
            Pattern::AllOn(location) => Some(location),
            Pattern::Random => None,
        }
    }

    /// Each hit in order: the place of its matchup among `matchups`, and how many fell on that one before it.
    pub fn dealt(&self, matchups: usize) -> impl Iterator<Item = (usize, i32)> {
        let (mut place, mut before) = (0, 0);
        let next = move |_| loop {
            let dealt = (place, before);
            (place, before) = if place + 1 < matchups { (place + 1, before) } else { (0, before + 1) };
            if i32::from(self.shares[dealt.0]) > dealt.1 {
                break dealt;
            }
        };
        (0..self.hits).map(next)
    }
}

impl Weapon {
    /// What a flame weapon scores on a horde, before its 1d5.
    pub fn flame_hits(&self) -> i32 {
        (self.range.unwrap_or(0) + 3) / 4
    }
}

impl Attempt {
    /// The sides of the die that decides the hits; 1 if none is rolled.
    pub fn attack_die(&self) -> i32 {
        match self.delivery {
            Delivery::Shot(_) | Delivery::Swing(_) | Delivery::Power(_) => 100,
            Delivery::Flame if self.matchups.iter().any(Matchup::is_horde) => 5,
            Delivery::Flame | Delivery::Landed { .. } => 1,
        }
    }

    /// A single shot with Blast, which hits everyone at whom it is aimed.
    pub fn catches_all(&self) -> bool {
        matches!(&self.delivery, Delivery::Shot(shot) if shot.mode == Mode::Single)
            && self.weapon().has(Quality::Blast)
    }

    pub(super) fn can_hit_several(&self) -> bool {
        match &self.delivery {
            Delivery::Shot(shot) => self.catches_all() || shot.hits(self.weapon(), limits::HITS) > 1,
            Delivery::Swing(_) => false,
            Delivery::Flame | Delivery::Power(_) => true,
            Delivery::Landed { hits, .. } => *hits > 1,
        }
    }

    /// The hits of a shot, before they are dealt out.
    pub fn scored(&self, shot: &Shot, degrees: i32) -> i32 {
        let most = self
            .rounds
            .and_then(|rounds| rounds.most_hits)
            .map_or(i32::MAX, |most| most + shot.scattered(degrees));
        shot.hits(self.weapon(), degrees).min(most)
    }

    /// The hits on the matchup at `place`.
    #[inline]
    fn share(&self, place: usize, roll: i32, degrees: i32) -> i32 {
        let (weapon, is_horde) = (self.weapon(), self.matchups[place].is_horde());
        let others = self.matchups.len() as i32 - 1;
        let in_turn =
            |hits: i32| if others == 0 { hits } else { (hits + others - place as i32) / (others + 1) };
        let on_horde = |hits: i32| hits + i32::from(hits > 0 && weapon.is_explosive());
        match &self.delivery {
            Delivery::Landed { hits, .. } => in_turn(*hits),
            Delivery::Flame if is_horde => weapon.flame_hits() + roll,
            Delivery::Flame => 1,
            Delivery::Power(casting) => casting.resisters[place].most_hits(),
            Delivery::Swing(_) if is_horde => {
                on_horde(in_turn(1) * ((degrees / 2).max(1) + i32::from(weapon.has(Quality::PowerField))))
            }
            Delivery::Swing(_) => in_turn(1),
            Delivery::Shot(shot) => {
                let scored = self.scored(shot, degrees);
                let hits =
                    if self.matchups.len() > 1 && self.catches_all() { scored } else { in_turn(scored) };
                if is_horde {
                    on_horde(hits * weapon.rating(Quality::Blast).max(1))
                } else if shot.is_spread_thin {
                    hits.min(1)
                } else {
                    hits
                }
            }
        }
    }

    /// Of a roll of the attack die; `None` for a miss.
    #[inline]
    fn degrees(&self, roll: i32) -> Option<i32> {
        match &self.delivery {
            Delivery::Landed { .. } | Delivery::Flame => Some(0),
            Delivery::Power(casting) => {
                casting.focus.passes(roll).then(|| casting.focus.test().degrees(roll))
            }
            Delivery::Shot(Shot { to_hit, .. }) | Delivery::Swing(to_hit) => {
                let hits = to_hit.test.passes(roll) && !self.jams_on(roll) && to_hit.barred_by.is_none();
                hits.then(|| to_hit.test.degrees(roll))
            }
        }
    }

    #[inline]
    fn pattern(&self, roll: i32) -> Pattern {
        match &self.delivery {
            Delivery::Landed { location, .. } => location.map_or(Pattern::Random, Pattern::AllOn),
            Delivery::Flame => Pattern::AllOn(Location::Body),
            Delivery::Power(casting) => Pattern::AllOn(casting.location(roll)),
            Delivery::Shot(Shot { to_hit, .. }) | Delivery::Swing(to_hit) => {
                let (first, is_blast) =
                    (to_hit.first_location(roll), self.matchups.len() > 1 && self.catches_all());
                if is_blast { Pattern::AllOn(first) } else { Pattern::WalkingFrom(first) }
            }
        }
    }

    /// The hits that a roll of the attack die scores; `None` for a miss. A power's targets may yet lessen them.
    #[inline]
    pub fn volley(&self, roll: i32) -> Option<Volley> {
        self.degrees(roll).map(|degrees| self.volley_at(roll, degrees))
    }

    #[inline]
    fn volley_at(&self, roll: i32, degrees: i32) -> Volley {
        let mut volley = Volley::empty(degrees, self.pattern(roll));
        match self.matchups.len() {
            1 => volley.deal(0, self.share(0, roll, degrees)),
            count => (0..count).for_each(|place| volley.deal(place, self.share(place, roll, degrees))),
        }
        volley
    }

    /// The volleys that can do unlike harm, from the lowest roll up, each with how many faces of the attack die
    /// give its like. Where no armour differs by location, neither do they.
    pub fn volleys(&self) -> Vec<(Volley, i32)> {
        let is_uneven = |matchup: &Matchup| matchup.defences.iter().any(|each| *each != matchup.defences[0]);
        let (minds_location, is_flame) =
            (self.matchups.iter().any(is_uneven), matches!(self.delivery, Delivery::Flame));
        let mut volleys = Vec::<(Volley, i32)>::with_capacity(10);
        let (sides, mut last) = (self.attack_die(), 0);
        while last < sides {
            // A flame's hits go by the roll itself, and all others' by its degrees.
            let (first, degrees) = (last + 1, self.degrees(last + 1));
            last =
                (first..sides).find(|&roll| is_flame || self.degrees(roll + 1) != degrees).unwrap_or(sides);
            let Some(volley) = self.volley(first) else { continue };
            if !minds_location {
                volleys.push((volley, last - first + 1));
                continue;
            }
            let start = volleys.len();
            for pattern in (first..=last).map(|roll| self.pattern(roll)) {
                match volleys[start..].iter_mut().find(|(other, _)| other.pattern == pattern) {
                    Some((_, faces)) => *faces += 1,
                    None => volleys.push((Volley { pattern, ..volley }, 1)),
                }
            }
        }
        volleys
    }

    /// By the best roll, which is the lowest of a test and the highest of a flame's die.
    pub(super) fn most_hits(&self) -> i32 {
        [1, self.attack_die()]
            .into_iter()
            .filter_map(|roll| Some(self.volley(roll)?.earned))
            .max()
            .unwrap_or(0)
    }
}
