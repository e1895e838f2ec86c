// Reads a wish from the page's address, and writes the view there.
/* global speedMenu, RANGES, shorten, wholeNumber, readNumber, DEFAULT_WISH */
/* exported readAddress, writeAddress, writeAddressSoon */

const ADDRESS_NAMES = ["disks", "pegs", "step", "speed"];

/** This interval stays within Safari's limit of 100 changes of the address in 30 seconds. */
const ADDRESS_INTERVAL_MILLISECONDS = 350;

/**
 * Gives the nearest wish that can be met, and a note on each part that had to change.
 * @param {string} url
 * @returns {{wish: Wish, notes: Map<string, Note>}}
 */
function readAddress(url) {
  const wish = { ...DEFAULT_WISH };
  /** @type {Map<string, Note>} */
  const notes = new Map();

  for (const [name, text] of addressParts(new URL(url))) {
    const note = readPart(wish, name, text);
    if (note) {
      notes.set(name, note);
    }
  }
  return { wish, notes };
}

/**
 * What follows `#` wins over the query. Other names in the query are left out, and are no mistake,
 * since sites add their own to a shared link.
 * @param {URL} url
 * @returns {Map<string, string>}
 */
function addressParts({ searchParams, hash }) {
  const fromQuery = [...searchParams].filter(([name]) => ADDRESS_NAMES.includes(name));
  const fromHash = new URLSearchParams(hash.slice(1));
  return new Map([...fromQuery, ...fromHash]);
}

/**
 * Sets one part of the wish.
 * @param {Wish} wish
 * @param {string} name
 * @param {string} text
 * @returns {Note | undefined} Why the part is not what the text says.
 */
function readPart(wish, name, text) {
  switch (name) {
    case "disks":
    case "pegs": {
      const { value, note } = readNumber(text, RANGES[name], wish[name]);
      wish[name] = Number(value);
      return note;
    }
    case "step": {
      const { value, note } = readNumber(text, RANGES.step, wish.step);
      wish.step = value;
      return note;
    }
    case "speed": {
      const { value, note } = readSpeed(text);
      wish.speed = value;
      return note;
    }
    default:
      return {
        complaint: `The address takes disks, pegs, step and speed, not “${shorten(name)}”.`,
      };
  }
}

/**
 * Gives the menu's speed that is nearest to the text, and a note if that is not what the text says.
 * @param {string} text
 * @returns {{value: number, note?: Note}}
 */
function readSpeed(text) {
  const speeds = [...speedMenu.options].map((option) => Number(option.value));
  const typed = wholeNumber(text);
  const target = Number(typed ?? DEFAULT_WISH.speed);

  // The speeds ascend, so the next one is nearer whenever the target is past halfway to it.
  let value = speeds[0];
  for (const speed of speeds) {
    if (target > (value + speed) / 2) {
      value = speed;
    }
  }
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
  for (const name of ADDRESS_NAMES) {
    url.searchParams.delete(name);
  }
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
 * Writes the address once the interval has passed. A later call replaces one that is waiting.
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
