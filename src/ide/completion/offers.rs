//! The choices for statements and expressions.

use std::collections::BTreeSet;

use super::{Completion, CompletionKind};
use crate::algebra::{Grid, Modulus, Ring, Size};
use crate::board::Look;
use crate::eval::{Analysis, Builtin, Group, PRESETS, Value};
use crate::ide::card::{Card, Markup};
use crate::ide::signature::function_form;
use crate::puzzle::methods::Method;
use crate::syntax::KEYWORDS;
use crate::syntax::keyword;
use crate::syntax::print::Literal;
use crate::syntax::tree::{Setting, StatementKind};

/// The size of a blank grid where none is set.
const USUAL_SIZE: Size = Size::new(3, 3);
/// Nobody fills in a larger grid by hand.
const LARGEST_BLANK: usize = 400;

pub struct Offers<'a> {
    pub analysis: &'a Analysis,
    pub statement: usize,
    /// The parameters and loop variables that can be used here, innermost first.
    pub locals: Vec<&'a str>,
    pub markup: Markup,
    pub items: Vec<Completion>,
}

impl Offers<'_> {
    pub fn add(&mut self, kind: CompletionKind, label: impl Into<String>) -> &mut Completion {
        let label = label.into();
        let (snippet, plain) = (label.clone(), label.clone());
        self.items.push_mut(Completion { kind, label, detail: None, manual: None, snippet, plain })
    }

    fn manual(&self, write: impl FnOnce(&mut Card)) -> Option<String> {
        let mut card = Card::new(self.markup);
        write(&mut card);
        card.finish()
    }

    fn keyword(&mut self, word: &str) -> &mut Completion {
        let manual = keyword(word).and_then(|keyword| self.manual(|card| card.keyword(keyword)));
        let item = self.add(CompletionKind::Keyword, word);
        item.manual = manual;
        item
    }

    pub fn keywords(&mut self, words: &[&str]) {
        for word in words {
            self.keyword(word);
        }
    }

    /// The size of the present board, and how it is written.
    pub fn board(&self) -> (Size, Look) {
        let settings = self.analysis.settings_at(self.statement);
        let geometry = settings.own_geometry().unwrap_or_else(|| USUAL_SIZE.into());
        (geometry.size, settings.look_of(&geometry))
    }

    /// An empty board. In a snippet its cells are the places to fill in, counted on from `first_place`.
    fn blank(&self, size: Size, look: &Look, first_place: Option<usize>) -> String {
        let modulus = self.analysis.settings_at(self.statement).modulus.clone().ok().flatten();
        let zeros = Grid::zeros(modulus.unwrap_or(Modulus::LARGEST), size);
        let text = Literal::board(&zeros, look).lines().join("\n");
        let Some(first) = first_place else { return text };
        let zero = look.symbols_for(Ring::Mod(zeros.modulus())).map_or("0", |it| &it.all()[0]);
        let escaped = zero.replace('\\', "\\\\").replace('$', "\\$");
        let mut parts = text.split(zero);
        let opening = parts.next().unwrap_or_default().to_owned();
        parts
            .zip(first..)
            .fold(opening, |text, (part, place)| format!("{text}${{{place}:{escaped}}}{part}"))
    }

    pub fn is_over_rationals(&self) -> bool {
        self.analysis.settings_at(self.statement).over_rationals
    }

    pub fn statements(&mut self) {
        let board = Some(self.board()).filter(|(size, _)| size.area() <= LARGEST_BLANK);
        let board =
            board.map_or("${2:zeros}".into(), |(size, look)| self.blank(size, &look, Some(2)));
        let mut ids = (1_usize..).map(|number| number.to_string());
        let taken: BTreeSet<_> =
            self.analysis.exercises.iter().filter_map(|one| one.id.as_ref()).collect();
        let id = ids.find(|id| !taken.contains(id)).unwrap_or_default();
        for word in
            KEYWORDS.iter().filter(|keyword| keyword.starts_statement).map(|keyword| keyword.word)
        {
            let rest = match word {
                "census" => {
                    self.keyword(word);
                    continue;
                }
                "mod" => "${1:2}".into(),
                "over" => {
                    self.phrase("over Q");
                    continue;
                }
                "size" | "survey" => "${1:5}x${2:5}".into(),
                "board" => format!("${{1:start}} = {board}"),
                "matrix" => {
                    format!("${{1:M}} = {}", self.blank(USUAL_SIZE, Look::plain(), Some(2)))
                }
                "let" => "${1:name} = $0".into(),
                "solve" | "reduce" | "find" => "$1 {\n  $0\n}".into(),
                "explain" => "{\n  $0\n}".into(),
                "exercise" => format!("${{1:{id}}} \"${{2:Title}}\""),
                "example" => "\"${1:Title}\"".into(),
                "assignment" | "student" | "seed" | "symbols" => "\"$1\"".into(),
                _ => "$0".to_owned(),
            };
            self.keyword(word).snippet = format!("{word} {rest}");
        }
    }

    /// Words that go together, such as `such as`, with the manual of the first.
    pub fn phrase(&mut self, words: &str) {
        let item = self.keyword(words.split(' ').next().unwrap_or(words));
        (item.label, item.snippet, item.plain) = (words.into(), words.into(), words.into());
    }

    pub fn blank_grid(&mut self, (size, look): (Size, Look)) {
        if size.area() <= LARGEST_BLANK {
            let layout = look.layout_for(size).map(|layout| format!("grid: {layout}"));
            let texts = (self.blank(size, &look, Some(1)), self.blank(size, &look, None));
            let item = self
                .add(CompletionKind::Template, layout.unwrap_or_else(|| format!("grid {size}")));
            (item.snippet, item.plain) = texts;
        }
    }

    /// The names that this statement binds, and those that the file declares.
    pub fn names(&mut self) {
        let (analysis, statement) = (self.analysis, self.statement);
        let mut offered = BTreeSet::new();
        for name in self.locals.clone().into_iter().filter(|&name| offered.insert(name)) {
            self.add(CompletionKind::Name, name);
        }
        for name in analysis.names_at(statement).filter(|name| !offered.contains(name)) {
            let declaration = analysis.declaration_of(name, statement);
            if let Some(form) = declaration.and_then(|it| function_form(&analysis.statements()[it]))
            {
                let item = self.add(CompletionKind::Function, name);
                item.snippet += if form.ends_with("()") { "()" } else { "($0)" };
                item.detail = Some(form);
                continue;
            }
            let value = declaration.and_then(|index| analysis.declared_value(index).ok()?);
            self.add(CompletionKind::Name, name).detail = value.map(|value| match value {
                Value::Grid(value) => value.geometry().described("grid"),
                other => other.kind().into(),
            });
        }
    }

    /// Random values may stand only in a declaration.
    pub fn operands(&mut self, in_declaration: bool) {
        let (analysis, statement, locals) = (self.analysis, self.statement, self.locals.clone());
        self.names();
        self.blank_grid(self.board());
        let is_usable = |builtin: &&Builtin| {
            (in_declaration || builtin.group != Group::Random)
                && !locals.contains(&builtin.name)
                && analysis.declaration_of(builtin.name, statement).is_none()
        };
        for builtin in Builtin::all().filter(is_usable) {
            let manual = self.manual(|card| card.builtin(builtin));
            let item = self.add(CompletionKind::Function, builtin.name);
            item.detail = Some(builtin.forms().collect::<Vec<_>>().join(", "));
            item.manual = manual;
            if !builtin.accepts(0) {
                item.snippet += "($0)";
            }
            if builtin.takes_generator {
                let name = builtin.name;
                let item = self.add(CompletionKind::Template, format!("{name}(… for …)"));
                item.snippet = format!("{name}($0 for ${{1:k}} in ${{2:1..9}})");
                item.plain = format!("{name}(k for k in 1..9)");
            }
        }
        self.keywords(&["not", "true", "false"]);
    }

    pub fn move_sets(&mut self) {
        let named: BTreeSet<_> = self.analysis.statements()[..self.statement]
            .iter()
            .filter_map(|statement| match &statement.kind {
                StatementKind::Setting(Setting::Moves { name, .. }) => {
                    Some(name.as_ref()?.value.as_str())
                }
                _ => None,
            })
            .collect();
        for &name in &named {
            self.add(CompletionKind::Name, name);
        }
        for preset in PRESETS.iter().filter(|preset| !named.contains(preset.name)) {
            self.add(CompletionKind::Choice, preset.name).manual = Some(preset.summary.into());
        }
        self.keyword("shape").snippet =
            format!("shape {}", self.blank(USUAL_SIZE, Look::plain(), Some(1)));
        self.keyword("graph").snippet = "graph { ${1:1-2 2-3} }".into();
        self.keyword("columns").snippet = "columns $0".into();
    }

    pub fn methods(&mut self) {
        for method in Method::ALL {
            self.add(CompletionKind::Choice, method.name()).manual = Some(method.summary().into());
        }
    }
}
