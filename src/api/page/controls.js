// Turns what the user does into wishes, and starts the page.
/* global slider, speedMenu, fields, backButton, playButton, forwardButton */
/* global RANGES, readNumber, Player, readAddress, writeAddress, writeAddressSoon */
/* global notches, showPlayer */

/** @type {FieldName | undefined} The field with typed text that is not yet part of the wish. */
let draft;
/** Whether a key is repeating or the slider is being dragged. */
let isHeld = false;

const player = new Player(() => {
  showPlayer(player, draft);
  updateAddress();
});

function updateAddress() {
  if (isHeld || player.wish.playing) {
    writeAddressSoon(player.wish);
  } else {
    writeAddress(player.wish);
  }
}

/** @param {string} url */
function openAddress(url) {
  const { wish, notes } = readAddress(url);
  draft = undefined;
  player.open(wish, notes);
}

/** Every action starts with this, since on some phones a tap on a button leaves the focus alone. */
function commitDraft() {
  const name = draft;
  if (!name) {
    return;
  }
  draft = undefined;
  const text = /** @type {HTMLInputElement} */ (fields.get(name)).value;
  const { value, note } = readNumber(text, RANGES[name], player.wish[name]);
  player.want(fieldChange(name, value), new Map(note ? [[name, note]] : []));
}

/**
 * Another puzzle starts at its first step.
 * @param {FieldName} name
 * @param {bigint} value
 * @returns {Partial<Wish>}
 */
function fieldChange(name, value) {
  if (name === "step") {
    return { step: value };
  }
  return Number(value) === player.wish[name] ? {} : { [name]: Number(value), step: 0n };
}

function pause() {
  if (player.wish.playing) {
    player.togglePlay();
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {FieldName} name
 */
function onFieldKey(event, name) {
  if (event.key === "Enter") {
    draft = name;
    // Leaving the field commits it, frees the arrow keys and closes a phone's keyboard.
    fields.get(name)?.blur();
  } else if (name !== "step" && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
    event.preventDefault();
    player.dismissNotes();
    commitDraft();
    const value = BigInt(player.wish[name] + (event.key === "ArrowUp" ? 1 : -1));
    if (value >= RANGES[name].least && value <= RANGES[name].most) {
      player.want(fieldChange(name, value));
    }
  }
}

/**
 * The shortcuts win over the focused control, but in a field the arrows move the cursor.
 * @param {KeyboardEvent} event
 */
function onShortcut(event) {
  const isInField = [...fields.values()].some((field) => field === event.target);
  const isArrow = event.key === "ArrowLeft" || event.key === "ArrowRight";
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (isModified || !(event.key === " " || (isArrow && !isInField))) {
    return;
  }
  event.preventDefault();
  player.dismissNotes();
  commitDraft();
  if (isArrow) {
    player.stepBy(event.key === "ArrowLeft" ? -1n : 1n);
  } else if (!event.repeat) {
    player.togglePlay();
  }
}

function onSlide() {
  const notch = BigInt(slider.value);
  commitDraft();
  const { total } = player;
  // Until the service has told the total, the slider is shown as disabled and springs back.
  if (total === undefined) {
    player.want({});
    return;
  }
  // Rounded up, so that the step leads back to the same notch.
  player.want({ step: (notch * total + notches(total) - 1n) / notches(total), playing: false });
}

for (const [button, action] of /** @type {const} */ ([
  [backButton, () => player.stepBy(-1n)],
  [playButton, () => player.togglePlay()],
  [forwardButton, () => player.stepBy(1n)],
])) {
  button.addEventListener("click", () => {
    commitDraft();
    action();
  });
}
// Notes go when a press begins, not when it ends. The press may commit a field on its way, and
// the note about that field must stay.
for (const control of [backButton, playButton, forwardButton, slider, speedMenu]) {
  control.addEventListener("pointerdown", () => player.dismissNotes());
  control.addEventListener("keydown", (event) => {
    if (/** @type {KeyboardEvent} */ (event).key !== "Tab") {
      player.dismissNotes();
    }
  });
}

for (const [name, field] of fields) {
  // Play would change the Step field under the user's fingers.
  field.addEventListener("focus", pause);
  field.addEventListener("input", () => {
    draft = name;
    pause();
    player.dismissNotes();
  });
  field.addEventListener("keydown", (event) => onFieldKey(event, name));
  field.addEventListener("blur", commitDraft);
}
speedMenu.addEventListener("input", () => {
  const speed = Number(speedMenu.value);
  commitDraft();
  player.want({ speed });
});
slider.addEventListener("input", onSlide);

slider.addEventListener("pointerdown", () => (isHeld = true));
addEventListener("keydown", (event) => (isHeld = event.repeat), { capture: true });
for (const release of ["keyup", "pointerup", "pointercancel", "blur"]) {
  addEventListener(release, () => {
    isHeld = false;
    updateAddress();
  });
}

addEventListener("keydown", onShortcut);
// Firefox presses a focused button when Space is released.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
addEventListener("hashchange", (event) => openAddress(event.newURL));
openAddress(location.href);
