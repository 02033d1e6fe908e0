//! What each way of answering Always covers, and that its label says so.

use crate::support::*;

/// Grants Always on `granted`, and checks its label and which changes to its arguments it then covers.
async fn check(app: &TestApp, granted: Value, choice: Value, label: &str, covered: Value, beyond: Value) {
    let agent = app.host().await;
    let card = agent.ask(granted.clone()).await;
    app.admin.always(&card, merged(json!({ "confirm": true }), choice.clone())).await.ok();
    assert_eq!(app.admin.rules().await[0]["label"], format!("Always allow {label}, for 30 days"));
    if choice == json!({}) {
        assert_eq!(card["offers"][0]["label"], app.admin.rules().await[0]["label"]);
    }
    for (changes, status) in [(covered, "allow_once"), (beyond, "pending")] {
        for change in items(&changes) {
            let ask = merged(granted.clone(), json!({ "args": merged(granted["args"].clone(), change.clone()) }));
            assert_eq!(agent.gets(ask.clone()).await, status, "{ask}");
        }
    }
}

#[tokio::test]
async fn same_pins_every_argument_that_is_not_known_to_be_harmless() {
    let app = TestApp::start().await;
    let cases = json!([
        ["refund", { "order": "o1", "amountCents": 500, "currency": "usd" }, "this same call, up to 5.00 USD each time",
            [{}, { "amountCents": 1 }],
            [{ "amountCents": 501 }, { "amountCents": 0 }, { "amountCents": -1 }, { "amountCents": null }, { "amountCents": [5] },
             { "order": "o2" }, { "currency": "kwd" }, { "force": true }, { "note": "Hi" }]],
        ["pay", { "to": "acme", "sum": { "amount": "12.50" } }, "this same call, up to 12.50 each time",
            [{ "sum": { "amount": "9.99" } }], [{ "sum": { "amount": "100" } }, { "sum": { "amount": "1.000" } }]],
        ["sell", { "priceCents": 500, "minAmount": 5 }, "this same call", [{}], [{ "priceCents": 1 }, { "minAmount": 1 }]],
        ["restart_service", { "env": "staging" }, "this same call", [{}], [{ "env": "prod" }, { "limit": 1 }]],
        ["db.query", { "sql": "SELECT 1" }, "this same call", [{ "timeout": 5 }], [{ "sql": "DROP TABLE t" }]],
        ["pg.query", { "text": "SELECT 1" }, "this same call", [{}], [{ "text": "DROP TABLE t" }]],
        ["codex.exec_command", { "cmd": "ls" }, "this same call", [{}], [{ "cmd": "rm -rf ~" }, { "workdir": "/" }]],
        ["shell", { "command": "ls", "cwd": "/srv" }, "this command in this folder",
            [{ "description": "Lists" }], [{ "cwd": "/" }, { "env": { "PATH": "/tmp" } }]],
        ["send_email", { "to": "pat", "body": "Hi" }, "this same call, with any wording (Body, Subject)",
            [{ "body": "Bye", "subject": "May" }], [{ "to": "press" }, { "bcc": "press" }, { "body": { "attach": "/etc" } }]],
        ["grant_role", { "subject": "pat", "role": "viewer" }, "this same call", [{}], [{ "subject": "eve" }]],
        ["http_request", { "url": "https://example.com", "body": "a=1" }, "this same call", [{}], [{ "body": "a=2" }]],
        ["delete_messages", { "text": "spam", "limit": 1 }, "this same call", [{}], [{ "text": "e" }, { "limit": 999 }]],
        ["browser_type", { "ref": "e1", "text": "hello" }, "this same call", [{}], [{ "text": "DELETE" }]],
        ["list_issues", { "repo": "a" }, "this same call, with any page of results", [{ "page": 2, "limit": 9 }], [{ "repo": "b" }]],
        ["claude-code.Edit", { "file_path": "/a", "old_string": "x", "new_string": "y" }, "this tool to make any change to this file",
            [{ "new_string": "z", "replace_all": true }], [{ "file_path": "/b" }, { "edits": [{ "path": "/b" }] }]],
        ["codex.apply_patch", { "command": "*** Begin Patch\n*** Update File: a\n+x\n*** End Patch" }, "any patch to this same set of files",
            [{ "command": "*** Begin Patch\n*** Update File: a\n-y\n*** End Patch" }],
            [{ "command": "*** Begin Patch\n*** Update File: a\n+x\n  *** Delete File: b\n*** End Patch" }, { "command": "rm a" }]],
        ["computer", { "action": "type", "text": "hello" }, "this same call", [{}], [{ "text": "rm -rf ~" }]],
        ["dns.update_record", { "name": "www", "content": "192.0.2.1" }, "this same call", [{}], [{ "content": "192.0.2.2" }]],
        ["nats.publish", { "subject": "test", "message": "a" }, "this same call", [{}], [{ "subject": "orders" }, { "message": "b" }]],
        ["wallet.sign_message", { "message": "a" }, "this same call", [{}], [{ "message": "b" }]],
        ["run_task", { "description": "Summarise" }, "this same call", [{}], [{ "description": "Delete it all" }]],
        ["wiki.get_page", { "page": "Home" }, "this same call, with any page of results", [{}], [{ "page": "Salaries" }]],
        ["update_issue", { "id": 1, "comment": "Fine" }, "this same call, with any wording (Comment)",
            [{ "comment": "[x] done, see [1]" }], [{ "description": "" }, { "comment": "{\"close\":true}" }]],
        ["jira_search", { "jql": "a" }, "this same call, with any page of results", [{ "startAt": 50, "cursor": "c" }], [{ "jql": "b" }]],
        ["transfer", { "amount": { "value": "5.00", "account": "900" } }, "this same call, up to 5.00 each time",
            [{ "amount": { "value": "4.00", "account": "900" } }], [{ "amount": { "value": "5.00", "account": "100" } }]],
        ["odd_keys", { "a/b": 1, "body": "Hi" }, "this same call", [{}], [{ "body": "Bye" }]],
    ]);
    for case in items(&cases) {
        let granted = call(text(&case[0]), case[1].clone());
        check(&app, granted, json!({}), text(&case[2]), case[3].clone(), case[4].clone()).await;
    }
}

#[tokio::test]
async fn same_holds_only_in_its_project_and_folder() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let write = |path, project, cwd| {
        merged(
            call("files.write_file", json!({ "path": path, "content": "x" })),
            json!({ "projectId": project, "cwd": cwd }),
        )
    };
    let card = agent.ask(write("config.json", "/a", "/a/web")).await;
    assert_eq!(card["card"]["origin"][1], json!({ "label": "Folder", "value": "/a/web" }));
    let elsewhere = agent.ask(merged(write("config.json", "/a", "/a"), json!({ "rejoin": true }))).await;
    assert_ne!(elsewhere["id"], card["id"], "it names another file");
    app.admin.always(&card, json!({ "scope": "everywhere" })).await.ok();
    app.admin.decide(&agent.ask(write("/a/notes.md", "/a", "/a")).await, "allow_always").await;
    let cases = [
        (write("config.json", "/a", "/a/web"), "allow_once"),
        (write("config.json", "/a", "/a"), "pending"),
        (write("config.json", "/b", "/b/web"), "pending"),
        (write("/a/notes.md", "/a", "/a/web"), "allow_once"),
        (write("/a/notes.md", "/b", "/b"), "pending"),
    ];
    for (ask, status) in cases {
        assert_eq!(agent.gets(ask.clone()).await, status, "{ask}");
    }
    assert_eq!(agent.status_of(&elsewhere).await, "pending");
}

#[tokio::test]
async fn a_person_can_free_arguments_or_the_whole_tool() {
    let app = TestApp::start().await;
    let refund = call("refund", json!({ "order": "o1", "amountCents": 500, "to": { "bank": "b", "iban": "i" } }));
    let label = "this same call, with any Order and any To › Iban, up to 5.00 each time";
    let (covered, beyond) =
        (json!([{ "order": "o2", "to": { "bank": "b", "iban": "j" } }]), json!([{ "amountCents": 501 }, { "to": {} }]));
    check(&app, refund.clone(), json!({ "vary": ["/order", "/to/iban"] }), label, covered, beyond).await;
    let (covered, beyond) = (json!([{ "amountCents": 9999, "force": true }]), json!([{ "script": "x" }]));
    check(&app, refund, json!({ "offer": "tool" }), "this tool with any arguments", covered, beyond).await;
}

#[tokio::test]
async fn money_and_any_arguments_take_a_second_press() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let cases = [
        (json!({ "amount": 5 }), json!({})),
        (json!({ "lines": [{ "unitPrice": "$5" }] }), json!({})),
        (json!({ "value": "50.00", "currency": "usd" }), json!({})),
        (json!({ "refundMinorUnits": 500 }), json!({})),
        (json!({ "env": "staging" }), json!({ "offer": "tool" })),
        (json!({ "env": "test" }), json!({ "vary": ["/env"] })),
    ];
    for (args, choice) in cases {
        let card = agent.ask(call("apply", args)).await;
        assert_eq!(card["offers"][0]["confirm"], choice == json!({}));
        assert_eq!(app.admin.always(&card, choice).await.refusal(), PRESS_AGAIN);
    }
    assert_eq!(app.admin.rules().await, json!([]));
}

#[tokio::test]
async fn code_and_what_the_operator_pins_cannot_be_freed() {
    let app = TestApp::with("[[tool]]\nmatch = 'pay'\nrule_keys = ['/account']\namount_cents = '/total'").await;
    let agent = app.agent("ops").await;
    let pay = call("pay", json!({ "account": "rent", "total": 500, "memo": "May", "currency": "eur" }));
    let cases = [
        (call("db.fetch", json!({ "query": "SELECT 1" })), "/query"),
        (call("claude-code.PowerShell", json!({ "command": "ls" })), "/command"),
        (call("jobs.create", json!({ "steps": [{ "run": "ls" }] })), "/steps"),
        (call("db.apply", json!({ "query": "-- tidy\nBEGIN" })), "/query"),
        (call("codex.apply_patch", json!({ "input": "*** Begin Patch" })), "/input"),
        (pay.clone(), "/currency"),
        (pay.clone(), "/total"),
        (pay.clone(), "/account"),
    ];
    for (ask, pointer) in cases {
        let card = agent.ask(ask).await;
        assert_eq!(each(&card["offers"], "id"), ["same"]);
        assert!(!each(&card["offers"][0]["vary"], "pointer").contains(&pointer));
        assert_eq!(app.admin.always(&card, json!({ "offer": "tool", "confirm": true })).await.refusal(), NOT_OFFERED);
        for pointer in [pointer, "", "/typo"] {
            app.admin.always(&card, json!({ "vary": [pointer], "confirm": true })).await.assert_names("vary");
        }
    }
    let label = "this tool with the same Account and Currency, up to 5.00 EUR each time, whatever its other details";
    check(&app, pay, json!({}), label, json!([{ "memo": "June", "ref": 1 }]), json!([{ "currency": "kwd" }])).await;
}

#[tokio::test]
async fn reach_is_told_for_each_choice_and_a_press_frees_no_more_than_it_showed() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    let restart = async |env, host| agent.ask(call("restart", json!({ "env": env, "host": host }))).await;
    app.admin.decide(&restart("prod", "b").await, "deny").await;
    let (card, twin, sibling, other) = (
        restart("test", "a").await,
        restart("test", "a").await,
        restart("test", "b").await,
        restart("prod", "a").await,
    );
    let cases = [
        ("", vec![&twin], 0, false),
        ("vary=/host", vec![&twin, &sibling], 0, false),
        ("vary=/host&vary=/env", vec![&twin, &sibling, &other], 1, true),
        ("offer=tool", vec![&twin, &sibling, &other], 1, true),
    ];
    for (choice, freed, denied, confirm) in cases {
        let reach = app.admin.get_on(&card, &format!("/reach?{choice}")).await.ok();
        assert_has(
            &reach,
            json!({ "pending": freed.len(), "pendingIds": ids(freed), "pastDenied": denied, "confirm": confirm }),
        );
    }
    let unseen = restart("test", "a").await;
    app.admin.always(&card, json!({ "frees": ids([&twin, &other]) })).await.ok();
    assert_eq!(each(&app.admin.list("").await, "id"), ids([&sibling, &other, &unseen]));
}

#[tokio::test]
async fn an_allow_refuses_a_member_that_might_be_a_condition() {
    let app = TestApp::start().await;
    let card = app.agent("ops").await.ask(call("pay", json!({ "amount": 100 }))).await;
    for member in ["args", "amount", "updatedInput", "ofer"] {
        app.admin
            .post_on(&card, "/resolve", json!({ "decision": "allow_once", member: { "amount": 50.5 } }))
            .await
            .assert_names(member);
    }
    let harmless = json!({ "decision": "allow_once", "id": card["id"], "resolvedBy": "pat", "args": null });
    assert_eq!(app.admin.post_on(&card, "/resolve", harmless).await.row()["status"], "allow_once");
    let card = app.agent("ops").await.ask(email(json!({}))).await;
    assert_eq!(
        app.admin.post_on(&card, "/resolve", json!({ "decision": "deny", "why": 1 })).await.row()["status"],
        "deny"
    );
}

#[tokio::test]
async fn no_offer_or_scope_reaches_another_server() {
    let app = TestApp::start().await;
    let agent = app.agent("ops").await;
    for offer in ["same", "tool"] {
        let on = |server| {
            merged(call(offer, json!({ "path": "/a", "content": "x" })), json!({ "server": server, "rejoin": true }))
        };
        let (card, other) = (agent.ask(on("notes")).await, agent.ask(on("payroll")).await);
        assert!(each(&card["offers"], "label").iter().all(|label| label.contains("on this server")));
        app.admin.always(&card, json!({ "offer": offer, "scope": "everywhere", "confirm": true })).await.ok();
        assert_eq!(each(&app.admin.rules().await[0]["pins"], "value").last(), Some(&"notes"));
        agent.claim(&card, "c").await.ok();
        assert_eq!(agent.gets(on("notes")).await, "allow_once");
        assert_eq!(agent.ask(on("payroll")).await, other);
    }
}
