//! A folder of files to run the program in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Scratch(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub const PACKAGE: (&str, &str) =
    ("Cargo.toml", "[package]\nname = \"my-game\"\nedition = \"2024\"\n[workspace]\n");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn run_in(folder: &Path, arguments: &[&str]) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-hsm"));
    command.args(arguments).current_dir(folder).env_remove("CARGO_MANIFEST_DIR");
    let output = command.env_remove("CLICOLOR_FORCE").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Scratch {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        for (path, text) in files {
            fs::create_dir_all(scratch.path(path).parent().unwrap()).unwrap();
            fs::write(scratch.path(path), text).unwrap();
        }
        scratch
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        run_in(self.0.path(), arguments)
    }
}

impl Ran {
    /// Without a warning.
    #[track_caller]
    pub fn passed(self) -> Self {
        assert!(self.status == Some(0) && self.stderr.is_empty(), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn fails_with(self, text: &str) -> Self {
        assert!(self.status == Some(1) && self.stderr.contains(text), "{}", self.stderr);
        self
    }

    /// The first row of each error and warning, with its place.
    pub fn heads(&self) -> Vec<String> {
        heads(&self.stderr)
    }
}

pub fn heads(messages: &str) -> Vec<String> {
    let rows: Vec<_> = messages.lines().collect();
    let is_head =
        |row: &str| ["error: ", "warning: ", "note: "].iter().any(|it| row.starts_with(it));
    let with_place = |index: usize| {
        let place = rows[index..].iter().find_map(|row| row.trim_start().strip_prefix("--> "));
        format!("{}: {}", place.unwrap_or_default().replace('\\', "/"), rows[index])
    };
    (0..rows.len()).filter(|&index| is_head(rows[index])).map(with_place).collect()
}
