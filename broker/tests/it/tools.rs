//! A host's tools are its own, and one token cannot use up what others need.

use crate::support::*;

const CONFLICT: (u16, &str) = (409, "conflict");

#[tokio::test]
async fn a_tool_belongs_to_whoever_first_saved_it_until_their_token_ends() {
    let app = TestApp::start().await;
    let (first, second, path) = (app.host().await, app.host().await, "/api/tools/search");
    let described = |words| json!({ "description": words, "owner": "web" });
    first.put(path, described("Searches")).await.ok();
    second.put(path, described("Searches")).await.ok();
    assert_eq!(second.put(path, described("Mine now")).await.refusal(), CONFLICT);
    assert_eq!(second.delete(path).await.refusal(), CONFLICT);
    app.admin.put(path, described("Finds")).await.ok();
    assert_eq!(
        second.put(path, described("Mine now")).await.refusal(),
        CONFLICT,
        "an admin's edit leaves it its owner"
    );

    app.revoke(&first).await;
    second.put(path, described("Mine now")).await.ok();
    second.delete(path).await.ok();
    assert_eq!(second.delete(path).await.refusal(), NOT_FOUND);

    app.agent("ops").await.put(path, described("Searches")).await.ok();
    app.agent("ops").await.put(path, described("The same agent, with another token")).await.ok();
}

#[tokio::test]
async fn only_an_admin_can_delete_a_destructive_tool() {
    let app = TestApp::start().await;
    let host = app.host().await;
    host.ask(email(json!({}))).await;
    host.put("/api/tools/send_email", json!({ "risk": "destructive" })).await.ok();
    assert_eq!(host.delete("/api/tools/send_email").await.refusal(), FORBIDDEN);
    assert_eq!(host.ask(email(json!({}))).await["tier"], "destructive");
    app.admin.delete("/api/tools/send_email").await.ok();
    assert_eq!(host.ask(email(json!({}))).await["tier"], "confirm");
}

#[tokio::test]
async fn tools_and_definitions_have_limits_and_come_in_pages() {
    let app = TestApp::start().await;
    let host = app.host().await;
    for lines in [vec!["x".repeat(1025)], vec![String::new(); 17]] {
        host.put("/api/tools/t", json!({ "diagnostics": lines })).await.assert_names("16 lines of 1 KiB");
    }
    host.put("/api/definitions/d", json!({ "uses": vec!["k"; 101] })).await.assert_names("at most 100");
    app.agent("dev").await.put("/api/definitions/ab", json!({})).await.ok();
    for (list, member) in [("tools", "name"), ("definitions", "key")] {
        for name in ["c", "a", "b"] {
            host.put(&format!("/api/{list}/{name}"), json!({})).await.ok();
        }
        let first = host.get(&format!("/api/{list}?limit=2")).await.ok();
        let last = host.get(&format!("/api/{list}?limit=2&cursor={}", text(&first["nextCursor"]))).await.ok();
        assert_eq!((each(&first[list], member), each(&last[list], member)), (vec!["a", "b"], vec!["c"]));
        assert_eq!(last["nextCursor"], Value::Null);
    }
    let more = "WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 1997) INSERT INTO tools \
                SELECT tenant_id, 't' || i, '', '', risk, 1, '[]', agent_id, token_id FROM tools, n WHERE name = 'a'";
    app.database.execute(more).await;
    assert_eq!(host.put("/api/tools/d", json!({})).await.refusal(), CONFLICT);
    host.put("/api/tools/a", json!({ "available": false })).await.ok();
    app.host().await.put("/api/tools/d", json!({})).await.ok();
}

#[tokio::test]
async fn one_token_cannot_fill_the_tenant_or_another_tokens_agent() {
    let app = TestApp::with("max_pending = 8\nmax_pending_per_agent = 2").await;
    let (host, ops) = (app.host().await, app.agent("ops").await);
    for agent in ["ops", "ops", "a", "b"] {
        host.ask(email(json!({ "agentId": agent }))).await;
    }
    assert_eq!(host.try_ask(email(json!({ "agentId": "c" }))).await.refusal(), QUEUE_FULL);
    assert_eq!(ops.gets(email(json!({}))).await, "pending");
    app.admin.decide(&host.list("").await[0], "deny").await;
    assert_eq!(host.gets(email(json!({ "agentId": "c" }))).await, "pending");
}
