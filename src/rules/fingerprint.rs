//! A hash of any value that `serde` can write, the same on every platform and in every release.
//!
//! A struct's field that is blank (zero, `false`, `None`, empty, or a struct of such) counts as
//! absent, and the order of fields does not count. So a release can add a field with a blank
//! default, and the games recorded before it keep their digests.

use std::iter::Sum;
use std::{fmt, ops};

use serde::{Serialize, ser};
use xxhash_rust::xxh3::xxh3_128;

/// The hash. A sum of fingerprints stands for a collection in which order does not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(crate) struct Fingerprint(pub(crate) u128);

impl Fingerprint {
    pub(crate) const BLANK: Self = Self(0);

    pub(crate) fn of(value: &impl Serialize) -> Self {
        Self::reading(value, |_| {})
    }

    /// Also shows `read` every text in the value, and the name of every field.
    pub(crate) fn reading(value: &impl Serialize, mut read: impl FnMut(&str)) -> Self {
        value.serialize(Printer(&mut read)).expect("no type of a game refuses to be written")
    }

    /// This, followed by `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        Self(xxh3_128([self.0.to_le_bytes(), next.0.to_le_bytes()].as_flattened()))
    }

    /// What a field with this fingerprint adds to that of its struct.
    pub(crate) fn as_field(self, name: &str) -> Self {
        if self == Self::BLANK { self } else { Self::of_bytes(name.as_bytes()).then(self) }
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        if bytes.is_empty() { Self::BLANK } else { Self(xxh3_128(bytes)) }
    }
}

impl ops::Add for Fingerprint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl ops::Sub for Fingerprint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Sum for Fingerprint {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::BLANK, ops::Add::add)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

type Outcome<T = Fingerprint> = Result<T, fmt::Error>;
type Opened<'a> = Outcome<Compound<'a>>;

struct Printer<'a>(&'a mut dyn FnMut(&str));

/// A list, a map or a struct, part of which has been seen.
struct Compound<'a> {
    read: &'a mut dyn FnMut(&str),
    so_far: Fingerprint,
    key: Fingerprint,
}

impl<'a> Printer<'a> {
    fn open(self, variant: &str) -> Opened<'a> {
        let so_far = Fingerprint::of_bytes(variant.as_bytes());
        Ok(Compound { read: self.0, so_far, key: Fingerprint::BLANK })
    }
}

macro_rules! scalars {
    ($($method:ident($value:ident: $kind:ty) => $bits:expr;)*) => {$(
        fn $method(self, $value: $kind) -> Outcome {
            Ok(Fingerprint($bits as u128))
        }
    )*};
}

impl<'a> ser::Serializer for Printer<'a> {
    type Ok = Fingerprint;
    type Error = fmt::Error;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    scalars! {
        serialize_bool(value: bool) => value;
        serialize_char(value: char) => value;
        serialize_i8(value: i8) => value;
        serialize_i16(value: i16) => value;
        serialize_i32(value: i32) => value;
        serialize_i64(value: i64) => value;
        serialize_u8(value: u8) => value;
        serialize_u16(value: u16) => value;
        serialize_u32(value: u32) => value;
        serialize_u64(value: u64) => value;
        serialize_f32(value: f32) => value.to_bits();
        serialize_f64(value: f64) => value.to_bits();
    }

    /// Tells a type that keeps its own fingerprint to give that, in place of its contents.
    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_u128(self, value: u128) -> Outcome {
        Ok(Fingerprint(value))
    }

    fn serialize_str(self, text: &str) -> Outcome {
        self.0(text);
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        Ok(Fingerprint::of_bytes(bytes))
    }

    fn serialize_none(self) -> Outcome {
        Ok(Fingerprint::BLANK)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        Ok(Fingerprint::BLANK.then(value.serialize(self)?))
    }

    fn serialize_unit(self) -> Outcome {
        Ok(Fingerprint::BLANK)
    }

    fn serialize_unit_struct(self, _: &str) -> Outcome {
        Ok(Fingerprint::BLANK)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Outcome {
        self.serialize_bytes(variant.as_bytes())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Outcome {
        Ok(Fingerprint::of_bytes(variant.as_bytes()).then(value.serialize(self)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Opened<'a> {
        self.open("")
    }

    fn serialize_tuple(self, _: usize) -> Opened<'a> {
        self.open("")
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Opened<'a> {
        self.open("")
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, name: &str, _: usize) -> Opened<'a> {
        self.open(name)
    }

    fn serialize_map(self, _: Option<usize>) -> Opened<'a> {
        self.open("")
    }

    fn serialize_struct(self, _: &str, _: usize) -> Opened<'a> {
        self.open("")
    }

    fn serialize_struct_variant(self, _: &str, _: u32, name: &str, _: usize) -> Opened<'a> {
        self.open(name)
    }
}

macro_rules! lists {
    ($($kind:ident::$method:ident),*) => {$(
        impl ser::$kind for Compound<'_> {
            type Ok = Fingerprint;
            type Error = fmt::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Outcome<()> {
                self.so_far = self.so_far.then(item.serialize(Printer(self.read))?);
                Ok(())
            }

            fn end(self) -> Outcome {
                Ok(self.so_far)
            }
        }
    )*};
}

lists!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

macro_rules! structs {
    ($($kind:ident),*) => {$(
        impl ser::$kind for Compound<'_> {
            type Ok = Fingerprint;
            type Error = fmt::Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Outcome<()> {
                (self.read)(name);
                self.so_far = self.so_far + value.serialize(Printer(self.read))?.as_field(name);
                Ok(())
            }

            fn end(self) -> Outcome {
                Ok(self.so_far)
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Compound<'_> {
    type Ok = Fingerprint;
    type Error = fmt::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome<()> {
        self.key = key.serialize(Printer(self.read))?;
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        self.so_far = self.so_far + self.key.then(value.serialize(Printer(self.read))?);
        Ok(())
    }

    fn end(self) -> Outcome {
        Ok(self.so_far)
    }
}
