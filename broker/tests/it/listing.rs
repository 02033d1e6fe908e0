//! Lists, history and the audit log.

use crate::support::*;

#[tokio::test]
async fn pending_rows_page_oldest_first_and_all_others_newest_first() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    for tool in ["a", "b", "c", "d", "e", "f", "g"] {
        let row = agent.ask(call(tool, json!({}))).await;
        if "bdg".contains(tool) {
            app.admin.decide(&row, "deny").await;
        }
    }
    for (status, tools) in [("", "acef"), ("pending", "acef"), ("deny", "gdb"), ("ended", "gdb"), ("all", "gfedcba")] {
        let rows = app.admin.pages(&format!("{APPROVALS}?status={status}"), "approvals").await;
        assert_eq!(each(&rows, "toolName").concat(), tools, "status={status}");
    }
}

#[tokio::test]
async fn filters_mean_the_same_for_pending_and_ended_rows_and_a_team_keeps_the_agentless() {
    let app = TestApp::start().await;
    let host = app.host().await;
    app.join_team("ops", "red").await;
    app.join_team("dev", "blue").await;
    let asks = [
        ("a", json!({ "agentId": "ops", "projectId": "books" })),
        ("b", json!({ "agentId": "dev", "runId": "r" })),
        ("c", json!({ "projectId": "books" })),
        ("d", json!({ "agentId": "teamless" })),
        ("e", json!({ "agentId": "ops", "kind": "notice" })),
    ];
    for (tool, more) in asks {
        host.ask(merged(call(tool, json!({})), more)).await;
    }
    let filters = [
        ("agentId=ops", "ae"),
        ("teamId=red", "ace"),
        ("teamId=red&agentId=dev", ""),
        ("projectId=books", "ac"),
        ("kind=notice", "e"),
        ("runId=r", "b"),
        ("toolName=d", "d"),
        ("agentId=&teamId=&unknown=1", "abcde"),
    ];
    for (filter, tools) in filters {
        assert_eq!(each(&app.admin.list(filter).await, "toolName").concat(), tools, "{filter}");
        let all = app.admin.list(&format!("status=all&{filter}")).await;
        assert_eq!(each(&all, "toolName").into_iter().rev().collect::<String>(), tools, "{filter}");
        assert_eq!(each(&app.admin.watch(filter).await.1, "toolName").concat(), tools, "{filter}");
    }
    let paged = app.admin.pages(&format!("{APPROVALS}?status=all&teamId=red"), "approvals").await;
    assert_eq!(each(&paged, "toolName").concat(), "eca");
}

#[tokio::test]
async fn each_list_has_its_default_and_its_greatest_page() {
    let app = TestApp::with("rate_per_minute = 0").await;
    let agent = app.agent("ops").await;
    for _ in 0..21 {
        futures_util::future::join_all((0..50).map(|_| agent.ask(call("claude-code.Read", json!({}))))).await;
    }
    let length = |list: Value| items(&list).len();
    assert_eq!(length(app.admin.list("status=all").await), 500);
    assert_eq!(length(app.admin.list("status=all&limit=5000").await), 1000);
    assert_eq!(length(app.admin.history("").await), 50);
    assert_eq!(length(app.admin.history("limit=5000").await), 200);
}

#[tokio::test]
async fn history_has_decisions_only_by_agent_with_the_newest_decision_first() {
    let app = TestApp::start().await;
    let (ops, dev) = (app.agent("ops").await, app.agent("dev").await);
    let mut rows = Vec::new();
    for tool in ["a", "b", "c", "withdrawn", "waiting"] {
        rows.push(ops.ask(call(tool, json!({ "n": 1 }))).await);
    }
    ops.cancel(&rows[3]).await.ok();
    app.admin.decide(&dev.ask(email(json!({}))).await, "deny").await;
    app.admin.decide(&rows[1], "deny").await;
    app.admin.decide(&rows[2], "allow_always").await;
    let last = app.admin.decide(&rows[0], "allow_once").await;

    let records = app.admin.pages("/api/approvals?agentId=ops", "records").await;
    assert_eq!(each(&records, "action"), ["allow-once", "allow-always", "deny"]);
    assert!(number(&records[0]["id"]) > number(&records[1]["id"]));
    assert_has(
        &records[0],
        json!({
            "agentId": "ops", "toolName": "a", "details": r#"{"n":1}"#, "createdAt": last["resolvedAt"],
            "approvalId": last["id"], "decidedBy": { "type": "person", "name": "admin" },
        }),
    );
    let days = app.admin.get("/api/stats?agentId=ops").await.ok()["days"].take();
    let total = |member: &str| items(&days).iter().map(|day| number(&day[member])).sum::<i64>();
    assert_eq!(["asked", "allowed", "denied", "other"].map(total), [5, 2, 1, 2]);
}

#[tokio::test]
async fn a_decision_recorded_from_elsewhere_authorises_nothing() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let waiting = agent.ask(email(json!({}))).await;
    let details = r#"{"to":"pat@example.com"}"#;
    let body = json!({ "agentId": "ops", "action": "allow-always", "toolName": "send_email", "details": details });
    let record =
        app.admin.post("/api/approvals", merged(body.clone(), json!({ "extra": 1 }))).await.ok()["record"].take();
    assert_has(&record, body);
    assert_eq!(app.admin.history("agentId=ops").await, json!([record]));

    let recorded = agent.show(&json!({ "id": record["approvalId"] })).await;
    assert_eq!(agent.claim(&recorded, "c").await.refusal(), NO_GRANT);
    assert_eq!(agent.ask(email(json!({ "rejoin": true }))).await, waiting);
    assert_eq!(app.admin.rules().await, json!([]));
}

#[tokio::test]
async fn the_audit_log_has_every_change_in_order_with_who_made_it() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let row = app.admin.decide(&agent.ask(email(json!({}))).await, "allow_always").await;
    agent.claim(&row, "c").await.ok();
    agent.report(&row, "c", "succeeded").await.ok();
    app.set_policy(json!({ "tiers": { "nuke": "blocked" } })).await;
    agent.ask(call("nuke", json!({}))).await;
    agent.ask(call("slow", json!({}))).await;
    app.clock.jump(DAY);
    app.revoke(&agent).await;

    let log = app.admin.pages("/api/tools/audit?", "audit").await;
    let lines =
        items(&log).iter().map(|entry| format!("{} by {}", text(&entry["type"]), text(&entry["actor"]["type"])));
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            "token.created by broker",
            "token.created by person",
            "approval.requested by agent",
            "approval.resolved by person",
            "rule.created by person",
            "approval.claimed by agent",
            "approval.reported by agent",
            "policy.changed by person",
            "approval.resolved by policy",
            "approval.requested by agent",
            "token.revoked by person",
            "approval.resolved by broker",
            "rule.revoked by person",
        ]
    );
    let seqs = |log: Value| items(&log).iter().map(|entry| number(&entry["seq"])).collect::<Vec<_>>();
    assert_eq!(seqs(log), Vec::from_iter(1..=13));
    assert_eq!(seqs(app.admin.audit(&format!("approvalId={}", text(&row["code"]))).await), [3, 4, 6, 7]);
    assert_eq!(seqs(app.admin.audit("toolName=slow&agentId=ops").await), [10, 12]);
    assert_eq!(seqs(app.admin.pages("/api/tools/audit?after=10&order=newest", "audit").await), [13, 12, 11]);
}
