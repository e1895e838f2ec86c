// The curl commands that the page offers.
import assert from "node:assert/strict";
import { Key } from "selenium-webdriver";
import { onPage } from "../harness.js";
import { eventually } from "../user.js";

/** What one of the commands prints. */
async function output(user, name) {
  const [, url] = /^curl '(.+)'$/.exec(await user.reads(`${name}-command`));
  return (await fetch(url)).text();
}

onPage(
  "the commands print the view and its moves",
  "#disks=3&pegs=4&step=4",
  async (user) => {
    assert.match(await output(user, "position"), /Step 4 of 5/);
    assert.equal(await output(user, "moves"), "5:from B to D\n");

    await user.goTo("#disks=4&step=15");
    await user.sees("Solved.");
    assert.match(await output(user, "moves"), /^6:.*\n15:from B to C\n$/s);

    await user.enter("disks", "0");
    await user.sees("Step 0 of 0.");
    assert.equal(await user.run(() => document.getElementById("copy-moves").offsetWidth), 0);
  },
  { chromiumOnly: true },
);

onPage(
  "the command for the moves keeps to the service's limit",
  "#disks=3",
  (user) =>
    eventually(async () =>
      assert.equal(await output(user, "moves"), "1:from A to C\n2:from A to B\n"),
    ),
  { flags: ["--max-moves", "2"], chromiumOnly: true },
);

/** The route in the command that the clipboard holds. */
async function copiedRoute(user) {
  const command = await user.clipboard();
  return command.replace(/^curl '.*\/puzzle\/(.*)'$/, "$1");
}

onPage("the keyboard copies a command, over plain HTTP too", "#disks=3", async (user) => {
  // The result of a copy stays for as long as the clock stands.
  await user.stopClock();
  await user.type("step", "0", Key.TAB, Key.SPACE);
  await user.sees("Copied the command for the position.");
  assert.equal(await copiedRoute(user), "position/3/0?format=text");

  await user.run(() => delete Navigator.prototype.clipboard);
  await user.type("step", "0", Key.TAB, Key.TAB, Key.SPACE);
  await user.sees("Copied the command for the moves.");
  assert.equal(await copiedRoute(user), "hanoi/3?offset=0&limit=10&format=text");

  await user.click("forward");
  await user.sees("Step 1 of 7.");
  assert.equal(await user.reads("copied"), "");
});

onPage("Copy takes what was just typed, before any answer", "#disks=3", async (user, proxy) => {
  await user.stopClock();
  proxy.hold();

  const cases = [
    { field: "step", text: "5", name: "position", route: "position/3/5?format=text" },
    { field: "step", text: "99", name: "position", route: "position/3/7?format=text" },
    { field: "step", text: "2", name: "moves", route: "hanoi/3?offset=2&limit=10&format=text" },
    { field: "disks", text: "4", name: "position", route: "position/4/0?format=text" },
  ];
  for (const { field, text, name, route } of cases) {
    await user.type(field, text);
    await user.click(`copy-${name}`);
    await user.sees(`Copied the command for the ${name}.`);
    assert.equal(await copiedRoute(user), route);
  }

  proxy.restore();
  await user.sees("Step 0 of 15.");
  await user.sees("Copied the command for the position.");
});

onPage("Copy takes what was just typed over plain HTTP too", "#disks=3", async (user) => {
  await user.stopClock();
  await user.run(() => delete Navigator.prototype.clipboard);
  await user.type("step", "5");
  await user.click("copy-position");
  await user.sees("Copied the command for the position.");
  assert.equal(await copiedRoute(user), "position/3/5?format=text");
});

onPage("a copied command goes back if its answer fails", "#disks=3", async (user, proxy) => {
  proxy.cut();
  await user.type("step", "5");
  await user.click("copy-position");
  await user.sees("Could not show step 5.");
  await user.sees("position/3/0?");
});

for (const push of ["click", "tap"]) {
  onPage(
    `a ${push} on Copy works though its note moves the button`,
    "#disks=3&step=2",
    async (user) => {
      await user.stopClock();
      await user.type("step", "x".repeat(40));
      await user.scrollTo("copy-position");
      await user[push]("copy-position");
      await user.sees("Step must be a whole number");
      await user.sees("Copied the command for the position.");
      assert.equal(await copiedRoute(user), "position/3/2?format=text");
    },
    { screen: [320, 600], chromiumOnly: push === "tap" },
  );
}

onPage(
  "Copy works though a late answer moves it during the press",
  "#disks=3",
  async (user, proxy) => {
    await user.stopClock();
    proxy.hold();
    await user.enter("disks", "128");

    await user.scrollTo("copy-position");
    const before = await user.middleOf("copy-position");
    await user.clickSlowly("copy-position", async () => {
      proxy.restore();
      await user.sees("Step 0 of 340,282");
      const after = await user.middleOf("copy-position");
      assert.ok(after.y - before.y > 30, `the button moved from ${before.y} only to ${after.y}`);
    });

    await user.sees("Copied the command for the position.");
    assert.equal(await copiedRoute(user), "position/128/0?format=text");
  },
  { screen: [320, 600] },
);

onPage(
  "the result of a copy is in sight in a low window, and for a while during play",
  "#speed=1",
  async (user) => {
    await user.stopClock();
    await user.click("play");
    await user.sees("Step 1 of");
    await user.scrollTo("copy-position");
    await user.click("copy-position");
    await user.sees("Copied");

    const box = await user.run(() =>
      document.getElementById("copied").getBoundingClientRect().toJSON(),
    );
    assert.ok(box.top >= 0 && box.bottom <= 650, `it ends at ${box.bottom}`);

    await user.advanceClock(1001);
    await user.sees("Step 2 of");
    await user.sees("Copied");
    await user.advanceClock(4000);
    await user.seesIn("copied", "");
  },
  { screen: [1000, 650] },
);
