//! What a statement that cannot be read was meant to be, going by its first words.

use super::assist::meant_level;
use super::{Mistake, reads_with, syntax, wording};
use crate::diagnostic::{Diagnostic, Edit, Span, nearest};
use crate::syntax::grammar::{Rule, Source, is_space};
use crate::syntax::keywords::{KEYWORDS, keyword};
use crate::syntax::outline::Chunk;
use crate::syntax::print::prose_fix;
use crate::syntax::read::composed;
use crate::syntax::tree::{Assist, Intent, Name, SettingKind, Spanned};

/// The first words of a statement.
#[derive(Default)]
pub struct Opening {
    secret: Option<Span>,
    word: Option<Span>,
    /// A name after the first word.
    name: Option<Span>,
    /// Whether `=` comes next.
    assigns: bool,
}

impl Opening {
    pub fn of(source: Source) -> Self {
        let mut opening = Self::default();
        for part in source.parts(Rule::opening) {
            let span = Some(source.span_of(&part));
            match part.as_rule() {
                Rule::kw_secret => opening.secret = span,
                Rule::word => opening.word = span,
                Rule::name => opening.name = span,
                _ => opening.assigns = true,
            }
        }
        opening
    }

    /// The statement's keyword, if it is spelt right.
    pub fn keyword(&self, text: &str) -> Option<&'static str> {
        let keyword = keyword(&text[self.word?.range()])?;
        keyword.starts_statement.then_some(keyword.word)
    }

    /// The keyword that the first word is a slip for, and the edit that corrects it. The rest of the
    /// statement must bear the guess out, or a stray sentence could pass for a setting.
    fn correction(&self, source: Source, chunk: &Chunk) -> Option<(&'static str, Edit)> {
        let span = self.word?;
        let word = &source.text[span.range()];
        let letters = word.trim_end_matches(|character: char| !character.is_alphabetic());
        let stem = &word
            [..word.find(|character: char| character.is_ascii_digit()).unwrap_or(letters.len())];
        if let Some(meant) = statement_keywords().find(|keyword| keyword.eq_ignore_ascii_case(stem))
        {
            let edit = Edit::replace(span, format!("{meant} {}", &word[stem.len()..]));
            return reads_with(source, Rule::statement, &edit).then_some((meant, edit));
        }
        let is_long_form = ["modulo", "modulus"].iter().any(|long| long.eq_ignore_ascii_case(word));
        let meant = if is_long_form { "mod" } else { nearest(word, statement_keywords())? };
        let edit = Edit::replace(span, meant);
        let fits = chunk.braces.is_some()
            || chunk.unclosed.is_some()
            || self.assigns && self.name.is_some()
            || reads_with(source, Rule::statement, &edit);
        fits.then_some((meant, edit))
    }

    /// The name in `x = 1`.
    fn undeclared_name(&self) -> Option<Span> {
        self.word.filter(|_| self.assigns && self.name.is_none())
    }
}

fn statement_keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().filter(|keyword| keyword.starts_statement).map(|keyword| keyword.word)
}

/// The statement's `secret`, and what it was meant to be.
pub fn intent(text: &str, chunk: &Chunk) -> (Option<Span>, Intent) {
    let source = Source::new(text, chunk.span);
    let opening = Opening::of(source);
    let name = |span: Span| Spanned { value: composed(&text[span.range()]), span };
    if let Some(level) = meant_level(source.as_str()) {
        return (opening.secret, Intent::Assist(level));
    }
    let keyword = opening.keyword(text);
    if let (None, Some(span)) = (keyword, opening.undeclared_name()) {
        return (opening.secret, Intent::Declaration(name(span)));
    }
    let keyword = keyword.or_else(|| Some(opening.correction(source, chunk)?.0));
    let intent = match (keyword.unwrap_or_default(), opening.name) {
        ("board" | "matrix" | "let", Some(span)) => Intent::Declaration(name(span)),
        ("moves", Some(span)) if opening.assigns => Intent::NamedMoves(name(span)),
        ("mod" | "over", _) => Intent::Setting(SettingKind::Modulus),
        ("size", _) => Intent::Setting(SettingKind::Size),
        ("moves", _) => Intent::Setting(SettingKind::Moves),
        ("goal", _) => Intent::Setting(SettingKind::Goal),
        ("symbols", _) => Intent::Setting(SettingKind::Symbols),
        ("rowops", _) => Intent::Setting(SettingKind::RowOps),
        ("seed", _) => Intent::Setting(SettingKind::Seed),
        ("assignment", _) => Intent::Setting(SettingKind::Assignment),
        ("student", _) => Intent::Setting(SettingKind::Student),
        ("assist", _) => Intent::Assist(Assist::Check),
        ("exercise", _) => {
            Intent::Exercise(opening.word.and_then(|word| exercise_id(source, word)))
        }
        ("example", _) => Intent::Example,
        ("solve" | "reduce" | "find" | "explain", _) => Intent::Task(chunk.braces),
        (_, Some(span)) if opening.assigns => Intent::Declaration(name(span)),
        _ => Intent::Unknown,
    };
    (opening.secret, intent)
}

/// The id after `keyword`, or the one that touches it, as in `exercise3`.
fn exercise_id(source: Source, keyword: Span) -> Option<Name> {
    let digit = source.text[keyword.range()].find(|character: char| character.is_ascii_digit());
    let rest =
        source.starting_at(digit.map_or(keyword.end, |digit| keyword.start + digit)).trimmed();
    let id = rest.parse(Rule::exercise_id).ok()?.next()?;
    Some(Spanned { value: composed(id.as_str()), span: rest.span_of(&id) })
}

impl Mistake<'_> {
    /// The error for a sentence that happens to start with a keyword, such as "Find the board".
    pub(super) fn sentence(&self) -> Option<Diagnostic> {
        // In "Size doubles", the last word was read as the first side of a size.
        let last = || self.source.loose_tokens().last().filter(|_| self.expects(Rule::by_word));
        let token = self.found.or_else(last).filter(|_| self.rule == Rule::statement)?;
        let (line, rest) = (self.source.as_str(), self.source.starting_at(token.span.end));
        let first = self.source.loose_tokens().next()?.span;
        let mut letters = self.text(first).chars();
        let has_capital = letters.next()?.is_uppercase() && letters.all(char::is_lowercase);
        let is_only_words = line.chars().all(|it| it.is_alphabetic() || " ,.?!'’".contains(it));
        let runs_on = match token.rule {
            Rule::word => has_capital || is_only_words && !rest.as_str().is_empty(),
            Rule::number => has_capital && !rest.as_str().is_empty(),
            _ => has_capital && [".", ":", "?", "!", "…"].contains(&self.text(token.span)),
        };
        let is_sentence = runs_on
            && self.before().as_str().ends_with(char::is_alphabetic)
            && !line.contains(['{', '\n', '\r'])
            && !self.expects(Rule::text);
        is_sentence.then(|| {
            let keyword = wording::quote(self.text(first));
            let message = format!("this looks like a sentence, but {keyword} starts a statement");
            self.with_prose_fix(syntax(first, message).with_hint("start a line of text with `>`"))
        })
    }

    fn with_prose_fix(&self, error: Diagnostic) -> Diagnostic {
        Diagnostic { fixes: vec![prose_fix(self.source.text, self.source.span)], ..error }
    }

    /// The error for `Student: Ada Lovelace` or `Assignment 1`, which head a page and set nothing.
    pub(super) fn title_line(&self) -> Option<Diagnostic> {
        let word = Opening::of(self.source).word.filter(|_| self.rule == Rule::statement)?;
        let written = self.text(word);
        let is_title = written.starts_with(char::is_uppercase)
            && ["student", "assignment"].iter().any(|it| it.eq_ignore_ascii_case(written));
        is_title.then(|| {
            let message = format!("this looks like a title, but `{written}` starts a statement");
            let hint = format!(
                "start a line of text with `>`, or write `{} \"…\"`",
                written.to_lowercase()
            );
            self.with_prose_fix(syntax(word, message).with_hint(hint))
        })
    }

    /// The error for a statement that does not start with a keyword.
    pub(super) fn wrong_opening(&self) -> Option<Diagnostic> {
        let opening = Opening::of(self.source);
        if self.rule != Rule::statement || opening.keyword(self.source.text).is_some() {
            return None;
        }
        let span = self.found?.span;
        let written = self.text(span);
        let error =
            syntax(span, format!("a statement cannot start with {}", wording::quote(written)));
        if self.source.parse(Rule::stray_work).is_ok() {
            return Some(error.with_hint("work goes between the `{` and `}` of a task"));
        }
        let declares = self.is_cured_by(&Edit::insert(span.start, "let "));
        if opening.undeclared_name().is_some() || declares && opening.secret.is_none() {
            return Some(
                syntax(span, format!("{} needs `let` before it", wording::quote(written)))
                    .with_hint("a name is declared with `let`, `board` or `matrix`")
                    .with_fix("Add `let`", Edit::insert(span.start, "let ")),
            );
        }
        if let Some((_, edit)) = opening.correction(self.source, self.chunk) {
            return Some(error.with_suggestion(&edit.text));
        }
        let is_alone = self.source.as_str() == written;
        if is_alone && let Some(meant) = nearest(written, statement_keywords()) {
            return Some(error.with_suggestion(meant));
        }
        let show = Edit::insert(span.start, "show ");
        Some(match written {
            ")" | "]" | "}" => syntax(span, format!("this `{written}` closes nothing"))
                .with_hint("remove it, or add the bracket that it should close")
                .with_fix("Remove it", Edit::replace(span, "")),
            "{" => error.with_hint("put the `{` at the end of the task's own line"),
            "//" | "%" => error
                .with_hint("a comment starts with `#`")
                .with_fix("Change to `#`", Edit::replace(span, "#")),
            _ if !is_alone && self.is_cured_by(&show) => error
                .with_hint("to print a value, put `show` before it")
                .with_fix("Add `show`", show),
            _ => {
                let error = error.with_hint(
                    "start with a keyword such as `show` or `solve`, or with `>` for a line of text",
                );
                match opening.word.is_some() && self.source.as_str().contains(is_space) {
                    true => self.with_prose_fix(error),
                    false => error,
                }
            }
        })
    }
}
