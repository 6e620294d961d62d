//! The two ways in which a command can go wrong, kept apart by type.

use crate::refusal::Refusal;

#[derive(Debug)]
pub enum Failure {
    /// The input is wrong. The user is shown why.
    Refused(Refusal),
    /// We failed. In the bot the cause is logged, and the user is shown only a reference to it.
    Fault(anyhow::Error),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

macro_rules! faults {
    ($($error:ty),+) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Fault(error.into())
            }
        }
    )+};
}
faults!(anyhow::Error, std::io::Error, sqlx::Error, serde_json::Error);
