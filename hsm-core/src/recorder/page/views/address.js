// Keeps the step and the chosen state in the URL, as `#step=9&state=Stagger`.
/* exported Address */
"use strict";

/** In milliseconds. Browsers refuse a page that changes its URL as fast as a held key repeats. */
const ADDRESS_PAUSE = 300;

/** @typedef {{move: number | null, chosen: number | null}} Place It has no move if the URL names none. */

class Address {
  #states;
  #isPausing = false;
  /** @type {Place | null} */
  #unwritten = null;

  /**
   * @param {State[]} states
   * @param {(place: Place) => void} onEdit
   * @param {AbortSignal} signal
   */
  constructor(states, onEdit, signal) {
    this.#states = states;
    addEventListener("hashchange", () => onEdit(this.read()), { signal });
    signal.addEventListener("abort", () => (this.#unwritten = null));
  }

  /** @returns {Place} */
  read() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const chosen = this.#states.findIndex(({ name }) => name === fields.get("state"));
    const step = parseInt(fields.get("step") ?? "");
    return { move: step ? step - 1 : null, chosen: chosen < 0 ? null : chosen };
  }

  /** @param {Place} place */
  write(place) {
    this.#unwritten = place;
    if (!this.#isPausing) this.#flush();
  }

  #flush() {
    const place = this.#unwritten;
    this.#unwritten = null;
    this.#isPausing = false;
    if (!place) return;
    const before = this.read();
    if ((before.move ?? 0) === (place.move ?? 0) && before.chosen === place.chosen) return;
    this.#isPausing = true;
    setTimeout(() => this.#flush(), ADDRESS_PAUSE);
    const fields = new URLSearchParams(location.hash.slice(1));
    if (place.move === null) fields.delete("step");
    else fields.set("step", String(place.move + 1));
    if (place.chosen === null) fields.delete("state");
    else fields.set("state", this.#states[place.chosen].name);
    try {
      history.replaceState(null, "", `#${fields}`);
    } catch {
      // A page in an editor's preview may not change its URL, and works without.
    }
  }
}
