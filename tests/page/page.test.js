// The page on a desktop, with a service that answers at once.
import assert from "node:assert/strict";
import { onPage } from "./harness.js";
import { address, drawn, enter, press, sees, type } from "./user.js";

/**
 * What each of the page's curl commands prints.
 * @param {import("playwright-core").Page} page
 */
async function curlOutputs(page) {
  const commands = (await page.textContent("#curl")).matchAll(/^curl '(.+)'$/gm);
  return Promise.all([...commands].map(async ([, url]) => (await fetch(url)).text()));
}

onPage("it steps both ways", "#disks=3", async (page) => {
  assert.equal(await drawn(page), "AAA");
  await press(page, "Forward");
  await press(page, "Forward");
  await sees(page, "Step 2 of 7. Next: disk 1 from C to B.");
  assert.equal(await drawn(page), "CBA");
  await press(page, "Back");
  await sees(page, "6 moves remain: 6 seconds");
  assert.equal(await drawn(page), "CAA");
});

onPage("it plays to the end, and from the start again", "#disks=11&speed=1000", async (page) => {
  await press(page, "Play");
  await sees(page, "Step 2,047 of 2,047. Solved.");
  assert.equal(await drawn(page), "C".repeat(11));
  await page.getByLabel("Moves a second").selectOption("1");
  await press(page, "Play");
  await sees(page, /Step [1-9]\d? of 2,047/);
});

onPage(
  "a pause holds, and its address gives the same view",
  "#disks=64&pegs=4&speed=20",
  async (page) => {
    await press(page, "Play");
    await page.waitForFunction(() => document.querySelector("#step").value > 20);
    await press(page, "Pause");
    const step = await page.inputValue("#step");
    assert.equal(await address(page), `#disks=64&pegs=4&step=${step}&speed=20`);
    await page.clock.runFor(2000);
    await sees(page, `Step ${Number(step).toLocaleString("en")} of 18,433.`);
    const pegs = await drawn(page);
    await page.reload();
    await sees(page, `Step ${Number(step).toLocaleString("en")} of 18,433.`);
    assert.equal(await drawn(page), pegs);
  },
  { clock: true },
);

onPage("the field and the slider jump exactly", "", async (page) => {
  await enter(page, "Disks", "64");
  await sees(page, "584.9 billion years");
  await enter(page, "Step", "9223372036854775808");
  await sees(page, "9,223,372,036,854,775,807 moves remain: 292.5 billion years");
  assert.equal(await drawn(page), `${"B".repeat(63)}C`);
  await press(page, "Forward");
  await sees(page, "Step 9,223,372,036,854,775,809 of");
  await page.getByLabel("Progress").fill("2500");
  await sees(page, "Step 4,611,686,018,427,387,904 of");
  await page.keyboard.press("End");
  await sees(page, "Solved.");
  assert.equal(await page.inputValue("#step"), "18446744073709551615");
});

onPage("its curl commands and its link work", "#disks=3&pegs=4&step=4", async (page) => {
  const [position, moves] = await curlOutputs(page);
  const link = await page.getByRole("link", { name: "openapi.yaml" }).evaluate(({ href }) => href);
  const specification = await (await fetch(link)).text();
  assert.match(position, /Step 4 of 5/);
  assert.equal(moves, "5:from B to D\n");
  assert.match(specification, /^openapi: 3\.1/);
});

onPage(
  "at the last step its curl commands show the last moves",
  "#disks=4&step=15",
  async (page) => {
    const [position, moves] = await curlOutputs(page);
    assert.match(position, /Step 15 of 15/);
    assert.match(moves, /^6:.*\n15:from B to C\n$/s);
    await enter(page, "Disks", "0");
    await sees(page, "Step 0 of 0.");
    assert.equal((await curlOutputs(page)).length, 1);
  },
);

onPage("it works from the keyboard alone", "#disks=3&speed=100", async (page) => {
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await sees(page, "Step 2 of 7.");
  await page.keyboard.press("Space");
  await sees(page, "Solved.");
  for (const id of ["", "slider", "back", "play", "forward", "disks", "pegs"]) {
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.id), id);
  }
  await page.keyboard.press("ArrowUp");
  await sees(page, "Step 0 of 5.");
});

for (const [control, use, step] of [
  ["a button", (page) => press(page, "Forward"), 1],
  ["the slider", (page) => page.getByLabel("Progress").press("Home"), 0],
  ["the menu", (page) => page.getByLabel("Moves a second").focus(), 0],
  ["a field", (page) => enter(page, "Step", "40"), 40],
]) {
  onPage(`the arrows and Space keep their meaning after ${control}`, "#disks=20", async (page) => {
    await use(page);
    await page.keyboard.press("ArrowRight");
    await sees(page, `Step ${step + 1} of`);
    await page.keyboard.press("ArrowLeft");
    await sees(page, `Step ${step} of`);
    assert.equal(await page.inputValue("#speed"), "2");
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Play" }).waitFor();
  });
}

onPage("in a field the arrows move the cursor, and Space plays", "#speed=1000", async (page) => {
  await type(page, "Disks", "0");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("1 ");
  await sees(page, "Step 1,023 of 1,023.");
});

onPage("it follows the wishes for darkness and for less motion", "#disks=3", async (page) => {
  const red = () =>
    page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]));
  await page.evaluate(() => {
    const animate = Element.prototype.animate;
    window.flights = 0;
    Element.prototype.animate = function (...args) {
      window.flights += 1;
      return animate.apply(this, args);
    };
  });
  assert.ok((await red()) > 200);
  await press(page, "Forward");
  await sees(page, "Step 1 of");
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  await press(page, "Forward");
  await sees(page, "Step 2 of");
  assert.ok((await red()) < 50);
  assert.equal(await page.evaluate(() => window.flights), 1);
});
