//! What `update` has to do once it has looked at the first lane.

use std::ops::Range;

use hsm_chart::model::{Chart, ROOT, StateId};

use super::clocks::Clocks;
use super::lanes::{Lanes, Positions, add_positions, region_ends};
use super::numbering::Numbering;
use super::passes::Passes;

/// Leaves that need the same share one.
pub struct Frame {
    pub positions: Positions,
    /// The outermost parallel state, if one is active. Its first region shares the lane, so the frame knows
    /// that region's leaf too.
    pub parallel: Option<StateId>,
    /// The clocks to advance: those down to the leaf, and those of later regions.
    pub clocks: [Range<usize>; 2],
    /// The deepest members of the update pass and of the search for timers: in the first region of
    /// `parallel`, if there is one.
    pub update_from: Option<StateId>,
    pub timers_from: Option<StateId>,
    /// Buffered events are to be offered after the update pass.
    pub polls_buffers: bool,
}

pub fn frames(
    chart: &Chart,
    lanes: &Lanes,
    clocks: &Clocks,
    passes: &Passes,
    polls: &[bool],
) -> Vec<Frame> {
    let (mut frames, mut numbering) = (Vec::<Frame>::new(), Numbering::default());
    let key = |state: Option<StateId>| state.map_or(0, |state| state.0 + 1);
    for &outer in &region_ends(chart, ROOT) {
        let (parallel, ends, later) = match chart[outer].children.first() {
            _ if chart.ends_machine(outer) => continue,
            Some(&first) => {
                (Some(outer), region_ends(chart, first), clocks.in_use[first]..clocks.in_use[outer])
            }
            None => (None, vec![outer], 0..0),
        };
        for &end in &ends {
            let (update_from, timers_from) =
                (passes.update.nearest[end], passes.timers.nearest[end]);
            let (own, polls_buffers) = (clocks.in_use[end], polls[outer.0]);
            let (index, is_new) = numbering.number(vec![
                key(parallel),
                own,
                key(update_from),
                key(timers_from),
                usize::from(polls_buffers),
            ]);
            if is_new {
                let (positions, clocks) = (Vec::new(), [0..own, later.clone()]);
                frames.push(Frame {
                    positions,
                    parallel,
                    clocks,
                    update_from,
                    timers_from,
                    polls_buffers,
                });
            }
            add_positions(&mut frames[index].positions, &lanes.range[end]);
        }
    }
    frames
}
