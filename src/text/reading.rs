//! How much is forgiven in a text.

use super::grouped;
use crate::limits;
use crate::refusal::{Refusal, refuse};

/// Where a text comes from, which decides how much is forgiven. Each forgives more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Reading {
    Typed,
    /// From a rules file. What release 0.1 accepted and misread, such as `Size (6)`, is left out.
    Imported,
    /// From our own store. A sheet also outlives the homebrew weapons that it names.
    Stored,
}

impl Reading {
    /// `typed` is the most that may be typed. An export has our own text, which can be longer, with all written out.
    pub fn check_length(self, text: &str, typed: usize) -> Result<(), Refusal> {
        let most = match self {
            Self::Typed => typed,
            Self::Imported => limits::KEPT_SHEET_CHARS,
            Self::Stored => return Ok(()),
        };
        if text.chars().nth(most).is_some() {
            let fix = if typed == limits::SHEET_CHARS {
                "Leave out its gear and special rules"
            } else {
                "Shorten it"
            };
            refuse!("That is longer than the limit of {} characters. {fix}.", grouped(most as i64));
        }
        Ok(())
    }
}
