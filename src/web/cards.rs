//! A pop-up's Markdown as HTML. It may quote a notebook that a stranger wrote.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Markup in it stays text, and a link is only its words. The page's policy loads no picture
/// but those that are written into it.
pub fn html(markdown: &str) -> String {
    let events =
        Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
            Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => None,
            event => Some(event),
        });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
