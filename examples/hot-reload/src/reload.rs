//! Swaps in each new build of the library, and carries the machines over in saves.

use std::error::Error;
use std::mem;
use std::time::Duration;

use brains::{Body, Brain};
use hot_lib_reloader::LibReloadObserver;

use crate::rebuild;

/// The interface's functions, each of which calls the library that is loaded now.
#[hot_lib_reloader::hot_module(
    dylib = "brains",
    lib_dir = crate::rebuild::output_folder(),
    file_watch_debounce = 50,
    // Otherwise a second run would overwrite the copy that this one has loaded.
    loaded_lib_name_template = "{lib_name}-{pid}-{load_counter}"
)]
pub mod library {
    use brains::Brain;

    hot_functions_from_file!("brains/src/interface.rs");

    #[lib_change_subscription]
    pub fn subscribe() -> hot_lib_reloader::LibReloadObserver {}
}

pub struct Reloader {
    observer: LibReloadObserver,
    _watcher: rebuild::Watcher,
}

impl Reloader {
    /// Call it before any function of the library.
    pub fn start() -> Result<Self, Box<dyn Error>> {
        let watcher = rebuild::on_each_edit()?;
        // `cargo run` does not put a dependency's library where the reloader looks.
        rebuild::build()?;
        Ok(Self { observer: library::subscribe(), _watcher: watcher })
    }

    /// `brains` must hold every `Brain` there is: any other would be left with a dangling vtable.
    pub fn swap_if_rebuilt(&self, brains: &mut Vec<Box<dyn Brain>>, bodies: &[Body]) {
        // The old library stays loaded for as long as `hold` lives.
        let Some(hold) = self.observer.wait_for_about_to_reload_timeout(Duration::ZERO) else {
            return;
        };
        // The build may be one that somebody ran by hand.
        if let Err(error) = rebuild::check_interface() {
            eprintln!("The old chart runs on, and takes no more edits: {error}");
            mem::forget(hold);
            return;
        }

        let saves: Vec<_> = brains.drain(..).map(|brain| brain.save()).collect();
        drop(hold);
        self.observer.wait_for_reload();
        println!("Swapped in the new chart.");

        for (save, body) in saves.into_iter().zip(bodies) {
            let brain = save.and_then(|save| library::load_brain(&save));
            brains.push(brain.unwrap_or_else(|error| {
                eprintln!("{} starts again: {error}", body.name);
                library::new_brain()
            }));
        }
    }
}
