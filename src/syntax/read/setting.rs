//! Settings and move sets.

use super::literal::{text, within_limit};
use super::{Reader, Reading, seek, take};
use crate::board::{Edge, LayoutKind, Symbols};
use crate::puzzle::game::Wrap;
use crate::syntax::grammar::{Pair, Pairs, Rule};
use crate::syntax::tree::{
    Assist, Change, Expr, ExprKind, Given, Marking, MoveSet, Reference, RowOpWord, Setting, Sides,
    Spanned, TableRow,
};

impl Reader<'_> {
    /// `parts` are those after the keyword.
    pub(super) fn setting(self, rule: Rule, mut parts: Pairs, depth: usize) -> Reading<Setting> {
        let first = take(&mut parts);
        Ok(match rule {
            Rule::modulus if first.as_rule() == Rule::expression => {
                Setting::Modulus(Given::Computed(self.nested_expression(first, depth)?))
            }
            Rule::modulus => {
                let (value, span) = (self.numeral(&first)?, self.span(&first));
                Setting::Modulus(Given::Written(Spanned { value, span }))
            }
            Rule::over => Setting::Rationals,
            Rule::size => {
                let wrap = match parts.next().map(|word| word.as_rule()) {
                    Some(Rule::kw_torus) => Wrap::Torus,
                    Some(Rule::kw_cylinder) => Wrap::Cylinder,
                    _ => Wrap::Flat,
                };
                Setting::Size(self.sides(first, depth)?, wrap)
            }
            Rule::moves => match parts.next_back() {
                Some(set) => Setting::Moves {
                    name: Some(self.name(&first)),
                    moves: self.move_set(set, depth)?,
                },
                None => Setting::Moves { name: None, moves: self.move_set(first, depth)? },
            },
            Rule::goal if first.as_rule() == Rule::kw_any => Setting::AnyGoal,
            Rule::symbols => Setting::Symbols(Symbols::new(&text(&first))),
            Rule::goal => Setting::Goal(self.nested_expression(first, depth)?),
            Rule::rowops => {
                let words = std::iter::once(first).chain(parts);
                Setting::RowOps(words.filter_map(|word| self.row_op_word(&word)).collect())
            }
            Rule::marking if first.as_rule() == Rule::kw_lenient => {
                Setting::Marking(Marking::Lenient)
            }
            Rule::marking => Setting::Marking(Marking::Strict),
            Rule::seed if first.as_rule() == Rule::text => Setting::Seed(text(&first)),
            Rule::seed => {
                within_limit(first.as_str().len(), self.span(&first))?;
                let digits = first.as_str().trim_start_matches('0');
                Setting::Seed(if digits.is_empty() { "0" } else { digits }.to_owned())
            }
            Rule::assignment => Setting::Assignment(text(&first)),
            Rule::student => Setting::Student(text(&first)),
            _ => Setting::Assist(match first.as_rule() {
                Rule::kw_none => Assist::None,
                Rule::kw_check => Assist::Check,
                _ => Assist::Full,
            }),
        })
    }

    fn sides(self, pair: Pair, depth: usize) -> Reading<Sides> {
        Ok(match pair.as_rule() {
            Rule::dimensions => Sides::Written(self.dimensions(pair)?),
            Rule::kw_any => Sides::Any,
            Rule::expression => Sides::Like(Box::new(self.nested_expression(pair, depth)?)),
            Rule::regular => {
                let mut parts = pair.into_inner();
                let side = self.operand(&mut parts, depth)?;
                let kind = match take(&mut parts).as_rule() {
                    Rule::kw_hexagon => LayoutKind::Hexagon,
                    Rule::kw_triangle => LayoutKind::Triangle,
                    _ => LayoutKind::Cube,
                };
                Sides::Regular(Box::new(side), kind)
            }
            _ => {
                let mut parts = pair.into_inner();
                let rows = self.operand(&mut parts, depth)?;
                parts.next();
                Sides::Computed(Box::new([rows, self.operand(&mut parts, depth)?]))
            }
        })
    }

    fn row_op_word(self, word: &Pair) -> Option<Spanned<RowOpWord>> {
        let value = match word.as_rule() {
            Rule::kw_swap => RowOpWord::Swap,
            Rule::kw_scale => RowOpWord::Scale,
            Rule::kw_add => RowOpWord::Add,
            Rule::kw_combine => RowOpWord::Combine,
            _ => return None,
        };
        Some(Spanned { value, span: self.span(word) })
    }

    fn move_set(self, pair: Pair, depth: usize) -> Reading<Spanned<MoveSet>> {
        let span = self.tight_span(&pair);
        let mut parts = pair.clone().into_inner();
        let value = match pair.as_rule() {
            Rule::shape => MoveSet::Shape {
                weights: match parts.nth(1).expect("a shape has its weights") {
                    grid if grid.as_rule() == Rule::grid => {
                        match self.operand(&mut Pairs::single(grid), depth)? {
                            Expr { kind: ExprKind::Grid(literal), .. } => Given::Written(literal),
                            blocks => Given::Computed(blocks),
                        }
                    }
                    expr => Given::Computed(self.nested_expression(expr, depth)?),
                },
                at: parts.find_map(|part| self.reference(part)).transpose()?,
            },
            Rule::graph => self.graph(parts)?,
            Rule::columns => {
                MoveSet::Columns(self.nested_expression(seek(&mut parts, Rule::expression), depth)?)
            }
            Rule::table => {
                let rows = parts.filter(|part| part.as_rule() == Rule::table_row);
                MoveSet::Table(rows.map(|row| self.table_row(row)).collect::<Reading<_>>()?)
            }
            _ => MoveSet::Named(self.name(&pair).value),
        };
        Ok(Spanned { value, span })
    }

    fn next_reference(self, parts: &mut Pairs) -> Reading<Spanned<Reference>> {
        parts
            .find_map(|part| self.reference(part))
            .expect("the grammar gives this rule a reference")
    }

    /// An `edge` of the grammar is a vertex alone, or a chain such as `1-2->3`.
    fn graph(self, parts: Pairs) -> Reading<MoveSet> {
        let (mut vertices, mut edges) = (Vec::new(), Vec::new());
        let chains = parts.filter(|part| part.as_rule() == Rule::edge);
        for part in chains.flat_map(Pair::into_inner) {
            let (to, is_one_way) = (vertices.len(), part.as_rule() == Rule::right_arrow);
            match self.reference(part) {
                Some(vertex) => vertices.push(vertex?),
                None => edges.push(Edge { from: to - 1, to, is_one_way }),
            }
        }
        Ok(MoveSet::Graph { vertices, edges })
    }

    fn table_row(self, pair: Pair) -> Reading<TableRow> {
        let mut parts = pair.into_inner();
        let label = self.next_reference(&mut parts)?;
        let change = match parts.clone().next_back().filter(|last| last.as_rule() == Rule::grid) {
            Some(grid) => Change::Grid(self.grid(grid)?),
            None => Change::Cells(
                parts.filter_map(|part| self.reference(part)).collect::<Reading<_>>()?,
            ),
        };
        Ok(TableRow { label, change })
    }
}
