//! `mcp-proxy`: stands between an MCP client and a stdio server, and holds each tool call for approval.
//!
//! It forwards the bytes that it was sent, so it works with any revision of the protocol.

mod catalog;
mod lines;
mod message;
mod place;
mod relay;

use std::ffi::OsString;
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

use anyhow::Context;
use clap::Args;
use futures_util::TryStreamExt;
use place::Place;
use relay::Relay;
use tokio::process::Command;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::client::Client;
use super::gate::Session;
use super::signals::Signals;

/// How long the server has to finish and exit once its input is closed.
const FAREWELL: Duration = Duration::from_secs(5);

#[derive(Args)]
pub struct McpProxy {
    /// The prefix of the tools' names in policy and on cards [default: the name that the server gives itself]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    session: Session,
    /// The server and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "SERVER")]
    argv: Vec<OsString>,
}

impl McpProxy {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let (program, arguments) = self.argv.split_first().context("name a server")?;
        let (client, mut signals) = (Client::agent()?, Signals::catch()?);
        let mut server = Command::new(program)
            .args(arguments)
            .env_remove("NEEDSYOU_TOKEN")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let (input, output) = server.stdin.take().zip(server.stdout.take()).context("the server has no pipes")?;

        let ((to_server, for_server), (to_client, for_client)) = (mpsc::channel(16), mpsc::channel(16));
        tokio::spawn(lines::write(input, for_server));
        let written = tokio::spawn(lines::write(tokio::io::stdout(), for_client));
        let stem = Path::new(program).file_stem().unwrap_or(program).to_string_lossy().into_owned();
        let relay = Relay::new(client, self.session, self.name, stem, Place::new(&self.argv), to_client);

        let relayed = {
            // Dropping this closes the server's input, which is how the protocol asks it to exit.
            let from_client = async {
                let (mut lines, to_server) = (lines::read(tokio::io::stdin()), to_server);
                while let Some(line) = lines.try_next().await? {
                    relay.client_sent(line, &to_server).await;
                }
                anyhow::Ok(())
            };
            let mut from_server = std::pin::pin!(async {
                let mut lines = lines::read(output);
                while let Some(line) = lines.try_next().await? {
                    relay.server_sent(line).await;
                }
                anyhow::Ok(())
            });
            let (relayed, server_is_done) = tokio::select! {
                relayed = from_client => (relayed, false),
                relayed = &mut from_server => (relayed, true),
                () = signals.stop() => (Ok(()), false),
            };
            relay.stop_holding();
            if !server_is_done {
                tokio::select! {
                    _ = timeout(FAREWELL, from_server) => {}
                    () = signals.stop() => {}
                }
            }
            relayed
        };
        let code = timeout(Duration::from_secs(1), signals.supervise(&mut server)).await.ok().transpose()?;
        drop(server);
        let why = match code {
            Some(0) | None => "Its session has ended.".to_owned(),
            Some(code) => format!("The server exited with code {code}."),
        };
        relay.finish(&why).await;
        drop(relay);
        let _ = timeout(FAREWELL, written).await;
        relayed.map(|()| code.unwrap_or(0).into())
    }
}
