//! What `ide` gives, in the shapes that CodeMirror takes.

use serde_json::{Value, json};

use super::cards;
use super::offsets::Offsets;
use crate::diagnostic::{Diagnostic, Edit, Span};
use crate::diff::compare;
use crate::eval::{Analysis, Header, Solver};
use crate::ide::{self, Action, Colour, Completion, Help, Lens, LensKind, Markup};
use crate::syntax::tree::SettingKind;
use crate::syntax::{self, TokenKind};

pub fn problems(analysis: &Analysis, offsets: &Offsets) -> Value {
    let everything = Span::new(0, analysis.notebook.text.len());
    let mut fixes = ide::fixes(analysis, everything).into_iter().peekable();
    let problem = |it: &Diagnostic| {
        let own = std::iter::from_fn(|| fixes.next_if(|fix| fix.cures.as_ref() == Some(it)));
        json!({
            "from": offsets.units(it.span.start), "to": offsets.units(it.span.end),
            "severity": it.severity.name(), "code": it.code.name(), "message": ide::message(it),
            "fixes": own.map(|fix| action(fix, offsets)).collect::<Value>(),
        })
    };
    analysis.diagnostics.iter().map(problem).collect()
}

pub fn action(Action { title, edits, .. }: Action, offsets: &Offsets) -> Value {
    json!({ "title": title, "edits": offsets.edits(edits) })
}

pub fn decorations(analysis: &Analysis, offsets: &Offsets, span: Span) -> Value {
    let colours = ide::colours(analysis, span).into_iter().map(|(span, it)| (span, class_of(it)));
    // The other editors colour these lines by a grammar of their own.
    let statements = &analysis.statements()[ide::statements_within(analysis, span)];
    let lines = syntax::tokens(&analysis.notebook.text, statements).into_iter().filter_map(|it| {
        match it.kind {
            TokenKind::Prose => Some((it.span, "prose")),
            TokenKind::Result => Some((it.span, "result")),
            _ => None,
        }
    });
    let shown = |(own, _): &(Span, _)| {
        own.start < own.end && own.start <= span.end && span.start <= own.end
    };
    let colour = |(span, class): (Span, &str)| {
        json!([offsets.units(span.start), offsets.units(span.end), class])
    };
    let hints = ide::inlay_hints(analysis, span).into_iter();
    let lens = |Lens { kind, title, statement, span }| {
        let help = match kind {
            LensKind::Verdict => Help::Description,
            LensKind::Solution => Help::Solution,
            LensKind::Hint => Help::Hint,
        };
        json!({ "at": offsets.units(span.start), "title": title, "statement": statement, "help": help })
    };
    let lenses = ide::lenses(analysis).into_iter().filter(|it| span.touches(it.span.start));
    json!({
        "colours": colours.chain(lines).filter(shown).map(colour).collect::<Value>(),
        "hints": hints.map(|it| json!([offsets.units(it.offset), it.label])).collect::<Value>(),
        "lenses": lenses.map(lens).collect::<Value>(),
    })
}

fn class_of(colour: Colour) -> &'static str {
    match colour {
        Colour::Keyword => "keyword",
        Colour::Declaration => "declaration",
        Colour::Name | Colour::Local { .. } => "name",
        Colour::Function | Colour::OwnFunction { .. } => "function",
        Colour::Choice => "choice",
        Colour::Place => "place",
        Colour::Number => "number",
        Colour::Text => "text",
        Colour::Operator => "operator",
        Colour::Comment => "comment",
        Colour::Lit => "lit",
        Colour::Unlit => "unlit",
    }
}

pub fn hover(analysis: &Analysis, solver: &Solver, offsets: &Offsets, at: usize) -> Value {
    let card = |(span, card): (Span, String)| json!({ "from": offsets.units(span.start), "to": offsets.units(span.end), "html": cards::html(&card) });
    ide::hover(analysis, solver, offsets.bytes(at), Markup::Pictures).map(card).into()
}

pub fn completions(analysis: &Analysis, offsets: &Offsets, at: usize) -> Value {
    let (span, all) = ide::completions(analysis, offsets.bytes(at), Markup::Pictures);
    let option = |Completion { label, detail, manual, snippet, .. }| json!({ "label": label, "detail": detail, "html": manual.as_deref().map(cards::html), "snippet": snippet });
    json!({ "from": offsets.units(span.start), "options": all.into_iter().map(option).collect::<Value>() })
}

/// Edits to only the lines that differ, so that the cursor stays put.
pub fn formatting(text: &str) -> Vec<Edit> {
    let tidy = syntax::format(text);
    let [old, new] = [text, &tidy].map(|it| it.split_inclusive('\n').collect::<Vec<_>>());
    let mut start = 0;
    let edits = compare(&old, &new, None).into_iter().filter_map(|change| {
        let (before, after) = (old[change.old_range()].concat(), new[change.new_range()].concat());
        start += before.len();
        (before != after).then(|| Edit::replace(Span::new(start - before.len(), start), after))
    });
    edits.collect()
}

pub fn is_master(analysis: &Analysis) -> bool {
    let header = Header::of(analysis.statements());
    let has_seed = analysis.statements().iter().any(|it| it.sets() == Some(SettingKind::Seed));
    header.assignment.is_some() && (has_seed || !header.is_handout)
}
