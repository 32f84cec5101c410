//! `CHART`: the packed states and lines, and which of the lines are in this build.

use hsm_chart::packed::pack;
use proc_macro2::{Literal, TokenStream};

use super::attrs::is_enabled;
use super::interface::Interface;
use super::tokens::number;

pub fn chart_data(interface: &Interface<'_>) -> TokenStream {
    let (chart, mut switches) = (interface.chart, TokenStream::new());
    for state in &chart.states {
        for line in chart.lines_of(state.id) {
            if line.attrs.is_conditional() {
                let (id, is_enabled) = (number(line.id.0), is_enabled(interface, &line.attrs));
                switches.extend(code!((#id, #is_enabled),));
            }
        }
    }
    let ((text, tables), mut bytes) = (pack(chart), TokenStream::new());
    for table in &tables {
        let table = Literal::byte_string(table);
        bytes.extend(code!(#table,));
    }
    code!(__hsm::chart(#text, [#bytes], &[#switches]))
}
