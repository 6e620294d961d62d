//! The bounds on what users may ask for. Every refusal that enforces one states it.

/// Dice in one roll or trial, rerolls and explosions included.
pub const DICE: i32 = 1_000;
pub const SIDES: i32 = 10_000;
pub const EXPRESSION_CHARS: usize = 500;
pub const BRACKET_DEPTH: usize = 32;
/// The size of any total in an expression, which keeps it exact in an `f64` and in JSON.
pub const TOTAL: i64 = 1_000_000_000_000_000;

pub const DAMAGE_DICE: i32 = 20;
pub const HITS: i32 = 100;
pub const TARGETS: i32 = 20;
pub const WOUNDS: i32 = 10_000;
/// Those on a Deathwatch sheet.
pub const SHEET_WEAPONS: usize = 60;
/// The weapons that advice weighs.
pub const ARSENAL: usize = 12;

/// On a sheet, and then once it is pushed and Unnatural Willpower is added.
pub const PSY_RATING: i32 = 10;
pub const RATING_USED: i32 = 20;
/// The powers on a sheet, and those that a psyker sustains at once.
pub const POWERS: usize = 30;
pub const SUSTAINED: i32 = 10;
pub const RANK: i32 = 8;
pub const COHESION_COST: i32 = 20;

pub const POOL_DICE: i32 = 60;
pub const CARD_LINES: usize = 12;
/// The weapons, pieces of armour, cards or notes on a WFRP3 sheet.
pub const SHEET_LIST: usize = 40;
/// The cards that a WFRP3 combatant has recharging, beside its defences.
pub const RECHARGING: usize = 20;
/// The criticals that it keeps: enough to kill at the greatest Toughness.
pub const CRITICALS: usize = 101;
/// The cards and the stances that advice weighs.
pub const HAND: usize = 12;
pub const TRACK: usize = 11;
pub const SEVERITIES: usize = 200;

/// The clauses, triggers and reminders of one effect.
pub const CLAUSES: usize = 12;
pub const REMINDER_CHARS: usize = 200;
pub const ROUNDS: i32 = 100;
/// The effects on one combatant.
pub const EFFECTS: usize = 30;

/// Those of one channel.
pub const COUNTERS: usize = 25;
pub const COUNTER: i32 = 9_999;
pub const COUNTER_MARKS: usize = 10;
pub const COUNTER_MARK_CHARS: usize = 100;

pub const TRIALS: i32 = 10_000_000;
pub const VERSUS: usize = 4;
pub const SWEEP_POINTS: usize = 200;
pub const MATRIX_SIDE: usize = 20;

pub const NAME_CHARS: usize = 50;
/// The choices that one of Discord's menus holds.
pub const MENU: usize = 25;
pub const MENU_VALUE_CHARS: usize = 100;
pub const LABEL_CHARS: usize = 500;
pub const PROFILE_CHARS: usize = 1_500;
pub const SHEET_CHARS: usize = 4_000;
/// A character's sheet once its cards are written out, and after all its changes.
pub const KEPT_SHEET_CHARS: usize = 12_000;
pub const IMPORT_BYTES: usize = 256 * 1024;
pub const PRESETS: usize = 100;
pub const HOMEBREW: usize = 500;
pub const CHARACTERS: i64 = 50;

/// A fight that is played out is a draw after this many.
pub const FIGHT_ROUNDS: i32 = 100;
pub const COMBATANTS: usize = 50;
/// One player's characters in a fight that they do not run.
pub const SEATS: usize = 5;
/// The weapons, not on its sheet, whose rounds a combatant keeps count of.
pub const BORROWED_GUNS: usize = 10;
/// What undo says that it took back.
pub const SUMMARY_CHARS: usize = 500;
pub const FIGHT_STEPS: i32 = 5_000;
/// Attacks that wait for their defenders at once. Next posts each, and Discord allows five follow-ups.
pub const WAITING: usize = 4;
/// What can be chosen at once in a turn's menus. Each of its controls carries them in an id of 100 characters.
pub const TAPPED_TARGETS: usize = 8;
pub const TAPPED_SETTINGS: usize = 9;
