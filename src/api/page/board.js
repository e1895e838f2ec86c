// Draws the pegs.
/* exported drawBoard */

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
function drawBoard(board, { disks, stacks }, arrival) {
  const margin = 8;
  const column = (board.clientWidth - 2 * margin) / stacks.length;
  const room = board.clientHeight - 38;
  const thickness = Math.min(
    46,
    Math.max(column / 5, 16),
    (room - 2 * margin) / (disks * 1.04 + 1.5),
  );
  const pegHeight = Math.max(disks * 1.03 + 0.4, 4) * thickness;
  // Short pegs stand in the middle of the board, with room above for a disk in flight.
  const floor = Math.min(room, (room + pegHeight + thickness + 2 * margin) / 2);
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
    addShape(board, "text", { x, y: floor + 22 }, pegName(peg));
  });

  stacks.forEach((stack, peg) =>
    stack.forEach((disk, level) => {
      const size = disks > 1 ? (disk - 1) / (disks - 1) : 1;
      const width = narrowest + size * (widest - narrowest);
      const height = thickness > 6 ? thickness - 1.5 : thickness;
      // Disks too thin for a gap between them are told apart by stripes.
      const lightness = thickness > 6 || disk % 2 ? 66 : 52;
      const fill = `hsl(${14 + size * 200} 70% ${lightness}%)`;

      const group = addShape(board, "g", {
        class: "disk",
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
      if (thickness >= 14 && width >= 7 * String(disk).length + 4) {
        addShape(group, "text", {}, String(disk));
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
