// Puts a view into words, and into the URLs that ask the service for it.
/* global pegName */
/* exported describeNext, describeRemaining, curlCommands */

/** @param {View} view */
function describeNext({ step, total, next }) {
  const progress = `Step ${step.toLocaleString("en")} of ${total.toLocaleString("en")}.`;
  if (!next) {
    return `${progress} Solved.`;
  }
  return `${progress} Next: disk ${next.disk} from ${pegName(next.from)} to ${pegName(next.to)}.`;
}

/** @param {View} view */
function describeRemaining({ step, total }) {
  const moves = total - step;
  const count = `${moves.toLocaleString("en")} ${moves === 1n ? "move remains" : "moves remain"}`;
  return moves === 0n
    ? "No moves remain."
    : `${count}: ${duration(Number(moves))} at one move a second.`;
}

/** @param {number} seconds */
function duration(seconds) {
  const years = seconds / (365 * 86400);
  if (years >= 1e15) {
    const [digits, power] = years.toExponential(1).split("e+");
    return `${digits} × 10${power.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])} years`;
  }
  if (years >= 1e6) {
    return `${years.toLocaleString("en", { notation: "compact", compactDisplay: "long", maximumFractionDigits: 1 })} years`;
  }
  const units = Object.entries({ year: 365 * 86400, day: 86400, hour: 3600, minute: 60 });
  const [unit, length] = units.find(([, length]) => seconds >= length) ?? ["second", 1];
  return (seconds / length).toLocaleString("en", {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumFractionDigits: 1,
  });
}

/** @param {View} view */
function curlCommands({ disks, pegs, step, total }) {
  const limit = 10n;
  const puzzle = pegs === 3 ? "" : `pegs=${pegs}&`;
  const paths = [`position/${disks}/${step}?${puzzle}format=text`];
  if (total > 0n) {
    // No move follows the last step, so the list there is of the moves that led to it.
    const startOfLastMoves = total > limit ? total - limit : 0n;
    const offset = step < total ? step : startOfLastMoves;
    paths.push(`hanoi/${disks}?${puzzle}offset=${offset}&limit=${limit}&format=text`);
  }
  return paths.map((path) => `curl '${new URL(path, location.href).href}'`).join("\n");
}
