//! Where parameters and `let`s live.
//!
//! In general they live in a tree of enums, each with a variant for each state that holds data and a
//! vacant one. A number needs no vacant variant, so where all data is numbers, and no space is lost by
//! it, they live in slots: plain fields that exclusive states share, and that are read with no check.

use hsm_chart::model::{Chart, FieldId, Kind, ROOT, StateId};

use super::records::Records;
use super::slots::share;

/// What an enum's discriminant is taken to cost, padding included.
const DISCRIMINANT_BYTES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Home {
    /// A field of the machine that holds one of the root's parameters for life.
    Permanent,
    Slot(usize),
    /// The state's variant of its enum.
    Enum,
}

pub struct Data {
    /// For each field.
    pub home: Vec<Home>,
    /// For each slot, a field that has the slot's type.
    pub slots: Vec<FieldId>,
    /// For each enum, the states that are its variants. The first enum is a field of the machine.
    pub enums: Vec<Vec<StateId>>,
    /// For each state that is a variant, its enum.
    pub enum_of: Vec<Option<usize>>,
    /// For each state, the enums in its variant.
    pub inner_enums: Vec<Vec<usize>>,
    /// For each composite, the children whose parameters move from their enum into its record.
    pub kept: Vec<Vec<StateId>>,
    /// For each state, whether it is such a child.
    pub is_kept: Vec<bool>,
}

impl Data {
    pub fn new(chart: &Chart, records: &Records) -> Self {
        let count = chart.states.len();
        let mut data = Self {
            home: vec![Home::Enum; chart.fields.len()],
            slots: Vec::new(),
            enums: Vec::new(),
            enum_of: vec![None; count],
            inner_enums: vec![Vec::new(); count],
            kept: vec![Vec::new(); count],
            is_kept: vec![false; count],
        };
        data.place_root(chart);
        for group in numbers_by_type(chart) {
            data.place_in_slots(chart, records, &group);
        }
        let mut needs_enum = vec![false; count];
        for state in &chart.states {
            if !data.has_fields_in_enum(chart, state.id) {
                continue;
            }
            for &holder in &state.path {
                needs_enum[holder] = true;
            }
            if let (Some(parent), true) = (state.parent, records.keeps_params(chart, state.id)) {
                data.kept[parent].push(state.id);
                data.is_kept[state.id] = true;
            }
        }
        if needs_enum[ROOT] {
            data.enums.push(Vec::new());
            data.place_in_enum(chart, ROOT, 0, &needs_enum);
        }
        data
    }

    /// The root shares its space with nothing, so its numbers always get slots.
    fn place_root(&mut self, chart: &Chart) {
        for param in chart.params(ROOT) {
            self.home[param.id] = Home::Permanent;
        }
        for field in chart.lets(ROOT) {
            if field.ty.primitive_size.is_some() {
                self.home[field.id] = Home::Slot(self.slots.len());
                self.slots.push(field.id);
            }
        }
    }

    /// A parameter that history keeps stays where it is, in a slot that its parent reserves. While
    /// the parent is active its record is empty, so its other descendants may use that slot.
    fn place_in_slots(&mut self, chart: &Chart, records: &Records, group: &[FieldId]) {
        let (mut reserved, mut reserved_alone) =
            (vec![0; chart.states.len()], vec![0; chart.states.len()]);
        for &field in group {
            let (state, index) = (chart[field].state, chart[field].index);
            let is_kept = index < chart.params(state).len() && records.keeps_params(chart, state);
            if let (Some(parent), true) = (chart[state].parent, is_kept) {
                // A state that is pushed is held together with its siblings, so it reserves its own.
                let reserved = if chart[state].is_pushed {
                    &mut reserved_alone[state]
                } else {
                    &mut reserved[parent]
                };
                let first = group.partition_point(|&other| chart[other].state < state);
                let count = group.partition_point(|&other| other <= field) - first;
                *reserved = count.max(*reserved);
            }
        }

        // For each state, a stack of the reserved slots that it may use.
        let mut spare: Vec<Vec<usize>> = vec![Vec::new(); chart.states.len()];
        let (mut needs, mut unplaced, mut next) = (vec![0; spare.len()], Vec::new(), 0);
        for state in &chart.states {
            let mut slots = std::mem::take(&mut spare[state.id]);
            self.reserve(reserved_alone[state.id], group[0], &mut slots);
            while next < group.len() && chart[group[next]].state == state.id {
                if let Some(slot) = slots.pop() {
                    self.home[group[next]] = Home::Slot(slot);
                } else {
                    unplaced.push(group[next]);
                    needs[state.id] += 1;
                }
                next += 1;
            }
            self.reserve(reserved[state.id], group[0], &mut slots);
            // Regions are active together, so only the first may use them.
            let users = if state.kind == Kind::Parallel { 1 } else { state.children.len() };
            for &child in &state.children[..users] {
                if !chart[child].is_pushed {
                    spare[child] = slots.clone();
                }
            }
        }

        let mut shared = share(chart, &needs);
        let first = self.new_slots(shared[ROOT].end, group[0]);
        for &field in &unplaced {
            let own = &mut shared[chart[field].state];
            self.home[field] = Home::Slot(first + own.start);
            own.start += 1;
        }
    }

    fn reserve(&mut self, count: usize, like: FieldId, spare: &mut Vec<usize>) {
        let first = self.new_slots(count, like);
        for slot in (first..self.slots.len()).rev() {
            spare.push(slot);
        }
    }

    /// Returns the first of them.
    fn new_slots(&mut self, count: usize, like: FieldId) -> usize {
        for _ in 0..count {
            self.slots.push(like);
        }
        self.slots.len() - count
    }

    fn place_in_enum(&mut self, chart: &Chart, state: StateId, own: usize, needs: &[bool]) {
        // The children of each group are never held together.
        let (mut groups, mut overlapping) = (Vec::new(), Vec::new());
        for &child in &chart[state].children {
            if needs[child.0] && (chart.is_region(child) || chart[child].is_pushed) {
                groups.push(vec![child]);
            } else if needs[child.0] {
                overlapping.push(child);
            }
        }
        if !overlapping.is_empty() {
            groups.insert(0, overlapping);
        }
        let is_variant = groups.len() > 1 || self.has_fields_in_enum(chart, state);
        if is_variant {
            self.enums[own].push(state);
            self.enum_of[state] = Some(own);
        }
        for group in &groups {
            let inner = if is_variant { self.enums.len() } else { own };
            if is_variant {
                self.enums.push(Vec::new());
                self.inner_enums[state].push(inner);
            }
            for &child in group {
                self.place_in_enum(chart, child, inner, needs);
            }
        }
    }

    fn has_fields_in_enum(&self, chart: &Chart, state: StateId) -> bool {
        chart.fields_of(state).iter().any(|field| self.home[field.id] == Home::Enum)
    }
}

/// The fields below the root, grouped by type, if they are all numbers and slots would waste no space.
fn numbers_by_type(chart: &Chart) -> Vec<Vec<FieldId>> {
    let (mut groups, mut bytes) = (Vec::<Vec<FieldId>>::new(), vec![0; chart.states.len()]);
    for field in &chart.fields[chart.fields_of(ROOT).len()..] {
        let Some(size) = field.ty.primitive_size else { return Vec::new() };
        bytes[field.state] += size;
        match groups.iter().position(|group| chart[group[0]].ty.text == field.ty.text) {
            Some(index) => groups[index].push(field.id),
            None => groups.push(vec![field.id]),
        }
    }
    let mut in_slots = 0;
    for group in &groups {
        let mut needs = vec![0; chart.states.len()];
        for &field in group {
            needs[chart[field].state] += chart[field].ty.primitive_size.unwrap_or(0);
        }
        in_slots += share(chart, &needs)[ROOT].end;
    }
    for own in &mut bytes {
        *own += DISCRIMINANT_BYTES.min(*own);
    }
    if in_slots <= share(chart, &bytes)[ROOT].end { groups } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use hsm_chart::model::StateId;

    use super::Home::{Enum, Slot};
    use super::{Data, Records};
    use crate::tests::valid_chart;

    fn data(body: &str) -> Data {
        let chart = valid_chart(body);
        Data::new(&chart, &Records::new(&chart))
    }

    #[test]
    fn numbers_of_exclusive_states_share_slots() {
        let data = data(
            "initial A(1); state A(x: u32) { initial B; state B { let y: u32 = 0; } } state C(z: u32);",
        );
        assert_eq!(data.home, [Slot(0), Slot(1), Slot(0)]);
        assert!(data.enums.is_empty());
    }

    #[test]
    fn a_kept_parameter_shares_its_slot_only_inside_its_parent() {
        let data = data(
            "initial A; state A { initial B(1); state B(x: u32); state C { let y: u32 = 0; } }
             state D(z: u32) { after 1 => A at history; }",
        );
        assert_eq!(data.home, [Slot(0), Slot(0), Slot(1)]);
    }

    #[test]
    fn numbers_that_would_waste_slots_go_in_enums() {
        assert_eq!(data("initial A(1); state A(x: u64); state B(y: f64);").home, [Enum, Enum]);
    }

    #[test]
    fn enums_skip_states_without_data() {
        let data = data(
            "initial P;
             parallel P { state L { let a: T = t; } state R { initial B; state B { let b: T = t; } } }
             state C { initial D(t); state D(d: T); }",
        );
        assert_eq!(data.enums, [vec![StateId(1), StateId(6)], vec![StateId(2)], vec![StateId(4)]]);
    }
}
