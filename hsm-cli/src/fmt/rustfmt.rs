//! Has one run of rustfmt lay out all the Rust in a file's charts.

use std::collections::HashSet;
use std::fmt::Write;
use std::ops::Range;

use super::align::{Sent, align};
use super::draft::Draft;
use super::fragment::Fragment;
use super::sheet::{Gap, Sheet};
use super::style::{RUSTFMT, Style};
use crate::report::Report;
use crate::source::Source;

/// These turn off what moves or rewrites tokens, as far as stable rustfmt lets them.
const CONFIG: &str = "hard_tabs=false,newline_style=Unix,reorder_imports=false,\
    reorder_modules=false,merge_derives=false,remove_nested_parens=false,use_try_shorthand=false,\
    use_field_init_shorthand=false,match_arm_leading_pipes=Preserve";

/// However deep a state lies, its Rust has this many columns.
const MIN_WIDTH: usize = 40;

/// rustfmt's time can double with each level of brackets. Deeper Rust stays as it is written.
const MAX_NESTING: usize = 16;

/// A comment that keeps rustfmt from joining rows, and so from dropping a comma or braces.
const KEEP_BREAK: &str = "//~";

/// Leaves out the `frozen` fragments, which are numbered through all the drafts.
pub fn lay_out(
    drafts: &mut [Draft<'_>],
    frozen: &HashSet<usize>,
    source: &Source,
    style: &Style,
) -> Result<(), Report> {
    let (mut input, mut jobs) = (Input::default(), Vec::new());
    let fragments = drafts.iter().enumerate().flat_map(|(chart, draft)| {
        draft.fragments.iter().map(move |fragment| (chart, &draft.sheet, fragment))
    });
    for (number, (chart, sheet, fragment)) in fragments.enumerate() {
        if frozen.contains(&number) || nesting(fragment, sheet) > MAX_NESTING {
            continue;
        }
        let columns = style.columns(sheet.margin) + fragment.indent;
        let most = style.max_width.saturating_sub(MIN_WIDTH) / style.tab;
        let levels = columns.div_ceil(style.tab).min(most).max(1);
        let sent = input.add(fragment, sheet, jobs.len(), levels);
        jobs.push((chart, sent, levels * style.tab, fragment.indent));
    }
    if jobs.is_empty() {
        return Ok(());
    }
    let arguments = ["--edition", &style.edition, "--color", "never", "--config", CONFIG];
    let output = RUSTFMT.try_run(&arguments, &style.folder, &input.text)?;
    // It also fails for rows that stay too long, but then it has done its work.
    if output.stdout.is_empty() {
        return Err(input
            .fault(&output.stderr, source)
            .unwrap_or_else(|| RUSTFMT.failure(&output)));
    }
    let mut rest = output.stdout.as_str();
    for (job, (chart, sent, from, to)) in jobs.into_iter().enumerate() {
        let Some((_, after)) = rest.split_once(&header(job)) else { continue };
        rest = after.trim_start().strip_prefix('{').unwrap_or(after);
        for (cell, gap) in align(&sent, rest, style).unwrap_or_default().into_iter().skip(1) {
            drafts[chart].sheet.cells[cell].gap = gap.moved(from, to);
        }
    }
    Ok(())
}

fn header(job: usize) -> String {
    format!("fn __hsm_{job}()")
}

fn nesting(fragment: &Fragment, sheet: &Sheet<'_>) -> usize {
    let depths = sheet.cells[fragment.cells.clone()].iter().scan(0, |depth, cell| {
        *depth += usize::from(matches!(cell.text, "(" | "[" | "{"));
        *depth -= usize::from(matches!(cell.text, ")" | "]" | "}"));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

#[derive(Default)]
struct Input {
    text: String,
    /// Where each cell starts in `text`, and its bytes in the file.
    cells: Vec<(usize, Range<usize>)>,
}

impl Input {
    /// Writes a function that holds the fragment, in enough modules to indent it by `levels`.
    fn add<'t>(
        &mut self,
        fragment: &Fragment,
        sheet: &Sheet<'t>,
        job: usize,
        levels: usize,
    ) -> Vec<Sent<'t>> {
        let (first, margin) = (*fragment.cells.start(), levels * sheet.style.tab);
        let (modules, before) = ("mod m {\n".repeat(levels - 1), &fragment.before);
        let _ = write!(self.text, "{modules}{} {{\n{:margin$}{before}", header(job), "");
        let mut sent = vec![Sent { text: before.clone().into(), cell: None }];
        for index in fragment.cells.clone() {
            let cell = &sheet.cells[index];
            let stand_in = fragment.stand_ins.binary_search_by_key(&index, |it| it.0).ok();
            let text = stand_in.map_or(cell.text.trim_end(), |it| fragment.stand_ins[it].1);
            match cell.gap.moved(fragment.indent, margin) {
                _ if text.is_empty() => {
                    self.text.push(' ');
                    continue;
                }
                _ if index == first => {}
                Gap::Break { indent, after_blank } => {
                    if must_keep_break(sheet, index) {
                        let _ = write!(self.text, " {KEEP_BREAK}");
                        sent.push(Sent { text: KEEP_BREAK.into(), cell: None });
                    }
                    let blank = if after_blank { "\n" } else { "" };
                    let _ = write!(self.text, "{blank}\n{:indent$}", "");
                }
                Gap::Spaces(count) => self.text += &" ".repeat(count),
                Gap::Soft(_) => self.text.push(' '),
            }
            self.cells.push((self.text.len(), cell.bytes.clone()));
            self.text += text;
            sent.push(Sent { text: text.into(), cell: Some(index) });
        }
        let _ = writeln!(self.text, "{}\n{}", fragment.after, "}\n".repeat(levels));
        sent
    }

    /// The first error in rustfmt's messages, at its place in the file.
    fn fault(&self, messages: &str, source: &Source) -> Option<Report> {
        let mut rows = messages.lines().skip_while(|row| !row.starts_with("error"));
        let (_, message) = rows.next()?.split_once(": ")?;
        let (row, column) = rows.next()?.split_once("<stdin>:")?.1.split_once(':')?;
        let (row, column) = (row.parse::<usize>().ok()?, column.parse::<usize>().ok()?);
        let above: usize = self.text.split_inclusive('\n').take(row - 1).map(str::len).sum();
        let offset = above + self.text[above..].char_indices().nth(column - 1)?.0;
        let cell = self.cells.partition_point(|(start, _)| *start <= offset).saturating_sub(1);
        let error = Report::error(format!("rustfmt cannot read this: {message}"));
        Some(error.at(source.place(self.cells.get(cell)?.1.clone())))
    }
}

/// Whether the row before `index` ends a list with a comma, or opens the block of an arm or a closure.
fn must_keep_break(sheet: &Sheet<'_>, index: usize) -> bool {
    let text = |back: usize| index.checked_sub(back).map_or("", |cell| sheet.cells[cell].text);
    matches!(
        [text(3), text(2), text(1), text(0)],
        [_, _, ",", ")" | "]" | "}" | ">"] | ["=", ">", "{", _] | [_, "|", "{", _]
    )
}
