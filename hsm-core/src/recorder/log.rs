//! Prints a recording as text.

use core::fmt::{self, Debug, Display, Formatter};

use super::position::Position;
use super::{Entry, Recorder, line, row};
use crate::chart::rows::{LineKind, State};
use crate::{StateId, Step, Time};

/// A log: one step a line, oldest first, each with its mark.
impl<S: StateId, const N: usize, E: Debug, T: Time> Display for Recorder<S, N, E, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.dropped > 0 {
            let steps = if self.dropped == 1 { "step" } else { "steps" };
            writeln!(f, "after {} earlier {steps}, in {}", self.dropped, self.oldest)?;
        }
        self.entries().try_for_each(|entry| writeln!(f, "{entry}"))?;
        write!(f, "now in {}", self.newest)
    }
}

impl<S: StateId, E: Debug, T: Time> Display for Entry<S, E, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_effect =
            matches!(self.step, Step::Enter(_) | Step::Exit(_) | Step::Suspend(_) | Step::Wake(_));
        let indent = if is_effect { "  " } else { "" };
        write!(f, "[{}] {indent}{}", Mark(self.mark), self.step)?;
        // No `Fired` step comes before these two to say why they happened.
        if let Step::Transition { __line, .. } = self.step {
            match __line.map(line::<S>) {
                None => f.write_str(" by force")?,
                Some(line) if line.kind() == LineKind::Update => write!(f, " by {}", line.head())?,
                Some(_) => {}
            }
        }
        self.event.iter().try_for_each(|event| write!(f, " <- {event:?}"))
    }
}

/// The deepest active states, and the deepest suspended ones.
impl<S: StateId> Display for Position<S> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.active().next().is_none() {
            f.write_str("no state")?;
        }
        deepest(f, &mut self.active().map(row), " | ")?;
        if self.suspended().next().is_some() {
            f.write_str(" (suspended: ")?;
            deepest(f, &mut self.suspended().map(row), ", ")?;
            f.write_str(")")?;
        }
        Ok(())
    }
}

#[inline]
fn deepest(
    f: &mut Formatter<'_>,
    states: &mut dyn Iterator<Item = State<'static>>,
    separator: &str,
) -> fmt::Result {
    let mut states = states.peekable();
    while let Some(state) = states.next() {
        match states.peek() {
            Some(&next) if state.holds(next) => {}
            Some(_) => write!(f, "{}{separator}", state.name())?,
            None => f.write_str(state.name())?,
        }
    }
    Ok(())
}

/// Integers ignore the precision, which hides the rounding noise of a sum of floats.
pub(super) struct Mark<T>(pub(super) T);

impl<T: Time> Display for Mark<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3?}", self.0)
    }
}
