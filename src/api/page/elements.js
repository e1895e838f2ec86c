// Finds the parts of the page.
/* exported element, board, slider, speedMenu, fields, backButton, playButton, forwardButton */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new TypeError(`the page has no ${id}`);
  }
  return found;
}

const board = element("board", SVGSVGElement);
const slider = element("slider", HTMLInputElement);
const speedMenu = element("speed", HTMLSelectElement);
const backButton = element("back", HTMLButtonElement);
const playButton = element("play", HTMLButtonElement);
const forwardButton = element("forward", HTMLButtonElement);

/** @typedef {"disks" | "pegs" | "step"} FieldName */

const fields = new Map(
  /** @type {FieldName[]} */ (["disks", "pegs", "step"]).map((name) => [
    name,
    element(name, HTMLInputElement),
  ]),
);
