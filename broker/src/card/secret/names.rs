//! The names of fields, variables, flags and headers that hold secrets.

use crate::card::words::{Lower, split_last, words};

/// What a name says of its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Name {
    /// Chosen by a person, so it can look like anything.
    Password,
    /// Made by a machine. Such names also label paths and addresses, which are not secret.
    Token,
    /// A list of `name=value`.
    Cookie,
    /// A secret only if the value looks like one too.
    Possible,
}

/// How many words may follow the telling one.
const MOST_AFTER: usize = 3;
/// How much of a form field's description is read.
const MOST_DESCRIBING: usize = 24;

impl Name {
    /// The last telling word decides, unless one after it names something else: `DB_PASSWORD_PROD` is a secret,
    /// and `password_file` is not.
    pub fn of(identifier: &str) -> Option<Self> {
        let (mut rest, mut is_variant) = (identifier, true);
        for _ in 0..=MOST_AFTER {
            let (front, word) = split_last(rest);
            let word = word.trim_end_matches(|last: char| last.is_ascii_digit()).trim_start_matches(['-', '_', '.']);
            let lower = Lower::new(word);
            match telling(front, word, identifier.starts_with('-')) {
                Some(name) if is_variant => return Some(name),
                Some(Name::Password) if word == "PASSWORD" && !front.is_empty() => return Some(Self::Password),
                Some(_) => return (!is_everyday(lower.as_str())).then_some(Self::Possible),
                None if front.is_empty() || is_property(lower.as_str()) => return None,
                None => (rest, is_variant) = (front, is_variant && is_variant_word(lower.as_str())),
            }
        }
        None
    }

    /// In a query string, a few more names are often secrets.
    pub fn of_parameter(identifier: &str) -> Option<Self> {
        let is_listed = matches!(
            Lower::new(identifier).as_str(),
            "key" | "code" | "appid" | "signature" | "session" | "sessionid" | "session_id" | "sid" | "hmac" | "ticket"
        );
        Self::of(identifier).or(is_listed.then_some(Self::Possible))
    }

    /// What a form field's label or selector says, such as "Password field" or `input[name=otp]`.
    pub fn of_form_field(description: &str) -> Option<Self> {
        let description = &description[..description.floor_char_boundary(256)];
        let all = description.split(|character: char| !character.is_alphanumeric()).flat_map(words);
        let (mut name, mut before, mut is_named) = (None, "", false);
        for word in all.take(MOST_DESCRIBING) {
            let lower = Lower::new(word.trim_end_matches(|last: char| last.is_ascii_digit()));
            name = match (Lower::new(before).as_str(), lower.as_str()) {
                (_, "for" | "of" | "on" | "in" | "to") if name.is_some() || is_named => break,
                (_, "email" | "username" | "search" | "hint" | "question" | "textarea" | "name")
                    if !matches!(before, "input" | "type") =>
                {
                    is_named = true;
                    None
                }
                (_, "pin" | "ssn" | "2fa" | "mfa") | ("card", "number") => Some(Self::Password),
                ("verification" | "security" | "recovery" | "backup" | "time" | "authentication", "code") => {
                    Some(Self::Password)
                }
                (_, "auth" | "cookie" | "cookies" | "credentials") => name,
                _ if may_be_asset(word) && !is_credential_kind(Lower::new(before).as_str()) => {
                    name.or(Some(Self::Possible))
                }
                _ => telling(before, lower.as_str(), false).or(name),
            };
            before = word;
        }
        name
    }

    /// Whether a word on a command line names a setting or a form field that holds a secret.
    pub fn of_setting(word: &str) -> bool {
        let name = if word.starts_with(['#', '[']) || word.contains([' ', '[']) {
            Self::of_form_field(word)
        } else {
            word.rsplit([':', '/']).next().filter(|name| !name.contains('=')).and_then(Self::of)
        };
        // An alias is a command, whatever it is called.
        name.is_some() && !word.starts_with("alias.")
    }
}

/// Whether the name is as likely to be a currency's as a credential's.
pub fn may_be_asset(identifier: &str) -> bool {
    let (front, last) = split_last(identifier.trim_start_matches('-'));
    matches!(Lower::new(last).as_str(), "token" | "tokens")
        && matches!(
            Lower::last_of(front).as_str(),
            "" | "base"
                | "quote"
                | "input"
                | "output"
                | "in"
                | "out"
                | "source"
                | "src"
                | "destination"
                | "dest"
                | "dst"
                | "target"
                | "payment"
                | "pay"
                | "fee"
                | "gas"
                | "reward"
                | "collateral"
                | "deposit"
                | "stake"
        )
}

/// Whether the name may as well say which secret to act on as hold one.
pub fn may_choose(identifier: &str) -> bool {
    matches!(
        Lower::new(identifier.trim_start_matches('-')).as_str(),
        "secret" | "secrets" | "credential" | "credentials"
    )
}

/// What `word` says by itself, or with the last word of `front`.
fn telling(front: &str, word: &str, is_flag: bool) -> Option<Name> {
    let (last, qualifier) = (Lower::new(word), Lower::last_of(front));
    let (last, qualifier) = (last.as_str(), qualifier.as_str().trim_start_matches(['-', '_', '.']));
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| last.ends_with(ending));
    let is_variable = !word.bytes().any(|byte| byte.is_ascii_lowercase());
    // The words of `DBPASS` and `apikey` are run together.
    let before = |ending: &str| last.strip_suffix(ending).map(|start| if start.is_empty() { qualifier } else { start });
    Some(match last {
        // Switches that take no value: the next word is an operand.
        _ if is_flag && matches!(qualifier, "no" | "ask" | "with" | "prompt") => return None,
        "1password" | "oldpwd" => return None,
        "passcode" | "passwords" | "bearer" | "authorization" | "mnemonic" | "psk" => Name::Password,
        "otp" | "totp" | "cvv" | "cvc" => Name::Password,
        "pwd" | "auth" | "jwt" | "sig" | "secrets" | "credential" | "credentials" | "creds" => Name::Token,
        "masterauth" | "basicauth" | "phpsessid" | "jsessionid" => Name::Token,
        "cookie" | "cookies" => Name::Cookie,
        "pat" if matches!(qualifier, "gh" | "github" | "gitlab" | "git" | "ado" | "azure" | "devops") => Name::Token,
        "pat" if is_variable || !qualifier.is_empty() => Name::Possible,
        "salt" | "pepper" | "session" | "seed" if is_variable && !qualifier.is_empty() => Name::Possible,
        "tokens" if is_credential_kind(qualifier) => Name::Token,
        "login" if qualifier.ends_with("sonar") => Name::Token,
        "signature" if matches!(qualifier, "amz" | "goog") => Name::Token,
        "phrase" if matches!(qualifier, "pass" | "seed" | "recovery" | "secret") => Name::Password,
        "pin" if matches!(qualifier, "card" | "user" | "sim" | "security") => Name::Password,
        _ if ends_with(&["password", "passwd", "passphrase"]) => Name::Password,
        _ if before("pass").is_some_and(|start| !is_other_pass(start)) || ends_with(&["pw", "pwd"]) => Name::Password,
        _ if before("token").is_some_and(|start| !is_other_token(start)) || ends_with(&["secret"]) => Name::Token,
        "key" | "keys" if is_secret_key(qualifier, word == "KEY") => Name::Token,
        _ if before("key").is_some_and(|start| is_secret_key(start, false)) => Name::Token,
        _ if ends_with(&["apikey", "accesskey", "secretkey", "privatekey"]) => Name::Token,
        _ if is_variable && ["password", "apikey", "secretkey"].iter().any(|part| last.contains(part)) => {
            Name::Possible
        }
        _ => return None,
    })
}

/// Most keys are not secret, except in the environment, where most are.
fn is_secret_key(qualifier: &str, is_variable: bool) -> bool {
    match qualifier {
        "api" | "access" | "secret" | "private" | "signing" | "encryption" | "master" | "license" | "ssh" | "auth"
        | "account" | "app" | "client" | "service" | "subscription" | "admin" | "deploy" | "shared" | "priv"
        | "application" | "functions" | "consumer" | "hmac" | "preshared" => true,
        "" | "public" | "primary" | "foreign" | "sort" | "partition" | "cache" | "idempotency" | "object" | "s3"
        | "project" | "issue" => false,
        _ => is_variable,
    }
}

fn is_credential_kind(word: &str) -> bool {
    matches!(word, "access" | "api" | "auth" | "refresh" | "bearer" | "secret")
}

/// `BYPASS`, `first_pass`
fn is_other_pass(start: &str) -> bool {
    matches!(start, "com" | "encom" | "sur" | "tres" | "over" | "under" | "multi" | "low" | "high" | "band")
        || matches!(start, "first" | "second" | "single" | "two" | "render" | "boarding" | "must" | "last" | "go")
        || matches!(start, "fastcgi" | "uwsgi" | "grpc")
        || start.ends_with("ask")
        || start.ends_with("by")
}

/// Places in a listing, parts of a text, and currencies.
fn is_other_token(start: &str) -> bool {
    matches!(start, "page" | "next" | "prev" | "previous" | "continuation" | "continue" | "pagination" | "paging")
        || matches!(
            start,
            "cursor" | "sync" | "delta" | "skip" | "start" | "starting" | "resume" | "forward" | "backward"
        )
        || matches!(start, "nextpage" | "idempotency" | "max" | "stop" | "eos" | "bos" | "pad" | "unk" | "design")
        || matches!(start, "from" | "to" | "sell" | "buy")
}

/// Telling words that begin many names of other things, such as `auth_backend` and `cookie_domain`.
fn is_everyday(word: &str) -> bool {
    matches!(word, "auth" | "authorization" | "cookie" | "cookies" | "sig" | "pwd" | "jwt" | "session" | "seed" | "otp")
}

/// Words that say which of several secrets it is, or how it is written.
fn is_variant_word(word: &str) -> bool {
    matches!(word, "" | "value" | "string" | "base" | "b" | "hex" | "hash" | "raw" | "plain" | "plaintext" | "text")
        || matches!(
            word,
            "confirmation" | "confirm" | "again" | "old" | "new" | "current" | "v" | "primary" | "secondary"
        )
        || matches!(word, "prod" | "production" | "staging" | "stage" | "dev" | "development" | "test" | "live" | "qa")
        || matches!(word, "local" | "ci" | "admin" | "root" | "db" | "ro" | "rw" | "readonly" | "backup" | "replica")
}

/// Words that name something about a secret, or something that is not one.
fn is_property(word: &str) -> bool {
    matches!(word, "file" | "path" | "dir" | "url" | "uri" | "endpoint" | "host" | "command" | "cmd" | "helper" | "env")
        || matches!(
            word,
            "name" | "names" | "id" | "ids" | "arn" | "ref" | "version" | "type" | "kind" | "user" | "header"
        )
        || matches!(word, "count" | "length" | "limit" | "size" | "ttl" | "expiry" | "expires" | "timeout" | "lifetime")
        || matches!(
            word,
            "policy" | "provider" | "method" | "mode" | "algorithm" | "format" | "scope" | "prefix" | "hint"
        )
        || matches!(
            word,
            "address" | "contract" | "mint" | "symbol" | "amount" | "account" | "in" | "out" | "stdin" | "fd"
        )
        || matches!(word, "program" | "script" | "exec" | "eval" | "bin" | "hook" | "server" | "domain" | "source")
        || matches!(word, "at" | "date" | "region" | "project" | "field" | "selector" | "hasher" | "encoder" | "store")
}
