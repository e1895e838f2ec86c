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

onPage("the keyboard copies a command, over plain HTTP too", "#disks=3", async (user) => {
  async function assertCopies(name) {
    const command = await user.reads(`${name}-command`);
    await user.sees(command);
    await user.press(Key.SPACE);
    await user.sees(`Copied the command for the ${name}.`);
    await user.type("step");
    await user.driver.actions().keyDown(Key.CONTROL).sendKeys("v").keyUp(Key.CONTROL).perform();
    await eventually(async () => assert.equal(await user.reads("step"), command));
    await user.type("step", "0", Key.TAB);
  }
  await user.type("step", "0", Key.TAB);
  await assertCopies("position");
  await user.run(() => delete Navigator.prototype.clipboard);
  await user.press(Key.TAB);
  await assertCopies("moves");
  await user.click("forward");
  await user.sees("Step 1 of 7.");
  assert.equal(await user.reads("copied"), "");
});
