// Draws the chart as nested boxes, and lights them for a move.
/* global addElement, changed, scrollWithin */
/* exported ChartView */
"use strict";

class ChartView {
  /** @type {HTMLElement[]} */
  #boxes = [];
  /** @type {Map<number, HTMLElement>} By id. */
  #lines = new Map();
  /** @type {(() => void)[]} */
  #undo = [];
  #container;
  #recording;

  /**
   * @param {HTMLElement} container
   * @param {Recording} recording
   * @param {(state: number) => void} choose
   */
  constructor(container, recording, choose) {
    this.#container = container;
    this.#recording = recording;
    /** @type {HTMLElement[]} */
    const lists = [];
    /** @type {HTMLElement[]} */
    const insides = [];
    recording.states.forEach(({ name, kind, part, tags, note, parent }, state) => {
      const box = addElement(parent === null ? container : insides[parent], "div", `state ${kind}`);
      box.dataset.name = name;
      box.addEventListener("click", (click) => {
        click.stopPropagation();
        choose(state);
      });
      const title = addElement(box, "div", "title");
      addElement(title, "span", "name", name);
      if (kind === "parallel" || kind === "final") addElement(title, "span", "kind", kind);
      if (part) addElement(title, "span", "part", `part ${part}`);
      if (tags) addElement(title, "span", "tags", tags);
      if (note) addElement(title, "span", "note", note);
      lists[state] = addElement(box, "ul", "lines");
      if (kind === "parallel" || kind === "composite") insides[state] = addElement(box, "div", "children");
      this.#boxes.push(box);
    });
    for (const { id, state, text } of recording.lines) this.#lines.set(id, addElement(lists[state], "li", "", text));
    this.load(recording);
  }

  /** @param {Recording} recording */
  load(recording) {
    this.#recording = recording;
    recording.states.forEach(({ missed }, state) => this.#boxes[state].classList.toggle("missed", missed));
    for (const { id, missed } of recording.lines) {
      const item = /** @type {HTMLElement} */ (this.#lines.get(id));
      item.classList.toggle("missed", missed);
      item.title = missed ? "Never taken" : "";
    }
  }

  /**
   * @param {number} index
   * @param {number | null} chosen
   */
  show(index, chosen) {
    this.#undo.splice(0).forEach((undo) => undo());
    const move = this.#recording.moves[index];
    for (const state of this.#recording.activeAfter(index)) this.#light(this.#boxes[state], "active");
    for (const state of this.#recording.suspendedAfter[index]) this.#light(this.#boxes[state], "suspended");
    for (const state of changed(move, "wake")) this.#light(this.#boxes[state], "woken");
    for (const state of changed(move, "exit")) this.#light(this.#boxes[state], "exited");
    for (const state of changed(move, "enter")) this.#light(this.#boxes[state], "entered");
    if (chosen !== null) this.#light(this.#boxes[chosen], "chosen");
    for (let state = chosen; state !== null; state = this.#recording.states[state].parent) {
      this.#light(this.#boxes[state], "unfolded");
    }
    for (const { kind, line } of [...move.refusals, ...move.takes]) {
      if (!line) continue;
      this.#light(this.#lines.get(line.id), kind === "refused" ? "refused" : "fired");
      this.#badge(line.state, kind === "refused" ? "refused" : "took it");
    }
    for (const { transition } of move.takes) if (transition) this.#badge(transition.lca, "LCA");
  }

  /** @param {number} state */
  reveal(state) {
    scrollWithin(this.#container, this.#title(state), 40);
  }

  /**
   * Shows where the move ends, or else the line that it concerns.
   * @param {Move} move
   */
  revealMove({ changes, takes, refusals, failures }) {
    const arrivals = changes.filter(([kind]) => kind === "enter" || kind === "wake");
    const focus = arrivals.at(-1)?.[1] ?? (takes[0] ?? refusals[0])?.line?.state ?? failures.at(0);
    if (focus !== undefined) this.reveal(focus);
  }

  /** @param {number} state */
  #title(state) {
    return /** @type {HTMLElement} */ (this.#boxes[state].firstElementChild);
  }

  /**
   * @param {HTMLElement | undefined} element
   * @param {string} className
   */
  #light(element, className) {
    element?.classList.add(className);
    this.#undo.push(() => element?.classList.remove(className));
  }

  /**
   * @param {number} state
   * @param {string} role
   */
  #badge(state, role) {
    const title = this.#title(state);
    const roles = new Set(title.dataset.role?.split(" · ")).add(role);
    title.dataset.role = [...roles].join(" · ");
    this.#undo.push(() => delete title.dataset.role);
  }
}
