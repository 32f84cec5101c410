// Usage: node play.js JOBS.json   Plays runs on XState, and prints what happened as JSON.
// `compare.rs` writes the jobs, and `player.rs` does the same as this for imported charts.

import { readFileSync } from "node:fs";
import { argv, stdout } from "node:process";
import * as x from "xstate";

/** @typedef {{ event?: string, time?: number, masks: number[] }} Step The first only starts. */
/** @typedef {{ chart: string, guards: string[], delays: Record<string, number>, runs: Step[][] }} Job */
/** @typedef {{ actions: string[], active: string[], visited: string[], done: boolean }} Result */
/** @typedef {{ masks: number[], actions: string[], visited: string[] }} World */

const MAX_STEPS_AT_ONCE = 200;

/** Fires each timer at its own instant, which XState's simulated clock does not. */
class Clock {
  now = 0;
  /** @type {Set<{ due: number, fire: () => void }>} */
  timers = new Set();

  /** @type {(fire: () => void, delay: number) => object} */
  setTimeout = (fire, delay) => {
    const timer = { due: this.now + delay, fire };
    this.timers.add(timer);
    return timer;
  };

  /** @type {(timer: any) => void} */
  clearTimeout = (timer) => void this.timers.delete(timer);

  /**
   * Returns whether the timers came to an end.
   * @param {number} time
   */
  advance(time) {
    const end = this.now + time;
    for (let count = 0; count < MAX_STEPS_AT_ONCE; count++) {
      const [first] = [...this.timers].sort((a, b) => a.due - b.due);
      if (!first || first.due > end) {
        this.now = end;
        return true;
      }
      this.now = first.due;
      this.timers.delete(first);
      first.fire();
    }
    return false;
  }
}

/** @type {(value: any) => any[]} */
const list = (value) => [value ?? []].flat();

/** @type {(object: object | undefined, change: (value: any, key: string) => any) => Record<string, any>} */
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, change(value, key)]));

/**
 * The machine, with code in place of each name.
 * @param {Job} job
 * @param {World} world
 */
function build(job, world) {
  /** @type {(json: any) => any} */
  const action = (json) => {
    if (json.type === "xstate.raise") return x.raise((json.params ?? json).event);
    // Other actions wait until the step is over, and so no guard could depend on them.
    return x.assign(({ context }) => {
      world.actions.push(json.type ?? json);
      return { count: context.count + 1 };
    });
  };

  /** @type {(json: any) => any} */
  const guard = (json) => {
    if (json.type === "and") return x.and(json.guards.map(guard));
    if (json.type === "or") return x.or(json.guards.map(guard));
    if (json.type === "not") return x.not(guard(json.guards[0]));
    if (json.type === "stateIn") return x.stateIn(json.params.stateValue);
    const index = job.guards.indexOf(json.type ?? json);
    return (/** @type {any} */ { context }) => ((world.masks[index] >> context.count % 16) & 1) === 1;
  };

  /** @type {(json: any) => any} */
  const transition = (json) =>
    typeof json === "object"
      ? { ...json, guard: json.guard && guard(json.guard), actions: list(json.actions).map(action) }
      : json;

  /** @type {(json: any) => any} */
  const transitions = (json) =>
    json && list(json).map((it) => transition(typeof it === "string" ? { target: it } : it));

  /** @type {(json: any, path: string[]) => any} */
  const state = (json, path) => ({
    ...json,
    initial: json.initial && transition(json.initial),
    entry: [() => world.visited.push(path.join(".")), ...list(json.entry).map(action)],
    exit: list(json.exit).map(action),
    on: mapValues(json.on, transitions),
    after: mapValues(json.after, transitions),
    always: transitions(json.always),
    onDone: transitions(json.onDone),
    invoke: list(json.invoke).map((invoke) => ({
      id: invoke.id,
      src: x.fromCallback(() => {}),
      onDone: transitions(invoke.onDone),
      onError: transitions(invoke.onError),
    })),
    states: mapValues(json.states, (child, key) => state(child, [...path, key])),
  });

  const root = state(JSON.parse(job.chart), []);
  // An actor's error that nothing takes would end the run.
  if (!root.on["*"]) root.on["xstate.error.actor.*"] = {};
  const options = { maxIterations: MAX_STEPS_AT_ONCE };
  return x.createMachine({ ...root, context: { count: 0 }, options }, { delays: job.delays });
}

/**
 * It ends early if the machine never settles.
 * @param {x.AnyStateMachine} machine
 * @param {World} world
 * @param {Step[]} steps
 */
function play(machine, world, steps) {
  /** @type {Result[]} */
  const results = [];
  const clock = new Clock();
  let actor;
  for (const { event, time, masks } of steps) {
    Object.assign(world, { masks, actions: [], visited: [...(results.at(-1)?.active ?? [])] });
    if (!actor) {
      actor = x.createActor(machine, { clock });
      actor.subscribe({ error() {} });
      actor.start();
    }
    if (event !== undefined) actor.send({ type: event });
    if (time !== undefined && !clock.advance(time)) break;
    const { status, _nodes: nodes } = actor.getSnapshot();
    if (status === "error") break;
    const active = nodes.map((/** @type {x.AnyStateNode} */ node) => node.path.join(".")).sort();
    results.push({ actions: world.actions, active, visited: world.visited, done: status === "done" });
    if (status === "done") break;
  }
  return results;
}

/**
 * The results of each run, or why XState refuses the chart.
 * @param {Job} job
 */
function playAll(job) {
  const world = { masks: [], actions: [], visited: [] };
  let machine;
  try {
    machine = build(job, world);
  } catch (error) {
    return String(error);
  }
  return job.runs.map((steps) => play(machine, world, steps));
}

stdout.write(JSON.stringify(JSON.parse(readFileSync(argv[2], "utf8")).map(playAll)));
