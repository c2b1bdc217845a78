//! Reads a field of a request only if it has the right shape.
//!
//! Left alone, serde fills a struct from an array and an enum from an object. It also quotes a
//! wrong string whole, with escapes, in an error that can be twenty times the size of the request.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::diagnostic::{MAX_QUOTE, shorten};

/// A whole number. Like the others here, it is for an optional field that may not be null.
pub fn number<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    Shape::Number.read(from).map(Some)
}

/// The same from a query or a flag, where `7.0` is 7 too.
pub fn whole<T: FromStr>(text: &str) -> Result<T, T::Err> {
    let parts = text.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|b| b == b'0'));
    parts.map_or(text, |(whole, _)| whole).parse()
}

/// An enum's variant.
pub fn name<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    Shape::Name.read(from).map(Some)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Number,
    Real,
    Name,
    Array,
    Object,
}

impl Shape {
    pub fn read<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
        self,
        from: D,
    ) -> Result<T, D::Error> {
        from.deserialize_any(Only(self, PhantomData))
    }
}

/// A struct that is read from an object alone.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Shape::Object.read(from).map(Self)
    }
}

/// Any number.
pub struct Real(pub f64);

impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Shape::Real.read(from).map(Self)
    }
}

/// An enum that is read from a string alone.
pub struct Variant<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Variant<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Shape::Name.read(from).map(Self)
    }
}

struct Only<T>(Shape, PhantomData<T>);

impl<T> Only<T> {
    fn expect<'de, E: Error>(&self, shape: Shape, found: Unexpected) -> Result<(), E>
    where
        T: Deserialize<'de>,
    {
        if self.0 == shape { Ok(()) } else { Err(E::invalid_type(found, self)) }
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Only<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.0 {
            Shape::Number => "a whole number, 0 or more",
            Shape::Real => "a number, 0 or more",
            Shape::Name => "a string",
            Shape::Array => "an array",
            Shape::Object => "an object",
        })
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.expect(Shape::Number, Unexpected::Unsigned(number))
            .or_else(|_: E| self.expect(Shape::Real, Unexpected::Unsigned(number)))?;
        T::deserialize(number.into_deserializer())
    }

    /// Some JSON writers have no other kind of number.
    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        let is_whole = number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&number);
        if is_whole && self.0 == Shape::Number {
            return self.visit_u64(number as u64);
        }
        self.expect(Shape::Real, Unexpected::Float(number))?;
        T::deserialize(number.into_deserializer())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        let text = shorten(text, MAX_QUOTE / 5);
        self.expect(Shape::Name, Unexpected::Str(&text))?;
        T::deserialize(text.into_deserializer())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, array: A) -> Result<T, A::Error> {
        self.expect(Shape::Array, Unexpected::Other("array"))?;
        T::deserialize(SeqAccessDeserializer::new(array))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<T, A::Error> {
        self.expect(Shape::Object, Unexpected::Map)?;
        T::deserialize(MapAccessDeserializer::new(object))
    }
}
