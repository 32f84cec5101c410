// Drives the replay pages in $PAGES, and leaves screenshots beside them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";

const file = (name) => join(process.env.PAGES, name);
const browser = await launch();
after(() => browser.close());

/** A test of one page, which also fails if the page reports an error or asks for another file. */
function pageTest(title, name, check, options = {}) {
  test(title, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true, ...options });
    const address = pathToFileURL(file(`${name}.html`)).href;
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.url() === address || faults.push(request.url()));
    await page.goto(address);
    await check(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const states = (page, className) => page.$$eval(`.state.${className}`, (boxes) => boxes.map((box) => box.dataset.name));
const details = async (page) =>
  Object.fromEntries(await page.$$eval("dd", (values) => values.map((dd) => [dd.dataset.term, dd.textContent])));
const choose = (page, name) => page.click(`[data-name="${name}"] > .title .name`);
const place = async (page) => Number((await page.textContent("#place")).split(" ")[1]);

/** Steps through the whole recording by key, and returns what each step showed. */
function walk(page, key = "ArrowRight") {
  return page.evaluate((key) => {
    const lit = (name) => [...document.querySelectorAll(`.state.${name}`)].map((box) => box.dataset.name);
    const shown = [];
    for (let step = 0; step <= Number(document.querySelector("#slider").max); step++) {
      const terms = [...document.querySelectorAll("dd")].map((dd) => [dd.dataset.term, dd.textContent]);
      shown.push({ ...Object.fromEntries(terms), active: lit("active"), suspended: lit("suspended") });
      document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }
    return shown;
  }, key);
}

const viewport = { width: 1440, height: 940 };
for (const colorScheme of ["light", "dark"]) {
  const check = async (page) => {
    await choose(page, "Stagger");
    await page.keyboard.press("n");
    assert.deepEqual(await details(page), {
      At: "6.750",
      Event: "Hit { damage: 20 }",
      "Taken by": "Alive",
      Line: "on Hit { damage } => { .. goto!(Dead) .. goto!(Stagger(*damage)) .. }",
      Result: "→ Stagger",
      LCA: "Alive",
      Exits: "MeleeCombo, Attack, Combat, Active",
      Entries: "Stagger, Light",
    });
    assert.deepEqual(await states(page, "active"), ["Monster", "Alive", "Stagger", "Light"]);
    assert.deepEqual(await states(page, "exited"), ["Active", "Combat", "Attack", "MeleeCombo"]);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(Number(background.match(/\d+/)[0]) < 128, colorScheme === "dark");
    await page.screenshot({ path: file(`monster-${colorScheme}.png`) });
  };
  pageTest(`a step shows its cause and effects, in ${colorScheme}`, "monster", check, { colorScheme, viewport });
}

pageTest("keys, slider, buttons, list and timeline all move the step", "monster", async (page) => {
  const last = Number(await page.getAttribute("#slider", "max")) + 1;
  const press = (key) => () => page.keyboard.press(key);
  const actions = [
    [press("ArrowLeft"), 1],
    [press("ArrowRight"), 2],
    [press("Shift+ArrowRight"), 12],
    [press("End"), last],
    [press("ArrowRight"), last],
    [press("Home"), 1],
    [() => page.fill("#slider", "6"), 7],
    [press("ArrowRight"), 8],
    [() => page.click("#back"), 7],
    [() => page.click("#forward"), 8],
    [() => page.click("#nearby li:nth-child(4)"), 4],
    [() => page.click("#tracks", { position: { x: 2, y: 10 } }), 1],
  ];
  for (const [act, expected] of actions) {
    await act();
    assert.equal(await place(page), expected, String(act));
  }
});

pageTest("it jumps between the entries of the chosen state", "monster", async (page) => {
  await page.selectOption("#chosen", "Stagger");
  await page.click("#next-entry");
  await page.keyboard.press("n");
  assert.equal((await details(page)).Entries, "Stagger, Heavy");
  await page.click("#previous-entry");
  assert.equal((await details(page)).Entries, "Stagger, Light");
  await page.keyboard.press("p");
  assert.equal(await page.textContent("#notice"), "No earlier step enters Stagger.");
});

for (const name of ["whole", "wrapped"]) {
  pageTest(`the lit states are the machine's own, in a ${name} recording`, name, async (page) => {
    const expected = JSON.parse(readFileSync(file(`${name}.json`), "utf8"));
    const lastOfEachMark = new Map((await walk(page)).map((step) => [step.At, step.active]));
    lastOfEachMark.delete("–");
    assert.ok(lastOfEachMark.size > 20);
    for (const [mark, active] of lastOfEachMark) assert.deepEqual(active, expected[mark], `at ${mark}`);
    assert.deepEqual(await page.locator("#lanes li").allTextContents(), ["Hero", "Legs", "Arms", "Eyes"]);
    await page.fill("#slider", "0");
    await page.screenshot({ path: file(`${name}.png`) });
  });
}

pageTest("every kind of step has a name", "whole", async (page) => {
  const shown = new Set((await walk(page)).map((step) => `${step.Event} / ${step["Taken by"]} / ${step.Result}`));
  const expected = [
    "start / – / –",
    "stop / – / –",
    "force / – / → Run",
    "update / Run / → Stand",
    "after 10 / Paused / → Live",
    "done / Arms / → Arms",
    "Draw / Paused / deferred",
    "Draw / Paused / queue full",
    "Shoot / – / unhandled",
  ];
  assert.deepEqual(expected.filter((step) => !shown.has(step)), []);
});

for (const name of ["stacks-whole", "stacks-wrapped"]) {
  pageTest(`suspended states are the machine's own, forwards and backwards, in ${name}`, name, async (page) => {
    const expected = JSON.parse(readFileSync(file(`${name}.json`), "utf8"));
    const [forwards, backwards] = [await walk(page), await walk(page, "ArrowLeft")];
    assert.deepEqual(backwards.reverse(), forwards);
    const lastOfEachMark = new Map(forwards.map(({ At, active, suspended }) => [At, { active, suspended }]));
    lastOfEachMark.delete("–");
    assert.ok([...lastOfEachMark.values()].some(({ suspended }) => suspended.length > 0));
    for (const [mark, shown] of lastOfEachMark) assert.deepEqual(shown, expected[mark], `at ${mark}`);
  });
}

pageTest("a step lists its suspensions and wakings", "stacks-short", async (page) => {
  const terms = ["Event", "Result", "Exits", "Entries", "Suspensions", "Wakings"];
  const shown = (await walk(page)).map((step) => terms.map((term) => step[term]).join(" / "));
  assert.deepEqual(shown.slice(1), [
    "Hit / → Stun / – / Stun / Think, Acting / –",
    "Press / buffered / – / – / – / –",
    "Pause / → Menu / – / Menu / Stun, Fight / –",
    "Press / unhandled / – / – / – / –",
    "Pause / back to Fight / Menu / – / – / Fight, Stun",
    "Press / buffered / – / – / – / –",
    "Crush / → Acting / Stun, Think, Acting / Acting, Think / – / Acting, Think",
    "Press / → Slash / Think / Slash / – / –",
    "Hit / → Stun / – / Stun / Slash, Acting / –",
    "after 3 / back to Acting / Stun / – / – / Acting, Slash",
    "stop / – / Slash, Acting, Fight, Boss / – / – / –",
  ]);
  assert.deepEqual(await page.locator(".note").allTextContents(), ["cooldown 6", `cooldown cx.weigh("<b>\n")`]);
  await page.fill("#slider", "5");
  assert.deepEqual(await states(page, "woken"), ["Fight", "Stun"]);
  const background = (selector) => page.$eval(selector, (box) => getComputedStyle(box).backgroundImage);
  assert.notEqual(await background(".state.suspended"), await background(".state.active"));
  await page.screenshot({ path: file("stacks.png") });
});

pageTest("a state shows its tags", "tags", async (page) => {
  assert.deepEqual(await page.locator(".tags").allTextContents(), ["tag Armoured, Still", "tag Alert"]);
});

pageTest("a state shows the part that it uses", "parts", async (page) => {
  assert.deepEqual(await page.locator(".title:has(.part) .name").allTextContents(), ["Fight", "FightSlam"]);
  assert.deepEqual(await page.locator(".part").allTextContents(), ["part Combat", "part Attack"]);
});

pageTest("text stays text", "awkward", async (page) => {
  await page.keyboard.press("End");
  assert.equal(await page.title(), "怪物: replay");
  assert.equal((await details(page)).Event, `"</script><script>document.title = 'run'</script>"`);
  assert.ok((await page.textContent("#chart")).includes(`on "<b>bold</b> &amp; #58; <!--" if cx.www[0] < 1 &&`));
  await page.screenshot({ path: file("awkward.png") });
});

pageTest("what was never reached is dimmed", "awkward", async (page) => {
  assert.deepEqual(await states(page, "missed"), ["End", "巡逻_Ω", "Edge", "_Under_", "Graph", "Class", "Subgraph"]);
  const colour = (selector) => page.$eval(selector, (element) => getComputedStyle(element).color);
  assert.notEqual(await colour(".state.missed"), await colour(".state:not(.missed)"));
  assert.notEqual(await colour(".lines .missed"), await colour(".lines li:not(.missed)"));
});

pageTest("a failure stays in its transition, and a handler's is a step of its own", "failures", async (page) => {
  await page.keyboard.press("Home");
  assert.deepEqual(
    (await walk(page)).map((step) => [step.Event, step.Result, step["Failed in"], step.active.at(-1)]),
    [
      ["start", "–", "–", "Idle"],
      ["'d'", "→ Dial (queue full: 1 dropped)", "Idle, Dial", "Dial"],
      ["'d'", "handled", "–", "Dial"],
      ["'x'", "unhandled", "–", "Dial"],
      ["'r'", "failed", "Dial", "Dial"],
      ["'r'", "→ Idle", "–", "Idle"],
    ],
  );
});

pageTest("an empty recording shows the chart", "empty", async (page) => {
  await page.keyboard.press("End");
  assert.deepEqual(await states(page, "active"), []);
  assert.equal((await states(page, "missed")).length, 12);
});

const fitsNarrowWindow = async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 420);
  await page.screenshot({ path: file("narrow.png"), fullPage: true });
};
pageTest("it fits a narrow window", "monster", fitsNarrowWindow, { viewport: { width: 420, height: 800 } });

pageTest("with 200 states, what a step enters is in view and no name is cut", "large", async (page) => {
  assert.equal(await page.locator(".state").count(), 202);
  for (const step of ["9000", "9001", "9002", "9003"]) {
    await page.fill("#slider", step);
    const chart = await page.locator("#chart").boundingBox();
    const leaf = await page.locator(".leaf.entered").boundingBox();
    assert.ok(leaf.y >= chart.y && leaf.y + leaf.height <= chart.y + chart.height);
  }
  const broken = (names) => names.filter((name) => name.offsetHeight > 25).map((name) => name.textContent);
  assert.deepEqual(await page.$$eval(".name", broken), []);
  await page.screenshot({ path: file("large.png") });

  const folded = page.locator('[data-name="VoiceAsleepWait"]');
  assert.equal(await folded.isVisible(), false);
  await page.selectOption("#chosen", "VoiceAsleepLook");
  assert.equal(await folded.isVisible(), true);
  await page.uncheck("#fold");
  assert.equal(await page.locator(".state:visible").count(), 202);
});

// Counts work rather than time, which depends on the machine.
pageTest("with 100,000 steps, a step's work is bounded by the window", "large", async (page) => {
  for (let press = 0; press < 12; press++) await page.keyboard.press("-");
  const work = await page.evaluate(() => {
    let painted = 0;
    const { fillRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillRect = function (...area) {
      painted++;
      fillRect.apply(this, area);
    };
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
    return { painted, elements: document.querySelectorAll("*").length };
  });
  assert.ok((await place(page)) > 20_000);
  assert.ok(work.painted > 1000 && work.painted < 5 * 1280, `${work.painted} rectangles`);
  assert.ok(work.elements < 2000, `${work.elements} elements`);
  await page.screenshot({ path: file("large-zoomed-out.png") });
});
