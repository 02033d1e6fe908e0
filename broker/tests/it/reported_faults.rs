//! Faults that people have reported in other approval queues.

use crate::support::*;

#[tokio::test]
async fn always_does_not_silently_behave_as_once() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    app.admin.decide(&agent.ask(email(json!({ "runId": "first" }))).await, "allow-always").await;
    let app = app.restart("").await;
    let agent = agent.at(&app);
    let next = agent.ask(email(json!({ "runId": "second" }))).await;
    agent.claim(&next, "c").await.ok();
}

#[tokio::test]
async fn always_on_one_shell_command_does_not_cover_the_shell() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let shell = |more| call("shell", merged(json!({ "command": "git status", "cwd": "/repo" }), more));
    app.admin.decide(&agent.ask(shell(json!({}))).await, "allow_always").await;
    assert_eq!(agent.gets(shell(json!({ "description": "Look around", "timeout": 5 }))).await, "allow_once");
    let others = [
        json!({ "command": "git push" }),
        json!({ "command": "git status; id" }),
        json!({ "command": "git status\nid" }),
        json!({ "cwd": "/elsewhere" }),
        json!({ "env": { "GIT_PAGER": "id" } }),
    ];
    for other in others {
        assert_eq!(agent.gets(shell(other.clone())).await, "pending", "{other}");
    }
}

#[tokio::test]
async fn nor_does_it_when_the_command_comes_in_another_shape() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let shapes: [fn(&str) -> Value; 4] = [
        |command| json!(command),
        |command| json!([command]),
        |command| json!({ "cmd": command }),
        |command| json!({ "command": [command] }),
    ];
    for tool in ["shell", "terminal.run"] {
        for shape in &shapes[..if tool == "shell" { 4 } else { 2 }] {
            app.admin.always(&agent.ask(call(tool, shape("ls"))).await, json!({ "confirm": true })).await;
            assert_eq!(agent.gets(call(tool, shape("id"))).await, "pending", "{tool} {}", shape("id"));
        }
    }
}

#[tokio::test]
async fn always_on_one_delegation_does_not_cover_another_target() {
    let app = TestApp::start().await;
    let agent = app.agent("lead").await;
    let delegate = |args| merged(call("delegate:code", args), json!({ "kind": "delegation" }));
    for args in [json!({ "targetAgentName": "intern", "task": "a" }), json!({ "task": "for the intern" })] {
        app.admin.decide(&agent.ask(delegate(args)).await, "allow_always").await;
    }
    assert_eq!(agent.gets(delegate(json!({ "targetAgentName": "intern", "task": "b" }))).await, "allow_once");
    let others = [
        json!({ "targetAgentName": "root", "task": "a" }),
        json!({ "targetAgentName": "intern", "targetAgentId": "root" }),
        json!({ "task": "for root" }),
    ];
    for other in others {
        assert_eq!(agent.gets(delegate(other.clone())).await, "pending", "{other}");
    }
}

#[tokio::test]
async fn always_on_an_expired_card_mints_nothing() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let card = agent.ask(email(json!({}))).await;
    app.clock.jump(30 * MINUTE);
    assert_eq!(app.admin.always(&card, json!({})).await.row()["status"], "expired");
    assert_eq!(app.admin.rules().await, json!([]));
    assert_eq!(agent.gets(email(json!({}))).await, "pending");
}

#[tokio::test]
async fn a_new_rule_frees_the_requests_that_wait_but_revives_none_that_expired() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let overdue = agent.ask(email(json!({ "ttlMs": MINUTE }))).await;
    let (waiting, card) = (agent.ask(email(json!({}))).await, agent.ask(email(json!({}))).await);
    app.clock.jump(MINUTE);
    let (woken, _) = tokio::join!(agent.get_on(&waiting, "/wait"), async {
        app.parked(1).await;
        app.admin.decide(&card, "allow_always").await
    });
    assert_eq!(woken.row()["decidedBy"]["type"], "rule");
    agent.claim(&waiting, "c").await.ok();
    assert_eq!(agent.status_of(&overdue).await, "expired");
}

#[tokio::test]
async fn an_agent_cannot_widen_its_own_policy() {
    let app = TestApp::with("[[tool]]\nmatch = 'send_*'\nfamily = 'mail'").await;
    let agent = app.agent("ops").await;
    assert_eq!(agent.put("/api/policy", json!({ "families": { "mail": "off" } })).await.refusal(), FORBIDDEN);
    assert_eq!(agent.post("/api/tokens", json!({ "name": "me", "role": "admin" })).await.refusal(), FORBIDDEN);
    assert_eq!(agent.post("/api/session", json!({ "token": agent.secret })).await.refusal(), FORBIDDEN);
    agent.put("/api/tools/send_email", json!({ "tier": "allow" })).await.assert_names("tier");
    agent.put("/api/tools/send_email", json!({ "risk": "safe" })).await.ok();
    assert_has(&agent.ask(email(json!({}))).await, json!({ "status": "pending", "tier": "confirm" }));
}

#[tokio::test]
async fn a_callers_own_approved_flag_is_not_believed() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let flags = json!({ "approved": true, "status": "allow_once", "tier": "allow", "teamId": "red", "tenantId": "x" });
    for (flag, value) in flags.as_object().unwrap() {
        agent.try_ask(email(json!({ flag: value }))).await.assert_names(flag);
    }
    assert_eq!(agent.gets(email(json!({ "args": flags }))).await, "pending");
    let saved = agent.put("/api/definitions/job", json!({ "run": "x", "approvalStatus": "approved" })).await.ok();
    assert_eq!(saved["definition"]["state"], "pending");
}
