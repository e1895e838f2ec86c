// The page on a small screen.
import assert from "node:assert/strict";
import { onPage } from "../harness.js";
import { PHONE, SIDEWAYS, UPRIGHT } from "../screens.js";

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
