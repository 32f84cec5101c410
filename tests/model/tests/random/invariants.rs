//! What must hold of any machine, whatever the interpreter says.

use std::collections::BTreeSet;

use hsm_model::chart::{Chart, Kind, StateId};
use hsm_model::{Entry, Snapshot, Step};

/// An active state has an active parent, and all of its regions or one of its children active.
/// A suspended one is not active, and its parent is one or the other.
pub fn assert_legal(chart: &Chart, Snapshot { active, extras, .. }: &Snapshot) {
    for &id in &extras.suspended {
        let parent = chart.parent(id);
        assert!(!active.contains(&id), "S{id} is both active and suspended");
        assert!(
            active.contains(&parent) || extras.suspended.contains(&parent),
            "S{id} has outlived its parent"
        );
    }
    for &id in active {
        let state = &chart.states[id];
        assert!(state.parent.is_none_or(|it| active.contains(&it)), "S{id} has no active parent");
        let expected = if state.kind == Kind::Composite { 1 } else { state.children.len() };
        let found = state.children.iter().filter(|child| active.contains(child)).count();
        assert_eq!(found, expected, "the active children of S{id}");
    }
}

/// The states that a trace has entered and not exited.
#[derive(Default)]
pub struct Entered {
    active: BTreeSet<StateId>,
    suspended: BTreeSet<StateId>,
}

impl Entered {
    /// Entries and exits pair up and nest, as do suspending and waking, and they lead to `now`.
    pub fn assert_paired(&mut self, chart: &Chart, log: &[Entry], now: &Snapshot) {
        let Self { active, suspended } = self;
        for entry in log {
            let Entry::Step(step, _) = entry else { continue };
            match *step {
                Step::Enter(id) | Step::Wake(id) => {
                    let parent_is_in =
                        chart.states[id].parent.is_none_or(|it| active.contains(&it));
                    assert!(parent_is_in, "{step:?} before its parent");
                    assert!(active.insert(id), "{step:?} while it is active");
                    let wakes = matches!(step, Step::Wake(_));
                    assert_eq!(
                        suspended.remove(&id),
                        wakes,
                        "whether it was suspended at {step:?}"
                    );
                }
                Step::Exit(id) | Step::Suspend(id) => {
                    let exits = matches!(step, Step::Exit(_));
                    let remains = |it| active.contains(it) || exits && suspended.contains(it);
                    assert!(
                        !chart.states[id].children.iter().any(remains),
                        "{step:?} before its child"
                    );
                    assert!(active.remove(&id), "{step:?} while it is not active");
                    suspended.extend((!exits).then_some(id));
                }
                _ => {}
            }
        }
        assert!(active.iter().eq(&now.active), "traced as active: {active:?}, in {now:?}");
        assert!(
            suspended.iter().eq(&now.extras.suspended),
            "traced as suspended: {suspended:?}, in {now:?}"
        );
    }
}
