//! Executable content.

use roxmltree::Node;

use super::reader::{Reader, attribute, elements, name};
use super::xml::{place, written};
use crate::import::model::{Action, Delay, Guard, Method, Role, Send};
use crate::import::note::quote;

const SEND_ATTRIBUTES: &[&str] = &["event", "target", "type", "id", "delay", "delayexpr"];

impl Reader {
    pub fn content(&mut self, node: Node) -> Vec<Action> {
        elements(node).map(|child| self.action(child)).collect()
    }

    pub fn action(&mut self, node: Node) -> Action {
        let known = match name(node) {
            "raise" => {
                self.expect_attributes(node, &["event"]);
                attribute(node, "event").map(|event| Action::Raise(event.to_owned()))
            }
            "cancel" => attribute(node, "sendid").map(|id| Action::Cancel(id.to_owned())),
            "send" => self.send(node),
            "if" => Some(self.branches(node)),
            _ => None,
        };
        known.unwrap_or_else(|| self.call(node))
    }

    /// Leaves the element to a method.
    fn call(&mut self, node: Node) -> Action {
        let element = node.tag_name().name();
        let is_for_machine = |inner| matches!(name(inner), "raise" | "send" | "cancel");
        let is_for_data = matches!(name(node), "assign" | "log" | "script" | "foreach");
        if !is_for_data || node.descendants().any(is_for_machine) {
            let message = format!(
                "this {} is left to a method of yours, which cannot reach the machine",
                quote(&format!("<{element}>"))
            );
            self.warn(place(node), message);
        }
        let subject = ["location", "event", "label", "array", "src", "expr"];
        let subject = subject.iter().find_map(|key| attribute(node, key));
        let is_code = element == "script" && subject.is_none();
        let code: String =
            node.children().filter(Node::is_text).filter_map(|it| it.text()).collect();
        let (hint, text) = match is_code {
            true => (code.clone(), code),
            false => (format!("{element} {}", subject.unwrap_or_default()), script(node)),
        };
        Action::Call(self.chart.method(Method::new(Role::Action, &hint, &text)))
    }

    fn branches(&mut self, node: Node) -> Action {
        let (mut branches, mut guard, mut actions) = (Vec::new(), self.test(node), Vec::new());
        for child in elements(node) {
            if guard.is_some() && matches!(name(child), "elseif" | "else") {
                let next = if name(child) == "else" { None } else { self.test(child) };
                branches.push((std::mem::replace(&mut guard, next), std::mem::take(&mut actions)));
                // Some files put the branch inside the element.
                actions.extend(self.content(child));
            } else {
                actions.push(self.action(child));
            }
        }
        branches.push((guard, actions));
        Action::If(branches)
    }

    fn test(&mut self, node: Node) -> Option<Guard> {
        self.expect_attributes(node, &["cond"]);
        Some(self.opaque_condition(attribute(node, "cond").unwrap_or("false"), place(node)))
    }

    /// `None` unless it sends a fixed event to this machine.
    fn send(&mut self, node: Node) -> Option<Action> {
        let event = attribute(node, "event")?.to_owned();
        let is_own_type = |kind: &str| kind == "scxml" || kind.ends_with("#SCXMLEventProcessor");
        let is_computed = ["targetexpr", "typeexpr"].iter().any(|it| attribute(node, it).is_some());
        let target = attribute(node, "target");
        if is_computed
            || !attribute(node, "type").is_none_or(is_own_type)
            || target.is_some_and(|target| target != "#_internal")
        {
            return None;
        }
        self.expect_attributes(node, SEND_ATTRIBUTES);
        elements(node).for_each(|data| self.leave_out(data));
        let delay = self.delay(node);
        if target.is_some() && delay.is_none() {
            return Some(Action::Raise(event));
        }
        let id = attribute(node, "id").map(str::to_owned);
        Some(Action::Send(Box::new(Send { at: place(node), event, delay, id })))
    }

    fn delay(&mut self, node: Node) -> Option<Delay> {
        let text = attribute(node, "delay").or(attribute(node, "delayexpr"))?;
        let Some(milliseconds) = milliseconds(text.trim_matches(['\'', '"'])) else {
            return Some(Delay::Ask(self.chart.method(Method::new(Role::Delay, text, text))));
        };
        let (delay, warning) = Delay::of(milliseconds, place(node));
        self.warnings.extend(warning);
        Some(delay)
    }
}

fn milliseconds(time: &str) -> Option<f64> {
    const UNITS: &[(&str, f64)] =
        &[("ms", 1.0), ("s", 1e3), ("m", 6e4), ("h", 3.6e6), ("d", 8.64e7)];
    let (number, unit) =
        UNITS.iter().find_map(|(suffix, unit)| Some((time.strip_suffix(suffix)?, unit)))?;
    number.trim().parse().ok().map(|number: f64| number * unit).filter(|time| time.is_finite())
}

/// The element as it is written, with its lines moved left as far as its last one can go.
pub fn script(node: Node) -> String {
    let text = written(node);
    let last = text.lines().last().unwrap_or_default();
    let margin = &last[..last.len() - last.trim_start().len()];
    let lines: Vec<_> =
        text.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)).collect();
    lines.join("\n")
}
