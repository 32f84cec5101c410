// The box that finds a state.

import assert from "node:assert/strict";
import { details, isInView, pageTest, place, press, search, shoot, states, text, texts } from "./page.js";

pageTest("once a name is typed, the keys are the page's again", "monster", async (page) => {
  await search(page, "stagger");
  assert.deepEqual([await place(page), await states(page, "chosen")], [1, ["Stagger"]]);
  await press(page, "n", "n", "p");
  assert.deepEqual([(await details(page)).Entries, await states(page, "chosen")], ["Stagger, Light", ["Stagger"]]);
});

pageTest("a piece of a name lists the matches, best first, for the arrows or a click", "monster", async (page) => {
  await page.type("#search", "at");
  assert.deepEqual(await texts(page, "#matches li"), ["Attack", "Patrol", "WaitAtPoint", "Combat"]);
  await shoot(page, "search");
  await press(page, "ArrowUp", "ArrowDown", "ArrowDown", "Enter");
  assert.deepEqual(await states(page, "chosen"), ["Patrol"]);
  await page.click("#search");
  await page.keyboard.type("melee");
  await page.click("#matches li:last-child");
  await press(page, "n");
  assert.deepEqual([(await details(page)).Entries, await texts(page, "#matches li")], ["MeleeCombo", []]);
});

pageTest("Esc clears the choice, in the box or out of it", "monster", async (page) => {
  const shown = async () => [await page.$eval("#search", (input) => input.value), await states(page, "chosen")];
  await search(page, "Dodge");
  await search(page, "no such");
  assert.equal(await text(page, "#matches"), "No state has such a name.");
  await press(page, "Escape", "ArrowRight");
  assert.deepEqual([await shown(), await place(page)], [["", []], 2]);
  await search(page, "Dodge");
  assert.deepEqual(await shown(), ["Dodge", ["Dodge"]]);
  await press(page, "Escape");
  assert.deepEqual(await shown(), ["", []]);
});

pageTest("it finds a folded state", "large", async (page) => {
  const folded = '[data-name="VoiceAsleepLook"] > .title';
  assert.equal(await isInView(page, folded), false);
  await search(page, "ceasleepl");
  assert.deepEqual([await isInView(page, folded), await text(page, "#entry")], [true, "never entered"]);
  await page.click("#fold");
  assert.equal(await page.$$eval(".state", (all) => all.filter((state) => state.checkVisibility()).length), 202);
});
