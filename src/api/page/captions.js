// Puts a view, and what went wrong, into words.
/* global pegName, isSamePuzzle */
/* exported describeNext, describeRemaining, describeNotes, describeFailure */

const YEAR_SECONDS = 365 * 86400;

/** Longest first. */
const TIME_UNITS = [
  { name: "year", seconds: YEAR_SECONDS },
  { name: "day", seconds: 86400 },
  { name: "hour", seconds: 3600 },
  { name: "minute", seconds: 60 },
];

/**
 * @param {View} view
 * @returns {string}
 */
function describeNext({ step, total, next }) {
  const progress = `Step ${step.toLocaleString("en")} of ${total.toLocaleString("en")}.`;
  if (!next) {
    return `${progress} Solved.`;
  }
  return `${progress} Next: disk ${next.disk} from ${pegName(next.from)} to ${pegName(next.to)}.`;
}

/**
 * @param {View} view
 * @returns {string}
 */
function describeRemaining({ step, total }) {
  const moves = total - step;
  if (moves === 0n) {
    return "No moves remain.";
  }

  const count = moves === 1n ? "1 move remains" : `${moves.toLocaleString("en")} moves remain`;
  return `${count}: ${describeDuration(Number(moves))} at one move a second.`;
}

/**
 * @param {number} seconds
 * @returns {string} Such as "2.6 minutes", "584.9 billion years" or "5.4 × 10³⁰ years".
 */
function describeDuration(seconds) {
  const years = seconds / YEAR_SECONDS;

  // Browsers have no word for a number above the trillions.
  if (years >= 1e15) {
    const [digits, power] = years.toExponential(1).split("e+");
    const raised = power.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
    return `${digits} × 10${raised} years`;
  }

  if (years >= 1e6) {
    const count = years.toLocaleString("en", {
      notation: "compact",
      compactDisplay: "long",
      maximumFractionDigits: 1,
    });
    return `${count} years`;
  }

  const unit = TIME_UNITS.find((unit) => seconds >= unit.seconds) ?? { name: "second", seconds: 1 };
  return (seconds / unit.seconds).toLocaleString("en", {
    style: "unit",
    unit: unit.name,
    unitDisplay: "long",
    maximumFractionDigits: 1,
  });
}

/**
 * A note ends in "Using 7." only while 7 is in use, since the user may have stepped on from there.
 * @param {Map<string, Note>} notes
 * @param {Wish} wish
 * @returns {string[]}
 */
function describeNotes(notes, wish) {
  const valuesInUse = new Map(Object.entries(wish));

  return [...notes].map(([name, { complaint, used }]) => {
    const isInUse = used !== undefined && String(used) === String(valuesInUse.get(name));
    return isInUse ? `${complaint} Using ${used}.` : complaint;
  });
}

/**
 * @param {Failure} failure
 * @param {View | undefined} view What is shown instead.
 * @returns {string}
 */
function describeFailure({ wish, reason }, view) {
  const showsWishedPuzzle = view && isSamePuzzle(view, wish);
  if (!showsWishedPuzzle) {
    const disks = wish.disks === 1 ? "1 disk" : `${wish.disks} disks`;
    return `Could not show ${disks} on ${wish.pegs} pegs. ${reason}`;
  }

  if (wish.playing) {
    return `Play stopped. ${reason}`;
  }
  return `Could not show step ${wish.step.toLocaleString("en")}. ${reason}`;
}
