//! What a chart uses, so that it pays for nothing else.

use hsm_chart::model::{Body, Chart, FieldId, Kind, Line, LineId, Pass};

use super::clocks::Clocks;
use super::data::Data;
use super::records::Records;

#[derive(Default)]
pub struct Features {
    pub traces: bool,
    /// A `trace` binds the event.
    pub traces_events: bool,
    pub raises: bool,
    pub defers: bool,
    /// Its `buffer` lines.
    pub buffers: Vec<LineId>,
    pub pushes: bool,
    /// It has an `error`.
    pub can_fail: bool,
    pub catches: bool,
    /// It says `overflow drop`.
    pub drops_overflow: bool,
    /// A call starts a new machine itself, and does not call itself anew. So it has one queue of raised
    /// events and one list of errors, and an `async fn` does not recurse.
    pub starts_inline: bool,
    /// It implements `Drive`, whose methods neither fail nor await.
    pub has_drive: bool,
    /// The fields of its `timer` lines.
    pub named_timers: Vec<FieldId>,
    /// The fields that some goal moves.
    pub moved: Vec<FieldId>,
    /// It has `always` or `done` lines.
    pub has_settle_pass: bool,
    pub has_timers: bool,
    /// An `enter` binds `from`.
    pub binds_from: bool,
    /// An `exit` binds `to`.
    pub binds_to: bool,
}

impl Features {
    pub fn new(chart: &Chart) -> Self {
        let settings = &chart.settings;
        let mut features = Self {
            raises: chart.first_raising_block().is_some(),
            defers: chart.first_defer().is_some(),
            pushes: chart.has_push(),
            can_fail: settings.error.is_some(),
            drops_overflow: settings.overflow.is_some(),
            has_drive: chart.has_drive(),
            ..Self::default()
        };
        features.starts_inline = features.raises || !features.has_drive;
        for trace in &settings.traces {
            features.traces = true;
            features.traces_events |= trace.event.is_some();
        }
        for line in &chart.lines {
            features.has_settle_pass |= line.pass() == Some(Pass::Settle);
            if let Body::Buffer(_) = line.body {
                features.buffers.push(line.id);
            }
            features.has_timers |= line.is_timed();
            features.catches |= line.is_catch();
            features.named_timers.extend(chart.named_timer(line).map(|field| field.id));
            features.add_moves(chart, line);
        }
        for state in &chart.states {
            for hook in &state.enters {
                features.binds_from |= hook.endpoint.is_some();
            }
            for hook in &state.exits {
                features.binds_to |= hook.endpoint.is_some();
            }
        }
        features
    }

    fn add_moves(&mut self, chart: &Chart, line: &Line) {
        for goal in &line.goals {
            for place in &goal.places {
                for argument in &place.arguments {
                    let Some(field) = chart.moved_field(line, argument) else { continue };
                    if let Err(index) = self.moved.binary_search(&field.id) {
                        self.moved.insert(index, field.id);
                    }
                }
            }
        }
    }

    pub fn settles(&self) -> bool {
        self.raises || self.defers || !self.buffers.is_empty() || self.has_settle_pass
    }
}

/// For each state, whether entering or exiting it has any effect. Where it has none, no code is written.
pub struct Effects {
    /// Apart from a leaf's setting its lane.
    pub on_entry: Vec<bool>,
    pub on_exit: Vec<bool>,
    /// In exiting its descendants.
    pub on_exit_below: Vec<bool>,
    /// In suspending or waking it.
    pub on_pause: Vec<bool>,
    pub on_pause_below: Vec<bool>,
}

impl Effects {
    pub fn new(
        chart: &Chart,
        features: &Features,
        records: &Records,
        data: &Data,
        clocks: &Clocks,
    ) -> Self {
        let none = vec![false; chart.states.len()];
        let mut effects = Self {
            on_entry: none.clone(),
            on_exit: none.clone(),
            on_exit_below: none.clone(),
            on_pause: none.clone(),
            on_pause_below: none,
        };
        for state in chart.states.iter().rev() {
            let id = state.id;
            let on_both = !chart.settings.traces.is_empty()
                || data.enum_of[id].is_some()
                || !state.cooldowns.is_empty();
            let has_data = state.takes_arguments() || !chart.lets(id).is_empty();
            let has_clocks =
                clocks.age[id].is_some() || chart.handlers(id).iter().any(Line::is_timed);
            let has_counts = chart.handlers(id).iter().any(|line| line.wait().is_some());
            effects.on_entry[id] =
                on_both || has_data || has_clocks || has_counts || !state.enters.is_empty();
            let hands_over = features.moved.iter().any(|&field| chart[field].state == id);
            effects.on_exit[id] =
                on_both || hands_over || !state.exits.is_empty() || records.value[id].is_some();
            let vacates_lanes = state.kind == Kind::Parallel && state.children.len() > 1;
            effects.on_exit_below[id] |= vacates_lanes || state.has_stack;
            let has_hooks = !state.suspends.is_empty() || !state.wakes.is_empty();
            effects.on_pause[id] = state.can_be_suspended
                && (!chart.settings.traces.is_empty() || has_clocks || has_hooks);
            if let Some(parent) = state.parent {
                effects.on_exit_below[parent] |= effects.on_exit[id] || effects.on_exit_below[id];
                effects.on_pause_below[parent] |=
                    state.can_be_suspended && (effects.on_pause[id] || effects.on_pause_below[id]);
            }
        }
        effects
    }
}
