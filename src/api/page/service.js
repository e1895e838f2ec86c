// Asks the service for totals, positions and moves. The page knows no solution of its own.
/* global LIMITS, readTotal, readView, readMoves */
/* exported routeUrl, ServiceError, fetchTotal, fetchView, fetchFollowingMoves */

const TIMEOUT_SECONDS = 10;

/** A request that failed. The message is a sentence for the user. */
class ServiceError extends Error {}

/**
 * The routes lie below the page's own path, so that the page works under a proxy's sub-path.
 * @param {string} route
 * @returns {string}
 */
function routeUrl(route) {
  const folder = location.pathname.replace(/\/?$/, "/");
  return new URL(route, location.origin + folder).href;
}

/**
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<bigint>}
 */
function fetchTotal({ disks, pegs }, signal) {
  return ask(`count/${disks}?pegs=${pegs}`, readTotal, signal);
}

/**
 * @param {Puzzle & {step: bigint}} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
function fetchView(wanted, signal) {
  const route = `position/${wanted.disks}/${wanted.step}?pegs=${wanted.pegs}`;
  return ask(route, (answer) => readView(answer, wanted), signal);
}

/**
 * Gives the moves that follow the view's next one: at most `wanted`, and at least one if any does.
 * @param {View} view One that is not the last.
 * @param {number} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<Move[]>}
 */
async function fetchFollowingMoves(view, wanted, signal) {
  const { disks, pegs, total } = view;
  const offset = view.step + 1n;

  // With a limit of 0 the service lists no moves, but each position still tells the next one.
  if (LIMITS.moves === 0) {
    const { next } = await fetchView({ disks, pegs, step: offset }, signal);
    return next ? [next] : [];
  }

  const limit = Math.min(wanted, LIMITS.moves);
  const length = Math.min(limit, Number(total - offset));
  const route = `hanoi/${disks}?pegs=${pegs}&offset=${offset}&limit=${limit}&format=triples`;
  return ask(route, (answer) => readMoves(answer, view, length), signal);
}

/**
 * Gives what `read` makes of the route's answer, or throws a `ServiceError`.
 * @template T
 * @param {string} route
 * @param {(answer: unknown) => T | undefined} read
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
async function ask(route, read, signal) {
  const { response, answer } = await fetchJson(route, signal);

  const isExplainedRefusal = !response.ok && typeof answer?.detail === "string";
  if (isExplainedRefusal) {
    throw new ServiceError(answer.detail);
  }

  const value = response.ok ? read(answer) : undefined;
  if (value === undefined) {
    throw new ServiceError(`The service gave no usable answer (status ${response.status}).`);
  }
  return value;
}

/**
 * @param {string} route
 * @param {AbortSignal} signal
 * @returns {Promise<{response: Response, answer: any}>} No `answer` if the body is not JSON.
 */
async function fetchJson(route, signal) {
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, TIMEOUT_SECONDS * 1000);
  signal.addEventListener("abort", abort);

  const options = { signal: request.signal, headers: { Accept: "application/json" } };
  const response = await fetch(routeUrl(route), options).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  clearTimeout(timer);
  signal.removeEventListener("abort", abort);

  // If the caller did not abort the request, only the timer can have done so.
  signal.throwIfAborted();
  if (request.signal.aborted) {
    throw new ServiceError(`The service did not answer within ${TIMEOUT_SECONDS} seconds.`);
  }
  if (!response) {
    throw new ServiceError("The service cannot be reached.");
  }
  return { response, answer };
}
