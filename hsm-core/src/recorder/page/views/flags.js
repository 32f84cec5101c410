// Counts the flagged moves, and lets the user pick which flags matter.
/* global addElement, nearest */
/* exported FLAG_SIGNS, FlagPicker */
"use strict";

/** Gravest first. Each has a shape of its own, so that none rests on colour alone. */
const FLAG_SIGNS = { failed: "▲", refused: "■", deferred: "◆", unhandled: "●" };
const FLAGS = /** @type {Flag[]} */ (Object.keys(FLAG_SIGNS));

class FlagPicker {
  /** @type {Map<Flag, {box: HTMLInputElement, words: Text}>} */
  #boxes = new Map();
  #container;
  #recording;
  #onChange;

  /**
   * @param {HTMLElement} container
   * @param {Recording} recording
   * @param {() => void} onChange
   */
  constructor(container, recording, onChange) {
    this.#container = container;
    this.#recording = recording;
    this.#onChange = onChange;
    this.load(recording);
  }

  /**
   * A flag that was once seen keeps its box, and so its tick and its place.
   * @param {Recording} recording
   */
  load(recording) {
    this.#recording = recording;
    for (const flag of FLAGS) {
      const count = recording.flagged[flag].length;
      const words = this.#boxes.get(flag)?.words ?? (count > 0 && this.#addBox(flag));
      if (words) words.data = `${FLAG_SIGNS[flag]} ${count} ${flag}`;
    }
    this.#container.hidden = this.#boxes.size === 0;
  }

  /** @param {Flag} flag */
  #addBox(flag) {
    const label = addElement(this.#container, "label", `flag-${flag}`);
    const box = /** @type {HTMLInputElement} */ (addElement(label, "input"));
    Object.assign(box, { type: "checkbox", checked: true, onchange: this.#onChange });
    const words = label.appendChild(new Text());
    this.#boxes.set(flag, { box, words });
    return words;
  }

  /** Gravest first. */
  get picked() {
    return FLAGS.filter((flag) => this.#boxes.get(flag)?.box.checked);
  }

  /**
   * The first move with a picked flag after (1) or before (-1) this one.
   * @param {number} move
   * @param {1 | -1} direction
   * @returns {number | undefined}
   */
  nextFrom(move, direction) {
    const moves = this.picked.flatMap((flag) => nearest(this.#recording.flagged[flag], move, direction) ?? []);
    return moves.sort((a, b) => (a - b) * direction)[0];
  }
}
