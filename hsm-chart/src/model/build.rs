//! From the syntax tree to the model: numbers everything, and resolves names.

use std::collections::HashMap;
use std::ops::Range;

use super::chart::{Chart, namesake_key};
use super::line::{Goal, Line, Place};
use super::stacks::resolve_stacks;
use super::state::{Field, Kind, State};
use super::tag::gather_tags;
use crate::diagnostics::Diagnostics;
use crate::ids::{FieldId, LineId, ROOT, StateId};
use crate::syntax::pattern::read_pattern;
use crate::syntax::tree::{self, Duration, Keyword, Machine, Trigger};
use crate::syntax::user_code::UserCode;

pub fn build(machine: Machine, user_code: &mut UserCode, diagnostics: &mut Diagnostics) -> Chart {
    let Machine { settings, root, lost, origins, is_part } = machine;
    let mut chart = Chart {
        settings,
        states: Vec::new(),
        lines: Vec::new(),
        fields: Vec::new(),
        tags: Vec::new(),
        lost,
        origins,
        is_part,
        by_name: HashMap::new(),
        namesakes: Vec::new(),
        namesakes_by_name: HashMap::new(),
    };
    add_state(&mut chart, root, None);
    chart.tags = gather_tags(&chart.states);

    // A line may name a state, or lean on a setting, that is written after it.
    let mut lines = std::mem::take(&mut chart.lines);
    for line in &mut lines {
        resolve_goals(&chart, line);
        line.can_fail = chart.settings.error.is_some()
            && line.deciding_code().iter().any(|code| code.can_return());
        line.heeds_cooldown = heeds_cooldown(&chart, line);
        match &mut line.trigger {
            Trigger::On { pattern, .. } | Trigger::Catch(pattern) => {
                let subject = chart.settings.subject(user_code.patterns[*pattern].is_for_error);
                line.pattern =
                    Some(read_pattern(*pattern, &line.at, subject, user_code, diagnostics));
            }
            Trigger::Timer(timer) if chart.reads_variable(line.state, &timer.duration) => {
                timer.kind = Duration::Computed;
            }
            _ => {}
        }
    }
    read_lost_patterns(&chart, user_code);
    resolve_stacks(&mut chart, &mut lines);
    Chart { lines, ..chart }
}

/// Their lines have been reported, so their own faults can wait.
fn read_lost_patterns(chart: &Chart, user_code: &mut UserCode) {
    for state in &chart.states {
        for line in &state.lost_lines {
            let Some(id) = line.pattern else { continue };
            let subject = chart.settings.subject(user_code.patterns[id].is_for_error);
            read_pattern(id, &state.name.at, subject, user_code, &mut Diagnostics::default());
        }
    }
}

fn add_state(chart: &mut Chart, written: tree::State, parent: Option<StateId>) -> StateId {
    let id = StateId(chart.states.len());
    let kind = match (written.keyword, written.children.is_empty()) {
        (Keyword::Final, true) => Kind::Final,
        (_, true) => Kind::Leaf,
        (Keyword::Parallel, false) => Kind::Parallel,
        (_, false) => Kind::Composite,
    };
    let namesake = chart.find(&written.name.text);
    match namesake {
        Some(first) => chart.states[first].shares_name = true,
        None => _ = chart.by_name.insert(written.name.text.clone(), id.0),
    }
    let mut path = parent.map_or(Vec::new(), |parent| chart[parent].path.clone());
    path.push(id);
    let first_field = chart.fields.len();
    let state = State {
        id,
        name: written.name,
        attrs: written.attrs,
        keyword: written.keyword,
        kind,
        parent,
        children: Vec::new(),
        path,
        last: id,
        tags: written.tags,
        part: written.part,
        enters: written.enters,
        exits: written.exits,
        suspends: written.suspends,
        wakes: written.wakes,
        resumes: written.resumes,
        cooldowns: written.cooldowns,
        is_disabled: written.is_disabled,
        is_pushed: written.has_disabled_push,
        has_stack: written.children.iter().any(|child| child.has_disabled_push),
        can_be_suspended: false,
        shares_name: namesake.is_some(),
        lost: written.lost,
        lost_lines: written.lost_lines,
        origin: written.origin,
        params: add_fields(chart, id, first_field, written.params),
        lets: add_fields(chart, id, first_field, written.lets),
        initials: add_lines(chart, id, written.initials),
        handlers: add_lines(chart, id, written.handlers),
    };
    chart.states.push(state);
    for child in written.children {
        let child = add_state(chart, child, Some(id));
        chart.states[id].children.push(child);
    }
    chart.states[id].last = StateId(chart.states.len() - 1);
    id
}

fn add_fields(
    chart: &mut Chart,
    state: StateId,
    first_of_state: usize,
    fields: Vec<tree::Field>,
) -> Range<usize> {
    let first = chart.fields.len();
    for tree::Field { attrs, is_public, serde, name, ty, value } in fields {
        let id = FieldId(chart.fields.len());
        let index = id.0 - first_of_state;
        let key = namesake_key(ty.origin, &name.text);
        match chart.namesakes_by_name.get(key.as_str()) {
            Some(&group) => chart.namesakes[group].push(id),
            None => {
                chart.namesakes_by_name.insert(key, chart.namesakes.len());
                chart.namesakes.push(vec![id]);
            }
        }
        chart.fields.push(Field {
            id,
            state,
            origin: ty.origin,
            index,
            attrs,
            is_public,
            serde,
            name,
            ty,
            value,
        });
    }
    first..chart.fields.len()
}

fn add_lines(chart: &mut Chart, state: StateId, lines: Vec<tree::Line>) -> Range<usize> {
    let first = chart.lines.len();
    for tree::Line { origin, attrs, at, head, trigger, condition, body, goals: written } in lines {
        let mut goals = Vec::new();
        for goal in written {
            goals.push(unresolved(goal));
        }
        let (id, pattern) = (LineId(chart.lines.len()), None);
        let line = Line {
            id,
            state,
            origin,
            attrs,
            at,
            head,
            trigger,
            pattern,
            condition,
            body,
            goals,
            heeds_cooldown: false,
            can_fail: false,
        };
        chart.lines.push(line);
    }
    first..chart.lines.len()
}

fn unresolved(goal: tree::Goal) -> Goal {
    let mut places = Vec::new();
    for tree::Place { name, at, arguments, under, history, .. } in goal.places {
        places.push(Place { state: ROOT, name, at, arguments, under, history });
    }
    Goal { text: goal.text, within: goal.within, stacking: goal.stacking, places, is_known: true }
}

fn resolve_goals(chart: &Chart, line: &mut Line) {
    let is_initial = line.is_initial();
    for goal in &mut line.goals {
        for place in &mut goal.places {
            match chart.find(&place.name.text) {
                // An `initial` line belongs to its own state, even if another has the same name.
                _ if is_initial && place.under.is_none() => place.state = line.state,
                Some(state) => place.state = state,
                None => goal.is_known = false,
            }
        }
    }
}

fn heeds_cooldown(chart: &Chart, line: &Line) -> bool {
    let can_be_passed_over = match line.trigger {
        _ if line.choice().is_some() => true,
        Trigger::Initial => line.id.0 + 1 < chart[line.state].initials.end,
        Trigger::Timer(_) | Trigger::Named(_) | Trigger::Catch(_) => false,
        _ => line.jump().is_some(),
    };
    can_be_passed_over && line.goals.iter().any(|goal| chart.cooled_target(line, goal).is_some())
}
