// Draws the pegs.
/* exported drawBoard */

const SMALLEST_FONT_PIXELS = 10;

/** @param {number} index */
const pegName = (index) => String.fromCharCode(65 + index);

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function addShape(parent, name, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    shape.setAttribute(key, String(value));
  }
  shape.textContent = text;
  return parent.appendChild(shape);
}

/**
 * Draws in pixels, so that text keeps its size on any screen.
 * @param {SVGSVGElement} board
 * @param {View} view
 * @param {Move & {milliseconds: number}} [arrival] The move that led here, to be shown in flight.
 */
function drawBoard(board, { disks, stacks, next }, arrival) {
  const margin = 8;
  const column = (board.clientWidth - 2 * margin) / stacks.length;
  const room = board.clientHeight - 32;
  const thickness = Math.min(
    46,
    Math.max(column / 3.5, 18),
    (room - 3 * margin) / (disks * 1.04 + 1.2),
  );
  const pegHeight = Math.max(disks * 1.03 + 0.4, 4) * thickness;
  // Short pegs stand in the middle of the board, with room above for a disk in flight.
  const floor = Math.min(room, (room + pegHeight + thickness + 3 * margin) / 2);
  const pegTop = floor - pegHeight;
  const widest = Math.min(column * 0.94, 110 + disks * 48);
  const narrowest = Math.max(
    widest / (disks + 1),
    Math.min(36, widest * (thickness > 6 ? 0.45 : 0.08)),
  );
  const pegWidth = Math.min(8, narrowest / 3);

  /** @param {number} peg */
  const middle = (peg) => margin + (peg + 0.5) * column;
  /** @type {(peg: number, y: number) => string} */
  const at = (peg, y) => `translate(${middle(peg)}px, ${y}px)`;
  /** @param {number} level */
  const heightOf = (level) => floor - (level + 0.5) * thickness;

  board.replaceChildren();
  addShape(board, "rect", {
    class: "wood",
    x: margin,
    y: floor,
    width: column * stacks.length,
    height: 6,
    rx: 3,
  });
  stacks.forEach((_, peg) => {
    const x = middle(peg);
    addShape(board, "rect", {
      class: "wood",
      x: x - pegWidth / 2,
      y: pegTop,
      width: pegWidth,
      height: floor - pegTop + 4,
      rx: pegWidth / 2,
    });
    addShape(board, "text", { x, y: floor + 19 }, pegName(peg));
  });

  stacks.forEach((stack, peg) =>
    stack.forEach((disk, level) => {
      const size = disks > 1 ? (disk - 1) / (disks - 1) : 1;
      const width = narrowest + size * (widest - narrowest);
      const height = thickness > 6 ? thickness - 1 : thickness;
      // Disks too thin for a gap between them are told apart by stripes.
      const lightness = thickness > 6 || disk % 2 ? 66 : 52;
      const fill = `hsl(${14 + size * 200} 70% ${lightness}%)`;

      const group = addShape(board, "g", {
        class: disk === next?.disk ? "disk next" : "disk",
        "data-disk": disk,
        "data-peg": pegName(peg),
      });
      group.style.transform = at(peg, heightOf(level));
      addShape(group, "rect", {
        x: -width / 2,
        y: -height / 2,
        width,
        height,
        rx: height / 2.5,
        fill,
      });
      const fontSize = Math.min(14, height + 1, (width - 2) / (0.65 * String(disk).length));
      if (fontSize >= SMALLEST_FONT_PIXELS) {
        addShape(group, "text", { "font-size": fontSize }, String(disk));
      } else if (level === stack.length - 1) {
        // Only a top disk can move, so its number is the one that matters. It goes by the peg.
        addShape(group, "text", { class: "aside", x: 9, y: -height / 2 - 8 }, String(disk));
      }
      if (disk === next?.disk) {
        addShape(group, "path", { class: "mark", d: `M0 ${-height / 2 - 14} l7 10 h-14 z` });
      }
      if (arrival?.disk === disk) {
        const above = pegTop - thickness * 0.7;
        const start = at(arrival.from, heightOf(stacks[arrival.from].length));
        const path = [start, at(arrival.from, above), at(peg, above), group.style.transform];
        group.animate(
          { transform: path },
          { duration: arrival.milliseconds, easing: "ease-in-out" },
        );
      }
    }),
  );
  const told = stacks.map((stack, peg) => `Peg ${pegName(peg)}: ${stack.join(", ") || "empty"}.`);
  board.setAttribute("aria-label", told.join(" "));
}
