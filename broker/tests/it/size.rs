//! Large requests are shown whole when asked for, and cost little otherwise.

use crate::support::*;

const LARGEST_ROW: usize = 64 << 10;

fn write(content: &str) -> Value {
    call("write_file", json!({ "content": content, "path": "/srv/notes.md" }))
}

#[tokio::test]
async fn a_large_row_keeps_both_ends_everywhere_and_is_whole_on_its_own_route() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let (mut feed, _) = app.admin.watch("").await;
    let content = format!("FIRST {} API_KEY=k1234567890abcdef {} LAST", "é ".repeat(40_000), "b ".repeat(40_000));
    let ask = merged(write(&content), json!({ "reason": "why ".repeat(9000) }));
    let row = agent.ask(ask.clone()).await;
    assert_eq!(
        [feed.expect("approval.requested", &row).await, app.admin.list("").await[0].take()],
        [row.clone(), row.clone()]
    );
    assert!(row["abridged"] == true && row.to_string().len() <= LARGEST_ROW);

    let app = app.restart("").await;
    let (whole, masked) = (app.admin.show(&row).await, content.replace("k1234567890abcdef", "⟨masked⟩"));
    assert_has(&whole, json!({ "abridged": false, "reason": ask["reason"], "offers": row["offers"] }));
    assert_eq!(serde_json::from_str::<Value>(text(&whole["argsSummary"])).unwrap(), write(&masked)["args"]);
    assert_eq!(each(&whole["card"]["fields"], "value"), ["/srv/notes.md", &masked]);
    assert_has(&whole["card"], json!({ "headline": row["card"]["headline"], "always": row["card"]["always"] }));

    let summary: Value = serde_json::from_str(text(&row["argsSummary"])).unwrap();
    assert_eq!(summary["path"], "/srv/notes.md");
    for short in [text(&summary["content"]), text(&row["card"]["fields"][1]["value"])] {
        let (head, rest) = short.split_once('⟨').unwrap();
        let (count, tail) = rest.split_once(" more characters⟩").unwrap();
        assert!(
            head.starts_with("FIRST") && tail.ends_with("LAST") && masked.starts_with(head) && masked.ends_with(tail)
        );
        let between: usize = count.replace(',', "").parse().unwrap();
        assert_eq!(head.chars().count() + between + tail.chars().count(), masked.chars().count());
    }

    app.admin.decide(&row, "allow_once").await;
    assert_has(&app.admin.history("").await[0], json!({ "abridged": true, "details": row["argsSummary"] }));
    let claim = |args: &Value| json!({ "claimId": "c", "toolName": "write_file", "args": args });
    assert_eq!(agent.at(&app).post_on(&row, "/claim", claim(&summary)).await.refusal(), NO_GRANT);
    agent.at(&app).post_on(&row, "/claim", claim(&ask["args"])).await.ok();
}

#[tokio::test]
async fn no_shape_of_request_makes_a_larger_row() {
    let app = TestApp::start().await;
    let host = app.host().await;
    let wide = |value: Value| (0..3000).map(|n| (format!("key{n}"), value.clone())).collect::<Value>();
    let deep = (0..60).fold(json!("x".repeat(9000)), |inner, _| json!(["\"\\".repeat(2000), inner, { "a": 1 }]));
    let name = format!("n{}", "\u{1}".repeat(511));
    let names = json!({ "toolName": name, "agentId": name, "projectId": name, "taskId": name, "runId": name });
    let shapes = [
        write(&"\u{7f}".repeat(20_000)),
        write(&"\"\u{f0000}".repeat(9000)),
        write(&"x".repeat(28_000)),
        call("t", wide(json!("\u{7f}\"".repeat(9)))),
        merged(call("t", wide(json!(1))), json!({ "before": wide(json!(2)) })),
        call("t", json!({ "k".repeat(99_000): 1, "list": vec![0; 30_000] })),
        call("t", serde_json::from_str(&format!(r#"{{"n":{}}}"#, "9".repeat(99_000))).unwrap()),
        call("t", deep),
    ];
    let remark = "\u{7f}".repeat(16 << 10);
    for ask in shapes.iter().flat_map(|shape| [shape.clone(), merged(shape.clone(), names.clone())]) {
        let row = host.ask(ask.clone()).await;
        app.admin.post_on(&row, "/resolve", json!({ "decision": "allow_once", "note": remark })).await.ok();
        host.post_on(&row, "/claim", json!({ "claimId": "c", "toolName": ask["toolName"], "args": ask["args"] }))
            .await
            .ok();
        let result = json!({ "claimId": "c", "outcome": "succeeded", "summary": remark, "resultId": remark });
        let done = host.post_on(&row, "/result", result).await.row();
        for shown in [&row, &done] {
            assert!(
                shown.to_string().len() <= LARGEST_ROW,
                "{} bytes for {:.200}",
                shown.to_string().len(),
                ask.to_string()
            );
            serde_json::from_str::<Value>(text(&shown["argsSummary"])).unwrap();
        }
        let whole = host.show(&row).await;
        assert_eq!(serde_json::from_str::<Value>(text(&whole["argsSummary"])).unwrap(), ask["args"]);
        assert_eq!((&done["abridged"], text(&whole["note"])), (&json!(true), &*"⟨U+007F⟩".repeat(16 << 10)));
    }
}

#[tokio::test]
async fn a_large_value_is_stored_once() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let noise: String = (0..20_000).map(|_| format!("{:x} ", rand::random::<u64>())).collect();
    for content in [&noise, &"\u{7f}".repeat(200_000)] {
        let row = agent.ask(write(content)).await;
        let query = format!(
            "SELECT CAST(octet_length(whole) + octet_length(card) + octet_length(args_summary) AS TEXT) \
             FROM large_requests JOIN tool_call_approvals USING (num) WHERE id = '{}'",
            text(&row["id"])
        );
        let stored: usize = app.database.texts(&query).await[0].parse().unwrap();
        assert!(stored < content.len(), "{stored} bytes for {}", content.len());
    }
    app.clock.jump(2 * DAY);
    app.admin.list("").await;
    app.clock.jump(2 * DAY);
    agent.ask(email(json!({}))).await;
    app.inside().queue.prune(DAY).await.unwrap();
    assert_eq!(app.database.count("large_requests").await, 0, "retention deletes it with its row");
}

#[tokio::test]
async fn a_page_ends_early_at_eight_mebibytes() {
    let app = TestApp::with("max_pending_per_agent = 500").await;
    let agent = app.agent("ops").await;
    let mut asked = Vec::new();
    for _ in 0..150 {
        asked.push(text(&agent.ask(write(&"x ".repeat(14_500))).await["id"]).to_owned());
    }
    for status in ["pending", "all"] {
        let first = app.admin.get(&format!("{APPROVALS}?status={status}")).await.ok();
        assert!((7 << 20..=8 << 20).contains(&first.to_string().len()));
        let rest = app.admin.list(&format!("status={status}&cursor={}", text(&first["nextCursor"]))).await;
        assert_eq!([each(&first["approvals"], "id"), each(&rest, "id")].concat(), asked);
        asked.reverse();
    }
}

#[tokio::test]
async fn past_a_limit_the_agent_is_told_to_split_its_call() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    for ask in [write(&"x".repeat(8 << 20)), write(&"\u{7f}".repeat((1 << 20) + 1)), call("t", json!(vec![0; 1 << 19]))]
    {
        let refused = agent.try_ask(ask).await;
        assert!(
            matches!(refused.refusal().0, 413 | 422) && text(&refused["error"]).contains("split it"),
            "{refused:?}"
        );
    }
    let stranger = app.stranger().post("/api/session", json!({ "token": "x".repeat(40_000) })).await;
    assert_eq!(stranger.refusal(), (413, "too_large"));
    assert_eq!(app.admin.list("status=all").await, json!([]));
}

#[tokio::test]
async fn a_change_to_a_large_definition_is_drawn_against_the_whole_of_it() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let save = async |hour| {
        let saved = agent.put("/api/definitions/job", json!({ "prompt": "word ".repeat(20_000), "hour": hour })).await;
        json!({ "id": saved["definition"]["approvalId"] })
    };
    app.admin.decide(&save(8).await, "allow_once").await;
    let change = app.admin.show(&save(9).await).await["card"]["change"].take();
    assert_eq!(each(&change["leaves"], "label"), ["Hour"]);
}
