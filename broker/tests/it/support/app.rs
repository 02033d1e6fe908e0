//! A running broker with a clock that the test moves.

use std::net::{Ipv4Addr, SocketAddr};
use std::ops;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches};
use needsyou::clock::Clock;
use needsyou::config::{Config, Flags};
use needsyou::http::App;
use needsyou::server::{Server, bind};
use tempfile::TempDir;

use super::database::Database;
use super::{Client, Value, json, merged, text, until};

pub const ADMIN_TOKEN: &str = "an admin token for tests";

/// What outlives a restart, and what replicas share.
pub struct Home {
    pub clock: Clock,
    pub database: Database,
    dir: TempDir,
}

pub struct TestApp {
    pub admin: Client,
    pub address: SocketAddr,
    server: Server,
    home: Arc<Home>,
}

impl Home {
    pub async fn new() -> Self {
        let dir = TempDir::new().unwrap();
        Self { clock: Clock::default(), database: Database::create(dir.path()).await, dir }
    }

    /// Nothing in the environment or the home folder of whoever runs the tests has any effect on it.
    fn config(&self, address: SocketAddr, settings: &str) -> Config {
        let file = self.dir.path().join("needsyou.toml");
        let fixed = format!("listen = '{address}'\ndata_dir = 'data'\ndatabase_url = '{}'", self.database.url);
        let admin = if settings.contains("admin_token") { "" } else { &format!("admin_token = '{ADMIN_TOKEN}'") };
        // The sweep runs once, at the start, so that each test chooses when it runs again.
        std::fs::write(&file, format!("{fixed}\n{admin}\nsweep_seconds = 86400\n{settings}")).unwrap();
        let command = Flags::command().mut_args(|flag| flag.env(None));
        let flags = Flags::from_arg_matches(&command.get_matches_from(["serve", "--config", file.to_str().unwrap()]));
        let mut config = Config::load(&flags.unwrap()).unwrap();
        config.gateways.discover = false;
        config
    }
}

impl TestApp {
    pub async fn start() -> Self {
        Self::with("").await
    }

    /// `settings` is the text of the operator's file.
    pub async fn with(settings: &str) -> Self {
        Self::at(Arc::new(Home::new().await), settings).await
    }

    pub async fn at(home: Arc<Home>, settings: &str) -> Self {
        let listener = bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let address = listener.local_addr().unwrap();
        let server = Server::start(&home.config(address, settings), home.clock.clone()).await.unwrap();
        server.listen(listener);
        Self { admin: Client::new(address).with_token(ADMIN_TOKEN), address, server, home }
    }

    /// Starts again on the same database, at a new address: see [`Client::at`].
    pub async fn restart(self, settings: &str) -> Self {
        self.server.stop().await;
        Self::at(self.home, settings).await
    }

    /// For what no client can do: run the sweep or retention now, or stand in for a Gateway.
    pub fn inside(&self) -> &App {
        &self.server.app
    }

    /// Returns once this many long-polls are parked.
    pub async fn parked(&self, count: usize) {
        until("the waiters parked", async || self.inside().queue.feed.subscribers().0 == count).await;
    }

    pub fn stranger(&self) -> Client {
        Client::new(self.address)
    }

    pub async fn token(&self, role: &str, more: Value) -> Client {
        let made = self.admin.post("/api/tokens", merged(json!({ "name": role, "role": role }), more)).await.ok();
        self.stranger().with_token(text(&made["secret"])).with_id(text(&made["token"]["id"]))
    }

    pub async fn agent(&self, id: &str) -> Client {
        self.token("agent", json!({ "name": id, "agentId": id })).await
    }

    /// An agent's token that is bound to no agent.
    pub async fn host(&self) -> Client {
        self.token("agent", json!({})).await
    }

    pub async fn approver(&self) -> Client {
        self.token("approver", json!({})).await
    }

    pub async fn join_team(&self, agent: &str, team: &str) {
        self.admin.put(&format!("/api/agents/{agent}"), json!({ "teamId": team })).await.ok();
    }

    pub async fn revoke(&self, client: &Client) {
        self.admin.delete(&format!("/api/tokens/{}", client.token_id)).await.ok();
    }

    pub async fn set_policy(&self, policy: Value) {
        self.admin.put("/api/policy", policy).await.ok();
    }
}

impl ops::Deref for TestApp {
    type Target = Home;

    fn deref(&self) -> &Home {
        &self.home
    }
}
