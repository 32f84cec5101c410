//! The tables that describe a chart to the code that saves and loads it.

use std::collections::HashMap;

use hsm_chart::model::{Chart, Kind, Line, ROOT, Stacking, State, StateId};
use proc_macro2::TokenStream;

use super::aliases::aliases;
use super::bounds::bounds;
use super::draft::draft_type;
use super::field::SavedField;
use crate::emit::attrs::is_enabled;
use crate::emit::interface::Interface;
use crate::emit::tokens::only_if;
use crate::plan::{CooldownSlots, CountSlots, Plan, TimerSlots};

pub fn outline(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let Interface { impl_generics, machine_type, time, .. } = interface;
    let (draft, bounds, mut states) =
        (draft_type(interface), bounds(interface, &[]), TokenStream::new());
    for state in &plan.chart.states {
        let state = state_outline(interface, plan, state);
        states.extend(code!(#state,));
    }
    let mut tables = only_if(
        needs_version_2(plan),
        code!(
            const VERSION: __hsm::u32 = 2;
        ),
    );
    for (name, row, rows) in [
        (code!(PUSHES), code!(PushOutline), pushes(plan.chart)),
        (code!(COOLDOWNS), code!(CooldownOutline), cooldowns(plan)),
        (code!(BUFFERS), code!(BufferOutline), buffers(interface, plan)),
        (code!(ALIASES), code!(AliasOutline), aliases(interface)),
    ] {
        let mut all = TokenStream::new();
        for fields in &rows {
            all.extend(code!(__hsm::save::#row { #fields },));
        }
        tables.extend(only_if(
            !rows.is_empty(),
            code!(const #name: &'static [__hsm::save::#row] = &[#all];),
        ));
    }
    code! {
        impl #impl_generics __hsm::save::Outline for #draft #bounds {
            type Machine = #machine_type;
            type State = __State;
            type Time = #time;

            const STATES: &'static [__hsm::save::StateOutline] = &[#states];
            #tables
        }
    }
}

fn needs_version_2(plan: &Plan<'_>) -> bool {
    let has_count = plan.clocks.counts.iter().any(Option::is_some);
    plan.features.pushes
        || plan.chart.has_cooldown()
        || has_count
        || !plan.features.named_timers.is_empty()
        || !plan.features.buffers.is_empty()
}

fn pushes(chart: &Chart) -> Vec<TokenStream> {
    let (mut rows, mut last_source) = (Vec::new(), vec![None; chart.states.len()]);
    for line in &chart.lines {
        for goal in &line.goals {
            if goal.stacking != Stacking::Push {
                continue;
            }
            let (target, parent) = (goal.target().0, chart[goal.target()].parent.unwrap_or(ROOT));
            let source = chart.way_down(parent, line.state).first().unwrap_or(&parent).0;
            // Lines are in the order of their states, so repeats follow one another.
            if last_source[target].replace(source) != Some(source) {
                rows.push(code!(target: #target, source: #source));
            }
        }
    }
    rows
}

fn cooldowns(plan: &Plan<'_>) -> Vec<TokenStream> {
    let mut rows = Vec::new();
    for state in 0..plan.chart.states.len() {
        if let Some(CooldownSlots { clock, due }) = plan.clocks.cooldowns[state] {
            rows.push(code!(state: #state, clock: #clock, due: #due));
        }
    }
    rows
}

fn buffers(interface: &Interface<'_>, plan: &Plan<'_>) -> Vec<TokenStream> {
    let (mut rows, mut labels) = (Vec::new(), Labels::default());
    for &line in &plan.features.buffers {
        let line = &plan.chart[line];
        let (state, label, is_enabled) =
            (line.state.0, labels.of(line), is_enabled(interface, &line.attrs));
        rows.push(code!(state: #state, label: #label, is_enabled: #is_enabled));
    }
    rows
}

/// How often each state has had each head.
#[derive(Default)]
struct Labels(HashMap<String, usize>);

impl Labels {
    /// The line's head, numbered if it is a repeat.
    fn of(&mut self, line: &Line) -> String {
        let (head, mut key) = (&line.head, format!("{} {}", line.state.0, line.head));
        key.retain(|letter| !letter.is_whitespace());
        let count = self.0.get(key.as_str()).map_or(1, |count| count + 1);
        self.0.insert(key, count);
        if count == 1 { head.clone() } else { format!("{head} #{count}") }
    }
}

/// A state's `for` and `timer` lines, numbered on from its `after` and `every` lines.
pub fn further_timers<'c>(plan: &Plan<'c>, state: StateId) -> Vec<(usize, &'c Line)> {
    let mut lines = Vec::new();
    for line in plan.chart.handlers(state) {
        if line.wait().is_some() || plan.chart.named_timer(line).is_some() {
            lines.push((plan.clocks.timers[state].len() + lines.len(), line));
        }
    }
    lines
}

fn state_outline(interface: &Interface<'_>, plan: &Plan<'_>, state: &State) -> TokenStream {
    let (chart, mut fields, mut timers, mut labels) =
        (plan.chart, code!(), code!(), Labels::default());
    for field in chart.fields_of(state.id) {
        let (name, saved) = (chart.label(field), SavedField::new(interface, field));
        let (is_skipped, has_default) =
            (saved.skipped.hold_this_one(), saved.defaulted.hold_this_one());
        fields.extend(code!(__hsm::save::FieldOutline { name: #name, is_skipped: #is_skipped, has_default: #has_default },));
    }
    for timer in &plan.clocks.timers[state.id] {
        let kind = if timer.repeats { code!(Every) } else { code!(After) };
        timers.extend(timer_outline(interface, timer, &kind, &mut labels));
    }
    for (_, line) in further_timers(plan, state.id) {
        let (kind, due, fired) = match plan.clocks.counts[line.id] {
            Some(CountSlots { left, has_started }) => (code!(Count), Some(left), Some(has_started)),
            None => (code!(Named), None, None),
        };
        let slots =
            TimerSlots { line: line.id, repeats: false, is_constant: false, clock: 0, due, fired };
        timers.extend(timer_outline(interface, &slots, &kind, &mut labels));
    }
    let (age, is_resumed, is_final) =
        (plan.clocks.age[state.id], plan.records.is_named[state.id], state.kind == Kind::Final);
    if fields.is_empty() && timers.is_empty() && age.is_none() && !is_resumed && !is_final {
        return code!(__hsm::save::StateOutline::BARE);
    }
    let (param_count, age) = (chart.params(state.id).len(), optional(age));
    code!(__hsm::save::StateOutline {
        fields: &[#fields],
        param_count: #param_count,
        age: #age,
        timers: &[#timers],
        is_resumed: #is_resumed,
        is_final: #is_final,
    })
}

fn timer_outline(
    interface: &Interface<'_>,
    timer: &TimerSlots,
    kind: &TokenStream,
    labels: &mut Labels,
) -> TokenStream {
    let (TimerSlots { clock, is_constant, .. }, line) = (timer, &interface.chart[timer.line]);
    let (label, attrs) = (labels.of(line), &line.attrs);
    let (is_enabled, has_cfg) = (is_enabled(interface, attrs), attrs.is_conditional());
    let (due, fired) = (optional(timer.due), optional(timer.fired));
    code!(__hsm::save::TimerOutline {
        label: #label,
        kind: __hsm::save::TimerKind::#kind,
        is_enabled: #is_enabled,
        has_cfg: #has_cfg,
        is_constant: #is_constant,
        clock: #clock,
        due: #due,
        fired: #fired,
    },)
}

fn optional(slot: Option<usize>) -> TokenStream {
    slot.map_or(code!(__hsm::None), |slot| code!(__hsm::Some(#slot)))
}
