// Taps and swipes. Only Chromium's driver has a real finger, so some cases use a mouse as well.
import assert from "node:assert/strict";
import { onPage } from "../harness.js";
import { PHONE } from "../screens.js";
import { eventually } from "../user.js";

for (const push of ["click", "tap"]) {
  onPage(
    `a ${push} on a field selects its number`,
    "#disks=8&step=100",
    async (user) => {
      for (const [field, text] of Object.entries({ step: "7", disks: "64", pegs: "4" })) {
        await user[push](field);
        await user.press(text);
        assert.equal(await user.reads(field), text);
      }
    },
    { ...PHONE, chromiumOnly: push === "tap" },
  );
}

onPage("a click in the field that has the focus places the cursor", "#disks=8", async (user) => {
  await user.type("disks", "1");
  await user.click("disks");
  await user.press("2");
  assert.equal(await user.reads("disks"), "12");
});

onPage(
  "a swipe from the slider only scrolls",
  "#speed=1",
  async (user) => {
    await user.stopClock();
    await user.click("play");
    await user.sees("Step 1 of");

    await user.swipe("slider", 30, -120);
    await eventually(async () => assert.ok((await user.run(() => scrollY)) > 0));
    await user.seesIn("slider", "1");
    assert.equal(await user.reads("step"), "1");
    assert.equal(await user.reads("play"), "Pause");
  },
  { ...PHONE, chromiumOnly: true },
);

onPage(
  "a finger still taps and drags the slider",
  "#disks=2",
  async (user) => {
    await user.tap("slider");
    await user.sees(/Step [12] of 3/);
    await user.swipe("slider", 180, 10);
    await user.sees("Step 3 of 3.");
  },
  { ...PHONE, chromiumOnly: true },
);

/** Runs in the page. Makes the events of a finger that lands on notch 20, moves and lifts. */
function touchSlider(across, down) {
  const slider = document.getElementById("slider");
  function touch(type, clientX, clientY) {
    const event = new Event(type);
    event.changedTouches = [{ clientX, clientY }];
    slider.dispatchEvent(event);
  }

  touch("touchstart", 200, 200);
  slider.value = "20";
  slider.dispatchEvent(new Event("input"));
  touch("touchmove", 200 + across, 200 + down);
  touch("touchend", 200 + across, 200 + down);
}

onPage("the slider follows a finger only sideways or at a tap", "", async (user) => {
  const fingers = [
    { across: 5, down: -60, notch: "0" },
    { across: 40, down: 60, notch: "0" },
    { across: 60, down: 5, notch: "20" },
    { across: 2, down: 3, notch: "20" },
  ];
  for (const { across, down, notch } of fingers) {
    await user.enter("step", "0");
    await user.sees("Step 0 of");
    await user.run(touchSlider, across, down);
    assert.equal(await user.reads("slider"), notch);
    await user.sees(`Step ${notch} of`);
  }
});

onPage("no part of the page zooms at a double tap, and all do at a pinch", "", async (user) => {
  // No driver zooms at a double tap, so this reads the property that tells a phone not to.
  const actions = await user.run(() =>
    [...document.querySelectorAll("body, body *")].map(
      (part) => getComputedStyle(part).touchAction,
    ),
  );
  assert.deepEqual(new Set(actions), new Set(["manipulation", "pan-y pinch-zoom"]));
});

onPage(
  "a tap that leaves the focus in a field still uses its text",
  "#disks=3",
  async (user) => {
    await user.type("disks", "4");
    await user.run(() => document.getElementById("forward").click());
    await user.sees("Step 1 of 15.");
  },
  { chromiumOnly: true },
);

onPage(
  "a note outlasts the tap that caused it, and goes with the next",
  "#disks=3",
  async (user) => {
    await user.type("pegs", "x");
    await user.tap("forward");
    await user.sees("Step 1 of 7.");
    assert.match(await user.reads("error"), /not “x”/);
    await user.tap("forward");
    await user.sees("Step 2 of 7.");
    assert.equal(await user.reads("error"), "");
  },
  { chromiumOnly: true },
);
