//! How the trials of a fight ended, and what they cost the party.

use super::Player;
use crate::fight::{Fight, Game, Id, Team};
use crate::odds::Dist;

/// Counts while the trials run, and then shares of them.
#[derive(Default)]
pub struct Endings {
    pub wins: f64,
    pub draws: f64,
    /// The one in progress counts.
    pub rounds: Dist,
    /// The party's together.
    pub fallen: Dist,
    pub wounds_lost: Dist,
    pub points_spent: Dist,
    /// Each who starts on their feet.
    pub heroes: Vec<HeroCost>,
    /// In a trial, on average.
    pub turns: f64,
}

#[derive(Default)]
pub struct HeroCost {
    pub name: String,
    /// The chance of ending the fight down.
    pub falls: f64,
    /// Means, of what the hero has less of at the end.
    pub wounds_lost: f64,
    pub points_spent: f64,
    id: Id,
    wounds: i32,
    points: i32,
}

pub(super) struct Ending {
    /// `None` for a draw.
    pub winner: Option<Team>,
    pub rounds: i32,
    pub turns: i32,
}

impl Endings {
    pub(super) fn new<G: Game, P: Player<G>>(start: &Fight<G>, heroes: &[Id]) -> Self {
        let hero = |&id: &Id| HeroCost {
            name: start.seat(id).name.clone(),
            id,
            wounds: P::wounds_left(start.fighter(id)),
            points: P::points(start.fighter(id)),
            ..HeroCost::default()
        };
        Self { heroes: heroes.iter().map(hero).collect(), ..Self::default() }
    }

    pub(super) fn count<G: Game, P: Player<G>>(&mut self, end: &Fight<G>, ending: &Ending) {
        self.wins += f64::from(ending.winner == Some(Team::Heroes));
        self.draws += f64::from(ending.winner.is_none());
        self.rounds.add(ending.rounds, 1.0);
        self.turns += f64::from(ending.turns);
        let (mut fallen, mut wounds, mut points) = (0, 0, 0);
        for hero in &mut self.heroes {
            let (fighter, falls) = (end.fighter(hero.id), i32::from(!end.is_standing(hero.id)));
            let lost = (hero.wounds - P::wounds_left(fighter)).max(0);
            let spent = (hero.points - P::points(fighter)).max(0);
            hero.falls += f64::from(falls);
            hero.wounds_lost += f64::from(lost);
            hero.points_spent += f64::from(spent);
            (fallen, wounds, points) = (fallen + falls, wounds + lost, points + spent);
        }
        self.fallen.add(fallen, 1.0);
        self.wounds_lost.add(wounds, 1.0);
        self.points_spent.add(points, 1.0);
    }

    pub(super) fn scaled(mut self, share: f64) -> Self {
        let Self { wins, draws, rounds, fallen, wounds_lost, points_spent, heroes, turns } = &mut self;
        let own = heroes
            .iter_mut()
            .flat_map(|hero| [&mut hero.falls, &mut hero.wounds_lost, &mut hero.points_spent]);
        [wins, draws, turns].into_iter().chain(own).for_each(|count| *count *= share);
        for counts in [rounds, fallen, wounds_lost, points_spent] {
            *counts = counts.scaled(share);
        }
        self
    }
}
