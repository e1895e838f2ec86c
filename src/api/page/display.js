// Shows the player. The board, the captions, the controls and the address all tell its view.
/* global element, showText, board, slider, speedMenu, FIELD_NAMES, fields */
/* global backButton, forwardButton, retryButton, moveBetween, drawBoard, showCommands */
/* global describeNext, describeRemaining, describeNotes, describeFailure */
/* global writeAddress, writeAddressSoon */
/* exported notches, showPlayer */

/** @typedef {FieldName | "slider" | "address" | "commands"} PartName */

/**
 * @typedef {object} Editing What the user is in the middle of, which the display must not undo.
 * @property {FieldName | undefined} draft The field with typed text that is not yet in the wish.
 * @property {Set<PartName>} asked The parts that the user has set or copied. They show the wish
 *   in place of the view, until the answer comes or fails.
 * @property {boolean} isHeld Whether a key is repeating or the slider is being dragged.
 */

const MOST_NOTCHES = 10000n;

/** A shorter flight would only flicker. */
const SHORTEST_FLIGHT_MILLISECONDS = 100;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {View | undefined} */
let drawnView;
let isFramePending = false;

/**
 * The slider's last notch. A short solution gets one notch for each move, and a long one is spread
 * over `MOST_NOTCHES`.
 * @param {bigint} total
 * @returns {bigint} At least 1, since `slideTo` divides by it.
 */
function notches(total) {
  if (total === 0n) {
    return 1n;
  }
  return total < MOST_NOTCHES ? total : MOST_NOTCHES;
}

/**
 * @param {Player} player
 * @param {Editing} editing
 */
function showPlayer(player, editing) {
  showMessages(player);

  if (!player.wish.playing) {
    showStep(player, editing);
    return;
  }

  // Fast play makes many views between two frames. Only the last one is shown.
  if (!isFramePending) {
    isFramePending = true;
    requestAnimationFrame(() => {
      isFramePending = false;
      showStep(player, editing);
    });
  }
}

/** @param {Player} player */
function showMessages({ wish, view, notes, failure, isWaiting }) {
  const errors = describeNotes(notes, wish);
  if (failure) {
    errors.push(describeFailure(failure, view));
  }
  showText("error", errors.join(" "));
  retryButton.hidden = !failure;

  showText("waiting", isWaiting ? "Waiting for the service…" : "");
  showText("play", wish.playing ? "Pause" : "Play");

  // A screen reader could not keep up with the captions during play.
  element("status", HTMLElement).ariaLive = wish.playing ? "off" : "polite";
}

/**
 * Changes all the parts that tell the step together, so that no two of them disagree.
 * @param {Player} player
 * @param {Editing} editing
 */
function showStep(player, editing) {
  const { view, wish, total } = player;
  showFields(player, editing);
  showSlider(player, editing);
  backButton.ariaDisabled = String(wish.step === 0n);
  forwardButton.ariaDisabled = String(wish.step === total);
  if (!view) {
    return;
  }

  if (view !== drawnView) {
    showView(view, wish);
  }
  showCommands(editing.asked.has("commands") ? { ...wish, total } : view);

  if (!editing.asked.has("address")) {
    const isChangingFast = wish.playing || editing.isHeld;
    const write = isChangingFast ? writeAddressSoon : writeAddress;
    write(view, wish.speed);
  }
}

/**
 * @param {Player} player
 * @param {Editing} editing
 */
function showFields({ wish, view }, { draft, asked }) {
  for (const name of FIELD_NAMES) {
    const field = fields[name];
    const shown = view && !asked.has(name) ? view : wish;
    if (name !== draft) {
      showNumber(field, String(shown[name]));
    }
    // The style sheet shrinks a long number to fit.
    field.style.setProperty("--characters", String(field.value.length || 1));
  }

  // Setting the menu during play, even to the same speed, would disturb its open list.
  if (speedMenu.value !== String(wish.speed)) {
    speedMenu.value = String(wish.speed);
  }
}

/**
 * Puts a number into a field. In the focused field it is also selected, so that typing replaces it.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function showNumber(field, text) {
  if (field.value === text) {
    return;
  }

  field.value = text;
  if (field === document.activeElement) {
    field.select();
  }
}

/**
 * @param {Player} player
 * @param {Editing} editing
 */
function showSlider({ wish, view, total }, { asked }) {
  const { step } = view && !asked.has("slider") ? view : wish;
  const lastStep = view?.total ?? 0n;
  const notch = lastStep === 0n ? 0n : (step * notches(lastStep)) / lastStep;

  slider.max = String(notches(lastStep));
  slider.value = String(notch);
  slider.ariaValueText = `step ${step}`;
  slider.ariaDisabled = String(total === undefined);
}

/**
 * @param {View} view
 * @param {Wish} wish
 */
function showView(view, wish) {
  drawBoard(board, view, flightTo(view, wish));
  drawnView = view;

  showCaption("next", describeNext(view));
  showCaption("remaining", describeRemaining(view));
}

/**
 * @param {View} view
 * @param {Wish} wish
 * @returns {Flight | undefined} The move from the drawn view to this one, if it is to be shown.
 */
function flightTo(view, { playing, speed }) {
  const move = drawnView && moveBetween(drawnView, view);
  if (!move || reducedMotion.matches) {
    return undefined;
  }

  // In play, a flight takes at most 80% of the time between moves, so it ends before the next one.
  const milliseconds = playing ? Math.min(450, 800 / speed) : 300;
  return milliseconds >= SHORTEST_FLIGHT_MILLISECONDS ? { ...move, milliseconds } : undefined;
}

/**
 * Allows a line break after each comma, so that a long number breaks between groups of digits.
 * @param {string} id
 * @param {string} text
 */
function showCaption(id, text) {
  const caption = element(id, HTMLElement);
  caption.replaceChildren();

  for (const part of text.split(/(?<=,)/)) {
    caption.append(part, document.createElement("wbr"));
  }
}

function redrawBoard() {
  if (drawnView) {
    drawBoard(board, drawnView);
  }
}

new ResizeObserver(redrawBoard).observe(board);
