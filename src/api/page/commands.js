// Shows the curl commands that ask the service for a step, and copies them.
/* global LIMITS, element, showText, routeUrl */
/* exported COMMAND_NAMES, showCommands, copyCommand, hideCopyResult */

/** @typedef {"position" | "moves"} CommandName */

/**
 * @typedef {Puzzle & {step: bigint, total: bigint | undefined}} Subject The step that the commands
 *   ask about. It lacks a total until the service has told it.
 */

/** @type {CommandName[]} */
const COMMAND_NAMES = ["position", "moves"];

/** How many moves a command asks for. */
const COMMAND_MOVES = BigInt(Math.min(10, LIMITS.moves));

const COPY_RESULT_MILLISECONDS = 4000;

let copyResultTimer = 0;

/** @param {Subject} subject */
function showCommands(subject) {
  showCommand("position", positionRoute(subject));
  showCommand("moves", movesRoute(subject));
}

/**
 * @param {CommandName} name
 * @param {string | undefined} route Without one, the command is hidden.
 */
function showCommand(name, route) {
  showText(`${name}-command`, route ? `curl '${routeUrl(route)}'` : "");
  element(`${name}-row`, HTMLElement).hidden = !route;
}

/**
 * @param {Subject} subject
 * @returns {string}
 */
function positionRoute({ disks, pegs, step }) {
  return `position/${disks}/${step}?${pegsParameter(pegs)}format=text`;
}

/**
 * @param {Subject} subject
 * @returns {string | undefined} Nothing if there are no moves to ask for.
 */
function movesRoute({ disks, pegs, step, total }) {
  if (total === 0n || COMMAND_MOVES === 0n) {
    return undefined;
  }

  // No move follows the last step, so the list there is of the moves that led to it.
  let offset = step;
  if (step === total) {
    offset = total > COMMAND_MOVES ? total - COMMAND_MOVES : 0n;
  }
  return `hanoi/${disks}?${pegsParameter(pegs)}offset=${offset}&limit=${COMMAND_MOVES}&format=text`;
}

/**
 * Three pegs are the service's default, so a command need not name them.
 * @param {number} pegs
 * @returns {string}
 */
function pegsParameter(pegs) {
  return pegs === 3 ? "" : `pegs=${pegs}&`;
}

/**
 * Copies the command as it is shown, and says for a few seconds whether that worked.
 * @param {CommandName} name
 */
async function copyCommand(name) {
  const isCopied = await copyText(element(`${name}-command`, HTMLElement));
  const refusal = "The browser would not copy. The command is selected for you.";
  showText("copied", isCopied ? `Copied the command for the ${name}.` : refusal);

  clearTimeout(copyResultTimer);
  copyResultTimer = setTimeout(hideCopyResult, COPY_RESULT_MILLISECONDS);
}

function hideCopyResult() {
  showText("copied", "");
}

/**
 * @param {HTMLElement} source
 * @returns {Promise<boolean>} Whether the browser copied.
 */
async function copyText(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // Over plain HTTP, browsers have no `navigator.clipboard` except on localhost.
    getSelection()?.selectAllChildren(source);
    return document.execCommand("copy");
  }
}
