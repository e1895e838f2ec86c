// The page when answers come late, or never.
import assert from "node:assert/strict";
import { holdAnswers, stopClock } from "./delays.js";
import { onPage, PHONE } from "./harness.js";
import { address, drawn, enter, press, sees, tap, type } from "./user.js";

for (const [device, push, options] of [
  ["touch", tap, PHONE],
  ["mouse", press, {}],
]) {
  for (const [label, text, button, caption, pegs] of [
    ["Disks", "5", "Play", "Step 31 of 31. Solved.", "CCCCC"],
    ["Pegs", "4", "Forward", "Step 1 of 5.", "BAA"],
    ["Step", "5", "Forward", "Step 6 of 7.", "ACC"],
  ]) {
    onPage(
      `${button} by ${device} builds on what was just typed in ${label}`,
      "#disks=3&step=2&speed=100",
      async (page) => {
        const answers = await holdAnswers(page);
        await type(page, label, text);
        await push(page, button);
        await answers.releaseAll();
        await sees(page, caption);
        assert.equal(await drawn(page), pegs);
      },
      options,
    );
  }
}

onPage("Step shows the current step while the cursor is in it", "#disks=3", async (page) => {
  const answers = await holdAnswers(page);
  await press(page, "Forward");
  await page.getByLabel("Step", { exact: true }).focus();
  await answers.releaseAll();
  await sees(page, "Step 1 of 7.");
  assert.equal(await page.inputValue("#step"), "1");
  await page.evaluate(() => (location.hash = "#disks=3&step=6"));
  await sees(page, "Step 6 of 7.");
  assert.equal(await page.inputValue("#step"), "6");
});

onPage("a late answer leaves typing alone", "#disks=3", async (page) => {
  const answers = await holdAnswers(page);
  await press(page, "Forward");
  await type(page, "Step", "4");
  await answers.releaseAll();
  await sees(page, "Step 1 of 7.");
  assert.equal(await page.inputValue("#step"), "4");
});

onPage("the picture moves while an arrow key is held", "#disks=5", async (page) => {
  const answers = await holdAnswers(page);
  for (const shown of [1, 3, 6]) {
    for (let repeat = 0; repeat < 3; repeat += 1) {
      await page.keyboard.down("ArrowRight");
    }
    await answers.releaseOne();
    await sees(page, `Step ${shown} of 31.`);
  }
  await page.keyboard.up("ArrowRight");
  await answers.releaseAll();
  await sees(page, "Step 9 of 31.");
});

onPage("another puzzle does not wait for the answer about the last", "#disks=3", async (page) => {
  await page.route("**/position/4/**", () => {});
  await enter(page, "Disks", "4");
  await enter(page, "Disks", "2");
  await sees(page, "Step 0 of 3.");
});

onPage(
  "a service that hangs gets a sign of waiting, then a message, then another try",
  "#disks=3",
  async (page) => {
    await stopClock(page);
    const answers = await holdAnswers(page);
    await page.keyboard.press("ArrowRight");
    await page.clock.runFor(1000);
    await sees(page, "Waiting for the service");
    assert.equal(await page.textContent("#error"), "");
    await page.clock.runFor(10_000);
    await sees(page, "The service did not answer within 10 seconds.");
    assert.equal(await page.textContent("#waiting"), "");

    await page.clock.resume();
    await answers.releaseAll();
    await press(page, "Forward");
    await sees(page, "Step 2 of 7.");
    assert.equal(await page.textContent("#error"), "");
  },
  { clock: true },
);

onPage("play stops with a message when the service is gone", "#disks=3", async (page) => {
  await page.route("**/hanoi/**", (route) => route.abort());
  await press(page, "Play");
  await sees(page, "The service cannot be reached.");
  assert.equal(await page.textContent("#play"), "Play");
});

onPage(
  "the address has a step at once, and a held key does not flood it",
  "#disks=8",
  async (page) => {
    await stopClock(page);
    await holdAnswers(page);
    await page.keyboard.press("ArrowRight");
    assert.equal(await address(page), "#disks=8&pegs=3&step=1&speed=2");
    for (let repeat = 0; repeat < 10; repeat += 1) {
      await page.keyboard.down("ArrowRight");
    }
    assert.equal(await address(page), "#disks=8&pegs=3&step=2&speed=2");
    await page.keyboard.up("ArrowRight");
    assert.equal(await address(page), "#disks=8&pegs=3&step=11&speed=2");
  },
  { clock: true },
);
