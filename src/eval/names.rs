//! Every declaration of every name, so that any line can be looked at again later.

use std::collections::BTreeMap;

use super::failure::Attempt;
use super::value::Value;

#[derive(Debug, Default)]
pub struct Names(BTreeMap<String, Vec<Binding>>);

#[derive(Debug)]
pub struct Binding {
    /// The index of the statement that declares it.
    pub statement: usize,
    pub value: Attempt<Value>,
}

impl Names {
    pub fn declare(&mut self, name: &str, statement: usize, value: Attempt<Value>) {
        self.0.entry(name.to_owned()).or_default().push(Binding { statement, value });
    }

    /// What `name` means in the statement with this index.
    pub fn find(&self, name: &str, statement: usize) -> Option<&Binding> {
        let bindings = self.0.get(name)?;
        bindings[..bindings.partition_point(|binding| binding.statement < statement)].last()
    }

    /// The names that the statement with this index can use, in dictionary order.
    pub fn visible(&self, statement: usize) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(move |(_, bindings)| bindings[0].statement < statement)
            .map(|(name, _)| name.as_str())
    }

    /// The declared names that stand nearest to `name` in dictionary order.
    pub fn around(&self, name: &str, each_way: usize) -> impl Iterator<Item = &str> {
        use std::ops::Bound::{Excluded, Included, Unbounded};
        let before = self.0.range::<str, _>((Unbounded, Excluded(name))).rev().take(each_way);
        let after = self.0.range::<str, _>((Included(name), Unbounded)).take(each_way);
        before.chain(after).map(|(name, _)| name.as_str())
    }
}
