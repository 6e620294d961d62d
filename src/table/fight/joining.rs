//! Bringing sheets into a fight: `fight add`, `fight join`, and saving a character that is in one.

use std::sync::Arc;

use crate::deathwatch::Profiles;
use crate::dice::Fair;
use crate::fight::{Arrival, Fight, Game, HiddenBy, Pending, Seat, Team};
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Catalogue, Entry, Kind, Notes, Profile, System};
use crate::table::call::Call;
use crate::table::character::Character;
use crate::table::controls::remember;
use crate::table::request::Add;
use crate::table::state::Table;
use crate::table::tracker::{Carried, Owner, Played, SheetSnapshot, Tracker, each_game, in_game};
use crate::table::viewer::Hiding;
use crate::text::{self, checked_name};

/// A fight that is being joined, and what that is done with.
struct Joining<'a> {
    table: &'a Table,
    tracker: Tracker,
    profiles: Profiles,
    dice: &'a mut Fair,
}

impl Table {
    fn joining<'a>(&'a self, tracker: &Tracker, dice: &'a mut Fair) -> Result<Joining<'a>, Refusal> {
        Ok(Joining { table: self, tracker: tracker.step()?, profiles: self.profiles(), dice })
    }

    pub fn add_to(&self, tracker: &Tracker, add: &Add, dice: &mut Fair) -> Result<Tracker, Refusal> {
        let joining = self.joining(tracker, dice)?;
        let library = self.library(joining.profiles);
        let likely = library.system_of(Kind::Sheet, &add.sheet);
        let is_sheet = || in_game!(likely, G => library.find::<<G as Game>::Sheet>(&add.sheet).is_ok());
        // A mistake is explained in the words of the game being played.
        let game = tracker.fight.system().filter(|&played| played == likely || !is_sheet());
        in_game!(game.unwrap_or(likely), G => joining.add::<G>(add))
    }

    /// The fight here with the sheet that `character` has now. `None` if that changes nothing.
    pub fn refit(&self, character: &Character, dice: &mut Fair) -> Result<Option<Tracker>, Refusal> {
        let seated = self.running_fight().and_then(|tracker| Some((tracker, character.seat_in(tracker)?)));
        let Some((tracker, seat)) = seated else { return Ok(None) };
        let Some(system) = character.game.filter(|&game| Some(game) == tracker.fight.system()) else {
            refuse!("It has no sheet of that fight's game now. Take it out with fight remove.");
        };
        in_game!(system, G => self.joining(tracker, dice)?.refit::<G>(character, seat))
    }

    /// With the first ready-made character of `game`, which the viewer plays in this fight alone.
    pub fn with_guest(
        &self,
        tracker: &Tracker,
        game: System,
        initiative: i32,
        dice: &mut Fair,
    ) -> Result<Tracker, Refusal> {
        let entry = self.ready_made(Some(game)).next().expect("each game has ready-made characters");
        let (joining, entries) = (self.joining(tracker, dice)?, Notes::default());
        let library = self.library(joining.profiles).noting_in(&entries);
        in_game!(game, G => {
            let sheet = library.find::<<G as Game>::Sheet>(&entry.profile)?.profile;
            let (player, initiative) = (Some(self.viewer.user()), Some(initiative));
            let arrival = Arrival { player, initiative, ..Arrival::<G>::new(&entry.name, sheet, Team::Heroes) };
            let snapshot = joining.snapshot::<G>(text::plain(&entry.profile), entries.into_entries(), None);
            joining.enter(&arrival, snapshot)
        })
    }

    /// With the viewer's character that `typed` names, or else the one that they play.
    pub fn join(
        &self,
        tracker: &Tracker,
        typed: Option<&str>,
        initiative: Option<i32>,
        dice: &mut Fair,
    ) -> Result<Tracker, Refusal> {
        let Some(name) = typed.or(self.character.as_ref().map(|active| active.name.as_str())) else {
            refuse!(
                "You play no character here. Make one, as in character save name:Genericus sheet:space-marine bs 52."
            );
        };
        let character = Character::among(self.own_characters(), name).blame("character")?;
        let game = character.entry().ok_or_else(|| character.has_no_sheet())?.system();
        in_game!(game, G => self.joining(tracker, dice)?.character::<G>(character, initiative, Team::Heroes))
    }
}

impl Joining<'_> {
    fn add<G: Played>(self, add: &Add) -> Result<Tracker, Refusal> {
        let may_read = |entry: &Entry, _| {
            if !self.table.viewer.sees(Hiding::hidden_if(entry.hidden)) {
                refuse!("{} is hidden homebrew, which only the server's GMs can add.", entry.name);
            }
            Ok(())
        };
        let entries = Notes::default();
        let library = self.table.library(self.profiles).noting_in(&entries);
        let (named, _) = library.find_checked::<G::Sheet>(&add.sheet, may_read).blame("sheet")?;
        let identity = named.identity;

        let is_named =
            |own: &&Character| Some((own.player, &own.name)) == identity.player.zip(identity.name.as_ref());
        if let Some(character) = self.table.roster.iter().find(is_named).filter(|_| !identity.is_adjusted) {
            if add.count.is_some_and(|count| count > 1) || add.name.is_some() || add.hidden == Some(true) {
                refuse!(
                    "{} is a player's character, and joins as it is. Leave count, name and hidden out.",
                    character.name
                );
            }
            // What happens to it here is carried out of the fight, and anyone can start one.
            if !self.table.viewer.acts_for(character.player) {
                refuse!(
                    "{} is a player's character. Its player brings it in, with fight join.",
                    character.name
                );
            }
            return self.character::<G>(character, add.initiative, add.side.unwrap_or(Team::Heroes));
        }

        let team = add.side.unwrap_or(Team::Foes);
        let name = match &add.name {
            Some(typed) => checked_name(typed)?,
            None => (identity.name.and_then(|name| checked_name(&name).ok()))
                .unwrap_or_else(|| if team == Team::Foes { "Foe" } else { "Ally" }.to_owned()),
        };
        let hidden_by = match (add.hidden, identity.hidden) {
            (Some(false), _) | (None, false) => HiddenBy::Nobody,
            (Some(true), false) => HiddenBy::FightGm,
            (_, true) => HiddenBy::ServerGms,
        };
        let arrival = Arrival {
            count: add.count.unwrap_or(1) as usize,
            initiative: add.initiative,
            hidden_by,
            ..Arrival::<G>::new(name, named.profile, team)
        };
        let snapshot = self.snapshot::<G>(text::plain(&add.sheet), entries.into_entries(), None);
        self.enter(&arrival, snapshot)
    }

    fn character<G: Played>(
        self,
        character: &Character,
        initiative: Option<i32>,
        team: Team,
    ) -> Result<Tracker, Refusal> {
        let Character { player, name, carried, .. } = character;
        if character.seat_in(&self.tracker).is_some() {
            refuse!("{name} is in the fight already.");
        }
        checked_name(name)?;
        let seats = self.tracker.seats().into_iter().filter(|seat| seat.player == Some(*player)).count();
        if seats >= limits::SEATS && !self.tracker.is_run_by(self.table.viewer) {
            refuse!(
                "A player brings {} characters into a fight at most. Take one out with fight remove.",
                limits::SEATS
            );
        }
        let (sheet, snapshot) = self.sheet_of::<G>(character, carried.clone())?;
        let arrival = Arrival {
            player: Some(*player),
            initiative,
            carried: Some(character.state::<G>(&sheet)),
            ..Arrival::<G>::new(name, sheet, team)
        };
        let mut tracker = self.enter(&arrival, snapshot)?;
        // Its controls start from its usual weapon.
        let saved = Call { options: character.defaults.clone(), ..Call::new("character save") };
        let seated = character.seat_in(&tracker).map(|seat| seat.id);
        if let Some(id) = seated.filter(|_| saved.has("weapon") || saved.has("ammo")) {
            each_game!(&mut tracker.fight, fight => remember(fight, id, &[], &saved));
        }
        Ok(tracker)
    }

    fn sheet_of<G: Played>(
        &self,
        character: &Character,
        brought: Option<Carried>,
    ) -> Result<(G::Sheet, SheetSnapshot), Refusal> {
        let entry = character.entry().expect("it was found by its sheet");
        let entries = Notes::default();
        let sheet = self.table.library(self.profiles).noting_in(&entries).read::<G::Sheet>(&entry)?;
        let owner = Owner { player: character.player, name: character.name.clone(), brought };
        // Its name might also be that of the sheet which it starts from.
        let mut entries = entries.into_entries();
        entries.drop_characters();
        Ok((sheet, self.snapshot::<G>(entry.profile.clone(), entries, Some(owner))))
    }

    /// `None` if the fight has that very sheet.
    fn refit<G: Played>(mut self, character: &Character, seat: &Seat) -> Result<Option<Tracker>, Refusal> {
        let owner = self.tracker.owner(seat);
        let (sheet, snapshot) =
            self.sheet_of::<G>(character, owner.and_then(|owner| owner.brought.clone()))?;
        let mut fight = G::fight_in(&self.tracker.fight).expect("the fight is of this game").fork();
        if *fight.fighter(seat.id).sheet == sheet {
            return Ok(None);
        }
        // What such an attack has shown so far rests on the sheet.
        let is_in = |attack: &Pending| attack.defender == seat.id || attack.attacker == Some(seat.id);
        if self.tracker.clock().waiting.iter().any(is_in) {
            refuse!("An attack of or on {} waits. Save again once it is answered.", seat.name);
        }
        let number = self.tracker.header.steps + 1;
        fight.refit(seat.id, sheet, number);
        self.tracker.fight = G::wrap(fight);
        self.tracker.sheets.insert(number, Arc::new(snapshot));
        Ok(Some(self.tracker))
    }

    fn snapshot<G: Played>(
        &self,
        text: String,
        entries: Catalogue,
        character: Option<Owner>,
    ) -> SheetSnapshot {
        let (system, profiles) = (G::Sheet::SYSTEM, self.profiles);
        SheetSnapshot { system, text, entries, profiles, character, readings: <_>::default() }
    }

    fn enter<G: Played>(self, arrival: &Arrival<G>, snapshot: SheetSnapshot) -> Result<Tracker, Refusal> {
        let Self { mut tracker, dice, .. } = self;
        if let Some(system) = tracker.fight.system().filter(|&system| system != snapshot.system) {
            refuse!(
                "This is a {system} fight, and {} has a {} sheet. Name another.",
                arrival.name,
                snapshot.system
            );
        }
        let emptied = || each_game!(&tracker.fight, fight => fight.position().emptied());
        let unpeopled = || Fight::unpeopled(emptied(), tracker.counters().clone());
        let mut fight = G::fight_in(&tracker.fight).map_or_else(unpeopled, Fight::fork);
        let number = tracker.header.steps + 1;
        fight.add(arrival, number, dice)?;
        tracker.fight = G::wrap(fight);
        tracker.sheets.insert(number, Arc::new(snapshot));
        Ok(tracker)
    }
}
