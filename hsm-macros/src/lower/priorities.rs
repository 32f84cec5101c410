//! Lines that hold. Of `when far => Chase; when near => Fight;` the first wins even while `Chase` is
//! active already: it *holds* its target, and later lines into a sibling are passed over.

use hsm_chart::model::{self, Goal};

use super::active::is_active;
use super::counts::clear_count;
use super::shorthand::*;

/// What the lines of one state and one pass have in common.
pub struct Priorities<'p> {
    plan: &'p Plan<'p>,
    state: StateId,
    /// For the state and each inside it, how many goals that can hold have led on from it so far,
    leaving: Vec<usize>,
    /// and how many into it.
    entering: Vec<usize>,
}

impl<'p> Priorities<'p> {
    pub fn new(plan: &'p Plan<'p>, state: &model::State) -> Self {
        let none = vec![0; state.last.0 - state.id.0 + 1];
        Self { plan, state: state.id, leaving: none.clone(), entering: none }
    }

    /// `ask` turns the call of the line into statements that leave its answer in `Reply`.
    pub fn try_line(&mut self, line: &Line, ask: &dyn Fn(Expr) -> Block, out: &mut Block) {
        let (mut arguments, mut attempt, mut barred) =
            (get_all(&line_params(self.plan, line)), Block::new(), Vec::new());
        if has_ranked_choice(line) {
            let mut open = Vec::new();
            for goal in &line.goals {
                let barred = self.barred(line, goal);
                open.push(if barred.is_empty() { Bool(true) } else { not(Any(barred)) });
            }
            attempt = vec![Let(Local::Open(line.id), Array(open)), Let(Local::Arm, Number(0))];
            arguments.pop();
            arguments.push(borrow_mut(Get(Local::Arm)));
        } else if let Some(goal) = line.jump() {
            barred = self.barred(line, goal);
        }
        attempt.append(&mut ask(Call(Func::Line(line.id), arguments)));
        for (arm, goal) in line.goals.iter().enumerate() {
            let mut holds = apply("Reply::is_taken", Get(Local::Reply));
            if has_ranked_choice(line) {
                holds = All(vec![holds, among(Get(Local::Arm), arm..arm + 1)]);
            }
            if let (Some(target), true) =
                (self.plan.chart.kept_target(line, goal), line.has_priority())
            {
                self.note_holding(target, &holds, &mut attempt, out);
            }
        }
        out.push(if barred.is_empty() {
            Group(attempt)
        } else {
            If(not(Any(barred)), attempt, clear_count(self.plan, line))
        });
    }

    /// Each of these says that an earlier line holds a target which cannot be active with this goal's.
    fn barred(&self, line: &Line, goal: &Goal) -> Vec<Expr> {
        let (chart, mut barred, mut parent) = (self.plan.chart, Vec::new(), self.state);
        let target = chart.inward_target(line, goal).filter(|_| line.has_priority());
        for &child in chart.way_down(self.state, target.unwrap_or(self.state)) {
            let (leaving, entering) =
                (self.leaving[parent.0 - self.state.0], self.entering[child.0 - self.state.0]);
            let holds_below = Get(Local::HoldsBelow(parent));
            if chart[parent].kind == Kind::Composite && entering < leaving {
                // A held target is active, so it lies in this child just if the child is active.
                barred.push(if entering == 0 {
                    holds_below
                } else {
                    All(vec![holds_below, not(is_active(self.plan, child))])
                });
            }
            parent = child;
        }
        barred
    }

    /// Adds to `attempt` what tells later lines that the target is held, and declares that in `out`.
    fn note_holding(
        &mut self,
        target: StateId,
        holds: &Expr,
        attempt: &mut Block,
        out: &mut Block,
    ) {
        let (chart, mut parent) = (self.plan.chart, self.state);
        for &child in chart.way_down(self.state, target) {
            let leaving = &mut self.leaving[parent.0 - self.state.0];
            if chart[parent].kind == Kind::Composite {
                if *leaving == 0 {
                    out.push(Let(Local::HoldsBelow(parent), Bool(false)));
                }
                attempt.push(Combine(Local::HoldsBelow(parent), Operator::Or, holds.clone()));
            }
            *leaving += 1;
            self.entering[child.0 - self.state.0] += 1;
            parent = child;
        }
    }
}
