// Reads the numbers that a user types, in a field or in the address.
/* global LIMITS */
/* exported RANGES, shorten, wholeNumber, readNumber */

/**
 * @typedef {object} Allowed The whole numbers that a field takes.
 * @property {string} label
 * @property {bigint} least
 * @property {bigint} [most]
 */

/**
 * @typedef {object} Note Why something that the user wrote was not used.
 * @property {string} complaint
 * @property {number | bigint} [used] What took its place.
 */

/** The last step depends on the puzzle, so the player checks it once the service has told it. */
const RANGES = {
  disks: { label: "Disks", least: 0n, most: BigInt(LIMITS.disks) },
  pegs: { label: "Pegs", least: 3n, most: 9n },
  step: { label: "Step", least: 0n },
};

/** The longest step has 39 digits, and a note should quote it whole. */
const LONGEST_QUOTE = 40;

/**
 * @param {string} text
 * @returns {string}
 */
function shorten(text) {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/**
 * Digits may come in groups of three, as the captions write them. So "1,500" is a whole number,
 * and "1,5" is not.
 * @param {string} text
 * @returns {bigint | undefined}
 */
function wholeNumber(text) {
  const isWhole = /^-?(\d+|\d{1,3}([,_\s]\d{3})+)$/.test(text.trim());
  return isWhole ? BigInt(text.replace(/[,_\s]/g, "")) : undefined;
}

/**
 * Gives the allowed number nearest to the text, and a note if that is not what the text says.
 * @param {string} text
 * @param {Allowed} allowed
 * @param {number | bigint} fallback Stands in for text that is no whole number.
 * @returns {{value: bigint, note?: Note}}
 */
function readNumber(text, { label, least, most }, fallback) {
  const typed = wholeNumber(text);

  let value = typed ?? BigInt(fallback);
  if (value < least) {
    value = least;
  } else if (most !== undefined && value > most) {
    value = most;
  }
  if (value === typed) {
    return { value };
  }

  const range = most === undefined ? `from ${least} up` : `from ${least} to ${most}`;
  const found = text.trim() ? `not “${shorten(text)}”` : "and was empty";
  const complaint = `${label} must be a whole number ${range}, ${found}.`;
  return { value, note: { complaint, used: value } };
}
