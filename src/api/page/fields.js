// The three number fields. Typed text is a draft until the field is left or a control is used.
/* global FIELD_NAMES, fields, RANGES, editing, player */
/* global dismissMessages, beginAction, commitDraft, wantNumber */

for (const name of FIELD_NAMES) {
  const field = fields[name];
  field.addEventListener("input", () => onType(name));
  field.addEventListener("keydown", (event) => onFieldKey(event, name));
  field.addEventListener("blur", commitDraft);
  selectOnFirstClick(field);

  // A click shows that the user means to edit. Focus does not, since Tab may only be passing by.
  field.addEventListener("click", () => player.pause());
}

/** @param {FieldName} name */
function onType(name) {
  editing.draft = name;
  player.pause();
  dismissMessages();
}

/**
 * @param {KeyboardEvent} event
 * @param {FieldName} name
 */
function onFieldKey(event, name) {
  if (event.key === "Enter") {
    // Leaving the field commits it, frees the arrow keys and closes a phone's keyboard.
    fields[name].blur();
    return;
  }

  const isUpOrDown = event.key === "ArrowUp" || event.key === "ArrowDown";
  if (isUpOrDown && name !== "step") {
    event.preventDefault();
    countBy(name, event.key === "ArrowUp" ? 1 : -1);
  }
}

/**
 * @param {"disks" | "pegs"} name
 * @param {1 | -1} change
 */
function countBy(name, change) {
  player.pause();
  beginAction();

  const value = BigInt(player.wish[name] + change);
  if (value >= RANGES[name].least && value <= RANGES[name].most) {
    wantNumber(name, value);
  }
}

/**
 * The click or tap that enters a field selects its number, so that typing replaces it. A second
 * one places the cursor, and a drag selects a part, as in any field.
 * @param {HTMLInputElement} field
 */
function selectOnFirstClick(field) {
  let hadFocus = false;

  // The label holds the field, and a click on its text enters the field too.
  field.closest("label")?.addEventListener("mousedown", () => {
    hadFocus = document.activeElement === field;
  });

  // This waits for the click, since the browser places the cursor after it gives the focus.
  field.addEventListener("click", () => {
    const hasSelection = field.selectionStart !== field.selectionEnd;
    if (!hadFocus && !hasSelection) {
      field.select();
    }
  });
}
