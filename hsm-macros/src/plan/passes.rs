//! Ways through the active states that skip those with nothing to do.

use hsm_chart::model::{Chart, Kind, Line, Pass, ROOT, StateId};

use super::clocks::Clocks;
use super::lanes::{Lanes, Positions, add_positions, parent_in_region, region_ends};
use super::numbering::Numbering;

pub struct Passes {
    pub update: PassPlan,
    pub settle: PassPlan,
    /// The search for a timer that is due.
    pub timers: PassPlan,
    pub frames: Vec<Frame>,
}

/// One look at a lane finds the deepest active state that takes part, and each leads to the one above.
pub struct PassPlan {
    /// The states with lines for this pass, and the parallel states that have such a state inside.
    pub members: Vec<Member>,
    /// The root and each region that holds a member.
    pub regions: Vec<Region>,
    /// For each state, the deepest member at or above it in its region.
    nearest: Vec<Option<StateId>>,
}

pub struct Member {
    pub state: StateId,
    /// The next member up, in the same region.
    pub above: Option<StateId>,
    /// Those of its own regions that hold a member.
    pub regions: Vec<StateId>,
}

pub struct Region {
    pub state: StateId,
    /// The positions of its lane at which each member is the deepest.
    pub deepest: Vec<(StateId, Positions)>,
}

/// What `update` has to do at some positions of the first lane.
pub struct Frame {
    pub positions: Positions,
    /// How many clocks to advance.
    pub clocks: usize,
    /// The deepest members of the update pass and of the search for timers.
    pub update_from: Option<StateId>,
    pub timers_from: Option<StateId>,
    /// Buffered events are to be offered after the update pass.
    pub polls_buffers: bool,
}

impl Passes {
    pub fn new(chart: &Chart, lanes: &Lanes, clocks: &Clocks, polls: &[bool]) -> Self {
        let update = PassPlan::new(chart, lanes, |line| line.pass() == Some(Pass::Update));
        let settle = PassPlan::new(chart, lanes, |line| line.pass() == Some(Pass::Settle));
        let timers = PassPlan::new(chart, lanes, |line| line.timer().is_some());
        let (mut frames, mut numbering) = (Vec::new(), Numbering::default());
        for &end in &region_ends(chart, ROOT) {
            if chart.ends_machine(end) {
                continue;
            }
            let (clocks, update_from, timers_from) =
                (clocks.in_use[end], update.nearest[end], timers.nearest[end]);
            let key = |state: Option<StateId>| state.map_or(0, |state| state.0 + 1);
            let (index, is_new) = numbering.number(vec![
                clocks,
                key(update_from),
                key(timers_from),
                usize::from(polls[end.0]),
            ]);
            if is_new {
                frames.push(Frame {
                    positions: Vec::new(),
                    clocks,
                    update_from,
                    timers_from,
                    polls_buffers: polls[end.0],
                });
            }
            add_positions(&mut frames[index].positions, &lanes.range[end]);
        }
        Self { update, settle, timers, frames }
    }
}

impl PassPlan {
    fn new(chart: &Chart, lanes: &Lanes, takes_part: fn(&Line) -> bool) -> Self {
        let mut has_lines = vec![false; chart.states.len()];
        let mut holds_lines = has_lines.clone();
        for line in &chart.lines {
            if takes_part(line) {
                has_lines[line.state] = true;
                for &holder in &chart[line.state].path {
                    holds_lines[holder] = true;
                }
            }
        }

        let mut plan = Self { members: Vec::new(), regions: Vec::new(), nearest: Vec::new() };
        for state in &chart.states {
            let above = parent_in_region(chart, state.id).and_then(|parent| plan.nearest[parent]);
            let mut regions = Vec::new();
            for &child in &state.children {
                if state.kind == Kind::Parallel && holds_lines[child] {
                    regions.push(child);
                }
            }
            if has_lines[state.id] || !regions.is_empty() {
                plan.nearest.push(Some(state.id));
                plan.members.push(Member { state: state.id, above, regions });
            } else {
                plan.nearest.push(if chart.ends_machine(state.id) { None } else { above });
            }
        }

        // For each member, where it stands in its region's list.
        let mut listed = vec![None; chart.states.len()];
        for state in &chart.states {
            if !holds_lines[state.id] || parent_in_region(chart, state.id).is_some() {
                continue;
            }
            let mut deepest = Vec::new();
            for &end in &region_ends(chart, state.id) {
                let Some(member) = plan.nearest[end] else { continue };
                let index = *listed[member].get_or_insert(deepest.len());
                if index == deepest.len() {
                    deepest.push((member, Vec::new()));
                }
                add_positions(&mut deepest[index].1, &lanes.range[end]);
            }
            plan.regions.push(Region { state: state.id, deepest });
        }
        plan
    }
}
