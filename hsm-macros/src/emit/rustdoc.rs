//! What the machine's page in rustdoc says after the user's own words.

use hsm_chart::diagnostics::call_of;
use hsm_chart::model::{Chart, Kind, ROOT};
use proc_macro2::TokenStream;

use super::interface::Interface;

/// The outline stays text: each of its rows starts with a word or an attribute, so none can close the
/// fence. All is indented as `///` lines are, since rustdoc strips only what all lines have in common.
pub fn machine_docs(interface: &Interface<'_>) -> TokenStream {
    let (module, outline) = (&interface.module, outline(interface.chart));
    let doc = format!(
        " A state machine whose states are in the module `{module}`:\n \n ```text\n{outline} ```"
    );
    code!(#[doc = ""] #[doc = #doc])
}

pub fn part_docs(part: &Chart) -> TokenStream {
    let (name, outline, mut params) = (&part[ROOT].name, outline(part), Vec::new());
    for param in part.params(ROOT) {
        params.push(param.name.text.as_str());
    }
    let call = call_of(&name.text, &params);
    let doc = format!(
        " A part of a state machine, used as `state Name = {call};`:\n \n ```text\n{outline} ```"
    );
    code!(#[doc = ""] #[doc = #doc])
}

/// The states, each with its lines of every build.
fn outline(chart: &Chart) -> String {
    let mut outline = String::new();
    let mut add_row = |depth: usize, row: &str| {
        outline += &format!("{:1$}", "", 2 * depth + 1);
        for letter in row.chars() {
            outline.push(if letter.is_whitespace() || letter.is_control() { ' ' } else { letter });
        }
        outline.push('\n');
    };
    for state in &chart.states {
        let keyword = match state.kind {
            _ if state.id == ROOT && chart.is_part => "part",
            _ if state.id == ROOT => "machine",
            Kind::Leaf | Kind::Composite => "state",
            Kind::Parallel => "parallel",
            Kind::Final => "final",
        };
        let part = state.part.as_ref().map_or(String::new(), |part| format!(" = {part}"));
        add_row(state.depth(), &format!("{keyword} {}{part}", state.name));
        if let Some(tags) = state.tag_line() {
            add_row(state.depth() + 1, &tags);
        }
        if let Some(note) = state.note() {
            add_row(state.depth() + 1, &note);
        }
        for line in chart.lines_of(state.id) {
            for predicate in &line.attrs.cfg {
                add_row(state.depth() + 1, &format!("#[cfg({predicate})]"));
            }
            let (head, rest) = line.summary();
            add_row(state.depth() + 1, &(head + &rest));
        }
    }
    outline
}

#[cfg(test)]
mod tests {
    use crate::tests::valid_chart;

    #[test]
    fn outline_shows_stacks_choices_cooldowns_and_buffers() {
        let body = "
            event u8;
            initial A;
            state A { on 0 => push B; on 1 => buffer 0.5; every 1.0 => best { f() => A, 2 => B }; }
            state B { cooldown 3.0; when g() for 1.0 => pop; }";
        let expected = " machine Root
   initial A
   state A
     on 0 => push B
     on 1 => buffer 0.5
     every 1.0 => best { f() => A, 2 => B }
   state B
     cooldown 3.0
     when g() for 1.0 => pop
";
        assert_eq!(super::outline(&valid_chart(body)), expected);
    }

    #[test]
    fn outline_has_a_row_for_each_state_and_line() {
        let body = r#"
            event u8;
            initial A if ready();
            initial B;
            state A { tag X, Y; #[cfg(feature = "x")] on "a
            b" => defer; update(dt) { goto!(B) } }
            parallel B { on _ => {} state C { after 1.0 => D do {} } }
            final D;"#;
        let expected = r#" machine Root
   initial A if ready()
   initial B
   state A
     tag X, Y
     #[cfg(feature = "x")]
     on "a             b" => defer
     update(dt) { .. goto!(B) .. }
   parallel B
     on _ => { .. }
     state C
       after 1.0 => D
   final D
"#;
        assert_eq!(super::outline(&valid_chart(body)), expected);
    }
}
