//! Messages as bytes on a stream. One that cannot be read costs only itself, whereas the reader
//! in tower-lsp stops for good.

use std::io::{self, BufRead, Read, Write};

use serde::Serialize;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};

const LENGTH_HEADER: &str = "content-length:";
/// No message is this long, so a header that says so is wrong.
const MOST_BYTES: u64 = 1 << 30;

pub enum Incoming {
    /// A request or a notification.
    Request(Request),
    Response(Response),
    /// Neither of these, with the error that tells the editor so.
    Unreadable(Response),
}

/// The next message, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Incoming> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() && has_headers {
            break;
        }
        has_headers |= !line.is_empty();
        // The rest of a message with a wrong length may stand before the header.
        if let Some((_, digits)) = line.rsplit_once(LENGTH_HEADER) {
            length = digits.trim().parse().ok().filter(|&length| length <= MOST_BYTES);
        }
    }
    let Some(length) = length else {
        return Some(unreadable(Id::Null, Error::parse_error(), "no usable Content-Length"));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&count| count as u64 == length)?;
    Some(decode(&body))
}

pub fn frame(message: &impl Serialize) -> Vec<u8> {
    let body = serde_json::to_string(message).expect("a message is JSON");
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

pub fn write(output: &mut impl Write, frame: &[u8]) -> io::Result<()> {
    output.write_all(frame)?;
    output.flush()
}

fn decode(body: &[u8]) -> Incoming {
    let message = serde_json::from_slice(body).or_else(|_| serde_json::from_str(&as_unicode(body)));
    let message: Value = match message {
        Ok(message) => message,
        Err(error) => return unreadable(Id::Null, Error::parse_error(), error),
    };
    let (id, incoming) = match message.get("method") {
        Some(_) => (message["id"].clone(), serde_json::from_value(message).map(Incoming::Request)),
        None => (Value::Null, serde_json::from_value(message).map(Incoming::Response)),
    };
    incoming.unwrap_or_else(|error| {
        unreadable(serde_json::from_value(id).unwrap_or(Id::Null), Error::invalid_request(), error)
    })
}

fn unreadable(id: Id, error: Error, why: impl std::fmt::Display) -> Incoming {
    let message = format!("{}: {why}", error.message).into();
    Incoming::Unreadable(Response::from_error(id, Error { message, ..error }))
}

/// An editor's buffer may hold bytes that are not UTF-8, or half of a surrogate pair. To drop that
/// change would put the server's text out of step, so each becomes a character of the same width.
fn as_unicode(body: &[u8]) -> String {
    let mut json = String::new();
    for chunk in body.utf8_chunks() {
        json.push_str(chunk.valid());
        json.extend(chunk.invalid().iter().map(|_| '?'));
    }
    let mut next = 0;
    while let Some(found) = json.as_bytes()[next..].iter().position(|&byte| byte == b'\\') {
        let escape = next + found;
        let unit = |at| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
        let length = match (unit(escape), unit(escape + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => 12,
            (Some(0xD800..=0xDFFF), _) => {
                json.replace_range(escape..escape + 6, "\\uFFFD");
                6
            }
            _ => 2,
        };
        next = json.len().min(escape + length);
    }
    json
}
