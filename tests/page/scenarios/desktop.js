// The page on a desktop, with a service that answers at once.
import assert from "node:assert/strict";
import { Key } from "selenium-webdriver";
import { onPage } from "../harness.js";
import { eventually } from "../user.js";

function markedDisks(user) {
  return user.run(() =>
    [...document.querySelectorAll(".mark")].map((mark) => mark.parentNode.dataset.disk),
  );
}

onPage("it steps both ways, and marks the disk that moves next", "#disks=3", async (user) => {
  assert.equal(await user.drawn(), "AAA");
  assert.deepEqual(await markedDisks(user), ["1"]);

  await user.click("forward");
  await user.click("forward");
  await user.sees("Step 2 of 7. Next: disk 1 from C to B.");
  assert.equal(await user.drawn(), "CBA");

  await user.click("back");
  await user.sees("6 moves remain: 6 seconds");
  assert.equal(await user.drawn(), "CAA");
  assert.deepEqual(await markedDisks(user), ["2"]);

  await user.enter("step", "7");
  await user.sees("Solved.");
  assert.deepEqual(await markedDisks(user), []);
});

onPage("it plays to the end, and from the start again", "#disks=10&speed=1000", async (user) => {
  await user.click("play");
  await user.sees("Step 1,023 of 1,023. Solved.");
  assert.equal(await user.drawn(), "C".repeat(10));

  await user.stopClock();
  await user.click("play");
  await user.sees("Step 1 of 1,023.");
});

for (const most of ["3", "0"]) {
  onPage(
    `it plays where the service sends at most ${most} moves at once`,
    "#disks=4&speed=1000",
    async (user) => {
      await user.click("play");
      await user.sees("Step 15 of 15. Solved.");
      assert.equal(await user.drawn(), "CCCC");
      assert.equal(await user.reads("error"), "");
    },
    { flags: ["--max-moves", most], chromiumOnly: true },
  );
}

onPage(
  "a pause holds, and its address gives the same view",
  "#disks=64&speed=100",
  async (user) => {
    await user.click("play");
    await eventually(async () => assert.ok((await user.reads("step")) > 20));

    await user.stopClock();
    await user.click("play");
    const step = await user.reads("step");
    const pegs = await user.drawn();
    await user.advanceClock(2000);
    assert.equal(await user.address(), `#disks=64&pegs=3&step=${step}&speed=100`);

    await user.driver.navigate().refresh();
    await user.sees(`Step ${Number(step).toLocaleString("en")} of`);
    assert.equal(await user.drawn(), pegs);
  },
);

onPage("changing the speed makes no move", "#speed=1", async (user) => {
  await user.stopClock();
  await user.click("play");
  await user.sees("Step 1 of");

  // At five moves a second, the next one is due in 200 ms.
  await user.focus("speed");
  await user.press(Key.ARROW_DOWN, Key.ARROW_DOWN);
  await user.advanceClock(199);
  assert.equal(await user.reads("step"), "1");
  await user.advanceClock(2);
  await user.sees("Step 2 of");

  await user.click("play");
  await user.focus("speed");
  await user.press(Key.ARROW_DOWN);
  assert.equal(await user.address(), "#disks=5&pegs=3&step=2&speed=20");
});

onPage("the field and the slider jump exactly", "", async (user) => {
  await user.enter("disks", "64");
  await user.sees("584.9 billion years");

  await user.enter("step", "9223372036854775808");
  await user.sees("9,223,372,036,854,775,807 moves remain: 292.5 billion years");
  assert.equal(await user.drawn(), `${"B".repeat(63)}C`);
  await user.click("forward");
  await user.sees("Step 9,223,372,036,854,775,809 of");

  await user.focus("slider");
  await user.press(Key.HOME, Key.ARROW_RIGHT);
  await user.sees("Step 1,844,674,407,370,956 of");
  await user.press(Key.END);
  await user.sees("Solved.");
  assert.equal(await user.reads("step"), "18446744073709551615");
});

onPage(
  "its link leads to the specification",
  "",
  async (user) => {
    const link = await user.run(() => document.querySelector("header a").href);
    assert.match(await (await fetch(link)).text(), /^openapi: 3\.1/);
  },
  { chromiumOnly: true },
);

onPage(
  "it follows the wishes for darkness and for less motion",
  "#disks=3",
  async (user) => {
    const red = () =>
      user.run(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]));
    const prefer = (features) =>
      user.driver.sendDevToolsCommand("Emulation.setEmulatedMedia", { features });

    await user.run(() => {
      const animate = Element.prototype.animate;
      window.flights = 0;
      Element.prototype.animate = function (...args) {
        window.flights += 1;
        return animate.apply(this, args);
      };
    });

    assert.ok((await red()) > 200);
    await user.click("forward");
    await user.sees("Step 1 of");

    await prefer([
      { name: "prefers-color-scheme", value: "dark" },
      { name: "prefers-reduced-motion", value: "reduce" },
    ]);
    await user.click("forward");
    await user.sees("Step 2 of");
    const darkRed = await red();

    // The window serves the next scenario too, so it is put back before anything can fail.
    await prefer([]);
    assert.ok(darkRed < 50);
    assert.equal(await user.run(() => window.flights), 1);
  },
  { chromiumOnly: true },
);
