//! A stack of screens. `Back` returns to whichever screen opened this one, just as it was left.

mod chart;

use chart::Click::{Back, Controls, Down, Options, Pause, Play, Quit, Resume};
use chart::{Menu, Ui};

fn main() {
    let from_title = [Options, Back, Play];
    let from_level = [Pause, Down, Options, Controls, Back, Back, Quit, Resume, Pause, Quit, Quit];
    let (mut menu, mut ui) = (Menu::new(), Ui::default());

    for click in from_title.into_iter().chain(from_level) {
        menu.handle(&mut ui, &click);
        menu.update(&mut ui, 1);
        let played = menu.level_seconds().map(|seconds| format!("played {seconds} s"));
        let (click, layers) = (format!("{click:?}"), ui.layers.join(" / "));
        println!("{click:9} {:11} {layers}", played.unwrap_or_default());
    }
}
