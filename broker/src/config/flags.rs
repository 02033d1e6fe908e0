//! The settings that a flag or the environment can give.

use clap::Parser;

/// Each is kept as text until [`super::Config::load`], so that a bad one is reported the same way
/// wherever it came from, and a blank one counts as unset.
#[derive(Debug, Clone, Parser)]
#[command(about = None, long_about = None)]
pub struct Flags {
    /// The settings file [default: needsyou.toml in your config folder]
    #[arg(long, env = "NEEDSYOU_CONFIG", value_name = "FILE")]
    pub config: Option<String>,
    /// The address to listen on [default: 127.0.0.1:7411]
    #[arg(long, env = "NEEDSYOU_LISTEN", value_name = "HOST:PORT")]
    pub listen: Option<String>,
    /// The address that people open, which may have a path prefix
    #[arg(long, env = "NEEDSYOU_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<String>,
    /// Where to keep the database and keys [default: your data folder]
    #[arg(long, env = "NEEDSYOU_DATA_DIR", value_name = "FOLDER")]
    pub data_dir: Option<String>,
    /// postgres://… [default: SQLite in the data folder]
    #[arg(long, env = "NEEDSYOU_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    pub database_url: Option<String>,
    /// An OpenClaw Gateway [default: the local install, if there is one]
    #[arg(long, env = "NEEDSYOU_GATEWAY_URL", value_name = "URL", hide_env_values = true)]
    pub gateway_url: Option<String>,
    /// That Gateway's token
    #[arg(long, env = "NEEDSYOU_GATEWAY_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    pub gateway_token: Option<String>,
    /// An admin token of 16 or more characters, for containers
    #[arg(long, env = "NEEDSYOU_ADMIN_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    pub admin_token: Option<String>,
    /// How often to retire the requests that nobody touched [default: 30]
    #[arg(long, env = "NEEDSYOU_SWEEP_SECONDS", value_name = "SECONDS")]
    pub sweep_seconds: Option<String>,
    /// How many requests may wait in a tenant [default: 500]
    #[arg(long, env = "NEEDSYOU_MAX_PENDING", value_name = "COUNT")]
    pub max_pending: Option<String>,
    /// How many may wait for one token [default: half of a tenant's]
    #[arg(long, env = "NEEDSYOU_MAX_PENDING_PER_TOKEN", value_name = "COUNT")]
    pub max_pending_per_token: Option<String>,
    /// How many may wait for one agent [default: 100]
    #[arg(long, env = "NEEDSYOU_MAX_PENDING_PER_AGENT", value_name = "COUNT")]
    pub max_pending_per_agent: Option<String>,
    /// Asks a minute for each token; 0 turns the limit off [default: 600]
    #[arg(long, env = "NEEDSYOU_RATE_PER_MINUTE", value_name = "COUNT")]
    pub rate_per_minute: Option<String>,
    /// Other origins that may embed the tray, separated by commas
    #[arg(long, env = "NEEDSYOU_ALLOWED_ORIGINS", value_name = "ORIGINS")]
    pub allowed_origins: Option<String>,
    /// Delete what ended longer ago than this [default: keep everything]
    #[arg(long, env = "NEEDSYOU_RETAIN_DAYS", value_name = "DAYS")]
    pub retain_days: Option<String>,
    /// text or json [default: text]
    #[arg(long, env = "NEEDSYOU_LOG_FORMAT", value_name = "FORMAT")]
    pub log_format: Option<String>,
}

/// What the environment alone says.
impl Default for Flags {
    fn default() -> Self {
        Self::parse_from(["needsyou"])
    }
}
