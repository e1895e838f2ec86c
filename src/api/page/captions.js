// Puts a view, and what went wrong, into words.
/* global pegName, isSamePuzzle */
/* exported describeNext, describeRemaining, describeNotes, describeFailure */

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

/**
 * Names a number as used only for as long as it is.
 * @param {Map<string, Note>} notes
 * @param {Wish} wish
 */
function describeNotes(notes, wish) {
  const inUse = new Map(Object.entries(wish));
  return [...notes].map(([name, { complaint, used }]) =>
    used !== undefined && String(used) === String(inUse.get(name))
      ? `${complaint} Using ${used}.`
      : complaint,
  );
}

/**
 * @param {Failure} failure
 * @param {View | undefined} view
 */
function describeFailure({ wish, reason }, view) {
  const step = wish.step.toLocaleString("en");
  if (!view || !isSamePuzzle(view, wish)) {
    const disks = `${wish.disks} ${wish.disks === 1 ? "disk" : "disks"}`;
    return `Could not show ${disks} on ${wish.pegs} pegs. ${reason}`;
  }
  return wish.playing ? `Play stopped. ${reason}` : `Could not show step ${step}. ${reason}`;
}
