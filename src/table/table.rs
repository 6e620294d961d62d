//! The table at which a command is given: whose rules, which characters, and who asks.

use std::sync::Arc;

use super::fight::Cast;
use super::request::RulesChoice;
use super::{Character, Hiding, Tracker, Viewer};
use crate::deathwatch::Profiles;
use crate::refusal::{Blame, Refusal};
use crate::rulebook::{Catalogue, HouseRules, Library, ServerRules, System};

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
    /// The channel's, which may be over.
    pub fight: Option<Arc<Tracker>>,
    /// Who was in the roll whose button was pressed.
    pub cast: Option<Cast>,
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
            fight: None,
            cast: None,
            open_file: None,
        }
    }

    pub fn with(
        self,
        character: Option<Character>,
        characters: Arc<Catalogue>,
        fight: Option<Arc<Tracker>>,
    ) -> Self {
        Self { character, characters, fight, ..self }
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
    pub(super) fn under(
        &self,
        choice: &RulesChoice,
        system: Option<System>,
    ) -> Result<(Self, RulesUsed), Refusal> {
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
        let used = RulesUsed { preset: preset.name.clone(), base: preset.rules.clone(), rules, system };
        Ok((table, used))
    }
}
