//! Sign-in, the cookie, and the checks that keep other sites out.

use crate::support::*;

const EMBEDDER: &str = "https://chat.example.com";

/// The path of a new sign-in link.
async fn link(person: &Client) -> String {
    let link = person.post("/api/sign-in-links", json!({})).await.ok();
    url::Url::parse(text(&link["url"])).unwrap().path().to_owned()
}

fn with_cookie(app: &TestApp, signed_in: &Reply) -> Client {
    app.stranger().with_header("cookie", signed_in.header("set-cookie").unwrap().split(';').next().unwrap())
}

fn key(followed: &Reply) -> &str {
    followed.header("location").unwrap().strip_prefix("../#/signed-in/").unwrap()
}

/// The browser that followed a link, as the board's page calls from it.
fn signed_in(app: &TestApp, followed: &Reply) -> Client {
    let mut page = with_cookie(app, followed).with_header("x-session-key", key(followed));
    page.secret = key(followed).to_owned();
    page
}

async fn browser(app: &TestApp, person: &Client) -> Client {
    signed_in(app, &app.stranger().get(&link(person).await).await)
}

fn origin(app: &TestApp) -> String {
    format!("http://{}", app.address)
}

#[tokio::test]
async fn a_link_signs_one_browser_in_as_its_maker_within_ten_minutes() {
    let app = TestApp::start().await;
    let person = app.approver().await;
    let (path, late) = (link(&person).await, link(&person).await);
    let code = path.rsplit('/').next().unwrap();
    assert_eq!(app.stranger().with_token(code).get(APPROVALS).await.refusal(), UNAUTHORIZED);
    assert_eq!(
        app.stranger().send("HEAD", &path, "").await.header("set-cookie"),
        None,
        "a link checker spends nothing"
    );

    let followed = app.stranger().get(&path).await;
    let cookie = followed.header("set-cookie").unwrap();
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Strict"), "{cookie}");
    assert_eq!(signed_in(&app, &followed).get("/api/session").await["caller"]["id"], person.token_id);

    let again = app.stranger().get(&path).await;
    assert_eq!((again.header("set-cookie"), again.header("location")), (None, Some("../#/link-expired")));
    app.clock.jump(10 * MINUTE);
    assert_eq!(app.stranger().get(&late).await.header("set-cookie"), None);
}

#[tokio::test]
async fn a_cookie_ends_with_sign_out_with_its_token_or_after_thirty_days() {
    let app = TestApp::start().await;
    let person = app.approver().await;
    let (leaving, revoked, staying) =
        (browser(&app, &person).await, browser(&app, &person).await, browser(&app, &app.admin).await);
    let on_page = leaving.with_header("origin", &origin(&app));
    let mut feed = on_page.connect("").await.unwrap();
    feed.send(json!({ "type": "auth", "key": on_page.secret })).await;
    feed.snapshot().await;
    on_page.delete("/api/session").await.ok();
    assert_eq!(feed.close_code().await, 1008);
    assert_eq!(leaving.get(APPROVALS).await.refusal(), UNAUTHORIZED);

    revoked.get(APPROVALS).await.ok();
    app.revoke(&person).await;
    assert_eq!(revoked.get(APPROVALS).await.refusal(), UNAUTHORIZED);

    staying.get(APPROVALS).await.ok();
    app.clock.jump(30 * DAY);
    assert_eq!(staying.get(APPROVALS).await.refusal(), UNAUTHORIZED);
}

#[tokio::test]
async fn a_cookie_counts_only_from_the_boards_own_pages() {
    let app = TestApp::with(&format!("allowed_origins = ['{EMBEDDER}']")).await;
    let row = app.agent("ops").await.ask(email(json!({}))).await;
    let browser = browser(&app, &app.admin).await;
    for other in ["https://elsewhere.example.com", "http://127.0.0.1:1", "null"] {
        let page = browser.with_header("origin", other);
        assert_eq!(page.resolve(&row, "allow_once").await.refusal(), FORBIDDEN);
        assert_eq!(page.connect("").await.err(), Some(403));
    }
    for page in [browser.clone(), browser.with_header("origin", EMBEDDER)] {
        assert_eq!(page.resolve(&row, "allow_once").await.refusal(), UNAUTHORIZED);
        let mut socket = page.connect("").await.unwrap();
        socket.send(json!({ "type": "auth", "key": page.secret })).await;
        assert_eq!(socket.frame().await, Err(1008));
    }
    assert_eq!(browser.with_header("sec-fetch-site", "same-site").get(APPROVALS).await.refusal(), UNAUTHORIZED);
    browser.with_header("origin", &origin(&app)).decide(&row, "deny").await;
}

#[tokio::test]
async fn neither_half_of_a_browsers_secret_is_of_use_alone() {
    let app = TestApp::start().await;
    let row = app.agent("ops").await.ask(email(json!({}))).await;
    let followed = app.stranger().get(&link(&app.admin).await).await;
    let cookie = followed.header("set-cookie").unwrap().split([';', '=']).nth(1).unwrap();
    let other_key = browser(&app, &app.admin).await.secret;
    let halves = [
        with_cookie(&app, &followed),
        with_cookie(&app, &followed).with_header("x-session-key", &other_key),
        app.stranger().with_header("x-session-key", key(&followed)),
        app.stranger().with_token(cookie),
        app.stranger().with_token(key(&followed)),
    ];
    for half in halves.map(|half| half.with_header("origin", &origin(&app))) {
        assert_eq!(half.resolve(&row, "allow_once").await.refusal(), UNAUTHORIZED);
    }
    assert_eq!(app.stranger().post("/api/session", json!({ "token": cookie })).await.refusal(), UNAUTHORIZED);
    signed_in(&app, &followed).with_header("origin", &origin(&app)).decide(&row, "deny").await;
}

#[tokio::test]
async fn a_cookie_that_works_alone_is_ended_when_a_browser_shows_it() {
    let app = TestApp::start().await;
    for path in ["/api/session".to_owned(), link(&app.admin).await] {
        let whole = terminal(&app, &app.admin).await;
        let cookie = format!("needsyou_{}={}", app.address.port(), whole.secret);
        assert_ne!(app.stranger().with_header("cookie", &cookie).get(&path).await.status, 200);
        assert_eq!(whole.get(APPROVALS).await.refusal(), UNAUTHORIZED);
    }
}

#[tokio::test]
async fn a_socket_that_names_a_token_sees_only_what_the_token_does_whatever_cookie_comes_with_it() {
    let app = TestApp::start().await;
    let (ours, _) =
        (app.agent("ops").await.ask(email(json!({}))).await, app.agent("dev").await.ask(email(json!({}))).await);
    let limited = app.token("approver", json!({ "agentId": "ops" })).await;
    let page = browser(&app, &app.admin).await.with_header("origin", &origin(&app));
    let (mut right, mut wrong) = (page.connect("").await.unwrap(), page.connect("").await.unwrap());
    right.send(json!({ "type": "auth", "token": limited.secret })).await;
    assert_eq!(right.snapshot().await, json!([ours]));
    wrong.send(json!({ "type": "auth", "token": "wrong" })).await;
    assert_eq!(wrong.frame().await, Err(1008));
}

/// A session as `needsyou login` keeps it.
async fn terminal(app: &TestApp, person: &Client) -> Client {
    let proof = json!({ "link": link(person).await.rsplit('/').next() });
    app.stranger().with_token(text(&app.stranger().post("/api/session", proof).await.ok()["secret"]))
}

#[tokio::test]
async fn a_session_cannot_outlive_the_one_that_it_was_made_from() {
    let app = TestApp::start().await;
    let descendants = async |parent: &Client| {
        let pasted = app.stranger().post("/api/session", json!({ "token": parent.secret })).await;
        let child = terminal(&app, parent).await;
        let grandchild = browser(&app, &child).await;
        [with_cookie(&app, &pasted).with_header("x-session-key", text(&pasted["key"])), child, grandchild]
    };
    let (leaving, lapsing) = (terminal(&app, &app.admin).await, terminal(&app, &app.admin).await);
    app.clock.jump(29 * DAY);
    let (left, lapsed, unused) = (descendants(&leaving).await, descendants(&lapsing).await, link(&leaving).await);
    terminal(&app, &lapsing).await.delete("/api/session").await.ok();
    for session in left.iter().chain(&lapsed).chain([&lapsing]) {
        session.get(APPROVALS).await.ok();
    }

    leaving.delete("/api/session").await.ok();
    assert_eq!(app.stranger().get(&unused).await.header("set-cookie"), None);
    for (jump, sessions) in [(0, left), (DAY, lapsed)] {
        app.clock.jump(jump);
        for session in sessions {
            assert_eq!(session.get(APPROVALS).await.refusal(), UNAUTHORIZED);
        }
    }
}

#[tokio::test]
async fn only_an_allowed_origin_may_read_and_never_with_credentials() {
    let app = TestApp::with(&format!("allowed_origins = ['{EMBEDDER}/']")).await;
    let preflight = app.stranger().with_header("origin", EMBEDDER).send("OPTIONS", APPROVALS, "").await;
    assert!(preflight.header("access-control-allow-headers").unwrap().contains("authorization"));
    let (read, refused) = (app.admin.with_header("origin", EMBEDDER), app.stranger().with_header("origin", EMBEDDER));
    for reply in [preflight, read.get(APPROVALS).await, refused.get(APPROVALS).await] {
        assert_eq!(reply.header("access-control-allow-origin"), Some(EMBEDDER));
        assert_eq!(reply.header("access-control-allow-credentials"), None);
    }
    for other in ["http://chat.example.com", "https://chat.example.com.example.net"] {
        let reply = app.admin.with_header("origin", other).get(APPROVALS).await;
        assert_eq!((reply.refusal(), reply.header("access-control-allow-origin")), (FORBIDDEN, None));
    }
}

#[tokio::test]
async fn a_name_that_a_stranger_could_point_here_is_refused() {
    let app = TestApp::with("public_url = 'https://approvals.example.com'").await;
    for ours in ["approvals.example.com", "APPROVALS.example.com:443", "localhost:7411", "[::1]:7411"] {
        app.admin.with_header("host", ours).get(APPROVALS).await.ok();
    }
    let rebound = app.admin.with_header("host", "rebound.example.net");
    for path in [APPROVALS, "/", "/sign-in/x"] {
        assert_eq!(rebound.with_header("origin", "http://rebound.example.net").get(path).await.refusal(), FORBIDDEN);
    }
    rebound.get("/healthz").await.ok();
}

#[tokio::test]
async fn behind_a_proxy_the_prefix_may_be_kept_or_removed() {
    let app = TestApp::with("public_url = 'https://example.com/ops/needsyou/'").await;
    let row = app.agent("ops").await.ask(email(json!({}))).await;
    assert!(text(&row["url"]).starts_with("https://example.com/ops/needsyou/#/"));
    assert_eq!(app.stranger().get("/ops/needsyou").await.header("location"), Some("/ops/needsyou/"));
    assert_eq!(app.stranger().get("/ops/needsyou/").await.status, 200);
    assert_eq!(app.admin.get("/ops/needsyou/api/tools/approvals?kind=tool").await["approvals"], json!([row]));
    assert_eq!(app.admin.get("/ops/needsyouapi/status").await.refusal(), NOT_FOUND);

    let followed = app.stranger().get(&link(&app.admin).await).await;
    let cookie = followed.header("set-cookie").unwrap();
    assert!(cookie.contains("Secure") && cookie.contains("Path=/ops/needsyou/"), "{cookie}");
    let browser = signed_in(&app, &followed).with_header("host", "example.com");
    assert_eq!(browser.with_header("origin", "http://example.com").resolve(&row, "deny").await.refusal(), FORBIDDEN);
    let with_the_proxys_login = browser.with_header("authorization", "Basic dTpw");
    with_the_proxys_login.with_header("origin", "https://example.com").decide(&row, "deny").await;
}

#[tokio::test]
async fn the_page_cannot_be_framed_or_run_inline_script_and_no_answer_is_cached() {
    let app = TestApp::start().await;
    let page = app.stranger().get("/").await;
    let policy = page.header("content-security-policy").unwrap();
    assert!(policy.contains("frame-ancestors 'none'") && policy.contains("script-src 'self';"), "{policy}");
    assert_eq!(app.stranger().with_header("if-none-match", page.header("etag").unwrap()).get("/").await.status, 304);
    let list = app.admin.get(APPROVALS).await;
    assert_eq!(
        (list.header("cache-control"), list.header("x-content-type-options")),
        (Some("no-store"), Some("nosniff"))
    );
}
