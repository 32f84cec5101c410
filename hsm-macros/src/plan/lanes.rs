//! Which states are active, kept as one small enum, a *lane*, for each leaf that can be active at once.
//!
//! A parallel state's first region goes on in its parent's lane, and each other region has a lane
//! of its own, vacant while the region is inactive. So a state is active exactly when its lane's
//! *position* lies in its range.

use std::ops::Range;

use hsm_chart::model::{Chart, Kind, ROOT, StateId};

use super::slots::share_while_active;

/// Ranges in rising order, none of them empty.
pub type Positions = Vec<Range<usize>>;

pub struct Lanes {
    /// For each lane its leaves, in the order of their positions.
    pub leaves: Vec<Vec<StateId>>,
    /// For each state, its lane.
    pub lane: Vec<usize>,
    /// For each state, the positions of its lane that lie inside it.
    pub range: Vec<Range<usize>>,
    /// For each state that is pushed, the lanes that its *shelf* has a copy of: those of the sibling
    /// that it has suspended. While it has suspended none, the copies are at `EMPTY_SHELF`.
    pub shelf: Vec<Range<usize>>,
}

/// The positions that come before a lane's leaves. Only the first lane has more than `Vacant`. Each lane
/// of a new machine is at zero, so that a `static` one takes no flash.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Idle {
    New,
    /// In the first lane: a transition is under way in any lane, or a panic cut one short.
    Vacant,
    Stopped,
}

/// An idle position in every lane, and zero for the same reason.
pub const EMPTY_SHELF: usize = 0;

impl Lanes {
    pub fn new(chart: &Chart) -> Self {
        let mut needs = Vec::new();
        for state in &chart.states {
            needs.push(usize::from(state.is_leaf()));
        }
        let shared = share_while_active(chart, &needs);
        let leaves = vec![Vec::new(); shared[ROOT].end];
        let mut lanes =
            Self { leaves, lane: Vec::new(), range: Vec::new(), shelf: shelves(chart, &shared) };
        for state in &chart.states {
            let lane = shared[state.id].start;
            let position = lanes.position_count(lane);
            lanes.lane.push(lane);
            lanes.range.push(position..position);
            if state.is_leaf() {
                lanes.leaves[lane].push(state.id);
                for &holder in &state.path {
                    lanes.range[holder].end += usize::from(lanes.lane[holder] == lane);
                }
            }
        }
        lanes
    }

    pub fn idle(&self, lane: usize) -> &'static [Idle] {
        if lane == 0 { &[Idle::New, Idle::Vacant, Idle::Stopped] } else { &[Idle::Vacant] }
    }

    pub fn idle_position(&self, lane: usize, idle: Idle) -> usize {
        if lane == 0 { idle as usize } else { 0 }
    }

    pub fn leaf_at(&self, lane: usize, position: usize) -> Option<StateId> {
        self.leaves[lane].get(position.checked_sub(self.idle(lane).len())?).copied()
    }

    pub fn position_count(&self, lane: usize) -> usize {
        self.leaves[lane].len() + self.idle(lane).len()
    }
}

fn shelves(chart: &Chart, lanes: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut shelves = vec![0..0; chart.states.len()];
    for state in &chart.states {
        let (Some(parent), true) = (chart.parent(state.id), state.is_pushed) else { continue };
        let first = lanes[state.id.0].start;
        let mut end = first + 1;
        for &sibling in &parent.children {
            if sibling != state.id && chart[sibling].can_be_suspended {
                end = end.max(lanes[sibling.0].end);
            }
        }
        shelves[state.id] = first..end;
    }
    shelves
}

/// What one look at a lane tells apart in a region, or in the root, which counts as one: the leaves
/// and parallel states that lie in no region further down.
pub fn region_ends(chart: &Chart, region: StateId) -> Vec<StateId> {
    let (mut ends, mut next) = (Vec::new(), region);
    while next <= chart[region].last {
        if chart[next].kind == Kind::Composite {
            next.0 += 1;
        } else {
            ends.push(next);
            next.0 = chart[next].last.0 + 1;
        }
    }
    ends
}

/// The state's parent, unless the state is a region or the root.
pub fn parent_in_region(chart: &Chart, state: StateId) -> Option<StateId> {
    if chart.is_region(state) { None } else { chart[state].parent }
}

/// Adds a range that comes after all those there are.
pub fn add_positions(positions: &mut Positions, range: &Range<usize>) {
    match positions.last_mut() {
        Some(last) if last.end == range.start => last.end = range.end,
        _ => positions.push(range.clone()),
    }
}

#[cfg(test)]
mod tests {
    use hsm_chart::model::StateId;

    use super::Lanes;
    use crate::tests::valid_chart;

    #[test]
    fn regions_lie_side_by_side_and_the_first_shares_its_parents_lane() {
        let lanes = Lanes::new(&valid_chart(
            "initial P;
             parallel P { state L { initial A; state A; state B; } state R { initial C; state C; } }
             parallel Q { state D; state E; }",
        ));
        assert_eq!(lanes.leaves, [[3, 4, 8].map(StateId).to_vec(), [6, 9].map(StateId).to_vec()]);
        assert_eq!((&lanes.range[1], &lanes.range[5]), (&(3..5), &(1..2)));
    }
}
