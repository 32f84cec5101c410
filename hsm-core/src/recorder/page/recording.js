// Turns the recorder's JSON into what the page steps through.
/* exported Recording */
"use strict";

/**
 * States and lines are named by number. A `mark` holds until the next, and an `event` belongs to the
 * step after it.
 *
 * @typedef {{name: string, kind: "leaf" | "composite" | "parallel" | "final",
 *   part?: string, tags?: string, parent: number | null, missed: boolean}} State
 * @typedef {{id: number, state: number, head: string, text: string, defers: boolean,
 *   missed: boolean}} Line
 * @typedef {["mark" | "event", string] | ["fired" | "exit" | "enter", number]
 *   | ["transition", line: number | null, target: number, lca: number]
 *   | ["unhandled" | "deferred" | "full" | "lagged"]} RawStep
 * @typedef {{dropped: number, states: State[], lines: Line[], active: number[],
 *   steps: RawStep[]}} RawRecording
 */

/**
 * One step of the page: a cause, and all the steps of the machine that follow from it.
 *
 * @typedef {object} Move
 * @property {"earlier" | "start" | "stop" | "force" | "line" | "unhandled" | "deferred" | "full"
 *   | "lagged"} kind `earlier` is the position before the oldest cause that was kept.
 * @property {string} mark
 * @property {string | null} event
 * @property {Line | null} line
 * @property {{target: number, lca: number} | null} transition
 * @property {number[]} exits
 * @property {number[]} entries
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
    moves.push({ kind, mark, event, line, transition: null, exits: [], entries: [] });
    return moves[moves.length - 1];
  };

  let move = begin("earlier");
  for (const step of raw.steps) {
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
      case "exit": {
        const isExiting = move.transition || move.kind === "stop" || move.kind === "earlier";
        if (!isExiting || move.entries.length > 0) move = begin("stop");
        move.exits.push(step[1]);
        break;
      }
      case "enter":
        if (step[1] === 0) move = begin("start");
        move.entries.push(step[1]);
        break;
      default:
        if (step[0] !== "lagged" && move.kind === "line" && move.line?.defers) move.kind = step[0];
        else move = begin(step[0]);
    }
    event = null;
  }
  const isBlank = raw.dropped === 0 && moves[0].exits.length + moves[0].entries.length === 0;
  return isBlank && moves.length > 1 ? moves.slice(1) : moves;
}

class Recording {
  /** @param {RawRecording} raw */
  constructor(raw) {
    this.states = raw.states;
    this.lines = raw.lines;
    this.dropped = raw.dropped;
    this.moves = groupIntoMoves(raw);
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
    this.moves.forEach((move, index) => {
      if (move.kind === "start") this.#exit(0, index);
      move.exits.forEach((state) => this.#exit(state, index));
      for (const state of move.entries) {
        this.#enter(state, index);
        this.entries[state].push(index);
      }
    });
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
