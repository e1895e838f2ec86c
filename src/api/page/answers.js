// Reads the service's JSON answers. A proxy on the way may send any JSON with status 200, so each
// reader checks all that it uses, and gives `undefined` for what is no answer to its request.
/* global pegName */
/* exported readTotal, readView, readMoves */

/**
 * Reads a count from a field such as `total_moves_str`, which has it as a string. The plain field
 * will not do, since JavaScript rounds numbers above 2^53.
 * @param {unknown} text
 * @returns {bigint | undefined}
 */
function readCount(text) {
  const isCount = typeof text === "string" && /^\d+$/.test(text);
  return isCount ? BigInt(text) : undefined;
}

/**
 * @param {any} answer From `/count`.
 * @returns {bigint | undefined}
 */
function readTotal(answer) {
  return readCount(answer?.total_moves_str);
}

/**
 * @param {any} answer From `/position`.
 * @param {Puzzle & {step: bigint}} wanted
 * @returns {View | undefined}
 */
function readView(answer, wanted) {
  const { disks, pegs, step } = wanted;
  const stacks = answer?.position;
  const remaining = readCount(answer?.remaining_moves_str);
  const isWantedStep = readCount(answer?.step_str) === step;
  if (!isWantedStep || remaining === undefined || !isPosition(stacks, wanted)) {
    return undefined;
  }

  const view = { disks, pegs, stacks, step, total: step + remaining, next: undefined };
  if (remaining === 0n) {
    return view;
  }

  const names = stacks.map((_, peg) => pegName(peg));
  const next = {
    disk: answer.next_move?.disk,
    from: names.indexOf(answer.next_move?.from),
    to: names.indexOf(answer.next_move?.to),
  };
  return isMove(next, wanted) ? { ...view, next } : undefined;
}

/**
 * @param {unknown} answer From `/hanoi`, as triples.
 * @param {Puzzle} puzzle
 * @param {number} length How many moves are due.
 * @returns {Move[] | undefined}
 */
function readMoves(answer, puzzle, length) {
  if (!isListOfLists(answer, length)) {
    return undefined;
  }

  const moves = answer.map(([disk, from, to]) => ({ disk, from, to }));
  return moves.every((move) => isMove(move, puzzle)) ? moves : undefined;
}

/**
 * Whether there is a stack for each peg, and the stacks hold each disk once.
 * @param {unknown} stacks
 * @param {Puzzle} puzzle
 * @returns {stacks is number[][]}
 */
function isPosition(stacks, { disks, pegs }) {
  if (!isListOfLists(stacks, pegs)) {
    return false;
  }

  const found = stacks.flat();
  const areAllDisks = found.every((disk) => isBetween(disk, 1, disks));
  const areAllDifferent = new Set(found).size === found.length;
  return found.length === disks && areAllDisks && areAllDifferent;
}

/**
 * @param {Move} move
 * @param {Puzzle} puzzle
 * @returns {boolean}
 */
function isMove({ disk, from, to }, { disks, pegs }) {
  const hasPegs = isBetween(from, 0, pegs - 1) && isBetween(to, 0, pegs - 1);
  return hasPegs && isBetween(disk, 1, disks);
}

/**
 * @param {unknown} value
 * @param {number} length
 * @returns {value is any[][]}
 */
function isListOfLists(value, length) {
  return Array.isArray(value) && value.length === length && value.every(Array.isArray);
}

/**
 * Whether the value is a whole number in this range, both ends included.
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {boolean}
 */
function isBetween(value, least, most) {
  return Number.isInteger(value) && value >= least && value <= most;
}
