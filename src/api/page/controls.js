// The buttons, the speed menu, the shortcuts and the address. The last line starts the page.
/* global element, slider, speedMenu, backButton, playButton, forwardButton, retryButton */
/* global COMMAND_NAMES, copyCommand, readAddress */
/* global editing, player, refresh, dismissMessages, beginAction, commitDraft */

/**
 * Makes a click run `begin` and then `act`. While a field has a draft, the button takes the focus
 * only at the click. If it did at the press, the field would commit its draft and might add a note,
 * which would move the button away before the press had become a click.
 * @param {HTMLButtonElement} button
 * @param {{begin: () => void, act: () => void}} steps `begin` must commit the draft.
 */
function setUpButton(button, { begin, act }) {
  button.addEventListener("mousedown", (event) => {
    if (editing.draft) {
      event.preventDefault();
    }
  });

  button.addEventListener("click", () => {
    const hadDraft = editing.draft !== undefined;
    begin();
    if (hadDraft) {
      button.focus({ preventScroll: true });
    }
    act();
  });
}

/**
 * Copies the command for the wish. It cannot wait for the service's answer, since browsers allow
 * copying only right after a click.
 * @param {CommandName} name
 */
function copyWishedCommand(name) {
  editing.asked.add("commands");
  refresh();
  copyCommand(name);
}

/**
 * Old messages go when the user starts on the slider or the menu, not when its value changes. A
 * draft is committed in between, and the note about that draft must stay.
 * @param {HTMLElement} control
 */
function dismissMessagesOnUse(control) {
  control.addEventListener("pointerdown", (event) => {
    // A finger on the slider may be about to scroll, so the slider decides that case itself.
    const mayScroll = control === slider && event.pointerType === "touch";
    if (!mayScroll) {
      dismissMessages();
    }
  });

  control.addEventListener("keydown", (event) => {
    const isPassingBy = event.key === "Tab" || event.key === "Shift";
    if (!isPassingBy) {
      dismissMessages();
    }
  });
}

function onSpeedChosen() {
  const speed = Number(speedMenu.value);
  commitDraft();
  player.setSpeed(speed);
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const isShortcut = ["ArrowLeft", "ArrowRight", " "].includes(event.key);
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!isShortcut || isModified || belongsToControl(event)) {
    return;
  }

  event.preventDefault();
  beginAction();

  if (event.key === "ArrowLeft") {
    player.stepBy(-1n);
  } else if (event.key === "ArrowRight") {
    player.stepBy(1n);
  } else if (!event.repeat) {
    player.togglePlay();
  }
}

/**
 * Whether the key means something to the focused control. Arrows mean nothing to a button, and
 * Space means nothing to the slider.
 * @param {KeyboardEvent} event
 * @returns {boolean}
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

/** Once a key or the slider is let go, the address need not wait to be written. */
function onRelease() {
  editing.isHeld = false;
  refresh();
}

/** @param {string} url */
function openAddress(url) {
  const { wish, notes } = readAddress(url);
  editing.draft = undefined;
  // This keeps the old view from being written over the new address while the answer is awaited.
  editing.asked = new Set(["address"]);
  player.open(wish, notes);
}

setUpButton(backButton, { begin: beginAction, act: () => player.stepBy(-1n) });
setUpButton(playButton, { begin: beginAction, act: () => player.togglePlay() });
setUpButton(forwardButton, { begin: beginAction, act: () => player.stepBy(1n) });
setUpButton(retryButton, { begin: beginAction, act: () => player.retry() });

// Copying changes nothing, so it leaves the notes standing.
for (const name of COMMAND_NAMES) {
  const button = element(`copy-${name}`, HTMLButtonElement);
  setUpButton(button, { begin: commitDraft, act: () => copyWishedCommand(name) });
}

dismissMessagesOnUse(slider);
dismissMessagesOnUse(speedMenu);
speedMenu.addEventListener("input", onSpeedChosen);

addEventListener("keydown", (event) => (editing.isHeld = event.repeat), { capture: true });
addEventListener("keydown", onShortcut);
for (const release of ["keyup", "pointerup", "pointercancel", "blur"]) {
  addEventListener(release, onRelease);
}

addEventListener("hashchange", (event) => openAddress(event.newURL));
openAddress(location.href);
