//! `watch` at a terminal. Cards scroll past like any output, so none is ever cut to fit, and one line at the bottom
//! says what the keys do.

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use anstream::print;
use tokio::sync::mpsc;

use super::desk::{Action, Desk, Mode};
use super::feed::Update;
use super::{Notices, prompt};
use crate::cli::client::{Approval, Client, Error};
use crate::cli::people::Resolution;
use crate::cli::terminal::keys::Keys;
use crate::cli::terminal::{self, BAD, BOLD, CAUTION, DIM, card, line, offers};

const TICK: Duration = Duration::from_secs(1);
/// However busy the queue, a reach stays on the screen this long, so that it can be read and answered.
const REACH_STANDS: Duration = Duration::from_secs(3);

pub struct Screen<'a> {
    client: &'a Client,
    desk: Desk,
    notices: Notices,
    /// Until when the bottom line says that a key came too soon.
    too_soon_until: Instant,
    reach_read_at: Instant,
    queue_changed_at: Instant,
}

impl<'a> Screen<'a> {
    pub fn new(client: &'a Client) -> Self {
        let (now, notices) = (Instant::now(), Notices::default());
        Self { client, desk: Desk::new(now), notices, too_soon_until: now, reach_read_at: now, queue_changed_at: now }
    }

    pub async fn run(mut self, mut updates: mpsc::Receiver<Update>) -> anyhow::Result<()> {
        let mut keys = Keys::capture()?.with_pastes()?;
        loop {
            if let Some(next) = self.desk.advance().cloned() {
                self.print_card(&next);
            }
            self.explain_always().await;
            self.print_prompt();
            let wake = self.desk.keyboard.due().unwrap_or(Instant::now() + TICK);
            let input = tokio::select! {
                // Keys that queued up while we were busy must be read before a pause is taken for quiet.
                biased;
                key = keys.next() => self.desk.keyboard.press(key, Instant::now()),
                () = tokio::time::sleep_until(wake.into()) => self.desk.keyboard.settle(Instant::now()),
                Some(update) = updates.recv() => {
                    self.take(update);
                    None
                }
            };
            match input.map_or(Action::None, |input| self.desk.act(input)) {
                Action::Quit => return Ok(()),
                Action::None => {}
                Action::TooSoon => self.too_soon_until = Instant::now() + TICK,
                Action::Missed => caution("Your key changed nothing: no card was waiting for it as shown."),
                Action::ShowWhole(id) => match self.client.whole(&id).await {
                    Ok(whole) => self.print_card(&whole),
                    Err(error) => complain("Not read", &error),
                },
                Action::Resolve(id, resolution) => drop(self.resolve(&id, resolution).await),
                Action::Grant(id, resolution, reach) => {
                    if self.resolve(&id, resolution).await {
                        say(&offers::granted(&reach));
                    }
                }
                Action::Unsent(text, None) => self.keep("Nothing was answered.", text),
                Action::Unsent(text, Some(code)) => self.keep(&format!("{code} had ended, so nothing was sent."), text),
            }
        }
    }

    fn take(&mut self, update: Update) {
        self.notices.take(&update).iter().for_each(|notice| caution(notice));
        let was_idle = self.desk.pending().is_empty();
        let front = self.desk.front().map(|front| (front.id.clone(), line(&front.code)));
        match update {
            Update::Snapshot(pending) => {
                self.desk.replace(&pending);
                if let Some((_, code)) = front.as_ref().filter(|(id, _)| self.desk.find(id).is_none()) {
                    say(&format!("{DIM}–{DIM:#} {code} ended while the broker was out of reach"));
                }
            }
            Update::Event(_, approval) => self.note_ending(&approval),
            Update::Gateways(_) | Update::Lost(_) => return,
        }
        self.queue_changed_at = Instant::now();
        if let Some((_, code)) = front.filter(|(id, _)| self.desk.front().is_none() && self.desk.find(id).is_some()) {
            caution(&format!("{code} has changed, and is shown again."));
        }
        if was_idle && !self.desk.pending().is_empty() {
            let _ = stdout().write_all(b"\x07");
        }
    }

    /// Only the ending of the card at hand is printed: any other would read as if it were that card's.
    fn note_ending(&mut self, approval: &Approval) {
        let at_hand = self.desk.front().is_some_and(|front| front.id == approval.id)
            || matches!(&self.desk.mode, Mode::Note { id, .. } if *id == approval.id);
        if self.desk.update(approval) && at_hand {
            say(&card::ending(approval));
        }
    }

    /// Says whether this answer ended the request.
    async fn resolve(&mut self, id: &str, resolution: Resolution) -> bool {
        status(&format!("{DIM}Sending…{DIM:#}"));
        let sent = resolution.send(self.client, id).await;
        let note = resolution.note.unwrap_or_default();
        match &sent {
            Ok(reply) => {
                self.note_ending(&reply.approval);
                if reply.already_resolved {
                    self.keep("That happened first, so your answer changed nothing.", note);
                }
            }
            Err(error) => {
                complain("Not confirmed", error);
                self.keep("If the card is still there, answer it again.", note);
            }
        }
        self.desk.keyboard.shown(Instant::now());
        sent.is_ok_and(|reply| !reply.already_resolved)
    }

    /// Says what became of some text, and leaves it on the screen and within reach of the next note.
    fn keep(&mut self, fate: &str, text: String) {
        if text.is_empty() {
            return caution(fate);
        }
        caution(fate);
        say(&format!("  {DIM}Your text is kept; m and then ↑ brings it back:{DIM:#}\n{}", terminal::quote(&text)));
        self.desk.keyboard.keep(text);
    }

    /// Prints what the Always at hand would do, and again whenever that changes.
    async fn explain_always(&mut self) {
        let (Mode::Always(always), Some(front)) = (&self.desk.mode, self.desk.front()) else { return };
        let is_stale = self.queue_changed_at > self.reach_read_at && self.reach_read_at.elapsed() >= REACH_STANDS;
        if !self.desk.keyboard.is_idle() || always.shown.is_some() && !is_stale {
            return;
        }
        self.reach_read_at = Instant::now();
        match self.client.reach(front, &always.choice).await {
            Ok(reach) if always.shown.as_ref().is_some_and(|shown| shown.grants_as(&reach)) => return,
            Ok(reach) => {
                say(&offers::chosen(front, &always.choice, &reach));
                self.desk.explained(reach);
            }
            Err(error) => {
                complain("Cannot tell what Always would allow", &error);
                self.desk.mode = Mode::Choosing;
            }
        }
        self.desk.keyboard.shown(Instant::now());
    }

    fn print_card(&mut self, approval: &Approval) {
        let card = card::render(approval, self.client.now());
        say(&format!("\n{card}"));
        if terminal::height().is_some_and(|rows| card.lines().count() >= rows) {
            let gist = format!("  ↑ Starts above the screen: {}", card::gist(&approval.card));
            say(&format!("{BOLD}{}{BOLD:#}", terminal::fit(&gist, terminal::width().unwrap_or(80))));
        }
        self.desk.keyboard.shown(Instant::now());
    }

    fn print_prompt(&self) {
        // A line that wrapped could not be erased.
        let room = terminal::width().unwrap_or(80) - 1;
        let (style, text) = if Instant::now() < self.too_soon_until && self.desk.keyboard.is_idle() {
            (CAUTION, "Ignored, in case it was a slip. Wait a moment and press it again.".to_owned())
        } else {
            prompt::of(&self.desk, self.notices.sees_everything(), self.client.now(), room)
        };
        status(&format!("{style}{}{style:#}", terminal::fit(&text, room)));
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        status("");
        if let Some(text) = self.desk.keyboard.typed().filter(|text| !text.is_empty()) {
            caution("This was not sent:");
            say(&terminal::quote(text));
        }
    }
}

fn caution(text: &str) {
    say(&format!("{CAUTION}! {}{CAUTION:#}", line(text)));
}

fn complain(what: &str, error: &Error) {
    say(&format!("{BAD}{what}: {}{BAD:#}", line(&error.to_string())));
}

/// Prints above the bottom line. In raw mode a line feed does not return the cursor.
fn say(text: &str) {
    status(&format!("{}\r\n", text.replace('\n', "\r\n")));
}

fn status(text: &str) {
    terminal::erase_line(stdout());
    print!("{text}");
    let _ = stdout().flush();
}
