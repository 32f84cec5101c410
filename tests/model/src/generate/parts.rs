//! Random parts. A host's data and lines are made twice, once in its own text and once in its part's.

use std::mem::take;

use super::Generator;
use crate::chart::{Kind, Part, StateId};

impl Generator {
    /// Whether the text that is being written may name the state.
    pub(super) fn can_name(&self, state: StateId) -> bool {
        self.chart.can_name(self.origin, state)
    }

    pub(super) fn choose_hosts(&mut self) {
        for host in 1..self.chart.states.len() {
            if self.features.parts && self.chart.kind(host) == Kind::Composite && self.chance(60) {
                let children = self.chart.states[host].children.clone();
                let first_child = if self.chance(70) { children[0] } else { self.pick(&children) };
                self.chart.states[host].part = Some(Part { first_child, params: 0 });
            }
        }
    }

    /// Follows the host's own data. An argument is the host's code, and its parameter the part's data.
    pub(super) fn declare_part_data(&mut self, host: StateId) {
        let Some(mut part) = self.chart.states[host].part else { return };
        while !self.features.data.is_empty() && self.chance(50) {
            self.declare_let(host);
            let (param, _) = self.chart.states[host].lets.last_mut().expect("it was just added");
            param.origin = Some(host);
            part.params += 1;
        }
        self.chart.states[host].part = Some(part);
        self.origin = Some(host);
        while !self.features.data.is_empty() && self.chance(40) {
            self.declare_let(host);
        }
    }

    /// Follows the host's own lines.
    pub(super) fn write_part_lines(&mut self, host: StateId) {
        if self.chart.states[host].part.is_none() {
            return;
        }
        let mut own = self.chart.states[host].clone();
        // The last line always applies, so to keep it overrides all of the part's.
        if self.chance(80) {
            own.initials.pop();
        }
        self.origin = Some(host);
        self.write_lines(host);

        let part = take(&mut self.chart.states[host]);
        own.initials.extend(part.initials);
        own.handlers.extend(part.handlers);
        own.enter.extend(part.enter);
        own.wake.extend(part.wake);
        own.exit.splice(..0, part.exit);
        own.suspend.splice(..0, part.suspend);
        self.chart.states[host] = own;
    }
}
