// Lists the machines, and decides which one to show. The URL keeps its name, as `#machine=goblin`.
/* global byId */
/* exported MachinePicker */
"use strict";

class MachinePicker {
  #menu = byId("machines", HTMLSelectElement);
  #filter = byId("filter", HTMLInputElement);
  /** @type {Machine[]} */
  #machines = [];
  /** @type {Map<string, HTMLOptionElement>} By key. */
  #options = new Map();
  /** @type {Machine | null} */
  #shown = null;
  #pickedKey = "";
  #pickedName = new URLSearchParams(location.hash.slice(1)).get("machine");

  /** @param {() => void} onPick */
  constructor(onPick) {
    /** @type {(machine: Machine | undefined) => void} */
    const pick = (machine) => {
      if (!machine) return;
      this.#remember(machine);
      onPick();
    };
    // The arrow keys go back to the steps after a pick, unless they are what made it.
    let isByKey = false;
    this.#menu.addEventListener("pointerdown", () => (isByKey = false));
    this.#menu.addEventListener("keydown", ({ key }) => {
      isByKey = true;
      if (key === "Escape") this.#menu.blur();
    });
    this.#menu.addEventListener("change", () => {
      pick(this.#machines.find(({ key }) => key === this.#menu.value));
      if (!isByKey) this.#menu.blur();
    });
    this.#filter.addEventListener("input", () => this.#draw());
    this.#filter.addEventListener("keydown", (press) => {
      if (press.key !== "Enter" || press.isComposing) return;
      pick(this.#machines.find(({ name }) => name === this.#filter.value) ?? this.#machines.find(this.#matches));
      this.#filter.blur();
    });
    // The keys of the replay page must not act while a name is typed.
    for (const box of [this.#menu, this.#filter]) box.addEventListener("keydown", (press) => press.stopPropagation());
  }

  /**
   * The picked machine or one of its name, and else likewise the one on show. A run with none begins with its first.
   * @returns {Machine | undefined}
   */
  get wanted() {
    const [machines, shown] = [this.#machines, this.#shown];
    const isNewRun = shown?.key.split("/")[0] !== machines[0]?.key.split("/")[0];
    return (
      machines.find(({ key }) => key === this.#pickedKey) ??
      machines.find(({ name }) => name === this.#pickedName) ??
      machines.find(({ key }) => key === shown?.key) ??
      machines.find(({ name }) => name === shown?.name) ??
      (isNewRun ? machines[0] : undefined)
    );
  }

  /** The name that the user picked, if another machine stands in for it. */
  get missing() {
    return this.wanted?.name === this.#pickedName ? null : this.#pickedName;
  }

  /** @param {Machine[]} machines */
  list(machines) {
    this.#machines = machines;
    this.#draw();
  }

  /** @param {Machine} machine */
  show(machine) {
    if (machine.key === this.#shown?.key) return;
    this.#shown = machine;
    this.#draw();
  }

  /** @param {Machine} machine */
  #remember({ key, name }) {
    [this.#pickedKey, this.#pickedName] = [key, name];
    const fields = new URLSearchParams(location.hash.slice(1));
    fields.set("machine", name);
    history.replaceState(null, "", `#${fields}`);
  }

  /** @param {Machine} machine */
  #matches = ({ name }) => name.toLowerCase().includes(this.#filter.value.trim().toLowerCase());

  /** Touches only the options that change, since the menu may be open. */
  #draw() {
    const shown = this.#shown;
    const offered = this.#machines.filter((machine) => machine.key === shown?.key || this.#matches(machine));
    const labels = new Map(offered.map(({ key, name }) => [key, name]));
    if (shown && !labels.has(shown.key)) labels.set(shown.key, `${shown.name} (gone)`);
    for (const [key, option] of this.#options) {
      if (labels.has(key)) continue;
      option.remove();
      this.#options.delete(key);
    }
    let next = this.#menu.firstElementChild;
    for (const [key, label] of labels) {
      const option = this.#options.get(key) ?? new Option("", key);
      this.#options.set(key, option);
      if (option.textContent !== label) option.textContent = label;
      if (option === next) next = next.nextElementSibling;
      else this.#menu.insertBefore(option, next);
    }
    const key = labels.has(this.#pickedKey) ? this.#pickedKey : (shown?.key ?? "");
    if (this.#menu.value !== key) this.#menu.value = key;
  }
}
