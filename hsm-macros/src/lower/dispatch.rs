//! Offering an event: its kind and the active leaf pick a cell of the table, with one jump.

use super::active::{position, set_leaf};
use super::lifecycle::begin_if_new;
use super::passes::each_region;
use super::search::{Row, Search, Searches, Try};
use super::shorthand::*;
use crate::plan::{Numbering, add_positions};

/// Up to this many cells, the `match` lists the cells themselves and becomes one jump table. Beyond,
/// a table of arms is quicker to compile, and smaller.
const MAX_LISTED_CELLS: usize = 1024;

/// An ancestor's line is copied for each leaf only if its user code is this short, in tokens,
const MAX_COPIED_TOKENS: usize = 64;
/// through searches no longer than this,
const MAX_COPIED_SEARCH: usize = 4;
/// and only if the chart needs no more copies than this.
const MAX_COPIES: usize = 256;

/// Whether `handle` is just the table, in which a new machine has a row like any leaf.
pub fn handles_directly(plan: &Plan<'_>) -> bool {
    !plan.features.settles() && !plan.features.traces && !plan.features.starts_inline
}

/// The handlers' functions must be there already.
pub fn define(plan: &Plan<'_>, searches: &Searches, functions: &mut Vec<Function>) {
    for (index, search) in searches.searches.iter().enumerate() {
        function(
            functions,
            Func::Search(index),
            search_params(plan),
            Returns::Reply,
            try_all(plan, search),
        );
    }
    let copied = Copied::new(plan, searches);
    for function in functions.iter_mut() {
        match function.name {
            Func::Line(line) if copied.has(Try::Line(line)) => function.inlining = Inlining::Always,
            Func::Search(index) if copied.has(Try::Search(index)) => {
                function.inlining = Inlining::Always
            }
            _ => {}
        }
    }
    let mut body = table(plan, searches, &copied);
    if searches.columns.len() * plan.lanes.position_count(0) <= MAX_LISTED_CELLS {
        body.insert(0, if_then(IS_COMPACT, nested_switches(plan, searches)));
    }
    function(functions, Func::Offer, search_params(plan), Returns::Reply, body).inlining =
        Inlining::Always;
}

fn try_one(plan: &Plan<'_>, to_try: Try) -> Expr {
    match to_try {
        Try::Line(line) => call(Func::Line(line), search_params(plan)),
        Try::Search(index) => call(Func::Search(index), search_params(plan)),
    }
}

fn try_all(plan: &Plan<'_>, search: &Search) -> Block {
    let mut out = Block::new();
    match search {
        Search::InOrder(tries) => {
            // Each in a group: thousands of nested scopes overflow rustc's stack in a debug build.
            for &next in tries {
                let is_taken = apply("Reply::is_taken", Get(Local::Reply));
                out.push(Group(vec![
                    Let(Local::Reply, try_one(plan, next)),
                    return_if(is_taken, Get(Local::Reply)),
                ]));
            }
            out.push(return_value(UNHANDLED));
        }
        Search::Regions(parallel, tries) => {
            let mut asks = Vec::new();
            for &next in tries {
                asks.push(try_one(plan, next));
            }
            each_region(plan, *parallel, &asks, &mut out);
        }
        Search::ByLeaf(region, rows) => {
            let mut arms = Vec::new();
            for (to_try, positions) in rows {
                arms.push(Arm {
                    values: positions.clone(),
                    body: one(return_value(try_one(plan, *to_try))),
                });
            }
            out.push(Switch(position(plan, *region), arms, one(return_value(UNHANDLED))));
        }
    }
    out
}

/// Takes two jumps where the table takes one, but no room for the cells in which nothing happens.
fn nested_switches(plan: &Plan<'_>, searches: &Searches) -> Block {
    let (mut out, mut kinds) = (Block::new(), Vec::new());
    if handles_directly(plan) {
        out.push(begin_if_new(plan));
    }
    for (kind, column) in searches.columns.iter().enumerate() {
        let (mut arms, mut numbering) = (Vec::new(), Numbering::default());
        for row in column {
            let Some(to_try) = row.to_try else { continue };
            let (index, is_new) = numbering.number(one(to_try.key()));
            if is_new {
                let body = one(return_value(try_one(plan, to_try)));
                arms.push(Arm { values: Vec::new(), body });
            }
            add_positions(&mut arms[index].values, &row.positions);
        }
        if !arms.is_empty() {
            kinds.push(arm_for(kind, one(Switch(position(plan, ROOT), arms, Block::new()))));
        }
    }
    out.push(Switch(EventKind, kinds, Block::new()));
    out.push(return_value(UNHANDLED));
    out
}

fn table(plan: &Plan<'_>, searches: &Searches, copied: &Copied) -> Block {
    let mut table = Table::default();
    for column in &searches.columns {
        for &idle in plan.lanes.idle(0) {
            let begin = apply("Reply::staying", call(Func::BeginAndHandle, &[Local::Event]));
            match idle {
                Idle::Vacant if handles_directly(plan) => table.add(1, one(0), interrupted(plan)),
                Idle::New if handles_directly(plan) => {
                    table.add(1, one(1), one(return_value(begin)))
                }
                // `handle` has seen to the others, unless it is just this table.
                _ => table.add(1, Vec::new(), one(return_value(UNHANDLED))),
            }
        }
        for row in column {
            let Some(to_try) = row.to_try else {
                table.add(row.positions.len(), Vec::new(), one(return_value(UNHANDLED)));
                continue;
            };
            let (mut key, mut body) = (vec![to_try.key(), 0], Block::new());
            if let Some(leaf) = copied.known_leaf(row) {
                // Storing what the lane already holds tells the optimiser which exits follow.
                body.push(set_leaf(plan, leaf));
                key[1] = leaf.0;
            }
            body.push(return_value(try_one(plan, to_try)));
            table.add(row.positions.len(), key, body);
        }
    }
    let column = binary(EventKind, Operator::Times, Number(plan.lanes.position_count(0)));
    one(table.switch(binary(column, Operator::Plus, position(plan, ROOT))))
}

#[derive(Default)]
struct Table {
    /// For each cell, its arm.
    cells: Vec<usize>,
    arms: Vec<Arm>,
    numbering: Numbering,
}

impl Table {
    /// Adds cells. Those with the same key share an arm.
    fn add(&mut self, count: usize, key: Vec<usize>, body: Block) {
        let (index, is_new) = self.numbering.number(key);
        if is_new {
            self.arms.push(Arm { values: Vec::new(), body });
        }
        for _ in 0..count {
            self.cells.push(index);
        }
    }

    fn switch(mut self, mut cell: Expr) -> Stmt {
        if self.cells.len() <= MAX_LISTED_CELLS {
            // One by one, since rustc turns a range into comparisons.
            for (cell, &arm) in self.cells.iter().enumerate() {
                self.arms[arm].values.push(cell..cell + 1);
            }
        } else {
            for arm in 0..self.arms.len() {
                self.arms[arm].values.push(arm..arm + 1);
            }
            cell = index(Numbers(self.cells), cell);
        }
        // With every cell listed the optimiser sees that the last arm is dead, and checks no bound.
        Switch(cell, self.arms, one(return_value(Runtime("impossible", Vec::new()))))
    }
}

/// By `Try::key`: the short lines whose exits depend on the leaf, and the searches that lead to them.
/// Each cell that knows its leaf gets a copy, whose exits then need no second jump.
struct Copied(Vec<bool>);

impl Copied {
    fn new(plan: &Plan<'_>, searches: &Searches) -> Self {
        let mut copied = Self(vec![false; 2 * plan.chart.lines.len().max(searches.searches.len())]);
        for line in &plan.chart.lines {
            copied.0[Try::Line(line.id).key()] = is_worth_copying(plan, line);
        }
        for (index, search) in searches.searches.iter().enumerate() {
            if let Search::InOrder(tries) = search {
                copied.0[Try::Search(index).key()] =
                    tries.len() <= MAX_COPIED_SEARCH && tries.iter().any(|&next| copied.has(next));
            }
        }
        let mut copies = 0;
        for column in &searches.columns {
            for row in column {
                copies += usize::from(copied.known_leaf(row).is_some());
            }
        }
        if copies > MAX_COPIES { Self(vec![false; copied.0.len()]) } else { copied }
    }

    fn has(&self, to_try: Try) -> bool {
        self.0[to_try.key()]
    }

    fn known_leaf(&self, row: &Row) -> Option<StateId> {
        if self.has(row.to_try?) { row.leaf } else { None }
    }
}

fn is_worth_copying(plan: &Plan<'_>, line: &Line) -> bool {
    let mut tokens = line.action().map_or(0, |action| action.token_count);
    for code in &line.deciding_code() {
        tokens += code.token_count;
    }
    let leaf_decides =
        plan.effects.on_exit_below[line.state] && plan.chart.parallel_nesting(line.state) == 0;
    line.event_pattern().is_some()
        && !line.goals.is_empty()
        && leaf_decides
        && tokens <= MAX_COPIED_TOKENS
}
