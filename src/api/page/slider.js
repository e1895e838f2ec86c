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

  // Refreshing puts the slider back.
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
  const across = Math.abs(now.clientX - finger.start.clientX);
  const along = Math.abs(now.clientY - finger.start.clientY);
  if (Math.max(across, along) < TAP_PIXELS) {
    return;
  }

  if (across > along) {
    follow(finger);
  } else {
    finger.intent = "scroll";
  }
}

/** @param {TouchEvent} event */
function onFingerUp(event) {
  // A browser that is scrolling may leave out the moves, so the finger's last place counts as one.
  onFingerMove(event);

  if (finger?.intent === "unknown") {
    follow(finger);
  }
  finger = undefined;
}

/**
 * Lets the finger move the slider from now on, and makes the move that was held back.
 * @param {Finger} finger
 */
function follow(finger) {
  finger.intent = "slide";
  dismissMessages();

  if (finger.notch !== undefined) {
    slideTo(finger.notch);
  }
}

/** @param {bigint} notch */
function slideTo(notch) {
  commitDraft();

  // Until the service has told the total, the slider is shown as disabled and springs back.
  const { total } = player;
  if (total === undefined) {
    player.want({});
    return;
  }

  // The step is rounded up, so that it leads back to the same notch.
  const step = (notch * total + notches(total) - 1n) / notches(total);
  editing.asked.add("slider");
  player.want({ step, playing: false });
}
