// The example, in a wide and a narrow window.

import assert from "node:assert/strict";
import { isInView, shoot, texts } from "../replay/page.js";
import { liveTest, sees } from "./game.js";

for (const size of [{ width: 1280, height: 800 }, { width: 390, height: 700 }]) {
  const check = async (page) => {
    await sees(page, "#nearby", "after");
    assert.deepEqual(await texts(page, "#machines option"), ["goblin", "orc", "troll", "wolf"]);
    for (const part of ["#machines", "#pause", "#save", "#status", "#machine", 'dd[data-term="Event"]', "#tracks"]) {
      assert.ok(await isInView(page, part), part);
    }
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await shoot(page, `live-${size.width}`);
  };
  liveTest(`at ${size.width} px the example's controls and steps are in view`, [], check, { program: "live", ...size });
}
