//! Reads JSON into typed values, and says where it is wrong.
//!
//! `serde_json` does the parsing, one level at a time. Handing it the types directly would compile its
//! parser into each of them, which made up a seventh of the page's module.

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, Expected, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Number, Value};
use std::borrow::Cow;
use std::fmt;

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    T::deserialize(Text(text.trim_ascii()))
}

pub fn convert<T: DeserializeOwned>(value: &Value) -> Result<T, Fault> {
    read(&value.to_string())
}

/// Boxed, so that passing one on takes little code.
#[derive(Debug)]
pub struct Fault(Box<[String; 2]>);

impl Fault {
    /// Such as `calls[2].tool`. It is empty for the value as a whole.
    pub fn path(&self) -> &str {
        self.0[0].trim_start_matches('.')
    }

    pub fn message(&self) -> &str {
        &self.0[1]
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}{}", self.path(), if self.path().is_empty() { "" } else { ": " }, self.message())
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Box::new([String::new(), message.to_string()]))
    }
}

/// One value, not yet parsed.
#[derive(Clone, Copy)]
struct Text<'a>(&'a str);

impl<'a> Text<'a> {
    fn parse<T: Deserialize<'a>>(self, expected: &dyn Expected) -> Result<T, Fault> {
        serde_json::from_str(self.0).map_err(|error| self.fault(&error, expected))
    }

    fn fault(self, error: &serde_json::Error, expected: &dyn Expected) -> Fault {
        if error.is_data() { self.mismatch(expected) } else { Fault::custom(error) }
    }

    fn mismatch(self, expected: &dyn Expected) -> Fault {
        let found = match self.0.as_bytes().first() {
            Some(b'{') => "an object".to_owned(),
            Some(b'[') => "a list".to_owned(),
            _ => crate::words::shortened(self.0, 80),
        };
        Fault::invalid_type(Unexpected::Other(&found), expected)
    }

    fn string(self, expected: &dyn Expected) -> Result<Cow<'a, str>, Fault> {
        let inside = self.0.strip_circumfix('"', '"');
        match inside.filter(|inside| !inside.contains(['\\', '"'])) {
            Some(plain) => Ok(plain.into()),
            None => self.parse::<String>(expected).map(Cow::from),
        }
    }

    fn members(self, bracket: char, expected: &dyn Expected) -> Result<Members<'a>, Fault> {
        let Split(parts) = self.parse(expected)?;
        if !self.0.starts_with(bracket) {
            return Err(self.mismatch(expected));
        }
        Ok(Members { parts, next: 0, is_object: bracket == '{' })
    }

    fn tuple(self, length: usize, expected: &dyn Expected) -> Result<Members<'a>, Fault> {
        let members = self.members('[', expected)?;
        if members.parts.len() > length {
            return Err(Fault::invalid_length(members.parts.len(), expected));
        }
        Ok(members)
    }

    /// A word, or an object with one key. Either may be in any letter case.
    fn variant(self, names: &[&'static str]) -> Result<Variant<'a>, Fault> {
        let expected = &"one word";
        let mut members = match self.0.starts_with('{') {
            true => self.members('{', expected)?,
            false => Members { parts: vec![self, Text("null")], next: 0, is_object: true },
        };
        let word = members.take().filter(|_| members.parts.len() == 2);
        let word = word.ok_or_else(|| self.mismatch(expected))?.string(expected)?;
        let name = names.iter().find(|name| name.eq_ignore_ascii_case(word.trim()));
        Ok(Variant(name.map_or(word, |name| Cow::from(*name)), members))
    }
}

/// A list's entries, or an object's keys and values by turns.
struct Split<'a>(Vec<Text<'a>>);

impl<'a> Deserialize<'a> for Split<'a> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Split<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list or an object")
    }

    fn visit_seq<A: de::SeqAccess<'a>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(entry) = list.next_element::<&RawValue>()? {
            self.0.push(Text(entry.get()));
        }
        Ok(self)
    }

    fn visit_map<A: de::MapAccess<'a>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            self.0.extend([Text(key.get()), Text(value.get())]);
        }
        Ok(self)
    }
}

struct Members<'a> {
    parts: Vec<Text<'a>>,
    next: usize,
    is_object: bool,
}

impl<'a> Members<'a> {
    fn take(&mut self) -> Option<Text<'a>> {
        self.parts.get(self.next).copied().inspect(|_| self.next += 1)
    }

    fn value(&mut self) -> Text<'a> {
        self.take().unwrap_or(Text("null"))
    }

    /// Adds the member that was last taken to a fault's path.
    fn blame(&self, mut fault: Fault) -> Fault {
        let last = self.next.saturating_sub(1);
        let step = match self.parts.get(last & !1).filter(|_| self.is_object) {
            Some(key) => format!(".{}", key.0.trim_matches('"')),
            None => format!("[{last}]"),
        };
        fault.0[0].insert_str(0, &step);
        fault
    }

    fn read<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some(text) = self.take() else { return Ok(None) };
        seed.deserialize(text).map(Some).map_err(|fault| self.blame(fault))
    }
}

impl<'a> de::SeqAccess<'a> for Members<'a> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        self.read(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.parts.len() - self.next)
    }
}

impl<'a> de::MapAccess<'a> for Members<'a> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        self.read(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self.value()).map_err(|fault| self.blame(fault))
    }
}

struct Variant<'a>(Cow<'a, str>, Members<'a>);

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Fault;
    type Variant = Members<'a>;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Members<'a>), Fault> {
        Ok((seed.deserialize(StrDeserializer::new(&self.0))?, self.1))
    }
}

impl<'a> de::VariantAccess<'a> for Members<'a> {
    type Error = Fault;

    fn unit_variant(mut self) -> Result<(), Fault> {
        self.value().parse(&"nothing more")
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(mut self, seed: S) -> Result<S::Value, Fault> {
        de::MapAccess::next_value_seed(&mut self, seed)
    }

    fn tuple_variant<V: Visitor<'a>>(mut self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        self.value().deserialize_tuple(length, visitor).map_err(|fault| self.blame(fault))
    }

    fn struct_variant<V: Visitor<'a>>(mut self, _: &[&str], visitor: V) -> Result<V::Value, Fault> {
        self.value().deserialize_map(visitor).map_err(|fault| self.blame(fault))
    }
}

/// Writes methods of `Deserializer` that share a body.
macro_rules! methods {
    ($text:ident, $visitor:ident: $($($name:ident $(($($unused:ty),*))?)|+ => $body:tt)*) => {
        $($(fn $name<V: Visitor<'a>>($text, $($(_: $unused,)*)? $visitor: V) -> Result<V::Value, Fault> $body)+)*
    };
}

impl<'a> Deserializer<'a> for Text<'a> {
    type Error = Fault;

    methods! { self, visitor:
        // What has no fixed shape goes to the parser whole, and so keeps its limit on nesting.
        deserialize_any | deserialize_bytes | deserialize_byte_buf => {
            let mut parser = serde_json::Deserializer::from_str(self.0);
            let value = parser.deserialize_any(visitor).map_err(Fault::custom)?;
            parser.end().map(|()| value).map_err(Fault::custom)
        }
        deserialize_bool => {
            let value = self.parse(&visitor)?;
            visitor.visit_bool(value)
        }
        deserialize_i8 | deserialize_i16 | deserialize_i32 | deserialize_i64 | deserialize_u8 | deserialize_u16
        | deserialize_u32 | deserialize_u64 | deserialize_f32 | deserialize_f64 => {
            let number: Number = self.parse(&visitor)?;
            // Many languages write the whole number 900 as `900.0`.
            let whole = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < 1e15);
            match (number.as_i64().or(whole.map(|whole| whole as i64)), number.as_u64()) {
                (Some(whole), _) => visitor.visit_i64(whole),
                (_, Some(large)) => visitor.visit_u64(large),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            }
        }
        deserialize_char | deserialize_str | deserialize_string | deserialize_identifier => {
            let string = self.string(&visitor)?;
            visitor.visit_str(&string)
        }
        deserialize_option => {
            if self.0 == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
        }
        deserialize_unit | deserialize_unit_struct(&str) => {
            self.parse::<()>(&visitor)?;
            visitor.visit_unit()
        }
        deserialize_ignored_any => { visitor.visit_unit() }
        deserialize_newtype_struct(&str) => { visitor.visit_newtype_struct(self) }
        deserialize_seq => {
            let members = self.members('[', &visitor)?;
            visitor.visit_seq(members)
        }
        deserialize_map | deserialize_struct(&str, &[&str]) => {
            let members = self.members('{', &visitor)?;
            visitor.visit_map(members)
        }
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        let members = self.tuple(length, &visitor)?;
        visitor.visit_seq(members)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        names: &[&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(self.variant(names)?)
    }
}
