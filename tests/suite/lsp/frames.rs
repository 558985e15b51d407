//! Messages that cannot be read, or that ask for what the server does not know.

use serde_json::{Value, json};

use super::editor::{Editor, framed};

#[test]
fn a_malformed_message_costs_only_itself() {
    let mut editor = Editor::with("let ‸n = 1");
    for (bytes, id, code) in [
        (framed(b"{not json"), Value::Null, -32700),
        (framed(b""), Value::Null, -32700),
        (framed(b"\"\\"), Value::Null, -32700),
        (framed(b"[1, 2]"), Value::Null, -32600),
        (framed(br#"{"jsonrpc": "2.0", "id": "x", "method": 5}"#), json!("x"), -32600),
        (b"Content-Length: many\r\n\r\n{}".into(), Value::Null, -32700),
        (b"Content-Length: 99999999999999\r\n\r\n{}".into(), Value::Null, -32700),
        (b"Content-Length: 3\r\n\r\n{\"id\": 1}".into(), Value::Null, -32700),
        (b"Content-Type: text\r\n\r\n".into(), Value::Null, -32700),
    ] {
        editor.write_bytes(&bytes);
        let response = editor.receive(|message| message["error"].is_object());
        assert_eq!((&response["id"], &response["error"]["code"]), (&id, &json!(code)));
        assert_eq!(editor.hover(), "`1`, a number");
    }
}

#[test]
fn a_change_that_is_not_unicode_keeps_the_text_in_step() {
    let cases: [(&[u8], &str); 4] = [
        (br"\ud83d", "?"),
        (br"\uDE00\ud83d\ud83d\ude00", "??😀"),
        (br"\\ud83d\udc00", r"\ud83d?"),
        (b"\xff\xe2\x82", "???"),
    ];
    for (sent, same_width) in cases {
        let mut editor = Editor::with("explain {  }\nlet n = 1");
        let change = json!({ "range": editor.range(10..10), "text": "@" });
        let params = json!({ "textDocument": editor.document(), "contentChanges": [change] });
        let message =
            json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params })
                .to_string();
        let (before, after) = message.split_once('@').unwrap();
        editor.write_bytes(&framed(&[before.as_bytes(), sent, after.as_bytes()].concat()));
        editor.text.insert_str(10, same_width);

        let symbol = editor.list("documentSymbol").remove(0);
        assert_eq!(editor.covered(&symbol["range"]), format!("explain {{ {same_width} }}"));
    }
}

#[test]
fn a_request_that_starts_with_a_dollar_is_answered() {
    let mut editor = Editor::with("");
    editor.notify("$/unknown", json!({}));
    let id = editor.send("$/unknown", json!({}));
    assert_eq!(editor.response(id)["error"]["code"], -32601);
    let id = editor.send("$/cancelRequest", json!({ "id": 0 }));
    assert!(editor.response(id)["error"].is_object());
    assert!(editor.inbox.iter().all(|message| message["error"].is_null()));
}
