// Joins the acts that answer one delivery of an event. No step ends a delivery, so the rules of the search tell.
/* exported joinIntoMoves, flagOf */
"use strict";

/**
 * One step of the page: a cause, and all that followed from it.
 *
 * @typedef {object} Move
 * @property {Act["kind"]} kind It is `refused` only if nothing tells what came of the refusals.
 * @property {string} mark
 * @property {string | null} event
 * @property {Act[]} takes The lines that took the cause, at most one in each region; or the `force`.
 * @property {Act[]} refusals
 * @property {Change[]} changes
 * @property {number[]} failures
 * @property {number} drops
 * @property {number | null} deferredAt If its event is being offered again, the move that first deferred it.
 */

/** @typedef {"failed" | "refused" | "deferred" | "unhandled"} Flag */

/**
 * The pattern of an `on` line.
 * @param {Line | null} line
 */
function patternOf(line) {
  return line?.head.match(/^(?:first )?on\b(.*?)(?:\sif\s|$)/s)?.[1];
}

/**
 * The state and those above it, root first.
 * @param {State[]} states
 * @param {number | null} state
 */
function pathTo(states, state) {
  const path = [];
  for (; state !== null; state = states[state].parent) path.unshift(state);
  return path;
}

/**
 * Whether an event goes on to the line after `take` has taken it. It does so only in a later region.
 * @param {State[]} states
 * @param {Act} take
 * @param {Line} line
 */
function goesOnTo(states, take, line) {
  // Where the events were not kept, only equal patterns show that two lines saw the same one.
  if (!take.line || (take.event === null && patternOf(take.line) !== patternOf(line))) return false;
  const [from, to] = [pathTo(states, take.line.state), pathTo(states, line.state)];
  const fork = from.findIndex((state, depth) => state !== to[depth]);
  if (fork < 0 || fork >= to.length || from[fork] > to[fork]) return false;
  const above = from[fork - 1];
  return states[above].kind === "parallel" && take.changes.every(([, state]) => state !== above);
}

/**
 * @param {State[]} states
 * @param {Move} move
 * @param {Act} act
 */
function belongsTo(states, { kind, mark, event, takes, refusals }, act) {
  if ((kind !== "line" && kind !== "refused") || mark !== act.mark || event !== act.event) return false;
  const asked = [...refusals, ...takes];
  if (asked.some(({ line }) => patternOf(line) === undefined)) return false;
  const { line } = act;
  if (!line) {
    if (act.kind === "deferred" || act.kind === "full") return kind === "line" && takes.every((take) => take.line?.keeps);
    return kind === "refused" && (act.kind === "unhandled" || act.kind === "failed");
  }
  if (patternOf(line) === undefined || asked.some((other) => other.line === line)) return false;
  return takes.every((take) => goesOnTo(states, take, line));
}

/**
 * @param {State[]} states
 * @param {Act[]} acts
 */
function joinIntoMoves(states, acts) {
  /** @type {Move[]} */
  const moves = [];
  for (const act of acts) {
    const { kind, mark, event } = act;
    let move = moves.at(-1);
    if (!move || !belongsTo(states, move, act)) {
      move = { kind, mark, event, takes: [], refusals: [], changes: [], failures: [], drops: 0, deferredAt: null };
      moves.push(move);
    }
    if (kind === "refused") move.refusals.push(act);
    else move.kind = kind;
    if (kind === "line" || kind === "force") move.takes.push(act);
    move.changes.push(...act.changes);
    move.failures.push(...act.failures);
    move.drops += act.drops;
  }
  return moves;
}

/**
 * Why the move deserves a look, if it does. A refusal does not if another line took the event.
 * @param {Move} move
 * @returns {Flag | null}
 */
function flagOf({ kind, refusals, failures, drops }) {
  if (failures.length > 0 || drops > 0 || kind === "full" || kind === "lagged") return "failed";
  if (kind === "unhandled" && refusals.length > 0) return "refused";
  return kind === "refused" || kind === "deferred" || kind === "unhandled" ? kind : null;
}
