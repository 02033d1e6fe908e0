//! What the operator's file, the tenant's admin and a tool's host each decide.

use futures_util::future::join_all;

use crate::support::*;

const POLICY: &str = r#"
tool = [
  { match = "ledger.*", family = "ledger" },
  { match = "ledger.close_year", family = "ledger", tier = "destructive" },
  { match = "ledger.sign", tier = "always_ask" },
  { match = "ledger.delete_company", tier = "blocked" },
  { match = "pay*", amount_cents = "/total" },
  { match = "payroll", tier = "destructive" },
  { match = "settings.patch", when = { "/key" = "hotkeys.*" }, tier = "allow" },
  { match = "web.*", tier = "allow" },
  { match = "web.*", agents = ["intern-*"], tier = "confirm" },
  { match = "web.fetch", when = { "/url" = "*.internal/*" }, tier = "blocked" },
]
"#;

fn bare(tool: &str) -> Value {
    call(tool, json!({}))
}

#[tokio::test]
async fn the_strictest_matching_entry_wins() {
    let app = TestApp::with(POLICY).await;
    let host = app.host().await;
    let cases = [
        (bare("web.search"), "allow", "allow_once"),
        (merged(bare("web.search"), json!({ "agentId": "intern-1" })), "confirm", "pending"),
        (call("web.fetch", json!({ "url": "db.internal/x" })), "blocked", "blocked"),
        (call("web.fetch", json!({ "url": ["db.internal/x"] })), "blocked", "blocked"),
        (call("settings.patch", json!({ "key": "hotkeys.save" })), "allow", "allow_once"),
        (call("settings.patch", json!({ "key": ["hotkeys.save", "admin"] })), "confirm", "pending"),
        (bare("settings.patch"), "confirm", "pending"),
        (bare("ledger.sign"), "always_ask", "pending"),
        (bare("delete_user"), "destructive", "pending"),
        (bare("claude-code.Read"), "confirm", "pending"),
    ];
    for (ask, tier, status) in cases {
        assert_has(&host.ask(ask).await, json!({ "tier": tier, "status": status }));
    }
}

#[tokio::test]
async fn an_automatic_answer_is_recorded_with_its_entry_and_raises_no_card() {
    let app = TestApp::with(POLICY).await;
    let agent = app.agent("ops").await;
    let (mut feed, _) = app.admin.watch("").await;
    for (tool, entry) in [("web.search", "entry web.*"), ("ledger.delete_company", "entry ledger.delete_company")] {
        let reply = agent.try_ask(bare(tool)).await;
        assert_eq!((reply.status, reply.get("disposition")), (200, None));
        let row = feed.expect("approval.resolved", &reply.row()).await;
        assert_eq!(row["decidedBy"], json!({ "type": "policy", "name": entry }));
        assert_eq!(app.admin.resolve(&row, "allow_once").await.row(), row);
    }
}

#[tokio::test]
async fn the_starter_policy_passes_reads_and_distrusts_the_web() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let in_run = |tool| merged(bare(tool), json!({ "runId": "r" }));
    assert_eq!(agent.gets(in_run("claude-code.Grep")).await, "allow_once");
    assert_eq!(agent.gets(merged(bare("claude-code.Grep"), json!({ "alwaysAsk": true }))).await, "pending");
    assert_eq!(agent.ask(in_run("claude-code.Write")).await["card"]["always"]["state"], "offered");
    assert_eq!(agent.gets(in_run("claude-code.WebFetch")).await, "allow_once");
    assert_eq!(agent.ask(in_run("claude-code.Write")).await["card"]["always"]["state"], "withheld");
}

#[tokio::test]
async fn a_family_that_is_off_passes_only_what_was_confirmed_and_only_in_its_tenant() {
    let app = TestApp::with(POLICY).await;
    let agent = app.agent("ops").await;
    let off = json!({ "families": { "ledger": "off" } });
    assert_eq!(app.admin.put("/api/policy", off.clone()).await.refusal(), (422, "confirmation_required"));
    assert_eq!(agent.gets(bare("ledger.post")).await, "pending");

    app.set_policy(merged(off, json!({ "confirm": true }))).await;
    let tools = ["ledger.post", "ledger.close_year", "ledger.sign", "ledger.delete_company", "send_email"];
    let statuses = join_all(tools.map(|tool| agent.gets(bare(tool)))).await;
    assert_eq!(statuses, ["allow_once", "allow_once", "pending", "blocked", "pending"]);
    for withheld in [json!({ "untrusted": true }), json!({ "remember": false })] {
        assert_eq!(agent.gets(merged(bare("ledger.post"), withheld)).await, "pending");
    }
    assert_eq!(app.token("agent", json!({ "tenantId": "acme" })).await.gets(bare("ledger.post")).await, "pending");

    app.set_policy(json!({})).await;
    assert_eq!(app.admin.get("/api/policy").await["policy"]["families"], json!({}), "a PUT replaces the whole");
    assert_eq!(agent.gets(bare("ledger.post")).await, "pending");
}

#[tokio::test]
async fn a_switch_that_was_not_confirmed_does_not_pass_what_destroys_by_its_effect() {
    let app = TestApp::with("[[tool]]\nmatch = 'crm.*'\nfamily = 'crm'").await;
    let agent = app.agent("ops").await;
    app.set_policy(json!({ "families": { "crm": "off" } })).await;
    assert_eq!(agent.gets(bare("crm.update_contact")).await, "allow_once");
    assert_eq!(agent.gets(bare("crm.delete_contact")).await, "pending");
}

#[tokio::test]
async fn a_tenants_tiers_can_only_raise() {
    let app = TestApp::with(POLICY).await;
    let agent = app.agent("ops").await;
    app.set_policy(json!({ "tiers": { "*": "allow", "ledger.*": "confirm", "web.s*": "always_ask" } })).await;
    for (tool, tier) in [("send_email", "confirm"), ("ledger.delete_company", "blocked"), ("web.search", "always_ask")]
    {
        assert_eq!(agent.ask(bare(tool)).await["tier"], tier);
    }
    app.admin.put("/api/policy", json!({ "tiers": { "{a,b}": "blocked" } })).await.assert_names("{a,b}");
    app.admin.put("/api/policy", json!({ "tiers": { "a": "forbidden" } })).await.assert_names("forbidden");
}

#[tokio::test]
async fn small_amounts_pass_until_the_days_count_is_reached_even_in_a_race() {
    let app = TestApp::with(POLICY).await;
    let agent = app.agent("ops").await;
    app.clock.jump(DAY - app.clock.now() % DAY);
    app.set_policy(json!({ "autoApproveBelowCents": 1000, "maxDailyAutoApprovals": 3 })).await;
    let pay = |total| call("pay", json!({ "total": total }));
    for odd in [json!(1000), json!(-1), json!(9.5), json!("5"), json!(null), json!([5]), json!(u64::MAX)] {
        assert_eq!(agent.gets(pay(odd.clone())).await, "pending", "{odd}");
    }
    assert_eq!(agent.gets(call("payroll", json!({ "total": 5 }))).await, "pending");
    assert_eq!(agent.gets(merged(pay(json!(5)), json!({ "untrusted": true }))).await, "pending");

    for (jump, expected) in [(0, 3), (DAY / 2, 0), (DAY / 2, 3)] {
        app.clock.jump(jump);
        let statuses = join_all((0..8).map(|_| agent.gets(pay(json!(999))))).await;
        assert_eq!(statuses.iter().filter(|status| *status == "allow_once").count(), expected);
    }
}

#[tokio::test]
async fn an_admins_block_beats_a_rule_a_waiting_card_and_an_unclaimed_allow() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let allowed = app.admin.decide(&agent.ask(email(json!({}))).await, "allow_always").await;
    let waiting = agent.ask(email(json!({ "remember": false }))).await;
    app.set_policy(json!({ "tiers": { "send_*": "blocked" } })).await;
    assert_eq!(agent.gets(email(json!({ "rejoin": true }))).await, "blocked");
    assert_eq!(app.admin.resolve(&waiting, "allow_once").await.row()["status"], "blocked");
    assert_eq!(agent.claim(&allowed, "c").await.refusal(), NO_GRANT);
}

#[tokio::test]
async fn an_operators_block_stops_what_was_asked_before_the_restart() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let waiting = agent.ask(email(json!({}))).await;
    let allowed = app.admin.decide(&agent.ask(email(json!({}))).await, "allow_once").await;
    let app = app.restart("[[tool]]\nmatch = 'send_*'\ntier = 'blocked'").await;
    assert_eq!(app.admin.list("").await, json!([]));
    let late = app.admin.resolve(&waiting, "allow_always").await.ok();
    assert_eq!((&late["alreadyResolved"], &late["approval"]["status"]), (&json!(true), &json!("blocked")));
    assert_eq!(app.admin.rules().await, json!([]));
    for row in [waiting, allowed] {
        assert_eq!(agent.at(&app).claim(&row, "c").await.refusal(), NO_GRANT);
    }
    assert_eq!(agent.at(&app).gets(email(json!({}))).await, "blocked");
}

#[tokio::test]
async fn a_host_can_make_its_tool_stricter_and_only_an_admin_can_undo_that() {
    let app = TestApp::with(POLICY).await;
    let host = app.host().await;
    let tool = json!({
        "description": "Searches", "owner": "web", "risk": "destructive", "available": false, "diagnostics": ["No key"],
    });
    host.put("/api/tools/web.search", tool.clone()).await.ok();
    let listed = merged(tool, json!({ "name": "web.search", "tier": "destructive" }));
    assert_eq!(host.get("/api/tools").await.ok()["tools"], json!([listed]));

    host.put("/api/tools/web.search", json!({ "risk": "safe" })).await.ok();
    assert_has(&host.ask(bare("web.search")).await, json!({ "tier": "destructive", "status": "pending" }));
    app.admin.put("/api/tools/web.search", json!({ "risk": "safe" })).await.ok();
    assert_eq!(host.gets(bare("web.search")).await, "allow_once");
}

#[tokio::test]
async fn an_entry_that_only_perhaps_fits_makes_a_call_stricter_and_never_milder() {
    let entries = r#"tool = [
      { match = "files.write", when = { "/path" = "/srv/notes/*" }, tier = "allow" },
      { match = "files.delete", when = { "/path" = "/srv/notes/*" }, tier = "confirm" },
      { match = "files.copy", when = { "/path" = "/srv/notes/*" }, family = "notes" },
      { match = "files.sell", when = { "/path" = "/srv/notes/*" }, amount_cents = "/total" },
      { match = "open.*", tier = "allow" },
      { match = "open.*", when = { "/path" = "/etc/*" }, tier = "blocked" },
      { match = "open.deploy", when = { "/env" = "production" }, tier = "always_ask" },
      { match = "open.mail", when = { "/to" = "*@outside.example" }, tier = "confirm" },
      { match = "open.wipe", tier = "blocked" },
    ]"#;
    let app = TestApp::with(entries).await;
    app.set_policy(
        json!({ "families": { "notes": "off" }, "autoApproveBelowCents": 100, "tiers": { "open.burn": "blocked" } }),
    )
    .await;
    let agent = app.agent("ops").await;
    let (inside, outside) =
        (json!({ "path": "/srv/notes/a", "total": 1 }), json!({ "path": "/srv/notes/../../a", "total": 1 }));
    let cases = [
        ("files.write", inside.clone(), "allow", "allow_once"),
        ("files.write", outside.clone(), "confirm", "pending"),
        ("FILES.write", inside.clone(), "confirm", "pending"),
        ("files.delete", inside.clone(), "confirm", "pending"),
        ("files.delete", outside.clone(), "destructive", "pending"),
        ("files.copy", inside.clone(), "confirm", "allow_once"),
        ("files.copy", outside.clone(), "confirm", "pending"),
        ("files.sell", inside, "confirm", "allow_once"),
        ("files.sell", outside, "confirm", "pending"),
        ("open.read", json!({ "path": "//etc/hosts" }), "blocked", "blocked"),
        ("open.read", json!({ "path": "hosts", "cwd": "/etc" }), "blocked", "blocked"),
        ("open.deploy", json!({ "env": "Production " }), "always_ask", "pending"),
        ("open.deploy", json!({ "env": null }), "always_ask", "pending"),
        ("open.read", json!({ "path": null }), "always_ask", "pending"),
        ("open.deploy", json!({ "env": "staging" }), "allow", "allow_once"),
        ("open.mail", json!({ "to": ["a@example.com", "x@outside.example"] }), "confirm", "pending"),
        ("open.mail", json!({ "to": ["a@example.com"] }), "allow", "allow_once"),
        ("open.Wipe", json!({}), "blocked", "blocked"),
        ("open.Burn ", json!({}), "blocked", "blocked"),
    ];
    for (tool, args, tier, status) in cases {
        assert_has(&agent.ask(call(tool, args)).await, json!({ "tier": tier, "status": status }));
    }
}
