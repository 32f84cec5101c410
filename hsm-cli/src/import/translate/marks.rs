//! Tells quickly whether a state of some kind can be active together with a given one.

use crate::import::model::{Chart, Kind, State, StateId};

/// For each state, where the marked ones lie.
pub struct Marks(Vec<Around>);

#[derive(Clone, Copy, Default)]
pub struct Around {
    pub itself: bool,
    pub above: bool,
    pub below: bool,
    /// In another region of a parallel state above it.
    pub beside: bool,
}

impl Around {
    pub fn inside(self) -> bool {
        self.itself || self.below
    }

    pub fn outside(self) -> bool {
        self.above || self.beside
    }

    pub fn anywhere(self) -> bool {
        self.inside() || self.outside()
    }
}

impl Marks {
    pub fn new(chart: &Chart, is_marked: impl Fn(&State) -> bool) -> Self {
        Self::of(chart, &chart.states.iter().map(is_marked).collect::<Vec<_>>())
    }

    pub fn of(chart: &Chart, marked: &[bool]) -> Self {
        let mut below = vec![0; marked.len()];
        for state in chart.ids().filter(|&state| marked[state]) {
            chart.upwards(state).skip(1).for_each(|outer| below[outer] += 1);
        }
        let around = |state: StateId| {
            let mut around =
                Around { itself: marked[state], below: below[state] > 0, ..Around::default() };
            for (inner, outer) in chart.upwards(state).zip(chart.upwards(state).skip(1)) {
                around.above |= marked[outer];
                around.beside |= chart[outer].kind == Kind::Parallel
                    && below[outer] > below[inner] + usize::from(marked[inner]);
            }
            around
        };
        Self(chart.ids().map(around).collect())
    }

    pub fn at(&self, state: StateId) -> Around {
        self.0[state]
    }
}
