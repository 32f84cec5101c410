//! The text of a file, and places in it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::report::{Place, Report};

/// A file's text, with the path that messages show. It is cheap to clone.
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: Arc<str>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// Reads UTF-8, and keeps a byte order mark.
    pub fn read(path: &Path) -> Result<Self, Report> {
        match std::fs::read_to_string(path) {
            Ok(text) => Ok(Self::new(path, &text)),
            Err(error) => Err(Report::error(format!("cannot read `{}`: {error}", path.display()))),
        }
    }

    pub fn place(&self, bytes: Range<usize>) -> Place {
        Place { path: self.path.clone(), text: self.text.clone(), bytes }
    }
}
