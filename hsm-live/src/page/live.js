// Follows the game until the user pauses. The page holds one recording at a time, so its memory is bounded.
/* global MachinePicker, Stage, byId, fetchMachines, fetchTake, savePage */
"use strict";

/** In milliseconds, from the end of one round to the next, so that a slow page asks less often. */
const ROUND_PAUSE = 100;
/** In milliseconds: how often to ask for the list, or to look for a game that does not answer. */
const LIST_PAUSE = 500;

class Live {
  #blank = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  #stage = new Stage(this.#blank, () => this.#setPaused(true));
  #picker = new MachinePicker(() => this.#setPaused(false));
  #pause = byId("pause", HTMLButtonElement);
  #save = byId("save", HTMLButtonElement);
  /** @type {Take | null} What is on show. */
  #take = null;
  #isPaused = false;
  #isConnected = true;
  #fault = "";
  #listedAt = -Infinity;

  constructor() {
    document.body.prepend(byId("live", HTMLElement));
    this.#pause.addEventListener("click", () => this.#setPaused(!this.#isPaused));
    this.#save.addEventListener("click", () => this.#take && savePage(this.#blank, this.#take));
    document.addEventListener("keydown", (press) => {
      const isForControl = press.target instanceof Element && press.target.matches("button, summary, [type=checkbox]");
      if (press.key !== " " || isForControl) return;
      press.preventDefault();
      this.#pause.click();
    });
  }

  async run() {
    for (;;) {
      const take = await this.#fetch();
      this.#fault = typeof take === "string" ? take : "";
      // The user may have paused, or picked another machine, while the answer was on its way.
      const isWanted = take && typeof take !== "string" && take.machine.key === (this.#picker.wanted ?? take.machine).key;
      if (isWanted && take !== this.#take && !this.#isPaused) this.#show(take);
      this.#showStatus();
      const isBusy = this.#isConnected && !this.#fault && !document.hidden;
      await new Promise((wake) => setTimeout(wake, isBusy ? ROUND_PAUSE : LIST_PAUSE));
    }
  }

  async #fetch() {
    const before = this.#picker.wanted;
    try {
      if (!this.#isConnected || performance.now() - this.#listedAt >= LIST_PAUSE) {
        this.#picker.list(await fetchMachines());
        this.#listedAt = performance.now();
        this.#isConnected = true;
      }
      // One that has just left the list still has its last steps to give.
      const machine = this.#picker.wanted ?? before;
      return machine && !this.#isPaused ? await fetchTake(machine, this.#take) : null;
    } catch {
      this.#isConnected = false;
      return null;
    }
  }

  /** @param {Take} take */
  #show(take) {
    this.#take = take;
    this.#pause.disabled = this.#save.disabled = false;
    this.#stage.show(JSON.parse(take.json));
    this.#picker.show(take.machine);
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    // The game may have nothing newer to bring the page back to the last step.
    if (this.#isPaused && !isPaused && this.#take) this.#show(this.#take);
    this.#isPaused = isPaused;
    this.#pause.textContent = isPaused ? "Resume" : "Pause";
    this.#showStatus();
  }

  #showStatus() {
    const [status, words] = [byId("status", HTMLElement), this.#status()];
    if (status.textContent !== words) status.textContent = words;
    status.classList.toggle("following", words === "Live");
    // A screen reader could not keep up with the game.
    byId("details", HTMLElement).setAttribute("aria-live", this.#isPaused ? "polite" : "off");
  }

  #status() {
    if (!this.#isConnected) return "The game does not answer. Trying again…";
    if (this.#isPaused) return "Paused";
    const { wanted, missing } = this.#picker;
    if (wanted) return this.#fault || (missing === null ? "Live" : `Live, but no machine is named “${missing}” now.`);
    return this.#take ? "This machine is gone." : "The game has no machines yet.";
  }
}

new Live().run();
