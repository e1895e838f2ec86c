// Shows the player: its wish in the controls, and its view on the board and in the captions.
/* global element, board, slider, speedMenu, fields, backButton, forwardButton */
/* global moveBetween, drawBoard, describeNext, describeRemaining, curlCommands */
/* exported notches, showPlayer */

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
 * @param {FieldName | undefined} draft The field whose text is being typed, and must be kept.
 */
function showPlayer(player, draft) {
  showWish(player, draft);
  showText("error", [...player.notes.values(), player.failure].join(" ").trim());
  showText("waiting", player.isWaiting ? "Waiting for the service…" : "");
  // Fast play makes many views between two frames. Only the last one is drawn.
  pendingFrame ||= requestAnimationFrame(() => {
    pendingFrame = 0;
    if (player.view && player.view !== drawnView) {
      showView(player.view, player.wish);
    }
  });
}

/**
 * @param {Player} player
 * @param {FieldName | undefined} draft
 */
function showWish({ wish, total }, draft) {
  for (const [name, field] of fields) {
    if (name !== draft && field.value !== String(wish[name])) {
      field.value = String(wish[name]);
    }
  }
  if (speedMenu.value !== String(wish.speed)) {
    speedMenu.value = String(wish.speed);
  }
  showText("play", wish.playing ? "Pause" : "Play");
  backButton.ariaDisabled = String(wish.step === 0n);
  forwardButton.ariaDisabled = String(wish.step === total);
  slider.ariaDisabled = String(total === undefined);
  slider.max = String(notches(total ?? 0n));
  slider.value = String(total ? (wish.step * notches(total)) / total : 0n);
  slider.ariaValueText = `step ${wish.step}`;
  // A screen reader could not keep up with the captions during play.
  element("status", HTMLElement).ariaLive = wish.playing ? "off" : "polite";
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
  element("curl", HTMLElement).textContent = curlCommands(view);
  drawnView = view;
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
function showText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) {
    target.textContent = text;
  }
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
