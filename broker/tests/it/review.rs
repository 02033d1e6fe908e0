//! A waiting card and an unclaimed allow are judged by the policy of the moment.

use crate::support::*;

const WAYS: [&str; 3] = ["the admin", "the host", "the operator"];

/// Gives `send_email` this tier in one of the [`WAYS`].
async fn raise(app: TestApp, host: &Client, way: &str, tier: &str) -> TestApp {
    match way {
        "the admin" => app.set_policy(json!({ "tiers": { "send_*": tier } })).await,
        "the host" => drop(host.put("/api/tools/send_email", json!({ "risk": tier })).await.ok()),
        _ => {
            return app
                .restart(&format!("[[tool]]\nmatch = 'send_*'\nwhen = {{ '/to' = 'pat*' }}\ntier = '{tier}'"))
                .await;
        }
    }
    app
}

#[tokio::test]
async fn a_tool_that_becomes_destructive_takes_the_second_press() {
    for way in WAYS {
        let app = TestApp::start().await;
        let host = app.host().await;
        let (first, second) = (host.ask(email(json!({}))).await, host.ask(email(json!({}))).await);
        let app = raise(app, &host, way, "destructive").await;
        let card = app.admin.show(&first).await;
        assert_eq!((&card["tier"], &card["offers"][0]["confirm"]), (&json!("destructive"), &json!(true)), "{way}");
        assert_eq!(app.admin.always(&first, json!({})).await.refusal(), PRESS_AGAIN);
        assert_eq!(app.admin.status_of(&second).await, "pending");
        app.admin.always(&first, json!({ "confirm": true })).await.ok();
        host.at(&app).claim(&second, "c").await.ok();
    }
}

#[tokio::test]
async fn a_tool_that_must_now_always_ask_loses_always_and_viewers_are_told() {
    let app = TestApp::start().await;
    let host = app.host().await;
    let card = host.ask(email(json!({}))).await;
    let (mut feed, _) = app.admin.watch("").await;
    let app = raise(app, &host, "the admin", "always_ask").await;
    let revised = feed.expect("approval.revised", &card).await;
    assert_has(&revised, json!({ "decisions": ["allow_once", "deny"], "offers": [], "tier": "always_ask" }));
    assert!(text(&revised["card"]["always"]["why"]).contains("every time"));
    app.set_policy(json!({})).await;
    assert_eq!(app.restart("").await.admin.show(&card).await["card"], revised["card"]);
}

#[tokio::test]
async fn a_card_loses_always_when_the_operator_pins_what_its_rule_would_not() {
    let app = TestApp::start().await;
    let card = app.host().await.ask(call("send_email", json!({ "to": "pat", "body": "Hi" }))).await;
    let app = app.restart("[[tool]]\nmatch = 'send_*'\nrule_keys = ['/body']").await;
    assert_eq!(app.admin.always(&card, json!({})).await.refusal(), NOT_OFFERED);
}

#[tokio::test]
async fn a_stricter_mark_on_a_waiting_card_holds_against_a_siblings_always() {
    let in_run = |more| merged(email(json!({ "runId": "r" })), more);
    let marks = [
        in_run(json!({ "rejoin": true, "remember": false })),
        in_run(json!({ "rejoin": true, "untrusted": true, "runId": "another" })),
        in_run(json!({ "toolName": "claude-code.WebFetch" })),
    ];
    for mark in marks {
        let app = TestApp::start().await;
        let agent = app.agent("ops").await;
        let (marked, sibling) = (agent.ask(in_run(json!({}))).await, agent.ask(email(json!({}))).await);
        agent.ask(mark.clone()).await;
        app.admin.decide(&sibling, "allow_always").await;
        assert_has(&agent.show(&marked).await, json!({ "status": "pending", "decisions": ["allow_once", "deny"] }));
    }
}

#[tokio::test]
async fn an_automatic_allow_cannot_be_claimed_once_its_cause_is_gone() {
    for way in WAYS.into_iter().chain(["revoked"]) {
        let app = TestApp::start().await;
        let host = app.host().await;
        let by_person = app.admin.decide(&host.ask(email(json!({}))).await, "allow_always").await;
        let by_rule = host.ask(email(json!({}))).await;
        let app = match way {
            "revoked" => {
                app.admin.delete(&format!("/api/rules/{}", text(&by_rule["decidedBy"]["name"]))).await.ok();
                app
            }
            _ => raise(app, &host, way, "destructive").await,
        };
        assert_eq!(host.at(&app).claim(&by_rule, "c").await.refusal(), NO_GRANT, "{way}");
        host.at(&app).claim(&by_person, "c").await.ok();
    }

    let app = TestApp::with("[[tool]]\nmatch = 'send_*'\nfamily = 'mail'").await;
    let host = app.host().await;
    app.set_policy(json!({ "families": { "mail": "off" } })).await;
    let by_switch = host.ask(email(json!({}))).await;
    app.set_policy(json!({})).await;
    assert_eq!(host.claim(&by_switch, "c").await.refusal(), NO_GRANT);
}

#[tokio::test]
async fn an_allow_whose_rule_is_gone_is_not_rejoined_though_another_rule_covers_the_call() {
    let app = TestApp::start().await;
    let (agent, other) = (app.agent("ops").await, app.agent("dev").await);
    let card = app.admin.decide(&agent.ask(email(json!({}))).await, "allow_always").await;
    agent.claim(&card, "c").await.ok();
    let dead = agent.ask(email(json!({}))).await;
    app.admin.delete(&format!("/api/rules/{}", text(&dead["decidedBy"]["name"]))).await.ok();
    app.admin.always(&other.ask(email(json!({}))).await, json!({ "scope": "everywhere" })).await.ok();
    agent.claim(&agent.ask(email(json!({ "rejoin": true }))).await, "c").await.ok();
}

#[tokio::test]
async fn a_new_block_finds_a_relative_path_by_the_folder_that_it_was_asked_in() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let write = merged(call("write_file", json!({ "path": "hosts", "cwd": "." })), json!({ "cwd": "/etc" }));
    let (waiting, allowed) = (agent.ask(write.clone()).await, agent.ask(write.clone()).await);
    app.admin.decide(&allowed, "allow_once").await;
    let app = app.restart("[[tool]]\nmatch = '*'\nwhen = { '/path' = '/etc/*' }\ntier = 'blocked'").await;
    let agent = agent.at(&app);
    assert_eq!([agent.status_of(&waiting).await, agent.gets(write).await], ["blocked"; 2]);
    assert_eq!(agent.claim(&allowed, "c").await.refusal(), NO_GRANT);
}

#[tokio::test]
async fn what_a_shortened_row_hid_from_a_review_is_found_at_its_claim() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let ask = call("apply", json!({ "steps": format!("{0} DROP {0}", "x".repeat(100_000)) }));
    let (card, twin) = (agent.ask(ask.clone()).await, agent.ask(ask.clone()).await);
    let app = app.restart("[[tool]]\nmatch = '*'\nwhen = { '/steps' = '*DROP*' }\ntier = 'always_ask'").await;
    app.admin.resolve(&card, "allow_always").await;
    let claim = merged(ask.clone(), json!({ "claimId": "c" }));
    assert_eq!(agent.at(&app).post_on(&twin, "/claim", claim).await.refusal(), NO_GRANT);
    assert_eq!(agent.at(&app).gets(ask).await, "pending");
}
