// Runs the scenarios in every browser, or in those that BROWSERS lists, split by commas.
// HANOI names the binary, which is the debug build by default.
import { after, before, describe, test } from "node:test";
import { BROWSERS, launch } from "./browsers.js";
import { play, scenarios } from "./harness.js";
import "./scenarios/answers.js";
import "./scenarios/commands.js";
import "./scenarios/desktop.js";
import "./scenarios/keyboard.js";
import "./scenarios/labels.js";
import "./scenarios/network.js";
import "./scenarios/numbers.js";
import "./scenarios/phone.js";
import "./scenarios/touch.js";

/** @param {string} name */
function describeBrowser(name) {
  let browser;
  before(async () => {
    browser = await launch(name);
  });
  after(() => browser?.close());

  for (const scenario of scenarios) {
    if (name === "chromium" || !scenario.chromiumOnly) {
      test(scenario.name, (context) => play(scenario, browser.driver, context));
    }
  }
}

// The browsers run side by side. Each has one window, so its scenarios run one after another.
describe("the page", { concurrency: true }, () => {
  for (const name of process.env.BROWSERS?.split(",") ?? BROWSERS) {
    describe(`in ${name}`, { concurrency: false }, () => describeBrowser(name));
  }
});
