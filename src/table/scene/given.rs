//! An option's value, and where it came from.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::Scene;
use crate::refusal::Refusal;
use crate::table::option::Saved;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Origin {
    Open,
    Sheet,
    Saved,
    Typed,
    /// A choice in `versus` changed it, or cleared it, and then nothing fills it in again.
    Versus,
}

#[derive(Clone, Copy)]
pub struct Given<T> {
    pub value: Option<T>,
    origin: Origin,
    option: &'static str,
}

/// Fills options in from those saved on the roller's character.
pub struct Defaults<'s> {
    pub scene: &'s Scene,
    pub saved: &'s Saved,
    /// Those that it has filled in, for the roll's [`Parties`](super::Parties).
    pub taken: BTreeSet<&'static str>,
}

impl Scene {
    /// The value that the call has for `option`, ready to fall back on others.
    pub fn given<T>(&self, option: &'static str, value: Option<T>) -> Given<T> {
        let origin = match value {
            _ if self.varied.contains(option) => Origin::Versus,
            Some(_) => Origin::Typed,
            None => Origin::Open,
        };
        Given { value, origin, option }
    }

    pub(super) fn defaults(&self, is_own_character: bool) -> Defaults<'_> {
        static NOTHING: LazyLock<Saved> = LazyLock::new(Saved::default);
        Defaults {
            scene: self,
            saved: if is_own_character { &self.saved } else { &NOTHING },
            taken: BTreeSet::new(),
        }
    }
}

impl Defaults<'_> {
    pub fn fill<T>(&mut self, option: &'static str, typed: Option<T>, saved: Option<T>) -> Given<T> {
        let given = self.scene.given(option, typed).or(saved, Origin::Saved);
        self.taken.extend((given.origin == Origin::Saved).then_some(option));
        given
    }
}

impl<T> Given<T> {
    pub fn or_sheet(self, on_sheet: Option<T>) -> Self {
        self.or(on_sheet, Origin::Sheet)
    }

    fn or(self, value: Option<T>, origin: Origin) -> Self {
        if self.origin == Origin::Open && value.is_some() { Self { value, origin, ..self } } else { self }
    }

    /// The value, if the user asked for it this time.
    pub fn typed(self) -> Option<T> {
        self.value.filter(|_| matches!(self.origin, Origin::Typed | Origin::Versus))
    }

    /// Of two values that cannot both stand, the one of the higher rank does.
    pub fn rank(&self) -> Option<u8> {
        self.value.as_ref().map(|_| match self.origin {
            Origin::Open | Origin::Sheet => 0,
            Origin::Saved => 1,
            Origin::Typed => 2,
            Origin::Versus => 3,
        })
    }

    pub fn needed(self, example: &str) -> Result<T, Refusal> {
        let option = self.option;
        self.value.ok_or_else(|| {
            let advice = "In Discord, character save keeps it for you.";
            Refusal::new(format!("This is needed, as in {option}:{example}. {advice}")).of(option)
        })
    }
}
