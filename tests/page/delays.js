// Delays answers and timers until a test lets them go, so that no test depends on real time.

/** @typedef {import("playwright-core").Page} Page */

/**
 * Holds back every answer from now on.
 * @param {Page} page
 */
export async function holdAnswers(page) {
  /** @type {import("playwright-core").Route[]} */
  const held = [];
  let isHolding = true;
  let onHeld = () => {};
  await page.route("**/*", (route) => {
    if (!isHolding) {
      return route.continue();
    }
    held.push(route);
    onHeld();
  });
  return {
    /** Waits for a request, if none is held, and lets the oldest through. */
    async releaseOne() {
      if (held.length === 0) {
        await new Promise((resolve, reject) => {
          onHeld = resolve;
          setTimeout(reject, 20000, new Error("the page made no request")).unref();
        });
      }
      await held.shift().continue();
    },
    /** Lets the held requests through, and all later ones. */
    async releaseAll() {
      isHolding = false;
      await Promise.all(held.splice(0).map((route) => route.continue()));
    },
  };
}

/**
 * No timer fires after this, until the test advances the clock. Needs the option `clock`.
 * @param {Page} page
 */
export async function stopClock(page) {
  const anHourOn = (await page.evaluate(() => Date.now())) + 3600_000;
  await page.clock.pauseAt(anHourOn);
}
