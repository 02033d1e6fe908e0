//! Taking up changed settings without a restart.

use crate::config::{Config, Flags};
use crate::http::App;
use crate::queue::Caps;

/// Replaces the operator's policy and the notification targets, or neither. `started` is what the rest still follows.
pub(super) async fn reload(app: &App, flags: &Flags, started: &Config) {
    match replace(app, flags).await {
        Ok(config) => {
            let unheeded = needing_restart(started, &config);
            if !unheeded.is_empty() {
                tracing::warn!("these changed settings take a restart: {}", unheeded.join(", "));
            }
            tracing::info!("reloaded policy and notifications");
        }
        Err(error) => tracing::error!("not reloaded, so the old policy and notifications stay: {error:#}"),
    }
}

async fn replace(app: &App, flags: &Flags) -> anyhow::Result<Config> {
    let config = Config::load(flags)?;
    let targets = app.notifier.prepare(&config.notify).await?;
    app.notifier.switch_to(targets);
    // The new policy is in force even if this fails.
    if let Err(error) = app.queue.replace_policy(config.policy.clone()).await {
        tracing::warn!(%error, "waiting cards were not judged again; reload once more");
    }
    Ok(config)
}

fn needing_restart(old: &Config, new: &Config) -> Vec<&'static str> {
    // Every field is named, so that a new setting cannot be forgotten here.
    let Config {
        listen,
        public_url,
        data_dir,
        database,
        admin_token,
        sweep,
        caps: Caps { per_tenant, per_token, per_agent },
        rate_per_minute,
        allowed_origins,
        retain,
        log_format,
        gateways,
        policy: _,
        notify: _,
    } = new;
    let settings = [
        ("listen", *listen == old.listen),
        ("public_url", public_url.as_str() == old.public_url.as_str()),
        ("data_dir", *data_dir == old.data_dir),
        ("database_url", *database == old.database),
        ("admin_token", *admin_token == old.admin_token),
        ("sweep_seconds", *sweep == old.sweep),
        ("max_pending", *per_tenant == old.caps.per_tenant),
        ("max_pending_per_token", *per_token == old.caps.per_token),
        ("max_pending_per_agent", *per_agent == old.caps.per_agent),
        ("rate_per_minute", *rate_per_minute == old.rate_per_minute),
        ("allowed_origins", *allowed_origins == old.allowed_origins),
        ("retain_days", *retain == old.retain),
        ("log_format", *log_format == old.log_format),
        ("gateway_url", gateways.url == old.gateways.url),
        ("gateway_token", gateways.token == old.gateways.token),
        ("[[gateway]]", gateways.tables == old.gateways.tables),
    ];
    settings.into_iter().filter_map(|(name, same)| (!same).then_some(name)).collect()
}
