//! What handlers hand back: replies, forms and suggestions, and the ids that their buttons carry.

mod asking;
mod button_id;
mod fight_buttons;
mod form;
mod reply;
mod suggestion;

pub use button_id::{ButtonId, List, RollButton};
pub use fight_buttons::{board_buttons, delay_button, next_button};
pub use form::Form;
pub use reply::{Answer, Audience, Reply, button};
pub use suggestion::Completion;
