// Reads a wish from the page's address, and writes it there.
/* global speedMenu, RANGES, shorten, wholeNumber, readNumber, DEFAULT_WISH */
/* exported readAddress, writeAddress, writeAddressSoon */

/**
 * Gives the nearest wish that can be met, and a note on each part that had to change.
 * @param {string} url
 */
function readAddress(url) {
  const wish = { ...DEFAULT_WISH };
  /** @type {Map<string, string>} */
  const notes = new Map();
  for (const [name, text] of new URLSearchParams(new URL(url).hash.slice(1))) {
    let note;
    if (name === "disks" || name === "pegs") {
      const reading = readNumber(text, RANGES[name], wish[name]);
      [wish[name], note] = [Number(reading.value), reading.note];
    } else if (name === "step") {
      ({ value: wish.step, note } = readNumber(text, RANGES.step, wish.step));
    } else if (name === "speed") {
      ({ value: wish.speed, note } = readSpeed(text));
    } else {
      note = `The address takes disks, pegs, step and speed, not “${shorten(name)}”.`;
    }
    if (note) {
      notes.set(name, note);
    }
  }
  return { wish, notes };
}

/**
 * Gives the menu's speed that is nearest to the text.
 * @param {string} text
 * @returns {{value: number, note?: string}}
 */
function readSpeed(text) {
  const speeds = [...speedMenu.options].map((option) => Number(option.value));
  const typed = wholeNumber(text);
  const target = Number(typed ?? DEFAULT_WISH.speed);
  const value = speeds.reduce((best, speed) => (target > (best + speed) / 2 ? speed : best));
  if (BigInt(value) === typed) {
    return { value };
  }
  const note = `Speed must be one of ${speeds.join(", ")}, not “${shorten(text)}”. Using ${value}.`;
  return { value, note };
}

let addressTimer = 0;
/** @type {Wish} */
let unwrittenWish;

/** @param {Wish} wish */
function writeAddress(wish) {
  clearTimeout(addressTimer);
  addressTimer = 0;
  const hash = `#disks=${wish.disks}&pegs=${wish.pegs}&step=${wish.step}&speed=${wish.speed}`;
  if (hash === location.hash) {
    return;
  }
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Safari throws when the address changes too often, and allows it again later.
    writeAddressSoon(wish);
  }
}

/**
 * For a wish that is changing many times a second, which is more than browsers let an address do.
 * @param {Wish} wish
 */
function writeAddressSoon(wish) {
  unwrittenWish = wish;
  addressTimer ||= setTimeout(() => writeAddress(unwrittenWish), 500);
}
