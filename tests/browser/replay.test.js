// Drives the replay pages in $PAGES with the browser that $ENGINE names, and leaves screenshots beside them.
// The tests run in one process, so that they share the browser.

import "./replay/steps.js";
import "./replay/controls.js";
import "./replay/search.js";
import "./replay/timeline.js";
import "./replay/layout.js";
import "./replay/contrast.js";
