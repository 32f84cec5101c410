//! Trying a line: its pattern, its condition and its arguments; and its `do` block, which runs later.

use hsm_chart::diagnostics::Location;
use hsm_chart::model::{self, Binding, Body};

use super::active::is_active;
use super::arguments::{arguments_of, evaluate_arguments};
use super::counts::{clear_count, count_down};
use super::refusals::{refuse, refuse_as_cooling};
use super::scope::{if_holds, run_in_transition, scope_of};
use super::shorthand::*;
use super::{choices, cooldowns};

/// Runs `then` with the line's bindings if its pattern and condition hold, or else `miss`. `then` may
/// give values to the locals in `gives`. The condition's temporaries and all borrows of data end with it.
pub fn attempt(
    plan: &Plan<'_>,
    line: &Line,
    mut then: Block,
    gives: Vec<Local>,
    mut miss: Stmt,
) -> Stmt {
    then.splice(0..0, count_down(plan, line));
    then.push(Leave(Label::Found, gives.clone()));
    if let Some(condition) = &line.condition {
        then = one(if_holds(condition, then));
        match refuse(plan, line) {
            Some(refuse) if plan.kinds.tests_pattern[line.id] => then.push(refuse),
            Some(refuse) => miss = refuse,
            None => {}
        }
    }
    if plan.kinds.tests_pattern[line.id] {
        then = one(IfMatches(line.id, Carried::by(plan, line).rematches, then));
    }
    if can_miss(plan, line) {
        then.append(&mut clear_count(plan, line));
        then.push(miss);
    }
    let code = line.deciding_code();
    if !code.is_empty() {
        then = one(InScope(scope_of(plan, line.state, &code), then));
    } else {
        then.insert(0, Imports(line.origin));
    }
    Labelled(Label::Found, gives, then)
}

fn can_miss(plan: &Plan<'_>, line: &Line) -> bool {
    line.condition.is_some() || plan.kinds.tests_pattern[line.id]
}

/// Runs `miss` if cooldowns, or a line that holds, leave the line no goal.
fn pass_over(plan: &Plan<'_>, line: &Line, miss: Stmt, out: &mut Block) {
    let has_goal = match line.jump() {
        Some(goal) => cooldowns::allows(plan, line, goal),
        None => choices::leave_out_arms(plan, line, out),
    };
    if let Some(has_goal) = has_goal {
        let mut steps = clear_count(plan, line);
        steps.extend(refuse_as_cooling(plan, line));
        steps.push(miss);
        out.push(if_then(not(has_goal), steps));
    }
}

/// Tries a line that has no block of its own. Afterwards its arguments are in their `Value` locals, or
/// for a choice in the `Jump` of its `Arm`, and the bindings that its `do` block uses are carried.
pub fn attempt_jump(plan: &Plan<'_>, line: &Line, miss: &dyn Fn() -> Stmt, out: &mut Block) {
    let (mut then, mut gives) = (Block::new(), Vec::new());
    pass_over(plan, line, miss(), out);
    if let Some(target) = plan.chart.held_target(line) {
        then.push(return_if(is_active(plan, target), HANDLED));
    }
    if let Some(goal) = line.jump() {
        evaluate_arguments(plan, goal, &mut then);
        gives = arguments_of(plan, goal);
    } else if let Some(choice) = line.choice() {
        for arm in 0..line.goals.len() {
            out.push(Let(Local::Jump(line.id, arm), NONE));
        }
        choices::pick(plan, line, choice, refuse(plan, line).unwrap_or(miss()), &mut then);
        gives.push(Local::Arm);
    } else if let Body::Buffer(duration) = &line.body {
        then.push(Let(Local::Duration, Code(duration.code.id)));
        gives.push(Local::Duration);
    }
    // A name that stands twice may be one variable that hides another, or two of different hygiene.
    // Taking the later first and then hiding it serves both.
    let carried = Carried::by(plan, line).bindings;
    for index in (0..carried.len()).rev() {
        let name = &carried[index].name;
        let is_repeated = carried[..index].iter().any(|earlier| earlier.name.text == name.text);
        then.push(Carry(
            Local::Carried(index),
            carried[index].clone(),
            is_repeated && carried[index].is_variable(),
        ));
    }
    for index in 0..carried.len() {
        gives.push(Local::Carried(index));
    }
    if !then.is_empty() || can_miss(plan, line) {
        out.push(attempt(plan, line, then, gives, miss()));
    }
}

/// Runs a jump's `do` block, which sees the data of `state` and above.
pub fn run_action(plan: &Plan<'_>, line: &Line, state: StateId) -> Block {
    let Some(action) = line.action() else { return Block::new() };
    let (carried, mut body) = (Carried::by(plan, line), Block::new());
    if carried.rematches {
        body.push(Rematch(line.id));
    }
    for (index, binding) in carried.bindings.iter().enumerate() {
        body.push(Uncarry(
            Local::Carried(index),
            binding.name.clone(),
            may_change(binding, action),
        ));
    }
    let mut scope = scope_of(plan, state, &[action]);
    scope.blamed = carried.may_borrow;
    run_in_transition(plan, line.state, scope, body, action)
}

/// Adds steps that come between the line's attempt and its `do` block. If a carried binding borrows the
/// context or data they clash with it, and the binding is to blame.
pub fn while_carrying(plan: &Plan<'_>, line: &Line, mut steps: Block, out: &mut Block) {
    match Carried::by(plan, line).may_borrow {
        Some(binding) => out.push(Blamed(binding, steps)),
        None => out.append(&mut steps),
    }
}

/// How a line's bindings reach its `do` block.
#[derive(Default)]
struct Carried<'l> {
    bindings: Vec<&'l Binding>,
    /// The block uses a capitalised name of the pattern. That may well be a variant such as `Empty`,
    /// which has no one type and so cannot be carried. Matching the event again serves either way.
    rematches: bool,
    /// The first binding of the condition; those of the pattern borrow only the event.
    may_borrow: Option<Location>,
}

impl<'l> Carried<'l> {
    fn by(plan: &Plan<'_>, line: &'l Line) -> Self {
        let mut carried = Self::default();
        let Some(action) = line.action() else { return carried };
        // The line may have changed a mutable event.
        let can_rematch = line.is_catch() || !plan.chart.settings.is_event_mut;
        for binding in line.pattern.as_ref().map_or(&[][..], |pattern| &pattern.bindings) {
            if action.words.has(&binding.name.text) && binding.is_variable() {
                carried.bindings.push(binding);
            } else if action.words.has(&binding.name.text) {
                carried.rematches = can_rematch;
            }
        }
        for binding in line.condition.as_ref().map_or(&[][..], |condition| &condition.bindings) {
            if action.words.has(&binding.name.text) && !may_be_variant(plan, line, binding) {
                carried.bindings.push(binding);
                carried.may_borrow.get_or_insert(binding.name.at.clone());
            }
        }
        carried
    }
}

/// Whether a name in a condition's pattern is spelt like a variant, and nothing shows it to be a variable.
/// A variant such as `Empty` has no one type and cannot be carried, nor may a condition run again.
fn may_be_variant(plan: &Plan<'_>, line: &Line, binding: &Binding) -> bool {
    let (chart, name) = (plan.chart, binding.name.text.as_str());
    let hides_data = chart.is_variable(line.state, line.origin, name);
    let mut code = line.deciding_code();
    code.extend(line.action());
    let is_used_as_variable = code.iter().any(|code| {
        code.changed_words.has(name)
            || code.dereferenced_words.has(name)
            || code.captured_words.has(name)
    });
    !binding.is_variable()
        && name.contains(char::is_lowercase)
        && !hides_data
        && !is_used_as_variable
}

/// A `do` block may change any variable that it is given. But a constant cannot be bound as `mut`, so
/// that is left out where the block plainly only reads the name.
fn may_change(binding: &Binding, action: &model::Code) -> bool {
    let changes_unseen = ["ref", "write", "writeln"].iter().any(|word| action.words.has(word));
    let is_changed = action.changed_words.has(&binding.name.text)
        || changes_unseen
        || action.calls_unknown_macro;
    binding.is_certain || (binding.is_variable() && is_changed)
}
