// Draws the pegs and the disks. It draws in pixels, so that text keeps its size on any screen.
/* global pegName, Layout */
/* exported drawBoard */

/** @typedef {Move & {milliseconds: number}} Flight A move that is shown as it is made. */

/** @typedef {{disk: number, peg: number, level: number}} PlacedDisk Level 0 is on the floor. */

/** A digit's width as a share of the font's size, in the widest of the usual fonts. */
const DIGIT_WIDTH = 0.65;
const SMALLEST_FONT = 10;
const DISK_FONT = 14;
const TAG_FONT = 12;
/** A tag's height, with the gap between it and its disk. */
const TAG_ROOM = 14;
/** Without this gap, the tags of two pegs could read as one number. */
const TAG_GAP = 3;

/**
 * @param {SVGSVGElement} board
 * @param {View} view
 * @param {Flight} [flight] The move that led to the view.
 */
function drawBoard(board, view, flight) {
  const layout = new Layout(board.clientWidth, board.clientHeight, view);
  board.replaceChildren();
  drawPegs(board, layout, view.pegs);

  // The tags come last in the picture, so that not even a disk in flight covers one.
  const disks = addShape(board, "g", {});
  const tags = addShape(board, "g", {});

  for (const [peg, stack] of view.stacks.entries()) {
    for (const [level, disk] of stack.entries()) {
      const placed = { disk, peg, level };
      const shape = drawDisk(disks, layout, placed);

      // Only a top disk can move, so it always shows its number, on a tag if need be.
      const isTop = level === stack.length - 1;
      const needsTag = isTop && fontOnDisk(layout, disk) === undefined;
      if (needsTag) {
        drawTag(tags, layout, placed);
      }
      if (disk === view.next?.disk) {
        markAsNext(shape, layout.diskHeight / 2 + (needsTag ? TAG_ROOM : 0));
      }
      if (disk === flight?.disk) {
        fly(shape, layout, view.stacks, flight);
      }
    }
  }

  board.setAttribute("aria-label", view.stacks.map(describePeg).join(" "));
}

/**
 * @param {number[]} stack
 * @param {number} peg
 * @returns {string}
 */
function describePeg(stack, peg) {
  return `Peg ${pegName(peg)}: ${stack.join(", ") || "empty"}.`;
}

/**
 * @param {Element} parent
 * @param {Layout} layout
 * @param {number} pegs
 */
function drawPegs(parent, layout, pegs) {
  const { column, floor, pegTop, pegWidth } = layout;
  const left = layout.pegX(0) - column / 2;
  const base = { x: left, y: floor, width: column * pegs, height: 6, rx: 3 };
  addShape(parent, "rect", { class: "wood", ...base });

  for (let peg = 0; peg < pegs; peg += 1) {
    const x = layout.pegX(peg);
    addShape(parent, "rect", {
      class: "wood",
      x: x - pegWidth / 2,
      y: pegTop,
      width: pegWidth,
      // The peg's round foot is hidden in the base.
      height: floor - pegTop + 4,
      rx: pegWidth / 2,
    });
    addShape(parent, "text", { x, y: floor + 19 }, pegName(peg));
  }
}

/**
 * @param {Element} parent
 * @param {Layout} layout
 * @param {PlacedDisk} placed
 * @returns {SVGElement} A group whose origin is the disk's middle.
 */
function drawDisk(parent, layout, { disk, peg, level }) {
  const attributes = { class: "disk", "data-disk": disk, "data-peg": pegName(peg) };
  const group = addShape(parent, "g", attributes);
  group.style.transform = translation(layout.pegX(peg), layout.diskY(level));

  const width = layout.diskWidth(disk);
  const height = layout.diskHeight;
  const fill = diskColor(layout, disk);
  addShape(group, "rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2.5, fill });

  const font = fontOnDisk(layout, disk);
  if (font !== undefined) {
    addShape(group, "text", { "font-size": font }, String(disk));
  }
  return group;
}

/**
 * Colors run from red to blue. Disks without a gap between them are told apart by stripes.
 * @param {Layout} layout
 * @param {number} disk
 * @returns {string}
 */
function diskColor(layout, disk) {
  const hue = 14 + layout.relativeSize(disk) * 200;
  const isDarkStripe = !layout.hasGaps && disk % 2 === 0;
  return `hsl(${hue} 70% ${isDarkStripe ? 52 : 66}%)`;
}

/**
 * @param {Layout} layout
 * @param {number} disk
 * @returns {number | undefined} Nothing if the disk is too small for a number that can be read.
 */
function fontOnDisk(layout, disk) {
  // Digits are less tall than their font's size.
  const fontForHeight = layout.diskHeight + 1;
  const font = Math.min(DISK_FONT, fontForHeight, fontForWidth(disk, layout.diskWidth(disk)));
  return font >= SMALLEST_FONT ? font : undefined;
}

/**
 * @param {number} disk
 * @param {number} width
 * @returns {number} The largest font in which the number leaves a pixel free on either side.
 */
function fontForWidth(disk, width) {
  return (width - 2) / (DIGIT_WIDTH * String(disk).length);
}

/**
 * A tag shows a disk's number above it, on a plate that hides the peg. It stays within the peg's
 * column, where no other stack can reach it.
 * @param {Element} parent
 * @param {Layout} layout
 * @param {PlacedDisk} placed
 */
function drawTag(parent, layout, { disk, peg, level }) {
  const tag = addShape(parent, "g", { class: "tag" });
  const diskTop = layout.diskY(level) - layout.diskHeight / 2;
  tag.style.transform = translation(layout.pegX(peg), diskTop - TAG_ROOM + TAG_FONT / 2);

  const width = layout.pegWidth + 2;
  addShape(tag, "rect", { x: -width / 2, y: -TAG_FONT / 2, width, height: TAG_FONT });

  const font = Math.min(TAG_FONT, fontForWidth(disk, layout.column - TAG_GAP));
  addShape(tag, "text", { "font-size": font }, String(disk));
}

/**
 * Outlines the disk, and puts an arrowhead above it.
 * @param {SVGElement} shape
 * @param {number} clearance How far the disk and any tag reach above the disk's middle.
 */
function markAsNext(shape, clearance) {
  shape.classList.add("next");
  addShape(shape, "path", { class: "mark", d: `M-7 ${-clearance - 4} h14 l-7 -10 z` });
}

/**
 * Brings a disk to where it is drawn: up from its old peg, across, and down.
 * @param {SVGElement} shape
 * @param {Layout} layout
 * @param {number[][]} stacks After the move.
 * @param {Flight} flight
 */
function fly(shape, layout, stacks, { from, to, milliseconds }) {
  const path = [
    translation(layout.pegX(from), layout.diskY(stacks[from].length)),
    translation(layout.pegX(from), layout.flightY),
    translation(layout.pegX(to), layout.flightY),
    shape.style.transform,
  ];
  shape.animate({ transform: path }, { duration: milliseconds, easing: "ease-in-out" });
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {string}
 */
function translation(x, y) {
  return `translate(${x}px, ${y}px)`;
}

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 * @returns {SVGElement}
 */
function addShape(parent, name, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    shape.setAttribute(key, String(value));
  }
  shape.textContent = text;
  return parent.appendChild(shape);
}
