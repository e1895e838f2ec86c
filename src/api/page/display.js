// Shows the player. The board, the captions, the controls and the address all tell its view.
/* global element, showText, board, slider, speedMenu, fields */
/* global backButton, forwardButton, retryButton, moveBetween, drawBoard, showCommands */
/* global describeNext, describeRemaining, describeNotes, describeFailure */
/* global writeAddress, writeAddressSoon */
/* exported notches, showPlayer */

/**
 * @typedef {object} Editing What the user is in the middle of, which the display must not undo.
 * @property {FieldName | undefined} draft The field with typed text that is not yet in the wish.
 * @property {Set<FieldName | "slider" | "address">} asked What the user has set, and awaits the
 *   answer to. It shows the wish until the answer comes or fails.
 * @property {boolean} isHeld Whether a key is repeating or the slider is being dragged.
 */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {View | undefined} */
let drawnView;
let pendingFrame = 0;

/**
 * A short solution gets one notch of the slider a move. A long one is spread over the notches.
 * @param {bigint} total
 */
const notches = (total) => (total < 10000n ? total || 1n : 10000n);

/**
 * @param {Player} player
 * @param {Editing} editing
 */
function showPlayer(player, editing) {
  showMessages(player);
  if (player.wish.playing) {
    // Fast play makes many views between two frames. Only the last one is shown.
    pendingFrame ||= requestAnimationFrame(() => {
      pendingFrame = 0;
      showStep(player, editing);
    });
  } else {
    showStep(player, editing);
  }
}

/** @param {Player} player */
function showMessages({ wish, view, notes, failure, isWaiting }) {
  const failures = failure ? [describeFailure(failure, view)] : [];
  showText("error", [...describeNotes(notes, wish), ...failures].join(" "));
  retryButton.hidden = !failure;
  showText("waiting", isWaiting ? "Waiting for the service…" : "");
  showText("play", wish.playing ? "Pause" : "Play");
  // A screen reader could not keep up with the captions during play.
  element("status", HTMLElement).ariaLive = wish.playing ? "off" : "polite";
}

/**
 * Changes at one time all that tells the step, so that no two parts disagree.
 * @param {Player} player
 * @param {Editing} editing
 */
function showStep(player, editing) {
  const { view, wish } = player;
  showControls(player, editing);
  if (view && view !== drawnView) {
    showView(view, wish);
  }
  if (view && !editing.asked.has("address")) {
    const write = wish.playing || editing.isHeld ? writeAddressSoon : writeAddress;
    write(view, wish.speed);
  }
}

/**
 * @param {Player} player
 * @param {Editing} editing
 */
function showControls({ wish, view, total }, { draft, asked }) {
  const shown = view ?? wish;
  for (const [name, field] of fields) {
    if (name !== draft) {
      showNumber(field, String((asked.has(name) ? wish : shown)[name]));
    }
    field.style.setProperty("--characters", String(field.value.length || 1));
  }
  if (speedMenu.value !== String(wish.speed)) {
    speedMenu.value = String(wish.speed);
  }
  backButton.ariaDisabled = String(wish.step === 0n);
  forwardButton.ariaDisabled = String(wish.step === total);

  const { step } = asked.has("slider") ? wish : shown;
  const last = view?.total ?? 0n;
  slider.ariaDisabled = String(total === undefined);
  slider.max = String(notches(last));
  slider.value = String(last ? (step * notches(last)) / last : 0n);
  slider.ariaValueText = `step ${step}`;
}

/**
 * Text that is selected to be typed over stays selected, or the typing would add to it.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function showNumber(field, text) {
  if (field.value === text) {
    return;
  }
  const isSelected =
    field === document.activeElement && field.selectionStart !== field.selectionEnd;
  field.value = text;
  if (isSelected) {
    field.select();
  }
}

/**
 * @param {View} view
 * @param {Wish} wish
 */
function showView(view, { playing, speed }) {
  const move = drawnView && moveBetween(drawnView, view);
  const milliseconds = playing ? Math.min(450, 800 / speed) : 300;
  const isAnimated = move && milliseconds >= 100 && !reducedMotion.matches;
  drawBoard(board, view, isAnimated ? { ...move, milliseconds } : undefined);
  showCaption("next", describeNext(view));
  showCaption("remaining", describeRemaining(view));
  showCommands(view);
  drawnView = view;
}

/**
 * A number too long for its line breaks between its groups of digits.
 * @param {string} id
 * @param {string} text
 */
function showCaption(id, text) {
  const parts = text.split(/(?<=,)/).flatMap((part) => [part, document.createElement("wbr")]);
  element(id, HTMLElement).replaceChildren(...parts);
}

new ResizeObserver(() => drawnView && drawBoard(board, drawnView)).observe(board);
