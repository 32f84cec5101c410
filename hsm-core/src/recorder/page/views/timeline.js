// The timeline: what it shows, and how the pointer zooms, pans and scrubs it.
/* global LANE_HEIGHT, ROWS, TrackPainter, Zoom, addElement, byId */
/* exported Timeline */
"use strict";

/** How many pixels the pointer may stray in a click, or miss the cursor by. */
const SLACK = 4;
/** How many pixels of the wheel double the zoom. */
const WHEEL_DOUBLING = 200;

class Timeline {
  #canvas = byId("tracks", HTMLCanvasElement);
  #recording;
  #zoom;
  #go;
  #cursor = 0;
  /** @type {Flag[]} */
  #flags = [];
  /** @type {{state: number, stays: Stays} | null} */
  #chosen = null;
  /** @type {{kind: "scrub" | "click" | "pan", x: number, first: number} | null} A click that strays becomes a pan. */
  #drag = null;

  /**
   * @param {Recording} recording
   * @param {(move: number) => void} go
   * @param {AbortSignal} signal
   */
  constructor(recording, go, signal) {
    const canvas = this.#canvas;
    this.#recording = recording;
    this.#zoom = new Zoom(recording);
    this.#go = go;
    const labels = byId("lanes", HTMLElement);
    for (const { region } of recording.lanes) addElement(labels, "li", "", recording.states[region].name);
    canvas.style.height = `${ROWS.lanes + recording.lanes.length * LANE_HEIGHT}px`;
    canvas.addEventListener("wheel", (wheel) => this.#turn(wheel), { passive: false });
    canvas.addEventListener("pointerdown", (pointer) => this.#press(pointer));
    canvas.addEventListener("pointermove", (pointer) => this.#move(pointer));
    canvas.addEventListener("pointerup", (pointer) => this.#release(pointer));
    canvas.addEventListener("pointercancel", () => (this.#drag = null));
    new ResizeObserver(() => this.#draw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#draw(), { signal });
  }

  /**
   * Keeps the zoom and the chosen state. `show` must follow.
   * @param {Recording} recording
   */
  load(recording) {
    this.#recording = recording;
    this.#zoom.load(recording);
    if (this.#chosen) this.#chosen.stays = recording.staysOf(this.#chosen.state);
  }

  /** @param {number} cursor */
  show(cursor) {
    this.#cursor = cursor;
    if (!this.#zoom.touches(cursor)) this.#zoom.centre(cursor);
    this.#draw();
  }

  /** @param {number | null} state */
  choose(state) {
    this.#chosen = state === null ? null : { state, stays: this.#recording.staysOf(state) };
    byId("chosen-row", HTMLElement).textContent = state === null ? "" : this.#recording.states[state].name;
    this.#draw();
  }

  /** @param {Flag[]} flags */
  flag(flags) {
    this.#flags = flags;
    this.#draw();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#zoom.scale(factor, 0);
    this.#zoom.centre(this.#cursor);
    this.#draw();
  }

  /**
   * How far across the canvas the pointer is, from 0 to 1.
   * @param {MouseEvent} pointer
   */
  #share({ clientX }) {
    return (clientX - this.#canvas.getBoundingClientRect().left) / this.#canvas.clientWidth;
  }

  /** @param {WheelEvent} wheel */
  #turn(wheel) {
    wheel.preventDefault();
    const unit = wheel.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    const [across, down] = [wheel.deltaX * unit, wheel.deltaY * unit];
    const zoom = this.#zoom;
    if (wheel.shiftKey || Math.abs(across) > Math.abs(down)) {
      zoom.panTo(zoom.first + ((across || down) / this.#canvas.clientWidth) * zoom.span);
    } else {
      zoom.scale(2 ** (-down / WHEEL_DOUBLING), this.#share(wheel));
    }
    this.#draw();
  }

  /**
   * Whether a drag from here moves the cursor, and not the view.
   * @param {PointerEvent} pointer
   */
  #scrubsFrom(pointer) {
    const zoom = this.#zoom;
    const [share, slack] = [this.#share(pointer), SLACK / this.#canvas.clientWidth];
    const isOnCursor = zoom.moveAt(share - slack) <= this.#cursor && this.#cursor <= zoom.moveAt(share + slack);
    return isOnCursor || zoom.showsAll || pointer.offsetY < ROWS.flags;
  }

  /** @param {PointerEvent} pointer */
  #press(pointer) {
    if (pointer.button !== 0) return;
    this.#canvas.setPointerCapture(pointer.pointerId);
    this.#drag = { kind: this.#scrubsFrom(pointer) ? "scrub" : "click", x: pointer.clientX, first: this.#zoom.first };
  }

  /** @param {PointerEvent} pointer */
  #move(pointer) {
    const [drag, zoom] = [this.#drag, this.#zoom];
    const move = zoom.moveAt(this.#share(pointer));
    if (!drag) {
      const lane = this.#recording.lanes[Math.floor((pointer.offsetY - ROWS.lanes) / LANE_HEIGHT)];
      const state = lane ? this.#recording.stateIn(lane, move) : null;
      this.#canvas.title = state === null ? "" : this.#recording.states[state].name;
      this.#canvas.style.cursor = this.#scrubsFrom(pointer) ? "col-resize" : "grab";
    } else if (drag.kind === "scrub") {
      if (move !== this.#cursor) this.#go(move);
    } else if (drag.kind === "pan" || Math.abs(pointer.clientX - drag.x) > SLACK) {
      drag.kind = "pan";
      zoom.panTo(drag.first + ((drag.x - pointer.clientX) / this.#canvas.clientWidth) * zoom.span);
      this.#draw();
    }
  }

  /** @param {PointerEvent} pointer */
  #release(pointer) {
    if (this.#drag && this.#drag.kind !== "pan") this.#go(this.#zoom.moveAt(this.#share(pointer)));
    this.#drag = null;
  }

  #draw() {
    const pen = this.#canvas.getContext("2d");
    if (!pen || this.#canvas.clientWidth === 0) return;
    const painter = new TrackPainter(pen, this.#recording, this.#zoom);
    painter.axis();
    painter.lanes(this.#chosen?.state ?? null);
    painter.stays(this.#chosen);
    painter.flags(this.#flags);
    painter.cursor(this.#cursor);
  }
}
