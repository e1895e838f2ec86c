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
  isWaiting = false;
  /** @type {AbortController | undefined} Set while the view is following the wish. */
  #task;
  /** When play makes its next move, on the clock of `performance.now`. */
  #moveDue = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Whether the view has yet to reach the wish. */
  get isBehind() {
    return !this.#viewIfCurrent();
  }

  /**
   * @param {Partial<Wish>} change
   * @param {Map<string, Note>} [notes]
   */
  want(change, notes = new Map()) {
    const before = this.wish;
    this.wish = { ...before, ...change };
    this.notes = new Map([...this.notes, ...notes]);
    this.failure = undefined;
    if (!isSamePuzzle(before, this.wish)) {
      this.total = undefined;
      this.#stop();
    } else if (before.playing) {
      this.#stop();
    }
    // A request for another step of the same puzzle is left to finish. If each key press
    // cancelled it, no answer would arrive while a key is held.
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
    const exists = step >= 0n && (this.total === undefined || step <= this.total);
    this.want(exists ? { step, playing: false } : { playing: false });
  }

  togglePlay() {
    const { playing, step } = this.wish;
    const startsOver = !playing && step === this.total;
    this.#moveDue = performance.now();
    this.want({ playing: !playing, step: startsOver ? 0n : step });
  }

  /**
   * Makes no move: in play, the next one comes a whole interval later.
   * @param {number} speed
   */
  setSpeed(speed) {
    if (this.wish.playing) {
      this.#moveDue = performance.now() + 1000 / speed;
      this.want({ speed });
    } else {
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
    const { signal } = (this.#task = new AbortController());
    try {
      while (this.wish.playing || this.isBehind) {
        await this.#advance(signal);
        signal.throwIfAborted();
        this.#onChange();
      }
    } catch (error) {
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

  /** @param {string} reason */
  #giveUp(reason) {
    this.failure = { wish: this.wish, reason };
    const { disks, pegs, step } = this.view ?? this.wish;
    this.wish = { ...this.wish, disks, pegs, step, playing: false };
    this.total = this.view?.total;
  }

  #viewIfCurrent() {
    const { view, wish, total } = this;
    return view && total !== undefined && isSamePuzzle(view, wish) && view.step === wish.step
      ? view
      : undefined;
  }

  /**
   * Does the next thing that the wish calls for.
   * @param {AbortSignal} signal
   */
  async #advance(signal) {
    const { wish, total } = this;
    const current = this.#viewIfCurrent();
    if (current) {
      await this.#play(current, signal);
    } else if (total === undefined && wish.step > 0n) {
      // The service refuses a step past the end, so the end must be known first.
      this.total = await this.#waitFor(fetchTotal(wish, signal), signal);
    } else if (total !== undefined && wish.step > total) {
      const { note } = readNumber(String(wish.step), { ...RANGES.step, most: total }, total);
      this.wish = { ...wish, step: total };
      this.notes.set("step", /** @type {Note} */ (note));
    } else {
      this.view = await this.#waitFor(fetchView(wish, signal), signal);
      this.total = this.view.total;
    }
  }

  /**
   * Moves the wish and the view forward together, to the end of the solution.
   * @param {View} view
   * @param {AbortSignal} signal
   */
  async #play(view, signal) {
    const { speed } = this.wish;
    while (view.next) {
      const request = fetchFollowingMoves(view, Math.max(16, speed), signal);
      const moves = await this.#waitFor(request, signal);
      for (const following of moves.length ? moves : [undefined]) {
        const wait = this.#moveDue - performance.now();
        if (wait > 0) {
          await new Promise((resolve) => setTimeout(resolve, wait));
        }
        signal.throwIfAborted();
        // After a delay, the moves hurry to make up at most 100 ms of it.
        this.#moveDue = Math.max(this.#moveDue, performance.now() - 100) + 1000 / speed;
        this.view = view = afterNextMove(view, following);
        this.wish = { ...this.wish, step: view.step };
        this.#onChange();
      }
    }
    this.wish = { ...this.wish, playing: false };
  }

  /**
   * Sets `isWaiting` while the answer is slow to come.
   * @template T
   * @param {Promise<T>} request
   * @param {AbortSignal} signal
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
