//! The moves of one parity class, and the few bits of a choice that they depend on.
//!
//! A class's *view* of a choice says whether it flips each move of a basis. That fixes the whole
//! class, and so its score: how many more of its moves are unpressed than pressed.

use super::super::walsh::{self, Term};
use super::echelon::{Echelon, dots, sum_of};
use super::members::Members;
use super::symmetry::Symmetry;
use crate::algebra::{Grid, Size};

/// At most this many bits of a view decide whether it is skipped for its symmetry.
const MOST_SYMMETRIC_BITS: usize = if cfg!(test) { 8 } else { 16 };
/// Each transform keeps this many bits, to be worth setting up.
const LEAST_TRANSFORM_BITS: usize = if cfg!(test) { 2 } else { 20 };

pub struct Class {
    pub moves: Vec<usize>,
    /// The columns of the moves of the basis.
    pub basis: Vec<u128>,
    /// The basis starts with this many moves that the class's symmetries keep among themselves.
    pub symmetric_bits: usize,
    /// For each bit of a view, a choice that sets only that one.
    lifts: Vec<u128>,
    /// A basis of the choices that the class does not see.
    pub unseen: Vec<u128>,
    /// The column of each move, in terms of the basis.
    columns: Vec<u128>,
}

impl Class {
    pub fn new(members: &Members, moves: Vec<usize>, symmetries: &[Symmetry]) -> Self {
        let keeps = |symmetry: &&Symmetry| moves.binary_search(&symmetry.moved[moves[0]]).is_ok();
        let own: Vec<_> = symmetries.iter().filter(keeps).collect();
        let mut span = Span::default();
        if own.len() > 1 {
            let rank =
                moves.iter().fold(Span::default(), |span, &at| span.with(members, at)).rank();
            let most = rank.saturating_sub(LEAST_TRANSFORM_BITS).min(MOST_SYMMETRIC_BITS);
            // An orbit with many relations among its moves rules out few views.
            // Cubes keep the moves that are tried from lying on a line, such as a diagonal.
            for at in (0..64_usize).map(|index| moves[index.pow(3) % moves.len()]) {
                let orbit = own.iter().map(|symmetry| symmetry.moved[at]);
                let wider = orbit.fold(span.clone(), |span, at| span.with(members, at));
                if wider.rank() > span.rank() + own.len() / 2 && wider.rank() <= most {
                    span = wider;
                }
            }
        }
        let symmetric_bits = span.rank();
        let columns = moves.iter().map(|&at| span.express(members.columns[at])).collect();
        let Span { form, basis } = span;
        let lifts = (0..basis.len()).map(|bit| form.solution(bit)).collect();
        Self { moves, basis, symmetric_bits, lifts, unseen: form.kernel(members.bits()), columns }
    }

    pub fn rank(&self) -> usize {
        self.basis.len()
    }

    /// The rank must be 64 at most, here and wherever a view is a `u64`.
    pub fn view(&self, choice: u128) -> u64 {
        dots(&self.basis, choice)
    }

    /// One of the choices with this view.
    pub fn lift(&self, view: u64) -> u128 {
        sum_of(&self.lifts, view.into())
    }

    pub fn terms(&self, offset: &Grid) -> Vec<Term> {
        let columns = self.columns.iter().map(|&column| column as u64);
        walsh::terms(columns, self.moves.iter().map(|&at| offset.get(0, at)))
    }

    /// The class's part of the offset, and what each bit of a view flips in it.
    pub fn patterns(&self, offset: &Grid) -> (Grid, Vec<Grid>) {
        let (modulus, size) = (offset.modulus(), Size::new(1, self.moves.len()));
        let row =
            |bit| Grid::from_fn(modulus, size, |_, at| (self.columns[at] >> bit & 1_u128) as u32);
        let offset = Grid::from_fn(modulus, size, |_, at| offset.get(0, self.moves[at]));
        (offset, (0..self.rank()).map(row).collect())
    }

    /// A choice that presses the class's moves as `pattern` does, which has only those.
    pub fn choice_for(&self, pattern: &Grid, offset: &Grid) -> u128 {
        let flipped =
            self.moves.iter().zip(pattern.row(0)).map(|(&at, it)| it != offset.get(0, at));
        let in_basis = self.columns.iter().zip(flipped).filter(|(it, _)| it.is_power_of_two());
        sum_of(
            &self.lifts,
            in_basis.fold(0, |view, (bit, set)| if set { view | bit } else { view }),
        )
    }
}

#[derive(Clone, Default)]
struct Span {
    form: Echelon,
    basis: Vec<u128>,
}

impl Span {
    fn rank(&self) -> usize {
        self.form.rank()
    }

    /// A column in terms of the basis, which it joins if it must.
    fn express(&mut self, column: u128) -> u128 {
        let next = 1_u128.unbounded_shl(self.rank() as u32);
        self.form.insert(column, next).unwrap_or_else(|| {
            self.basis.push(column);
            next
        })
    }

    fn with(mut self, members: &Members, at: usize) -> Self {
        self.express(members.columns[at]);
        self
    }
}
