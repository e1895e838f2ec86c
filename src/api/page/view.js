// A view is one step of a solution, as the service gave it.
/* exported pegName, isSamePuzzle, afterNextMove, moveBetween */

/** @typedef {{disks: number, pegs: number}} Puzzle */

/** @typedef {{disk: number, from: number, to: number}} Move Pegs count from 0. */

/**
 * @typedef {object} View
 * @property {number} disks
 * @property {number} pegs
 * @property {number[][]} stacks Each peg's disks, bottom first.
 * @property {bigint} step How many moves have been made.
 * @property {bigint} total How many moves the solution has.
 * @property {Move | undefined} next Nothing at the last step.
 */

/**
 * @param {number} peg
 * @returns {string}
 */
function pegName(peg) {
  return "ABCDEFGHI"[peg];
}

/**
 * @param {Puzzle} one
 * @param {Puzzle} other
 * @returns {boolean}
 */
function isSamePuzzle(one, other) {
  return one.disks === other.disks && one.pegs === other.pegs;
}

/**
 * @param {View} view One that is not the last.
 * @param {Move | undefined} following The move after the view's next one.
 * @returns {View}
 */
function afterNextMove(view, following) {
  const { from, to } = /** @type {Move} */ (view.next);
  const stacks = view.stacks.map((stack) => [...stack]);
  const lifted = stacks[from].splice(-1);
  stacks[to].push(...lifted);

  return { ...view, stacks, step: view.step + 1n, next: following };
}

/**
 * The move that leads from one view to the other, if they are one step apart.
 * @param {View} before
 * @param {View} after
 * @returns {Move | undefined}
 */
function moveBetween(before, after) {
  if (!isSamePuzzle(before, after)) {
    return undefined;
  }

  if (after.step === before.step + 1n) {
    return before.next;
  }

  // A step back takes back the move that is then the next one.
  if (after.step === before.step - 1n && after.next) {
    return { disk: after.next.disk, from: after.next.to, to: after.next.from };
  }
  return undefined;
}
