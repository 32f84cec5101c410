// Starts the page, and ties the slider, buttons and keys to the views.
/* global Recording, ChartView, Timeline, addElement, showDetails, showNearby */
"use strict";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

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

/** @param {Recording} recording */
function summaryOf({ states, lines, dropped }) {
  /** @type {(parts: {missed: boolean}[]) => number} */
  const missed = (parts) => parts.filter((part) => part.missed).length;
  const parts = [
    `${missed(states)} of ${states.length} states never entered`,
    `${missed(lines)} of ${lines.length} lines never taken`,
  ];
  if (dropped > 0) parts.push("older steps were dropped");
  return parts.join(" · ");
}

class Replay {
  #recording;
  #chart;
  #timeline;
  #slider = byId("slider", HTMLInputElement);
  #menu = byId("chosen", HTMLSelectElement);
  #cursor = 0;
  #isTypingInMenu = false;
  /** @type {number | null} */
  #chosen = null;

  /** @param {Recording} recording */
  constructor(recording) {
    const chart = byId("chart", HTMLElement);
    const tracks = byId("tracks", HTMLCanvasElement);
    this.#recording = recording;
    this.#chart = new ChartView(chart, recording, (state) => this.#choose(state));
    this.#timeline = new Timeline(byId("lanes", HTMLElement), tracks, recording, (move) => this.#go(move));

    document.title = `${recording.states[0].name}: replay`;
    byId("machine", HTMLElement).textContent = recording.states[0].name;
    byId("summary", HTMLElement).textContent = summaryOf(recording);
    document.body.classList.toggle("has-suspensions", recording.hasSuspensions);

    // The page starts with as much of the chart as fits.
    const fits = () => chart.scrollHeight <= chart.clientHeight;
    const [showLines, fold] = [checkbox("show-lines", chart), checkbox("fold", chart)];
    showLines(true);
    showLines(fits());
    fold(!fits());

    addElement(this.#menu, "option", "", "(choose)").hidden = true;
    recording.states.forEach(({ name }) => addElement(this.#menu, "option", "", name));
    this.#menu.selectedIndex = 0;
    this.#menu.addEventListener("change", () => {
      this.#choose(this.#menu.selectedIndex - 1);
      this.#chart.reveal(this.#menu.selectedIndex - 1);
      // Hands the keys back to the page, unless they are what is choosing.
      if (!this.#isTypingInMenu) this.#menu.blur();
    });
    this.#menu.addEventListener("pointerdown", () => (this.#isTypingInMenu = false));
    this.#menu.addEventListener("keydown", () => (this.#isTypingInMenu = true));

    this.#slider.max = String(recording.moves.length - 1);
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    this.#listen();
    this.#go(0);
  }

  #listen() {
    /** @type {[keys: string[], button: string | null, act: (stride: number) => void][]} */
    const commands = [
      [["ArrowLeft"], "back", (stride) => this.#go(this.#cursor - stride)],
      [["ArrowRight"], "forward", (stride) => this.#go(this.#cursor + stride)],
      [["Home"], null, () => this.#go(0)],
      [["End"], null, () => this.#go(Infinity)],
      [["p", "P"], "previous-entry", () => this.#goToEntry(-1)],
      [["n", "N"], "next-entry", () => this.#goToEntry(1)],
      [["-"], "zoom-out", () => this.#timeline.zoom(1 / 2)],
      [["+", "="], "zoom-in", () => this.#timeline.zoom(2)],
    ];
    for (const [, button, act] of commands) {
      if (button) byId(button, HTMLElement).addEventListener("click", (click) => act(click.shiftKey ? 10 : 1));
    }
    document.addEventListener("keydown", (press) => {
      const command = commands.find(([keys]) => keys.includes(press.key));
      if (!command || press.ctrlKey || press.metaKey || press.altKey || press.target === this.#menu) return;
      press.preventDefault();
      command[2](press.shiftKey ? 10 : 1);
    });
  }

  /** @param {number} wanted */
  #go(wanted) {
    const { moves } = this.#recording;
    const index = Math.max(0, Math.min(wanted, moves.length - 1));
    this.#cursor = index;
    this.#slider.value = String(index);
    byId("place", HTMLElement).textContent = `step ${index + 1} of ${moves.length}`;
    showDetails(byId("details", HTMLElement), this.#recording, index);
    this.#choose(this.#chosen);
    showNearby(byId("nearby", HTMLElement), this.#recording, index, (move) => this.#go(move));
    this.#timeline.show(index);
    const arrivals = moves[index].changes.filter(([kind]) => kind === "enter" || kind === "wake");
    const focus = arrivals.at(-1)?.[1] ?? moves[index].line?.state;
    if (focus !== undefined) this.#chart.reveal(focus);
  }

  /** @param {number | null} state */
  #choose(state) {
    this.#chosen = state;
    this.#menu.selectedIndex = state === null ? 0 : state + 1;
    for (const id of ["previous-entry", "next-entry"]) byId(id, HTMLButtonElement).disabled = state === null;
    byId("notice", HTMLElement).textContent = "";
    this.#chart.show(this.#cursor, state);
  }

  /** @param {1 | -1} direction */
  #goToEntry(direction) {
    const notice = byId("notice", HTMLElement);
    if (this.#chosen === null) {
      notice.textContent = "Click a state first.";
      return;
    }
    const entry = this.#recording.entryFrom(this.#chosen, this.#cursor, direction);
    const { name } = this.#recording.states[this.#chosen];
    if (entry === undefined) notice.textContent = `No ${direction > 0 ? "later" : "earlier"} step enters ${name}.`;
    else this.#go(entry);
  }
}

new Replay(new Recording(JSON.parse(byId("recording", HTMLElement).textContent ?? "")));
