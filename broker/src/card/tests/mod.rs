mod commands;
mod kinds;
mod ordinary;
mod properties;
mod secrets;
mod text;
mod values;

use serde_json::{Value, json};

use super::*;

fn subject<'a>(kind: Kind, tool_name: &'a str, args: &'a Value) -> Subject<'a> {
    Subject {
        kind,
        tool_name,
        args,
        agent_id: Some("ops"),
        project_id: None,
        task_id: None,
        run_id: None,
        cwd: None,
        server: None,
        reason: None,
        before: None,
        labels: None,
        remote_gateway: None,
    }
}

fn draft(tool_name: &str, args: &Value) -> Draft {
    Draft::new(&subject(Kind::Tool, tool_name, args))
}

fn shell(command: &str) -> Draft {
    draft("shell", &json!({ "command": command }))
}

fn card(subject: &Subject<'_>) -> Card {
    Draft::new(subject).finish(Some("Ops"), None)
}

/// Everything of a request that is stored or sent.
fn everything(draft: &Draft) -> String {
    serde_json::to_string(&draft.finish(None, None)).unwrap() + &draft.args_summary
}

fn codes(card: &Card) -> Vec<&str> {
    card.warnings.iter().map(|warning| warning.code.as_str()).collect()
}

fn lines(fields: &[Field]) -> Vec<String> {
    fields.iter().map(|field| format!("{}: {}", field.label, field.value)).collect()
}

/// A token in GitHub's shape, put together here so that no scanner takes this file for a leak.
fn vendor_token(filler: &str) -> String {
    format!("ghp_{}", filler.repeat(18))
}

/// `#` stands for a mask, which keeps a table of cases readable.
fn marked(expected: &str) -> String {
    expected.replace('#', secret::MASK)
}
