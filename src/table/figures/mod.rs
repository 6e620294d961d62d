//! What all questions about odds share: how they are worked out, and the figures that they report.

mod advice;
mod calculator;
mod measure;
mod options;
mod target;
mod unattended;

pub use advice::{AdviceOf, Advisable, Candidate, Cost, Offer, acting_words, names_or_profiles, too_costly};
pub use calculator::{Calculator, OddsOf, Scale, Solved};
pub use measure::{Figures, Measure, Measured, best_of};
pub use options::OddsOptions;
pub use target::ChosenTarget;
pub use unattended::Unattended;
