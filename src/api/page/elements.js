// Finds the parts of the page, and sets their text.
/* exported LIMITS, element, showText, board, slider, speedMenu, FIELD_NAMES, fields */
/* exported backButton, playButton, forwardButton, retryButton */

/** The service writes its limits into the page as it serves it. */
const LIMITS = {
  /** The most disks in a puzzle. */
  disks: Number(document.body.dataset.maxDisks),
  /** The most moves in one answer. */
  moves: Number(document.body.dataset.maxMoves),
};

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new TypeError(`the page has no ${id}`);
  }
  return found;
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
function showText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

const board = element("board", SVGSVGElement);
const slider = element("slider", HTMLInputElement);
const speedMenu = element("speed", HTMLSelectElement);
const backButton = element("back", HTMLButtonElement);
const playButton = element("play", HTMLButtonElement);
const forwardButton = element("forward", HTMLButtonElement);
const retryButton = element("retry", HTMLButtonElement);

/** @typedef {"disks" | "pegs" | "step"} FieldName */

/** @type {FieldName[]} */
const FIELD_NAMES = ["disks", "pegs", "step"];

const fields = {
  disks: element("disks", HTMLInputElement),
  pegs: element("pegs", HTMLInputElement),
  step: element("step", HTMLInputElement),
};
