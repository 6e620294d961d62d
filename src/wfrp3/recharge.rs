//! Recharge tokens. The live roll, the tracker, the simulation and the exact odds all count them here.

/// What an active defence takes, whatever the result.
pub const DEFENCE_TOKENS: i32 = 2;

/// What a delay puts on a card.
pub const DELAY_TOKENS: i32 = 2;

/// The tokens that a card takes when it is played: its recharge on a success, and what lines add regardless.
pub fn gained(recharge: i32, success: bool, from_lines: i32) -> i32 {
    (if success { recharge } else { 0 } + from_lines).max(0)
}

/// One comes off at the end of every turn, that of the card's use included.
pub fn after_turn(tokens: i32) -> i32 {
    (tokens - 1).max(0)
}

/// The same for the card with the most tokens, which also loses any `more` that effects take off.
pub fn fullest_after_turn(tokens: i32, more: i32) -> i32 {
    after_turn(tokens - more)
}
