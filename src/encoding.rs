//! Bytes to text, and text back to bytes of the same kind.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// How a text was stored.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    encoding: &'static encoding_rs::Encoding,
    marked: bool,
    /// Whether bad bytes were replaced. Writing such a text back would lose them.
    pub lossy: bool,
}

/// UTF-8, or UTF-16 if a byte order mark says so.
pub fn decode(bytes: &[u8]) -> (String, Encoding) {
    let (text, encoding, lossy) = UTF_8.decode(bytes);
    (
        text.into_owned(),
        Encoding { encoding, marked: encoding_rs::Encoding::for_bom(bytes).is_some(), lossy },
    )
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = [if self.marked { "\u{feff}" } else { "" }, text].concat();
        // encoding_rs decodes UTF-16, but does not write it.
        match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            _ => text.into_bytes(),
        }
    }
}
