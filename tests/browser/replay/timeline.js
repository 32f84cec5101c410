// What the timeline paints, and how the pointer moves it.

import assert from "node:assert/strict";
import { box, choose, pageTest, place, press, search, shoot, slideTo, text, walk } from "./page.js";

/** Heights in the canvas. */
const [RULER, FLAGS, CHOSEN, LANE] = [8, 24, 41, 60];

/** For each pixel across the canvas at that height, whether it has the theme's colour of that name. */
function painted(page, y, colour) {
  const read = (canvas, y, colour) => {
    const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(`--${colour}`).slice(1), 16);
    // Chromium warns if a canvas is read twice.
    const pen = new OffscreenCanvas(canvas.width, 1).getContext("2d");
    pen.drawImage(canvas, 0, -y);
    const pixels = new DataView(pen.getImageData(0, 0, canvas.width, 1).data.buffer);
    return Array.from({ length: canvas.width }, (_, x) => pixels.getUint32(4 * x) >>> 8 === wanted);
  };
  return page.$eval("#tracks", read, y, colour);
}

/** The pixel in the middle of each of `count` steps. */
const middles = (pixels, count) => Array.from({ length: count }, (_, step) => pixels[Math.floor(((step + 0.5) / count) * pixels.length)]);

async function point(page, share, y) {
  const { left, top, width } = await box(page, "#tracks");
  return [Math.round(left + share * width), Math.round(top + y)];
}

async function stepAt(page, share) {
  await page.mouse.click(...(await point(page, share, LANE)));
  return place(page);
}

async function drag(page, from, to, y) {
  await page.mouse.move(...(await point(page, from, y)));
  await page.mouse.down();
  await page.mouse.move(...(await point(page, to, y)), { steps: 3 });
  await page.mouse.up();
}

/** Returns once the page has had the event, which browsers deliver late. */
async function wheel(page, share, deltas) {
  await page.mouse.move(...(await point(page, share, LANE)));
  await page.evaluate(() => void (window.turned = new Promise((done) => addEventListener("wheel", () => done()))));
  await page.mouse.wheel(deltas);
  await page.evaluate(() => window.turned);
}

for (const [name, states] of [["whole", ["Run", "Arms", "Live"]], ["stacks-short", ["Acting"]]]) {
  pageTest(`the marked stretches are the steps at which the state is active, in ${name}`, name, async (page) => {
    const steps = await walk(page);
    await press(page, "0", "Home");
    for (const state of states) {
      await search(page, state);
      const marked = middles(await painted(page, CHOSEN, "accent"), steps.length);
      // The cursor covers the first.
      assert.deepEqual(marked.slice(1), steps.slice(1).map(({ active }) => active.includes(state)), state);
    }
  }, { width: 1920 });
}

for (const state of ["MindHurtFinish", "MindHurt"]) {
  pageTest(`no stay in ${state} is lost when 100,000 steps are in view`, "large", async (page) => {
    await search(page, state);
    await press(page, "0");
    const marked = await painted(page, CHOSEN, "accent");
    const total = Number((await text(page, "#entry")).split(" ").at(-1));
    const shares = await page.evaluate((total) => {
      const slider = document.querySelector("#slider");
      return Array.from({ length: total }, () => {
        document.dispatchEvent(new KeyboardEvent("keydown", { key: "n" }));
        return slider.value / slider.max;
      });
    }, total);
    assert.equal(await text(page, "#entry"), `entry ${total} of ${total}`);
    assert.ok(total > 20 && marked.filter(Boolean).length < marked.length / 2);
    const isMarked = (x) => x < 3 || marked.slice(x - 1, x + 2).includes(true);
    assert.deepEqual(shares.map((share) => Math.floor(share * marked.length)).filter((x) => !isMarked(x)), []);
    await shoot(page, `large-${state}`);
  });
}

const FLAGGED = [
  ["regions", "deferred", [7, 8, 10, 11]],
  ["regions", "unhandled", [16]],
  ["failures", "failed", [2, 5]],
  ["refusals", "refused", [2, 3, 6, 7]],
];
for (const [name, flag, expected] of FLAGGED) {
  pageTest(`${flag} steps have a flag, unless it is unpicked`, name, async (page) => {
    const count = await page.$eval("#slider", (slider) => Number(slider.max) + 1);
    const flagged = async () => middles(await painted(page, FLAGS, flag), count).flatMap((is, at) => (is ? at + 1 : []));
    assert.deepEqual(await flagged(), expected);
    await page.click(`#flags .flag-${flag}`);
    assert.deepEqual(await flagged(), []);
  });
}

pageTest("the wheel zooms around the pointer, and pans sideways", "large", async (page) => {
  await slideTo(page, 9000);
  const view = async () => [await stepAt(page, 0.02), await stepAt(page, 0.77), await stepAt(page, 0.98)];
  const before = await view();
  await wheel(page, 0.77, { deltaY: 400 });
  const far = await view();
  assert.equal(far[1], before[1]);
  assert.ok(far[2] - far[0] > 3 * (before[2] - before[0]), String(far));
  await wheel(page, 0.77, { deltaY: -400 });
  assert.deepEqual(await view(), before);
  await wheel(page, 0.5, { deltaX: 300 });
  assert.ok((await stepAt(page, 0.02)) > before[0] + 4);
});

pageTest("dragging the lanes pans, and dragging the ruler or the cursor scrubs", "whole", async (page) => {
  const step = (number) => (number - 0.5) / 24;
  await drag(page, step(20), step(10), LANE);
  assert.deepEqual([await place(page), await stepAt(page, step(1))], [1, 11]);
  await drag(page, step(5), step(15), RULER);
  assert.equal(await place(page), 25);
  await drag(page, step(15), step(3), LANE);
  assert.deepEqual([await place(page), await stepAt(page, step(1))], [13, 11]);
  await drag(page, step(5), -0.05, RULER);
  assert.equal(await place(page), 11);
});

// Counts work rather than time, which depends on the machine.
pageTest("with 100,000 steps, a step's work is bounded by the window", "large", async (page) => {
  await choose(page, "Legs");
  for (let times = 0; times < 12; times++) await press(page, "-");
  const work = await page.evaluate(() => {
    let painted = 0;
    for (const name of ["fillRect", "fillText"]) {
      const paint = CanvasRenderingContext2D.prototype[name];
      CanvasRenderingContext2D.prototype[name] = function (...what) {
        painted++;
        paint.apply(this, what);
      };
    }
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
    return { painted, elements: document.querySelectorAll("*").length };
  });
  assert.ok((await place(page)) > 20_000);
  assert.ok(work.painted > 1000 && work.painted < 5 * 1280, `${work.painted} shapes`);
  assert.ok(work.elements < 2000, `${work.elements} elements`);
});
