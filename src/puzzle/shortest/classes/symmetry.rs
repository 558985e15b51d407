//! The turns and reflections that take every solution to a solution.

use super::Place;
use super::echelon::sum_of;
use super::members::Members;
use crate::algebra::Grid;

pub struct Symmetry {
    /// The move that each move goes to.
    pub moved: Vec<usize>,
    /// What becomes of the offset, and of each quiet pattern.
    shift: u128,
    images: Vec<u128>,
}

impl Symmetry {
    /// All of them, the identity first. Each is tested on the patterns themselves, so together
    /// they are a group whatever the game is. The places are in reading order.
    pub fn all(members: &Members, places: &[Place]) -> Vec<Self> {
        let corner = |pick: fn(usize, usize) -> usize| {
            let both = |one: Place, other: Place| (pick(one.0, other.0), pick(one.1, other.1));
            places.iter().copied().reduce(both).unwrap_or_default()
        };
        let ((top, left), (bottom, right)) = (corner(usize::min), corner(usize::max));
        let motion = |kind: u8| {
            let moved = places.iter().map(|&(row, col)| {
                let down = if kind & 1 == 0 { row - top } else { bottom - row };
                let across = if kind & 2 == 0 { col - left } else { right - col };
                let (down, across) = if kind & 4 == 0 { (down, across) } else { (across, down) };
                places.binary_search(&(top + down, left + across)).ok()
            });
            Self::new(members, moved.collect::<Option<_>>()?)
        };
        (0..8).filter_map(motion).collect()
    }

    fn new(members: &Members, moved: Vec<usize>) -> Option<Self> {
        let image = |pattern: &Grid| {
            let mut image = pattern.scaled(0);
            pattern.row(0).zip(&moved).for_each(|(entry, &to)| image.set(0, to, entry));
            image
        };
        let coset = members.coset;
        let shift = members.choice_for(image(&coset.offset).minus(&coset.offset))?;
        let images = coset.quiet.iter().map(|row| members.choice_for(image(row)));
        Some(Self { shift, images: images.collect::<Option<_>>()?, moved })
    }

    pub fn apply(&self, choice: u128) -> u128 {
        self.shift ^ sum_of(&self.images, choice)
    }
}
