//! JSON that can be read only one way.

use std::cell::Cell;
use std::{fmt, ops};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const MAX_DEPTH: usize = 64;

/// A value takes some fifty times as many bytes in memory as the shortest does in text.
const MAX_VALUES: usize = 1 << 19;

/// serde_json passes a number that fits no machine type as a map with a key under this prefix,
/// and would take an object with such a key for one.
const RESERVED_PREFIX: &str = "$serde_json::private::";

/// A JSON value that had no duplicate key, with its key order and every digit kept.
///
/// Two parsers may pick different duplicates, and then what was shown is not what runs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, utoipa::ToSchema)]
#[schema(value_type = Value)]
pub struct Json(pub Value);

impl Json {
    /// Reads a whole document, with or without a byte order mark.
    pub fn parse(bytes: &[u8]) -> serde_json::Result<Self> {
        let mut reader = serde_json::Deserializer::from_slice(Self::without_mark(bytes));
        let value = Strict { depth: 0, values: &Cell::new(0) }.deserialize(&mut reader)?;
        reader.end().map(|()| Self(value))
    }

    pub fn without_mark(bytes: &[u8]) -> &[u8] {
        bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
    }
}

impl ops::Deref for Json {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

/// Reads a member of a body, which is therefore one level down already.
impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Strict { depth: 1, values: &Cell::new(0) }.deserialize(deserializer).map(Self)
    }
}

#[derive(Clone, Copy)]
struct Strict<'a> {
    depth: usize,
    values: &'a Cell<usize>,
}

impl Strict<'_> {
    fn inside<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom(format_args!("it is more than {MAX_DEPTH} levels deep")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Strict<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.values.replace(self.values.get() + 1) == MAX_VALUES {
            return Err(de::Error::custom(format_args!("it holds more than {MAX_VALUES} values; split it up")));
        }
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Strict<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    visit_scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let inside = self.inside()?;
        std::iter::from_fn(|| items.next_element_seed(inside).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(key) = members.next_key::<String>()? {
            if key.starts_with(RESERVED_PREFIX) {
                return members.next_value_seed(Digits);
            }
            if object.contains_key(&key) {
                return Err(de::Error::custom(format_args!("it has the duplicate key {key:.80?}")));
            }
            object.insert(key, members.next_value_seed(self.inside()?)?);
        }
        self.inside().map(|_| Value::Object(object))
    }
}

/// The digits of a number. serde_json hands those over owned, and a string of the document never,
/// which tells a real number from an object that imitates one.
struct Digits;

impl<'de> DeserializeSeed<'de> for Digits {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl Visitor<'_> for Digits {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no key that begins with {RESERVED_PREFIX}")
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<Value, E> {
        Err(E::invalid_type(de::Unexpected::Map, &self))
    }

    fn visit_string<E: de::Error>(self, digits: String) -> Result<Value, E> {
        digits.parse().map(Value::Number).map_err(E::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, String> {
        Json::parse(text.as_bytes()).map(|json| json.to_string()).map_err(|error| error.to_string())
    }

    #[test]
    fn digits_and_key_order_are_kept() {
        let text = r#"{"z":9007199254740993,"a":[0.10000000000000000001,1.50,123456789012345678901234567890]}"#;
        assert_eq!(read(text).as_deref(), Ok(text));
    }

    #[test]
    fn a_duplicate_key_is_refused_however_it_is_spelt() {
        assert!(read(r#"[{"to":1,"t\u006f":2}]"#).unwrap_err().contains(r#"duplicate key "to""#));
    }

    #[test]
    fn an_object_cannot_pass_for_a_number() {
        for key in ["Number", "RawValue"] {
            assert!(read(&format!(r#"{{"$serde_json::private::{key}":"1"}}"#)).is_err());
            assert!(read(&format!(r#"{{"$serde_json::private::{key}":"\u0031"}}"#)).is_err());
        }
    }

    #[test]
    fn sixty_four_levels_are_read_and_no_more() {
        let nested = |levels, inner| format!("{}{inner}{}", "[".repeat(levels), "]".repeat(levels));
        assert!(read(&nested(64, "1.5")).is_ok());
        assert!(read(&nested(64, "{}")).unwrap_err().contains("64 levels"));
        assert!(read(&nested(65, "")).unwrap_err().contains("64 levels"));
    }
}
