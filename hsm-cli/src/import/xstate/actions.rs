//! Actions and delays, and the methods that stand for code.

use serde_json::{Map, Value};

use super::json::{Json, Object};
use super::reader::{Reader, prose};
use crate::import::model::{Action, Delay, Method, MethodId, Role, Send};
use crate::import::note::{Span, quote};

/// A name, or an object with a `type`.
pub struct Call<'t> {
    pub name: String,
    pub at: Span,
    /// Its other keys.
    pub rest: Object<'t>,
}

impl<'t> Call<'t> {
    pub fn new(json: Json<'t>) -> Self {
        let mut rest = json.object();
        match rest.take("type") {
            Some(name) => Self { name: prose(name), at: name.at(), rest },
            None => Self { name: prose(json), at: json.at(), rest: Object::default() },
        }
    }

    /// Exports put the arguments of what is built in beside `type`, or inside `params`.
    pub fn argument(&self, key: &str) -> Option<Json<'t>> {
        let own = |key: &str| self.rest.entries.iter().find(|entry| entry.key == key);
        let found = own(key).map(|entry| entry.value).filter(|value| !value.is_null());
        found.or_else(|| own("params")?.value.object().take(key))
    }

    /// The argument, unless it is JavaScript, which exports put in double braces.
    fn literal(&self, key: &str) -> Option<String> {
        let json = self.argument(key)?;
        json.object().take("type").unwrap_or(json).name().filter(|text| !text.starts_with("{{"))
    }
}

impl Reader {
    pub fn actions(&mut self, json: Option<Json>) -> Vec<Action> {
        let items = json.map(Json::items).unwrap_or_default();
        items.into_iter().filter(|json| !json.is_null()).map(|json| self.action(json)).collect()
    }

    fn action(&mut self, json: Json) -> Action {
        let call = Call::new(json);
        let known = match call.name.as_str() {
            "xstate.raise" | "xstate.send" => self.raise(&call),
            "xstate.cancel" => call.literal("sendId").or(call.literal("id")).map(Action::Cancel),
            _ => None,
        };
        known.unwrap_or_else(|| {
            let built_in = call.name.strip_prefix("xstate.");
            if built_in.is_some_and(|name| !matches!(name, "assign" | "log")) {
                let message = format!("{} is left to a method of yours", quote(&call.name));
                self.warn(call.at, message);
            }
            Action::Call(self.method(Role::Action, call))
        })
    }

    fn raise(&mut self, call: &Call) -> Option<Action> {
        let event = call.literal("event").filter(|_| call.argument("to").is_none())?;
        let delay = call.argument("delay").map(|json| self.delay(&prose(json), json.at()));
        if call.argument("event")?.object().entries.len() > 1 {
            self.warn(call.at, format!("{} is raised without its data", quote(&event)));
        }
        if delay.is_none() && call.name == "xstate.raise" {
            return Some(Action::Raise(event));
        }
        Some(Action::Send(Box::new(Send { at: call.at, event, delay, id: call.literal("id") })))
    }

    /// A number of milliseconds, or the name of a delay.
    pub fn delay(&mut self, text: &str, at: Span) -> Delay {
        match text.trim().parse().ok().filter(|number: &f64| number.is_finite()) {
            Some(milliseconds) => {
                let (delay, warning) = Delay::of(milliseconds, at);
                self.warnings.extend(warning);
                delay
            }
            None => Delay::Ask(self.chart.method(Method::new(Role::Delay, text, text))),
        }
    }

    /// One name with different parameters gives different methods, which are named after them.
    pub fn method(&mut self, role: Role, call: Call) -> MethodId {
        let inline = inline_hint(&call.name, role);
        let mut hint = inline.clone().unwrap_or_else(|| call.name.replace("xstate.", ""));
        for parameters in call.rest.entries.iter().filter(|entry| entry.key == "params") {
            for parameter in parameters.value.object().entries {
                hint += &format!(" {}", parameter.value.name().unwrap_or_default());
            }
        }
        let method = Method { role, hint, text: call.name, detail: detail(call.rest) };
        // Such names stand for other code wherever they are used.
        let has_lost_its_code = method.text.starts_with("xstate.") && method.detail.is_empty();
        match inline.is_some() || has_lost_its_code {
            true => self.chart.add_method(method),
            false => self.chart.method(method),
        }
    }
}

/// Stately names code that has no name after its place: `inline:machine.a.b#EVENT[-1]#guard`.
fn inline_hint(name: &str, role: Role) -> Option<String> {
    let (path, place) = name.strip_prefix("inline:")?.split_once('#')?;
    let event = place.split(['[', '#']).next()?.trim_start_matches("xstate.");
    let event: Vec<_> = event.split('.').take(2).collect();
    let suffix = if role == Role::Guard { "guard" } else { "" };
    Some(format!("{} {} {suffix}", path.rsplit('.').next()?, event.join(" ")))
}

/// The keys that say anything, as JSON.
pub fn detail(object: Object) -> String {
    let entries = object.entries.into_iter().map(|entry| (entry.key, entry.value.value()));
    let is_empty = |value: &Value| value.is_null() || value.as_object().is_some_and(Map::is_empty);
    let map: Map<_, _> = entries.filter(|(_, value)| !is_empty(value)).collect();
    if map.is_empty() { String::new() } else { Value::Object(map).to_string() }
}
