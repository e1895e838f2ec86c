// Collects the scenarios, and plays each on a fresh page with a service and a proxy of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { Proxy } from "./proxy.js";
import { User } from "./user.js";

/**
 * @typedef {object} Options
 * @property {string[]} [flags] For the service.
 * @property {[number, number]} [screen] Width and height, for a screen smaller than a desktop's.
 * @property {boolean} [chromiumOnly] For a scenario that needs touch or emulation from the driver,
 *   or tests logic that is the same in any browser. It keeps the run short.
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
 * Also fails on a script error, a broken policy, or a request that leaves the sub-path.
 * @param {Scenario} scenario
 * @param {import("selenium-webdriver").WebDriver} driver
 * @param {import("node:test").TestContext} context
 */
export async function play({ address, body, flags = [], screen }, driver, context) {
  const binary =
    process.env.HANOI ?? fileURLToPath(new URL("../../target/debug/hanoi", import.meta.url));
  const service = spawn(binary, ["--port", "0", ...flags], { env: {} });
  context.after(() => service.kill());
  const proxy = new Proxy(Number(/:(\d+)\n/.exec(await once(service.stdout, "data"))[1]));
  context.after(() => proxy.close());
  service.stdout.resume();
  service.stderr.resume();

  const user = new User(driver);
  await user.open((await proxy.listen()) + address, screen);
  await body(user, proxy);
  assert.deepEqual([...(await user.run(() => window.faults)), ...proxy.strays], []);
}
