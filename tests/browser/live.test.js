// Drives the live view of the programs in $GAMES with the browser that $ENGINE names, and leaves screenshots in $PAGES.

import "./live/following.js";
import "./live/machines.js";
import "./live/saving.js";
import "./live/layout.js";
