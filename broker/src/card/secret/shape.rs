//! What a value looks like, whatever it is called.

use crate::card::words::words;

/// Whether it has a long stretch of letters and digits that no person would choose as a name.
pub fn looks_random(text: &str) -> bool {
    stretches(text).any(|stretch| stretch.len() >= 12 && is_mixed(stretch))
}

/// Whether it looks more like a password than like a word or a file name.
pub fn looks_chosen(text: &str) -> bool {
    looks_random(text) || (text.len() >= 6 && is_mixed(text) && !text.trim_end_matches('.').contains(['.', '/']))
}

/// Whether it is worth masking under a name that only hints at a secret. `PROJ-123` and `user_42` are ids.
pub fn looks_secret(text: &str) -> bool {
    !text.contains(char::is_whitespace)
        && !is_asset(text)
        && looks_chosen(text)
        && stretches(text).any(|stretch| stretch.len() >= 4 && is_mixed(stretch))
}

/// Some services take a key as a login's user, with an empty or a fixed password.
pub fn is_key_as_user(user: &str, password: &str) -> bool {
    matches!(password, "" | "x" | "X" | "x-oauth-basic" | "api_token")
        && looks_random(user)
        && !user.contains(['.', '@'])
}

/// A ticker such as `USDC`, `stETH` or `USDC.e`, or a contract's address. Neither is a credential.
pub fn is_asset(text: &str) -> bool {
    let ticker = text.trim_start_matches(|first: char| first.is_ascii_lowercase() || first == '$');
    let prefix = text.len() - ticker.len();
    let ticker = ticker.strip_suffix(".e").or(ticker.strip_suffix(['e', 'c'])).unwrap_or(ticker);
    let capitals = ticker.bytes().filter(u8::is_ascii_uppercase).count();
    let digits = ticker.bytes().filter(u8::is_ascii_digit).count();
    let is_address = |hex: &str| hex.len() == 40 && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
    (prefix <= 3 && (2..=7).contains(&capitals) && digits <= 1 && capitals + digits == ticker.len())
        || text.strip_prefix("0x").is_some_and(is_address)
}

/// A word, or an address on Solana: a currency where an amount stands beside it, and anything elsewhere.
pub fn may_be_coin(text: &str) -> bool {
    let is_base58 = |byte: u8| byte.is_ascii_alphanumeric() && !b"0OIl".contains(&byte);
    (text.len() <= 10 && text.bytes().all(|byte| byte.is_ascii_alphabetic()))
        || (matches!(text.len(), 43 | 44) && text.bytes().all(is_base58))
}

/// Whether it is a name that a person made of words, such as `Customer-Portal-v2` or `CustomerPortal2024`.
pub fn is_words(text: &str) -> bool {
    let mut found = 0;
    for part in stretches(text) {
        let letters = part.trim_end_matches(|last: char| last.is_ascii_digit());
        let (count, is_spelt) = (words(letters).count(), letters.bytes().all(|byte| byte.is_ascii_alphabetic()));
        let is_word = |word: &str| word.len() < 16 && (count == 1 || is_pronounceable(word) || is_acronym(word));
        if is_spelt
            && letters.len() >= (4 * count).max(4) - 1
            && part.len() - letters.len() <= 4
            && words(letters).all(is_word)
        {
            found += count;
        } else if part.len() > if part.contains(char::is_uppercase) { 4 } else { 8 } {
            // Too long for a version, a date or a short hash.
            return false;
        }
    }
    found >= 2
}

fn is_pronounceable(word: &str) -> bool {
    let mut consonants = word.split(|letter| "aeiouyAEIOUY".contains(letter));
    word.ends_with(char::is_lowercase) && consonants.clone().count() > 1 && consonants.all(|run| run.len() <= 3)
}

fn is_acronym(word: &str) -> bool {
    matches!(word, "API" | "SDK" | "UI" | "UX" | "AI" | "ML" | "DB" | "CLI" | "CRM" | "AWS" | "HTTP" | "SQL" | "ID")
}

fn stretches(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_alphanumeric())
}

fn is_mixed(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit()) && text.bytes().any(|byte| byte.is_ascii_alphabetic())
}

/// One base64 value in 64 begins with a slash, and is still no path.
pub fn is_path(text: &str) -> bool {
    let is_base64 = || {
        text.bytes().all(is_base64_byte)
            && stretches(text).any(|part| looks_random(part) && part.bytes().any(|byte| byte.is_ascii_uppercase()))
    };
    matches!(text, "~" | "." | "..")
        || ["./", "../", "~/"].iter().any(|start| text.starts_with(start))
        || (text.starts_with('/') && !is_base64())
}

pub fn is_base64_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=')
}

/// Whether it begins with something like `example.com`.
pub fn is_host(text: &str) -> bool {
    let is_part = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b".-".contains(byte);
    let host = &text[..text.bytes().take_while(is_part).count()];
    host.rsplit_once('.').is_some_and(|(_, last)| last.len() >= 2 && last.bytes().all(|byte| byte.is_ascii_lowercase()))
}

pub fn is_url(text: &str) -> bool {
    let scheme = text.bytes().take(16).take_while(u8::is_ascii_alphanumeric).count();
    scheme > 0 && text[scheme..].starts_with("://")
}

/// `file:name` or `env:NAME`, as OpenSSL and others name where a secret is kept.
pub fn is_source(text: &str) -> bool {
    ["file:", "env:", "fd:"].iter().any(|source| text.starts_with(source))
}

/// `$NAME` or `${NAME}`: it says where the secret is kept.
pub fn is_variable(text: &str) -> bool {
    let braced = text.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    braced.or(text.strip_prefix('$')).is_some_and(|name| {
        name.starts_with(|first: char| first.is_ascii_uppercase())
            && name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'))
    })
}

pub fn is_switch(text: &str) -> bool {
    ["true", "false", "null", "none", "yes", "no"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Words that follow a secret's name in source code, and are no secret.
pub fn is_keyword(text: &str) -> bool {
    matches!(text, "nil" | "undefined" | "string" | "String" | "str" | "await" | "new" | "required" | "optional")
}

/// The length of a leading `Bearer ` or the like, which is worth showing.
pub fn scheme_len(text: &str) -> usize {
    const SCHEMES: [&str; 10] =
        ["basic ", "bearer ", "token ", "bot ", "apikey ", "api-key ", "key ", "oauth ", "negotiate ", "ssws "];
    let begins = |scheme: &&str| {
        text.len() > scheme.len() && text.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    };
    SCHEMES.into_iter().find(begins).map_or(0, str::len)
}
