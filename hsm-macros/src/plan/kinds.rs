//! Sorts events into kinds: the columns of the dispatch table.

use std::collections::HashMap;

use hsm_chart::model::{Alternative, Chart, Cover, Line, LineId, Matches};

use super::numbering::Numbering;

/// A table may have this many cells for each state and line, so that code grows in line with the chart.
const CELLS_PER_ITEM: usize = 64;

pub struct EventKinds {
    pub columns: Columns,
    /// For each kind, the lines that can take it, each with how much of it the pattern covers.
    pub takers: Vec<Vec<(LineId, Cover)>>,
    /// For each line, whether it must test its pattern when the table has led to it.
    pub tests_pattern: Vec<bool>,
}

pub enum Columns {
    /// All events are alike, and each line tests its own pattern.
    One,
    /// A kind for each variant that a line names, listing the lines and alternatives that name it; and
    /// a last kind for all other events.
    Variants(Vec<Vec<(LineId, usize)>>),
    /// The kind of each value of a `u8` event.
    Bytes(Vec<usize>),
}

impl EventKinds {
    pub fn new(chart: &Chart) -> Self {
        let mut by_name = HashMap::new();
        let (columns, count) = choose_columns(chart, &mut by_name);
        let mut takers = vec![Vec::new(); count];
        let mut tests_pattern = Vec::new();
        for line in &chart.lines {
            // A pattern that says more than its kinds do is also there for rustc to check.
            let mut tests = line.is_catch()
                || matches!(&line.pattern, Some(pattern) if !pattern.bindings.is_empty());
            let mut kinds = Vec::new();
            for Alternative { matches, cover } in alternatives(line) {
                tests |= *cover < Cover::All;
                let mut add = |kind: usize, cover| {
                    add_taker(&mut takers[kind], line.id, cover);
                    kinds.push(kind);
                };
                match (&columns, matches) {
                    (Columns::Variants(_), Matches::Variant(name)) => {
                        add(by_name[name.as_str()], *cover);
                    }
                    (Columns::Bytes(of_byte), &Matches::Bytes(low, high)) => {
                        for &kind in &of_byte[usize::from(low)..usize::from(high) + 1] {
                            add(kind, *cover);
                        }
                    }
                    _ => {
                        for kind in 0..count {
                            add(
                                kind,
                                if let Matches::Any = matches { *cover } else { Cover::Part },
                            );
                        }
                    }
                }
            }
            for &kind in &kinds {
                tests |= matches!(takers[kind].last(), Some(&(_, cover)) if cover < Cover::All);
            }
            tests_pattern.push(tests);
        }
        Self { columns, takers, tests_pattern }
    }
}

fn alternatives(line: &Line) -> &[Alternative] {
    line.event_pattern().map_or(&[], |pattern| &pattern.alternatives)
}

fn add_taker(takers: &mut Vec<(LineId, Cover)>, line: LineId, cover: Cover) {
    match takers.last_mut() {
        Some(last) if last.0 == line => last.1 = last.1.max(cover),
        _ => takers.push((line, cover)),
    }
}

/// Also returns how many kinds there are, and notes the kind of each variant.
fn choose_columns(chart: &Chart, by_name: &mut HashMap<String, usize>) -> (Columns, usize) {
    let (mut variants, mut ranges, mut others) = (Vec::new(), Vec::new(), 0);
    for line in &chart.lines {
        for (index, alternative) in alternatives(line).iter().enumerate() {
            match &alternative.matches {
                Matches::Variant(name) => {
                    if !by_name.contains_key(name.as_str()) {
                        by_name.insert(name.clone(), variants.len());
                        variants.push(Vec::new());
                    }
                    variants[by_name[name.as_str()]].push((line.id, index));
                }
                &Matches::Bytes(low, high) => ranges.push(usize::from(low)..usize::from(high) + 1),
                Matches::Any | Matches::Unknown => others += 1,
            }
        }
    }
    let (mut columns, mut count) = (Columns::One, 1);
    if !variants.is_empty() {
        (count, columns) = (variants.len() + 1, Columns::Variants(variants));
    } else if !ranges.is_empty() {
        // Bytes are of one kind if the same ranges hold them.
        let (mut numbering, mut of_byte) = (Numbering::default(), Vec::new());
        for byte in 0..256 {
            let mut key = Vec::new();
            for range in &ranges {
                key.push(usize::from(range.start <= byte && byte < range.end));
            }
            let (kind, _) = numbering.number(key);
            of_byte.push(kind);
            count = count.max(kind + 1);
        }
        columns = Columns::Bytes(of_byte);
    }
    let cells = (chart.states.len() + others) * count;
    let is_too_large = cells > CELLS_PER_ITEM * (chart.states.len() + chart.lines.len());
    // A line may turn the event into another variant, and pass it on.
    let may_change = chart.settings.is_event_mut
        && chart
            .lines
            .iter()
            .any(|line| matches!(line.event_pattern(), Some(pattern) if pattern.may_bind_whole()));
    if is_too_large || may_change { (Columns::One, 1) } else { (columns, count) }
}

#[cfg(test)]
mod tests {
    use super::EventKinds;
    use crate::tests::valid_chart;

    #[test]
    fn the_table_never_grows_as_states_times_events() {
        let count = |states: usize| {
            let states: String =
                (0..states).map(|n| format!("state S{n} {{ on E{n} => S0; }}")).collect();
            EventKinds::new(&valid_chart(&format!("event E; initial S0; {states}"))).takers.len()
        };
        assert_eq!((count(50), count(500)), (51, 1));
    }
}
