//! Ways through the active states that skip those with nothing to do.

use hsm_chart::model::{Chart, Kind, Line, Pass, StateId};

use super::lanes::{Lanes, Positions, add_positions, parent_in_region, region_ends};

pub struct Passes {
    pub update: PassPlan,
    pub settle: PassPlan,
    /// The search for a timer that is due.
    pub timers: PassPlan,
}

/// One look at a lane finds the deepest active state that takes part, and each leads to the one above.
pub struct PassPlan {
    /// The states with lines for this pass, and the parallel states that have such a state inside.
    pub members: Vec<Member>,
    /// The root and each region that holds a member.
    pub regions: Vec<Region>,
    /// For each state, the deepest member at or above it in its region.
    pub nearest: Vec<Option<StateId>>,
}

pub struct Member {
    pub state: StateId,
    /// The next member up, in the same region.
    pub above: Option<StateId>,
    /// Those of its own regions that hold a member.
    pub regions: Vec<StateId>,
    /// Its first child, if that is among those.
    pub first_region: Option<StateId>,
}

pub struct Region {
    pub state: StateId,
    /// The positions of its lane at which each member is the deepest.
    pub deepest: Vec<(StateId, Positions)>,
}

impl Passes {
    pub fn new(chart: &Chart, lanes: &Lanes) -> Self {
        Self {
            update: PassPlan::new(chart, lanes, |line| line.pass() == Some(Pass::Update)),
            settle: PassPlan::new(chart, lanes, |line| line.pass() == Some(Pass::Settle)),
            timers: PassPlan::new(chart, lanes, |line| line.is_timed()),
        }
    }

    pub fn of(&self, pass: Pass) -> &PassPlan {
        if pass == Pass::Update { &self.update } else { &self.settle }
    }
}

impl Member {
    /// Those of its `regions` that have a lane of their own.
    pub fn later_regions(&self) -> &[StateId] {
        &self.regions[usize::from(self.first_region.is_some())..]
    }
}

impl PassPlan {
    pub fn member(&self, state: StateId) -> Option<&Member> {
        Some(&self.members[self.members.binary_search_by(|member| member.state.cmp(&state)).ok()?])
    }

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
                let first_region =
                    regions.first().copied().filter(|&first| first == state.children[0]);
                plan.members.push(Member { state: state.id, above, regions, first_region });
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
