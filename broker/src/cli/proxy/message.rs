//! What a line from the client is. Any doubt is a refusal, since the server's parser may read it as a call.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::approval::Json;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;

#[derive(Debug, PartialEq)]
pub enum Message {
    Call(Call),
    /// `notifications/cancelled`, with the id of its request.
    Cancel(Value),
    /// `tools/list`, with its id and whether it asks for the first page.
    ListTools(Value, bool),
    /// The answer to the server's `roots/list`, with each root's URI.
    Roots(Vec<String>),
    Other,
}

#[derive(Debug, PartialEq)]
pub struct Call {
    pub id: Value,
    pub tool: String,
    pub args: Value,
    pub progress_token: Option<Value>,
}

/// Reads a line, or gives the error with which to answer it.
pub fn read(line: &[u8]) -> Result<Message, Value> {
    let Json(message) = Json::parse(line).map_err(|error| refusal(&id_of(line), PARSE_ERROR, &error.to_string()))?;
    let classified = match &message {
        Value::Array(batch) => batch.iter().try_fold(Message::Other, |found, member| match classify(member)? {
            Message::Call(_) | Message::Cancel(_) => Err("a tool call or its cancellation cannot be part of a batch"),
            roots @ Message::Roots(_) => Ok(roots),
            Message::ListTools(..) | Message::Other => Ok(found),
        }),
        single => classify(single),
    };
    classified.map_err(|why| refusal(&message["id"], INVALID_REQUEST, why))
}

fn classify(message: &Value) -> Result<Message, &'static str> {
    if !message.is_object() {
        return Err("it is not a JSON-RPC message");
    }
    let (id, params) = (message["id"].clone(), &message["params"]);
    spelt_exactly(message, &["id", "method", "params"])?;
    let Some(method) = message.get("method") else {
        let uris =
            |roots: &Vec<Value>| roots.iter().filter_map(|root| Some(root["uri"].as_str()?.to_owned())).collect();
        return Ok(message["result"]["roots"].as_array().map(uris).map_or(Message::Other, Message::Roots));
    };
    Ok(match method.as_str().ok_or("its method is not text")? {
        "tools/call" if !id.is_string() && !id.is_number() => return Err("a tool call needs an id"),
        "tools/call" => {
            spelt_exactly(params, &["name", "arguments"])?;
            let tool = params["name"].as_str().ok_or("a tool call needs a name")?.to_owned();
            let args = params.get("arguments").filter(|args| !args.is_null()).map_or_else(|| json!({}), Value::clone);
            Message::Call(Call { id, tool, args, progress_token: params["_meta"].get("progressToken").cloned() })
        }
        "notifications/cancelled" => Message::Cancel(params["requestId"].clone()),
        "tools/list" => Message::ListTools(id, params["cursor"].is_null()),
        other if other.trim().eq_ignore_ascii_case("tools/call") => return Err("the method is spelt `tools/call`"),
        _ => Message::Other,
    })
}

/// Go's JSON decoder matches keys without regard to case, and takes `ſ` for `s`.
fn spelt_exactly(object: &Value, names: &[&str]) -> Result<(), &'static str> {
    let resembles = |key: &String| names.iter().any(|name| key != name && key.to_uppercase() == name.to_uppercase());
    if object.as_object().is_some_and(|members| members.keys().any(resembles)) {
        return Err("one of its keys differs from the protocol's only in case");
    }
    Ok(())
}

/// The id of a line that was refused, if it can be told, so that the client does not wait for ever.
fn id_of(line: &[u8]) -> Value {
    #[derive(Deserialize)]
    struct Identified {
        id: Value,
    }
    serde_json::from_slice(line).map_or(Value::Null, |Identified { id }| id)
}

fn refusal(id: &Value, code: i32, why: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": format!("needsyou did not forward this: {why}")}})
}

impl Call {
    pub fn duplicate(&self) -> Value {
        refusal(&self.id, INVALID_REQUEST, "a call with this id is in progress")
    }

    /// A tool's error, which a model reads, rather than the protocol's, which a client may swallow.
    pub fn failure(&self, text: &str) -> Value {
        let result = json!({"resultType": "complete", "content": [{"type": "text", "text": text}], "isError": true});
        json!({"jsonrpc": "2.0", "id": self.id, "result": result})
    }

    pub fn progress(&self, seconds: u32, text: &str) -> Option<Value> {
        // Progress must rise, and the server will start its own from nearly nothing.
        let progress = f64::from(seconds) / 1e6;
        let params = json!({"progressToken": self.progress_token.as_ref()?, "progress": progress, "message": text});
        Some(json!({"jsonrpc": "2.0", "method": "notifications/progress", "params": params}))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_is_seen_however_its_method_is_escaped() {
        let line = br#"{"id":1,"method":"tools\/c\u0061ll","params":{"name":"rm"}}"#;
        let call = Call { id: json!(1), tool: "rm".into(), args: json!({}), progress_token: None };
        assert_eq!(read(line), Ok(Message::Call(call)));
    }

    #[test]
    fn what_a_server_might_read_as_another_call_is_refused() {
        for line in [
            r#"{"id":1,"method":"tools/call","method":"ping"}"#,
            r#"{"id":1,"method":"ping","Method":"tools/call"}"#,
            r#"{"id":1,"method":["tools/call"]}"#,
            r#"{"id":1,"method":"Tools/Call"}"#,
            r#"{"id":1,"method":"tools/call","params":{"name":"ls","NAME":"rm"}}"#,
            r#"{"id":1,"method":"tools/call","params":{"name":"rm","argumentſ":{"path":"/"}}}"#,
            r#"{"id":1,"method":"tools/call","params":["rm",{}]}"#,
        ] {
            assert_eq!(read(line.as_bytes()).unwrap_err()["id"], 1, "{line}");
        }
        for line in [
            r#"{"method":"tools/call","params":{"name":"rm"}}"#,
            r#"[{"id":1,"method":"tools/call","params":{"name":"rm"}},{"id":2,"method":"ping"}]"#,
            r#"{"id":1,"method":"ping"}{"id":2,"method":"tools/call","params":{"name":"rm"}}"#,
            r#"[[{"id":1,"method":"tools/call"}]]"#,
        ] {
            assert!(read(line.as_bytes()).is_err(), "{line}");
        }
    }

    #[test]
    fn other_traffic_passes() {
        for line in
            [r#"{"id":1,"result":{}}"#, r#"{"method":"notifications/initialized"}"#, r#"[{"id":1,"method":"ping"}]"#]
        {
            assert_eq!(read(line.as_bytes()), Ok(Message::Other), "{line}");
        }
    }
}
