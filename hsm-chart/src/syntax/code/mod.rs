//! User code: tokens kept as they are, and scanned only for the five forms and a few facts.

mod expression;
mod macros;
mod nesting;
mod precedence;
mod scanner;
mod site;
mod uses;

pub use expression::{
    parse_action, parse_binding, parse_block, parse_condition, parse_expression, parse_guard,
    refuse_arrow,
};
#[cfg(feature = "json")]
pub use scanner::scan;
pub use scanner::{read_handler_argument, scan_expression};
pub use site::Site;
pub use uses::{faulty_code, written_code};
