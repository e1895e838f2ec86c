// The shortcuts, and the keys that belong to the focused control.
import assert from "node:assert/strict";
import { Key } from "selenium-webdriver";
import { onPage } from "../harness.js";

const { ARROW_LEFT, ARROW_RIGHT, ARROW_UP, ENTER, SPACE, TAB } = Key;

onPage("it works from the keyboard alone", "#disks=3&speed=100", async (user) => {
  await user.press(ARROW_RIGHT, ARROW_RIGHT, ARROW_RIGHT, ARROW_LEFT);
  await user.sees("Step 2 of 7.");
  await user.press(SPACE);
  await user.sees("Solved.");

  await user.run(() => document.querySelector("header a").focus());
  for (const id of ["slider", "back", "play", "forward", "disks", "pegs"]) {
    await user.press(TAB);
    assert.equal(await user.focused(), id);
  }
  await user.press(ARROW_UP);
  await user.sees("Step 0 of 5.");
});

onPage("in a field, Space and the arrows edit the text", "#disks=12", async (user) => {
  await user.type("step", "000", ARROW_LEFT, ARROW_LEFT, ARROW_LEFT, "1 ");
  assert.equal(await user.reads("step"), "1 000");
  assert.equal(await user.reads("play"), "Play");
  await user.press(ENTER);
  await user.sees("Step 1,000 of 4,095.");

  await user.enter("disks", "1 0");
  await user.sees("not “1 0”. Using 12.");
  assert.equal(await user.reads("play"), "Play");
});

onPage("Space presses the focused button, and the arrows still step", "#step=9", async (user) => {
  await user.stopClock();

  const presses = [
    { id: "back", keys: [SPACE], step: 8, label: "Play" },
    { id: "forward", keys: [SPACE, SPACE], step: 10, label: "Play" },
    { id: "forward", keys: [ARROW_LEFT], step: 9, label: "Play" },
    { id: "play", keys: [SPACE], step: 10, label: "Pause" },
    { id: "play", keys: [SPACE], step: 10, label: "Play" },
  ];
  for (const { id, keys, step, label } of presses) {
    await user.focus(id);
    await user.press(...keys);
    await user.sees(`Step ${step} of 31.`);
    assert.equal(await user.reads("play"), label);
  }
});

onPage("the menu keeps its keys", "#step=9", async (user) => {
  await user.focus("speed");

  // The events are made in the page, since a driver's keys would open a list that it cannot close.
  const taken = await user.run(() =>
    [" ", "ArrowLeft", "ArrowRight"].filter((key) => {
      const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
      return !document.activeElement.dispatchEvent(event);
    }),
  );
  assert.deepEqual(taken, []);
});

onPage("Tab passes the fields without stopping the play", "#speed=1", async (user) => {
  await user.stopClock();
  await user.focus("play");
  await user.press(SPACE);
  await user.sees("Step 1 of");

  for (const id of ["forward", "disks", "pegs", "speed", "step"]) {
    await user.press(TAB);
    assert.equal(await user.focused(), id);
    assert.equal(await user.reads("play"), "Pause");
  }

  // Typing replaces the step that play has put there since, and does stop the play.
  await user.advanceClock(1001);
  await user.sees("Step 2 of");
  await user.press("9");
  assert.equal(await user.reads("step"), "9");
  assert.equal(await user.reads("play"), "Play");
});

onPage("a click in a field, or a count in it, stops the play", "#speed=1", async (user) => {
  await user.stopClock();
  await user.click("play");
  await user.seesIn("play", "Pause");
  await user.click("step");
  await user.seesIn("play", "Play");

  await user.click("play");
  await user.seesIn("play", "Pause");
  await user.focus("disks");
  await user.press(ARROW_UP);
  await user.sees("Step 0 of 63.");
  assert.equal(await user.reads("play"), "Play");
});
