//! How the settings make a value look, when it is printed or drawn.

use std::sync::Arc;

use super::set::Set;
use super::settings::Settings;
use super::space::SpaceValue;
use super::value::{GridValue, Role, Value};
use crate::algebra::Size;
use crate::board::{Geometry, Look};

impl Settings {
    /// That of a board with these cells.
    pub fn look_of(&self, geometry: &Geometry) -> Look {
        let is_played = self.own_geometry().is_some_and(|own| own.size == geometry.size);
        let graph =
            self.moves.as_ref().ok().filter(|_| is_played).and_then(|it| it.drawn_on(geometry));
        Look { layout: geometry.layout.clone(), graph, symbols: self.symbols.clone() }
    }

    /// The value with its look. That changes nothing but how it is shown.
    pub fn dressed(&self, value: Value) -> Value {
        match value {
            Value::Grid(grid) => Value::Grid(self.dressed_grid(grid)),
            Value::Set(ref set) if let Some(space) = set.as_space() => {
                let look = self.look_for(space.shape, Role::Counts, &space.look);
                Set::Space(SpaceValue { look, ..space.clone() }).into()
            }
            Value::Set(ref set)
                if self.changes_looks()
                    && let Set::Listed(members) = &**set =>
            {
                let members = members.iter().map(|member| self.dressed(member.clone()));
                Value::Set(Arc::new(Set::Listed(members.collect())))
            }
            other => other,
        }
    }

    pub fn dressed_grid(&self, value: GridValue) -> GridValue {
        match value.bar {
            Some(_) => value,
            None => GridValue {
                look: self.look_for(value.grid.size(), value.role, &value.look),
                ..value
            },
        }
    }

    fn look_for(&self, size: Size, role: Role, remembered: &Look) -> Look {
        let own = self.own_geometry().filter(|own| own.size == size && role != Role::Matrix);
        let is_board = role == Role::Board || role == Role::Unknown && own.is_some();
        let look = match own.filter(|_| remembered.layout.is_none()) {
            Some(own) => self.look_of(&own),
            None if role == Role::Matrix => remembered.clone(),
            None => self.look_of(&remembered.geometry_for(size)),
        };
        if is_board { look } else { look.for_counts() }
    }

    fn changes_looks(&self) -> bool {
        self.layout().is_some() || self.has_graph() || !self.symbols.is_empty()
    }

    pub(super) fn has_graph(&self) -> bool {
        self.moves.as_ref().is_ok_and(|moves| moves.is_graph())
    }
}
