//! What user code sees: the context, and the data of its own state and of every state above it.

use hsm_chart::model::{self, Condition, Field, Hook};

use super::failures::trace_failure;
use super::program::{Failure, Scope, Source, UserBlock};
use super::shorthand::*;
use super::trace::trace_drops;

/// How much unused data is declared, so that the output stays in line with the chart.
const MAX_UNUSED: usize = 16;

/// A procedural macro can name data that the code does not spell out, so it is given all there is;
/// but not if there is more than this, for the same reason.
const MAX_GIVEN_TO_MACROS: usize = 64;

/// The scope of code that sees all the data of an active state. There is some code, all of one origin.
pub fn scope_of(plan: &Plan<'_>, state: StateId, code: &[&model::Code]) -> Scope {
    partial_scope(plan, state, usize::MAX, Source::Machine, code)
}

/// The scope of code that sees only the first `count` fields of its own state, which are at `source`.
pub fn partial_scope(
    plan: &Plan<'_>,
    state: StateId,
    count: usize,
    source: Source,
    code: &[&model::Code],
) -> Scope {
    let (chart, origin) = (plan.chart, code[0].origin);
    let is_visible = |field: &Field| field.state != state || field.index < count;
    let mut nearest = Vec::new();
    for &holder in chart[state].path.iter().rev() {
        for field in chart.fields_of(holder) {
            if nearest.len() > MAX_GIVEN_TO_MACROS || !is_visible(field) {
                break;
            }
            if field.origin == origin {
                nearest.push(field.id);
            }
        }
    }

    let mut scope = Scope {
        origin,
        can_await: code.iter().any(|code| code.can_await()),
        data: Vec::new(),
        unused: Vec::new(),
        blamed: None,
    };
    let mut add = |field: &Field| {
        let is_permanent = field.state == ROOT && field.value.is_none();
        let source = if field.state == state && !is_permanent { source } else { Source::Machine };
        if let Err(at) = scope.data.binary_search_by(|known| known.0.cmp(&field.id)) {
            scope.data.insert(at, (field.id, source));
        }
    };
    for code in code {
        for word in code.words.all() {
            match chart.find_field(state, origin, word) {
                Some(field) if is_visible(field) => add(field),
                _ => {}
            }
        }
        if code.calls_unknown_macro && nearest.len() <= MAX_GIVEN_TO_MACROS {
            for &field in &nearest {
                add(&chart[field]);
            }
        }
    }
    for &field in &nearest {
        if scope.unused.len() < MAX_UNUSED && !scope.data.iter().any(|known| known.0 == field) {
            scope.unused.push(field);
        }
    }
    scope
}

/// Runs a block, given what each of its `goto!`s does.
pub fn run(plan: &Plan<'_>, block: &model::Code, gotos: Vec<Block>, failure: Failure) -> Stmt {
    let has_goto = !gotos.is_empty();
    Run(UserBlock::new(plan.chart, block, gotos, has_goto, failure))
}

/// Runs a block of the state that is part of a transition, which goes on even if the block fails.
/// `bindings` come first in its scope.
pub fn run_in_transition(
    plan: &Plan<'_>,
    state: StateId,
    scope: Scope,
    mut bindings: Block,
    block: &model::Code,
) -> Block {
    bindings.push(run(plan, block, Vec::new(), Failure::Noted(state)));
    let mut out = one(InScope(scope, bindings));
    trace_drops(plan, block, &mut out);
    if block.can_return() {
        trace_failure(plan, state, &mut out);
    }
    out
}

/// Runs a state's `enter` or `exit` blocks, which may bind the `endpoint`.
pub fn run_hooks(
    plan: &Plan<'_>,
    state: StateId,
    hooks: &[Hook],
    endpoint: Local,
    out: &mut Block,
) {
    for hook in hooks {
        let mut body = Block::new();
        if let Some(name) = &hook.endpoint {
            body.push(Alias(name.clone(), endpoint));
        }
        let scope = scope_of(plan, state, &[&hook.block]);
        out.push(under(&hook.attrs, run_in_transition(plan, state, scope, body, &hook.block)));
    }
}

pub fn if_holds(condition: &Condition, then: Block) -> Stmt {
    IfHolds(condition.code.id, condition.keyword.clone(), condition.code.at.clone(), then)
}
