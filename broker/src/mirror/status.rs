//! What people are told of a link.

use std::sync::Arc;

use needsyou_gateway_client::{Drain, Problem};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::watch;
use utoipa::ToSchema;

use super::sighting::quote;
use crate::approval::{AgentId, Sight};
use crate::clock::Clock;
use crate::store::Missed;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LinkState {
    Connecting,
    /// Every waiting request has a card.
    Connected,
    /// The link is up, but requests cannot be seen or stored.
    Blind,
    /// It is restarting or stopping. Its cards can still be answered while the link is up.
    Restarting,
    PairingRequired,
    Refused,
    Unreachable,
}

/// A link to an OpenClaw Gateway.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Gateway)]
pub struct GatewayStatus {
    pub name: String,
    pub state: LinkState,
    /// When it came into this state.
    pub since: i64,
    /// What is wrong.
    #[schema(required)]
    pub detail: Option<String>,
    /// What to do about it.
    #[schema(required)]
    pub fix: Option<String>,
    /// No agent is set to ask before a command, as in a stock install.
    pub never_asks: bool,
    pub agents: Vec<AgentPosture>,
    /// The requests of the last 24 hours that it refused because no one was listening.
    pub missed: Missed,
}

impl GatewayStatus {
    /// Everyone may know whether the link is up. What goes unwatched is for those who could see its cards.
    pub(super) fn within(mut self, sight: &Sight) -> Self {
        self.agents.retain(|agent| sight.mirrored && sight.sees_agent(Some(&agent.id), None));
        self.never_asks &= sight.mirrored;
        if !sight.mirrored || sight.is_limited() {
            self.missed = Missed::default();
        }
        self
    }
}

/// How one of a Gateway's agents treats a command that is not on its allowlist.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgentPosture {
    pub id: AgentId,
    pub asks: bool,
    /// A command that nobody answers may run at its deadline.
    pub runs_on_timeout: bool,
}

#[derive(Debug)]
pub(super) struct Health {
    pub state: LinkState,
    pub detail: Option<String>,
    pub fix: Option<String>,
}

impl From<LinkState> for Health {
    fn from(state: LinkState) -> Self {
        Self { state, detail: None, fix: None }
    }
}

impl From<&Problem> for Health {
    fn from(problem: &Problem) -> Self {
        let state = match problem {
            Problem::Unreachable(_) | Problem::Silent | Problem::Busy | Problem::Draining(Drain::Suspension) => {
                LinkState::Unreachable
            }
            Problem::Draining(Drain::Restart) => LinkState::Restarting,
            Problem::PairingRequired { .. } => LinkState::PairingRequired,
            Problem::Blind => LinkState::Blind,
            _ => LinkState::Refused,
        };
        // The client knows what the secret should be, but not where this program reads it from.
        let setting = matches!(problem, Problem::BadSecret(_) | Problem::LockedOut)
            .then_some(" It goes in NEEDSYOU_GATEWAY_TOKEN or needsyou.toml, and takes a restart.");
        let fix = problem.fix().map(|fix| fix + setting.unwrap_or_default());
        Self { state, detail: Some(quote(&problem.to_string())), fix }
    }
}

/// One link's status, which tells its watchers when it changes.
#[derive(Debug, Clone)]
pub(super) struct Indicator {
    status: Arc<Mutex<GatewayStatus>>,
    clock: Clock,
    changed: watch::Sender<()>,
}

impl Indicator {
    pub fn new(name: &str, clock: Clock, changed: watch::Sender<()>) -> Self {
        let status = GatewayStatus {
            name: name.to_owned(),
            state: LinkState::Connecting,
            since: clock.now(),
            detail: None,
            fix: None,
            never_asks: false,
            agents: Vec::new(),
            missed: Missed::default(),
        };
        Self { status: Arc::new(Mutex::new(status)), clock, changed }
    }

    pub fn read(&self) -> GatewayStatus {
        self.status.lock().clone()
    }

    pub fn set(&self, Health { state, detail, fix }: Health) {
        self.update(|status| {
            let gateway = &status.name;
            match &detail {
                _ if (status.state, &status.detail) == (state, &detail) => {}
                Some(detail) => tracing::warn!(gateway, "{detail} {}", fix.as_deref().unwrap_or_default()),
                None => tracing::info!(gateway, "the Gateway is {}", <&str>::from(state)),
            }
            if status.state != state {
                status.since = self.clock.now();
            }
            (status.state, status.detail, status.fix) = (state, detail, fix);
        });
    }

    pub fn update(&self, change: impl FnOnce(&mut GatewayStatus)) {
        let mut status = self.status.lock();
        let before = status.clone();
        change(&mut status);
        if *status != before {
            self.changed.send_replace(());
        }
    }
}
