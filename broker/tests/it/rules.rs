//! Always: what a rule covers, and when it stops.

use crate::support::*;

const LEDGER: &str = r#"
[[tool]]
match = "pay"
amount_cents = "/total"
rule_keys = ["/account"]

[[tool]]
match = "pay"
when = { "/final" = "true" }
tier = "destructive"

[[tool]]
match = "sign"
tier = "always_ask"

[[tool]]
match = "web.fetch"
tier = "allow"
untrusted = true
"#;

#[tokio::test]
async fn each_scope_covers_what_it_says_and_never_another_tenant() {
    let app = TestApp::start().await;
    let (host, other) = (app.host().await, app.host().await);
    let foreign = app.token("agent", json!({ "tenantId": "acme" })).await;
    let askers = [
        (&host, "ops", "a"),
        (&host, "ops", "b"),
        (&host, "dev", "a"),
        (&other, "ops", "a"),
        (&other, "dev", "b"),
        (&foreign, "ops", "a"),
    ];
    let scopes = [("agent", "ynnnnn"), ("project", "ynyynn"), ("everywhere", "yyyyyn")];
    for (scope, expected) in scopes {
        let ask = |agent, project| {
            merged(call(scope, json!({ "to": "pat" })), json!({ "agentId": agent, "projectId": project }))
        };
        app.admin.always(&host.ask(ask("ops", "a")).await, json!({ "scope": scope })).await.ok();
        let mut covered = String::new();
        for (client, agent, project) in askers {
            covered.push(if client.gets(ask(agent, project)).await == "allow_once" { 'y' } else { 'n' });
        }
        assert_eq!(covered, expected, "{scope}");
    }
    let no_project = host.ask(email(json!({}))).await;
    app.admin.always(&no_project, json!({ "scope": "project" })).await.assert_names("project");
    assert_eq!(host.status_of(&no_project).await, "pending");
}

#[tokio::test]
async fn a_rule_is_listed_with_its_uses_until_it_is_revoked_or_thirty_days_pass() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let card = app.admin.decide(&agent.ask(email(json!({}))).await, "allow_always").await;
    app.clock.jump(30 * DAY - MINUTE);
    let answered = agent.ask(email(json!({}))).await;
    let rule = app.admin.rules().await[0].take();
    assert_has(&rule, json!({ "scope": "agent", "uses": 1, "approvalId": card["id"], "createdBy": "admin" }));
    assert_has(&answered, json!({ "status": "allow_once", "decidedBy": { "type": "rule", "name": rule["id"] } }));

    app.clock.jump(MINUTE);
    assert_eq!(app.admin.rules().await, json!([]));
    let card = app.admin.decide(&agent.ask(email(json!({ "rejoin": true }))).await, "allow_always").await;
    agent.claim(&card, "c").await.ok();
    assert_eq!(agent.gets(email(json!({}))).await, "allow_once");

    let path = format!("/api/rules/{}", text(&app.admin.rules().await[0]["id"]));
    app.approver().await.delete(&path).await.ok();
    assert_eq!(app.admin.delete(&path).await.refusal(), NOT_FOUND);
    assert_eq!(agent.gets(email(json!({ "rejoin": true }))).await, "pending", "its unclaimed allow is not rejoined");
}

#[tokio::test]
async fn a_rule_never_answers_another_pinned_value_a_larger_amount_or_a_stricter_tier() {
    let app = TestApp::with(LEDGER).await;
    let agent = app.agent("ops").await;
    let pay = |more| call("pay", merged(json!({ "account": "rent", "total": 500 }), more));
    let card = agent.ask(pay(json!({}))).await;
    assert_eq!(app.admin.always(&card, json!({})).await.refusal(), (422, "confirmation_required"));
    app.admin.always(&card, json!({ "confirm": true })).await.ok();

    for within in [json!({ "memo": "May" }), json!({ "total": 0 })] {
        assert_eq!(agent.gets(pay(within)).await, "allow_once");
    }
    let beyond = [
        json!({ "account": "fun" }),
        json!({ "account": ["rent"] }),
        json!({ "total": 501 }),
        json!({ "total": "5" }),
        json!({ "total": null }),
        json!({ "final": true }),
    ];
    for change in beyond {
        assert_eq!(agent.gets(pay(change.clone())).await, "pending", "{change}");
    }
    app.set_policy(json!({ "tiers": { "pay": "destructive" } })).await;
    assert_eq!(agent.gets(pay(json!({}))).await, "pending");
}

#[tokio::test]
async fn a_rule_with_an_amount_does_not_answer_a_call_whose_amount_policy_does_not_read() {
    let app = TestApp::with("[[tool]]\nmatch = 'pay'\nwhen = { '/currency' = 'USD' }\namount_cents = '/total'").await;
    let agent = app.agent("ops").await;
    let card = agent.ask(call("pay", json!({ "currency": "USD", "total": 500 }))).await;
    let large = call("pay", json!({ "currency": "usd", "total": 9_000_000 }));
    app.admin.decide(&agent.ask(large.clone()).await, "deny").await;
    assert_has(&app.admin.get_on(&card, "/reach").await.ok(), json!({ "past": 0 }));
    app.admin.always(&card, json!({ "confirm": true })).await.ok();
    assert_eq!(agent.gets(large).await, "pending");
}

#[tokio::test]
async fn a_file_tools_rule_pins_its_path() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    for (tool, key) in [("claude-code.Write", "file_path"), ("files.write_file", "path")] {
        let write = |path, content| call(tool, json!({ key: path, "content": content }));
        app.admin.always(&agent.ask(write("/notes.md", "a")).await, json!({ "confirm": true })).await.ok();
        assert_eq!(agent.gets(write("/notes.md", "b")).await, "allow_once");
        assert_eq!(agent.gets(write("/etc/passwd", "a")).await, "pending");
    }
}

#[tokio::test]
async fn always_on_a_destructive_card_needs_confirming() {
    let app = TestApp::start().await;
    let card = app.agent("ops").await.ask(call("delete_customer", json!({ "id": 7 }))).await;
    assert_eq!(card["tier"], "destructive");
    assert_eq!(app.admin.always(&card, json!({ "confirm": false })).await.refusal(), (422, "confirmation_required"));
    assert_eq!(app.admin.always(&card, json!({ "confirm": true })).await.row()["status"], "allow_always");
}

#[tokio::test]
async fn when_always_is_withheld_the_card_says_why_and_no_rule_answers() {
    let app = TestApp::with(LEDGER).await;
    let agent = app.agent("ops").await;
    agent.ask(merged(call("web.fetch", json!({})), json!({ "runId": "browsed" }))).await;
    agent.ask(merged(call("other", json!({})), json!({ "runId": "told", "untrusted": true }))).await;
    let cases = [
        (email(json!({ "remember": false })), "not to be remembered"),
        (email(json!({ "untrusted": true })), "untrusted"),
        (email(json!({ "runId": "browsed" })), "untrusted"),
        (email(json!({ "runId": "told", "untrusted": false })), "untrusted"),
        (email(json!({ "args": { "to": "p\u{fffd}t" } })), "could not be read"),
        (call("sign", json!({})), "every time"),
    ];
    let mut cards = Vec::new();
    for (ask, why) in &cases {
        let card = agent.ask(ask.clone()).await;
        assert_eq!(card["decisions"], json!(["allow_once", "deny"]));
        assert!(text(&card["card"]["always"]["why"]).contains(why), "{card}");
        cards.push(card);
    }
    app.admin.always(&agent.ask(email(json!({}))).await, json!({ "scope": "everywhere" })).await.ok();

    let app = app.restart(LEDGER).await;
    let agent = agent.at(&app);
    for ((ask, _), card) in cases.into_iter().zip(cards) {
        assert_eq!([agent.status_of(&card).await, agent.gets(ask).await], ["pending"; 2], "{card}");
    }
    assert_eq!(agent.gets(email(json!({ "runId": "clean" }))).await, "allow_once");
}

#[tokio::test]
async fn reach_counts_the_cards_that_would_clear_and_the_months_matches() {
    let app = TestApp::start().await;
    let (ops, dev) = (app.agent("ops").await, app.agent("dev").await);
    app.admin.decide(&ops.ask(email(json!({}))).await, "deny").await;
    app.clock.jump(31 * DAY);
    for (agent, decision) in [(&ops, "deny"), (&ops, "allow_once"), (&dev, "deny")] {
        app.admin.decide(&agent.ask(email(json!({}))).await, decision).await;
        agent.ask(email(json!({}))).await;
    }
    let card = ops.ask(email(json!({}))).await;
    assert_has(&app.admin.get_on(&card, "/reach").await.ok(), json!({ "pending": 2, "past": 2, "pastDenied": 1 }));
    let everywhere = app.admin.get_on(&card, "/reach?scope=everywhere").await;
    assert_has(&everywhere, json!({ "pending": 3, "past": 3, "pastDenied": 2 }));

    app.admin.decide(&card, "allow_always").await;
    assert_eq!(each(&app.admin.list("").await, "agentId"), ["dev"]);
    assert_eq!(app.admin.rules().await[0]["uses"], 2);
}

#[tokio::test]
async fn a_card_whose_tool_was_promoted_while_it_waited_mints_no_rule() {
    let app = TestApp::start().await;
    let card = app.agent("ops").await.ask(email(json!({}))).await;
    app.set_policy(json!({ "tiers": { "send_*": "always_ask" } })).await;
    assert_eq!(app.admin.always(&card, json!({})).await.refusal(), NOT_OFFERED);
    app.admin.decide(&card, "allow_once").await;
}
