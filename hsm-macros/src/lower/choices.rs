//! `best` and `random`: which arms are left out, and which is picked.

use hsm_chart::model::{Choice, Trigger};

use super::active::is_active;
use super::arguments::{arguments_of, note_arguments};
use super::cooldowns;
use super::shorthand::*;

fn is_open(line: &Line, arm: usize) -> Expr {
    index(Get(Local::Open(line.id)), Number(arm))
}

fn can_leave_out(line: &Line) -> bool {
    has_ranked_choice(line) || line.heeds_cooldown
}

/// Leaves out the arms whose targets are cooling. Gives whether any is left, if there may be none.
pub fn leave_out_arms(plan: &Plan<'_>, line: &Line, out: &mut Block) -> Option<Expr> {
    let (mut open, mut any) = (Vec::new(), Vec::new());
    for (arm, goal) in line.goals.iter().enumerate() {
        let is_ranked = if has_ranked_choice(line) { is_open(line, arm) } else { Bool(true) };
        open.push(All(vec![is_ranked, cooldowns::allows(plan, line, goal).unwrap_or(Bool(true))]));
        any.push(is_open(line, arm));
    }
    if line.heeds_cooldown {
        out.push(Let(Local::Open(line.id), Array(open)));
    }
    can_leave_out(line).then_some(Any(any))
}

/// Puts the pick in `Arm`, and its arguments in that arm's `Jump`; or else runs `miss`.
pub fn pick(plan: &Plan<'_>, line: &Line, choice: &Choice, miss: Stmt, out: &mut Block) {
    let scores = || borrow(Get(Local::Scores));
    out.push(Let(Local::Scores, Array(vec![Constant("LEFT_OUT"); choice.scores.len()])));
    let mut arms = Vec::new();
    for (arm, goal) in line.goals.iter().enumerate() {
        let value = apply("Score::value", Code(choice.scores[arm].value.code.id));
        let score = Set(index(Get(Local::Scores), Number(arm)), value);
        out.push(if can_leave_out(line) { if_then(is_open(line, arm), one(score)) } else { score });
        let mut note = note_arguments(plan, goal, Local::Jump(line.id, arm));
        if let Some(kept) = plan.chart.kept_target(line, goal) {
            note = one(if_then(not(is_active(plan, kept)), note));
        }
        arms.push(arm_for(arm, note));
    }
    let best = apply("best", scores());
    if let Some(roll) = &choice.roll {
        let draw = vec![
            Let(Local::Roll, Code(roll.code.id)),
            set(Local::Arm, Runtime("random", vec![scores(), Get(Local::Roll)])),
        ];
        out.push(Let(Local::Arm, Number(0)));
        out.push(If(apply("needs_roll", scores()), draw, one(set(Local::Arm, best))));
    } else {
        out.push(Let(Local::Arm, best));
    }
    out.push(Switch(Get(Local::Arm), arms, one(miss)));
}

/// Returns if `best` has picked a target that is active below the line's state. `fired` traces that.
pub fn stay(plan: &Plan<'_>, line: &Line, mut fired: Block, out: &mut Block) {
    let mut tests = Vec::new();
    for (arm, goal) in line.goals.iter().enumerate() {
        if let Some(kept) = plan.chart.kept_target(line, goal) {
            tests.push(All(vec![among(Get(Local::Arm), arm..arm + 1), is_active(plan, kept)]));
        }
    }
    let steps = match line.trigger {
        _ if tests.is_empty() => return,
        _ if line.has_priority() => {
            vec![Set(Deref(Box::new(Get(Local::HeldArm))), Get(Local::Arm)), return_value(HANDLED)]
        }
        Trigger::Done => one(return_value(UNHANDLED)),
        _ => {
            fired.push(return_value(HANDLED));
            fired
        }
    };
    out.push(if_then(Any(tests), steps));
}

/// Runs the block of the arm that was picked.
pub fn by_arm(mut blocks: Vec<Block>) -> Stmt {
    let (last, mut arms) = (blocks.pop().unwrap_or_default(), Vec::new());
    for block in blocks {
        arms.push(arm_for(arms.len(), block));
    }
    Switch(Get(Local::Arm), arms, last)
}

/// Runs the steps with the arguments of that arm in their `Value` locals.
pub fn with_arguments(plan: &Plan<'_>, line: &Line, arm: usize, steps: Block) -> Block {
    one(IfSome(
        arguments_of(plan, &line.goals[arm]),
        Get(Local::Jump(line.id, arm)),
        steps,
        Block::new(),
    ))
}
