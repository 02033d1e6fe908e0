//! The task that owns the socket and brings it back.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep, timeout};

use crate::event::Outlet;
use crate::session::{self, Call};
use crate::{CallError, Event, LinkState, Options, Problem, Timing, handshake};

/// Runs until every [`Client`](crate::Client) is dropped.
pub(crate) async fn run(
    mut options: Options,
    mut calls: mpsc::Receiver<Call>,
    outlet: Outlet,
    state: watch::Sender<LinkState>,
) {
    let timing = options.timing;
    let mut failures = 0;
    loop {
        let attempt = timeout(timing.connect, handshake::connect(&mut options));
        let Some(attempt) = refusing(&mut calls, attempt).await else { return };
        let problem = match attempt.unwrap_or_else(|_| Err(handshake::lost("the handshake timed out"))) {
            Ok((socket, hello)) => {
                let (began, longest_silence) = (Instant::now(), hello.tick_interval * 2);
                outlet.heard.connected();
                state.send_replace(LinkState::Connected(Arc::new(hello)));
                outlet.send(Event::Connected);
                let Err(problem) = session::serve(socket, longest_silence, &mut calls, &outlet).await else { return };
                // A Gateway that accepts us and drops us at once is still failing.
                if began.elapsed() > timing.first_retry {
                    failures = 0;
                }
                problem
            }
            Err(problem) => problem,
        };
        let pause = back_off(&timing, &problem, failures);
        failures = failures.saturating_add(1);
        state.send_replace(LinkState::Down(problem));
        let Some(()) = refusing(&mut calls, sleep(pause)).await else { return };
    }
}

/// Awaits `work` while failing every call, so that none is held back to run on a later connection. `None` once
/// the last client is gone.
async fn refusing<T>(calls: &mut mpsc::Receiver<Call>, work: impl Future<Output = T>) -> Option<T> {
    tokio::pin!(work);
    loop {
        tokio::select! {
            biased;
            call = calls.recv() => drop(call?.reply.send(Err(CallError::NotConnected))),
            done = &mut work => return Some(done),
        }
    }
}

fn back_off(timing: &Timing, problem: &Problem, failures: u32) -> Duration {
    let full = match problem.is_failed_login() {
        true => timing.refused_retry,
        false => timing.first_retry.saturating_mul(2_u32.saturating_pow(failures)).min(timing.longest_retry),
    };
    full.mul_f64(rand::random_range(0.75..=1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn back_off_doubles_to_ten_seconds_but_a_failed_login_waits_a_minute() {
        let wrong = Problem::BadSecret("AUTH_TOKEN_MISMATCH".into());
        let silent = &Problem::Silent;
        for (problem, failures, seconds) in
            [(silent, 0, 1.0), (silent, 2, 4.0), (silent, u32::MAX, 10.0), (&wrong, 0, 60.0)]
        {
            let pauses: Vec<_> =
                (0..50).map(|_| back_off(&Timing::default(), problem, failures).as_secs_f64()).collect();
            assert!(pauses.iter().all(|pause| (seconds * 0.75..=seconds).contains(pause)), "{pauses:?}");
            assert!(pauses.iter().any(|pause| *pause != pauses[0]), "no jitter");
        }
    }
}
