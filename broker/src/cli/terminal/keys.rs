//! Reading keys one at a time.

use std::io::{self, stdout};

use anyhow::{bail, ensure};
use crossterm::event::{
    DisableBracketedPaste, EnableBracketedPaste, Event, EventStream, KeyCode, KeyEventKind, KeyModifiers,
};
use crossterm::execute;
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use futures_util::StreamExt;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Key {
    Text(char),
    /// Only after [`Keys::with_pastes`], and only from a terminal that marks them.
    Paste(String),
    Enter,
    Backspace,
    Escape,
    Up,
    Down,
    /// Ctrl-C, Ctrl-D, or the terminal is gone.
    Quit,
    Other,
}

/// Holds the terminal in raw mode until it is dropped.
pub struct Keys {
    events: EventStream,
    marks_pastes: bool,
}

impl Keys {
    pub fn capture() -> io::Result<Self> {
        enable_raw_mode()?;
        Ok(Self { events: EventStream::new(), marks_pastes: false })
    }

    /// Has the terminal send a paste as one piece, so that its line breaks are not taken for Enter.
    pub fn with_pastes(mut self) -> io::Result<Self> {
        self.marks_pastes = true;
        execute!(stdout(), EnableBracketedPaste).map(|()| self)
    }

    pub async fn next(&mut self) -> Key {
        loop {
            let key = match self.events.next().await {
                Some(Ok(Event::Key(key))) if key.kind == KeyEventKind::Press => key,
                Some(Ok(Event::Paste(text))) => return Key::Paste(text),
                Some(Ok(_)) => continue,
                Some(Err(_)) | None => return Key::Quit,
            };
            let control = key.modifiers.contains(KeyModifiers::CONTROL);
            return match key.code {
                KeyCode::Char('c' | 'd') if control => Key::Quit,
                KeyCode::Char('h') if control => Key::Backspace,
                KeyCode::Char('j') if control => Key::Enter,
                KeyCode::Char(character) if !control && !key.modifiers.contains(KeyModifiers::ALT) => {
                    Key::Text(character)
                }
                KeyCode::Enter => Key::Enter,
                KeyCode::Backspace => Key::Backspace,
                KeyCode::Esc => Key::Escape,
                KeyCode::Up => Key::Up,
                KeyCode::Down => Key::Down,
                _ => Key::Other,
            };
        }
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        if self.marks_pastes {
            let _ = execute!(stdout(), DisableBracketedPaste);
        }
        let _ = disable_raw_mode();
    }
}

/// Reads a line without showing it.
pub async fn secret(prompt: &str) -> anyhow::Result<String> {
    let mut keys = Keys::capture()?;
    anstream::eprint!("{prompt}");
    let mut text = String::new();
    let last = loop {
        match keys.next().await {
            Key::Text(character) => text.push(character),
            Key::Paste(pasted) => text.push_str(&pasted),
            Key::Backspace => drop(text.pop()),
            last @ (Key::Enter | Key::Quit | Key::Escape) => break last,
            Key::Up | Key::Down | Key::Other => {}
        }
    };
    anstream::eprint!("\r\n");
    if last != Key::Enter {
        bail!("cancelled");
    }
    ensure!(!text.trim().is_empty(), "nothing was entered");
    Ok(text.trim().to_owned())
}
