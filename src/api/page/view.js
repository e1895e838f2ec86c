// A view is one step of a solution, as the service gave it.
/* exported isSamePuzzle, afterNextMove, moveBetween */

/** @typedef {{disks: number, pegs: number}} Puzzle */

/** @typedef {{disk: number, from: number, to: number}} Move Pegs count from 0. */

/**
 * @typedef {object} View
 * @property {number} disks
 * @property {number} pegs
 * @property {number[][]} stacks Each peg's disks, bottom first.
 * @property {bigint} step
 * @property {bigint} total
 * @property {Move | undefined} next
 */

/** @type {(one: Puzzle, other: Puzzle) => boolean} */
const isSamePuzzle = (one, other) => one.disks === other.disks && one.pegs === other.pegs;

/**
 * @param {View} view One that is not the last.
 * @param {Move | undefined} following The move after the view's next one.
 * @returns {View}
 */
function afterNextMove(view, following) {
  const { from, to } = /** @type {Move} */ (view.next);
  const stacks = view.stacks.map((stack) => [...stack]);
  stacks[to].push(...stacks[from].splice(-1));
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
  if (after.step === before.step - 1n && after.next) {
    return { disk: after.next.disk, from: after.next.to, to: after.next.from };
  }
  return after.step === before.step + 1n ? before.next : undefined;
}
