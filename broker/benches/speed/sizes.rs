//! Each feature at a small size and at a large one.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::{Value, json};

use crate::broker::Broker;
use crate::client::{APPROVALS, Client, command};
use crate::measure::{millis, row, sample, timed};

pub async fn run() -> Result<()> {
    arguments().await?;
    rules().await?;
    expiry().await?;
    snapshots().await
}

/// An ask of about `bytes` bytes, in one of the shapes that large arguments take.
fn ask_of(shape: &str, bytes: usize) -> String {
    let lines = |line: fn(usize) -> String| (0..).map(line).take(bytes / 50).collect::<String>();
    let (tool, args) = match shape {
        "prose" => {
            ("send_email", json!({ "body": lines(|n| format!("Dear Pat, see invoice {n:06} for the café. \n")) }))
        }
        "script" => {
            ("shell", json!({ "command": lines(|n| format!("API_KEY=k{n:06}abcdefgh ./sync --to /srv/app\n")) }))
        }
        _ => {
            let records = (0..(bytes / 50).min(130_000))
                .map(|n| json!({ "account": format!("{n:06}"), "cents": n, "paid": true }));
            ("post_entries", json!({ "entries": records.collect::<Value>() }))
        }
    };
    json!({ "toolName": tool, "args": args }).to_string()
}

/// The time of an ask, which is then withdrawn.
async fn ask_once(agent: &mut Client, body: &str) -> Result<Duration> {
    let began = Instant::now();
    let id = agent.ask(body).await?;
    let took = began.elapsed();
    agent.call("POST", &format!("{APPROVALS}/{id}/cancel"), "").await.map(|_| took)
}

async fn arguments() -> Result<()> {
    let broker = Broker::start(&[]).await?;
    let (mut agent, mut neighbour) = (broker.host().await?, broker.host().await?);
    row!("An ask | 1 kB | 100 kB | 1 MB | 7 MB");
    for shape in ["prose", "script", "records"] {
        let mut cells = Vec::new();
        for (bytes, rounds) in [(1000, 300), (100_000, 50), (1_000_000, 20), (7_000_000, 5)] {
            let body = ask_of(shape, bytes);
            cells.push(format!("{:.2} ms", sample(rounds, async || ask_once(&mut agent, &body).await).await?.median()));
        }
        row!("of {shape} | {}", cells.join(" | "));
    }
    let (small, large) = (command(0, ""), ask_of("records", 1_000_000));
    let quiet = sample(2000, async || ask_once(&mut neighbour, &small).await).await?;
    let flooding = async {
        loop {
            ask_once(&mut agent, &large).await?;
        }
    };
    let beside = tokio::select! {
        failed = flooding => failed,
        beside = sample(2000, async || ask_once(&mut neighbour, &small).await) => beside,
    }?;
    row!("A small ask alone, and beside a stream of 1 MB asks | {quiet} | {beside}");
    Ok(())
}

/// Raises `count` cards, 50 at a time, and does `then` to each.
async fn raise_many(
    broker: &Broker,
    token: &str,
    numbers: std::ops::Range<usize>,
    more_fields: impl Fn() -> String,
    decision: Option<&str>,
) -> Result<()> {
    let lane = async |first: usize| {
        let (mut agent, mut person) = (broker.connect(token).await?, broker.admin().await?);
        for number in numbers.clone().skip(first).step_by(50) {
            let id = agent.ask(&command(number, &more_fields())).await?;
            if let Some(decision) = decision {
                person.resolve(&id, decision).await?;
            }
        }
        anyhow::Ok(())
    };
    try_join_all((0..50).map(lane)).await.map(drop)
}

async fn rules() -> Result<()> {
    let broker = Broker::start(&[]).await?;
    let token = broker.token(None).await?;
    for numbers in [0..100, 100..1000, 1000..10_000] {
        let count = numbers.end;
        raise_many(&broker, &token, numbers, String::new, Some("allow_always")).await?;
        let (mut agent, mut person, mut number) = (broker.connect(&token).await?, broker.admin().await?, 0);
        let answered = sample(1000, async || {
            number = (number + 7919) % count;
            let began = Instant::now();
            ensure!(agent.call("POST", APPROVALS, &command(number, "")).await?.contains(r#""type":"rule""#));
            Ok(began.elapsed())
        })
        .await?;
        let listed = sample(20, async || timed(person.get("/api/rules")).await).await?;
        row!("With {count} rules: an ask that one answers; the list | {answered} | {listed}");
    }
    Ok(())
}

async fn expiry() -> Result<()> {
    for count in [1000, 10_000] {
        let broker = Broker::start(&[]).await?;
        let deadline = Instant::now() + Duration::from_secs(4);
        let ttl = || format!(r#","ttlMs":{}"#, (deadline - Instant::now()).as_millis());
        raise_many(&broker, &broker.token(None).await?, 0..count, ttl, None).await?;
        tokio::time::sleep_until((deadline + Duration::from_millis(500)).into()).await;
        // A list stores every expiry that it would otherwise show as pending, by the sweep's own path.
        let (mut person, began) = (broker.admin().await?, Instant::now());
        ensure!(person.get(APPROVALS).await?.contains(r#""approvals":[]"#));
        row!("Expiring {count} at once | {:.0} ms", millis(began.elapsed()));
    }
    Ok(())
}

async fn snapshots() -> Result<()> {
    let broker = Broker::start(&[]).await?;
    let token = broker.token(None).await?;
    for numbers in [0..50, 50..500] {
        let count = numbers.end;
        raise_many(&broker, &token, numbers, String::new, None).await?;
        let one = sample(100, async || timed(broker.watch()).await).await?;
        let all = millis(timed(try_join_all((0..1000).map(|_| broker.watch()))).await?);
        row!("A snapshot of {count} cards: one viewer; 1,000 together | {one} | {all:.0} ms");
    }
    Ok(())
}
