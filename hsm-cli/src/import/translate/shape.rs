//! Gives the tree the shape that `hsm!` asks for.

use std::mem::take;

use crate::import::model::{
    Action, Chart, Kind, ROOT, State, StateId, Target, Transition, Trigger,
};
use crate::import::note::{Note, quote};

/// Each is compared with all the others.
const MAX_TARGETS: usize = 64;

/// Gives each composite one `initial`, and leaves out the targets that cannot be entered.
pub fn mend_targets(chart: &mut Chart) -> Result<(), Note> {
    for state in chart.ids() {
        mend_kind(chart, state);
        let (mut transitions, mut initial) =
            (take(&mut chart[state].transitions), take(&mut chart[state].initial));
        for line in &mut transitions {
            keep_targets(chart, line, |_| true)?;
        }
        for line in &mut initial {
            keep_targets(chart, line, |target| {
                chart.is_above(state, target.state)
                    || (target.state == state && target.history.is_some())
            })?;
        }
        chart[state].transitions = transitions;
        set_initial(chart, state, initial.pop());
    }
    for history in 0..chart.histories.len() {
        let parent = chart.histories[history].parent;
        let Some(mut default) = chart.histories[history].default.take() else { continue };
        keep_targets(chart, &mut default, |target| chart.is_above(parent, target.state))?;
        chart[parent].remarks.warnings.append(&mut default.remarks.warnings);
        chart.histories[history].default = Some(default).filter(|line| !line.targets.is_empty());
    }
    Ok(())
}

fn mend_kind(chart: &mut Chart, state: StateId) {
    let State { kind, at, ref children, .. } = chart[state];
    if kind == Kind::Final && (state == ROOT || !children.is_empty()) {
        chart.warn(state, at, "only a state without children, below the root, can be final");
        chart[state].kind = Kind::Plain;
    } else if kind == Kind::Parallel && children.is_empty() {
        chart[state].kind = Kind::Plain;
    }
}

fn keep_targets(
    chart: &Chart,
    line: &mut Transition,
    is_in_reach: impl Fn(Target) -> bool,
) -> Result<(), Note> {
    if line.targets.len() > MAX_TARGETS {
        return Err(Note::new(line.at, format!("a transition has at most {MAX_TARGETS} targets")));
    }
    for target in take(&mut line.targets) {
        let name = quote(&chart[target.state].name);
        if !is_in_reach(target) {
            line.warn(format!("{name} does not lie inside this state, and is left out"));
        } else if line.targets.iter().all(|it| chart.lie_side_by_side(it.state, target.state)) {
            line.targets.push(target);
        } else {
            line.warn(format!("{name} is in no region beside the other targets, and is left out"));
        }
    }
    Ok(())
}

fn set_initial(chart: &mut Chart, state: StateId, line: Option<Transition>) {
    let state = &mut chart[state];
    if state.is_composite() {
        let mut line = line.unwrap_or(Transition { at: state.at, ..Transition::default() });
        if line.targets.is_empty() {
            line.targets.push(state.children[0].into());
        }
        state.initial.push(line);
    } else if let Some(line) = line {
        let message = "this state has no child to choose, so its `initial` is left out";
        state.remarks.warnings.push(Note::new(line.at, message));
    }
}

/// The root must be a composite, and nothing runs once a final child of it is entered.
pub fn fit_root(chart: &mut Chart) -> Result<(), Note> {
    if chart[ROOT].kind == Kind::Parallel {
        wrap_regions(chart)?;
    } else if chart[ROOT].children.is_empty() {
        let only = add_to_root(chart, "Running", Kind::Plain)?;
        chart[ROOT].initial = vec![Transition::to(only, chart[ROOT].at)];
    }
    for child in chart[ROOT].children.clone() {
        let state = &mut chart[child];
        if state.kind != Kind::Final {
            continue;
        }
        // In the file it exits at once. Here it would only in `stop`.
        state.entry.append(&mut state.exit);
        state.entry.retain(|action| !matches!(action, Action::Send(send) if send.delay.is_some()));
        for line in take(&mut state.transitions) {
            let message = "the machine is over in this state, so this transition is left out";
            state.remarks.warnings.push(Note::new(line.at, message));
        }
    }
    Ok(())
}

/// The root keeps its own lines, so that they run once however often the regions restart.
fn wrap_regions(chart: &mut Chart) -> Result<(), Note> {
    let (regions, at) = (take(&mut chart[ROOT].children), chart[ROOT].at);
    let wrapper = add_to_root(chart, "Regions", Kind::Parallel)?;
    for &region in &regions {
        chart[region].parent = Some(wrapper);
    }
    chart[wrapper].children = regions;
    chart[ROOT].kind = Kind::Plain;
    chart[ROOT].initial = vec![Transition::to(wrapper, at)];

    if super::done::finals_needed(chart, wrapper).is_some() {
        let end = add_to_root(chart, "Finished", Kind::Final)?;
        let trigger = Trigger::on(chart.done_event(wrapper));
        let mut line = Transition { trigger, ..Transition::to(end, at) };
        line.warn(
            "once all regions are done, the machine leaves them for an added final state, \
             where XState ends in their own",
        );
        chart[wrapper].transitions.push(line);
    }
    Ok(())
}

fn add_to_root(chart: &mut Chart, name: &str, kind: Kind) -> Result<StateId, Note> {
    let (name, at) = (name.to_owned(), chart[ROOT].at);
    chart.add_state(State { name, at, kind, parent: Some(ROOT), ..State::default() })
}
