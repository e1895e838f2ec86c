// The numbers in the fields and in the address, and the notes on those that cannot be used.
import assert from "node:assert/strict";
import { Key } from "selenium-webdriver";
import { onPage } from "../harness.js";

onPage(
  "the query opens a view, and keeps other names",
  "?disks=7&via=mail&step=20",
  async (user) => {
    await user.sees("Step 20 of 127.");
    assert.equal(await user.address(), "?via=mail#disks=7&pegs=3&step=20&speed=2");
    assert.equal(await user.reads("error"), "");
  },
);

onPage(
  "the page finds the routes from a path that does not end in a slash",
  "../puzzle?disks=7&step=20",
  (user) => user.sees("Step 20 of 127."),
  { chromiumOnly: true },
);

onPage(
  "the part after # wins over the query",
  "?disks=x&step=20#disks=6",
  async (user) => {
    await user.sees("Step 20 of 63.");
    assert.equal(await user.reads("error"), "");
  },
  { chromiumOnly: true },
);

onPage(
  "a bad address opens the nearest view, with a note",
  "#disks=4&step=99",
  async (user) => {
    await user.sees("Step must be a whole number from 0 to 15, not “99”. Using 15.");
    assert.equal(await user.address(), "#disks=4&pegs=3&step=15&speed=2");

    const cases = [
      {
        hash: "#disks=abc",
        caption: "Step 0 of 31.",
        note: "Disks must be a whole number from 0 to 128, not “abc”.",
      },
      { hash: "#disks=<b>x</b>", caption: "Step 0 of 31.", note: "not “<b>x</b>”. Using 5." },
      {
        hash: "#disks=3&pegs=2&step=4",
        caption: "Step 4 of 7.",
        note: "from 3 to 9, not “2”. Using 3.",
      },
      { hash: "#speed=30", caption: "Step 0 of 31.", note: "not “30”. Using 20." },
      {
        hash: "#disk=4",
        caption: "Step 0 of 31.",
        note: "The address takes disks, pegs, step and speed, not “disk”.",
      },
    ];
    for (const { hash, caption, note } of cases) {
      await user.goTo(hash);
      await user.sees(note);
      await user.sees(caption);
    }
  },
  { chromiumOnly: true },
);

onPage(
  "a typed number is judged in the page's own words",
  "#disks=3",
  async (user) => {
    const cases = [
      {
        label: "Disks",
        text: "1,5",
        note: "from 0 to 128, not “1,5”. Using 3.",
        caption: "Step 0 of 7.",
      },
      { label: "Step", text: "8", note: "from 0 to 7, not “8”. Using 7.", caption: "Step 7 of 7." },
      {
        label: "Step",
        text: "0,3",
        note: "from 0 up, not “0,3”. Using 7.",
        caption: "Step 7 of 7.",
      },
      { label: "Step", text: "-1", note: "from 0 up, not “-1”. Using 0.", caption: "Step 0 of 7." },
      {
        label: "Pegs",
        text: "",
        note: "from 3 to 9, and was empty. Using 3.",
        caption: "Step 0 of 7.",
      },
      {
        label: "Disks",
        text: "129",
        note: "from 0 to 128, not “129”. Using 128.",
        caption: "Step 0 of 340,282",
      },
    ];
    for (const { label, text, note, caption } of cases) {
      await user.enter(label.toLowerCase(), text);
      await user.sees(`${label} must be a whole number ${note}`);
      await user.sees(caption);
    }

    await user.enter("step", "1,500");
    await user.sees("Step 1,500 of");
    assert.equal(await user.reads("error"), "");
  },
  { chromiumOnly: true },
);

onPage("a note names a number only while it is in use", "#disks=4&step=99", async (user) => {
  await user.focus("back");
  await user.press(Key.ENTER);
  await user.sees("Step 14 of 15.");
  assert.equal(await user.reads("error"), "");

  await user.type("step", "99");
  await user.click("back");
  assert.equal(await user.reads("error"), "Step must be a whole number from 0 to 15, not “99”.");

  await user.click("back");
  await user.sees("Step 13 of 15.");
  assert.equal(await user.reads("error"), "");
});

onPage(
  "every note on disks gives the service's own limit",
  "#disks=11&step=3",
  async (user) => {
    await user.sees("Disks must be a whole number from 0 to 10, not “11”. Using 10.");
    assert.equal(await user.address(), "#disks=10&pegs=3&step=3&speed=2");

    for (const text of ["x", "129", "-1"]) {
      await user.enter("disks", text);
      await user.sees(`Disks must be a whole number from 0 to 10, not “${text}”.`);
    }
  },
  { flags: ["--max-disks", "10"] },
);

onPage(
  "the first view and the arrow keys keep to the service's limit on disks",
  "",
  async (user) => {
    await user.sees("Step 0 of 7.");
    assert.equal(await user.reads("error"), "");

    await user.focus("disks");
    await user.press(Key.ARROW_UP, Key.ARROW_DOWN);
    await user.sees("Step 0 of 3.");
    assert.equal(await user.reads("error"), "");
  },
  { flags: ["--max-disks", "3"], chromiumOnly: true },
);

onPage("play takes a note away once it can have been read", "#speed=1", async (user) => {
  await user.stopClock();
  await user.type("pegs", "x");
  await user.click("play");
  await user.sees("Step 1 of");
  await user.advanceClock(1001);
  await user.sees("Step 2 of");
  await user.sees("not “x”. Using 3.");

  await user.advanceClock(3000);
  await user.seesIn("error", "");
  assert.equal(await user.reads("play"), "Pause");
});

onPage("a note does not outlast a short play", "#disks=2&speed=1000", async (user) => {
  await user.type("pegs", "x");
  await user.click("play");
  await user.sees("Solved.");
  assert.equal(await user.reads("error"), "");
});
