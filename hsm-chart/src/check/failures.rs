//! Rules about `?`, `.await` and `catch`, which only some machines allow.

use crate::diagnostics::Diagnostics;
use crate::model::{Chart, Escape, Lost, Type};

const SET_ERROR: &str = "add `error YourError;` to the machine's body";

pub fn escapes_are_allowed(chart: &Chart, diagnostics: &mut Diagnostics) {
    let settings = &chart.settings;
    for Escape { is_await, at, site } in &settings.escapes {
        if *is_await && !settings.is_async {
            let message =
                format!("`.await` cannot stand in {site}, since the machine is not `async`");
            diagnostics
                .error(at, &message)
                .help("write `async machine`, or send an event when the work is done");
        } else if !is_await && settings.error.is_none() && chart.lost < Lost::Declaration {
            let message =
                format!("`?` cannot stand in {site}, since the machine has no error type");
            diagnostics.error(at, &message).help(&format!("{SET_ERROR}, or match on the value"));
        }
    }
}

pub fn errors_are_declared(chart: &Chart, diagnostics: &mut Diagnostics) {
    match (&chart.settings.error, chart.lines.iter().find(|line| line.is_catch())) {
        (None, Some(line)) if chart.lost < Lost::Declaration => {
            let message = "`catch` needs an error type, and this machine has none";
            diagnostics.error(&line.at, message).help(SET_ERROR);
        }
        (Some(error @ Type { can_be_stored: false, .. }), _) => {
            diagnostics
                .error(&error.at, &format!("`{}` cannot be a machine's error", error.text))
                .help("use a sized type, and make any lifetime in it `'static` or a parameter of the machine");
        }
        _ => {}
    }
}
