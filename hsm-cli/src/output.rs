//! Standard output.

use std::io::{ErrorKind, Write};

use crate::report::Report;

/// Unlike `print!`, this does not panic when the reader has gone, as `head` does.
pub fn print(text: &str) -> Result<(), Report> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Report::error(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
