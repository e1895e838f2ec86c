// Asks the service for totals, positions and moves. The page knows no solution of its own.
// URLs are relative, so that it works under a proxy's sub-path.
/* exported TooManyDisks, fetchTotal, fetchView, fetchMoves */

const TIMEOUT_SECONDS = 10;

/** The service was started with a lower limit on disks than the page's own. */
class TooManyDisks extends Error {
  /** @param {number} most */
  constructor(most) {
    super(`This service takes at most ${most} disks.`);
    this.most = most;
  }
}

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
  const response = await fetch(url, options).catch(() => undefined);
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
 * @param {Puzzle} puzzle
 * @param {{offset: bigint, limit: number}} part
 * @param {AbortSignal} signal
 * @returns {Promise<Move[]>}
 */
async function fetchMoves({ disks, pegs }, { offset, limit }, signal) {
  const url = `hanoi/${disks}?pegs=${pegs}&offset=${offset}&limit=${limit}&format=triples`;
  /** @type {number[][]} */
  const triples = await fetchJson(url, signal);
  return triples.map(([disk, from, to]) => ({ disk, from, to }));
}
