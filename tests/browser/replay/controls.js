// The ways to get to a step.

import assert from "node:assert/strict";
import { box, choose, details, isInView, middle, pageTest, place, press, shoot, slideTo, states, text, texts } from "./page.js";

pageTest("keys, slider, buttons, list and timeline all move the step", "monster", async (page) => {
  const last = await page.$eval("#slider", (slider) => Number(slider.max) + 1);
  const key = (name) => () => press(page, name);
  const actions = [
    [key("ArrowLeft"), 1],
    [key("ArrowRight"), 2],
    [key("Shift+ArrowRight"), 12],
    [key("End"), last],
    [key("ArrowRight"), last],
    [key("Home"), 1],
    [() => slideTo(page, 7), 7],
    [key("ArrowRight"), 8],
    [() => page.click("#back"), 7],
    [() => page.click("#forward"), 8],
    [() => page.click("#nearby li:nth-child(4)"), 4],
    [() => page.click("#tracks", { offset: { x: 2, y: 10 } }), 1],
  ];
  for (const [index, [act, expected]] of actions.entries()) {
    await act();
    assert.equal(await place(page), expected, `action ${index}`);
  }
});

pageTest("it jumps between the entries of the chosen state, and counts them", "monster", async (page) => {
  const shown = async () => [(await details(page)).Entries, await text(page, "#entry")];
  await choose(page, "Stagger");
  assert.equal(await text(page, "#entry"), "before entry 1 of 3");
  await page.click("#next-entry");
  await press(page, "n");
  assert.deepEqual(await shown(), ["Stagger, Heavy", "entry 2 of 3"]);
  await press(page, "ArrowRight");
  assert.equal(await text(page, "#entry"), "after entry 2 of 3");
  await page.click("#previous-entry");
  await press(page, "p");
  assert.deepEqual(await shown(), ["Stagger, Light", "entry 1 of 3"]);
  await press(page, "p");
  assert.equal(await text(page, "#notice"), "No earlier step enters Stagger.");
});

pageTest("F jumps between the steps with the picked flags", "failures", async (page) => {
  const after = async (key) => {
    await press(page, key);
    return place(page);
  };
  assert.deepEqual(await texts(page, "#flags label"), ["▲ 2 failed", "● 1 unhandled"]);
  assert.deepEqual([await after("f"), await after("f"), await after("f"), await after("Shift+F")], [2, 4, 5, 4]);
  await page.click("#flags .flag-unhandled");
  await page.click("#previous-flag");
  assert.deepEqual([await place(page), await after("f"), await after("f")], [2, 5, 5]);
  assert.equal(await text(page, "#notice"), "No later step is flagged.");
});

pageTest("a double click on a row goes to that row, which stays under the pointer", "whole", async (page) => {
  await slideTo(page, 100);
  const row = "#nearby [aria-current] + li + li + li";
  const { top } = await box(page, row);
  await page.mouse.click(...(await middle(page, row)), { count: 2 });
  assert.equal(await place(page), 103);
  assert.ok(Math.abs((await box(page, "#nearby [aria-current]")).top - top) <= 1);
});

pageTest("reloading keeps the step and the chosen state, even after a held key", "whole", async (page) => {
  await choose(page, "Paused");
  await page.evaluate(() => {
    for (let step = 0; step < 221; step++) {
      document.dispatchEvent(new KeyboardEvent("keydown", { key: step % 2 ? "ArrowLeft" : "ArrowRight" }));
    }
  });
  await press(page, "Shift+ArrowRight");
  await page.waitForFunction(() => location.hash === "#step=12&state=Paused");
  await page.reload();
  assert.deepEqual([await place(page), await states(page, "chosen")], [12, ["Paused"]]);
});

const followsAddress = async (page) => {
  assert.deepEqual([await place(page), await states(page, "chosen")], [1, []]);
  await page.evaluate(() => (location.hash = "#step=999"));
  await page.waitForFunction(() => document.querySelector("#place").textContent === "step 22 of 22");
};
pageTest("it follows an edited URL, and bears a wrong one", "monster", followsAddress, { hash: "#step=x&state=%" });

pageTest("it lists the lines never taken, and each leads to its state", "monster", async (page) => {
  assert.equal(await text(page, "#untaken summary"), "2 of 27 lines never taken");
  await page.click("#untaken summary");
  assert.deepEqual(await texts(page, "#untaken li"), [
    "Attack when !cx.in_reach(*target) => Approach",
    "MeleeCombo after 1.25 => MeleeSwing",
  ]);
  await page.click("#untaken li:last-child");
  assert.deepEqual(await states(page, "chosen"), ["MeleeCombo"]);
  assert.ok(await isInView(page, ".chosen .missed"));
  await shoot(page, "untaken");
});
