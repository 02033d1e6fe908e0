//! One-time sign-in links, and the sessions that they or a pasted token are exchanged for.

use super::{Access, NewToken, tokens};
use crate::approval::{Actor, ActorType, Event, EventKind, Role, TenantId, TokenId};
use crate::caller::Caller;
use crate::clock::{DAY, MINUTE, Millis};
use crate::error::{Error, Result};
use crate::secret;
use crate::store::{Session, Token, Tx, Write};

const LINK_LIFE: Millis = 10 * MINUTE;
pub const SESSION_LIFE: Millis = 30 * DAY;

/// What a session is begun with.
#[derive(Debug)]
pub enum SignIn {
    /// The code in a sign-in link.
    Link(String),
    As(Caller),
}

/// A browser's secret, in two halves. Browsers send a cookie to every port of its host, so the cookie must be of no
/// use alone. The page keeps the key where only its own origin can read it.
#[derive(Debug)]
pub struct Halves {
    pub cookie: String,
    pub key: String,
}

impl Halves {
    pub fn join(cookie: &str, key: &str) -> String {
        format!("{cookie}.{key}")
    }
}

/// How the log names the session whose secret has this hash.
pub(super) fn id_of(hash: &str) -> &str {
    &hash[..12]
}

impl Access {
    /// The code for a link that signs a browser in as `caller`.
    pub async fn create_link(&self, caller: &Caller) -> Result<String> {
        self.link_for(Some(caller.clone())).await
    }

    /// The code for a link that signs a browser in as the owner: whoever can write to the database.
    pub async fn create_owner_link(&self) -> Result<String> {
        self.link_for(None).await
    }

    async fn link_for(&self, caller: Option<Caller>) -> Result<String> {
        let code = secret::credential();
        self.0.store.write(CreateLink { hash: secret::hash(&code), caller }).await?;
        Ok(code)
    }

    /// Gives the new session's secret.
    pub async fn sign_in(&self, with: SignIn) -> Result<String> {
        let secret = secret::credential();
        self.0.store.write(Begin { with, hash: secret::hash(&secret) }).await?;
        Ok(secret)
    }

    pub async fn sign_in_browser(&self, with: SignIn) -> Result<Halves> {
        let (cookie, key) = (secret::credential(), secret::credential());
        self.0.store.write(Begin { with, hash: secret::hash(Halves::join(&cookie, &key)) }).await?;
        Ok(Halves { cookie, key })
    }

    /// Ends the session of a cookie that works without a key, since other ports may have seen it. Only a database of
    /// format 1 holds such sessions.
    pub async fn end_if_whole(&self, cookie: &str) -> Result<()> {
        match self.authenticate(cookie).await {
            Ok(caller) => self.sign_out(&caller).await,
            Err(Error::Unauthorized(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }

    pub async fn sign_out(&self, caller: &Caller) -> Result<()> {
        self.0.store.write(End(caller.clone())).await
    }
}

struct CreateLink {
    hash: String,
    caller: Option<Caller>,
}

impl Write for CreateLink {
    type Output = ();
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let token_id = match &self.caller {
            Some(caller) => caller.confirm(tx).await.map(|()| caller.token.id.clone())?,
            None => owner(tx).await?.id,
        };
        let parent = self.caller.as_ref().and_then(Caller::session).map(str::to_owned);
        Ok(tx.insert_session(&self.hash, &Session { token_id, expires_at: tx.now() + LINK_LIFE, parent }, true).await?)
    }
}

async fn owner(tx: &mut Tx<'_>) -> Result<Token> {
    if let Some(token) = tx.owner_token().await? {
        return Ok(token);
    }
    let id = TokenId::new(format!("owner-{}", TokenId::fresh()));
    let token = NewToken::unlimited("owner", Role::Admin).into_token(id, &TenantId::default(), tx.now());
    tx.insert_token(&token, None).await?;
    tx.log(tokens::event(EventKind::TokenCreated, &token, Actor::broker()));
    Ok(token)
}

struct Begin {
    with: SignIn,
    hash: String,
}

impl Write for Begin {
    type Output = ();
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        const USED: Error =
            Error::Unauthorized("This sign-in link was used already or has lapsed; needsyou sign-in prints a new one.");
        let (token_id, parent) = match &self.with {
            SignIn::Link(code) => {
                let link = tx.take_link(&secret::hash(code.trim())).await?.ok_or(USED)?;
                (link.token_id, link.parent)
            }
            SignIn::As(caller) => {
                caller.confirm(tx).await?;
                (caller.token.id.clone(), caller.session().map(str::to_owned))
            }
        };
        let expires_at = match &parent {
            Some(hash) => {
                tx.session(hash).await?.map(|parent| parent.expires_at).filter(|&end| tx.now() < end).ok_or(USED)?
            }
            None => tx.now() + SESSION_LIFE,
        };
        let token = tx.token(&token_id).await?.ok_or(Error::REVOKED)?;
        tx.insert_session(&self.hash, &Session { token_id, expires_at, parent }, false).await?;
        let person = Actor { kind: ActorType::Person, name: token.name };
        tx.log(Event::about(id_of(&self.hash), EventKind::SessionStarted, &token.tenant_id, person));
        Ok(())
    }
}

struct End(Caller);

impl Write for End {
    type Output = ();
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let Self(caller) = self;
        let Some(hash) = caller.session() else { return Ok(()) };
        for ended in tx.end_session(hash).await? {
            tx.log(Event::about(id_of(&ended), EventKind::SessionEnded, &caller.token.tenant_id, caller.actor()));
        }
        Ok(())
    }
}
