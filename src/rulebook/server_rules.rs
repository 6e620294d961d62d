//! All of one server's own rules, and the edits that keep it sound.

use std::collections::BTreeMap;

use super::{AnyProfile, Catalogue, DEFAULT_PRESET, Entry, HouseRules, Kind, Notes, Preset, Source, System};
use crate::deathwatch::{Profiles, Status};
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::text::{self, Choice, Reading, checked_name, counted, did_you_mean, quoted, stored_name};

/// Presets and homebrew are filed under the [`text::key`] of their names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ServerRules {
    pub presets: BTreeMap<String, Preset>,
    pub homebrew: BTreeMap<(Kind, String), Entry>,
    /// The preset's name for each channel that has one, and under `None`, for the server.
    pub in_use: BTreeMap<Option<u64>, String>,
    pub gm_role: Option<u64>,
}

impl ServerRules {
    /// The preset for the first of `channels` that has one, or else the server's.
    pub fn preset_in(&self, channels: impl IntoIterator<Item = u64>) -> &str {
        let mut places = channels.into_iter().map(Some).chain([None]);
        places.find_map(|place| self.in_use.get(&place)).map_or(DEFAULT_PRESET, String::as_str)
    }

    /// Adds a preset, or replaces the server's own of that name.
    pub fn put_preset(&mut self, typed: &str, rules: HouseRules) -> Result<(), Refusal> {
        let name = match self.preset(typed) {
            Ok(preset) => Self::own(preset)?.name.clone(),
            Err(_) if self.presets.len() >= limits::PRESETS => {
                refuse!("The limit is {} presets a server. Remove one with config delete.", limits::PRESETS)
            }
            Err(_) => text::slug(&stored_name(typed)?),
        };
        self.presets.insert(text::key(&name), Preset { name, about: None, rules });
        Ok(())
    }

    fn own(preset: &Preset) -> Result<&Preset, Refusal> {
        if preset.is_built_in() {
            refuse!("name" => "{0} is built in and cannot be changed. Make your own under another name, with config create from:{0}.", preset.name);
        }
        Ok(preset)
    }

    pub fn delete_preset(&mut self, typed: &str) -> Result<(), Refusal> {
        let name = Self::own(self.preset(typed).blame("name")?)?.name.clone();
        let users: Vec<_> =
            self.in_use.iter().filter(|(_, used)| **used == name).map(|(place, _)| place).collect();
        let channels = users.iter().filter(|place| place.is_some()).count() as i64;
        let server = users.contains(&&None).then(|| "the server".to_owned());
        if !users.is_empty() {
            let users = text::listed(
                server.into_iter().chain((channels > 0).then(|| counted(channels, "channel"))),
                "and",
            );
            refuse!("name" => "{name} is in use by {users}. Switch with config use first; rules list shows where.");
        }
        self.presets.remove(&text::key(&name));
        Ok(())
    }

    /// With `default` as the name, the channel follows the server again, or the server our default.
    pub fn use_preset(&mut self, channel: Option<u64>, typed: &str) -> Result<(), Refusal> {
        if text::key(typed) == "default" {
            self.in_use.remove(&channel);
        } else {
            self.in_use.insert(channel, self.preset(typed).blame("name")?.name.clone());
        }
        Ok(())
    }

    pub fn hides(&self, kind: Kind, name: &str) -> bool {
        self.homebrew.get(&(kind, text::key(name))).is_some_and(|entry| entry.hidden)
    }

    /// Adds an entry, or replaces the one of that name. Returns the profile as it was understood.
    pub fn put_homebrew(
        &mut self,
        kind: Kind,
        name: &str,
        profile: &str,
        hidden: bool,
    ) -> Result<AnyProfile, Refusal> {
        let (name, profile) = (stored_name(name)?, kind.plain(profile));
        if profile.is_empty() {
            refuse!("profile" => "{name} is empty. Give its numbers, or leave it out.");
        }
        if hidden && kind != Kind::Sheet {
            refuse!("hidden" => "Only a target can be hidden. Leave hidden out.");
        }
        let understood = self
            .library(Profiles::Core)
            .for_stored(kind)
            .reading(Reading::Imported)
            .find_any(kind, &profile)
            .blame("profile")?
            .0;
        let key = (kind, text::key(&name));
        if self.homebrew.len() >= limits::HOMEBREW && !self.homebrew.contains_key(&key) {
            refuse!(
                "The limit is {} homebrew entries a server. Remove one with homebrew remove.",
                limits::HOMEBREW
            );
        }
        let serves_both = kind == Kind::Effect && super::effects::game_of(&profile).is_none();
        let game = Some(understood.system()).filter(|_| !serves_both);
        if kind == Kind::Effect && game != Some(System::Wfrp3) && Status::find(&name).is_some() {
            refuse!("name" => "Deathwatch's rules give {name} themselves, so it cannot be replaced. Give yours another name.");
        }
        self.homebrew.insert(key, Entry::homebrew(kind, game, name, profile, hidden));
        Ok(understood)
    }

    /// `homebrew add`, whose profile may start from the server's own entries. Such a profile is
    /// spelled out, so that removing one entry never breaks another.
    pub fn add_homebrew(
        &mut self,
        kind: Kind,
        name: &str,
        profile: &str,
        hidden: Option<bool>,
    ) -> Result<AnyProfile, Refusal> {
        checked_name(name)?;
        let library = self.library(Profiles::Core);
        let (understood, base) = library.find_any(kind, profile).blame("profile")?;
        let base = base.filter(|base| base.source == Source::Homebrew);
        // Neither copying nor replacing a hidden target shows it by an oversight.
        let was_hidden = base.is_some_and(|base| base.hidden) || self.hides(kind, name);
        let profile = if base.is_some() { understood.to_string() } else { profile.to_owned() };
        self.put_homebrew(kind, name, &profile, hidden.unwrap_or(was_hidden))
    }

    /// The sheets that name this entry, and would have nothing in its place.
    fn carriers(&self, (kind, key): &(Kind, String)) -> Vec<&str> {
        let is_it = |entry: &Entry| text::has_key(&entry.name, key);
        if *kind == Kind::Sheet || Catalogue::current().entries(*kind).any(is_it) {
            return Vec::new();
        }
        let library = self.library(Profiles::Core);
        let carries = |sheet: &&Entry| {
            let used = Notes::default();
            library.noting_in(&used).read_any(sheet).is_ok() && used.into_entries().entries(*kind).any(is_it)
        };
        let sheets = library.entries(Kind::Sheet).filter(|sheet| sheet.source == Source::Homebrew);
        sheets
            .filter(|sheet| text::key(&sheet.profile).contains(key))
            .filter(carries)
            .map(|sheet| sheet.name.as_str())
            .collect()
    }

    pub fn remove_homebrew(&mut self, kind: Option<Kind>, typed: &str) -> Result<(), Refusal> {
        let key = text::key(typed);
        let matches = |(other_kind, other_key): &&(Kind, String)| {
            *other_key == key && kind.is_none_or(|kind| kind == *other_kind)
        };
        match &self.homebrew.keys().filter(matches).cloned().collect::<Vec<_>>()[..] {
            [only] => {
                if let carriers @ [_, ..] = &self.carriers(only)[..] {
                    let (name, carriers) =
                        (&self.homebrew[only].name, text::listed(carriers.iter().take(5), "and"));
                    refuse!("name" => "{name} is on the sheet of {carriers}. Add that again without it, or remove that first.");
                }
                self.homebrew.remove(only);
            }
            [] => {
                let hint = did_you_mean(typed, self.homebrew.values().map(|entry| entry.name.as_str()));
                refuse!("name" => "This server has no such homebrew as {}.{hint} See homebrew list.", quoted(typed));
            }
            _ => {
                refuse!("kind" => "More than one kind of homebrew is called {}. Say which kind.", quoted(typed))
            }
        }
        Ok(())
    }
}
