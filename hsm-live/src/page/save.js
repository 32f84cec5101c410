// Saves a recording as a replay page. It needs no server, since the game may just have crashed.
/* exported savePage */
"use strict";

/**
 * @param {HTMLElement} blank The root of the page before any script changed it.
 * @param {Take} take
 */
function savePage(blank, { machine, json }) {
  const page = /** @type {HTMLElement} */ (blank.cloneNode(true));
  page.querySelectorAll("[data-live]").forEach((part) => part.remove());
  // The recorder's JSON has no `<`, and so cannot end the element.
  page.querySelector("#recording")?.replaceChildren(json);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" }));
  link.download = `${machine.name.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "replay"}.html`;
  link.click();
  // A browser may read the file only once the user has said where to put it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
