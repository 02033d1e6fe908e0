//! Retention deletes what is old, and never what is pending or still in force.

use futures_util::future::join_all;
use needsyou::approval::Status;

use crate::mirrored::sight;
use crate::support::*;

async fn keep_one_day(app: &TestApp) {
    // The log's last event always stays, so give it a new one.
    app.set_policy(json!({})).await;
    app.inside().queue.prune(DAY).await.unwrap();
}

async fn stored_tools(app: &TestApp) -> Vec<String> {
    app.database.texts("SELECT tool_name FROM tool_call_approvals ORDER BY num").await
}

#[tokio::test]
async fn old_endings_go_with_their_events_in_as_many_batches_as_it_takes() {
    let app = TestApp::with("rate_per_minute = 0").await;
    let agent = app.agent("ops").await;
    for _ in 0..12 {
        join_all((0..50).map(|_| agent.ask(call("claude-code.Read", json!({}))))).await;
    }
    let old = app.admin.decide(&agent.ask(email(json!({}))).await, "deny").await;
    app.clock.jump(2 * DAY);
    let recent = app.admin.decide(&agent.ask(email(json!({}))).await, "deny").await;

    let app = app.restart("retain_days = 1").await;
    until("retention ran by itself", async || app.database.count("tool_call_approvals").await == 1).await;
    assert_eq!(each(&app.admin.audit("").await, "approvalId"), ids([&recent, &recent]));
    let new = agent.at(&app).ask(email(json!({}))).await;
    assert_eq!(app.admin.get_on(&json!({ "id": old["code"] }), "").await.refusal(), NOT_FOUND, "no code is used again");
    assert_eq!(ids(items(&app.admin.list("status=all").await)), ids([&new, &recent]));
}

#[tokio::test]
async fn what_is_pending_or_in_force_stays_and_goes_on_working() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let ask = async |tool, more| agent.ask(merged(call(tool, json!({})), more)).await;
    let waiting = ask("waiting", json!({ "ttlMs": 30 * DAY })).await;
    ask("notice", json!({ "kind": "notice" })).await;
    app.admin.decide(&ask("ruled", json!({})).await, "allow_always").await;
    let slow = app.admin.decide(&ask("slow", json!({})).await, "allow_once").await;
    agent.claim(&slow, "c").await.ok();
    app.admin.decide(&ask("gone", json!({ "runId": "r", "untrusted": true })).await, "deny").await;
    let job = agent.put("/api/definitions/job", json!({})).await.ok();
    app.admin.decide(&json!({ "id": job["definition"]["approvalId"] }), "allow_once").await;
    sight(&app, "remembered", "ls", Some(Status::AllowAlways)).await;
    sight(&app, "once", "id", Some(Status::AllowOnce)).await;

    app.clock.jump(10 * DAY);
    agent.report(&slow, "c", "succeeded").await.ok();
    keep_one_day(&app).await;
    assert_eq!(stored_tools(&app).await, ["waiting", "notice", "ruled", "slow", "definition:job", "exec", "exec"]);
    assert_eq!(each(&app.admin.audit("toolName=waiting").await, "type"), ["approval.requested"]);
    assert_eq!(ask("ruled", json!({})).await["status"], "allow_once");
    assert_eq!(ask("ruled", json!({ "runId": "r", "ttlMs": DAY })).await["status"], "pending");
    app.admin.decide(&waiting, "deny").await;

    app.clock.jump(30 * DAY);
    app.inside().queue.sweep().await.unwrap();
    app.clock.jump(2 * DAY);
    keep_one_day(&app).await;
    assert_eq!(stored_tools(&app).await, ["notice", "definition:job", "exec"]);
    assert_eq!(app.database.count("rules").await, 0);
    assert_eq!(agent.post("/api/definitions/job/check", json!({})).await["runnable"], true);
}

#[tokio::test]
async fn events_that_a_notification_target_has_yet_to_read_stay() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    for tool in ["sent", "sent", "unsent"] {
        agent.cancel(&agent.ask(call(tool, json!({}))).await).await.ok();
    }
    let read_up_to = number(&app.admin.audit("toolName=unsent").await[0]["seq"]);
    let target = needsyou::approval::Fingerprint("a target that is behind".into());
    app.inside().queue.store.change_delivery(&target, Some(read_up_to), |_, _| {}).await.unwrap();
    app.clock.jump(2 * DAY);
    keep_one_day(&app).await;
    assert_eq!(stored_tools(&app).await, ["unsent"]);

    app.inside().queue.store.change_delivery(&target, None, |row, _| row.disabled = true).await.unwrap();
    app.agent("later").await;
    keep_one_day(&app).await;
    assert!(stored_tools(&app).await.is_empty(), "a target that is gone holds nothing back");
}

#[tokio::test]
async fn a_broker_that_loses_its_place_in_the_log_starts_again_and_refuses_only_the_revoked() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let row = agent.ask(email(json!({}))).await;
    let (feed, _) = app.admin.watch("").await;
    let revoked_in_the_gap = app.approver().await;
    revoked_in_the_gap.get(APPROVALS).await.ok();
    app.database.execute("UPDATE tokens SET revoked_at = 1 WHERE role = 'approver'").await;
    let (woken, ()) = tokio::join!(agent.get_on(&row, "/wait"), async {
        app.parked(1).await;
        // This is how the log looks to a replica that was cut off while another one pruned it.
        let beyond_a_gap = "INSERT INTO events (seq, type, at, tenant_id, actor_type, actor_name) \
                            VALUES (1000, 'policy.changed', 0, 'default', 'person', 'admin')";
        app.database.execute(beyond_a_gap).await;
        assert_eq!(feed.close_code().await, 1013);
        app.admin.decide(&row, "allow_once").await;
    });
    assert_eq!(woken.row()["status"], "allow_once");
    until("the revocation took hold", async || revoked_in_the_gap.get(APPROVALS).await.status == 401).await;
}
