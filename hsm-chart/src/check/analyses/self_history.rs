//! `self_history`: a history that can only ever resume the state of the line that asks for it.
//!
//! An ancestor exits before it is entered again, and so records the way to the line's own state.

use super::allow::{add_help, line_allows};
use crate::diagnostics::{Diagnostics, Severity};
use crate::model::{Chart, Kind, Line, Lint, Place, StateId};

pub fn history_can_lead_elsewhere(chart: &Chart, diagnostics: &mut Diagnostics) {
    for line in &chart.lines {
        for goal in &line.goals {
            for place in &goal.places {
                let Some(history) = &place.history else { continue };
                if !resumes_only_itself(chart, line, place) {
                    continue;
                }
                let (own, outer) = (&chart[line.state].name, &place.name);
                let message = format!(
                    "this history can only ever resume `{own}`, the state of this line: \
                     `{outer}` exits first, and records that `{own}` was active"
                );
                let fix = format!(
                    "to resume what was active before `{own}`, move `{own}` out of `{outer}`"
                );
                let warning = diagnostics.add(Severity::Warning, &history.at, &message);
                add_help(warning, Lint::SelfHistory, &fix, &fix);
            }
        }
    }
}

/// Whether the place is to be reported.
pub fn resumes_only_itself(chart: &Chart, line: &Line, place: &Place) -> bool {
    let Some(history) = &place.history else { return false };
    let way = chart.way_down(place.state, line.state);
    // A `resume if` may drop the record, other regions have something else to resume, and of a
    // stack it is the bottom that is recorded.
    let is_sure = |&id: &StateId| {
        chart[id].resumes.is_empty() && chart[id].kind != Kind::Parallel && !chart[id].is_pushed
    };
    (way.len() == 1 || (history.deep && !way.is_empty()))
        && chart[place.state].kind != Kind::Parallel
        && way.iter().all(is_sure)
        && !line_allows(chart, line, Lint::SelfHistory)
}
