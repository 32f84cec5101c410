//! The names that are made from the user's.

use super::chart::Chart;
use super::state::{Field, State};
use crate::ids::ROOT;
use crate::syntax::tree::Derive;
use crate::words::is_keyword;

/// The inherent methods of every machine.
const METHODS: &[&str] = &[
    "new",
    "start",
    "handle",
    "update",
    "next_timer",
    "force",
    "stop",
    "is_in",
    "is_done",
    "is_running",
    "leaf",
    "active",
    "path",
    "tree",
];

fn snake_case(name: &str) -> String {
    let (mut snake, mut previous, mut rest) = (String::new(), '_', name.chars());
    while let Some(letter) = rest.next() {
        let ends_acronym = rest.as_str().starts_with(char::is_lowercase);
        if letter.is_uppercase() && previous != '_' && (!previous.is_uppercase() || ends_acronym) {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
        previous = letter;
    }
    snake
}

pub fn usable_as_module(name: &str, machine: &str) -> bool {
    !is_keyword(name) && !matches!(name, "core" | "std" | "hsm") && name != machine
}

impl Chart {
    pub fn default_module(&self) -> String {
        snake_case(&self[ROOT].name.text)
    }

    /// Whether the machine has an inherent method of that name, which no accessor may then repeat.
    pub fn has_method(&self, name: &str) -> bool {
        METHODS.contains(&name)
            || (name == "is_suspended" && self.has_push())
            || (name == "cooldown_left" && self.has_cooldown())
    }

    /// Its name in saves and in `Debug`. A host and its part may each have a field of one name.
    pub fn label(&self, field: &Field) -> String {
        self.label_under(field, &field.name.text)
    }

    /// The same for a name that it has or had. The host keeps the names that it has had.
    pub fn label_under(&self, field: &Field, name: &str) -> String {
        let mut is_second = false;
        for other in self.fields_of(field.state) {
            if other.origin == field.origin {
                break;
            }
            is_second |= other.name.text == name;
            for alias in &other.attrs.aliases {
                is_second |= alias.name.text == name;
            }
        }
        format!("{name}{}", if is_second { " #2" } else { "" })
    }

    /// The method that reads the field, if that is `pub`.
    pub fn accessor(&self, field: &Field) -> Option<String> {
        let state = &self[field.state].name.text;
        field.is_public.then(|| format!("{}_{}", snake_case(state), field.name))
    }
}

impl Derive {
    /// Why `State` and `Tag` cannot derive it, and what to do.
    pub fn flaw_for_states(&self) -> Option<(String, &'static str)> {
        const BUILT_IN: &[&str] = &[
            "Clone",
            "Copy",
            "Debug",
            "Display",
            "Eq",
            "FromStr",
            "Hash",
            "Ord",
            "PartialEq",
            "PartialOrd",
        ];
        let Self { name, path, .. } = self;
        if BUILT_IN.contains(&name.as_str()) {
            return Some((format!("`State` has `{name}` already"), "remove it"));
        }
        let is_relative = matches!(path.split([':', ' ']).next(), Some("self" | "super"));
        (is_relative || (path == name && name != "Default")).then(|| {
            let help =
                "write it like `serde::Serialize`; `State` is in a module that sees no imports";
            (format!("`{name}` needs its full path"), help)
        })
    }
}

impl State {
    /// Its field in the struct of its parallel parent, without any `r#`.
    pub fn region_field(&self) -> String {
        let name = snake_case(&self.name.text);
        let has_no_raw_form = matches!(name.as_str(), "crate" | "self" | "super");
        if has_no_raw_form { format!("{name}_") } else { name }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn snake_case_splits_words_and_acronyms() {
        let names = ["WalkPoint", "HTTPServer", "Vec3Move", "S11", "A_B", "待机"];
        let expected = ["walk_point", "http_server", "vec3_move", "s11", "a_b", "待机"];
        assert_eq!(names.map(super::snake_case), expected);
    }
}
