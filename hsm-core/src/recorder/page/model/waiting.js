// Follows the queue of deferred events, since no step says that an event comes from there.
/* exported Waiting */
"use strict";

/** It leaves out buffered events, which expire without a step and so look like new ones. */
class Waiting {
  /** @type {{event: string, since: number, isDue: boolean}[]} Oldest first. */
  #queue = [];

  /**
   * Returns the move that first deferred this move's event, if it is being offered again.
   * @param {Move} move
   * @param {number} index
   */
  follow({ kind, event, takes }, index) {
    if (kind === "start" || kind === "stop") this.#queue = [];
    // A `catch` line sees the event of the handler that failed, and is no delivery of its own.
    const isDelivery = !takes[0]?.line?.head.startsWith("catch");
    const offered = this.#queue.find((waiting) => isDelivery && waiting.isDue && waiting.event === event);
    if (offered && kind === "deferred") {
      offered.isDue = false;
    } else if (offered) {
      this.#queue.splice(this.#queue.indexOf(offered), 1);
    } else if (kind === "deferred" && event !== null && takes[0]?.line?.keeps === "deferred") {
      this.#queue.push({ event, since: index, isDue: false });
    }
    if (takes.some(({ transition }) => transition)) this.#queue.forEach((waiting) => (waiting.isDue = true));
    return offered?.since ?? null;
  }
}
