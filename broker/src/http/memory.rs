//! Turns at the memory that large bodies and replies take, so that no number of them can exhaust it.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::response::Response;
use dashmap::DashMap;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::approval::TokenId;

/// Bytes of large request bodies that may be held at once.
const UPLOADS: usize = 48 << 20;

/// Bytes that one token may hold, so that a slow or greedy one keeps only itself waiting.
const SHARE: usize = 17 << 20;

#[derive(Debug)]
pub struct Memory {
    uploads: Arc<Semaphore>,
    /// Large bodies are read here, and large requests are shown there, so that a person does not wait behind uploads.
    pub reading: Lane,
    pub showing: Lane,
    shares: DashMap<TokenId, Arc<Semaphore>>,
}

/// Work on a large request takes many times its size in memory, so a lane does one at a time.
#[derive(Debug)]
pub struct Lane(Arc<Semaphore>);

/// Gives its bytes back when it is dropped.
#[derive(Debug)]
pub struct Turn(Vec<OwnedSemaphorePermit>);

impl Default for Memory {
    fn default() -> Self {
        let [uploads, reading, showing] = [UPLOADS, 1, 1].map(|permits| Arc::new(Semaphore::new(permits)));
        Self { uploads, reading: Lane(reading), showing: Lane(showing), shares: DashMap::new() }
    }
}

async fn take(from: Arc<Semaphore>, permits: usize) -> OwnedSemaphorePermit {
    from.acquire_many_owned(permits as u32).await.expect("these semaphores are never closed")
}

impl Memory {
    pub async fn for_reply(&self, token: &TokenId, bytes: usize) -> Turn {
        let share = Arc::clone(&self.shares.entry(token.clone()).or_insert_with(|| Arc::new(Semaphore::new(SHARE))));
        Turn(vec![take(share, bytes.min(SHARE)).await])
    }

    pub async fn for_upload(&self, token: &TokenId, bytes: usize) -> Turn {
        let mut turn = self.for_reply(token, bytes).await;
        turn.0.push(take(Arc::clone(&self.uploads), bytes).await);
        turn
    }
}

impl Lane {
    /// Does work on a large request, off the threads that serve everyone else.
    pub async fn work<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        let worker = take(Arc::clone(&self.0), 1).await;
        tokio::task::spawn_blocking(move || (work(), drop(worker)).0).await.expect("work on a request does not panic")
    }
}

impl Turn {
    /// Makes the turn last until the reply has been sent.
    pub async fn hold(self, reply: Response) -> Response {
        struct Held(Bytes, #[expect(dead_code, reason = "it is only dropped")] Turn);
        impl AsRef<[u8]> for Held {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
        let (head, body) = reply.into_parts();
        let bytes = axum::body::to_bytes(body, usize::MAX).await.expect("a reply is in memory already");
        Response::from_parts(head, Body::from(Bytes::from_owner(Held(bytes, self))))
    }
}
