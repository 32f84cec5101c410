//! What the reader knows as it goes, and what it does with any kind of element.

use std::collections::HashMap;

use roxmltree::Node;

use super::xml::place;
use crate::import::model::{Chart, Dialect, StateId, Target};
use crate::import::note::{Note, Span, quote};

const SCXML: &str = "http://www.w3.org/2005/07/scxml";

/// Parts of the names of the namespaces that hold only a drawing's layout, or hints for XML tools.
const INERT_NAMESPACES: &[&str] =
    &["www.qt.io/", "theqtcompany.com/", "/XMLSchema-instance", "/XML/1998/namespace"];

pub struct Reader {
    pub chart: Chart,
    pub ids: HashMap<String, Target>,
    /// Whether there is a script or an assignment, which could fail.
    pub has_code: bool,
    /// Those of the state or the transition that is being read.
    pub warnings: Vec<Note>,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            chart: Chart::new(Dialect::Scxml),
            ids: HashMap::new(),
            has_code: false,
            warnings: Vec::new(),
        }
    }
}

impl Reader {
    pub fn warn(&mut self, at: Span, message: impl Into<String>) {
        self.warnings.push(Note::new(at, message));
    }

    pub fn hand_warnings_to(&mut self, state: StateId) {
        self.chart[state].remarks.warnings.append(&mut self.warnings);
    }

    /// Warns of each attribute but these.
    pub fn expect_attributes(&mut self, node: Node, known: &[&str]) {
        for attribute in node.attributes() {
            let is_known = attribute.namespace().is_none() && known.contains(&attribute.name());
            if !is_known && !is_inert(attribute.namespace()) {
                let message = format!("the attribute {} is not imported", quote(attribute.name()));
                self.warn(attribute.range_qname().into(), message);
            }
        }
    }

    pub fn leave_out(&mut self, node: Node) {
        let name = quote(&format!("<{}>", node.tag_name().name()));
        self.warn(place(node), format!("{name} is not imported here"));
    }
}

/// The children that may bear on behaviour.
pub fn elements<'a, 't>(node: Node<'a, 't>) -> impl Iterator<Item = Node<'a, 't>> {
    node.children().filter(|child| child.is_element() && !is_inert(child.tag_name().namespace()))
}

/// An element's name in SCXML, which is empty if it belongs to another language.
pub fn name<'a>(node: Node<'a, '_>) -> &'a str {
    let of_root = || node.ancestors().filter(Node::is_element).last()?.tag_name().namespace();
    match node.tag_name().namespace() {
        None | Some(SCXML | "") => node.tag_name().name(),
        // The parser keeps each namespace once, and one may be long.
        Some(other) if of_root().is_some_and(|own| std::ptr::eq(own, other)) => {
            node.tag_name().name()
        }
        _ => "",
    }
}

/// An attribute that is not blank. Editors write empty ones.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node.attributes().find(|it| it.namespace().is_none() && it.name() == name);
    found.map(|it| it.value().trim()).filter(|value| !value.is_empty())
}

fn is_inert(namespace: Option<&str>) -> bool {
    let is_inert = |uri: &str| INERT_NAMESPACES.iter().any(|part| uri.contains(part));
    namespace.is_some_and(|uri| uri.len() < 100 && is_inert(uri))
}
