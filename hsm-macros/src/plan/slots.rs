//! Shares slots among states that are never active together.

use std::ops::Range;

use hsm_chart::model::{Chart, ROOT, StateId};

/// Given how many slots each state needs while it is active, the slots of each state and its
/// descendants, its own coming first. A composite's children overlap, and regions lie side by side.
pub fn share_while_active(chart: &Chart, needs: &[usize]) -> Vec<Range<usize>> {
    lay_out(chart, needs, false)
}

/// The same for slots that a suspended state keeps too. Only the bottom of a stack can be a state that
/// nothing pushes, so those still overlap, and the others lie beside them.
pub fn share(chart: &Chart, needs: &[usize]) -> Vec<Range<usize>> {
    lay_out(chart, needs, true)
}

fn lay_out(chart: &Chart, needs: &[usize], heeds_stacks: bool) -> Vec<Range<usize>> {
    let lies_apart =
        |state: StateId| chart.is_region(state) || (heeds_stacks && chart[state].is_pushed);
    let (mut width, mut overlap) = (needs.to_vec(), vec![0; needs.len()]);
    for state in chart.states.iter().rev() {
        for &child in &state.children {
            if lies_apart(child) {
                width[state.id] += width[child];
            } else {
                overlap[state.id] = width[child].max(overlap[state.id]);
            }
        }
        width[state.id] += overlap[state.id];
    }
    let mut slots = vec![0..width[ROOT]; width.len()];
    for state in &chart.states {
        let first = slots[state.id].start + needs[state.id.0];
        let mut next = first + overlap[state.id];
        for &child in &state.children {
            let start = if lies_apart(child) { next } else { first };
            slots[child] = start..start + width[child];
            next = next.max(slots[child].end);
        }
    }
    slots
}
