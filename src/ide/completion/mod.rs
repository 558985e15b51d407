//! What may be typed at a place, worked out from the words that lead up to it.

mod generator;
mod offers;
mod work;

use unicode_normalization::UnicodeNormalization;

use super::card::Markup;
use super::cursor::word_around;
use super::lead_up::LeadUp;
use crate::diagnostic::Span;
use crate::eval::{Analysis, Builtin, Group};
use crate::syntax::{TokenKind, is_declarable};
use generator::in_generator;
use offers::Offers;

/// What an unknown of a `find` can be.
const KINDS: [&str; 4] = ["board", "matrix", "number", "residue"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Keyword,
    Name,
    Function,
    /// A move set, a move, a row or a method.
    Choice,
    Template,
}

pub struct Completion {
    pub kind: CompletionKind,
    pub label: String,
    pub detail: Option<String>,
    pub manual: Option<String>,
    /// With places to fill in, written `${1:default}` and `$0`.
    pub snippet: String,
    /// For an editor without snippets.
    pub plain: String,
}

/// The span that a choice replaces, and the choices, likeliest first.
pub fn completions(analysis: &Analysis, offset: usize, markup: Markup) -> (Span, Vec<Completion>) {
    let typed = Span::new(word_around(&analysis.notebook.text, offset).start, offset);
    let Some(lead_up) = LeadUp::to(analysis, typed.start) else { return (typed, Vec::new()) };
    let locals = lead_up.locals(typed.start).collect();
    let mut offers =
        Offers { analysis, statement: lead_up.statement, locals, markup, items: Vec::new() };
    let lowered: Vec<_> =
        lead_up.tokens.iter().map(|&token| lead_up.written(token).to_lowercase()).collect();
    let words: Vec<_> = lowered.iter().map(String::as_str).collect();
    let ends_operand = lead_up.tokens.last().is_some_and(|token| {
        matches!(token.kind, TokenKind::Name | TokenKind::Number | TokenKind::Cell)
            || matches!(
                words[words.len() - 1],
                ")" | "]" | "true" | "false" | "echelon" | "optimal" | "justify"
            )
    });
    let statement = words.strip_prefix(&["secret"]).unwrap_or(&words);
    let open: Vec<_> = lead_up.open.iter().map(|&place| words[place]).collect();
    let generator = lead_up.open.last().filter(|&&bracket| {
        let name = lead_up.written(lead_up.tokens[bracket.saturating_sub(1)]);
        words[bracket] == "("
            && analysis.declaration_of(name, lead_up.statement).is_none()
            && Builtin::named(name).is_some_and(|builtin| builtin.takes_generator)
    });
    let can_draw =
        matches!(statement, ["board" | "matrix" | "let", _, "=", ..]) && !words.contains(&"where");
    match (statement, &open[..]) {
        (_, [.., "["]) => {}
        ([], _) if words.is_empty() => offers.statements(),
        ([], _) => offers.keywords(&["board", "matrix", "let", "find"]),
        ([task, .., last], ["{"]) => offers.work(task, last),
        (_, ["{", ..]) | ([.., "}"], _) => {}
        (["let", _, "(", ..], _) if !words.contains(&"=") => {}
        _ if let Some(&bracket) = generator => {
            in_generator(&mut offers, &words[bracket + 1..], ends_operand, can_draw);
        }
        (_, [_, ..]) if ends_operand => offers.keywords(&["and", "or"]),
        (["mod" | "size" | "moves", ..], [.., "("]) => offers.operands(false),
        _ => in_statement(&mut offers, statement, ends_operand),
    }
    (typed, narrowed(offers.items, &analysis.notebook.text[typed.range()]))
}

/// The choices that match what was typed, best matches first. Not every editor sees to this itself.
fn narrowed(mut items: Vec<Completion>, typed: &str) -> Vec<Completion> {
    items.retain(|item| match_quality(&item.label, typed).is_some());
    items.sort_by_cached_key(|item| match_quality(&item.label, typed));
    items
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Prefix,
    PrefixInOtherCase,
    /// The typed letters stand in order from the start of a word, as `rb` does in `random_board`.
    Scattered,
}

fn match_quality(label: &str, typed: &str) -> Option<Match> {
    if label.starts_with(typed) {
        return Some(Match::Prefix);
    }
    let [label, typed] = [label, typed].map(|text| text.nfc().collect::<String>().to_lowercase());
    if label.starts_with(&typed) {
        return Some(Match::PrefixInOtherCase);
    }
    let first = typed.chars().next()?;
    let starts_word = |&(at, _): &(usize, &str)| at == 0 || label[..at].ends_with(['_', ' ']);
    let mut rest = label[label.match_indices(first).find(starts_word)?.0..].chars();
    typed.chars().all(|wanted| rest.any(|letter| letter == wanted)).then_some(Match::Scattered)
}

/// Whether the words after `find matrix` are still its list of unknowns.
fn names_unknowns(words: &[&str]) -> bool {
    words.iter().all(|&word| word == "," || is_declarable(word))
}

fn is_draw(word: &&str) -> bool {
    Builtin::named(word).is_some_and(|builtin| builtin.group == Group::Random)
}

fn in_statement(offers: &mut Offers, words: &[&str], ends_operand: bool) {
    let unused = |choices: &[&'static str]| -> Vec<_> {
        choices.iter().copied().filter(|choice| !words.contains(choice)).collect()
    };
    match words {
        ["moves"] | ["moves", _, "="] => offers.move_sets(),
        ["moves", .., "]"] => offers.keywords(&["at"]),
        ["mod"] | ["size", .., "x"] | ["moves", .., "shape" | "columns"] => offers.names(),
        ["moves", .., "shape", _] => offers.keywords(&["at"]),
        ["size"] => {
            offers.keywords(&["any"]);
            offers.names();
        }
        ["size", side] if side.starts_with(|it: char| it.is_ascii_digit()) => {
            offers.keywords(&["hexagon", "triangle", "cube"]);
        }
        ["size", .., "]"]
        | ["size", _, _, _]
        | ["size", .., "x", _]
        | ["size", _, "x", .., ")"] => offers.keywords(&["flat", "torus", "cylinder"]),
        ["over"] => _ = offers.add(CompletionKind::Choice, "Q"),
        ["marking"] => offers.keywords(&["strict", "lenient"]),
        ["rowops", ..] => offers.keywords(&unused(&["swap", "scale", "add", "combine"])),
        ["assist"] => offers.keywords(&["full", "check", "none"]),
        ["exercise", _, .., last] if last.starts_with(|first: char| first.is_ascii_digit()) => {
            offers.keywords(&["points"]);
        }
        ["solve", .., "by"] => offers.methods(),
        ["reduce", .., "by"] => _ = offers.add(CompletionKind::Choice, "elimination"),
        ["reduce", .., "to"] => offers.keywords(&["echelon"]),
        ["solve" | "reduce", _, ..] if ends_operand => {
            let clauses: &[_] = match words[0] {
                "reduce" if offers.is_over_rationals() => &["to", "by", "justify"],
                _ => &["to", "by", "optimal", "justify"],
            };
            offers.keywords(&unused(clauses));
        }
        ["find", first, rest @ ..] if KINDS.contains(first) && names_unknowns(rest) => match rest {
            [.., ","] => offers.keywords(&KINDS),
            [.., last] if !KINDS.contains(last) => offers.keywords(&["where"]),
            _ => {}
        },
        ["find", .., "such"] => offers.keywords(&["as"]),
        ["find", ..] if ends_operand && words.contains(&"where") && !words.contains(&"such") => {
            offers.keywords(&["and", "or", "in"]);
            offers.phrase("such as");
        }
        ["find", .., "such", "as"] => offers.operands(false),
        ["board" | "matrix" | "let", _, "=", ..] if words.contains(&"where") => {
            match ends_operand {
                true => offers.keywords(&["and", "or", "in"]),
                false => offers.operands(false),
            }
        }
        ["board" | "matrix" | "let", _, "=", ..] if ends_operand && words.iter().any(is_draw) => {
            offers.keywords(&["where"]);
        }
        ["find" | "check" | "show", _, ..] | ["let", _, "=" | "(", ..] if ends_operand => {
            offers.keywords(&["and", "or", "in"]);
        }
        _ if ends_operand => {}
        ["board" | "matrix" | "let", _, "=", ..] => offers.operands(true),
        ["let", _, "(", ..] => offers.operands(false),
        ["find" | "check" | "show" | "solve" | "reduce" | "goal", ..] => {
            offers.operands(false);
            if matches!(words, ["goal"] | ["solve", .., "to"]) {
                offers.keywords(&["any"]);
            }
            if words == ["find"] {
                offers.keywords(&KINDS);
            }
        }
        _ => {}
    }
}
