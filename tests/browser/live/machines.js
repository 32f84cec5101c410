// Picking a machine, and machines and games that come and go.

import assert from "node:assert/strict";
import { place, press, states, text, texts } from "../replay/page.js";
import { liveTest, pick, sees } from "./game.js";

const picked = (page) => text(page, "#machines :checked");
const crowd = Array.from({ length: 1000 }, (_, number) => `door gate ${number}`);

liveTest("it picks one of a thousand machines, and a reload keeps it", [...crowd, "lamp porch", "send porch\t5\tx"], async (page) => {
  await sees(page, "#machine", "Door");
  assert.equal((await texts(page, "#machines option")).length, 1001);
  await pick(page, "porch");
  await sees(page, "#place", "step 6 of 6");
  assert.deepEqual([await texts(page, "#machines option"), await states(page, "active")], [["porch"], ["Lamp", "On"]]);
  await press(page, "ArrowLeft");
  assert.equal(await place(page), 5);
  await page.reload();
  await sees(page, "#machine", "Lamp");
  await page.select("#machines", await page.$eval("#machines option:nth-child(8)", ({ value }) => value));
  await sees(page, "#machine", "Door");
  assert.equal(await picked(page), "gate 7");
});

liveTest("a dropped machine leaves the list, and its last steps stay on show", [], async (page, game) => {
  await sees(page, "#status", "no machines");
  await game.tell("door gate", "lamp porch", "lamp hall");
  await sees(page, "#machines", "hall");
  await game.tell("drop porch", "send gate\t1\tkick", "drop gate");
  await sees(page, "#status", "gone");
  assert.deepEqual(await texts(page, "#machines option"), ["hall", "gate (gone)"]);
  assert.deepEqual([await picked(page), await states(page, "active")], ["gate (gone)", ["Door", "Broken"]]);
});

liveTest("it finds the game again after a restart, also with another chart", ["door gate", "send gate\t3\tpush"], async (page, game) => {
  const restart = async (...commands) => {
    await game.stop();
    await sees(page, "#status", "does not answer");
    await game.start();
    await game.tell(...commands);
  };
  await sees(page, "#place", "step 4 of 4");
  await restart("lamp other", "door gate", "send gate\t1\tkick");
  await sees(page, "#place", "step 2 of 2");
  assert.deepEqual([await picked(page), await states(page, "active")], ["gate", ["Door", "Broken"]]);
  await restart("lamp porch", "send porch\t2\tx");
  await sees(page, "#place", "step 3 of 3");
  assert.deepEqual([await texts(page, "#machines option"), await texts(page, ".name")], [["porch"], ["Lamp", "Off", "On"]]);
  assert.equal(await text(page, "#status"), "Live");
});

liveTest("it says when another machine stands in for the one that was picked", ["door gate", "lamp porch"], async (page, game) => {
  await sees(page, "#machines", "porch");
  await pick(page, "porch");
  await sees(page, "#machine", "Lamp");
  await game.stop();
  await game.start();
  await game.tell("door gate");
  await sees(page, "#status", "no machine is named “porch”");
  await game.tell("lamp porch");
  await sees(page, "#machine", "Lamp");
  assert.equal(await text(page, "#status"), "Live");
});

liveTest("it gets the last step before a panic, also among a thousand machines", ["door gate", ...crowd], async (page, game) => {
  await sees(page, "#status", "Live");
  await game.tell("crash gate");
  await sees(page, "#status", "does not answer");
  assert.deepEqual(await states(page, "active"), ["Door", "Broken"]);
});
