//! Stored data keeps opening. `tests/store-sample.mjs` made the files in `stored/`, one set for each format.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use crate::support::*;

/// Puts a sample in a new database, and starts today's broker on it at the moment that the sample was made.
async fn open(format: i64) -> (TestApp, Value) {
    open_after(format, "").await
}

/// The same, after `statements` have changed the sample.
async fn open_after(format: i64, statements: &str) -> (TestApp, Value) {
    let home = Home::new().await;
    let file = |name: &str| Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/it/stored/{format}-{name}"));
    let read = |name| fs::read_to_string(file(name)).unwrap_or_else(|_| panic!("format {format} has no {name}"));
    let sample = if let Some(database) = home.database.url.strip_prefix("sqlite://") {
        fs::copy(file("sqlite.db"), database).unwrap();
        read("sqlite.json")
    } else {
        home.database.execute(&read("postgres.sql")).await;
        read("postgres.json")
    };
    home.database.execute(statements).await;
    let sample: Value = serde_json::from_str(&sample).unwrap();
    home.clock.jump(number(&sample["madeAt"]) - home.clock.now());
    let mut app = TestApp::at(Arc::new(home), text(&sample["settings"])).await;
    app.admin = app.admin.with_token(text(&sample["secrets"]["admin"]));
    (app, sample)
}

fn formats() -> impl Iterator<Item = i64> {
    needsyou_migrations::SQLITE.iter().map(|migration| migration.version)
}

/// A later version may add members to an answer, and may not drop or change one.
fn assert_kept(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(members), _) => {
            members.iter().for_each(|(key, then)| assert_kept(then, &now[key], &format!("{place} {key}")));
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            then.iter().zip(now).for_each(|(then, now)| assert_kept(then, now, place));
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[tokio::test]
async fn every_format_opens_and_reads_whole_as_it_did() {
    for format in formats() {
        let (app, sample) = open(format).await;
        for (path, answer) in sample["answers"].as_object().unwrap() {
            assert_kept(answer, &app.admin.get(path).await.ok(), path);
        }
    }
}

#[tokio::test]
async fn every_formats_tokens_keys_rules_and_grants_still_work() {
    for format in formats() {
        let (app, sample) = open(format).await;
        let [agent, session, revoked] =
            ["agent", "session", "revoked"].map(|name| app.stranger().with_token(text(&sample["secrets"][name])));
        assert_eq!(revoked.get(APPROVALS).await.refusal(), UNAUTHORIZED);

        let row = agent.with_header("idempotency-key", "k1").ask(sample["keyed"].clone()).await;
        assert_eq!(row["id"], sample["waitingId"]);
        session.decide(&json!({ "id": row["code"] }), "allow_once").await;
        let claim = merged(call("send_email", sample["keyed"]["args"].clone()), json!({ "claimId": "c" }));
        agent.post_on(&row, "/claim", claim).await.ok();

        assert_eq!(agent.gets(sample["ruled"].clone()).await, "allow_once");
        assert_eq!(agent.gets(merged(sample["ruled"].clone(), json!({ "runId": "browsed" }))).await, "pending");
        assert_eq!(agent.gets(email(json!({ "kind": "notice", "toolName": "task.stalled" }))).await, "blocked");
        assert_eq!(agent.post("/api/definitions/job/check", sample["job"].clone()).await["runnable"], true);
    }
}

#[tokio::test]
async fn a_rule_of_format_1_keeps_its_meaning_and_a_card_of_format_1_makes_a_narrow_one() {
    let (app, sample) = open(1).await;
    let agent = app.stranger().with_token(text(&sample["secrets"]["agent"]));
    let pay = |account, total| call("pay", json!({ "account": account, "total": total, "currency": "eur" }));
    assert_eq!(
        agent.gets(merged(pay("rent", 5000), json!({ "projectId": "other", "cwd": "/srv" }))).await,
        "allow_once"
    );
    assert_eq!([agent.gets(pay("rent", 5001)).await, agent.gets(pay("fun", 5000)).await], ["pending"; 2]);

    let card = app.admin.show(&json!({ "id": sample["waitingId"] })).await;
    assert_eq!(each(&card["offers"], "label"), ["Always allow exactly this call, for 30 days"]);
    app.admin.decide(&card, "allow_always").await;
    assert_eq!(agent.gets(sample["keyed"].clone()).await, "allow_once");
    assert_eq!(
        agent.gets(merged(sample["keyed"].clone(), json!({ "args": { "to": "eve@example.com" } }))).await,
        "pending"
    );
}

#[tokio::test]
async fn a_large_row_of_format_1_is_shortened_and_loses_nothing() {
    let long = "zoë ".repeat(30_000);
    let enlarge = format!(
        "UPDATE tool_call_approvals SET card = REPLACE(card, 'zoë', '{long}'), \
         args_summary = REPLACE(args_summary, 'zoë', '{long}')"
    );
    let (app, sample) = open_after(1, &enlarge).await;
    let before = items(&sample["answers"][APPROVALS]["approvals"]).iter().find(|row| row["id"] == sample["waitingId"]);
    let enlarged: Value = serde_json::from_str(&before.unwrap().to_string().replace("zoë", &long)).unwrap();
    assert_kept(&enlarged, &app.admin.show(&enlarged).await, "the large row");
    assert_eq!(
        app.database.texts("SELECT id FROM tool_call_approvals WHERE octet_length(card) > 65536").await,
        [""; 0]
    );
    assert_eq!(app.admin.list("runId=r1").await[0]["abridged"], true);

    // As a crash before the last step leaves it.
    app.database.execute("UPDATE large_requests SET to_move = 1").await;
    let app = app.restart(text(&sample["settings"])).await;
    assert_kept(
        &enlarged,
        &app.admin.with_token(text(&sample["secrets"]["admin"])).show(&enlarged).await,
        "the large row",
    );
}

#[tokio::test]
async fn the_newest_sample_has_rows_in_every_table_and_of_every_kind() {
    let (app, _) = open(formats().max().unwrap()).await;
    for table in app.database.tables().await {
        assert!(app.database.count(&table).await > 0, "{table} is empty");
    }
    let columns = [
        ("Kind", "kind FROM tool_call_approvals"),
        ("Status", "status FROM tool_call_approvals"),
        ("EventKind", "type FROM events"),
        ("ActorType", "actor_type FROM events"),
        ("Role", "role FROM tokens"),
    ];
    for (name, column) in columns {
        let schema = &needsyou::http::description()["components"]["schemas"][name];
        let words: BTreeSet<_> = items(&schema["enum"]).iter().map(|word| text(word).to_owned()).collect();
        assert_eq!(BTreeSet::from_iter(app.database.texts(&format!("SELECT {column}")).await), words);
    }
}
