// Works out where the pegs and disks go on a board of a given size. All lengths are in pixels.
/* exported Layout */

const BOARD_MARGIN = 8;
/** Below the floor stand the pegs' names. */
const ROOM_BELOW_FLOOR = 32;
/** Above a full peg go its top disk's number and mark. */
const ROOM_ABOVE_PEGS = 28;

const THICKEST_DISK = 46;
/** A thinner disk would lose too much of itself to a gap. */
const THINNEST_DISK_WITH_GAP = 6;

class Layout {
  /** The width that each peg has to itself. */
  column;
  /** From one disk of a stack to the next. */
  thickness;
  /** The y on which the stacks stand. */
  floor;
  /** The y at which the pegs end. */
  pegTop;
  #disks;
  #widest;
  #narrowest;

  /**
   * @param {number} width
   * @param {number} height
   * @param {Puzzle} puzzle
   */
  constructor(width, height, { disks, pegs }) {
    this.#disks = disks;
    this.column = (width - 2 * BOARD_MARGIN) / pegs;

    // These two heights count disks, not pixels. A peg is a little taller than the tower, and the
    // drawing has room above it for a disk in flight.
    const pegInDisks = Math.max(disks * 1.03 + 0.4, 4);
    const drawingInDisks = pegInDisks + 1;

    // Disks are as thick as the height allows, but a narrow column keeps them in proportion.
    const room = height - ROOM_ABOVE_PEGS - ROOM_BELOW_FLOOR;
    const thickestForColumn = Math.max(this.column / 3.5, 18);
    this.thickness = Math.min(THICKEST_DISK, thickestForColumn, room / drawingInDisks);

    // A drawing that does not fill the board stands in its middle.
    const spare = room - drawingInDisks * this.thickness;
    this.floor = height - ROOM_BELOW_FLOOR - spare / 2;
    this.pegTop = this.floor - pegInDisks * this.thickness;

    // Thick disks start wide enough for a number. Thin ones start narrow, so that they differ more.
    this.#widest = Math.min(this.column * 0.94, 110 + disks * 48);
    const leastWidth = Math.min(36, this.#widest * (this.hasGaps ? 0.45 : 0.08));
    this.#narrowest = Math.max(this.#widest / (disks + 1), leastWidth);
  }

  /** @returns {boolean} Whether a gap separates the disks of a stack. */
  get hasGaps() {
    return this.thickness > THINNEST_DISK_WITH_GAP;
  }

  /** @returns {number} */
  get diskHeight() {
    return this.hasGaps ? this.thickness - 1 : this.thickness;
  }

  /** @returns {number} */
  get pegWidth() {
    return Math.min(8, this.#narrowest / 3);
  }

  /** @returns {number} The y at which a disk flies from peg to peg. */
  get flightY() {
    return this.pegTop - this.thickness * 0.7;
  }

  /**
   * @param {number} peg
   * @returns {number} The x of the peg's middle.
   */
  pegX(peg) {
    return BOARD_MARGIN + (peg + 0.5) * this.column;
  }

  /**
   * @param {number} level How many disks lie below.
   * @returns {number} The y of the disk's middle.
   */
  diskY(level) {
    return this.floor - (level + 0.5) * this.thickness;
  }

  /**
   * @param {number} disk
   * @returns {number} From 0 for the smallest disk to 1 for the largest.
   */
  relativeSize(disk) {
    return this.#disks > 1 ? (disk - 1) / (this.#disks - 1) : 1;
  }

  /**
   * @param {number} disk
   * @returns {number}
   */
  diskWidth(disk) {
    return this.#narrowest + this.relativeSize(disk) * (this.#widest - this.#narrowest);
  }
}
