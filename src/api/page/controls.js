// Turns what the user does into wishes, and starts the page.
/* global slider, speedMenu, fields, backButton, playButton, forwardButton, retryButton */
/* global RANGES, readNumber, Player, readAddress, notches, showPlayer */

/** @type {Editing} */
const editing = { draft: undefined, asked: new Set(), isHeld: false };

const player = new Player(() => {
  if (!player.isBehind) {
    editing.asked.clear();
  }
  showPlayer(player, editing);
});

/** @param {string} url */
function openAddress(url) {
  const { wish, notes } = readAddress(url);
  editing.draft = undefined;
  editing.asked = new Set(["address"]);
  player.open(wish, notes);
}

/** Every action starts with this, since on some phones a tap on a button leaves the focus alone. */
function commitDraft() {
  const name = editing.draft;
  if (!name) {
    return;
  }
  editing.draft = undefined;
  const text = /** @type {HTMLInputElement} */ (fields.get(name)).value;
  const { value, note } = readNumber(text, RANGES[name], player.wish[name]);
  editing.asked.add(name);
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
    editing.draft = name;
    // Leaving the field commits it, frees the arrow keys and closes a phone's keyboard.
    fields.get(name)?.blur();
  } else if (name !== "step" && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
    event.preventDefault();
    player.dismissNotes();
    commitDraft();
    const value = BigInt(player.wish[name] + (event.key === "ArrowUp" ? 1 : -1));
    if (value >= RANGES[name].least && value <= RANGES[name].most) {
      editing.asked.add(name);
      player.want(fieldChange(name, value));
    }
  }
}

/**
 * Whether the key means something to the focused control. Arrows mean nothing to a button, and
 * Space means nothing to the slider.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, key }) {
  if (target === slider) {
    return key !== " ";
  }
  if (target instanceof HTMLButtonElement) {
    return key === " ";
  }
  return target instanceof Element && target.closest("input, select, a") !== null;
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const isArrow = event.key === "ArrowLeft" || event.key === "ArrowRight";
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(isArrow || event.key === " ") || isModified || belongsToControl(event)) {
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
  editing.asked.add("slider");
  // Rounded up, so that the step leads back to the same notch.
  player.want({ step: (notch * total + notches(total) - 1n) / notches(total), playing: false });
}

for (const [button, action] of /** @type {const} */ ([
  [backButton, () => player.stepBy(-1n)],
  [playButton, () => player.togglePlay()],
  [forwardButton, () => player.stepBy(1n)],
  [retryButton, () => player.retry()],
])) {
  button.addEventListener("click", (event) => {
    // A key or a screen reader clicks without a pointer.
    if (event.detail === 0) {
      player.dismissNotes();
    }
    commitDraft();
    action();
  });
}
// Notes go when a press begins, not when it ends. The press may commit a field on its way, and
// the note about that field must stay.
for (const control of [backButton, playButton, forwardButton, slider, speedMenu]) {
  control.addEventListener("pointerdown", () => player.dismissNotes());
}
for (const control of [slider, speedMenu]) {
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
    editing.draft = name;
    pause();
    player.dismissNotes();
  });
  field.addEventListener("keydown", (event) => onFieldKey(event, name));
  field.addEventListener("blur", commitDraft);
}
speedMenu.addEventListener("input", () => {
  const speed = Number(speedMenu.value);
  commitDraft();
  player.setSpeed(speed);
});
slider.addEventListener("input", onSlide);

slider.addEventListener("pointerdown", () => (editing.isHeld = true));
addEventListener("keydown", (event) => (editing.isHeld = event.repeat), { capture: true });
for (const release of ["keyup", "pointerup", "pointercancel", "blur"]) {
  addEventListener(release, () => {
    editing.isHeld = false;
    showPlayer(player, editing);
  });
}

addEventListener("keydown", onShortcut);
addEventListener("hashchange", (event) => openAddress(event.newURL));
openAddress(location.href);
