//! The quiet patterns, which have no effect, in the canonical Howell form.
//!
//! Where it can, this keeps each pattern as its border: the presses from which the rest follow.
//! If every other press follows from earlier ones, each pattern starts within its border, and so
//! the Howell form of the borders is that of the patterns.

use super::chase::Chase;
use super::linear::Solver;
use super::{Game, row};
use crate::algebra::{self, Budget, Grid, Size, Stop};

/// Some patterns, one a row, each as much of it as its solver needs.
struct Borders {
    rows: Grid,
    solver: Solver,
}

impl Game {
    /// Row `index` of [`Game::quiet_basis`] as a pattern, if there are that many.
    pub fn quiet(&self, index: usize, budget: &mut Budget) -> Result<Option<Grid>, Stop> {
        let Some(borders) = self.canonical_borders(budget)?.filter(|form| index < form.rows.rows())
        else {
            return Ok(None);
        };
        budget.spend(self.completion_work(&borders))?;
        self.completed(&borders, index, budget).map(Some)
    }

    /// The Howell form of the patterns with no effect, one a row, unless only 0 has none.
    pub fn quiet_basis(&self, budget: &mut Budget) -> Result<Option<Grid>, Stop> {
        self.canonical_borders(budget)?.map(|form| self.all_completed(form, budget)).transpose()
    }

    fn canonical_borders(&self, budget: &mut Budget) -> Result<Option<Borders>, Stop> {
        if self.has_any_goal {
            let form = self.even_patterns(budget)?;
            return Ok(form.map(|rows| Borders { rows, solver: Solver::Elimination }));
        }
        let patterns = match self.solver() {
            Solver::Chase(chase) if !chase.is_upright() => {
                let Some(turned) = self.borders(Solver::Chase(chase), budget)? else {
                    return Ok(None);
                };
                if let Some(upright) = self.upright_instead_of(&turned) {
                    return self.borders(Solver::Chase(upright), budget);
                }
                Some(self.all_completed(turned, budget)?)
            }
            Solver::Elimination if self.worthwhile_factors().is_some() => {
                self.factor_patterns(budget)?
            }
            solver => return self.borders(solver, budget),
        };
        let form = patterns.map(|patterns| algebra::howell(&patterns, budget)).transpose()?;
        Ok(form.map(|rows| Borders { rows, solver: Solver::Elimination }))
    }

    /// Borders from another corner are in the wrong order, so their whole patterns must be
    /// reduced. Chasing again from the top may be less work.
    fn upright_instead_of(&self, turned: &Borders) -> Option<Chase> {
        let patterns = Size::new(turned.rows.rows(), self.move_count());
        let reducing = (patterns.rows as u64)
            .pow(2)
            .saturating_mul(row::run_work(self.modulus, patterns.cols));
        Chase::upright(&self.stencil()?)
            .filter(|upright| upright.work() < reducing || patterns.within_limit().is_err())
    }

    fn borders(&self, solver: Solver, budget: &mut Budget) -> Result<Option<Borders>, Stop> {
        let rows = match &solver {
            Solver::Elimination => Some(self.kernel_by_elimination(budget)?),
            Solver::RowCol(rowcol) => Some(rowcol.quiet_borders(budget)?),
            Solver::Chase(chase) => chase.quiet_borders(budget)?,
        };
        Ok(rows.filter(|rows| !rows.is_zero()).map(|rows| Borders { rows, solver }))
    }

    /// Whole patterns that span the quiet ones, from those mod each prime power.
    fn factor_patterns(&self, budget: &mut Budget) -> Result<Option<Grid>, Stop> {
        let mut columns = Grid::zeros(self.modulus, Size::new(self.move_count(), 0));
        for factor in self.factors() {
            if let Some(basis) = factor.game.quiet_basis(budget)? {
                budget.room_for(Size::new(columns.rows(), columns.cols() + basis.rows()))?;
                columns = columns.augmented(&factor.alone(&basis).transposed());
            }
        }
        Ok((columns.cols() > 0).then(|| columns.transposed()))
    }

    fn all_completed(&self, borders: Borders, budget: &mut Budget) -> Result<Grid, Stop> {
        if let Solver::Elimination = borders.solver {
            return Ok(borders.rows);
        }
        let size = budget.room_for(Size::new(borders.rows.rows(), self.move_count()))?;
        budget.spend(self.completion_work(&borders).saturating_mul(size.rows as u64))?;
        let mut patterns = Grid::zeros(self.modulus, size);
        for index in 0..size.rows {
            row::add_flattened((&mut patterns, index), &self.completed(&borders, index, budget)?);
        }
        Ok(patterns)
    }

    fn completed(&self, borders: &Borders, index: usize, budget: &Budget) -> Result<Grid, Stop> {
        let border = borders.rows.slice(index..index + 1, 0..borders.rows.cols());
        match &borders.solver {
            Solver::Elimination => Ok(border.reshaped(self.pattern_size())),
            Solver::RowCol(rowcol) => {
                budget.advance(rowcol.work()).map(|()| rowcol.quiet_pattern(&border))
            }
            Solver::Chase(chase) => chase.quiet_pattern(&border, budget),
        }
    }

    fn completion_work(&self, borders: &Borders) -> u64 {
        match &borders.solver {
            Solver::Elimination => 0,
            Solver::RowCol(rowcol) => rowcol.work(),
            Solver::Chase(chase) => chase.sweep_work(1),
        }
    }
}
