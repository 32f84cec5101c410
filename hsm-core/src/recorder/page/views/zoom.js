// Which moves the timeline has in view. Every move is as wide as any other, however far apart their marks.
/* exported Zoom */
"use strict";

const FEWEST_MOVES = 8;

class Zoom {
  /** The move at the left edge. Like `span`, it may be a fraction. */
  first = 0;
  #span = 24;
  #recording;

  /** @param {Recording} recording */
  constructor(recording) {
    this.#recording = recording;
  }

  /** @param {Recording} recording */
  load(recording) {
    this.#recording = recording;
    this.panTo(this.first);
  }

  /** How many moves are in view. */
  get span() {
    return Math.min(this.#span, this.#recording.moves.length);
  }

  get showsAll() {
    return this.span === this.#recording.moves.length;
  }

  /**
   * The move at that share of the width, or the nearest one in view.
   * @param {number} share
   */
  moveAt(share) {
    return Math.floor(this.first + Math.max(0, Math.min(share, 1 - 1e-6)) * this.span);
  }

  /** @param {number} first */
  panTo(first) {
    this.first = Math.max(0, Math.min(first, this.#recording.moves.length - this.span));
  }

  /**
   * Zooms so that what lies at that share of the width stays there.
   * @param {number} factor
   * @param {number} share
   */
  scale(factor, share) {
    const anchor = this.first + share * this.span;
    this.#span = Math.max(FEWEST_MOVES, this.span / factor);
    this.panTo(anchor - share * this.span);
  }

  /** @param {number} move */
  centre(move) {
    this.panTo(move - Math.floor(this.span / 2));
  }

  /** @param {number} move */
  touches(move) {
    return move + 1 > this.first && move < this.first + this.span;
  }
}
