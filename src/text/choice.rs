//! Enums whose values users pick by name.

use std::marker::PhantomData;

use serde::de::{self, Deserializer, Visitor};

use super::{did_you_mean, has_key, key, listed, quoted};
use crate::refusal::{Refusal, refuse};

pub trait Choice: Copy + Send + Sync + 'static {
    const ALL: &'static [Self];

    /// The name, then its aliases.
    fn spellings(self) -> &'static [&'static str];

    /// The value's doc comment, which users see as its line of help.
    fn help(self) -> &'static str;

    fn name(self) -> &'static str {
        self.spellings()[0]
    }

    fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|value| value.name())
    }

    fn find(typed: &str) -> Option<Self> {
        // Most come from a menu, spelt as they are named.
        if let Some(&value) = Self::ALL.iter().find(|value| value.name() == typed) {
            return Some(value);
        }
        // A minus sign is no hyphen: `-1` must not pass for `1`.
        let wanted = Some(key(typed)).filter(|_| !super::plain(typed).starts_with('-'))?;
        let answers = |value: &Self| value.spellings().iter().any(|name| has_key(name, &wanted));
        Self::ALL.iter().copied().find(answers)
    }

    fn read(typed: &str) -> Result<Self, Refusal> {
        let Some(value) = Self::find(typed) else {
            let (all, hint) = (listed(Self::names(), "or"), did_you_mean(typed, Self::names()));
            refuse!("{} is not a choice here. Use {all}.{hint}", quoted(typed));
        };
        Ok(value)
    }

    /// The body of its `Deserialize`.
    fn read_from<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Name<T>(PhantomData<T>);

        impl<T: Choice> Visitor<'_> for Name<T> {
            type Value = T;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a name")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<T, E> {
                T::read(name).map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Name(PhantomData))
    }
}

/// Declares a [`Choice`]. The names are public interface: users type them and servers store them.
macro_rules! choice {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[doc = $help:literal])* $value:ident = $($spelling:literal)|+,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $name {
            $($(#[doc = $help])* $value,)+
        }

        impl $crate::text::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$value),+];

            fn spellings(self) -> &'static [&'static str] {
                match self {
                    $(Self::$value => &[$($spelling),+],)+
                }
            }

            fn help(self) -> &'static str {
                [$(concat!($($help),*)),+][self as usize].trim_start()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::text::Choice::name(*self))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::text::Choice::name(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::text::Choice::read_from(deserializer)
            }
        }
    };
}
pub(crate) use choice;
