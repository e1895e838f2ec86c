// Starts each browser through its WebDriver program. The programs are found on PATH.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const CHROMIUM_FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-background-networking",
  "--disable-component-update",
  // A phone's scroll bars take no room.
  "--hide-scrollbars",
  // As root, Chromium does not start with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

const SETUPS = {
  chromium: {
    program: "chromedriver",
    capabilities: { browserName: "chrome", "goog:chromeOptions": { args: CHROMIUM_FLAGS } },
  },
  firefox: {
    program: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  webkit: {
    program: "WebKitWebDriver",
    capabilities: { browserName: "MiniBrowser" },
    needsScreen: true,
  },
};

export const BROWSERS = Object.keys(SETUPS);

/**
 * @param {string} name
 * @returns {Promise<{driver: import("selenium-webdriver").WebDriver, close: () => Promise<void>}>}
 */
export async function launch(name) {
  if (!BROWSERS.includes(name)) {
    throw new Error(`BROWSERS takes ${BROWSERS.join(", ")}, not "${name}"`);
  }
  const { program, capabilities, needsScreen } = SETUPS[name];
  const programs = new Programs();

  try {
    const screenVariables = needsScreen ? await startScreen(programs) : {};
    const env = { ...process.env, ...screenVariables };

    const port = await findFreePort();
    const url = `http://127.0.0.1:${port}`;
    await programs.start(program, [`--port=${port}`], { env, stdio: "ignore" });
    await waitForServer(url, 30_000);

    const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
    await driver.manage().window().setRect({ width: 1100, height: 1000 });
    return { driver, close: () => driver.quit().finally(() => programs.stop()) };
  } catch (error) {
    programs.stop();
    throw error;
  }
}

/**
 * Starts a virtual screen, and gives the variables that send a browser to it.
 * @param {Programs} programs
 */
async function startScreen(programs) {
  const args = ["-displayfd", "1", "-screen", "0", "1280x1024x24"];
  const screen = await programs.start("Xvfb", args, { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(screen.stdout, "data");

  return {
    DISPLAY: `:${Number(display)}`,
    // The virtual screen has no graphics card, and imitating one is slow.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
}

/** The programs that one browser needs, which are stopped together. */
class Programs {
  #children = [];

  async start(command, args, options) {
    const child = spawn(command, args, options);
    this.#children.push(child);

    try {
      await once(child, "spawn");
    } catch (cause) {
      throw new Error(`the page's tests need ${command} on PATH`, { cause });
    }
    return child;
  }

  stop() {
    this.#children.forEach((child) => child.kill());
  }
}
