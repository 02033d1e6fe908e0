//! The command line. Every command is a client of the HTTP API, but for the few in `operator`.

mod agent;
mod client;
mod doctor;
mod gate;
mod hook;
mod mcp;
mod operator;
mod people;
mod proxy;
mod setup;
mod signals;
mod terminal;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use tokio::runtime::Builder;

use crate::config::Flags;

/// An approval broker for AI agents. With no command, it serves.
#[derive(Parser)]
#[command(name = "needsyou", version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Server options")]
    flags: Flags,
}

const AFTER_HELP: &str = "Commands reach the broker at NEEDSYOU_URL with NEEDSYOU_TOKEN. \
                          On the broker's own machine they need neither.";

#[derive(Subcommand)]
enum Command {
    /// Run the broker
    Serve(Flags),
    /// Check that the gate works, and say how to fix what does not
    Doctor(doctor::Doctor),
    /// Connect a coding agent: make its token and install its hook
    Setup(setup::Setup),
    /// Print a fresh sign-in link for the board, straight from the database
    SignIn(operator::SignIn),
    /// Create, list, rotate and revoke tokens
    Token(people::Token),
    /// Write a consistent copy of the database
    Backup(operator::Backup),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },

    /// Save a login for the commands below
    Login(people::Login),
    /// List what is waiting for you
    Pending(people::Pending),
    /// Show one request in full
    Show(people::Show),
    /// Allow a request
    Allow(people::Allow),
    /// Deny a request, or all of them
    Deny(people::Deny),
    /// Answer requests as they come, one key each
    Watch(watch::Watch),
    /// List past decisions
    History(people::History),
    /// List or revoke what Always has remembered
    Rules(people::Rules),

    /// Ask before a line of a script; exits 0 only when allowed
    Ask(agent::Ask),
    /// Run a program once a person allows it
    Run(agent::Run),
    /// Answer a coding agent's hook; `setup` installs it
    Hook(hook::Hook),
    /// Serve MCP tools with which a model asks for approval
    Mcp(mcp::Mcp),
    /// Stand in front of an MCP server and hold its tool calls for approval
    McpProxy(proxy::McpProxy),
}

impl Command {
    async fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Doctor(command) => return command.run().await,
            Self::Ask(command) => return command.run().await,
            Self::Run(command) => return Ok(command.run().await),
            Self::McpProxy(command) => return command.run().await,
            Self::Serve(flags) => crate::server::serve(&flags).await?,
            Self::Setup(command) => command.run().await?,
            Self::SignIn(command) => command.run().await?,
            Self::Token(command) => command.run().await?,
            Self::Backup(command) => command.run().await?,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "needsyou", &mut script);
                anstream::print!("{}", String::from_utf8_lossy(&script));
            }
            Self::Login(command) => command.run().await?,
            Self::Pending(command) => command.run().await?,
            Self::Show(command) => command.run().await?,
            Self::Allow(command) => command.run().await?,
            Self::Deny(command) => command.run().await?,
            Self::Watch(command) => command.run().await?,
            Self::History(command) => command.run().await?,
            Self::Rules(command) => command.run().await?,
            Self::Hook(command) => command.run().await,
            Self::Mcp(command) => command.run().await?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    execute(cli.command.unwrap_or(Command::Serve(cli.flags))).unwrap_or_else(|error| {
        match client::remedy(&error) {
            Some(remedy) => terminal::complain(format_args!("{error:#}\n{remedy}")),
            None => terminal::complain(format_args!("{error:#}")),
        }
        ExitCode::FAILURE
    })
}

fn execute(command: Command) -> anyhow::Result<ExitCode> {
    crate::outbound::prepare_tls();
    // A hook runs before every tool call, and would pay for worker threads that it never uses.
    let mut builder = match command {
        Command::Serve(_) => Builder::new_multi_thread(),
        _ => Builder::new_current_thread(),
    };
    // The database's thread wakes the writer through the global queue, and every request waits for the writer.
    let runtime = builder.global_queue_interval(2).enable_all().build()?;
    let outcome = runtime.block_on(command.run());
    // A read of standard input cannot be cancelled, and dropping the runtime would wait for it.
    runtime.shutdown_background();
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_commands_and_their_flags_do_not_clash() {
        Cli::command().debug_assert();
    }
}
