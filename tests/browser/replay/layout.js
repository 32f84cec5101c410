// What stays in view, and in place.

import assert from "node:assert/strict";
import { isInView, middle, pageTest, place, press, shoot, slideTo, text } from "./page.js";

const WINDOWS = [{ width: 1280, height: 800 }, { width: 800, height: 700 }, { width: 390, height: 700 }];
const term = (name) => `dd[data-term="${name}"]`;

for (const size of WINDOWS) {
  const stepsOnce = async (page) => {
    await page.$eval("#forward", (button) => button.scrollIntoView({ block: "nearest" }));
    const button = await middle(page, "#forward");
    for (let step = 2; step <= 10; step++) {
      await page.mouse.click(...button);
      assert.equal(await place(page), step);
      for (const part of [term("Event"), term("Result")]) assert.ok(await isInView(page, part), `${part} at ${step}`);
    }
    for (const part of [term("Entries"), ".leaf.entered > .title"]) assert.ok(await isInView(page, part), part);
    await press(page, "n");
    assert.equal(await text(page, "#notice"), "Click a state first.");
    assert.ok(await isInView(page, "#notice"));
    assert.deepEqual(await middle(page, "#forward"), button);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await shoot(page, `notice-${size.width}`);
  };
  pageTest(`at ${size.width} px a click is one step, with details and notices in view`, "monster", stepsOnce, size);

  const keepsRoom = async (page) => {
    await press(page, "End");
    assert.ok((await text(page, term("Event"))).length > 2000);
    for (const name of ["Event", "Exits", "Entries"]) assert.ok(await isInView(page, term(name)), name);
    await shoot(page, `long-event-${size.width}`);
  };
  pageTest(`at ${size.width} px a long event leaves the exits and entries in view`, "regions", keepsRoom, size);

  const revealsEntries = async (page) => {
    assert.equal((await page.$$(".state")).length, 202);
    for (const step of [9001, 9002, 9003, 9004]) {
      await slideTo(page, step);
      for (const part of [".leaf.entered", term("Entries")]) assert.ok(await isInView(page, part), `${part} at ${step}`);
    }
    const broken = (names) => names.filter((name) => name.offsetHeight > 25).map((name) => name.textContent);
    assert.deepEqual(await page.$$eval(".name", broken), []);
    await shoot(page, `large-${size.width}`);
  };
  pageTest(`at ${size.width} px and 200 states, what a step enters is in view and no name is cut`, "large", revealsEntries, size);
}
