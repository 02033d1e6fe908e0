//! Secrets that are known by their place among a program's arguments, or in its input.

mod call;
mod form;
mod input;
mod split;
mod table;
mod word;

use std::collections::HashMap;
use std::sync::LazyLock;

use self::call::{Argument, Call, is_one_of, leaders, program_name};
use self::input::Pipe;
use self::split::Command;
use self::table::{Form, IGNORE_INPUT, Place, RUN_NOTHING, USAGES, Usage};

use super::{Findings, shape, shell};

// Each level of quotes and each program is one more pass over a command.
const DEEPEST: usize = 4;
const MOST_PROGRAMS: usize = 6;

static BY_PROGRAM: LazyLock<HashMap<&str, Vec<&Usage>>> = LazyLock::new(|| {
    let mut usages = HashMap::<_, Vec<_>>::new();
    for usage in USAGES {
        for program in usage.0.split(' ').take(1).flat_map(|programs| programs.split('|')) {
            usages.entry(program).or_default().push(usage);
        }
    }
    usages
});

pub fn find(text: &str) -> Findings {
    if text.contains([' ', '\t']) { script(text, true, 0) } else { Findings::default() }
}

fn script(text: &str, is_plain: bool, depth: usize) -> Findings {
    let (mut found, mut pipe) = (Findings::default(), Pipe::default());
    split::commands(text, is_plain, |command| {
        let leaders = leaders(&command.words);
        read_programs(&command, &leaders, &pipe, &mut found);
        if let Some(argument) = input::saved(&command) {
            // The file may be run later.
            mask(&argument, Form::Whole, false, false, &mut found);
        }
        if depth < DEEPEST {
            read_quoted(&command, &leaders, depth, &mut found);
        }
        pipe.push(command);
    });
    found.tidy();
    found
}

/// A program counts wherever it stands, as after `docker exec db`, but only one that leads is surely run.
fn read_programs<'a>(command: &Command<'a>, leaders: &[usize], pipe: &Pipe<'a>, found: &mut Findings) {
    let words = &command.words;
    let last = leaders.last().copied();
    let runs_nothing = last.filter(|&at| shell::destroys(&words[at].text) || is_one_of(RUN_NOTHING, &words[at].text));
    let (mut seen, mut subcommand_end) = (Vec::new(), 0);
    for (at, word) in words.iter().enumerate().take(runs_nothing.unwrap_or(usize::MAX)) {
        let Some((&program, usages)) = program_name(&word.text).and_then(|name| BY_PROGRAM.get_key_value(name)) else {
            continue;
        };
        let leads = leaders.contains(&at);
        // As in `openssl passwd` and `find -name mysql`.
        let is_other = at < subcommand_end || at > 0 && words[at - 1].text.ends_with("name");
        if !leads && (is_other || seen.contains(&program) || seen.len() >= MOST_PROGRAMS) {
            continue;
        }
        seen.push(program);

        let call = Call::new(program, &words[at + 1..]);
        for &&(usage, place, form, _) in usages {
            let Some(subcommand) = call.subcommand(usage.split(' ').skip(1)) else { continue };
            if subcommand.is_sure {
                subcommand_end = subcommand_end.max(at + 1 + subcommand.end);
            }
            let arguments = match place {
                Place::Input | Place::SharedInput => pipe.input(command, form),
                _ => call.arguments(place, &subcommand).into_iter().map(|argument| (argument, form)).collect(),
            };
            let is_kept = match place {
                Place::Flag(_) | Place::Apart(_) | Place::Attached(_) => true,
                Place::SharedInput => call.wrapped().is_some_and(|run| is_one_of(IGNORE_INPUT, run)),
                // Some of these print what they are given.
                _ => !command.is_piped,
            };
            let is_run = leads && is_installed(&word.text) && word.is_plain && subcommand.is_sure;
            // Where it may be prose, "cargo login" is followed by any word.
            let is_prose = |text: &str| {
                !(leads && word.is_plain)
                    && matches!(place, Place::Nth(0) | Place::Last(1))
                    && !shape::looks_chosen(text)
            };
            for (argument, form) in arguments.into_iter().filter(|(argument, _)| !is_prose(&argument.word.text)) {
                mask(&argument, form, is_run, is_kept, found);
            }
        }
    }
}

/// `is_run` says that the usage surely applies, and `is_kept` that the program passes the secret to no other.
fn mask(argument: &Argument<'_, '_>, form: Form, is_run: bool, is_kept: bool, found: &mut Findings) {
    let (text, value) = (&argument.word.text, &argument.word.text[argument.start..]);
    // As in `docker run --name login -p 80:80`.
    if !is_run && value.contains(|character: char| character.is_ascii_digit()) && is_ports(value) {
        return;
    }
    let runs = form::secrets(text, argument.start, form, argument.word.expands);
    // Of `user:password` and `-phunter2` the start stays, so the mask can hide only the end of one odd operand.
    let is_tail = (form != Form::Whole || (argument.start > 0 && shape::looks_chosen(value)))
        && matches!(&runs[..], [run] if !text[run.clone()].contains(['@', '/']));
    found.doubtful |= !runs.is_empty() && !(is_kept && (is_tail || (is_run && argument.is_sure)));
    argument.word.locate(&runs, &mut found.secrets);
}

fn is_ports(value: &str) -> bool {
    value.split([':', '.']).all(|part| part.parse::<u16>().is_ok())
}

/// Any quoted text may be a command line, and what follows `sh -c` is one.
fn read_quoted(command: &Command<'_>, leaders: &[usize], depth: usize, found: &mut Findings) {
    let words = &command.words;
    let is_shell = |at: usize| {
        let program = words[at].text.trim_start_matches("/usr").trim_start_matches("/bin/");
        is_one_of("sh|bash|zsh|dash", program)
            && words.get(at + 1).is_some_and(|flag| is_one_of("-c|-lc|-ec", &flag.text))
    };
    let script_at = leaders.last().filter(|&&at| is_shell(at) && !command.is_piped).map(|at| at + 2);
    for (at, word) in words.iter().chain(&command.input).enumerate() {
        if word.is_quoted() && word.text.contains([' ', '\t']) {
            let inner = script(&word.text, script_at == Some(at) && word.is_plain && !word.expands, depth + 1);
            word.locate(&inner.secrets, &mut found.secrets);
            found.doubtful |= inner.doubtful;
        }
    }
}

/// Whether a word names a program in a place that an agent is unlikely to have filled with its own.
fn is_installed(word: &str) -> bool {
    !word.contains(['/', '=', ':'])
        || (["/bin/", "/usr/", "/opt/"].iter().any(|root| word.starts_with(root)) && !word.contains(".."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_usage_finds_the_secret_in_its_sample_and_nothing_else() {
        let is_wrong = |(usage, .., sample): &&Usage| {
            let (warns, sample) = (sample.starts_with('!'), sample.trim_start_matches("! "));
            let found = find(sample);
            let expected: Vec<_> = sample.match_indices("PW").map(|(at, _)| at..at + 2).collect();
            let names_it = usage.split([' ', '|']).any(|program| sample.split(' ').any(|word| word == program));
            found.secrets != expected || !names_it || found.doubtful != warns
        };
        let wrong: Vec<_> = USAGES.iter().filter(is_wrong).map(|usage| usage.3).collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}
