//! What the signals to a broker mean. SIGHUP asks for a reload, unless it comes of the terminal closing.

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

use rustix::termios::tcgetpgrp;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::Notify;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

/// How long after a terminal closes its SIGHUP may come.
const HANG_UP_WITHIN: Duration = Duration::from_secs(2);

/// A signal that comes while nobody is waiting for it is kept.
pub(super) struct Signals {
    stop: CancellationToken,
    reload: Arc<Notify>,
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        let (stop, reload) = (CancellationToken::new(), Arc::new(Notify::new()));
        let hung_up = hang_ups(signal(SignalKind::hangup())?, has_terminal(), Arc::clone(&reload));
        let stopper = stop.clone();
        tokio::spawn(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
                () = hung_up => {}
            }
            stopper.cancel();
        });
        Ok(Self { stop, reload })
    }

    pub async fn stop(&self) {
        self.stop.cancelled().await;
    }

    pub async fn reload(&self) {
        self.reload.notified().await;
    }
}

/// Passes each SIGHUP on as a reload, and returns at one that the terminal's closing has sent.
async fn hang_ups(mut hang_up: Signal, mut attached: bool, reload: Arc<Notify>) {
    while attached {
        attached = has_terminal();
        match timeout(HANG_UP_WITHIN, hang_up.recv()).await {
            Ok(_) if has_terminal() => reload.notify_one(),
            Ok(_) => return,
            // If the terminal has gone with no signal, the broker was disowned, and is meant to go on.
            Err(_) => {}
        }
    }
    while hang_up.recv().await.is_some() {
        reload.notify_one();
    }
}

/// Whether a standard stream is a live controlling terminal. Under `nohup` none is.
fn has_terminal() -> bool {
    [io::stdin().as_fd(), io::stdout().as_fd(), io::stderr().as_fd()].iter().any(|stream| tcgetpgrp(stream).is_ok())
}
