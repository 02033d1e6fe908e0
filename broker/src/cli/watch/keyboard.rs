//! Tells a key that was meant as an answer from prose, a paste or a key held down. No I/O.

use std::time::{Duration, Instant};

use crate::cli::terminal::keys::Key;

/// A key answers only after this long with nothing new on the screen and no other key.
const QUIET_BEFORE: Duration = Duration::from_millis(700);
/// A key is the first letter of prose if another follows it within this time.
const QUIET_AFTER: Duration = Duration::from_millis(500);

#[derive(Debug, PartialEq)]
pub enum Input {
    Quit,
    Escape,
    Next,
    Previous,
    /// A key that stood alone. Unless it is `aimed`, it came too soon to be meant for what is on the screen.
    Press {
        key: char,
        aimed: bool,
    },
    /// Text that was ended with Enter, or given up with Esc.
    Line {
        text: String,
        entered: bool,
    },
}

enum State {
    Idle,
    /// Waiting to see whether another key follows.
    Holding {
        key: char,
        aimed: bool,
        until: Instant,
    },
    Typing(String),
}

pub struct Keyboard {
    state: State,
    quiet_since: Instant,
    /// The last text that was not sent. The up arrow brings it back.
    kept: String,
}

impl Keyboard {
    pub fn new(now: Instant) -> Self {
        Self { state: State::Idle, quiet_since: now, kept: String::new() }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    pub fn typed(&self) -> Option<&str> {
        if let State::Typing(text) = &self.state { Some(text) } else { None }
    }

    /// When to call [`settle`](Self::settle).
    pub fn due(&self) -> Option<Instant> {
        if let State::Holding { until, .. } = self.state { Some(until) } else { None }
    }

    /// Takes every key as text until Enter or Esc.
    pub fn start_line(&mut self, text: String) {
        self.state = State::Typing(text);
    }

    pub fn keep(&mut self, text: String) {
        self.kept = text;
    }

    pub fn has_kept(&self) -> bool {
        !self.kept.is_empty()
    }

    /// Notes that the screen has something new to read.
    pub fn shown(&mut self, now: Instant) {
        self.quiet_since = now;
        if let State::Holding { aimed, .. } = &mut self.state {
            *aimed = false;
        }
    }

    pub fn press(&mut self, key: Key, now: Instant) -> Option<Input> {
        let aimed = now.saturating_duration_since(std::mem::replace(&mut self.quiet_since, now)) >= QUIET_BEFORE;
        match (std::mem::replace(&mut self.state, State::Idle), key) {
            (_, Key::Quit) => Some(Input::Quit),
            (State::Typing(text), key) => self.edit(text, key),
            (State::Holding { key, aimed: true, .. }, Key::Enter) => Some(Input::Press { key, aimed: true }),
            (State::Holding { .. }, Key::Backspace | Key::Escape) => None,
            (State::Holding { key: first, .. }, key) => self.edit(first.into(), key),
            (State::Idle, Key::Escape) => Some(Input::Escape),
            (State::Idle, Key::Text('j' | 'J') | Key::Down) => Some(Input::Next),
            (State::Idle, Key::Text('k' | 'K') | Key::Up) => Some(Input::Previous),
            (State::Idle, Key::Text(key)) => {
                self.state = State::Holding { key, aimed, until: now + QUIET_AFTER };
                None
            }
            (State::Idle, pasted @ Key::Paste(_)) => self.edit(String::new(), pasted),
            (State::Idle, Key::Enter | Key::Backspace | Key::Other) => None,
        }
    }

    /// Gives the key that was held, once no other has followed it.
    pub fn settle(&mut self, now: Instant) -> Option<Input> {
        let State::Holding { key, aimed, until } = self.state else { return None };
        (now >= until).then(|| {
            self.state = State::Idle;
            Input::Press { key, aimed }
        })
    }

    fn edit(&mut self, mut text: String, key: Key) -> Option<Input> {
        match key {
            Key::Enter | Key::Escape => {
                return Some(Input::Line { text: text.trim().to_owned(), entered: key == Key::Enter });
            }
            Key::Text(character) => text.push(character),
            Key::Paste(pasted) => text.push_str(&pasted.replace("\r\n", "\n").replace('\r', "\n")),
            Key::Backspace => drop(text.pop()),
            Key::Up if text.is_empty() => text.clone_from(&self.kept),
            Key::Up | Key::Down | Key::Quit | Key::Other => {}
        }
        self.start_line(text);
        None
    }
}
