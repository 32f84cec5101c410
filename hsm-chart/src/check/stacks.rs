//! Rules about `pop`, `suspend` and `wake`. Those about `push` are among the rules for goals.

use crate::diagnostics::Diagnostics;
use crate::model::{Chart, Lost, ROOT, Stacking};

pub fn pop_has_a_push(chart: &Chart, diagnostics: &mut Diagnostics) {
    // A line that is lost or misspelt may have been the `push`, and a part's host may be its target.
    let mut is_in_doubt =
        chart.is_part || chart.states.iter().any(|state| state.lost > Lost::Nothing);
    for line in &chart.lines {
        is_in_doubt |= line.block().is_some_and(|block| block.is_faulty);
        is_in_doubt |=
            line.goals.iter().any(|goal| goal.stacking == Stacking::Push && !goal.is_known);
    }
    for line in &chart.lines {
        for goal in &line.goals {
            if goal.stacking == Stacking::Pop && !goal.is_known && !is_in_doubt {
                let state = &chart[line.state].name;
                diagnostics
                    .error(&goal.places[0].at, &format!("nothing pushes `{state}` or a state above it, so `pop` has nothing to leave"))
                    .help("move this line into the state that is pushed, or name the state to go to")
                    .help_in_file("push this state in the transition that leads here, or name the state to go to");
            }
        }
    }
}

pub fn root_is_never_suspended(chart: &Chart, diagnostics: &mut Diagnostics) {
    for (word, hooks) in [("suspend", &chart[ROOT].suspends), ("wake", &chart[ROOT].wakes)] {
        if let (Some(hook), false) = (hooks.first(), chart.is_part) {
            let message = format!("the root is never suspended, so `{word}` cannot stand here");
            diagnostics.error(&hook.at, &message).help("move it into a state");
        }
    }
}
