//! What holds for any input.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Random characters would almost never reach the rules, so texts are built from the pieces that they look for.
const PIECES: &[&str] = &[
    "TOKEN=",
    "password",
    "--password ",
    "Authorization: ",
    "Bearer ",
    "Cookie: ",
    "a=b; ",
    "x://u:",
    "https://",
    "@h",
    ".com",
    "curl -u ",
    "mysql -p",
    "sshpass -p ",
    "sh -c ",
    "echo ",
    "| sudo -S ",
    "chpasswd <<E\n",
    "E\n",
    "curl -b ",
    "vault login ",
    "git config ",
    "?key=",
    "fill(",
    "#",
    "rm ",
    "$TOKEN",
    "hunter2",
    "Zm9vYmFyMTIzNDU2",
    "ghp_",
    "sk-",
    "eyJ",
    "-----BEGIN PRIVATE KEY-----",
    "-----END",
    "<token>",
    "</",
    "value",
    " is ",
    "IDENTIFIED BY '",
    "\\n",
    "\\\"",
    "\"",
    "'",
    "`",
    "\\",
    " ",
    "\n",
    "\t",
    "\r",
    ";",
    "&",
    "|",
    "<",
    ">",
    "$",
    "$(",
    "${",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "*",
    "?",
    ",",
    ":",
    "=",
    "/",
    "..",
    "-",
    "é",
    "с",
    "日",
    "👨",
    "🏴",
    "\u{200D}",
    "\u{202E}",
    "\u{301}",
    "\u{A0}",
    "\u{7F}",
    "⟨",
    "⟩",
];
const SYNTAX: &str = " \t\n;&|<>()$`\\\"'*?[]{}";

fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![20 => prop::sample::select(PIECES).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..16).prop_map(|pieces| pieces.concat())
}

fn value() -> impl Strategy<Value = Value> {
    let keys = &["command", "argv", "password", "cookie", "name", "value", "cron", "feeCents", "sentAt"][..];
    let leaf =
        prop_oneof![4 => text().prop_map(Value::from), 1 => any::<i64>().prop_map(Value::from), 1 => Just(Value::Null)];
    leaf.prop_recursive(3, 16, 4, move |inner| {
        let key = prop_oneof![prop::sample::select(keys).prop_map(str::to_owned), text()];
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((key, inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

fn syntax(text: &str) -> String {
    text.chars().filter(|character| SYNTAX.contains(*character)).collect()
}

/// Whether `masked` is `original` with some parts replaced by masks.
fn agrees(masked: &Value, original: &Value) -> bool {
    let texts_agree = |masked: &str, mut original: &str| {
        masked == original
            || masked.contains(secret::MASK)
                && masked
                    .split(secret::MASK)
                    .all(|part| original.split_once(part).map(|(_, rest)| original = rest).is_some())
    };
    match (masked, original) {
        (Value::String(masked), Value::String(original)) => texts_agree(masked, original),
        (Value::String(masked), Value::Number(_)) => masked.contains(secret::MASK),
        (Value::Array(masked), Value::Array(original)) => {
            masked.len() == original.len()
                && masked.iter().zip(original).all(|(masked, original)| agrees(masked, original))
        }
        (Value::Object(masked), Value::Object(original)) => {
            masked.len() == original.len()
                && masked.values().zip(original.values()).all(|(masked, original)| agrees(masked, original))
        }
        _ => masked == original,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(7411), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn masking_never_removes_shell_syntax(command in text(), argv in prop::collection::vec(text(), 1..4)) {
        prop_assert_eq!(syntax(&shell(&command).card.command.unwrap()), syntax(&command));
        let summary: Value = serde_json::from_str(&draft("run_command", &json!({ "argv": argv })).args_summary).unwrap();
        for (masked, word) in summary["argv"].as_array().unwrap().iter().zip(&argv) {
            prop_assert_eq!(syntax(masked.as_str().unwrap()), syntax(word));
        }
    }

    #[test]
    fn a_second_command_is_shown_whatever_surrounds_it(before in text(), after in text()) {
        let draft = shell(&format!("{before}; reboot now; {after}"));
        prop_assert!(draft.card.command.unwrap().contains("; reboot now;"));
    }

    #[test]
    fn readable_text_has_nothing_left_to_escape(text in text()) {
        let shown = readable(&text);
        prop_assert!(!shown.contains(['\r', '\u{202E}', '\u{7F}']), "a hidden character is left");
        prop_assert_eq!(visible(&shown), shown.as_ref());
    }

    #[test]
    fn any_request_makes_a_card_and_a_summary_that_parses_back(
        kind in prop::sample::select(&[Kind::Tool, Kind::Exec, Kind::Plugin, Kind::Definition, Kind::Notice][..]),
        tool in text(),
        args in value(),
        before in value(),
        baseline in prop::sample::select(&[Baseline::Agent, Baseline::Approved][..]),
    ) {
        let draft = Draft::new(&Subject { before: Some((baseline, &before)), reason: Some(&tool), ..subject(kind, &tool, &args) });
        prop_assert!(agrees(&serde_json::from_str(&draft.args_summary).unwrap(), &args), "{}", draft.args_summary);
        prop_assert!(!everything(&draft).contains(['\u{202E}', '\u{7F}']), "a hidden character is left");
        prop_assert!(draft.card.fields.len() <= 8);
    }

    #[test]
    fn scanning_a_repeated_text_takes_linear_work(start in text(), unit in prop::collection::vec(prop::sample::select(PIECES), 1..4)) {
        let steps = |times: usize| {
            secret::STEPS.set(0);
            holds_secret(&(start.clone() + &unit.concat().repeat(times)));
            secret::STEPS.get()
        };
        let (short, long) = (steps(60), steps(240));
        prop_assert!(long <= 6 * short + 100, "{short} steps grew to {long}");
    }
}

#[test]
fn a_card_is_at_most_a_small_multiple_of_its_request_whatever_the_shape() {
    let many = |value: Value| Value::from_iter((0..5000).map(|index| (format!("k{index}"), value.clone())));
    let deep = (0..60).fold(json!(vec![0; 10_000]), |inner, _| json!({ "a": [inner] }));
    let long = "k".repeat(20_000);
    let labels = BTreeMap::from([("1".to_owned(), long.clone()), ("2".to_owned(), "n".repeat(80))]);
    let shapes = [
        many(json!(1)),
        json!({ &long: many(json!(1)) }),
        json!({ &long: { "a": 1, "b": 1, "c": 1, "d": 1, "e": 1, "f": 1, "g": 1, "h": 1 } }),
        json!({ "a": vec![2; 20_000] }),
        json!({ "a": vec![json!({}); 20_000] }),
        deep,
    ];
    for args in shapes {
        let before = json!({});
        let base = subject(Kind::Tool, "tool", &args);
        let card = card(&Subject { before: Some((Baseline::Agent, &before)), labels: Some(&labels), ..base });
        let (size, request) = (serde_json::to_string(&card).unwrap().len(), args.to_string().len());
        assert!(size <= 4 * request + long.len(), "{request} bytes made {size}");
    }
}
