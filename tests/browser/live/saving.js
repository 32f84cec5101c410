// Saving what is on show.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { details, engine, file, press, text, texts } from "../replay/page.js";
import { liveTest, sees } from "./game.js";

const MARKUP = "</script><img src=x onerror=alert(1)><!-- $& 巡";

/** Runs in the page. Clicks Save, and returns the file in place of downloading it. */
async function catchDownload() {
  let [blob, name] = [];
  URL.createObjectURL = (made) => String((blob = made));
  HTMLAnchorElement.prototype.click = function () {
    name = this.download;
  };
  document.querySelector("#save").click();
  return { name, html: await blob.text() };
}

const commands = [`lamp ${MARKUP}`, `send ${MARKUP}\t3\t${MARKUP}`];
liveTest("with the game gone it saves a page that stands alone, and text stays text", commands, async (page, game) => {
  await sees(page, "#place", "step 4 of 4");
  const shown = await details(page);
  assert.deepEqual([await text(page, "#machines"), shown.Event, await page.$("img")], [MARKUP, `"${MARKUP}"`, null]);
  await game.stop();
  const { name, html } = await page.evaluate(catchDownload);
  assert.equal(name, "script-img-src-x-onerror-alert-1-巡.html");
  assert.doesNotMatch(html, /fetch\(|data-live/);

  const saved = file(`saved.${engine}.html`);
  writeFileSync(saved, html);
  await page.goto(pathToFileURL(saved).href);
  assert.deepEqual([await text(page, "#place"), await texts(page, ".name")], ["step 1 of 4", ["Lamp", "Off", "On"]]);
  await press(page, "End");
  assert.deepEqual([await details(page), await page.$("img")], [shown, null]);
});
