//! What does not need a browser. `tests/browser` drives the page, and compares the engine with the command.

use super::cards;
use super::offsets::Offsets;
use super::views::formatting;
use crate::diagnostic::apply_edits;

#[test]
fn places_are_counted_as_a_browser_counts_them() {
    let text = "é🟥\n■■ a🟩";
    let offsets = Offsets::of(text);
    for offset in (0..=text.len()).filter(|&it| text.is_char_boundary(it)) {
        let units = text[..offset].encode_utf16().count();
        assert_eq!((offsets.units(offset), offsets.bytes(units)), (units, offset));
    }
    assert_eq!([2, 99].map(|place| offsets.bytes(place)), ["é".len(), text.len()]);
}

#[test]
fn a_card_has_no_markup_and_no_link_of_a_strangers() {
    let html = cards::html("a `b` <img src=x onerror=y> [c](javascript:d)\n\n<script>e</script>");
    assert_eq!(
        html,
        "<p>a <code>b</code> &lt;img src=x onerror=y&gt; c</p>\n&lt;script&gt;e&lt;/script&gt;"
    );
}

#[test]
fn formatting_touches_only_untidy_lines() {
    let text = "> é\nmod   2\nshow 1\nshow [1  0]";
    let edits = formatting(text);
    assert_eq!((edits.len(), apply_edits(text, edits)), (2, crate::format(text)));
}
