// What a user does to the page, and sees on it.

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const sees = (page, text) => page.getByText(text).first().waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name }).click();

/** @type {(page: Page, name: string) => Promise<void>} */
export const tap = (page, name) => page.getByRole("button", { name }).tap();

/**
 * The peg of each drawn disk, smallest first.
 * @param {Page} page
 */
export const drawn = (page) =>
  page.$$eval(".disk", (disks) =>
    disks
      .sort((a, b) => a.dataset.disk - b.dataset.disk)
      .map((disk) => disk.dataset.peg)
      .join(""),
  );

/** @param {Page} page */
export const address = (page) => page.evaluate(() => location.hash);

/**
 * Replaces a field's text key by key, and leaves the cursor in it.
 * @type {(page: Page, label: string, text: string) => Promise<void>}
 */
export async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).selectText();
  await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
}

/** @type {(page: Page, label: string, text: string) => Promise<void>} */
export async function enter(page, label, text) {
  await type(page, label, text);
  await page.keyboard.press("Enter");
}
