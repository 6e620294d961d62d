//! What handlers hand back: replies, forms and suggestions, and the ids that their buttons carry.

mod asking;
mod button_id;
mod form;
mod reply;
mod suggestion;

pub use button_id::{ButtonId, List, RollButton};
pub use form::Form;
pub use reply::{Answer, Audience, Reply, button};
pub use suggestion::Suggestion;
