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
            if let Some(tags) = state.tag_line() {
                indent(f, depth + 1)?;
                writeln!(f, "{tags}")?;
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
        EachChar(|c| f.write_char(if is_blank(c) { ' ' } else { c })).write_str(self.summary())
    }
}
