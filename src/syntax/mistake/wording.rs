//! Messages for mistakes with no evident cure: what was expected, and how such a line looks.

use super::intent::Opening;
use super::{Mistake, syntax};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::grammar::{LINE_ENDS, Rule};
use crate::syntax::keywords::is_declarable;

const LONGEST_QUOTE: usize = 24;

/// A user's text, cut short, for a message.
pub fn quote(written: &str) -> String {
    let visible = |character: char| if character.is_control() { '\u{FFFD}' } else { character };
    let shown: String = written.chars().take(LONGEST_QUOTE).map(visible).collect();
    let ellipsis = if written.chars().nth(LONGEST_QUOTE).is_some() { "…" } else { "" };
    format!("`{shown}{ellipsis}`")
}

/// What to call the rules that were expected. The first that applies is used.
const EXPECTATIONS: &[(&[Rule], &str)] = &[
    (&[Rule::dimensions, Rule::side, Rule::by_sign, Rule::by_word], "a size such as `5x5`"),
    (&[Rule::expression, Rule::kw_not], "a value"),
    (&[Rule::close_round], "`)`"),
    (&[Rule::kw_as], "`as`"),
    (&[Rule::kw_echelon], "`echelon`"),
    (&[Rule::kw_points], "`points`"),
    (&[Rule::kw_yes], "an answer"),
    (&[Rule::table, Rule::kw_shape], "a move set"),
    (&[Rule::table_row], "a move such as `1: 1 2 4`"),
    (&[Rule::edge], "an edge such as `1-2`"),
    (&[Rule::row, Rule::term, Rule::sum, Rule::rewrite], "a row such as `R1`"),
    (&[Rule::presses, Rule::cell_name], "a move or a cell"),
    (&[Rule::kw_goal], "`mod`, `size`, `moves`, `goal` or `rowops`"),
    (&[Rule::kw_torus], "`flat`, `torus` or `cylinder`"),
    (&[Rule::kw_combine], "`swap`, `scale`, `add` or `combine`"),
    (&[Rule::kw_full], "`full`, `check` or `none`"),
    (&[Rule::kw_lenient], "`strict` or `lenient`"),
    (&[Rule::exercise_id], "an id such as `1` or `2a`"),
    (&[Rule::EOI], ""),
    (&[Rule::kw_where], "`where`"),
    (&[Rule::kw_in], "`in`"),
    (&[Rule::declaration], "a declaration or `find`"),
    (&[Rule::name], "a name"),
    (&[Rule::numeral, Rule::natural, Rule::number], "a number"),
    (&[Rule::text], "text in quotes"),
    (&[Rule::grid, Rule::open_square], "a grid"),
    (&[Rule::colon], "`:`"),
    (&[Rule::assign], "`=`"),
    (&[Rule::minus], "`-`"),
];

fn usage(keyword: &str) -> &'static str {
    match keyword {
        "mod" => "the modulus is one whole number, as in `mod 3`",
        "over" => "write `over Q` for exact fractions",
        "size" => {
            "write rows x columns, as in `size 5x5`, `size 4x6 torus` or `size n x (n + 1)`; or a layout, as in `size 3 hexagon`"
        }
        "symbols" => "write a character for each value in quotes, as in `symbols \"XO\"`",
        "moves" => {
            "write `moves cross`, `moves shape [1 1 1]`, `moves graph { 1-2 }` or `moves { 1: 1 2; 2: 2 }`"
        }
        "goal" => "write a grid or a number, as in `goal [1 0; 0 1]` or `goal 1`; or `goal any`",
        "rowops" => "list what is allowed, as in `rowops swap add`",
        "marking" => "write `marking strict` or `marking lenient`",
        "seed" => "write `seed 7` or `seed \"spring\"`",
        "assignment" => "write `assignment \"hw3\"`",
        "student" => "write `student \"ada\"`",
        "assist" => "write `assist full`, `assist check` or `assist none`",
        "board" => "write `board start = [1 0; 0 1]`",
        "matrix" => "write `matrix M = [1 2; 3 4]`",
        "let" => "write `let n = 2 * 3`, or `let twice(x) = 2 * x` for a function",
        "show" => "put commas between values, as in `show det(M), 2 * M`",
        "check" => "write something true or false, as in `check det(M) != 0`",
        "survey" => "write the largest size, as in `survey 12x12`",
        "census" => "`census` stands alone, and counts the game that `mod`, `size` and `moves` set",
        "solve" => "the parts go in this order: `solve start to ones by chase optimal { press 1 }`",
        "reduce" => "the parts go in this order: `reduce M to echelon optimal { R1 <-> R2 }`",
        "find" => "write `find det(M) { 3 }` or `find number n where n > 2 { 3 }`",
        "explain" => "the answer goes in braces, as in `explain { It is even. }`",
        "exercise" => {
            "write `exercise 2a \"Title\" 3 points`; the title and the points are optional"
        }
        "example" => "write `example` or `example \"Title\"`",
        _ => "write `secret let k = 2` or `secret find k + 1`",
    }
}

impl Mistake<'_> {
    pub(super) fn unexpected(&self) -> Diagnostic {
        let span = self.span();
        let written = quote(self.text(span));
        if let Some(error) = self.reserved_name().or_else(|| self.function_in_work()) {
            return error;
        }
        let expected = EXPECTATIONS
            .iter()
            .find(|(rules, _)| rules.iter().any(|&rule| self.expects(rule)))
            .map_or("", |&(_, name)| name);
        let message = match (expected, self.found) {
            ("", Some(_)) => format!("{written} does not belong here"),
            ("", None) => format!("something is missing after {written}"),
            (_, Some(_)) => format!("expected {expected}, but found {written}"),
            (_, None) => format!("expected {expected} after {written}"),
        };
        syntax(span, message).with_hint(self.usage())
    }

    fn usage(&self) -> &'static str {
        match self.rule {
            Rule::solve_item => {
                "write presses as `press 1 r2c3 5^2`; a line of text starts with `>`"
            }
            Rule::reduce_item => {
                "write `R1 <-> R2`, `R2 *= 2` or `R2 += 2 R1`; a line of text starts with `>`"
            }
            Rule::find_item => {
                "write only the result, such as `4`, `[1 0; 0 1]`, `true` or the set `1, 3`; a line of working starts with `>`"
            }
            Rule::values_item => {
                "write a value for each unknown, as in `t = 2; v = [1; 0]`; a line of working starts with `>`"
            }
            _ if self.is_in_generator() => {
                "a generator stands alone in a function's brackets, as in `all(k > 0 for k in 1..9 if k != 5 with mod k)`"
            }
            _ => usage(Opening::of(self.source).keyword(self.source.text).unwrap_or_default()),
        }
    }

    fn reserved_name(&self) -> Option<Diagnostic> {
        let token = self.found.filter(|token| token.rule == Rule::word)?;
        let word = self.text(token.span);
        (self.expected == [Rule::name] && !is_declarable(word)).then(|| {
            syntax(token.span, format!("`{word}` is a keyword, so it cannot be a name"))
                .with_hint("choose another name")
        })
    }

    fn function_in_work(&self) -> Option<Diagnostic> {
        let token = self.found.filter(|_| self.rule != Rule::statement)?;
        self.source.starting_at(token.span.start).parse(Rule::call_start).ok()?;
        let error = syntax(token.span, "work cannot use functions");
        Some(error.with_hint("work it out yourself, and write down the result"))
    }

    /// The error for a mistake between a grid's brackets.
    pub(super) fn in_grid(&self) -> Option<Diagnostic> {
        let rules =
            [Rule::close_square, Rule::number_row, Rule::picture_row, Rule::nested_row, Rule::bar];
        let token = self.found?;
        let at_picture = self.source.starting_at(token.span.start).parse(Rule::picture_row).is_ok();
        // At a drawn line among numbers, the grammar refuses without expecting anything.
        if !rules.into_iter().any(|rule| self.expects(rule))
            && !self.text(token.span).starts_with('#')
        {
            return None;
        }
        let before = self.before();
        let opener = before.span.start + before.as_str().rfind('[')?;
        let inside = before.starting_at(opener + 1);
        let written = self.text(token.span);
        let gap = self.text(Span::new(before.span.end, token.span.start));
        let has_numbers = || inside.loose_tokens().any(|token| token.rule == Rule::number);
        let (span, message, hint) = if written == "]"
            && !inside.as_str().contains(|digit: char| digit.is_ascii_digit())
        {
            let span = Span::new(opener, token.span.end);
            (
                span,
                "this grid is empty".to_owned(),
                "give it at least one entry, as in `[1 0; 0 1]`",
            )
        } else if at_picture && gap.contains(LINE_ENDS) && has_numbers() {
            let message = "a grid of numbers cannot have a row of a picture".to_owned();
            (token.span, message, "write every row with numbers, or draw every row")
        } else if inside.as_str().contains('#')
            && (at_picture
                || self.expects(Rule::picture_row)
                    && !gap.is_empty()
                    && !gap.contains(LINE_ENDS)
                    && token.rule == Rule::word)
        {
            let message = "a picture cannot hold a comment".to_owned();
            (token.span, message, "`#` is a lit cell here: put comments above or below the picture")
        } else if self.expects(Rule::picture_row) && !self.expects(Rule::number_row) {
            let message = format!("{} cannot be part of a picture", quote(written));
            (
                token.span,
                message,
                "draw with `.` for 0, `#` for 1 and `○` for 2, or use only numbers",
            )
        } else {
            let entry = self.source.starting_at(token.span.start).as_str();
            let ends_entry =
                |character: char| character.is_whitespace() || ",;]".contains(character);
            let length = entry.find(ends_entry).unwrap_or(entry.len()).max(written.len());
            let span = Span::new(token.span.start, token.span.start + length);
            let message = format!("{} cannot be an entry of a grid", quote(self.text(span)));
            let hint = match self.rule {
                Rule::statement => {
                    "write numbers, names or expressions in parentheses, as in `[3 -1; k (k - 1)]`"
                }
                _ => "write only numbers, with `;` between the rows, as in `[3 -1; 1/2 0]`",
            };
            (span, message, hint)
        };
        Some(syntax(span, message).with_hint(hint))
    }
}
