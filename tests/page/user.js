// What a user does to the page, and sees on it.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { By, Key } from "selenium-webdriver";
import input from "selenium-webdriver/lib/input.js";

/**
 * Repeats an assertion until it holds. The deadline is long, so that a busy machine fails no test.
 * @param {() => unknown} assertion
 */
export async function eventually(assertion) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(25);
    }
  }
}

/**
 * Asserts that every part of the page tells this step of a puzzle on three pegs.
 * The picture names each disk's peg, smallest disk first.
 */
export async function assertShows(user, step, picture) {
  const disks = String(picture.length);
  assert.match(await user.reads("next"), new RegExp(`^Step ${step} of`));
  assert.match(await user.reads("position-command"), new RegExp(`/${disks}/${step}\\?`));
  assert.equal(await user.reads("disks"), disks);
  assert.equal(await user.reads("step"), step);
  assert.equal(await user.reads("slider"), step);
  assert.equal(await user.drawn(), picture);
  assert.equal(await user.address(), `#disks=${disks}&pegs=3&step=${step}&speed=2`);
}

/** Runs in the page that holds the frame. */
function loadFrame(src, width, height) {
  const frame = document.querySelector("iframe");
  return new Promise((resolve) => {
    frame.onload = () => resolve();
    Object.assign(frame, { width, height, src });
  });
}

export class User {
  /** @param {import("selenium-webdriver").WebDriver} driver */
  constructor(driver) {
    this.driver = driver;
  }

  /** Runs a function in the page, and gives its result. */
  run(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  /**
   * Desktop browsers make no window as small as a phone, so a frame stands in for its screen.
   * @param {string} url
   * @param {[number, number]} [screen]
   */
  async open(url, screen) {
    if (screen) {
      await this.driver.get(new URL("/frame", url).href);
      await this.run(loadFrame, url, ...screen);
      await this.driver.switchTo().frame(0);
    } else {
      await this.driver.get(url);
    }

    await this.sees(/Step [\d,]+ of/);
  }

  /** Needs a page that was opened with a screen. */
  resize(width, height) {
    return this.run(
      async (width, height) => {
        Object.assign(frameElement, { width, height });
        // The board is drawn again in the first frame.
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
      },
      width,
      height,
    );
  }

  /** @param {string | RegExp} text */
  sees(text) {
    return eventually(async () => {
      const shown = await this.run(() => document.body.innerText);
      const isShown = typeof text === "string" ? shown.includes(text) : text.test(shown);
      assert.ok(isShown, `"${text}" is not in:\n${shown}`);
    });
  }

  /** Waits until a part reads exactly so. */
  seesIn(id, text) {
    return eventually(async () => assert.equal(await this.reads(id), text));
  }

  /** The value of a control, or the text of any other part. */
  reads(id) {
    return this.run((id) => {
      const part = document.getElementById(id);
      return part.matches("input, select") ? part.value : part.textContent;
    }, id);
  }

  /** The peg of each drawn disk, smallest first. */
  drawn() {
    return this.run(() =>
      [...document.querySelectorAll(".disk")]
        .sort((a, b) => a.dataset.disk - b.dataset.disk)
        .map((disk) => disk.dataset.peg)
        .join(""),
    );
  }

  /** What follows the page's path. */
  address() {
    return this.run(() => location.search + location.hash);
  }

  goTo(hash) {
    return this.run((hash) => void (location.hash = hash), hash);
  }

  /** Scrolls until a part is at the foot of the window. */
  scrollTo(id) {
    return this.run((id) => document.getElementById(id).scrollIntoView(false), id);
  }

  /** Where the middle of a part is in the window. */
  middleOf(id) {
    return this.run((id) => {
      const { x, y, width, height } = document.getElementById(id).getBoundingClientRect();
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    }, id);
  }

  /** Presses the mouse on a part, and releases it in the same place once `meanwhile` is done. */
  async clickSlowly(id, meanwhile) {
    const origin = await this.driver.findElement(By.id(id));
    await this.driver.actions().move({ origin, duration: 0 }).press().perform();
    await meanwhile();
    await this.driver.actions().release().perform();
  }

  /** Draws a finger over the screen, from the middle of a part. Only Chromium's driver can. */
  async swipe(id, across, down) {
    const start = await this.middleOf(id);
    const frame = await this.run(() => frameElement.getBoundingClientRect().toJSON());
    const touch = (type, touchPoints) =>
      this.driver.sendDevToolsCommand("Input.dispatchTouchEvent", { type, touchPoints });
    const pointAt = (share) => ({
      x: frame.x + start.x + share * across,
      y: frame.y + start.y + share * down,
    });

    await touch("touchStart", [pointAt(0)]);
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await touch("touchMove", [pointAt(share)]);
    }
    await touch("touchEnd", []);
  }

  /** What the clipboard holds. It is pasted into a field that is no part of the page. */
  async clipboard() {
    await this.run(() => {
      const field = document.createElement("input");
      field.id = "pasted";
      document.body.append(field);
      field.focus({ preventScroll: true });
    });
    await this.driver.actions().keyDown(Key.CONTROL).sendKeys("v").keyUp(Key.CONTROL).perform();
    await eventually(async () => assert.notEqual(await this.reads("pasted"), ""));

    const text = await this.reads("pasted");
    await this.run(() => document.getElementById("pasted").remove());
    return text;
  }

  click(id) {
    return this.driver.findElement(By.id(id)).click();
  }

  async tap(id) {
    const finger = new input.Pointer("finger", input.Pointer.Type.TOUCH);
    const origin = await this.driver.findElement(By.id(id));
    const touch = [finger.move({ origin, duration: 0 }), finger.press(), finger.release()];
    await this.driver
      .actions()
      .insert(finger, ...touch)
      .perform();
  }

  focus(id) {
    return this.run((id) => document.getElementById(id).focus(), id);
  }

  focused() {
    return this.run(() => document.activeElement.id);
  }

  /** @param {...string} keys */
  press(...keys) {
    return this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
  }

  /** Not every driver repeats a key that is held, so the events are made in the page. */
  repeatKey(key, times) {
    return this.run(
      (key, times) => {
        for (let count = 0; count < times; count += 1) {
          dispatchEvent(new KeyboardEvent("keydown", { key, repeat: true }));
        }
      },
      key,
      times,
    );
  }

  /** Replaces a field's text key by key, and leaves the cursor in it. */
  async type(id, ...keys) {
    await this.run((id) => {
      document.getElementById(id).focus();
      document.getElementById(id).select();
    }, id);
    await this.press(Key.BACK_SPACE, ...keys);
  }

  enter(id, text) {
    return this.type(id, text, Key.ENTER);
  }

  stopClock() {
    return this.run(() => window.stopClock());
  }

  advanceClock(milliseconds) {
    return this.run((milliseconds) => window.advanceClock(milliseconds), milliseconds);
  }
}
