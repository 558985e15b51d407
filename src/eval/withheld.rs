//! What stands in for the results that `assist` withholds.

use super::analysis::Analysis;
use super::solver::Solver;
use super::value::Value;
use crate::syntax::parse_under;
use crate::syntax::tree::{StatementKind, StoredResult};

impl Analysis {
    /// Whether `assist` keeps any statement's result from being worked out.
    pub fn withholds_results(&self) -> bool {
        (0..self.evaluated.len()).any(|statement| !self.reveals_answers(statement))
    }

    /// A step's `=>` lines, if they stand in for a result that is withheld.
    pub fn standing_result(&self, statement: usize) -> Option<&StoredResult> {
        self.statements()[statement].stored.as_ref().filter(|_| !self.reveals_answers(statement))
    }

    /// The values in those lines, or `None` unless they are all literals.
    pub fn stored_values(&self, statement: usize, solver: &Solver) -> Option<Vec<Value>> {
        let mut list = String::new();
        for line in &self.standing_result(statement)?.lines {
            let continues_grid = line.starts_with([' ', ']']);
            list += if list.is_empty() {
                "show "
            } else if continues_grid {
                "\n"
            } else {
                ", "
            };
            // A set is printed in braces, and read as a call.
            list += &line.replace('{', "set(").replace('}', ")");
        }
        let tree = parse_under(&list, self.symbols_at(statement));
        let StatementKind::Show(exprs) = &tree.statements.first()?.kind else { return None };
        exprs.iter().map(|expr| self.value_of_literal(statement, expr, solver)).collect()
    }
}
