//! What follows from a chart's `push` and `pop` goals.

use super::chart::Chart;
use super::line::Line;
use crate::ids::StateId;
use crate::syntax::tree::Stacking;

/// Marks the states that are pushed or suspended, and finds the LCA of each `pop`.
pub(super) fn resolve_stacks(chart: &mut Chart, lines: &mut [Line]) {
    // For each composite, the targets of its own lines: one of them, and whether there is another.
    let mut own_targets = vec![(None, false); chart.states.len()];
    for line in &*lines {
        for goal in &line.goals {
            let target = goal.target();
            let (Stacking::Push, Some(parent)) = (goal.stacking, chart[target].parent) else {
                continue;
            };
            (chart.states[target].is_pushed, chart.states[parent].has_stack) = (true, true);
            match chart.way_down(parent, line.state) {
                &[source, ..] => chart.states[source].can_be_suspended |= source != target,
                [] => {
                    let (first, has_other) = &mut own_targets[parent];
                    *has_other |= *first.get_or_insert(target) != target;
                }
            }
        }
    }
    for index in 1..chart.states.len() {
        let (id, parent) = (StateId(index), chart.states[index].parent.unwrap_or_default());
        let by_parent =
            matches!(own_targets[parent], (Some(target), has_other) if target != id || has_other);
        chart.states[id].can_be_suspended |=
            chart[parent].can_be_suspended || (by_parent && !chart.ends_machine(id));
    }
    for line in lines {
        for goal in &mut line.goals {
            if goal.stacking == Stacking::Pop {
                let popped = chart[line.state].path.iter().rfind(|&&state| chart[state].is_pushed);
                goal.is_known = popped.is_some();
                goal.places[0].state =
                    popped.and_then(|&state| chart[state].parent).unwrap_or_default();
            }
        }
    }
}
