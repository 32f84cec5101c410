// Asks the game for its machines and their steps. `routes.rs` answers.
/* exported fetchMachines, fetchTake */
"use strict";

/** In milliseconds. A game at a breakpoint keeps its port, and says nothing. */
const PATIENCE = 3000;

/** @typedef {{key: string, name: string}} Machine Its key begins with the run of the game, and a slash. */
/** @typedef {{machine: Machine, tag: string, json: string}} Take One machine's recording at one moment. */

/**
 * @param {string} path
 * @param {HeadersInit} [headers]
 */
function ask(path, headers) {
  return fetch(path, { headers, cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
}

/** @returns {Promise<Machine[]>} */
async function fetchMachines() {
  return (await ask("/machines")).json();
}

/**
 * Gives `last` back if the machine has made no step since, `null` if it is gone, and the reason if the game
 * cannot print its steps.
 * @param {Machine} machine
 * @param {Take | null} last
 * @returns {Promise<Take | string | null>}
 */
async function fetchTake(machine, last) {
  const answer = await ask(`/machines/${machine.key}`, last?.machine.key === machine.key ? { "If-None-Match": last.tag } : {});
  const text = await answer.text();
  if (answer.status === 304) return last;
  if (answer.status === 404) return null;
  return answer.ok ? { machine, tag: answer.headers.get("ETag") ?? "", json: text } : text;
}
