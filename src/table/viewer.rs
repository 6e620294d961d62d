//! Who is asking, and the one place that decides what they may be shown.

use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, refuse};
use crate::rulebook::ServerRules;

/// Its fields are private, so rights come only from what Discord says of a member.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewer {
    user: u64,
    is_gm: bool,
}

/// Who may see something's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hiding {
    #[default]
    Open,
    /// The server's GMs, and this user, who hid it in a fight.
    KeptBy(u64),
    /// The server's GMs alone.
    Gm,
}

impl Hiding {
    pub fn hidden_if(is_hidden: bool) -> Self {
        if is_hidden { Self::Gm } else { Self::Open }
    }

    pub fn is_hidden(self) -> bool {
        self != Self::Open
    }

    /// That of something which shows both.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Open, only) | (only, Self::Open) => only,
            _ if self == other => self,
            _ => Self::Gm,
        }
    }
}

impl Viewer {
    /// Whoever runs the program holds its rules file, so nothing is hidden from them.
    pub fn at_terminal() -> Self {
        Self { user: 0, is_gm: true }
    }

    pub fn member(user: u64, roles: &[u64], manages_server: bool, server_rules: &ServerRules) -> Self {
        Self { user, is_gm: manages_server || server_rules.gm_role.is_some_and(|role| roles.contains(&role)) }
    }

    pub fn user(self) -> u64 {
        self.user
    }

    pub fn sees(self, hiding: Hiding) -> bool {
        match hiding {
            Hiding::Open => true,
            Hiding::KeptBy(keeper) => self.is_gm || self.user == keeper,
            Hiding::Gm => self.is_gm,
        }
    }

    /// Whether the viewer may do what is `owner`'s to do.
    pub fn acts_for(self, owner: u64) -> bool {
        self.is_gm || self.user == owner
    }

    pub fn check_gm(self) -> Result<(), Refusal> {
        if !self.is_gm {
            refuse!("That needs the Manage Server permission, or the role set with config gm. Ask your GM.");
        }
        Ok(())
    }

    /// `server_rules` less what is hidden from the viewer.
    pub fn share_of(self, server_rules: &ServerRules) -> ServerRules {
        let mut share = server_rules.clone();
        share.homebrew.retain(|_, entry| self.sees(Hiding::hidden_if(entry.hidden)));
        share
    }
}
