//! Prose as Markdown events that are safe to write: no raw HTML, no pictures to load, no scripts to link to.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

const SCHEMES: [&str; 3] = ["http", "https", "mailto"];

pub fn events(prose: &str) -> impl Iterator<Item = Event<'_>> {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
    // For each link that is open, whether it is kept. One inside another is not.
    let mut kept_links = Vec::new();
    Parser::new_ext(prose, options).filter_map(move |event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(
            Tag::Link { link_type, dest_url, title, id }
            | Tag::Image { link_type, dest_url, title, id },
        ) => {
            let dest_url = if link_type == LinkType::Email {
                format!("mailto:{dest_url}").into()
            } else {
                dest_url
            };
            let is_kept = kept_links.is_empty() && is_harmless(&dest_url);
            kept_links.push(is_kept);
            is_kept.then_some(Event::Start(Tag::Link {
                link_type: LinkType::Inline,
                dest_url,
                title,
                id,
            }))
        }
        Event::End(TagEnd::Link | TagEnd::Image) => {
            kept_links.pop()?.then_some(Event::End(TagEnd::Link))
        }
        event => Some(event),
    })
}

/// A web or mail address, or a path next to the page.
fn is_harmless(address: &str) -> bool {
    match address.split_once(':') {
        Some((scheme, _)) => SCHEMES.iter().any(|known| known.eq_ignore_ascii_case(scheme)),
        None => address.starts_with(|first: char| first.is_alphanumeric() || ".#_".contains(first)),
    }
}

/// The words of a heading, if the line is one.
pub fn heading_text(line: &str) -> Option<String> {
    let mut events = events(line);
    let Event::Start(Tag::Heading { .. }) = events.next()? else { return None };
    let words = events.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => Some(text.into_string()),
        _ => None,
    });
    Some(words.collect())
}
