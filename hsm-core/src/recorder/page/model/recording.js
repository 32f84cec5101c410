// Turns the recorder's JSON into what the page steps through.
/* global groupIntoActs, joinIntoMoves, Waiting, flagOf */
/* exported Recording, countUpTo, nearest */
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
 *   | ["refused", line: number, isCooling: boolean]
 *   | ["transition", line: number | null, target: number, lca: number]
 *   | ["unhandled" | "deferred" | "full" | "lagged"]} RawStep
 * @typedef {{dropped: number, states: State[], lines: Line[], active: number[],
 *   suspended: number[], steps: RawStep[]}} RawRecording
 */

/**
 * The deepest active state of one region: from the move `starts[i]` on it is `states[i]`.
 *
 * @typedef {{region: number, starts: number[], states: (number | null)[]}} Lane
 */

/**
 * When one state was active: from each move `starts[i]` to just before `ends[i]`.
 *
 * @typedef {{starts: number[], ends: number[]}} Stays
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
 * The first of the sorted numbers after (1) or before (-1) `from`.
 * @param {number[]} sorted
 * @param {number} from
 * @param {1 | -1} direction
 * @returns {number | undefined}
 */
function nearest(sorted, from, direction) {
  return sorted[direction > 0 ? countUpTo(sorted, from) : countUpTo(sorted, from - 1) - 1];
}

class Recording {
  /** @type {Move[]} */
  moves = [];
  /** @type {Record<Flag, number[]>} The moves that have each flag. */
  flagged = { failed: [], refused: [], deferred: [], unhandled: [] };
  /** @type {number[][]} For each move, the states that are suspended once it is complete. */
  suspendedAfter = [];
  hasFailures = false;
  hasRefusals = false;
  #suspended;
  #waiting = new Waiting();

  /** @param {RawRecording} raw */
  constructor(raw) {
    this.states = raw.states;
    this.lines = raw.lines;
    this.dropped = raw.dropped;
    this.#suspended = raw.suspended;
    this.hasSuspensions = raw.suspended.length > 0;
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
    for (const move of joinIntoMoves(raw.states, groupIntoActs(raw))) this.#add(move);
  }

  /** @param {Move} move */
  #add(move) {
    const index = this.moves.push(move) - 1;
    if (move.kind === "start") this.#exit(0, index);
    for (const [kind, state] of move.changes) {
      if (kind === "exit" || kind === "suspend") this.#exit(state, index);
      else this.#enter(state, index);
      if (kind === "enter" && this.entries[state].at(-1) !== index) this.entries[state].push(index);
      this.#suspended = this.#suspendedBy([kind, state], this.#suspended);
      this.hasSuspensions ||= kind === "suspend" || kind === "wake";
    }
    this.suspendedAfter.push(this.#suspended);
    move.deferredAt = this.#waiting.follow(move, index);
    const flag = flagOf(move);
    if (flag) this.flagged[flag].push(index);
    this.hasFailures ||= move.failures.length > 0;
    this.hasRefusals ||= move.refusals.length > 0;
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
    const stays = (other) => !this.holds(other, state) && (kind === "wake" || !this.holds(state, other));
    return before.every(stays) ? before : before.filter(stays);
  }

  /**
   * Whether `state` is `outer` or lies inside it.
   * @param {number} outer
   * @param {number | null} state
   */
  holds(outer, state) {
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
   * Each entry begins a stay, even if the state was active just before.
   * @param {number} state
   * @returns {Stays}
   */
  staysOf(state) {
    const lane = this.laneOf[state];
    const entries = new Set(this.entries[state]);
    /** @type {Stays} */
    const stays = { starts: [], ends: [] };
    lane.starts.forEach((start, stretch) => {
      if (!this.holds(state, lane.states[stretch])) return;
      if (stays.ends.at(-1) === start && !entries.has(start)) stays.ends.pop();
      else stays.starts.push(start);
      stays.ends.push(lane.starts[stretch + 1] ?? this.moves.length);
    });
    return stays;
  }
}
