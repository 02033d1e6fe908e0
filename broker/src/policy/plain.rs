//! Whether a text that is spelt as a pattern says is also one plain thing, with no way out hidden in a wildcard.

use std::sync::LazyLock;

use regex::Regex;
use wildmatch::WildMatch;

use super::spellings::{fold, split_scheme};
use crate::card::meaning::has_word;

/// A pattern and a text that it matches, both folded.
struct Pair {
    pattern: String,
    text: String,
}

impl Pair {
    /// Whether the wildcards took in any of these.
    fn adds(&self, marks: &[&str]) -> bool {
        marks.iter().any(|mark| self.text.matches(mark).count() > self.pattern.matches(mark).count())
    }

    fn climbs(&self) -> bool {
        let count = |text: &str| text.split(['/', ' ']).filter(|segment| *segment == "..").count();
        count(&self.text) > count(&self.pattern)
    }

    fn joins_a_command(&self) -> bool {
        self.adds(&[";", "|", "&&", " & ", "`", "$(", "<", ">", "\n"])
    }

    /// Whether another path follows, after a comma or a space.
    fn lists_a_path(&self) -> bool {
        let rooted = |text: &str| text.split(' ').skip(1).filter(|word| word.starts_with(['/', '~', '$'])).count();
        rooted(&self.text) > rooted(&self.pattern)
            || (self.adds(&[","]) && self.text.split(',').skip(1).any(|item| item.contains('/')))
    }
}

/// What the text is taken for depends on the argument's name and on the pattern.
pub fn is_plain(pattern: &str, text: &str, pointer: &str) -> bool {
    let pair = Pair { pattern: fold(pattern), text: fold(text) };
    let is = |words: &[&str]| has_word(pointer, words);
    let escapes =
        if is(&["command", "commands", "cmd", "cmdline", "script", "shell", "code", "args", "argv", "input", "run"]) {
            escapes_a_command(pattern, text)
        } else if is(&["sql", "query", "statement"]) {
            Pair { text: pair.text.trim_end_matches(';').to_owned(), pattern: pair.pattern.clone() }.adds(&[";"])
        } else if is(&["subject", "title", "message", "body", "description", "comment", "summary", "note"]) {
            false
        } else if is_url(&pair.pattern, pointer) {
            !has_its_host(pattern, text)
                || text.contains(char::is_whitespace)
                || pair.adds(&["\n"])
                || pair.text.matches("://").count() > 1
        } else if pair.pattern.contains('@') {
            pair.joins_a_command() || pair.adds(&["@", " ", ",", "\"", "(", "%", "!", ":", "/"])
        } else if pair.pattern.contains('/') {
            pair.joins_a_command() || pair.lists_a_path()
        } else {
            pair.joins_a_command() || pair.adds(&[","])
        };
    !escapes && !pair.climbs() && !text.contains('\0')
}

fn escapes_a_command(pattern: &str, text: &str) -> bool {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"'[^']*'|"[^"$`!]*""#).expect("a pattern"));
    const SYNTAX: &[&str] = &[";", "&", "|", "<", ">", "$", "`", "(", ")", "{", "}", "\n", "'", "\""];
    // A wildcard in a path stands for the rest of that path, and not for more words.
    if pattern.split(' ').any(|word| word.contains('/') && word.contains(['*', '?'])) {
        let pair = Pair { pattern: pattern.to_owned(), text: text.to_owned() };
        return pair.adds(SYNTAX)
            || pair.adds(&[" ", "\t", "\\", "["])
            || ["/.*", "/.?"].iter().any(|dots| text.contains(dots));
    }
    // With an escape or a comment, it takes a parser to tell where a quotation ends. And one that the pattern
    // itself opens may hold a command.
    let text = if text.contains(['\\', '#']) || pattern.contains(['"', '\'']) {
        text.into()
    } else {
        QUOTED.replace_all(text, "x")
    };
    Pair { pattern: pattern.to_owned(), text: text.into_owned() }.adds(SYNTAX)
}

fn is_url(pattern: &str, pointer: &str) -> bool {
    const KEYS: &[&str] =
        &["url", "urls", "uri", "href", "link", "endpoint", "origin", "host", "hosts", "hostname", "domain", "server"];
    const ENDINGS: &[&str] = &["com", "org", "net", "io", "dev", "edu", "gov", "internal", "local", "example"];
    let ending = pattern.split('/').next().and_then(|host| host.rsplit_once('.')).filter(|_| !pattern.contains('@'));
    split_scheme(pattern).0.is_some()
        || has_word(pointer, KEYS)
        || ending.is_some_and(|(_, last)| ENDINGS.contains(&last))
}

/// Whether a URL's own host fits the pattern's, as it does not in `https://evil.test/.example.com/`.
fn has_its_host(pattern: &str, url: &str) -> bool {
    let wanted = split_scheme(pattern).1.split('/').next().unwrap_or_default();
    let host = split_scheme(url).1.split(['/', '?', '#']).next().unwrap_or_default();
    let fits = match wanted.strip_suffix('*').filter(|name| name.ends_with(char::is_alphanumeric)) {
        Some(name) => {
            WildMatch::new(name).matches(host.split(':').next().unwrap_or_default())
                || WildMatch::new(name).matches(host)
        }
        None => WildMatch::new(wanted).matches(host),
    };
    fits && !host.contains(['\\', '%', ',', ';']) && host.matches('@').count() == wanted.matches('@').count()
}
