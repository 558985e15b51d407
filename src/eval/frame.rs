//! One statement with all that it rests on, so that it can be worked out alone and on any thread.

use std::sync::Arc;

use super::analysis::Evaluated;
use super::failure::Attempt;
use super::function::Function;
use super::meter::Meter;
use super::notebook::Notebook;
use super::resolve::Links;
use super::scope::Scope;
use super::settings::{SettingValue, Settings};
use super::solver::Solver;
use super::task::Choice;
use super::value::Value;
use crate::syntax::tree::Statement;

/// What a statement hands on to those that rest on it.
#[derive(Clone, Debug)]
pub enum Product {
    Value(Value),
    /// A value that is one of several as good.
    Choice(Arc<Choice>),
    Function(Arc<Function>),
    Setting(SettingValue),
    Nothing,
}

impl Product {
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Value(value) => Some(value),
            Self::Choice(choice) => choice.own.as_ref().ok(),
            _ => None,
        }
    }
}

pub struct Frame {
    pub notebook: Arc<Notebook>,
    pub index: usize,
    pub settings: Arc<Settings>,
    /// The product of each of its [`Links::declarations`].
    pub inputs: Vec<Attempt<Product>>,
    /// The memory that the file's values take above it.
    pub held: usize,
}

impl Frame {
    /// `above` has at least the statements before this one.
    pub fn new(
        notebook: &Arc<Notebook>,
        index: usize,
        settings: &Arc<Settings>,
        above: &[Evaluated],
    ) -> Self {
        let declarations = &notebook.resolution()[index].declarations;
        let inputs = declarations.iter().map(|&it| above[it].product.clone()).collect();
        Self { notebook: notebook.clone(), index, settings: settings.clone(), inputs, held: 0 }
    }

    pub fn statement(&self) -> &Statement {
        &self.notebook.tree.statements[self.index]
    }

    pub fn links(&self) -> &Links {
        &self.notebook.resolution()[self.index]
    }

    pub fn scope<'a>(&'a self, solver: &'a Solver, meter: &'a Meter) -> Scope<'a> {
        Scope {
            frame: self,
            links: self.links(),
            inputs: &self.inputs,
            settings: &self.settings,
            solver,
            meter,
            limits: solver.limits(),
            locals: None,
            in_loop: None,
            sizes_clashed: None,
            at_hand: None,
            refused_draws: 0,
            held: self.held.into(),
        }
    }
}
