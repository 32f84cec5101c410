//! The command line of `cargo hsm`.

use std::process::ExitCode;

use clap::Parser;
use hsm_cli::report::Reporter;
use hsm_cli::{check, draw, fmt, import};

/// Formats, checks, draws and imports the charts of the hsm crate.
#[derive(Parser)]
#[command(name = "cargo-hsm", bin_name = "cargo hsm", version)]
enum Command {
    /// Format the charts and parts in Rust files
    Fmt(fmt::Options),
    /// Report what the macro would of a chart file or a Rust file, without a build
    Check(check::Options),
    /// Print the diagram of a machine
    Draw(draw::Options),
    /// Print an SCXML or XState chart as a Rust module
    Import(import::Options),
}

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    // Cargo runs `cargo hsm fmt` as `cargo-hsm hsm fmt`.
    if arguments.get(1).is_some_and(|first| first == "hsm") {
        arguments.remove(1);
    }
    let mut reporter = Reporter::default();
    let result = match Command::parse_from(arguments) {
        Command::Fmt(options) => fmt::run(&options, &mut reporter),
        Command::Check(options) => {
            check::run(&options, &mut reporter);
            Ok(())
        }
        Command::Draw(options) => draw::run(&options, &mut reporter),
        Command::Import(options) => import::run(&options, &mut reporter),
    };
    if let Err(report) = result {
        reporter.print(&report);
    }
    if reporter.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
