//! Option values for clap, read as leniently and refused as clearly as all other text.

use std::any::TypeId;
use std::ffi::OsStr;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use serde::{Deserialize, Deserializer, de};

use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice};
use crate::wfrp3::Stance;

pub fn number(range: RangeInclusive<i32>) -> impl TypedValueParser<Value = i32> {
    Number(range)
}

/// The range that an option's [`number`] was given. clap hides its parsers, so the range comes with their errors.
pub fn range_of(option: &clap::Arg) -> Option<RangeInclusive<i32>> {
    let parser = Some(option.get_value_parser()).filter(|parser| parser.type_id() == TypeId::of::<i32>())?;
    let alone = clap::Command::new("").arg(clap::Arg::new("number").value_parser(parser.clone()));
    let error = alone.try_get_matches_from(["", "?"]).err()?;
    let ContextValue::Strings(ends) = error.get(ContextKind::Custom)? else { return None };
    Some(ends.first()?.parse().ok()?..=ends.last()?.parse().ok()?)
}

#[derive(Clone)]
struct Number(RangeInclusive<i32>);

impl TypedValueParser for Number {
    type Value = i32;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<i32, clap::Error> {
        let range = self.0.clone();
        (move |typed: &str| text::number(typed, &range)).parse_ref(command, arg, value).map_err(
            |mut error| {
                let ends = [self.0.start(), self.0.end()].map(i32::to_string);
                error.insert(ContextKind::Custom, ContextValue::Strings(ends.into()));
                error
            },
        )
    }
}

pub fn yes_or_no(typed: &str) -> Result<bool, Refusal> {
    match text::key(typed).as_str() {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => refuse!("{} is neither true nor false.", text::quoted(typed)),
    }
}

/// As it is typed. A stance is stored as a number.
pub fn stance<'de, D: Deserializer<'de>>(option: D) -> Result<Option<Stance>, D::Error> {
    Option::<&str>::deserialize(option)?.map(Stance::read).transpose().map_err(de::Error::custom)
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
