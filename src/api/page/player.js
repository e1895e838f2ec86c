// Keeps what the user has asked for (the wish) apart from what the service last answered (the
// view), and brings the view up to the wish. A control changes the wish at once, so each action
// builds on the one before it, however late the answers are.
/* global RANGES, readNumber, TooManyDisks, fetchTotal, fetchView, fetchMoves */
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

/** @type {Wish} */
const DEFAULT_WISH = { disks: 5, pegs: 3, step: 0n, speed: 2, playing: false };

/** Quicker answers get no sign of waiting, which would only flicker. */
const SLOW_ANSWER_MILLISECONDS = 400;

class Player {
  wish = DEFAULT_WISH;
  /** @type {View | undefined} */
  view;
  /** @type {bigint | undefined} The last step of the wished puzzle, once the service has told it. */
  total;
  /** @type {Map<string, string>} Why a part of the wish is not what the user wrote, by its name. */
  notes = new Map();
  /** Why the view could not follow the wish. The next wish tries again. */
  failure = "";
  isWaiting = false;
  /** @type {AbortController | undefined} Set while the view is following the wish. */
  #task;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {Partial<Wish>} change
   * @param {Map<string, string>} [notes]
   */
  want(change, notes = new Map()) {
    const before = this.wish;
    this.wish = { ...before, ...change };
    this.notes = new Map([...this.notes, ...notes]);
    this.failure = "";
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
   * @param {Map<string, string>} notes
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
    this.want({ playing: !playing, step: startsOver ? 0n : step });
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
      while (this.wish.playing || !this.#viewIfCurrent()) {
        await this.#advance(signal);
        signal.throwIfAborted();
        this.#onChange();
      }
    } catch (error) {
      if (signal.aborted) {
        return;
      }
      if (error instanceof TooManyDisks) {
        const note = `${error.message} Using ${error.most}.`;
        this.want({ disks: error.most }, new Map([["disks", note]]));
        return;
      }
      this.failure = error instanceof Error ? error.message : String(error);
      this.wish = { ...this.wish, playing: false };
    }
    this.#stop();
    this.#onChange();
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
      this.notes.set("step", /** @type {string} */ (note));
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
    let due = performance.now();
    while (view.next) {
      // The view holds its next move, so the list starts with the one after that.
      const part = { offset: view.step + 1n, limit: Math.max(16, speed) };
      const moves = await this.#waitFor(fetchMoves(view, part, signal), signal);
      for (const following of moves.length ? moves : [undefined]) {
        if (due > performance.now()) {
          await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
        }
        signal.throwIfAborted();
        // After a delay, the moves hurry to make up at most 100 ms of it.
        due = Math.max(due, performance.now() - 100) + 1000 / speed;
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
