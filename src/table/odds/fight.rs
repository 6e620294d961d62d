//! `fight odds`: how a fight tends to end, what it costs, and how much that rests on how it is played.

use super::lineup::Lineup;
use crate::deathwatch::Deathwatch;
use crate::fight::{Conduct, Endings, HeroCost, Id, Pairings, Team, WhatIf};
use crate::odds::{Basis, Depth, tidy_chance};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Profile, System};
use crate::table::figures::{Calculator, Figures, Measure, Measured, OddsOptions, Unattended};
use crate::table::request::Sides;
use crate::table::scene::{Parties, Scene};
use crate::text::choice;
use crate::wfrp3::Wfrp3;

const USUAL_FIGHTS: i32 = 10_000;
/// The fights that tell how long one takes.
const PILOT_FIGHTS: i32 = 8;
/// Unless trials are asked for, a request plays about this many turns of a small fight at most.
const MOST_TURNS: f64 = 1_500_000.0;
/// A turn takes twice as long with this many combatants to keep.
const CROWD: f64 = 20.0;
/// Each other way to play it has one fight in so many, if that comes to the fewest that tell anything.
const WHAT_IF_SHARE: i32 = 10;
const FEWEST_WHAT_IFS: i32 = 100;

pub struct FightOdds {
    pub figures: Figures,
    /// All the fights that were played.
    pub trials: i32,
    /// Those that the figures come from.
    pub basis: Basis,
    pub system: System,
    /// Each hero who starts on their feet.
    pub party: Vec<HeroCost>,
    pub foes: Vec<String>,
    /// The chance to win if it is played otherwise. Empty in a comparison, or with few trials.
    pub what_ifs: Vec<(WhatIf, f64)>,
    pub start: Start,
    /// The rounds of shooting before melee. WFRP3 has none.
    pub contact: Option<i32>,
}

pub enum Start {
    Fresh,
    /// Those listed, against the characters of the channel's last fight.
    LastParty,
    /// The channel's fight, in this round, with any who were added to it.
    AsItStands {
        round: i32,
        added: Vec<String>,
    },
}

choice! {
    pub enum Danger {
        Easy = "easy",
        Fair = "fair",
        Hard = "hard",
        Deadly = "deadly",
        Stalemate = "stalemate",
    }
}

impl FightOdds {
    pub fn get(&self, measure: Measure) -> f64 {
        self.figures.get(measure).unwrap_or(0.0)
    }

    pub fn danger(&self) -> Danger {
        match self.get(Measure::PartyWins) {
            _ if self.get(Measure::Draw) >= 0.5 => Danger::Stalemate,
            ..0.4 => Danger::Deadly,
            ..0.7 => Danger::Hard,
            0.95.. if self.get(Measure::AnyoneDown) < 0.25 => Danger::Easy,
            _ => Danger::Fair,
        }
    }

    /// The least and the greatest chance to win, however it is played.
    pub fn spread(&self) -> Option<[f64; 2]> {
        let usual = self.get(Measure::PartyWins);
        let ends =
            self.what_ifs.iter().fold([usual; 2], |[low, high], &(_, wins)| [low.min(wins), high.max(wins)]);
        (!self.what_ifs.is_empty()).then_some(ends)
    }
}

impl Measured for FightOdds {
    const IS_ROUGH: bool = true;

    fn figures(&self) -> &Figures {
        &self.figures
    }

    fn headline(&self) -> Measure {
        Measure::PartyWins
    }

    fn method(&self) -> (Basis, bool) {
        (Basis::Trials(self.trials), false)
    }
}

fn figures(endings: &Endings, basis: Basis) -> Figures {
    let mut figures = Figures::default();
    figures.add(Measure::PartyWins, basis.chance(endings.wins));
    figures.add(Measure::Draw, basis.chance(endings.draws));
    figures.add(Measure::AnyoneDown, basis.chance(endings.fallen.at_least(1)));
    figures.add(Measure::MeanRounds, basis.mean(&endings.rounds));
    figures.add(Measure::MeanFallen, basis.mean(&endings.fallen));
    figures.add(Measure::MeanWoundsLost, basis.mean(&endings.wounds_lost));
    figures.add(Measure::MeanPointsSpent, basis.mean(&endings.points_spent));
    figures
}

impl Sides {
    /// Only in full does it try the other ways to play.
    pub fn answer(
        &self,
        scene: &Scene,
        options: &OddsOptions,
        depth: Depth,
        calculator: &mut Calculator<'_>,
    ) -> Result<(FightOdds, Parties), Refusal> {
        let lineup = Lineup::new(scene, self)?;
        match lineup.system() {
            System::Deathwatch => self.odds::<Deathwatch>(scene, &lineup, options.trials, depth, calculator),
            System::Wfrp3 => self.odds::<Wfrp3>(scene, &lineup, options.trials, depth, calculator),
        }
    }

    fn odds<G: Unattended>(
        &self,
        scene: &Scene,
        lineup: &Lineup<'_>,
        trials: Option<i32>,
        depth: Depth,
        calculator: &mut Calculator<'_>,
    ) -> Result<(FightOdds, Parties), Refusal> {
        let system = G::Sheet::SYSTEM;
        if self.contact.is_some() && G::CONTACT.is_none() {
            refuse!("contact" => "In a {system} fight everyone is in reach from the start. Leave contact out.");
        }
        let (contact, mut parties) = (self.contact.or(G::CONTACT), Parties::default());
        let playout = lineup.playout::<G>(&mut parties)?;
        let seated = playout.seated();
        let mut pairings = Pairings::new(seated, G::player(scene)?, &scene.halt);
        let mut play = |what_if, count, calculator: &mut Calculator<'_>| {
            let conduct = Conduct { contact: contact.unwrap_or(0), what_if };
            playout.simulate(&mut pairings, conduct, &mut calculator.trials(count).of_any_length())
        };
        let trials = if let Some(trials) = trials {
            trials
        } else {
            let turns = play(None, PILOT_FIGHTS, calculator)?.turns.max(1.0);
            let crowding = 1.0 + seated.position().seats().count() as f64 / CROWD;
            calculator.affordable(MOST_TURNS / (turns * crowding), USUAL_FIGHTS)
        };
        let each = trials / WHAT_IF_SHARE;
        let tried = playout
            .what_ifs(contact)
            .into_iter()
            .filter(|_| matches!(depth, Depth::Full) && each >= FEWEST_WHAT_IFS);
        let what_ifs =
            tried.map(|what_if| Ok((what_if, tidy_chance(play(Some(what_if), each, calculator)?.wins))));
        let what_ifs = what_ifs.collect::<Result<Vec<_>, Refusal>>()?;
        let usual = trials - each * what_ifs.len() as i32;
        let (endings, basis) = (play(None, usual, calculator)?, Basis::Trials(usual));

        let name = |id: Id| seated.seat(id).name.clone();
        let unseated = if lineup.last_party.is_empty() { Start::Fresh } else { Start::LastParty };
        let start = lineup.tracker.map_or(unseated, |tracker| Start::AsItStands {
            round: tracker.clock().round,
            added: playout.added().iter().copied().map(name).collect(),
        });
        let (figures, foes) = (figures(&endings, basis), playout.side(Team::Foes).map(name).collect());
        Ok((
            FightOdds {
                figures,
                trials,
                basis,
                system,
                party: endings.heroes,
                foes,
                what_ifs,
                start,
                contact,
            },
            parties,
        ))
    }
}
