//! Recognised secrets stay out of the database, replies and frames.

use crate::support::*;

/// A token in GitHub's shape, put together here so that no scanner takes this file for a leak.
fn secret() -> String {
    format!("ghp_{}", "Z9".repeat(18))
}

#[tokio::test]
async fn a_secret_in_any_text_that_a_caller_sends_is_neither_stored_nor_told() {
    let app = TestApp::start().await;
    let (agent, secret) = (app.agent("ops").await, secret());
    let (mut feed, _) = app.admin.watch("").await;
    let words = format!("findable {secret}");
    let args = json!({ "path": words, &secret: [words], "password": "hunter2hunter2" });
    let ask = json!({ "reason": words, "before": { "path": secret }, "labels": { &words: words } });
    let row = agent.with_header("idempotency-key", &secret).ask(merged(call("files.put", args.clone()), ask)).await;
    app.admin.post_on(&row, "/resolve", json!({ "decision": "allow_once", "note": words })).await.ok();
    agent.post_on(&row, "/claim", merged(call("files.put", args), json!({ "claimId": secret }))).await.ok();
    let result = json!({ "claimId": secret, "outcome": "failed", "resultId": secret, "summary": words });
    agent.post_on(&row, "/result", result).await.ok();
    let command = agent.ask(call("shell", json!({ "command": format!("GH_TOKEN={secret} gh pr list") }))).await;
    app.admin.decide(&command, "allow_always").await;
    agent.put("/api/definitions/job", json!({ "name": words, "description": words, "run": words })).await.ok();
    agent.put("/api/tools/t", json!({ "description": words, "owner": words, "diagnostics": [words] })).await.ok();
    let record = json!({ "agentId": "ops", "action": "deny", "toolName": "last", "details": words });
    app.admin.post("/api/approvals", record).await.ok();

    let mut told = String::new();
    while !told.contains("approval.recorded") {
        told += &feed.event().await.to_string();
    }
    for path in ["approvals", "tools/approvals?status=all", "tools/audit", "rules", "definitions", "tools"] {
        told += &app.admin.get(&format!("/api/{path}")).await.ok().to_string();
    }
    for seen in [told, app.database.contents().await] {
        assert!(seen.contains("findable") && !seen.contains("Z9Z9Z9") && !seen.contains("hunter2"));
    }
}

#[tokio::test]
async fn a_password_in_an_ordinary_command_or_form_is_not_stored_and_keeps_always() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let commands = ["curl -su me:swordfish findable.test", "echo swordfish | docker login --password-stdin"];
    let typed = call("browser_type", json!({ "element": "Password", "ref": "e5", "text": "swordfish" }));
    for ask in commands.map(|command| call("shell", json!({ "command": command }))).into_iter().chain([typed]) {
        let row = agent.ask(merged(ask, json!({ "reason": "Signing in with swordfish" }))).await;
        assert_eq!(row["card"]["warnings"], json!([]));
        assert!(!row["card"]["always"].is_null(), "{row}");
        app.admin.decide(&row, "allow_always").await;
    }
    let stored = app.database.contents().await;
    assert!(stored.contains("findable") && !stored.contains("swordfish"));
}

#[tokio::test]
async fn a_name_that_only_begins_like_a_token_is_accepted() {
    let app = TestApp::start().await;
    let row = app.host().await.ask(email(json!({ "projectId": "sk-Customer-Portal-Redesign" }))).await;
    assert_eq!(row["projectId"], "sk-Customer-Portal-Redesign");
}

#[tokio::test]
async fn a_name_that_would_be_stored_as_it_is_may_hold_no_secret() {
    let app = TestApp::start().await;
    let (host, secret) = (app.host().await, secret());
    let mut replies = Vec::new();
    for member in ["toolName", "agentId", "projectId", "taskId", "runId"] {
        replies.push(host.try_ask(email(json!({ member: secret }))).await);
    }
    replies.extend([
        host.put(&format!("/api/definitions/{secret}"), json!({})).await,
        host.put("/api/definitions/job", json!({ "uses": [secret] })).await,
        host.put(&format!("/api/tools/{secret}"), json!({})).await,
        app.admin.put("/api/agents/ops", json!({ "name": secret })).await,
        app.admin.put("/api/policy", json!({ "tiers": { &secret: "blocked" } })).await,
        app.admin.put("/api/policy", json!({ "families": { &secret: "on" } })).await,
        app.admin.post("/api/tokens", json!({ "name": secret, "role": "agent" })).await,
        app.admin.post("/api/approvals", json!({ "agentId": "ops", "action": "deny", "toolName": secret })).await,
    ]);
    for reply in replies {
        assert_eq!(reply.refusal(), INVALID);
        assert!(!reply.to_string().contains("Z9Z9Z9"));
    }
    assert!(!app.database.contents().await.contains("Z9Z9Z9"));
}

#[tokio::test]
async fn the_brokers_own_credentials_are_stored_only_as_hashes() {
    let app = TestApp::start().await;
    let (agent, person) = (app.agent("ops").await, app.approver().await);
    let link = person.post("/api/sign-in-links", json!({})).await.ok();
    let code = text(&link["url"]).rsplit('/').next().unwrap();
    let session = app.stranger().post("/api/session", json!({ "link": code })).await.ok();
    agent.ask(email(json!({ "reason": format!("I hold {}", agent.secret) }))).await;

    let seen = app.database.contents().await + &app.admin.get("/api/tokens").await.to_string();
    for secret in [&app.admin.secret, &agent.secret, &person.secret, code, text(&session["secret"])] {
        assert!(!seen.contains(secret.trim_start_matches("needsyou_")));
    }
}
