//! An option's value, and where it came from.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::refusal::Refusal;

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Open,
    Sheet,
    Saved,
    Typed,
    /// A choice in `versus` changed it, or cleared it, and then nothing fills it in again.
    Versus,
}

#[derive(Clone, Copy)]
pub struct Given<'s, T> {
    pub value: Option<T>,
    pub origin: Origin,
    pub(super) option: &'static str,
    /// The saved options that took effect.
    pub(super) taken: &'s RefCell<BTreeSet<&'static str>>,
}

impl<T> Given<'_, T> {
    pub fn or_saved(self, saved: Option<T>) -> Self {
        let given = self.or(saved, Origin::Saved);
        if given.origin == Origin::Saved {
            given.taken.borrow_mut().insert(given.option);
        }
        given
    }

    pub fn or_sheet(self, on_sheet: Option<T>) -> Self {
        self.or(on_sheet, Origin::Sheet)
    }

    fn or(self, value: Option<T>, origin: Origin) -> Self {
        if self.origin == Origin::Open && value.is_some() { Self { value, origin, ..self } } else { self }
    }

    /// The value, if the user asked for it this time.
    pub fn typed(self) -> Option<T> {
        self.value.filter(|_| self.origin >= Origin::Typed)
    }

    /// The origin of the value, if there is one.
    pub fn rank(&self) -> Option<Origin> {
        self.value.as_ref().map(|_| self.origin)
    }

    pub fn needed(self, example: &str) -> Result<T, Refusal> {
        let option = self.option;
        self.value.ok_or_else(|| {
            let advice = "In Discord, character save keeps it for you.";
            Refusal::new(format!("This is needed, as in {option}:{example}. {advice}")).of(option)
        })
    }
}
