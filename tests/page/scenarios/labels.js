// The numbers and names on the board.
import assert from "node:assert/strict";
import { onPage } from "../harness.js";
import { PHONE, SIDEWAYS } from "../screens.js";

const SCREENS = [[280, 600], [320, 600], PHONE.screen, [544, 320], SIDEWAYS[0], [1000, 800]];

/** Full pegs at either edge, long numbers side by side, and disks that just hold their number. */
const VIEWS = [
  { disks: 128, pegs: 9, step: 546 },
  { disks: 128, pegs: 9, step: 0 },
  { disks: 128, pegs: 9, step: 500 },
  { disks: 128, pegs: 4, step: 1000 },
  { disks: 128, pegs: 3, step: 2n ** 128n - 1n },
  { disks: 30, pegs: 9, step: 60 },
  { disks: 20, pegs: 3, step: 0 },
  { disks: 12, pegs: 9, step: 15 },
  { disks: 1, pegs: 3, step: 0 },
];

/** Runs in the page. Says what is wrong with each label that cannot be read whole. */
function findLabelFaults() {
  const board = document.getElementById("board");
  const waiting = document.getElementById("waiting");
  const frame = board.getBoundingClientRect();

  // A text's box includes empty space above and below, since digits fill 3/4 of a font's size.
  function inkOf(shape) {
    const { left, right, top, bottom } = shape.getBoundingClientRect();
    if (!shape.matches("text")) {
      return { left, right, top, bottom };
    }

    const middle = (top + bottom) / 2;
    const reach = parseFloat(getComputedStyle(shape).fontSize) * 0.375;
    return { left, right, top: middle - reach, bottom: middle + reach };
  }

  function overlap(one, other) {
    const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    return width > 0.5 && height > 0.5;
  }

  // They are in the order of painting, so each can be covered only by those after it.
  const shapes = [...board.querySelectorAll("rect, path, text"), waiting];
  const faults = [];
  for (const label of board.querySelectorAll("text")) {
    const ink = inkOf(label);
    const fitsAcross = ink.left >= frame.left && ink.right <= frame.right;
    const fitsDown = ink.top >= frame.top && ink.bottom <= frame.bottom;
    if (!fitsAcross || !fitsDown) {
      faults.push(`${label.textContent} is clipped`);
    }

    const later = shapes.slice(shapes.indexOf(label) + 1);
    if (later.some((shape) => overlap(ink, inkOf(shape)))) {
      faults.push(`${label.textContent} is covered`);
    }
  }

  const labels = [...board.querySelectorAll("text")].map((label) => label.textContent);
  for (const [, topDisk] of board.getAttribute("aria-label").matchAll(/(\d+)\./g)) {
    if (!labels.includes(topDisk)) {
      faults.push(`${topDisk} is missing`);
    }
  }
  return faults;
}

async function assertLabelsWhole(user, what) {
  for (const screen of SCREENS) {
    await user.resize(...screen);
    assert.deepEqual(await user.run(findLabelFaults), [], `${what} on ${screen.join("×")}`);
  }
}

onPage(
  "no label on the board is clipped or covered",
  "",
  async (user) => {
    for (const { disks, pegs, step } of VIEWS) {
      await user.goTo(`#disks=${disks}&pegs=${pegs}&step=${step}`);
      await user.seesIn("disks", String(disks));
      await user.seesIn("pegs", String(pegs));
      await user.sees(`position/${disks}/${step}?`);
      await assertLabelsWhole(user, `step ${step} of ${disks} disks on ${pegs} pegs`);
    }
  },
  PHONE,
);

onPage(
  "the sign of waiting covers no label",
  `#disks=128&step=${2n ** 128n - 1n}`,
  async (user, proxy) => {
    await user.stopClock();
    proxy.hold();
    await user.click("back");
    await user.advanceClock(1000);
    await user.sees("Waiting for the service");
    await assertLabelsWhole(user, "a full last peg");
  },
  PHONE,
);

onPage(
  "twenty disks all have their number, and of more the top ones do",
  "#disks=20&step=1000",
  async (user) => {
    const numbers = async () => {
      const labels = await user.run(() =>
        [...document.querySelectorAll("#board text")].map((label) => label.textContent),
      );
      return labels.filter((label) => /\d/.test(label));
    };
    assert.equal((await numbers()).length, 20);

    await user.goTo("#disks=64&step=2");
    await user.sees("Step 2 of");
    assert.deepEqual(await numbers(), ["3", "1", "2"]);
  },
  PHONE,
);
