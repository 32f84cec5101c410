//! States and their data.

use std::ops::Range;

use crate::ids::{FieldId, OriginId, ROOT, StateId};
use crate::syntax::facts::{Attrs, Code, Name, Type};
use crate::syntax::tree::{Cooldown, Hook, Keyword, Lost, LostLine, Resume, SerdeOption, Tagging};

pub struct State {
    pub id: StateId,
    pub name: Name,
    pub attrs: Attrs,
    pub keyword: Keyword,
    pub kind: Kind,
    pub parent: Option<StateId>,
    pub children: Vec<StateId>,
    /// From the root down to this state, so that an ancestor stands at its own depth.
    pub path: Vec<StateId>,
    /// Its last descendant, or itself.
    pub last: StateId,
    pub tags: Vec<Tagging>,
    /// The name of the part that it uses.
    pub part: Option<String>,
    pub enters: Vec<Hook>,
    pub exits: Vec<Hook>,
    pub suspends: Vec<Hook>,
    pub wakes: Vec<Hook>,
    pub resumes: Vec<Resume>,
    pub cooldowns: Vec<Cooldown>,
    /// A chart file disables it, so it is empty and no line leads to it.
    pub is_disabled: bool,
    /// It is the target of a `push`.
    pub is_pushed: bool,
    /// A child is.
    pub has_stack: bool,
    /// A `push` can suspend it, or a state above it.
    pub can_be_suspended: bool,
    /// Another state has the same name, so a line that names one may have meant the other.
    pub shares_name: bool,
    pub lost: Lost,
    pub lost_lines: Vec<LostLine>,
    /// The text that declares it.
    pub origin: OriginId,
    pub(super) params: Range<usize>,
    pub(super) lets: Range<usize>,
    pub(super) initials: Range<usize>,
    pub(super) handlers: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Leaf,
    Final,
    Composite,
    Parallel,
}

/// A parameter, or with `value` a `let`.
pub struct Field {
    pub id: FieldId,
    pub state: StateId,
    /// Only code of the same origin sees it.
    pub origin: OriginId,
    /// Among the fields of its state.
    pub index: usize,
    pub attrs: Attrs,
    /// It asks for an accessor.
    pub is_public: bool,
    pub serde: Vec<SerdeOption>,
    pub name: Name,
    pub ty: Type,
    pub value: Option<Code>,
}

impl State {
    /// The root's is zero.
    pub fn depth(&self) -> usize {
        self.path.len() - 1
    }

    /// Those of each kind, with its keyword.
    pub fn hooks(&self) -> [(&'static str, &[Hook]); 4] {
        [
            ("enter", &self.enters),
            ("exit", &self.exits),
            ("suspend", &self.suspends),
            ("wake", &self.wakes),
        ]
    }

    /// What diagrams say of it besides its part, tags and lines.
    pub fn note(&self) -> Option<String> {
        if self.is_disabled {
            return Some("disabled".to_owned());
        }
        Some(format!("cooldown {}", self.cooldowns.first()?.duration.text))
    }

    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// Whether `other` is this state or lies inside it.
    pub fn holds(&self, other: StateId) -> bool {
        self.id.0 <= other.0 && other.0 <= self.last.0
    }

    pub fn is_above(&self, other: StateId) -> bool {
        self.id != other && self.holds(other)
    }

    /// Whether a place that names it gives arguments. The root gets its own from `new`.
    pub fn takes_arguments(&self) -> bool {
        self.id != ROOT && self.params.start < self.params.end
    }
}
