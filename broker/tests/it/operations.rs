//! What an operator or a monitor sees.

use std::path::Path;

use crate::support::*;

#[tokio::test]
async fn the_committed_openapi_document_is_the_one_that_is_served() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/openapi.json");
    let description = format!("{:#}\n", needsyou::http::description());
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(&file, &description).unwrap();
    }
    let committed = std::fs::read_to_string(&file).unwrap_or_default();
    assert!(committed == description, "docs/openapi.json is out of date: run this test with UPDATE_OPENAPI=1");
    assert_eq!(*TestApp::start().await.stranger().get("/api/openapi.json").await, *needsyou::http::description());
}

#[tokio::test]
async fn with_no_gateway_the_broker_is_ready_and_lists_none() {
    let app = TestApp::start().await;
    app.stranger().get("/readyz").await.ok();
    assert_has(
        &app.admin.get("/api/status").await.ok(),
        json!({ "version": env!("CARGO_PKG_VERSION"), "gateways": [] }),
    );
}

#[tokio::test]
async fn metrics_count_what_waits_who_listens_and_how_long_people_take() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let (decided, waiting) = (agent.ask(email(json!({}))).await, agent.ask(email(json!({}))).await);
    agent.cancel(&agent.ask(email(json!({}))).await).await.ok();
    app.clock.jump(3 * MINUTE);
    app.admin.decide(&decided, "deny").await;
    let _feed = app.admin.watch("").await;
    let metrics = tokio::select! {
        reply = agent.get_on(&waiting, "/wait") => panic!("{reply:?}"),
        metrics = async { app.parked(1).await; app.admin.get("/metrics").await } => metrics,
    };
    let value = |name: &str| -> f64 {
        let line = text(&metrics).lines().find_map(|line| line.strip_prefix(&format!("needsyou_{name} ")));
        line.unwrap_or_else(|| panic!("no {name} in {}", text(&metrics))).parse().unwrap()
    };
    let ones = [
        "pending",
        "waiters",
        "sockets",
        r#"ended_total{status="deny"}"#,
        r#"ended_total{status="cancelled"}"#,
        "time_to_decide_seconds_count",
    ];
    ones.into_iter().for_each(|name| assert_eq!(value(name), 1., "{name}"));
    assert!(value("oldest_wait_seconds") >= 180. && value("time_to_decide_seconds_sum") >= 180.);
    assert!(value("commit_seconds_count") >= 6.);
}

#[tokio::test]
async fn a_stopping_broker_answers_waiters_pending_and_tells_sockets_to_return() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let row = agent.ask(email(json!({}))).await;
    let (feed, _) = app.admin.watch("").await;
    let (woken, code, app) = tokio::join!(agent.get_on(&row, "/wait"), feed.close_code(), async {
        app.parked(1).await;
        app.restart("").await
    });
    assert_eq!((woken.row(), code), (row.clone(), 1013));
    app.admin.decide(&row, "deny").await;
}
