// What all views need of the document.
/* exported addElement, byId, scrollWithin */
"use strict";

/**
 * Adds an element to `parent`. All text from a recording is set as `textContent`, and so stays text.
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {string} [className]
 * @param {string} [text]
 */
function addElement(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

/**
 * Scrolls only `container`. `scrollIntoView` would scroll the page too, and move buttons from under the pointer.
 * @param {HTMLElement} container
 * @param {HTMLElement} element
 * @param {number} margin
 */
function scrollWithin(container, element, margin) {
  const [outer, inner] = [container.getBoundingClientRect(), element.getBoundingClientRect()];
  /** @type {(before: number, after: number) => number} */
  const shift = (before, after) => {
    const room = Math.max(0, Math.min(margin, (before + after) / 2));
    return before < room ? before - room : Math.max(0, Math.min(room - after, before));
  };
  container.scrollBy(
    shift(inner.left - outer.left, outer.left + container.clientWidth - inner.right),
    shift(inner.top - outer.top, outer.top + container.clientHeight - inner.bottom),
  );
}
