//! Masking a JSON value, in which keys and neighbours say what is secret and what will be run.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::fields::{Rank, rank};
use super::secret::{Masked, Name, is_asset, is_flag, looks_random, mask_argv, may_be_asset, may_be_coin, may_choose};
use super::tree::Node;
use super::words::{Lower, words};

pub struct MaskedValue<'a> {
    pub tree: Node<'a>,
    /// Whether a mask may hide something that decides what the request does.
    pub doubtful: bool,
}

/// `runs` says that any text in the value may be run, whatever its key.
pub fn mask(value: &Value, runs: bool) -> MaskedValue<'_> {
    let mut walk = Walk::default();
    let tree = walk.node(
        value,
        Place { key: "", runs, secret: None, is_inherited: false, is_beside_amount: false, command: None },
    );
    MaskedValue { doubtful: walk.doubtful || walk.runs_a_masked_field(), tree }
}

/// Whether a key names something to run.
pub fn holds_code(key: &str) -> bool {
    matches!(
        Lower::last_of(key).as_str(),
        "command" | "commands" | "cmd" | "argv" | "script" | "run" | "exec" | "shell" | "sql" | "function"
    ) || key == "code"
}

/// Whether a list under this key is the words of one command, or its environment.
pub fn holds_argv(key: &str) -> bool {
    matches!(Lower::last_of(key).as_str(), "argv" | "args" | "arguments" | "command" | "cmd")
}

/// What the keys above a value say of it.
#[derive(Clone, Copy)]
struct Place<'a> {
    key: &'a str,
    runs: bool,
    secret: Option<Name>,
    /// Whether it is secret only because a map that holds it is.
    is_inherited: bool,
    /// Whether an amount is among its siblings, so that a `token` may be what is paid.
    is_beside_amount: bool,
    /// The command among its siblings, whose arguments or input it may be.
    command: Option<&'a str>,
}

impl Place<'_> {
    fn names_an_asset(&self, text: &str) -> bool {
        may_be_asset(ending(self.key)) && (is_asset(text) || (self.is_beside_amount && may_be_coin(text)))
    }

    /// Whether a masked value may choose what the request acts on, as well as it may be a secret.
    fn may_decide(&self, text: &str) -> bool {
        let key = ending(self.key);
        // `TOKEN` is a variable, and `token` an argument.
        let is_argument = key.contains(char::is_lowercase);
        let is_guess = self.is_inherited
            || self.secret == Some(Name::Possible)
            || (is_argument && (may_choose(key) || may_be_asset(key)));
        let is_typed_prose = is_typed(key) && text.contains(char::is_whitespace);
        (is_guess && !looks_random(text)) || (self.is_beside_amount && may_be_asset(key)) || is_typed_prose
    }
}

#[derive(Default)]
struct Walk<'a> {
    doubtful: bool,
    masked_keys: Vec<&'a str>,
    code: Vec<&'a str>,
}

impl<'a> Walk<'a> {
    fn node(&mut self, value: &'a Value, place: Place<'a>) -> Node<'a> {
        match value {
            Value::Null => Node::Null,
            Value::Bool(truth) => Node::Bool(*truth),
            Value::Number(number) if place.secret.is_none() || place.is_inherited => Node::Number(number.as_str()),
            Value::Number(number) => Some(self.text(number.as_str(), place))
                .filter(Node::has_secret)
                .unwrap_or(Node::Number(number.as_str())),
            Value::String(text) => self.text(text, place),
            Value::Array(items) => Node::List(self.items(items, place)),
            Value::Object(map) => self.map(map, place),
        }
    }

    fn text(&mut self, text: &'a str, place: Place<'a>) -> Node<'a> {
        let secret = place.secret.filter(|_| !place.names_an_asset(text));
        let reader = place.command.filter(|_| matches!(place.key, "stdin" | "input"));
        let masked = match (secret, reader) {
            (Some(name), _) => Masked::value(text, name),
            (None, Some(command)) => Masked::input(text, command),
            (None, None) => Masked::text(text),
        };
        if secret.is_some() && masked.has_secret() {
            self.masked_keys.push(place.key);
            self.doubtful |= masked.hides_syntax() || place.may_decide(text);
        } else if place.runs {
            self.code.push(text);
        }
        self.doubtful |= masked.doubtful && (place.runs || reader.is_some() || names_a_target(place.key));
        Node::Text(masked)
    }

    fn items(&mut self, items: &'a [Value], place: Place<'a>) -> Vec<Node<'a>> {
        let has_flag = || items.iter().filter_map(Value::as_str).any(is_flag);
        if place.secret.is_none() && (holds_argv(place.key) || has_flag()) {
            return self.argv(items, place);
        }
        // A header as a pair: `["Authorization", "Basic …"]`.
        if let [Value::String(key), value] = items
            && place.key.is_empty()
            && let Some(name) = name_of(key)
        {
            let value = self.node(value, Place { key, secret: Some(name), ..place });
            return vec![Node::Text(Masked::text(key)), value];
        }
        // Only one text is a command's input, so that a list does not have the command read again for each item.
        let place = Place { command: None, ..place };
        let inner = |item: &Value| if item.is_array() { Place { key: "", ..place } } else { place };
        items.iter().map(|item| self.node(item, inner(item))).collect()
    }

    fn argv(&mut self, items: &'a [Value], place: Place<'a>) -> Vec<Node<'a>> {
        let word =
            |item: &'a Value| item.as_str().or(item.as_number().map(|number| number.as_str())).unwrap_or_default();
        let program = place.command.filter(|command| place.key == "args" && is_plain_path(command));
        let words: Vec<_> = program.into_iter().chain(items.iter().map(word)).collect();
        let mut masked = mask_argv(&words);
        masked.drain(..usize::from(program.is_some()));
        self.doubtful |= masked.iter().any(|word| word.doubtful);
        self.code.extend(words);
        let node = |(item, word): (&'a Value, Masked<'a>)| {
            if item.is_string() || word.has_secret() {
                Node::Text(word)
            } else {
                self.node(item, Place { key: "", ..place })
            }
        };
        items.iter().zip(masked).map(node).collect()
    }

    fn map(&mut self, map: &'a Map<String, Value>, outer: Place<'a>) -> Node<'a> {
        // A variable or a header as a record: `{"name": "API_KEY", "value": "…"}`.
        let record = map.iter().find_map(|(key, value)| {
            let name = value.as_str().filter(|_| matches!(Lower::new(key).as_str(), "name" | "key" | "header"))?;
            Some((name, name_of(name)?))
        });
        let form_field = form_field(map);
        let is_beside_amount = map.keys().any(|key| is_amount(ending(key)));
        let command = ["command", "cmd", "program"].iter().find_map(|key| map.get(*key)?.as_str());
        let mut masked_keys = 0;
        let members = map.iter().map(|(key, value)| {
            let typed = form_field.filter(|name| is_typed(key) && (*name != Name::Possible || record.is_none()));
            let recorded = record.filter(|_| key.eq_ignore_ascii_case("value"));
            let named = typed.map(|name| (key.as_str(), name)).or(recorded).or_else(|| Some((key, name_of(key)?)));
            let inherited = outer.secret.filter(|_| named.is_none() && !describes(key));
            let place = Place {
                key: named.map_or(key, |(name, _)| name),
                runs: outer.runs || holds_code(key),
                secret: named.map(|(_, name)| name).or(inherited),
                is_inherited: inherited.is_some() && !key.eq_ignore_ascii_case("value"),
                is_beside_amount,
                command,
            };
            let mut key = Masked::text(key);
            if key.has_secret() {
                // Two keys that differ only in a secret must stay two keys.
                masked_keys += 1;
                if masked_keys > 1 {
                    key.append(&format!(" #{masked_keys}"));
                }
            }
            (key, self.node(value, place))
        });
        Node::Map(members.collect())
    }

    /// As in `{"command": "$TOKEN", "env": {"TOKEN": "reboot"}}`.
    fn runs_a_masked_field(&self) -> bool {
        if self.masked_keys.is_empty() || self.code.is_empty() {
            return false;
        }
        // The items of a list share their key, which may be long.
        let mut keys = self.masked_keys.clone();
        keys.dedup_by(|next, kept| std::ptr::eq(*next, *kept));
        let keys: HashSet<_> = keys.into_iter().filter(|key| key.len() <= LONGEST_NAME).collect();
        let mut words =
            self.code.iter().flat_map(|code| code.split(|next: char| !next.is_alphanumeric() && next != '_'));
        words.any(|word| keys.contains(word))
    }
}

/// Longer than any variable's name.
const LONGEST_NAME: usize = 256;

fn ending(key: &str) -> &str {
    &key[key.ceil_char_boundary(key.len().saturating_sub(LONGEST_NAME))..]
}

fn name_of(key: &str) -> Option<Name> {
    Name::of(ending(key))
}

/// What a browser tool's arguments say of the field that it types into: `{"element": "Password", "text": "…"}`.
fn form_field(map: &Map<String, Value>) -> Option<Name> {
    let is_form = ["ref", "uid", "target", "selector"].iter().any(|key| map.contains_key(*key));
    map.iter().find_map(|(key, value)| {
        let describes = match Lower::last_of(ending(key)).as_str() {
            "element" | "selector" | "locator" | "xpath" | "label" | "placeholder" | "field" | "target" => true,
            "name" | "description" | "ref" | "id" => is_form,
            "type" => value == "password",
            _ => false,
        };
        Name::of_form_field(value.as_str().filter(|_| describes)?)
    })
}

fn is_plain_path(text: &str) -> bool {
    text.len() <= LONGEST_NAME && !text.contains(char::is_whitespace)
}

fn is_typed(key: &str) -> bool {
    matches!(Lower::new(key).as_str(), "text" | "value" | "keys" | "input")
}

fn is_amount(key: &str) -> bool {
    rank(key) == Rank::Amount || words(key).any(|word| matches!(Lower::new(word).as_str(), "amount" | "chain"))
}

fn names_a_target(key: &str) -> bool {
    rank(ending(key)) == Rank::Target
}

/// Whether a member of a secret map says what the secret is for, and is not itself one.
fn describes(key: &str) -> bool {
    let word = Lower::last_of(key);
    holds_code(key)
        || matches!(
            word.as_str(),
            "name" | "user" | "username" | "email" | "id" | "type" | "kind" | "method" | "action"
        )
        || matches!(word.as_str(), "url" | "uri" | "host" | "domain" | "region" | "path" | "file" | "scope" | "args")
}
