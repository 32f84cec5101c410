#[path = "../../examples/menu/chart.rs"]
mod chart;

use chart::Click::{self, Back, Controls, Down, Options, Pause, Play, Quit, Resume};
use chart::menu::State;
use chart::{Menu, Ui};

#[derive(Default)]
struct App {
    menu: Menu,
    ui: Ui,
}

impl App {
    /// Returns the layers that are drawn afterwards.
    fn click(&mut self, clicks: &[Click]) -> &[&str] {
        for click in clicks {
            self.menu.handle(&mut self.ui, click);
        }
        &self.ui.layers
    }
}

#[test]
fn back_returns_to_whichever_screen_opened_the_options() {
    let mut app = App::default();
    assert_eq!(app.click(&[Options]), ["title", "options"]);
    assert_eq!(app.click(&[Back]), ["title"]);
    assert_eq!(app.click(&[Back]), ["title"]);

    let deepest = [Play, Pause, Options, Controls];
    assert_eq!(app.click(&deepest), ["level", "paused", "options", "controls"]);
    for state in [State::Options, State::Browse, State::Level] {
        app.click(&[Back]);
        assert_eq!(app.menu.leaf(), Some(state));
    }
}

#[test]
fn a_covered_screen_keeps_its_row_and_a_closed_one_forgets_it() {
    let mut app = App::default();
    app.click(&[Play, Pause, Down, Options, Down, Down]);
    assert_eq!((app.menu.paused_row(), app.menu.options_row()), (Some(&1), Some(&2)));
    app.click(&[Back, Options]);
    assert_eq!((app.menu.paused_row(), app.menu.options_row()), (Some(&1), Some(&0)));
}

#[test]
fn a_covered_level_gets_no_time() {
    let mut app = App::default();
    for (click, seconds, muted) in [(Play, 5, false), (Pause, 5, true), (Back, 10, false)] {
        app.click(&[click]);
        app.menu.update(&mut app.ui, 5);
        assert_eq!((app.menu.level_seconds(), app.ui.music_muted), (Some(&seconds), muted));
    }
}

#[test]
fn resume_closes_every_screen_over_the_level() {
    let mut app = App::default();
    app.click(&[Play]);
    app.menu.update(&mut app.ui, 5);
    assert_eq!(app.click(&[Pause, Quit]), ["level", "paused", "really quit?"]);
    assert_eq!(app.click(&[Resume]), ["level"]);
    assert_eq!(app.menu.level_seconds(), Some(&5));
}

#[test]
fn quitting_closes_the_whole_stack() {
    let mut app = App::default();
    assert_eq!(app.click(&[Play, Pause, Quit, Quit]), ["title"]);
    assert_eq!((app.menu.level_seconds(), app.ui.music_muted), (None, false));
}
