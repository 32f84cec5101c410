// Holds the step and the chosen state, and ties the slider, buttons and keys to the views.
/* global Address, ChartView, FlagPicker, NearbyList, StateSearch, Timeline */
/* global byId, countUpTo, nearest, showCoverage, showDetails */
/* exported Replay */
"use strict";

/**
 * Ties the checkbox to the class of the same name on `target`, and returns what sets both.
 * @param {string} id
 * @param {HTMLElement} target
 */
function checkbox(id, target) {
  const input = byId(id, HTMLInputElement);
  /** @type {(checked: boolean) => void} */
  const set = (checked) => {
    input.checked = target.classList.toggle(id, checked);
  };
  input.addEventListener("change", () => set(input.checked));
  return set;
}

/**
 * Where the move lies among the state's entries.
 * @param {Recording} recording
 * @param {number} state
 * @param {number} move
 */
function entryCount(recording, state, move) {
  const entries = recording.entries[state];
  if (entries.length === 0) return recording.states[state].missed ? "never entered" : "its entries were dropped";
  const passed = countUpTo(entries, move);
  const side = passed === 0 ? "before " : entries[passed - 1] < move ? "after " : "";
  return `${side}entry ${Math.max(passed, 1)} of ${entries.length}`;
}

class Replay {
  #recording;
  #chart;
  #timeline;
  #nearby;
  #search;
  #flags;
  #address;
  #onSeek;
  #closer = new AbortController();
  #slider = byId("slider", HTMLInputElement);
  #notice = byId("notice", HTMLElement);
  #cursor = 0;
  /** @type {number | null} */
  #chosen = null;

  /**
   * @param {Recording} recording
   * @param {(() => void) | null} onSeek For a run that goes on: called when the user goes to a step. The URL then
   *   keeps no step, since their numbers shift.
   */
  constructor(recording, onSeek = null) {
    const { states } = recording;
    const { signal } = this.#closer;
    const chart = byId("chart", HTMLElement);
    /** @type {(move: number) => void} */
    const go = (move) => this.#go(move);
    this.#recording = recording;
    this.#onSeek = onSeek;
    this.#chart = new ChartView(chart, recording, (state) => this.#choose(state));
    this.#timeline = new Timeline(recording, go, signal);
    this.#nearby = new NearbyList(byId("nearby", HTMLElement), recording, go, signal);
    this.#search = new StateSearch(byId("search", HTMLInputElement), byId("matches", HTMLElement), states, this.#find);
    this.#flags = new FlagPicker(byId("flags", HTMLElement), recording, () => this.#timeline.flag(this.#flags.picked));
    this.#address = new Address(states, (place) => this.#restore(place), signal);
    this.#showTotals();

    document.title = `${states[0].name}: replay`;
    byId("machine", HTMLElement).textContent = states[0].name;

    this.#slider.addEventListener("input", () => go(this.#slider.valueAsNumber));
    this.#listen();
    this.#restore(this.#address.read());

    // The page starts with as much of the chart as fits.
    const fits = () => chart.scrollHeight <= chart.clientHeight;
    const [showLines, fold] = [checkbox("show-lines", chart), checkbox("fold", chart)];
    showLines(true);
    showLines(fits());
    fold(!fits());
    this.#chart.revealMove(recording.moves[this.#cursor]);
  }

  /**
   * Goes to the end of another recording of the same chart, and keeps the user's choices and zoom.
   * @param {Recording} recording
   */
  follow(recording) {
    this.#recording = recording;
    for (const view of [this.#chart, this.#timeline, this.#nearby, this.#flags]) view.load(recording);
    this.#showTotals();
    this.#show(Infinity);
  }

  /** Stops listening to the window. The caller throws the elements away. */
  close() {
    this.#closer.abort();
  }

  #showTotals() {
    this.#timeline.flag(this.#flags.picked);
    showCoverage(this.#recording, this.#find);
    document.body.classList.toggle("has-suspensions", this.#recording.hasSuspensions);
  }

  /** @param {number | null} state */
  #find = (state) => {
    this.#choose(state);
    if (state !== null) this.#chart.reveal(state);
  };

  #listen() {
    /** @type {[keys: string[], button: string | null, act: (hasShift: boolean) => void][]} */
    const commands = [
      [["arrowleft"], "back", (hasShift) => this.#go(this.#cursor - (hasShift ? 10 : 1))],
      [["arrowright"], "forward", (hasShift) => this.#go(this.#cursor + (hasShift ? 10 : 1))],
      [["home"], null, () => this.#go(0)],
      [["end"], null, () => this.#go(Infinity)],
      [["p"], "previous-entry", () => this.#goToEntry(-1)],
      [["n"], "next-entry", () => this.#goToEntry(1)],
      [[], "previous-flag", () => this.#goToFlag(-1)],
      [["f"], "next-flag", (hasShift) => this.#goToFlag(hasShift ? -1 : 1)],
      [["-"], "zoom-out", () => this.#timeline.zoom(1 / 2)],
      [["+", "="], "zoom-in", () => this.#timeline.zoom(2)],
      [["0"], "zoom-all", () => this.#timeline.zoom(0)],
      [["/"], null, () => byId("search", HTMLElement).focus()],
      [["escape"], null, () => this.#choose(null)],
    ];
    for (const [, button, act] of commands) {
      if (button) byId(button, HTMLElement).addEventListener("click", (click) => act(click.shiftKey));
    }
    /** @param {KeyboardEvent} press */
    const obey = (press) => {
      const command = commands.find(([keys]) => keys.includes(press.key.toLowerCase()));
      if (!command || press.ctrlKey || press.metaKey || press.altKey) return;
      press.preventDefault();
      command[2](press.shiftKey);
    };
    document.addEventListener("keydown", obey, { signal: this.#closer.signal });
  }

  /** @param {Place} place */
  #restore({ move, chosen }) {
    this.#setChosen(chosen);
    this.#show(this.#onSeek ? this.#cursor : (move ?? 0));
  }

  /** @param {number} wanted */
  #go(wanted) {
    this.#onSeek?.();
    this.#show(wanted);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { moves } = this.#recording;
    const index = Math.max(0, Math.min(wanted, moves.length - 1));
    this.#cursor = index;
    this.#slider.max = String(moves.length - 1);
    this.#slider.value = String(index);
    byId("place", HTMLElement).textContent = `step ${index + 1} of ${moves.length}`;
    showDetails(byId("details", HTMLElement), this.#recording, index, (move) => this.#go(move));
    this.#showPlace();
    this.#nearby.show(index);
    this.#timeline.show(index);
    this.#chart.revealMove(moves[index]);
  }

  /** @param {number | null} state */
  #choose(state) {
    this.#setChosen(state);
    this.#showPlace();
  }

  /** @param {number | null} state */
  #setChosen(state) {
    this.#chosen = state;
    for (const id of ["previous-entry", "next-entry"]) byId(id, HTMLButtonElement).disabled = state === null;
    this.#search.show(state);
    this.#timeline.choose(state);
  }

  /** Shows what depends on both the step and the chosen state. */
  #showPlace() {
    const [move, chosen] = [this.#cursor, this.#chosen];
    this.#notice.textContent = "";
    byId("entry", HTMLElement).textContent = chosen === null ? "" : entryCount(this.#recording, chosen, move);
    this.#chart.show(move, chosen);
    this.#address.write({ move: this.#onSeek ? null : move, chosen });
  }

  /** @param {1 | -1} direction */
  #goToEntry(direction) {
    if (this.#chosen === null) {
      this.#notice.textContent = "Click a state first.";
      return;
    }
    const { entries, states } = this.#recording;
    this.#jump(nearest(entries[this.#chosen], this.#cursor, direction), direction, `enters ${states[this.#chosen].name}`);
  }

  /** @param {1 | -1} direction */
  #goToFlag(direction) {
    this.#jump(this.#flags.nextFrom(this.#cursor, direction), direction, "is flagged");
  }

  /**
   * @param {number | undefined} move
   * @param {1 | -1} direction
   * @param {string} sought
   */
  #jump(move, direction, sought) {
    if (move === undefined) this.#notice.textContent = `No ${direction > 0 ? "later" : "earlier"} step ${sought}.`;
    else this.#go(move);
  }
}
