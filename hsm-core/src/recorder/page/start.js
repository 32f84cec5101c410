// Replays the recording that the page holds. The live view holds none, and brings its own.
/* global Recording, Replay, byId */
"use strict";

{
  const raw = JSON.parse(byId("recording", HTMLElement).textContent ?? "");
  if (raw) new Replay(new Recording(raw));
}
