//! What a chart says, and whether it is valid. This crate is internal; depend on `hsm`.
//!
//! It is one straight line, and a stage imports only from those before it:
//! tokens or a file → [`syntax`] → [`parts`] → `disabled` → [`model`] → [`check`] → a [`ValidChart`].
//! [`packed`] then gives the data that its diagrams are drawn from.

pub mod check;
pub mod diagnostics;
#[cfg(feature = "json")]
mod disabled;
pub mod ids;
pub mod model;
pub mod packed;
pub mod parts;
pub mod syntax;
pub mod tokens;
pub mod words;

use std::path::Path;

use proc_macro2::TokenStream;

use check::Checked;
pub use check::ValidChart;
use diagnostics::{Diagnostic, Diagnostics};
use model::Chart;
use parts::{Request, Supplied};
use syntax::Parser;
use syntax::tree::{FileText, Input, Machine};
use syntax::user_code::UserCode;

/// All that is known of a chart once it has been read and checked.
pub struct Reading {
    pub verdict: Verdict,
    pub user_code: UserCode,
    pub diagnostics: Vec<Diagnostic>,
}

pub enum Verdict {
    Valid(ValidChart),
    Faulty(Chart),
    /// A part, as a chart of its own. It is faulty if there are diagnostics.
    Part(Chart, Vec<FileText>),
    /// The machine must be read again, with this part too.
    Incomplete(Request),
    /// There is not even a name.
    Nameless,
}

/// Reads what stands inside `hsm! { .. }`, given the parts that it has asked for so far.
pub fn read(input: TokenStream, supplied: &[Supplied]) -> Reading {
    read_in(None, input, supplied)
}

/// The paths of chart files start in `folder`, or else in that of the crate which cargo is building.
pub fn read_in(folder: Option<&Path>, input: TokenStream, supplied: &[Supplied]) -> Reading {
    let (mut user_code, mut diagnostics) = (UserCode::default(), Diagnostics::default());
    let verdict = judge(folder, input, supplied, &mut user_code, &mut diagnostics);
    if !supplied.is_empty() {
        diagnostics.drop_repeats();
    }
    Reading { verdict, user_code, diagnostics: diagnostics.list }
}

fn judge(
    folder: Option<&Path>,
    input: TokenStream,
    supplied: &[Supplied],
    user_code: &mut UserCode,
    diagnostics: &mut Diagnostics,
) -> Verdict {
    let mut parser = Parser::new(user_code, diagnostics);
    parser.folder = folder;
    let machine = match syntax::parse(input, &mut parser) {
        Ok(Input::Machine(root)) => parts::splice(root, supplied, parser),
        Ok(Input::Part(mut part)) => {
            let files = std::mem::take(&mut part.settings.files);
            let chart = build(parts::alone(part, parser), user_code, diagnostics);
            check::run_on_part(&chart, diagnostics);
            return Verdict::Part(chart, files);
        }
        Err(_) => return Verdict::Nameless,
    };
    match machine {
        Ok(machine) => match check::run(build(machine, user_code, diagnostics), diagnostics) {
            Checked::Valid(chart) => Verdict::Valid(chart),
            Checked::Faulty(chart) => Verdict::Faulty(chart),
        },
        Err(request) => Verdict::Incomplete(request),
    }
}

#[cfg_attr(not(feature = "json"), allow(unused_mut))]
fn build(mut machine: Machine, user_code: &mut UserCode, diagnostics: &mut Diagnostics) -> Chart {
    #[cfg(feature = "json")]
    disabled::cut_off(&mut machine.root, diagnostics);
    model::build(machine, user_code, diagnostics)
}
