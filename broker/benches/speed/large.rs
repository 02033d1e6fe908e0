//! A full queue of large requests: what it costs to hold, store, list and restart with.

use std::fs;

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::{Value, json};

use crate::broker::Broker;
use crate::client::{APPROVALS, between};
use crate::measure::{millis, row, sample, timed};

const WAITING: usize = 500;
const AT_ONCE: usize = 10;
const MIB: f64 = (1 << 20) as f64;

/// About 1 MB of arguments. Random text is the hardest to store, and invisible characters the largest to show.
fn arguments(shape: &str) -> Value {
    match shape {
        "random text" => {
            json!({ "content": (0..58_800).map(|_| format!("{:016x} ", rand::random::<u64>())).collect::<String>() })
        }
        "invisible characters" => json!({ "content": "\u{7f}".repeat(1_000_000) }),
        _ => json!({ "rows": (0..30_000).map(|n| json!({ "id": n, "n": rand::random::<u32>() })).collect::<Value>() }),
    }
}

pub async fn run() -> Result<()> {
    row!(
        "500 waiting asks of 1 MB | Peak memory | On disk, to what was sent | Restart; memory after | A list | A snapshot | One whole"
    );
    for shape in ["random text", "invisible characters", "records"] {
        let data = tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let mut broker = Broker::start(&[("NEEDSYOU_DATA_DIR", &data.path().to_string_lossy())]).await?;
        let body = json!({ "toolName": "write_file", "args": arguments(shape) }).to_string();
        let lane = async || {
            let mut agent = broker.host().await?;
            for _ in 0..WAITING / AT_ONCE {
                agent.ask(&body).await?;
            }
            anyhow::Ok(())
        };
        try_join_all((0..AT_ONCE).map(|_| lane())).await?;

        let mut person = broker.admin().await?;
        let page = person.get(APPROVALS).await?;
        ensure!(page.len() <= 8 << 20, "a page of {} bytes", page.len());
        let first = format!("{APPROVALS}/{}", between(page, r#""id":""#, '"')?);
        let list = sample(10, async || timed(person.get(APPROVALS)).await).await?.median();
        let snapshot = sample(10, async || timed(broker.watch()).await).await?.median();
        let whole = sample(10, async || timed(person.get(&first)).await).await?.median();
        let peak = broker.usage().peak_memory()? / 1024.;
        let stored: u64 = fs::read_dir(data.path())?.map(|file| Ok(file?.metadata()?.len())).sum::<Result<_>>()?;
        let ratio = stored as f64 / (WAITING * body.len()) as f64;

        drop(person);
        let restart = millis(broker.restart().await?);
        broker.until_gauge("pending", WAITING).await?;
        let after = broker.usage().memory()? / 1024.;
        row!(
            "of {shape} | {peak:.0} MiB | {:.0} MiB, {ratio:.2}× | {restart:.0} ms; {after:.0} MiB | {list:.0} ms | {snapshot:.0} ms | {whole:.0} ms",
            stored as f64 / MIB
        );
    }
    Ok(())
}
