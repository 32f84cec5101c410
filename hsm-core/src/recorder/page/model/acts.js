// Groups the machine's steps by what caused them.
/* exported groupIntoActs, changed */
"use strict";

/**
 * What one line or call did, or what became of an event.
 *
 * @typedef {object} Act
 * @property {"earlier" | "start" | "stop" | "force" | "line" | "refused" | "unhandled" | "deferred" | "full"
 *   | "lagged" | "failed"} kind `earlier` is the position before the oldest cause that was kept.
 * @property {string} mark
 * @property {string | null} event
 * @property {Line | null} line
 * @property {{target: number, lca: number} | null} transition
 * @property {Change[]} changes In order: a state may wake, exit and be entered in one act.
 * @property {number[]} failures The states whose code failed.
 * @property {number} drops How many raised events found no room in the middle of it.
 * @property {boolean} isCooling Whether a cooldown refused the line, and not its condition.
 */

/**
 * The states that the act or move changes in that way.
 * @param {{changes: Change[]}} cause
 * @param {Change[0]} kind
 */
function changed({ changes }, kind) {
  return changes.filter((change) => change[0] === kind).map(([, state]) => state);
}

/**
 * Whether the exit at `index` is still a part of the act, and not the beginning of a `stop`.
 * @param {RawRecording} raw
 * @param {Act} act
 * @param {number} index
 */
function goesOnExiting({ states, steps }, act, index) {
  if (act.changes.at(-1)?.[0] === "enter") return false;
  if (!act.transition) return act.kind === "stop" || act.kind === "earlier";
  const { lca } = act.transition;
  if (!changed(act, "wake").some((state) => states[state].parent === lca)) return true;
  // A `pop` ends with its waking. Any other transition wakes states to exit them, and then enters one.
  while (["exit", "wake", "mark", "event", "failed", "full"].includes(steps[index]?.[0])) index++;
  return steps[index]?.[0] === "enter" && steps[index][1] !== 0;
}

/**
 * Whether the act still has states to change after the step at `index`.
 * @param {RawRecording} raw
 * @param {Act} act
 * @param {number} index
 */
function isUnfinished(raw, act, index) {
  while (["failed", "full", "event"].includes(raw.steps[index]?.[0])) index++;
  const [kind, state] = raw.steps[index] ?? [];
  if (kind === "exit") return act.kind !== "earlier" && goesOnExiting(raw, act, index);
  return kind === "suspend" || kind === "wake" || (kind === "enter" && state !== 0);
}

/**
 * @param {RawRecording} raw
 * @returns {Act[]}
 */
function groupIntoActs(raw) {
  const lines = new Map(raw.lines.map((line) => [line.id, line]));
  /** @type {Act[]} */
  const acts = [];
  let mark = "";
  /** @type {string | null} */
  let event = null;
  /** @type {(kind: Act["kind"], line?: Line | null) => Act} */
  const begin = (kind, line = null) => {
    acts.push({ kind, mark, event, line, transition: null, changes: [], failures: [], drops: 0, isCooling: false });
    return acts[acts.length - 1];
  };

  let act = begin("earlier");
  for (const [index, step] of raw.steps.entries()) {
    switch (step[0]) {
      case "mark":
        mark = step[1];
        continue;
      case "event":
        event = step[1];
        continue;
      case "fired":
        act = begin("line", lines.get(step[1]));
        break;
      case "refused":
        act = begin("refused", lines.get(step[1]));
        act.isCooling = step[2];
        break;
      case "transition": {
        // `force` and `update` blocks have no `fired` before their transitions.
        const line = step[1] === null ? null : lines.get(step[1]);
        const hasFired = act.kind === "line" && act.line === line && !act.transition;
        if (!hasFired) act = begin(line ? "line" : "force", line);
        act.transition = { target: step[2], lca: step[3] };
        break;
      }
      case "exit":
        if (!goesOnExiting(raw, act, index)) act = begin("stop");
        act.changes.push(step);
        break;
      case "enter":
        if (step[1] === 0) act = begin("start");
        act.changes.push(step);
        break;
      case "suspend":
      case "wake":
        act.changes.push(step);
        break;
      case "failed": {
        // A handler that fails has no `fired`, so its failure is an act of its own.
        const before = raw.steps[index - (event === null ? 1 : 2)];
        const followsChange = before === act.changes.at(-1) && before?.[1] === step[1];
        if (!followsChange && !isUnfinished(raw, act, index)) act = begin("failed");
        act.failures.push(step[1]);
        break;
      }
      default:
        if (step[0] === "full" && isUnfinished(raw, act, index)) act.drops++;
        else act = begin(step[0]);
    }
    event = null;
  }
  const isBlank = raw.dropped === 0 && acts[0].changes.length === 0;
  return isBlank && acts.length > 1 ? acts.slice(1) : acts;
}
