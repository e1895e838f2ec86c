// Shows the curl commands that ask the service for a view, and copies them.
/* global LIMITS, element, showText, routeUrl */
/* exported showCommands */

const COMMAND_MOVES = 10;

/** @param {string} path */
const curl = (path) => `curl '${routeUrl(path)}'`;

/** @param {View} view */
function curlCommands({ disks, pegs, step, total }) {
  const limit = BigInt(Math.min(COMMAND_MOVES, LIMITS.moves));
  const puzzle = pegs === 3 ? "" : `pegs=${pegs}&`;
  // No move follows the last step, so the list there is of the moves that led to it.
  const startOfLastMoves = total > limit ? total - limit : 0n;
  const offset = step < total ? step : startOfLastMoves;
  const moves = `hanoi/${disks}?${puzzle}offset=${offset}&limit=${limit}&format=text`;
  return {
    position: curl(`position/${disks}/${step}?${puzzle}format=text`),
    moves: total > 0n && limit > 0n ? curl(moves) : "",
  };
}

/** @param {View} view */
function showCommands(view) {
  for (const [name, command] of Object.entries(curlCommands(view))) {
    if (command !== element(`${name}-command`, HTMLElement).textContent) {
      showText(`${name}-command`, command);
      element(`${name}-row`, HTMLElement).hidden = !command;
      showText("copied", "");
    }
  }
}

/** @param {HTMLElement} command */
async function copy(command) {
  try {
    await navigator.clipboard.writeText(command.textContent);
    return true;
  } catch {
    // Over plain HTTP, browsers have no `navigator.clipboard` except on localhost.
    getSelection()?.selectAllChildren(command);
    return document.execCommand("copy");
  }
}

for (const name of ["position", "moves"]) {
  element(`copy-${name}`, HTMLButtonElement).addEventListener("click", async () => {
    const isCopied = await copy(element(`${name}-command`, HTMLElement));
    const refusal = "The browser would not copy. The command is selected for you.";
    showText("copied", isCopied ? `Copied the command for the ${name}.` : refusal);
  });
}
