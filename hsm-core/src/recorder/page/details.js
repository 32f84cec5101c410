// Says in words what a move did, and lists the moves around it.
/* global addElement, changed */
/* exported showDetails, showNearby */
"use strict";

/** What to call a move that has neither an event nor a line. */
const CAUSES = {
  earlier: "(before the recording)",
  start: "start",
  stop: "stop",
  force: "force",
  line: "",
  unhandled: "(an event)",
  deferred: "(an event)",
  full: "(an event)",
  lagged: "update",
  failed: "(a handler)",
};

/** What came of a move that made no transition. */
const RESULTS = {
  earlier: "",
  start: "",
  stop: "",
  force: "",
  line: "handled",
  unhandled: "unhandled",
  deferred: "deferred",
  full: "queue full",
  lagged: "timers lagged",
  failed: "failed",
};

/**
 * The event if the recorder kept it, or else the trigger of the line that took it.
 * @param {Move} move
 */
function causeOf(move) {
  return move.event ?? move.line?.head ?? CAUSES[move.kind];
}

/**
 * @param {Recording} recording
 * @param {Move} move
 */
function resultOf({ states }, move) {
  const { transition, kind, line, changes } = move;
  if (!transition) return (kind === "deferred" && line?.keeps) || RESULTS[kind];
  // The target of a `pop` is its LCA, which says less than the child that it goes back to.
  const woken = changed(move, "wake").find((state) => states[state].parent === transition.lca);
  if (woken !== undefined && changes.at(-1)?.[0] === "wake") return `back to ${states[woken].name}`;
  return `→ ${states[transition.target].name}`;
}

/**
 * @param {HTMLElement} list
 * @param {Recording} recording
 * @param {number} index
 */
function showDetails(list, recording, index) {
  const move = recording.moves[index];
  /** @type {(states: number[]) => string} */
  const names = (states) => states.map((state) => recording.states[state].name).join(", ");
  const rows = {
    At: move.mark,
    Event: causeOf(move),
    "Taken by": move.line && names([move.line.state]),
    Line: move.line?.text,
    Result: resultOf(recording, move) + (move.drops > 0 ? ` (queue full: ${move.drops} dropped)` : ""),
    ...(recording.hasFailures && { "Failed in": names(move.failures) }),
    LCA: move.transition && names([move.transition.lca]),
    Exits: names(changed(move, "exit")),
    Entries: names(changed(move, "enter")),
    ...(recording.hasSuspensions && {
      Suspensions: names(changed(move, "suspend")),
      Wakings: names(changed(move, "wake")),
    }),
  };
  list.replaceChildren();
  for (const [term, value] of Object.entries(rows)) {
    addElement(list, "dt", "", term);
    addElement(list, "dd", "", value || "–").dataset.term = term;
  }
}

/**
 * @param {HTMLElement} list
 * @param {Recording} recording
 * @param {number} index
 * @param {(move: number) => void} go
 */
function showNearby(list, recording, index, go) {
  const reach = 25;
  const first = Math.max(0, index - reach);
  list.replaceChildren();
  const moves = recording.moves.slice(first, index + reach + 1);
  const markWidth = Math.max(...moves.map(({ mark }) => mark.length));
  const items = moves.map((move, offset) => {
    const item = addElement(list, "li");
    addElement(item, "span", "mark", move.mark.padStart(markWidth));
    addElement(item, "span", "cause", causeOf(move));
    addElement(item, "span", "result", resultOf(recording, move));
    item.addEventListener("click", () => go(first + offset));
    return item;
  });
  const current = items[index - first];
  current.setAttribute("aria-current", "step");
  list.scrollTop = current.offsetTop - items[0].offsetTop - (list.clientHeight - current.offsetHeight) / 2;
}
