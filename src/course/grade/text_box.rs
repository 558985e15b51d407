//! A notebook that was pasted into a course site's text box, which comes back as HTML.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// The text as the box showed it, line by line.
pub fn text_of(html: &[u8]) -> Vec<u8> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut text, mut keeps_line_ends, mut is_shown) = (Vec::new(), false, true);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let (name, opens) = match token {
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(words) if is_shown => {
                let shown = |&byte| {
                    if matches!(byte, b'\n' | b'\r') && !keeps_line_ends { b' ' } else { byte }
                };
                text.extend(words.iter().map(shown));
                continue;
            }
            _ => continue,
        };
        match name.as_slice() {
            // Canvas puts the assignment and the student's name above the text, as a heading.
            b"script" | b"style" | b"title" | b"h1" => is_shown = !opens,
            b"br" | b"p" | b"div" | b"li" | b"tr" | b"pre" => {
                keeps_line_ends = if name.as_slice() == b"pre" { opens } else { keeps_line_ends };
                let line = text.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
                if name.as_slice() == b"br" || !line.trim_ascii().is_empty() {
                    text.push(b'\n');
                }
            }
            _ => {}
        }
    }
    text
}
