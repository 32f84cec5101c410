// Tells all that one move did.
/* global addElement, causeOf, changed, refuserOf, resultOf */
/* exported showDetails */
"use strict";

/**
 * @param {HTMLElement} list
 * @param {Recording} recording
 * @param {number} index
 * @param {(move: number) => void} go
 */
function showDetails(list, recording, index, go) {
  const move = recording.moves[index];
  const { deferredAt } = move;
  /** @type {(states: number[]) => string} */
  const names = (states) => states.map((state) => recording.states[state].name).join(", ");
  const lines = move.takes.flatMap(({ line }) => line ?? []);
  const refusals = move.refusals.flatMap(({ line, isCooling }) =>
    line ? `by ${refuserOf(line, isCooling)}, in ${names([line.state])}: ${line.text}` : [],
  );
  const rows = {
    At: move.mark,
    Event: causeOf(move),
    ...(deferredAt !== null && { Offered: "again, deferred at " }),
    ...(recording.hasRefusals && { Refused: refusals.join("\n") }),
    "Taken by": names(lines.map(({ state }) => state)),
    Line: lines.map(({ text }) => text).join("\n"),
    Result: resultOf(recording, move) + (move.drops > 0 ? ` (queue full: ${move.drops} dropped)` : ""),
    ...(recording.hasFailures && { "Failed in": names(move.failures) }),
    LCA: names(move.takes.flatMap(({ transition }) => transition?.lca ?? [])),
    Exits: names(changed(move, "exit")),
    Entries: names(changed(move, "enter")),
    ...(recording.hasSuspensions && {
      Suspensions: names(changed(move, "suspend")),
      Wakings: names(changed(move, "wake")),
    }),
  };
  list.replaceChildren();
  for (const [term, value] of Object.entries(rows)) {
    addElement(list, "dt", value ? "" : "blank", term);
    const cell = addElement(list, "dd", value ? "" : "blank", value || "–");
    cell.dataset.term = term;
    if (term === "Offered" && deferredAt !== null) {
      addElement(cell, "button", "link", `step ${deferredAt + 1}`).addEventListener("click", () => go(deferredAt));
    }
  }
}
