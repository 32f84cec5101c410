//! Rules about what each kind of state may hold.

use super::recovery::lacks_children;
use crate::diagnostics::{Diagnostics, FilePosition, Location};
use crate::model::{Attrs, Chart, Keyword, Kind, Line, Lost, ROOT, State, StateId, Trigger};

pub fn machine_has_states(chart: &Chart, diagnostics: &mut Diagnostics) {
    let root = &chart[ROOT];
    if root.is_leaf() && root.lost < Lost::Declaration {
        let mut at = root.name.at.clone();
        // An included file is where they were meant to come from.
        if let Some(path) = chart.settings.files.first() {
            at.in_file = Some(FilePosition { path: path.as_str().into(), line: 1, column: 1 });
        }
        diagnostics
            .error(&at, &format!("`{}` has no states", root.name))
            .help("add `initial Idle; state Idle;`")
            .help_in_file(r#"add "initial": "Idle", "children": [{ "name": "Idle" }]"#);
    }
}

pub fn parallel_has_regions(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        if state.keyword == Keyword::Parallel && state.is_leaf() && state.lost < Lost::Declaration {
            diagnostics
                .error(
                    &state.name.at,
                    &format!("the parallel state `{}` has no regions", state.name),
                )
                .help("add a `state` for each region, or make it a plain `state`");
        }
    }
}

pub fn final_is_bare(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        if state.keyword != Keyword::Final {
            continue;
        }
        let name = &state.name;
        if let Some(&child) = state.children.first() {
            diagnostics
                .error(
                    &chart[child].name.at,
                    &format!("`{name}` is `final`, so it cannot have children"),
                )
                .help(&format!("write `state {name}`"))
                .help_in_file(&format!("move this state out of `{name}`"));
        } else if let Some(line) = chart.handlers(state.id).first() {
            diagnostics
                .error(&line.at, &format!("`{name}` is `final`, so it cannot have handlers"))
                .help(&format!("write `state {name}`, or move this line to its parent"))
                .help_in_file(r#"remove "type": "final", or move this to the state's parent"#);
        }
        if chart.is_region(state.id) {
            diagnostics
                .error(&name.at, &format!("a region cannot be `final`, and `{name}` is one"))
                .help("move it inside a region");
        }
    }
}

pub fn regions_have_no_params(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        if let (true, [param, ..]) = (chart.is_region(state.id), chart.params(state.id)) {
            let message = format!("`{}` is a region, so it cannot have parameters", state.name);
            let help = "give them to the parallel state, or use a `let`";
            diagnostics.error(&param.name.at, &message).help(help);
        }
    }
}

pub fn only_composites_have_initial(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        let Some(line) = chart.initials(state.id).first() else { continue };
        let (reason, help) = match state.kind {
            Kind::Composite => continue,
            _ if lacks_children(state) => continue,
            Kind::Parallel => (
                "is parallel, so it enters all its regions and takes",
                "remove this line; each region has its own",
            ),
            Kind::Leaf | Kind::Final => (
                "has no children, so it takes",
                "move this line to the state that holds the children",
            ),
        };
        diagnostics
            .error(&line.at, &format!("`{}` {reason} no `initial`", state.name))
            .help(help)
            .help_in_file(r#"remove "initial""#);
    }
}

pub fn composite_has_default(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        let is_composite = state.keyword == Keyword::State && state.kind == Kind::Composite;
        if !is_composite || state.lost >= Lost::Declaration {
            continue;
        }
        let (name, child) = (&state.name, &chart[state.children[0]].name);
        let lines = chart.initials(state.id);
        match (lines.last(), lines.iter().find(|line| is_default(line))) {
            (None, _) => {
                // A chart file that gives the children is the one to choose among them.
                let is_included = name.at.in_file.is_none() && child.at.in_file.is_some();
                let at = if is_included { &child.at } else { &name.at };
                diagnostics
                    .error(at, &format!("`{name}` has children but no `initial`"))
                    .help(&format!("add `initial {child};`"))
                    .help_in_file(&format!(r#"add "initial": "{child}" beside its "children""#));
            }
            (Some(last), _) if is_default(last) => {}
            (Some(last), None) => {
                let message = format!(
                    "`{name}` has no child to enter when its last `initial` line is not taken"
                );
                diagnostics
                    .error(&last.at, &message)
                    .help(&format!("add `initial {child};` after it"))
                    .help_in_file(&format!(
                        r#"end with a state's name, as in "initial": [{{ .. }}, "{child}"]"#
                    ));
            }
            (Some(last), Some(default)) => {
                diagnostics
                    .error(
                        &last.at,
                        "the last `initial` line must be one without `if`, `history` or a choice",
                    )
                    .help("they are tried in order, so move this line up")
                    .help_in_file(
                        r#""initial" is tried in order, so move this choice before the name"#,
                    )
                    .note(&default.at, "this one is always taken, and belongs last");
            }
        }
    }
}

/// Whether it is an `initial` line that is taken whenever it is tried.
pub fn is_default(line: &Line) -> bool {
    line.condition.is_none() && line.initial_history().is_none() && line.choice().is_none()
}

/// Whether the composite's `initial` lines end as they must, and without a misplaced `#[cfg]`.
pub fn has_default(chart: &Chart, state: StateId) -> bool {
    matches!(chart.initials(state), [.., last] if is_default(last) && !last.attrs.is_conditional())
}

pub fn resume_can_apply(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        let Some(resume) = state.resumes.first() else { continue };
        if state.id == ROOT && chart.is_part {
            let error = diagnostics.error(&resume.at, "`resume if` is for a part's host to say");
            error
                .help("move it to the state that uses the part")
                .help_in_file(r#"remove "resume""#);
            continue;
        }
        let (what, help) = match state.kind {
            _ if state.id == ROOT => ("the root", "move it into a state"),
            _ if chart.is_region(state.id) => {
                ("a region", "put it on the parallel state, or on the region's children")
            }
            Kind::Final => ("a `final` state", "remove it"),
            _ => continue,
        };
        let message = format!("history never records {what}, so `resume if` cannot stand here");
        diagnostics.error(&resume.at, &message).help(help).help_in_file(r#"remove "resume""#);
    }
}

pub fn hooks_stand_once(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        let owner = format!("`{}`", state.name);
        for (keyword, hooks) in state.hooks() {
            let mut first = 0;
            for (index, other) in hooks.iter().enumerate().skip(1) {
                // A host and its part may each have one.
                if other.block.origin != hooks[first].block.origin {
                    first = index;
                    continue;
                }
                let first = &hooks[first];
                let (first, other) = ((&first.attrs, &first.at), (&other.attrs, &other.at));
                refuse_second(&owner, keyword, first, other, diagnostics);
            }
        }
        let [first, others @ ..] = &state.resumes[..] else { continue };
        for other in others {
            let (first, other) = ((&first.attrs, &first.at), (&other.attrs, &other.at));
            refuse_second(&owner, "resume", first, other, diagnostics);
        }
    }
}

/// Two of a kind may stand together only if each has a `#[cfg]`.
pub fn refuse_second(
    owner: &str,
    keyword: &str,
    (first, first_at): (&Attrs, &Location),
    (second, second_at): (&Attrs, &Location),
    diagnostics: &mut Diagnostics,
) {
    if !first.is_conditional() || !second.is_conditional() {
        diagnostics
            .error(second_at, &format!("{owner} has a second `{keyword}`"))
            .help("merge the two")
            .help_in_file("keep either the one in Rust or the one in this file")
            .note(first_at, "the first one is here");
    }
}

pub fn done_can_happen(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        let Some(line) = chart.handlers(state.id).iter().find(|line| is_done_line(line)) else {
            continue;
        };
        if state.id == ROOT && chart.is_part {
            // Its host may add the `final` child.
        } else if state.id == ROOT {
            diagnostics
                .error(&line.at, "`done` cannot stand on the root: once the root is done, the machine is over")
                .help("ask `is_done()` from outside, or wrap the states in a parent that has this line")
                .help_in_file("remove this transition, or wrap the states in a parent that has it");
        } else if let CanBeDone::No(unfinished) = can_be_done(chart, state) {
            let name = &chart[unfinished].name;
            diagnostics
                .error(&line.at, &format!("`{}` can never be done", state.name))
                .help(&format!("give `{name}` a `final` child"))
                .help_in_file(&format!(r#"give `{name}` a child with "type": "final""#));
        }
    }
}

pub fn is_done_line(line: &Line) -> bool {
    matches!(line.trigger, Trigger::Done)
}

#[derive(PartialEq)]
pub enum CanBeDone {
    Yes,
    /// With the state, or the first of its regions, that has no `final` child.
    No(StateId),
    /// It depends on how another fault is mended.
    Unknown,
}

pub fn can_be_done(chart: &Chart, state: &State) -> CanBeDone {
    if state.kind == Kind::Parallel {
        let mut answer = CanBeDone::Yes;
        for &region in &state.children {
            match can_be_done(chart, &chart[region]) {
                CanBeDone::Yes => {}
                CanBeDone::Unknown => answer = CanBeDone::Unknown,
                no => return no,
            }
        }
        return answer;
    }
    let mut is_faulty =
        state.keyword == Keyword::Final || state.lost >= Lost::Declaration || lacks_children(state);
    for &child in &state.children {
        if chart[child].kind == Kind::Final {
            return CanBeDone::Yes;
        }
        is_faulty |= chart[child].keyword == Keyword::Final;
    }
    if is_faulty { CanBeDone::Unknown } else { CanBeDone::No(state.id) }
}
