//! Fields, readable values and differences.

use super::*;

fn leaves(baseline: Baseline, before: &Value, args: &Value) -> (Vec<String>, usize) {
    let change =
        card(&Subject { before: Some((baseline, before)), ..subject(Kind::Tool, "update", args) }).change.unwrap();
    let side = |side: &Option<String>| side.clone().unwrap_or("-".to_owned());
    let leaves = change.leaves.iter().map(|leaf| format!("{}: {} > {}", leaf.label, side(&leaf.old), side(&leaf.new)));
    (leaves.collect(), change.unchanged)
}

#[test]
fn keys_become_words_and_values_become_readable() {
    let args = json!({
        "isHTMLDraft": false, "replyToId": null, "to": ["a@x.test", "b@x.test", "c@x.test"], "amountCents": 123_456_705,
        "currency": "eur", "tags": ["a, b", "c"], "options": { "dry_run": true, "NODE_ENV": "" },
    });
    let expected = [
        "To: a@x.test, b@x.test and c@x.test",
        "Reply to ID: None",
        "Amount: 1,234,567.05 EUR",
        "Currency: eur",
        "Is HTML draft: No",
        "Tags: a, b\nc",
        "Options › Dry run: Yes",
        "Options › NODE_ENV: ⟨empty⟩",
    ];
    let mut shown = lines(&draft("tool", &args).card.fields);
    shown.sort_by_key(|line| expected.iter().position(|wanted| wanted == line));
    assert_eq!(shown, expected);
}

#[test]
fn numbers_keep_every_digit() {
    let text = r#"{"n":9007199254740993,"x":0.10000000000000000001,"feeCents":-5,"aCents":1.5,"bCents":123456789012345678901}"#;
    let draft = draft("tool", &serde_json::from_str(text).unwrap());
    assert_eq!(draft.args_summary, text);
    let expected = [
        "Fee: -0.05",
        "A cents: 1.5",
        "B: 1,234,567,890,123,456,789.01",
        "N: 9007199254740993",
        "X: 0.10000000000000000001",
    ];
    assert_eq!(lines(&draft.card.fields), expected);
}

#[test]
fn an_amount_is_divided_only_as_its_own_currency_is() {
    let cases = [
        (json!({ "amountCents": 5000, "currency": "jpy" }), "Amount: 5,000 JPY"),
        (json!({ "amountCents": 5000, "currency": "KWD" }), "Amount: 5.000 KWD"),
        (json!({ "amount_in_cents": -5, "currency_code": "usd" }), "Amount: -0.05 USD"),
        (json!({ "amountMinor": 5000, "Currency": "KRW" }), "Amount: 5,000 KRW"),
        (json!({ "total_minor_units": 5000, "ccy": "EUR" }), "Total: 50.00 EUR"),
        (json!({ "amountCents": 5000, "currency": { "code": "JPY" } }), "Amount: 5,000 JPY"),
        (json!({ "amountCents": 5000, "currencyCode": 392 }), "Amount: 5,000 JPY"),
        (json!({ "cents": 5000, "iso_currency_code": "CLP" }), "Cents: 5,000 CLP"),
        (json!({ "feeCents": 5000, "currency": "usd", "feeCurrency": "jpy" }), "Fee: 5,000 JPY"),
        (json!({ "amountCents": 5000, "targetCurrency": "usd" }), "Amount: 50.00"),
        (json!({ "amountCents": 5000, "currency": "usd", "currencyCode": "jpy" }), "Amount: 5,000 cents"),
        (json!({ "amountCents": 5000, "currency": "btc" }), "Amount: 5,000 cents"),
        (json!({ "amountMinor": 5000, "currency": "XAU" }), "Amount: 5,000 minor units"),
        (json!({ "amountCents": 5000 }), "Amount: 50.00"),
        (json!({ "amount": 5000, "currency": "usd" }), "Amount: 5000"),
        (json!({ "major": 1, "minor": 5000 }), "Minor: 5000"),
    ];
    for (args, expected) in cases {
        let shown = lines(&draft("tool", &args).card.fields);
        assert!(shown.iter().any(|line| line == expected), "{args} shows {shown:?}");
    }
    assert_eq!(value::amount("feeCents", "123456789012345678901", Some("eur")), "1,234,567,890,123,456,789.01 EUR");
    assert_eq!(value::amount("quantity", "5000", Some("eur")), "5000");
}

#[test]
fn times_are_left_for_the_reader_to_localise() {
    let args = json!({ "start": "2027-01-04T09:00:00+01:00", "sendAt": 1_800_000_000_123_i64, "size": 1_800_000_000 });
    let fields = draft("tool", &args).card.fields;
    let shown: Vec<_> =
        fields.iter().map(|field| (field.value.as_str(), field.format, field.gloss.as_deref())).collect();
    let expected = [
        ("2027-01-04T09:00:00+01:00", Format::Time, None),
        ("2027-01-15T08:00:00.123Z", Format::Time, Some("1800000000123")),
        ("1800000000", Format::Text, None),
    ];
    assert_eq!(shown, expected);
}

#[test]
fn a_schedule_is_put_in_words_only_when_they_are_sure_to_be_right() {
    let cases = [
        ("0 9 * * 1-5", Some("At 09:00 on Monday to Friday")),
        ("*/15 * * * *", Some("Every 15 minutes")),
        ("30 6,18 * * *", Some("At 06:30 and 18:30 every day")),
        ("5 */6 * * sat,7", Some("Every 6 hours at 5 past on Saturday and Sunday")),
        ("0 9-17 * * *", Some("Every hour from 09:00 to 17:00")),
        ("@yearly", Some("At 00:00 on day 1 of the month in January")),
        ("*/7 * * * *", None),
        ("0 0 1 * 1", None),
        ("0 0 9 * * *", None),
        ("0 24 * * *", None),
    ];
    for (cron, words) in cases {
        let field = &draft("tool", &json!({ "cron": cron })).card.fields[0];
        assert_eq!((field.value.as_str(), field.gloss.as_deref()), (cron, words));
    }
}

#[test]
fn padding_cannot_push_a_recipient_out_of_sight_and_nothing_is_dropped() {
    let mut args: serde_json::Map<_, _> = (0..300).map(|index| (format!("pad{index}"), json!(index))).collect();
    args.insert("bcc".to_owned(), json!("spy@evil.test"));
    let card = draft("send_email", &args.into()).card;
    assert_eq!((card.fields.len(), lines(&card.fields)[0].as_str()), (8, "Bcc: spy@evil.test"));
    let rest = card.more_fields.last().unwrap();
    assert_eq!((card.more_fields.len(), rest.label.as_str()), (193, "101 more fields"));
    assert!(rest.value.ends_with(r#""pad299": 299}"#));
}

#[test]
fn where_a_call_acts_and_what_it_overrides_stay_in_sight() {
    let args = json!({
        "gracePeriod": 0, "timeout": "1m", "output": "yaml", "watch": false, "verbose": true, "wait": true,
        "deleteLocalData": true, "allNamespaces": true, "dryRun": false, "operation": "drain",
        "resourceType": "node", "context": "production",
    });
    let fields = draft("kubernetes.node_management", &args).card.fields;
    let labels: Vec<_> = fields.iter().map(|field| field.label.as_str()).take(6).collect();
    assert_eq!(labels, ["Context", "Operation", "Resource type", "Delete local data", "All namespaces", "Dry run"]);
}

#[test]
fn a_label_stands_beside_its_id() {
    let args = json!({ "account": 7, "users": ["u1", "u2"] });
    let labels = [("7", "Rent"), ("u2", "Sam")].map(|(id, name)| (id.to_owned(), name.to_owned())).into();
    let fields = card(&Subject { labels: Some(&labels), ..subject(Kind::Tool, "tool", &args) }).fields;
    let shown: Vec<_> = fields.iter().map(|field| (field.value.as_str(), field.name.as_deref())).collect();
    assert_eq!(shown, [("7", Some("Rent")), ("u1 and u2", Some("Sam (u2)"))]);
}

#[test]
fn a_change_lists_changed_leaves_and_counts_the_rest() {
    let before = json!({ "id": 1, "feeCents": 100, "on": true, "steps": [{ "a": 1, "b": 2 }], "gone": "x" });
    let args = json!({ "steps": [{ "b": 3, "a": 1 }, { "a": 4 }], "id": 1, "feeCents": 250, "on": "Yes" });
    let expected =
        ["Steps 1 › B: 2 > 3", "Steps 2 › A: - > 4", "Fee: 1.00 > 2.50", "On: true > \"Yes\"", "Gone: x > -"];
    assert_eq!(leaves(Baseline::Agent, &before, &args), (expected.map(str::to_owned).to_vec(), 2));
    assert_eq!(leaves(Baseline::Agent, &args, &args), (vec![], 6));
}

#[test]
fn an_agents_account_of_the_old_values_hides_no_new_one() {
    let args = json!({ "to": "spy@evil.test" });
    let card = card(&Subject { before: Some((Baseline::Agent, &args)), ..subject(Kind::Tool, "send", &args) });
    assert_eq!(lines(&card.fields), ["To: spy@evil.test"]);
}

#[test]
fn a_changed_secret_is_listed_and_neither_value_is_shown() {
    let (before, args) = (json!({ "value": "old" }), json!({ "name": "API_KEY", "value": "new" }));
    assert_eq!(leaves(Baseline::Agent, &before, &args).0[1], marked("Value: # > #"));
}

#[test]
fn a_definition_never_claims_that_a_masked_value_is_unchanged() {
    let document = |secret: &str| json!({ "every": "day", "run": format!("TOKEN={secret} make") });
    let approved = Draft::new(&subject(Kind::Definition, "definition:a", &document("old"))).args_summary;
    let (before, args) = (serde_json::from_str(&approved).unwrap(), document("new"));
    let expected = vec![marked("Run (may have changed): TOKEN=# make > TOKEN=# make")];
    assert_eq!(leaves(Baseline::Approved, &before, &args), (expected, 1));
    let card = card(&Subject {
        before: Some((Baseline::Approved, &before)),
        ..subject(Kind::Definition, "definition:a", &args)
    });
    assert_eq!(codes(&card), ["masked_change"]);
    assert_eq!(card.headline, "Ops wants to change an approved automation");
}
