//! When a target may next be sent to, given how its attempts have gone.

use std::sync::Arc;
use std::time::Duration;

use super::refusal::Refusal;
use super::table::Kind;
use crate::approval::Seq;
use crate::clock::{DAY, MINUTE, Millis, SECOND};
use crate::store::Delivery;

/// How long a replica that has died keeps the others from sending.
pub const LEASE: Millis = 10 * SECOND;

/// People get at most one message in this time. It is also the rate that ntfy allows by default.
const PAUSE_FOR_PEOPLE: Millis = 5 * SECOND;

const LONGEST_RETRY_AFTER: Millis = DAY;

/// An event is given up once it is this old and its target has failed this often in a row, which takes as long.
/// Age alone would drop the backlog of a broker that had been off, at the first hiccup.
const GIVE_UP_AGE: Millis = 3 * DAY;
const GIVE_UP_FAILURES: i64 = 84;

/// An attempt that failed.
pub struct Failure {
    pub refusal: Refusal,
    /// The place and time of the event, if it was one. What people are told lapses by itself, with its request.
    pub event: Option<(Seq, Millis)>,
}

/// A wait longer than any that is ever set comes of a clock that has been put back.
pub fn is_free(row: &Delivery, holder: &Arc<str>, now: Millis) -> bool {
    let longest = if row.failures > 0 && row.holder.is_none() { LONGEST_RETRY_AFTER } else { LEASE };
    !row.disabled && (row.holder.as_ref() == Some(holder) || !(now + 1..=now + longest + MINUTE).contains(&row.free_at))
}

pub fn note_success(row: &mut Delivery, kind: Kind, now: Millis) {
    (row.failures, row.last_error, row.delivered_at) = (0, None, Some(now));
    row.free_at = now + if kind == Kind::Webhook { 0 } else { PAUSE_FOR_PEOPLE };
}

pub fn note_failure(row: &mut Delivery, kind: Kind, Failure { refusal, event }: &Failure, now: Millis) {
    row.failures += 1;
    (row.last_error, row.disabled) = (Some(refusal.in_full()), refusal.is_gone());
    let spent = event.filter(|(_, at)| row.failures >= GIVE_UP_FAILURES && at + GIVE_UP_AGE <= now && !row.disabled);
    if let Some((seq, _)) = spent {
        (row.cursor, row.dropped) = (row.cursor.max(seq), row.dropped + 1);
    }
    // The event after one that is given up may well be taken.
    row.free_at = now + back_off(kind, if spent.is_some() { 1 } else { row.failures }, refusal.retry_after());
}

/// A target that has taken a test message starts afresh, and whoever sent that has been told what was dropped.
pub fn note_test(row: &mut Delivery, now: Millis) {
    if row.holder.is_none() && row.failures > 0 {
        row.free_at = now;
    }
    (row.failures, row.last_error, row.delivered_at) = (0, None, Some(now));
    (row.disabled, row.dropped) = (false, 0);
}

/// One second, then two, four and so on, each up to a tenth longer; or as long as the target asked for.
fn back_off(kind: Kind, failures: i64, asked: Duration) -> Millis {
    let longest = if kind == Kind::Webhook { 60 * MINUTE } else { 5 * MINUTE };
    let doubled = (SECOND << (failures - 1).clamp(0, 20)).min(longest);
    let asked = asked.as_millis().try_into().unwrap_or(Millis::MAX).min(LONGEST_RETRY_AFTER);
    asked.max(doubled + rand::random_range(0..doubled / 10))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn back_off_doubles_up_to_a_limit_and_heeds_retry_after() {
        for (kind, failures, asked, seconds) in [
            (Kind::Ntfy, 1, 0, 1),
            (Kind::Ntfy, 9, 0, 256),
            (Kind::Ntfy, 100_000, 0, 300),
            (Kind::Webhook, 100_000, 0, 3600),
            (Kind::Webhook, 1, 7200, 7200),
            (Kind::Slack, 1, u64::MAX, 86_400),
        ] {
            let wait = back_off(kind, failures, Duration::from_secs(asked));
            assert!((seconds * 1000..seconds * 1100).contains(&wait), "{kind} {failures} {asked}: {wait}");
        }
    }

    #[test]
    fn an_event_is_tried_for_three_days_however_old_it_is() {
        for (made, began) in [(0, 0), (0, 30 * DAY)] {
            let failure = Failure { refusal: Refusal::Unreachable(String::new()), event: Some((7, made)) };
            let mut row = Delivery { free_at: began, ..Delivery::default() };
            while row.cursor < 7 {
                let now = row.free_at;
                note_failure(&mut row, Kind::Webhook, &failure, now);
            }
            assert!(row.dropped == 1 && (3 * DAY..4 * DAY).contains(&(row.free_at - began)), "{row:?}");

            let now = row.free_at;
            note_failure(&mut row, Kind::Webhook, &Failure { event: Some((8, now - DAY)), ..failure }, now);
            assert_eq!(row.cursor, 7, "a younger one is kept");
        }
    }

    #[test]
    fn a_lease_binds_others_until_it_ends_or_the_clock_goes_back() {
        let (mine, other, now) = ("mine".into(), "other".into(), 60 * MINUTE);
        let row = Delivery { holder: Some(Arc::clone(&mine)), free_at: now + LEASE, ..Delivery::default() };
        assert!(is_free(&row, &mine, now) && !is_free(&row, &other, now));
        assert!(is_free(&row, &other, now + LEASE) && is_free(&row, &other, 0));
    }
}
