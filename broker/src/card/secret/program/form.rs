//! The secret part of an argument.

use std::ops::Range;

use super::table::Form;
use crate::card::secret::shape;
use crate::card::secret::shell::{self, advance, is_inert};

/// The runs to mask in `text`, from `start`. `expands` says that each `$` in it begins a variable.
pub fn secrets(text: &str, start: usize, form: Form, expands: bool) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    // A program that reads several lines takes a secret from each.
    let lines = text[start..].split('\n').flat_map(|line| line.split("\\n"));
    for line in lines.take(if shell::reads_as_command(&text[start..]) && form != Form::Pairs { 1 } else { usize::MAX })
    {
        for value in values(line, form).filter(|value| !is_elsewhere(value)) {
            let start = value.as_ptr().addr() - text.as_ptr().addr();
            let is_command = shell::reads_as_command(value);
            let end = start + if is_command { shell::value_end(value, 0) } else { value.len() };
            let is_variable = |run: &Range<usize>| expands && text[..run.start].trim_end_matches('{').ends_with('$');
            runs.extend(shell::inert_runs(text, start..end).filter(|run| !is_variable(run)));
        }
    }
    runs
}

fn values(line: &str, form: Form) -> impl Iterator<Item = &str> {
    line.split(move |character| form == Form::Pairs && character == ';').filter_map(move |item| match form {
        Form::Whole => Some(item),
        Form::Prefixed(prefix) => item.strip_prefix(prefix),
        Form::Pair | Form::Pairs => after_name(item.trim_start(), '='),
        // Oracle's `user/password@database`.
        Form::Login('/') => after_name(item, '/').map(|rest| rest.rsplit_once('@').map_or(rest, |(secret, _)| secret)),
        Form::Login(separator) => after_name(item, separator).map(|password| {
            let user = &item[..item.len() - password.len() - 1];
            if shape::is_key_as_user(user, password) { user } else { password }
        }),
    })
}

fn after_name(item: &str, separator: char) -> Option<&str> {
    let is_part = |character| character != separator && (is_inert(character) || "$\\{}".contains(character));
    let value = item[advance(item, 0, |_, character| is_part(character))..].strip_prefix(separator)?;
    (!item.starts_with(['@', '.', '{']) && !value.starts_with(' ')).then_some(value)
}

/// Whether a value says where the secret is kept. An address has a rule of its own.
fn is_elsewhere(value: &str) -> bool {
    let file = value.strip_prefix('@');
    value == "-"
        || shape::is_switch(value)
        || shape::is_variable(value)
        || shape::is_path(value)
        || shape::is_url(value)
        || file.is_some_and(|file| file.contains(['.', '/']))
}
