//! Any text as the commands that a shell would find in it.
//!
//! A parser would refuse the prose, YAML and half-written scripts in which commands also stand. This reads them
//! all, and once it has met syntax that it does not follow, no later word is plain.

use std::mem::take;

use super::word::Word;
use crate::card::secret::shell::advance;

// These bound memory and look-ahead. Past them a command is read in parts.
const MOST_WORDS: usize = 4096;
const DEEPEST: usize = 8;
const LONGEST_DOCUMENT: usize = 1024;

#[derive(Default)]
pub struct Command<'a> {
    /// Without redirections.
    pub words: Vec<Word<'a>>,
    /// Its here-string or here-document.
    pub input: Option<Word<'a>>,
    /// The first file that it is redirected to or from.
    pub file: Option<Word<'a>>,
    /// Whether the next command reads its output.
    pub is_piped: bool,
    /// Whether a word so far may expand to several or none, which moves those after it.
    is_shifted: bool,
    delimiter: Option<Word<'a>>,
}

/// What the next word is for.
#[derive(Default)]
enum Role {
    #[default]
    Argument,
    File,
    Input,
    Delimiter,
}

struct Splitter<'a, F> {
    text: &'a str,
    at: usize,
    is_plain: bool,
    /// Where the comment that is being read ends.
    comment_end: usize,
    role: Role,
    command: Command<'a>,
    /// The commands that a substitution interrupted, and the byte that resumes each.
    outer: Vec<(u8, Command<'a>)>,
    visit: F,
}

/// Calls `visit` with each command. `is_plain` says that a shell is known to run the text.
pub fn commands<'a>(text: &'a str, is_plain: bool, visit: impl FnMut(Command<'a>)) {
    let (role, command, outer) = Default::default();
    let mut splitter = Splitter { text, at: 0, is_plain, comment_end: 0, role, command, outer, visit };
    while splitter.at < text.len() {
        splitter.step();
    }
    splitter.end_command();
    while let Some((_, command)) = splitter.outer.pop() {
        (splitter.visit)(command);
    }
}

impl<'a, F: FnMut(Command<'a>)> Splitter<'a, F> {
    fn step(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += match rest {
            [b' ' | b'\t' | b'\r', ..] => 1,
            [b'\\', b'\n', ..] => 2,
            [b'<', b'<', b'<', ..] => self.expect(Role::Input, 3),
            [b'<', b'<', b'-', ..] => self.expect(Role::Delimiter, 3),
            [b'<', b'<', ..] => self.expect(Role::Delimiter, 2),
            [b'>' | b'<', b'&' | b'|', ..] | [b'&', b'>', ..] => self.expect(Role::File, 2),
            [b'>' | b'<', ..] | [b'0'..=b'9', b'>' | b'<', ..] => self.expect(Role::File, 1),
            [byte @ (b'(' | b')' | b'`'), ..] => self.nest(*byte),
            [b'|', b'|', ..] => self.separate(false, 2),
            // A pipe may be followed by a new line.
            [b'\n', ..] if self.command.words.is_empty() => 1,
            [byte @ (b'|' | b';' | b'&' | b'\n'), ..] => self.separate(*byte == b'|', 1),
            _ => self.word(),
        };
    }

    fn expect(&mut self, role: Role, width: usize) -> usize {
        self.role = role;
        width
    }

    fn separate(&mut self, is_piped: bool, width: usize) -> usize {
        self.command.is_piped = is_piped;
        self.end_command();
        width
    }

    fn nest(&mut self, byte: u8) -> usize {
        self.is_plain = false;
        if let Some((_, outer)) = self.outer.pop_if(|(closer, _)| *closer == byte) {
            self.end_command();
            self.command = outer;
        } else if byte != b')' && self.outer.len() < DEEPEST {
            self.outer.push((if byte == b'(' { b')' } else { byte }, take(&mut self.command)));
            self.role = Role::Argument;
        } else {
            self.end_command();
        }
        1
    }

    fn end_command(&mut self) {
        let mut command = take(&mut self.command);
        if let Some(delimiter) = command.delimiter.take() {
            command.input = self.document(&delimiter);
            self.is_plain = false;
        }
        // After these, a program's name may stand for anything.
        self.is_plain &= !command.words.iter().any(|word| matches!(&*word.text, "alias" | "function" | "hash"));
        self.role = Role::Argument;
        if !command.words.is_empty() || command.is_piped {
            (self.visit)(command);
        }
    }

    /// The lines from the next one up to `delimiter`.
    fn document(&self, delimiter: &Word<'_>) -> Option<Word<'a>> {
        let rest = self.text[self.at..].strip_prefix('\n')?;
        let mut length = 0;
        for line in rest[..rest.floor_char_boundary(LONGEST_DOCUMENT)].split_inclusive('\n') {
            if line.trim() == delimiter.text {
                return Some(Word::document(self.at + 1, &rest[..length], delimiter.is_plain));
            }
            length += line.len();
        }
        None
    }

    fn word(&mut self) -> usize {
        let (text, start) = (self.text, self.at);
        if text[start..].starts_with('#') && start >= self.comment_end {
            self.comment_end = advance(text, start, |_, character| character != '\n');
        }
        // A quote in a comment ends with its line.
        let text = if start < self.comment_end { &text[..self.comment_end] } else { text };
        let (mut quote, mut is_escaped, mut expands) = (None, false, false);
        let end = advance(text, start, |at, character| {
            match (quote, character) {
                _ if take(&mut is_escaped) => {}
                (Some(open), _) if open == character => quote = None,
                (Some('\''), _) => {}
                (_, '\\') => is_escaped = true,
                (None, ' ' | '\t' | '\r' | '\n' | ';' | '&' | '|' | '<' | '>' | '(' | ')' | '`') => return false,
                (_, '$' | '`') => {
                    expands = true;
                    self.is_plain &= is_simple_variable(&text[at..]);
                    self.command.is_shifted |= quote.is_none();
                }
                (None, '\'') if is_apostrophe(text, at) => self.is_plain &= at < self.comment_end,
                (None, '\'' | '"') => quote = Some(character),
                // A pattern that begins with a folder expands to no flag.
                (None, '*' | '?' | '[') if !self.command.is_shifted && is_in_folder(&text[start..at]) => {}
                (None, '{' | '*' | '?' | '[') => self.command.is_shifted = true,
                _ => {}
            }
            true
        });
        let word = Word::new(start, &text[start..end], expands, self.is_plain && !self.command.is_shifted);
        match take(&mut self.role) {
            Role::Argument => self.command.words.push(word),
            Role::Input => self.command.input = Some(word),
            Role::Delimiter => self.command.delimiter = Some(word),
            Role::File => self.command.file = self.command.file.take().or(Some(word)),
        }
        if self.command.words.len() == MOST_WORDS {
            self.is_plain = false;
            self.end_command();
        }
        end - start
    }
}

/// `$NAME` or `${NAME}`, in which no quote or separator can hide.
fn is_simple_variable(text: &str) -> bool {
    match text.as_bytes() {
        [b'$', b'{', ..] => text
            [advance(text, 2, |_, character| character.is_ascii_alphanumeric() || character == '_')..]
            .starts_with('}'),
        [b'$', b'(' | b'\'' | b'[', ..] | [b'`', ..] => false,
        _ => true,
    }
}

/// As in "don't", which must not turn the quotes of later lines inside out.
fn is_apostrophe(text: &str, at: usize) -> bool {
    let letters = advance(text, at + 1, |_, character| character.is_ascii_lowercase());
    text[..at].ends_with(char::is_alphabetic)
        && matches!(&text[at + 1..letters], "s" | "t" | "d" | "m" | "ll" | "re" | "ve")
        && text[letters..].starts_with(char::is_whitespace)
}

fn is_in_folder(start: &str) -> bool {
    !start.starts_with('-') && start.bytes().take(64).any(|byte| byte == b'/')
}
