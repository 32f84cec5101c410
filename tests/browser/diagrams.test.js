// Draws each diagram that tests/diagrams wrote to $DIAGRAMS, and leaves the pictures beside them.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchChromium } from "./browser.js";

const file = (name) => join(process.env.DIAGRAMS, name);
const charts = readdirSync(file(".")).flatMap((name) => name.match(/^(.*)\.json$/)?.[1] ?? []);
assert.ok(charts.length > 0, "no diagrams were written");

const browser = await launchChromium();
after(() => browser.close());

async function newPage() {
  const page = await browser.newPage();
  await page.setViewport({ width: 1600, height: 1000, deviceScaleFactor: 1.25 });
  return page;
}

/** @typedef {import("puppeteer-core").Page} Page */

/** Labels are wrapped, so blanks do not count, nor do spaces without width. */
const squeeze = (text) => text.replace(/[\s\u200B]/g, "");

/**
 * @param {Page} page
 * @returns {Promise<string>}
 */
function shownText(page) {
  return page.evaluate(() => {
    const texts = document.querySelectorAll("svg text, svg foreignObject");
    return [...texts].map((text) => text.textContent).join("");
  });
}

/**
 * @param {Page} page
 * @param {string} chart
 */
async function assertShowsAllText(page, chart) {
  const shown = await shownText(page);
  const expected = JSON.parse(readFileSync(file(`${chart}.json`), "utf8"));
  assert.deepEqual(expected.filter((text) => !squeeze(shown).includes(squeeze(text))), []);
}

function graphviz(...args) {
  const { status, stdout, stderr } = spawnSync("dot", args, { encoding: "utf8" });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return stdout;
}

/**
 * @param {Page} page
 * @param {string} chart
 */
async function checkGraphviz(page, chart) {
  graphviz("-Tpng", file(`${chart}.dot`), "-o", file(`${chart}.dot.png`));
  const svg = graphviz("-Tsvg", file(`${chart}.dot`));
  await page.evaluate((svg) => {
    document.body.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  }, svg);
  await assertShowsAllText(page, chart);
}

/**
 * @param {Page} page One that has loaded this version of Mermaid.
 * @param {string} chart
 * @param {number} version
 */
async function checkMermaid(page, chart, version) {
  const source = readFileSync(file(`${chart}.mmd`), "utf8");
  await page.evaluate(async (source) => {
    document.body.innerHTML = (await globalThis.mermaid.render("diagram", source)).svg;
  }, source);
  await (await page.$("svg")).screenshot({ path: file(`${chart}.mermaid-${version}.png`) });
  await assertShowsAllText(page, chart);

  // A chart's own `<` is written as a code, so any further one was meant as a tag.
  const shown = await shownText(page);
  assert.equal(shown.split("<").length, source.split("#60;").length, `a tag was drawn as text: ${shown}`);
  assert.doesNotMatch(await page.$eval("svg", (svg) => svg.innerHTML), />\w+_start</, "a dot was drawn as a state");

  const arrows = source.split("\n").filter((line) => line.includes(" --> ")).length;
  const drawn = await page.evaluate(() => {
    // Mermaid 13 groups an arrow's line with its head.
    const lines = document.querySelectorAll("path.transition, g.transition > path:not(.marker)");
    return [...lines].filter((path) => path.getTotalLength() > 5).length;
  });
  assert.ok(drawn >= arrows, `${drawn} of ${arrows} arrows were drawn`);
}

test("Graphviz", async (suite) => {
  const page = await newPage();
  for (const chart of charts) await suite.test(chart, () => checkGraphviz(page, chart));
});

for (const version of [11, 12, 13]) {
  test(`Mermaid ${version}`, async (suite) => {
    const page = await newPage();
    await page.addScriptTag({ path: fileURLToPath(import.meta.resolve(`mermaid-${version}/dist/mermaid.min.js`)) });
    for (const chart of charts) await suite.test(chart, () => checkMermaid(page, chart, version));
  });
}
