//! Breaks the lines that do not fit on a row.

use std::ops::RangeInclusive;

use super::draft::{Line, Piece};
use super::sheet::{Gap, SPACE, Sheet};

pub fn break_lines(lines: &[Line], sheet: &mut Sheet<'_>) {
    for line in lines {
        break_line(line, sheet);
    }
}

/// Undoes those of rustfmt's breaks that the author's short blocks can do without.
pub fn rejoin_blocks(lines: &[Line], sheet: &mut Sheet<'_>) {
    for line in lines {
        for piece in &line.pieces {
            match piece {
                Piece::Clause(_) => {}
                Piece::Braces { lines: Some(lines), .. } => rejoin_blocks(lines, sheet),
                Piece::Braces { cells, lines: None } => {
                    for cell in cells.clone() {
                        rejoin_if(cell, sheet);
                    }
                    soften(cells.clone(), line.indent + sheet.style.tab, sheet);
                }
            }
        }
    }
}

/// An `if` that was written on one row stays there, if each branch has one statement.
fn rejoin_if(first: usize, sheet: &mut Sheet<'_>) {
    let (Gap::Break { indent, .. }, "if") = (sheet.cells[first].gap, sheet.cells[first].text)
    else {
        return;
    };
    let mut joined = Vec::new();
    for cell in first + 1..sheet.cells.len() {
        let Gap::Break { indent: inner, .. } = sheet.cells[cell].gap else { continue };
        if sheet.cells[cell - 1].text == "{" || (sheet.cells[cell].text == "}" && inner >= indent) {
            joined.push((cell, sheet.cells[cell].gap));
        } else if inner > indent {
            return;
        } else {
            let statement = first..=sheet.before(cell);
            if sheet.was_on_one_row(first..=cell - 1) {
                joined.iter().for_each(|&(cell, _)| sheet.cells[cell].gap = SPACE);
                if !sheet.fits(statement) {
                    joined.iter().for_each(|&(cell, gap)| sheet.cells[cell].gap = gap);
                }
            }
            return;
        }
    }
}

/// A block that was written on one row may stay there, if none of its statements takes more.
fn soften(block: RangeInclusive<usize>, inner: usize, sheet: &mut Sheet<'_>) {
    let inside = &sheet.cells[block.start() + 1..*block.end()];
    let is_flat = inside.iter().all(|cell| match cell.gap {
        Gap::Break { indent, .. } => indent == inner && !matches!(cell.text, "}" | ")" | "]" | "."),
        _ => true,
    });
    if is_flat && sheet.was_on_one_row(block.clone()) {
        for cell in &mut sheet.cells[block][1..] {
            if let Gap::Break { indent, .. } = cell.gap {
                cell.gap = Gap::Soft(indent);
            }
        }
    }
}

fn break_line(line: &Line, sheet: &mut Sheet<'_>) {
    let wrapped = line.indent + sheet.style.tab;
    let mut previous = None;
    for (index, piece) in line.pieces.iter().enumerate() {
        let last = match line.pieces.get(index + 1) {
            Some(Piece::Clause(next)) => sheet.before(*next),
            Some(Piece::Braces { cells, .. }) => *cells.start(),
            None => line.last,
        };
        match piece {
            Piece::Clause(first) => {
                let (first, before) = (*first, sheet.before(*first));
                // After a clause of several rows, it would seem to belong to the last of them.
                let is_hidden = previous.replace(first).is_some_and(|previous| {
                    !sheet.is_on_one_row(previous..=before) && sheet.indent_at(before) > line.indent
                });
                let starts_row = (before + 1..=first).any(|it| sheet.cells[it].gap.is_break());
                if index > 0
                    && !starts_row
                    && (is_hidden || !stay(first..=last, line.indent, sheet))
                {
                    sheet.cells[first].gap = Gap::row(wrapped);
                }
            }
            Piece::Braces { cells, lines } => {
                if cells.start() + 1 < *cells.end() && !sheet.fits(*cells.start()..=last) {
                    open_up(cells.clone(), line.indent, sheet);
                    break_lines(lines.as_deref().unwrap_or_default(), sheet);
                }
            }
        }
    }
}

/// Whether a clause can start where it is. One that takes several rows can if it ends as `Goal(..)` does,
/// with its closing bracket under its start; those rows then move left.
fn stay(clause: RangeInclusive<usize>, indent: usize, sheet: &mut Sheet<'_>) -> bool {
    let (first, last, wrapped) = (*clause.start(), *clause.end(), indent + sheet.style.tab);
    let own_last = if sheet.cells[last].text == "{" { sheet.before(last) } else { last };
    let Some(second_row) = (first + 1..=own_last).find(|&it| sheet.cells[it].gap.is_break()) else {
        return sheet.fits(first..=own_last) && sheet.fits(last..=last);
    };
    let last_row = (second_row..=own_last).rfind(|&it| sheet.cells[it].gap.is_break());
    let hangs = last_row.is_some_and(|it| {
        sheet.cells[it].gap == Gap::row(wrapped) && matches!(sheet.cells[it].text, ")" | "]" | "}")
    });
    let stays = hangs && sheet.indent_at(first) == indent && sheet.fits(first..=second_row - 1);
    if stays {
        for cell in &mut sheet.cells[second_row..=own_last] {
            cell.gap = cell.gap.moved(wrapped, indent);
        }
    }
    stays
}

/// Gives each line or statement in the braces a row.
fn open_up(braces: RangeInclusive<usize>, indent: usize, sheet: &mut Sheet<'_>) {
    let (open, close, inner) = (*braces.start(), *braces.end(), indent + sheet.style.tab);
    // As in rustfmt's style, the brace parts a head of several rows from what it holds.
    if sheet.indent_at(open) > indent {
        sheet.cells[open].gap = Gap::row(indent);
    }
    for cell in &mut sheet.cells[open + 1..close] {
        if cell.gap == Gap::Soft(inner) && cell.text != "}" {
            cell.gap = Gap::row(inner);
        }
    }
    sheet.cells[close].gap = Gap::row(indent);
}
