//! What the histories of rules and of rolls list.

use crate::rulebook::Change;

/// One page, newest first.
pub struct PastChanges {
    pub entries: Vec<PastChange>,
    pub page: i32,
    pub pages: i32,
}

pub struct PastChange {
    /// `None` once they have asked to be forgotten.
    pub author: Option<u64>,
    pub made_at: i64,
    pub is_undo: bool,
    pub is_undone: bool,
    pub changes: Vec<Change>,
}

pub struct RollLine {
    pub player: u64,
    pub rolled_at: i64,
    pub summary: String,
}
