use core::fmt::{self, Display, Formatter, Write};

use super::Chart;
use super::figure::{Arrow, Figure, Node, Role};
use super::rows::{State, StateKind};
use super::text::{Markup, indent};

/// `newrank` lets arrows between boxes rank their ends, where older ranking can abort.
const PREAMBLE: &str = r##"digraph {
  graph [compound=true, newrank=true, fontname="Helvetica", fontsize=13, labelloc=t, labeljust=l, nodesep=0.4, ranksep=0.35, pad=0.15]
  node [shape=box, style="rounded,filled", color="#4a5568", fillcolor="#eef2ff", fontname="Helvetica", fontsize=12, height=0.4]
  edge [color="#4a5568", arrowsize=0.7, fontname="Helvetica", fontsize=10]
"##;

/// A table pads a label, which would touch its arrow otherwise.
const TABLE: &str = r#"<table border="0" cellspacing="0"><tr><td>"#;
const TABLE_END: &str = "</td></tr></table>";

const MARKUP: Markup = Markup { word, line_break: "<br/>", columns: 28 };

pub(super) struct Dot<'a>(pub(super) &'a Chart);

impl Display for Dot<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let figure = Figure { chart: self.0, has_walls: false };
        f.write_str(PREAMBLE)?;
        contents(f, figure, self.0.root())?;
        let arrows = self.0.states().flat_map(|state| figure.arrows(state));
        arrows.enumerate().try_for_each(|(number, found)| arrow(f, number, found))?;
        f.write_str("}\n")
    }
}

#[inline]
fn contents(f: &mut Formatter<'_>, figure: Figure<'_>, state: State<'_>) -> fmt::Result {
    let depth = state.depth() + 1;
    let kind = if state.kind() == StateKind::Parallel { " (parallel)" } else { "" };
    indent(f, depth)?;
    writeln!(f, "label=<<b>{}</b>{kind}>", state.name())?;
    for mark in figure.marks(state) {
        node(f, figure, mark, depth)?;
    }
    for child in state.children() {
        if !child.has_children() {
            node(f, figure, Node { state: child, role: Role::Box }, depth)?;
            continue;
        }
        indent(f, depth)?;
        writeln!(f, "subgraph cluster_{} {{", child.index)?;
        indent(f, depth + 1)?;
        let fill = if depth % 2 == 1 { "#f7f8fa" } else { "#ffffff" };
        let style = box_style(child);
        writeln!(
            f,
            r##"graph [style="{style}", color="#718096", fillcolor="{fill}", margin=12]"##
        )?;
        contents(f, figure, child)?;
        indent(f, depth)?;
        f.write_str("}\n")?;
    }
    Ok(())
}

#[inline]
fn box_style(state: State<'_>) -> &'static str {
    let is_region = state.parent().is_some_and(|parent| parent.kind() == StateKind::Parallel);
    if is_region { "rounded,filled,dashed" } else { "rounded,filled" }
}

#[inline]
fn node(f: &mut Formatter<'_>, figure: Figure<'_>, node: Node<'_>, depth: usize) -> fmt::Result {
    const CIRCLE: &str = "shape=circle, fixedsize=true, height=0.35, width=0.35, fillcolor=white";
    let name = node.state.name();
    indent(f, depth)?;
    write!(f, "{node} [")?;
    match node.role {
        Role::Start => return f.write_str("shape=point, height=0.14, fillcolor=\"#4a5568\"]\n"),
        Role::History => return writeln!(f, "{CIRCLE}, label=\"H\"]"),
        Role::DeepHistory => return writeln!(f, "{CIRCLE}, label=\"H*\"]"),
        Role::Pop => return writeln!(f, "{CIRCLE}, fontsize=9, label=\"pop\"]"),
        Role::Inside => f.write_str("style=filled, fillcolor=\"#fffbe6\"")?,
        Role::Box if node.state.kind() == StateKind::Final => f.write_str("peripheries=2")?,
        Role::Box => write!(f, "style=\"{}\"", box_style(node.state))?,
    }
    write!(f, ", label=<{TABLE}")?;
    match node.role {
        Role::Inside => write!(f, "<i>in {name}</i>")?,
        _ => write!(f, "<b>{name}</b>")?,
    }
    for note in figure.notes(node.state) {
        f.write_str("</td></tr><tr><td><font point-size=\"10\">")?;
        MARKUP.write(f, &note)?;
        f.write_str("</font>")?;
    }
    writeln!(f, "{TABLE_END}>]")
}

#[inline]
fn arrow(f: &mut Formatter<'_>, number: usize, arrow: Arrow<'_>) -> fmt::Result {
    let (from, to) = (anchor(arrow.from), anchor(arrow.to));
    let (tail, head) = (Cut("ltail", arrow.from), Cut("lhead", arrow.to));
    let style = if arrow.uses_stack() { " [style=dashed]" } else { "" };
    if !arrow.has_label() {
        return writeln!(f, "  {from} -> {to}{tail}{head}");
    }
    if (from, to) == (arrow.from, arrow.to) {
        return writeln!(f, "  {from} -> {to} [label={}]{style}", Label(arrow));
    }
    // Graphviz would set the label beside the part that is cut off, so it is a node of its own.
    f.write_str("  ")?;
    let depth = arrow.common_box().map_or(Ok(0), |state| reopen(f, state))?;
    write!(f, "l{number} [shape=plain, style=\"\", fontsize=10, label={}]", Label(arrow))?;
    (0..depth).try_for_each(|_| f.write_str(" }"))?;
    if arrow.to.state.index > arrow.from.state.index {
        writeln!(f, "\n  {from} -> l{number} [dir=none]{tail}{style}")?;
        return writeln!(f, "  l{number} -> {to}{head}{style}");
    }
    // Written backwards, so that the label stands between the ends and not below both.
    writeln!(f, "\n  {to} -> l{number} [dir=back]{}{style}", Cut("ltail", arrow.to))?;
    writeln!(f, "  l{number} -> {from} [dir=none]{}{style}", Cut("lhead", arrow.from))
}

/// Opens the boxes down to that of `state`, and returns how many those are.
#[inline]
fn reopen(f: &mut Formatter<'_>, state: State<'_>) -> Result<usize, fmt::Error> {
    let Some(parent) = state.parent() else { return Ok(0) };
    let depth = reopen(f, parent)?;
    write!(f, "subgraph cluster_{} {{ ", state.index)?;
    Ok(depth + 1)
}

struct Label<'a>(Arrow<'a>);

impl Display for Label<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "<{TABLE}")?;
        MARKUP.write(f, &self.0.label())?;
        write!(f, "{TABLE_END}>")
    }
}

/// The attribute that cuts an arrow at the border, if that end is a box with children.
struct Cut<'a>(&'static str, Node<'a>);

impl Display for Cut<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(attribute, end) = *self;
        if anchor(end) == end {
            return Ok(());
        }
        write!(f, " [{attribute}=cluster_{}]", end.state.index)
    }
}

/// Graphviz joins only nodes, so an arrow to a box aims at a node inside and is cut at the border.
#[inline]
fn anchor(node: Node<'_>) -> Node<'_> {
    match (node.role, node.state.kind(), node.state.children().next()) {
        (Role::Box, StateKind::Composite, _) => Node { role: Role::Start, ..node },
        (Role::Box, _, Some(state)) => anchor(Node { state, ..node }),
        _ => node,
    }
}

#[inline]
fn word(f: &mut Formatter<'_>, word: &str, _previous: &str) -> fmt::Result {
    word.chars().try_for_each(|c| match c {
        '&' => f.write_str("&amp;"),
        '<' => f.write_str("&lt;"),
        '>' => f.write_str("&gt;"),
        // Graphviz loses a `]` that ends a text, and replaces `\N` by the node's name.
        ']' => f.write_str("&#93;"),
        '\\' => f.write_str("\\\\"),
        _ => f.write_char(c),
    })
}
