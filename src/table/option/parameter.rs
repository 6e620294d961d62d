//! An option as the grammar declares it.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use clap::Arg;

use super::OptionKind;
use super::values::range_of;

pub struct Parameter {
    pub name: &'static str,
    pub kind: Option<OptionKind>,
    pub arg: &'static Arg,
    range: OnceLock<Option<RangeInclusive<i32>>>,
}

impl Parameter {
    pub fn of(arg: &'static Arg) -> Self {
        let name = arg.get_long().unwrap_or(arg.get_id().as_str());
        Self { name, kind: OptionKind::of(arg), arg, range: OnceLock::new() }
    }

    /// `None` if it is no number.
    pub fn range(&self) -> Option<&RangeInclusive<i32>> {
        self.range.get_or_init(|| range_of(self.arg)).as_ref()
    }

    pub fn choices(&self) -> Vec<String> {
        self.arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect()
    }
}
