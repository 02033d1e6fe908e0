//! Who may call: from a secret to a [`Caller`], and the life of tokens and sessions.

mod rates;
mod sessions;
mod tokens;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use dashmap::DashMap;
pub use rates::RateLimit;
pub use sessions::{Halves, SESSION_LIFE, SignIn};
pub use tokens::NewToken;

use crate::approval::{EventKind, TokenId};
use crate::caller::Caller;
use crate::clock::Clock;
use crate::error::{Error, Result};
use crate::secret;
use crate::store::{Store, Token, Update};

/// Begins the id of the token that `NEEDSYOU_ADMIN_TOKEN` stands for.
const CONFIGURED: &str = "configured-";

#[derive(Debug, Clone)]
pub struct Access(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    store: Store,
    clock: Clock,
    /// The hash of the admin token in the settings, and its id. It works only while it is set.
    configured: Option<(String, TokenId)>,
    /// The callers that have been checked, by the hash of their secret.
    known: DashMap<String, Caller>,
    /// Counts withdrawals, so that a lookup can tell that it raced one.
    withdrawals: AtomicU64,
}

impl Access {
    pub fn new(store: Store, clock: Clock, admin_token: Option<&str>) -> Self {
        let configured = admin_token.map(|secret| {
            let digest = store.key().digest(&["admin token", secret], []);
            (secret::hash(secret), TokenId::new(format!("{CONFIGURED}{}", &digest[..16])))
        });
        Self(Arc::new(Inner { store, clock, configured, known: DashMap::new(), withdrawals: AtomicU64::new(0) }))
    }

    /// Checks a token's or a session's secret.
    pub async fn authenticate(&self, secret: &str) -> Result<Caller> {
        let hash = secret::hash(secret.trim());
        let known = self.0.known.get(&hash).map(|caller| caller.clone());
        let caller = match known {
            Some(caller) => caller,
            None => Box::pin(self.learn(hash)).await?,
        };
        if caller.expires_at.is_some_and(|moment| moment <= self.0.clock.now()) {
            Err(Error::REVOKED)
        } else {
            Ok(caller)
        }
    }

    async fn learn(&self, hash: String) -> Result<Caller> {
        loop {
            let withdrawals = self.0.withdrawals.load(Ordering::SeqCst);
            let found = self.look_up(&hash).await?.filter(|caller| self.is_usable(&caller.token));
            let caller = self.0.known.entry(hash.clone()).or_insert(found.ok_or(Error::REVOKED)?).clone();
            if self.0.withdrawals.load(Ordering::SeqCst) == withdrawals {
                return Ok(caller);
            }
            // What was read may be older than a withdrawal that passed over it: read again before trusting it.
            if self.look_up(&hash).await.ok().flatten().is_some() {
                return Ok(caller);
            }
            self.0.known.remove(&hash);
            caller.withdraw();
        }
    }

    async fn look_up(&self, hash: &str) -> Result<Option<Caller>> {
        let store = &self.0.store;
        let token = match &self.0.configured {
            Some((configured, id)) if configured == hash => store.token(id).await?,
            _ => store.token_with_hash(hash).await?,
        };
        if let Some(token) = token {
            return Ok(Some(Caller::new(token, hash.to_owned(), None)));
        }
        let Some(session) = store.session(hash).await? else { return Ok(None) };
        let token = store.token(&session.token_id).await?;
        Ok(token.map(|token| Caller::new(token, hash.to_owned(), Some(session.expires_at))))
    }

    /// False for an admin token that the settings no longer name.
    fn is_usable(&self, token: &Token) -> bool {
        !token.id.starts_with(CONFIGURED) || self.0.configured.as_ref().is_some_and(|(_, id)| *id == token.id)
    }

    /// Takes news from the store's writer, and withdraws the credentials that it ends.
    pub fn observe(&self, update: Update<'_>) {
        match update {
            Update::Events(events) => {
                for event in events {
                    let subject = event.subject.as_deref().unwrap_or_default();
                    match event.kind {
                        EventKind::TokenRevoked | EventKind::TokenRotated => {
                            self.withdraw(|caller| *caller.token.id == *subject);
                        }
                        EventKind::SessionEnded => {
                            self.withdraw(|caller| caller.session().map(sessions::id_of) == Some(subject));
                        }
                        _ => {}
                    }
                }
            }
            Update::Reset { .. } => drop(tokio::spawn(self.clone().check_again())),
            Update::Unreachable => {}
        }
    }

    /// For when events were missed, any of which may have been a withdrawal.
    async fn check_again(self) {
        self.0.withdrawals.fetch_add(1, Ordering::SeqCst);
        let hashes: Vec<String> = self.0.known.iter().map(|entry| entry.key().clone()).collect();
        for hash in hashes {
            if !matches!(self.look_up(&hash).await, Ok(Some(_)))
                && let Some((_, caller)) = self.0.known.remove(&hash)
            {
                caller.withdraw();
            }
        }
    }

    fn withdraw(&self, ended: impl Fn(&Caller) -> bool) {
        self.0.withdrawals.fetch_add(1, Ordering::SeqCst);
        self.0.known.retain(|_, caller| {
            let ended = ended(caller);
            if ended {
                caller.withdraw();
            }
            !ended
        });
    }
}
