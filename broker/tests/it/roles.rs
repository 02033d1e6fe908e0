//! Who may call what, and what each may see.

use crate::support::*;

/// Who gets past each route's door: `-` anyone, `g` an agent, `p` an approver, `d` an admin.
const DOORS: &str = "
    -   GET /healthz                              | -   GET /readyz
    -   GET /api/openapi.json                     | -   GET /sign-in/{code}
    -   POST /api/session                         | gpd GET /api/session
    gpd DELETE /api/session                       | pd  POST /api/sign-in-links
    g   POST /api/tools/approvals                 | gpd GET /api/tools/approvals
    gpd GET /api/tools/approvals/{id}             | gpd GET /api/tools/approvals/{id}/wait
    g   POST /api/tools/approvals/{id}/cancel     | pd  POST /api/tools/approvals/{id}/resolve
    g   POST /api/tools/approvals/{id}/claim      | g   POST /api/tools/approvals/{id}/result
    pd  GET /api/tools/approvals/{id}/reach       | g   POST /api/governance/delegation-approval
    pd  GET /api/approvals                        | pd  POST /api/approvals
    pd  GET /api/tools/audit                      | pd  GET /api/stats
    pd  GET /api/rules                            | pd  DELETE /api/rules/{id}
    d   GET /api/policy                           | d   PUT /api/policy
    gpd GET /api/tools                            | gd  PUT /api/tools/{name}
    gd  DELETE /api/tools/{name}
    pd  GET /api/agents                           | d   PUT /api/agents/{id}
    gpd GET /api/definitions                      | gpd GET /api/definitions/{key}
    g   PUT /api/definitions/{key}                | gd  DELETE /api/definitions/{key}
    g   POST /api/definitions/{key}/check         | gpd GET /api/status
    d   GET /api/tokens                           | d   POST /api/tokens
    d   POST /api/tokens/{id}/rotate              | d   DELETE /api/tokens/{id}
    d   GET /api/notifications                    | d   POST /api/notifications/test
    d   POST /api/gateways/{name}/probe           | pd  GET /metrics";

#[tokio::test]
async fn every_route_in_the_description_admits_exactly_its_roles() {
    let app = TestApp::start().await;
    let callers =
        [('g', app.agent("ops").await), ('g', app.host().await), ('p', app.approver().await), ('d', app.admin.clone())];
    let doors: Vec<Vec<&str>> = DOORS.trim().split(['|', '\n']).map(|door| door.split_whitespace().collect()).collect();
    let mut described = 0;
    for (path, operations) in needsyou::http::description()["paths"].as_object().unwrap() {
        for method in operations.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            let door = doors.iter().find(|door| door[1..] == [&method, path]);
            let roles = door.unwrap_or_else(|| panic!("say in DOORS who may {method} {path}"))[0];
            let knock = async |client: &Client| client.send(&method, &path.replace(['{', '}'], ""), "").await;
            for stranger in [app.stranger(), app.stranger().with_token("needsyou_wrong")] {
                assert_eq!(knock(&stranger).await.status == 401, roles != "-", "{method} {path}");
            }
            for (role, client) in &callers {
                let status = knock(client).await.status;
                assert_eq!(status != 403, roles.contains([*role, '-']), "{method} {path} as {role}");
                assert!(status < 500 && status != 401, "{method} {path} as {role}: {status}");
            }
            described += 1;
        }
    }
    assert_eq!(described, doors.len());
}

#[tokio::test]
async fn a_bound_token_is_one_agent_and_a_hosts_token_sees_only_its_own_asks() {
    let app = TestApp::start().await;
    let (ops, host) = (app.agent("ops").await, app.host().await);
    assert_eq!(ops.try_ask(email(json!({ "agentId": "dev" }))).await.refusal(), FORBIDDEN);
    let own = ops.ask(email(json!({ "agentId": "ops" }))).await;
    let (for_ops, for_dev) =
        (host.ask(email(json!({ "agentId": "ops" }))).await, host.ask(email(json!({ "agentId": "dev" }))).await);
    assert_eq!(ops.list("").await, json!([own, for_ops]));
    assert_eq!(ops.list("status=all&agentId=dev").await, json!([]));
    assert_eq!(host.list("status=all").await, json!([for_dev, for_ops]));
    for rest in ["", "/wait"] {
        assert_eq!(ops.get_on(&for_dev, rest).await.refusal(), NOT_FOUND);
        assert_eq!(host.get_on(&own, rest).await.refusal(), NOT_FOUND);
    }
}

/// Asserts that `outsider` can neither see nor change a waiting card, a decision or a rule of the agent `dev`.
async fn assert_shut_out(app: &TestApp, outsider: &Client) {
    let dev = app.agent("dev").await;
    app.join_team("dev", "blue").await;
    let decided = app.admin.decide(&dev.ask(call("deploy", json!({}))).await, "allow_always").await;
    dev.put("/api/definitions/job", json!({})).await.ok();
    let agentless = app.host().await.ask(email(json!({}))).await;
    for row in [dev.ask(email(json!({}))).await, agentless, decided] {
        for name in [json!({ "id": row["id"] }), json!({ "id": row["code"] })] {
            for rest in ["", "/wait", "/reach"] {
                assert_eq!(outsider.get_on(&name, rest).await.refusal(), NOT_FOUND);
            }
            assert_eq!(outsider.resolve(&name, "allow_once").await.refusal(), NOT_FOUND);
            assert_eq!(outsider.audit(&format!("approvalId={}", text(&name["id"]))).await, json!([]));
        }
    }
    let lists = [
        (APPROVALS, "approvals"),
        ("/api/tools/approvals?status=all&teamId=blue", "approvals"),
        ("/api/approvals?agentId=dev", "records"),
        ("/api/tools/audit?agentId=dev", "audit"),
        ("/api/stats", "days"),
        ("/api/rules", "rules"),
        ("/api/agents", "agents"),
        ("/api/definitions", "definitions"),
    ];
    for (path, member) in lists {
        assert_ne!(app.admin.get(path).await[member], json!([]), "{path}");
        assert_eq!(outsider.get(path).await.ok()[member], json!([]), "{path}");
    }
    assert_eq!(outsider.watch("").await.1, json!([]));
    let rule = format!("/api/rules/{}", text(&app.admin.rules().await[0]["id"]));
    assert_eq!(outsider.delete(&rule).await.refusal(), NOT_FOUND);
    assert_eq!(outsider.get("/metrics").await.refusal(), FORBIDDEN);
}

#[tokio::test]
async fn a_limited_approver_sees_and_mints_nothing_wider() {
    for limit in [json!({ "teamId": "red" }), json!({ "agentId": "ops" })] {
        let app = TestApp::start().await;
        let limited = app.token("approver", limit).await;
        assert_shut_out(&app, &limited).await;
        let record = json!({ "agentId": "dev", "action": "deny", "toolName": "x" });
        assert_eq!(limited.post("/api/approvals", record).await.refusal(), FORBIDDEN);

        app.join_team("ops", "red").await;
        let card = app.agent("ops").await.ask(email(json!({ "projectId": "books" }))).await;
        for scope in ["project", "everywhere"] {
            assert_eq!(limited.always(&card, json!({ "scope": scope })).await.refusal(), FORBIDDEN);
            assert_eq!(limited.get_on(&card, &format!("/reach?scope={scope}")).await.refusal(), FORBIDDEN);
        }
        limited.decide(&card, "allow_always").await;
        assert_eq!(each(&limited.rules().await, "agentId"), ["ops"]);
    }
}

#[tokio::test]
async fn a_tenant_sees_nothing_of_another() {
    let app = TestApp::start().await;
    let acme = app.token("admin", json!({ "tenantId": "acme" })).await;
    assert_shut_out(&app, &acme).await;
    let theirs = app.token("agent", json!({ "tenantId": "acme", "agentId": "dev" })).await;
    assert_eq!(theirs.list("status=all").await, json!([]));
    assert_eq!(app.admin.get_on(&theirs.ask(email(json!({}))).await, "").await.refusal(), NOT_FOUND);

    acme.with_header("x-tenant-id", "acme").get(APPROVALS).await.ok();
    assert_eq!(acme.with_header("x-tenant-id", "default").get(APPROVALS).await.refusal(), FORBIDDEN);
    assert_eq!(app.admin.with_header("x-tenant-id", "acme").get(APPROVALS).await.refusal(), FORBIDDEN);
}

#[tokio::test]
async fn only_the_default_tenants_admins_reach_another_tenants_tokens() {
    let app = TestApp::start().await;
    let (acme, ours) = (app.token("admin", json!({ "tenantId": "acme" })).await, app.approver().await);
    let new = |tenant| json!({ "name": "x", "role": "admin", "tenantId": tenant });
    assert_eq!(acme.post("/api/tokens", new(Some("default"))).await.refusal(), FORBIDDEN);
    assert_eq!(acme.post("/api/tokens", new(None)).await.ok()["token"]["tenantId"], "acme");
    assert_eq!(each(&acme.get("/api/tokens").await["tokens"], "tenantId"), ["acme"; 2]);
    assert_eq!(acme.get("/api/tokens?tenantId=default").await.refusal(), NOT_FOUND);
    assert_eq!(acme.post(&format!("/api/tokens/{}/rotate", ours.token_id), json!({})).await.refusal(), NOT_FOUND);
    assert_eq!(acme.delete(&format!("/api/tokens/{}", ours.token_id)).await.refusal(), NOT_FOUND);
}

#[tokio::test]
async fn a_wait_tells_nothing_of_a_row_that_has_left_the_waiters_team() {
    let app = TestApp::start().await;
    app.join_team("ops", "red").await;
    let row = app.agent("ops").await.ask(email(json!({}))).await;
    let person = app.token("approver", json!({ "teamId": "red" })).await;
    let (waited, ()) = tokio::join!(person.get_on(&row, "/wait"), async {
        app.parked(1).await;
        app.join_team("ops", "blue").await;
        app.admin.post_on(&row, "/resolve", json!({ "decision": "deny", "note": "For blue only" })).await.ok();
    });
    assert_eq!(waited.refusal(), NOT_FOUND);
}
