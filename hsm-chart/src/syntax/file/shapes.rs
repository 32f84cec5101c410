//! The keys that each kind of object may have.

use super::messages::quoted;
use crate::words::closest;

pub struct Shape {
    pub noun: &'static str,
    pub keys: &'static [&'static str],
    /// What other tools and languages call some of the keys.
    synonyms: &'static [(&'static str, &'static str)],
    pub example: &'static str,
}

/// The first is only for the top object, and the last only for the states inside it.
const STATE_KEYS: &[&str] = &[
    "$schema",
    "name",
    "type",
    "initial",
    "children",
    "transitions",
    "enter",
    "update",
    "exit",
    "suspend",
    "wake",
    "resume",
    "cooldown",
    "tags",
    "description",
    "disabled",
];

pub const TOP: Shape = Shape {
    noun: "the chart",
    keys: STATE_KEYS.split_at(STATE_KEYS.len() - 1).0,
    synonyms: &[
        ("id", "name"),
        ("states", "children"),
        ("on", "transitions"),
        ("entry", "enter"),
        ("onEntry", "enter"),
        ("onEnter", "enter"),
        ("onUpdate", "update"),
        ("onExit", "exit"),
        ("onSuspend", "suspend"),
        ("pause", "suspend"),
        ("onWake", "wake"),
        ("comment", "description"),
    ],
    example: r#"{ "initial": "Idle", "children": [{ "name": "Idle" }] }"#,
};

pub const STATE: Shape = Shape {
    noun: "a state",
    keys: STATE_KEYS.split_at(1).1,
    example: r#"{ "name": "Idle" }"#,
    ..TOP
};

pub const TRANSITION: Shape = Shape {
    noun: "a transition",
    keys: &[
        "event", "after", "every", "when", "always", "done", "catch", "guard", "for", "action",
        "target", "push", "pop", "best", "random", "roll", "buffer", "history", "disabled",
    ],
    synonyms: &[
        ("on", "event"),
        ("trigger", "event"),
        ("error", "catch"),
        ("delay", "after"),
        ("if", "guard"),
        ("cond", "guard"),
        ("condition", "guard"),
        ("hold", "for"),
        ("do", "action"),
        ("to", "target"),
        ("goto", "target"),
        ("choice", "best"),
        ("weighted", "random"),
    ],
    example: r#"{ "event": "Hit", "target": "Stunned" }"#,
};

pub const INITIAL: Shape = Shape {
    noun: r#"a choice in "initial""#,
    keys: &["best", "random", "roll"],
    synonyms: &[("choice", "best"), ("weighted", "random")],
    example: r#"{ "best": [{ "score": "fear", "target": "Flee" }] }"#,
};

pub const ARM: Shape = Shape {
    noun: "an arm of a choice",
    keys: &["score", "target", "history", "disabled"],
    synonyms: &[("weight", "score"), ("chance", "score"), ("to", "target"), ("state", "target")],
    example: r#"{ "score": 2, "target": "Flee" }"#,
};

impl Shape {
    pub fn help_for_unknown(&self, key: &str) -> String {
        let is = |other: &Self| self.noun == other.noun;
        let advice = match key {
            "$schema" => "it belongs in the top object",
            "disabled" if is(&TOP) => {
                "the top object stands for a state written in Rust; disable what is inside it"
            }
            "enabled" if self.keys.contains(&"disabled") => {
                r#"remove it; to switch this off, write "disabled": true"#
            }
            "default" | "else" | "fallback" | "target" if is(&INITIAL) => {
                r#"name the state after the choice, as in "initial": [{ "best": [..] }, "Idle"]"#
            }
            "score" | "weight" if is(&TRANSITION) => {
                r#"it belongs in an arm, as in "best": [{ "score": 2, "target": "Flee" }]"#
            }
            "description" if !is(&INITIAL) => "write a comment, after `//`",
            _ if (is(&TRANSITION) || is(&ARM)) && STATE.keys.contains(&key) => {
                "it belongs in a state"
            }
            _ if (is(&TOP) || is(&STATE)) && TRANSITION.keys.contains(&key) => {
                r#"it belongs in one of the "transitions""#
            }
            _ => {
                return match self.meant_by(key) {
                    Some(meant) => format!("did you mean {meant:?}?"),
                    None => format!("its keys are {}", quoted(self.keys)),
                };
            }
        };
        advice.to_owned()
    }

    fn meant_by(&self, word: &str) -> Option<&'static str> {
        let synonyms = self.synonyms.iter().map(|(synonym, _)| *synonym);
        let words: Vec<_> = self.keys.iter().copied().chain(synonyms).collect();
        let near = closest(word, &words)?;
        Some(self.synonyms.iter().find(|(synonym, _)| *synonym == near).map_or(near, |it| it.1))
    }
}
