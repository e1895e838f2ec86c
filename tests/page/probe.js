// The proxy puts this script first in the page. It records faults, and lets a test stop the clock.

window.faults = [];
addEventListener("error", (event) => window.faults.push(event.message));
addEventListener("unhandledrejection", (event) => window.faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => window.faults.push(event.violatedDirective));

/** No timer that is set after this fires until `advanceClock` reaches it. */
window.stopClock = () => {
  let now = performance.now();
  const timers = new Map();
  // The ids lie above those of the real timers, which the page may still want to clear.
  let lastId = 1e6;
  const clearRealTimeout = clearTimeout.bind(window);

  performance.now = () => now;

  window.setTimeout = (callback, delay) => {
    lastId += 1;
    timers.set(lastId, { callback, due: now + delay });
    return lastId;
  };

  window.clearTimeout = (id) => {
    timers.delete(id);
    clearRealTimeout(id);
  };

  window.advanceClock = (milliseconds) => {
    now += milliseconds;
    for (const [id, { callback, due }] of timers) {
      if (due <= now) {
        timers.delete(id);
        callback();
      }
    }
  };
};
