//! What cargo says of packages.

use std::path::{Path, PathBuf};

use cargo_metadata::{Error, MetadataCommand, Package};

use super::file::{canonical, shown};
use crate::report::Report;

/// The members of the workspaces that have been asked about.
#[derive(Default)]
pub struct Packages {
    pub all: Vec<Package>,
    /// The `Cargo.toml`s that need no further run of cargo.
    known: Vec<PathBuf>,
}

impl Packages {
    /// Adds the workspace that the folder lies in.
    pub fn add_workspace(&mut self, folder: &Path) -> Result<(), Report> {
        let mut command = MetadataCommand::new();
        let metadata = command.no_deps().current_dir(folder).exec().map_err(|error| {
            let cause = match error {
                Error::CargoMetadata { stderr } => stderr,
                error => error.to_string(),
            };
            let cause = cause.trim().trim_start_matches("error: ");
            Report::error(format!("cargo cannot read the workspace: {cause}"))
        })?;
        self.known.push(folder.join("Cargo.toml"));
        self.known.extend(metadata.packages.iter().map(|it| it.manifest_path.clone().into()));
        self.all.extend(metadata.packages);
        Ok(())
    }

    /// That of the nearest `Cargo.toml` above the file.
    pub fn of(&mut self, file: &Path) -> Result<Option<&Package>, Report> {
        let file = canonical(file)?;
        let Some(folder) = file.ancestors().find(|it| it.join("Cargo.toml").is_file()) else {
            return Ok(None);
        };
        if !self.known.contains(&folder.join("Cargo.toml")) {
            self.add_workspace(folder).map_err(|error| {
                error.help(format!("it was asked about `{}`", shown(&file).display()))
            })?;
        }
        Ok(self.all.iter().find(|package| folder_of(package) == folder))
    }
}

/// Where the paths of its chart files start.
pub fn folder_of(package: &Package) -> &Path {
    let manifest = package.manifest_path.as_std_path();
    manifest.parent().unwrap_or(manifest)
}

/// The first file of each of its crates.
pub fn roots_of(package: &Package) -> Vec<PathBuf> {
    package.targets.iter().map(|target| target.src_path.clone().into()).collect()
}
