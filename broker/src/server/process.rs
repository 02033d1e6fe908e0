//! The broker as a process: its start, its log, and what it leaves for the commands on its machine.

use std::io::{IsTerminal, Write};
use std::time::Duration;
use std::{fs, io};

use anyhow::Context;
use tracing_subscriber::EnvFilter;

use super::reload::reload;
use super::signals::Signals;
use super::{Server, bind, cannot_open};
use crate::clock::Clock;
use crate::config::{Config, Flags, LogFormat, Site};
use crate::http::App;
use crate::store::OpenError;
use crate::{private_file, secret};

/// How often to try a database server that is not up yet.
const TRY_EVERY: Duration = Duration::from_millis(500);

/// Serves until it is told to stop.
pub async fn serve(flags: &Flags) -> anyhow::Result<()> {
    let config = Config::load(flags)?;
    start_log(config.log_format);
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    let signals = Signals::catch()?;
    tokio::select! {
        up = wait_for_database(&config) => up?,
        () = signals.stop() => return Ok(()),
    }
    let listener = bind(config.listen)?;
    let mut server = Server::start(&config, Clock::default()).await?;
    leave_for_commands(&server.app, &config).await?;
    server.listen(listener);
    announce(&server.app, &config).await?;

    loop {
        tokio::select! {
            () = signals.stop() => break,
            () = signals.reload() => reload(&server.app, flags, &config).await,
            // Without its writer a broker can only refuse, so let a supervisor start another.
            ended = &mut server.writer => anyhow::bail!("the database writer stopped: {ended:?}"),
        }
    }
    tracing::info!("stopping");
    server.stop().await;
    Ok(())
}

/// A machine that boots starts its services in any order.
async fn wait_for_database(config: &Config) -> anyhow::Result<()> {
    let mut said = None;
    loop {
        match config.database.knock().await {
            Err(OpenError::NotUp(cause)) => {
                if said.replace(cause.clone()).is_none_or(|said| said != cause) {
                    tracing::warn!(%cause, "waiting for {}", config.database);
                }
                tokio::time::sleep(TRY_EVERY).await;
            }
            answer => return answer.with_context(|| cannot_open(config)),
        }
    }
}

fn start_log(format: LogFormat) {
    let filter = EnvFilter::try_from_env("NEEDSYOU_LOG").unwrap_or_else(|_| EnvFilter::new("warn,needsyou=info"));
    // Below this level the library quotes whole frames, and those carry tokens.
    let filter = filter.add_directive("tungstenite=info".parse().expect("a directive"));
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr).with_target(false);
    // Complaining of a terminal that has closed, to that terminal, would panic.
    let log = log.log_internal_errors(false);
    match format {
        LogFormat::Json => log.json().flatten_event(true).init(),
        LogFormat::Text if io::stderr().is_terminal() => log.init(),
        LogFormat::Text => log.with_ansi(false).init(),
    }
}

/// Writes this broker's addresses and an agent token. A token that was revoked stays revoked.
async fn leave_for_commands(app: &App, config: &Config) -> anyhow::Result<()> {
    let write = |name: &str, text: &str| {
        let file = config.data_dir.join(name);
        private_file::write(&file, format!("{text}\n")).with_context(|| format!("cannot write {}", file.display()))
    };
    let read = |name: &str| fs::read_to_string(config.data_dir.join(name)).unwrap_or_default().trim().to_owned();
    if !app.queue.store.knows_hash(&secret::hash(read("agent-token"))).await? {
        write("agent-token", &app.access.create_local_agent_token().await?)?;
    }
    // Commands here go straight to the listener, so that a hook depends on no proxy and pays for no TLS.
    for (name, site) in [("url", &Site::listening_on(config.listen)), ("public-url", &app.site)] {
        if read(name) != site.as_str() {
            write(name, site.as_str())?;
        }
    }
    Ok(())
}

async fn announce(app: &App, config: &Config) -> anyhow::Result<()> {
    tracing::info!(url = %app.site, database = %config.database, "ready");
    if !config.listen.ip().is_loopback() && !app.site.is_secure() {
        tracing::warn!("other machines can connect, and tokens would cross the network unencrypted; put TLS in front");
    }
    // The link is a secret, so it stays out of the log.
    if config.admin_token.is_none() && !app.queue.store.anyone_signed_in(app.queue.clock.now()).await? {
        let link = app.site.sign_in_link(&app.access.create_owner_link().await?);
        let how = "It works once, within 10 minutes; `needsyou sign-in` prints another.";
        writeln!(io::stdout(), "\nOpen this link to sign in:\n\n  {link}\n\n{how}\n").ok();
    }
    Ok(())
}
