//! The queue as one person sees it: which card is in front, and what a key does to it. No I/O.

use std::time::Instant;

use super::keyboard::{Input, Keyboard};
use crate::approval::{Decision, Status};
use crate::cli::client::{Approval, Choice, Reach};
use crate::cli::people::Resolution;

#[derive(Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Choosing,
    Always(Always),
    /// A note is being typed for this card, which may have ended since.
    Note {
        id: String,
        code: String,
    },
}

/// An Always that is being put together.
#[derive(Debug, PartialEq)]
pub struct Always {
    pub choice: Choice,
    /// What the screen says of this very choice. Until that is printed, it cannot be granted.
    pub shown: Option<Reach>,
    /// The first of two presses has been made.
    pub confirming: bool,
}

#[derive(Debug, PartialEq)]
pub enum Action {
    None,
    Quit,
    TooSoon,
    /// The card ended or changed under the key.
    Missed,
    ShowWhole(String),
    Resolve(String, Resolution),
    Grant(String, Resolution, Reach),
    /// Text that went nowhere, and the code of the ended card that it was a note for.
    Unsent(String, Option<String>),
}

pub struct Desk {
    pending: Vec<Approval>,
    pub mode: Mode,
    pub keyboard: Keyboard,
    /// The card that was printed last, while it is pending and as it was printed. Keys act on no other.
    front: Option<String>,
}

impl Desk {
    pub fn new(now: Instant) -> Self {
        Self { pending: Vec::new(), mode: Mode::Choosing, keyboard: Keyboard::new(now), front: None }
    }

    pub fn pending(&self) -> &[Approval] {
        &self.pending
    }

    pub fn find(&self, id: &str) -> Option<&Approval> {
        self.pending.iter().find(|approval| approval.id == id)
    }

    pub fn front(&self) -> Option<&Approval> {
        self.find(self.front.as_ref()?)
    }

    /// Takes in a request's new state, and says whether that ended one in the queue.
    pub fn update(&mut self, approval: &Approval) -> bool {
        let known = self.pending.iter().position(|known| known.id == approval.id);
        match (known, approval.status == Status::Pending) {
            (None, true) => self.pending.push(approval.clone()),
            (Some(place), true) => {
                self.front.take_if(|front| *front == approval.id && !self.pending[place].asks_as(approval));
                self.pending[place] = approval.clone();
            }
            (Some(place), false) => drop(self.pending.remove(place)),
            (None, false) => {}
        }
        known.is_some() && approval.status != Status::Pending
    }

    /// Takes in all that is pending. Cards that were known keep their order.
    pub fn replace(&mut self, pending: &[Approval]) {
        self.pending.retain(|known| pending.iter().any(|approval| approval.id == known.id));
        for approval in pending {
            self.update(approval);
        }
    }

    /// Brings the next card to the front if none is there, and returns it to be printed. None comes while a
    /// person is typing.
    pub fn advance(&mut self) -> Option<&Approval> {
        if self.front().is_some() || !self.keyboard.is_idle() {
            return None;
        }
        self.mode = Mode::Choosing;
        self.front = self.pending.first().map(|next| next.id.clone());
        self.front()
    }

    pub fn act(&mut self, input: Input) -> Action {
        match (std::mem::take(&mut self.mode), input) {
            (_, Input::Quit) | (Mode::Choosing, Input::Escape) => Action::Quit,
            (Mode::Note { id, code }, Input::Line { text, entered: true }) => match self.find(&id) {
                Some(_) => {
                    let note = Some(text).filter(|note| !note.is_empty());
                    Action::Resolve(id, Resolution { note, ..Resolution::of(Decision::Deny) })
                }
                None => Action::Unsent(text, Some(code)),
            },
            (_, Input::Line { text, .. }) => Action::Unsent(text, None),
            (Mode::Choosing, Input::Next) => self.rotate(1),
            (Mode::Choosing, Input::Previous) => self.rotate(self.pending.len().saturating_sub(1)),
            (Mode::Always(always), Input::Press { key, aimed }) => self.choose_always(always, key, aimed),
            (_, Input::Press { key, aimed }) => self.choose(key, aimed),
            (_, Input::Escape | Input::Next | Input::Previous) => Action::None,
        }
    }

    fn choose(&mut self, key: char, aimed: bool) -> Action {
        let front = self.front();
        match (key.to_ascii_lowercase(), front) {
            ('q', _) => Action::Quit,
            ('y' | 'n' | 'x' | 'a' | 'm', None) => Action::Missed,
            ('y' | 'n' | 'x' | 'a' | 'm', _) if !aimed => Action::TooSoon,
            ('y', Some(card)) => Action::Resolve(card.id.clone(), Resolution::of(Decision::AllowOnce)),
            ('n' | 'x', Some(card)) => Action::Resolve(card.id.clone(), Resolution::of(Decision::Deny)),
            ('a', Some(card)) => card.offers.first().map(Choice::of).map_or(Action::None, |choice| self.offer(choice)),
            ('w', Some(card)) if card.abridged => Action::ShowWhole(card.id.clone()),
            ('m', Some(card)) => {
                self.mode = Mode::Note { id: card.id.clone(), code: card.code.clone() };
                self.start_line(String::new())
            }
            _ => self.start_line(key.into()),
        }
    }

    fn choose_always(&mut self, always: Always, key: char, aimed: bool) -> Action {
        let Some(card) = self.front() else { return Action::Missed };
        let place = card.offers.iter().position(|offer| offer.id == always.choice.offer).unwrap_or_default();
        let numbered = |digit: u32| card.offers.get(place)?.vary.get((digit as usize).checked_sub(1)?);
        match (key.to_ascii_lowercase(), key.to_digit(10).and_then(numbered), &always.shown) {
            (_, Some(argument), _) => self.offer(always.choice.toggled(&argument.pointer)),
            ('o', ..) if card.offers.len() > 1 => self.offer(Choice::of(&card.offers[(place + 1) % card.offers.len()])),
            ('y', _, Some(reach)) if aimed && reach.confirm && !always.confirming => {
                self.mode = Mode::Always(Always { confirming: true, ..always });
                Action::None
            }
            ('y', _, Some(reach)) if aimed => {
                let resolution = Resolution { confirm: always.confirming, ..Resolution::always(always.choice, reach) };
                Action::Grant(card.id.clone(), resolution, reach.clone())
            }
            ('y', ..) => {
                self.mode = Mode::Always(always);
                Action::TooSoon
            }
            ('n' | 'x' | 'q', ..) => Action::None,
            _ => self.start_line(key.into()),
        }
    }

    /// Notes what the screen now says of the Always at hand. A first press made before that no longer counts.
    pub fn explained(&mut self, reach: Reach) {
        if let Mode::Always(always) = &mut self.mode {
            (always.shown, always.confirming) = (Some(reach), false);
        }
    }

    fn offer(&mut self, choice: Choice) -> Action {
        self.mode = Mode::Always(Always { choice, shown: None, confirming: false });
        Action::None
    }

    fn start_line(&mut self, text: String) -> Action {
        self.keyboard.start_line(text);
        Action::None
    }

    /// Sends the first `cards` to the back of the queue.
    fn rotate(&mut self, cards: usize) -> Action {
        if self.pending.len() > 1 {
            self.pending.rotate_left(cards);
            self.front = None;
        }
        Action::None
    }
}

#[cfg(test)]
#[path = "desk_tests.rs"]
mod tests;
