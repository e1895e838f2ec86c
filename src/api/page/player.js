// Keeps what the user has asked for (the wish) apart from what the service last answered (the
// view), and brings the view up to the wish. A control changes the wish at once, so each action
// builds on the one before it, however late the answers are. If a request fails, the wish goes
// back to the view.
/* global LIMITS, RANGES, readNumber, ServiceError, fetchTotal, fetchView, fetchFollowingMoves */
/* global isSamePuzzle, afterNextMove */
/* exported DEFAULT_WISH, Player */

/**
 * @typedef {object} Wish
 * @property {number} disks
 * @property {number} pegs
 * @property {bigint} step
 * @property {number} speed Moves a second.
 * @property {boolean} playing
 */

/** @typedef {{wish: Wish, reason: string}} Failure A wish that the view could not follow. */

/** @type {Wish} */
const DEFAULT_WISH = {
  disks: Math.min(5, LIMITS.disks),
  pegs: 3,
  step: 0n,
  speed: 2,
  playing: false,
};

/** Quicker answers get no sign of waiting, which would only flicker. */
const SLOW_ANSWER_MILLISECONDS = 400;

/** How long a note stays once play has begun: enough to read it. */
const NOTE_MILLISECONDS = 4000;

/** After a delay, play hurries to make up this much of it and no more. */
const CATCH_UP_MILLISECONDS = 100;

/** Play asks for one second's moves at a time, but for at least this many. */
const FEWEST_MOVES_ASKED = 16;

class Player {
  wish = DEFAULT_WISH;
  /** @type {View | undefined} */
  view;
  /** @type {bigint | undefined} The last step of the wished puzzle, once the service has told it. */
  total;
  /** @type {Map<string, Note>} Why a part of the wish is not what the user wrote, by its name. */
  notes = new Map();
  /** @type {Failure | undefined} */
  failure;
  /** Whether an answer is slow to come. */
  isWaiting = false;
  /** @type {AbortController | undefined} Set while the view is following the wish. */
  #task;
  /** When play makes its next move, on the clock of `performance.now`. */
  #moveDue = 0;
  /** When play takes the notes away, on the same clock. */
  #notesDue = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @returns {boolean} Whether the view has yet to reach the wish. */
  get isBehind() {
    return !this.#viewIfCurrent();
  }

  /**
   * Changes the wish, forgets any failure, and sets the view to follow.
   * @param {Partial<Wish>} change
   */
  want(change) {
    const before = this.wish;
    this.wish = { ...before, ...change };
    this.failure = undefined;

    const isOtherPuzzle = !isSamePuzzle(before, this.wish);
    if (isOtherPuzzle) {
      this.total = undefined;
    }
    this.#keepStepWithinTotal();

    // Play is stopped because it would overwrite the new wish with its own next step. But a request
    // for another step of the same puzzle is left to finish. If each key press cancelled it, no
    // answer would arrive while a key is held.
    if (isOtherPuzzle || before.playing) {
      this.#stop();
    }
    if (!this.#task) {
      this.#follow();
    }
    this.#onChange();
  }

  /**
   * Replaces the whole wish, and the notes on the one before.
   * @param {Wish} wish
   * @param {Map<string, Note>} notes
   */
  open(wish, notes) {
    this.notes = notes;
    this.want(wish);
  }

  /** @param {1n | -1n} change */
  stepBy(change) {
    const step = this.wish.step + change;
    const isPastEnd = this.total !== undefined && step > this.total;
    const exists = step >= 0n && !isPastEnd;
    this.want({ step: exists ? step : this.wish.step, playing: false });
  }

  togglePlay() {
    if (this.wish.playing) {
      this.pause();
      return;
    }

    this.#moveDue = performance.now();
    this.#notesDue = performance.now() + NOTE_MILLISECONDS;

    const isAtEnd = this.wish.step === this.total;
    this.want({ playing: true, step: isAtEnd ? 0n : this.wish.step });
  }

  pause() {
    if (this.wish.playing) {
      this.want({ playing: false });
    }
  }

  /**
   * Changes the speed without making a move. In play, the next move comes a whole interval later.
   * @param {number} speed
   */
  setSpeed(speed) {
    if (this.wish.playing) {
      this.#moveDue = performance.now() + 1000 / speed;
      this.want({ speed });
    } else {
      // This needs no request, and `want` would forget a failure that the user may yet retry.
      this.wish = { ...this.wish, speed };
      this.#onChange();
    }
  }

  retry() {
    if (this.failure) {
      this.want({ ...this.failure.wish, speed: this.wish.speed });
    }
  }

  dismissNotes() {
    this.notes = new Map();
    this.#onChange();
  }

  #stop() {
    this.#task?.abort();
    this.#task = undefined;
    this.isWaiting = false;
  }

  /** Makes one request at a time, each for the latest wish, until the view is what was wished. */
  async #follow() {
    this.#task = new AbortController();
    const { signal } = this.#task;

    try {
      while (this.wish.playing || this.isBehind) {
        await this.#advance(signal);
        signal.throwIfAborted();
        this.#onChange();
      }
    } catch (error) {
      // Whoever aborted this task has already started the next.
      if (signal.aborted) {
        return;
      }
      // Any other error is a fault in the page, and its text would tell the user nothing.
      if (!(error instanceof ServiceError)) {
        throw error;
      }
      this.#giveUp(error.message);
    }

    this.#stop();
    this.#onChange();
  }

  /**
   * Takes the wish back to the view, and keeps the failed wish for `retry`.
   * @param {string} reason
   */
  #giveUp(reason) {
    this.failure = { wish: this.wish, reason };

    const { disks, pegs, step } = this.view ?? this.wish;
    this.wish = { ...this.wish, disks, pegs, step, playing: false };
    this.total = this.view?.total;
  }

  /** Takes a wish for a step past the end back to the end, with a note. */
  #keepStepWithinTotal() {
    const allowed = { ...RANGES.step, most: this.total };
    const { value, note } = readNumber(String(this.wish.step), allowed, 0n);
    if (note) {
      this.wish = { ...this.wish, step: value };
      this.notes.set("step", note);
    }
  }

  /** @returns {View | undefined} The view, if it is the one that is wished for. */
  #viewIfCurrent() {
    const { view, wish, total } = this;
    if (!view || total === undefined) {
      return undefined;
    }

    const isCurrent = isSamePuzzle(view, wish) && view.step === wish.step;
    return isCurrent ? view : undefined;
  }

  /**
   * Does the next thing that the wish calls for.
   * @param {AbortSignal} signal
   */
  async #advance(signal) {
    const current = this.#viewIfCurrent();
    if (current) {
      await this.#play(current, signal);
      return;
    }

    // The service refuses a step past the end, so the end must be known first.
    const mayBePastEnd = this.total === undefined && this.wish.step > 0n;
    if (mayBePastEnd) {
      this.total = await this.#waitFor(fetchTotal(this.wish, signal), signal);
    } else {
      this.view = await this.#waitFor(fetchView(this.wish, signal), signal);
      this.total = this.view.total;
    }
    this.#keepStepWithinTotal();
  }

  /**
   * Moves the wish and the view forward together, to the end of the solution.
   * @param {View} start
   * @param {AbortSignal} signal
   */
  async #play(start, signal) {
    const wanted = Math.max(FEWEST_MOVES_ASKED, this.wish.speed);
    let view = start;

    while (view.next) {
      const moves = await this.#waitFor(fetchFollowingMoves(view, wanted, signal), signal);

      // A view already holds its next move, so the fetched moves are the ones after that. Each turn
      // makes the held move and holds the following one. An empty list means that the held move is
      // the last, and it still needs a turn.
      const followers = moves.length > 0 ? moves : [undefined];
      for (const following of followers) {
        await this.#waitForTurn();
        signal.throwIfAborted();
        view = afterNextMove(view, following);
        this.#playTo(view);
      }
    }

    this.wish = { ...this.wish, playing: false };
  }

  async #waitForTurn() {
    const wait = this.#moveDue - performance.now();
    if (wait > 0) {
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  /**
   * Takes the view that a move has led to, and sets the time of the next move.
   * @param {View} view
   */
  #playTo(view) {
    const now = performance.now();
    this.view = view;
    this.wish = { ...this.wish, step: view.step };
    this.#moveDue = Math.max(this.#moveDue, now - CATCH_UP_MILLISECONDS) + 1000 / this.wish.speed;

    // The user's next action would clear the notes, but during play there may be no action.
    const isSolved = !view.next;
    if (isSolved || now >= this.#notesDue) {
      this.notes = new Map();
    }
    this.#onChange();
  }

  /**
   * Sets `isWaiting` while the answer is slow to come.
   * @template T
   * @param {Promise<T>} request
   * @param {AbortSignal} signal
   * @returns {Promise<T>}
   */
  async #waitFor(request, signal) {
    const timer = setTimeout(() => {
      this.isWaiting = true;
      this.#onChange();
    }, SLOW_ANSWER_MILLISECONDS);
    const answer = await request.finally(() => clearTimeout(timer));

    signal.throwIfAborted();
    this.isWaiting = false;
    return answer;
  }
}
