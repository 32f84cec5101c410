// A box that finds a state by a piece of its name, and then gives the keys back to the page.
/* global addElement, scrollWithin */
/* exported StateSearch */
"use strict";

class StateSearch {
  #input;
  #list;
  #states;
  #find;
  #chosenName = "";
  /** @type {number[]} */
  #matches = [];
  /** Which of the matches `Enter` would choose. */
  #place = 0;

  /**
   * @param {HTMLInputElement} input
   * @param {HTMLElement} list
   * @param {State[]} states
   * @param {(state: number | null) => void} find
   */
  constructor(input, list, states, find) {
    this.#input = input;
    this.#list = list;
    this.#states = states;
    this.#find = find;
    input.addEventListener("focus", () => {
      input.select();
      this.#offer("");
    });
    input.addEventListener("input", () => {
      if (input.value === "") find(null);
      this.#offer(input.value);
    });
    input.addEventListener("blur", () => this.#close());
    input.addEventListener("keydown", (press) => this.#press(press));
    // Otherwise the box would lose the focus, and close the list before the click.
    list.addEventListener("mousedown", (press) => press.preventDefault());
  }

  /** @param {number | null} chosen */
  show(chosen) {
    this.#input.value = this.#chosenName = chosen === null ? "" : this.#states[chosen].name;
  }

  /** @param {KeyboardEvent} press */
  #press(press) {
    press.stopPropagation();
    if (press.isComposing) return;
    const count = this.#matches.length;
    if (press.key === "Escape") this.#accept(null);
    else if (count === 0) return;
    else if (press.key === "Enter") this.#accept(this.#matches[this.#place]);
    else if (press.key === "ArrowDown") this.#point((this.#place + 1) % count);
    else if (press.key === "ArrowUp") this.#point((this.#place + count - 1) % count);
    else return;
    press.preventDefault();
  }

  /** @param {number | null} state */
  #accept(state) {
    this.#find(state);
    this.#input.blur();
  }

  /**
   * Lists whole names first, then those that begin with the text, then those that hold it.
   * @param {string} text
   */
  #offer(text) {
    const wanted = text.trim().toLowerCase();
    /** @type {number[][]} */
    const ranks = [[], [], []];
    this.#states.forEach(({ name }, state) => {
      const at = name.toLowerCase().indexOf(wanted);
      if (at >= 0) ranks[at > 0 ? 2 : name.length > wanted.length ? 1 : 0].push(state);
    });
    this.#matches = ranks.flat();
    this.#list.replaceChildren();
    for (const state of this.#matches) {
      const item = addElement(this.#list, "li", "", this.#states[state].name);
      item.id = `match-${state}`;
      item.setAttribute("role", "option");
      item.addEventListener("click", () => this.#accept(state));
    }
    this.#input.setAttribute("aria-expanded", "true");
    if (this.#matches.length === 0) addElement(this.#list, "li", "none", "No state has such a name.");
    else this.#point(Math.max(0, this.#matches.findIndex((state) => !text && this.#states[state].name === this.#chosenName)));
  }

  /** @param {number} place */
  #point(place) {
    this.#list.children[this.#place]?.removeAttribute("aria-selected");
    this.#place = place;
    const item = /** @type {HTMLElement} */ (this.#list.children[place]);
    item.setAttribute("aria-selected", "true");
    this.#input.setAttribute("aria-activedescendant", item.id);
    scrollWithin(this.#list, item, 0);
  }

  #close() {
    this.#list.replaceChildren();
    this.#input.setAttribute("aria-expanded", "false");
    this.#input.removeAttribute("aria-activedescendant");
    this.#input.value = this.#chosenName;
  }
}
