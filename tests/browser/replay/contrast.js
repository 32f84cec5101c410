// All text meets WCAG AA: a contrast of 4.5 to 1 with what lies behind it.

import assert from "node:assert/strict";
import { pageTest, press, states } from "./page.js";

/** Runs in the page. Goes through all steps, and returns the lowest contrast of each kind of text. */
function lowestContrasts() {
  const lowest = {};
  const mixer = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminances = new Map();
  /** Of `[colour, opacity]` layers, the last on top. */
  const luminance = (layers) => {
    if (!luminances.has(String(layers))) {
      for (const [colour, opacity = 1] of layers) {
        Object.assign(mixer, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
      }
      const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
      const [red, green, blue] = [...mixer.getImageData(0, 0, 1, 1).data].map((byte) => linear(byte / 255));
      luminances.set(String(layers), 0.2126 * red + 0.7152 * green + 0.0722 * blue);
    }
    return luminances.get(String(layers));
  };
  const note = (kind, behind, ink) => {
    const [a, b] = [luminance(behind) + 0.05, luminance([...behind, ink]) + 0.05];
    lowest[kind] = Math.min(lowest[kind] ?? Infinity, Math.max(a / b, b / a));
  };
  /** Each stack of colours that lies behind some of the element: hatching makes several. */
  const backgrounds = (element, style = getComputedStyle(element), above = element.parentElement) => {
    const stripes = style.backgroundImage.match(/rgb\(.*?\)/g);
    if (stripes) return stripes.map((stripe) => [[stripe]]);
    if (style.backgroundColor.startsWith("rgb(")) return [[[style.backgroundColor]]];
    return backgrounds(above).map((layers) => [...layers, [style.backgroundColor]]);
  };
  const opacity = (element) => (element ? getComputedStyle(element).opacity * opacity(element.parentElement) : 1);
  const measure = (element, pseudo) => {
    const style = getComputedStyle(element, pseudo);
    const kind = `${element.localName}.${element.className}${element.dataset.term ?? ""}${pseudo ?? ""}`;
    for (const behind of backgrounds(element, style, pseudo ? element : element.parentElement)) {
      note(kind, behind, [style.color, opacity(element)]);
    }
  };

  const [panel] = backgrounds(document.querySelector("#tracks"));
  const { fillRect, fillText } = CanvasRenderingContext2D.prototype;
  let shapes = [];
  Object.assign(CanvasRenderingContext2D.prototype, {
    fillRect(left, top, width, height) {
      shapes.push({ colour: this.fillStyle, area: new DOMRect(left, top, width, height) });
      fillRect.call(this, left, top, width, height);
    },
    fillText(words, x, y) {
      const under = shapes.filter(({ area }) => area.left <= x && x < area.right && area.top <= y && y < area.bottom);
      note("canvas", [...panel, ...under.map(({ colour }) => [colour])], [this.fillStyle]);
      fillText.call(this, words, x, y);
    },
  });

  for (let step = 0; step <= Number(document.querySelector("#slider").max); step++) {
    for (const element of document.querySelectorAll("body :not(script, noscript)")) {
      if ([...element.childNodes].some((node) => node instanceof Text && node.data.trim())) measure(element);
      if (element.dataset.role) measure(element, "::after");
      if (element.placeholder) measure(element, "::placeholder");
    }
    shapes = [];
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  }
  return lowest;
}

for (const theme of ["light", "dark"]) {
  for (const name of ["monster", "stacks-short", "failures", "refusals"]) {
    const check = async (page) => {
      // Brings up a notice, and the list of states.
      await press(page, "n", "/");
      const lowest = await page.evaluate(lowestContrasts);
      assert.ok(lowest["li.missed"] && lowest.canvas);
      assert.deepEqual(Object.entries(lowest).filter(([, contrast]) => contrast < 4.5), []);
    };
    pageTest(`all text of ${name} has a contrast of 4.5 to 1, in ${theme}`, name, check, { theme });
  }
}

pageTest("what was never reached differs in more than colour", "awkward", async (page) => {
  assert.deepEqual(await states(page, "missed"), ["End", "巡逻_Ω", "Edge", "_Under_", "Graph", "Class", "Subgraph"]);
  const slant = (selector) => page.$eval(selector, (element) => getComputedStyle(element).fontStyle);
  assert.notEqual(await slant(".missed > .title .name"), await slant(".name"));
  assert.notEqual(await slant(".lines .missed"), await slant(".lines li:not(.missed)"));
});
