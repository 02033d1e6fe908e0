//! A Gateway link as the broker reports it.

use serde::Deserialize;

/// The presets of `exec-policy` would also move a sandboxed agent's commands onto the host.
pub const TURN_ASKING_ON: &str = "Run `openclaw exec-policy set --security allowlist --ask on-miss --ask-fallback deny` \
                                  where the Gateway runs.";

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Gateway {
    pub name: String,
    pub state: String,
    pub detail: Option<String>,
    fix: Option<String>,
    #[serde(default)]
    pub never_asks: bool,
    #[serde(default)]
    pub agents: Vec<Posture>,
    #[serde(default)]
    pub missed: Missed,
}

/// The requests of the last day that a Gateway refused because no one was listening.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Missed {
    pub count: usize,
}

/// How one of a Gateway's agents treats a command that is not on its allowlist.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Posture {
    pub id: String,
    pub asks: bool,
    pub runs_on_timeout: bool,
}

impl Gateway {
    pub fn is_connected(&self) -> bool {
        self.state == "connected"
    }

    /// Why an empty queue would say nothing about this Gateway's agents, if it would not.
    pub fn problem(&self) -> Option<String> {
        let detail =
            self.detail.as_ref().map(|detail| format!(": {}", detail.trim_end_matches('.'))).unwrap_or_default();
        if !self.is_connected() {
            let state = match &*self.state {
                "refused" => "refused the broker".to_owned(),
                "pairing_required" => "is waiting to pair with the broker".to_owned(),
                "blind" => "is linked, but its requests are out of sight".to_owned(),
                state => format!("is {state}"),
            };
            Some(format!("Gateway {} {state}{detail}.", self.name))
        } else {
            self.never_asks.then(|| format!("No agent of Gateway {} ever asks, so its commands run unseen.", self.name))
        }
    }

    pub fn fix(&self) -> Option<&str> {
        self.fix.as_deref().or((self.is_connected() && self.never_asks).then_some(TURN_ASKING_ON))
    }

    /// The problem and its fix.
    pub fn blind_spot(&self) -> Option<String> {
        let problem = self.problem()?;
        Some(self.fix().map(|fix| format!("{problem} {fix}")).unwrap_or(problem))
    }
}
