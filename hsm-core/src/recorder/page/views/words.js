// Says in words what caused a move and what came of it.
/* global changed */
/* exported causeOf, refuserOf, resultOf */
"use strict";

/** What to call a move that has neither an event nor a line. */
const CAUSES = {
  earlier: "(before the recording)",
  start: "start",
  stop: "stop",
  force: "force",
  line: "",
  refused: "",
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
  refused: "refused",
  unhandled: "unhandled",
  deferred: "deferred",
  full: "queue full",
  lagged: "timers lagged",
  failed: "failed",
};

/**
 * The event if the recorder kept it, or else the trigger of a line that was asked.
 * @param {Move} move
 */
function causeOf({ event, takes, refusals, kind }) {
  return event ?? (takes[0] ?? refusals[0])?.line?.head ?? CAUSES[kind];
}

/**
 * A choice is also refused if none of its scores is above zero.
 * @param {Line} line
 * @param {boolean} isCooling
 */
function refuserOf({ head, text }, isCooling) {
  if (isCooling) return "a cooldown";
  if (!/^ => (best|random)\b/.test(text.slice(head.length))) return "its condition";
  return /\sif\s/.test(head) ? "its condition or scores" : "its scores";
}

/**
 * @param {Recording} recording
 * @param {Move} move
 */
function resultOf({ states }, { kind, takes, refusals }) {
  const goals = takes.flatMap(({ transition, changes }) => {
    if (!transition) return [];
    // The target of a `pop` is its LCA, which says less than the child that it goes back to.
    const woken = changed({ changes }, "wake").find((state) => states[state].parent === transition.lca);
    if (woken !== undefined && changes.at(-1)?.[0] === "wake") return `back to ${states[woken].name}`;
    return `→ ${states[transition.target].name}`;
  });
  if (goals.length > 0) return goals.join(", ");
  if (kind === "unhandled" && refusals.length > 0) return RESULTS.refused;
  return (kind === "deferred" && takes[0]?.line?.keeps) || RESULTS[kind];
}
