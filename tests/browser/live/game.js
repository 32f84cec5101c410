// Runs a game for a test, and opens its live view.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { engine, tabIn } from "../replay/page.js";

/** `hsm-live/tests/puppet/game.rs` lists the commands of the puppet. */
class Game {
  port = "0";
  #program;
  #child;
  #lines;

  constructor(program) {
    this.#program = program;
  }

  /** After the first time, on the same port. */
  async start() {
    this.#child = spawn(join(process.env.GAMES, this.#program), [this.port], { stdio: ["pipe", "pipe", "inherit"] });
    this.#lines = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
    this.port = (await this.#lines.next()).value.match(/127\.0\.0\.1:(\d+)/)[1];
  }

  async stop() {
    if (this.#child.kill()) await once(this.#child, "exit");
  }

  async tell(...commands) {
    for (const command of commands) {
      this.#child.stdin.write(`${command}\n`);
      assert.equal((await this.#lines.next()).value, "done");
    }
  }

  send(name, event, times = 1) {
    return this.tell(`send ${name}\t${times}\t${event}`);
  }
}

/** A test of the live view, which also fails if the page throws or asks another server. */
export function liveTest(title, commands, check, { program = "puppet", width = 1280, height = 800 } = {}) {
  test(`${engine}: ${title}`, async () => {
    const [page, game, faults] = [await tabIn("light"), new Game(program), []];
    await game.start();
    try {
      await game.tell(...commands);
      const address = `http://127.0.0.1:${game.port}/`;
      for (const kind of ["pageerror", "request"]) page.removeAllListeners(kind);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => {
        if (![address, "data:", "blob:", "file:"].some((own) => request.url().startsWith(own))) faults.push(request.url());
      });
      await page.setViewport({ width, height });
      await page.goto(address);
      await check(page, game);
      assert.deepEqual(faults, []);
    } finally {
      await page.goto("about:blank");
      await game.stop();
    }
  });
}

/** Waits until the element's text holds the words. */
export async function sees(page, selector, words) {
  const read = () => page.$eval(selector, (one) => one.textContent).catch(() => "");
  const deadline = Date.now() + 20_000;
  while (!(await read()).includes(words)) {
    assert.ok(Date.now() < deadline, `${selector} says "${await read()}", not "${words}"`);
    await new Promise((wake) => setTimeout(wake, 40));
  }
}

export async function pick(page, name) {
  await page.click("#filter", { count: 3 });
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}
