// The page when a number in a field or in the address cannot be used as written.
import assert from "node:assert/strict";
import { onPage } from "./harness.js";
import { address, enter, sees } from "./user.js";

for (const [hash, caption, note] of [
  ["#disks=4&step=99", "Step 15 of 15.", "Step must be a whole number from 0 to 15, not “99”."],
  ["#disks=abc", "Step 0 of 31.", "Disks must be a whole number from 0 to 128, not “abc”."],
  ["#disks=<b>x</b>", "Step 0 of 31.", "not “<b>x</b>”. Using 5."],
  ["#disks=3&pegs=2&step=4", "Step 4 of 7.", "from 3 to 9, not “2”. Using 3."],
  ["#speed=30", "Step 0 of 31.", "not “30”. Using 20."],
  ["#disk=4", "Step 0 of 31.", "The address takes disks, pegs, step and speed, not “disk”."],
]) {
  onPage(`${hash} opens the nearest view, with a note`, hash, async (page) => {
    await sees(page, caption);
    await sees(page, note);
  });
}

onPage("a typed number is judged in the page's own words", "#disks=3", async (page) => {
  for (const [label, text, note, caption] of [
    ["Disks", "1,5", "from 0 to 128, not “1,5”. Using 3.", "Step 0 of 7."],
    ["Step", "8", "from 0 to 7, not “8”. Using 7.", "Step 7 of 7."],
    ["Step", "0,3", "from 0 up, not “0,3”. Using 7.", "Step 7 of 7."],
    ["Step", "-1", "from 0 up, not “-1”. Using 0.", "Step 0 of 7."],
    ["Pegs", "", "from 3 to 9, and was empty. Using 3.", "Step 0 of 7."],
    ["Disks", "129", "from 0 to 128, not “129”. Using 128.", "Step 0 of 340,282"],
  ]) {
    await enter(page, label, text);
    await sees(page, `${label} must be a whole number ${note}`);
    await sees(page, caption);
  }
  await enter(page, "Step", "1,500");
  await sees(page, "Step 1,500 of");
  assert.equal(await page.textContent("#error"), "");
});

onPage(
  "the service's own limit on disks is kept, with a note",
  "#disks=9&step=3",
  async (page) => {
    await sees(page, "Step 3 of 15.");
    await sees(page, "This service takes at most 4 disks. Using 4.");
    assert.equal(await address(page), "#disks=4&pegs=3&step=3&speed=2");
  },
  { flags: ["--max-disks", "4"] },
);
