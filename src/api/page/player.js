// Asks the service for positions and moves, and ties them to the controls and to the address.
// It knows no solution of its own. URLs are relative, so that it works under a proxy's sub-path.
/* global drawBoard, describeNext, describeRemaining, curlCommands */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new TypeError(`the page has no ${id}`);
  }
  return found;
}

const board = element("board", SVGSVGElement);
const speed = element("speed", HTMLSelectElement);
const [slider, disksField, pegsField, stepField] = ["slider", "disks", "pegs", "step"].map((id) =>
  element(id, HTMLInputElement),
);
const [backButton, playButton, forwardButton] = ["back", "play", "forward"].map((id) =>
  element(id, HTMLButtonElement),
);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {View | undefined} */
let view;
/** The step last asked for, so that quick presses add up before their answers arrive. */
let wantedStep = 0n;
let playing = false;
let task = new AbortController();
let frame = 0;
let addressTimer = 0;

/**
 * Runs `work` in place of whatever was running, and shows why it failed, if it does.
 * @param {(signal: AbortSignal) => Promise<void> | void} work
 */
async function run(work) {
  task.abort();
  const { signal } = (task = new AbortController());
  let message = "";
  setPlaying(false);
  try {
    await work(signal);
  } catch (error) {
    message = error instanceof Error ? error.message : String(error);
  }
  if (!signal.aborted) {
    element("error", HTMLElement).textContent = message;
    wantedStep = view?.step ?? 0n;
    setPlaying(false);
  }
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function ask(url, signal) {
  const response = await fetch(url, { signal, headers: { Accept: "application/json" } }).catch(
    () => {
      throw new Error("The service cannot be reached.");
    },
  );
  const answer = await response.json().catch(() => undefined);
  signal.throwIfAborted();
  if (!response.ok || !answer) {
    throw new Error(
      answer?.detail ?? `The service gave no usable answer (status ${response.status}).`,
    );
  }
  return answer;
}

/**
 * The values go to the service as they were typed: it knows what is allowed, and says so.
 * @param {{disks: string | number, pegs: string | number, step: string | bigint}} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
async function fetchView({ disks, pegs, step }, signal) {
  // A browser would fold an empty or dotted segment into the path. The space prevents that.
  const [n, k, p] = [disks, step, pegs].map((value) =>
    encodeURIComponent(String(value).replace(/^\.*$/, "$& ")),
  );
  const answer = await ask(`position/${n}/${k}?pegs=${p}`, signal);
  const next = answer.next_move;
  return {
    disks: answer.disks,
    stacks: answer.position,
    step: BigInt(answer.step_str),
    total: BigInt(answer.step_str) + BigInt(answer.remaining_moves_str),
    next: next
      ? { disk: next.disk, from: next.from.charCodeAt(0) - 65, to: next.to.charCodeAt(0) - 65 }
      : undefined,
  };
}

/** @param {string | bigint} step */
const samePuzzleAt = (step) => ({
  disks: view?.disks ?? disksField.value,
  pegs: view?.stacks.length ?? pegsField.value,
  step,
});

/** @param {Parameters<typeof fetchView>[0]} wanted */
const jump = (wanted) => run(async (signal) => show(await fetchView(wanted, signal)));

/** @param {1n | -1n} change */
function stepBy(change) {
  const before = view;
  if (!before || wantedStep + change < 0n || wantedStep + change > before.total) {
    return;
  }
  wantedStep += change;
  run(async (signal) => {
    const after = await fetchView(samePuzzleAt(wantedStep), signal);
    const undone = after.next && {
      disk: after.next.disk,
      from: after.next.to,
      to: after.next.from,
    };
    const move = change > 0n ? before.next : undone;
    show(after, after.step === before.step + change ? move : undefined);
  });
}

/** @param {AbortSignal} signal */
async function play(signal) {
  setPlaying(true);
  element("error", HTMLElement).textContent = "";
  let now = view?.next ? view : await fetchView(samePuzzleAt(0n), signal);
  show(now);
  let due = performance.now();
  while (now.next) {
    // The next move is known, so each move fetched is the one after the move being made.
    const limit = Math.max(16, Number(speed.value));
    const url = `hanoi/${now.disks}?pegs=${now.stacks.length}&offset=${now.step + 1n}&limit=${limit}&format=triples`;
    /** @type {number[][]} */
    const triples = await ask(url, signal);
    const following = triples.length
      ? triples.map(([disk, from, to]) => ({ disk, from, to }))
      : [undefined];
    for (const next of following) {
      if (due > performance.now()) {
        await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
      }
      signal.throwIfAborted();
      // A late move does not make the ones after it hurry for long.
      due = Math.max(due, performance.now() - 100) + 1000 / Number(speed.value);
      const move = /** @type {Move} */ (now.next);
      const stacks = now.stacks.map((stack) => [...stack]);
      stacks[move.to].push(...stacks[move.from].splice(-1));
      now = { ...now, stacks, step: now.step + 1n, next };
      show(now, move);
    }
  }
}

/** @param {boolean} value */
function setPlaying(value) {
  playing = value;
  playButton.textContent = playing ? "Pause" : "Play";
  element("status", HTMLElement).ariaLive = playing ? "off" : "polite";
}

const togglePlay = () => run(playing ? () => {} : play);

/**
 * A short solution gets one notch a move. A long one is spread over the notches exactly.
 * @param {View} view
 */
const notches = ({ total }) => (total < 10000n ? total || 1n : 10000n);

/**
 * @param {View} shown
 * @param {Move} [move] The move that led to it.
 */
function show(shown, move) {
  view = shown;
  wantedStep = shown.step;
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => render(shown, move));
  // Browsers refuse to change the address many times a second.
  addressTimer ||= setTimeout(writeAddress, playing ? 500 : 350);
}

/**
 * @param {View} shown
 * @param {Move} [move]
 */
function render(shown, move) {
  const milliseconds = playing ? Math.min(450, 800 / Number(speed.value)) : 300;
  drawBoard(
    board,
    shown,
    move && milliseconds >= 100 && !reducedMotion.matches ? { ...move, milliseconds } : undefined,
  );
  caption("next", describeNext(shown));
  caption("remaining", describeRemaining(shown));
  element("curl", HTMLElement).textContent = curlCommands(shown);
  backButton.ariaDisabled = String(shown.step === 0n);
  forwardButton.ariaDisabled = String(!shown.next);
  [disksField, pegsField, stepField].forEach((field, index) => {
    // An answer that arrives late must not overwrite what is being typed.
    if (field !== document.activeElement) {
      field.value = String([shown.disks, shown.stacks.length, shown.step][index]);
    }
  });
  slider.max = String(notches(shown));
  slider.value = String((shown.step * notches(shown)) / (shown.total || 1n));
  slider.ariaValueText = `step ${shown.step}`;
}

/**
 * A number too long for its line breaks between its groups of digits.
 * @param {string} id
 * @param {string} text
 */
function caption(id, text) {
  const parts = text.split(/(?<=,)/).flatMap((part) => [part, document.createElement("wbr")]);
  element(id, HTMLElement).replaceChildren(...parts);
}

function writeAddress() {
  addressTimer = 0;
  if (view) {
    history.replaceState(
      null,
      "",
      `#disks=${view.disks}&pegs=${view.stacks.length}&step=${view.step}&speed=${speed.value}`,
    );
  }
}

function readAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  const address = new URLSearchParams(location.hash.slice(1));
  speed.value =
    [...speed.options].find((option) => option.value === address.get("speed"))?.value ??
    speed.value;
  const { disks = "5", pegs = "3", step = "0" } = Object.fromEntries(address);
  disksField.value = disks;
  pegsField.value = pegs;
  stepField.value = step;
  jump({ disks, pegs, step });
}

playButton.addEventListener("click", togglePlay);
backButton.addEventListener("click", () => stepBy(-1n));
forwardButton.addEventListener("click", () => stepBy(1n));
speed.addEventListener("change", writeAddress);
stepField.addEventListener("change", () =>
  jump(samePuzzleAt(stepField.value.replace(/[\s,_]/g, ""))),
);
for (const field of [disksField, pegsField]) {
  field.addEventListener("change", () =>
    jump({ disks: disksField.value, pegs: pegsField.value, step: 0n }),
  );
}
for (const field of [disksField, pegsField, stepField]) {
  // A field with the focus is not updated, so it would fall behind.
  field.addEventListener("focus", () => playing && togglePlay());
}
slider.addEventListener("input", () => {
  if (view) {
    // Rounded up, so that the step leads back to the same notch.
    jump(samePuzzleAt((BigInt(slider.value) * view.total + notches(view) - 1n) / notches(view)));
  }
});
addEventListener("keydown", (event) => {
  const inField =
    event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (inField || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) {
    return;
  }
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    stepBy(event.key === "ArrowLeft" ? -1n : 1n);
  } else if (event.key === " " && event.target === document.body) {
    event.preventDefault();
    togglePlay();
  }
});
addEventListener("hashchange", readAddress);
new ResizeObserver(() => view && drawBoard(board, view)).observe(board);
readAddress();
