// Drives the page in Chromium, behind a proxy that serves it under a sub-path.
// HANOI names the binary (the debug build by default), and CHROMIUM the browser (found on PATH).
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

let service, proxy, browser, base;

before(async () => {
  const binary =
    process.env.HANOI ?? fileURLToPath(new URL("../../target/debug/hanoi", import.meta.url));
  service = spawn(binary, ["--port", "0"], { env: {} });
  const port = /:(\d+)\n/.exec(await once(service.stdout, "data"))[1];
  proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith("/puzzle/")) {
      return outgoing.writeHead(404).end();
    }
    const forwarded = {
      host: "127.0.0.1",
      port,
      path: incoming.url.slice("/puzzle".length),
      headers: incoming.headers,
    };
    request(forwarded, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    )
      .on("error", () => outgoing.destroy())
      .end();
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  base = `http://127.0.0.1:${proxy.address().port}/puzzle/`;
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  proxy?.close();
  proxy?.closeAllConnections();
  service?.kill();
});

/** A test that also fails on a script error, a broken policy, or a request that leaves the sub-path. */
function onPage(name, hash, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(15000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    page.on("request", (asked) => asked.url().startsWith(base) || faults.push(asked.url()));
    await page.goto(base + hash);
    await page.locator("#next:not(:empty), #error:not(:empty)").waitFor();
    await body(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const sees = (page, text) => page.getByText(text).first().waitFor();
const press = (page, name) => page.getByRole("button", { name }).click();

/** The peg of each drawn disk, smallest first. */
const drawn = (page) =>
  page.$$eval(".disk", (disks) =>
    disks
      .sort((a, b) => a.dataset.disk - b.dataset.disk)
      .map((disk) => disk.dataset.peg)
      .join(""),
  );

async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Enter");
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
  await sees(page, "Step 1 of 2,047.");
});

onPage(
  "a pause holds, and its address gives the same view",
  "#disks=20&pegs=4&speed=20",
  async (page) => {
    await press(page, "Play");
    await page.waitForFunction(() => document.querySelector("#step").value > 20);
    await press(page, "Pause");
    await page.waitForTimeout(200);
    const [step, pegs] = [await page.inputValue("#step"), await drawn(page)];
    await page.waitForTimeout(600);
    await page.waitForURL(`${base}#disks=20&pegs=4&step=${step}&speed=20`);
    await page.reload();
    await sees(page, `Step ${step} of 289.`);
    assert.equal(await drawn(page), pegs);
  },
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
  const urls = [...(await page.textContent("#curl")).matchAll(/^curl '(.+)'$/gm)].map(
    (found) => found[1],
  );
  urls.push(await page.getByRole("link", { name: "openapi.yaml" }).evaluate((link) => link.href));
  const [position, moves, specification] = await Promise.all(
    urls.map(async (url) => (await fetch(url)).text()),
  );
  assert.match(position, /Step 4 of 5/);
  assert.equal(moves, "5:from B to D\n");
  assert.match(specification, /^openapi: 3\.1/);
});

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

onPage("an error is shown as text, until it is mended", "#disks=<b>x</b>", async (page) => {
  await sees(page, "n is '<b>x</b>'");
  await enter(page, "Disks", "3");
  await sees(page, "Step 0 of 7.");
  assert.equal(await page.textContent("#error"), "");
  for (const step of ["8", ".."]) {
    await enter(page, "Step", step);
    await sees(page, `step is '${step}': it must be a whole number from 0 to 7`);
  }
  await page.route("**/hanoi/**", (route) => route.abort());
  await press(page, "Play");
  await sees(page, "The service cannot be reached.");
});

onPage(
  "the longest numbers fit a phone",
  `#disks=128&step=${2n ** 127n}`,
  async (page) => {
    await sees(page, "5.4 × 10³⁰ years");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
  { viewport: { width: 320, height: 640 } },
);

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
