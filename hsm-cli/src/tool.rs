//! Runs the programs that do part of the work.

use std::ffi::OsStr;
use std::path::Path;

use crate::report::Report;

pub struct Tool {
    pub program: &'static str,
    /// How to get it.
    pub help: &'static str,
}

pub struct Output {
    pub has_succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Tool {
    /// Fails only if it cannot be started.
    pub fn try_run(
        &self,
        arguments: &[impl AsRef<OsStr>],
        folder: &Path,
        input: &str,
    ) -> Result<Output, Report> {
        let command = duct::cmd(self.program, arguments.iter().map(AsRef::as_ref)).dir(folder);
        let output = command.stdin_bytes(input).stdout_capture().stderr_capture().unchecked().run();
        let output = output.map_err(|error| {
            Report::error(format!("cannot run `{}`: {error}", self.program)).help(self.help)
        })?;
        Ok(Output {
            has_succeeded: output.status.success(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        })
    }

    /// Gives what it prints.
    pub fn run(
        &self,
        arguments: &[impl AsRef<OsStr>],
        folder: &Path,
        input: &str,
    ) -> Result<String, Report> {
        let output = self.try_run(arguments, folder, input)?;
        if output.has_succeeded { Ok(output.stdout) } else { Err(self.failure(&output)) }
    }

    pub fn failure(&self, output: &Output) -> Report {
        Report::error(format!("`{}` failed: {}", self.program, output.stderr.trim()))
    }
}
