// Replays the recording that the page holds.
/* global Recording, Replay, byId */
"use strict";

new Replay(new Recording(JSON.parse(byId("recording", HTMLElement).textContent ?? "")));
