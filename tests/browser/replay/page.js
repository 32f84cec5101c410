// Opens a replay page for a test, and works and reads it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium, launchFirefox } from "../browser.js";

export const engine = process.env.ENGINE ?? "chromium";
const tabs = {};
let loads = 0;
after(() => Promise.all(Object.values(tabs).map((tab) => tab.browser().close())));

/** The tests share a tab, since opening one takes longer than most of them. */
export async function tabIn(theme) {
  if (engine === "firefox") return (tabs[theme] ??= await (await launchFirefox(theme)).newPage());
  tabs.any ??= await (await launchChromium()).newPage();
  await tabs.any.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
  return tabs.any;
}

export const file = (name) => join(process.env.PAGES, name);

/** A test of one page, which also fails if the page reports an error or asks for another file. */
export function pageTest(title, name, check, { theme = "light", width = 1280, height = 800, hash = "" } = {}) {
  test(`${engine}: ${title}`, async () => {
    const page = await tabIn(theme);
    // A URL that differed only in its hash would not load the page afresh.
    const address = `${pathToFileURL(file(`${name}.html`)).href}?${loads++}`;
    const faults = [];
    const isOwn = (url) => url.split("#")[0] === address || url.startsWith("data:");
    for (const kind of ["pageerror", "console", "request"]) page.removeAllListeners(kind);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    await page.setViewport({ width, height });
    await page.goto(address + hash);
    await check(page);
    assert.deepEqual(faults, []);
  });
}

export const shoot = (page, name) => page.screenshot({ path: file(`${name}.${engine}.png`) });
export const texts = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
export const text = async (page, selector) => (await texts(page, selector))[0];
export const box = (page, selector) =>
  page.evaluate((selector) => document.querySelector(selector).getBoundingClientRect().toJSON(), selector);
export const states = (page, kind) => page.$$eval(`.state.${kind}`, (all) => all.map((one) => one.dataset.name));
export const place = async (page) => Number((await text(page, "#place")).split(" ")[1]);
export const choose = (page, name) => page.click(`[data-name="${name}"] > .title .name`);
export const details = async (page) =>
  Object.fromEntries(await page.$$eval("dd", (values) => values.map((dd) => [dd.dataset.term, dd.textContent])));

export async function middle(page, selector) {
  const { x, y, width, height } = await box(page, selector);
  return [x + width / 2, y + height / 2];
}

/** Presses each key in turn. One may be written as `Shift+F`. */
export async function press(page, ...keys) {
  for (const key of keys) {
    const hasShift = key.startsWith("Shift+");
    if (hasShift) await page.keyboard.down("Shift");
    await page.keyboard.press(key.replace("Shift+", ""));
    if (hasShift) await page.keyboard.up("Shift");
  }
}

export async function search(page, name) {
  await press(page, "/");
  await page.keyboard.type(name);
  await press(page, "Enter");
}

export function slideTo(page, step) {
  const slide = (slider, step) => {
    slider.value = step - 1;
    slider.dispatchEvent(new Event("input"));
  };
  return page.$eval("#slider", slide, step);
}

/** Whether all of the element lies in the window, and in each panel that could cut it off. */
export function isInView(page, selector) {
  // Not `$eval`, which takes two trips: the live view may replace the element between them.
  return page.evaluate((selector) => {
    const element = document.querySelector(selector);
    const own = element.getBoundingClientRect();
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let above = element.parentElement; above; above = above.parentElement) {
      if (getComputedStyle(above).overflowY !== "visible") frames.push(above.getBoundingClientRect());
    }
    const holds = ({ left, top, right, bottom }) =>
      Math.min(own.left - left, own.top - top, right - own.right, bottom - own.bottom) > -1;
    return own.height > 0 && frames.every(holds);
  }, selector);
}

/** Steps through the whole recording by key, and returns what each step showed. */
export function walk(page, key = "ArrowRight") {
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
