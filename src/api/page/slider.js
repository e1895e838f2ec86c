// The slider. Browsers move it as soon as a finger lands on it, even if that finger goes on to
// scroll the page. So a finger's input counts only once the finger has slid sideways or tapped.
/* global slider, notches, editing, player, refresh, dismissMessages, commitDraft */

/**
 * @typedef {object} Finger
 * @property {Touch} start Where it landed.
 * @property {"unknown" | "slide" | "scroll"} intent
 * @property {bigint} [notch] Where the browser last wanted to move the slider for it.
 */

/** A finger that moves less far may still be tapping. */
const TAP_PIXELS = 10;

/** @type {Finger | undefined} */
let finger;

slider.addEventListener("input", onSliderInput);
slider.addEventListener("touchstart", onFingerDown, { passive: true });
slider.addEventListener("touchmove", onFingerMove, { passive: true });
slider.addEventListener("touchend", onFingerUp);
slider.addEventListener("touchcancel", () => (finger = undefined));
slider.addEventListener("pointerdown", () => (editing.isHeld = true));

function onSliderInput() {
  const notch = BigInt(slider.value);
  if (!finger || finger.intent === "slide") {
    slideTo(notch);
    return;
  }

  // The finger may be scrolling, so its move is held back, and refreshing puts the slider back.
  finger.notch = notch;
  refresh();
}

/** @param {TouchEvent} event */
function onFingerDown(event) {
  finger = { start: event.changedTouches[0], intent: "unknown" };
}

/** @param {TouchEvent} event */
function onFingerMove(event) {
  if (finger?.intent !== "unknown") {
    return;
  }

  const now = event.changedTouches[0];
  const sideways = Math.abs(now.clientX - finger.start.clientX);
  const upOrDown = Math.abs(now.clientY - finger.start.clientY);
  if (Math.max(sideways, upOrDown) < TAP_PIXELS) {
    return;
  }

  if (sideways > upOrDown) {
    beginSlide(finger);
  } else {
    finger.intent = "scroll";
  }
}

/** @param {TouchEvent} event */
function onFingerUp(event) {
  // A browser that is scrolling may send no `touchmove`, so the finger's last place is judged too.
  onFingerMove(event);

  if (finger?.intent === "unknown") {
    beginSlide(finger);
  }
  finger = undefined;
}

/**
 * Lets the finger move the slider from now on, and makes the move that was held back.
 * @param {Finger} finger
 */
function beginSlide(finger) {
  finger.intent = "slide";
  dismissMessages();

  if (finger.notch !== undefined) {
    slideTo(finger.notch);
  }
}

/** @param {bigint} notch */
function slideTo(notch) {
  commitDraft();

  // Without the total, a notch cannot be turned into a step. Wishing for no change puts the slider
  // back, and asks the service again if the last request failed.
  const { total } = player;
  if (total === undefined) {
    player.want({});
    return;
  }

  // `showSlider` rounds down from a step to a notch. Rounding up here keeps the slider where it is.
  const step = (notch * total + notches(total) - 1n) / notches(total);
  editing.asked.add("slider");
  player.want({ step, playing: false });
}
