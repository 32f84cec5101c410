//! Every function here is `#[inline]`, so that only a program that draws a chart compiles it.

#[allow(missing_docs, reason = "reached only through `__private`")]
pub(crate) mod data;
mod dot;
mod figure;
mod mermaid;
mod outline;
pub(crate) mod rows;
pub(crate) mod text;

use core::fmt;

/// The states and lines of a machine as opaque data, for diagrams and tools.
///
/// Lines that `#[cfg]` took out of this build are not shown. The layout of each format may improve
/// from one release to the next. A program that never uses a machine's `CHART` carries none of it.
///
/// ```
/// hsm::hsm! {
///     machine Lamp {
///         event bool;
///         initial Off;
///         state Off { on true => On; }
///         state On { after 60.0 => Off; }
///     }
/// }
///
/// let outline = "\
/// machine Lamp
///   initial Off
///   state Off
///     on true => On
///   state On
///     after 60.0 => Off
/// ";
/// assert_eq!(Lamp::CHART.outline().to_string(), outline);
/// ```
pub struct Chart {
    text: &'static str,
    states: &'static [u8],
    lines: &'static [u8],
    goals: &'static [u8],
    places: &'static [u8],
    tags: &'static [u8],
    parts: &'static [u8],
    notes: &'static [u8],
    switches: &'static [(u32, bool)],
}

impl Chart {
    /// A state diagram in the language of [Mermaid](https://mermaid.js.org), which GitHub draws in
    /// Markdown.
    #[inline]
    pub fn mermaid(&self) -> impl fmt::Display + '_ {
        mermaid::Mermaid(self)
    }

    /// A graph for the `dot` program of [Graphviz](https://graphviz.org).
    #[inline]
    pub fn dot(&self) -> impl fmt::Display + '_ {
        dot::Dot(self)
    }

    /// The states as an indented tree, each with its `initial` lines and handlers.
    #[inline]
    pub fn outline(&self) -> impl fmt::Display + '_ {
        outline::Outline(self)
    }
}

impl fmt::Debug for Chart {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chart").field("machine", &self.root().name()).finish_non_exhaustive()
    }
}
