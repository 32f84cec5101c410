use core::fmt::{self, Display, Formatter, Write};

use super::Chart;
use super::rows::{Line, StateKind};
use super::text::{EachChar, indent, is_blank};

pub(super) struct Outline<'a>(pub(super) &'a Chart);

impl Display for Outline<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for state in self.0.states() {
            let depth = state.depth();
            let keyword = match state.kind() {
                _ if depth == 0 => "machine",
                StateKind::Leaf | StateKind::Composite => "state",
                StateKind::Parallel => "parallel",
                StateKind::Final => "final",
            };
            indent(f, depth)?;
            write!(f, "{keyword} {}", state.name())?;
            state.part().map_or(Ok(()), |part| write!(f, " = {part}"))?;
            writeln!(f)?;
            for row in state.tag_line().into_iter().chain(state.note()) {
                indent(f, depth + 1)?;
                on_one_line(f, row)?;
                writeln!(f)?;
            }
            for line in state.lines() {
                indent(f, depth + 1)?;
                writeln!(f, "{line}")?;
            }
        }
        Ok(())
    }
}

/// Its summary, on one line.
impl Display for Line<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        on_one_line(f, self.summary())
    }
}

#[inline]
fn on_one_line(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    EachChar(|c| f.write_char(if is_blank(c) { ' ' } else { c })).write_str(text)
}
