// Runs each test on a page of its own in Chromium, behind a proxy that serves it under a sub-path.
// HANOI names the binary (the debug build by default), and CHROMIUM the browser (found on PATH).
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { viewport: { width: 375, height: 600 }, hasTouch: true, isMobile: true };

/** @type {import("playwright-core").Browser} */
let browser;

before(async () => {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  browser = await chromium.launch({ executablePath });
});

after(() => browser?.close());

/**
 * Starts the service and its proxy for the length of one test, and gives the page's address.
 * @param {import("node:test").TestContext} context
 * @param {string[]} flags
 */
async function serve(context, flags) {
  const binary =
    process.env.HANOI ?? fileURLToPath(new URL("../../target/debug/hanoi", import.meta.url));
  const service = spawn(binary, ["--port", "0", ...flags], { env: {} });
  context.after(() => service.kill());
  const port = /:(\d+)\n/.exec(await once(service.stdout, "data"))[1];
  const proxy = createServer((incoming, outgoing) => {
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
  context.after(() => proxy.close().closeAllConnections());
  await once(proxy, "listening");
  return `http://127.0.0.1:${proxy.address().port}/puzzle/`;
}

/**
 * A test that also fails on a script error, a broken policy, or a request that leaves the sub-path.
 * @param {string} name
 * @param {string} hash
 * @param {(page: Page) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions & {flags?: string[], clock?: boolean}} [options]
 *   `flags` go to the service. `clock` gives the page a clock that the test can stop and advance.
 */
export function onPage(name, hash, body, { flags = [], clock = false, ...device } = {}) {
  test(name, async (context) => {
    const base = await serve(context, flags);
    const page = await browser.newPage(device);
    context.after(() => page.close());
    page.setDefaultTimeout(20000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    page.on("request", (asked) => asked.url().startsWith(base) || faults.push(asked.url()));
    if (clock) {
      await page.clock.install();
    }
    await page.goto(base + hash);
    await page.locator("#next:not(:empty)").waitFor();
    await body(page);
    assert.deepEqual(faults, []);
  });
}
