//! Bad input gets an error that names the cause, and changes nothing. Odd input that is good is kept whole.

use crate::support::*;

#[tokio::test]
async fn a_bad_ask_is_refused_with_its_cause_and_stores_nothing() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let members = [
        (json!({ "toolName": "" }), "toolName"),
        (json!({ "toolName": 7 }), "toolName"),
        (json!({ "toolName": "a\0b" }), "NUL"),
        (json!({ "runId": "r".repeat(513) }), "runId"),
        (json!({ "remeber": false }), "remeber"),
        (json!({ "remember": "false" }), "remember"),
        (json!({ "ttlMs": 0 }), "ttlMs"),
        (json!({ "ttlMs": 1.5 }), "ttlMs"),
        (json!({ "ttlMs": 30 * DAY + 1 }), "ttlMs"),
        (json!({ "ttlMs": i64::MAX }), "ttlMs"),
        (json!({ "claimWithinMs": DAY + 1 }), "claimWithinMs"),
        (json!({ "kind": "exec" }), "Gateway"),
        (json!({ "kind": "definition" }), "PUT /api/definitions"),
        (json!({ "labels": { "id": 7 } }), "labels"),
    ];
    for (more, cause) in members {
        agent.try_ask(email(more)).await.assert_names(cause);
    }
    let bodies: [(&[u8], &str); 10] = [
        (b"", "JSON object"),
        (br#"["t",{}]"#, "JSON object"),
        (b"toolName=t", "JSON object"),
        (b"\xff\xfe{\0}\0", "UTF-8"),
        (br#"{"toolName":"t"}"#, "args"),
        (br#"{"toolName":"t","args":{"#, "not valid JSON"),
        (br#"{"toolName":"t","args":{}}{}"#, "not valid JSON"),
        (b"{\"toolName\":\"t\",\"args\":\"\xe9\"}", "not valid JSON"),
        (br#"{"toolName":"t","args":{"to":1,"to":2}}"#, "duplicate"),
        (br#"{"toolName":"t","toolName":"u","args":{}}"#, "duplicate"),
    ];
    for (body, cause) in bodies {
        agent.send("POST", APPROVALS, body).await.assert_names(cause);
    }
    assert_eq!(app.admin.list("status=all").await, json!([]));
}

#[tokio::test]
async fn an_ask_may_be_eight_mebibytes_and_sixty_four_levels_deep() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let ask = async |args: String| agent.send("POST", APPROVALS, format!(r#"{{"toolName":"t","args":{args}}}"#)).await;
    let sized = |bytes: usize| format!(r#""{}END""#, " ".repeat(bytes - r#"{"toolName":"t","args":"END"}"#.len()));
    let largest = app.admin.decide(&ask(sized(8 << 20)).await.row(), "allow_once").await;
    let largest = agent.show(&largest).await;
    assert_eq!(largest["argsSummary"], sized(8 << 20));
    agent.claim(&largest, &"c".repeat(512)).await.ok();
    assert_eq!(
        agent.put("/api/definitions/d", json!({ "a": "x".repeat(1 << 20) })).await.refusal(),
        (413, "too_large")
    );
    for bytes in [(8 << 20) + 1, 20 << 20] {
        assert_eq!(ask(sized(bytes)).await.refusal(), (413, "too_large"));
    }
    let nested = |levels: usize| "[".repeat(levels - 1) + &"]".repeat(levels - 1);
    ask(nested(64)).await.ok();
    for levels in [65, 200_000] {
        ask(nested(levels)).await.assert_names("64 levels");
    }
}

#[tokio::test]
async fn a_body_as_editors_and_shells_send_it_is_read() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let plain = agent.ask(email(json!({}))).await;
    let saved = format!("\u{feff}{:#}\n", email(json!({ "reason": null }))).replace('\n', "\r\n");
    let curl = agent.with_header("content-type", "application/x-www-form-urlencoded");
    let pasted = curl.with_header("authorization", &format!("bearer  {} ", agent.secret));
    assert_eq!(pasted.send("POST", APPROVALS, saved).await.row()["argsHash"], plain["argsHash"]);
}

#[tokio::test]
async fn awkward_text_stays_text_in_every_column() {
    let app = TestApp::start().await;
    let (host, name) = (app.host().await, r#"'; DROP TABLE events; -- ? $1 %_ \ "日本🙂""#);
    let wild = format!("{name}\0\u{1b}[2J\u{202e}");
    let ask = json!({ "toolName": name, "agentId": name, "runId": name, "args": { &wild: wild }, "reason": wild });
    let row = host.with_header("idempotency-key", "'?$1").ask(ask.clone()).await;
    let decided = app.admin.post_on(&row, "/resolve", json!({ "decision": "allow_once", "note": wild })).await.row();
    assert_eq!(decided["note"], format!("{name}⟨U+0000⟩⟨U+001B⟩[2J⟨U+202E⟩"));
    host.post_on(&row, "/claim", json!({ "claimId": name, "toolName": name, "args": ask["args"] })).await.ok();
    let result = json!({ "claimId": name, "outcome": "failed", "resultId": wild, "summary": wild });
    let done = host.post_on(&row, "/result", result).await.row();
    host.put("/api/tools/t", json!({ "description": wild, "owner": wild, "diagnostics": [wild] })).await.ok();
    host.put("/api/definitions/d", json!({ "name": wild, "description": wild, "run": wild })).await.ok();

    let query =
        url::form_urlencoded::Serializer::new("status=allow_once".to_owned()).append_pair("agentId", name).finish();
    assert_eq!(app.admin.list(&query).await, json!([done]));
}

#[tokio::test]
async fn a_bad_route_method_query_or_path_gets_the_same_shape_of_error() {
    let app = TestApp::start().await;
    assert_eq!(app.admin.get("/api/nothing").await.refusal(), NOT_FOUND);
    assert_eq!(app.admin.send("PATCH", APPROVALS, "").await.refusal(), (405, "method_not_allowed"));
    let cases = [
        ("/api/tools/approvals?status=open", "status"),
        ("/api/tools/approvals?kind=x", "kind"),
        ("/api/tools/approvals?limit=many", "limit"),
        ("/api/tools/approvals?cursor=x", "cursor"),
        ("/api/tools/approvals?agentId=a%00", "NUL"),
        ("/api/approvals?cursor=7", "cursor"),
        ("/api/tools/audit?after=x", "after"),
        ("/api/tools/approvals/x/wait?timeoutMs=-1", "timeoutMs"),
        ("/api/tools/approvals/x/reach?scope=world", "scope"),
        ("/api/definitions/%ff", "path"),
    ];
    for (path, cause) in cases {
        app.admin.get(path).await.assert_names(cause);
    }
    for extreme in [i64::MIN, 0, i64::MAX] {
        app.admin.list(&format!("limit={extreme}&cursor={extreme}")).await;
        app.admin.audit(&format!("limit={extreme}&after={extreme}")).await;
        app.admin.get(&format!("/api/stats?days={extreme}")).await.ok();
    }
    let no_scheme = app.stranger().with_header("authorization", &app.admin.secret).get(APPROVALS).await;
    assert!(text(&no_scheme["error"]).contains("Bearer"));
}

#[tokio::test]
async fn every_other_body_refuses_an_unknown_member_by_name() {
    let app = TestApp::start().await;
    let (agent, typo) = (app.agent("ops").await, json!({ "typo": true }));
    let routes = [
        (&agent, "POST", "/api/tools/approvals/x/claim"),
        (&agent, "POST", "/api/tools/approvals/x/result"),
        (&agent, "PUT", "/api/tools/x"),
        (&app.admin, "PUT", "/api/policy"),
        (&app.admin, "PUT", "/api/agents/x"),
        (&app.admin, "POST", "/api/tokens"),
        (&app.admin, "POST", "/api/session"),
    ];
    for (client, method, path) in routes {
        client.send(method, path, typo.to_string()).await.assert_names("typo");
    }
}
