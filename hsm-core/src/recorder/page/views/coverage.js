// Tells what the machine never reached.
/* global addElement, byId */
/* exported showCoverage */
"use strict";

/**
 * @param {Recording} recording
 * @param {(state: number) => void} find
 */
function showCoverage({ states, lines, dropped }, find) {
  const unentered = states.filter(({ missed }) => missed);
  byId("summary", HTMLElement).textContent =
    `${unentered.length} of ${states.length} states never entered${dropped > 0 ? " · older steps were dropped" : ""}`;

  const untaken = lines.filter(({ missed }) => missed);
  byId("untaken-count", HTMLElement).textContent = `${untaken.length} of ${lines.length} lines never taken`;
  const list = byId("untaken-lines", HTMLElement);
  // A list that is drawn anew loses its focus, and a click that is under way.
  const ids = untaken.map(({ id }) => id).join();
  if (list.dataset.ids === ids) return;
  list.dataset.ids = ids;
  list.replaceChildren();
  for (const { state, text } of untaken) {
    const item = addElement(list, "li");
    addElement(item, "button", "link", states[state].name);
    item.append(` ${text}`);
    item.addEventListener("click", () => find(state));
  }
}
