// The page on a small touch screen.
import assert from "node:assert/strict";
import { onPage, PHONE } from "./harness.js";
import { enter, sees, tap, type } from "./user.js";

/** @type {(page: import("playwright-core").Page, ids: string[]) => Promise<void>} */
async function assertOnFirstScreen(page, ids) {
  for (const id of ids) {
    const bottom = await page.$eval(
      `#${id}`,
      (part) => part.getBoundingClientRect().bottom + scrollY,
    );
    assert.ok(bottom <= PHONE.viewport.height, `#${id} ends at ${bottom}`);
  }
}

onPage(
  "the captions and a message are in view with the board",
  "",
  async (page) => {
    await tap(page, "Forward");
    await sees(page, "Step 1 of 31.");
    await assertOnFirstScreen(page, ["next", "remaining"]);
    await enter(page, "Disks", "129");
    await sees(page, "Step 0 of 340,282");
    await sees(page, "not “129”");
    await assertOnFirstScreen(page, ["error", "next"]);
  },
  PHONE,
);

onPage(
  "each button's word fits on one line, at the widths of common phones",
  "",
  async (page) => {
    // Whether a word fits depends on the font. Enlarged text makes the test hard in any font.
    await page.evaluate(() => (document.documentElement.style.fontSize = "125%"));
    const brokenAt = [];
    for (const width of [320, 360, 375, 390, 412, 430]) {
      await page.setViewportSize({ ...PHONE.viewport, width });
      const fits = await page.$$eval("button", (buttons) =>
        buttons.every((button) => {
          const word = document.createRange();
          word.selectNodeContents(button);
          return word.getClientRects().length === 1 && button.scrollWidth <= button.clientWidth;
        }),
      );
      if (!fits) {
        brokenAt.push(width);
      }
    }
    assert.deepEqual(brokenAt, []);
  },
  PHONE,
);

onPage(
  "a tap that leaves the focus in a field still uses its text",
  "#disks=3",
  async (page) => {
    await type(page, "Disks", "4");
    await page.dispatchEvent("#forward", "click");
    await sees(page, "Step 1 of 15.");
  },
  PHONE,
);

onPage(
  "a note outlasts the tap that caused it, and goes with the next",
  "#disks=3",
  async (page) => {
    await type(page, "Pegs", "x");
    await tap(page, "Forward");
    await sees(page, "Step 1 of 7.");
    assert.match(await page.textContent("#error"), /not “x”/);
    await tap(page, "Forward");
    await sees(page, "Step 2 of 7.");
    assert.equal(await page.textContent("#error"), "");
  },
  PHONE,
);

onPage(
  "the longest numbers fit a narrow phone",
  `#disks=128&step=${2n ** 127n}`,
  async (page) => {
    await sees(page, "5.4 × 10³⁰ years");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
  { viewport: { width: 320, height: 640 } },
);
