//! The rule that the states and tags which lines name exist.

use crate::diagnostics::Diagnostics;
use crate::model::{Chart, IsIn, Lost, Name, Stacking};
use crate::words::{closest, starts_lowercase};

/// Looking for a near name reads them all, so a flood of unknown ones must not each look.
const MAX_SUGGESTIONS: usize = 100;

pub fn named_states_exist(chart: &Chart, diagnostics: &mut Diagnostics) {
    if chart.lost == Lost::Interface {
        return;
    }
    let mut known = Vec::new();
    for state in &chart.states {
        known.push(state.name.text.as_str());
    }
    for tag in &chart.tags {
        known.push(tag.name.text.as_str());
    }
    let (states, tags) = known.split_at(chart.states.len());
    let mut count = 0;
    let mut suggest = |name: &str, among| {
        count += 1;
        if count > MAX_SUGGESTIONS {
            return None;
        }
        in_a_host(chart, name).or_else(|| closest(name, among))
    };
    for line in &chart.lines {
        for goal in &line.goals {
            if goal.stacking == Stacking::Pop {
                continue;
            }
            for place in &goal.places {
                let name = &place.name;
                if chart.find(&name.text).is_none() && !may_lie_in_inner_part(chart, name) {
                    refuse_target(chart, name, suggest(&name.text, states), diagnostics);
                }
            }
        }
        for code in line.deciding_code() {
            for asked in &code.is_in {
                let is_state = !asked.must_be_tag && chart.find(&asked.name).is_some();
                if !is_state && !chart.is_part && chart.find_tag(&asked.name).is_none() {
                    let meant = suggest(&asked.name, if asked.must_be_tag { tags } else { &known });
                    refuse_question(chart, asked, meant, diagnostics);
                }
            }
        }
    }
}

/// A state of a part, which is so named in the part's own text.
fn in_a_host<'c>(chart: &'c Chart, name: &str) -> Option<&'c str> {
    for host in &chart.states {
        if let (Some(_), Some(state)) = (&host.part, chart.find(&format!("{}{name}", host.name))) {
            return Some(&chart[state].name.text);
        }
    }
    None
}

fn may_lie_in_inner_part(chart: &Chart, name: &Name) -> bool {
    chart.is_part
        && chart
            .states
            .iter()
            .any(|host| host.part.is_some() && name.text.starts_with(&host.name.text))
}

fn refuse_target(chart: &Chart, name: &Name, meant: Option<&str>, diagnostics: &mut Diagnostics) {
    if chart.find_tag(&name.text).is_some() {
        diagnostics
            .error(&name.at, &format!("`{name}` is a tag, and a line must lead to a state"))
            .help("name one of the states that have this tag");
    } else if chart.is_part && meant.is_none() {
        diagnostics
            .error(&name.at, &format!("there is no state named `{name}` in this part"))
            .help(
                "a part names only its own states; it reports back by a `final` child or `raise!`",
            )
            .help_in_file("a part names only its own states; it reports back by a final child");
    } else {
        refuse_unknown(name, meant, diagnostics);
    }
}

fn refuse_question(
    chart: &Chart,
    asked: &IsIn,
    meant: Option<&str>,
    diagnostics: &mut Diagnostics,
) {
    let name = &asked.written;
    let message = if asked.must_be_tag {
        format!("`{name}` is no state of this part, and no state has such a tag")
    } else if chart.tags.is_empty() {
        return refuse_unknown(name, meant, diagnostics);
    } else {
        format!("there is no state or tag named `{name}`")
    };
    diagnostics.error(&name.at, &message).help(&match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if asked.must_be_tag && chart.find(&name.text).is_some() => {
            "a part sees the machine's states only by their tags".to_owned()
        }
        None => format!("write `tag {name};` in a state, or name another"),
    });
}

fn refuse_unknown(name: &Name, meant: Option<&str>, diagnostics: &mut Diagnostics) {
    if matches!(meant, Some(meant) if starts_lowercase(meant) && meant.eq_ignore_ascii_case(&name.text))
    {
        // The state's own name is the fault, and has been reported.
        return;
    }
    let error = diagnostics.error(&name.at, &format!("there is no state named `{name}`"));
    match meant {
        Some(meant) => error.help(&format!("did you mean `{meant}`?")),
        None if starts_lowercase(&name.text) => error
            .help("a state's name starts with a capital letter; code goes in a block, `{ .. }`")
            .help_in_file("a state's name starts with a capital letter"),
        None => {
            error.help(&format!("declare it with `state {name};`, or name another")).help_in_file(
                &format!(r#"add {{ "name": "{name}" }} to some "children", or name another"#),
            )
        }
    };
}
