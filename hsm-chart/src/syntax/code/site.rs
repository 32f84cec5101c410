//! Where code stands, which decides the forms that it may use.

use crate::words::Form;

#[derive(Clone, Copy)]
pub enum Site {
    OnBlock,
    HandlerBlock,
    /// A handler's condition or arguments.
    HandlerExpression,
    /// `enter`, `exit` or `do`, by its description.
    Action(&'static str),
    Trace,
    Queue,
    /// Any other expression, by its description.
    Other(&'static str),
}

impl Site {
    pub fn allows(self, form: Form) -> bool {
        let in_handler_block = matches!(self, Self::OnBlock | Self::HandlerBlock);
        match form {
            Form::Pass => matches!(self, Self::OnBlock),
            Form::Goto => in_handler_block,
            Form::Raise => in_handler_block || matches!(self, Self::Action(_)),
            Form::IsIn | Form::Elapsed => {
                in_handler_block || matches!(self, Self::HandlerExpression)
            }
        }
    }

    /// Whether a `?` may stand here in a machine that has an `error`.
    pub fn can_fail(self) -> bool {
        !matches!(self, Self::Trace | Self::Queue | Self::Other(_))
    }

    pub fn can_await(self) -> bool {
        !matches!(self, Self::Trace | Self::Queue)
    }

    pub fn is_block(self) -> bool {
        !matches!(self, Self::HandlerExpression | Self::Queue | Self::Other(_))
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::OnBlock => "a handler's block",
            Self::HandlerBlock => "the block of `update`, `when` or a timer",
            Self::HandlerExpression => "a condition or an argument",
            Self::Trace => "`trace`",
            Self::Queue => "`queue`",
            Self::Action(description) | Self::Other(description) => description,
        }
    }
}

/// The help for a form that stands where it is not allowed.
pub fn where_allowed(form: Form) -> &'static str {
    match form {
        Form::Goto => {
            "only a handler's block can take a transition; try an `always` line, or `raise!`"
        }
        Form::Pass => "only the block of an `on` line can pass its event on",
        Form::Raise => "raise it in a handler's block, `enter`, `exit` or `do`",
        Form::IsIn => {
            "only handlers can ask which states are active; \
             `enter(from)` and `exit(to)` see the ends of a transition"
        }
        Form::Elapsed => "only a handler's condition, block and arguments can read its state's age",
    }
}
