//! Keeps the optimiser from copying the long ways through a deep chart.
//!
//! Each step of such a way is small enough to inline, and tests the data of all levels above it. With
//! every way in one function, the optimiser takes minutes to find that the tests repeat.

use hsm_chart::model::{Chart, Pass};

use super::shorthand::*;

/// A way to a state below this depth is made of calls. They cost little beside so many exits and entries.
const INLINED_LEVELS: usize = 8;

/// A frame has at most one copy of each line. All frames together may have this many tokens, counting each
/// line as so many more than its user code.
const MAX_FLATTENED_TOKENS: usize = 16_384;
const TOKENS_OF_A_LINE: usize = 32;

pub fn limit(chart: &Chart, functions: &mut [Function]) {
    let mut leads_deep = vec![false; chart.states.len()];
    for state in &chart.states {
        for &above in if state.depth() > INLINED_LEVELS { &state.path[..] } else { &[] } {
            leads_deep[above] = true;
        }
    }
    for function in functions {
        let is_long = match function.name {
            Func::Exit(state) | Func::Enter(state) => chart[state].depth() > INLINED_LEVELS,
            Func::Line(line) => chart[line]
                .goals
                .iter()
                .any(|goal| leads_deep[chart[line].state] || leads_deep[goal.target()]),
            _ => false,
        };
        if is_long {
            function.inlining = Inlining::Never;
        }
    }
}

/// A debug build inlines nothing of its own accord, and a frame is a dozen small calls. Frames themselves
/// stay apart, so that no user code has two copies on the stack.
pub fn flatten_frames(plan: &Plan<'_>, functions: &mut [Function]) {
    let (chart, mut tokens) = (plan.chart, 0);
    for line in &chart.lines {
        if line.pass() == Some(Pass::Update) || line.is_timed() {
            tokens += TOKENS_OF_A_LINE;
            for code in &line.deciding_code() {
                tokens += code.token_count;
            }
        }
    }
    if tokens * plan.frames.len() > MAX_FLATTENED_TOKENS || chart.settings.is_async {
        return;
    }
    for function in functions {
        function.is_hot = function.inlining == Inlining::Offered
            && match function.name {
                Func::Line(line) => chart[line].pass() == Some(Pass::Update),
                Func::PassTo(pass, _)
                | Func::PassThrough(pass, _)
                | Func::PassLater(pass, _)
                | Func::PassIn(pass, _) => pass == Pass::Update,
                Func::IsDueFrom(_) | Func::IsDueIn(_) | Func::ConstantDuration(_) => true,
                _ => false,
            };
    }
}
