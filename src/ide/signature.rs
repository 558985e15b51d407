//! The parameters of the built-in whose arguments are being typed.

use super::lead_up::LeadUp;
use crate::diagnostic::Span;
use crate::eval::{Analysis, Builtin};

pub struct SignatureHelp {
    pub summary: &'static str,
    pub forms: Vec<Form>,
    /// The first form that has room for the argument at the cursor.
    pub form: usize,
    pub parameter: usize,
}

pub struct Form {
    pub label: String,
    /// Within `label`.
    pub parameters: Vec<Span>,
}

pub fn signature_help(analysis: &Analysis, offset: usize) -> Option<SignatureHelp> {
    let lead_up = LeadUp::to(analysis, offset)?;
    let written = |place: usize| lead_up.written(lead_up.tokens[place]);
    let (bracket, builtin) = lead_up.open.iter().rev().find_map(|&bracket| {
        let name = written(bracket.checked_sub(1)?);
        let is_call =
            written(bracket) == "(" && analysis.declaration_of(name, lead_up.statement).is_none();
        // In braces, `press (1,2)` is a cell.
        let in_work = written(lead_up.open[0]) == "{";
        Some((bracket, Builtin::named(name).filter(|_| is_call && !in_work)?))
    })?;
    let (mut depth, mut argument) = (0_usize, 0);
    for place in bracket + 1..lead_up.tokens.len() {
        match written(place) {
            "(" | "[" => depth += 1,
            ")" | "]" => depth = depth.saturating_sub(1),
            "," if depth == 0 => argument += 1,
            _ => {}
        }
    }
    let forms: Vec<_> = builtin.forms().map(form).collect();
    let last = forms.len() - 1;
    let form = forms.iter().position(|form| argument < form.parameters.len()).unwrap_or(last);
    let repeats = forms[form].label.ends_with("…)");
    let parameter = if repeats { argument.min(forms[form].parameters.len() - 1) } else { argument };
    Some(SignatureHelp { summary: builtin.summary, forms, form, parameter })
}

fn form(label: String) -> Form {
    let starts = label.match_indices(['(', ' ']).map(|(before, _)| before + 1);
    let spans =
        starts.filter_map(|start| Some(Span::new(start, start + label[start..].find([',', ')'])?)));
    let parameters = spans.filter(|span| &label[span.range()] != "…").collect();
    Form { label, parameters }
}
