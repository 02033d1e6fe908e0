//! The life of a token.

use crate::support::*;

#[tokio::test]
async fn revoking_an_agent_ends_its_waits_its_asks_its_grants_and_its_rules() {
    let app = TestApp::start().await;
    let (agent, other) = (app.agent("ops").await, app.agent("dev").await);
    let allowed =
        app.admin.always(&agent.ask(call("deploy", json!({}))).await, json!({ "scope": "everywhere" })).await.row();
    let row = agent.ask(email(json!({}))).await;
    let (woken, ()) = tokio::join!(agent.get_on(&row, "/wait"), async {
        app.parked(1).await;
        app.revoke(&agent).await;
    });
    assert_eq!(woken.refusal(), UNAUTHORIZED);
    assert_eq!(agent.claim(&allowed, "c").await.refusal(), UNAUTHORIZED);
    assert_has(&app.admin.show(&row).await, json!({ "status": "cancelled", "endReason": "token-revoked" }));
    assert_eq!(other.gets(call("deploy", json!({}))).await, "pending");
    assert_eq!(each(&app.admin.get("/api/tokens").await["tokens"], "name"), ["admin", "dev"]);
}

#[tokio::test]
async fn revoking_an_approver_ends_its_sockets_its_links_and_the_rules_that_it_minted() {
    let app = TestApp::start().await;
    let (agent, person) = (app.agent("ops").await, app.approver().await);
    person.decide(&agent.ask(email(json!({}))).await, "allow_always").await;
    let link = person.post("/api/sign-in-links", json!({})).await.ok();
    let (feed, _) = person.watch("").await;
    app.revoke(&person).await;
    assert_eq!(feed.close_code().await, 1008);
    let code = text(&link["url"]).rsplit('/').next();
    assert_eq!(app.stranger().post("/api/session", json!({ "link": code })).await.refusal(), UNAUTHORIZED);
    assert_eq!(agent.gets(email(json!({}))).await, "pending");
}

#[tokio::test]
async fn rotating_changes_the_secret_and_keeps_the_rules_and_asks() {
    let app = TestApp::start().await;
    let old = app.host().await;
    app.admin.decide(&old.ask(email(json!({}))).await, "allow_always").await;
    let row = old.ask(call("deploy", json!({}))).await;
    let rotated = app.admin.post(&format!("/api/tokens/{}/rotate", old.token_id), json!({})).await.ok();
    assert_eq!(old.get(APPROVALS).await.refusal(), UNAUTHORIZED);

    let new = old.with_token(text(&rotated["secret"]));
    assert_eq!(new.list("").await, json!([row]));
    assert_eq!(new.gets(email(json!({}))).await, "allow_once");
}

#[tokio::test]
async fn a_token_that_lapses_stops_at_once_with_its_rules_and_is_wound_up_later() {
    let app = TestApp::start().await;
    let agent = app.token("agent", json!({ "expiresAt": app.clock.now() + MINUTE })).await;
    app.admin.always(&agent.ask(email(json!({}))).await, json!({ "scope": "everywhere" })).await.ok();
    let row = agent.ask(call("deploy", json!({}))).await;
    app.clock.jump(MINUTE);
    assert_eq!(agent.get(APPROVALS).await.refusal(), UNAUTHORIZED);
    assert_eq!(app.host().await.gets(email(json!({}))).await, "pending");
    app.inside().access.retire_lapsed_tokens().await.unwrap();
    assert_eq!(app.admin.status_of(&row).await, "cancelled");

    let lasting = app.token("approver", json!({ "expiresAt": i64::MAX })).await;
    let (mut feed, _) = lasting.watch("").await;
    feed.expect("approval.requested", &app.host().await.ask(email(json!({}))).await).await;
}

#[tokio::test]
async fn a_token_that_would_not_mean_what_it_says_is_refused() {
    let app = TestApp::start().await;
    let cases = [
        (json!({ "role": "admin", "teamId": "red" }), "cannot be limited"),
        (json!({ "role": "agent", "teamId": "red" }), "PUT /api/agents"),
        (json!({ "role": "approver", "team": "red" }), "team"),
        (json!({ "role": "approver", "teamId": "" }), "teamId"),
        (json!({ "role": "approver", "expiresAt": app.clock.now() / SECOND + 3600 }), "milliseconds"),
        (json!({ "role": "root" }), "root"),
    ];
    for (body, cause) in cases {
        app.admin.post("/api/tokens", merged(body, json!({ "name": "x" }))).await.assert_names(cause);
    }
}

#[tokio::test]
async fn the_admin_token_of_the_settings_works_only_while_it_is_set() {
    let app = TestApp::start().await;
    let link = app.admin.post("/api/sign-in-links", json!({})).await.ok();
    let session =
        app.stranger().post("/api/session", json!({ "link": text(&link["url"]).rsplit('/').next() })).await.ok();
    let app = app.restart("admin_token = 'its replacement, which is longer'").await;
    assert_eq!(app.admin.get("/api/tokens").await.refusal(), UNAUTHORIZED);
    assert_eq!(app.admin.with_token(text(&session["secret"])).get("/api/tokens").await.refusal(), UNAUTHORIZED);
    let tokens = app.admin.with_token("its replacement, which is longer").get("/api/tokens").await.ok();
    assert_eq!(each(&tokens["tokens"], "name"), ["admin"]);
}

#[tokio::test]
async fn a_secret_that_ends_while_its_request_is_on_the_way_decides_nothing() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    let app = TestApp::start().await;
    let row = app.agent("ops").await.ask(email(json!({}))).await;
    for ending in ["rotated", "signed out", "lapsed"] {
        let mut person = app.token("approver", json!({ "expiresAt": app.clock.now() + MINUTE })).await;
        if ending == "signed out" {
            let link = person.post("/api/sign-in-links", json!({})).await;
            let proof = json!({ "link": text(&link["url"]).rsplit('/').next() });
            person = person.with_token(text(&app.stranger().post("/api/session", proof).await["secret"]));
        }
        // Its first write makes the writer remember that the secret is good.
        person.post("/api/sign-in-links", json!({})).await.ok();
        let (body, mut reply) = (r#"{"decision":"allow_once"}"#, [0; 25]);
        let head = format!(
            "POST {APPROVALS}/{}/resolve HTTP/1.1\r\nauthorization: Bearer {}\r\nexpect: 100-continue\r\ncontent-length: {}\r\n\r\n",
            text(&row["id"]),
            person.secret,
            body.len()
        );
        let mut stream = tokio::net::TcpStream::connect(app.address).await.unwrap();
        stream.write_all(head.as_bytes()).await.unwrap();
        stream.read_exact(&mut reply).await.unwrap();
        assert_eq!(&reply, b"HTTP/1.1 100 Continue\r\n\r\n", "the secret has been checked");
        match ending {
            "rotated" => drop(app.admin.post(&format!("/api/tokens/{}/rotate", person.token_id), json!({})).await.ok()),
            "signed out" => drop(person.delete("/api/session").await.ok()),
            _ => app.clock.jump(MINUTE),
        }
        stream.write_all(body.as_bytes()).await.unwrap();
        stream.read_exact(&mut reply).await.unwrap();
        assert_eq!(&reply, b"HTTP/1.1 401 Unauthorized", "{ending}");
    }
    assert_eq!(app.admin.status_of(&row).await, "pending");
}
