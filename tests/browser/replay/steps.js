// What each step shows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { choose, details, file, pageTest, place, press, shoot, slideTo, states, text, texts, walk } from "./page.js";

for (const theme of ["light", "dark"]) {
  const check = async (page) => {
    await choose(page, "Stagger");
    await press(page, "n");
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
    assert.equal(Number(background.match(/\d+/)[0]) < 128, theme === "dark");
    await shoot(page, `monster-${theme}`);
  };
  pageTest(`a step shows its cause and effects, in ${theme}`, "monster", check, { theme, width: 1440, height: 1020 });
}

for (const name of ["whole", "wrapped"]) {
  pageTest(`the lit states are the machine's own, in a ${name} recording`, name, async (page) => {
    const expected = JSON.parse(readFileSync(file(`${name}.json`), "utf8"));
    const lastOfEachMark = new Map((await walk(page)).map((step) => [step.At, step.active]));
    lastOfEachMark.delete("–");
    assert.ok(lastOfEachMark.size > 20);
    for (const [mark, active] of lastOfEachMark) assert.deepEqual(active, expected[mark], `at ${mark}`);
    assert.deepEqual(await texts(page, "#lanes li"), ["Hero", "Legs", "Arms", "Eyes"]);
    await slideTo(page, 1);
    await shoot(page, `${name}`);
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
  assert.deepEqual(await texts(page, ".note"), ["cooldown 6", `cooldown cx.weigh("<b>\n")`]);
  await slideTo(page, 6);
  assert.deepEqual(await states(page, "woken"), ["Fight", "Stun"]);
  const background = (selector) => page.$eval(selector, (box) => getComputedStyle(box).backgroundImage);
  assert.notEqual(await background(".state.suspended"), await background(".state.active"));
  await shoot(page, "stacks");
});

pageTest("a state shows its tags", "tags", async (page) => {
  assert.deepEqual(await texts(page, ".tags"), ["tag Armoured, Still", "tag Alert"]);
});

pageTest("a state shows the part that it uses", "parts", async (page) => {
  assert.deepEqual(await texts(page, ".title:has(.part) .name"), ["Fight", "FightSlam"]);
  assert.deepEqual(await texts(page, ".part"), ["part Combat", "part Attack"]);
});

pageTest("text stays text", "awkward", async (page) => {
  await press(page, "End");
  assert.equal(await page.title(), "怪物: replay");
  assert.equal((await details(page)).Event, `"</script><script>document.title = 'run'</script>"`);
  assert.ok((await text(page, "#chart")).includes(`on "<b>bold</b> &amp; #58; <!--" if cx.www[0] < 1 &&`));
  await shoot(page, "awkward");
});

pageTest("a failure stays in its transition, and a handler's is a step of its own", "failures", async (page) => {
  await press(page, "Home");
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
  await press(page, "End");
  assert.deepEqual(await states(page, "active"), []);
  assert.equal((await states(page, "missed")).length, 12);
});

const brief = (steps) => steps.map((step) => `${step.Event} / ${step["Taken by"]} / ${step.Result}`);

pageTest("an event that two regions take is one step, and two events stay two", "regions", async (page) => {
  const shown = await walk(page);
  assert.deepEqual(brief(shown.filter((step) => step.At === "1")), ["Go / Stand, Rest / → Run, → Swing"]);
  assert.deepEqual(brief(shown.filter((step) => step.At === "2")), ["Tick / Run, Swing / handled", "Tick / Run, Swing / handled"]);
  assert.deepEqual(brief(shown.filter((step) => step.At === "3")), ["Halt / Run / → Stand", "Lower / Swing / → Rest"]);
  await slideTo(page, 2);
  const { Exits, Entries, LCA } = await details(page);
  assert.deepEqual([Exits, Entries, LCA], ["Stand, Rest", "Run, Swing", "Legs, Arms"]);
  assert.deepEqual(await texts(page, ".fired"), ["on Go => Run", "on Go => Swing"]);
  await shoot(page, "regions");
});

pageTest("without events, equal patterns tell that two regions took one", "regions-bare", async (page) => {
  assert.deepEqual(brief(await walk(page)).slice(1, 6), [
    "on Go / Stand, Rest / → Run, → Swing",
    "on Tick / Run, Swing / handled",
    "on Tick / Run, Swing / handled",
    "on Halt / Run / → Stand",
    "on Lower / Swing / → Rest",
  ]);
});

pageTest("a deferred event shows that it is offered again, and a new one does not", "regions", async (page) => {
  const saves = (await walk(page)).filter((step) => step.Event === "Save");
  assert.deepEqual(
    saves.map((step) => [step.At, step["Taken by"], step.Result, step.Offered]),
    [
      ["4", "Stand, Rest", "deferred", undefined],
      ["4", "Stand, Rest", "deferred", undefined],
      ["5", "Stand, Rest", "deferred", "again, deferred at step 7"],
      ["5", "Stand, Rest", "deferred", "again, deferred at step 8"],
      ["6", "Run, Swing", "handled", "again, deferred at step 7"],
      ["6", "Run, Swing", "handled", "again, deferred at step 8"],
      ["6", "Run, Swing", "handled", undefined],
    ],
  );
  assert.equal((await texts(page, "#nearby .again")).length, 4);
  await slideTo(page, 14);
  await shoot(page, "again");
  await page.click("#details button");
  assert.equal(await place(page), 8);
});

pageTest("an unhandled event is not blamed on the `defer` line before it", "regions-bare", async (page) => {
  const shown = brief(await walk(page)).slice(-3, -1);
  assert.deepEqual(shown, ["on Save / Run, Swing / handled", "(an event) / – / unhandled"]);
});

pageTest("a step tells which lines refused its event, and why", "refusals", async (page) => {
  const attack = [
    "by its condition, in Ready: on Attack if cx.stamina > 1 => Swing",
    "by its condition, in Quiet: on Attack if cx.stamina > 2 => Loud",
    "by its condition, in Fight: on Attack if cx.stamina > 9 => Fight",
  ].join("\n");
  assert.deepEqual((await walk(page)).slice(1).map((step) => [step.Event, step.Result, step.Refused]), [
    ["Attack", "refused", attack],
    ["Attack", "refused", attack],
    ["Dodge", "→ Roll", "–"],
    ["Rest", "→ Ready", "–"],
    ["Dodge", "refused", "by a cooldown, in Ready: on Dodge => Roll"],
    ["Taunt", "refused", "by its scores, in Ready: on Taunt => best { cx.stamina => Swing }"],
    ["Wave", "handled", "by its condition, in Quiet: on Wave if cx.stamina > 0 => Loud"],
    ["Rest", "unhandled", "–"],
  ]);
  await slideTo(page, 2);
  assert.deepEqual([(await texts(page, ".refused.missed")).length, await texts(page, ".fired")], [3, []]);
  await shoot(page, "refusals");
});

pageTest("the steps are the offers that the machine itself counted", "offers", async (page) => {
  const shown = (await walk(page)).slice(1).map((step) => [Number(step.At), step.Event, "Offered" in step]);
  assert.deepEqual(shown, JSON.parse(readFileSync(file("offers.json"), "utf8")));
});
