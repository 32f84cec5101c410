//! A copy of this example, running under `cargo run`.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Only ends a test that would hang. It has room for a cold build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Project {
    pub root: PathBuf,
    program: Child,
    lines: Receiver<String>,
}

impl Project {
    pub fn run() -> Self {
        let example = Path::new(env!("CARGO_MANIFEST_DIR"));
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("edits/copy");
        if root.exists() {
            fs::remove_dir_all(&root).unwrap();
        }
        fs::create_dir_all(&root).unwrap();
        for name in ["Cargo.toml", "Cargo.lock", "src", "brains"] {
            copy(&example.join(name), &root.join(name));
        }
        let hsm = format!("{:?}", example.ancestors().nth(2).unwrap());
        replace(&root.join("brains/Cargo.toml"), r#""../../..""#, &hsm);

        let (reader, writer) = io::pipe().unwrap();
        let mut command = cargo(&root, "run");
        let program = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Self { root, program, lines }
    }

    pub fn edit(&self, file: &str, from: &str, to: &str) {
        replace(&self.root.join(file), from, to);
    }

    /// Saves as many editors do, through a second file.
    pub fn edit_by_rename(&self, file: &str, from: &str, to: &str) {
        let (path, draft) = (self.root.join(file), self.root.join(format!("{file}.tmp")));
        fs::copy(&path, &draft).unwrap();
        replace(&draft, from, to);
        fs::rename(draft, path).unwrap();
    }

    pub fn build_by_hand(&self) {
        assert!(
            cargo(&self.root, "build").args(["--workspace", "--lib"]).status().unwrap().success()
        );
    }

    /// Gives what the program prints next, up to the end of the first line that has `text`.
    #[track_caller]
    pub fn read_until(&self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        let mut output = String::new();
        while !output.contains(text) {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => output += &(line + "\n"),
                Err(error) => panic!("{error}, with no `{text}` in:\n{output}"),
            }
        }
        print!("{output}");
        output
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        // On Unix `cargo run` has become the program, so this ends it.
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

fn cargo(root: &Path, subcommand: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    // The target folder is outside the copy, so that the next run finds the dependencies built.
    command.args([subcommand, "--quiet", "--target-dir", "../target"]).current_dir(root);
    command
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        // `fs::copy` may keep the date, and cargo would then trust the last run's build.
        fs::write(to, fs::read(from).unwrap()).unwrap();
    }
}

fn replace(path: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(from), "no `{from}` in {}", path.display());
    fs::write(path, text.replace(from, to)).unwrap();
}
