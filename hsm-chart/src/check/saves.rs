//! Rules about `#[serde(..)]`.

use std::collections::HashMap;

use crate::diagnostics::Diagnostics;
use crate::model::{Alias, Chart, Name, SerdeOption, Words};

const KEYS: &str = r#"the keys are `alias = "old"`, `with = "module"`, `default`, `default = "function"` and `skip`"#;

pub fn serde_options_are_known(chart: &Chart, diagnostics: &mut Diagnostics) {
    for field in &chart.fields {
        let mut seen = Words::default();
        for option in &field.serde {
            if !option.is_known {
                refuse(option, diagnostics);
            } else if !option.is_conditional {
                if seen.has(&option.name) {
                    let message = format!("`{}` has `{}` twice", field.name, option.name);
                    diagnostics.error(&option.at, &message).help("keep one of them");
                }
                seen.insert(&option.name);
            }
        }
    }
}

/// A save could not tell which was meant. An alias that a part gives rise to just yields, since its
/// user may have no way to change it.
pub fn aliases_are_unique(chart: &Chart, diagnostics: &mut Diagnostics) {
    let mut all = Vec::new();
    for state in &chart.states {
        for alias in &state.attrs.aliases {
            let namesake = chart.find(&alias.name.text).map(|other| &chart[other].name);
            all.push((alias, &state.name, namesake, alias.name.text.clone()));
        }
    }
    for field in &chart.fields {
        for alias in &field.attrs.aliases {
            let (name, mut namesake) = (&alias.name.text, None);
            for &other in chart.fields_named(field.origin, name) {
                if chart[other].state == field.state {
                    namesake = Some(&chart[other].name);
                }
            }
            let key = format!("{} {} {name}", field.state.0, field.origin.0);
            all.push((alias, &field.name, namesake, key));
        }
    }
    let mut seen: HashMap<String, usize> = HashMap::new();
    for (index, (alias, owner, namesake, key)) in all.iter().enumerate() {
        if alias.is_derived {
            continue;
        }
        if let Some(namesake) = namesake {
            refuse_name_in_use(alias, owner, namesake, diagnostics);
        } else if let Some(&first) = seen.get(key.as_str()) {
            let (first, first_owner, ..) = all[first];
            diagnostics
                .error(
                    &alias.name.at,
                    &format!("`{}` is already an alias of `{first_owner}`", alias.name),
                )
                .help("keep one of them")
                .note(&first.name.at, "the first one is here");
        } else if alias.only_if.is_empty() {
            seen.insert(key.clone(), index);
        }
    }
}

fn refuse_name_in_use(alias: &Alias, owner: &Name, namesake: &Name, diagnostics: &mut Diagnostics) {
    let name = &alias.name;
    if owner.text == name.text {
        diagnostics
            .error(&name.at, &format!("`{name}` has its own name as an alias"))
            .help("write the name that it has in older saves, or remove this");
    } else {
        diagnostics
            .error(
                &name.at,
                &format!("`{name}` is still in use, so it cannot be an alias of `{owner}`"),
            )
            .help(&format!("rename the other `{name}`; a save could not tell the two apart"))
            .note(&namesake.at, "it is here");
    }
}

fn refuse(option: &SerdeOption, diagnostics: &mut Diagnostics) {
    let (message, help) = match option.name.as_str() {
        "" => ("`#[serde]` needs a key", KEYS),
        "skip" => ("`skip` takes no value", "write just `skip`"),
        "with" => ("`with` needs a path in quotes", r#"write `with = "module"`"#),
        "default" => (
            "`default` takes a path in quotes, or nothing",
            r#"write `default = "function"`, or just `default`"#,
        ),
        name => (&*format!("a chart's data does not take `#[serde({name})]`"), KEYS),
    };
    diagnostics.error(&option.at, message).help(help);
}
