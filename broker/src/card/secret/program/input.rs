//! What a command is given to read, where the text says so.

use super::call::{Argument, leaders, program_name};
use super::split::Command;
use super::table::Form;
use super::word::Word;
use crate::card::secret::Name;

/// A password and its confirmations. More commands than this are not kept.
const LONGEST_GROUP: usize = 4;

/// The commands before the current one that may feed it.
#[derive(Default)]
pub struct Pipe<'a> {
    sources: Vec<Command<'a>>,
    is_open: bool,
}

impl<'a> Pipe<'a> {
    pub fn push(&mut self, command: Command<'a>) {
        // As in `(echo a; echo b) | passwd`.
        let ends_group = command.words.iter().all(|word| word.text == "}");
        if self.is_open || self.sources.len() == LONGEST_GROUP || (command.is_piped && !ends_group) {
            self.sources.clear();
        }
        self.is_open = command.is_piped;
        if printed(&command).is_some() {
            self.sources.push(command);
        } else if !ends_group {
            self.sources.clear();
        }
    }

    /// The words that `command` reads, each with the form that a secret of this `form` takes in it.
    pub fn input<'c>(&'c self, command: &'c Command<'a>, form: Form) -> Vec<(Argument<'c, 'a>, Form)> {
        let sources = self.sources.iter().filter(|_| self.is_open).filter_map(printed);
        let piped = sources.flat_map(|(format, words)| match words {
            // `printf 'me:%s' x`
            [.., last] if format.contains(":%") => vec![(last, Form::Whole)],
            _ => words.iter().map(|word| (word, form)).collect(),
        });
        let is_answer = |word: &Word<'_>| matches!(&*word.text, "y" | "Y" | "yes" | "YES" | "n" | "no");
        let words = command.input.iter().map(|word| (word, form)).chain(piped).filter(|(word, _)| !is_answer(word));
        words.map(|(word, form)| (Argument { word, start: 0, is_sure: word.is_plain }, form)).collect()
    }
}

/// The one word that a command writes to a file named for a secret, as in `echo x > password.txt`.
pub fn saved<'c, 'a>(command: &'c Command<'a>) -> Option<Argument<'c, 'a>> {
    let (file, (_, [word])) = (command.file.as_ref()?.text.rsplit('/').next()?, printed(command)?) else { return None };
    let is_secret = Name::of(file.trim_end_matches(".txt")).is_some_and(|name| name != Name::Possible);
    // A line of `.pgpass` is `host:port:database:user:password`.
    let start = if file == ".pgpass" { word.text.match_indices(':').nth(3)?.0 + 1 } else { 0 };
    let is_setting = word.text.trim_end_matches('=').contains(['=', ' ']);
    (is_secret && !is_setting).then_some(Argument { word, start, is_sure: false })
}

/// The format, if there is one, and the words that a command prints.
fn printed<'c, 'a>(command: &'c Command<'a>) -> Option<(&'c str, &'c [Word<'a>])> {
    let (program, args) = command.words[*leaders(&command.words).last()?..].split_first()?;
    let is_flag = |word: &&Word<'_>| matches!(&*word.text, "-n" | "-e" | "-ne" | "-en" | "--");
    match (program_name(&program.text)?, &args[args.iter().take_while(is_flag).count()..]) {
        ("printf", [format, words @ ..]) if !words.is_empty() => Some((&format.text, words)),
        ("echo" | "printf" | "yes", words) => Some(("", words)),
        ("cat", _) => Some(("", command.input.as_slice())),
        _ => None,
    }
}
