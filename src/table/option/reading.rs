//! Reads a call into the grammar's types: an enum is the command's next word, a struct is more of its options.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Display;

use serde::de::value::UsizeDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

use super::{Parameter, yes_or_no};
use crate::refusal::{Refusal, refuse};
use crate::text;

/// Refuses an option that `T` has no field for, and a missing one that the command needs.
pub fn read<T: DeserializeOwned>(
    command: &str,
    declared: &'static [Parameter],
    options: &BTreeMap<String, String>,
) -> Result<T, Refusal> {
    let mut given = Vec::with_capacity(options.len());
    for (name, value) in options {
        let option = declared.iter().find(|option| option.name == name).ok_or_else(out_of_date)?;
        given.push(Given { option, field: option.arg.get_id().as_str(), value, is_read: Cell::new(false) });
    }
    let read = T::deserialize(Reader { words: command, all: &given, own: None });
    let is_missing = |option: &&Parameter| option.arg.is_required_set() && !options.contains_key(option.name);
    match (read, declared.iter().find(is_missing)) {
        (Err(wrong), _) if wrong.option().is_some() => Err(wrong),
        (_, Some(missing)) => refuse!(missing.name => "This command needs it. Add it."),
        (Ok(read), None) if given.iter().all(|given| given.is_read.get()) => Ok(read),
        _ => Err(out_of_date()),
    }
}

pub fn out_of_date() -> Refusal {
    Refusal::new("That command or option is out of date. Reload Discord and type it again.")
}

struct Given<'a> {
    option: &'static Parameter,
    field: &'static str,
    value: &'a str,
    is_read: Cell<bool>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    /// Those of the command that no enum has taken yet.
    words: &'a str,
    all: &'a [Given<'a>],
    /// What was given for the field that is being read.
    own: Option<&'a Given<'a>>,
}

impl<'a> Reader<'a> {
    /// Text that is left out is empty.
    fn value(self) -> &'a str {
        self.own.inspect(|given| given.is_read.set(true)).map_or("", |given| given.value)
    }
}

impl de::Error for Refusal {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message.to_string())
    }
}

impl<'de> de::Deserializer<'de> for Reader<'de> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_borrowed_str(self.value())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_bool(yes_or_no(self.value())?)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let range = self.own.and_then(|given| given.option.range()).ok_or_else(out_of_date)?;
        visitor.visit_i32(text::number(self.value(), range)?)
    }

    /// One of Discord's ids.
    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_u64(self.value().parse().map_err(|_| out_of_date())?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if self.own.is_some() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_seq(Fields(self, fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let (word, words) = self.words.split_once(' ').unwrap_or((self.words, ""));
        let place =
            variants.iter().position(|name| text::is_same_name(name, word)).ok_or_else(out_of_date)?;
        visitor.visit_enum(Variant(Self { words, ..self }, place))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 u32 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct seq tuple
        tuple_struct map identifier ignored_any
    }
}

/// With the names of those that are still to be read.
struct Fields<'a>(Reader<'a>, &'static [&'static str]);

impl<'de> de::SeqAccess<'de> for Fields<'de> {
    type Error = Refusal;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, field: T) -> Result<Option<T::Value>, Refusal> {
        let Some(&name) = self.1.split_off_first() else { return Ok(None) };
        let own = self.0.all.iter().find(|given| given.field == name);
        match (field.deserialize(Reader { own, ..self.0 }), own) {
            (Err(refusal), Some(given)) => Err(refusal.of(given.option.name)),
            (read, _) => read.map(Some),
        }
    }
}

/// With its place in its enum.
struct Variant<'a>(Reader<'a>, usize);

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Refusal;
    type Variant = Reader<'de>;

    fn variant_seed<V: DeserializeSeed<'de>>(self, tag: V) -> Result<(V::Value, Reader<'de>), Refusal> {
        Ok((tag.deserialize(UsizeDeserializer::<Refusal>::new(self.1))?, self.0))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'de> {
    type Error = Refusal;

    fn unit_variant(self) -> Result<(), Refusal> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, inner: T) -> Result<T::Value, Refusal> {
        inner.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Result<V::Value, Refusal> {
        Err(out_of_date())
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_seq(Fields(self, fields))
    }
}
