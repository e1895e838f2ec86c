//! Lines on their way to standard output. The queue is bounded in bytes, as the memory budget
//! needs, and drops lines rather than block serving.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::Duration;

const MOST_BYTES: usize = 512 * 1024;

/// Lines gather for this long after a write, so a busy server writes them many at a time.
const GATHERING: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct LogQueue {
    state: Mutex<State>,
    has_lines: Condvar,
    is_written: Condvar,
}

#[derive(Default)]
struct State {
    lines: Vec<u8>,
    dropped: u64,
    is_writing: bool,
}

impl LogQueue {
    /// Never returns.
    pub fn write_out(&self) {
        let mut lines = Vec::with_capacity(MOST_BYTES);
        self.state().lines.reserve_exact(MOST_BYTES);
        loop {
            let mut state = self.state();
            while state.lines.is_empty() {
                state.is_writing = false;
                self.is_written.notify_all();
                state = self.has_lines.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
            std::mem::swap(&mut lines, &mut state.lines);
            let dropped = std::mem::take(&mut state.dropped);
            drop(state);
            // There is nowhere to report that the log is closed.
            let _ = io::stdout().write_all(&lines);
            lines.clear();
            if dropped > 0 {
                tracing::warn!(dropped, "log lines were dropped, since the output was too slow");
            }
            sleep(GATHERING);
        }
    }

    pub fn flush_within(&self, patience: Duration) {
        drop(self.is_written.wait_timeout_while(self.state(), patience, |state| state.is_writing));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each call brings one whole line.
impl Write for &LogQueue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut state = self.state();
        if state.lines.len() + line.len() > MOST_BYTES {
            state.dropped += 1;
        } else {
            state.lines.extend_from_slice(line);
        }
        if !std::mem::replace(&mut state.is_writing, true) {
            self.has_lines.notify_one();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
