//! Option values for clap, read as leniently and refused as clearly as all other text.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, TypedValueParser};

use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice};

pub fn number(range: RangeInclusive<i32>) -> impl TypedValueParser<Value = i32> {
    move |typed: &str| text::number(typed, &range)
}

pub fn yes_or_no(typed: &str) -> Result<bool, Refusal> {
    match text::key(typed).as_str() {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => refuse!("{} is neither true nor false.", text::quoted(typed)),
    }
}

pub fn one_of<T: Choice>() -> impl TypedValueParser<Value = T> {
    OneOf(&[], PhantomData)
}

/// Discord takes only what its list offers, so `other` spellings that people will look for are offered too.
pub fn one_of_or<T: Choice>(other: &'static [&'static str]) -> impl TypedValueParser<Value = T> {
    OneOf(other, PhantomData)
}

#[derive(Clone)]
struct OneOf<T>(&'static [&'static str], PhantomData<T>);

impl<T: Choice> TypedValueParser for OneOf<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        T::read.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(T::names().chain(self.0.iter().copied()).map(PossibleValue::new)))
    }
}
