use core::fmt::{self, Display, Formatter, Write};

use super::Chart;
use super::figure::{Arrow, Figure, Node, Role};
use super::rows::{State, StateKind};
use super::text::{Markup, indent};

/// Narrow, since Mermaid lets the labels of neighbouring arrows overlap.
const LABEL: Markup = Markup { word, line_break: "<br>", columns: 18 };
const NOTE: Markup = Markup { columns: 28, ..LABEL };
/// On one line: beside a tag, even codes in a state's name are read as Markdown.
const NAME: Markup = Markup { columns: usize::MAX, ..LABEL };

/// Breaks up what Mermaid would act on. No tag does that unseen in all its versions.
const ZERO_WIDTH_SPACE: &str = "#8203;";

pub(super) struct Mermaid<'a>(pub(super) &'a Chart);

impl Display for Mermaid<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let figure = Figure { chart: self.0, has_walls: true };
        let root = self.0.root();
        title(f, root.name())?;
        f.write_str("stateDiagram-v2\n")?;
        contents(f, figure, root)?;
        // Mermaid moves a state into the last box that mentions it, so arrows stand outside all.
        self.0.states().try_for_each(|state| handlers(f, figure, state))
    }
}

#[inline]
fn title(f: &mut Formatter<'_>, name: &str) -> fmt::Result {
    f.write_str("---\ntitle: \"")?;
    for (at, c) in name.char_indices() {
        f.write_char(c)?;
        if c == '_' && can_emphasise(name, at) {
            // A title takes no codes, but no emphasis starts before this blank without width.
            f.write_str(r"\uFEFF")?;
        }
    }
    f.write_str("\"\n---\n")
}

#[inline]
fn contents(f: &mut Formatter<'_>, figure: Figure<'_>, state: State<'_>) -> fmt::Result {
    let depth = state.depth() + 1;
    for initial in figure.arrows(state).filter(|arrow| arrow.from.role == Role::Start) {
        indent(f, depth)?;
        let to = drawable_end(figure, initial.to);
        write!(f, "[*] --> {to}{}", if initial.has_label() { ": " } else { "" })?;
        LABEL.write(f, &initial.label())?;
        f.write_str("\n")?;
    }
    let marks = figure.marks(state).filter(|mark| mark.role != Role::Start);
    let children = state.children().map(|state| Node { state, role: Role::Box });
    let mut previous = None;
    for node in marks.chain(children) {
        let follows_another = previous.replace(node).is_some();
        if state.kind() == StateKind::Parallel && node.role == Role::Box && follows_another {
            indent(f, depth)?;
            f.write_str("--\n")?;
        }
        declare(f, figure, node, depth)?;
        if node.role == Role::Box && node.state.has_children() {
            f.write_str(" {\n")?;
            contents(f, figure, node.state)?;
            indent(f, depth)?;
            f.write_str("}")?;
        }
        f.write_str("\n")?;
        if node.state.kind() == StateKind::Final {
            indent(f, depth)?;
            writeln!(f, "{node} --> [*]")?;
        }
    }
    Ok(())
}

/// Mermaid 11 can crash on an arrow from a dot to a deep box that holds boxes. If that box always
/// starts in one child, the arrow says the same by going there.
#[inline]
fn drawable_end<'a>(figure: Figure<'a>, end: Node<'a>) -> Node<'a> {
    let Node { state, role } = end;
    if role != Role::Box || state.depth() < 3 || !state.children().any(State::has_children) {
        return end;
    }
    let mut initials = figure.arrows(state).filter(|arrow| arrow.from.role == Role::Start);
    match (initials.next(), initials.next()) {
        (Some(only), None) if !only.has_label() => drawable_end(figure, only.to),
        _ => end,
    }
}

#[inline]
fn declare(f: &mut Formatter<'_>, figure: Figure<'_>, node: Node<'_>, depth: usize) -> fmt::Result {
    let name = node.state.name();
    indent(f, depth)?;
    f.write_str("state \"")?;
    match (node.role, node.state.kind()) {
        (Role::History, _) => f.write_str("H")?,
        (Role::DeepHistory, _) => f.write_str("H*")?,
        (Role::Pop, _) => f.write_str("pop")?,
        (Role::Inside, _) => NAME.write(f, &["in", name])?,
        (_, StateKind::Parallel) => NAME.write(f, &[name, "(parallel)"])?,
        _ => NAME.write(f, &[name])?,
    }
    write!(f, "\" as {node}")?;
    // Mermaid shows descriptions under the name, and does not read them as Markdown.
    let has_notes = node.role == Role::Inside || !node.state.has_children();
    for note in figure.notes(node.state).filter(|_| has_notes) {
        f.write_str("\n")?;
        indent(f, depth)?;
        write!(f, "{node}: ")?;
        NOTE.write(f, &note)?;
    }
    Ok(())
}

/// Lines with the same ends share an arrow, or their labels would cover each other.
#[inline]
fn handlers(f: &mut Formatter<'_>, figure: Figure<'_>, state: State<'_>) -> fmt::Result {
    let arrows = || figure.arrows(state).filter(|arrow| arrow.from.role != Role::Start);
    for (earlier, Arrow { from, to, .. }) in arrows().enumerate() {
        let has_same_ends = |other: &Arrow<'_>| other.from == from && other.to == to;
        if arrows().take(earlier).any(|other| has_same_ends(&other)) {
            continue;
        }
        // At an arrow's head `[*]` means the end, so the dot goes by the name that Mermaid gives it.
        match (to.role, to.state.index) {
            (Role::Start, 0) => write!(f, "  {from} --> root_start")?,
            (Role::Start, _) => write!(f, "  {from} --> {}_start", Node { role: Role::Box, ..to })?,
            _ => write!(f, "  {from} --> {to}")?,
        }
        for (place, arrow) in arrows().filter(has_same_ends).enumerate() {
            f.write_str(if place == 0 { ": " } else { "<br><i>or</i><br>" })?;
            LABEL.write(f, &arrow.label())?;
        }
        f.write_str("\n")?;
    }
    Ok(())
}

/// A label passes through Mermaid's grammar, Markdown and HTML. All that means something to one of
/// them is written as a character code.
#[inline]
fn word(f: &mut Formatter<'_>, word: &str, previous: &str) -> fmt::Result {
    for (at, c) in word.char_indices() {
        let (before, after) = (&word[..at], &word[at + c.len_utf8()..]);
        if (c == ':' && after.starts_with("fa-")) || (c == '$' && before.ends_with('$')) {
            // Even in codes, `fa:fa-car` becomes an icon and `$$x$$` a formula.
            f.write_str(ZERO_WIDTH_SPACE)?;
        }
        let is_plain = match c {
            // `direction LR` is obeyed wherever it stands, in any case.
            _ if at == 0 && ends_with_ignoring_case(previous, "direction") => false,
            '_' => !can_emphasise(word, at),
            '.' => !ends_with_ignoring_case(before, "www"),
            '(' | ')' | ',' | '!' | '=' | '?' | '/' | '+' | '\'' => true,
            _ => c.is_alphanumeric(),
        };
        if is_plain { f.write_char(c) } else { write!(f, "#{};", u32::from(c)) }?;
    }
    Ok(())
}

/// Whether Mermaid may read the `_` at `at` as Markdown. It does not inside an ASCII word.
#[inline]
fn can_emphasise(word: &str, at: usize) -> bool {
    let is_ascii_word = |c: char| c.is_ascii_alphanumeric();
    !(word[..at].ends_with(is_ascii_word) && word[at + 1..].starts_with(is_ascii_word))
}

#[inline]
fn ends_with_ignoring_case(text: &str, end: &str) -> bool {
    let tail = text.len().checked_sub(end.len()).and_then(|start| text.get(start..));
    tail.is_some_and(|tail| tail.eq_ignore_ascii_case(end))
}
