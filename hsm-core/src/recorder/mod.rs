mod bits;
mod coverage;
pub(crate) mod html;
mod log;
mod position;

use core::fmt::{self, Debug, Display};

use crate::chart::rows::{Line, State};
use crate::runtime::LineId;
use crate::{StateId, Step, Time};
use coverage::Coverage;
use position::Position;

/// A flight recorder: keeps the newest `N` steps of a machine whose states are `S`, and never
/// allocates.
///
/// With each step it keeps a mark of type `T`, a frame number or a time, and may keep an event of
/// type `E`. What it knows of the active states and of coverage outlasts the steps that it drops.
///
/// ```
/// use hsm::{Recorder, hsm};
///
/// hsm! {
///     machine Lamp {
///         context recorder: Recorder<lamp::State, 64>;
///         event bool;
///         trace(step) { recorder.record(step); }
///         initial Off;
///         state Off { on true => On; }
///         state On { on false => Off; }
///     }
/// }
///
/// # fn main() {
/// let mut recorder = Recorder::new();
/// let mut lamp = Lamp::new();
/// lamp.start(&mut recorder);
/// recorder.mark(1);
/// lamp.handle(&mut recorder, &true);
///
/// let log = "\
/// [0]   enter Lamp
/// [0]   enter Off
/// [1] Off: on true
/// [1] Off -> On (LCA Lamp)
/// [1]   exit Off
/// [1]   enter On
/// now in On";
/// assert_eq!(recorder.to_string(), log);
/// assert!(recorder.never_taken().eq([(lamp::State::On, "on false")]));
/// # }
/// ```
///
/// The steps lie in the value itself, so keep a recorder of many thousands in a `static`, not on
/// the stack.
#[derive(Clone)]
pub struct Recorder<S: StateId, const N: usize, E = (), T = u32> {
    ring: [Option<Entry<S, E, T>>; N],
    /// Where the next step goes, which is where the oldest one is.
    next: usize,
    dropped: u64,
    mark: T,
    /// Just before the oldest step.
    oldest: Position<S>,
    /// After the newest step.
    newest: Position<S>,
    coverage: Coverage<S>,
}

#[derive(Clone)]
struct Entry<S, E, T> {
    step: Step<S>,
    event: Option<E>,
    mark: T,
}

impl<S: StateId, const N: usize, E, T: Time> Recorder<S, N, E, T> {
    /// An empty recorder, whose mark is zero. With an `N` of zero it keeps only the active states
    /// and coverage.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            ring: [const { None }; N],
            next: 0,
            dropped: 0,
            mark: T::__ZERO,
            oldest: Position::NOWHERE,
            newest: Position::NOWHERE,
            coverage: Coverage::NONE,
        }
    }

    /// Sets the frame number or time of the steps that follow. A mark takes no room, so quiet
    /// frames push no steps out.
    pub fn mark(&mut self, mark: T) {
        self.mark = mark;
    }

    /// Keeps a step, and drops the oldest if `N` are kept already: `trace(step) {
    /// recorder.record(step); }`.
    pub fn record(&mut self, step: Step<S>) {
        self.push(step, None);
    }

    /// Keeps a step, and a clone of the event if the step tells what became of it: `trace(step,
    /// event) { recorder.record_with(step, event); }`.
    pub fn record_with(&mut self, step: Step<S>, event: Option<&E>)
    where
        E: Clone,
    {
        let is_answer = matches!(
            step,
            Step::Fired { .. }
                | Step::Refused { .. }
                | Step::Unhandled
                | Step::Deferred
                | Step::Full
                | Step::Failed(_)
        );
        self.push(step, event.filter(|_| is_answer).cloned());
    }

    /// The steps that it keeps, oldest first, each with its mark.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (T, Step<S>)> {
        self.entries().map(|entry| (entry.mark, entry.step))
    }

    /// The states that are active after the newest step: root first, in written order. A suspended
    /// state is not active.
    pub fn active(&self) -> impl Iterator<Item = S> {
        self.newest.active()
    }

    /// The states that no step has entered, in written order.
    pub fn never_entered(&self) -> impl Iterator<Item = S> {
        S::ALL.iter().copied().filter(|&state| !self.coverage.was_entered(state))
    }

    /// The lines that were never taken, in written order of their states: each one's state, and its
    /// text up to the `=>`.
    ///
    /// A line with a choice is taken when any of its arms is.
    /// An `update` block is taken when one of its `goto!`s is, and one without is never listed.
    /// An `initial` line leaves no step, so it counts as taken once the child that it leads to is
    /// entered and the transition does not name that child, even if history or another `initial`
    /// line chose it. So whatever is listed was truly missed.
    pub fn never_taken(&self) -> impl Iterator<Item = (S, &'static str)> {
        let missed = S::__CHART.lines().filter(|&line| self.coverage.has_missed(line));
        missed.map(|line| (S::ALL[line.state().index], line.head()))
    }

    /// A web page that replays the steps on the chart. It is one file, and works offline.
    pub fn html(&self) -> impl Display
    where
        E: Debug,
    {
        html::page(html::json(self), "")
    }

    fn push(&mut self, step: Step<S>, event: Option<E>) {
        self.newest.follow(step);
        self.coverage.follow(step);
        let mut entry = Some(Entry { step, event, mark: self.mark });
        if let Some(slot) = self.ring.get_mut(self.next) {
            core::mem::swap(slot, &mut entry);
            self.next = if self.next + 1 < N { self.next + 1 } else { 0 };
        }
        if let Some(dropped) = entry {
            self.oldest.follow(dropped.step);
            self.dropped += 1;
        }
    }

    fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry<S, E, T>> {
        let (newer, older) = self.ring.split_at(self.next);
        older.iter().chain(newer).flatten()
    }
}

impl<S: StateId, const N: usize, E, T: Time> Default for Recorder<S, N, E, T> {
    fn default() -> Self {
        Self::new()
    }
}

/// Leaves out the steps, which would drown the `Debug` of a context that holds a recorder.
impl<S: StateId, const N: usize, E, T: Time> Debug for Recorder<S, N, E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("active", &format_args!("{}", self.newest))
            .field("mark", &self.mark)
            .finish_non_exhaustive()
    }
}

fn index<S: StateId>(state: S) -> usize {
    usize::from(S::__index(state))
}

fn row<S: StateId>(state: S) -> State<'static> {
    S::__CHART.state(index(state))
}

fn line<S: StateId>(id: LineId) -> Line<'static> {
    S::__CHART.line(id.0 as usize)
}
