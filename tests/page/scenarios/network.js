// The page when answers come late, or never. A scenario that holds an answer for long stops the
// clock first, or on a busy machine the page would give up waiting.
import assert from "node:assert/strict";
import { Key } from "selenium-webdriver";
import { onPage } from "../harness.js";
import { assertShows, eventually } from "../user.js";

for (const push of ["click", "tap"]) {
  onPage(
    `a ${push} builds on what was just typed`,
    "",
    async (user, proxy) => {
      const cases = [
        { field: "disks", text: "5", button: "play", caption: "Step 31 of 31.", pegs: "CCCCC" },
        { field: "pegs", text: "4", button: "forward", caption: "Step 1 of 5.", pegs: "BAA" },
        { field: "step", text: "5", button: "forward", caption: "Step 6 of 7.", pegs: "ACC" },
      ];
      for (const { field, text, button, caption, pegs } of cases) {
        await user.goTo("#disks=3&step=2&speed=100");
        await user.sees("Step 2 of 7.");

        proxy.hold();
        await user.type(field, text);
        await user[push](button);

        proxy.restore();
        await user.sees(caption);
        assert.equal(await user.drawn(), pegs);
      }
    },
    { chromiumOnly: push === "tap" },
  );
}

onPage("nothing runs ahead of a late answer", "#disks=3&step=2", async (user, proxy) => {
  await user.stopClock();
  proxy.hold();
  await user.press(Key.ARROW_RIGHT, Key.ARROW_RIGHT);
  await assertShows(user, "2", "CBA");

  await user.run(() => document.getElementById("step").select());
  await user.focus("step");
  proxy.restore();
  await user.sees("Step 4 of 7.");
  await assertShows(user, "4", "BBC");

  await user.press("6");
  assert.equal(await user.reads("step"), "6");
});

onPage(
  "a late answer leaves what was typed alone",
  "#disks=3",
  async (user, proxy) => {
    await user.stopClock();
    proxy.hold();
    await user.click("forward");
    await user.type("step", "4");
    proxy.restore();
    await user.sees("Step 1 of 7.");

    proxy.hold();
    await user.press(Key.ENTER);
    assert.equal(await user.reads("step"), "4");
  },
  { chromiumOnly: true },
);

onPage("after a failure all parts agree, and a button tries again", "", async (user, proxy) => {
  // Each asks for something, and says what a second try leads to, if that is the same everywhere.
  const cases = [
    {
      ask: () => user.click("forward"),
      message: "Could not show step 6.",
      step: "6",
      picture: "ACC",
    },
    {
      ask: () => user.enter("step", "1"),
      message: "Could not show step 1.",
      step: "1",
      picture: "CAA",
    },
    {
      ask: () => user.enter("disks", "2"),
      message: "Could not show 2 disks on 3 pegs.",
      step: "0",
      picture: "AA",
    },
    {
      ask: () => user.goTo("#disks=1&step=1"),
      message: "Could not show 1 disk on 3 pegs.",
      step: "1",
      picture: "C",
    },
    { ask: () => user.click("slider"), message: /Could not show step [34]\./ },
    { ask: () => user.click("play"), message: "Play stopped.", step: "7", picture: "CCC" },
  ];
  for (const { ask, message, step, picture } of cases) {
    proxy.restore();
    await user.goTo("#disks=3&step=5");
    await user.sees("Step 5 of 7.");

    proxy.cut();
    await ask();
    await user.sees(message);
    await user.sees("The service cannot be reached.");
    await assertShows(user, "5", "ABC");

    if (step) {
      proxy.restore();
      await user.click("retry");
      await eventually(() => assertShows(user, step, picture));
      assert.equal(await user.reads("error"), "");
    }
  }
});

onPage(
  "a first view that fails keeps its address",
  "#disks=3&step=5",
  async (user, proxy) => {
    proxy.cut();
    await user.driver.navigate().refresh();
    await user.sees("Could not show 3 disks on 3 pegs.");
    assert.equal(await user.address(), "#disks=3&pegs=3&step=5&speed=2");

    proxy.restore();
    await user.click("retry");
    await eventually(() => assertShows(user, "5", "ABC"));
  },
  { chromiumOnly: true },
);

onPage(
  "the picture moves while an arrow key is held",
  "#disks=5",
  async (user, proxy) => {
    await user.stopClock();
    proxy.hold();
    for (const shown of [1, 3, 6]) {
      await user.repeatKey("ArrowRight", 3);
      await eventually(() => assert.equal(proxy.held.length, 1));
      proxy.held.shift()();
      await user.sees(`Step ${shown} of 31.`);
    }

    proxy.restore();
    await user.sees("Step 9 of 31.");
  },
  { chromiumOnly: true },
);

onPage(
  "a held key does not flood the address",
  "#disks=8",
  async (user) => {
    await user.stopClock();
    await user.advanceClock(1000);
    for (const step of [1, 2, 3]) {
      await user.repeatKey("ArrowRight", 1);
      await user.sees(`Step ${step} of`);
      assert.equal(await user.address(), "#disks=8&pegs=3&step=1&speed=2");
    }

    await user.run(() => dispatchEvent(new KeyboardEvent("keyup")));
    assert.equal(await user.address(), "#disks=8&pegs=3&step=3&speed=2");
  },
  { chromiumOnly: true },
);

onPage(
  "another puzzle does not wait for the last one",
  "#disks=3",
  async (user, proxy) => {
    await user.stopClock();
    proxy.hold(/position\/4\//);
    await user.enter("disks", "4");
    await user.enter("disks", "2");
    await user.sees("Step 0 of 3.");
  },
  { chromiumOnly: true },
);

onPage("a service that hangs gets a sign of waiting, then a message", "", async (user, proxy) => {
  await user.stopClock();
  proxy.hold();
  await user.press(Key.ARROW_RIGHT);
  await user.advanceClock(1000);
  await user.sees("Waiting for the service");
  assert.equal(await user.reads("error"), "");

  await user.advanceClock(10_000);
  await user.sees("The service did not answer within 10 seconds.");
  assert.equal(await user.reads("waiting"), "");

  proxy.restore();
  await user.click("forward");
  await user.sees("Step 1 of 31.");
  assert.equal(await user.reads("error"), "");
});
