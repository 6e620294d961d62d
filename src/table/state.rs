//! The table at which a command is given: whose rules, which characters, and who asks.

use std::sync::Arc;

use crate::deathwatch::{Deathwatch, Profiles};
use crate::fight::{Counters, Game, Seat};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Catalogue, Entry, HouseRules, Kind, Library, ServerRules, System};
use crate::table::character::{Character, CharacterSheet};
use crate::table::option::RulesChoice;
use crate::table::tracker::{Participants, Tracker};
use crate::table::viewer::{Hiding, Viewer};
use crate::wfrp3::Wfrp3;

/// Reads the rules file that a `rules` value names, if it names one.
type OpenFile = fn(&str) -> Result<Option<ServerRules>, Refusal>;

#[derive(Clone)]
pub struct Table {
    pub viewer: Viewer,
    pub server_rules: Arc<ServerRules>,
    pub catalogue: Arc<Catalogue>,
    /// The preset in use here.
    pub preset: String,
    /// The one that the viewer plays.
    pub character: Option<Character>,
    /// The sheets of the server's characters.
    pub characters: Arc<Catalogue>,
    /// Those characters, and the ones that have no sheet.
    pub roster: Arc<[Character]>,
    pub counters: Counters,
    /// The channel's, which may be over.
    pub fight: Option<Arc<Tracker>>,
    /// Who was in the roll whose button was pressed.
    pub participants: Option<Participants>,
    /// The roll is one of several, which anyone may call for, whoever's characters make them.
    pub is_group_test: bool,
    /// The server makes every reply to the viewer private.
    pub is_kept_private: bool,
    /// The call comes from a turn's controls.
    pub is_tapped: bool,
    /// Only the terminal has one: in the bot, `rules` is never a path.
    pub open_file: Option<OpenFile>,
}

#[derive(Clone, Debug)]
pub struct RulesUsed {
    pub preset: String,
    /// The preset's own rules, before `with`.
    pub base: HouseRules,
    pub rules: HouseRules,
    /// The game being played, if it is one of them.
    pub system: Option<System>,
    /// That, or else the one that this table plays.
    pub played: Option<System>,
}

impl RulesUsed {
    /// What `with` changed, as it was understood.
    pub fn changes(&self) -> String {
        self.rules.changes_from(&self.base)
    }
}

impl Table {
    /// With no character, under the preset that `server_rules` has for the first of `channels`.
    pub fn new(
        viewer: Viewer,
        server_rules: Arc<ServerRules>,
        channels: impl IntoIterator<Item = u64>,
    ) -> Self {
        Self {
            viewer,
            preset: server_rules.preset_in(channels).to_owned(),
            server_rules,
            catalogue: Catalogue::current().clone(),
            character: None,
            characters: Arc::default(),
            roster: Arc::default(),
            counters: Counters::default(),
            fight: None,
            participants: None,
            is_group_test: false,
            is_kept_private: false,
            is_tapped: false,
            open_file: None,
        }
    }

    pub fn library(&self, profiles: Profiles) -> Library<'_> {
        self.server_rules.library(profiles).with_catalogue(&self.catalogue).with_characters(&self.characters)
    }

    /// Whether the viewer knows numbers that others must not, and so might have typed them.
    pub fn viewer_sees_hidden(&self) -> bool {
        let in_fight = |tracker: &Tracker| {
            tracker.seats().into_iter().any(|seat| seat.is_hidden() && self.viewer.sees(tracker.hiding(seat)))
        };
        self.viewer.sees(Hiding::Gm) && self.server_rules.homebrew.values().any(|entry| entry.hidden)
            || self.running_fight().is_some_and(in_fight)
    }

    /// This table as `choice` changes it for one call.
    pub fn under(&self, choice: &RulesChoice, system: Option<System>) -> Result<(Self, RulesUsed), Refusal> {
        let mut table = self.clone();
        if let Some(typed) = &choice.rules {
            table.preset.clone_from(typed);
            if let Some(server_rules) = self.open_file.map_or(Ok(None), |open| open(typed))? {
                server_rules.preset_in([]).clone_into(&mut table.preset);
                table.server_rules = Arc::new(server_rules);
            }
        }
        let preset = table.server_rules.preset(&table.preset).blame("rules")?;
        let rules = preset.rules.clone().with(choice.with.as_deref().unwrap_or_default()).blame("with")?;
        let played = system.or_else(|| self.game().filter(|_| choice.rules.is_none()));
        let used =
            RulesUsed { preset: preset.name.clone(), base: preset.rules.clone(), rules, system, played };
        Ok((table, used))
    }

    /// The channel's fight, unless it is over.
    pub fn running_fight(&self) -> Option<&Tracker> {
        self.fight.as_deref().filter(|tracker| !tracker.clock().is_over)
    }

    pub fn fight_in_progress(&self) -> Result<&Tracker, Refusal> {
        match (self.running_fight(), &self.fight) {
            (Some(tracker), _) => Ok(tracker),
            (None, Some(_)) => {
                refuse!("The fight here is over. Use fight start, or bring it back with fight undo.")
            }
            (None, None) => refuse!("There is no fight in this channel. Begin one with fight start."),
        }
    }

    /// Of the viewer's characters in the fight: the one that is acting, the one that they play, or the first.
    pub fn own_combatant<'t>(&self, tracker: &'t Tracker) -> Option<&'t Seat> {
        let is_own = |seat: &&Seat| seat.player == Some(self.viewer.user());
        (tracker.acting().filter(is_own))
            .or_else(|| self.character.as_ref()?.seat_in(tracker))
            .or_else(|| tracker.seats().into_iter().find(is_own))
    }

    /// Whom the viewer acts as without saying.
    pub fn usual_actor<'t>(&self, tracker: &'t Tracker) -> Option<&'t Seat> {
        let own = self.own_combatant(tracker);
        // One who manages the server may well be a player in another's fight.
        let is_gm =
            tracker.header.gm == self.viewer.user() || own.is_none() && tracker.is_run_by(self.viewer);
        tracker.acting().filter(|acting| is_gm && acting.player.is_none()).or(own)
    }

    pub fn sheet_of(&self, character: &Character) -> Result<Option<CharacterSheet>, Refusal> {
        let Some(entry) = character.entry() else { return Ok(None) };
        let library = self.library(self.profiles());
        Ok(Some(match entry.system() {
            System::Deathwatch => {
                let sheet = library.read(&entry)?;
                let state = Some(character.state::<Deathwatch>(&sheet))
                    .filter(|state| *state != Deathwatch::rested(&sheet));
                CharacterSheet::Deathwatch(sheet, state)
            }
            System::Wfrp3 => {
                let sheet = library.read(&entry)?;
                let state =
                    Some(character.state::<Wfrp3>(&sheet)).filter(|state| *state != Wfrp3::rested(&sheet));
                CharacterSheet::Wfrp3(Box::new(sheet), state)
            }
        }))
    }

    /// The game that is played here, if the fight, the viewer's character or all the server's tell.
    pub fn game(&self) -> Option<System> {
        let of_all = || {
            let mut games = self.characters.entries(Kind::Sheet).map(Entry::system);
            games.next().filter(|&first| games.all(|game| game == first))
        };
        let of_fight = self.fight.as_ref().and_then(|tracker| tracker.fight.system());
        of_fight.or_else(|| self.character.as_ref()?.game).or_else(of_all)
    }

    /// The weapons' numbers under the preset in use.
    pub fn profiles(&self) -> Profiles {
        self.rules_in_use().deathwatch.profiles
    }

    /// Before any call's `rules` and `with`.
    pub fn rules_in_use(&self) -> HouseRules {
        self.server_rules.preset(&self.preset).map(|preset| preset.rules.clone()).unwrap_or_default()
    }

    /// The viewer's, by name.
    pub fn own_characters(&self) -> impl Iterator<Item = &Character> + Clone {
        self.roster.iter().filter(|character| character.player == self.viewer.user())
    }

    pub fn character_of(&self, player: u64, name: &str) -> Option<&Character> {
        self.roster.iter().find(|character| character.is(player, name))
    }

    /// The characters of the channel's present or last fight.
    pub fn party(&self) -> Result<Vec<&Character>, Refusal> {
        let seated = self.fight.iter().flat_map(|tracker| tracker.party());
        let party: Vec<_> =
            seated.filter_map(|(_, owner)| self.character_of(owner.player, &owner.name)).collect();
        if party.is_empty() {
            refuse!(
                "The party is the characters of this channel's present or last fight, and there are none. List them, parted by commas."
            );
        }
        Ok(party)
    }

    /// Whether the viewer is a GM of the server, or of the channel's present or last fight.
    pub fn is_viewer_gm(&self) -> bool {
        self.viewer.check_gm().is_ok()
            || self.fight.as_ref().is_some_and(|tracker| tracker.is_run_by(self.viewer))
    }

    /// Anyone can start a fight, so its GM has a say only over the characters that have joined it.
    pub fn may_change(&self, character: &Character) -> bool {
        let runs_its_fight =
            |tracker: &Arc<Tracker>| tracker.is_run_by(self.viewer) && character.seat_in(tracker).is_some();
        self.viewer.acts_for(character.player) || self.fight.as_ref().is_some_and(runs_its_fight)
    }
}
