// The page on a small screen.
import assert from "node:assert/strict";
import { onPage } from "../harness.js";

const PHONE = { screen: [390, 664] };
const UPRIGHT = [320, 360, 375, 390, 412].map((width) => [width, 600]);
const SIDEWAYS = [
  [568, 320],
  [664, 390],
  [844, 340],
];

/** Runs a function in the page on each screen. It gives the ids of the parts that are wrong. */
async function assertNoneWrong(user, screens, findWrong, ...args) {
  for (const screen of screens) {
    await user.resize(...screen);
    assert.deepEqual(await user.run(findWrong, ...args), [], `on ${screen.join("×")}`);
  }
}

const outOfSight = (ids) =>
  ids.filter((id) => {
    const { bottom, right } = document.getElementById(id).getBoundingClientRect();
    return bottom + scrollY > innerHeight || right > innerWidth;
  });

onPage(
  "the board, the controls, the captions and a message are in sight together",
  "",
  async (user) => {
    const parts = ["board", "back", "play", "forward", "disks", "step", "next"];
    await assertNoneWrong(user, [...UPRIGHT, ...SIDEWAYS], outOfSight, [...parts, "remaining"]);
    await user.enter("pegs", "x");
    await user.sees("not “x”");
    await assertNoneWrong(user, [...UPRIGHT, ...SIDEWAYS], outOfSight, [...parts, "error"]);
  },
  PHONE,
);

onPage(
  "the longest numbers fit",
  "",
  async (user) => {
    const overflowing = () =>
      [document.documentElement, ...document.querySelectorAll("label input")]
        .filter((part) => part.scrollWidth > part.clientWidth)
        .map((part) => part.id);
    for (const disks of [64n, 128n]) {
      const step = 2n ** (disks - 1n);
      await user.goTo(`#disks=${disks}&step=${step}`);
      await user.sees(`Step ${step.toLocaleString("en")} of`);
      await assertNoneWrong(user, [...UPRIGHT, ...SIDEWAYS, [700, 600]], overflowing);
    }
    await user.sees("5.4 × 10³⁰ years");
  },
  PHONE,
);

onPage(
  "twenty disks all have their number, and of more the top ones do",
  "#disks=20&step=1000",
  async (user) => {
    const numbers = () =>
      user.run(() => [...document.querySelectorAll(".disk text")].map((text) => text.textContent));
    assert.equal((await numbers()).length, 20);
    await user.goTo("#disks=64&step=2");
    await user.sees("Step 2 of");
    assert.deepEqual(await numbers(), ["3", "1", "2"]);
  },
  PHONE,
);

onPage(
  "each button's word fits on one line",
  "",
  async (user) => {
    // Whether a word fits depends on the font. Enlarged text makes the test hard in any font.
    await user.run(() => void (document.documentElement.style.fontSize = "125%"));
    await assertNoneWrong(user, UPRIGHT, () =>
      [...document.querySelectorAll("button")]
        .filter((button) => {
          const word = document.createRange();
          word.selectNodeContents(button);
          return word.getClientRects().length > 1 || button.scrollWidth > button.clientWidth;
        })
        .map((button) => button.id),
    );
  },
  PHONE,
);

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
