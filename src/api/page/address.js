// Reads a wish from the page's address, and writes the view there.
/* global speedMenu, RANGES, shorten, wholeNumber, readNumber, DEFAULT_WISH */
/* exported readAddress, writeAddress, writeAddressSoon */

const ADDRESS_NAMES = ["disks", "pegs", "step", "speed"];

/** Safari allows 100 changes of the address in 30 seconds. */
const ADDRESS_INTERVAL_MILLISECONDS = 350;

/**
 * Gives the nearest wish that can be met, and a note on each part that had to change.
 * The part after `#` wins over the query.
 * @param {string} url
 */
function readAddress(url) {
  const wish = { ...DEFAULT_WISH };
  /** @type {Map<string, Note>} */
  const notes = new Map();
  const { searchParams, hash } = new URL(url);
  // Other names in the query are no mistake: sites add their own to a shared link.
  const query = [...searchParams].filter(([name]) => ADDRESS_NAMES.includes(name));
  for (const [name, text] of new Map([...query, ...new URLSearchParams(hash.slice(1))])) {
    let note;
    if (name === "disks" || name === "pegs") {
      const reading = readNumber(text, RANGES[name], wish[name]);
      [wish[name], note] = [Number(reading.value), reading.note];
    } else if (name === "step") {
      ({ value: wish.step, note } = readNumber(text, RANGES.step, wish.step));
    } else if (name === "speed") {
      ({ value: wish.speed, note } = readSpeed(text));
    } else {
      note = {
        complaint: `The address takes disks, pegs, step and speed, not “${shorten(name)}”.`,
      };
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
 * @returns {{value: number, note?: Note}}
 */
function readSpeed(text) {
  const speeds = [...speedMenu.options].map((option) => Number(option.value));
  const typed = wholeNumber(text);
  const target = Number(typed ?? DEFAULT_WISH.speed);
  const value = speeds.reduce((best, speed) => (target > (best + speed) / 2 ? speed : best));
  if (BigInt(value) === typed) {
    return { value };
  }
  const complaint = `Speed must be one of ${speeds.join(", ")}, not “${shorten(text)}”.`;
  return { value, note: { complaint, used: value } };
}

let addressTimer = 0;
let addressWrittenAt = -Infinity;

/**
 * @param {View} view
 * @param {number} speed
 */
function writeAddress(view, speed) {
  clearTimeout(addressTimer);
  const url = new URL(location.href);
  url.hash = `disks=${view.disks}&pegs=${view.pegs}&step=${view.step}&speed=${speed}`;
  ADDRESS_NAMES.forEach((name) => url.searchParams.delete(name));
  if (url.href === location.href) {
    return;
  }
  addressWrittenAt = performance.now();
  try {
    history.replaceState(null, "", url);
  } catch {
    // Safari throws when the address changes too often, and allows it again later.
    writeAddressSoon(view, speed);
  }
}

/**
 * For a view that may be changing more often than browsers let an address do.
 * @param {View} view
 * @param {number} speed
 */
function writeAddressSoon(view, speed) {
  clearTimeout(addressTimer);
  const wait = addressWrittenAt + ADDRESS_INTERVAL_MILLISECONDS - performance.now();
  if (wait > 0) {
    addressTimer = setTimeout(() => writeAddress(view, speed), wait);
  } else {
    writeAddress(view, speed);
  }
}
