//! Which of the settings something reads.

use crate::syntax::tree::SettingKind::{self, *};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SettingSet(u16);

impl SettingSet {
    pub const NONE: Self = Self(0);
    /// What a new board needs.
    pub const BOARD: Self = Self::of(&[Modulus, Size]);
    /// What a press needs.
    pub const GAME: Self = Self::of(&[Modulus, Size, Moves]);
    /// What solving a board needs.
    pub const PUZZLE: Self = Self::of(&[Modulus, Size, Moves, Goal]);
    /// What makes one student's random values differ from another's.
    pub const ORIGIN: Self = Self::of(&[Seed, Assignment, Student]);

    pub const fn of(kinds: &[SettingKind]) -> Self {
        match kinds {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u16).and(Self::of(rest)),
        }
    }

    /// The union of the two.
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// With this one in it, or without.
    pub fn with(self, kind: SettingKind, is_in: bool) -> Self {
        Self(self.0 & !(1 << kind as u16) | u16::from(is_in) << kind as u16)
    }

    pub fn contains(self, kind: SettingKind) -> bool {
        self.0 >> kind as u16 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = SettingKind> {
        SettingKind::ALL.into_iter().filter(move |&kind| self.contains(kind))
    }
}
