//! What `handle_all` needs of a chart. The loop itself is in `hsm-core`, whose `Forecast` says what the
//! cells hold, and is compiled only where it is called.

use super::search::Row;
use super::shorthand::*;
use super::steps::step;
use crate::plan::Columns;

/// A cell must fit a byte, and the table the processor's first cache.
const MAX_LEAVES: usize = 128;
const MAX_CELLS: usize = 8192;
/// Among this few `on` lines, the processor mostly guesses the next that has code.
const MAX_GUESSED_LINES: usize = 8;
/// The shortest slice for which a forecast pays,
const FEWEST_EVENTS: usize = 32;
/// and the shortest beside which one that is made in vain costs little.
const FEWEST_AT_A_RISK: usize = 1024;

/// What one kind of event does at one leaf. Leaves are counted from zero.
struct Cell {
    leaf: usize,
    next: usize,
    has_code: bool,
    is_guess: bool,
}

pub fn define(plan: &Plan<'_>, columns: &[Vec<Row>], functions: &mut Vec<Function>) {
    let (features, leaves) = (&plan.features, plan.lanes.leaves[0].len());
    // In these charts, something can follow from any step.
    let always_has_code = features.traces || features.has_settle_pass || plan.chart.keeps_events();
    if always_has_code || leaves > MAX_LEAVES || leaves * columns.len() > MAX_CELLS {
        return;
    }
    let cells = cells(plan, columns);
    if !pays(plan, &cells) {
        return;
    }
    let Some((forecast, column)) = pack(plan, &cells, leaves) else { return };
    let mut arms = Vec::new();
    for position in plan.lanes.range[ROOT].clone() {
        arms.push(arm_for(position, one(Set(Lane(0), LaneAt(0, position)))));
    }
    // With no arm that does nothing, the optimiser makes one store of them all.
    let last = arms.pop().map_or(Block::new(), |arm| arm.body);
    let mut method = |name, body| {
        _ = function(functions, Func::Method(name), &[], Returns::AsDeclared, one(body))
    };
    method(Method::Forecast, return_value(forecast));
    method(Method::Column, return_value(column));
    method(Method::SetPosition, Switch(Get(Local::Position), arms, last));
}

fn cells(plan: &Plan<'_>, columns: &[Vec<Row>]) -> Vec<Cell> {
    let (mut cells, first) = (Vec::new(), plan.lanes.range[ROOT].start);
    for column in columns {
        for row in column {
            for position in row.positions.clone() {
                let step = step(plan, row, position);
                let (leaf, next) = (position - first, step.next - first);
                // The loop must stop there.
                let ends = ends_machine(plan, next);
                cells.push(Cell {
                    leaf,
                    next,
                    has_code: step.outcome.is_none() || ends,
                    is_guess: step.is_guess,
                });
            }
        }
    }
    cells
}

fn ends_machine(plan: &Plan<'_>, leaf: usize) -> bool {
    plan.chart.ends_machine(plan.lanes.leaves[0][leaf])
}

/// A forecast saves the processor from guessing at steps without code. If none of those is a transition, it
/// is left to guess among the lines just as often.
fn pays(plan: &Plan<'_>, cells: &[Cell]) -> bool {
    let mut lines = 0;
    for line in &plan.chart.lines {
        lines += usize::from(line.event_pattern().is_some());
    }
    cells
        .iter()
        .any(|cell| !cell.has_code && (cell.next != cell.leaf || lines <= MAX_GUESSED_LINES))
}

/// Returns the quickest form of forecast that has room for the leaves, if that pays, and an event's column in it.
fn pack(plan: &Plan<'_>, cells: &[Cell], leaves: usize) -> Option<(Expr, Expr)> {
    // A wrong guess wastes the rest of its block, and code that stays in its leaf may run at every step.
    let is_risky = |cell: &Cell| {
        cell.is_guess || (cell.has_code && cell.next == cell.leaf && !ends_machine(plan, cell.leaf))
    };
    let fewest = Number(if cells.iter().any(is_risky) { FEWEST_AT_A_RISK } else { FEWEST_EVENTS });
    let has_marks = cells.iter().any(|cell| cell.has_code);
    let width = |mark_bit| mark_bit + usize::from(has_marks);
    let (form, mark_bit, scale) = if leaves * width(6) <= 64 {
        ("Forecast::offsets", 6, width(6))
    } else if leaves * width(4) <= 64 {
        ("Forecast::numbers", 4, 1)
    } else if !has_marks || cells.iter().any(|cell| cell.is_guess) {
        // A table of bytes gains only on a loop that branches, and only if its guesses hold.
        return None;
    } else {
        let mut bytes = Vec::new();
        for cell in cells {
            bytes.push(cell.next | (usize::from(cell.has_code) << 7));
        }
        return Some((
            Runtime("Forecast::bytes", vec![Numbers(bytes), Number(leaves), fewest]),
            EventKind,
        ));
    };
    let (mut rows, mut column) = (vec![0; cells.len() / leaves], EventKind);
    for (index, cell) in cells.iter().enumerate() {
        let value = (cell.next * scale) | (usize::from(cell.has_code) << mark_bit);
        rows[index / leaves] |= (value as u64) << (cell.leaf * width(mark_bit));
    }
    // A row for each byte saves looking up its kind.
    if let Columns::Bytes(kinds) = &plan.kinds.columns {
        let of_kind = std::mem::take(&mut rows);
        for &kind in kinds {
            rows.push(of_kind[kind]);
        }
        column = as_number(Deref(Box::new(Get(Local::Event))));
    }
    Some((Runtime(form, vec![borrow(Rows(rows)), Bool(has_marks), fewest]), column))
}
