// Paints the timeline. Each row paints at most one thing a pixel, so the cost does not grow with the recording.
/* global FLAG_SIGNS, countUpTo */
/* exported LANE_HEIGHT, ROWS, TrackPainter */
"use strict";

/** In pixels; the same as the height of `#lanes li`. */
const LANE_HEIGHT = 24;
/** The top of each row. `#row-names` is laid out to match. */
const ROWS = { axis: 0, flags: 16, chosen: 32, lanes: 50 };
const MARK_SPACING = 70;
const FLAG_WIDTH = 10;

/** Paints one picture, and is then thrown away. */
class TrackPainter {
  #pen;
  #recording;
  #zoom;
  #width;
  #style;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Recording} recording
   * @param {Zoom} zoom
   */
  constructor(pen, recording, zoom) {
    const { canvas } = pen;
    this.#pen = pen;
    this.#recording = recording;
    this.#zoom = zoom;
    this.#width = canvas.clientWidth;
    this.#style = getComputedStyle(canvas);
    [canvas.width, canvas.height] = [this.#width * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
  }

  axis() {
    const pen = this.#pen;
    const { moves } = this.#recording;
    const widest = pen.measureText(moves[this.#zoom.moveAt(1)].mark).width;
    const stride = Math.ceil((Math.max(MARK_SPACING, widest + 20) / this.#width) * this.#zoom.span);
    pen.fillStyle = this.#colour("page");
    pen.fillRect(0, ROWS.axis, this.#width, ROWS.flags);
    pen.fillStyle = this.#colour("soft");
    // Ticks at multiples of the stride stay with their moves while the timeline pans.
    for (let move = Math.ceil(this.#zoom.first / stride) * stride; move < moves.length; move += stride) {
      const left = this.#x(move);
      if (left + 4 + pen.measureText(moves[move].mark).width > this.#width) break;
      pen.fillRect(left, ROWS.axis, 1, ROWS.flags);
      pen.fillText(moves[move].mark, left + 4, ROWS.flags / 2 + 1);
    }
  }

  /** @param {Flag[]} flags Gravest first. Where they crowd, a graver one covers the others. */
  flags(flags) {
    const pen = this.#pen;
    pen.textAlign = "center";
    for (const flag of [...flags].reverse()) {
      const moves = this.#recording.flagged[flag];
      let next = countUpTo(moves, this.#zoom.moveAt(0) - 1);
      while (next < moves.length && this.#zoom.touches(moves[next])) {
        const middle = Math.max(FLAG_WIDTH / 2, Math.min(this.#x(moves[next] + 0.5), this.#width - FLAG_WIDTH / 2));
        pen.clearRect(middle - FLAG_WIDTH / 2, ROWS.flags, FLAG_WIDTH, ROWS.chosen - ROWS.flags);
        pen.fillStyle = this.#colour(flag);
        pen.fillText(FLAG_SIGNS[flag], middle, (ROWS.flags + ROWS.chosen) / 2);
        next = Math.max(next + 1, countUpTo(moves, this.#moveAt(middle + FLAG_WIDTH) - 0.5));
      }
    }
    pen.textAlign = "start";
  }

  /**
   * Marks each stay in the chosen state's row and under its lane, wide enough to see at any zoom.
   * @param {{state: number, stays: Stays} | null} chosen
   */
  stays(chosen) {
    const pen = this.#pen;
    if (!chosen) {
      pen.fillStyle = this.#colour("faint");
      pen.fillText("Click a state to see when it was active.", 4, (ROWS.chosen + ROWS.lanes) / 2);
      return;
    }
    const { starts, ends } = chosen.stays;
    const row = this.#recording.lanes.indexOf(this.#recording.laneOf[chosen.state]);
    pen.fillStyle = this.#colour("accent");
    let next = countUpTo(ends, this.#zoom.first);
    while (next < starts.length && this.#x(starts[next]) < this.#width) {
      const left = Math.max(0, Math.min(Math.floor(this.#x(starts[next])), this.#width - 2));
      const right = Math.max(left + 2, Math.min(Math.ceil(this.#x(ends[next])), this.#width));
      const width = right - left - (right - left > 6 ? 1 : 0);
      pen.fillRect(left, ROWS.chosen + 3, width, ROWS.lanes - ROWS.chosen - 6);
      pen.fillRect(left, ROWS.lanes + (row + 1) * LANE_HEIGHT - 5, width, 3);
      next = Math.max(next + 1, countUpTo(ends, this.#moveAt(right)));
    }
  }

  /** @param {number | null} chosen States outside it are paler. */
  lanes(chosen) {
    const pen = this.#pen;
    const recording = this.#recording;
    const [lightness, ink] = [this.#colour("band-lightness"), this.#colour("ink")];
    recording.lanes.forEach((lane, row) => {
      const top = ROWS.lanes + row * LANE_HEIGHT;
      for (let left = 0; left < this.#width; ) {
        const stretch = recording.stretchAt(lane, this.#moveAt(left));
        const edge = Math.ceil(this.#x(lane.starts[stretch + 1] ?? Infinity));
        const right = Math.min(this.#width, Math.max(edge, left + 1));
        const state = lane.states[stretch] ?? null;
        if (state !== null) {
          const opacity = chosen === null || recording.holds(chosen, state) ? 1 : 0.4;
          // The golden angle keeps the colours of siblings apart.
          pen.fillStyle = `hsl(${state * 137.5} 50% ${lightness} / ${opacity})`;
          pen.fillRect(left, top + 2, right - left - (right - left > 3 ? 1 : 0), LANE_HEIGHT - 4);
          const label = shorten(pen, recording.states[state].name, right - left - 8);
          if (label) {
            pen.fillStyle = ink;
            pen.fillText(label, left + 4, top + LANE_HEIGHT / 2);
          }
        }
        left = right;
      }
    });
  }

  /** @param {number} move */
  cursor(move) {
    const pen = this.#pen;
    const width = Math.max(this.#x(move + 1) - this.#x(move) - 2, 1);
    pen.strokeStyle = this.#colour("ink");
    pen.lineWidth = 2;
    pen.strokeRect(this.#x(move) + 0.5, ROWS.flags, width, pen.canvas.clientHeight - ROWS.flags - 1);
  }

  /** @param {number} move */
  #x(move) {
    return ((move - this.#zoom.first) / this.#zoom.span) * this.#width;
  }

  /**
   * With a fraction for how far into the move it lies.
   * @param {number} x
   */
  #moveAt(x) {
    return this.#zoom.first + (x / this.#width) * this.#zoom.span;
  }

  /** @param {string} name */
  #colour(name) {
    return this.#style.getPropertyValue(`--${name}`);
  }
}

/**
 * As much of the text as fits, or nothing if that is too little to read.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} room
 */
function shorten(pen, text, room) {
  if (room < 16) return "";
  const letters = [...text];
  while (pen.measureText(text).width > room) {
    letters.pop();
    if (letters.length < 2) return "";
    text = `${letters.join("")}…`;
  }
  return text;
}
