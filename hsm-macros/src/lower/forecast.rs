//! What `handle_all` needs of a chart. The loop itself is in `hsm-core`, and is compiled only where it is
//! called.

use super::search::Row;
use super::shorthand::*;
use super::steps::step;
use crate::plan::Columns;

/// A leaf must fit a byte, and the table the processor's first cache.
const MAX_LEAVES: usize = 256;
const MAX_CELLS: usize = 8192;
/// Among this few `on` lines, the processor mostly guesses the next that has code.
const MAX_GUESSED_LINES: usize = 8;

/// The steps of each kind of event, and within that of each leaf.
#[derive(Default)]
struct Cells {
    /// Leaves, counted from zero.
    next: Vec<usize>,
    /// One for a step that has code, and otherwise zero.
    code: Vec<usize>,
    moves_without_code: bool,
}

pub fn define(plan: &Plan<'_>, columns: &[Vec<Row>], functions: &mut Vec<Function>) {
    let (features, leaves) = (&plan.features, plan.lanes.leaves[0].len());
    // In these charts, something can follow from any step.
    let always_has_code = features.traces || features.has_settle_pass || plan.chart.keeps_events();
    if always_has_code || leaves > MAX_LEAVES || leaves * columns.len() > MAX_CELLS {
        return;
    }
    let Cells { next, mut code, moves_without_code } = cells(plan, columns);
    let lines = plan.chart.lines.iter().filter(|line| line.event_pattern().is_some()).count();
    // With no transition to skip, the processor would have to guess among the lines just as often.
    if !code.contains(&0) || (!moves_without_code && lines > MAX_GUESSED_LINES) {
        return;
    } else if !code.contains(&1) {
        code.clear();
    }
    let (mut column, mut kinds) = (EventKind, Vec::new());
    match &plan.kinds.columns {
        // A row for each byte saves looking up its kind.
        Columns::Bytes(of_byte) if leaves <= 16 => {
            (column, kinds) = (as_number(Deref(Box::new(Get(Local::Event)))), of_byte.clone());
        }
        _ => kinds.extend(0..columns.len()),
    }
    let packed = |cells, bits, scale| borrow(Rows(rows(cells, &kinds, leaves, bits, scale)));
    let forecast = match leaves {
        0..=10 => Runtime("Forecast::six_bits", vec![packed(&next, 6, 6), packed(&code, 6, 1)]),
        11..=16 => Runtime("Forecast::four_bits", vec![packed(&next, 4, 1), packed(&code, 4, 1)]),
        _ => Runtime("Forecast::bytes", vec![Numbers(next), Numbers(code), Number(leaves)]),
    };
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

fn cells(plan: &Plan<'_>, columns: &[Vec<Row>]) -> Cells {
    let (mut cells, first) = (Cells::default(), plan.lanes.range[ROOT].start);
    for column in columns {
        for row in column {
            for position in row.positions.clone() {
                let step = step(plan, row, position);
                // The loop must stop there.
                let ends = plan.chart.ends_machine(plan.lanes.leaves[0][step.next - first]);
                cells.moves_without_code |= step.outcome.is_some() && step.next != position;
                cells.next.push(step.next - first);
                cells.code.push(usize::from(step.outcome.is_none() || ends));
            }
        }
    }
    cells
}

/// Packs the cells of each of these kinds into a number, each multiplied by `scale`.
fn rows(cells: &[usize], kinds: &[usize], leaves: usize, bits: usize, scale: usize) -> Vec<u64> {
    let mut rows = Vec::new();
    for &kind in if cells.is_empty() { &[] } else { kinds } {
        let mut row = 0;
        for leaf in 0..leaves {
            row |= ((cells[kind * leaves + leaf] * scale) as u64) << (leaf * bits);
        }
        rows.push(row);
    }
    rows
}
