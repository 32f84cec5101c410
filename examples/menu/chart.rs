use hsm::hsm;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Click {
    Play,
    Pause,
    Resume,
    Options,
    Controls,
    Quit,
    Down,
    Back,
}

#[derive(Default)]
pub struct Ui {
    /// What to draw, from back to front.
    pub layers: Vec<&'static str>,
    pub music_muted: bool,
}

hsm! {
    /// A list of rows, drawn over the screen that opened it.
    part Overlay(title: &'static str, rows: usize) {
        context ui;
        pub let row: usize = 0;
        enter { ui.layers.push(*title); }
        exit { ui.layers.pop(); }
        on Down => { *row = (*row + 1) % *rows; }
        on Back => pop;
    }
}

hsm! {
    /// A game's screens. Only the top one gets clicks and time, which is counted in seconds.
    pub machine Menu {
        context ui: Ui;
        event Click;
        time u32;
        initial Title;

        state Title {
            enter { ui.layers.push("title"); }
            exit { ui.layers.pop(); }
            on Play => Game;
            on Options => push Options;
        }
        // `Options` suspends it as a whole, with its own stack.
        state Game {
            initial Level;

            state Level {
                pub let seconds: u32 = 0;
                enter { ui.layers.push("level"); }
                exit { ui.layers.pop(); }
                suspend { ui.music_muted = true; }
                wake { ui.music_muted = false; }
                update(dt) { *seconds += dt; }
                on Pause => push Paused;
            }
            state Paused = Overlay("paused", 3) {
                initial Browse;
                // This closes `Confirm` too, since it lies inside.
                on Resume => pop;

                state Browse {
                    on Options => push Options;
                    on Quit => push Confirm;
                }
                state Confirm = Overlay("really quit?", 2) { on Quit => Title; }
            }
        }
        state Options = Overlay("options", 4) { on Controls => push Controls; }
        state Controls = Overlay("controls", 8);
    }
}
