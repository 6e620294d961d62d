//! `fight odds`: who is in the fight, and how it tends to end.

use super::options::{OddsOptions, Sides};
use super::roster::{self, Squad};
use super::{Figures, Lab, Measure, Measured};
use crate::app::{Played, Scene, Tracker};
use crate::deathwatch::{self, Deathwatch, Status};
use crate::dice::Fair;
use crate::fight::{Arrival, Fight, Fighter, Id, Player, Playout, Team, Who};
use crate::limits;
use crate::odds::{Basis, Estimate, Halt};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Kind, Profile, System};
use crate::text::checked_name;
use crate::wfrp3::{self, Wfrp3};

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
    pub start: Outset,
    /// The rounds of shooting before melee. WFRP3 has none.
    pub contact: Option<i32>,
}

pub enum Outset {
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

/// A game whose fights can be played out.
trait Unattended: Played {
    /// What a sheet needs for anyone to be able to down it.
    const LIFE: &str;

    fn can_fall(fighter: Fighter<'_, Self>) -> bool;

    /// What a sheet that stands for many is called, after its name.
    fn crowd(sheet: &Self::Sheet) -> Option<&'static str>;

    /// Takes out a combatant who would fight on at the table, but not here.
    fn stop(_: Fighter<'_, Self>) -> Option<Self::Event> {
        None
    }
}

impl Unattended for Deathwatch {
    const LIFE: &str = "wounds";

    fn can_fall(fighter: Fighter<'_, Self>) -> bool {
        fighter.condition.wounds.is_some()
    }

    fn crowd(sheet: &Self::Sheet) -> Option<&'static str> {
        sheet.is_horde().then_some("horde")
    }

    fn stop(fighter: Fighter<'_, Self>) -> Option<Self::Event> {
        let down = deathwatch::Event::Becomes { status: Status::Down, rounds: None };
        deathwatch::Tactics::has_dropped(fighter).then_some(down)
    }
}

impl Unattended for Wfrp3 {
    const LIFE: &str = "threshold";

    fn can_fall(fighter: Fighter<'_, Self>) -> bool {
        fighter.target().wounds_to_down().is_some()
    }

    fn crowd(sheet: &Self::Sheet) -> Option<&'static str> {
        sheet.henchmen.map(|_| "henchmen")
    }
}

/// Deathwatch's tactics, with the rounds of shooting that come before melee.
struct Closing(deathwatch::Tactics, i32);

impl Player<Deathwatch> for Closing {
    fn play(
        &mut self,
        fight: &Fight<Deathwatch>,
        actor: Id,
        target: Id,
        dice: &mut Fair,
    ) -> Result<Vec<(Who, deathwatch::Event)>, Refusal> {
        let Self(tactics, contact) = self;
        tactics.turn(
            fight.fighter(actor),
            fight.fighter(target),
            fight.state().clock().round > *contact,
            dice,
        )
    }
}

impl Player<Wfrp3> for wfrp3::Tactics {
    fn play(
        &mut self,
        fight: &Fight<Wfrp3>,
        actor: Id,
        target: Id,
        dice: &mut Fair,
    ) -> Result<Vec<(Who, wfrp3::Event)>, Refusal> {
        let sheets = [actor, target].map(|id| fight.entry(id).sheet as usize);
        self.attack(sheets, fight.fighter(actor), fight.fighter(target), dice)
    }
}

fn option_of(team: Team) -> &'static str {
    if team == Team::Heroes { "party" } else { "foes" }
}

/// What the options and the channel say of who fights.
struct Muster<'a> {
    scene: &'a Scene,
    /// The channel's fight, unless both sides were listed.
    tracker: Option<&'a Tracker>,
    squads: Vec<(Team, Squad)>,
}

impl Sides {
    pub(super) fn answer(
        &self,
        scene: &Scene,
        options: &OddsOptions,
        lab: &mut Lab<'_>,
    ) -> Result<FightOdds, Refusal> {
        let (shelf, mut squads) = (scene.shelf(), Vec::new());
        for (team, typed) in [(Team::Heroes, &self.party), (Team::Foes, &self.foes)] {
            let Some(typed) = typed else { continue };
            let listed = roster::read(typed, |words| shelf.starts_with_name(Kind::Target, words));
            squads.extend(listed.blame(option_of(team))?.into_iter().map(|squad| (team, squad)));
        }
        let tracker = scene.table.running_fight().filter(|_| self.party.is_none() || self.foes.is_none());
        let tracker = tracker.filter(|tracker| tracker.fight.system().is_some());
        let system = tracker.and_then(|tracker| tracker.fight.system());
        let system = system.or(squads.first().map(|(_, squad)| shelf.system_of(Kind::Target, &squad.sheet)));
        let muster = Muster { scene, tracker, squads };
        match (system.unwrap_or(System::Deathwatch), self.contact) {
            (System::Deathwatch, contact) => {
                let contact = contact.unwrap_or(1);
                let player = Closing(deathwatch::Tactics::new(scene.rules().deathwatch, lab.halt()), contact);
                Ok(FightOdds { contact: Some(contact), ..muster.odds(player, options, lab)? })
            }
            (System::Wfrp3, None) => {
                muster.odds(wfrp3::Tactics::new(&scene.rules().wfrp3, &shelf, lab.halt())?, options, lab)
            }
            (System::Wfrp3, Some(_)) => {
                refuse!("contact" => "In a WFRP3 fight everyone is in reach from the start. Leave contact out.")
            }
        }
    }
}

impl Muster<'_> {
    /// The channel's fight, with its sheets read under this call's rules.
    fn as_it_stands<G: Unattended>(&self) -> Result<Fight<G>, Refusal> {
        let found = self.tracker.and_then(|tracker| Some((tracker, G::fight_in(&tracker.fight)?)));
        let Some((tracker, fight)) = found else { return Ok(Fight::default()) };
        for entry in fight.state().entries() {
            if self.scene.admit(tracker.secrecy(entry), false, false).is_err() {
                refuse!(
                    "{} is hidden, and the fight's odds would give its numbers away. Ask the GM.",
                    entry.name
                );
            }
        }
        let profiles = self.scene.rules().deathwatch.profiles;
        let mut fight =
            Fight::resumed(fight.state().clone(), |number| tracker.sheets[&number].read(profiles))?;
        for id in fight.state().entries().map(|entry| entry.id).collect::<Vec<_>>() {
            fight.befall(id, G::stop(fight.fighter(id)));
        }
        Ok(fight)
    }

    fn arrival<G: Unattended>(&self, team: Team, squad: &Squad) -> Result<Arrival<G>, Refusal> {
        let (option, is_hero) = (option_of(team), team == Team::Heroes);
        // The numbers that `versus` tunes are the foes'.
        let named = if is_hero {
            self.scene.sheet::<G::Sheet>(option, &squad.sheet, false)?
        } else {
            self.scene.target(option, &squad.sheet)?
        };
        let name = named.title.name.and_then(|name| checked_name(&name).ok());
        let name = name.unwrap_or_else(|| if is_hero { "Hero" } else { "Foe" }.to_owned());
        let crowd = G::crowd(&named.profile).filter(|crowd| !name.to_lowercase().contains(crowd));
        let name = crowd.map(|crowd| format!("{name} {crowd}")).unwrap_or(name);
        Ok(Arrival {
            count: squad.count,
            player: is_hero.then_some(0),
            ..Arrival::new(name, named.profile, team)
        })
    }

    fn playout<G: Unattended>(&self, halt: Halt) -> Result<Playout<G>, Refusal> {
        let fight = self.as_it_stands()?;
        let count =
            fight.state().entries().count() + self.squads.iter().map(|(_, squad)| squad.count).sum::<usize>();
        if count > limits::COMBATANTS {
            refuse!(
                "That makes {count} combatants, and the limit is {}. List fewer, or many as one horde or group of henchmen.",
                limits::COMBATANTS
            );
        }
        let arrivals = self.squads.iter().map(|(team, squad)| self.arrival(*team, squad));
        Ok(Playout { fight, halt, arrivals: arrivals.collect::<Result<_, _>>()? })
    }

    /// The names of those who stand on one side. Refuses a side that is empty, or that could never be beaten.
    fn side<G: Unattended>(&self, fight: &Fight<G>, team: Team) -> Result<Vec<String>, Refusal> {
        let option = option_of(team);
        if let Some(id) = fight.standing(team).find(|&id| !G::can_fall(fight.fighter(id))) {
            let (name, life) = (&fight.entry(id).name, G::LIFE);
            refuse!(option => "{name} has no {life}, so it could never go down. Add that to its sheet, as in: {life} 20");
        }
        let names: Vec<_> = fight.standing(team).map(|id| fight.entry(id).name.clone()).collect();
        let example = match (G::Sheet::SYSTEM, team) {
            _ if !names.is_empty() => return Ok(names),
            (System::Deathwatch, Team::Heroes) => "space-marine x4",
            (System::Deathwatch, Team::Foes) => "tyranid-warrior x2",
            (System::Wfrp3, _) => "orc x2",
        };
        let cause = if self.tracker.is_some() {
            "Nobody in this fight is standing on that side"
        } else {
            "With no fight to start from, both sides are needed"
        };
        refuse!(option => "{cause}. List it, as in {option}:{example}.")
    }

    fn odds<G: Unattended>(
        &self,
        mut player: impl Player<G>,
        options: &OddsOptions,
        lab: &mut Lab<'_>,
    ) -> Result<FightOdds, Refusal> {
        let playout = self.playout::<G>(lab.halt())?;
        let seated = playout.seated()?;
        let (heroes, foes) = (self.side(&seated, Team::Heroes)?, self.side(&seated, Team::Foes)?);
        let count = if let Some(trials) = options.trials {
            trials
        } else {
            let turns = playout.simulate(&mut player, &mut lab.trials(PILOT_FIGHTS).of_any_length())?.turns;
            let crowding = 1.0 + seated.state().entries().count() as f64 / CROWD;
            lab.affordable(MOST_TURNS / (turns * crowding), USUAL_FIGHTS)
        };
        let endings = playout.simulate(&mut player, &mut lab.trials(count).of_any_length())?;

        let (basis, mut figures) = (Basis::Trials(count), Figures::default());
        figures.add(Measure::PartyWins, basis.chance(endings.wins));
        figures.add(Measure::Draw, basis.chance(endings.draws));
        figures.add(Measure::AnyoneDown, basis.chance(endings.anyone_down));
        figures.add(Measure::MeanRounds, basis.mean(&endings.rounds));
        let added = seated.state().entries().skip(playout.fight.state().entries().count());
        let start = self.tracker.map_or(Outset::Fresh, |tracker| Outset::AsItStands {
            round: tracker.clock().round,
            added: added.map(|entry| entry.name.clone()).collect(),
        });
        let party = heroes.into_iter().zip(endings.down.into_iter().map(|down| basis.chance(down))).collect();
        Ok(FightOdds { figures, basis, system: G::Sheet::SYSTEM, party, foes, start, contact: None })
    }
}
