//! Statements, and the questions that tasks ask.

use super::literal::text;
use super::{Reader, Reading, parse_work, seek, take, take_if};
use crate::board::Symbols;
use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::syntax::grammar::{Pair, Pairs, Rule, Source, is_space};
use crate::syntax::mistake;
use crate::syntax::outline::Chunk;
use crate::syntax::tree::{
    Braces, Declaration, DeclarationKind, ExerciseHeading, Statement, StatementKind, Task, TaskKind,
};

pub fn read(text: &str, chunk: &Chunk, symbols: &Symbols) -> Reading<Statement> {
    if let Some(bracket) = chunk.too_deep.filter(|&bracket| chunk.is_in_head(bracket)) {
        return Err(mistake::too_deep(bracket).into());
    }
    let source = Source::new(text, chunk.span);
    let reader = Reader { source, symbols };
    let mut parts = source
        .parse_under(Rule::statement, symbols)
        .map_err(|failure| mistake::diagnose(text, chunk, Rule::statement, &failure))?;
    let secret = take_if(&mut parts, Rule::kw_secret).map(|word| reader.span(&word));
    let body = take(&mut parts);
    if let Some(secret) = secret
        && !matches!(body.as_rule(), Rule::declaration | Rule::find)
    {
        return Err(misplaced_secret(secret, reader.span(&body)).into());
    }
    let braces = match take_if(&mut parts, Rule::open_brace) {
        Some(brace) => Some(braces_at(reader.span(&brace), chunk, source)?),
        None => None,
    };
    let kind = reader.statement(body, braces)?;
    Ok(Statement {
        span: chunk.span,
        kind,
        secret,
        comment: chunk.comment,
        stored: None,
        symbols: symbols.clone(),
    })
}

/// The braces of a task, after which only stray punctuation leaves it standing.
fn braces_at(opener: Span, chunk: &Chunk, source: Source) -> Reading<Braces> {
    let Some(braces) = chunk.braces.filter(|braces| braces.span.start == opener.start) else {
        let later = chunk.braces.filter(|braces| braces.span.start > opener.start);
        let extra = later.and_then(|it| mistake::after_braces(source.starting_at(it.span.start)));
        return Err(extra.unwrap_or_else(|| mistake::unclosed(source.text, opener)).into());
    };
    let rest = source.starting_at(braces.span.end);
    let is_stray = |character| is_space(character) || ";.,)]}".contains(character);
    match mistake::after_braces(rest) {
        Some(error) if !rest.as_str().chars().all(is_stray) => Err(error.into()),
        _ => Ok(braces),
    }
}

/// The error for punctuation after the braces of a task that was read.
pub fn stray_ending(text: &str, statement: &Statement) -> Option<Diagnostic> {
    let StatementKind::Task(task) = &statement.kind else { return None };
    let end = task.work.as_ref()?.braces.span.end;
    mistake::after_braces(Source::new(text, statement.span).starting_at(end))
}

fn misplaced_secret(secret: Span, body: Span) -> Diagnostic {
    Diagnostic::new(Code::Misplaced, secret, "this statement cannot be `secret`")
        .with_hint("`secret` goes only before `board`, `matrix`, `let` or `find`")
        .with_fix("Remove `secret`", Edit::replace(Span::new(secret.start, body.start), ""))
}

impl Reader<'_> {
    fn statement(self, pair: Pair, braces: Option<Braces>) -> Reading<StatementKind> {
        let rule = pair.as_rule();
        let mut parts = pair.clone().into_inner();
        let keyword = take(&mut parts);
        Ok(match rule {
            Rule::declaration => StatementKind::Declaration(Declaration {
                kind: match keyword.as_rule() {
                    Rule::kw_board => DeclarationKind::Board,
                    Rule::kw_matrix => DeclarationKind::Matrix,
                    _ => DeclarationKind::Let,
                },
                name: self.name(&take(&mut parts)),
                parameters: take_if(&mut parts, Rule::parameters).map(|list| {
                    let names = list.into_inner().filter(|part| part.as_rule() == Rule::name);
                    names.map(|name| self.name(&name)).collect()
                }),
                value: self.expression(seek(&mut parts, Rule::expression))?,
                condition: take_if(&mut parts, Rule::kw_where)
                    .map(|_| self.expression(take(&mut parts)))
                    .transpose()?,
            }),
            Rule::check => StatementKind::Check(self.expression(take(&mut parts))?),
            Rule::show => {
                let values = parts.step_by(2).map(|part| self.expression(part));
                StatementKind::Show(values.collect::<Reading<_>>()?)
            }
            Rule::survey => StatementKind::Survey(self.dimensions(take(&mut parts))?),
            Rule::census => StatementKind::Census,
            Rule::exercise => StatementKind::Exercise(ExerciseHeading {
                id: self.name(&take(&mut parts)),
                title: take_if(&mut parts, Rule::text).as_ref().map(text),
                points: parts.next().map(|points| self.number(&points)).transpose()?,
            }),
            Rule::example => StatementKind::Example { title: parts.next().as_ref().map(text) },
            Rule::solve | Rule::reduce | Rule::find | Rule::explain => {
                let kind = self.question(rule, &mut parts)?;
                let demands = |demand| parts.clone().any(|part| part.as_rule() == demand);
                StatementKind::Task(Box::new(Task {
                    keyword: self.span(&keyword),
                    head: self.tight_span(&pair),
                    optimal: demands(Rule::kw_optimal),
                    justify: demands(Rule::kw_justify),
                    work: braces.map(|braces| {
                        parse_work(self.source.text, braces, kind.work_kind(), self.symbols)
                    }),
                    kind,
                }))
            }
            _ => StatementKind::Setting(self.setting(rule, parts, 0)?),
        })
    }

    fn question(self, rule: Rule, parts: &mut Pairs) -> Reading<TaskKind> {
        Ok(match rule {
            Rule::solve => {
                let board = self.expression(take(parts))?;
                let has_goal = take_if(parts, Rule::kw_to).is_some();
                let to_any = has_goal && take_if(parts, Rule::kw_any).is_some();
                let to = (has_goal && !to_any).then(|| self.expression(take(parts))).transpose()?;
                let method = take_if(parts, Rule::kw_by).map(|_| self.name(&take(parts)));
                TaskKind::Solve { board, to, to_any, method }
            }
            Rule::reduce => TaskKind::Reduce {
                matrix: self.expression(take(parts))?,
                to_echelon: take_if(parts, Rule::kw_to).map(|_| take(parts)).is_some(),
                method: take_if(parts, Rule::kw_by).map(|_| self.name(&take(parts))),
            },
            Rule::find => self.find(parts)?,
            _ => TaskKind::Explain,
        })
    }
}
