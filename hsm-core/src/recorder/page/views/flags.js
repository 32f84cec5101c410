// Counts the flagged moves, and lets the user pick which flags matter.
/* global addElement, nearest */
/* exported FLAG_SIGNS, FlagPicker */
"use strict";

/** Gravest first. Each has a shape of its own, so that none rests on colour alone. */
const FLAG_SIGNS = { failed: "▲", refused: "■", deferred: "◆", unhandled: "●" };

class FlagPicker {
  /** @type {Map<Flag, HTMLInputElement>} */
  #boxes = new Map();
  #recording;

  /**
   * @param {HTMLElement} container
   * @param {Recording} recording
   * @param {() => void} onChange
   */
  constructor(container, recording, onChange) {
    this.#recording = recording;
    for (const flag of /** @type {Flag[]} */ (Object.keys(FLAG_SIGNS))) {
      const count = recording.flagged[flag].length;
      if (count === 0) continue;
      const label = addElement(container, "label", `flag-${flag}`);
      const box = /** @type {HTMLInputElement} */ (addElement(label, "input"));
      Object.assign(box, { type: "checkbox", checked: true, onchange: onChange });
      label.append(`${FLAG_SIGNS[flag]} ${count} ${flag}`);
      this.#boxes.set(flag, box);
    }
    container.hidden = this.#boxes.size === 0;
  }

  /** Gravest first. */
  get picked() {
    return [...this.#boxes].filter(([, box]) => box.checked).map(([flag]) => flag);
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
