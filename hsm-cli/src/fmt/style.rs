//! The settings of rustfmt that hold in a folder.

use std::path::{Path, PathBuf};

use crate::report::Report;
use crate::tool::Tool;

pub const RUSTFMT: Tool =
    Tool { program: "rustfmt", help: "install it with `rustup component add rustfmt`" };

pub struct Style {
    /// rustfmt looks for its `rustfmt.toml` from here.
    pub folder: PathBuf,
    pub edition: String,
    pub max_width: usize,
    pub tab: usize,
    pub hard_tabs: bool,
    /// `disable_all_formatting`
    pub is_disabled: bool,
}

impl Style {
    /// Without the edition of a package, it is that of `rustfmt.toml`, or else the newest.
    pub fn new(folder: &Path, edition: Option<&str>) -> Result<Self, Report> {
        // It is given a file, which need not exist, and looks beside that.
        let config = RUSTFMT.run(&["--print-config", "current", "./lib.rs"], folder, "")?;
        let value = |key: &str| {
            let value = config.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
            value.unwrap_or_default().trim_matches('"')
        };
        let number = |key| {
            let number = value(key).parse::<u16>().ok().filter(|&number| number > 0);
            let error = || Report::error(format!("rustfmt's `{key}` must be from 1 to 65535"));
            number.map(usize::from).ok_or_else(error)
        };
        let configured = Some(value("edition")).filter(|&edition| edition != "2015");
        Ok(Self {
            folder: folder.to_owned(),
            edition: edition.or(configured).unwrap_or("2024").to_owned(),
            max_width: number("max_width")?,
            tab: number("tab_spaces")?,
            hard_tabs: value("hard_tabs") == "true",
            is_disabled: value("disable_all_formatting") == "true",
        })
    }

    pub fn columns(&self, white_space: &str) -> usize {
        white_space.chars().map(|letter| if letter == '\t' { self.tab } else { 1 }).sum()
    }

    pub fn indentation(&self, columns: usize) -> String {
        let tabs = if self.hard_tabs { columns / self.tab } else { 0 };
        "\t".repeat(tabs) + &" ".repeat(columns - tabs * self.tab)
    }
}
