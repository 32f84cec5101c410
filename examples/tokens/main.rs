//! A lexer whose events are a file's bytes, which `handle_all` takes a buffer at a time.
//!
//! Run it with `cargo run --release --example tokens -- FILE`. Without a file it reads its own chart.

mod chart;

use std::env;
use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::ExitCode;

use chart::{Counts, count, lexer::State};

const OWN_CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tokens/chart.rs");

fn main() -> ExitCode {
    let path = PathBuf::from(env::args_os().nth(1).unwrap_or(OWN_CHART.into()));
    let (counts, lexer) = match File::open(&path).map(BufReader::new).and_then(count) {
        Ok(counted) => counted,
        Err(error) => {
            eprintln!("cannot read {}: {error}", path.display());
            return ExitCode::FAILURE;
        }
    };

    let Counts { words, numbers, strings, comments } = counts;
    println!("{words} words, {numbers} numbers, {strings} strings, {comments} comments");
    if [State::Text, State::Block, State::Star].into_iter().any(|state| lexer.is_in(state)) {
        println!("the file ends inside {}", lexer.path());
    }
    ExitCode::SUCCESS
}
