//! A server under measurement, and the helper scripts that start the peers.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

/// Dropping it stops the process.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Result<Self> {
        command.spawn().map(Self).with_context(|| format!("cannot start {}", command.get_program().display()))
    }

    pub fn usage(&self) -> Usage {
        Usage(self.0.id().into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill_process(Pid::from_child(&self.0), Signal::TERM).ok();
        self.0.wait().ok();
    }
}

/// What the process with this id has used.
#[derive(Clone, Copy)]
pub struct Usage(pub u64);

impl Usage {
    /// Resident memory, in KiB.
    pub fn memory(self) -> Result<f64> {
        self.kibibytes("VmRSS:")
    }

    /// The most that has been resident, in KiB.
    pub fn peak_memory(self) -> Result<f64> {
        self.kibibytes("VmHWM:")
    }

    fn kibibytes(self, name: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0))?;
        let line = status.lines().find_map(|line| line.strip_prefix(name)).context("no such figure")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }

    /// User and system time, in ticks of 10 ms.
    pub fn cpu(self) -> Result<Duration> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.0))?;
        let fields = stat.rsplit_once(')').context("no name in stat")?.1.split_whitespace();
        Ok(Duration::from_millis(10 * fields.skip(11).take(2).map(str::parse::<u64>).sum::<Result<u64, _>>()?))
    }
}

pub fn free_address() -> io::Result<SocketAddr> {
    TcpListener::bind("127.0.0.1:0")?.local_addr()
}

fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// The folder that `tests/install` fills.
pub static TOOLS: LazyLock<PathBuf> = LazyLock::new(|| {
    let output = Command::new(repository().join("tests/install")).stderr(Stdio::inherit()).output();
    let output = output.ok().filter(|output| output.status.success()).expect("tests/install succeeds");
    String::from_utf8_lossy(&output.stdout).trim().into()
});

/// Runs a script from `tests/` under the tools' Node.
pub fn script(name: &str) -> Command {
    let mut node = Command::new(TOOLS.join("node/bin/node"));
    node.arg(repository().join("tests").join(name)).env("NEEDSYOU_BIN", crate::broker::BINARY);
    node
}

/// Starts a real `gateway` or `postgres`, and gives the line in which it describes itself.
pub fn peer(name: &str) -> Result<(Process, Value)> {
    let mut process = Process::spawn(script("peer.mjs").arg(name).stdout(Stdio::piped()))?;
    let line = BufReader::new(process.0.stdout.take().context("no output")?).lines().next().context("no output")??;
    let described = serde_json::from_str(&line).context(line)?;
    Ok((process, described))
}
