//! A stored row that cannot be read allows nothing, and the rest is served.

use crate::support::*;

async fn spoil(app: &TestApp, row: &Value, change: &str) {
    app.database.execute(&format!("UPDATE tool_call_approvals SET {change} WHERE id = '{}'", text(&row["id"]))).await;
}

#[tokio::test]
async fn a_damaged_pending_row_is_left_out_and_cannot_be_allowed() {
    let app = TestApp::start().await;
    let (agent, mut damaged) = (app.agent("ops").await, Vec::new());
    for change in
        ["card = '{'", "card = '{}'", "tier = 'soon'", "code = ''", "resolved_at = 1", "claim_by = expires_at"]
    {
        let row = agent.ask(email(json!({}))).await;
        spoil(&app, &row, change).await;
        damaged.push(row);
    }
    let sound = agent.ask(email(json!({}))).await;

    let app = app.restart("").await;
    let agent = agent.at(&app);
    for list in [app.admin.list("").await, app.admin.list("status=all").await, app.admin.watch("").await.1] {
        assert_eq!(each(&list, "id"), ids([&sound]));
    }
    for row in &damaged {
        assert_eq!(app.admin.resolve(row, "allow_once").await.refusal(), NOT_FOUND);
        assert_eq!(agent.claim(row, "c").await.refusal(), NOT_FOUND);
    }
    app.admin.decide(&sound, "allow_once").await;
    agent.claim(&sound, "c").await.ok();
}

#[tokio::test]
async fn damaged_rows_do_not_end_a_list_early() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    for tool in ["a", "b", "c", "d", "e", "f", "g"] {
        let row = agent.ask(call(tool, json!({}))).await;
        app.admin.decide(&row, "deny").await;
        if "cde".contains(tool) {
            spoil(&app, &row, "card = ''").await;
        }
    }
    app.database.execute("UPDATE events SET type = '?' WHERE tool_name IN ('c', 'd', 'e')").await;
    for (path, member, tools) in [
        ("/api/tools/approvals?status=all", "approvals", "gfba"),
        ("/api/approvals?agentId=ops", "records", "gfba"),
        ("/api/tools/audit?agentId=ops&order=newest", "audit", "ggffbbaa"),
    ] {
        let listed = app.admin.pages(path, member).await;
        assert_eq!(items(&listed).iter().filter_map(|item| item["toolName"].as_str()).collect::<String>(), tools);
    }
}

#[tokio::test]
async fn damage_in_what_another_replica_wrote_leaves_no_ghost_and_stops_no_write() {
    for (kind, card) in [("approval.resolved", "''"), ("?", "card")] {
        let app = TestApp::start().await;
        let agent = app.agent("ops").await;
        agent.ask(email(json!({}))).await;
        let ending = format!(
            "BEGIN; UPDATE tool_call_approvals SET status = 'deny', resolved_at = 1, card = {card}; \
             INSERT INTO events (seq, type, at, tenant_id, actor_type, actor_name, approval_num) \
             SELECT MAX(seq) + 1, '{kind}', 1, 'default', 'person', 'Dana', MAX(approval_num) FROM events; COMMIT"
        );
        app.database.execute(&ending).await;
        let next = agent.ask(email(json!({}))).await;
        assert_eq!(app.admin.list("").await, json!([next]));
    }
}

#[tokio::test]
async fn a_damaged_rule_allows_nothing_and_a_damaged_policy_is_not_done_without() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    app.admin.always(&agent.ask(email(json!({}))).await, json!({})).await.ok();
    app.database.execute("UPDATE rules SET scope = '?'").await;
    let app = app.restart("").await;
    assert_eq!(agent.at(&app).gets(email(json!({}))).await, "pending");
    assert_eq!(app.admin.rules().await, json!([]));

    app.database.execute("INSERT INTO tenant_policies (tenant_id, policy) VALUES ('default', '{')").await;
    let app = app.restart("").await;
    let refused = agent.at(&app).try_ask(email(json!({}))).await;
    assert!(refused.status == 503 && text(&refused["error"]).contains("the column policy"), "{refused:?}");
}
