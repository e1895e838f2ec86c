// Collects the scenarios, and plays each on a fresh page with a service and a proxy of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { Proxy } from "./proxy.js";
import { User } from "./user.js";

const DEBUG_BUILD = fileURLToPath(new URL("../../target/debug/hanoi", import.meta.url));

/**
 * @typedef {object} Options
 * @property {string[]} [flags] For the service.
 * @property {[number, number]} [screen] Width and height, for a screen smaller than a desktop's.
 * @property {boolean} [chromiumOnly] For a scenario that needs touch or emulation from the driver.
 *   To keep the run short, it is also set where the logic is the same in any browser.
 */

/** @typedef {(user: User, proxy: Proxy) => Promise<void>} Body */

/** @typedef {Options & {name: string, address: string, body: Body}} Scenario */

/** @type {Scenario[]} */
export const scenarios = [];

/**
 * @param {string} name
 * @param {string} address What follows the page's path.
 * @param {Body} body
 * @param {Options} [options]
 */
export function onPage(name, address, body, options) {
  scenarios.push({ name, address, body, ...options });
}

/**
 * Plays a scenario. It also fails on a script error, a broken policy, or a request that leaves the
 * sub-path.
 * @param {Scenario} scenario
 * @param {import("selenium-webdriver").WebDriver} driver
 * @param {import("node:test").TestContext} context
 */
export async function play({ address, body, flags = [], screen }, driver, context) {
  const proxy = new Proxy(await startService(flags, context));
  context.after(() => proxy.close());
  const page = await proxy.listen();

  const user = new User(driver);
  await user.open(page + address, screen);
  await body(user, proxy);

  assert.deepEqual(await user.run(() => window.faults), []);
  assert.deepEqual(proxy.strays, []);
}

/**
 * @param {string[]} flags
 * @param {import("node:test").TestContext} context The service ends with this test.
 * @returns {Promise<number>} The port that the service names in its first line.
 */
async function startService(flags, context) {
  const binary = process.env.HANOI ?? DEBUG_BUILD;
  const service = spawn(binary, ["--port", "0", ...flags], { env: {} });
  context.after(() => service.kill());

  const [firstLine] = await once(service.stdout, "data");
  const [, port] = /127\.0\.0\.1:(\d+)/.exec(firstLine);

  // Output that nobody reads would fill its pipe.
  service.stdout.resume();
  service.stderr.resume();
  return Number(port);
}
