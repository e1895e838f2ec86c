// The page's state, and the steps that all its controls share.
/* global fields, RANGES, readNumber, hideCopyResult, Player, showPlayer */
/* exported editing, player, refresh, dismissMessages, beginAction, commitDraft, wantNumber */

/** @type {Editing} */
const editing = { draft: undefined, asked: new Set(), isHeld: false };

const player = new Player(refresh);

/** Brings the page up to date with the player. */
function refresh() {
  if (!player.isBehind) {
    editing.asked.clear();
  }
  showPlayer(player, editing);
}

/** Takes away what the page said about the user's last action. */
function dismissMessages() {
  hideCopyResult();
  player.dismissNotes();
}

/**
 * Commits the draft, so that the action builds on what was just typed. The old messages are
 * dismissed first, because committing may add a note that must stay.
 */
function beginAction() {
  dismissMessages();
  commitDraft();
}

/** Puts the text that was typed into a field, if there is any, into the wish. */
function commitDraft() {
  const name = editing.draft;
  if (!name) {
    return;
  }
  editing.draft = undefined;

  const { value, note } = readNumber(fields[name].value, RANGES[name], player.wish[name]);
  if (note) {
    player.notes.set(name, note);
  }
  wantNumber(name, value);
}

/**
 * @param {FieldName} name
 * @param {bigint} value
 */
function wantNumber(name, value) {
  editing.asked.add(name);

  if (name === "step") {
    player.want({ step: value });
    return;
  }

  // Another puzzle starts at its first step.
  const isSame = Number(value) === player.wish[name];
  player.want({ [name]: Number(value), step: isSame ? player.wish.step : 0n });
}
