//! Drives the release binary over loopback, beside its peers, and prints the tables of docs/performance.md.
//!
//! `cargo bench` runs every part but the soak. `cargo bench -- cycles viewers` runs those parts.
//! It reads `/proc`, so it needs Linux, and `nats-server` on the path.

mod adapters;
mod broker;
mod client;
mod cycles;
mod gateway;
mod history;
mod large;
mod measure;
mod nats;
mod process;
mod sizes;
mod soak;
mod viewers;
mod waiters;

use anyhow::{Result, bail};

const USUAL: [&str; 8] = ["cycles", "viewers", "waiters", "history", "sizes", "large", "mirror", "adapters"];

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

// One thread, so that the load takes at most one core from what it measures.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let named: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let parts = if named.is_empty() { USUAL.to_vec() } else { named.iter().map(String::as_str).collect() };
    for part in parts {
        println!("\n## {part}\n");
        match part {
            "cycles" => cycles::beside_the_gateway().await,
            "alone" => cycles::alone().await,
            "viewers" => viewers::run().await,
            "waiters" => waiters::run().await,
            "history" => history::run().await,
            "sizes" => sizes::run().await,
            "large" => large::run().await,
            "mirror" => gateway::mirror().await,
            "adapters" => adapters::run().await,
            "soak" => soak::run().await,
            _ => bail!("the parts are {}, alone and soak", USUAL.join(", ")),
        }?;
    }
    Ok(())
}
