//! `fight odds`: who is in the fight, and how it tends to end.

use super::roster::{Copies, read_side};
use crate::deathwatch::Deathwatch;
use crate::fight::{Arrival, Fight, Playout, Team};
use crate::limits;
use crate::odds::{Basis, Estimate};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Identity, Kind, Profile, System};
use crate::table::figures::{Calculator, Figures, Measure, Measured, OddsOptions, Unattended};
use crate::table::request::Sides;
use crate::table::scene::{Parties, Role, Scene};
use crate::table::tracker::Tracker;
use crate::text::checked_name;
use crate::wfrp3::Wfrp3;

const USUAL_FIGHTS: i32 = 10_000;
/// The fights that tell how long one takes.
const PILOT_FIGHTS: i32 = 8;
/// Unless trials are asked for, a request plays about this many turns of a small fight at most.
const MOST_TURNS: f64 = 1_500_000.0;
/// A turn takes twice as long with this many combatants to keep.
const CROWD: f64 = 20.0;

pub struct FightOdds {
    pub figures: Figures,
    pub basis: Basis,
    pub system: System,
    /// Each hero who starts on their feet, and the chance that they end the fight down.
    pub party: Vec<(String, Estimate)>,
    pub foes: Vec<String>,
    pub start: Start,
    /// The rounds of shooting before melee. WFRP3 has none.
    pub contact: Option<i32>,
}

pub enum Start {
    Fresh,
    /// The channel's fight, in this round, with any who were added to it.
    AsItStands {
        round: i32,
        added: Vec<String>,
    },
}

impl Measured for FightOdds {
    fn figures(&self) -> &Figures {
        &self.figures
    }

    fn headline(&self) -> Measure {
        Measure::PartyWins
    }

    fn method(&self) -> (Basis, bool) {
        (self.basis, false)
    }
}

fn option_of(team: Team) -> &'static str {
    if team == Team::Heroes { "party" } else { "foes" }
}

/// What the options and the channel say of who fights.
struct Lineup<'a> {
    scene: &'a Scene,
    /// The channel's fight, unless both sides were listed.
    tracker: Option<&'a Tracker>,
    groups: Vec<(Team, Copies)>,
}

impl Sides {
    pub fn answer(
        &self,
        scene: &Scene,
        options: &OddsOptions,
        calculator: &mut Calculator<'_>,
    ) -> Result<(FightOdds, Parties), Refusal> {
        let (library, mut groups) = (scene.library(), Vec::new());
        for (team, typed) in [(Team::Heroes, &self.party), (Team::Foes, &self.foes)] {
            let Some(typed) = typed else { continue };
            let listed = read_side(typed, |words| library.starts_with_name(Kind::Sheet, words));
            groups.extend(listed.blame(option_of(team))?.into_iter().map(|copies| (team, copies)));
        }
        let tracker = scene.table.running_fight().filter(|_| self.party.is_none() || self.foes.is_none());
        let tracker = tracker.filter(|tracker| tracker.fight.system().is_some());
        let system = tracker.and_then(|tracker| tracker.fight.system());
        let system =
            system.or(groups.first().map(|(_, copies)| library.system_of(Kind::Sheet, &copies.sheet)));
        let lineup = Lineup { scene, tracker, groups };
        match system.unwrap_or(System::Deathwatch) {
            System::Deathwatch => lineup.odds::<Deathwatch>(self.contact, options, calculator),
            System::Wfrp3 => lineup.odds::<Wfrp3>(self.contact, options, calculator),
        }
    }
}

impl Lineup<'_> {
    /// The channel's fight, with its sheets read under this call's rules.
    fn as_it_stands<G: Unattended>(&self) -> Result<Fight<G>, Refusal> {
        let found = self.tracker.and_then(|tracker| Some((tracker, G::fight_in(&tracker.fight)?)));
        let Some((tracker, fight)) = found else { return Ok(Fight::default()) };
        for seat in fight.position().seats() {
            if self.scene.check_may_use(tracker.hiding(seat), false, Role::IsActedOn).is_err() {
                refuse!(
                    "{} is hidden, and the fight's odds would give its numbers away. Ask the GM.",
                    seat.name
                );
            }
        }
        let profiles = self.scene.rules().deathwatch.profiles;
        let mut fight =
            Fight::resumed(fight.position().clone(), |number| tracker.sheets[&number].read(profiles))?;
        for id in fight.position().seats().map(|seat| seat.id).collect::<Vec<_>>() {
            fight.befall(id, G::stop(fight.fighter(id)));
        }
        Ok(fight)
    }

    fn arrival<G: Unattended>(
        &self,
        team: Team,
        copies: &Copies,
        parties: &mut Parties,
    ) -> Result<Arrival<G>, Refusal> {
        let (option, is_hero) = (option_of(team), team == Team::Heroes);
        // The numbers that `versus` tunes are the foes'.
        let named = if is_hero {
            self.scene.party::<G>(option, &copies.sheet, Role::IsActedOn)?
        } else {
            self.scene.target(option, &copies.sheet)?
        };
        if is_hero { &mut parties.others } else { &mut parties.targets }.push(named.identity.clone());
        let name = named.identity.name.and_then(|name| checked_name(&name).ok());
        let name = name.unwrap_or_else(|| if is_hero { "Hero" } else { "Foe" }.to_owned());
        let crowd = G::crowd(&named.sheet).filter(|crowd| !name.to_lowercase().contains(crowd));
        let name = crowd.map(|crowd| format!("{name} {crowd}")).unwrap_or(name);
        Ok(Arrival {
            count: copies.count,
            player: is_hero.then_some(0),
            ..Arrival::new(name, named.sheet, team)
        })
    }

    fn playout<G: Unattended>(&self, parties: &mut Parties) -> Result<Playout<G>, Refusal> {
        let fight = self.as_it_stands()?;
        parties.others.extend(fight.position().seats().map(Identity::from));
        let count = fight.position().seats().count()
            + self.groups.iter().map(|(_, copies)| copies.count).sum::<usize>();
        if count > limits::COMBATANTS {
            refuse!(
                "That makes {count} combatants, and the limit is {}. List fewer, or many as one horde or group of henchmen.",
                limits::COMBATANTS
            );
        }
        let arrivals = self.groups.iter().map(|(team, copies)| self.arrival(*team, copies, parties));
        Ok(Playout { fight, halt: self.scene.halt.clone(), arrivals: arrivals.collect::<Result<_, _>>()? })
    }

    /// The names of those who stand on one side. Refuses a side that is empty, or that could never be beaten.
    fn side<G: Unattended>(&self, fight: &Fight<G>, team: Team) -> Result<Vec<String>, Refusal> {
        let option = option_of(team);
        if let Some(id) = fight.standing(team).find(|&id| !G::can_fall(fight.fighter(id))) {
            let (name, life) = (&fight.seat(id).name, G::LIFE);
            refuse!(option => "{name} has no {life}, so it could never go down. Add that to its sheet, as in: {life} 20");
        }
        let names: Vec<_> = fight.standing(team).map(|id| fight.seat(id).name.clone()).collect();
        if !names.is_empty() {
            return Ok(names);
        }
        let example = G::EXAMPLES[usize::from(team == Team::Foes)];
        let cause = if self.tracker.is_some() {
            "Nobody in this fight is standing on that side"
        } else {
            "With no fight to start from, both sides are needed"
        };
        refuse!(option => "{cause}. List it, as in {option}:{example}.")
    }

    fn odds<G: Unattended>(
        &self,
        contact: Option<i32>,
        options: &OddsOptions,
        calculator: &mut Calculator<'_>,
    ) -> Result<(FightOdds, Parties), Refusal> {
        let ((mut player, contact), mut parties) = (G::player(self.scene, contact)?, Parties::default());
        let playout = self.playout::<G>(&mut parties)?;
        let seated = playout.seated()?;
        let (heroes, foes) = (self.side(&seated, Team::Heroes)?, self.side(&seated, Team::Foes)?);
        let count = if let Some(trials) = options.trials {
            trials
        } else {
            let turns =
                playout.simulate(&mut player, &mut calculator.trials(PILOT_FIGHTS).of_any_length())?.turns;
            let crowding = 1.0 + seated.position().seats().count() as f64 / CROWD;
            calculator.affordable(MOST_TURNS / (turns * crowding), USUAL_FIGHTS)
        };
        let endings = playout.simulate(&mut player, &mut calculator.trials(count).of_any_length())?;

        let (basis, mut figures) = (Basis::Trials(count), Figures::default());
        figures.add(Measure::PartyWins, basis.chance(endings.wins));
        figures.add(Measure::Draw, basis.chance(endings.draws));
        figures.add(Measure::AnyoneDown, basis.chance(endings.anyone_down));
        figures.add(Measure::MeanRounds, basis.mean(&endings.rounds));
        let added = seated.position().seats().skip(playout.fight.position().seats().count());
        let start = self.tracker.map_or(Start::Fresh, |tracker| Start::AsItStands {
            round: tracker.clock().round,
            added: added.map(|seat| seat.name.clone()).collect(),
        });
        let party = heroes.into_iter().zip(endings.down.into_iter().map(|down| basis.chance(down))).collect();
        Ok((FightOdds { figures, basis, system: G::Sheet::SYSTEM, party, foes, start, contact }, parties))
    }
}
