// Puts each new recording on the replay page, and builds that afresh for another chart.
/* global Recording, Replay */
/* exported Stage */
"use strict";

class Stage {
  #blank;
  #onSeek;
  #chart = "";
  /** @type {Replay | null} */
  #replay = null;

  /**
   * @param {HTMLElement} blank The root of the page before any script changed it.
   * @param {() => void} onSeek
   */
  constructor(blank, onSeek) {
    this.#blank = blank;
    this.#onSeek = onSeek;
    // What is being clicked or dragged must hold still.
    document.addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Element && target.closest("#tracks, #slider, #nearby, #details")) onSeek();
    });
  }

  /** @param {RawRecording} raw */
  show(raw) {
    const recording = new Recording(raw);
    const chart = JSON.stringify([raw.states, raw.lines], (key, value) => (key === "missed" ? undefined : value));
    if (!this.#replay || chart !== this.#chart) {
      this.#replay?.close();
      this.#clear();
      this.#chart = chart;
      this.#replay = new Replay(recording, this.#onSeek);
      document.title = `${raw.states[0].name}: live`;
    }
    this.#replay.follow(recording);
  }

  #clear() {
    for (const panel of ["#screen", "aside"]) {
      document.querySelector(panel)?.replaceWith(this.#blank.querySelector(panel)?.cloneNode(true) ?? "");
    }
    document.body.classList.add("has-recording");
  }
}
