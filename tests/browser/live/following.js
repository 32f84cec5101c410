// Following a run, and pausing it.

import assert from "node:assert/strict";
import { choose, details, place, press, states, text, texts } from "../replay/page.js";
import { liveTest, sees } from "./game.js";

const picture = (page) => page.$eval("#tracks", (canvas) => canvas.toDataURL());

liveTest("it follows the steps, the flags and the coverage", ["door gate"], async (page, game) => {
  await sees(page, "#untaken-count", "4 of 4");
  await game.send("gate", "push");
  await sees(page, "#place", "step 2 of 2");
  assert.deepEqual([await states(page, "active"), await states(page, "missed")], [["Door", "Open"], ["Broken"]]);
  assert.equal((await texts(page, "#untaken li")).length, 2);
  await game.send("gate", "knock", 2);
  await sees(page, "#flags", "2 unhandled");
  await page.click("#flags input");
  await game.send("gate", "knock");
  await sees(page, "#flags", "3 unhandled");
  assert.deepEqual(await page.$$eval("#flags input", (all) => all.map(({ checked }) => checked)), [false]);
  assert.equal(await text(page, "#status"), "Live");
});

liveTest("going back pauses it, and it keeps the place, choices and zoom", ["door gate", "send gate\t40\tpush"], async (page, game) => {
  await sees(page, "#place", "step 41 of 41");
  await choose(page, "Open");
  await press(page, "+", "ArrowLeft", "ArrowLeft");
  await sees(page, "#status", "Paused");
  const before = await picture(page);
  await game.send("gate", "push", 2);
  await game.tell("lamp later");
  await sees(page, "#machines", "later");
  assert.deepEqual([await text(page, "#place"), await picture(page)], ["step 39 of 41", before]);
  await page.click("#pause");
  await sees(page, "#place", "step 43 of 43");
  assert.deepEqual([await states(page, "chosen"), await text(page, "#entry")], [["Open"], "after entry 21 of 21"]);
});

liveTest("Space pauses, and resuming returns to the newest step", ["door gate", "send gate\t3\tpush"], async (page) => {
  await sees(page, "#place", "step 4 of 4");
  await press(page, " ");
  assert.equal(await text(page, "#pause"), "Resume");
  await press(page, "Home");
  assert.equal(await place(page), 1);
  await press(page, " ");
  await sees(page, "#place", "step 4 of 4");
});

liveTest("it holds only the newest steps, and says so", ["door gate", "send gate\t1\tpush"], async (page, game) => {
  await sees(page, "#place", "step 2 of 2");
  assert.doesNotMatch(await text(page, "#summary"), /dropped/);
  await game.send("gate", "push", 10_000);
  await sees(page, 'dd[data-term="At"]', "10001");
  assert.match(await text(page, "#summary"), /older steps were dropped/);
  assert.deepEqual([await place(page), (await details(page)).Entries], [65, "Open"]);
});

liveTest("new steps leave a half-typed search alone", ["door gate"], async (page, game) => {
  await sees(page, "#status", "Live");
  await press(page, "/", "B", "r");
  await game.send("gate", "push");
  await sees(page, "#place", "step 2 of 2");
  assert.deepEqual([await page.$eval("#search", (box) => box.value), await texts(page, "#matches li")], ["Br", ["Broken"]]);
});
