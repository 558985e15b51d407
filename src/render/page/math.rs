//! Mathematics in prose, as MathML.

use std::thread;

use math_core::{LatexToMathML, MathDisplay};

/// The converter recurses without a limit of its own, at worst once for each byte. So it gets
/// formulas of a bounded length, and a stack that is deep enough for them.
const LONGEST: usize = 4096;
const STACK_PER_BYTE: usize = 64 << 10;
const LEAST_STACK: usize = 1 << 20;

/// `None` if it cannot be read, or if it links to anything but another formula.
pub fn mathml(formula: &str, is_display: bool) -> Option<String> {
    if formula.len() > LONGEST || !has_plain_operator_names(formula) {
        return None;
    }
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    let convert =
        || Some(LatexToMathML::default().convert_with_local_state(formula, display).ok()?.mathml);
    let mathml = match cfg!(target_family = "wasm") {
        // It has no threads. Its one stack is large, and running out of that only restarts the engine.
        true => convert(),
        false => thread::scope(|scope| {
            let stack = LEAST_STACK + formula.len() * STACK_PER_BYTE;
            thread::Builder::new()
                .stack_size(stack)
                .spawn_scoped(scope, convert)
                .ok()?
                .join()
                .ok()?
        }),
    }?;
    mathml.split("<a href=\"").skip(1).all(|address| address.starts_with('#')).then_some(mathml)
}

/// The converter copies the argument of `\operatorname` into its output unescaped.
fn has_plain_operator_names(formula: &str) -> bool {
    formula.split("\\operatorname").skip(1).all(|rest| {
        let argument = rest
            .trim_start_matches(['*', ' '])
            .strip_prefix('{')
            .and_then(|rest| rest.split_once('}'));
        argument.is_some_and(|(name, _)| {
            name.replace("\\,", "")
                .chars()
                .all(|letter| letter.is_alphanumeric() || " -'.".contains(letter))
        })
    })
}
