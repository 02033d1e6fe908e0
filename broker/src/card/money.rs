//! Amounts that are counted in a currency's smallest unit.

use iso_currency::Currency;

use super::words::words;

/// How a key ends when its number counts the smallest unit, and what to call that unit.
const UNITS: &[(&[&str], &str)] = &[
    (&["cents"], "cents"),
    (&["minor"], "minor units"),
    (&["minor", "unit"], "minor units"),
    (&["minor", "units"], "minor units"),
    (&["subunits"], "minor units"),
];

/// How a key ends when it names a currency.
const CURRENCIES: &[&[&str]] = &[
    &["iso", "currency", "code"],
    &["currency", "iso", "code"],
    &["currency", "code"],
    &["currency", "iso"],
    &["currency"],
    &["ccy"],
];

/// A longer key is not read, which bounds the work for each amount.
const LONGEST_KEY: usize = 64;

/// A key such as `feeInCents`, which counts the smallest unit.
pub struct MinorKey<'a> {
    /// The words that say what the amount is for.
    pub subject: Vec<&'a str>,
    pub unit: &'static str,
    /// How many words follow the subject.
    pub unit_words: usize,
}

impl<'a> MinorKey<'a> {
    pub fn parse(key: &'a str) -> Option<Self> {
        let all = short_words(key)?;
        let (subject, unit) = UNITS.iter().find_map(|(ending, unit)| Some((strip_ending(&all, ending)?, *unit)))?;
        let subject = strip_ending(subject, &["in"]).unwrap_or(subject);
        // A lone `minor` is part of a version.
        let is_amount = !subject.is_empty() || all.len() > 1 || unit == "cents";
        (is_amount && strip_ending(subject, &["version"]).is_none()).then(|| Self {
            subject: subject.to_vec(),
            unit,
            unit_words: all.len() - subject.len(),
        })
    }

    /// Worked on the digits, since no float or machine integer holds every amount.
    /// A cent is a hundredth unless a currency says otherwise. In any other case of doubt the number is not divided.
    pub fn format(&self, number: &str, currency: Option<&str>) -> Option<String> {
        let (sign, digits) = number.strip_prefix('-').map_or(("", number), |digits| ("-", digits));
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let plain_cents = (currency.is_none() && self.unit == "cents").then_some(("", 2));
        let Some((code, places)) = currency.and_then(iso).or(plain_cents) else {
            return Some(format!("{sign}{} {}", grouped(digits), self.unit));
        };
        let padded = format!("{digits:0>width$}", width = places + 1);
        let (whole, fraction) = padded.split_at(padded.len() - places);
        let point = if places == 0 { "" } else { "." };
        Some(format!("{sign}{}{point}{fraction} {code}", grouped(whole)).trim_end().to_owned())
    }
}

/// The currency that an amount's siblings name for it. `feeCurrency` comes before `currency` for `feeCents`, and
/// says nothing of `taxCents`. Siblings that disagree name one that is unknown.
pub fn currency<'a>(key: &str, siblings: impl IntoIterator<Item = (&'a str, &'a str)>) -> Option<&'a str> {
    let subject = MinorKey::parse(key)?.subject;
    let mut named = Vec::new();
    for (key, code) in siblings {
        let Some(all) = short_words(key) else { continue };
        if let Some(prefix) = CURRENCIES.iter().find_map(|ending| strip_ending(&all, ending))
            && subject.get(..prefix.len()).is_some_and(|start| same_words(start, prefix))
        {
            named.push((prefix.len(), code));
        }
    }
    let (closest, code) = *named.iter().max_by_key(|(words, _)| *words)?;
    let agree = named.iter().all(|(words, other)| *words < closest || other.eq_ignore_ascii_case(code));
    Some(if agree { code } else { "" })
}

/// The code and decimal places of a currency, from its letters or its number in ISO 4217.
fn iso(code: &str) -> Option<(&'static str, usize)> {
    let code = Some(code.trim()).filter(|code| code.len() <= 3)?;
    let currency = match code.parse() {
        Ok(number) => Currency::from_numeric(number),
        Err(_) => Currency::from_code(&code.to_ascii_uppercase()),
    }?;
    Some((currency.code(), currency.exponent()?.into()))
}

fn grouped(digits: &str) -> String {
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

fn short_words(key: &str) -> Option<Vec<&str>> {
    (key.len() <= LONGEST_KEY).then(|| words(key).collect())
}

fn strip_ending<'s, 'a>(all: &'s [&'a str], ending: &[&str]) -> Option<&'s [&'a str]> {
    let (front, last) = all.split_at_checked(all.len().checked_sub(ending.len())?)?;
    same_words(last, ending).then_some(front)
}

fn same_words(some: &[&str], others: &[&str]) -> bool {
    some.iter().zip(others).all(|(one, other)| one.eq_ignore_ascii_case(other))
}
