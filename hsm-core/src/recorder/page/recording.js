// Turns the recorder's JSON into what the page steps through.
/* exported Recording, changed */
"use strict";

/**
 * States and lines are named by number. A `mark` holds until the next, and an `event` belongs to the
 * step after it.
 *
 * @typedef {{name: string, kind: "leaf" | "composite" | "parallel" | "final",
 *   part?: string, tags?: string, note?: string, parent: number | null, missed: boolean}} State
 * @typedef {{id: number, state: number, head: string, text: string,
 *   keeps: "deferred" | "buffered" | null, missed: boolean}} Line
 * @typedef {["exit" | "enter" | "suspend" | "wake", state: number]} Change
 * @typedef {["mark" | "event", string] | ["fired", line: number] | Change | ["failed", state: number]
 *   | ["transition", line: number | null, target: number, lca: number]
 *   | ["unhandled" | "deferred" | "full" | "lagged"]} RawStep
 * @typedef {{dropped: number, states: State[], lines: Line[], active: number[],
 *   suspended: number[], steps: RawStep[]}} RawRecording
 */

/**
 * One step of the page: a cause, and all the steps of the machine that follow from it.
 *
 * @typedef {object} Move
 * @property {"earlier" | "start" | "stop" | "force" | "line" | "unhandled" | "deferred" | "full"
 *   | "lagged" | "failed"} kind `earlier` is the position before the oldest cause that was kept.
 * @property {string} mark
 * @property {string | null} event
 * @property {Line | null} line
 * @property {{target: number, lca: number} | null} transition
 * @property {Change[]} changes In order: a state may wake, exit and be entered in one move.
 * @property {number[]} failures The states whose code failed.
 * @property {number} drops How many raised events found no room in the middle of it.
 */

/**
 * The deepest active state of one region: from the move `starts[i]` on it is `states[i]`.
 *
 * @typedef {{region: number, starts: number[], states: (number | null)[]}} Lane
 */

/**
 * How many of the sorted numbers are at most `limit`.
 * @param {number[]} sorted
 * @param {number} limit
 */
function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The states that the move changes in that way.
 * @param {Move} move
 * @param {Change[0]} kind
 */
function changed({ changes }, kind) {
  return changes.filter((change) => change[0] === kind).map(([, state]) => state);
}

/**
 * Whether the exit at `index` is still a part of the move, and not the beginning of a `stop`.
 * @param {RawRecording} raw
 * @param {Move} move
 * @param {number} index
 */
function goesOnExiting({ states, steps }, move, index) {
  if (move.changes.at(-1)?.[0] === "enter") return false;
  if (!move.transition) return move.kind === "stop" || move.kind === "earlier";
  const { lca } = move.transition;
  if (!changed(move, "wake").some((state) => states[state].parent === lca)) return true;
  // A `pop` ends with its waking. Any other transition wakes states to exit them, and then enters one.
  while (["exit", "wake", "mark", "event", "failed", "full"].includes(steps[index]?.[0])) index++;
  return steps[index]?.[0] === "enter" && steps[index][1] !== 0;
}

/**
 * Whether the move still has states to change after the step at `index`.
 * @param {RawRecording} raw
 * @param {Move} move
 * @param {number} index
 */
function isUnfinished(raw, move, index) {
  while (["failed", "full", "event"].includes(raw.steps[index]?.[0])) index++;
  const [kind, state] = raw.steps[index] ?? [];
  if (kind === "exit") return move.kind !== "earlier" && goesOnExiting(raw, move, index);
  return kind === "suspend" || kind === "wake" || (kind === "enter" && state !== 0);
}

/**
 * @param {RawRecording} raw
 * @returns {Move[]}
 */
function groupIntoMoves(raw) {
  const lines = new Map(raw.lines.map((line) => [line.id, line]));
  /** @type {Move[]} */
  const moves = [];
  let mark = "";
  /** @type {string | null} */
  let event = null;
  /** @type {(kind: Move["kind"], line?: Line | null) => Move} */
  const begin = (kind, line = null) => {
    moves.push({ kind, mark, event, line, transition: null, changes: [], failures: [], drops: 0 });
    return moves[moves.length - 1];
  };

  let move = begin("earlier");
  for (const [index, step] of raw.steps.entries()) {
    switch (step[0]) {
      case "mark":
        mark = step[1];
        continue;
      case "event":
        event = step[1];
        continue;
      case "fired":
        move = begin("line", lines.get(step[1]));
        break;
      case "transition": {
        // `force` and `update` blocks have no `fired` before their transitions.
        const line = step[1] === null ? null : lines.get(step[1]);
        if (!line || move.line !== line || move.transition) move = begin(line ? "line" : "force", line);
        move.transition = { target: step[2], lca: step[3] };
        break;
      }
      case "exit":
        if (!goesOnExiting(raw, move, index)) move = begin("stop");
        move.changes.push(step);
        break;
      case "enter":
        if (step[1] === 0) move = begin("start");
        move.changes.push(step);
        break;
      case "suspend":
      case "wake":
        move.changes.push(step);
        break;
      case "failed": {
        // A handler that fails has no `fired`, so its failure is a move of its own.
        const before = raw.steps[index - (event === null ? 1 : 2)];
        const followsChange = before === move.changes.at(-1) && before?.[1] === step[1];
        if (!followsChange && !isUnfinished(raw, move, index)) move = begin("failed");
        move.failures.push(step[1]);
        break;
      }
      default:
        if (step[0] === "full" && isUnfinished(raw, move, index)) move.drops++;
        else if (step[0] !== "lagged" && move.kind === "line" && move.line?.keeps) move.kind = step[0];
        else move = begin(step[0]);
    }
    event = null;
  }
  const isBlank = raw.dropped === 0 && moves[0].changes.length === 0;
  return isBlank && moves.length > 1 ? moves.slice(1) : moves;
}

class Recording {
  /** @param {RawRecording} raw */
  constructor(raw) {
    this.states = raw.states;
    this.lines = raw.lines;
    this.dropped = raw.dropped;
    this.moves = groupIntoMoves(raw);
    this.hasFailures = this.moves.some((move) => move.failures.length > 0);
    /** @type {number[][]} For each state, the moves that enter it. */
    this.entries = raw.states.map(() => []);
    /** @type {Lane[]} */
    this.lanes = [];
    /** @type {Lane[]} For each state, the lane of the nearest region at or above it. */
    this.laneOf = [];
    raw.states.forEach(({ parent }, region) => {
      const isRegion = parent === null || raw.states[parent].kind === "parallel";
      if (isRegion) this.lanes.push({ region, starts: [], states: [] });
      this.laneOf.push(isRegion ? this.lanes[this.lanes.length - 1] : this.laneOf[parent]);
    });

    raw.active.forEach((state) => this.#enter(state, 0));
    /** @type {number[][]} For each move, the states that are suspended once it is complete. */
    this.suspendedAfter = [];
    let { suspended } = raw;
    this.moves.forEach((move, index) => {
      if (move.kind === "start") this.#exit(0, index);
      for (const [kind, state] of move.changes) {
        if (kind === "exit" || kind === "suspend") this.#exit(state, index);
        else this.#enter(state, index);
        if (kind === "enter") this.entries[state].push(index);
        suspended = this.#suspendedBy([kind, state], suspended);
      }
      this.suspendedAfter.push(suspended);
    });
    this.hasSuspensions = this.moves.some(({ changes }) => changes.some(([kind]) => kind === "wake"));
    this.hasSuspensions ||= this.suspendedAfter.some((states) => states.length > 0);
  }

  /**
   * The states that are suspended after the change. Moves share the list until it changes.
   * @param {Change} change
   * @param {number[]} before
   */
  #suspendedBy([kind, state], before) {
    if (kind === "suspend") return [...before, state];
    // What lies on a stack inside a state that wakes stays suspended.
    /** @type {(other: number) => boolean} */
    const stays = (other) => !this.#holds(other, state) && (kind === "wake" || !this.#holds(state, other));
    return before.every(stays) ? before : before.filter(stays);
  }

  /**
   * @param {number} outer
   * @param {number | null} state
   */
  #holds(outer, state) {
    while (state !== null && state !== outer) state = this.states[state].parent;
    return state !== null;
  }

  /**
   * @param {number} state
   * @param {number} move
   */
  #exit(state, move) {
    const lane = this.laneOf[state];
    this.#show(lane, lane.region === state ? null : this.states[state].parent, move);
  }

  /**
   * Like the recorder, it trusts an entry over all earlier steps.
   * @param {number} state
   * @param {number} move
   */
  #enter(state, move) {
    const lane = this.laneOf[state];
    this.#show(lane, state, move);
    const parallel = this.states[lane.region].parent;
    if (parallel !== null && this.stateIn(this.laneOf[parallel], move) !== parallel) {
      this.#enter(parallel, move);
    }
  }

  /**
   * @param {Lane} lane
   * @param {number | null} state
   * @param {number} move
   */
  #show(lane, state, move) {
    const before = lane.states.at(-1) ?? null;
    if (before !== null && this.states[before].kind === "parallel") {
      const regions = this.lanes.filter(({ region }) => this.states[region].parent === before);
      regions.forEach((region) => this.#show(region, null, move));
    }
    if (lane.starts.at(-1) === move) lane.states.pop();
    else lane.starts.push(move);
    lane.states.push(state);
  }

  /**
   * Which of the lane's stretches holds this move; -1 before the first.
   * @param {Lane} lane
   * @param {number} move
   */
  stretchAt(lane, move) {
    return countUpTo(lane.starts, move) - 1;
  }

  /**
   * @param {Lane} lane
   * @param {number} move
   * @returns {number | null}
   */
  stateIn(lane, move) {
    return lane.states[this.stretchAt(lane, move)] ?? null;
  }

  /**
   * The states that are active once the move is complete, in written order.
   * @param {number} move
   */
  activeAfter(move) {
    /** @type {Set<number>} */
    const active = new Set();
    for (const lane of this.lanes) {
      for (let state = this.stateIn(lane, move); state !== null; state = this.states[state].parent) {
        active.add(state);
      }
    }
    return [...active].sort((a, b) => a - b);
  }

  /**
   * The nearest move after (1) or before (-1) this one that enters the state.
   * @param {number} state
   * @param {number} move
   * @param {1 | -1} direction
   * @returns {number | undefined}
   */
  entryFrom(state, move, direction) {
    const entries = this.entries[state];
    return entries[direction > 0 ? countUpTo(entries, move) : countUpTo(entries, move - 1) - 1];
  }
}
