// Asks the service for totals, positions and moves. The page knows no solution of its own.
// URLs are relative, so that it works under a proxy's sub-path.
/* exported routeUrl, TooManyDisks, fetchTotal, fetchView, fetchMoves, listLength */

const TIMEOUT_SECONDS = 10;

/**
 * The routes lie below the page, whether or not its own path ends in a slash.
 * @param {string} route
 */
const routeUrl = (route) =>
  new URL(route, location.origin + location.pathname.replace(/\/?$/, "/")).href;

/** The service was started with a lower limit on disks than the page's own. */
class TooManyDisks extends Error {
  /** @param {number} most */
  constructor(most) {
    super(`This service takes at most ${most} disks.`);
    this.most = most;
  }
}

/** The service sends fewer moves at once than were asked for. */
class TooManyMoves extends Error {
  /** @param {number} most */
  constructor(most) {
    super(`This service sends at most ${most} moves at once.`);
    this.most = most;
  }
}

/** The service tells its limit only when it refuses a list. */
let mostMoves = Infinity;

/**
 * As many of the wanted moves as the service sends at once, as far as is known.
 * @param {number} wanted
 */
const listLength = (wanted) => Math.min(wanted, mostMoves);

/**
 * Gives the JSON answer, or throws an error whose message is meant for the user.
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function fetchJson(url, signal) {
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, TIMEOUT_SECONDS * 1000);
  signal.addEventListener("abort", abort);
  const options = { signal: request.signal, headers: { Accept: "application/json" } };
  const response = await fetch(routeUrl(url), options).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  clearTimeout(timer);
  signal.removeEventListener("abort", abort);

  signal.throwIfAborted();
  if (request.signal.aborted) {
    throw new Error(`The service did not answer within ${TIMEOUT_SECONDS} seconds.`);
  }
  if (!response) {
    throw new Error("The service cannot be reached.");
  }
  if (answer?.max_disks !== undefined) {
    throw new TooManyDisks(answer.max_disks);
  }
  if (answer?.max_moves !== undefined) {
    throw new TooManyMoves(answer.max_moves);
  }
  if (!response.ok || !answer) {
    throw new Error(
      answer?.detail ?? `The service gave no usable answer (status ${response.status}).`,
    );
  }
  return answer;
}

/**
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
async function fetchTotal({ disks, pegs }, signal) {
  const answer = await fetchJson(`count/${disks}?pegs=${pegs}`, signal);
  return BigInt(answer.total_moves_str);
}

/**
 * @param {Puzzle & {step: bigint}} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
async function fetchView({ disks, pegs, step }, signal) {
  const answer = await fetchJson(`position/${disks}/${step}?pegs=${pegs}`, signal);
  const next = answer.next_move;
  return {
    disks,
    pegs,
    stacks: answer.position,
    step,
    total: step + BigInt(answer.remaining_moves_str),
    next: next
      ? { disk: next.disk, from: next.from.charCodeAt(0) - 65, to: next.to.charCodeAt(0) - 65 }
      : undefined,
  };
}

/**
 * Gives up to `limit` moves, and none only at the end of the solution.
 * @param {Puzzle} puzzle
 * @param {{offset: bigint, limit: number}} part
 * @param {AbortSignal} signal
 * @returns {Promise<Move[]>}
 */
async function fetchMoves({ disks, pegs }, { offset, limit }, signal) {
  const length = listLength(limit);
  if (length === 0) {
    // A service that sends no lists still tells the next move with each position.
    const { next } = await fetchView({ disks, pegs, step: offset }, signal);
    return next ? [next] : [];
  }
  const url = `hanoi/${disks}?pegs=${pegs}&offset=${offset}&limit=${length}&format=triples`;
  try {
    /** @type {number[][]} */
    const triples = await fetchJson(url, signal);
    return triples.map(([disk, from, to]) => ({ disk, from, to }));
  } catch (error) {
    if (!(error instanceof TooManyMoves && error.most < length)) {
      throw error;
    }
    mostMoves = error.most;
    return fetchMoves({ disks, pegs }, { offset, limit }, signal);
  }
}
