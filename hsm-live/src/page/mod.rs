//! The replay page without a recording, and with what follows a game.

use hsm_core::__private::replay;

/// `save.js` leaves out whatever has `data-live`.
const LIVE_PARTS: &str = concat!(
    include_str!("bar.html"),
    "<style data-live>\n",
    include_str!("bar.css"),
    "</style>\n<script data-live>\n",
    include_str!("game.js"),
    include_str!("picker.js"),
    include_str!("save.js"),
    include_str!("stage.js"),
    include_str!("live.js"),
    "</script>\n",
);

pub(crate) fn html() -> String {
    replay::page("null", LIVE_PARTS).to_string()
}
