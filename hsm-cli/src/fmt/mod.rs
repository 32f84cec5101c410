//! `cargo hsm fmt`. It changes only white space.
//!
//! tokens → `sheet` → `lines` → a `draft` → `rustfmt` and `align` → `layout` → text

mod align;
mod draft;
mod fragment;
mod layout;
mod lexemes;
mod lines;
mod rustfmt;
mod sheet;
mod style;
mod text;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use atomic_write_file::AtomicWriteFile;
use similar::TextDiff;

use crate::output;
use crate::project::{Modules, Packages, RustFile, canonical, folder_of, roots_of};
use crate::read::is_rust;
use crate::report::{Report, Reporter};
use crate::source::Source;
use style::Style;

#[derive(clap::Args)]
pub struct Options {
    /// Write nothing; show what would change, and fail if anything would
    #[arg(long)]
    check: bool,
    /// Rust files [default: those of the workspace]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options, reporter: &mut Reporter) -> Result<(), Report> {
    let mut run = Run { is_check: options.check, ..Run::default() };
    let read = |path: &PathBuf| {
        let file = RustFile::new(Source::read(path)?)?;
        if file.calls().is_empty() && !is_rust(path) {
            let warning = Report::warning(format!("`{}` is left as it is", path.display()));
            return Err(warning.help("only the charts in Rust files are formatted"));
        }
        Ok(Rc::new(file))
    };
    let files = match &options.files[..] {
        [] => files_of_workspace(&mut run.packages)?,
        paths => paths.iter().map(read).collect(),
    };
    for file in files {
        if let Err(error) = file.and_then(|file| run.format(&file)) {
            reporter.print(&error);
        }
    }
    let files = match run.unformatted {
        0 => return Ok(()),
        1 => "1 file has".to_owned(),
        count => format!("{count} files have"),
    };
    Err(Report::error(format!("{files} charts to format")).help("run this without `--check`"))
}

/// Formats the charts and parts in the text of a Rust file, and leaves the rest as it is. It goes by
/// the `rustfmt.toml` of the current folder.
pub fn format_text(text: &str) -> Result<String, Report> {
    text::format(&RustFile::new(Source::new("<text>", text))?, &Style::new(Path::new("."), None)?)
}

/// Those that have charts, and those that cannot be read.
fn files_of_workspace(
    packages: &mut Packages,
) -> Result<Vec<Result<Rc<RustFile>, Report>>, Report> {
    packages.add_workspace(&canonical(Path::new("."))?)?;
    let mut modules = Modules::default();
    for package in &packages.all {
        for root in roots_of(package) {
            modules.add_crate(&root, folder_of(package));
        }
    }
    let mut files: BTreeMap<_, _> = modules.files.into_iter().filter(|it| it.1.is_err()).collect();
    for chart in modules.charts.into_iter().filter(|chart| !chart.is_skipped) {
        files.entry(chart.path).or_insert(Ok(chart.file));
    }
    Ok(files.into_values().collect())
}

#[derive(Default)]
struct Run {
    is_check: bool,
    unformatted: usize,
    packages: Packages,
    /// By folder.
    styles: HashMap<PathBuf, Style>,
}

impl Run {
    fn format(&mut self, file: &RustFile) -> Result<(), Report> {
        if file.calls().is_empty() {
            return Ok(());
        }
        let (old, name) = (&*file.source.text, file.source.path.display().to_string());
        let path = canonical(&file.source.path)?;
        let new = text::format(file, self.style_for(&path)?)?;
        if new == old {
            Ok(())
        } else if self.is_check {
            self.unformatted += 1;
            let diff = TextDiff::from_lines(old, new.as_str());
            output::print(&diff.unified_diff().header(&name, &name).to_string())
        } else {
            replace(&path, old, &new)
                .map_err(|error| Report::error(format!("cannot write `{name}`: {error}")))
        }
    }

    fn style_for(&mut self, file: &Path) -> Result<&Style, Report> {
        let folder = file.parent().unwrap_or(file);
        Ok(match self.styles.entry(folder.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let edition = self.packages.of(file)?.map(|package| package.edition.as_str());
                new.insert(Style::new(folder, edition)?)
            }
        })
    }
}

/// All at once, with the same permissions. `path` is canonical, so links to the file stay links.
fn replace(path: &Path, old: &str, new: &str) -> io::Result<()> {
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    if std::fs::read(path)? != old.as_bytes() {
        return Err(io::Error::other("it has changed since it was read"));
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(new.as_bytes())?;
    file.commit()
}
