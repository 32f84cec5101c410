// Lists the moves around the present one.
/* global FLAG_SIGNS, addElement, causeOf, flagOf, resultOf */
/* exported NearbyList */
"use strict";

/** In pixels; the same as the line height of `#nearby`. */
const ROW_HEIGHT = 22;

class NearbyList {
  #list;
  #recording;
  #go;
  #index = 0;
  /** @type {number | null} Where in the window the row lies that is being clicked. */
  #clickedTop = null;

  /**
   * @param {HTMLElement} list
   * @param {Recording} recording
   * @param {(move: number) => void} go
   * @param {AbortSignal} signal
   */
  constructor(list, recording, go, signal) {
    this.#list = list;
    this.#recording = recording;
    this.#go = go;
    addEventListener("resize", () => this.show(this.#index), { signal });
  }

  /** @param {Recording} recording */
  load(recording) {
    this.#recording = recording;
  }

  /**
   * Puts the move's row in the middle, but leaves a clicked one under the pointer.
   * @param {number} index
   */
  show(index) {
    const list = this.#list;
    this.#index = index;
    const reach = Math.ceil((list.parentElement ?? list).clientHeight / ROW_HEIGHT) + 4;
    const first = Math.max(0, index - reach);
    const moves = this.#recording.moves.slice(first, index + reach + 1);
    const markWidth = Math.max(...moves.map(({ mark }) => mark.length));
    list.replaceChildren();
    const rows = moves.map((move, offset) => this.#addRow(move, first + offset, markWidth));
    const current = rows[index - first];
    current.setAttribute("aria-current", "step");
    const top = this.#clickedTop ?? list.getBoundingClientRect().top + (list.clientHeight - ROW_HEIGHT) / 2;
    list.scrollTop += current.getBoundingClientRect().top - top;
  }

  /**
   * @param {Move} move
   * @param {number} index
   * @param {number} markWidth
   */
  #addRow(move, index, markWidth) {
    const row = addElement(this.#list, "li");
    const flag = flagOf(move);
    const result = resultOf(this.#recording, move);
    addElement(row, "span", "mark", move.mark.padStart(markWidth));
    if (move.deferredAt !== null) addElement(row, "span", "again", "again");
    addElement(row, "span", "cause", causeOf(move));
    addElement(row, "span", flag ? `result flag-${flag}` : "result", flag ? `${FLAG_SIGNS[flag]} ${result}` : result);
    row.addEventListener("click", (click) => {
      // The details may change height and shift the rows between the two clicks of a double click.
      if (click.detail > 1) return;
      this.#clickedTop = row.getBoundingClientRect().top;
      this.#go(index);
      this.#clickedTop = null;
    });
    return row;
  }
}
