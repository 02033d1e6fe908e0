//! The route that asks, waits and claims in one call.

use crate::support::*;

async fn delegate(agent: &Client, more: Value) -> Reply {
    let body = json!({ "leaderAgentId": "lead", "targetAgentName": "intern", "task": "Fix it", "unknown": 1 });
    agent.post("/api/governance/delegation-approval", merged(body, more)).await
}

/// Delegates, lets `meanwhile` act on the card, and gives the resolution with the row as it ended.
async fn outcome(app: &TestApp, agent: &Client, meanwhile: impl AsyncFnOnce(&Value)) -> (Value, Value) {
    let (reply, card) = tokio::join!(delegate(agent, json!({})), async {
        app.parked(1).await;
        let card = app.admin.list("").await[0].take();
        meanwhile(&card).await;
        card
    });
    (reply.ok()["resolution"].take(), app.admin.show(&card).await)
}

#[tokio::test]
async fn a_persons_answer_is_the_resolution_and_an_allow_is_claimed() {
    let app = TestApp::start().await;
    let agent = app.agent("lead").await;
    for decision in ["deny", "allow_once", "allow_always"] {
        let (resolution, row) = outcome(&app, &agent, async |card| drop(app.admin.decide(card, decision).await)).await;
        assert_eq!(resolution, decision);
        assert_has(&row, json!({ "kind": "delegation", "toolName": "delegate:code", "agentId": "lead" }));
        assert_eq!(row["claimedAt"].is_i64(), decision != "deny");
    }
    assert_eq!(delegate(&agent, json!({ "task": "Another" })).await["resolution"], "allow_once");
}

#[tokio::test]
async fn no_other_ending_is_an_allow() {
    let app = TestApp::with("[[tool]]\nmatch = 'delegate:deploy'\ntier = 'blocked'").await;
    let agent = app.agent("lead").await;
    assert_eq!(delegate(&agent, json!({ "kind": "deploy" })).await["resolution"], "deny");
    assert_eq!(delegate(&agent, json!({ "leaderAgentId": "other" })).await.refusal(), FORBIDDEN);

    let expire = async |_: &Value| {
        app.clock.jump(30 * MINUTE);
        app.inside().queue.sweep().await.unwrap();
    };
    assert_eq!(outcome(&app, &agent, expire).await.0, "expired");
    assert_eq!(outcome(&app, &agent, async |card| drop(agent.cancel(card).await.ok())).await.0, "timeout");
    assert_eq!(outcome(&app, &agent, async |_| app.revoke(&agent).await).await.0, "timeout");
}

#[tokio::test]
async fn hanging_up_takes_the_card_away() {
    let app = TestApp::start().await;
    let agent = app.agent("lead").await;
    let (mut feed, _) = app.admin.watch("").await;
    let card = tokio::select! {
        reply = delegate(&agent, json!({})) => panic!("{reply:?}"),
        mut event = feed.event() => event["approval"].take(),
    };
    assert_eq!(feed.expect("approval.resolved", &card).await["status"], "cancelled");
}

#[tokio::test]
async fn a_member_that_the_route_does_not_know_is_on_the_card_and_pinned() {
    let app = TestApp::start().await;
    let agent = app.agent("lead").await;
    let (_, row) = outcome(&app, &agent, async |card| drop(app.admin.decide(card, "allow_always").await)).await;
    assert!(each(&row["card"]["fields"], "label").contains(&"Unknown"));
    assert_eq!(delegate(&agent, json!({ "task": "Another" })).await["resolution"], "allow_once");
    for stricter in [json!({ "unknown": 2 }), json!({ "untrusted": true }), json!({ "remember": false })] {
        let (reply, _) = tokio::join!(delegate(&agent, stricter), async {
            app.parked(1).await;
            app.admin.decide(&app.admin.list("").await[0], "deny").await
        });
        assert_eq!(reply["resolution"], "deny");
    }
}
