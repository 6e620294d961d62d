//! Who is in the fight that `fight odds` plays out.

use super::roster::{Copies, read_side};
use crate::fight::{Arrival, Fight, Playout, Team};
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Identity, Kind, System};
use crate::table::character::Character;
use crate::table::figures::Unattended;
use crate::table::request::Sides;
use crate::table::scene::{Parties, Role, Scene};
use crate::table::tracker::Tracker;
use crate::text::checked_name;

fn option_of(team: Team) -> &'static str {
    if team == Team::Heroes { "party" } else { "foes" }
}

/// What the options and the channel say of who fights.
pub struct Lineup<'a> {
    scene: &'a Scene,
    /// The channel's fight, unless both sides were listed.
    pub tracker: Option<&'a Tracker>,
    groups: Vec<(Team, Copies)>,
    /// The characters of the channel's last fight, if foes were listed and have nobody else to meet.
    pub last_party: Vec<&'a Character>,
}

impl<'a> Lineup<'a> {
    pub fn new(scene: &'a Scene, sides: &Sides) -> Result<Self, Refusal> {
        let (library, mut groups) = (scene.library(), Vec::new());
        for (team, typed) in [(Team::Heroes, &sides.party), (Team::Foes, &sides.foes)] {
            let Some(typed) = typed else { continue };
            let listed = read_side(typed, |words| library.starts_with_name(Kind::Sheet, words));
            groups.extend(listed.blame(option_of(team))?.into_iter().map(|copies| (team, copies)));
        }
        let tracker = scene.table.running_fight().filter(|_| sides.party.is_none() || sides.foes.is_none());
        let is_wanted =
            scene.table.running_fight().is_none() && sides.party.is_none() && sides.foes.is_some();
        let last_party = scene.table.party().ok().filter(|_| is_wanted).unwrap_or_default();
        Ok(Self {
            scene,
            tracker: tracker.filter(|tracker| tracker.fight.system().is_some()),
            groups,
            last_party,
        })
    }

    pub fn system(&self) -> System {
        let listed = || Some(self.scene.library().system_of(Kind::Sheet, &self.groups.first()?.1.sheet));
        let channels =
            self.scene.table.fight.as_deref().filter(|_| !self.last_party.is_empty()).or(self.tracker);
        channels.and_then(|tracker| tracker.fight.system()).or_else(listed).unwrap_or(System::Deathwatch)
    }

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
        self.scene.reread(tracker, fight)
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

    /// As it would join a fight now.
    fn character<G: Unattended>(&self, character: &Character) -> Result<Arrival<G>, Refusal> {
        let entry = character.entry().ok_or_else(|| character.has_no_sheet())?;
        let sheet: G::Sheet = self.scene.library().read(&entry).blame("party")?;
        Ok(Arrival {
            player: Some(character.player),
            carried: Some(character.state::<G>(&sheet)),
            ..Arrival::new(&character.name, sheet, Team::Heroes)
        })
    }

    pub fn playout<G: Unattended>(&self, parties: &mut Parties) -> Result<Playout<G>, Refusal> {
        let fight = self.as_it_stands()?;
        parties.others.extend(fight.position().seats().map(Identity::from));
        let count = fight.position().seats().count()
            + self.last_party.len()
            + self.groups.iter().map(|(_, copies)| copies.count).sum::<usize>();
        if count > limits::COMBATANTS {
            refuse!(
                "That makes {count} combatants, and the limit is {}. List fewer, or many as one horde or group of henchmen.",
                limits::COMBATANTS
            );
        }
        let arrivals = self.groups.iter().map(|(team, copies)| self.arrival(*team, copies, parties));
        let arrivals = self.last_party.iter().map(|character| self.character(character)).chain(arrivals);
        let playout = Playout::new(fight, arrivals.collect::<Result<_, _>>()?, ToString::to_string)?;
        [Team::Heroes, Team::Foes]
            .into_iter()
            .try_for_each(|team| self.check_side(playout.seated(), team))?;
        Ok(playout)
    }

    /// Refuses a side that is empty, or that could never be beaten.
    fn check_side<G: Unattended>(&self, fight: &Fight<G>, team: Team) -> Result<(), Refusal> {
        let option = option_of(team);
        if let Some(id) = fight.standing(team).find(|&id| !G::can_fall(fight.fighter(id))) {
            let (name, life) = (&fight.seat(id).name, G::LIFE);
            refuse!(option => "{name} has no {life}, so it could never go down. Add that to its sheet, as in: {life} 20");
        }
        if fight.standing(team).next().is_some() {
            return Ok(());
        }
        let example = G::EXAMPLES[usize::from(team == Team::Foes)];
        let cause = if self.tracker.is_some() {
            "Nobody in this fight is standing on that side"
        } else if !self.last_party.is_empty() {
            "Nobody of the last fight's party is standing"
        } else {
            "With no fight to start from, both sides are needed"
        };
        refuse!(option => "{cause}. List it, as in {option}:{example}.")
    }
}
