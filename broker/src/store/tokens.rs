//! Tokens, and the sign-in links and sessions that stand for them. Only hashes of secrets are stored.

use serde::Serialize;
use utoipa::ToSchema;

use super::row::{FromRow, Row};
use super::sql::{Sql, sql};
use super::{Result, Store, Tx};
use crate::approval::{AgentId, Name, Role, TeamId, TenantId, TokenId};
use crate::clock::Millis;

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Token {
    pub id: TokenId,
    pub tenant_id: TenantId,
    pub name: Name,
    pub role: Role,
    #[schema(required)]
    pub agent_id: Option<AgentId>,
    #[schema(required)]
    pub team_id: Option<TeamId>,
    pub created_at: i64,
    #[schema(required)]
    pub expires_at: Option<i64>,
}

impl FromRow for Token {
    const SKIPPED_IF_DAMAGED: Option<&str> = Some("tokens");

    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self {
            id: row.get()?,
            tenant_id: row.get()?,
            name: row.get()?,
            role: row.get()?,
            agent_id: row.optional()?,
            team_id: row.optional()?,
            created_at: row.get()?,
            expires_at: row.optional()?,
        })
    }
}

#[derive(Debug, Clone)]
pub struct Session {
    pub token_id: TokenId,
    pub expires_at: Millis,
    /// The hash of the session that it was made from, and cannot outlive.
    pub parent: Option<String>,
}

impl FromRow for Session {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self { token_id: row.get()?, expires_at: row.get()?, parent: row.optional()? })
    }
}

/// Selects the unrevoked tokens that meet a further condition.
fn select(condition: Sql) -> Sql {
    sql!(
        "SELECT id, tenant_id, name, role, agent_id, team_id, created_at, expires_at FROM tokens \
         WHERE revoked_at IS NULL AND"
    )
    .then(condition)
}

fn session(hash: &str) -> Sql {
    sql!("SELECT token_id, expires_at, parent_hash FROM sessions WHERE secret_hash = ? AND is_link = 0", hash)
}

impl Store {
    pub async fn token(&self, id: &TokenId) -> Result<Option<Token>> {
        self.first(select(sql!("id = ?", id))).await
    }

    pub async fn token_with_hash(&self, hash: &str) -> Result<Option<Token>> {
        self.first(select(sql!("secret_hash = ?", hash))).await
    }

    /// Whether any token has, or had when it was revoked, this hash.
    pub async fn knows_hash(&self, hash: &str) -> Result<bool> {
        Ok(self.first::<TokenId>(sql!("SELECT id FROM tokens WHERE secret_hash = ?", hash)).await?.is_some())
    }

    pub async fn tokens(&self, tenant: &TenantId) -> Result<Vec<Token>> {
        self.all(select(sql!("tenant_id = ? ORDER BY created_at, id", tenant))).await
    }

    /// The tokens that are past their end and not yet revoked.
    pub async fn lapsed_tokens(&self, now: Millis) -> Result<Vec<Token>> {
        self.all(select(sql!("expires_at <= ?", &now))).await
    }

    pub async fn session(&self, hash: &str) -> Result<Option<Session>> {
        self.first(session(hash)).await
    }

    pub async fn anyone_signed_in(&self, now: Millis) -> Result<bool> {
        let any = sql!("SELECT token_id FROM sessions WHERE is_link = 0 AND expires_at > ? LIMIT 1", &now);
        Ok(self.first::<TokenId>(any).await?.is_some())
    }
}

impl Tx<'_> {
    pub async fn token(&mut self, id: &TokenId) -> Result<Option<Token>> {
        self.first(select(sql!("id = ?", id))).await
    }

    /// Whether a secret is good now, which its replica may not have heard when it let the caller in.
    pub async fn is_in_force(&mut self, id: &TokenId, hash: &str, is_session: bool) -> Result<bool> {
        if let Some(&in_force) = self.memory.secrets.get(hash) {
            return Ok(in_force);
        }
        let in_force = if is_session {
            self.session(hash).await?.is_some()
        } else {
            // The token of the settings has no hash here.
            let holder = select(sql!("id = ? AND (secret_hash IS NULL OR secret_hash = ?)", id, hash));
            self.first::<Token>(holder).await?.is_some()
        };
        self.memory.secrets.insert(hash.to_owned(), in_force);
        Ok(in_force)
    }

    /// Adds a token, unless there is or was one with its id. Says whether it did.
    pub async fn insert_token(&mut self, token: &Token, hash: Option<&String>) -> Result<bool> {
        let insert = sql!(
            "INSERT INTO tokens (id, tenant_id, name, role, agent_id, team_id, created_at, expires_at, secret_hash) \
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
            &token.id,
            &token.tenant_id,
            &token.name,
            &token.role,
            token.agent_id.as_ref(),
            token.team_id.as_ref(),
            &token.created_at,
            token.expires_at.as_ref(),
            hash,
        );
        Ok(self.execute(insert).await? == 1)
    }

    /// The token that sign-in links made on the broker's own machine stand for.
    pub async fn owner_token(&mut self) -> Result<Option<Token>> {
        self.first(select(sql!("id LIKE 'owner-%' ORDER BY created_at LIMIT 1"))).await
    }

    /// Replaces a token's secret, and ends the sessions that the old one began.
    pub async fn replace_secret(&mut self, id: &TokenId, hash: &str) -> Result<()> {
        self.execute(sql!("UPDATE tokens SET secret_hash = ? WHERE id = ?", hash, id)).await?;
        self.delete_sessions(id).await
    }

    pub async fn revoke_token(&mut self, id: &TokenId) -> Result<()> {
        self.execute(sql!("UPDATE tokens SET revoked_at = ? WHERE id = ?", &self.now(), id)).await?;
        self.delete_sessions(id).await
    }

    async fn delete_sessions(&mut self, id: &TokenId) -> Result<()> {
        self.execute(sql!("DELETE FROM sessions WHERE token_id = ?", id)).await.map(drop)
    }

    pub async fn session(&mut self, hash: &str) -> Result<Option<Session>> {
        self.first(session(hash)).await
    }

    /// Adds a session or a sign-in link, and clears away those that have lapsed.
    pub async fn insert_session(&mut self, hash: &str, session: &Session, is_link: bool) -> Result<()> {
        self.execute(sql!("DELETE FROM sessions WHERE expires_at <= ?", &self.now())).await?;
        let Session { token_id, expires_at, parent } = session;
        let insert =
            "INSERT INTO sessions (secret_hash, token_id, is_link, expires_at, parent_hash) VALUES (?, ?, ?, ?, ?)";
        self.execute(sql!(insert, hash, token_id, &is_link, expires_at, parent.as_ref())).await.map(drop)
    }

    /// Removes a sign-in link, and gives it if it was live.
    pub async fn take_link(&mut self, hash: &str) -> Result<Option<Session>> {
        let take =
            "DELETE FROM sessions WHERE secret_hash = ? AND is_link = 1 RETURNING token_id, expires_at, parent_hash";
        Ok(self.first::<Session>(sql!(take, hash)).await?.filter(|link| link.expires_at > self.now()))
    }

    /// Removes a session and every session that was made from it, and gives their hashes.
    pub async fn end_session(&mut self, hash: &str) -> Result<Vec<String>> {
        let end = "WITH RECURSIVE family (hash) AS (SELECT secret_hash FROM sessions WHERE secret_hash = ? \
                     UNION SELECT secret_hash FROM sessions JOIN family ON parent_hash = hash) \
                   DELETE FROM sessions WHERE is_link = 0 AND secret_hash IN (SELECT hash FROM family) \
                   RETURNING secret_hash";
        self.all(sql!(end, hash)).await
    }
}
