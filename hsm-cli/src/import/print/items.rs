//! The event enum and the trait.

use super::page::Page;
use super::page::Paragraph::{Code, Own};
use crate::import::model::{Chart, ROOT, Role};
use crate::import::names::Names;

pub fn events(page: &mut Page, chart: &Chart, names: &Names) {
    if chart.events.is_empty() {
        return;
    }
    page.docs(&[Own(&format!("What [`{}`] reacts to.", names.states[ROOT]))]);
    page.line("#[derive(Clone, Copy, Debug, PartialEq, Eq)]");
    page.open("pub enum Event");
    for event in &chart.events {
        let is_stand_in = event == "*" || event.ends_with(".*");
        let rest = if is_stand_in { "Any such event that has no variant of its own." } else { "" };
        page.docs(&[Code(event), Own(rest)]);
        page.line(&format!("{},", names.events[event]));
    }
    page.close();
    page.blank();
}

/// Whether the module has the trait, and the machine a context.
pub fn has_trait(chart: &Chart) -> bool {
    !chart.methods.is_empty() || !chart.data.is_empty()
}

pub fn methods(page: &mut Page, chart: &Chart, names: &Names) {
    if !has_trait(chart) {
        return;
    }
    let purpose =
        format!("What [`{}`] does and asks. Implement it for your data.", names.states[ROOT]);
    let lead = if chart.data.is_empty() { "" } else { "In the file, that data starts as:" };
    page.docs(&[Own(&purpose), Own(lead), Code(&chart.data.join("\n"))]);
    if chart.methods.is_empty() {
        page.line("pub trait Actions {}");
        return page.blank();
    }
    page.open("pub trait Actions");
    for (method, name) in chart.methods.iter().zip(&names.methods) {
        let (signature, unit) = match method.role {
            Role::Action => ("(&mut self)", ""),
            Role::Guard => ("(&self) -> bool", ""),
            Role::Delay => ("(&self) -> u64", "In milliseconds."),
        };
        page.blank();
        page.docs(&[Code(&method.text), Code(&method.detail), Own(unit)]);
        page.line(&format!("fn {name}{signature};"));
    }
    page.close();
    page.blank();
}
