//! Rules about the names that a chart declares.

use std::collections::HashMap;

use crate::diagnostics::Diagnostics;
use crate::model::{Chart, Kind, Lost, ROOT, usable_as_module};
use crate::words::starts_lowercase;

pub fn states_are_capitalised(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        let (name, mut letters) = (&state.name, state.name.text.chars());
        if let (true, Some(first)) = (starts_lowercase(&name.text), letters.next()) {
            let message = format!(
                "`{name}` starts with a lowercase letter, as only the language's own words do"
            );
            let help = format!("name it `{}{}`", first.to_uppercase(), letters.as_str());
            diagnostics.error(&name.at, &message).help(&help);
        } else if name.text == "ALL" {
            diagnostics
                .error(&name.at, "`ALL` is taken by `State::ALL`, the list of all states")
                .help("name it `All`");
        }
    }
}

pub fn states_are_unique(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        let first = chart.find(&state.name.text).unwrap_or(state.id);
        let note = match first {
            _ if first == state.id => continue,
            ROOT if chart.is_part => "the part has this name, which stands for its host",
            ROOT => "the machine is the root state, and has this name",
            _ => "the first one is here",
        };
        diagnostics
            .error(&state.name.at, &format!("there are two states named `{}`", state.name))
            .help("rename one; names are unique in the whole machine")
            .note(&chart[first].name.at, note);
    }
}

pub fn data_is_unique(chart: &Chart, diagnostics: &mut Diagnostics) {
    let mut latest: HashMap<String, usize> = HashMap::new();
    for field in &chart.fields {
        let name = &field.name;
        let key = format!("{} {name}", field.origin.0);
        let namesake = latest.get(key.as_str()).map(|&index| &chart.fields[index]);
        let (earlier, what) = match (&chart.origins[field.origin].context, namesake) {
            (Some(context), _) if context.text == name.text => (context, "the context".to_owned()),
            (_, Some(earlier)) if chart[earlier.state].holds(field.state) => {
                (&earlier.name, format!("data of `{}`", chart[earlier.state].name))
            }
            _ => {
                latest.insert(key, field.id.0);
                continue;
            }
        };
        diagnostics
            .error(&name.at, &format!("`{name}` is already the name of {what}"))
            .help("rename one; code in this state sees both")
            .note(&earlier.at, "the first one is here");
    }
}

pub fn module_is_usable(chart: &Chart, diagnostics: &mut Diagnostics) {
    let (machine, default) = (&chart[ROOT].name, chart.default_module());
    match &chart.settings.module {
        Some(module) if module.text == machine.text => {
            diagnostics
                .error(&module.at, "the module cannot have the machine's own name")
                .help("choose another");
        }
        None if !usable_as_module(&default, &machine.text)
            && !starts_lowercase(&machine.text)
            && chart.lost < Lost::Declaration =>
        {
            let message =
                format!("the module for this machine's states cannot be named `{default}`");
            let help = format!("name it yourself, with `module {default}_states;`");
            diagnostics.error(&machine.at, &message).help(&help);
        }
        _ => {}
    }
}

pub fn accessors_are_unique(chart: &Chart, diagnostics: &mut Diagnostics) {
    let mut taken: HashMap<String, usize> = HashMap::new();
    for field in &chart.fields {
        let (name, Some(accessor)) = (&field.name, chart.accessor(field)) else { continue };
        let message = format!("the accessor for `{name}` would be `{accessor}`, which is taken");
        let help = "rename the field or its state, or remove `pub`";
        if chart.has_method(&accessor) {
            diagnostics
                .error(&name.at, &format!("{message} by a method of the machine"))
                .help(help);
        } else if let Some(earlier) = taken.insert(accessor, field.id.0) {
            let earlier = &chart.fields[earlier];
            // A repeated state or field has been reported as that.
            let is_repeated = chart[earlier.state].name.text == chart[field.state].name.text
                && (earlier.origin == field.origin || earlier.state != field.state);
            if !is_repeated {
                let error = diagnostics.error(&name.at, &message);
                error.help(help).note(&earlier.name.at, "it is the accessor for this");
            }
        }
    }
}

pub fn region_fields_are_unique(chart: &Chart, diagnostics: &mut Diagnostics) {
    for parallel in &chart.states {
        let mut taken: HashMap<String, usize> = HashMap::new();
        for &region in &parallel.children {
            if parallel.kind != Kind::Parallel || chart[region].is_leaf() {
                continue;
            }
            let (name, field) = (&chart[region].name, chart[region].region_field());
            let Some(earlier) = taken.insert(field.clone(), region.0) else { continue };
            let earlier = &chart.states[earlier].name;
            if earlier.text != name.text {
                let message = format!(
                    "two regions would be the field `{field}` of `tree::{}`",
                    parallel.name
                );
                let error = diagnostics.error(&name.at, &message);
                error.help("rename one").note(&earlier.at, "the other one is here");
            }
        }
    }
}
